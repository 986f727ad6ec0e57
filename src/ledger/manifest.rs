//! manifest.json: the files that a build made, and what each was made from.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::document::FORMAT;
use crate::files::{Location, MB};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Manifest {
    pub cards: BTreeMap<String, CardRecord>,
    /// By their paths from the manifest's folder, with `/`.
    pub files: BTreeMap<String, Made>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardRecord {
    /// The hashes of its Scenes.
    pub face: Digest,
    pub back: Digest,
    /// Where `--only cards` puts its back.
    pub back_file: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Made {
    /// Of everything that decides its bytes.
    pub source: Digest,
    /// Of its bytes.
    pub hash: Digest,
    /// For a sheet, the source of each cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Digest>,
}

#[derive(Deserialize)]
struct Sealed {
    format: i64,
    /// Of the rest, so that damage is noticed even if it leaves good JSON.
    check: Digest,
    cards: BTreeMap<String, CardRecord>,
    files: BTreeMap<String, Made>,
}

impl Manifest {
    /// `None` if it is missing or damaged.
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = Location::disk(path).read(500 * MB).ok()?;
        let text = str::from_utf8(&bytes).ok()?;
        let Sealed { format, check, cards, files } = serde_json::from_str(text).ok()?;
        let stays_inside =
            |path: &String| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let is_sound = format == FORMAT && check == check_of(&bytes[text.find("\"cards\"")?..]);
        (is_sound && files.keys().all(stays_inside)).then_some(Self { cards, files })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(256 * (self.cards.len() + self.files.len() + 1));
        let head = |check: Digest| format!("{{\n  \"format\": {FORMAT},\n  \"check\": \"{check}\",");
        // The head takes the place of the opening brace, once the rest is there to be checked.
        let length = head(Digest::default()).len();
        bytes.resize(length - 1, b' ');
        let _ = serde_json::to_writer_pretty(&mut bytes, self);
        let head = head(check_of(&bytes[length..]));
        bytes[..length].copy_from_slice(head.as_bytes());
        bytes.push(b'\n');
        bytes
    }
}

/// The hash of a manifest as JSON with no white space. `rest` is what follows its opening brace, or its check.
fn check_of(mut rest: &[u8]) -> Digest {
    let mut compact = Vec::with_capacity(rest.len());
    compact.push(b'{');
    loop {
        rest = match rest.trim_ascii_start() {
            [] => return Digest::of_bytes(&compact),
            text @ [b'"', ..] => {
                let (quoted, after) = text.split_at(quoted_length(text).unwrap_or(text.len()));
                compact.extend_from_slice(quoted);
                after
            }
            [byte, after @ ..] => {
                compact.push(*byte);
                after
            }
        }
    }
}

/// Of the JSON string that `text` begins with.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let is_escaped = |quote: usize| text[..quote].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1;
    memchr::memchr_iter(b'"', &text[1..]).find(|at| !is_escaped(at + 1)).map(|at| at + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_is_that_of_the_compact_json() {
        let record = CardRecord { face: 1.into(), back: 2.into(), back_file: "a \"b\": \\".into() };
        let made = Made { source: 3.into(), hash: 4.into(), cells: vec![5.into(); 2] };
        let manifest = Manifest { cards: [("é l\\\"f".into(), record)].into(), files: [("x y".into(), made)].into() };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), manifest.to_bytes()).unwrap();
        let sealed: Sealed = serde_json::from_slice(&manifest.to_bytes()).unwrap();
        assert_eq!(sealed.check, Digest::of_bytes(&serde_json::to_vec(&manifest).unwrap()));
        assert_eq!(Manifest::read(file.path()), Some(manifest));
    }
}
