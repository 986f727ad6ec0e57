// The search box and the lists beside it, for this page and for a game's site.

import { fill, find, html, offer, part } from "../dom.js";
import { column, search } from "./search.js";

const MOST_VALUES = 24;
const LONGEST_VALUE = 24;

const searchBox = find("search", HTMLInputElement);
/** @type {Map<string, HTMLSelectElement>} */
let facets = new Map();

/** @param {string[]} values @returns {[string, string][]} */
export const options = (values) => values.map((value) => [value, value]);

/** A cell may list several kinds. @param {string} cell */
const kindsIn = (cell) => cell.split(";").map((kind) => kind.trim());

/**
 * Offers the columns that sort the cards into a few kinds, and gives their headings.
 * @param {import("./search.js").Game} game @param {number} most @param {(heading: string) => string} label
 */
export function offerFacets(game, most, label) {
  /** @type {typeof facets} */
  const kept = new Map();
  for (const heading of new Set(game.tables.flat())) {
    const cells = [...new Set(game.cards.map(column(game, heading)?.text ?? (() => "")))];
    const values = [...new Set(cells.flatMap(kindsIn))].filter(Boolean);
    const areKinds = values.length > 1 && values.length <= Math.min(MOST_VALUES, game.cards.length / 2);
    const areWords = values.every((value) => value.length <= LONGEST_VALUE && !/^[#\d]|[/\\]/.test(value));
    if (!areKinds || !areWords || kept.size === most) continue;
    const select = facets.get(heading) ?? html("select", { "aria-label": heading });
    offer(select, [["", label(heading)], ...values.sort()]);
    kept.set(heading, select);
  }
  if ([...kept.keys()].join() !== [...facets.keys()].join()) fill(part("facets"), [...kept.values()]);
  facets = kept;
  return [...kept.keys()];
}

/**
 * The cards that pass the search and the lists.
 * @template {import("./search.js").Card} Card
 * @param {{tables: string[][], cards: Card[]}} game
 */
export function found(game) {
  const result = search(game, searchBox.value);
  for (const [heading, { value }] of facets) {
    const cells = column(game, heading);
    if (value && cells) result.cards = result.cards.filter((card) => kindsIn(cells.text(card)).includes(value));
  }
  return result;
}

part("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  const isOutOfReach = !searchBox.offsetParent || document.querySelector("dialog[open]");
  if (event.key !== "/" || event.target === searchBox || isOutOfReach) return;
  event.preventDefault();
  searchBox.select();
});
