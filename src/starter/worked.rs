//! The worked games: each a table and a rules script to start from.

use super::{Content, Design, Plan, Recipe, Role, copy_folder, designs, game_file, plan_from};
use crate::diagnostic::Result;
use crate::files::{Location, MB};

const FOLDER: &str = "templates/games";
const DEFINITIONS: &str = "cardwright.d.lua";
/// A game's back is this design's, and so is its face unless it has its own.
const DESIGNS: [(&str, &str); 3] = [("hearts", "playing"), ("shedding", "party"), ("deck-builder", "euro")];

pub fn names() -> impl Iterator<Item = &'static str> {
    DESIGNS.into_iter().map(|(name, _)| name)
}

/// What gives an editor completion in a rules script.
pub fn definitions() -> Location {
    Location::embedded(FOLDER).join(DEFINITIONS)
}

/// `None` if there is no such game.
pub fn plan(game: &str, name: &str) -> Result<Option<Plan>> {
    let Some((own, design)) = DESIGNS.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(game)) else {
        return Ok(None);
    };
    let (source, design) = (Location::embedded(FOLDER).join(own), Design::named(design)?);
    let mut plan = Plan::new();
    let face = source.join("template.toml");
    if face.is_file() {
        plan.insert(face.name(), Content::Text(face.read_text(MB)?));
        plan.insert("back.toml".to_owned(), Content::Text(design.back()?));
        designs::plan_assets(&mut plan);
    } else {
        let roles = ["order", "points"].map(|heading| (heading.to_owned(), Role::Unprinted)).into();
        let recipe = Recipe { design: Some(design), roles, ..Recipe::new(source.join("cards.csv")) };
        (plan, _) = plan_from(&recipe, &source, name)?;
    }
    copy_folder(&source, "", &mut plan);
    plan.insert(DEFINITIONS.to_owned(), Content::CopyOf(definitions()));
    game_file::with_renamed(plan, &source, name).map(Some)
}
