//! The checker, a move at a time. It knows nothing of terminals or pages: all of its state is the record's text.

mod choices;

use serde::Serialize;

use super::engine::Narration;
use super::record::header::{Header, Key, header_value, last_record};
use super::record::{Fault, Finding, Players, Replay, Writer, bare, check_text};
use super::view::MoveReport;
use super::{CardSource, HouseRules, RulesetId, Seat, Text};
use crate::game::notation::clean;
pub use choices::{Choice, ChoiceKind, Taps, choices_after};

/// How a new game begins.
#[derive(Clone)]
pub struct Setup {
    pub ruleset: RulesetId,
    pub players: Vec<String>,
    /// Presets and switches, as in a `Rules:` header.
    pub rules: String,
    /// The path of a `Cards:` header, which the source must be able to follow.
    pub cards: Option<String>,
    /// The paths of the players' deck lists: none, one for all, or one each.
    pub decks: Vec<String>,
}

#[derive(Clone)]
pub struct Referee {
    source: CardSource,
    /// Whole lines.
    text: String,
    /// The game as that text leaves it.
    pub replay: Replay,
}

/// Why a line or a record is not accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal {
    /// `None` if it could not be read.
    pub rule: Option<Text>,
    pub message: String,
    pub hint: Option<String>,
    /// In a record's text.
    pub line: Option<usize>,
    /// A card that a `Card:` line could add.
    pub unknown_card: Option<String>,
}

/// An accepted line.
#[derive(Clone, Debug, Serialize)]
pub struct Played {
    /// As the record has it.
    pub line: String,
    /// What came of it, in words.
    pub remarks: Vec<String>,
    /// Set if it lost the game for its player.
    pub warning: Option<String>,
}

/// What chance decided.
pub struct Picked {
    /// The move to play.
    pub line: String,
    /// It was a coin, and not a card.
    pub is_toss: bool,
    /// What the players must do first, where only they know the cards.
    pub advice: Option<String>,
}

impl From<Fault<'_>> for Refusal {
    fn from(Fault { rule, message, hint, unknown_card, .. }: Fault) -> Self {
        Self { rule, message, hint, line: None, unknown_card }
    }
}

impl From<Finding> for Refusal {
    fn from(finding: Finding) -> Self {
        let (line, Finding { rule, diagnostic }) = (finding.line(), finding);
        Self { rule, message: diagnostic.message, hint: diagnostic.hint, line, unknown_card: None }
    }
}

impl Referee {
    pub fn start(setup: &Setup, source: CardSource) -> Result<Self, Refusal> {
        Players::fit(setup.players.len(), &setup.ruleset)?;
        let players = Players::new(&setup.players)?;
        let rules = HouseRules::USUAL.with(&setup.ruleset, &clean(&setup.rules)).map_err(Fault::from)?;
        let (seats, mut writer) =
            (players.seats(), Writer::new(&setup.ruleset, players, rules, setup.cards.as_deref()));
        seats.zip(setup.decks.iter().cycle()).for_each(|(seat, path)| writer.deck(seat, path));
        Self::resume(&writer.finish(None), source).map_err(|refusal| Refusal { line: None, ..refusal })
    }

    /// Carries on from the last record of a text, which must be legal.
    pub fn resume(text: &str, mut source: CardSource) -> Result<Self, Refusal> {
        let text: String = text.lines().flat_map(|line| [line, "\n"]).collect();
        Ok(Self { replay: replay_of(&text, &mut source)?, source, text })
    }

    /// The path in its `Cards:` header.
    pub fn cards(&self) -> Option<String> {
        self.paths(Key::Cards).pop()
    }

    /// The paths in its headers of this kind, from the top.
    pub fn paths(&self, key: Key) -> Vec<String> {
        last_record(&self.text).into_iter().filter_map(|line| header_value(line, key)).collect()
    }

    pub fn is_over(&self) -> bool {
        self.replay.engine.outcome().is_some()
    }

    /// The record so far, with its `Result:` once the game is over.
    pub fn text(&self) -> String {
        let has_result = self.last_move().is_some_and(|(_, key)| key == Some(Key::Result));
        let result = self.replay.engine.outcome().filter(|_| !has_result);
        self.text.clone() + &result.map_or(String::new(), |outcome| self.replay.players.result_line(outcome))
    }

    /// What else a player might do with the cards after `taps`, each with the rule that forbids it. One has a `line`
    /// only if playing that is refused under the same rule.
    pub fn barred(&self, taps: &[usize]) -> Vec<Choice> {
        let Replay { engine, players, .. } = &self.replay;
        let rule_broken_by = |line: &str| {
            let (seat, text) = players.split(line)?;
            engine.copy().play(seat, text, players, None).err()?.rule
        };
        let barred = engine.choices(taps, true, players).into_iter().filter_map(|mut choice| {
            let rule = &choice.refusal.as_ref()?.rule;
            choice.line.take_if(|line| rule_broken_by(line) != *rule);
            Some(choice)
        });
        barred.collect()
    }

    /// The names and words that a move may hold.
    pub fn vocabulary(&self) -> Vec<String> {
        [self.replay.engine.vocabulary(), self.replay.players.0.to_vec()].concat()
    }

    /// The rules in brief, and the switches as they are set.
    pub fn rules(&self) -> String {
        let Replay { ruleset, rules, .. } = &self.replay;
        let settings = ruleset.switches.iter().map(|switch| {
            let meaning = if rules.has(switch) { format!(": {}", switch.meaning) } else { String::new() };
            format!("\n  {}{meaning}", rules.setting(switch))
        });
        format!("{}\nIn this game:{}", rules.fill_in(ruleset, &ruleset.summary), settings.collect::<String>())
    }

    /// Tosses a coin or picks a card, if either is due.
    pub fn pick(&self, rng: &mut fastrand::Rng) -> Option<Picked> {
        self.replay.engine.pick(rng, &self.replay.players)
    }

    /// Plays a line of the notation, or a move in short, whose player goes without saying. A refusal changes nothing.
    pub fn play(&mut self, typed: &str) -> Result<Played, Refusal> {
        let line = clean(typed);
        match self.replay.header(&line) {
            Some(header) => self.add_header(header, &line),
            None => self.play_move(bare(&line)),
        }
    }

    fn play_move(&mut self, line: &str) -> Result<Played, Refusal> {
        let replay = &self.replay;
        let due = || (replay.engine.due().unwrap_or(Seat::FIRST), line);
        let named = replay.players.split(line).filter(|(_, text)| !text.is_empty());
        if named.is_none() && replay.names_a_stranger(line) {
            return Err(replay.stranger(line).into());
        }
        let (seat, text) = named.unwrap_or_else(due);
        let (mut next, mut narration) = (replay.clone(), Narration::default());
        next.engine.at_line(self.text.lines().count() + 1);
        match next.play(seat, text, Some(&mut narration)) {
            Err(fault) if fault.rule.is_none() && !text.is_empty() => {
                next.play(seat, &replay.engine.expand(seat, text)?, Some(&mut narration))?;
            }
            outcome => outcome?,
        }
        let warning = replay.warning(seat, &next);
        let report = MoveReport::new(0, seat, narration, &next);
        let line = report.with_totals();
        self.text += &format!("{line}\n");
        self.replay = next;
        Ok(Played { line, remarks: report.remarks, warning })
    }

    /// Before the first move, a header that a record has once replaces the one that is there.
    fn add_header(&mut self, header: Header, line: &str) -> Result<Played, Refusal> {
        let is_single = matches!(header.key, Key::Game | Key::Players | Key::Cards | Key::Mark);
        if is_single && self.replay.has_begun {
            let message = format!("\"{}\" cannot change once the game has begun", header.name);
            return Err(Fault::unreadable(message).into());
        }
        let mut lines: Vec<&str> = self.text.lines().collect();
        let start = lines.iter().rposition(|line| is(line, Key::Game)).unwrap_or(0);
        match lines[start..].iter_mut().find(|line| is_single && is(line, header.key)) {
            Some(old) => *old = line,
            None => lines.push(line),
        }
        self.rewrite(lines.join("\n") + "\n").map_err(|refusal| Refusal { line: None, ..refusal })?;
        Ok(Played { line: line.to_owned(), remarks: Vec::new(), warning: None })
    }

    /// Takes back the last move, and gives its line.
    pub fn undo(&mut self) -> Option<String> {
        let (index, key) = self.last_move()?;
        let mut lines: Vec<&str> = self.text.lines().collect();
        let undone = lines.remove(index).to_owned();
        let players = self.replay.players.clone();
        self.rewrite(lines.join("\n") + "\n").ok()?;
        if self.replay.players != players {
            // Only that move named its player.
            let mut lines: Vec<String> = self.text.lines().map(str::to_owned).collect();
            lines.insert(lines.iter().rposition(|line| is(line, Key::Game))? + 1, players.header());
            self.rewrite(lines.join("\n") + "\n").ok()?;
        }
        // A result that only repeats what the moves show is not a step of its own.
        if key == Some(Key::Result) && self.is_over() { self.undo() } else { Some(undone) }
    }

    /// The index of the last line that is a move or a result, with its key if it is a header.
    fn last_move(&self) -> Option<(usize, Option<Key>)> {
        let lines: Vec<&str> = self.text.lines().collect();
        let keys = lines.iter().enumerate().rev().filter_map(|(index, line)| {
            let line = clean(line);
            (!line.is_empty()).then(|| (index, self.replay.header(&line).map(|header| header.key)))
        });
        keys.take_while(|(_, key)| *key != Some(Key::Game)).find(|(_, key)| matches!(key, None | Some(Key::Result)))
    }

    fn rewrite(&mut self, text: String) -> Result<(), Refusal> {
        self.replay = replay_of(&text, &mut self.source)?;
        self.text = text;
        Ok(())
    }
}

fn is(line: &str, key: Key) -> bool {
    header_value(line, key).is_some()
}

fn replay_of(text: &str, source: &mut CardSource) -> Result<Replay, Refusal> {
    match check_text("", text, source, false).pop().map(|verdict| (verdict.finding, verdict.replay)) {
        Some((Some(finding), _)) => Err(finding.into()),
        Some((None, Some(replay))) => Ok(replay),
        _ => Err(Fault::unreadable("there is no record here").into()),
    }
}
