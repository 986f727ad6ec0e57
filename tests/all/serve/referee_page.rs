//! The referee's page, in a browser as wide as a phone.

use serde_json::{Value, json};

use super::browser::{Browser, ENTER, PHONE, TAB};
use super::server::Server;
use crate::support::Sandbox;

/// A name is text, whatever it looks like.
const BO: &str = "<b>Bo</b>";

/// Opens the page on a game that has got so far. Gives its address under /api/.
fn carry_on(server: &Server, record: &str) -> (Browser, String) {
    let game = server.post("/api/referee/adopt", record).ok();
    let id = game["id"].as_str().unwrap();
    (Browser::open(&format!("{}#game/{id}", server.link("referee")), PHONE), format!("/api/records/{id}"))
}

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
    browser.write("#record", "Game").until("!document.querySelector('#verdicts *')");
    let utf_16: Vec<u8> = format!("\u{feff}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    browser
        .pick_file(&sandbox.write("saved.txt", utf_16).path("saved.txt"))
        .tap("#adopt", "")
        .sees("#status", "Ann wins");
    browser.tap("#menu", "").tap("#dialog button", "Copy record").sees("#notice", "Copied");
    browser.tap("#menu", "").tap("#dialog a", "Check this game").sees("#verdicts .badge", "legal").is_sound();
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
    browser.tap("#menu", "").tap("#dialog button", "The rules").sees("#dialog p", "B7 Mirror: the two fields change");

    browser.tap("#dialog button", "Back").tap("a", "All games").reload().sees("#house-summary", "Video game");
    browser.value("void fetch('/api/referee/adopt', { method: 'POST', body: 'Game: Blade\\nPlayers: Cy, Di' })");
    browser.sees("#unfinished", "Cy and Di");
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

#[test]
fn a_blast_left_to_chance_is_recorded_and_a_double_tap_counts_once() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let (browser, game) = carry_on(&server, "Game: Blade II\nAnn flips 3\nBo flips 5\n");
    let moves = || server.get(&game).ok()["story"].as_array().unwrap().len();
    tap_each(&browser, "Blast").sees("#back", "").tap("#undo", "").until("!document.querySelector('#back')");
    assert_eq!(moves(), 2);
    tap_each(&browser, "Blast, Leave it to chance")
        .sees("#notice", "of 10")
        .sees(".side:not(.due) .counts", "9 in hand");
    browser.double_tap("#undo", "").sees("#last", "Undone: Ann plays Blast");
    assert_eq!(moves(), 2);
    browser.tap("#redo", "").sees("#last", "Ann plays Blast").double_tap("#pad button", "1 (loses)");
    browser.sees("#dialog", "loses at once").is_sound();
    assert_eq!(moves(), 3);
}

#[test]
fn two_phones_stay_on_one_game_and_say_when_they_cannot() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let (browser, _) = carry_on(&server, "Game: Blade\nAnn flips 3\nBo flips 5\n");
    let [one, two] = browser.twin();
    tap_each(&browser, "1 (loses)").sees("#dialog", "loses at once");
    browser.window(&two).tap("#menu", "").tap("#dialog button", "Bo concedes").sees("#status", "Ann wins");
    browser.window(&one).sees("#notice", "Another phone").until("!document.querySelector('dialog[open]')");
    browser.window(&two).tap("#pad button", "Play again").sees("#status", "Both");
    let next = browser.value("location.hash.slice(6)");
    assert_eq!(browser.window(&one).sees("#notice", "A new game").value("location.hash.slice(6)"), next);

    server.send(&format!("DELETE /api/records/{}", next.as_str().unwrap()), &[], "").ok();
    browser.sees("#status", "deleted").window(&two).sees("#status", "deleted").tap("#pad button", "Bring it back");
    browser.window(&one).sees("#status", "Both").devtools("Network.enable", json!({}));
    // Offline, and then with a server that hangs.
    for (offline, latency) in [(true, 0), (false, 4000)] {
        let network = |offline, latency| {
            let state =
                json!({ "offline": offline, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1 });
            browser.devtools("Network.emulateNetworkConditions", state)
        };
        network(offline, latency).sees("#notice", "No connection");
        network(false, 0).until("!document.querySelector('#notice *')");
    }
}

#[test]
fn a_forbidden_play_gives_its_rule_and_a_long_lineup_fits_a_small_phone() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let added: String = (1..=9).map(|number| format!("Card: Otter {number}, creature, 50/80\n")).collect();
    let record = format!(
        "Game: Crusaders\n{added}A lineup Castle Bearer, Court Chameleon, Vesper Moth
         B lineup Old Bulwark, Moat Swan, Meadow Hare\nB starts\nB plays Horn of Muster\nB plays Horn of Muster
         B places Otter 1\nB places Otter 2\nB places Winter Bear\n"
    );
    let (browser, _) = carry_on(&server, &record);
    for size in [(375, 553), (320, 568)] {
        browser.resize(size).sees(".due .blank", "Otter 2").until(
            "[...document.querySelectorAll('.unit .picture')].map(card => card.getBoundingClientRect())
                .filter((box, index, all) => box.right <= innerWidth && box.bottom <= board.getBoundingClientRect().bottom &&
                    all.slice(0, index).every(other => other.right <= box.left + 1 || other.bottom <= box.top)).length == 9",
        );
        browser.until("document.documentElement.scrollHeight <= innerHeight && document.querySelector('.choices').clientHeight > 150");
    }
    tap_each(&browser, "Postern Key, Old Bulwark").tap("#notice button", "rule C18").tap("#back", "");
    tap_each(&browser, "Fear: Meadow Hare")
        .sees("#pad .key", "Meadow Hare (another copy)")
        .sees(".due .counts", "up to");
    for (label, rule) in [("Association: Moat Swan", "rule C14"), ("Meadow Hare", "rule C17")] {
        browser.value("document.querySelector('#pad details').open = true");
        browser.tap(".barred", label).tap("#notice button", rule);
    }
    tap_each(&browser, "Otter 9").sees(".due .blank", "Otter 9").is_sound();
}

#[test]
fn a_deck_list_is_chosen_in_the_lobby_and_then_a_hand_is_known() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "crusaders");
    let browser = Browser::open(server.link("referee"), PHONE);
    browser.choose("#first-deck", "Deck: sun").tap("#begin", "").sees("#title", "Crusaders");
    browser.tap("summary", "Cannot be played").tap(".barred", "Frog Prince").sees("#notice", "Refused · rule C");
    tap_each(&browser, "Ember Wyrm, Abbey Bee, Bramble Boar, Frog Prince, Abbey Bee, Belfry Owl, North starts");
    let record = browser.tap("#menu", "").download("Download record", "txt");
    assert!(String::from_utf8_lossy(&record).contains("Deck North: "));
    Sandbox::new().write("game.txt", record).run("check game.txt").ok();
}
