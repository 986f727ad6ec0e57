//! The designer's page, in a browser.

use super::browser::{Browser, DESKTOP, ENTER, ESCAPE, PHONE, RIGHT, TAB};
use super::server::Server;
use super::with_shipped;
use crate::support::Sandbox;

const MARKUP: &str = "<img src=x onerror=document.title='ran'>";

/// The pixels that the first card shows, once they have arrived.
fn first_card(browser: &Browser) -> serde_json::Value {
    browser.until("(window.card = document.querySelector('.tile img'))?.complete && card.naturalWidth").value(
        "(canvas => (canvas.getContext('2d').drawImage(card, 0, 0, 300, 150), canvas.toDataURL()))
         (document.createElement('canvas'))",
    )
}

fn shows(browser: &Browser, ids: &str) {
    browser.until(&format!("[...document.querySelectorAll('.tile')].map(tile => tile.dataset.id).join() == '{ids}'"));
}

#[test]
fn a_saved_cell_redraws_its_card_in_place_and_a_broken_file_keeps_the_last_good_ones() {
    let sandbox = with_shipped("blade");
    let server = Server::start(&sandbox, "game");
    let browser = Browser::open(server.link("url"), DESKTOP);
    let before = first_card(&browser);
    browser.value("window.unchanged = card");

    sandbox.edit("game/cards.csv", "Winged Dagger", "Butter Knife");
    browser.sees(".tile .badge", "changed").until("/butter knife/i.test(card.alt)");
    let after = first_card(&browser);
    assert_ne!(before, after);
    assert_eq!(browser.value("unchanged === card"), true);

    sandbox.edit("game/game.toml", "size =", "sise =");
    browser.sees("#errors", "game.toml:4").sees("#errors", "did you mean \"size\"?");
    assert_eq!(first_card(&browser), after);
    sandbox.edit("game/game.toml", "sise =", "size =");
    browser.sees("#pulse", "Live").until("errors.hidden");

    browser.tap("#tabs a", "Changes").sees("del", "Winged Dagger").sees("ins", "Butter Knife");
    browser.until("[...document.querySelectorAll('.pair img')].filter(image => image.naturalWidth).length == 2");
    browser.tap("#tabs a", "Balance").sees("#balance img", "").until("balance.querySelector('img').naturalWidth");
    browser.tap("#tabs a", "Files").tap("button", "Make the PDF");
    assert!(browser.download("blade.pdf", "pdf").starts_with(b"%PDF"));

    let server = server.restart(&sandbox, "game");
    sandbox.edit("game/cards.csv", "Butter Knife", "Soup Spoon");
    browser.tap("#tabs a", "Cards").until("/soup spoon/i.test(card.alt)").is_sound();
    drop(server);
}

#[test]
fn cards_are_searched_filtered_and_opened_from_the_keyboard_and_their_text_stays_text() {
    let sandbox = Sandbox::new();
    let long = "Far too many words. ".repeat(200);
    let rows = format!("a,Élan,Spell,1,Run.\nb,{MARKUP},Spell,5,{MARKUP}\nc,Ogre,Unit,7,{long}\nd,Imp,Unit,2,Fly.\n");
    sandbox.write("cards.csv", format!("id,Name,Type,Mana cost,Text\n{rows}"));
    let server = Server::start(&sandbox, "cards.csv");
    let browser = Browser::open(server.link("url"), PHONE);
    browser.sees("[data-id=b]", MARKUP).sees("[data-id=c] .warning", "overflows").is_sound();

    shows(browser.press("/elan"), "a");
    shows(browser.write("#search", "mana_cost>=5 type:spell"), "b");
    shows(browser.write("#search", " ").choose("#facets select", "Unit"), "c,d");
    shows(browser.tap("#only-warned", ""), "c");
    shows(browser.tap("#only-warned", ""), "c,d");
    shows(browser.reload(), "a,b,c,d");

    while browser.press(TAB).value("document.activeElement.matches('.tile')") == false {}
    browser.press(RIGHT).press(ENTER).sees("#closeup-name", MARKUP).sees("#cells", MARKUP);
    browser.sees("figcaption", "Back").sees(".trim rect", "").sees(".safe rect", "");
    browser.tap("#show-layers", "").sees(".layers rect", "");
    browser.press(RIGHT).sees("#closeup-faults", "overflows").press(ESCAPE);
    browser.until("document.activeElement.dataset.id == 'c' && !document.querySelector('img[src=x]')").is_sound();
}
