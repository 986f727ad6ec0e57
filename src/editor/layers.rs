//! Adds, copies, restacks and deletes layers.

use serde_json::{Value, json};
use toml_edit::Table;

use super::boxes::{PLACING, plus};
use super::change::Change;
use super::outline::{formulas, names_in, parts};
use super::tables::{self, json_of, put, table_of};
use super::{Keys, Outcome, gone};
use crate::diagnostic::Diagnostic;
use crate::document::Node;
use crate::files::safe_name;
use crate::template::layer_name;
use crate::units::MM;

/// A layer among the others of its group.
struct Stack<'a> {
    group: &'a Node,
    layers: &'a [Node],
    place: usize,
}

fn without_ids(mut layer: Value) -> Value {
    if let Some(keys) = layer.as_object_mut() {
        keys.shift_remove("id");
        for inner in keys.get_mut("layer").and_then(Value::as_array_mut).into_iter().flatten() {
            *inner = without_ids(inner.take());
        }
    }
    layer
}

fn with_id(id: &str, layer: Value) -> Table {
    let mut keys = Keys::from_iter([("id".to_owned(), id.into())]);
    keys.extend(without_ids(layer).as_object().cloned().unwrap_or_default());
    table_of(&keys.into())
}

impl<'a> Change<'a> {
    fn stack(&self, name: &str) -> Outcome<Stack<'a>> {
        let line = self.opened.line_of(name)?;
        let (group, layers) = (line[line.len() - 2], parts(line[line.len() - 2], "layer"));
        Ok(Stack { group, layers, place: layers.iter().position(|it| layer_name(it) == Some(name)).ok_or_else(gone)? })
    }

    /// One that no layer has, nor any of `also`.
    fn new_id(&self, like: &str, also: &[String]) -> String {
        let like = safe_name(like).to_lowercase();
        let numbered = like.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = Some(numbered.map_or(&*like, |(stem, _)| stem)).filter(|stem| !stem.is_empty()).unwrap_or("layer");
        let mut ids = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") });
        ids.find(|id| self.opened.line_of(id).is_err() && !also.contains(id)).unwrap_or_default()
    }

    fn id_for(&self, layer: &Node, also: &[String]) -> String {
        let id = layer.get("id").and_then(Node::scalar).filter(|id| !id.contains('/'));
        self.new_id(&id.or_else(|| layer.get("type")?.scalar()).unwrap_or_default(), also)
    }

    /// Where the file has a run of a group's layers, if their order there is all that stacks them.
    fn own_run(&mut self, group: &Node, run: &[Node]) -> Option<Vec<Vec<usize>>> {
        let (opened, group) = (self.opened, self.opened.own_path(group)?);
        let own = |layer| opened.own_path(layer).filter(|path| opened.is_own(layer) && path[..path.len() - 1] == group);
        let paths = run.iter().map(own).collect();
        if self.table(&group).ok()?.contains_key("order") { None } else { paths }
    }

    /// The names of a group's layers for its `order`. The file's own get ids, as their places may change.
    fn lasting_names(&mut self, layers: &[Node], also: &[String]) -> Outcome<Vec<String>> {
        let mut names = also.to_vec();
        for layer in layers {
            let mut name = layer_name(layer).unwrap_or_default().to_owned();
            if self.opened.is_own(layer) && layer.get("id").and_then(Node::scalar).is_none_or(|id| id != name) {
                name = self.id_for(layer, &names);
                let path = self.path(layer)?;
                put(self.table(&path)?, "id", &name.as_str().into());
            }
            names.push(name);
        }
        Ok(names.split_off(also.len()))
    }

    pub(super) fn add(&mut self, id: &str, keys: &Keys) -> Outcome {
        let layer = with_id(&self.new_id(id, &[]), keys.clone().into());
        tables::insert(&mut self.document, &[], None, layer).map(drop).ok_or_else(gone)
    }

    pub(super) fn duplicate(&mut self, name: &str) -> Outcome {
        let Stack { group, layers, place } = self.stack(name)?;
        let (id, mut copy) = (self.id_for(&layers[place], &[]), json_of(&layers[place]));
        // So that it can be seen to be there.
        for length in copy.get_mut("box").and_then(Value::as_array_mut).into_iter().flatten().take(2) {
            *length = plus(length, 2.0);
        }
        let beside = self.own_run(group, &layers[place..=place]).and_then(|paths| Some(paths[0].last()? + 1));
        let path = self.path(group)?;
        if beside.is_none() && place + 1 < layers.len() {
            let mut order = self.lasting_names(layers, std::slice::from_ref(&id))?;
            order.insert(place + 1, id.clone());
            put(self.table(&path)?, "order", &order.into());
        }
        tables::insert(&mut self.document, &path, beside, with_id(&id, copy)).map(drop).ok_or_else(gone)
    }

    pub(super) fn reorder(&mut self, name: &str, to: usize) -> Outcome {
        let Stack { group, layers, place } = self.stack(name)?;
        let to = to.min(layers.len() - 1);
        if to == place {
            return Ok(());
        }
        if let Some(mut paths) = self.own_run(group, &layers[place.min(to)..=place.max(to)]) {
            if to < place {
                paths.reverse();
            }
            let (&there, group) = paths[paths.len() - 1].split_last().ok_or_else(gone)?;
            let layer = self.remove(&paths[0])?;
            return tables::insert(&mut self.document, group, Some(there), layer).map(drop).ok_or_else(gone);
        }
        let mut order = self.lasting_names(layers, &[])?;
        let moved = order.remove(place);
        order.insert(to, moved);
        let path = self.path(group)?;
        put(self.table(&path)?, "order", &order.into());
        Ok(())
    }

    /// Takes one of the file's own layers out of it, and out of its group's `order`.
    fn lift(&mut self, name: &str) -> Outcome<Table> {
        let Stack { group, layers, place } = self.stack(name)?;
        if let Some(path) = self.opened.own_path(group) {
            tables::strike(self.table(&path)?, "order", &|known| known == name);
        }
        let path = self.path(&layers[place])?;
        self.remove(&path)
    }

    /// An inherited layer is only kept from being drawn.
    pub(super) fn delete(&mut self, name: &str) -> Outcome {
        let layer = self.layer(name)?;
        if !self.opened.is_own(layer) {
            return self.set(name, None, &Keys::from_iter([("when".to_owned(), json!(false))]));
        }
        self.lift(name)?;
        let lost = names_in(layer);
        tables::for_each_table(&mut self.document, &mut |table| {
            ["flow-around", "flow-inside"].iter().for_each(|key| tables::strike(table, key, &|id| lost.contains(id)));
        });
        Ok(())
    }

    pub(super) fn free(&mut self, name: &str) -> Outcome {
        let (line, layer, placed) = (self.opened.line_of(name)?, self.layer(name)?, self.placed(name)?);
        if line.iter().any(|layer| layer.get("repeat").is_some()) {
            let fault = Diagnostic::error("a repeated layer needs its group to place its copies");
            return Err(fault.hint("move the whole group instead"));
        }
        let frame = placed.frame;
        let lengths = [frame.x0, frame.y0, frame.width(), frame.height()].map(|points| plus(&json!(0), points / MM));
        let mut keys: Keys = PLACING.iter().map(|key| (key.to_string(), Value::Null)).collect();
        for setting in self.opened.settings(layer, None, &placed.scope).iter().filter(|it| it.style.is_some()) {
            let axis = ["width", "height"].iter().position(|key| *key == setting.entry.key);
            keys.extend(axis.map(|axis| (setting.entry.key.clone(), lengths[2 + axis].clone())));
        }
        keys.insert("box".to_owned(), lengths.to_vec().into());
        let tests = line.iter().filter_map(|layer| layer.get("when")).map(json_of);
        let tests: Vec<String> = tests
            .filter(|test| formulas("when", test) > 0)
            .filter_map(|test| Some(format!("({})", test.as_str()?)))
            .collect();
        if tests.len() > usize::from(layer.get("when").is_some()) {
            keys.insert("when".to_owned(), tests.join(" and ").into());
        }
        let mut table = if self.opened.is_own(layer) {
            self.lift(name)?
        } else {
            self.delete(name)?;
            with_id(&self.id_for(layer, &[]), json_of(layer))
        };
        keys.iter().for_each(|(key, value)| put(&mut table, key, value));
        tables::insert(&mut self.document, &[], None, table).map(drop).ok_or_else(gone)
    }
}
