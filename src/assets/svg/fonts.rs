//! The fonts of the text in an SVG.

use std::sync::Arc;

use fontdb::{Database, FaceInfo, Family, ID};
use resvg::usvg::{Font, FontFamily, FontResolver};

use crate::assets::shelf::{DEFAULT_FAMILY, EMBEDDED, FontShelf};
use crate::assets::system_fonts;
use crate::diagnostic::Diagnostic;
use crate::files::Location;

pub fn database(shelf: &FontShelf) -> Arc<Database> {
    let mut database = Database::new();
    let ours = shelf.own.iter().chain(&*EMBEDDED).map(|face| &face.info);
    for info in ours.chain(system_fonts::database().faces()) {
        database.push_face_info(info.clone());
    }
    database.set_serif_family(DEFAULT_FAMILY);
    database.set_sans_serif_family("DejaVu Sans");
    Arc::new(database)
}

/// Chooses as the renderer does, but tells `warn` of each font and character that is missing.
pub fn resolver<'a>(file: &'a Location, warn: &'a (dyn Fn(Diagnostic) + Sync)) -> FontResolver<'a> {
    const HINT: &str = "put the font in the game's fonts/ folder, or turn the text into paths";
    let FontResolver { select_font, select_fallback } = FontResolver::default();
    FontResolver {
        select_font: Box::new(move |font, database| {
            let chosen = select_font(font, database)?;
            let face = database.face(chosen)?;
            let (Some(wanted), false) = (font.families().first(), is_wanted(font, face, database)) else {
                return Some(chosen);
            };
            by_face_name(wanted, database).or_else(|| {
                let used = face.families.first().map_or("", |(name, _)| name);
                let wanted = wanted.to_string().replace('"', "");
                let message = format!("there is no font \"{wanted}\", so the text in {file} is set in {used}");
                warn(Diagnostic::warning(message).hint(HINT));
                Some(chosen)
            })
        }),
        select_fallback: Box::new(move |character, tried, database| {
            select_fallback(character, tried, database).or_else(|| {
                let message = format!("no font has \"{character}\" (U+{:04X}), which {file} uses", character as u32);
                warn(Diagnostic::warning(message).hint(HINT));
                None
            })
        }),
    }
}

/// In `Lato-Bold, Lato, serif` either name will do, but not the last resort.
fn is_wanted(font: &Font, face: &FaceInfo, database: &Database) -> bool {
    font.families().iter().enumerate().any(|(rank, family)| {
        let name = match family {
            FontFamily::Named(name) => name,
            _ if rank > 0 => return false,
            FontFamily::Serif | FontFamily::SansSerif => return true,
            FontFamily::Monospace => database.family_name(&Family::Monospace),
            FontFamily::Cursive => database.family_name(&Family::Cursive),
            FontFamily::Fantasy => database.family_name(&Family::Fantasy),
        };
        face.families.iter().any(|(known, _)| known == name)
    })
}

/// Illustrator names a face, such as `Lato-Bold`, and not its family.
fn by_face_name(wanted: &FontFamily, database: &Database) -> Option<ID> {
    let FontFamily::Named(name) = wanted else { return None };
    database.faces().find(|face| face.post_script_name == *name).map(|face| face.id)
}
