//! Moves and resizes a layer by adding to its lengths, so that their units, shares and formulas stay.

use serde_json::{Value, json};

use super::Keys;
use super::outline::Setting;
use super::tables::json_of;
use crate::diagnostic::Diagnostic;
use crate::layout::Placed;
use crate::template::Direction;
use crate::units::{MM, parse_points};

/// The keys that say where a layer is, and how large.
pub const PLACING: [&str; 5] = ["box", "width", "height", "grow", "offset"];

/// The keys that add `by` to a layer whose keys are `settings`.
pub fn moved(placed: &Placed, settings: &[Setting], mut by: [f64; 4]) -> Result<Keys, Diagnostic> {
    let find = |key: &str| settings.iter().find(|setting| setting.entry.key == key);
    let mut keys = Keys::new();
    for (axis, key, direction) in [(0, "width", Direction::Row), (1, "height", Direction::Column)] {
        let decides = placed.line.is_none_or(|line| line == direction && placed.pushes && by[axis] == 0.0);
        if let Some(size) = find(key).filter(|_| decides && by[2 + axis] != 0.0) {
            keys.insert(key.to_owned(), plus(&json_of(&size.entry.node), std::mem::take(&mut by[2 + axis])));
        }
    }
    if by == [0.0; 4] {
        return Ok(keys);
    }
    let added = |lengths: &[Value]| lengths.iter().zip(by).map(|(length, by)| plus(length, by)).collect::<Vec<_>>();
    let own_box = match find("box") {
        None => Some(json!([0, 0, "100%", "100%"])),
        Some(frame) => frame.style.is_none().then(|| json_of(&frame.entry.node)),
    };
    match own_box.filter(|_| placed.line.is_none()) {
        Some(Value::Array(lengths)) => keys.insert("box".to_owned(), added(&lengths).into()),
        _ => {
            let Value::Array(mut lengths) = find("offset").map_or(json!([]), |offset| json_of(&offset.entry.node))
            else {
                let fault = Diagnostic::error("this layer's offset is one formula, so it cannot be dragged");
                return Err(fault.hint("write it in the template as a list of lengths"));
            };
            lengths.resize(4, json!(0));
            let mut lengths = added(&lengths);
            lengths.truncate(if lengths[2..] == [0, 0] { 2 } else { 4 });
            keys.insert("offset".to_owned(), lengths.into())
        }
    };
    Ok(keys)
}

/// A written length, made longer by some millimetres.
pub fn plus(length: &Value, millimetres: f64) -> Value {
    if millimetres == 0.0 {
        return length.clone();
    }
    let text = length.as_str().map(str::trim).filter(|text| *text != "0").unwrap_or_default();
    let (head, last) = text.split_at(text.rfind(['+', '-']).unwrap_or(0));
    let unit = ["mm", "cm", "in", "pt", "px"].into_iter().find(|unit| last.ends_with(unit));
    let (head, unit, points) = match (unit, parse_points(last)) {
        (Some(unit), Ok(points)) if !head.trim_end().ends_with(['+', '-']) => (head.trim_end(), unit, points),
        _ => (text, "mm", 0.0),
    };
    let fineness = if matches!(unit, "in" | "cm") { 1000.0 } else { 100.0 };
    let count = (points + millimetres * MM) / parse_points(&format!("1{unit}")).unwrap_or(MM);
    match (head, (count * fineness).round() / fineness) {
        ("", 0.0) => json!(0),
        (_, 0.0) => head.into(),
        ("", count) => format!("{count}{unit}").into(),
        (_, count) => format!("{head} {} {}{unit}", if count < 0.0 { '-' } else { '+' }, count.abs()).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_keeps_its_form() {
        for (old, by, new) in [
            (json!("4mm"), 1.5, json!("5.5mm")),
            (json!(0), -2.0, json!("-2mm")),
            (json!("-2mm"), 2.0, json!(0)),
            (json!("50% - 25mm"), 26.0, json!("50% + 1mm")),
            (json!("50% + 1mm"), -1.0, json!("50%")),
            (json!("45px"), 25.4, json!("345px")),
            (json!("2pt - -1pt"), 1.0, json!("2pt - -1pt + 1mm")),
            (json!("{{ 48.6 - rise }}mm"), 2.0, json!("{{ 48.6 - rise }}mm + 2mm")),
            (json!("{{ x }} + 2mm"), 2.0, json!("{{ x }} + 4mm")),
        ] {
            assert_eq!(plus(&old, by), new);
        }
    }
}
