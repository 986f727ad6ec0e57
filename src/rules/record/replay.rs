//! A record as far as it has been read.

use super::header::{Header, Key, NAMES};
use super::lines::Line;
use super::players::leading_name;
use super::words::after_verb;
use super::{Fault, LineResult, Players};
use crate::diagnostic::closest;
use crate::game::notation::{REMARKS, split_outside_quotes, without_full_stop, without_move_number};
use crate::rules::engine::Narrator;
use crate::rules::view::{PlayerView, View};
use crate::rules::{CardSource, Choice, Engine, HouseRules, Outcome, RulesetId, Seat};

pub struct Replay {
    pub ruleset: RulesetId,
    pub rules: HouseRules,
    pub players: Players,
    pub engine: Box<dyn Engine>,
    /// The headers are over.
    pub has_begun: bool,
    is_conceded: bool,
    /// The hands and decks that have been stated.
    stated: Vec<(Key, Seat)>,
}

impl Clone for Replay {
    fn clone(&self) -> Self {
        let (ruleset, players, stated) = (self.ruleset.clone(), self.players.clone(), self.stated.clone());
        Self { ruleset, players, stated, engine: self.engine.copy(), ..*self }
    }
}

impl Replay {
    pub fn new(ruleset: RulesetId, rules: HouseRules, players: Players, mut engine: Box<dyn Engine>) -> Self {
        engine.meet(&players);
        Self { ruleset, rules, players, engine, has_begun: false, is_conceded: false, stated: Vec::new() }
    }

    /// The header that a cleaned line is. A player may be named like one.
    pub fn header<'a>(&self, line: &'a str) -> Option<Header<'a>> {
        Header::of(line).filter(|_| !self.is_move(line))
    }

    fn is_move(&self, line: &str) -> bool {
        self.players.split(bare(line)).is_some_and(|(_, rest)| self.engine.is_move(rest))
    }

    /// Reads the next line, and tells whose move it was, if anybody's. A refused line changes nothing.
    #[inline]
    pub(super) fn read<'a>(
        &mut self,
        line: Line<'a>,
        source: &mut CardSource,
        narration: Narrator,
    ) -> LineResult<'a, Option<Seat>> {
        if let Some(header) = line.header.filter(|_| !self.is_move(line.clean)) {
            return self.read_header(header, source).map(|()| None);
        }
        let line = bare(line.clean);
        let (seat, text) = self.players.split(line).ok_or_else(|| self.stranger(line))?;
        self.play(seat, text, narration).map(|()| Some(seat))
    }

    /// `text` is what follows the player's name.
    pub fn play<'a>(&mut self, seat: Seat, text: &'a str, narration: Narrator) -> LineResult<'a, ()> {
        match after_verb(text, "concedes") {
            _ if text.is_empty() => return Err(Fault::unreadable("a move is missing after the player's name")),
            None => self.engine.play(seat, text, &self.players, narration)?,
            Some("") if self.engine.outcome().is_some() => {
                return Err(Fault::illegal(self.ruleset.end_rule.clone(), "the game is already over"));
            }
            Some("") => {
                self.engine.concede(seat);
                self.is_conceded = true;
                narration.into_iter().for_each(|narration| narration.written = "concedes".to_owned());
            }
            Some(rest) => return Err(Fault::unreadable("nothing follows \"concedes\"").on(rest)),
        }
        self.has_begun = true;
        Ok(())
    }

    fn read_header<'a>(&mut self, header: Header<'a>, source: &mut CardSource) -> LineResult<'a, ()> {
        let value = without_full_stop(header.value);
        match header.key {
            Key::Remark => Ok(()),
            Key::Card => self.engine.add_card(value),
            Key::Result => self.claim(value),
            _ if self.has_begun => {
                let fault = Fault::unreadable(format!("\"{}\" comes too late", header.name));
                Err(fault.hint("put it before the first move").on(header.name))
            }
            Key::Hand | Key::Deck => self.state(header, source),
            // These have been applied by `opening::open`.
            Key::Game | Key::Players | Key::Rules | Key::Cards | Key::Mark => Ok(()),
        }
    }

    fn state<'a>(&mut self, header: Header<'a>, source: &mut CardSource) -> LineResult<'a, ()> {
        let (name, value) = (header.name, without_full_stop(header.value));
        if header.player.is_empty() {
            let hint = format!("write \"{name} {}: ...\"", self.players.0[0]);
            return Err(Fault::unreadable(format!("\"{name}\" needs a player's name")).hint(hint).on(name));
        }
        let seat = self.players.find(header.player)?;
        if self.stated.contains(&(header.key, seat)) {
            return Err(Fault::unreadable(format!("\"{name}\" is given twice")).hint("keep one").on(name));
        }
        if header.key == Key::Hand {
            self.engine.state_hand(seat, value, &self.players)?;
        } else {
            let list = source.deck_list(&self.ruleset, header.value);
            list.and_then(|list| self.engine.state_deck(seat, &list, &self.players))
                .map_err(|fault| fault.on(value))?;
        }
        self.stated.push((header.key, seat));
        Ok(())
    }

    fn claim<'a>(&mut self, text: &'a str) -> LineResult<'a, ()> {
        let winner = read_result(text)?.map(|name| self.players.find(name)).transpose()?;
        let claimed = winner.map_or(Outcome::Drawn, Outcome::Won);
        let (message, hint) = match self.engine.outcome() {
            Some(outcome) if outcome == claimed => return Ok(()),
            Some(_) => (format!("the moves show another result ({})", self.engine.status(&self.players)), None),
            None => match self.engine.stop_with(claimed) {
                Ok(()) => {
                    self.has_begun = true;
                    return Ok(());
                }
                Err(_) if !self.has_begun => {
                    ("no move has been made".to_owned(), Some("a result is the last line".into()))
                }
                Err(hint) => ("the game is not over".to_owned(), Some(hint)),
            },
        };
        Err(Fault { hint: hint.map(String::from), ..Fault::illegal(self.ruleset.end_rule.clone(), message) }.on(text))
    }

    /// Whether a line has a verb where a move's would follow its player's name.
    pub fn names_a_stranger(&self, line: &str) -> bool {
        self.ruleset.verbs.iter().any(|verb| after_verb(leading_name(line).1, verb).is_some())
    }

    /// Why a line that begins with no player's name is unreadable.
    pub fn stranger<'a>(&self, line: &'a str) -> Fault<'a> {
        let (name, rest) = leading_name(line);
        let headers = NAMES.map(|(name, _)| name).into_iter().chain(REMARKS);
        let near_header = closest(name, headers.clone());
        match split_outside_quotes(line, b':') {
            Some((key, _)) if !self.engine.is_move(rest) && closest(name, &self.players.0).is_none() => {
                let known =
                    || format!("begin a comment with #, or choose from: {}", headers.collect::<Vec<_>>().join(", "));
                let hint = near_header.map_or_else(known, |near| format!("did you mean \"{near}\"?"));
                Fault::unreadable(format!("there is no header \"{key}\"")).hint(hint).on(key)
            }
            None if near_header.is_some_and(|near| near.eq_ignore_ascii_case(name)) => {
                Fault::unreadable("a header needs a colon").hint("write it like \"Players: North, South\"").on(name)
            }
            _ if self.engine.is_move(line) => Fault::unreadable("a move begins with its player's name")
                .hint(format!("write \"{} {line}\"", self.players.written(self.engine.due().unwrap_or(Seat::FIRST)))),
            _ => self.players.find(name).err().unwrap_or_else(|| Fault::unreadable("this line is not in the notation")),
        }
    }

    pub fn view(&self) -> View {
        let name = |seat: Seat| self.players[seat].clone();
        let player = |seat| PlayerView { name: name(seat), side: self.engine.side(seat) };
        let outcome = self.engine.outcome();
        View {
            game: self.ruleset.name.clone(),
            ruleset: self.ruleset.id.clone(),
            rules: self.rules.written(&self.ruleset),
            result: outcome.into(),
            winner: outcome.and_then(Outcome::winner).map(name),
            to_move: self.engine.to_move().map(name),
            status: self.engine.status(&self.players),
            players: self.players.seats().map(player).collect(),
            table: self.engine.table(),
        }
    }

    /// The position in words: a line for each player, and one for anything in the middle of the table.
    pub fn board(&self) -> String {
        let width = self.players.0.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(40);
        let side = |seat| format!("{:width$}  {}", self.players[seat], self.engine.side_in_words(seat));
        let table = Some(self.engine.table().to_string()).filter(|table| !table.is_empty());
        self.players.seats().map(side).chain(table).collect::<Vec<_>>().join("\n")
    }

    /// What can be tapped after `taps`, with a warning on each move that loses at once.
    pub fn choices(&self, taps: &[usize]) -> Vec<Choice> {
        let mut choices = self.engine.choices(taps, false, &self.players);
        for choice in &mut choices {
            choice.warning = choice.line.as_deref().and_then(|line| {
                let (seat, text) = self.players.split(line)?;
                let mut next = self.clone();
                next.play(seat, text, None).ok()?;
                self.warning(seat, &next)
            });
        }
        choices
    }

    /// If the move that led to `next` lost a game of two for its player, by choice and not by chance. With more
    /// players, most who make a game's last move lose it.
    pub fn warning(&self, seat: Seat, next: &Self) -> Option<String> {
        let chose = self.players.0.len() == 2 && self.engine.to_move() == Some(seat) && !next.is_conceded;
        let lost = chose && next.engine.outcome() == Some(Outcome::Won(seat.other()));
        lost.then(|| format!("this loses at once ({})", next.engine.status(&self.players)))
    }

    /// The moves that could be made, in a few lines.
    pub fn alternatives(&self) -> Vec<String> {
        const MOST_NAMED: usize = 12;
        let choices = self.choices(&[]);
        let groups = choices.chunk_by(|one, other| (&one.player, &one.verb) == (&other.player, &other.verb));
        let lines = groups.map(|group| {
            let label =
                |choice: &Choice| format!("{}{}", choice.label, choice.warning.as_ref().map_or("", |_| " (loses)"));
            let mut labels: Vec<String> = group.iter().take(MOST_NAMED).map(label).collect();
            labels.extend((group.len() > MOST_NAMED).then(|| format!("or {} more", group.len() - MOST_NAMED)));
            match (group, &group[0].line) {
                ([only], Some(line)) if only.warning.is_none() => line.clone(),
                _ => format!("{} {}: {}", group[0].player, group[0].verb, labels.join(", ")),
            }
        });
        lines.collect()
    }
}

/// A cleaned line without its move number and its full stop.
pub fn bare(line: &str) -> &str {
    without_full_stop(without_move_number(line))
}

/// The winner that a `Result:` names; `None` for a draw.
pub fn read_result(text: &str) -> LineResult<'_, Option<&str>> {
    match text.rsplit_once(' ') {
        Some((name, verb)) if after_verb(verb, "wins").is_some() => Ok(Some(name.trim_end_matches([':', ' ']))),
        None if after_verb(text, "draws").is_some() || text.eq_ignore_ascii_case("drawn") => Ok(None),
        _ => Err(Fault::unreadable(format!("\"{text}\" is not a result"))
            .hint("write \"NAME wins\" or \"draw\"")
            .on(text)),
    }
}
