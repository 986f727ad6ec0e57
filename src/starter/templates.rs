//! Plans the templates of a new game's sheets.

use super::columns::{Role, assign};
use super::designs::{self, Design};
use super::sheets::Sheet;
use super::{Content, Plan, designed, fitted, liveries};
use crate::diagnostic::Result;
use crate::files::{Location, safe_name};
use crate::game::{CardTable, Game};
use crate::table::{Roles, heading_key};

/// Gives each sheet its `template` and its `back`. Sheets whose columns are alike share them.
pub fn plan(sheets: &mut [Sheet], design: Option<&Design>, plan: &mut Plan) -> Result<()> {
    let games: Vec<&Game> = sheets.iter().map(|sheet| &sheet.game).collect();
    let liveries: Vec<String> = games.iter().map(|game| liveries::lets(game, &games)).collect();
    for (index, livery) in liveries.iter().enumerate() {
        let (earlier, [sheet, ..]) = sheets.split_at_mut(index) else { continue };
        let is_alike = |other: &&Sheet| other.piece.is_none() && other.table().headings == sheet.table().headings;
        if let Some(alike) = earlier.iter().find(is_alike).filter(|_| sheet.piece.is_none()) {
            (sheet.template, sheet.back) = (alike.template.clone(), alike.back.clone());
            continue;
        }
        let stem = if index == 0 { "template".to_owned() } else { free_stem(sheet.name(), plan) };
        let mut face = |sheet: &mut Sheet, name: String| -> Result<Option<String>> {
            let Some(text) = face(sheet, design, livery, plan)? else { return Ok(None) };
            plan.insert(name.clone(), Content::Text(text));
            Ok(Some(name))
        };
        let CardTable { roles, headings, .. } = sheet.table();
        let finished = |column: Option<usize>, folder| column.map(|column| fitted::picture(&headings[column], folder));
        (sheet.template, sheet.back) = (finished(roles.face, &sheet.art_folder), finished(roles.back, ""));
        let other_side = split_sides(&mut sheet.game.tables[0]).filter(|_| sheet.back.is_none());
        if sheet.template.is_none() {
            sheet.template = face(sheet, format!("{stem}.toml"))?;
        }
        if let Some(roles) = other_side {
            let front = std::mem::replace(&mut sheet.game.tables[0].roles, roles);
            sheet.back = face(sheet, format!("{stem}-back.toml"))?;
            sheet.game.tables[0].roles = front;
        }
        if sheet.back.is_none() && sheet.piece.is_none() {
            let back = design.map(Design::back).transpose()?.map_or_else(|| generic("back.toml"), Content::Text);
            plan.insert("back.toml".to_owned(), back);
            sheet.back = Some("back.toml".to_owned());
        }
    }
    if design.is_some() || sheets.iter().any(|sheet| sheet.piece.is_some()) {
        designs::plan_assets(plan);
    }
    Ok(())
}

/// `None` where a built-in template does.
fn face(sheet: &mut Sheet, design: Option<&Design>, livery: &str, plan: &mut Plan) -> Result<Option<String>> {
    Ok(match (sheet.piece.map(|piece| piece.kind), design) {
        (Some(kind @ ("token" | "tile")), _) => Some(designed::piece(sheet, kind, design, livery)?),
        (Some(_), _) => None,
        (None, Some(design)) => Some(designed::card(sheet, design, livery)?),
        (None, None) => {
            plan.insert("layout.toml".to_owned(), generic("template.toml"));
            Some(fitted::template(sheet.table(), &sheet.art_folder))
        }
    })
}

fn generic(name: &str) -> Content {
    Content::CopyOf(Location::embedded("templates/generic").join(name))
}

fn free_stem(sheet: &str, plan: &Plan) -> String {
    let mut stem = safe_name(sheet).to_lowercase();
    let is_taken =
        |stem: &str| plan.keys().any(|path| [".toml", "-back.toml"].map(|end| format!("{stem}{end}")).contains(path));
    while ["", "game", "template", "layout", "back"].contains(&&*stem) || is_taken(&stem) {
        stem += "_sheet";
    }
    stem
}

/// Takes columns such as `Back Text` off the face. Gives the roles of a back on which they stand in for `Text`.
fn split_sides(table: &mut CardTable) -> Option<Roles> {
    let on_face = |heading: &String| {
        let key = heading_key(heading);
        table.column(key.strip_prefix("back").or(key.strip_suffix("back")).filter(|rest| !rest.is_empty())?)
    };
    let pairs = table.headings.iter().enumerate().filter_map(|(back, heading)| Some((on_face(heading)?, back)));
    let mut pairs: Vec<(usize, usize)> = pairs.collect();
    pairs.retain(|&(face, back)| table.roles.uses(face) && table.roles.back != Some(back));
    // A picture alone is a finished back, and is left to the user.
    if pairs.iter().all(|&(face, _)| table.roles.art == Some(face)) {
        return None;
    }
    pairs.iter().for_each(|&(_, back)| assign(&mut table.roles, back, Role::Unprinted));
    let mut roles = table.roles.clone();
    for (face, back) in pairs {
        assign(&mut roles, face, Role::Unprinted);
        assign(&mut roles, back, super::columns::role_of(&table.roles, face));
    }
    Some(roles)
}
