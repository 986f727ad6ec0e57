//! Changes a TOML document in place, so that its comments, its order and its other lines stay as they are.

use serde_json::Value as Json;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::document::{self, Node};
use crate::template::NAME_KEY;

pub fn json_of(node: &Node) -> Json {
    match &node.value {
        document::Value::Text(text) => text.as_str().into(),
        document::Value::Integer(number) => (*number).into(),
        document::Value::Float(number) => (*number).into(),
        document::Value::Bool(truth) => (*truth).into(),
        document::Value::List(items) => items.iter().map(json_of).collect(),
        document::Value::Table(entries) => {
            let written = entries.iter().filter(|entry| entry.key != NAME_KEY);
            written.map(|entry| (entry.key.clone(), json_of(&entry.node))).collect()
        }
    }
}

fn value_of(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Value::from),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(value_of).collect(),
        Json::Object(keys) => {
            keys.iter().map(|(key, item)| (key.as_str(), value_of(item))).collect::<InlineTable>().into()
        }
    }
}

/// A layer or a paragraph, with a heading for each of those inside it.
pub fn table_of(json: &Json) -> Table {
    let mut table = Table::new();
    json.as_object().into_iter().flatten().for_each(|(key, value)| match (key.as_str(), value) {
        ("layer" | "paragraph", _) => {
            let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            table.insert(key, Item::ArrayOfTables(parts.iter().map(table_of).collect()));
        }
        _ => put(&mut table, key, value),
    });
    table
}

/// Sets a key or, for `null`, removes it. Of a list or a table, only the parts that differ are written anew.
pub fn put(table: &mut dyn TableLike, key: &str, new: &Json) {
    if let (Some(old), Json::Object(keys)) = (table.get_mut(key).and_then(Item::as_table_like_mut), new) {
        let known: Vec<String> = old.iter().map(|(key, _)| key.to_owned()).collect();
        known.iter().filter(|key| !keys.contains_key(*key)).for_each(|key| drop(old.remove(key)));
        return keys.iter().for_each(|(key, value)| put(old, key, value));
    }
    match (table.get_mut(key), new) {
        (_, Json::Null) => drop(table.remove(key)),
        (Some(Item::Value(old)), _) => replace(old, new),
        _ => {
            // A key that began a heading or a dotted key is spaced for that.
            table.remove(key);
            table.insert(key, Item::Value(value_of(new)));
        }
    }
}

fn replace(old: &mut Value, new: &Json) {
    match (old, new) {
        (Value::Array(old), Json::Array(new)) if old.len() == new.len() => {
            old.iter_mut().zip(new).for_each(|(old, new)| replace(old, new));
        }
        (Value::String(old), Json::String(new)) if old.value() == new => {}
        (old, _) => {
            let decor = old.decor().clone();
            *old = value_of(new);
            *old.decor_mut() = decor;
        }
    }
}

/// Takes names out of a key that holds one or a list of them. The key goes with the last.
pub fn strike(table: &mut Table, key: &str, is_struck: &dyn Fn(&str) -> bool) {
    let is_struck = |value: &Value| value.as_str().is_some_and(is_struck);
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(Value::Array(names)) if !names.iter().any(is_struck) => {}
        Some(Value::Array(names)) if !names.iter().all(is_struck) => {
            names.retain(|name| !is_struck(name));
            names.fmt();
        }
        Some(names) if names.is_array() || is_struck(names) => drop(table.remove(key)),
        _ => {}
    }
}

/// The layers or paragraphs of a table. Any that are written another way become `[[key]]`.
pub fn list<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut ArrayOfTables> {
    if !table.contains_array_of_tables(key) {
        let old = table.remove(key).unwrap_or_default().into_array_of_tables();
        let list = old.unwrap_or_else(|single| single.into_table().into_iter().collect());
        table.insert(key, Item::ArrayOfTables(list));
    }
    table.get_mut(key)?.as_array_of_tables_mut()
}

/// The layer at those places from the top; with none, the template itself.
pub fn layer_at<'a>(document: &'a mut DocumentMut, path: &[usize]) -> Option<&'a mut Table> {
    path.iter().try_fold(document.as_table_mut(), |group, &place| list(group, "layer")?.get_mut(place))
}

/// Puts a layer among those of the group at `path`, or after them. Gives its place.
pub fn insert(document: &mut DocumentMut, path: &[usize], place: Option<usize>, mut layer: Table) -> Option<usize> {
    let is_the_first = path.is_empty() && !document.contains_key("layer");
    let end = last_position(document.as_table());
    let layers = list(layer_at(document, path)?, "layer")?;
    let place = place.unwrap_or(layers.len()).min(layers.len());
    let ends_the_file = is_the_first || place == layers.len() && layers.iter().filter_map(last_position).max() == end;
    // Tables are written in the order of their positions. One that has none follows the table before it.
    for_each_table(&mut layer, &mut |table| table.set_position(None));
    layer.set_position(if is_the_first { end } else { layers.get(place).and_then(Table::position) });
    let remarks = document.trailing().as_str().unwrap_or_default().trim_end().to_owned();
    if ends_the_file && !remarks.is_empty() && layer.decor().prefix().is_none() {
        layer.decor_mut().set_prefix(format!("{remarks}\n\n"));
        document.set_trailing("");
    }
    list(layer_at(document, path)?, "layer")?.insert(place, layer);
    Some(place)
}

fn last_position(table: &Table) -> Option<isize> {
    let inner =
        table.iter().flat_map(|(_, item)| item.as_array_of_tables().into_iter().flatten().chain(item.as_table()));
    inner.map(last_position).max().flatten().max(table.position())
}

pub fn for_each_table(table: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
    visit(table);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => for_each_table(inner, visit),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| for_each_table(inner, visit)),
            _ => {}
        }
    }
}

/// The table at a path of keys, such as `[style.title]`, which is made if need be.
pub fn table_at<'a>(document: &'a mut DocumentMut, path: &[String]) -> Option<&'a mut dyn TableLike> {
    let top: &mut dyn TableLike = document.as_table_mut();
    path.iter().try_fold(top, |table, key| {
        let mut new = Table::new();
        new.set_implicit(true);
        table.entry(key).or_insert(Item::Table(new)).as_table_like_mut()
    })
}
