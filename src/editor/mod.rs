//! Design by eye: what a page shows of a template, and the changes that it makes to the template's own text.

mod boxes;
mod change;
mod dropped;
mod file;
mod history;
mod layers;
mod merge;
mod outline;
mod strain;
mod tables;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::document::{self, Node};
use crate::expr::Scope;
use crate::game::Game;
use crate::layout::{Design, Draft, Materials, Side, Sides};
use crate::template::{Merged, SearchPath, Template};
pub use dropped::{Dropped, take_in};
pub use file::{TemplateFile, cards_alike};
pub use history::{History, Step};
pub use merge::merge;
pub use outline::Outline;
pub use strain::{Measure, Strain, most_strained};

/// Keys and their new values. `null` removes one.
type Keys = Map<String, Value>;
type Outcome<T = ()> = std::result::Result<T, Diagnostic>;

/// One thing that a designer does. Layers go by their [names](crate::template::layer_name).
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Adds millimetres to its x, y, width and height, and likewise to those of some other layers.
    Move {
        layer: String,
        by: [f64; 4],
        #[serde(default)]
        along: Vec<(String, [f64; 4])>,
    },
    Set {
        layer: String,
        paragraph: Option<usize>,
        keys: Keys,
    },
    /// Sets a value under `[let]` or in a style, by its path from the top of the template.
    Define {
        path: Vec<String>,
        value: Value,
    },
    /// On top of the others, with an id like `id`.
    Add {
        id: String,
        keys: Keys,
    },
    Duplicate {
        layer: String,
    },
    Delete {
        layer: String,
    },
    /// `to` counts the layers of its group from the back.
    Reorder {
        layer: String,
        to: usize,
    },
    /// Takes it out of its group, to lie on top in a box of its own.
    Free {
        layer: String,
    },
}

/// What the designer must agree to first.
#[derive(Serialize)]
#[serde(tag = "about", rename_all = "kebab-case")]
pub enum Question {
    /// A formula would give way to a constant.
    Formula { key: String, written: Value },
    /// The same lines were changed in another program.
    Clash,
}

/// One text of a template, read and ready to lay cards out.
pub struct Opened<'a> {
    game: &'a Game,
    materials: &'a Materials,
    /// Each card as it was last saved, which gives its cut: tracing one takes too long for a drag.
    saved: (&'a [Sides], Side),
    text: &'a str,
    /// The file alone, and merged into those that it extends.
    own: Node,
    root: Node,
    pub design: Design,
}

impl<'a> Opened<'a> {
    pub fn new(
        game: &'a Game,
        materials: &'a Materials,
        saved: (&'a [Sides], Side),
        file: &TemplateFile,
        text: &'a str,
    ) -> Result<Self> {
        let own = document::parse(&file.location, text.to_owned())?;
        let merged = Merged::new(own.clone(), &SearchPath::for_game(&game.folder))?;
        let mut faults = Diagnostics::default();
        let design = materials.design(game, Template::parse(&merged, &mut faults)?, &mut faults);
        faults.check()?;
        Ok(Self { game, materials, saved, text, own, root: merged.root, design })
    }

    pub fn lay_out(&self, card: usize) -> Draft {
        let Sides { face, back } = &self.saved.0[card];
        let saved = if self.saved.1 == Side::Face { face } else { back };
        self.materials.lay_out(self.game, card, &self.design, &saved.outline)
    }

    fn scope(&self, card: usize) -> Scope {
        self.materials.scope(self.game, card, &self.design)
    }

    fn is_own(&self, node: &Node) -> bool {
        node.span.file() == self.own.span.file()
    }
}

fn gone() -> Diagnostic {
    Diagnostic::error("that layer is no longer in the template").hint("select it again")
}
