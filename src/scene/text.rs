//! What a Scene says.

use super::{GlyphRun, Item, Point, Scene, leaves};

impl Scene {
    /// Its text in the order of drawing, on one line.
    pub fn text(&self) -> String {
        let (mut text, mut end) = (String::new(), None::<Point>);
        for run in text_runs(&self.items) {
            // One that begins where the last ended goes on with its word.
            if end.is_none_or(|end| end.distance(run.origin) > run.size / 10.0) {
                text.push(' ');
            }
            text.push_str(&run.text);
            end = Some(run.origin + (f64::from(run.width), 0.0));
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Those that are text, and not the outline of another.
pub fn text_runs(items: &[Item]) -> impl Iterator<Item = &GlyphRun> {
    leaves(items, |_| true).filter_map(Item::glyphs).filter(|run| run.outline.is_none())
}
