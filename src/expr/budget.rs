//! Limits on time and memory. Both are counted in steps: one for each operation, list item and 16 bytes of text.

use minijinja::value::ValueKind;

use super::{Outcome, Stop, Value};

pub const STEPS: usize = 100_000;
/// For all of a card's expressions together, since `[let]` and `repeat` multiply them.
const STEPS_PER_CARD: usize = 2_000_000;
const BYTES_PER_STEP: usize = 16;
pub const NESTING: usize = 64;

pub struct Budget {
    spent: usize,
    spent_by_card: usize,
}

impl Budget {
    pub fn new(spent_by_card: usize) -> Self {
        Self { spent: 0, spent_by_card }
    }

    pub fn spent(&self) -> usize {
        self.spent.min(STEPS)
    }

    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > STEPS {
            Err(exhausted())
        } else if self.spent_by_card + self.spent > STEPS_PER_CARD {
            Err(Stop::limit("the card's expressions together pass the limit of 2,000,000 steps")
                .hint("look for a repeat inside a repeat, or very long values in [let]"))
        } else {
            Ok(())
        }
    }

    pub fn spend_bytes(&mut self, bytes: usize) -> Outcome<()> {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    /// Pays for all that is in `value`, however much of it is shared, so that walking it later is bounded too.
    pub fn spend_on(&mut self, value: &Value) -> Outcome<()> {
        self.weigh(value, 0)
    }

    fn weigh(&mut self, value: &Value, depth: usize) -> Outcome<()> {
        self.spend_bytes(value.as_str().map_or(0, str::len))?;
        if value.as_object().is_none() {
            return Ok(());
        }
        if depth >= NESTING {
            return Err(Stop::limit(format!("lists are nested past the limit of {NESTING} levels")));
        }
        for item in value.try_iter().into_iter().flatten() {
            self.weigh(&item, depth + 1)?;
            if value.kind() == ValueKind::Map {
                self.weigh(&value.get_item(&item).unwrap_or_default(), depth + 1)?;
            }
        }
        Ok(())
    }
}

pub fn exhausted() -> Stop {
    Stop::limit("the expression passes the limit of 100,000 steps")
        .hint("each operation, list item and 16 bytes of text is a step; look for a huge range, loop or repetition")
}
