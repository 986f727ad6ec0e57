//! Headers, names, and what phones and habits do to a line.

use super::{RULESETS, board, breaks, legal, source, unreadable, verdict};
use crate::rules::CardSource;
use crate::rules::record::{Grade, check_text};

const LINED_UP: &str = "N lineup Wolf, Otter, Smith / S lineup Knight, Hare, Boar / N starts";

#[test]
fn a_phone_s_record_reads_like_a_clean_one() {
    let clean =
        legal("Game: Blade II / Players: Zoë O'Hara, Bo / Zoë O'Hara flips 3 / Bo flips 5 / Zoë O'Hara plays 4");
    let typed = "\u{feff}Date: 1 May\r\n\r\nGAME :  blade 2.\r\nplayers:Zoë O’Hara,Bo # friends\r\n\
                 1) ZOE\u{308} O’HARA: flip 3.\r\n2. bo\u{a0}5\r\n# tense\r\nNote: 5\" cards\r\n3.Zoë O'Hara 4=7 – 5.\r\n";
    assert_eq!(legal(typed), clean);
}

#[test]
fn every_verb_may_lose_its_s() {
    let moves = "N line up Wolf, Otter, Smith / S lineup Knight, Hare, Boar / N start / N use maker: smith / N play Levy \
                 / N place Hare (NEW) / N pass / S play Holy Relic [Defence +5 own]: Boar / S end / N concede";
    assert_eq!(legal(&format!("Game: Crusaders / {moves} / Result: S win")).winner.unwrap(), "S");
}

#[test]
fn players_are_the_first_two_names_or_the_longest_that_fits() {
    let view = legal("Game: Blade / Hand Bo: 2 2 2 2 3 3 3 3 4 4 / Ann 3 = 0-3");
    assert_eq!(Vec::from_iter(view.players.iter().map(|player| &player.name)), ["Bo", "Ann"]);
    legal("Game: Blade / Players: Ann, Ann Lee / Ann Lee flips 3 = 0-3 / Ann flips 4");
    legal("Game: Blade / Players: \"Lee, Ann\", Note / \"Lee, Ann\" flips 3 / Note: flips 4 = 3-4");
    unreadable("Game: Blade / North flips 3 / South flips 4 / Nroth plays 4", "did you mean \"North\"");
    unreadable("Game: Blade / North flips 3 / South flpis 4", "did you mean \"flips\"");
    unreadable("Game: Blade / Players: Ann, ann", "both players");
}

#[test]
fn rules_players_and_cards_apply_before_the_headers_above_them() {
    legal("Game: Blade / Hand Ann Lee: 7 7 7 7 7 7 7 7 7 7 / Rules: counts=any / Players: Ann Lee, Bo");
    unreadable("Game: Blade / N flips 3 / Rules: video-game", "before the first move");
}

#[test]
fn a_slip_gets_a_did_you_mean() {
    unreadable("Game: Blaed", "\"Blade\"");
    unreadable("Game: Blade / Ruels: video-game", "\"Rules\"");
    unreadable("Game: Blade / Rules: mirorr=field", "\"mirror\"");
    unreadable("Game: Blade / Rules: mirror=feild", "\"field\"");
    unreadable("Game: Blade / N flips Blot", "\"Bolt\"");
    unreadable("Game: Crusaders / Deck N: dekc-1.txt", "\"deck-1.txt\"");
    unreadable("Game: Crusaders / N lineup Wolf, Otter, Smiht", "\"Smith\"");
    unreadable(&format!("Game: Crusaders / {LINED_UP} / N uses Divng: Otter"), "\"Diving\"");
}

#[test]
fn the_wrong_shape_is_unreadable() {
    unreadable("Game: Blade II / N flips 3 / S flips 5 / N plays 4 takes 2", "only Blast");
    unreadable("Game: Blade II / N flips 3 / S flips 5 / N plays 4 as number", "only a 1");
    unreadable("Game: Blade / N flips 3 = 3", "pair of totals");
    unreadable("Game: Blade / Dealer: Ann", "no header \"Dealer\"");
    unreadable("Game: Blade / Result: nobody", "not a result");
    unreadable(&format!("Game: Crusaders / {LINED_UP} / N uses Association: Wolf"), "takes 2 names");
    unreadable(&format!("Game: Crusaders / {LINED_UP} / N uses Ferocity: Wolf"), "never used");
    unreadable(&format!("Game: Crusaders / {LINED_UP} / N plays Holy Relic [move own all to back]"), "not a step");
}

#[test]
fn a_card_line_adds_a_card_before_its_first_use() {
    let cards =
        "Card: \"Cat, Wild (Old)\", creature, 50/80, Diving; Fear / Card: Relic, spoil, heal 5 own; draw 1 spoil";
    let moves = "N lineup “Cat, Wild (Old)”, Wolf, Otter / S lineup Wolf, Hare, Boar / N starts";
    let record = format!("Game: Crusaders / {cards} / {moves} / N plays Relic: \"cat, wild (old)\" (1)");
    assert!(board(&record).contains("Cat, Wild (Old) 50/80"));
    unreadable("Game: Crusaders / Card: Wolf, creature, 1/1", "already a different card");
    unreadable("Game: Crusaders / Card: Cat, creature", "attack and defense");
}

#[test]
fn namesakes_are_told_apart_by_id_and_count_as_one_name() {
    let start = "Game: Crusaders / Cards: namesakes.csv";
    unreadable(&format!("{start} / N lineup Animal, cat, dog"), "cat, dog, lion");
    breaks("C5", &format!("{start} / N lineup cat, dog, cat"));
    breaks("C6", &format!("{start} / N lineup lion, cat, Rock"));
    let dive = format!("{start} / N lineup cat, dog, Rock / S lineup cat, dog, Rock / N starts / N uses Diving:");
    assert_eq!(legal(&format!("{dive} dog")), legal(&format!("{dive} Animal (2)")));
}

#[test]
fn a_shared_name_picks_no_card_in_a_table_without_ids() {
    let start = "Game: Crusaders / Cards: namesakes-without-ids.csv";
    unreadable(&format!("{start} / N lineup Animal, Rock, Rock"), "Animal-1, Animal-2");
    let board = board(&format!("{start} / N lineup animal-2, Animal-1, Rock"));
    assert!(board.contains("Animal 30/40 | Animal 10/20"));
}

#[test]
fn an_id_may_be_written_as_its_cell_has_it() {
    let lineup = |id| legal(&format!("Game: Crusaders / Cards: namesakes.csv / N lineup {id}, cat, Rock"));
    assert_eq!(lineup("\"Set 1 #7\""), lineup("Set-1-7"));
}

#[test]
fn the_headers_end_at_the_first_move_however_it_is_written() {
    for first_move in ["N flips 3", "N: flips 3", "N: 3", "1. N: Bolt."] {
        unreadable(&format!("Game: Blade / {first_move} / Players: Ann, Bo"), "before the first move");
    }
    let replay = verdict("Game: Blade / Time limit: none / Players: Ann, Bo").replay.unwrap();
    assert_eq!(replay.players.0, ["Ann", "Bo"]);
}

#[test]
fn a_stated_effect_is_noted_as_taken_on_trust() {
    assert_eq!(verdict(&format!("Game: Crusaders / {LINED_UP} / N plays Holy Relic [nothing]")).on_trust, [5]);
}

#[test]
fn one_bad_record_does_not_hide_the_next() {
    let text =
        "Event: league\nhello\nGame: Chess\ne4\nGame: Blade\nN flips 9\nGame: Blade\nN plays 3\nGame: Blade\nN 3";
    let grades: Vec<Grade> = check_text("", text, &mut source(), false).iter().map(|verdict| verdict.grade()).collect();
    assert_eq!(grades, [Grade::Unreadable, Grade::Unreadable, Grade::Unreadable, Grade::Illegal, Grade::Legal]);
}

#[test]
fn a_sealed_source_reads_no_file() {
    let folder = super::data();
    for header in [format!("Cards: {folder}/crusaders-cards.csv"), format!("Deck N: {folder}/deck-1.txt")] {
        let text = format!("Game: Crusaders\n{header}");
        assert_eq!(check_text("", &text, &mut source(), false)[0].grade(), Grade::Legal);
        let finding = check_text("", &text, &mut CardSource::sealed(&RULESETS), false).remove(0).finding.unwrap();
        assert!(finding.message().contains("may name no file"));
    }
}
