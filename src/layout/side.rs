//! Lays out one side of one card, from a template or from a finished picture.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::design::Designs;
use super::draw::{Drawing, freely_placed};
use super::effort::Effort;
use super::element::elements;
use super::image::ImageContent;
use super::job::{Job, Origin};
use super::page::Page;
use crate::assets::{Pictures, is_picture_name};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::expr::{Fault, Scope};
use crate::files::pulled;
use crate::game::{CardTable, Game, Kind, Setting, Shape};
use crate::scene::{Affine, Group, Item, Outline, Scene};
use crate::template::NamedValue;
use crate::units::Size;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Face,
    Back,
}

impl Side {
    /// What names its template or picture, and the template for when that names none.
    pub fn setting(self, table: &CardTable) -> (&Option<Setting>, &'static str) {
        match (self, table.kind, table.shape) {
            (Self::Face, Kind::Card, Shape::Rectangle) => (&table.template, "generic"),
            (Self::Face, Kind::Box, _) => (&table.template, "generic/box"),
            (Self::Face, ..) => (&table.template, "generic/piece"),
            (Self::Back, Kind::Box, _) => (&table.back, "generic/box-back"),
            (Self::Back, ..) => (&table.back, "generic/back"),
        }
    }
}

/// What all the cards of a game are laid out with.
pub struct LayoutContext<'a> {
    pub game: &'a Game,
    pub low_ink: bool,
    pub designs: Designs<'a>,
    pub pictures: Pictures,
    /// By their hashes, so that sides that look the same are one Scene.
    scenes: Mutex<HashMap<(Digest, Digest), Arc<Scene>>>,
    /// For each table, the face and the back that were laid out first.
    firsts: Vec<[OnceLock<First>; 2]>,
}

struct First {
    scene: Arc<Scene>,
    /// It took nothing from its card, as most backs do not, and so serves for the whole table.
    is_unvarying: bool,
}

impl<'a> LayoutContext<'a> {
    pub fn new(game: &'a Game, low_ink: bool) -> Self {
        let firsts = game.tables.iter().map(|_| Default::default()).collect();
        Self {
            game,
            low_ink,
            designs: Designs::new(game),
            pictures: Pictures::default(),
            scenes: Mutex::default(),
            firsts,
        }
    }

    pub fn scene(&self, index: usize, side: Side, faults: &mut Diagnostics) -> Arc<Scene> {
        let first = &self.firsts[self.game.cards[index].table][side as usize];
        if let Some(First { scene, is_unvarying: true }) = first.get() {
            return scene.clone();
        }
        let (scope, known_faults) = (self.game.scope(index, self.low_ink), faults.0.len());
        let table = &self.game.tables[self.game.cards[index].table];
        let mut scene = self.lay_out(index, side, &table.shape.outline(), scope.clone(), faults);
        if let Some(first) = first.get() {
            scene.share_paths_with(&first.scene);
        }
        let mut scenes = self.scenes.lock().unwrap_or_else(PoisonError::into_inner);
        let scene = scenes.entry((scene.hash, scene.hash_without_stamps)).or_insert_with(|| Arc::new(scene));
        let is_unvarying = !scope.has_read_the_card() && faults.0.len() == known_faults;
        first.get_or_init(|| First { scene: scene.clone(), is_unvarying });
        scene.clone()
    }

    pub fn lay_out(&self, index: usize, side: Side, cut: &Outline, scope: Scope, faults: &mut Diagnostics) -> Scene {
        let table = &self.game.tables[self.game.cards[index].table];
        self.lay_out_from(index, side.setting(table), (table.size, cut), scope, faults).cut_to(cut.clone())
    }

    /// From what `setting` names, or else from the template `generic`. With errors it may be blank.
    pub fn lay_out_from(
        &self,
        index: usize,
        (setting, generic): (&Option<Setting>, &str),
        (size, outline): (Size, &Outline),
        scope: Scope,
        faults: &mut Diagnostics,
    ) -> Scene {
        let card = &self.game.cards[index];
        let table = &self.game.tables[card.table];
        let span = setting.as_ref().and_then(|setting| setting.span.as_ref());
        let blank = || Scene::new(size, Vec::new(), Vec::new());
        let mut explain = |fault: Fault| faults.push(self.game.explain(card, fault, span));
        let Ok(named) = setting.as_ref().map(|setting| setting.text.text(&scope)).transpose().map_err(&mut explain)
        else {
            return blank();
        };
        let name = named.as_ref().map(|named| named.value.trim()).filter(|name| !name.is_empty()).unwrap_or(generic);
        let origin = Origin { span, column: named.as_ref().and_then(|named| named.columns.last().copied()) };
        // In a column of pictures, what names no template is a picture, however it is spelt.
        let is_among_pictures =
            origin.column.is_some() && [table.roles.face, table.roles.back, table.roles.art].contains(&origin.column);
        let template = (!is_picture_name(name) && !pulled::is_link(name)).then(|| self.designs.get(name));
        let template = template.filter(|found| found.is_ok() || !is_among_pictures);
        let is_picture = template.is_none();
        let design = template.unwrap_or_else(|| Ok(Some(self.designs.blank())));
        let placed = |diagnostic: Diagnostic| explain(Fault { diagnostic, column: origin.column });
        let Ok(Some(design)) = design.map_err(placed) else { return blank() };
        let job = Job::new(self.game, card, &design, &self.pictures);
        let scene = if is_picture {
            let is_back = std::ptr::eq(setting, &table.back) && origin.column.is_none();
            let written = table.bleed_of_card.as_ref().and_then(|bleed| bleed.span.as_ref());
            let bleed = job.keep(self.game.picture_bleed(card, &scope, is_back), written);
            let picture = ImageContent::finished(&job, name, origin, bleed.unwrap_or(0.0));
            let items = picture.map(|picture| picture.fill_card(&job, size)).unwrap_or_default();
            if let Err(fault) = Effort::new(&job.budget, size, 1.0).add(&items) {
                job.report(fault, origin);
            }
            Scene::new(size, items, Vec::new())
        } else {
            templated(&job, scope, size, outline)
        };
        let work = job.budget.spent();
        faults.extend(job.finish());
        Scene { work, ..scene }
    }
}

pub(super) fn templated<'a>(job: &'a Job<'a>, scope: Scope, size: Size, outline: &Outline) -> Scene {
    let template = &job.design.template;
    let scope = with_named_values(job, scope);
    let drawn_for =
        template.drawn_for.as_ref().and_then(|size| job.keep(size.value.evaluate(&scope), Some(&size.span)));
    let page = Page::new(size, drawn_for.map(|size| *size.value), outline.clone());
    let elements = elements(job, &template.layers, &scope, None);
    let (mut drawing, mut items) = (Drawing::new(job, &elements, &page), Vec::new());
    let mut effort = Effort::new(&job.budget, size, page.scale);
    for (element, frame) in freely_placed(&elements, &page, page.trim) {
        let first = items.len();
        drawing.draw(element, &page, frame, &mut items);
        // Whatever overdrew the budget has said so.
        if job.budget.left() < 0.0
            || effort.add(&items[first..]).map_err(|fault| job.report(fault, Origin::written(element.span))).is_err()
        {
            items.clear();
            break;
        }
    }
    items.shrink_to_fit();
    drawing.boxes.shrink_to_fit();
    if page.scale != 1.0 {
        items = vec![Item::from(Group { transform: Affine::scale(page.scale), ..Group::of(items) })];
    }
    Scene { template: template.used.clone(), ..Scene::new(size, items, drawing.boxes) }
}

pub(super) fn with_named_values(job: &Job, mut scope: Scope) -> Scope {
    if let Some((glossary, shown)) = job.design.glossary.clone() {
        scope = scope.with("glossary", glossary, shown, &[]);
    }
    for NamedValue { name, formula, .. } in &job.design.template.lets {
        // Its columns count as read only where the name is used.
        let aside = scope.not_noting();
        match formula.as_ref().and_then(|formula| job.keep(formula.value.evaluate(&aside), Some(&formula.span))) {
            Some(mut traced) => {
                let shown = aside.shown().zip(formula.as_ref()).and_then(|(shown, it)| it.value.evaluate(&shown).ok());
                traced.columns.extend(shown.iter().flat_map(|shown| &shown.columns));
                scope = scope.with(name, traced.value, shown.map(|shown| shown.value), &traced.columns);
            }
            None => scope = scope.with_broken(name),
        }
    }
    scope
}
