//! The zip archive round an xlsx or ods workbook.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{broken, protected};
use crate::diagnostic::Kind;
use crate::table::Fallible;
use crate::table::grid::{LARGEST_TABLE, too_large};

const MOST_PARTS: usize = 65_535;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part, by its [`key`].
    parts: HashMap<String, usize>,
    /// How much more may be unpacked. Pictures are never unpacked, so they do not count.
    allowance: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Fallible<Self> {
        if bytes.array_windows().filter(|&mark| mark == b"PK\x01\x02").nth(MOST_PARTS).is_some() {
            return Err(broken("it is over the limit of 65,535 parts").of_kind(Kind::PastLimit));
        }
        let archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(format!("it may be cut short ({error})")))?;
        let parts = archive.file_names().enumerate().filter_map(|(index, name)| Some((key(&name.ok()?), index)));
        Ok(Self { parts: parts.collect(), archive, allowance: LARGEST_TABLE })
    }

    /// The text of a part, if it is there.
    pub fn text(&mut self, path: &str) -> Fallible<Option<String>> {
        let Some(&index) = self.parts.get(&key(path)) else { return Ok(None) };
        if self.archive.by_index_raw(index).is_ok_and(|part| part.encrypted()) {
            return Err(protected());
        }
        let part = self.archive.by_index(index).map_err(broken)?;
        if part.size() > self.allowance {
            return Err(too_large());
        }
        // The declared size may be a lie.
        let mut bytes = Vec::with_capacity(part.size() as usize + 1);
        part.take(self.allowance + 1).read_to_end(&mut bytes).map_err(|error| broken(format!("{path}: {error}")))?;
        self.allowance = self.allowance.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        Ok(Some(String::from_utf8(bytes).map_err(|_| broken(format!("{path} is not in UTF-8")))?))
    }
}

/// What all spellings of a part's path have in common.
fn key(path: &str) -> String {
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().to_lowercase();
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
