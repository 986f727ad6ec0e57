// The search box and the lists beside it.

import { fill, find, html, offer, part } from "../dom.js";
import { column, search } from "./search.js";

/** @typedef {import("./main.js").Card} Card */
/** @typedef {import("./main.js").Game} Game */

const MOST_FACETS = 2;
const MOST_VALUES = 12;
const LONGEST_VALUE = 24;

const searchBox = find("search", HTMLInputElement);
const deck = find("deck", HTMLSelectElement);
const onlyWarned = find("only-warned", HTMLInputElement);
const onlyChanged = find("only-changed", HTMLInputElement);
/** @type {Map<string, HTMLSelectElement>} */
let facets = new Map();

/**
 * Offers the decks, and the columns that sort the cards into a few kinds.
 * @param {Game} game
 */
export function offerFilters(game) {
  offer(deck, [["", "All cards"], ...options(game.decks.map(({ label }) => label))]);
  const held = copiesIn(game.decks[0]);
  deck.hidden = game.decks.length < 2 && game.cards.every(({ copies }, index) => copies === (held.get(index) ?? 0));
  if (deck.hidden) deck.value = "";
  const kept = new Map();
  for (const heading of new Set(game.tables.flat())) {
    const values = [...new Set(game.cards.map(column(game, heading)?.text ?? (() => "")))].filter(Boolean);
    const areKinds = values.length > 1 && values.length <= Math.min(MOST_VALUES, game.cards.length / 2);
    const areWords = values.every((value) => value.length <= LONGEST_VALUE && !/^[#\d]|[/\\]/.test(value));
    if (!areKinds || !areWords || kept.size === MOST_FACETS) continue;
    const select = facets.get(heading) ?? html("select", { "aria-label": heading });
    offer(select, [["", `Any ${heading.toLowerCase()}`], ...options(values.sort())]);
    kept.set(heading, select);
  }
  if ([...kept.keys()].join() !== [...facets.keys()].join()) fill(part("facets"), [...kept.values()]);
  facets = kept;
}

/** @param {string[]} values @returns {[string, string][]} */
const options = (values) => values.map((value) => [value, value]);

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
  const { cards: found, hints } = search(game, searchBox.value);
  const isFound = new Set(found);
  /** @type {((card: Card) => boolean)[]} */
  const tests = [(card) => isFound.has(card)];
  for (const [heading, { value }] of facets) {
    const cells = column(game, heading);
    if (value && cells) tests.push((card) => cells.text(card) === value);
  }
  if (onlyWarned.checked) tests.push((card) => card.warnings.length > 0);
  if (onlyChanged.checked) tests.push((card) => card.change !== null);
  const chosen = game.decks.find(({ label }) => label === deck.value);
  const held = copiesIn(chosen);
  const cards = game.cards.flatMap((card, index) => {
    if (!tests.every((test) => test(card)) || (chosen && !held.has(index))) return [];
    return chosen ? { ...card, copies: held.get(index) ?? 0, deck: chosen.label } : card;
  });
  return { cards, hints, deck: chosen };
}

part("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  const isOutOfReach = !searchBox.offsetParent || document.querySelector("dialog[open]");
  if (event.key !== "/" || event.target === searchBox || isOutOfReach) return;
  event.preventDefault();
  searchBox.select();
});
