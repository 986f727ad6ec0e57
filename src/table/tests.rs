//! No bytes make a reader panic.

use std::io::{Cursor, Read, Write};

use super::{Options, parse};
use crate::files::Location;

const PIECES: [&str; 24] = [
    "\"",
    ",",
    ";",
    "\n",
    "\r",
    "\t",
    "é",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    "- ",
    "&a ",
    "*a",
    "<",
    "0",
    "99999999999",
    "18446744073709551615",
    "Name",
    "Qty",
    "%",
    "#",
];

fn damaged(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        match random.u8(..3) {
            0 => bytes[at] = random.u8(..),
            1 => drop(bytes.splice(at..at, PIECES[random.usize(..PIECES.len())].bytes())),
            _ => drop(bytes.splice(at..=at, PIECES[random.usize(..PIECES.len())].bytes().take(1))),
        }
    }
    bytes
}

/// Damages the parts inside an archive, whose checksums would otherwise catch everything.
fn damaged_inside(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(sample)).unwrap();
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        writer.start_file(part.name().unwrap(), options).unwrap();
        writer.write_all(&if random.u8(..4) == 0 { damaged(&bytes, random) } else { bytes }).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_damaged_table_is_read_whole_or_refused_by_name() {
    let samples: [(&str, &[u8], usize); 6] = [
        ("t.csv", b"Title\n\nName;Qty;Text\nElf;2;\"a;\"\"b\"\"\nc\"\nOrc;;x.png\n", 1500),
        ("t.json", br#"{"cards": [{"name": "E\u00e9", "qty": 2, "s": {"a": [1, null]}}, {"name": "O"}]}"#, 1500),
        ("t.yaml", b"a: &a {qty: 2}\ncards:\n- name: Elf\n  <<: *a\n- name: |\n    Orc\n", 1500),
        ("t.xls", include_bytes!("../../tests/data/tables/cards.xls"), 200),
        ("t.xlsx", include_bytes!("../../tests/data/tables/cards.xlsx"), 150),
        ("t.ods", include_bytes!("../../tests/data/tables/cards.ods"), 150),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for (name, sample, rounds) in samples {
        for _ in 0..rounds {
            let damage = if sample.starts_with(b"PK") { damaged_inside } else { damaged };
            match parse(&Location::disk(name), damage(sample, &mut random), &Options::default()) {
                Ok(table) => assert!(table.rows.iter().all(|row| row.cells.len() == table.headings.len())),
                Err(faults) => assert!(faults.to_string().contains(name)),
            }
        }
    }
}
