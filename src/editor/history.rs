//! The edits of one game, to undo and redo. What another program changed meanwhile stays as it is.

use super::file::TemplateFile;
use super::merge::{distance, merge};
use crate::diagnostic::{Diagnostic, Result};
use crate::layout::Side;

const MOST_STEPS: usize = 200;

pub struct Step {
    pub file: TemplateFile,
    pub before: String,
    pub after: String,
    /// Where it was made, and so where it shows.
    pub card: String,
    pub side: Side,
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    /// Saves the step's text.
    pub fn take(&mut self, step: Step) -> Result<()> {
        if step.before != step.after {
            step.file.replace(&step.before, &step.after)?;
            self.undone.clear();
            self.done.push(step);
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
        }
        Ok(())
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn has_steps(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    /// Undoes a step or, if not `is_back`, redoes one.
    pub fn travel(&mut self, is_back: bool) -> Result<&Step> {
        let (from, to) = if is_back { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let step = from.last().ok_or_else(|| Diagnostic::error("there is no step left"))?;
        let (base, wanted) = if is_back { (&step.after, &step.before) } else { (&step.before, &step.after) };
        let now = step.file.read()?;
        let Some(text) = merge(base, wanted, &now) else {
            from.pop();
            let fault = Diagnostic::error("another program has since changed the same line, so that step was skipped");
            return Err(fault.hint("the steps beyond it still work").into());
        };
        if text != now {
            step.file.replace(&now, &text)?;
        }
        to.extend(from.pop());
        Ok(&to[to.len() - 1])
    }

    /// If a text editor has saved a copy from before some of these steps: its text with those steps in it again.
    pub fn rescue(&self, file: &TemplateFile, now: &str) -> Option<String> {
        let steps = || self.done.iter().filter(|step| step.file.location == file.location);
        let last = steps().next_back().map(|step| &step.after).filter(|last| *last != now)?;
        let texts = steps().map(|step| &step.before).chain([last]).rev();
        merge(texts.min_by_key(|text| distance(text, now))?, last, now).filter(|text| text != now)
    }
}
