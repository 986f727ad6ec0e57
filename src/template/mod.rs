//! A card's design as its author wrote it, parsed and validated. docs/templates.md describes the language.

mod extend;
mod find;
mod formula;
mod keys;
mod keywords;
mod layer;
mod named;
mod names;
mod paints;
mod property;
mod schema;
mod values;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::digest::{Digest, Feed};
pub use crate::document::Written;
use crate::document::{self, Entry, Node, Value};
use crate::files::Location;
use crate::scene::TemplateUsed;
use crate::units::Size;
pub use extend::Merged;
pub use find::SearchPath;
pub use formula::{Formula, Plain};
pub use keys::{Keys, Slot};
pub use keywords::Keywords;
pub use layer::Layer;
pub use named::NamedValue;
pub use names::{NAME_KEY, layer_name};
pub use paints::Fill;
pub use property::{Kind, Property};
pub use schema::schema;
pub use values::{Align, Case, Clip, Direction, Fit, Four, LayerBox, LayerType, Offset, VerticalAlign};

const TOP_KEYS: [&str; 8] = ["format", "extends", "drawn-for", "let", "glossary", "style", "layer", "order"];

#[derive(Debug, Default)]
pub struct Template {
    /// Its own file, then those that it extends.
    pub files: Vec<Location>,
    pub drawn_for: Option<Written<Property<Size>>>,
    pub lets: Vec<NamedValue>,
    pub glossary: Vec<(String, String)>,
    pub styles: Vec<(String, Keys)>,
    pub layers: Vec<Layer>,
    /// What its Scenes say of it.
    pub used: Option<Arc<TemplateUsed>>,
}

impl Template {
    /// Leaves out what is faulty, and adds that to `faults`, so that laying cards out can find the other faults.
    pub fn read(file: &Location, search: &SearchPath, faults: &mut Diagnostics) -> Result<Self> {
        Self::parse(&Merged::new(document::read(file)?, search)?, faults)
    }

    pub fn parse(Merged { root, files }: &Merged, faults: &mut Diagnostics) -> Result<Self> {
        for entry in root.entries()?.iter().filter(|entry| !TOP_KEYS.contains(&entry.key.as_str())) {
            faults.push(entry.unknown("a template", TOP_KEYS));
        }
        let [lets, glossary, styles] = ["let", "glossary", "style"]
            .map(|key| root.get(key).and_then(|table| faults.keep(table.entries())).unwrap_or_default());
        let drawn_for = root.get("drawn-for").and_then(|node| faults.keep(Written::read(node)));
        faults.0.extend(named::unread(lets, root, &files[0]));
        let lets = lets.iter().map(|entry| NamedValue::read(entry, faults)).collect();
        let term = |entry: &Entry| entry.node.text().map(|text| (entry.key.clone(), text.to_owned()));
        let glossary: Vec<_> = glossary.iter().filter_map(|entry| faults.keep(term(entry))).collect();
        let mut reader = layer::Reader { style_names: styles.iter().map(|style| style.key.as_str()).collect(), faults };
        let styles = styles.iter().filter_map(|entry| Some((entry.key.clone(), reader.style(&entry.node)?))).collect();
        let layers = reader.layers(root.get("layer"), 0);
        let mut said = Vec::new();
        TOP_KEYS
            .iter()
            .filter(|key| !["extends", "glossary"].contains(key))
            .flat_map(|key| root.get(key))
            .for_each(|node| feed(node, &mut said));
        let used = TemplateUsed { name: files[0].stem(), hash: Digest::of_bytes(&said), glossary: glossary.clone() };
        Ok(Self { files: files.clone(), drawn_for, lets, glossary, styles, layers, used: Some(Arc::new(used)) })
    }

    pub fn style(&self, name: &str) -> Option<&Keys> {
        self.styles.iter().find(|(known, _)| known == name).map(|(_, keys)| keys)
    }

    pub fn unknown_style(&self, name: &str) -> Diagnostic {
        layer::unknown_style(name, self.styles.iter().map(|(name, _)| name.as_str()))
    }
}

/// What a part of a template says, however it is spaced and whatever its comments. Marks store the hash of this.
fn feed(node: &Node, bytes: &mut Vec<u8>) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| feed(item, bytes)),
        Value::Table(entries) => entries.iter().for_each(|entry| {
            entry.key.feed(bytes);
            feed(&entry.node, bytes);
        }),
        _ => node.scalar().unwrap_or_default().feed(bytes),
    }
    bytes.push(0);
}
