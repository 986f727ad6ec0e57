//! Lays out single cards by a template that is being edited, and tells where each layer went.

use std::sync::{Mutex, PoisonError};

use super::design::{Design, Shelves};
use super::job::Job;
use super::placed::Placed;
use super::side::{templated, with_named_values};
use crate::assets::Pictures;
use crate::diagnostic::Diagnostics;
use crate::expr::Scope;
use crate::game::Game;
use crate::scene::{Outline, Scene};
use crate::template::Template;

/// The fonts and pictures that one draft after another is laid out with.
#[derive(Default)]
pub struct Materials {
    pictures: Pictures,
    shelves: Mutex<Shelves>,
}

pub struct Draft {
    pub scene: Scene,
    /// A group follows its layers.
    pub placed: Vec<Placed>,
    pub faults: Diagnostics,
}

impl Materials {
    pub fn design(&self, game: &Game, template: Template, faults: &mut Diagnostics) -> Design {
        Design::new(game, template, &mut self.shelves.lock().unwrap_or_else(PoisonError::into_inner), faults)
    }

    pub fn lay_out(&self, game: &Game, index: usize, design: &Design, outline: &Outline) -> Draft {
        let card = &game.cards[index];
        let mut job = Job::new(game, card, design, &self.pictures);
        job.placed = Some(Default::default());
        let scene =
            templated(&job, game.scope(index, false), game.tables[card.table].size, outline).cut_to(outline.clone());
        Draft { scene, placed: job.placed.take().unwrap_or_default().into_inner(), faults: job.finish() }
    }

    /// What the template's expressions see of a card, outside any repeat.
    pub fn scope(&self, game: &Game, index: usize, design: &Design) -> Scope {
        with_named_values(&Job::new(game, &game.cards[index], design, &self.pictures), game.scope(index, false))
    }
}
