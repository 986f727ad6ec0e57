//! The built-in games' scripts against their engines: seeded games, compared line by line of the record.

mod blade;
mod crusaders;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;

use super::book::{Book, Sitting};
use super::lua::Machine;
use super::notation::Notation;
use super::play::{Answer, Position, Stop, Table, Value};
use crate::files::Location;
use crate::game::Game;
use crate::games::RULESETS;
use crate::rules::record::{Players, check_text};
use crate::rules::{CardSource, HouseRules, Outcome, RulesetId, Seat};

/// `AGREEMENT_GAMES=10000` plays so many of each game, and `AGREEMENT_GAMES=5000..10000` some of those.
fn seeds(usual: u64) -> Range<u64> {
    let games = std::env::var("AGREEMENT_GAMES").unwrap_or(usual.to_string());
    let (first, end) = games.split_once("..").unwrap_or(("0", &games));
    first.parse().unwrap()..end.parse().unwrap()
}

/// Seeds in a row go through every mix of the switches.
fn house_rules(ruleset: &RulesetId, seed: u64) -> HouseRules {
    ruleset.switches.iter().filter(|switch| seed >> switch.bit & 1 == 1).fold(HouseRules::USUAL, HouseRules::toggled)
}

/// One card table, for the script and for `check`.
struct Kit {
    game: Game,
    book: Arc<Book>,
    source: CardSource,
}

impl Kit {
    fn open(ruleset: &RulesetId, path: &str) -> Self {
        let project = Location::disk(env!("CARGO_MANIFEST_DIR"));
        let game = Game::open(&project.join(path)).unwrap();
        let rules = (ruleset.read)(&game).unwrap().as_script().unwrap();
        let mut source = CardSource::in_folder(&RULESETS, project);
        source.provide(None, &game).unwrap();
        Self { book: Arc::new(Book::built_in(&rules, &game).unwrap()), game, source }
    }

    /// The script's switches are set by name, and must mean the same.
    fn seat(&self, ruleset: &RulesetId, rules: HouseRules, own: &[&str]) -> Arc<Sitting> {
        let named = |name: &str| self.book.script.switches.iter().find(|switch| switch.name == name).unwrap();
        for switch in &ruleset.switches {
            assert_eq!((&named(&switch.name).values, &named(&switch.name).meaning), (&switch.values, &switch.meaning));
        }
        let changed = ruleset.switches.iter().filter(|switch| rules.has(switch)).map(|switch| &*switch.name);
        let changed = changed.chain(own.iter().copied()).map(named);
        Sitting::new(&self.book, 2, changed.fold(HouseRules::USUAL, HouseRules::toggled))
    }
}

/// The script's table, read by the script's own names.
#[derive(Clone, Copy)]
struct Seen<'a>(&'a Sitting, &'a Table);

impl Seen<'_> {
    fn pieces(&self, zone: &str, seat: Seat) -> &[usize] {
        &self.1.zones[self.0.zone_named(zone, seat).unwrap()]
    }

    fn card(&self, piece: usize) -> usize {
        self.1.pieces[piece].card
    }

    fn counter_named(&self, name: &str) -> usize {
        (0..self.0.counters.len()).find(|&counter| self.0.counter(counter).name == name).unwrap()
    }

    /// True is 1.
    fn counter(&self, name: &str, seat: Seat) -> i64 {
        whole(&self.1.counters[self.counter_named(name) + seat.index()])
    }

    fn on_card(&self, name: &str, piece: usize) -> i64 {
        let counter = self.counter_named(name);
        self.1.counters_on(piece).find(|(own, _)| *own == counter).map_or(0, |(_, value)| whole(value))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.1.winners.map(|winners| winners.outcome())
    }

    fn due(&self) -> Option<Seat> {
        self.1.turn.sole().filter(|_| self.1.winners.is_none())
    }
}

fn whole(value: &Value) -> i64 {
    value.number().map_or((*value == Value::Flag(true)).into(), |number| number as i64)
}

/// A game's engine, told the lines that the script says.
trait Judge {
    /// Every line that may come next, without what chance adds to it. `None` if chance alone decides.
    fn choices(&mut self, before: Seen) -> Option<BTreeSet<String>>;

    /// What of a line is the player's choice.
    fn choice_in(line: &str) -> &str {
        line
    }

    /// Straight after `choices`.
    fn expect_refusals(&self, _before: Seen, _: &[Refusal]) {}

    fn play(&mut self, line: &str);

    fn expect_position(&self, after: Seen);

    fn has_stalled(&self) -> bool {
        false
    }
}

/// One way for the script to go on, as far as the next move that says something.
struct Way {
    said: Vec<String>,
    table: Table,
    /// Each of its questions was given every other answer too.
    is_explored: bool,
}

impl Way {
    fn moves(&self) -> impl Iterator<Item = &str> {
        self.said.iter().map(String::as_str).filter(|line| line.starts_with("North ") || line.starts_with("South "))
    }
}

/// (verb, the card that it was tried with, rule).
type Refusal = (String, usize, String);

struct Match {
    machine: Rc<Machine>,
    players: Players,
    rng: Rng,
    ways: Vec<Way>,
    refusals: Vec<Refusal>,
}

impl Match {
    fn new(sitting: &Arc<Sitting>, seed: u64) -> Self {
        let (machine, players) = (Machine::of(sitting).unwrap(), Players::usual(2));
        Self { machine, players, rng: Rng::with_seed(!seed), ways: Vec::new(), refusals: Vec::new() }
    }

    /// Tries every answer to a question. Flips from the hand can tie in too many ways to follow them all, so once a
    /// line has been said, only one answer is explored further, and the others are just played to the move's end.
    fn explore(&mut self, position: &mut Position, is_explored: bool) {
        let script = &self.machine.sitting.book.script;
        let mut is_later_line = false;
        let mut options = match position.table.turn.sole().filter(|_| position.table.is_set_up) {
            Some(seat) if position.answers.is_empty() => {
                (0..script.moves.len()).map(|it| Answer::Move(seat, it)).collect()
            }
            _ => match (self.machine.run(position, true), &position.answers[..]) {
                (Stop::Asked(question), _) => {
                    is_later_line = !self.machine.latest().remarks.is_empty();
                    question.options
                }
                (Stop::Done, _) => return self.arrive(is_explored),
                (Stop::Refused(Some(breach)), [verb, card, ..]) => {
                    if let (&Answer::Move(_, verb), &Answer::Card(card, _)) = (&verb.answer, &card.answer) {
                        self.refusals.push((script.moves[verb].verb.clone(), card, breach.rule));
                    }
                    return;
                }
                (Stop::Failed(fault), _) => panic!("{fault:?}"),
                _ => return,
            },
        };
        self.rng.shuffle(&mut options);
        options.truncate(if is_explored { options.len() } else { 1 });
        for (at, option) in options.into_iter().enumerate() {
            position.answers.push(option.into());
            self.explore(position, is_explored && (at == 0 || !is_later_line));
            position.answers.pop();
        }
    }

    fn arrive(&mut self, is_explored: bool) {
        let notation = Notation { sitting: &self.machine.sitting, players: &self.players };
        let said: Vec<_> = self.machine.latest().remarks.iter().map(|words| notation.with_names(words)).collect();
        let table = self.machine.latest().table.clone();
        if said.is_empty() {
            self.explore(&mut table.into(), is_explored)
        } else {
            self.ways.push(Way { said, table, is_explored })
        }
    }

    /// Plays at random, but seldom into a loss. Gives how many lines were compared, and the outcome.
    fn play<J: Judge>(mut self, table: Table, mut judge: J, kit: &mut Kit, seed: u64) -> (usize, Option<Outcome>) {
        let (sitting, mut position) = (self.machine.sitting.clone(), Position::from(table));
        let (mut record, mut compared) = (Record { seed, lines: Vec::new() }, 0);
        while position.table.winners.is_none() && !judge.has_stalled() {
            self.ways.clear();
            self.refusals.clear();
            self.explore(&mut position, true);
            let is_careful = self.rng.u8(..10) > 0;
            self.rng.shuffle(&mut self.ways);
            let explored = self.ways.iter().filter(|way| way.is_explored);
            let way = explored.min_by_key(|way| is_careful && way.table.winners.is_some()).unwrap();
            let before = Seen(&sitting, &position.table);
            record.lines.extend_from_slice(&way.said);
            let mut alike: Vec<_> = self.ways.iter().map(Way::moves).collect();
            for (number, line) in way.moves().enumerate() {
                let mut offered = BTreeSet::new();
                alike.retain_mut(|lines| {
                    let next = lines.next();
                    offered.extend(next.map(|next| J::choice_in(next).to_owned()));
                    next == Some(line)
                });
                assert_eq!(offered, judge.choices(before).unwrap_or([J::choice_in(line).to_owned()].into()));
                if number == 0 {
                    judge.expect_refusals(before, &self.refusals);
                }
                judge.play(line);
                compared += 1;
            }
            judge.expect_position(Seen(&sitting, &way.table));
            position = way.table.clone().into();
        }
        let outcome = Seen(&sitting, &position.table).outcome();
        record.lines.insert(1, self.players.header());
        record.lines.extend(outcome.map(|outcome| self.players.result_line(outcome)));
        assert_eq!(check_text("", &record.lines.join("\n"), &mut kit.source, false).remove(0).finding, None);
        (compared, outcome)
    }
}

/// It is printed if the two disagree.
struct Record {
    seed: u64,
    lines: Vec<String>,
}

impl Drop for Record {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("# seed {}\n{}", self.seed, self.lines.join("\n"));
        }
    }
}

/// Prints what the games came to, and makes sure that they were played out.
fn report(name: &str, games: &[(usize, Option<Outcome>)]) {
    let count = |is_it: fn(Option<Outcome>) -> bool| games.iter().filter(|game| is_it(game.1)).count();
    let (drawn, stalled) = (count(|it| it == Some(Outcome::Drawn)), count(|it| it.is_none()));
    let lines: usize = games.iter().map(|game| game.0).sum();
    println!("{name}: {} games agree in {lines} lines; {drawn} drawn, {stalled} stalled", games.len());
    assert!(lines > 5 * games.len() && 2 * stalled < games.len());
}

#[test]
fn a_built_in_script_is_dealt_no_tokens() {
    let kit = Kit::open(&RULESETS.named("Blade").unwrap(), "tests/data/rules/blade-with-tokens");
    assert_eq!(kit.book.rows.iter().filter_map(|row| row.copies).sum::<usize>(), 2 * 16);
}

#[test]
fn a_built_in_script_knows_namesakes_by_the_ids_of_a_record() {
    let kit = Kit::open(&RULESETS.named("Crusaders").unwrap(), "tests/data/rules/namesakes-without-ids.csv");
    let ids: Vec<_> = kit.book.rows.iter().map(|row| row.cells[1].clone()).collect();
    assert_eq!(ids, ["Animal-1", "Animal-2", "Rock"].map(|id| Value::Text(id.into())));
}
