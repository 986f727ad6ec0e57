//! Lays what has no pile to join at a free place, and puts new pieces into their bags.

use std::collections::HashMap;

use serde_json::Value;

use super::copies::Moves;
use super::matching::Matches;
use super::sets::Past;
use super::{Draft, Update, own_work};
use crate::document::json;
use crate::game::Kind;
use crate::tts::form::Form;
use crate::tts::laying::Laying;
use crate::tts::objects::{Guids, Object};
use crate::tts::piles::{Entry, Pile, piles};
use crate::tts::save::Field;
use crate::tts::tabletop::{Lot, RULEBOOK, SURFACE, Spot, Stacks};
use crate::tts::{Memo, memo};

/// In the game's units. Anything larger is the table itself, or its scenery.
const LARGEST_OBSTACLE: f64 = 52.0;

pub fn lay(update: &Update, matches: &Matches, past: &Past, moves: &mut Moves, draft: &mut Draft) {
    let Draft { contents, pictures, changes, .. } = draft;
    let (game, catalog, is_table) = (update.game, update.catalog, update.save.is_table());
    let has_rulebook = matches.saved_pieces.iter().any(|piece| piece.memo == memo::of_rulebook(game));
    let wants_rulebook = is_table && !has_rulebook && past.lacked_prop(memo::RULEBOOK);
    let rulebook = wants_rulebook.then(|| catalog.rulebook_url(|name| pictures.address(name, ""))).flatten();
    if moves.lots.is_empty() && moves.bagged.is_empty() && rulebook.is_none() {
        return;
    }
    let mut sheets = catalog.sheets.clone();
    let in_lots = moves.lots.values().flatten().map(|(card, _)| *card);
    for card in in_lots.chain(moves.bagged.values().flatten().map(|(_, card)| *card)) {
        let (key, sheet) = pictures.for_card(card, None);
        sheets[catalog.sheet_of[card]] = (key, (*sheet).clone());
    }
    let guids = Guids::new(&format!("{} {} laid", game.id, update.save.bytes().len()));
    let mut laying = Laying { game, catalog, sheets: &sheets, guids };
    let entries = (0..game.decks.len())
        .flat_map(|deck| catalog.entries(game, deck).into_iter().map(move |entry| ((deck, entry.card), entry)));
    let entries: HashMap<(usize, usize), Entry> = entries.collect();
    let as_json = |object: Object| serde_json::to_value(object).unwrap_or_default();
    for (bag, pieces) in &moves.bagged {
        for piece in pieces {
            contents.put_in((*bag, Field::ContainedObjects), as_json(laying.piece(&entries[piece], Spot::default())));
        }
    }
    let (mut table, rise) = survey(update, matches);
    let raised = |spot: Spot| Spot { lift: spot.lift + rise, ..spot };
    let usual = catalog.places(game, &mut Stacks::default());
    for (&(deck, _), cards) in &moves.lots {
        let cards: Vec<Entry> =
            cards.iter().map(|&(card, copies)| Entry { copies, ..entries[&(deck, card)] }).collect();
        let lot = Lot::new(piles(game, deck, game.decks[deck].container, &cards));
        let is_its_own = |pile: &Pile| pile.deck == deck && pile.entries.iter().any(|own| own.card == cards[0].card);
        let spots = usual.piles.iter().filter(|(pile, _)| is_table && is_its_own(pile)).map(|(_, spot)| *spot);
        let near = spots.min_by_key(|spot| !table.is_free(*spot, lot.size)).unwrap_or_default();
        for (pile, spot) in table.put_lot(lot, near) {
            for mut object in laying.objects(&pile, raised(spot)).into_iter().map(as_json) {
                inherit(update, matches, &mut object, &mut moves.bequests);
                contents.put_in((0, Field::ObjectStates), object);
            }
        }
    }
    if let Some(url) = rulebook {
        let spot = table.put(table.free_spot(usual.rulebook, RULEBOOK), RULEBOOK, 0.2, false);
        contents.put_in((0, Field::ObjectStates), as_json(laying.rulebook(url, raised(spot))));
        changes.rulebook = true;
    }
}

/// Makes the cards in `object` out of the copies that other decks have lost.
fn inherit(update: &Update, matches: &Matches, object: &mut Value, bequests: &mut HashMap<usize, Vec<usize>>) {
    let card = object["Memo"].as_str().and_then(Memo::parse).and_then(|memo| matches.ids.follow(memo.card));
    if let Some((card, was)) = card.and_then(|card| Some((card, bequests.get_mut(&card)?.pop()?))) {
        own_work::inherit(update, was, card, object);
    }
    for inner in object.get_mut("ContainedObjects").and_then(Value::as_array_mut).into_iter().flatten() {
        inherit(update, matches, inner, bequests);
    }
}

/// What lies on the table, and how much higher that table is than ours.
pub fn survey(update: &Update, matches: &Matches) -> (Stacks, f64) {
    let (save, mut table, mut lowest) = (update.save, Stacks::default(), f64::MAX);
    let field = |object, name| json::member(save.bytes(), object, name);
    let pieces = matches.pieces.iter().map(|ours| (matches.saved_pieces[ours.saved].item, ours.card));
    let forms = pieces.chain(matches.ours.iter().map(|ours| (matches.pile(ours), ours.card)));
    let forms: HashMap<usize, Form> =
        forms.filter_map(|(item, card)| Some((save.items[item].span.start(), Form::of(update.game, card?)))).collect();
    for object in save.parts(0, Field::ObjectStates).into_iter().map(|part| part.value) {
        let transform =
            field(object, "Transform").and_then(|span| serde_json::from_slice::<Value>(span.of(save.bytes())).ok());
        let Some(transform) = transform else { continue };
        let number =
            |name: &str, usual: f64| transform[name].as_f64().filter(|number| number.abs() < 1000.0).unwrap_or(usual);
        let name = field(object, "Name").map(|name| json::text(name.of(save.bytes()))).unwrap_or_default();
        let ours = forms.get(&object.start());
        let at_scale_1 = match (ours, &*name) {
            (Some(form), _) if form.is_turned() && form.kind != Kind::Card => [form.footprint()[1] / form.scale(); 2],
            (Some(form), _) => form.footprint().map(|side| side / form.scale()),
            (_, "HandTrigger") => [1.0; 2],
            (_, zone) if zone.contains("Trigger") || zone.contains("Zone") || zone.contains("FogOfWar") => continue,
            (_, "Custom_Board") => [20.0; 2],
            (_, "Custom_PDF") => RULEBOOK,
            (_, small) if small.starts_with("Die_") || small == "Counter" => [1.5; 2],
            _ => [3.2; 2],
        };
        let size = [at_scale_1[0] * number("scaleX", 1.0).abs(), at_scale_1[1] * number("scaleZ", 1.0).abs()];
        if size.iter().all(|side| *side <= LARGEST_OBSTACLE) {
            let spot = Spot { x: number("posX", 0.0), z: number("posZ", 0.0), turn: number("rotY", 0.0), lift: 0.0 };
            let is_floor = name != "HandTrigger" && size.iter().all(|side| *side > 7.0);
            table.put(spot, size, if is_floor { 0.1 } else { 1.0 }, is_floor);
        }
        lowest = if ours.is_some() { lowest.min(number("posY", SURFACE)) } else { lowest };
    }
    // A deck's position is its middle, so a little height is no sign of a higher table.
    (table, Some(lowest - SURFACE).filter(|rise| (0.5..100.0).contains(rise)).unwrap_or(0.0))
}
