//! `tts push`, against the stand-in.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::running::{Running, listener, port_of};
use super::{CARDS, TABLE, assert_loadable, census, local_path, objects, set_up, sheet_of, woods};
use crate::support::stand_in::StandIn;
use crate::support::{Run, Sandbox, project};

const DECK: &str = "local deck for _, it in ipairs(getObjects()) do deck = it.type == 'Deck' and it or deck end";

/// The deck is shuffled, two players hold a card, one card is in a bag, and one lies turned on the table.
const MID_GAME: &str = "deck.shuffle() deck.deal(1, 'White') deck.deal(1, 'Green')
    local at = { posX = 9, posY = 1, posZ = 4, rotX = 0, rotY = 0, rotZ = 0, scaleX = 1, scaleY = 1, scaleZ = 1 }
    spawnObjectData({ data = { Name = 'Bag', Nickname = 'Loot', Locked = false, Transform = at } })
      .putObject(deck.takeObject())
    deck.takeObject({ position = { -7.25, 1, 3 }, rotation = { 0, 93.5, 0 } })";

fn playing(cards: &str) -> (Sandbox, Running) {
    let sandbox = woods(cards, "");
    sandbox.run("build woods --only tts").ok();
    let game = Running::with(&sandbox.read(TABLE));
    game.table.script(&format!("{DECK} {MID_GAME}"));
    (sandbox, game)
}

fn guids(save: &Value) -> BTreeSet<&str> {
    save["ObjectStates"].as_array().unwrap().iter().map(|object| object["GUID"].as_str().unwrap()).collect()
}

/// The loose objects, in the order of their places. A hand zone's memo is the notebook's, and new GUIDs are arbitrary.
fn laid(save: &Value) -> Vec<Value> {
    fn without_guids(object: &mut Value) {
        object.as_object_mut().unwrap().remove("GUID");
        object.get_mut("ContainedObjects").and_then(Value::as_array_mut).into_iter().flatten().for_each(without_guids);
    }
    let mut objects = save["ObjectStates"].as_array().unwrap().clone();
    objects.retain(|object| object["Name"] != "HandTrigger");
    objects.iter_mut().for_each(without_guids);
    objects.sort_by_cached_key(|object| (object["Transform"].to_string(), object.to_string()));
    objects
}

/// Pushes, and asserts that the table ends as `tts update` leaves its save, with nothing hidden.
#[track_caller]
fn push_like_update(sandbox: &Sandbox, game: &mut Running, args: &str) -> Run {
    sandbox.write("save.json", game.table.save().to_string());
    let run = game.push(sandbox, args).ok();
    sandbox.run(&format!("tts update save.json {args}")).ok();
    assert_eq!(laid(&game.table.save()), laid(&StandIn::with(&sandbox.read("save.json")).save()));
    assert_eq!(game.table.eval("return #TTS.objects_where(function(it) return next(it.hiders or {}) end)"), 0);
    run
}

#[test]
fn cards_change_in_decks_hands_and_bags_and_nothing_moves() {
    let (sandbox, mut game) = playing(CARDS);
    let (before, hand) = (game.table.save(), "return Player.White.getHandObjects()[1].guid");
    let held = game.table.script(hand);
    game.table.script(
        "function onObjectDestroy(going)
           local is_covered = false
           for _, it in ipairs(getObjects()) do
             is_covered = is_covered or it ~= going and not it.isDestroyed() and not it.spawning
               and it.getName() == going.getName() and it.getQuantity() == going.getQuantity()
           end
           assert(is_covered, 'it goes before its replacement is ready')
         end",
    );
    sandbox.edit("woods/cards.csv", "Quick.", "Very quick.");
    let run = push_like_update(&sandbox, &mut game, "woods").says(&["updated   Elf", "has changed 5 objects"]);
    assert_eq!(run.stderr, "");
    let after = game.table.save();
    assert!(objects(&after, "Card").iter().any(|card| card["Description"] == "Very quick."));
    assert!(objects(&after, "Card").iter().all(|card| sandbox.path(&local_path(&sheet_of(card)["FaceURL"])).is_file()));
    assert_eq!((guids(&after), game.table.script(hand)), (guids(&before), held));
    let globals = "local names = {} for name in pairs(TTS.global_env) do names[#names + 1] = \
                   TTS.new_env()[name] == nil and name or nil end return names";
    assert_eq!(game.table.eval(globals), json!(["onObjectDestroy"]));

    let again = game.push(&sandbox, "woods --json").ok().json_lines().remove(0);
    assert_eq!((&again["changed"], &again["objects"], game.scripts), (&json!(false), &json!(0), 3));
}

#[test]
fn copies_come_and_go_as_in_an_update() {
    let (sandbox, mut game) = playing(CARDS);
    for (cards, wanted) in [
        ("Elf,1,Quick.\nOrc,2,Hits hard.\nTroll,1,Heals each turn.\n", "Elf 1, Orc 2, Troll 1"),
        ("Elf,1,Quick.\nOrc,4,Hits.\nTroll,1,Heals each turn.\nWisp,2,Floats by.\n", "Elf 1, Orc 4, Troll 1, Wisp 2"),
        ("Wisp,1,Floats by.\n", "Wisp 1"),
        ("Wisp,3,Floats by.\n", "Wisp 3"),
    ] {
        sandbox.write("woods/cards.csv", format!("name,copies,text\n{cards}"));
        push_like_update(&sandbox, &mut game, "woods");
        assert_eq!(census(&game.table.save()), wanted);
        assert_loadable(&game.table.save());
    }
    assert_eq!(census(&sandbox.json("output/woods/before-push.json")), "Elf 1, Orc 4, Troll 1, Wisp 2");
}

#[test]
fn pieces_change_too() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/pieces"), "isle").run("build isle --only tts").ok();
    let mut game = Running::with(&sandbox.read("output/isle/tts/isle-table.json"));
    for (name, bytes) in sandbox.files("isle").into_iter().filter(|(name, _)| name.ends_with(".csv")) {
        sandbox.write(&format!("isle/{name}"), String::from_utf8(bytes).unwrap().replace("#ffcc00", "#00ccff"));
    }
    push_like_update(&sandbox, &mut game, "isle").says(&["updated   Gold"]);
}

#[test]
fn a_cards_text_is_data() {
    let (sandbox, mut game) = playing(CARDS);
    let text = "It's \"x\" ]] ]==] \\ \\u0041 ') error('x') --[[ %s\n<b> Münze 剣 🐉";
    set_up(&sandbox, "[tts]\ngm-notes = '{{ odd }}'\n");
    let odd = text.replace('"', "\"\"");
    sandbox.write("woods/cards.csv", format!("name,copies,text,odd\nElf,3,Quick.,\"{odd}\"\nOrc,2,Ü,\nTroll,1,',\n"));
    push_like_update(&sandbox, &mut game, "woods");
    assert!(objects(&game.table.save(), "Card").iter().any(|card| card["GMNotes"] == text));
}

#[test]
fn a_script_keeps_its_state_of_the_last_moment_and_starts_once() {
    let (sandbox, mut game) = playing(CARDS);
    let script = "function onLoad(state) count = tonumber(state) or 0 print('loaded') end \
                  function onSave() return count .. '' end";
    game.table.run(&format!("local bag = TTS.find('Loot') bag.setLuaScript([[{script}]]) bag.setLock(true)"));
    game.table.run("TTS.load(TTS.save()) TTS.said = {}");
    game.meanwhile.push((2, "TTS.thing(TTS.find('Loot')).env.count = 7".into()));
    game.push(sandbox.edit("woods/cards.csv", "Quick.", "Slow."), "woods").ok();
    let bag = game.table.eval("return TTS.find('Loot').getData()");
    assert_eq!(
        (&bag["LuaScript"], &bag["LuaScriptState"], &bag["Locked"]),
        (&json!(script), &json!("7"), &json!(true))
    );
    assert_eq!(game.table.eval("return #TTS.said"), 1);
}

#[test]
fn each_card_keeps_its_language_unless_one_is_asked_for() {
    let sandbox = woods("name,name de,copies\nElf,Elfe,2\nOrc,Ork,1\n", "");
    sandbox
        .edit("woods/game.toml", "[[cards]]", "languages = ['en', 'de']\n[[cards]]")
        .run("build woods --only tts")
        .ok();
    let mut game = Running::with(&sandbox.read(TABLE));
    push_like_update(&sandbox, &mut game, "woods --language de");
    assert_eq!(census(&game.table.save()), "Elfe 2, Ork 1");
    push_like_update(sandbox.edit("woods/cards.csv", "Ork", "Unhold"), &mut game, "woods");
    assert_eq!(census(&game.table.save()), "Elfe 2, Unhold 1");
    game.push(&sandbox, "woods --language fr").exits(2).says(&["fr"]);
}

#[test]
fn the_table_of_an_installed_game_gets_installed_pictures() {
    let sandbox = woods(CARDS, "");
    sandbox.write("tts/Saves/.keep", "").run("tts install woods --tts-dir tts").ok();
    let mut game = Running::with(&sandbox.read("tts/Saves/woods-table.json"));
    game.push(sandbox.edit("woods/cards.csv", "Quick.", "Slow."), "woods").ok().says(&["Upload All"]);
    std::fs::remove_dir_all(sandbox.path("output")).unwrap();
    let save = game.table.save();
    assert!(objects(&save, "Card").iter().all(|card| sandbox.path(&local_path(&sheet_of(card)["FaceURL"])).is_file()));
}

#[test]
fn a_card_that_is_drawn_meanwhile_is_neither_lost_nor_doubled() {
    let (sandbox, mut game) = playing("name,copies,text\nElf,5,Quick.\nOrc,4,Hits hard.\n");
    game.meanwhile.push((2, format!("TTS.execute([[{DECK} deck.deal(1, 'White')]])")));
    game.push(sandbox.edit("woods/cards.csv", "Quick.", "Slow."), "woods").ok();
    let save = game.table.save();
    assert_eq!((census(&save).as_str(), game.scripts), ("Elf 5, Orc 4", 4));
    assert!(!save.to_string().contains("Quick."));
    assert_eq!(game.table.script("return #Player.White.getHandObjects()"), 2);
}

#[test]
fn a_card_is_not_taken_out_of_a_players_fingers() {
    let (sandbox, mut game) = playing(CARDS);
    game.table.run("TTS.pick_up('Green', TTS.find('Loot'))");
    let before = game.table.save();
    sandbox.edit("woods/cards.csv", "Quick.", "Slow.");
    game.push(&sandbox, "woods").exits(2).says(&["left as it is", "Green is holding", "push again"]);
    assert_eq!(game.table.save(), before);

    let put_down = "TTS.later(30, function() TTS.drop('Green', TTS.find('Loot'), { 2, 1, 2 }) end)";
    game.meanwhile.push((game.scripts + 2, put_down.into()));
    game.push(&sandbox, "woods").ok();
    assert_eq!(game.table.eval("return TTS.find('Loot').getPosition().x"), 2);
}

#[test]
fn nothing_is_lost_when_the_game_fails_half_way() {
    // Five objects change. The first five that spawn are the spares.
    for (failing, has_changed) in [(3, false), (8, true)] {
        let (sandbox, mut game) = playing(CARDS);
        let before = game.table.save();
        game.table.run(&format!(
            "local spawn, count = TTS.api.spawnObjectJSON, 0
             function TTS.api.spawnObjectJSON(it) count = count + 1 assert(count ~= {failing}, 'no room') return spawn(it) end"
        ));
        game.push(sandbox.edit("woods/cards.csv", "Quick.", "Slow."), "woods").exits(2).says(&["Lua error", "no room"]);
        let places = |save: &Value| {
            laid(save).iter().map(|it| [it["Transform"].clone(), it["Locked"].clone()]).collect::<Vec<_>>()
        };
        let after = game.table.save();
        assert_eq!((census(&after), places(&after)), (census(&before), places(&before)));
        assert_eq!(after.to_string().contains("Slow."), has_changed);
    }
}

#[test]
fn it_reports_what_the_game_answered() {
    let (sandbox, mut game) = playing(CARDS);
    game.table.script("function onObjectSpawn() error('a fault of the maker', 0) end");
    game.push(sandbox.edit("woods/cards.csv", "Quick.", "Slow."), "woods").ok().says(&["own script", "of the maker"]);

    game.table.script("function onObjectSpawn(it) if it.type == 'Card' then it.memo = nil end end");
    game.push(sandbox.edit("woods/cards.csv", "Slow.", "Swift."), "woods").exits(2).says(&["does not show", "as sent"]);
}

#[test]
fn trouble_with_the_link_has_a_cause_and_a_next_step() {
    let (sandbox, mut game) = playing(CARDS);
    let push =
        |tts: u16, reply: u16| sandbox.run(&format!("tts push woods --tts-port {tts} --reply-port {reply}")).exits(2);
    // It takes connections, and never reads them.
    let deaf = listener();
    let (closed, editor) = (port_of(&listener()), listener());
    push(closed, game.reply_port).says(&["not running", &closed.to_string(), "start it"]);
    push(port_of(&deaf), port_of(&editor)).says(&["in use by another program", "script editor"]);
    push(port_of(&deaf), game.reply_port).says(&["no answer", "host"]);
    push(closed, closed).says(&["are both"]);

    game.table.run("TTS.api.sendExternalMessage = function() error('out of order', 0) end");
    game.push(&sandbox, "woods").exits(2).says(&["Lua error", "out of order", "tts update"]);
}

#[test]
fn a_table_without_our_cards_is_refused() {
    let (sandbox, mut game) = playing(CARDS);
    sandbox.edit("woods/game.toml", "id = 'woods'", "id = 'hills'");
    game.push(&sandbox, "woods").exits(2).says(&["has no cards of Woods", "whose id is \"woods\""]);
    game.table.run("TTS.load({ ObjectStates = {} })");
    game.push(&sandbox, "woods").exits(2).says(&["has no cards of Woods", "tts install"]);
}

#[test]
fn watch_pushes_each_save_and_outlives_a_broken_one() {
    let (sandbox, mut game) = playing(CARDS);
    let _watching = game.watch(&sandbox, "woods");
    game.play_until(|_| sandbox.read("push.log").contains("watching"));
    sandbox.edit("woods/cards.csv", "Elf,3", "Elf,many");
    game.play_until(|_| sandbox.read("push.log").contains("error"));
    sandbox.edit("woods/cards.csv", "Elf,many", "Elf,4");
    game.play_until(|_| sandbox.read("push.log").contains("added     1 x Elf"));
    assert_eq!(census(&game.table.save()), "Elf 4, Orc 2, Troll 1");
}
