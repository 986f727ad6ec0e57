//! A record as far as it has been read.

use super::header::{Header, Key, NAMES};
use super::players::leading_name;
use super::words::after_verb;
use super::{Fault, Players, Reading};
use crate::diagnostic::closest;
use crate::game::notation::{REMARKS, split_outside_quotes, without_full_stop, without_move_number};
use crate::rules::sheet::{Choice, Narrator, ScoreSheet};
use crate::rules::view::{PlayerView, View};
use crate::rules::{Outcome, Rules, Seat, Shelf, Title, blade, crusaders};

pub struct Replay {
    pub title: Title,
    pub rules: Rules,
    pub players: Players,
    pub sheet: Box<dyn ScoreSheet>,
    /// The headers are over.
    pub has_begun: bool,
    /// The hands and decks that have been stated.
    stated: Vec<(Key, Seat)>,
}

impl Clone for Replay {
    fn clone(&self) -> Self {
        Self { players: self.players.clone(), sheet: self.sheet.copy(), stated: self.stated.clone(), ..*self }
    }
}

impl Replay {
    pub fn new(title: Title, rules: Rules, players: Players, sheet: Box<dyn ScoreSheet>) -> Self {
        Self { title, rules, players, sheet, has_begun: false, stated: Vec::new() }
    }

    /// The header that a cleaned line is. A player may be named like one.
    pub fn header<'a>(&self, line: &'a str) -> Option<Header<'a>> {
        let is_move = || self.players.split(bare(line)).is_some_and(|(_, rest)| self.sheet.is_move(rest));
        Header::of(line).filter(|_| !is_move())
    }

    /// Reads the next cleaned line, and tells whose move it was, if anybody's. A refused line changes nothing.
    pub fn read<'a>(&mut self, line: &'a str, shelf: &mut Shelf, narration: Narrator) -> Reading<'a, Option<Seat>> {
        if let Some(header) = self.header(line) {
            return self.read_header(header, shelf).map(|()| None);
        }
        let line = bare(line);
        let (seat, text) = self.players.split(line).ok_or_else(|| self.stranger(line))?;
        self.play(seat, text, narration).map(|()| Some(seat))
    }

    /// `text` is what follows the player's name.
    pub fn play<'a>(&mut self, seat: Seat, text: &'a str, narration: Narrator) -> Reading<'a, ()> {
        match after_verb(text, "concedes") {
            _ if text.is_empty() => return Err(Fault::unreadable("a move is missing after the player's name")),
            None => self.sheet.play(seat, text, &self.players, narration)?,
            Some("") if self.sheet.outcome().is_some() => {
                return Err(Fault::illegal(self.title.end_rule(), "the game is already over"));
            }
            Some("") => {
                self.sheet.concede(seat);
                narration.into_iter().for_each(|narration| narration.written = "concedes".to_owned());
            }
            Some(rest) => return Err(Fault::unreadable("nothing follows \"concedes\"").on(rest)),
        }
        self.has_begun = true;
        Ok(())
    }

    fn read_header<'a>(&mut self, header: Header<'a>, shelf: &mut Shelf) -> Reading<'a, ()> {
        let value = without_full_stop(header.value);
        match header.key {
            Key::Remark => Ok(()),
            Key::Card => self.sheet.add_card(value),
            Key::Result => self.claim(value),
            _ if self.has_begun => {
                let fault = Fault::unreadable(format!("\"{}\" comes too late", header.name));
                Err(fault.hint("put it before the first move").on(header.name))
            }
            Key::Hand | Key::Deck => self.state(header, shelf),
            // These have been applied by `opening::open`.
            Key::Game | Key::Players | Key::Rules | Key::Cards => Ok(()),
        }
    }

    fn state<'a>(&mut self, header: Header<'a>, shelf: &mut Shelf) -> Reading<'a, ()> {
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
            self.sheet.state_hand(seat, value, &self.players)?;
        } else {
            let list = shelf.deck_list(self.title, header.value);
            list.and_then(|list| self.sheet.state_deck(seat, &list, &self.players)).map_err(|fault| fault.on(value))?;
        }
        self.stated.push((header.key, seat));
        Ok(())
    }

    fn claim<'a>(&mut self, text: &'a str) -> Reading<'a, ()> {
        let winner = read_result(text)?.map(|name| self.players.find(name)).transpose()?;
        let claimed = winner.map_or(Outcome::Drawn, Outcome::Won);
        let (message, hint) = match self.sheet.outcome() {
            Some(outcome) if outcome == claimed => return Ok(()),
            Some(_) => (format!("the moves show another result ({})", self.sheet.status(&self.players)), None),
            None => match self.sheet.stop_with(claimed) {
                Ok(()) => {
                    self.has_begun = true;
                    return Ok(());
                }
                Err(_) if !self.has_begun => ("no move has been made".to_owned(), Some("a result is the last line")),
                Err(hint) => ("the game is not over".to_owned(), Some(hint)),
            },
        };
        Err(Fault { hint: hint.map(str::to_owned), ..Fault::illegal(self.title.end_rule(), message) }.on(text))
    }

    /// Whether a line has a verb where a move's would follow its player's name.
    pub fn names_a_stranger(&self, line: &str) -> bool {
        let verbs: &[&str] = if self.title == Title::Crusaders { &crusaders::VERBS } else { &blade::VERBS };
        verbs.iter().any(|verb| after_verb(leading_name(line).1, verb).is_some())
    }

    /// Why a line that begins with no player's name is unreadable.
    pub fn stranger<'a>(&self, line: &'a str) -> Fault<'a> {
        let (name, rest) = leading_name(line);
        let headers = NAMES.map(|(name, _)| name).into_iter().chain(REMARKS);
        let near_header = closest(name, headers.clone());
        match split_outside_quotes(line, b':') {
            Some((key, _)) if !self.sheet.is_move(rest) && closest(name, &self.players.0).is_none() => {
                let known =
                    || format!("begin a comment with #, or choose from: {}", headers.collect::<Vec<_>>().join(", "));
                let hint = near_header.map_or_else(known, |near| format!("did you mean \"{near}\"?"));
                Fault::unreadable(format!("there is no header \"{key}\"")).hint(hint).on(key)
            }
            None if near_header.is_some_and(|near| near.eq_ignore_ascii_case(name)) => {
                Fault::unreadable("a header needs a colon").hint("write it like \"Players: North, South\"").on(name)
            }
            _ if self.sheet.is_move(line) => Fault::unreadable("a move begins with its player's name")
                .hint(format!("write \"{} {line}\"", self.players.written(self.sheet.due().unwrap_or(Seat::First)))),
            _ => self.players.find(name).err().unwrap_or_else(|| Fault::unreadable("this line is not in the notation")),
        }
    }

    pub fn view(&self) -> View {
        let name = |seat: Seat| self.players[seat].clone();
        let outcome = self.sheet.outcome();
        View {
            game: self.title.name(),
            rules: self.rules.written(self.title),
            result: outcome.map_or("unfinished", |outcome| if outcome == Outcome::Drawn { "drawn" } else { "won" }),
            winner: outcome.and_then(Outcome::winner).map(name),
            to_move: self.sheet.to_move().map(name),
            status: self.sheet.status(&self.players),
            players: Seat::BOTH.map(|seat| PlayerView { name: name(seat), side: self.sheet.side(seat) }),
        }
    }

    /// What can be tapped after `taps`, with a warning on each move that loses at once.
    pub fn choices(&self, taps: &[usize]) -> Vec<Choice> {
        let mut choices = self.sheet.choices(taps, &self.players);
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

    /// If the move that led to `next` lost the game for its player, by choice and not by a flip.
    pub fn warning(&self, seat: Seat, next: &Self) -> Option<String> {
        let lost = self.sheet.to_move() == Some(seat) && next.sheet.outcome() == Some(Outcome::Won(seat.other()));
        lost.then(|| format!("this loses at once ({})", next.sheet.status(&self.players)))
    }

    /// The moves that could be made, in a few lines.
    pub fn alternatives(&self) -> Vec<String> {
        const MOST_NAMED: usize = 12;
        let choices = self.choices(&[]);
        let groups = choices.chunk_by(|one, other| (&one.player, one.verb) == (&other.player, other.verb));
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
pub fn read_result(text: &str) -> Reading<'_, Option<&str>> {
    match text.rsplit_once(' ') {
        Some((name, verb)) if after_verb(verb, "wins").is_some() => Ok(Some(name.trim_end_matches([':', ' ']))),
        None if after_verb(text, "draws").is_some() || text.eq_ignore_ascii_case("drawn") => Ok(None),
        _ => Err(Fault::unreadable(format!("\"{text}\" is not a result"))
            .hint("write \"NAME wins\" or \"draw\"")
            .on(text)),
    }
}
