//! Reads layers, paragraphs and styles.

use std::sync::Arc;

use super::extend::DEEPEST;
use super::formula::Plain;
use super::keys::{ANY, KEYS, Keys, Owners, PARAGRAPH, UNSTYLED};
use super::names::{NAME_KEY, layer_name};
use super::property::{Kind, Property};
use super::values::LayerType;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::document::{Entry, Node, Span};

#[derive(Debug)]
pub struct Layer {
    pub kind: LayerType,
    /// Its id, or else its type.
    pub label: Arc<str>,
    /// Unlike any other layer's: see [`layer_name`].
    pub name: String,
    pub span: Span,
    pub keys: Keys,
    /// Of a group.
    pub layers: Vec<Layer>,
    /// Of text.
    pub paragraphs: Vec<Keys>,
}

pub struct Reader<'a> {
    pub style_names: Vec<&'a str>,
    pub faults: &'a mut Diagnostics,
}

impl Reader<'_> {
    pub fn layers(&mut self, list: Option<&Node>, depth: usize) -> Vec<Layer> {
        let nodes = list.map_or(&[][..], Node::items);
        let read = |node| {
            let layer = self.layer(node, depth);
            self.faults.keep(layer)
        };
        nodes.iter().filter_map(read).collect()
    }

    fn layer(&mut self, node: &Node, depth: usize) -> Result<Layer, Diagnostic> {
        if depth == DEEPEST {
            return Err(node.span.error(format!("groups nest past the limit of {DEEPEST}")));
        }
        let entries = node.entries()?;
        let type_node = node.get("type").ok_or_else(|| missing_type(node))?;
        let type_name = type_node.text()?;
        let kind =
            LayerType::parse(&Plain::Text(type_name.to_owned())).map_err(|fault| fault.at(type_node.span.place()))?;
        let structural: &[&str] = match kind {
            LayerType::Group => &["type", "id", "layer", "order"],
            LayerType::Text => &["type", "id", "paragraph"],
            _ => &["type", "id"],
        };
        let owner = format!("{} {type_name} layer", if type_name.starts_with(['e', 'i']) { "an" } else { "a" });
        let keys = self.keys(entries, kind.owner(), &owner, structural);
        let part = |key: &str| node.get(key).filter(|_| structural.contains(&key));
        let paragraphs = part("paragraph").map_or(&[][..], Node::items);
        if let (Some(text), Some(_)) = (&keys.text, paragraphs.first()) {
            self.faults
                .push(text.span.error("a layer has either text or paragraphs").hint("make this a paragraph too"));
        }
        Ok(Layer {
            kind,
            label: node.get("id").and_then(Node::scalar).unwrap_or_else(|| type_name.to_owned()).into(),
            name: layer_name(node).unwrap_or_default().to_owned(),
            span: node.span.clone(),
            keys,
            layers: self.layers(part("layer"), depth + 1),
            paragraphs: paragraphs.iter().filter_map(|node| self.table(node, PARAGRAPH, "a paragraph")).collect(),
        })
    }

    pub fn style(&mut self, node: &Node) -> Option<Keys> {
        for entry in node.entries().into_iter().flatten().filter(|entry| UNSTYLED.contains(&entry.key.as_str())) {
            let fault = entry.key_span.error(format!("a style cannot have \"{}\"", entry.key));
            self.faults.push(fault.hint("move it to the layer"));
        }
        self.table(node, ANY, "a style")
    }

    fn table(&mut self, node: &Node, owners: Owners, owner: &str) -> Option<Keys> {
        let entries = self.faults.keep(node.entries())?;
        Some(self.keys(entries, owners, owner, &[]))
    }

    fn keys(&mut self, entries: &[Entry], owners: Owners, owner: &str, structural: &[&str]) -> Keys {
        let allowed = || KEYS.iter().filter(|key| key.owners & owners != 0);
        let mut keys = Keys::default();
        for entry in entries.iter().filter(|entry| entry.key != NAME_KEY && !structural.contains(&entry.key.as_str())) {
            self.faults.keep(match allowed().find(|key| key.name == entry.key) {
                Some(key) => keys.set(key, &entry.node),
                None => Err(entry.unknown(owner, allowed().map(|key| key.name).chain(structural.iter().copied()))),
            });
        }
        if let Some(style) = &keys.style
            && let Property::Fixed(name) = &style.value
            && !self.style_names.contains(&name.as_str())
        {
            self.faults.push(unknown_style(name, self.style_names.iter().copied()).at(style.span.place()));
            keys.style = None;
        }
        keys
    }
}

pub fn unknown_style<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let fault = Diagnostic::error(format!("there is no style \"{name}\""));
    fault.hint(format!("add a [style.{name}] to the template")).suggest(name, known)
}

fn missing_type(layer: &Node) -> Diagnostic {
    let hint = match layer.get("id") {
        Some(_) => "add its type; or, to change a layer of the template that this extends, check the id",
        None => "add type = \"rect\", \"ellipse\", \"path\", \"image\", \"text\" or \"group\"",
    };
    layer.span.error("this layer has no type").hint(hint)
}
