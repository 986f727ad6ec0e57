//! Which columns give pictures by link. They have no role until the pictures are fetched.

use super::{Profile, Roles, Unassigned};
use crate::table::vocabulary::{Meaning, hints, is_picture_link};

#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    art: Option<usize>,
    face: Option<usize>,
    back: Option<usize>,
}

impl Links {
    /// Takes every column of links out of `left`.
    pub(super) fn find(left: &mut Unassigned, headings: &[String]) -> Self {
        let mut links = Unassigned(left.0.extract_if(.., |it| it.mostly(|cell| cell.starts_with("http"))).collect());
        // In "Image URL", it is the first word that tells.
        let names = |it: &Profile, meaning| it.is(meaning) || hints(&headings[it.column]).any(|hint| hint == meaning);
        let back = links.one(|it| names(it, Meaning::Back));
        let face = links.one(|it| names(it, Meaning::Face) && !names(it, Meaning::Art));
        let art = links.one(|it| names(it, Meaning::Art) || names(it, Meaning::Picture));
        Self { art: art.or_else(|| links.one(|it| it.mostly(is_picture_link))), face, back }
    }

    /// Where there is nothing else to print, a picture is the whole card.
    pub(super) fn take_art_as_face(&mut self, is_art: impl Fn(usize) -> bool) {
        self.face = self.face.or_else(|| self.art.take_if(|column| !is_art(*column)));
    }

    pub fn columns(self) -> [Option<usize>; 3] {
        [self.art, self.face, self.back]
    }
}

impl Roles {
    /// Gives the columns of links the roles that no column of files has.
    pub fn use_links(&mut self) {
        let Links { art, face, back } = self.links;
        if self.art.or(self.face).is_none() {
            (self.art, self.face) = (art, face);
        }
        self.back = self.back.or(back);
    }
}
