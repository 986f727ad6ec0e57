//! Gives worlds an answer, and runs the move for every way that the hidden cards may lie.

use std::collections::VecDeque;

use super::world::{World, joined};
use crate::diagnostic::Diagnostic;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::play::{Breach, Clash, Given, Stop};
use crate::rules::Seats;

const MOST_WORLDS: usize = 200;
/// For each answer, and some more for each world.
const MOST_RUNS: usize = 600;
const MOST_RUNS_WHEN_UNSURE: usize = 150;
/// In thousands.
const MOST_STEPS: usize = 20_000;

/// How well the checker has followed. A later one is worse.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    #[default]
    Exact,
    /// The real game is among its worlds, but so are some that are not legal.
    Trusting,
    /// The real game may not be among them, so it can refuse nothing.
    Unsure,
    /// It was not.
    Lost,
}

/// A rule that a line would have broken, had a hidden card been otherwise.
#[derive(Clone)]
pub struct Reason {
    pub line: usize,
    pub fork: usize,
    pub breach: Breach,
}

#[derive(Default)]
pub struct Explored {
    pub worlds: Vec<World>,
    /// Of this step alone.
    pub footing: Footing,
    /// The first, with the line that it leaned on.
    pub refusal: Option<(Breach, Option<usize>)>,
    pub clashes: Vec<Clash>,
    pub reasons: Vec<Reason>,
    /// The script's, in a world that may not be real.
    pub failure: Option<Diagnostic>,
}

pub struct Explorer<'a> {
    pub machine: &'a Machine,
    pub footing: Footing,
}

impl Explorer<'_> {
    /// With no answer, it sets the game up.
    pub fn answer(&self, worlds: &[&World], given: Option<&Given>, seats: Seats) -> Result<Explored, Diagnostic> {
        let mut found = self.every_way(worlds, given, Seats::NONE)?;
        if found.footing == Footing::Unsure && self.footing < Footing::Unsure {
            let unchecked = self.every_way(worlds, given, seats)?;
            if unchecked.footing == Footing::Exact {
                found = Explored { footing: Footing::Trusting, ..unchecked };
            }
        }
        let sitting = &self.machine.sitting;
        if found.footing < Footing::Unsure {
            found.worlds = joined(found.worlds, sitting);
        }
        if found.footing == Footing::Unsure || found.worlds.len() > MOST_WORLDS {
            // Worlds in the middle of a move may differ in what the script will do next.
            let is_midway = found.worlds.iter().any(|world| world.now.is_some());
            for world in &mut found.worlds {
                world.forgets = world.now.is_some();
                if !world.forgets {
                    world.position.table.forget_since(given.map_or(0, |given| given.line));
                }
            }
            found.worlds = joined(found.worlds, sitting);
            let is_whole = !is_midway && found.worlds.len() <= MOST_WORLDS;
            found.footing = found.footing.max(if is_whole { Footing::Trusting } else { Footing::Unsure });
            found.worlds.truncate(MOST_WORLDS);
        }
        Ok(found)
    }

    /// Trails that leave the first way at fewer forks come first, since those are the most unlike.
    fn every_way(&self, worlds: &[&World], given: Option<&Given>, unchecked: Seats) -> Result<Explored, Diagnostic> {
        let most_runs =
            6 * worlds.len() + if self.footing < Footing::Unsure { MOST_RUNS } else { MOST_RUNS_WHEN_UNSURE };
        let mut due: VecDeque<_> = worlds.iter().map(|world| world.position.trail.clone()).enumerate().collect();
        let (mut found, mut runs, mut steps) = (Explored::default(), 0, 0);
        let (mut accepted, mut refused) = (Vec::new(), Vec::new());
        while let Some((origin, trail)) = due.pop_front() {
            let (world, taken) = (worlds[origin], trail.len());
            let mut position = world.position.clone();
            position.answers.extend(given.cloned());
            (position.trail, position.unchecked) = (trail, position.unchecked.with(unchecked));
            let (stop, run) = (self.machine.run(&position, true), self.machine.latest());
            position.trail = run.forks.iter().map(|&(way, _)| way).collect();
            (runs, steps) = (runs + 1, steps + self.machine.steps());
            if steps > MOST_STEPS && !due.is_empty() {
                found.footing = Footing::Unsure;
                due.clear();
            }
            let others =
                run.forks.iter().enumerate().skip(taken).flat_map(|(at, fork)| (1..fork.1).map(move |way| (at, way)));
            for (at, way) in others {
                if runs + due.len() >= most_runs || steps > MOST_STEPS {
                    found.footing = Footing::Unsure;
                    break;
                }
                due.push_back((origin, [&position.trail[..at], &[way]].concat()));
            }
            let trail = (origin, position.trail.clone());
            let mut next = match stop {
                Stop::Done => World::at(run.table.clone()),
                Stop::Asked(question) => {
                    let (now, question, remarks) = (Some(run.table.clone()), Some(*question), Vec::new());
                    World { position, now, question, remarks, ..*world }
                }
                Stop::Refused(Some(breach)) => {
                    found.refusal.get_or_insert_with(|| ((*breach).clone(), run.leaned_on));
                    refused.push((trail, *breach));
                    continue;
                }
                stop => {
                    self.keep_stop(&mut found, stop)?;
                    continue;
                }
            };
            if world.forgets && next.now.is_none() {
                next.position.table.forget_since(world.position.answers.first().map_or(0, |first| first.line));
            }
            let told = if world.now.is_some() { world.told } else { 0 };
            found.worlds.push(World { remarks: run.remarks.clone(), told, leaned_on: run.leaned_on, ..next });
            accepted.push(trail);
        }
        for ((origin, trail), breach) in refused {
            let own = accepted.iter().filter(|(own, _)| *own == origin);
            let parting = own.filter_map(|(_, own)| own.iter().zip(&trail).position(|(own, other)| own != other)).max();
            let line = given.map_or(0, |given| given.line);
            found.reasons.extend(parting.map(|at| Reason { line, fork: at + 1, breach }));
        }
        Ok(found)
    }

    /// Of a run that stopped with no rule broken.
    fn keep_stop(&self, found: &mut Explored, stop: Stop) -> Result<(), Diagnostic> {
        match stop {
            Stop::Impossible(clash) => found.clashes.push(*clash),
            Stop::Undecided => found.footing = Footing::Unsure,
            Stop::Failed(fault) if self.footing == Footing::Exact || fault.is_past_a_limit() => return Err(*fault),
            Stop::Failed(fault) => found.failure = Some(*fault),
            Stop::Refused(_) | Stop::Done | Stop::Asked(_) => {}
        }
        Ok(())
    }
}
