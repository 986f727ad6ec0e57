//! Takes a picture or a font that was dropped on the page into the game's folder.

use serde::Serialize;

use crate::assets::{FontShelf, Pictures, is_font_name, is_picture_name};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Location, Overwrite, holds, safe_name, write};
use crate::paint::{Painter, View};
use crate::scene::{Image, Item, Rect};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Dropped {
    /// `shape` is its width over its height.
    Picture { path: String, shape: f64 },
    /// `family` is what a layer's `font` names it by.
    Font { family: String },
}

/// Nothing is kept of a file that cannot be used, and no file is written over.
pub fn take_in(game: &Location, name: &str, bytes: &[u8]) -> Result<Dropped, Diagnostic> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    if !is_font_name(name) && !is_picture_name(name) {
        return Err(Diagnostic::error(format!("{name} is neither a picture nor a font"))
            .hint("drop a PNG, JPEG, WebP, GIF, BMP or SVG picture, or a TTF or OTF font"));
    }
    let (stem, extension) = name.trim().rsplit_once('.').unwrap_or_default();
    let (stem, extension) = (Some(safe_name(stem)).filter(|stem| !stem.is_empty()), extension.to_lowercase());
    let scratch = tempfile::tempdir().map_err(|error| Diagnostic::error(format!("cannot try {name}: {error}")))?;
    write(&scratch.path().join(format!("fonts/trial.{extension}")), bytes, Overwrite::Never)?;
    let scratch_folder = Location::disk(scratch.path());
    let shelf = FontShelf::open(std::slice::from_ref(&scratch_folder), &mut Diagnostics::default());
    let keep =
        |folder: &str| keep(game, &format!("{folder}/{}", stem.as_deref().unwrap_or("dropped")), &extension, bytes);
    if is_font_name(name) {
        let family = shelf.own_families().next().filter(|family| shelf.by_name(family, Default::default()).is_some());
        let family = family.ok_or_else(|| {
            Diagnostic::error(format!("{name} is not a font that can be read"))
                .hint("use a TrueType or OpenType file: .ttf, .otf or .ttc")
        })?;
        // A family's name alone gives its regular weight and its bold.
        let weight = ttf_parser::Face::parse(bytes, 0).map_or(400, |face| face.weight().to_number());
        let path = keep("fonts")?;
        let family = if matches!(weight, 400 | 700) { family } else { path.trim_start_matches("fonts/") };
        return Ok(Dropped::Font { family: family.to_owned() });
    }
    let trial = scratch_folder.join(&format!("fonts/trial.{extension}"));
    let shape = try_picture(&trial, &shelf).map_err(|fault| Diagnostic {
        message: fault.message.replace(&trial.to_string(), name),
        place: None,
        ..fault
    })?;
    Ok(Dropped::Picture { path: keep("art")?, shape })
}

/// Paints it, since damage may lie past its header.
fn try_picture(file: &Location, fonts: &FontShelf) -> Result<f64, Diagnostic> {
    let (picture, area) = (Pictures::default().load(file, None, fonts)?, Rect::new(0.0, 0.0, 16.0, 16.0));
    let shape = picture.width / picture.height;
    let image = Item::Image(Image { picture, frame: area, window: area, tint: None });
    Painter::default().paint_clear(&[image], View { area, width: 16, height: 16 }).map(|_| shape)
}

/// Gives its path in the game, which has a number if another file had that name.
fn keep(game: &Location, stem: &str, extension: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let mut paths = (1..)
        .map(|number| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") });
    let is_usable =
        |path: &String| game.find_file(path).is_none_or(|file| file.on_disk().is_some_and(|it| holds(it, bytes)));
    let path = paths.find(is_usable).unwrap_or_default();
    if let (None, Some(target)) = (game.find_file(&path), game.join(&path).on_disk()) {
        write(target, bytes, Overwrite::Never)?;
    }
    Ok(path)
}
