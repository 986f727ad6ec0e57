//! What a spoil does: the small language of the `effect` column.

use std::fmt;
use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::game::notation::{name_key, without_full_stop};
use crate::rules::Seat;
use crate::rules::record::words::{after_verb, whole_number};

pub const LARGEST_NUMBER: i32 = 1_000_000_000;
pub const MOST_TARGETS: usize = 16;
const MOST_STEPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub(super) steps: Vec<AimedStep>,
    /// The steps that move units: only those can be refused.
    pub(super) moving: Vec<AimedStep>,
    /// Whose lineup each chosen creature is in, in step order.
    pub(super) chosen: Vec<Whose>,
}

/// A step, and which of its effect's chosen creatures are its own.
pub type AimedStep = (Step, Range<usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Draw(Whose, i32, Pile),
    Attack(i32, Target),
    Defense(i32, Target),
    Damage(i32, Target),
    Heal(i32, Target),
    Move(Target, End),
    Swap(Whose),
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    Creatures,
    Spoils,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub Whose, pub Reach);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Chosen,
    Front,
    All,
}

impl Whose {
    pub fn seat(self, player: Seat) -> Seat {
        if self == Self::Own { player } else { player.other() }
    }
}

impl Pile {
    pub fn noun(self) -> &'static str {
        if self == Self::Spoils { "spoil" } else { "creature" }
    }
}

impl Effect {
    fn new(steps: &[Step]) -> Self {
        let (mut aimed, mut chosen) = (Vec::new(), Vec::new());
        for &step in steps {
            aimed.push((step, chosen.len()..chosen.len() + step.chosen().len()));
            chosen.extend(step.chosen());
        }
        let moving = aimed.iter().filter(|(step, _)| matches!(step, Step::Move(..) | Step::Swap(_))).cloned().collect();
        Self { steps: aimed, moving, chosen }
    }

    pub fn nothing() -> Self {
        Self::new(&[Step::Nothing])
    }

    /// `None` for a text with no steps.
    pub fn parse(text: &str) -> Result<Option<Self>, Diagnostic> {
        let steps = text.split([';', '\n']).map(name_key).filter(|step| !matches!(step.as_str(), "" | "-" | "."));
        let effect =
            Self::new(&steps.map(|step| Step::parse(without_full_stop(&step))).collect::<Result<Vec<_>, _>>()?);
        if effect.steps.len() > MOST_STEPS || effect.chosen.len() > MOST_TARGETS {
            let limit = format!("{MOST_STEPS} steps and {MOST_TARGETS} chosen creatures");
            return Err(Diagnostic::error(format!("the effect is over the limit of {limit}")));
        }
        Ok((!effect.steps.is_empty()).then_some(effect))
    }

    /// Whether there is one way to play it, which nothing in the lineups can forbid.
    pub fn is_plain(&self) -> bool {
        self.chosen.is_empty() && self.moving.is_empty()
    }
}

impl Step {
    pub fn chosen(self) -> std::iter::RepeatN<Whose> {
        match (self, self.target()) {
            (Self::Swap(whose), _) => std::iter::repeat_n(whose, 2),
            (_, Some(Target(whose, Reach::Chosen))) => std::iter::repeat_n(whose, 1),
            _ => std::iter::repeat_n(Whose::Own, 0),
        }
    }

    pub fn target(self) -> Option<Target> {
        match self {
            Self::Attack(_, target) | Self::Defense(_, target) | Self::Move(target, _) => Some(target),
            Self::Damage(_, target) | Self::Heal(_, target) => Some(target),
            Self::Draw(..) | Self::Swap(_) | Self::Nothing => None,
        }
    }

    fn parse(text: &str) -> Result<Self, Diagnostic> {
        const TARGETS: &str = "T is own, enemy, own front, enemy front, own all or enemy all";
        let tight = text.replace("+ ", "+").replace("- ", "-").replace("defence", "defense");
        let words: Vec<&str> = tight.split(' ').collect();
        let (whose, words) = match &words[..] {
            ["opponent", rest @ ..] => (Whose::Enemy, rest),
            all => (Whose::Own, all),
        };
        let (verb, rest) = words.split_first().map_or(("", &[][..]), |(verb, rest)| (*verb, rest));
        let is = |plural: &str| after_verb(verb, plural).is_some();
        let (step, form) = match () {
            () if is("draws") || whose == Whose::Enemy => (
                draw(whose, rest).filter(|_| is("draws")),
                "write \"draw N spoils\", \"draw N creatures\" or \"opponent draws N spoils\"".to_owned(),
            ),
            () if is("attacks") || is("defenses") => {
                let step = if is("attacks") { Self::Attack } else { Self::Defense };
                (amount(rest, true, step), format!("write \"{verb} +N T\" or \"{verb} -N T\"; {TARGETS}"))
            }
            () if is("damages") || is("heals") => {
                let step = if is("heals") { Self::Heal } else { Self::Damage };
                (amount(rest, false, step), format!("write \"{verb} N T\"; {TARGETS}"))
            }
            () if is("moves") => (
                movement(rest),
                "write \"move T to front\" or \"move T to back\"; T is own, enemy, own front or enemy front".to_owned(),
            ),
            () if is("swaps") => (
                target(rest).filter(|target| target.1 == Reach::Chosen).map(|target| Self::Swap(target.0)),
                "write \"swap own\" or \"swap enemy\"".to_owned(),
            ),
            () if verb == "nothing" => (rest.is_empty().then_some(Self::Nothing), "write \"nothing\" alone".to_owned()),
            () => {
                let verbs = ["draw", "opponent", "attack", "defense", "damage", "heal", "move", "swap", "nothing"];
                (None, crate::diagnostic::did_you_mean(verb, verbs).unwrap_or_default())
            }
        };
        step.ok_or_else(|| {
            let too_large =
                |word: &&str| whole_number(word.trim_start_matches(['+', '-'])) > Some(LARGEST_NUMBER as u64);
            let hint = match () {
                () if rest.iter().any(too_large) => "the limit of a number is 1,000,000,000".to_owned(),
                () if text.contains(',') => format!("separate steps with \";\", and {form}"),
                () => form,
            };
            Diagnostic::error(format!("\"{text}\" is not a step of an effect")).hint(hint)
        })
    }
}

fn number(word: &str) -> Option<i32> {
    i32::try_from(whole_number(word)?).ok().filter(|&number| number <= LARGEST_NUMBER)
}

fn draw(whose: Whose, words: &[&str]) -> Option<Step> {
    match words {
        [count, "spoil" | "spoils"] | [count, "spoil" | "spoils", "of", "war"] => {
            Some(Step::Draw(whose, number(count)?, Pile::Spoils))
        }
        [count, "creature" | "creatures"] => Some(Step::Draw(whose, number(count)?, Pile::Creatures)),
        _ => None,
    }
}

fn amount(words: &[&str], signed: bool, step: fn(i32, Target) -> Step) -> Option<Step> {
    let (first, rest) = words.split_first()?;
    let amount = match first.strip_prefix('-') {
        _ if !signed => number(first)?,
        Some(digits) => -number(digits)?,
        None => number(first.strip_prefix('+')?)?,
    };
    Some(step(amount, target(rest)?))
}

fn movement(words: &[&str]) -> Option<Step> {
    let (moved, end) = match words {
        [moved @ .., "to", "front"] => (moved, End::Front),
        [moved @ .., "to", "back"] => (moved, End::Back),
        _ => return None,
    };
    target(moved).filter(|target| target.1 != Reach::All).map(|target| Step::Move(target, end))
}

fn target(words: &[&str]) -> Option<Target> {
    let (whose, reach) = match words {
        ["own", reach @ ..] => (Whose::Own, reach),
        ["enemy", reach @ ..] => (Whose::Enemy, reach),
        _ => return None,
    };
    match reach {
        [] => Some(Target(whose, Reach::Chosen)),
        ["front"] => Some(Target(whose, Reach::Front)),
        ["all"] => Some(Target(whose, Reach::All)),
        _ => None,
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.steps.iter().map(|(step, _)| step.to_string()).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Draw(whose, count, pile) => {
                let verb = if whose == Whose::Own { "draw" } else { "opponent draws" };
                write!(f, "{verb} {}", crate::diagnostic::counted(count as usize, pile.noun()))
            }
            Self::Attack(change, target) => write!(f, "attack {change:+} {target}"),
            Self::Defense(change, target) => write!(f, "defense {change:+} {target}"),
            Self::Damage(amount, target) => write!(f, "damage {amount} {target}"),
            Self::Heal(amount, target) => write!(f, "heal {amount} {target}"),
            Self::Move(target, End::Front) => write!(f, "move {target} to front"),
            Self::Move(target, End::Back) => write!(f, "move {target} to back"),
            Self::Swap(whose) => write!(f, "swap {}", Target(whose, Reach::Chosen)),
            Self::Nothing => f.write_str("nothing"),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0 == Whose::Own { "own" } else { "enemy" })?;
        f.write_str(match self.1 {
            Reach::Chosen => "",
            Reach::Front => " front",
            Reach::All => " all",
        })
    }
}
