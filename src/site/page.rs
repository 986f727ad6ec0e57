//! The site's HTML, its one script and its one style sheet.

use std::collections::HashMap;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use quick_xml::escape::escape;

use super::Edition;
use super::files::Files;
use super::pictures::Pictures;
use super::words::said;
use crate::diagnostic::Result;
use crate::game::{Game, Kind};
use crate::language::Language;
use crate::layout::Side;
use crate::rulebook::{self, Address, Rulebook};

macro_rules! files {
    ($($path:literal)*) => { [$(($path, include_str!($path))),*] };
}

/// Each comes after those that it imports. The first four are the designer's page's.
const MODULES: [(&str, &str); 15] = files! {
    "../serve/pages/dom.js" "../serve/pages/designer/search.js" "../serve/pages/designer/finder.js"
    "../serve/pages/designer/tiles.js"
    "page/game.js" "page/views.js" "page/deck.js" "page/limits.js" "page/stepper.js" "page/gallery.js" "page/curve.js"
    "page/builder.js" "page/changes.js" "page/closeup.js" "page/main.js"
};
const STYLES: [(&str, &str); 5] = files! {
    "../serve/pages/base.css" "../serve/pages/frame.css" "../serve/pages/designer/closeup.css"
    "page/page.css" "page/builder.css"
};
/// `{{=name}}` stands for a value, and `{{Words}}` for a phrase of words.tsv.
const TEMPLATE: &str = include_str!("page/index.html");

/// The addresses of what every language shares.
pub struct Page {
    script: String,
    style: String,
}

/// `index`, or `index.de`.
pub fn in_language(stem: &str, translation: Option<&Language>) -> String {
    translation.map_or(stem.to_owned(), |language| format!("{stem}.{language}"))
}

impl Page {
    pub fn new(files: &Files) -> Result<Self> {
        let script: String = MODULES.iter().map(|(path, text)| module(path, text)).collect();
        // The site has no font of its own, which would be a third of its first screen.
        let styles = STYLES.iter().map(|(_, text)| *text).chain([rulebook::CSS]).flat_map(str::lines);
        let style: Vec<&str> = styles.filter(|line| !line.starts_with("@font-face")).collect();
        Ok(Self {
            script: files.put("site.js", &format!("\"use strict\";\nconst modules = {{}};\n{script}"))?,
            style: files.put("site.css", &style.join("\n"))?,
        })
    }

    /// Writes index.html and, with the same frame and script, rules.html.
    pub fn write(
        &self,
        edition: &Edition,
        (data, has_changes): (&str, bool),
        pictures: &mut Pictures,
        files: &Files,
    ) -> Result<()> {
        let game = edition.game;
        let file = |stem| in_language(stem, game.languages.translation()) + ".html";
        let name = game.translated(&game.name);
        let first = (0..game.cards.len()).find(|card| game.kind(*card) == Kind::Card).or(Some(0));
        let emblem =
            first.and_then(|card| edition.cards.get(card)).map(|sides| pictures.small_side(&sides.back).small());
        let rules = edition.rulebook.map(|book| ("rules", file("index"), rules(edition, book, pictures)));
        for (stem, home, rules) in [("index", String::new(), String::new())].into_iter().chain(rules) {
            let tab = |view, address: String, words| {
                format!("<a href=\"{address}\" data-view=\"{view}\">{}</a>", escape(said(game, words)))
            };
            let changes = has_changes.then(|| tab("changes", format!("{home}#changes"), "Changes"));
            let tabs = changes.into_iter().chain(edition.rulebook.map(|_| tab("rules", file("rules"), "Rules")));
            let title = if rules.is_empty() { name.to_string() } else { format!("{} · {name}", said(game, "Rules")) };
            let values = HashMap::from([
                ("language", game.languages.code().unwrap_or("en").to_owned()),
                ("languages", languages(game, stem)),
                ("title", escape(title).into_owned()),
                ("name", escape(&*name).into_owned()),
                ("emblem", emblem.clone().unwrap_or_default()),
                ("style", self.style.clone()),
                ("script", self.script.clone()),
                ("data", data.to_owned()),
                ("tabs", tabs.collect()),
                ("home", home),
                ("rules", rules),
            ]);
            files.put(&file(stem), &filled(game, &values))?;
        }
        Ok(())
    }
}

/// In one pass, so that braces in a value stay as they are.
fn filled(game: &Game, values: &HashMap<&str, String>) -> String {
    let parts = TEMPLATE.split("{{").map(|part| match part.split_once("}}") {
        Some((key, rest)) if let Some(name) = key.strip_prefix('=') => values[name].clone() + rest,
        Some((phrase, rest)) => escape(said(game, phrase)).into_owned() + rest,
        None => part.to_owned(),
    });
    parts.collect()
}

/// An option for each, by its own name, that leads to the same page in that language.
fn languages(game: &Game, stem: &str) -> String {
    let options = game.languages.all.iter().enumerate().map(|(index, language)| {
        let page = in_language(stem, Some(language).filter(|_| index > 0));
        let selected = if Some(language) == game.languages.current() { " selected" } else { "" };
        let name = language.spellings().get(2).copied().unwrap_or(language.code());
        format!("<option value=\"{page}.html\" lang=\"{language}\"{selected}>{name}</option>")
    });
    options.collect()
}

fn rules(Edition { game, cards, .. }: &Edition, book: &Rulebook, pictures: &mut Pictures) -> String {
    book.html(&mut |wanted| match wanted {
        Address::CardPicture(card, Side::Face) => pictures.side(&cards[card].face).large(),
        Address::CardPicture(card, Side::Back) => pictures.side(&cards[card].back).large(),
        Address::CardPage(card) if game.kind(card) == Kind::Box => String::new(),
        Address::CardPage(card) => format!("#card/{}", utf8_percent_encode(&game.cards[card].id, NON_ALPHANUMERIC)),
        Address::Icon(picture) => pictures.icon(picture),
        Address::Picture(picture) => pictures.figure(picture),
    })
}

/// A module as a plain script. Ours import with `import { a } from "path";` on one line, and export declarations.
fn module(path: &str, text: &str) -> String {
    let file = |path: &str| path.rsplit('/').next().unwrap_or(path).trim_end_matches(['"', ';']).to_owned();
    let (mut body, mut exported) = (String::new(), Vec::new());
    for line in text.lines() {
        if let Some((names, from)) = line.strip_prefix("import ").and_then(|rest| rest.split_once(" from ")) {
            body += &format!("const {names} = modules[\"{}\"];", file(from));
        } else if let Some(declaration) = line.strip_prefix("export ") {
            exported.extend(declaration.trim_start_matches("async ").split([' ', '(']).nth(1));
            body += declaration;
        } else {
            body += line;
        }
        body.push('\n');
    }
    format!("\nmodules[\"{}\"] = (() => {{\n{body}return {{ {} }};\n}})();\n", file(path), exported.join(", "))
}
