//! Judges a record, up to its first fault.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::fault::with_hint;
use super::lines::Line;
use super::opening::{Stopped, Variant, open};
use super::replay::bare;
use super::{Fault, Record, Replay, Splitter};
use crate::diagnostic::{Diagnostic, Place};
use crate::files::decode_text;
use crate::game::notation::{clean, place, range_in};
use crate::rules::engine::{Field, Narration};
use crate::rules::view::{GameResult, MoveReport};
use crate::rules::{CardSource, HouseRules, Outcome, Seat, Text};

/// A later one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Legal,
    Illegal,
    Unreadable,
}

/// A fault, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// `None` if the line is unreadable.
    pub rule: Option<Text>,
    pub diagnostic: Diagnostic,
}

#[derive(Default)]
pub struct Verdict<'a> {
    pub file: &'a str,
    pub record: usize,
    pub finding: Option<Finding>,
    /// As it stood before the fault, or at the end. `None` if not even the game is known.
    pub replay: Option<Replay>,
    /// The headers of which any one would make the whole record legal.
    pub legal_under: Vec<String>,
    /// The lines that were taken on trust: for the effects that they state, or for what hidden cards decide.
    pub on_trust: Vec<usize>,
    /// Each move, if that was asked for.
    pub story: Vec<MoveReport>,
}

impl Finding {
    pub fn new(fault: Fault, place: Option<Place>) -> Self {
        let diagnostic =
            Diagnostic { hint: fault.hint, place: place.map(Box::new), ..Diagnostic::error(fault.message) };
        Self { rule: fault.rule, diagnostic }
    }

    fn on_line(fault: Fault, file: &str, line: Option<Line>) -> Self {
        let place = line.map_or(Place::line(file, 1), |line| {
            place(file, line.number, line.typed, range_in(line.clean, fault.part.unwrap_or(bare(line.clean))))
        });
        Self::new(fault, Some(place))
    }

    pub fn grade(&self) -> Grade {
        if self.rule.is_some() { Grade::Illegal } else { Grade::Unreadable }
    }

    pub fn line(&self) -> Option<usize> {
        self.diagnostic.place.as_ref()?.line
    }

    /// With its hint.
    pub fn message(&self) -> String {
        with_hint(&self.diagnostic.message, self.diagnostic.hint.as_deref())
    }
}

/// Judges every record of a text. With [`CardSource::sealed`], no record can make it read a file.
pub fn check_text<'a>(file: &'a str, text: &str, source: &mut CardSource, explain: bool) -> Vec<Verdict<'a>> {
    let (mut splitter, mut verdicts) = (Splitter::default(), Vec::new());
    let mut each = |record: &Record| verdicts.push(judge(file, record, source, explain));
    decode_text(text.as_bytes()).lines().for_each(|line| splitter.push(line, &mut each));
    splitter.finish(&mut each);
    verdicts
}

pub fn judge<'a>(file: &'a str, record: &Record, source: &mut CardSource, explain: bool) -> Verdict<'a> {
    let (mut verdict, fault) = replay(record, source, None, explain);
    verdict.on_trust.extend(verdict.replay.iter().flat_map(|replay| replay.engine.on_trust()));
    let finding = fault.map(|(line, fault)| Finding::on_line(fault, file, line)).or_else(|| {
        let fault = Fault::unreadable("the record is over the limit of 10 MB").hint("begin each game with \"Game:\"");
        record.cut_at.map(|line| Finding::new(fault, Some(Place::line(file, line))))
    });
    let legal_under = match (&verdict.replay, &finding) {
        (Some(replay), Some(Finding { rule: Some(rule), .. })) => remedies(record, source, replay, rule),
        _ => Vec::new(),
    };
    Verdict { file, record: record.number, finding, legal_under, ..verdict }
}

/// The game and what its moves tell, up to the first fault.
fn replay<'a>(
    record: &'a Record,
    source: &mut CardSource,
    variant: Option<Variant>,
    explain: bool,
) -> (Verdict<'static>, Stopped<'a>) {
    let (replay, fault) = open(record, source, variant);
    let mut verdict = Verdict { replay, ..Verdict::default() };
    let Some(game) = verdict.replay.as_mut().filter(|_| fault.is_none()) else { return (verdict, fault) };
    let has_brackets = record.contains('[');
    for line in record.lines().skip(1) {
        game.engine.at_line(line.number);
        // Only a move with brackets can state an effect.
        let mut narration = (explain || has_brackets && line.clean.contains('[')).then(Narration::default);
        match (game.read(line, source, narration.as_mut()), narration) {
            (Err(fault), _) => return (verdict, Some((Some(line), fault))),
            (Ok(Some(seat)), Some(narration)) => {
                verdict.on_trust.extend(narration.on_trust.then_some(line.number));
                verdict.story.extend(explain.then(|| MoveReport::new(line.number, seat, narration, game)));
            }
            (Ok(_), _) => {}
        }
    }
    (verdict, None)
}

/// What the table was arguing about: each later edition, other preset or single switch under which the record is legal.
fn remedies(record: &Record, source: &mut CardSource, stopped: &Replay, rule: &str) -> Vec<String> {
    let (ruleset, rules) = (&stopped.ruleset, stopped.rules);
    let may_help = |other: HouseRules| {
        let mut changed = ruleset.switches.iter().filter(|switch| other.has(switch) != rules.has(switch));
        changed.any(|switch| stopped.engine.may_hinge_on(Some(switch), rule))
    };
    let later = source.rulesets.editions(ruleset).skip_while(|edition| *edition != ruleset).skip(1);
    let later = later.filter(|_| stopped.engine.may_hinge_on(None, rule));
    let mut is_legal = |variant: Variant| replay(record, source, Some(variant), false).1.is_none();
    let mut remedies: Vec<String> =
        later.filter(|&edition| is_legal((edition.clone(), rules))).map(|edition| format!("Game: {edition}")).collect();
    let mut helps = |other: HouseRules| may_help(other) && is_legal((ruleset.clone(), other));
    for preset in ruleset.presets.iter().filter(|preset| helps(preset.rules)) {
        remedies.push(format!("Rules: {}", preset.name));
    }
    for switch in ruleset.switches.iter().filter(|switch| helps(rules.toggled(switch))) {
        remedies.push(format!("Rules: {}", rules.toggled(switch).setting(switch)));
    }
    remedies
}

impl<'a> Verdict<'a> {
    pub fn unreadable(file: &'a str, record: usize, diagnostic: Diagnostic) -> Self {
        Self { file, record, finding: Some(Finding { rule: None, diagnostic }), ..Self::default() }
    }

    pub fn grade(&self) -> Grade {
        self.finding.as_ref().map_or(Grade::Legal, Finding::grade)
    }

    /// The moves that could have stood in place of the faulty line, unless it is one of the opening headers.
    pub fn alternatives(&self) -> Vec<String> {
        let excerpt = self.finding.as_ref().and_then(|finding| finding.diagnostic.place.as_ref()?.excerpt.as_ref());
        match (&self.replay, excerpt.map(|excerpt| clean(&excerpt.text))) {
            (Some(replay), Some(line))
                if replay.has_begun || !line.contains(':') || replay.players.split(bare(&line)).is_some() =>
            {
                replay.alternatives()
            }
            _ => Vec::new(),
        }
    }

    /// What was taken on trust, in words.
    pub fn trust_notes(&self) -> Vec<String> {
        if self.replay.as_ref().is_none_or(|replay| replay.engine.on_trust().is_empty()) {
            let note = |line| format!("the effect stated on line {line} is taken on trust");
            return self.on_trust.iter().map(note).collect();
        }
        let runs = self.on_trust.chunk_by(|line, next| line + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        let (noun, verb) = if self.on_trust.len() == 1 { ("line", "is") } else { ("lines", "are") };
        let lines = runs.collect::<Vec<_>>().join(", ");
        vec![format!("{noun} {lines} {verb} taken on trust: hidden cards leave too much open")]
    }

    /// Names the rules under which the record would be legal.
    pub fn remedy(&self) -> Option<String> {
        let headers = self.legal_under.join("\" or \"");
        (!headers.is_empty()).then(|| format!("the whole record is legal with \"{headers}\""))
    }
}

/// What `check --json` prints.
impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (finding, replay) = (self.finding.as_ref(), self.replay.as_ref());
        let outcome = replay.and_then(|replay| replay.engine.outcome());
        let name = |seat: Option<Seat>| Some(&replay?.players[seat?]);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", self.file)?;
        map.serialize_entry("record", &self.record)?;
        map.serialize_entry("verdict", &self.grade())?;
        map.serialize_entry("line", &finding.and_then(Finding::line))?;
        map.serialize_entry("rule", &finding.and_then(|finding| finding.rule.as_ref()))?;
        map.serialize_entry("message", &finding.map(|found| with_hint(&found.message(), self.remedy().as_deref())))?;
        map.serialize_entry("result", &GameResult::from(outcome))?;
        map.serialize_entry("winner", &name(outcome.and_then(Outcome::winner)))?;
        map.serialize_entry("to_move", &name(replay.and_then(|replay| replay.engine.to_move())))?;
        if let Some(Replay { players, engine, .. }) = replay {
            let sides: Vec<_> = players.seats().map(|seat| engine.verdict_fields(seat)).collect();
            for (key, _) in &sides[0] {
                map.serialize_entry(key, &ByPlayer { key, players: &players.0, sides: &sides })?;
            }
        }
        map.serialize_entry("legal_under", &self.legal_under)?;
        map.serialize_entry("on_trust", &self.on_trust)?;
        if !self.story.is_empty() {
            map.serialize_entry("moves", &self.story)?;
        }
        map.end()
    }
}

/// One field of every side, under each player's name.
struct ByPlayer<'a> {
    key: &'a Text,
    players: &'a [String],
    sides: &'a [Vec<Field>],
}

impl Serialize for ByPlayer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = self.sides.iter().map(|side| side.iter().find(|(key, _)| key == self.key).map(|(_, value)| value));
        serializer.collect_map(self.players.iter().zip(values))
    }
}
