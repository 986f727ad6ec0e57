//! `check`: judges every record of a file as it streams past.

use std::io::Read;

use crate::diagnostic::{Diagnostic, Place};
use crate::files::{Location, for_each_line};
use crate::rules::Shelf;
use crate::rules::record::{Record, Splitter, Verdict, judge};

/// A file that the command line names, where `-` is standard input, and the folder that its paths are relative to.
pub fn open_input(name: &str) -> Result<(Box<dyn Read>, Location), Diagnostic> {
    if name == "-" {
        return Ok((Box::new(std::io::stdin()), Location::disk("")));
    }
    let file = Location::disk(name);
    let folder = if file.is_file() { file.parent() } else { Location::disk("") };
    Ok((file.stream()?, folder))
}

pub fn unreadable(name: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read {name}: {error}")).at(Place::file(name))
}

/// Calls `report` for each record, in order. A file that cannot be read counts as an unreadable record.
pub fn check(name: &str, explain: bool, mut report: impl FnMut(Verdict)) {
    let mut records = 0;
    let read = open_input(name).and_then(|(input, folder)| {
        let (mut shelf, mut splitter) = (Shelf::in_folder(folder), Splitter::default());
        let mut each = |record: &Record| {
            records += 1;
            report(judge(name, record, &mut shelf, explain));
        };
        for_each_line(input, |line| splitter.push(line, &mut each)).map_err(|error| unreadable(name, &error))?;
        splitter.finish(&mut each);
        Ok(())
    });
    if let Err(diagnostic) = read {
        report(Verdict::unreadable(name, records + 1, diagnostic));
    }
}
