//! Results go to standard output; progress and diagnostics to standard error, in colour only on a terminal.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Severity, counted};

pub struct Console {
    pub out: PathBuf,
    pub json: bool,
    pub quiet: bool,
}

impl Console {
    pub fn new(out: PathBuf, json: bool, quiet: bool) -> Self {
        Self { out, json, quiet }
    }

    /// Prints a line of the result. A closed pipe is the reader's choice, not a fault.
    pub fn line(&self, text: impl Display) {
        let _ = writeln!(std::io::stdout(), "{text}");
    }

    pub fn json_line(&self, value: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(value) {
            self.line(text);
        }
    }

    /// Prints a line that `--quiet` and `--json` leave out.
    pub fn summary(&self, text: impl Display) {
        if !self.quiet && !self.json {
            self.line(text);
        }
    }

    pub fn report(&self, diagnostics: &Diagnostics) {
        for (diagnostic, cards) in diagnostics.grouped() {
            self.show(diagnostic, cards);
        }
    }

    fn show(&self, diagnostic: &Diagnostic, cards: usize) {
        let colour = match diagnostic.severity {
            Severity::Note if self.quiet => return,
            Severity::Note => AnsiColor::Cyan,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Error => AnsiColor::Red,
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        let others = if cards > 1 { format!("\n  and on {}", counted(cards - 1, "more card")) } else { String::new() };
        let (severity, details) = (diagnostic.severity, diagnostic.details());
        let _ = writeln!(anstream::stderr(), "{style}{severity}{style:#}: {details}{others}");
    }

    /// A bar that shows only on a terminal, and clears itself when dropped.
    pub fn progress_bar(&self, label: &str) -> ProgressBar {
        if self.quiet {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{prefix} [{bar:40.cyan}] {pos}/{len} {eta}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        ProgressBar::new(0).with_style(style).with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear)
    }
}

impl crate::progress::Progress for ProgressBar {
    fn add_total(&self, steps: usize) {
        self.inc_length(steps as u64);
    }

    fn step(&self) {
        self.inc(1);
    }
}
