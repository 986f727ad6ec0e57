// The search box and the lists beside it.

import { fill, find, html, offer, part } from "../dom.js";

/** @typedef {import("./main.js").Card} Card */
/** @typedef {import("./main.js").Game} Game */

const MOST_FACETS = 2;
const MOST_VALUES = 12;
const LONGEST_VALUE = 24;

const search = find("search", HTMLInputElement);
const deck = find("deck", HTMLSelectElement);
const onlyWarned = find("only-warned", HTMLInputElement);
const onlyChanged = find("only-changed", HTMLInputElement);
/** @type {Map<string, HTMLSelectElement>} */
let facets = new Map();

/** Letter case and accents make no difference. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** Nor, in a heading, does spacing. @param {string} heading */
const headingKey = (heading) => folded(heading).replace(/[\s_-]/g, "");

/** @param {Game} game @param {string} heading @returns {((card: Card) => string) | null} */
function column(game, heading) {
  const indices = game.tables.map((own) => own.map(headingKey).indexOf(headingKey(heading)));
  return indices.some((index) => index >= 0) ? (card) => card.cells[indices[card.table]] ?? "" : null;
}

/** @param {string} text */
const number = (text) => parseFloat(text.replace(",", "."));

/** @type {Record<string, (cell: string, wanted: string) => boolean>} */
const COMPARISONS = {
  ":": (cell, wanted) => cell.includes(wanted),
  "=": (cell, wanted) => cell === wanted,
  "<": (cell, wanted) => number(cell) < number(wanted),
  ">": (cell, wanted) => number(cell) > number(wanted),
  "<=": (cell, wanted) => number(cell) <= number(wanted),
  ">=": (cell, wanted) => number(cell) >= number(wanted),
};

/** @param {Game} game @param {string} term @returns {(card: Card) => boolean} */
function termTest(game, term) {
  const [, heading, sign, wanted] = term.match(/^(.+?)(<=|>=|[:=<>])(.*)$/) ?? [];
  const cell = heading && column(game, heading);
  if (cell) return (card) => COMPARISONS[sign](folded(cell(card)), wanted);
  return (card) => folded([card.id, card.text, ...card.cells].join("\n")).includes(term);
}

/**
 * Offers the decks, and the columns that sort the cards into a few kinds.
 * @param {Game} game
 */
export function offerFilters(game) {
  const names = [...new Set(game.decks.map(({ name }) => name))];
  offer(deck, [["", "Every deck"], ...options(names)]);
  deck.hidden = names.length < 2;
  const kept = new Map();
  for (const heading of new Set(game.tables.flat())) {
    const values = [...new Set(game.cards.map(column(game, heading) ?? (() => "")))].filter(Boolean);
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

/** @param {Game} game */
export function filtered(game) {
  const terms = folded(search.value).match(/(?:"[^"]*"?|[^\s"])+/g) ?? [];
  const tests = terms.map((term) => termTest(game, term.replaceAll('"', "")));
  for (const [heading, { value }] of facets) {
    const cell = column(game, heading);
    if (value && cell) tests.push((card) => cell(card) === value);
  }
  if (onlyWarned.checked) tests.push((card) => card.warnings.length > 0);
  if (onlyChanged.checked) tests.push((card) => card.change !== null);
  const inDeck = new Set(game.decks.filter(({ name }) => name === deck.value).flatMap(({ cards }) => cards));
  return game.cards.filter((card, index) => (!deck.value || inDeck.has(index)) && tests.every((test) => test(card)));
}

part("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  search.select();
});
