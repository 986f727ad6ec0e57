//! Lines from a terminal, with completion and history, or from a pipe.

use std::io::{BufRead, IsTerminal};

use rustyline::completion::Completer;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};

use crate::files::decode_text;

pub struct Prompt {
    editor: Option<Editor<Words, DefaultHistory>>,
    /// A line that was read as an answer, and was not one.
    unread: Option<String>,
}

struct Words(Vec<String>);

impl Prompt {
    pub fn new() -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let editor = std::io::stdin().is_terminal().then(|| Editor::with_config(config).ok()).flatten();
        Self { editor, unread: None }
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    pub fn complete_with(&mut self, words: Vec<String>) {
        if let Some(editor) = &mut self.editor {
            editor.set_helper(Some(Words(words)));
        }
    }

    /// `None` at the end of the input.
    pub fn line(&mut self, prompt: &str) -> Option<String> {
        if let Some(line) = self.unread.take() {
            return Some(line);
        }
        if let Some(editor) = &mut self.editor {
            return editor.readline(prompt).ok();
        }
        const LONGEST_LINE: u64 = 100_000;
        let mut line = Vec::new();
        let size = std::io::Read::take(std::io::stdin().lock(), LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        (size > 0).then(|| decode_text(&line).into_owned())
    }

    /// The next line, if it is an answer. A pipe that gives none loses no line by being asked.
    pub fn answer(&mut self, prompt: &str, is_answer: impl Fn(&str) -> bool) -> Option<String> {
        let line = self.line(prompt)?;
        if is_answer(&line.trim().to_lowercase()) {
            return Some(line.trim().to_owned());
        }
        self.unread = Some(line).filter(|_| !self.is_terminal());
        None
    }
}

impl Completer for Words {
    type Candidate = String;

    /// Completes as many of the last words as begin a name, or a later word of one.
    fn complete(&self, line: &str, at: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line.get(..at).unwrap_or(line);
        let starts = [0].into_iter().chain(typed.match_indices([' ', ',', ':']).map(|(index, _)| index + 1));
        let mut found = starts.map(|start| {
            let begun = typed[start..].to_lowercase();
            let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<String> {
                self.0.iter().filter(|word| fits(&word.to_lowercase())).cloned().collect()
            };
            let first = matching(&|word| word.starts_with(&begun));
            (start, if first.is_empty() { matching(&|word| word.contains(&format!(" {begun}"))) } else { first })
        });
        Ok(found.find(|(_, words)| !words.is_empty()).unwrap_or((at, Vec::new())))
    }
}

impl hint::Hinter for Words {
    type Hint = String;
}

impl highlight::Highlighter for Words {}

impl validate::Validator for Words {}

impl Helper for Words {}
