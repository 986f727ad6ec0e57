//! The points on which tables disagree. Each has a usual reading and one other.

use serde::Serialize;

use super::{Ruleset, Text};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Switch {
    pub name: Text,
    /// The usual value, then the other.
    pub values: [Text; 2],
    /// What the other value means.
    pub meaning: Text,
    /// Its own among its game's switches.
    #[serde(skip)]
    pub bit: u8,
}

impl Switch {
    pub const fn new(bit: u8, name: &'static str, [usual, other]: [&'static str; 2], meaning: &'static str) -> Self {
        let values = [Text::Borrowed(usual), Text::Borrowed(other)];
        Self { name: Text::Borrowed(name), values, meaning: Text::Borrowed(meaning), bit }
    }
}

pub struct Preset {
    pub name: Text,
    pub rules: HouseRules,
}

/// Which of one game's switches have their other value. The default follows the published text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseRules(u32);

impl HouseRules {
    pub const USUAL: Self = Self(0);

    pub fn has(self, switch: &Switch) -> bool {
        self.0 >> switch.bit & 1 == 1
    }

    pub const fn toggled(self, switch: &Switch) -> Self {
        Self(self.0 ^ 1 << switch.bit)
    }

    /// Applies presets and switches, left to right: `video-game, revive=any-time`.
    pub fn with(self, ruleset: &Ruleset, text: &str) -> Result<Self, Diagnostic> {
        let mut text = text.to_lowercase();
        for (spaced, tight) in [(" =", "="), ("= ", "="), (" -", "-"), ("- ", "-")] {
            if text.contains(spaced) {
                text = text.replace(spaced, tight);
            }
        }
        let mut items = text.split([',', ';', ' ']).filter(|item| !item.is_empty());
        items.try_fold(self, |rules, item| rules.with_item(ruleset, item))
    }

    fn with_item(self, ruleset: &Ruleset, item: &str) -> Result<Self, Diagnostic> {
        if let Some(preset) = ruleset.presets.iter().find(|preset| preset.name == item) {
            return Ok(preset.rules);
        }
        let (name, value) = item.split_once('=').unwrap_or((item, ""));
        let Some(switch) = ruleset.switches.iter().find(|switch| switch.name == name) else {
            let presets = ruleset.presets.iter().map(|preset| &preset.name);
            let names = presets.chain(ruleset.switches.iter().map(|switch| &switch.name));
            return Err(
                Diagnostic::error(format!("{} has no preset or switch \"{name}\"", ruleset.name)).suggest(name, names)
            );
        };
        match switch.values.iter().position(|known| *known == value) {
            Some(index) if (index == 1) == self.has(switch) => Ok(self),
            Some(_) => Ok(self.toggled(switch)),
            None => {
                let [usual, other] = &switch.values;
                let message = format!("write {name}={usual} or {name}={other}, not \"{item}\"");
                Err(Diagnostic::error(message).suggest(value, &switch.values))
            }
        }
    }

    /// Chooses the words of each `{switch|usual words|other words}` in a text.
    pub fn fill_in(self, ruleset: &Ruleset, text: &str) -> String {
        let chosen = |part: &str| {
            let (choice, rest) = part.split_once('}')?;
            let mut words = choice.split('|');
            let switch = words.next().and_then(|name| ruleset.switches.iter().find(|switch| switch.name == name))?;
            Some(format!("{}{rest}", words.nth(self.has(switch).into())?))
        };
        let mut parts = text.split('{');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |filled, part| filled + &chosen(part).unwrap_or_else(|| format!("{{{part}")))
    }

    /// One switch as it is set: `mirror=field`.
    pub fn setting(self, switch: &Switch) -> String {
        format!("{}={}", switch.name, switch.values[usize::from(self.has(switch))])
    }

    /// The value of a `Rules:` header: a preset, or the switches that are not as usual. It may be empty.
    pub fn written(self, ruleset: &Ruleset) -> String {
        if let Some(preset) = ruleset.presets.iter().find(|preset| preset.rules == self) {
            return preset.name.to_string();
        }
        let changed = ruleset.switches.iter().filter(|switch| self.has(switch));
        changed.map(|switch| self.setting(switch)).collect::<Vec<_>>().join(", ")
    }
}
