//! Picks the sheet that holds the cards.

use super::grid::Worksheet;
use super::vocabulary::{Meaning, heading_key, means};
use super::{Fallible, Findings, header, options};
use crate::diagnostic::Diagnostic;

const CARD_WORDS: [&str; 8] = ["card", "deck", "cart", "kart", "talia", "карт", "カート", "卡"];
const OTHER_WORDS: [&str; 14] = [
    "readme",
    "note",
    "stat",
    "summary",
    "instruction",
    "setting",
    "config",
    "old",
    "backup",
    "copyof",
    "idea",
    "log",
    "lookup",
    "define",
];

pub fn choose(mut sheets: Vec<Worksheet>, findings: &mut Findings) -> Fallible<Worksheet> {
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    if let Some(choice) = &findings.chosen.sheet {
        if names.iter().all(String::is_empty) {
            let fault = Diagnostic::error(format!("there is no sheet \"{choice}\": this file has no sheets"));
            return Err(fault.hint("leave out --sheet, or the sheet key"));
        }
        let missing = || Diagnostic::error(format!("there is no sheet \"{choice}\"")).suggest(choice, &names);
        return Ok(sheets.swap_remove(options::pick(choice, &names).ok_or_else(missing)?));
    }
    sheets.retain(|sheet| !sheet.rows.is_empty());
    if sheets.len() <= 1 {
        return Ok(sheets.pop().unwrap_or_default());
    }
    let best = (0..sheets.len()).rev().max_by_key(|&index| score(&sheets[index])).unwrap_or(0);
    let sheet = sheets.remove(best);
    let mut others: Vec<String> = sheets.iter().take(12).map(|other| format!("\"{}\"", other.name)).collect();
    others.extend((sheets.len() > others.len()).then(|| format!("{} more", sheets.len() - others.len())));
    findings.guessed(format!("took the sheet \"{}\" and left {}", sheet.name, others.join(", ")), "--sheet");
    findings.chosen.sheet = Some(sheet.name.clone());
    Ok(sheet)
}

/// Whether its name says that it holds notes, sums or old versions.
pub fn is_scratch_sheet(name: &str) -> bool {
    let name = heading_key(name);
    OTHER_WORDS.iter().any(|word| name.starts_with(word) || name.trim_end_matches('s').ends_with(word))
}

fn score(sheet: &Worksheet) -> i64 {
    let header = header::find(&sheet.rows).map(|index| &sheet.rows[index]);
    let column = |wanted: Meaning| header?.cells.iter().position(|cell| means(cell, wanted));
    let cards = match column(Meaning::Name) {
        Some(name) => sheet.rows.iter().filter(|row| !row.cell(name).is_empty()).count() - 1,
        None => sheet.rows.len() - 1,
    };
    let name = heading_key(&sheet.name);
    let signs = [
        (column(Meaning::Name).is_some(), 6),
        (column(Meaning::Copies).is_some(), 4),
        (column(Meaning::Text).is_some(), 3),
        (CARD_WORDS.iter().any(|word| name.contains(word)), 5),
        (is_scratch_sheet(&sheet.name), -6),
        (sheet.hidden, -12),
        (cards == 0, -30),
    ];
    let signs: i64 = signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
    signs + header.map_or(0, header::evidence).min(12) as i64 / 2 + i64::from((cards + 1).ilog2().min(8))
}
