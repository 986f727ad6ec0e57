//! The JSON Schema of a template, for editors.

use serde_json::{Map, Value, json};

use super::keys::{ANY, KEYS, LAYER, Owners, PARAGRAPH, UNSTYLED};
use super::property::Kind;
use super::values::LayerType;
use crate::document::FORMAT;

pub fn schema() -> Value {
    let list_of = |name: &str| json!({ "type": "array", "items": { "$ref": format!("#/definitions/{name}") } });
    let order = json!({ "type": "array", "items": { "type": "string" }, "description": "Layers' ids, from the back" });
    let mut layer = properties(LAYER);
    layer.insert("type".into(), LayerType::schema());
    layer.insert("id".into(), json!({ "type": "string", "description": "A name, for extends and for messages" }));
    layer.insert("layer".into(), list_of("layer"));
    layer.insert("order".into(), order.clone());
    layer.insert("paragraph".into(), list_of("paragraph"));
    let mut style = properties(ANY);
    style.retain(|key, _| !UNSTYLED.contains(&key.as_str()));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Cardwright template",
        "type": "object",
        "required": ["format"],
        "additionalProperties": false,
        "properties": {
            "format": { "const": FORMAT },
            "extends": { "type": "string", "description": "The template that this one builds on" },
            "drawn-for": { "type": "string", "description": "The card size that the lengths were written for" },
            "let": { "type": "object", "description": "Named values for expressions" },
            "glossary": { "type": "object", "additionalProperties": { "type": "string" } },
            "style": { "type": "object", "additionalProperties": closed(style) },
            "layer": list_of("layer"),
            "order": order,
        },
        "definitions": { "layer": closed(layer), "paragraph": closed(properties(PARAGRAPH)) },
    })
}

fn properties(owners: Owners) -> Map<String, Value> {
    let described = KEYS.iter().filter(|key| key.owners & owners != 0).map(|key| {
        let mut schema = (key.schema)();
        schema["description"] = key.meaning.into();
        (key.name.to_owned(), schema)
    });
    described.collect()
}

fn closed(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}
