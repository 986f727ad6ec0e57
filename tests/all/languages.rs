//! One game in several languages.

use serde_json::json;

use crate::poppler::Pdf;
use crate::support::{Sandbox, project};
use crate::tts::objects;

const CARDS: &str = "Name (de),Name,Type,Text,text_de\n\
    Fuchs,Fox,Beast,Draw 2 cards.,Ziehe 2 Karten.\nEule,Owl,Bird,Pay 1 gold.,Zahle 1 Gold.\n";
const WORDS: &str = "[words.de]\nBeast = 'Tier'\nBird = 'Vogel'\nSmall = 'Klein'\n";
const BUILD: &str = "build game --only cards --language de";

fn game(cards: &str, text: &str, more_settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.small_game(cards, &format!("[[layer]]\ntype = 'text'\npadding = '4mm'\ntext = \"{text}\"\n"));
    sandbox.edit("game/game.toml", "size = '12mm x 16mm'", "size = '60mm x 30mm'\nlanguages = ['en', 'de']");
    sandbox.write("game/game.toml", sandbox.read("game/game.toml") + more_settings);
    sandbox
}

fn usual() -> Sandbox {
    game(CARDS, "{{ name }}: {{ text }}", WORDS)
}

fn printed(sandbox: &Sandbox, flags: &str) -> String {
    let run = sandbox.run(&format!("print game --layout fronts --no-footer --json {flags}")).ok();
    let pdf = Pdf::open(sandbox.path(run.json_lines()[0]["path"].as_str().unwrap()));
    pdf.says("pdftotext", "-raw", "-").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_language_has_its_own_folder_and_the_same_ids_and_slots() {
    let sandbox = usual();
    let run = sandbox.run("build game --language all --strict --json").ok();
    assert_eq!(run.json_lines().iter().map(|line| &line["language"]).collect::<Vec<_>>(), ["en", "de"]);
    assert_ne!(sandbox.picture("output/small/cards/Fox.png"), sandbox.picture("output/small.de/cards/Fox.png"));
    let [english, german] =
        ["small", "small.de"].map(|folder| sandbox.json(&format!("output/{folder}/tts/small.json")));
    let [fox, fuchs] = [&english, &german].map(|save| objects(save, "Card")[0].clone());
    assert_eq!((&fuchs["Nickname"], &fuchs["Description"]), (&json!("Fuchs"), &json!("Ziehe 2 Karten.")));
    assert_eq!((&fox["Nickname"], &fox["Description"]), (&json!("Fox"), &json!("Draw 2 cards.")));
    assert_eq!(fox["CardID"].as_u64().unwrap() % 100, fuchs["CardID"].as_u64().unwrap() % 100);
    assert_eq!(german["ObjectStates"][0]["Nickname"], "Klein");
    let again = sandbox.run("build game --language all --json").ok();
    assert!(again.json_lines().iter().all(|line| line["written"] == json!([])));

    let listed = sandbox.run("list game --language German --json").ok().json_lines().remove(0);
    assert_eq!([&listed["id"], &listed["name"], &listed["fields"]["Type"]], ["Fox", "Fuchs", "Tier"]);
}

#[test]
fn what_is_printed_is_translated_and_what_decides_is_not() {
    let cards = "Name EN,Name DE,Type,Type DE,Skills,Skills DE\nFox,Fuchs,Beast,Tier,Fly; Guard,Wache; Zug\n";
    let text = "{{ cw.name }} {{ label | upper }}{% if type == 'Beast' %} Cost: {{ {'Beast': 3}[type] }}{% endif %}\
        {% for skill in skills | items %} {{ skill }}={{ glossary[skill] }}{% endfor %} {{ cw.language }}";
    let settings = "[glossary]\nFly = 'up'\nGuard = 'stop'\n[glossary.de]\nFly = 'hoch'\nGuard = 'halt'\n\
        [words.de]\nCost = 'Kosten'\nFly = 'Zug'\nGuard = 'Wache'\nZug = 'never'\n[[deck]]\nwhere = \"type == 'Beast'\"\n";
    let sandbox = game(cards, text, settings);
    let art = "[[layer]]\ntype = 'image'\nsrc = '{{ name }}.svg'\n[let]\nlabel = '({{ type }})'\n";
    sandbox.write("game/face.toml", sandbox.read("game/face.toml") + art);
    sandbox.write("game/Fox.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    sandbox.run("build game --only cards --language all --strict").ok();
    assert_eq!(printed(&sandbox, ""), "Fox (BEAST) Cost: 3 Fly=up Guard=stop en");
    assert_eq!(printed(&sandbox, "--language de"), "Fuchs (TIER) Kosten: 3 Zug=hoch Wache=halt de");
}

#[test]
fn the_generic_template_prints_one_language() {
    let sandbox = usual();
    sandbox.edit("game/game.toml", "template = 'face'", "").edit("game/game.toml", "60mm x 30mm", "poker");
    let (english, german) = (printed(&sandbox, ""), printed(&sandbox, "--language de"));
    assert!(english.contains("Draw 2 cards.") && !english.contains("Ziehe") && !english.contains("Fuchs"), "{english}");
    assert!(german.contains("Ziehe 2 Karten.") && !german.contains("Draw") && !german.contains("Fox"), "{german}");
}

#[test]
fn a_missing_translation_falls_back_with_a_warning() {
    let sandbox = game(&CARDS.replace("Zahle 1 Gold.", ""), "Rule: {{ text }}", WORDS);
    sandbox.run("build game --only cards --strict").ok();
    let run = sandbox.run(&format!("{BUILD} --strict")).exits(1);
    run.says(&["German translation is missing", "row 3, column \"text_de\"", "own words \"Rule\"", "[words.de]"]);
    assert_eq!(printed(&sandbox, "--language de"), "Rule: Ziehe 2 Karten. Rule: Pay 1 gold.");
}

#[test]
fn numbers_and_icons_must_agree_with_the_source() {
    let warnings = |source: &str, translation: &str| {
        let sandbox = game(&format!("Name,Name DE,Text,Text DE\nA,A,{source},{translation}\n"), "", "");
        sandbox.run("list game --language de").ok().stderr
    };
    assert!(warnings("Gain 3.", "Erhalte 2.").contains("stale: its numbers (2) differ from the source's (3)"));
    assert!(warnings("Gain {coin}.", "Erhalte {sword}.").contains("its icons ({sword}) differ"));
    assert!(warnings("1 {coin} and 2 {sword}", "2 {coin} und 1 {sword}").contains("stale"));
    assert!(!warnings("1 {coin} and **2** {sword}", "2 {sword} und 1{Coin}").contains("warning"));
}

#[test]
fn a_translation_is_stale_once_its_source_has_changed_since_the_mark() {
    let sandbox = game(CARDS, "{{ text }}", &format!("{WORDS}[glossary]\nFly = 'Up.'\n[glossary.de]\nFly = 'Hoch.'\n"));
    sandbox.run("mark game v1").ok();
    sandbox.edit("game/cards.csv", "Draw 2", "Discard 2").edit("game/game.toml", "Up.", "Down.");
    let stale = ["translation is stale", "mark \"v1\"", "row 2, column \"text_de\"", "\"Draw 2 cards.\"", "\"Down.\""];
    sandbox.run(&format!("{BUILD} --strict")).exits(1).says(&stale);
    sandbox.run("diff game --since v1").ok().says(&stale);
    assert_eq!(sandbox.run("diff game --since v1 --language de --json").ok().stdout, "");

    sandbox.edit("game/cards.csv", "Ziehe 2", "Verliere 2");
    assert!(!sandbox.run(BUILD).ok().stderr.contains("text_de"));
    let changes = sandbox.run("diff game --since v1 --language all --json").ok().json_lines();
    assert_eq!(changes[0]["fields"], json!({ "Text": ["Draw 2 cards.", "Discard 2 cards."] }));
    assert_eq!(changes[1]["fields"], json!({ "Text": ["Ziehe 2 Karten.", "Verliere 2 Karten."] }));
    assert_eq!(printed(&sandbox, "--language de --since v1"), "Verliere 2 Karten.");

    sandbox.run("mark game v0").ok().says(&["stale"]);
    sandbox.run(&format!("{BUILD} --strict")).ok();
}

#[test]
fn a_save_keeps_its_language_unless_it_is_asked_for_another() {
    let sandbox = usual();
    sandbox.write("tts/Saves/.keep", "").run("tts install game --language all --tts-dir tts").ok();
    let names = |path: &str, field: &str| -> Vec<String> {
        objects(&sandbox.json(path), "Card").iter().map(|card| card[field].as_str().unwrap().to_owned()).collect()
    };
    let (english, german) = ("tts/Saves/small-table.json", "tts/Saves/small.de-table.json");
    let mut both = sandbox.json(english);
    let deck = objects(&sandbox.json(german), "DeckCustom")[0].clone();
    both["ObjectStates"].as_array_mut().unwrap().push(deck);
    sandbox.write("both.json", both.to_string()).edit("game/cards.csv", "Ziehe", "Nimm").edit(
        "game/cards.csv",
        "Draw",
        "Take",
    );

    sandbox.run(&format!("tts update {german} game")).ok();
    assert_eq!(names(german, "Description")[0], "Nimm 2 Karten.");
    sandbox.run("tts update both.json game").ok();
    assert_eq!(names("both.json", "Description"), ["Take 2 cards.", "Pay 1 gold.", "Nimm 2 Karten.", "Zahle 1 Gold."]);
    assert!(sandbox.run("tts update both.json game --json").ok().json_lines().iter().all(|it| it["changed"] == false));

    sandbox.run(&format!("tts update {english} game --language de")).ok();
    assert_eq!(names(english, "Nickname"), ["Fuchs", "Eule"]);
    sandbox.run(&format!("tts update {english} game")).ok().says(&["up to date"]);
    sandbox.run(&format!("tts update {english} game --language en")).ok();
    assert_eq!(names(english, "Nickname"), ["Fox", "Owl"]);
}

#[test]
fn an_unknown_language_is_refused_with_its_place_and_its_mend() {
    let sandbox = usual();
    sandbox.run("build game --language fr").exits(2).says(&["no language \"fr\"", "game.toml", "en, de, all"]);
    assert!(!sandbox.path("output").exists());
    sandbox.run("list game/cards.csv --language de").exits(2).says(&["languages = [\"en\", \"de\"]"]);
    sandbox.edit("game/game.toml", "'de']", "'Deutsch']");
    sandbox.run("build game").exits(2).says(&["game.toml:5", "not the code of a language", "write \"de\""]);
}

#[test]
fn turkish_capitals_keep_their_dots() {
    let sandbox = game("Name,Name TR\nFox,Tilki ılık\n", "{{ name }}\"\ncase = \"upper", "");
    assert_eq!(printed(sandbox.edit("game/game.toml", "'de'", "'tr'"), "--language tr"), "TİLKİ ILIK");
}

#[test]
fn a_mark_and_a_save_in_two_languages_of_the_first_format_are_read() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/format-1/languages"), "game");
    assert_eq!(sandbox.run("diff game --since v1 --language all --json").ok().stdout, "");
    sandbox.edit("game/cards.csv", "Draw", "Take").run(BUILD).ok().says(&["translation is stale"]);
    sandbox.edit("game/cards.csv", "Ziehe", "Nimm").run("tts update game/save.json game").ok();
    assert!(sandbox.read("game/save.json").contains("Nimm"));
}
