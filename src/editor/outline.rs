//! A template as the page lists it: each layer's keys as they are written, and as they come out on one card.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::Opened;
use super::tables::json_of;
use crate::document::{Entry, Node};
use crate::expr::{Interpolation, Scope};
use crate::layout::Draft;
use crate::template::{Formula, NAME_KEY, Plain, layer_name};

type Fields = BTreeMap<String, Field>;

#[derive(Serialize)]
pub struct Outline {
    /// From the back.
    layers: Vec<Layer>,
    /// `[let]`, in its order.
    names: Vec<(String, Field)>,
    /// The style that all text starts from.
    lettering: Fields,
}

#[derive(Serialize)]
struct Layer {
    name: String,
    kind: String,
    /// The file that it comes from, unless that is the template's own.
    base: Option<String>,
    keys: Fields,
    layers: Vec<Layer>,
    paragraphs: Vec<Fields>,
}

#[derive(Serialize)]
struct Field {
    written: Value,
    /// On this card, with numbers and truth values as text. `null` if it cannot be worked out there.
    value: Value,
    /// The headings that it was made from.
    columns: Vec<String>,
    /// The template's own file sets it, on this very layer or paragraph.
    is_own: bool,
    style: Option<String>,
}

/// A key that applies to a layer, and the style that it comes by.
pub struct Setting<'a> {
    pub entry: &'a Entry,
    pub style: Option<String>,
}

pub fn parts<'a>(node: &'a Node, key: &str) -> &'a [Node] {
    node.get(key).map_or(&[], Node::items)
}

/// The names of a layer and of those in it.
pub fn names_in(layer: &Node) -> HashSet<&str> {
    parts(layer, "layer").iter().flat_map(names_in).chain(layer_name(layer)).collect()
}

/// How many formulas there are in the value of a key.
pub fn formulas(key: &str, value: &Value) -> usize {
    match value {
        Value::String(text) if matches!(key, "when" | "repeat") => {
            usize::from(!matches!(text.trim(), "true" | "false") && text.trim().parse::<f64>().is_err())
        }
        Value::String(text) => usize::from(Interpolation::is_needed(text)),
        Value::Array(items) => items.iter().map(|item| formulas("", item)).sum(),
        Value::Object(keys) => keys.values().map(|item| formulas("", item)).sum(),
        _ => 0,
    }
}

fn json_of_plain(plain: Plain) -> Value {
    match plain {
        Plain::Text(text) => text.into(),
        Plain::List(items) => items.into_iter().map(json_of_plain).collect(),
        Plain::Table(entries) => entries.into_iter().map(|(key, item)| (key, json_of_plain(item))).collect(),
    }
}

fn evaluate(node: &Node, scope: &Scope) -> Option<(Value, Vec<usize>)> {
    let traced = Formula::parse(node).ok()?.evaluate(scope).ok()?;
    Some((json_of_plain(Plain::new(&traced.value)), traced.columns))
}

impl Opened<'_> {
    /// What applies to a layer or one of its paragraphs. Of those with one key, the first wins.
    pub(super) fn settings<'a>(
        &'a self,
        layer: &'a Node,
        paragraph: Option<&'a Node>,
        scope: &Scope,
    ) -> Vec<Setting<'a>> {
        let style = |name: &str| Some((self.root.get("style")?.get(name)?, Some(name.to_owned())));
        let named = |(node, _): &(&Node, _)| style(evaluate(node.get("style")?, scope)?.0.as_str()?.trim());
        let is_text = layer.get("type").and_then(Node::scalar).is_some_and(|kind| kind.eq_ignore_ascii_case("text"));
        let starts = [paragraph.map(|node| (node, None)), Some((layer, None)), style("default").filter(|_| is_text)];
        let styles = self.design.template.styles.len();
        let tables = starts.into_iter().flat_map(|start| std::iter::successors(start, named).take(styles + 1));
        let settings = tables.flat_map(|(node, style)| {
            node.entries().unwrap_or_default().iter().map(move |entry| Setting { entry, style: style.clone() })
        });
        let of_the_layer_alone = |setting: &Setting| {
            let is_the_paragraphs = paragraph.and_then(|node| node.get(&setting.entry.key)).is_some();
            paragraph.is_some() && !is_the_paragraphs && matches!(&*setting.entry.key, "when" | "repeat" | "as")
        };
        let is_structure = |key: &str| matches!(key, "type" | "id" | "layer" | "paragraph" | NAME_KEY);
        settings.filter(|setting| !is_structure(&setting.entry.key) && !of_the_layer_alone(setting)).collect()
    }

    /// `draft` is the card laid out.
    pub fn outline(&self, card: usize, draft: &Draft) -> Outline {
        let (scope, headings) = (self.scope(card), &self.game.tables[self.game.cards[card].table].headings);
        let lister = Lister { opened: self, draft, headings };
        let fields = |table: Option<&Node>| -> Vec<(String, Field)> {
            let entries = table.and_then(|table| table.entries().ok()).unwrap_or_default();
            entries.iter().map(|entry| (entry.key.clone(), lister.field(&entry.node, &scope))).collect()
        };
        Outline {
            layers: lister.layers(&self.root, &scope),
            names: fields(self.root.get("let")),
            lettering: fields(self.root.get("style").and_then(|styles| styles.get("default"))).into_iter().collect(),
        }
    }
}

struct Lister<'a> {
    opened: &'a Opened<'a>,
    draft: &'a Draft,
    headings: &'a [String],
}

impl Lister<'_> {
    fn layers(&self, group: &Node, outer: &Scope) -> Vec<Layer> {
        let describe = |layer: &Node| {
            let name = layer_name(layer).unwrap_or_default().to_owned();
            let scope = self.draft.placed.iter().find(|placed| placed.layer == name).map_or(outer, |it| &it.scope);
            Layer {
                kind: layer.get("type").and_then(Node::scalar).unwrap_or_default().trim().to_lowercase(),
                base: (!self.opened.is_own(layer)).then(|| layer.span.file().to_string()),
                keys: self.fields(layer, None, scope),
                layers: self.layers(layer, scope),
                paragraphs: parts(layer, "paragraph").iter().map(|it| self.fields(layer, Some(it), scope)).collect(),
                name,
            }
        };
        parts(group, "layer").iter().map(describe).collect()
    }

    fn fields(&self, layer: &Node, paragraph: Option<&Node>, scope: &Scope) -> Fields {
        let mut fields = Fields::new();
        for Setting { entry, style } in self.opened.settings(layer, paragraph, scope) {
            fields.entry(entry.key.clone()).or_insert_with(|| {
                let field = self.field(&entry.node, scope);
                Field { is_own: field.is_own && paragraph.unwrap_or(layer).get(&entry.key).is_some(), style, ..field }
            });
        }
        fields
    }

    fn field(&self, node: &Node, scope: &Scope) -> Field {
        let (value, columns) = evaluate(node, scope).unwrap_or_default();
        let columns = columns.iter().filter_map(|&column| self.headings.get(column).cloned()).collect();
        Field { written: json_of(node), value, columns, is_own: self.opened.is_own(node), style: None }
    }
}
