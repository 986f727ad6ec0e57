//! The zip archive round an xlsx or ods workbook.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{broken, protected};
use crate::table::Fallible;
use crate::table::grid::{LARGEST_TABLE, too_large};

const MOST_PARTS: usize = 65_535;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How much more may be unpacked. Pictures are never unpacked, so they do not count.
    allowance: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Fallible<Self> {
        if bytes.array_windows().filter(|&mark| mark == b"PK\x01\x02").nth(MOST_PARTS).is_some() {
            return Err(broken("it is over the limit of 65,535 parts"));
        }
        let archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(format!("it may be cut short ({error})")))?;
        Ok(Self { archive, allowance: LARGEST_TABLE })
    }

    pub fn has(&self, path: &str) -> bool {
        self.archive.index_for_name(path).is_some()
    }

    /// The text of a part, if it is there.
    pub fn text(&mut self, path: &str) -> Fallible<Option<String>> {
        let Some(index) = self.archive.index_for_name(path) else { return Ok(None) };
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
