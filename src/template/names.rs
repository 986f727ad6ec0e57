//! Gives every layer a name by which a template that extends it can change it or, with `order`, restack it.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::Diagnostic;
use crate::document::{Entry, Node, Value};

/// Where a merged layer keeps its name. It is no key of a file.
pub const NAME_KEY: &str = "#name";

pub fn id(layer: &Node) -> Option<&str> {
    layer.get("id")?.text().ok()
}

/// Its id or, if it has none of its own, its group's name and its place there, as in `header/2`.
pub fn layer_name(layer: &Node) -> Option<&str> {
    layer.get(NAME_KEY)?.text().ok()
}

pub(super) fn name_and_order(root: &mut Node) -> Result<(), Diagnostic> {
    let mut taken = HashSet::new();
    gather_names(root, &mut taken);
    settle(root, &mut taken)
}

fn gather_names(group: &Node, names: &mut HashSet<String>) {
    for layer in group.get("layer").map_or(&[][..], Node::items) {
        names.extend(layer_name(layer).map(str::to_owned));
        gather_names(layer, names);
    }
}

fn settle(group: &mut Node, taken: &mut HashSet<String>) -> Result<(), Diagnostic> {
    let group_name = layer_name(group).unwrap_or_default().to_owned();
    let Value::Table(entries) = &mut group.value else { return Ok(()) };
    let order = entries.iter().position(|entry| entry.key == "order").map(|at| entries.remove(at).node);
    let layers = match entries.iter_mut().find(|entry| entry.key == "layer").map(|entry| &mut entry.node) {
        Some(Node { value: Value::List(layers), .. }) => &mut layers[..],
        Some(only) => std::slice::from_mut(only),
        None => &mut [],
    };
    for (place, layer) in (1..).zip(layers.iter_mut()) {
        if layer_name(layer).is_none() {
            let own = id(layer).map(str::to_owned).filter(|id| !id.is_empty() && taken.insert(id.clone()));
            let value = Value::Text(own.unwrap_or_else(|| format!("{group_name}/{place}")));
            if let Node { value: Value::Table(entries), span } = layer {
                let node = Node { value, span: span.clone() };
                entries.push(Entry { key: NAME_KEY.to_owned(), key_span: span.clone(), node });
            }
        }
        settle(layer, taken)?;
    }
    order.map_or(Ok(()), |order| restack(layers, &order))
}

/// The layers that `order` names change places among themselves, and the others stay.
fn restack(layers: &mut [Node], order: &Node) -> Result<(), Diagnostic> {
    let mut places: HashMap<&str, usize> =
        layers.iter().enumerate().filter_map(|(place, layer)| Some((layer_name(layer)?, place))).collect();
    let mut named = Vec::new();
    for item in order.items() {
        let name = item.text()?;
        named.push(places.remove(name).ok_or_else(|| {
            let fault = item.span.error(format!("there is no layer \"{name}\" here to put in order"));
            fault.suggest(name, layers.iter().filter_map(layer_name).filter(|known| places.contains_key(known)))
        })?);
    }
    let moved: Vec<Node> = named.iter().map(|&place| layers[place].clone()).collect();
    named.sort_unstable();
    named.into_iter().zip(moved).for_each(|(place, layer)| layers[place] = layer);
    Ok(())
}
