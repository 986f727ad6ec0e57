//! Results go to standard output; progress and diagnostics to standard error, in colour only on a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Folded, Result, Severity, counted};

#[derive(Default)]
pub struct Console {
    pub out: PathBuf,
    pub json: bool,
    pub quiet: bool,
    failure: OnceLock<io::Error>,
}

impl Console {
    pub fn new(out: PathBuf, json: bool, quiet: bool) -> Self {
        Self { out, json, quiet, failure: OnceLock::new() }
    }

    /// Prints a line of the result.
    pub fn line(&self, text: impl Display) {
        self.wrote(writeln!(io::stdout(), "{text}"));
    }

    /// Prints many, with few calls to the system.
    pub fn lines(&self, lines: impl IntoIterator<Item: Display>) {
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        self.wrote(lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()));
    }

    /// Prints a line that only `--json` asks for.
    pub fn json_line(&self, value: &impl Serialize) {
        if self.json {
            self.wrote(serde_json::to_string(value).map(|text| self.line(text)).map_err(Into::into));
        }
    }

    /// Prints a line that `--quiet` and `--json` leave out.
    pub fn summary(&self, text: impl Display) {
        if !self.quiet && !self.json {
            self.line(text);
        }
    }

    pub fn report(&self, diagnostics: &Diagnostics) {
        diagnostics.folded().iter().for_each(|fault| self.show(fault));
    }

    /// For threads that outlive this.
    pub fn reporter(&self) -> impl Fn(&Diagnostics) + Send + Sync + 'static {
        let console = Self::new(self.out.clone(), self.json, self.quiet);
        move |diagnostics| console.report(diagnostics)
    }

    fn show(&self, Folded { first, others }: &Folded) {
        const MOST_NAMED: usize = 5;
        let colour = match first.severity {
            Severity::Note if self.quiet => return,
            Severity::Note => AnsiColor::Cyan,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Error => AnsiColor::Red,
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        let mut text = format!("{style}{}{style:#}: {}", first.severity, first.details());
        if !others.is_empty() {
            let named: Vec<&str> =
                others.iter().copied().take(MOST_NAMED).chain(others.get(MOST_NAMED).map(|_| "…")).collect();
            text += &format!("\n  and on {}: {}", counted(others.len(), "more card"), named.join(", "));
        }
        let _ = writeln!(anstream::stderr(), "{text}");
    }

    /// Notes the failure of a write to standard output. A closed pipe is the reader's choice, not a fault.
    pub fn wrote(&self, result: io::Result<()>) {
        if let Some(error) = result.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            self.failure.get_or_init(|| error);
        }
    }

    /// Fails if any of the result was lost.
    pub fn finish(&self) -> Result<()> {
        self.wrote(io::stdout().flush());
        let Some(error) = self.failure.get() else { return Ok(()) };
        let fault = Diagnostic::error(format!("cannot write the result to standard output: {error}"));
        Err(fault.hint("free some disk space, or send it elsewhere").into())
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
