//! Says why no world accepts a line.

use std::sync::Arc;

use super::Checker;
use super::explore::{Explored, Reason};
use super::world::World;
use crate::games::scripted::notation::Line;
use crate::games::scripted::play::{Breach, CardSet, Clash, PUBLIC};
use crate::games::scripted::script::Sight;
use crate::rules::record::Fault;

const MOST_LINES: usize = 4;

/// Each kind of fault says more than those below it, since the line got further.
#[derive(Default)]
pub struct Faults<'t> {
    failure: Option<Fault<'t>>,
    refusal: Option<(Breach, Option<usize>)>,
    clashes: Vec<Clash>,
    unreadable: Option<Fault<'t>>,
    /// The line that the world leaned on.
    not_due: Option<usize>,
}

impl<'t> Faults<'t> {
    pub fn hear(&mut self, found: &mut Explored) {
        if found.worlds.is_empty() {
            self.failure = self.failure.take().or(found.failure.take().map(Fault::from));
            self.refusal = self.refusal.take().or(found.refusal.take());
            self.clashes.append(&mut found.clashes);
        }
    }

    pub fn add(&mut self, fault: Fault<'t>) {
        self.unreadable.get_or_insert(fault);
    }

    pub fn not_due(&mut self, world: &World, line: &Line, text: &'t str) {
        self.not_due = self.not_due.or(world.leaned_on);
        if !line.text.is_empty() {
            let rest = text.trim_start_matches([',', ' ']);
            self.add(Fault::unreadable(format!("nothing follows \"{}\" on this line", line.text)).on(rest));
        }
    }

    pub fn likeliest(self, checker: &Checker) -> Fault<'t> {
        let mut lines: Vec<usize> = self.clashes.iter().flat_map(|clash| &clash.facts).map(|fact| fact.line).collect();
        if let Some((Breach { rule, words }, leaned_on)) = self.refusal.clone().filter(|_| self.failure.is_none()) {
            lines.extend(leaned_on);
            return Fault::illegal(rule, checker.notation().with_names(&words) + &checker.given(lines));
        }
        let clash = self.clashes.first().map(|clash| checker.fault_of(clash, lines));
        let not_due = match checker.worlds.iter().all(|world| world.question.is_none()) {
            true => Fault::illegal("end", "the game is already over"),
            false => {
                let (due, given) = (checker.what_is_due(), checker.given(self.not_due.into_iter().collect()));
                Fault::illegal("turn", format!("this is not what is due: {due}{given}"))
            }
        };
        self.failure.or(clash).or(self.unreadable).unwrap_or(not_due)
    }
}

impl Checker {
    /// `line 7`, `lines 7 and 12`; `None` if there is no earlier line among them.
    fn earlier(&self, mut lines: Vec<usize>) -> Option<String> {
        lines.retain(|line| (1..self.line).contains(line));
        lines.sort_unstable();
        lines.dedup();
        let mut lines: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
        let last = lines.pop()?;
        Some(if lines.is_empty() { format!("line {last}") } else { format!("lines {} and {last}", lines.join(", ")) })
    }

    fn given(&self, lines: Vec<usize>) -> String {
        let against = |earlier| format!(" (line {} goes against what {earlier} implied)", self.line);
        self.earlier(lines).map_or(String::new(), against)
    }

    fn fault_of(&self, clash: &Clash, lines: Vec<usize>) -> Fault<'static> {
        let Self { sitting, reasons, line, worlds, .. } = self;
        let reason =
            reasons.iter().find(|it| clash.facts.iter().any(|fact| (fact.line, fact.fork) == (it.line, it.fork)));
        let (rule, words) = reason.map_or(("cards", String::new()), |Reason { breach, .. }| {
            (&*breach.rule, format!(": {}", self.notation().with_names(&breach.words)))
        });
        let Some((zone, card)) = clash.named else {
            return Fault::illegal(rule.to_owned(), format!("no deal allows this{}{words}", self.given(lines)));
        };
        let label = &sitting.book.rows[card].label;
        let owner = sitting.zones[zone].owner.map_or("the".to_owned(), |seat| format!("{}'s", self.players[seat]));
        let place = format!("{owner} {}", sitting.zone(zone).name.replace('_', " "));
        let table = worlds[0].table();
        let is_there = |fact: &Arc<_>| {
            let mut doubts = table.zones[zone].iter().filter_map(|&piece| table.doubts[piece].as_ref());
            doubts.any(|doubt| doubt.that_excluded(&CardSet::only(card)).is_some_and(|own| Arc::ptr_eq(own, fact)))
        };
        let shown = table.pieces.iter().filter(|piece| piece.card == card && piece.pool == PUBLIC);
        let message = match (self.earlier(lines), self.earlier(shown.map(|piece| piece.shown_on as usize).collect())) {
            (Some(earlier), _) if reason.is_some() && clash.facts.iter().any(is_there) => {
                format!("line {line} shows that {label} was in {place}, and so {earlier} broke this rule{words}")
            }
            (Some(earlier), _) => format!("{label} cannot be in {place} on line {line}, after {earlier}{words}"),
            (None, Some(earlier)) => format!("{label} cannot be in {place} on line {line}: it was seen on {earlier}"),
            (None, None) if sitting.sight(zone) == Sight::Pile => format!("{label} cannot be there in {place}"),
            (None, None) => format!("{label} cannot be in {place}"),
        };
        Fault::illegal(rule.to_owned(), message)
    }
}
