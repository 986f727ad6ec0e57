//! Deck lists and records name a table's cards, however they are spelled and saved.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::{Run, Sandbox, project};

/// The copies of each card in the deck that `list` makes of cards with these names, from the top.
fn dealt(names: &[&str], list: &str, [of_table, of_list]: [&'static Encoding; 2]) -> Result<Vec<u64>, Run> {
    let table: String = names.iter().map(|name| format!("\"{name}\",red\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.small_game("", "[[layer]]\ntype = 'rect'\n");
    sandbox.write("game/game.toml", sandbox.read("game/game.toml") + "[[deck]]\nname = 'd'\nlist = 'deck.txt'\n");
    sandbox.write("game/cards.csv", of_table.encode(&format!("Name,Colour\n{table}")).0);
    let run = sandbox.write("game/deck.txt", of_list.encode(list).0).run("build game --only tts");
    if run.code != 0 {
        return Err(run);
    }
    let files = sandbox.files("output/small/tts");
    let (_, saved) = files.iter().find(|(name, _)| name.ends_with(".json")).unwrap();
    let saved: serde_json::Value = serde_json::from_slice(saved).unwrap();
    let ids = saved["ObjectStates"][0]["DeckIDs"].as_array().unwrap();
    Ok(ids.chunk_by(|a, b| a == b).map(|copies| copies.len() as u64).collect())
}

#[test]
fn a_list_reads_as_its_table_does_however_few_accents_it_has() {
    let polish = ["Żółw błotny", "Książę ciemności", "Mędrzec", "Łowca źródeł"];
    for encodings in [[WINDOWS_1250; 2], [UTF_8, WINDOWS_1250], [WINDOWS_1250, UTF_8]] {
        assert_eq!(dealt(&polish, "2 Żółw błotny\n3 Książę ciemności\n", encodings).ok().unwrap(), [2, 3]);
        assert_eq!(dealt(&polish, "2 Mędrzec\n", encodings).ok().unwrap(), [2]);
    }
    assert_eq!(dealt(&["Огненный шар", "Ледяная стрела", "Ёж"], "2 Ёж\n", [WINDOWS_1251; 2]).ok().unwrap(), [2]);
    assert_eq!(dealt(&["Søren", "Fée"], "2 Søren\n3 Fée\n", [WINDOWS_1252; 2]).ok().unwrap(), [2, 3]);
}

#[test]
fn a_record_is_guessed_at_in_the_same_way() {
    for (encoding, player) in [(WINDOWS_1250, "Michał Żak"), (WINDOWS_1252, "Søren")] {
        let record = format!("Game: Blade\nPlayers: {player}, Bo\n{player} flips 3\nBo flips 5\n").repeat(20);
        let sandbox = Sandbox::new();
        sandbox.write("r.txt", encoding.encode(&record).0).run("check r.txt --json").ok().says(&[player]);
    }
}

#[test]
fn workbooks_and_legacy_encodings_still_match_their_marks() {
    for game in ["workbook", "legacy-encoding"] {
        let sandbox = Sandbox::new();
        let run = sandbox.copy(&project("tests/data/format-1").join(game), "g").run("diff g --since first --json");
        assert_eq!(run.ok().stdout, "", "{game}");
    }
}
