//! The referee's page, in a browser as wide as a phone.

use serde_json::{Value, json};

use super::browser::{Browser, ENTER, PHONE, TAB};
use super::server::Server;
use crate::support::Sandbox;

/// A name is text, whatever it looks like.
const BO: &str = "<b>Bo</b>";

fn begin(server: &Server, title: &str, house_rule: Option<&str>) -> Browser {
    let browser = Browser::open(server.link("referee"), PHONE);
    browser.tap(&format!("label:has([value='{title}'])"), "").write("#first", "Ann").write("#second", BO);
    if let Some(rule) = house_rule {
        browser.tap("summary", "House rules").tap("#house :is(label, button)", rule);
    }
    browser.is_sound().tap("#begin", "").sees("#title", title).sees(".side h2", BO);
    browser
}

#[track_caller]
fn tap_each<'a>(browser: &'a Browser, labels: &str) -> &'a Browser {
    labels.split(", ").fold(browser, |browser, label| browser.tap("#pad button", label))
}

#[track_caller]
fn totals_are(browser: &Browser, first: u32, second: u32) {
    let totals = "[...document.querySelectorAll('.total')].map(total => total.lastChild.data).join()";
    browser.until(&format!("{totals} == '{first},{second}'"));
}

/// The verdict of `check` on the downloaded record, and the record.
fn checked(browser: &Browser) -> (Value, String) {
    let record = browser.is_sound().download("Download record", "txt");
    let elsewhere = Sandbox::new();
    let verdict = elsewhere.write("game.txt", &record).run("check game.txt --json").ok().json_lines().remove(0);
    (verdict, String::from_utf8(record).unwrap())
}

#[test]
fn a_game_of_blade_is_tapped_to_its_end_and_outlasts_a_reload_and_the_output_folder() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let browser = begin(&server, "Blade", None);
    totals_are(tap_each(&browser, "7, 5, 6, 7, Bolt"), 7, 11);
    tap_each(&browser, "7").sees("#notice", "Refused · rule B").tap("#notice button", "too many");
    totals_are(&browser, 7, 11);
    totals_are(tap_each(&browser, "1 (brings back 7)"), 14, 11);
    totals_are(browser.tap("#undo", ""), 7, 11);
    totals_are(browser.reload().sees("#status", "Ann to play"), 7, 11);

    std::fs::remove_dir_all(sandbox.path("output")).unwrap();
    totals_are(browser.reload(), 7, 11);
    while browser.press(TAB).value("document.activeElement.ariaLabel") != "6" {}
    totals_are(browser.press(ENTER), 13, 11);
    tap_each(&browser, "1 (loses)").tap("#dialog button", "Play it anyway").sees("#status", "Ann wins");
    let (verdict, record) = checked(&browser);
    assert_eq!((&verdict["winner"], &verdict["totals"]), (&json!("Ann"), &json!({ "Ann": 13, BO: 12 })));

    browser.tap("a", "All games").sees(".saved", "Ann wins").tap("a", "Check a record");
    browser.write("#record", &record.replace("Bolt", "Force")).tap("#check", "").sees("#verdicts .badge", "illegal");
    browser.write("#record", &record).tap("#check", "").tap("#adopt", "").sees("#status", "Ann wins").is_sound();
}

#[test]
fn a_game_of_blade_ii_is_tapped_to_its_end_under_a_preset_through_the_secret_link() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade --lan=127.0.0.1");
    let browser = begin(&server, "Blade II", Some("Video game"));
    totals_are(tap_each(&browser, "3, 4, Force, Mirror"), 4, 6);
    tap_each(&browser, "Blast, Force, Force").tap("#notice button", "Refused · rule B");
    totals_are(tap_each(&browser, "5"), 9, 6);
    totals_are(browser.tap("#undo", ""), 4, 6);

    let server = server.restart(&sandbox, "blade --lan=127.0.0.1");
    browser.sees("#notice", "secret link").go(server.link("referee")).tap(".saved a", "Ann to play");
    tap_each(&browser, "7, 2").tap("#dialog button", "Play it anyway").sees("#status", "Ann wins");
    let (verdict, record) = checked(&browser);
    assert_eq!(verdict["totals"], json!({ "Ann": 11, BO: 8 }));
    assert!(record.contains("Rules: video-game\n") && record.contains("Blast takes Force"), "{record}");
}

#[test]
fn a_game_of_crusaders_is_tapped_to_its_end_and_outlasts_a_restart() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let browser = begin(&server, "Crusaders", Some("keeps its damage"));
    tap_each(&browser, "Ember Wyrm, Winter Bear, Back, Kingfisher Scout, Abbey Bee");
    tap_each(&browser, "Greymantle Wolf, Meadow Hare, Belfry Owl, Ann starts, Maker: Abbey Bee");
    browser.tap("summary", "Cannot be played").tap(".barred", "Maker").tap("#notice button", "Refused · rule C21");
    // No number is written here, so that the shipped cards can be balanced again.
    let board = || browser.sees("#status", "").value("document.getElementById('board').textContent");
    let before = board();
    tap_each(&browser, "Great Helm, Ember Wyrm");
    assert_ne!(board(), before);
    browser.tap("#undo", "");
    assert_eq!(board(), before);
    tap_each(&browser, "Great Helm, Ember Wyrm, Declaration of War, Attack for, Attack for");
    browser.sees(".side.due", "Ann").sees(".side.due .damage", "damage").is_sound();

    let (before, server) = (board(), server.restart(&sandbox, "blade"));
    browser.reload().sees(".damage", "");
    assert_eq!(board(), before);
    while browser.sees("#status", "").value("document.querySelector('.winner') === null") == true {
        tap_each(&browser, "Attack for");
    }
    let (verdict, record) = checked(&browser);
    browser.sees("#status", &format!("{} wins", verdict["winner"].as_str().unwrap()));
    assert!(record.contains("Rules: fear=keeps-damage\n"), "{record}");
    drop(server);
}
