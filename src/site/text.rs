//! A text with its looks and icons, as the page's script takes it: never as HTML.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::Serialize;

use super::pictures::Pictures;
use crate::game::Game;
use crate::layout::Typesetter;
use crate::markup::Inline;

/// `Rich` in page/game.js.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Rich {
    Plain(String),
    Runs(Vec<Run>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Run {
    Plain(String),
    /// The tags are names of HTML elements.
    Styled {
        text: String,
        tags: Vec<&'static str>,
    },
    Icon {
        icon: String,
    },
}

pub struct Texts<'a> {
    game: &'a Game,
    pub pictures: &'a mut Pictures,
    typesetter: OnceCell<Typesetter>,
    /// Each that a text has named, with its address if there is such an icon.
    pub icons: BTreeMap<String, Option<String>>,
}

impl<'a> Texts<'a> {
    pub fn new(game: &'a Game, pictures: &'a mut Pictures) -> Self {
        Self { game, pictures, typesetter: OnceCell::new(), icons: BTreeMap::new() }
    }

    pub fn rich(&mut self, text: &[Inline]) -> Rich {
        let mut runs = Vec::new();
        for inline in text {
            let tags = if let Inline::Text { look, .. } = inline { look.tags().collect() } else { Vec::new() };
            match (inline, runs.last_mut()) {
                (Inline::Icon(name, _), _) => runs.push(self.icon(name)),
                _ if !tags.is_empty() => runs.push(Run::Styled { text: inline.text().to_owned(), tags }),
                (_, Some(Run::Plain(before))) => *before += inline.text(),
                _ => runs.push(Run::Plain(inline.text().to_owned())),
            }
        }
        match &mut runs[..] {
            [] => Rich::Plain(String::new()),
            [Run::Plain(text)] => Rich::Plain(std::mem::take(text)),
            _ => Rich::Runs(runs),
        }
    }

    fn icon(&mut self, name: &str) -> Run {
        self.icons.entry(name.to_owned()).or_insert_with(|| {
            let picture = self.typesetter.get_or_init(|| Typesetter::new(self.game)).icon(name).ok()?;
            Some(self.pictures.icon(&picture))
        });
        Run::Icon { icon: name.to_owned() }
    }
}

/// An icon is its name.
pub fn words(text: &[Inline]) -> String {
    text.iter().map(|inline| if let Inline::Icon(name, _) = inline { name } else { inline.text() }).collect()
}
