//! The checker, a move at a time. It knows nothing of terminals or pages: all of its state is the record's text.

use serde::Serialize;

use super::record::header::{Header, Key};
use super::record::{Fault, Finding, Players, Replay, Writer, bare, check_text};
use super::sheet::{Narration, Pick};
use super::view::{Told, View};
use super::{Choice, Rules, Seat, Shelf, Title};
use crate::game::notation::{clean, unquoted};

/// How a new game begins.
#[derive(Clone, Debug)]
pub struct Setup {
    pub title: Title,
    pub players: [String; 2],
    /// Presets and switches, as in a `Rules:` header.
    pub rules: String,
    /// The path of a `Cards:` header, which the shelf must be able to follow.
    pub cards: Option<String>,
    /// The paths of the players' deck lists.
    pub decks: [Option<String>; 2],
}

#[derive(Clone)]
pub struct Referee {
    shelf: Shelf,
    /// Whole lines.
    text: String,
    replay: Replay,
}

/// Why a line or a record is not accepted.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    /// `None` if it could not be read.
    pub rule: Option<&'static str>,
    pub message: String,
    pub hint: Option<String>,
    /// In a record's text.
    pub line: Option<usize>,
    /// A Crusaders card that a `Card:` line could add.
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
pub enum Picked {
    /// A line to play.
    Line(String),
    /// What the players should do, in words.
    Advice(String),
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
    pub fn start(setup: &Setup, shelf: Shelf) -> Result<Self, Refusal> {
        let players = Players::new(setup.players.each_ref().map(String::as_str))?;
        let rules = Rules::default().with(setup.title, &clean(&setup.rules)).map_err(Fault::from)?;
        let mut writer = Writer::new(setup.title, &players, rules, setup.cards.as_deref());
        for seat in Seat::BOTH {
            setup.decks[seat].iter().for_each(|path| writer.stated("Deck", seat, path));
        }
        Self::resume(&writer.finish(None), shelf).map_err(|refusal| Refusal { line: None, ..refusal })
    }

    /// Carries on from the last record of a text, which must be legal.
    pub fn resume(text: &str, mut shelf: Shelf) -> Result<Self, Refusal> {
        let text: String = text.lines().flat_map(|line| [line, "\n"]).collect();
        Ok(Self { replay: replay_of(&text, &mut shelf)?, shelf, text })
    }

    /// The game, its players and its rules, as a [`Setup`] has them.
    pub fn terms(&self) -> (Title, &[String; 2], Rules) {
        (self.replay.title, &self.replay.players.0, self.replay.rules)
    }

    /// The path in its `Cards:` header.
    pub fn cards(&self) -> Option<String> {
        self.paths(Key::Cards).pop()
    }

    /// The paths in its headers of this kind, from the top.
    pub fn paths(&self, key: Key) -> Vec<String> {
        let lines: Vec<_> = self.text.lines().map(clean).collect();
        let headers: Vec<_> = lines.iter().filter_map(|line| Header::of(line)).collect();
        let own = headers.rsplit(|header| header.key == Key::Game).next().unwrap_or_default();
        own.iter().filter(|header| header.key == key).map(|header| unquoted(header.value).to_owned()).collect()
    }

    pub fn is_over(&self) -> bool {
        self.replay.sheet.outcome().is_some()
    }

    pub fn view(&self) -> View {
        self.replay.view()
    }

    /// The record so far, with its `Result:` once the game is over.
    pub fn text(&self) -> String {
        let has_result = self.last_move().is_some_and(|(_, key)| key == Some(Key::Result));
        let result = self.replay.sheet.outcome().filter(|_| !has_result);
        self.text.clone() + &result.map_or(String::new(), |outcome| self.replay.players.result_line(outcome))
    }

    /// What can be tapped next. A choice with no `line` leads on: add its index to `taps` and ask again.
    pub fn choices(&self, taps: &[usize]) -> Vec<Choice> {
        self.replay.choices(taps)
    }

    /// The moves that could be made, in a few lines.
    pub fn alternatives(&self) -> Vec<String> {
        self.replay.alternatives()
    }

    /// The names and words that a move may hold.
    pub fn vocabulary(&self) -> Vec<String> {
        [self.replay.sheet.vocabulary(), self.replay.players.0.to_vec()].concat()
    }

    /// The rules in brief, and the switches as they are set.
    pub fn rules(&self) -> String {
        let Replay { title, rules, .. } = self.replay;
        let settings = title.switches().iter().map(|&switch| {
            let meaning = if rules.has(switch) { format!(": {}", switch.meaning) } else { String::new() };
            format!("\n  {}{meaning}", rules.setting(switch))
        });
        format!("{}\nIn this game:{}", title.summary(), settings.collect::<String>())
    }

    /// Tosses the coin or picks Blast's victim, if either is due.
    pub fn pick(&self, rng: &mut fastrand::Rng) -> Option<Picked> {
        let players = &self.replay.players;
        Some(match self.replay.sheet.pick(rng)? {
            Pick::Move(seat, text) => Picked::Line(format!("{} {text}", players.written(seat))),
            Pick::CardInHand { owner, place, of } => {
                Picked::Advice(format!("Blast takes card {place} of {of}, from the left of {}'s hand", players[owner]))
            }
        })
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
        let due = || (replay.sheet.due().unwrap_or(Seat::First), line);
        let named = replay.players.split(line).filter(|(_, text)| !text.is_empty());
        if named.is_none() && replay.names_a_stranger(line) {
            return Err(replay.stranger(line).into());
        }
        let (seat, text) = named.unwrap_or_else(due);
        let (mut next, mut narration) = (replay.clone(), Narration::default());
        match next.play(seat, text, Some(&mut narration)) {
            Err(fault) if fault.rule.is_none() && !text.is_empty() => {
                next.play(seat, &replay.sheet.expand(seat, text)?, Some(&mut narration))?;
            }
            outcome => outcome?,
        }
        let warning = replay.warning(seat, &next).filter(|_| narration.written != "concedes");
        let told = Told::new(0, seat, narration, &next);
        let line = Told { remarks: Vec::new(), ..told.clone() }.to_string();
        self.text += &format!("{line}\n");
        self.replay = next;
        Ok(Played { line, remarks: told.remarks, warning })
    }

    /// Before the first move, a header that a record has once replaces the one that is there.
    fn add_header(&mut self, header: Header, line: &str) -> Result<Played, Refusal> {
        let mut lines: Vec<&str> = self.text.lines().collect();
        if matches!(header.key, Key::Game | Key::Players | Key::Cards) {
            if self.replay.has_begun {
                return Err(
                    Fault::unreadable(format!("\"{}\" cannot change once the game has begun", header.name)).into()
                );
            }
            let is = |line: &str, key| Header::of(&clean(line)).is_some_and(|header| header.key == key);
            let start = lines.iter().rposition(|line| is(line, Key::Game)).unwrap_or(0);
            match lines[start..].iter_mut().find(|line| is(line, header.key)) {
                Some(old) => *old = line,
                None => lines.push(line),
            }
        } else {
            lines.push(line);
        }
        self.rewrite(lines.join("\n") + "\n").map_err(|refusal| Refusal { line: None, ..refusal })?;
        Ok(Played { line: line.to_owned(), remarks: Vec::new(), warning: None })
    }

    /// Takes back the last move, and gives its line.
    pub fn undo(&mut self) -> Option<String> {
        let (index, key) = self.last_move()?;
        let mut lines: Vec<&str> = self.text.lines().collect();
        let undone = lines.remove(index).to_owned();
        self.rewrite(lines.join("\n") + "\n").ok()?;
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
        self.replay = replay_of(&text, &mut self.shelf)?;
        self.text = text;
        Ok(())
    }
}

fn replay_of(text: &str, shelf: &mut Shelf) -> Result<Replay, Refusal> {
    match check_text("", text, shelf, false).pop().map(|verdict| (verdict.finding, verdict.replay)) {
        Some((Some(finding), _)) => Err(finding.into()),
        Some((None, Some(replay))) => Ok(replay),
        _ => Err(Fault::unreadable("there is no record here").into()),
    }
}
