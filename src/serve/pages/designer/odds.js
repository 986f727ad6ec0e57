// The chance of a draw and the spread of a column, as charts.

import { counted, faultView, find, html, inPageWords, offer, onSubmit, part } from "../dom.js";
import { Job } from "./job.js";

/**
 * @typedef {object} Odds
 * @property {string} deck
 * @property {number} cards
 * @property {number} [matching]
 * @property {number} at_least
 * @property {number} drawn
 * @property {number} chance
 * @property {number[]} by_hand
 * @property {number[]} by_turn
 * @property {{column: string, mean: number | null, values: {value: string, cards: number}[]}} [spread]
 */

const MOST_BARS = 40;
const form = find("odds-form", HTMLFormElement);
const [condition, draw, atLeast, perTurn] =
  ["where", "draw", "at-least", "per-turn"].map((name) => find(`odds-${name}`, HTMLInputElement));
const [deck, spread] = ["deck", "spread"].map((name) => find(`odds-${name}`, HTMLSelectElement));

const job = new Job(part("odds"), {
  doing: "Counting",
  path: ({ key }) => `games/${key}/odds`,
  request: () => ({
    deck: deck.value || null,
    where: condition.value.trim() || null,
    draw: draw.value ? Number(draw.value) : null,
    at_least: Number(atLeast.value || 1),
    turn: 0,
    per_turn: Number(perTurn.value || 1),
    spread: spread.value || null,
  }),
  show: (/** @type {{decks: Odds[], warnings: import("../dom.js").Fault[]}} */ { decks, warnings }) =>
    [...warnings.map((fault) => faultView(inPageWords(fault, form))), ...decks.map(deckView)],
  afterSave: "repeat",
  startsItself: true,
  form,
});

/** @param {import("./main.js").Game} game */
export function offerOdds({ decks, tables }) {
  const isFirst = spread.options.length === 0;
  offer(deck, [["", "Each deck"], ...decks.map(({ id, label }) => [id, label])]);
  offer(spread, [["", "No column"], ...new Set(tables.flat().filter(Boolean))]);
  if (isFirst) spread.value = tables.flat().find((heading) => /cost|type|suit/i.test(heading)) ?? "";
}

/** Only what is sure reads as 0% or 100%. @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {string} title @param {{label: string, share: number, figure: string}[]} bars */
function chart(title, bars) {
  const rows = bars.map(({ label, share, figure }) =>
    html("tr", {}, html("th", { scope: "row" }, label), html("td", {}, html("meter", { value: share })),
      html("td", {}, figure)));
  return html("table", { class: "bars" }, html("caption", {}, title), rows);
}

/** @param {string} title @param {number[]} chances @param {(index: number) => string} label */
const chanceChart = (title, chances, label) =>
  chart(title, chances.map((share, index) => ({ label: label(index), share, figure: percent(share) })));

/** @param {NonNullable<Odds["spread"]>} counts */
function spreadChart({ column, mean, values }) {
  const shown = values.slice(0, MOST_BARS);
  const most = Math.max(...shown.map(({ cards }) => cards));
  const title = `Cards by ${column}${mean === null ? "" : `, mean ${mean.toFixed(2)}`}` +
    (values.length > MOST_BARS ? ` (the first ${MOST_BARS} of ${values.length} values)` : "");
  const bars = shown.map(({ value, cards }) =>
    ({ label: value || "(empty)", share: cards / most, figure: `${cards}` }));
  return chart(title, bars);
}

/** @param {Odds} odds */
function deckView({ deck: name, cards, matching, at_least: least, drawn, chance, by_hand, by_turn, spread: counts }) {
  const isDraw = matching !== undefined;
  return html("section", { class: "panel stack" },
    html("h3", {}, name, " ", html("span", { class: "soft" }, counted(cards, "card"))),
    isDraw && html("p", {}, html("strong", { class: "chance" }, percent(chance)),
      ` to have at least ${least} of the ${matching} that match, in a hand of ${drawn}`),
    html("div", { class: "charts" },
      isDraw && chanceChart("By the size of the hand", by_hand, (index) => counted(index + 1, "card")),
      isDraw && chanceChart("By turn", by_turn, (turn) => (turn === 0 ? "At the start" : `Turn ${turn}`)),
      counts?.values.length ? spreadChart(counts) : null));
}

onSubmit(form, () => job.start());
form.addEventListener("change", () => form.reportValidity() && job.start());
