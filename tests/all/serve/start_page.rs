//! From a spreadsheet to the table in a browser, with no terminal after the start.

use super::browser::{Browser, DESKTOP, ENTER};
use super::server::Server;
use super::start::{ART, CARDS};
use crate::support::Sandbox;

const GAME: &str = "home/Cardwright/Wild-Wood";

#[test]
fn a_spreadsheet_becomes_a_deck_that_is_installed_printed_and_follows_the_original() {
    let sandbox = Sandbox::new();
    sandbox.write("home/Documents/Spiel ä/wild.csv", CARDS).write("tts/Saves/.keep", "");
    sandbox.write("home/Drawings/wolf.svg", ART).write("home/Drawings/owl.svg", ART);
    let server = Server::open(&sandbox, None);
    let browser = Browser::open(server.link("url"), DESKTOP);
    browser.sees("#shipped button", "Crusaders").until("shipped.querySelector('img')?.naturalWidth");
    browser.tap("button", "Choose a spreadsheet").tap(".entries button", "Spiel ä").tap(".entries button", "wild.csv");

    browser.sees("tr.copies", "Qty").sees("#art", "Found 0 of 2").tap("button", "Show where the pictures are");
    browser.tap(".chooser nav button", "Home").tap(".entries button", "Drawings").tap("button", "Use this folder");
    browser.sees("#art", "Found 2").choose("[data-heading=Notes]", "Flavour");
    browser.until("document.querySelector('#sample-card img')?.alt.includes('Too strong?')").is_sound();

    browser.tap("button", "Next").sees("#designs label", "Party text");
    let wolves = "[...designs.querySelectorAll('img')].filter(card => card.naturalWidth && /wolf/i.test(card.alt))";
    browser.until(&format!("new Set({wolves}.map(card => card.src)).size >= 6")).is_sound();
    assert!(!sandbox.path("home/Cardwright").exists());
    browser.tap("#designs strong", "Clean euro").write("#game-name", "Wild Wood").tap("button", "Make the game");

    browser.sees(".tile", "Wolf").sees("#sources", "Spiel ä").until("!document.querySelector('.tile .warning')");
    sandbox.edit("home/Documents/Spiel ä/wild.csv", "Owl", "Raven");
    browser.sees(".tile", "Raven").tap("#shortcuts a", "Install").tap("#job-install button", "Install");
    browser.sees("#job-install .failure", "Cannot find Tabletop Simulator's folder");
    browser.tap("#job-install button", "Choose").sees(".entries button", "");
    browser.write(".chooser input", &format!("{}{ENTER}", sandbox.path("tts").display())).sees(".entries", "Saves");
    browser.tap("button", "Use this folder").tap("#job-install button", "Install").sees(".summary", "Installed");
    let deck = &sandbox.json("tts/Saves/Saved Objects/Wild-Wood.json")["ObjectStates"][0];
    assert_eq!(deck["DeckIDs"].as_array().unwrap().len(), 3);

    browser.tap("a", "Print at home").choose("#job-print [name=layout]", "None").tap("#job-print summary", "More");
    browser
        .write("#job-print [name=gap]", "wide")
        .tap("button", "Make the PDF")
        .sees(".failure", "“Gap between cards”");
    browser.write("#job-print [name=gap]", "2mm").tap("button", "Make the PDF").sees(".summary", "3 cards on 1 page");
    assert!(browser.download("Wild-Wood.pdf", "pdf").starts_with(b"%PDF"));
    assert!(sandbox.path(&format!("{GAME}/output/Wild-Wood/print/Wild-Wood.pdf")).is_file());

    std::fs::rename(sandbox.path("home/Documents/Spiel ä/wild.csv"), sandbox.path("home/Documents/Spiel ä/v2.csv"))
        .unwrap();
    browser
        .tap("#tabs a", "Cards")
        .tap("#errors button", "Show where wild.csv is now")
        .tap(".chooser nav button", "Documents");
    browser
        .tap(".entries button", "Spiel ä")
        .tap(".entries button", "v2.csv")
        .sees("#sources", "v2.csv")
        .sees("#pulse", "Live");

    browser.is_sound().tap("#home", "").tap("#recent button", "Wild Wood").sees(".tile", "Raven").tap("button", "Quit");
    browser.sees("h1", "Cardwright has stopped");
    assert!(server.ends_well());
}
