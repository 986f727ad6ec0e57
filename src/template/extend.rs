//! Follows `extends`, merging a template into those that it builds on.

use super::find::SearchPath;
use super::names::{id, layer_name, name_and_order};
use crate::diagnostic::Result;
use crate::document::{self, Entry, Node, Value};
use crate::files::Location;

pub const DEEPEST: usize = 64;

/// A template and those that it extends, as one document.
pub struct Merged {
    pub root: Node,
    /// From the template's own to the last base.
    pub files: Vec<Location>,
}

impl Merged {
    pub fn new(own: Node, search: &SearchPath) -> Result<Self> {
        let (mut files, mut overrides, mut root) = (vec![own.span.file().clone()], Vec::new(), own);
        while let Some(extends) = root.get("extends") {
            let base = search.find(extends.text()?.trim(), files.last());
            let base = base.map_err(|fault| fault.at(extends.span.place()))?;
            if files.contains(&base) {
                let circle: Vec<String> = files.iter().chain([&base]).map(Location::to_string).collect();
                let fault = extends.span.error(format!("the template extends itself: {}", circle.join(" → ")));
                return Err(fault.hint("remove one of these extends lines").into());
            }
            if files.len() == DEEPEST {
                let fault = extends.span.error(format!("templates extend each other past the limit of {DEEPEST}"));
                return Err(fault.into());
            }
            overrides.push(std::mem::replace(&mut root, document::read(&base)?));
            files.push(base);
        }
        name_and_order(&mut root)?;
        for over in overrides.into_iter().rev() {
            merge(&mut root, over, Level::Top);
            name_and_order(&mut root)?;
        }
        Ok(Self { root, files })
    }
}

#[derive(Clone, Copy)]
enum Level {
    Top,
    Styles,
    Layer,
    /// Each key replaces the base's whole.
    Keys,
}

fn merge(base: &mut Node, over: Node, level: Level) {
    let (Value::Table(entries), Value::Table(_)) = (&mut base.value, &over.value) else {
        *base = over;
        return;
    };
    let Value::Table(overrides) = over.value else { return };
    for entry in overrides {
        match entries.iter_mut().find(|known| known.key == entry.key) {
            Some(known) => merge_entry(known, entry, level),
            None => entries.push(entry),
        }
    }
}

fn merge_entry(base: &mut Entry, over: Entry, level: Level) {
    match (level, over.key.as_str()) {
        (Level::Top, "style") => merge(&mut base.node, over.node, Level::Styles),
        (Level::Top, "let" | "glossary") | (Level::Styles, _) => merge(&mut base.node, over.node, Level::Keys),
        (Level::Top | Level::Layer, "layer") => {
            base.node.value = Value::List(base.node.items().to_vec());
            merge_layers(&mut base.node, over.node.items());
        }
        _ => *base = over,
    }
}

fn merge_layers(base: &mut Node, layers: &[Node]) {
    let mut added = Vec::new();
    for layer in layers {
        match id(layer).and_then(|id| find_layer(base, id)) {
            Some(known) => merge(known, layer.clone(), Level::Layer),
            None => added.push(layer.clone()),
        }
    }
    if let Value::List(known) = &mut base.value {
        known.extend(added);
    }
}

/// Looks inside groups too.
fn find_layer<'a>(layers: &'a mut Node, wanted: &str) -> Option<&'a mut Node> {
    if [id(layers), layer_name(layers)].contains(&Some(wanted)) {
        return Some(layers);
    }
    match &mut layers.value {
        Value::List(layers) => layers.iter_mut().find_map(|layer| find_layer(layer, wanted)),
        Value::Table(entries) => find_layer(&mut entries.iter_mut().find(|entry| entry.key == "layer")?.node, wanted),
        _ => None,
    }
}
