//! The pages' own files, which are inside the binary.

use super::exchange::{self, Answer, Failure};
use crate::files::Location;

macro_rules! files {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("pages/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "icon.svg" "base.css" "frame.css" "api.js" "dom.js" "chooser.js" "chooser.css" "quit.js" "following.js"
    "start/index.html" "start/page.css" "start/main.js" "start/draft.js" "start/columns.js" "start/designs.js"
    "designer/index.html" "designer/page.css" "designer/closeup.css" "designer/main.js" "designer/grid.js"
    "designer/filter.js" "designer/closeup.js" "designer/faults.js" "designer/changes.js" "designer/balance.js"
    "designer/push.js" "designer/finder.js" "designer/tiles.js"
    "designer/phone.js" "designer/search.js" "designer/job.js" "designer/jobs.js" "designer/jobs.css"
    "designer/job-list.js" "designer/fields.js" "designer/outcome.js" "designer/sources.js" "designer/odds.js" "designer/odds.css"
    "editor/index.html" "editor/inspector.css" "editor/page.css" "editor/stage.css" "editor/adding.js"
    "editor/columns.js" "editor/condition.js" "editor/controls.js" "editor/dragging.js" "editor/geometry.js"
    "editor/icons.js" "editor/inspector.js" "editor/layers.js" "editor/main.js" "editor/questions.js"
    "editor/binding.js" "editor/session.js" "editor/stage.js" "editor/strip.js"
    "referee/index.html" "referee/page.css" "referee/table.css" "referee/board.css" "referee/main.js"
    "referee/connection.js" "referee/memory.js" "referee/dialogs.js" "referee/lobby.js" "referee/setup.js"
    "referee/checker.js" "referee/match.js" "referee/screen.js" "referee/board.js" "referee/pad.js" "referee/menu.js"
    "referee/pads/index.js" "referee/pads/pads.css" "referee/pads/blade.js" "referee/pads/crusaders.js"
};

pub fn file(path: &str) -> Answer {
    let (_, content) = FILES.iter().find(|(known, _)| *known == path).ok_or(Failure::not_found("page"))?;
    Ok(exchange::file(path, *content))
}

/// One of the fonts that cards are set in.
pub fn heading_font() -> Answer {
    let is_wanted = |font: &[u8]| {
        let face = ttf_parser::Face::parse(font, 0);
        face.is_ok_and(|face| face.weight() == ttf_parser::Weight::SemiBold && !face.is_italic())
    };
    let mut fonts = Location::embedded("fonts").list().into_iter().filter_map(|font| font.read(u64::MAX).ok());
    let font = fonts.find(|font| is_wanted(font)).ok_or(Failure::not_found("font"))?;
    Ok(exchange::lasting("heading.otf", font))
}
