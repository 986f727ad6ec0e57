//! A game with a rules script, on the referee's page and the designer's.

use super::browser::{Browser, PHONE};
use super::server::Server;
use crate::support::Sandbox;

#[test]
fn a_scripted_game_is_tapped_with_its_own_faces_and_keeps_the_script_that_it_began_with() {
    let sandbox = Sandbox::new();
    sandbox.run("new game --like shedding").ok();
    let server = Server::start(&sandbox, "game");
    let browser = Browser::open(server.link("referee"), PHONE);
    browser.tap("label:has([value='Tempest'])", "").write("#first", "Ann").write("#second", "Bo").tap("#begin", "");
    browser.sees("#status", "Ann to show a card").until("document.querySelector('#pad button img')?.naturalWidth > 0");
    browser.tap("#pad button", "Fire 3").tap("#pad button", "Rainbow").tap("#pad button", "Leaf");
    browser.sees("#status", "Bo to play").is_sound();

    sandbox.edit("game/rules.lua", "refuse(\"T3\")", "error('changed')");
    let server = server.restart(&sandbox, "game");
    browser.go(server.link("referee")).reload().tap(".saved", "Bo to play");
    browser.tap("#pad summary", "").tap("#pad button", "Sun 5").sees("#notice", "T1");
    browser.tap("#pad button", "draws").sees("#status", "Ann to play");
    let record = sandbox.files("output/records").into_keys().find(|name| !name.contains('/') && name.ends_with(".txt"));
    sandbox.run(&format!("check output/records/{}", record.unwrap())).ok().says(&["Ann to play"]);
}

#[test]
fn the_balance_tab_offers_the_scripts_own_bots() {
    let sandbox = Sandbox::new();
    let script = "seats(3) move('wins', { effect = function(seat) finish(seat) end }) bot('keen', function() end)";
    sandbox.small_game("name\na\n", "").write("game/rules.lua", script);
    sandbox.edit("game/game.toml", "[[cards]]", "rules = 'rules.lua'\n[[cards]]");
    let server = Server::start(&sandbox, "game");
    let browser = Browser::open(server.link("url"), PHONE);
    browser.tap("#balance-tab", "").tap("summary", "The figures as text").sees("#balance pre", "keen-3 wins");
    browser.choose("#bots", "One keen").until("document.querySelector('#balance').textContent.includes('random-2')");
}
