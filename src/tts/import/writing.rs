//! The text files of an imported game: game.toml, a card table for each size, deck lists and cards' scripts.

use std::fmt::Write;

use super::pictures::Cuttings;
use super::{Card, Import};
use crate::expr::Piece;
use crate::files::safe_name;
use crate::game::{GAME_FILE, UniqueNames, id_from};
use crate::markup;
use crate::tts::form::CARD_LENGTH;
use crate::tts::{bbcode, texts};
use crate::units::{CARD_SIZES, MM, POKER, Size};

/// How far a cell's shape may be from a card size's and still be taken for it.
const SHAPE_TOLERANCE: f64 = 0.03;

impl Import {
    /// (path, text), with game.toml last. `folder_name` gives the game its id.
    pub fn files(&self, cuttings: &Cuttings, folder_name: &str) -> Vec<(String, String)> {
        let name = if self.name.is_empty() { folder_name } else { &self.name };
        let mut toml = format!("format = 1\nid = {}\nname = {}\n", quoted(&id_from(folder_name)), quoted(name));
        let mut files = Vec::new();
        for (number, (size, cards)) in (1..).zip(self.by_size(cuttings)) {
            let file = if number == 1 { "cards.csv".to_owned() } else { format!("cards-{number}.csv") };
            let size = size_keys(size);
            let _ = write!(toml, "\n[[cards]]\nfile = \"{file}\"\nseparator = \"comma\"\nheader-row = 1\n{size}");
            toml += "template = \"{{ face }}\"\nback = \"{{ back }}\"\n";
            files.push((file, self.table(&cards)));
        }
        let mut list_names = UniqueNames::default();
        for deck in &self.decks {
            let _ = write!(toml, "\n[[deck]]\nname = {}\n", quoted(&deck.name));
            if deck.count > 1 {
                let _ = writeln!(toml, "count = {}", deck.count);
            }
            if self.decks.len() > 1 || deck.count > 1 {
                let name = Some(safe_name(&deck.name)).filter(|name| !name.is_empty()).unwrap_or("deck".to_owned());
                let list =
                    format!("decks/{}.txt", if list_names.claim(&name) { name } else { list_names.numbered(&name) });
                let _ = writeln!(toml, "list = {}", quoted(&list));
                let lines = deck.cards.iter().map(|(card, copies)| format!("{copies} \"{}\"\n", self.cards[*card].id));
                files.push((list, lines.collect()));
            }
        }
        toml += "\n[tts]\ndescription = \"{{ text }}\"\ntags = [\"{{ tags }}\"]\ngm-notes = \"{{ gm_notes }}\"\n";
        let scripted = self.cards.iter().filter(|card| !card.said.script.is_empty());
        files.extend(scripted.map(|card| (format!("scripts/{}.lua", card.id), card.said.script.clone())));
        files.push((GAME_FILE.to_owned(), toml));
        files
    }

    /// A card whose face is missing is taken to be of the first size, or else a poker card.
    fn by_size(&self, cuttings: &Cuttings) -> Vec<(Size, Vec<&Card>)> {
        let size = |card: &Card| Some(card_size(*cuttings.sizes.get(&self.cuts[&card.face])?, card.scale));
        let usual = self.cards.iter().find_map(size).unwrap_or(POKER);
        let mut tables: Vec<(Size, Vec<&Card>)> = Vec::new();
        for card in &self.cards {
            let size = size(card).unwrap_or(usual);
            let is_near = |other: Size| (other.width - size.width).hypot(other.height - size.height) < MM;
            match tables.iter_mut().find(|(other, _)| is_near(*other)) {
                Some((_, cards)) => cards.push(card),
                None => tables.push((size, vec![card])),
            }
        }
        tables
    }

    fn table(&self, cards: &[&Card]) -> String {
        let verbatim: Vec<[String; 3]> = cards.iter().map(|card| card.verbatim_cells()).collect();
        let is_used = [0, 1, 2].map(|column| verbatim.iter().any(|cells| !cells[column].is_empty()));
        // The byte order mark makes spreadsheet programs read it as UTF-8.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let mut row = |cells: [&str; 8], verbatim: [&str; 3]| {
            let verbatim = verbatim.into_iter().zip(is_used).filter_map(|(cell, is_used)| is_used.then_some(cell));
            let cells = cells.into_iter().chain(verbatim).map(never_a_formula);
            table.write_record(cells).expect("rows are equally long, and go to memory");
        };
        row(["id", "name", "copies", "text", "tags", "gm notes", "face", "back"], texts::VERBATIM_COLUMNS);
        for (Card { id, name, copies, said, face, back, .. }, verbatim) in cards.iter().zip(&verbatim) {
            let (text, tags) = (bbcode::as_markup(&said.description), said.tags.join("; "));
            let (face, back) = (&self.cuts[face], &self.cuts[back]);
            let verbatim = verbatim.each_ref().map(String::as_str);
            row([id, name, &copies.to_string(), &text, &tags, &said.gm_notes, face, back], verbatim);
        }
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    }
}

impl Card {
    /// Its name, tooltip and tags as the save has them, each only if a build would not give it back from its usual cell.
    fn verbatim_cells(&self) -> [String; 3] {
        let (said, read) = (&self.said, |cell: &str| markup::parse(&[Piece::Value(cell.to_owned())], &[]));
        let tooltip = bbcode::styled(&read(&bbcode::as_markup(&said.description)));
        let cells = [
            (texts::one_line(&read(&self.name)) != said.nickname, said.nickname.clone()),
            (tooltip != said.description, said.description.clone()),
            (said.tags.iter().any(|tag| tag.contains(texts::TAG_SEPARATORS)), said.tags.join("\n")),
        ];
        cells.map(|(is_needed, cell)| if is_needed { cell } else { String::new() })
    }
}

/// After a zero-width space a spreadsheet takes `=1+1` for text. Cardwright drops such a space when it reads a cell.
fn never_a_formula(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("\u{200b}{cell}") } else { cell.to_owned() }
}

/// A save does not say how large a card is in print, so it is as long as a poker card unless Cardwright scaled it.
fn card_size((width, height): (u32, u32), scale: Option<f64>) -> Size {
    let length = scale.map(|scale| scale * CARD_LENGTH).filter(|length| (5.0 * MM..=500.0 * MM).contains(length));
    let length = length.unwrap_or(POKER.height);
    let shape = f64::from(width.min(height)) / f64::from(width.max(height));
    let misfit = |size: &Size| (size.width / size.height / shape - 1.0).abs();
    let named = CARD_SIZES.iter().map(|(_, size)| *size).filter(|size| (size.height - length).abs() < 0.1 * MM);
    let named = named.filter(|size| misfit(size) < SHAPE_TOLERANCE).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    let to_half_mm = |points: f64| ((points / MM * 2.0).round() / 2.0).max(5.0) * MM;
    let upright = named.unwrap_or(Size::new(to_half_mm(length * shape), to_half_mm(length)));
    if width > height { upright.turned() } else { upright }
}

fn size_keys(size: Size) -> String {
    let name = CARD_SIZES.iter().find(|(_, named)| *named == size.portrait()).map(|(name, _)| (*name).to_owned());
    let orientation = if size.is_landscape() { "orientation = \"landscape\"\n" } else { "" };
    format!("size = \"{}\"\n{orientation}", name.unwrap_or_else(|| size.portrait().to_string()))
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_taken_for_the_nearest_card_size() {
        assert_eq!(size_keys(card_size((409, 585), None)), "size = \"poker\"\n");
        assert_eq!(size_keys(card_size((1425, 825), Some(1.508))), "size = \"tarot\"\norientation = \"landscape\"\n");
        assert_eq!(size_keys(card_size((300, 600), Some(f64::NAN))), "size = \"44.5mm x 89mm\"\n");
    }
}
