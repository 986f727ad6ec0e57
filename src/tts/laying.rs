//! Turns piles into the game's objects.

use super::catalog::{Catalog, Sheets};
use super::form::Form;
use super::objects::{self, Colour, Guids, Kind as ObjectKind, Object, PieceObject, Prop, Transform};
use super::piles::{Entry, Pile, piles};
use super::tabletop::{SURFACE, Spot};
use super::{bbcode, memo};
use crate::game::{Container, Game, Kind};

/// What the objects of one file share.
pub struct Laying<'a> {
    pub game: &'a Game,
    pub catalog: &'a Catalog,
    /// The catalog's own, with addresses for file names.
    pub sheets: &'a Sheets,
    pub guids: Guids,
}

impl<'a> Laying<'a> {
    /// Cards lie face down, and pieces face up.
    pub fn objects(&mut self, pile: &Pile<'a>, spot: Spot) -> Vec<Object<'a>> {
        let name = bbcode::defused(&self.game.translated(&self.game.decks[pile.deck].name));
        let copies = pile.entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.copies as usize));
        match pile.container {
            Some(container) => vec![self.bag(pile, container, name, spot)],
            None if pile.form.kind == Kind::Card => {
                let cards = copies.map(|entry| {
                    let (key, sheet) = &self.sheets[self.catalog.sheet_of[entry.card]];
                    self.catalog.card_object(entry.card, entry.memo, (*key, sheet))
                });
                let (cards, transform) = (cards.collect(), Transform::face_down(spot, pile.form.scale()));
                vec![objects::pile(name, cards, transform, &mut self.guids)]
            }
            None => {
                let spots =
                    (0..).map(|below| Spot { lift: spot.lift + f64::from(below) * pile.form.thickness(), ..spot });
                copies.zip(spots).map(|(entry, spot)| self.piece(entry, spot)).collect()
            }
        }
    }

    pub fn piece(&mut self, entry: &Entry<'a>, spot: Spot) -> Object<'a> {
        let (form, (_, sheet)) = (Form::of(self.game, entry.card), &self.sheets[self.catalog.sheet_of[entry.card]]);
        let faces = (form.kind == Kind::Die).then(|| self.catalog.rotation_values(self.game, entry.card));
        let image = form.custom_image(&sheet.face_url, &sheet.back_url);
        let piece = PieceObject { text: &self.catalog.texts[entry.card], memo: entry.memo, form, image, faces };
        Object { guid: self.guids.take(), transform: Transform::face_up(spot, form), kind: ObjectKind::Piece(piece) }
    }

    /// An infinite bag is named for the one thing that it gives.
    fn bag(&mut self, pile: &Pile<'a>, container: Container, deck_name: String, spot: Spot) -> Object<'a> {
        let inside = piles(self.game, pile.deck, None, &pile.entries);
        let contents = inside.iter().flat_map(|pile| self.objects(pile, spot)).collect();
        let name = match container {
            Container::Bag => deck_name,
            Container::InfiniteBag => self.catalog.texts[pile.entries[0].card].name.clone(),
        };
        let kind = ObjectKind::Bag { container, name, memo: memo::of_bag(&self.game.id), contents };
        Object { guid: self.guids.take(), transform: Transform::at(spot, SURFACE + 0.1), kind }
    }

    pub fn rulebook(&mut self, url: String, spot: Spot) -> Object<'a> {
        let pdf = serde_json::json!({ "PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0 });
        let fields = vec![("Memo", memo::of_rulebook(self.game).into()), objects::level_view(), ("CustomPDF", pdf)];
        let nickname = &self.catalog.plan.rulebook_name;
        let prop = Prop { name: "Custom_PDF", nickname, colour: Colour::WHITE, locked: false, fields };
        let transform = Transform::at(Spot { turn: spot.turn + 180.0, ..spot }, SURFACE + 0.1);
        Object { guid: self.guids.take(), transform, kind: ObjectKind::Prop(prop) }
    }
}
