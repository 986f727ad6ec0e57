//! The referee, as a page or a terminal drives it.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{legal, shelf};
use crate::rules::{Referee, Setup, Title};

pub fn start(title: Title, players: [&str; 2]) -> Referee {
    let (rules, cards, decks) = Default::default();
    Referee::start(&Setup { title, players: players.map(str::to_owned), rules, cards, decks }, shelf()).unwrap()
}

fn lines(title: Title, typed: &[&str]) -> Vec<String> {
    let mut referee = start(title, ["N", "S"]);
    typed.iter().map(|line| referee.play(line).map_or_else(|refusal| refusal.message, |played| played.line)).collect()
}

#[test]
fn short_input_is_written_in_full() {
    let blade = lines(Title::BladeII, &["3", "5", "4", "b", "bo", "1 n"]);
    assert_eq!(
        blade[2..],
        ["N plays 4 = 7-5", "\"b\" could be Bolt or Blast", "S plays Bolt = 3-5", "N plays 1 as number = 4-5"]
    );
    let typed = ["ott kni smi", "wolf, hare, boar", "s starts", "decl", "rust: kn", "fear", "e", "div", "banner kn"];
    let expected = [
        "N lineup Otter, Knight, Smith",
        "S lineup Wolf, Hare, Boar",
        "S starts",
        "S plays Declaration of War",
        "S plays Rust: Knight",
        "S uses Fear: Hare",
        "S attacks for 40",
        "N uses Diving: Otter",
        "N plays War Banner: Knight",
    ];
    assert_eq!(lines(Title::Crusaders, &typed), expected);
}

#[test]
fn an_id_is_not_taken_for_the_start_of_a_name() {
    assert_eq!(lines(Title::Crusaders, &["Cards: namesakes.csv", "cat, cata, ro"])[1], "N lineup cat, Catapult, Rock");
}

#[test]
fn namesakes_without_ids_are_written_so_that_they_read_back() {
    let typed = ["Cards: namesakes-without-ids.csv", "animal-2, animal-1, ro"];
    assert_eq!(lines(Title::Crusaders, &typed)[1], "N lineup Animal-2, Animal-1, Rock");
}

#[test]
fn a_losing_move_is_warned_of_and_can_be_undone() {
    let mut referee = start(Title::Blade, ["N", "S"]);
    ["3", "6"].iter().for_each(|flip| drop(referee.play(flip).unwrap()));
    let (before, choices) = (referee.text(), referee.choices(&[]));
    let warned: Vec<&str> =
        choices.iter().filter(|choice| choice.warning.is_some()).map(|choice| &*choice.label).collect();
    assert_eq!(warned, ["1", "2"]);
    assert!(referee.play("2").unwrap().warning.is_some());
    assert!(referee.text().ends_with("Result: S wins\n"));
    let mut resumed = Referee::resume(&referee.text(), shelf()).unwrap();
    assert_eq!(resumed.undo().unwrap(), "N plays 2 = 5-6");
    assert_eq!(resumed.text(), before);
}

#[test]
fn any_names_make_a_record_that_reads_back() {
    for players in
        [["Game", "Result"], ["1. x", "#2"], ["A, \"B\": C", "J.R."], ["a\nGame: Blade", "Hand"], ["4", "é # è"]]
    {
        let mut referee = start(Title::Blade, players);
        ["3", "5", "1"].iter().for_each(|line| drop(referee.play(line).unwrap()));
        assert_eq!(legal(&referee.text()), referee.view(), "{}", referee.text());
    }
}

/// Taps at random until a move is complete.
fn tap(referee: &Referee, rng: &mut Rng) -> Option<String> {
    let mut taps = Vec::new();
    loop {
        let mut choices = referee.choices(&taps);
        assert!(!choices.is_empty() || referee.is_over(), "{taps:?} lead nowhere in\n{}", referee.text());
        let index = rng.choice(0..choices.len())?;
        match choices.swap_remove(index).line {
            Some(line) => return Some(line),
            None => taps.push(index),
        }
    }
}

#[test]
fn every_tap_leads_to_a_legal_move_and_every_ability_can_be_tapped() {
    let mut used = BTreeSet::new();
    for seed in 0..36 {
        let title = if seed < 6 { Title::BladeII } else { Title::Crusaders };
        let (mut referee, mut rng) = (start(title, ["N", "S"]), Rng::with_seed(seed));
        for _ in 0..24 {
            let Some(line) = tap(&referee, &mut rng) else { break };
            used.extend(line.split_once(" uses ").and_then(|(_, rest)| Some(rest.split_once(':')?.0.to_owned())));
            referee.play(&line).unwrap_or_else(|refusal| panic!("{line}: {refusal:?}"));
        }
        assert_eq!(legal(&referee.text()), referee.view());
    }
    assert_eq!(Vec::from_iter(used), ["Association", "Control", "Diving", "Fear", "Forced Alliance", "Maker"]);
}
