//! What a Scene says.

use super::{Item, Scene};

impl Scene {
    /// Its text in the order of drawing, on one line.
    pub fn text(&self) -> String {
        let mut text = String::new();
        gather(&self.items, &mut text, &mut None);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// `end` is where the last run ended: one that begins there goes on with its word.
fn gather(items: &[Item], text: &mut String, end: &mut Option<super::Point>) {
    for item in items {
        match item {
            Item::Glyphs(run) if run.outline.is_none() => {
                if end.is_none_or(|end| end.distance(run.origin) > run.size / 10.0) {
                    text.push(' ');
                }
                text.push_str(&run.text);
                *end = Some(run.origin + (f64::from(run.width), 0.0));
            }
            Item::Group(group) => gather(&group.items, text, end),
            _ => {}
        }
    }
}
