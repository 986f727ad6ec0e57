//! Each rule and switch of Crusaders, with the cards of tests/data/rules/crusaders-cards.csv.

use super::{board, breaks, legal, source, unreadable};
use crate::game::deck_list::DeckList;
use crate::rules::check_deck_list;
use crate::rules::view::GameResult;

const WAR: &str = "N plays Declaration of War";

/// N starts, against Knight, Wolf and Otter.
fn with(headers: &str, lineup: &str, moves: &str) -> String {
    format!(
        "Game: Crusaders / Players: N, S / {headers} / N lineup {lineup} / S lineup Knight, Wolf, Otter / N starts / {moves}"
    )
}

fn game(lineup: &str, moves: &str) -> String {
    with("# no headers", lineup, moves)
}

/// Both lineups, as the referee shows them.
#[track_caller]
fn lineups(record: &str) -> [String; 2] {
    let board = board(record);
    [0, 1].map(|seat| board.lines().nth(seat).unwrap().split(['[', ']']).nth(1).unwrap().to_owned())
}

#[track_caller]
fn north(record: &str) -> String {
    lineups(record)[0].clone()
}

/// The rules that a list breaks, with its other cards: `creatures` different ones, two of each.
fn deck_faults(creatures: usize, lines: &str) -> Vec<crate::rules::Text> {
    let names = ["Wolf", "Hound", "Otter", "Hare", "Boar", "Smith", "Herald", "Envoy", "Moth"];
    let text: String = names[..creatures].iter().map(|name| format!("2 {name}\n")).collect();
    let list = DeckList::parse("deck", &(text + &lines.replace(" / ", "\n")));
    check_deck_list("deck", &list, "", &mut source()).findings.iter().map(|found| found.rule.clone().unwrap()).collect()
}

#[test]
fn c1_a_deck_has_twenty_cards() {
    assert_eq!(deck_faults(9, "Declaration of War / Levy"), [""; 0]);
    assert_eq!(deck_faults(9, "Declaration of War / 2 Levy"), ["C1"]);
    let names = ["Wolf", "Hound", "Otter", "Hare", "Boar", "Smith", "Knight", "Tinker"];
    let places = names.map(|name| format!("N places {name} / N places {name}")).join(" / ");
    let twenty = format!("N plays Holy Relic [draw 30 creatures] / {places}");
    legal(&game("King, Herald, Envoy", &twenty));
    breaks("C1", &game("King, Herald, Envoy", &format!("{twenty} / N places Moth")));
}

#[test]
fn c2_a_deck_has_two_spoils() {
    assert_eq!(deck_faults(8, "Declaration of War / 2 Levy / Knight"), [""; 0]);
    assert_eq!(deck_faults(9, "Declaration of War / Knight"), ["C2"]);
}

#[test]
fn c3_a_deck_has_three_creatures() {
    let spoils = "Declaration of War / 2 Levy / 2 Rust / 2 Plague / 2 Ambush / 2 Retreat / 2 Poultice / 2 Confusion / 2 War Banner";
    assert_eq!(deck_faults(1, &format!("{spoils} / Knight")), [""; 0]);
    assert_eq!(deck_faults(1, &format!("{spoils} / Tower Shield")), ["C3"]);
}

#[test]
fn c4_a_deck_has_one_declaration() {
    assert_eq!(deck_faults(9, "2 Levy"), ["C4"]);
    assert_eq!(deck_faults(9, "2 Declaration of War"), ["C4"]);
    legal(&game("Knight, Wolf, Otter", &format!("{WAR} / N ends / S plays Declaration of War")));
    breaks("C4", &game("Knight, Wolf, Otter", &format!("{WAR} / {WAR}")));
}

#[test]
fn c5_two_cards_of_a_name_at_most() {
    assert_eq!(deck_faults(8, "Declaration of War / 2 Levy / Wolf"), ["C5"]);
    legal("Game: Crusaders / N lineup Wolf, Wolf, Otter");
    breaks("C5", "Game: Crusaders / N lineup Wolf, Wolf, Wolf");
}

#[test]
fn c6_one_card_of_a_name_with_status() {
    assert_eq!(deck_faults(8, "Declaration of War / 2 Levy / King"), [""; 0]);
    assert_eq!(deck_faults(8, "Declaration of War / Levy / 2 King"), ["C6"]);
    assert_eq!(deck_faults(0, "3 King"), ["C1", "C2", "C4", "C5", "C6"]);
    breaks("C6", "Game: Crusaders / N lineup King, King, Wolf");
}

#[test]
fn c7_three_creatures_and_two_spoils_then_somebody_starts() {
    legal("Game: Crusaders / Hand N: Levy, Rust / S lineup Wolf, Hare, Boar / N lineup Wolf, Hare, Boar / S starts");
    for lines in [
        "N lineup Wolf, Hare",
        "N lineup Wolf, Hare, Levy",
        "Hand N: Levy",
        "Hand N: Levy, Wolf",
        "N lineup Wolf, Hare, Boar / N starts",
        "N lineup Wolf, Hare, Boar / N lineup Wolf, Hare, Boar",
        "N lineup Wolf, Hare, Boar / S lineup Wolf, Hare, Boar / N ends",
    ] {
        breaks("C7", &format!("Game: Crusaders / {lines}"));
    }
}

#[test]
fn c8_turns_alternate_and_targets_are_in_the_lineup() {
    let lineup = "Knight, Wolf, Wolf";
    assert_eq!(north(&game(lineup, "N plays War Banner: Wolf (2) / N ends")), "Knight 50/80 | Wolf 40/60 | Wolf 70/60");
    for moves in [
        "S ends",
        "N ends / N ends",
        "N plays War Banner",
        "N plays War Banner: Wolf, Wolf",
        "N plays War Banner: Otter",
        "N plays War Banner: Wolf (3)",
        "N plays Levy [nothing]",
    ] {
        breaks("C8", &game(lineup, moves));
    }
    unreadable(&game(lineup, "N plays Holy Relic"), "state it in brackets");
}

#[test]
fn chosen_targets_are_fixed_and_the_front_is_read_at_each_step() {
    let ambushed = lineups(&game("Knight, Wolf, Otter", "N plays Ambush: Otter"));
    assert_eq!(ambushed[1], "Otter 30/60, 10 damage | Knight 50/80 | Wolf 40/60");
    let moves = "N plays Holy Relic [move own to back; damage 5 own; swap own]: Wolf, Wolf, Wolf, Wolf";
    assert_eq!(north(&game("Wolf, Wolf, Otter", moves)), "Wolf 40/60, 5 damage | Otter 30/60 | Wolf 40/60");
}

#[test]
fn c9_only_what_was_drawn_is_played() {
    let lineup = "Knight, Wolf, Otter";
    legal(&game(lineup, "N plays Levy / N places Hare / N places Boar"));
    breaks("C9", &game(lineup, "N plays Levy / N places Hare / N places Boar / N places Smith"));
    breaks("C9", &game(lineup, "N plays Plague / N plays Retreat / N plays Levy"));
    breaks("C9", &with("Hand N: Rust, Plague", lineup, "N plays Levy"));
    breaks("C9", &game(lineup, "N plays Levy / N places Rust"));
}

#[test]
fn c9_a_name_means_the_known_copy_held_longest() {
    let fled = "N uses Maker: Tinker / N uses Fear: Tinker / N plays Levy / N ends / S ends";
    legal(&game("Tinker, Wolf, Otter", &format!("{fled} / N places Tinker (new) / N uses Maker: Tinker")));
    breaks("C21", &game("Tinker, Wolf, Otter", &format!("{fled} / N places Tinker / N uses Maker: Tinker")));
    let both = "N uses Maker: Tinker (2) / N uses Fear: Tinker (2) / N uses Fear: Tinker / N ends / S ends";
    breaks("C21", &game("Tinker, Tinker, Otter", &format!("{both} / N places Tinker / N uses Maker: Tinker")));
}

#[test]
fn a_deck_list_limits_what_is_shown_and_drawn() {
    let deck = "Deck N: deck-1.txt";
    let draw_all = "N plays Holy Relic [draw 99 creatures]";
    assert!(board(&with(deck, "Otter, Otter, Herald", draw_all)).contains("1 spoil and 12 creatures"));
    breaks("C9", &with(deck, "Otter, Otter, Herald", "N plays Levy"));
    breaks("C9", "Game: Crusaders / Deck N: deck-1.txt / N lineup Smith, Smith, Otter");
    breaks("C9", "Game: Crusaders / Hand N: Levy, Plague / Deck N: deck-1.txt");
    breaks("C13", &with(deck, "Otter, Otter, Herald", &format!("{draw_all} / N uses Forced Alliance: Herald, Hare")));
}

#[test]
fn c10_from_the_declaration_on_every_turn_ends_with_an_attack() {
    let lineup = "Knight, Wolf, Otter";
    legal(&game(lineup, &format!("N passes / S ends / {WAR} / N attacks for 50 / S attacks")));
    breaks("C10", &game(lineup, "N attacks"));
    breaks("C10", &game(lineup, &format!("{WAR} / N passes")));
    breaks("C10", &game(lineup, &format!("{WAR} / N attacks for 40")));
}

#[test]
fn c11_damage_adds_up_and_units_fall_after_the_last_step() {
    let lineup = "Knight, Wolf, Otter";
    assert_eq!(lineups(&game(lineup, &format!("{WAR} / N ends / S ends / N ends")))[1], "Wolf 40/60 | Otter 30/60");
    let saved = "N plays Holy Relic [damage 90 own front; heal 20 own front; attack -99 own front]";
    assert_eq!(north(&game(lineup, saved)), "Knight 0/80, 70 damage | Wolf 40/60 | Otter 30/60");
    let weakened = "N plays Holy Relic [defense -60 own]: Wolf";
    breaks("C8", &game(lineup, &format!("{weakened} / N plays War Banner: Wolf")));
}

#[test]
fn c12_an_empty_lineup_loses() {
    let (lineup, rout) = ("Knight, Wolf, Hare", "N plays Holy Relic [damage 99 enemy all]");
    assert_eq!(legal(&game(lineup, rout)).winner.unwrap(), "N");
    assert_eq!(
        legal(&game(lineup, "N plays Holy Relic [damage 99 enemy all; damage 99 own all]")).result,
        GameResult::Drawn
    );
    assert_eq!(legal(&game(lineup, "Result: draw")).result, GameResult::Drawn);
    assert_eq!(legal(&game(lineup, "S concedes")).winner.unwrap(), "N");
    breaks("C12", &game(lineup, &format!("{rout} / N ends")));
    breaks("C12", &game(lineup, &format!("{rout} / Result: draw")));
    breaks("C12", &game(lineup, "Result: N wins"));
}

#[test]
fn c13_forced_alliance_draws_whenever_its_unit_is_last() {
    let twice = "N uses Forced Alliance: Herald, Moth / N uses Forced Alliance: Herald, Boar";
    assert_eq!(
        north(&game("Wolf, Wolf, Herald", twice)),
        "Wolf 40/60 | Wolf 40/60 | Herald + Moth 20/60 | Boar 30/100"
    );
    breaks("C13", &game("Wolf, Wolf, Herald", &format!("{twice} / N uses Forced Alliance: Herald, Hare")));
}

#[test]
fn c14_association_switches_two_hosts_once_a_turn() {
    let switch = "N uses Association: Wolf, Hound";
    assert_eq!(north(&game("Wolf, Otter, Hound", switch)), "Hound 30/70 | Otter 30/60 | Wolf 40/60");
    legal(&game("Wolf, Wolf, Hound", &format!("N uses Association: Wolf, Wolf / N ends / S ends / {switch}")));
    breaks("C14", &game("Wolf, Wolf, Hound", &format!("{switch} / N uses Association: Wolf, Hound")));
    breaks("C14", &game("Wolf, Otter, Hound", "N uses Association: Wolf, Otter"));
    breaks("C14", &game("Wolf, Wolf, Hound", "N uses Association: Wolf (1), Wolf"));
}

#[test]
fn c15_diving_switches_with_the_unit_behind_once_a_turn() {
    assert_eq!(north(&game("Otter, Wolf, Boar", "N uses Diving: Otter")), "Wolf 40/60 | Otter 30/60 | Boar 30/100");
    breaks("C15", &game("Otter, Wolf, Boar", "N uses Diving: Otter / N uses Diving: Otter"));
    breaks("C15", &game("Wolf, Boar, Otter", "N uses Diving: Otter"));
}

#[test]
fn c16_camouflage_joins_the_last_unit() {
    assert_eq!(north(&game("Moth, Knight, Chameleon", "N ends")), "Moth 10/20 | Knight + Chameleon 70/110");
    let named = "N plays Holy Relic [attack +5 own; damage 30 own]: Moth, Moth";
    assert_eq!(north(&game("Hare, Moth, Wolf", named)), "Hare + Moth 35/70, 30 damage | Wolf 40/60");
    assert_eq!(north(&game("Hare, Moth, Wolf", &format!("{named} / N uses Fear: Hare"))), "Moth 15/20 | Wolf 40/60");
    breaks("C16", &game("Knight, Moth, Wolf", "N uses Fear: Moth"));
}

#[test]
fn c17_fear_goes_to_the_hand_until_the_next_turn() {
    let fled = "N plays Plague / N plays War Banner: Hare / N uses Fear: Hare";
    let back = north(&game("Hare, Knight, Boar", &format!("{fled} / N ends / S ends / N places Hare")));
    assert!(back.ends_with("| Hare 20/50"), "{back}");
    breaks("C17", &game("Hare, Knight, Boar", &format!("{fled} / N places Hare")));
    breaks("C17", &game("Hare, Hare, Moth", "N uses Fear: Hare / N uses Fear: Hare / N uses Fear: Moth"));
}

#[test]
fn c18_discipline_cannot_be_moved_but_may_be_passed() {
    assert!(north(&game("Wolf, Sentinel, Boar", "N plays Retreat")).starts_with("Sentinel"));
    legal(&game("Hare, Barnacle, Wolf", "N uses Fear: Hare"));
    breaks("C18", &game("Sentinel, Wolf, Boar", "N plays Retreat"));
    breaks("C18", &game("Sentinel, Wolf, Boar", "N plays Holy Relic [move own to front]: Sentinel"));
    breaks("C18", &game("Wolf, Sentinel, Boar", "N plays Holy Relic [move own front to back; move own front to back]"));
    breaks("C18", &game("Otter, Wolf, Barnacle", "N uses Diving: Otter"));
    breaks("C18", &with("Card: Mule, creature, 1/1, Fear, Discipline", "Mule, Wolf, Boar", "N uses Fear: Mule"));
}

#[test]
fn c19_control_switches_one_ahead_with_one_behind() {
    assert_eq!(
        north(&game("Wolf, Marshal, Boar", "N uses Control: Marshal, Boar, Wolf")),
        "Boar 30/100 | Marshal 30/70 | Wolf 40/60"
    );
    let five = "N plays Levy / N places Hare / N places Otter";
    legal(&game("Wolf, King, Boar", &format!("{five} / N uses Control: King, Wolf, Hare")));
    breaks("C19", &game("Wolf, King, Boar", &format!("{five} / N uses Control: King, Wolf, Otter")));
    breaks("C19", &game("King, Wolf, Boar", "N uses Control: King, Wolf, Boar"));
    breaks("C19", &game("Wolf, King, Boar", "N uses Control: King, Wolf, Boar / N uses Control: King, Wolf, Boar"));
}

#[test]
fn c20_ferocity_adds_sixty_from_forty_below_the_printed_defense() {
    let after = |steps: &str, damage| {
        game("Boar, Wolf, Otter", &format!("N plays Holy Relic [{steps}] / {WAR} / N attacks for {damage}"))
    };
    legal(&after("damage 39 own front", 30));
    legal(&after("damage 20 own front; defense -20 own front", 90));
    legal(&after("damage 40 own front; attack -50 own front", 60));
    breaks("C10", &after("damage 40 own front; defense +10 own front", 90));
}

#[test]
fn c21_maker_draws_two_spoils_once_for_each_card() {
    let both = "N uses Maker: Smith / N uses Maker: Smith (2)";
    assert!(board(&game("Smith, Smith, Wolf", both)).contains("6 spoils"));
    breaks("C21", &game("Smith, Smith, Wolf", "N uses Maker: Smith / N ends / S ends / N uses Maker: Smith"));
}

#[test]
fn attackers_all_adds_up_the_lineup() {
    legal(&with("Rules: attackers=all", "Knight, Wolf, Otter", &format!("{WAR} / N attacks for 120")));
    breaks("C10", &with("Rules: attackers=all", "Knight, Wolf, Otter", &format!("{WAR} / N attacks for 50")));
}

#[test]
fn war_own_waits_for_each_player_s_declaration() {
    legal(&with("Rules: war=own", "Knight, Wolf, Otter", &format!("{WAR} / N attacks / S passes")));
    breaks("C10", &with("Rules: war=own", "Knight, Wolf, Otter", &format!("{WAR} / N attacks / S attacks")));
}

#[test]
fn spoils_per_turn_one_counts_the_declaration() {
    legal(&with("Rules: spoils-per-turn=1", "Knight, Wolf, Otter", &format!("{WAR} / N ends / S plays Levy")));
    breaks("C8", &with("Rules: spoils-per-turn=1", "Knight, Wolf, Otter", &format!("{WAR} / N plays Levy")));
}

#[test]
fn fear_keeps_damage_and_stat_changes() {
    let moves = "N plays Plague / N plays War Banner: Hare / N uses Fear: Hare / N ends / S ends / N places Hare";
    assert!(north(&with("Rules: fear=keeps-damage", "Hare, Knight, Boar", moves)).ends_with("Hare 50/50, 30 damage"));
    let fallen = "N plays Holy Relic [damage 30 own front] / N uses Fear: Moth / N ends / S ends / N places Moth";
    let joined = north(&with("Rules: fear=keeps-damage", "Moth, Chameleon, Boar", fallen));
    assert_eq!(joined, "Chameleon 20/30 | Boar + Moth 40/120, 30 damage");
    let second_plague =
        format!("{} / N plays Plague / N uses Fear: Hare", moves.replace("N plays War Banner: Hare / ", ""));
    legal(&game("Hare, Knight, Boar", &second_plague).replace("Wolf, Otter", "Boar, Otter"));
    breaks("C8", &with("Rules: fear=keeps-damage", "Hare, Knight, Boar", &second_plague));
}

#[test]
fn declaration_counts_no_needs_two_other_spoils() {
    assert_eq!(deck_faults(8, "Rules: declaration-counts=no / Declaration of War / 2 Levy / King"), [""; 0]);
    assert_eq!(deck_faults(9, "Rules: declaration-counts=no / Declaration of War / Levy"), ["C2"]);
}

#[test]
fn declaration_in_hand_is_one_of_the_opening_spoils() {
    let rules = "Rules: declaration=in-hand";
    legal(&with(rules, "Knight, Wolf, Otter", &format!("N plays Retreat / {WAR}")));
    breaks("C9", &with(rules, "Knight, Wolf, Otter", "N plays Retreat / N plays Plague"));
    breaks("C7", &format!("Game: Crusaders / {rules} / Hand N: Levy, Rust"));
}
