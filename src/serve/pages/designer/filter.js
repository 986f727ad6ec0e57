// The filters that only a designer has: decks, warnings and changes.

import { find, offer } from "../dom.js";
import { found, offerFacets } from "./finder.js";

/** @typedef {import("./main.js").Card} Card */
/** @typedef {import("./main.js").Game} Game */

const MOST_FACETS = 2;

const deck = find("deck", HTMLSelectElement);
const onlyWarned = find("only-warned", HTMLInputElement);
const onlyChanged = find("only-changed", HTMLInputElement);

/**
 * Offers the decks, and the columns that sort the cards into a few kinds.
 * @param {Game} game
 */
export function offerFilters(game) {
  offer(deck, [["", "All cards"], ...game.decks.map(({ label }) => label)]);
  const held = copiesIn(game.decks[0]);
  deck.hidden = game.decks.length < 2 && game.cards.every(({ copies }, index) => copies === (held.get(index) ?? 0));
  if (deck.hidden) deck.value = "";
  offerFacets(game, MOST_FACETS, (heading) => `Any ${heading.toLowerCase()}`);
}

/** By the card's index. A deck list may name a card twice. @param {Game["decks"][0] | undefined} chosen */
function copiesIn(chosen) {
  /** @type {Map<number, number>} */
  const held = new Map();
  chosen?.cards.forEach((card, at) => held.set(card, (held.get(card) ?? 0) + chosen.copies[at]));
  return held;
}

/**
 * The cards that pass every filter. Under a deck's, each has that deck's copies.
 * @param {Game} game
 */
export function filtered(game) {
  const { cards: matches, hints } = found(game);
  const isFound = new Set(matches);
  const passes = (/** @type {Card} */ card) => isFound.has(card)
    && (!onlyWarned.checked || card.warnings.length > 0) && (!onlyChanged.checked || card.change !== null);
  const chosen = game.decks.find(({ label }) => label === deck.value);
  const held = copiesIn(chosen);
  const cards = game.cards.flatMap((card, index) => {
    if (!passes(card) || (chosen && !held.has(index))) return [];
    return chosen ? { ...card, copies: held.get(index) ?? 0, deck: chosen.label } : card;
  });
  return { cards, hints, deck: chosen };
}
