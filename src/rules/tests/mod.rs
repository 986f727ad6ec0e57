//! The rules, tested through the notation. In these records ` / ` separates lines.

mod blade;
mod crusaders;
mod notation;
mod properties;
mod referee;

use std::sync::LazyLock;

use super::record::{Verdict, check_text};
use super::view::View;
use super::{Shelf, Table, Title};
use crate::files::Location;
use crate::game::Game;

fn data() -> Location {
    Location::disk(env!("CARGO_MANIFEST_DIR")).join("tests/data/rules")
}

/// Its Crusaders cards are those of tests/data/rules, which stay as they are when the shipped ones are balanced.
fn shelf() -> Shelf {
    static SHELF: LazyLock<Shelf> = LazyLock::new(|| {
        let mut shelf = Shelf::in_folder(data());
        shelf.provide(None, &Game::open(&data().join("crusaders-cards.csv")).unwrap()).unwrap();
        shelf.table(Title::Blade, None).unwrap();
        shelf
    });
    SHELF.clone()
}

fn table(title: Title) -> Table {
    shelf().table(title, None).unwrap()
}

fn verdict(record: &str) -> Verdict<'static> {
    check_text("test", &record.replace(" / ", "\n"), &mut shelf(), false).remove(0)
}

#[track_caller]
fn legal(record: &str) -> View {
    let verdict = verdict(record);
    assert_eq!(verdict.finding, None);
    verdict.replay.unwrap().view()
}

/// Asserts that the last line is the first at fault, and gives the message. `None` is an unreadable line.
#[track_caller]
fn refused(rule: Option<&str>, record: &str) -> String {
    let finding = verdict(record).finding.expect("the record is legal");
    let last = record.split(" / ").count();
    assert_eq!((finding.rule, finding.line()), (rule, Some(last)), "{}", finding.message());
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
