//! The keys of game.toml. Their comments are the descriptions in its JSON Schema.

use super::PrintSettings;
use super::glossary::{ByLanguage, KeywordSettings};
use super::limit_settings::LimitSettings;
use super::packs::PackSettings;
use super::replace::Replacements;
use super::tts_table::{OneOrMore, TtsTable};
use super::written::{Pairs, Scalar, Written, toml_table};
use crate::diagnostic::Diagnostic;
use crate::table::Options;

toml_table! {
    /// A Cardwright game: its card tables, their templates and its decks.
    #[schemars(title = "game.toml", extend("required" = ["format", "cards"]))]
    GameSettings "game.toml" {
        /// The version of this file's format: 1.
        format "format": u32,
        /// Names the output folder, and the game in saves. It should never change. Default: the folder's name.
        id "id": String,
        /// The name that players see. Default: the id.
        name "name": String,
        /// A card size such as "poker", "bridge", "tarot" or "63mm x 88mm". Default: "poker".
        size "size": String,
        /// "portrait" or "landscape". Default: as the size is written.
        orientation "orientation": String,
        /// How much bleed finished card pictures have on each side, such as "0.125in". Default: none.
        picture_bleed "picture-bleed": Scalar,
        /// Ties the game to a rules checker: "blade", "crusaders", or a script of its own such as "rules.lua".
        rules "rules": String,
        /// The codes of the game's languages, such as ["en", "de"]. The first is the source.
        languages "languages": Vec<Written<String>>,
        /// Columns that patch notes and the site may show, though no face, tooltip or rule reads them.
        public_columns "public-columns": Vec<Written<String>>,
        /// The card tables.
        cards "cards": Vec<Written<TableSettings>>,
        /// The decks. Default: one deck of everything.
        decks "deck": Vec<Written<DeckSettings>>,
        /// What a player's deck may hold.
        deck_limits "deck-limits": LimitSettings,
        /// The kinds of booster pack.
        packs "pack": Vec<Written<PackSettings>>,
        /// Shorthand in cells, and what it stands for.
        replace "replace": Replacements,
        /// Old card ids and their new ones, so that saves and marks follow the card.
        renamed "renamed": Pairs,
        /// Terms and their texts, read in a template as glossary[term]. [glossary.de] translates the texts.
        glossary "glossary": ByLanguage,
        /// A table of keywords, with their colours and reminder texts.
        keywords "keywords": KeywordSettings,
        /// For each language, as in [words.de], the translations of words in templates, names and cells.
        words "words": ByLanguage,
        /// What a card says in Tabletop Simulator.
        tts "tts": TtsSettings,
        /// Settings for printing.
        print "print": PrintSettings,
        /// The table that is laid in Tabletop Simulator.
        table "table": TtsTable,
    }
}

toml_table! {
    /// A card table, or one sheet of a workbook.
    #[schemars(extend("required" = ["file"]))]
    TableSettings "[[cards]]" {
        /// A CSV, TSV, xlsx, xls, ods, JSON or YAML file.
        file "file": String,
        /// The sharing link of the Google Sheet that `cardwright pull` refreshes the file from.
        url "url": String,
        /// A template's name, or a finished picture. It may hold expressions. Default: the generic template.
        template "template": String,
        /// A picture, or a template that sees the card's row. It may hold expressions. Default: the generic back.
        back "back": String,
        /// For a box: the template of its two narrow sides. Its front and back are template and back.
        side "side": String,
        /// For a box: the template of its lid and its bottom. Default: that of its sides.
        top "top": String,
        /// "card", "token", "tile", "board", "die" (six rows to a die) or "box". Default: "card".
        kind "kind": String,
        /// "rectangle", "round", "hex" or, for a token, the "outline" of its picture. Default: "rectangle".
        shape "shape": String,
        /// The size of this table's cards or pieces. One length is both sides. Default: the game's, or its kind's.
        size "size": String,
        /// "portrait" or "landscape". Default: the game's.
        orientation "orientation": String,
        /// How much bleed this table's finished pictures have on each side. Default: the game's.
        picture_bleed "picture-bleed": Scalar,
        /// A sheet's name, or its number from 1.
        sheet "sheet": Scalar,
        /// The encoding of a text file, such as "windows-1252" or "cp850".
        encoding "encoding": String,
        /// "comma", "semicolon", "tab", "pipe", "none" or one character.
        separator "separator": String,
        /// The first row is a card. The columns are then "Column 1", "Column 2" and so on.
        no_header "no-header": bool,
        /// The number of the row that holds the headings.
        header_row "header-row": u32,
        /// The column of ids: a heading, a number from 1, or "none".
        id_column "id-column": Scalar,
        /// The column of names: a heading, a number from 1, or "none".
        name_column "name-column": Scalar,
        /// The column that gives the number of copies: a heading, a number from 1, or "none".
        copies_column "copies-column": Scalar,
    }
}

toml_table! {
    /// A deck.
    DeckSettings "[[deck]]" {
        /// Default: the game's name.
        name "name": String,
        /// Takes only the rows of this sheet or file, or of these.
        from "from": OneOrMore,
        /// "bag" or "infinite-bag": what Tabletop Simulator keeps it in.
        container "container": String,
        /// Takes only the cards for which this expression is true.
        condition "where": String,
        /// A deck list, which gives the cards and their copies.
        list "list": String,
        /// Makes a deck for each value of this column.
        split_by "split-by": String,
        /// How many of this deck the game has. Default: 1.
        count "count": u32,
        /// Whether it is a player's deck, which must keep to [deck-limits]. Default: true if it has a list.
        limits "limits": bool,
    }
}

toml_table! {
    /// Each value may hold expressions.
    TtsSettings "[tts]" {
        /// Default: the card's name.
        name "name": String,
        /// The tooltip. Default: the card's rules text.
        description "description": String,
        /// Tags, for scripts and snap points.
        tags "tags": Vec<Written<String>>,
        /// Notes that only the game master sees.
        gm_notes "gm-notes": String,
    }
}

impl TableSettings {
    pub fn options(&self) -> Options {
        let choice = |choice: &Option<Written<Scalar>>| choice.as_ref().map(|choice| choice.0.clone());
        Options {
            sheet: choice(&self.sheet),
            encoding: self.encoding.as_deref().cloned(),
            separator: self.separator.as_deref().cloned(),
            no_header: self.no_header.as_deref() == Some(&true),
            header_row: self.header_row.as_deref().map(|&row| row as usize),
            id_column: choice(&self.id_column),
            name_column: choice(&self.name_column),
            copies_column: choice(&self.copies_column),
        }
    }
}

/// The items of a list that may be absent.
pub fn each<T>(list: &Option<Written<Vec<T>>>) -> &[T] {
    list.as_deref().map_or(&[], Vec::as_slice)
}

impl Written<TableSettings> {
    pub fn path(&self) -> Result<&Written<String>, Diagnostic> {
        let no_file = || self.span.error("[[cards]] has no file").hint("add a line such as file = \"cards.csv\"");
        self.file.as_ref().ok_or_else(no_file)
    }
}

/// The JSON Schema of game.toml.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(GameSettings).into()
}
