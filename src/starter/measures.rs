//! How much room a table's cards need for each part. A design's source names these in its boxes.

use super::columns::distinct_cells;
use crate::game::Game;

/// | Name | Is |
/// | --- | --- |
/// | `SPLIT` | How far down the picture ends and the words begin |
/// | `TEXT` | The least height for the words |
/// | `PICTURE` | The height of a picture that is second to the words |
/// | `FOOT`, `LIST` | The height of the stats: in a row, and in a list |
/// | `COST`, `WIDE` | The width of the cost, and how much of that is more than two digits need |
pub fn of(game: &Game) -> [(&'static str, String); 7] {
    let roles = &game.tables[0].roles;
    let foot = if roles.stats.is_empty() { "0mm" } else { "6mm" };
    let (split, text, picture) = match (length_of_words(game), roles.art) {
        (0, _) => ("100% - 8mm", "0%", "50%"),
        (..=110, _) => ("68%", "15%", "38%"),
        (..=260, Some(_)) => ("61%", "23%", "30%"),
        (..=420, _) => ("55%", "30%", "25%"),
        _ => ("46%", "38%", "20%"),
    };
    let lines = if roles.stats.len() > 5 { roles.stats.len().div_ceil(2) } else { roles.stats.len() };
    let widest = roles.cost.and_then(|column| distinct_cells(game, column).map(signs).max());
    let wide = (widest.unwrap_or(0).saturating_sub(2) * 3).min(12) as f64;
    [
        ("SPLIT", format!("{split} - {foot}")),
        ("TEXT", text.to_owned()),
        ("PICTURE", if roles.art.is_some() { picture } else { "0%" }.to_owned()),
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
