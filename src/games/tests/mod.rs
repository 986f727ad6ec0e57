//! The rules, tested through the notation. In these records ` / ` separates lines.

mod blade;
mod crusaders;
mod notation;
mod properties;
mod referee;

use std::sync::LazyLock;

use super::RULESETS;
use crate::files::Location;
use crate::game::Game;
use crate::rules::record::{Verdict, check_text};
use crate::rules::view::View;
use crate::rules::{CardSource, RulesetId};

fn data() -> Location {
    Location::disk(env!("CARGO_MANIFEST_DIR")).join("tests/data/rules")
}

/// Its Crusaders cards are those of tests/data/rules, which stay as they are when the shipped ones are balanced.
fn source() -> CardSource {
    static SOURCE: LazyLock<CardSource> = LazyLock::new(|| {
        let mut source = CardSource::in_folder(&RULESETS, data());
        source.provide(None, &Game::open(&data().join("crusaders-cards.csv")).unwrap()).unwrap();
        for name in ["Blade", "Blade II"] {
            source.cards(&named(name), None).unwrap();
        }
        source
    });
    SOURCE.clone()
}

fn named(name: &str) -> RulesetId {
    RULESETS.named(name).unwrap()
}

fn verdict(record: &str) -> Verdict<'static> {
    check_text("test", &record.replace(" / ", "\n"), &mut source(), false).remove(0)
}

#[track_caller]
fn legal(record: &str) -> View {
    let verdict = verdict(record);
    assert_eq!(verdict.finding, None);
    verdict.replay.unwrap().view()
}

#[track_caller]
fn board(record: &str) -> String {
    legal(record);
    verdict(record).replay.unwrap().board()
}

/// Asserts that the last line is the first at fault, and gives the message. `None` is an unreadable line.
#[track_caller]
fn refused(rule: Option<&str>, record: &str) -> String {
    let finding = verdict(record).finding.expect("the record is legal");
    let last = record.split(" / ").count();
    assert_eq!((finding.rule.as_deref(), finding.line()), (rule, Some(last)), "{}", finding.message());
    finding.message()
}

#[track_caller]
fn breaks(rule: &str, record: &str) {
    refused(Some(rule), record);
}

#[track_caller]
fn unreadable(record: &str, words: &str) {
    let message = refused(None, record);
    assert!(message.contains(words), "{message}");
}
