//! Each rule and switch of Blade. A record's `= 7-5` is itself an assertion.

use super::{board, breaks, legal, verdict};
use crate::rules::view::GameResult;

fn game(lines: &str) -> String {
    format!("Game: Blade II / Players: N, S / {lines}")
}

/// N is behind, 3 to 5.
fn opened(rules: &str, moves: &str) -> String {
    game(&format!("Rules: {rules} / N flips 3 / S flips 5 / {moves}"))
}

/// N is behind, 17 to 18, and each player has two cards.
fn late(rules: &str, moves: &str) -> String {
    let rounds = "N 2 / S 2 / ".repeat(8);
    game(&format!("Rules: counts=any, {rules} / N flips 1 / S flips 2 / {rounds}{moves}"))
}

#[track_caller]
fn ends(record: &str, winner: Option<&str>) {
    let view = legal(record);
    assert_eq!(
        (view.result, view.winner.as_deref()),
        (if winner.is_some() { GameResult::Won } else { GameResult::Drawn }, winner)
    );
}

#[test]
fn b1_no_more_copies_are_seen_than_exist() {
    legal(&game("N flips 7 / S flips 7 / N flips 7 / S flips 7"));
    breaks("B1", &game("N flips 7 / S flips 7 / N flips 7 / S flips 7 / N flips 7"));
    breaks("B1", &game("Hand N: 7 7 2 2 2 3 3 3 4 4 / N flips 7"));
    breaks("B1", &game("Hand N: 7 7 7 2 2 3 3 3 4 4"));
    breaks("B1", &game("N flips 2 / S flips 7 / N Blast takes 7 / N Blast takes 7"));
}

#[test]
fn b1_a_stated_hand_is_ten_cards_and_is_played_from() {
    legal(&game("Hand N: 7 7 2 2 2 3 3 3 4 4 / N flips 5 / S flips 6 / N plays 4"));
    breaks("B1", &game("Hand N: 7 7 2 2 2 3 3 3 4 4 / N flips 5 / S flips 6 / N plays 6"));
    breaks("B1", &game("Hand N: 7 7 2"));
}

#[test]
fn b1_blade_leaves_out_blast_and_force() {
    legal("Game: Blade / N flips Mirror");
    breaks("B1", "Game: Blade / Rules: counts=any / N flips Force");
    assert_eq!(verdict("Game: Blade / N flips Blast").legal_under, ["Game: Blade II"]);
}

#[test]
fn b2_both_flip_in_either_order_and_an_effect_card_is_a_plain_one() {
    legal(&game("S flips Force = 0-1 / N flips Bolt = 1-1"));
    breaks("B2", &game("N flips 3 / N flips 4"));
    breaks("B2", &game("N flips 3 / S plays 4"));
}

#[test]
fn b2_an_empty_deck_flips_from_the_hand() {
    let ties = ["2", "2", "3", "3", "4", "4", "5", "5", "6"].map(|card| format!("N {card} / S {card}")).join(" / ");
    let start = format!("Rules: decks=shared / Hand N: 1 1 2 3 4 7 7 Bolt Bolt Bolt / {ties}");
    assert!(board(&game(&format!("{start} / N flips 7"))).contains("[7]  9 in hand"));
    breaks("B1", &game(&format!("{start} / N flips Mirror")));
}

#[test]
fn b3_the_lower_total_plays() {
    assert_eq!(legal(&opened("", "N plays 4")).to_move.unwrap(), "S");
    breaks("B3", &opened("", "S plays 4"));
    breaks("B3", &opened("", "N flips 4"));
}

#[test]
fn b4_totals_are_counted_from_the_oldest_card() {
    legal(&opened("", "N Force = 6-5 / S 2 = 6-7 / N 2 = 8-7 / S Force = 8-14"));
    breaks("B4", &opened("", "N plays 4 = 5-7"));
}

#[test]
fn b5_bolt_removes_the_newest_card_and_only_the_last_is_remembered() {
    let twice = "N 4 / S Bolt = 3-5 / N 6 / S Bolt = 3-5";
    legal(&opened("", &format!("{twice} / N 1 = 9-5")));
    breaks("B4", &opened("", &format!("{twice} / N 1 = 7-5")));
}

#[test]
fn b6_a_one_revives_a_card_as_what_it_was() {
    legal(&opened("", "N Force / S Bolt / N 1 = 6-5 / S 2 / N 1 = 7-7"));
    legal(&game("N flips 2 / S flips 1 / S 1 as number = 2-2"));
    breaks("B4", &opened("", "N Force / S Bolt / N 1 = 7-5"));
}

#[test]
fn b7_mirror_exchanges_the_newest_cards() {
    legal(&opened("", "N 4 / S Mirror = 8-4"));
    legal(&game("N flips 2 / S flips 3 / N Force / S Bolt / N Bolt = 2-0 / S Mirror = 0-2"));
    legal(&opened("", "N Force / S Mirror = 8-0"));
    breaks("B4", &opened("", "N 4 / S Mirror = 5-7"));
}

#[test]
fn b8_blast_takes_a_card_and_the_same_player_plays_again() {
    assert!(board(&opened("", "N Blast takes 7 / N 4")).contains("[5]  9 in hand"));
    breaks("B3", &opened("", "N Blast / S 4"));
}

#[test]
fn b8_an_empty_hand_has_nothing_to_take() {
    // N keeps playing first after ties, until N has three cards and S ten.
    let start = "N flips 3 / S flips 5 / N 2 / ".repeat(7) + "N flips 5 / S flips 3 / S Blast / S Blast / S Blast";
    legal(&game(&format!("Rules: counts=any / {start} / S Blast")));
    breaks("B8", &game(&format!("Rules: counts=any / {start} / S Blast takes 2")));
}

#[test]
fn b8_a_card_that_nobody_names_may_have_been_any() {
    let start = "Hand S: 7 2 2 2 3 3 3 4 4 4 / N flips 3 / S flips 5";
    legal(&game(&format!("{start} / N Blast / N 4 / S 7")));
    breaks("B1", &game(&format!("{start} / N Blast takes 7 / N 4 / S 7")));
}

#[test]
fn b9_force_doubles_only_what_is_before_it() {
    legal(&opened("", "N Force = 6-5 / S 2 / N 2 = 8-7"));
    breaks("B4", &opened("", "N Force / S 2 / N 2 = 10-7"));
}

#[test]
fn b10_a_tie_clears_the_fields_and_what_they_remember() {
    legal(&opened("", "N 4 / S Bolt / N 2 = 5-5 / N flips 2 / S flips 3 / N 1 = 3-3"));
    breaks("B2", &opened("", "N 2 / S plays 4"));
}

#[test]
fn b11_an_effect_card_played_last_loses_and_does_nothing() {
    ends(&late("", "N 2 / S 2 / N Force = 19-20"), Some("S"));
    breaks("B11", &late("", "N 2 / S 2 / N Blast takes 2"));
}

#[test]
fn b12_the_game_ends_and_a_result_must_agree() {
    ends(&opened("", "N 1"), Some("S"));
    ends(&opened("", "Result: S wins"), Some("S"));
    ends(&opened("", "S concedes / Result: N wins"), Some("N"));
    ends(&late("", "N 2 / S 2 / N 1 = 20-20"), None);
    breaks("B12", &opened("", "N 1 / S 4"));
    breaks("B12", &opened("", "N 1 / S concedes"));
    breaks("B12", &opened("", "Result: N wins"));
    breaks("B12", &opened("", "Result: draw"));
    breaks("B12", &game("N flips 3 / Result: N wins"));
}

#[test]
fn mirror_field_exchanges_whole_fields_with_what_they_remember() {
    let moves = "N 4 / S Mirror = 5-7";
    legal(&opened("mirror=field", moves));
    legal(&opened("mirror=field", "N 4 / S Bolt / N Mirror = 5-3 / S 1 = 5-7"));
    assert_eq!(verdict(&opened("", moves)).legal_under, ["Rules: video-game", "Rules: mirror=field"]);
    breaks("B4", &opened("mirror=field", "N 4 / S Mirror = 8-4"));
}

#[test]
fn revive_at_once_forgets_and_cannot_be_declined() {
    let later = "N 4 / S Bolt / N 3 / S 2 / N 1";
    legal(&opened("", &format!("{later} = 10-7")));
    legal(&opened("revive=at-once", &format!("{later} = 7-7")));
    legal(&opened("", "N 4 / S Bolt / N 1 as number = 4-5"));
    breaks("B6", &opened("revive=at-once", "N 4 / S Bolt / N 1 as number"));
}

#[test]
fn out_of_cards_reply_lets_the_last_card_be_answered() {
    ends(&late("", "N 2 / S 2 / N 2"), Some("N"));
    breaks("B12", &late("", "N 2 / S 2 / N 2 / S 2"));
    ends(&late("out-of-cards=reply", "N 2 / S 2 / N 2 / S 2"), Some("S"));
    ends(&late("out-of-cards=reply", "N 2 / S 2 / N 1 / N flips 2 / S flips 3"), Some("S"));
}

#[test]
fn decks_shared_counts_both_players_cards() {
    let third_seven = "N flips 7 / S flips 7 / N flips 7";
    legal(&game(third_seven));
    breaks("B1", &game(&format!("Rules: decks=shared / {third_seven}")));
}

#[test]
fn counts_any_limits_nothing_but_a_stated_hand() {
    legal(&game(&format!("Rules: counts=any / {}N flips 7", "N 7 / S 7 / ".repeat(50))));
    breaks("B1", &game("Rules: counts=any / Hand N: 7 7 7 7 7 7 7 7 7 7 / N flips 1 / S flips 2 / N plays 2"));
}

#[test]
fn presets_and_switches_apply_left_to_right() {
    assert_eq!(legal(&game("Rules: counts=any, video-game")).rules, "video-game");
    assert_eq!(
        legal(&game("Rules: Video–Game, revive = any-time")).rules,
        "mirror=field, out-of-cards=reply, decks=shared"
    );
}
