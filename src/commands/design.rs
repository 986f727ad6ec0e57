//! Design by eye: shows a card's layers, tries edits out on it, and saves them.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::live::{Edition, LiveGame};
use super::threads::{in_pool, locked};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::digest::Digest;
use crate::editor::{self, Dropped, Edit, History, Measure, Opened, Question, Step, Strain, TemplateFile};
use crate::files::Location;
use crate::game::Game;
use crate::layout::{Materials, Side};
use crate::paint::{Painter, View, jpeg};
use crate::scene::Scene;
use crate::units::BLEED;

/// Of the scenes and the texts that pages were told of, and may come back for.
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub struct Studio {
    painter: Painter,
    scenes: Recent<Arc<Scene>>,
    texts: Recent<String>,
    /// For one version of one game.
    materials: Mutex<(u32, Arc<Materials>)>,
    histories: Mutex<HashMap<Location, History>>,
}

type Recent<T> = Mutex<VecDeque<(Digest, T)>>;

/// The side of a card that a page shows.
#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub card: String,
    pub side: Side,
    /// Of the template's text as the page knows it.
    #[serde(skip_serializing)]
    pub version: Option<Digest>,
}

/// One side of one card, with all that it is edited by.
pub struct Bench<'a> {
    studio: &'a Studio,
    edition: Arc<Edition>,
    materials: Arc<Materials>,
    side: Side,
    pub card: usize,
    pub file: TemplateFile,
    /// As the page knows it, or else as it is saved.
    pub text: String,
}

fn remember<T>(recent: &Recent<T>, key: Digest, value: T) -> Digest {
    let mut recent = locked(recent);
    recent.retain(|(known, _)| *known != key);
    recent.push_front((key, value));
    recent.truncate(MOST_KEPT);
    key
}

fn recall<T: Clone>(recent: &Recent<T>, key: Digest) -> Option<T> {
    locked(recent).iter().find(|(known, _)| *known == key).map(|(_, value)| value.clone())
}

impl Studio {
    /// The cards are those of the last save that had no errors.
    pub fn bench(&self, game: &LiveGame, subject: &Subject) -> Result<Bench<'_>> {
        let state = game.state();
        let edition = state.now.ok_or(state.errors)?;
        let card = edition.project.game.cards.iter().position(|card| card.id == subject.card);
        let card = card.ok_or_else(|| Diagnostic::error("that card is no longer in the table"))?;
        let file = TemplateFile::of(&edition.project.game, card, subject.side)?;
        let text = match subject.version.and_then(|version| recall(&self.texts, version)) {
            Some(text) => text,
            None => file.read()?,
        };
        if subject.version.is_some_and(|version| version != Digest::of_bytes(text.as_bytes())) {
            return Err(Diagnostic::error("the template has changed since this page saw it").hint("try again").into());
        }
        let mut materials = locked(&self.materials);
        if materials.0 != state.version {
            *materials = (state.version, Arc::default());
        }
        Ok(Bench { studio: self, materials: materials.1.clone(), edition, side: subject.side, card, file, text })
    }

    /// Undoes a step or, if not `is_back`, redoes one. Gives where it shows.
    pub fn travel(&self, game: &LiveGame, is_back: bool) -> Result<Subject> {
        let folder = game.state().now.map(|now| now.project.game.folder.clone()).unwrap_or(game.location.clone());
        let subject = |step: &Step| Subject { card: step.card.clone(), side: step.side, version: None };
        locked(&self.histories).entry(folder).or_default().travel(is_back).map(subject)
    }

    /// A JPEG of a scene that was shown lately, `height` pixels high.
    pub fn picture(&self, hash: Digest, height: u32, has_bleed: bool) -> Option<Result<Vec<u8>>> {
        let (scene, margin) = (recall(&self.scenes, hash)?, if has_bleed { BLEED } else { 0.0 });
        let area = scene.size.rect().inflate(margin, margin);
        let scale = (f64::from(height) / area.height()).min(3000.0 / area.size().max_side());
        let [width, height] = [area.width(), area.height()].map(|side| (side * scale).round().max(1.0) as u32);
        let painted = self.painter.paint_with_bleed(&scene, View { area, width, height }, margin);
        Some(painted.and_then(|bitmap| jpeg::encode(&bitmap)).map_err(Diagnostics::from))
    }
}

impl Bench<'_> {
    pub fn game(&self) -> &Game {
        &self.edition.project.game
    }

    pub fn open<'a>(&'a self, text: &'a str) -> Result<Opened<'a>> {
        Opened::new(self.game(), &self.materials, (&self.edition.project.cards, self.side), &self.file, text)
    }

    /// Gives what the page asks for its picture by.
    pub fn show(&self, scene: Scene) -> Digest {
        remember(&self.studio.scenes, scene.hash, Arc::new(scene))
    }

    pub fn version(&self) -> Digest {
        remember(&self.studio.texts, Digest::of_bytes(self.text.as_bytes()), self.text.clone())
    }

    pub fn with_history<T>(&self, work: impl FnOnce(&mut History) -> T) -> T {
        work(locked(&self.studio.histories).entry(self.game().folder.clone()).or_default())
    }

    /// The text with an edit in it. Nothing is saved.
    pub fn tried(&self, edit: &Edit) -> Result<String> {
        self.open(&self.text)?.edited(edit, self.card)
    }

    /// Saves an edit together with whatever else has changed in the file, unless there is something to ask first.
    pub fn save(&mut self, edit: &Edit, may_replace: bool) -> Result<Option<Question>> {
        self.file.writable()?;
        if let Some(question) = self.open(&self.text)?.question(edit, self.card).filter(|_| !may_replace) {
            return Ok(Some(question));
        }
        let before = self.file.read()?;
        let Some(after) = editor::merge(&self.text, &self.tried(edit)?, &before) else {
            return Ok(Some(Question::Clash));
        };
        self.check(&after)?;
        self.keep(before, after).map(|()| None)
    }

    /// Puts back the edits that a text editor saved over.
    pub fn rescue(&mut self) -> Result<()> {
        let before = self.file.read()?;
        let after = self.with_history(|history| history.rescue(&self.file, &before)).unwrap_or_else(|| before.clone());
        self.check(&after)?;
        self.keep(before, after)
    }

    fn keep(&mut self, before: String, after: String) -> Result<()> {
        let (file, card) = (self.file.clone(), self.game().cards[self.card].id.clone());
        self.text = after.clone();
        self.with_history(|history| history.take(Step { file, before, after, card, side: self.side }))
    }

    fn cards_alike(&self) -> Vec<usize> {
        editor::cards_alike(self.game(), self.card, self.side)
    }

    /// An edit must not break the game, on this card or another.
    fn check(&self, text: &str) -> Result<()> {
        let (opened, cards) = (self.open(text)?, self.cards_alike());
        let error = |&card: &usize| opened.lay_out(card).faults.0.into_iter().find(|it| it.severity == Severity::Error);
        in_pool(0, || cards.par_iter().find_map_first(error).map_or(Ok(()), |error| Err(error.into())))
    }

    /// With no layer, those that strain the whole design.
    pub fn most_strained(&self, layer: Option<&str>) -> Result<Vec<Strain>> {
        let opened = self.open(&self.text)?;
        let (cards, layers) = (self.cards_alike(), opened.strained_by(layer));
        let measure = |&card: &usize| Measure::of(self.game().cards[card].id.clone(), &opened.lay_out(card), &layers);
        in_pool(0, || Ok(editor::most_strained(cards.par_iter().map(measure).collect())))
    }

    pub fn take_in(&self, name: &str, bytes: &[u8]) -> Result<Dropped> {
        self.file.writable()?;
        let dropped = editor::take_in(&self.game().folder, name, bytes)?;
        locked(&self.studio.materials).1 = Arc::default();
        Ok(dropped)
    }
}
