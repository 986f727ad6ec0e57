//! Makes an edit in a template's text.

use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table};

use super::boxes::{PLACING, moved};
use super::merge::merge;
use super::outline::{formulas, parts};
use super::tables::{self, json_of, put, table_of};
use super::{Edit, Keys, Opened, Outcome, Question, gone};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::Node;
use crate::layout::{Draft, Placed};
use crate::template::layer_name;

/// A template while one edit is made to it.
pub(super) struct Change<'a> {
    pub opened: &'a Opened<'a>,
    pub document: DocumentMut,
    /// The card that the designer is looking at.
    draft: Draft,
}

impl Opened<'_> {
    /// The new text.
    pub fn edited(&self, edit: &Edit, card: usize) -> Result<String> {
        let document: DocumentMut = self.text.parse().map_err(|error| Diagnostic::error(format!("{error}")))?;
        let untouched = document.to_string();
        let mut change = Change { opened: self, document, draft: self.lay_out(card) };
        match edit {
            Edit::Move { layer, by, along } => along
                .iter()
                .try_for_each(|(other, by)| change.shift(other, *by))
                .and_then(|()| change.shift(layer, *by)),
            Edit::Set { layer, paragraph, keys } => change.set(layer, *paragraph, keys),
            Edit::Define { path, value } => change.define(path, value),
            Edit::Add { id, keys } => change.add(id, keys),
            Edit::Duplicate { layer } => change.duplicate(layer),
            Edit::Delete { layer } => change.delete(layer),
            Edit::Reorder { layer, to } => change.reorder(layer, *to),
            Edit::Free { layer } => change.free(layer),
        }?;
        // toml_edit gathers scattered dotted keys even where nothing was changed, and this puts them back.
        let text = change.document.to_string();
        Ok(merge(&untouched, &text, self.text).unwrap_or(text))
    }

    /// What to ask if the edit would put a constant in a formula's place.
    pub fn question(&self, edit: &Edit, card: usize) -> Option<Question> {
        let ask = |key: &str, old: &Node, new: &Value| {
            let written = json_of(old);
            (formulas(key, new) < formulas(key, &written)).then(|| Question::Formula { key: key.to_owned(), written })
        };
        match edit {
            Edit::Set { layer, paragraph, keys } => {
                let layer = *self.line_of(layer).ok()?.last()?;
                let paragraph = paragraph.and_then(|place| parts(layer, "paragraph").get(place));
                let settings = self.settings(layer, paragraph, &self.scope(card));
                let old = |key: &str| settings.iter().find(|setting| setting.entry.key == key);
                keys.iter().find_map(|(key, new)| ask(key, &old(key)?.entry.node, new))
            }
            Edit::Define { path, value } => ask(path.last()?, self.node_at(path)?, value),
            Edit::Free { layer } => {
                let layer = self.line_of(layer).ok()?.pop()?;
                PLACING.iter().find_map(|key| ask(key, layer.get(key)?, &Value::Null))
            }
            // An inherited layer is deleted by its `when`, and its override may hold the only copy of that.
            Edit::Delete { layer } => {
                let layer = self.line_of(layer).ok()?.pop().filter(|layer| !self.is_own(layer))?;
                ask("when", layer.get("when").filter(|test| self.is_own(test))?, &Value::Null)
            }
            _ => None,
        }
    }

    fn node_at(&self, path: &[String]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |table, key| table.get(key))
    }

    /// The template, the groups that hold a layer, and last the layer.
    pub(super) fn line_of(&self, name: &str) -> Outcome<Vec<&Node>> {
        let path = path_to(&self.root, &|layer| layer_name(layer) == Some(name)).ok_or_else(gone)?;
        let mut line = vec![&self.root];
        for place in path {
            line.push(&parts(line[line.len() - 1], "layer")[place]);
        }
        Ok(line)
    }

    /// Where the template's own file has a layer, or overrides it.
    pub(super) fn own_path(&self, layer: &Node) -> Option<Vec<usize>> {
        if std::ptr::eq(layer, &self.root) {
            return Some(Vec::new());
        }
        let mark = |layer: &Node| layer.get("id").unwrap_or(layer).span.clone();
        path_to(&self.own, &|own| mark(own) == mark(layer))
    }
}

fn path_to(group: &Node, is_wanted: &dyn Fn(&Node) -> bool) -> Option<Vec<usize>> {
    parts(group, "layer").iter().enumerate().find_map(|(place, layer)| {
        let rest = if is_wanted(layer) { Vec::new() } else { path_to(layer, is_wanted)? };
        Some([vec![place], rest].concat())
    })
}

impl<'a> Change<'a> {
    pub fn layer(&self, name: &str) -> Outcome<&'a Node> {
        self.opened.line_of(name)?.pop().ok_or_else(gone)
    }

    pub fn placed(&self, name: &str) -> Outcome<&Placed> {
        let hidden = || Diagnostic::error("this card does not show that layer").hint("go to a card that does");
        self.draft.placed.iter().find(|placed| placed.layer == name).ok_or_else(hidden)
    }

    /// The place of a layer's table. An inherited layer that has none gets an override.
    pub fn path(&mut self, layer: &Node) -> Outcome<Vec<usize>> {
        if let Some(path) = self.opened.own_path(layer) {
            return Ok(path);
        }
        let table = table_of(&json!({ "id": layer_name(layer) }));
        Ok(vec![tables::insert(&mut self.document, &[], None, table).ok_or_else(gone)?])
    }

    pub fn table(&mut self, path: &[usize]) -> Outcome<&mut Table> {
        tables::layer_at(&mut self.document, path).ok_or_else(gone)
    }

    pub fn remove(&mut self, path: &[usize]) -> Outcome<Table> {
        let (&place, group) = path.split_last().ok_or_else(gone)?;
        let layers = tables::list(self.table(group)?, "layer").filter(|layers| place < layers.len());
        Ok(layers.ok_or_else(gone)?.remove(place))
    }

    fn shift(&mut self, name: &str, by: [f64; 4]) -> Outcome {
        let placed = self.placed(name)?;
        let keys = moved(placed, &self.opened.settings(self.layer(name)?, None, &placed.scope), by)?;
        self.set(name, None, &keys)
    }

    pub fn set(&mut self, name: &str, paragraph: Option<usize>, keys: &Keys) -> Outcome {
        let (opened, layer) = (self.opened, self.layer(name)?);
        let path = self.path(layer)?;
        let mut table = self.table(&path)?;
        if let Some(place) = paragraph {
            // An override replaces all of a layer's paragraphs.
            if !table.contains_key("paragraph") {
                let copies = parts(layer, "paragraph").iter().map(|paragraph| table_of(&json_of(paragraph)));
                table.insert("paragraph", Item::ArrayOfTables(copies.collect()));
            }
            table = tables::list(table, "paragraph").and_then(|list| list.get_mut(place)).ok_or_else(gone)?;
        }
        keys.iter().for_each(|(key, value)| put(table, key, value));
        let overrides_nothing = paragraph.is_none() && table.len() == 1 && !opened.is_own(layer);
        let has_remarks = table.decor().prefix().and_then(|text| text.as_str()).is_some_and(|text| text.contains('#'));
        if overrides_nothing && !has_remarks {
            self.remove(&path)?;
        }
        Ok(())
    }

    fn define(&mut self, path: &[String], value: &Value) -> Outcome {
        let unknown = || Diagnostic::error("there is no such name or style");
        let [top, name, inner @ ..] = path else { return Err(unknown()) };
        if top != "let" && top != "style" || inner.len() > 1 {
            return Err(unknown());
        }
        // An override replaces the whole of a named table.
        if let Some(base) = self.opened.node_at(&path[..2]).filter(|node| top == "let" && !self.opened.is_own(node)) {
            put(tables::table_at(&mut self.document, &path[..1]).ok_or_else(unknown)?, name, &json_of(base));
        }
        let table = tables::table_at(&mut self.document, &path[..path.len() - 1]).ok_or_else(unknown)?;
        put(table, &path[path.len() - 1], value);
        Ok(())
    }
}
