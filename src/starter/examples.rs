//! The examples of whole games, in `templates/examples/`.

use super::{Content, Plan, copy_folder, designs, game_file};
use crate::diagnostic::Result;
use crate::files::{Location, MB};

pub fn all() -> Vec<Location> {
    Location::embedded("templates/examples").list()
}

/// An example borrows the designs' fonts, emblems and frames.
pub fn plan(example: &Location, name: &str) -> Result<Plan> {
    let mut plan = Plan::new();
    copy_folder(example, "", &mut plan);
    for template in example.join("templates").list() {
        plan.insert(format!("templates/{}", template.name()), Content::Text(template.read_text(MB)?));
    }
    designs::plan_assets(&mut plan);
    game_file::with_renamed(plan, example, name)
}
