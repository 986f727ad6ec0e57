//! The script's questions about cards. Where the cards are hidden, these fork.

use std::collections::HashMap;
use std::rc::Rc;

use super::run::impossible;
use super::table::ENDLESS;
use super::{CardSet, Handle, PUBLIC, Run, Step, Value};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::expr::parse_number;
use crate::games::scripted::script::Sight;

/// The number of the set of all cards.
pub const EVERY_CARD: usize = 0;
/// The number of what a function of the script's has just picked out.
const PICKED_OUT: usize = 1;

/// Sets of cards, by the numbers that the library knows them by.
pub struct Sets {
    all: Vec<Rc<CardSet>>,
    numbers: HashMap<Rc<CardSet>, usize>,
    /// In a zone that is plain to see, a function picks out pieces, which may differ in their counters.
    picked_pieces: Vec<usize>,
}

impl Sets {
    pub fn new(every_card: CardSet) -> Self {
        Self { all: vec![every_card.into(), Rc::default()], numbers: HashMap::new(), picked_pieces: Vec::new() }
    }

    pub fn cards(&self, set: usize) -> Rc<CardSet> {
        self.all[set].clone()
    }
}

/// The hidden pieces of a zone that are sure to be in a set, and those that may be.
struct Sorted {
    cards: Rc<CardSet>,
    sure: Vec<usize>,
    maybe: Vec<usize>,
}

impl Run {
    pub fn set_where(&mut self, within: usize, key: &str, value: &Value) -> Step<usize> {
        let (book, column) = (&self.sitting.book, self.sitting.book.column(key)?);
        let cell = |card: usize| &book.rows[card].cells[column];
        // `rank = "8"` and `name = 8` mean what they say.
        let retyped = match value {
            Value::Text(text) => parse_number(text).map(Value::Number),
            other => other.number().map(|number| Value::Text(number.to_string().into())),
        };
        let value = retyped.as_ref().filter(|it| book.cards().any(|card| cell(card) == *it)).unwrap_or(value);
        if let (Value::Text(text), false) = (value, book.cards().any(|card| cell(card) == value)) {
            let texts = book.cards().filter_map(|card| if let Value::Text(it) = cell(card) { Some(it) } else { None });
            let texts: Vec<_> = texts.collect();
            // A value that no card has today may be meant, but not one that only its letter case keeps apart.
            if texts.iter().any(|other| other.eq_ignore_ascii_case(text)) {
                let fault = Diagnostic::error(format!("no card's {key} is \"{text}\""));
                return Err(Diagnostic { hint: did_you_mean(text, texts), ..fault }.into());
            }
        }
        let cards: Rc<CardSet> = Rc::new(self.sets.all[within].iter().filter(|&card| cell(card) == value).collect());
        let Sets { all, numbers, .. } = &mut self.sets;
        Ok(*numbers.entry(cards).or_insert_with_key(|cards| {
            all.push(cards.clone());
            all.len() - 1
        }))
    }

    /// What a function is asked about, to pick out some of a zone.
    pub fn candidates(&mut self, zone: usize) -> Vec<Handle> {
        let pieces = self.table.zones[zone].clone();
        if self.is_plain(zone) {
            return self.hand_over_all(pieces);
        }
        self.table.any_possible(&pieces).iter().map(Handle::row).collect()
    }

    pub fn set_of_cards(&mut self, cards: &[Handle]) -> usize {
        self.sets.all[PICKED_OUT] = Rc::new(cards.iter().filter_map(|card| card.card()).collect());
        self.sets.picked_pieces = cards.iter().filter_map(|card| card.piece()).collect();
        PICKED_OUT
    }

    /// In a zone that is plain to see.
    pub(super) fn matching(&self, zone: usize, set: usize) -> impl DoubleEndedIterator<Item = usize> {
        let pieces = if set == PICKED_OUT { &self.sets.picked_pieces } else { &self.table.zones[zone] };
        let cards = &*self.sets.all[set];
        pieces.iter().copied().filter(move |&piece| cards.has(self.table.pieces[piece].card))
    }

    fn hand_over_all(&mut self, pieces: Vec<usize>) -> Vec<Handle> {
        pieces.into_iter().map(|piece| self.hand_over(piece)).collect()
    }

    fn sort_out(&mut self, zone: usize, set: usize) -> Sorted {
        let (pieces, cards) = (&self.table.zones[zone], self.sets.cards(set));
        let (mut sure, mut maybe) = (Vec::new(), Vec::new());
        for (&piece, possible) in pieces.iter().zip(self.table.possible(pieces)) {
            if possible.is_within(&cards) {
                sure.push(piece);
            } else if possible.meets(&cards) {
                maybe.push(piece);
            }
        }
        let others = self.sets.all[EVERY_CARD].without(&cards);
        let reasons = sure.iter().filter_map(|&piece| self.table.doubts[piece].as_ref()?.that_excluded(&others));
        let shown = sure.iter().map(|&piece| self.table.pieces[piece]).filter(|piece| piece.pool == PUBLIC);
        let lines = reasons.map(|fact| fact.line).chain(shown.map(|piece| piece.shown_on as usize));
        self.leaned_on = lines.filter(|line| (1..self.line).contains(line)).max().or(self.leaned_on);
        Sorted { cards, sure, maybe }
    }

    fn guessed_among(&self, pieces: &[usize], cards: &CardSet) -> usize {
        pieces.iter().filter(|&&piece| cards.has(self.table.pieces[piece].card)).count()
    }

    /// Learns that so many more pieces are in the set.
    fn include(&mut self, sorted: &mut Sorted, count: usize) -> Step<()> {
        for _ in 0..count {
            let piece = self.pick(&sorted.maybe, &sorted.cards, false)?;
            sorted.maybe.retain(|&other| other != piece);
            sorted.sure.push(piece);
        }
        Ok(())
    }

    fn exclude_the_rest(&mut self, sorted: &Sorted) -> Step<()> {
        let others = self.sets.all[EVERY_CARD].without(&sorted.cards);
        sorted.maybe.iter().try_for_each(|&piece| self.narrow(piece, &others))
    }

    /// Settles which hidden pieces are in the set. Each fork's first way follows the guesses, and so is possible.
    fn settle(&mut self, zone: usize, set: usize) -> Step<Sorted> {
        let mut sorted = self.sort_out(zone, set);
        let supply =
            self.table.pieces.iter().filter(|it| it.pool == ENDLESS || it.pool != PUBLIC && sorted.cards.has(it.card));
        let ways = sorted.maybe.len().min(supply.count()) + 1;
        let more = (self.guessed_among(&sorted.maybe, &sorted.cards) + self.fork(ways)?) % ways;
        self.include(&mut sorted, more)?;
        self.exclude_the_rest(&sorted).map(|()| sorted)
    }

    pub fn count(&mut self, zone: usize, set: usize) -> Step<usize> {
        match set {
            EVERY_CARD => Ok(self.table.zones[zone].len()),
            _ if self.is_plain(zone) => Ok(self.matching(zone, set).count()),
            _ => self.settle(zone, set).map(|sorted| sorted.sure.len()),
        }
    }

    pub fn has(&mut self, zone: usize, set: usize, count: usize) -> Step<bool> {
        if self.is_plain(zone) {
            return Ok(self.matching(zone, set).take(count).count() == count);
        }
        let mut sorted = self.sort_out(zone, set);
        let lacking = count.saturating_sub(sorted.sure.len());
        if lacking == 0 || lacking > sorted.maybe.len() {
            return Ok(lacking == 0);
        }
        let has = (self.guessed_among(&sorted.maybe, &sorted.cards) >= lacking) == (self.fork(2)? == 0);
        match lacking {
            _ if has => self.include(&mut sorted, lacking)?,
            1 => self.exclude_the_rest(&sorted)?,
            // "Fewer than so many" says nothing of any one piece.
            _ => {}
        }
        Ok(has)
    }

    pub fn list(&mut self, zone: usize, set: usize) -> Step<Vec<Handle>> {
        let pieces = match set {
            _ if self.is_plain(zone) => self.matching(zone, set).collect(),
            EVERY_CARD => self.in_order(zone).clone(),
            _ => {
                let Sorted { cards, sure, .. } = self.settle(zone, set)?;
                sure.iter().for_each(|&piece| self.tell(piece, &cards));
                self.table.zones[zone].iter().copied().filter(|piece| sure.contains(piece)).collect()
            }
        };
        Ok(self.hand_over_all(pieces))
    }

    pub fn find(&mut self, zone: usize, set: usize) -> Step<Handle> {
        let piece = if self.is_plain(zone) {
            self.matching(zone, set).next_back()
        } else {
            let (sorted, pieces) = (self.sort_out(zone, set), self.table.zones[zone].clone());
            let is_guessed = self.guessed_among(&sorted.maybe, &sorted.cards) > 0;
            if sorted.sure.is_empty() && (sorted.maybe.is_empty() || is_guessed != (self.fork(2)? == 0)) {
                return self.exclude_the_rest(&sorted).map(|()| Handle::NONE);
            }
            let piece = self.pick(&pieces, &sorted.cards, false)?;
            self.tell(piece, &sorted.cards);
            Some(piece)
        };
        Ok(piece.map_or(Handle::NONE, |piece| self.hand_over(piece)))
    }

    pub fn top(&mut self, zone: usize) -> Step<Handle> {
        if self.sitting.sight(zone) == Sight::Hand && self.table.zones[zone].len() > 1 {
            let fault = Diagnostic::error("a hand of several cards has no top");
            return Err(fault.hint("use find, or what deal gives back; deal takes from a hand at random").into());
        }
        Ok(self.in_order(zone).last().copied().map_or(Handle::NONE, |piece| self.hand_over(piece)))
    }

    /// For adding up. If a zone holds whole pools, its guesses are its cards, in some order.
    pub fn contents(&mut self, zone: usize) -> Vec<Handle> {
        let (pieces, all) = (self.table.zones[zone].clone(), &self.table.pieces);
        let is_whole = |pool| pool == PUBLIC || pool != ENDLESS && self.table.pool(pool).all(|it| all[it].zone == zone);
        if !self.is_plain(zone) && pieces.iter().all(|&piece| is_whole(all[piece].pool)) {
            return pieces.iter().map(|&piece| Handle::row(all[piece].card)).collect();
        }
        self.hand_over_all(pieces)
    }

    pub fn cell(&mut self, card: Handle, key: &str) -> Step<Value> {
        let column = self.sitting.book.column(key)?;
        self.card_by(card, column).map(|card| self.sitting.book.rows[card].cells[column].clone())
    }

    /// A card that has the same in this column. For a hidden piece it forks on each value.
    pub(super) fn card_by(&mut self, card: Handle, column: usize) -> Step<usize> {
        if let Some(card) = card.card() {
            return Ok(card);
        }
        let (piece, book) = (self.piece_of(card)?, self.sitting.book.clone());
        let is_alike = |one: usize, other: usize| book.rows[one].cells[column] == book.rows[other].cells[column];
        let mut examples = vec![self.table.pieces[piece].card];
        for card in self.table.any_possible(&[piece]).iter() {
            examples.extend((!examples.iter().any(|&example| is_alike(example, card))).then_some(card));
        }
        let example = examples[self.fork(examples.len())?];
        let cards = book.cards().filter(|&card| is_alike(card, example)).collect();
        self.tell(piece, &cards);
        self.narrow(piece, &cards).map(|()| example)
    }

    pub(super) fn tell(&mut self, piece: usize, cards: &CardSet) {
        let cards = self.told_of(piece).and(cards);
        self.told.push((piece, cards));
    }

    pub(super) fn told_of(&self, piece: usize) -> &CardSet {
        self.told.iter().rfind(|(own, _)| *own == piece).map_or(&self.sets.all[EVERY_CARD], |(_, cards)| cards)
    }

    /// The checker can no longer be sure of a pile's order.
    pub(super) fn blur(&mut self, zone: usize) {
        if !self.table.is_dealt() && self.sitting.sight(zone) == Sight::Pile && !self.blurred.contains(&zone) {
            self.blurred.push(zone);
        }
    }

    /// A zone whose order is about to matter.
    pub(super) fn in_order(&mut self, zone: usize) -> &Vec<usize> {
        if self.blurred.contains(&zone) {
            let pieces = self.table.zones[zone].iter().copied().filter(|&piece| !self.touched[piece].is_named);
            self.table.mix(&pieces.collect::<Vec<_>>(), self.sitting.viewers(zone), self.line);
            self.blurred.retain(|&other| other != zone);
        }
        &self.table.zones[zone]
    }

    /// Forks on which of these hidden pieces is one of `cards`, and learns that it is. One piece stands in for another
    /// if that leaves at least as much possible. With `will_swap`, it need not be the very piece that the script holds.
    pub(super) fn pick(&mut self, among: &[usize], cards: &CardSet, will_swap: bool) -> Step<usize> {
        let possible = self.table.possible(among);
        let fitting: Vec<CardSet> = possible.iter().map(|possible| possible.and(cards)).collect();
        let stands_for = |one: usize, other: usize| {
            let [(own, own_touch), (others, others_touch)] =
                [one, other].map(|at| (&self.table.pieces[among[at]], &self.touched[among[at]]));
            let is_alike = match will_swap {
                true => self.told_of(among[one]) == self.told_of(among[other]),
                false => !own_touch.is_held && !others_touch.is_held && own_touch.is_named == others_touch.is_named,
            };
            let leaves_more =
                own.pool == PUBLIC || own.pool == others.pool && possible[one].is_within(&possible[other]);
            is_alike && own.zone == others.zone && leaves_more && fitting[other].is_within(&possible[one])
        };
        let (mut ways, mut fits) = (Vec::new(), 0);
        for at in (0..among.len()).filter(|&at| !fitting[at].is_empty()) {
            fits += 1;
            if !ways.iter().any(|&way| stands_for(way, at)) {
                ways.retain(|&way| !stands_for(at, way));
                ways.push(at);
            }
        }
        if ways.is_empty() {
            let facts = among.iter().filter_map(|&piece| self.table.doubts[piece].as_ref()?.that_excluded(cards));
            return Err(impossible(facts.cloned().collect()));
        }
        let piece = among[ways[self.fork(ways.len())?]];
        if fits > ways.len() {
            self.blur(self.table.pieces[piece].zone);
        }
        self.narrow(piece, cards).map(|()| piece)
    }
}
