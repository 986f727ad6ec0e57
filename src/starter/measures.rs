//! How much room a table's cards need for each part. A design's source names these in its boxes.

use super::columns::distinct_cells;
use crate::game::{CardTable, Game};

/// On a card that lies on its side, the picture stands beside the words.
///
/// | Name | Is |
/// | --- | --- |
/// | `SPLIT`, `PANEL` | How far down the words begin: under a type line that straddles it, and with none |
/// | `STACK` | The same, were they always under the picture |
/// | `DOWN`, `FLOOR` | How far down the picture ends: above the stats, and behind them |
/// | `WINDOW` | The same, where the stats keep to the words' side |
/// | `ASIDE`, `BESIDE` | The width that the words leave to the picture, and the picture to the words |
/// | `TEXT` | The least height for the words |
/// | `PICTURE` | The height of a picture that is second to the words |
/// | `FOOT`, `LIST` | The height of the stats: in a row, and in a list |
/// | `COST`, `WIDE` | The width of the cost, and how much of that is more than two digits need |
pub fn of(game: &Game) -> Vec<(&'static str, String)> {
    let CardTable { roles, size, .. } = &game.tables[0];
    let (length, foot) = (length_of_words(game), if roles.stats.is_empty() { "0mm" } else { "6mm" });
    let (stack, text, picture) = match (length, roles.art) {
        (0, _) => ("100% - 11mm", "0%", "50%"),
        (..=110, _) => ("68%", "15%", "38%"),
        (..=260, Some(_)) => ("62%", "23%", "30%"),
        (..=420, _) => ("55%", "30%", "25%"),
        _ => ("46%", "38%", "20%"),
    };
    // With no words, the type line is what has to clear the stats.
    let lowest = format!("100% - {}mm - {foot}", if length == 0 && !roles.stats.is_empty() { 10 } else { 8 });
    let stack = format!("{stack} - {foot}");
    let is_beside = size.is_landscape() && length > 0;
    let is_tall = is_beside || length == 0;
    let either = |test: bool, yes: &str, no: &str| if test { yes } else { no }.to_owned();
    let down = either(is_tall, &lowest, &stack);
    let lines = if roles.stats.len() > 5 { roles.stats.len().div_ceil(2) } else { roles.stats.len() };
    let widest = roles.cost.and_then(|column| distinct_cells(game, column).map(signs).max());
    let wide = (widest.unwrap_or(0).saturating_sub(2) * 3).min(12) as f64;
    vec![
        ("SPLIT", either(is_beside, "16.8mm", &down)),
        ("PANEL", either(is_beside, "17mm", &format!("{down} + 3.5mm"))),
        ("FLOOR", either(is_tall, "100% - 5.2mm", &stack)),
        ("WINDOW", either(is_beside, "100% - 4mm", &down)),
        ("DOWN", down),
        ("STACK", stack),
        ("ASIDE", either(is_beside, "42%", "0%")),
        ("BESIDE", either(is_beside, "58% - 7.5mm", "0%")),
        ("TEXT", text.to_owned()),
        ("PICTURE", either(roles.art.is_some(), picture, "0%")),
        ("FOOT", foot.to_owned()),
        ("LIST", format!("{}%", lines.min(5) * 6)),
        ("COST", format!("{}mm", if widest.is_some() { wide + 8.5 } else { 0.0 })),
        ("WIDE", format!("{wide}mm")),
    ]
}

/// In letters, of a card with much to say. The few that have more may shrink.
fn length_of_words(game: &Game) -> usize {
    let roles = &game.tables[0].roles;
    let columns = || roles.texts.iter().chain(&roles.details).chain(&roles.flavor);
    // A paragraph wastes about half a line, and a Chinese or Japanese sign is as wide as two letters.
    let length = |cell: &String| cell.lines().map(|line| line.len().min(line.chars().count() * 2) + 20).sum::<usize>();
    let lengths = game.cards.iter().map(|card| columns().map(|&column| length(&card.cells[column])).sum());
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable();
    lengths[lengths.len() * 9 / 10].max(lengths[lengths.len() - 1].div_ceil(2))
}

/// An icon counts as one and a half letters.
fn signs(cost: &str) -> usize {
    let letters: usize = cost.split('{').map(|part| part.rsplit('}').next().unwrap_or("").chars().count()).sum();
    letters + cost.matches('{').count() * 3 / 2
}
