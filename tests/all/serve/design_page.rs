//! Design by eye, in a browser.

use serde_json::{Value, json};

use super::browser::{Browser, DESKTOP, RIGHT, TAB};
use super::design::{FACE, three_cards};
use super::eventually;
use super::server::Server;
use crate::support::Sandbox;

/// Where a point of the card, in millimetres, is on the screen.
fn on_screen(browser: &Browser, [x, y]: [f64; 2]) -> Value {
    let point = format!("new DOMPoint({x} * 72 / 25.4, {y} * 72 / 25.4).matrixTransform(overlay.getScreenCTM())");
    browser.until("!document.querySelector('[aria-busy=true]')").value(&format!("(({{x, y}}) => ({{x, y}}))({point})"))
}

fn mouse(browser: &Browser, way: &str, at: [f64; 2]) {
    let mut event = on_screen(browser, at);
    (event["type"], event["button"], event["clickCount"]) = (way.into(), "left".into(), 1.into());
    browser.devtools("Input.dispatchMouseEvent", event);
}

#[track_caller]
fn saved(sandbox: &Sandbox, words: &str) {
    eventually(|| Some(sandbox.read("game/face.toml")).filter(|text| !text.contains(words)).map_or(Ok(()), Err));
}

#[test]
fn a_layer_is_picked_dragged_and_set_with_the_mouse_and_every_step_undoes() {
    let sandbox = three_cards();
    let server = Server::start(&sandbox, "game");
    let browser = Browser::open(&format!("http://{}/design", server.host), DESKTOP);
    browser.sees("#picture img", "").sees("#strip button", "Missing art");

    // It is let go a little short of the safe zone's corner, and snaps there.
    mouse(&browser, "mousePressed", [10.0, 8.0]);
    browser.sees("#inspector h2", "Title").value("window.before = picture.firstChild.src.split('?')[0]");
    mouse(&browser, "mouseMoved", [9.2, 7.2]);
    browser.until("!picture.firstChild.src.startsWith(before) && overlay.querySelector('.snap')");
    assert_eq!(sandbox.read("game/face.toml"), FACE);
    mouse(&browser, "mouseReleased", [9.2, 7.2]);
    saved(&sandbox, r#"box = ["3mm", "3mm", '40mm', '8mm']"#);
    browser.until("!stage.matches('[aria-busy=true]') && !overlay.querySelector('text')").press(&RIGHT.repeat(2));
    saved(&sandbox, r#"["3.5mm", "3mm", "#);

    browser.tap("#inspector button", "Centre").choose("[aria-label='Show when']", "Tone");
    saved(&sandbox, "align = \"center\"\nwhen = \"card['Tone'] == 'red'\"\n");
    browser.tap("[aria-label='Colour as text']", "").value("document.activeElement.select()");
    browser.press(&format!("teal{TAB}")).sees("dialog", "Replace a formula?").tap("dialog button", "Change “ink”");
    saved(&sandbox, "ink = \"teal\"  # for words");

    let mut event = on_screen(&browser, [30.0, 70.0]);
    event["data"] = json!({ "items": [], "files": [sandbox.path("game/ant.png")], "dragOperationsMask": 1 });
    for way in ["dragEnter", "dragOver", "drop"] {
        event["type"] = way.into();
        browser.devtools("Input.dispatchDragEvent", event.clone());
    }
    saved(&sandbox, "src = \"art/ant.png\"");

    while browser.sees("#undo", "").value("undo.disabled") == false {
        browser.tap("#undo", "");
    }
    assert_eq!(sandbox.read("game/face.toml"), FACE);
    browser.tap("#back", "").sees("#layers div", "Rosette").is_sound();
}
