//! Reads TOML values into Rust types that keep their place and describe themselves as a JSON Schema.

use std::collections::BTreeMap;

use schemars::json_schema;

use crate::diagnostic::Diagnostics;
pub use crate::document::Written;
use crate::document::{Node, Value};

pub trait FromNode: Sized {
    /// Gives nothing only after adding a fault.
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self>;
}

/// Text, or a number that stands for it.
#[derive(Clone, Debug)]
pub struct Scalar(pub String);

/// A table whose keys are the user's own, in the order written.
#[derive(Debug)]
pub struct Pairs(pub Vec<(String, Written<String>)>);

/// Declares a TOML table: a struct with an optional field for each key, which refuses any other key.
macro_rules! toml_table {
    ($(#[$meta:meta])* $name:ident $owner:literal { $($(#[$doc:meta])* $field:ident $key:literal: $type:ty,)* }) => {
        #[derive(Debug, Default, schemars::JsonSchema)]
        $(#[$meta])*
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $($(#[$doc])* #[schemars(rename = $key)] pub $field: Option<$crate::document::Written<$type>>,)*
        }

        impl $crate::game::written::FromNode for $name {
            fn from_node(node: &$crate::document::Node, faults: &mut $crate::diagnostic::Diagnostics) -> Option<Self> {
                let mut table = Self::default();
                for entry in faults.keep(node.entries())? {
                    match entry.key.as_str() {
                        $($key => table.$field = $crate::game::written::FromNode::from_node(&entry.node, faults),)*
                        _ => faults.push(entry.unknown($owner, [$($key),*])),
                    }
                }
                Some(table)
            }
        }
    };
}
pub(super) use toml_table;

impl<T: FromNode> FromNode for Written<T> {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        Some(Self { value: T::from_node(node, faults)?, span: node.span.clone() })
    }
}

impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        Some(node.items().iter().filter_map(|item| T::from_node(item, faults)).collect())
    }
}

impl FromNode for String {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        faults.keep(node.scalar().ok_or_else(|| node.span.error("this must be text in quotes")))
    }
}

impl FromNode for Scalar {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        String::from_node(node, faults).map(Self)
    }
}

impl FromNode for bool {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        let truth = node.scalar().and_then(|text| text.to_lowercase().parse().ok());
        faults.keep(truth.ok_or_else(|| node.span.error("this must be true or false")))
    }
}

impl FromNode for u32 {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        let number = match node.value {
            Value::Integer(large @ 0..) => Some(u32::try_from(large).unwrap_or(u32::MAX)),
            _ => node.scalar().and_then(|text| text.trim().parse().ok()),
        };
        faults.keep(number.ok_or_else(|| node.span.error("this must be a whole number, 0 or more")))
    }
}

impl FromNode for Pairs {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        let entries = faults.keep(node.entries())?.iter();
        Some(Self(
            entries.filter_map(|entry| Some((entry.key.clone(), Written::from_node(&entry.node, faults)?))).collect(),
        ))
    }
}

/// Gives a type the schema that `$schema` makes, written in place.
macro_rules! schema_of {
    ($type:ty $(where $parameter:ident)?, $generator:pat => $schema:expr) => {
        impl$(<$parameter: schemars::JsonSchema>)? schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(super) use schema_of;

schema_of!(Written<T> where T, generator => generator.subschema_for::<T>());
schema_of!(Pairs, generator => generator.subschema_for::<BTreeMap<String, String>>());
schema_of!(Scalar, _ => json_schema!({ "type": ["string", "integer"] }));
