//! Why a card looks different, where its cells do not say.

use crate::assets::Picture;
use crate::scene::{Item, Scene};

/// A mark keeps no `old` scene.
pub fn why_redrawn(old: Option<&Scene>, new: &Scene, is_row_edited: bool) -> Option<String> {
    let Some(old) = old else {
        return (!is_row_edited).then(|| "Its row is the same, but a picture, a font or the template is not.".into());
    };
    let (before, after) = (pictures(&old.items), pictures(&new.items));
    let has_changed = |picture: &&&Picture| {
        let is_same_file = |known: &&Picture| known.location.name() == picture.location.name();
        before.iter().all(|known| known.hash != picture.hash) && (!is_row_edited || before.iter().any(is_same_file))
    };
    match after.iter().find(has_changed) {
        Some(picture) => Some(format!("The picture {} has changed.", picture.location.name())),
        None if is_row_edited => None,
        None if after.len() < before.len() => Some("Its row is the same, but a picture is gone.".into()),
        None if old.text() != new.text() => Some("Its row is the same, but its words are not.".into()),
        None => Some("Its row and its pictures are the same, but the template or a font is not.".into()),
    }
}

fn pictures(items: &[Item]) -> Vec<&Picture> {
    let each = items.iter().flat_map(|item| match item {
        Item::Image(image) => vec![&*image.picture],
        Item::Group(group) => pictures(&group.items),
        _ => Vec::new(),
    });
    each.collect()
}
