// The cards that have changed, before and after.

import { ask, load } from "../api.js";
import { counted, find, html, offer, part, picture } from "../dom.js";
import { askAfresh } from "../following.js";

/** @typedef {{face: string, back: string, face_cut: string | null, back_cut: string | null} | null} Sides */
/**
 * @typedef {object} Change
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string | null} renamed_from
 * @property {[string, string | null, string | null][]} fields
 * @property {[string, number, number][]} decks
 * @property {boolean} face_changed
 * @property {boolean} back_changed
 * @property {[string, string][]} reasons Why a side looks different, where its cells do not say.
 * @property {Sides} before
 * @property {boolean} is_before_rough It is a mark's card, drawn again with some of today's art or design.
 * @property {Sides} after
 */

const MOST_SHOWN = 1000;
const since = find("since", HTMLSelectElement);

/** The language of the game's cards and what they are compared with. Both outlast a reload. @param {string} key */
export const chosenVersion = (key) => ["language", "since"]
  .map((name) => `${name}=${encodeURIComponent(sessionStorage.getItem(`${name} ${key}`) ?? "")}`).join("&");

/** The game's badges depend on the baseline, so it is fetched afresh. @param {import("./main.js").Game} game */
export function showChanges(game) {
  since.onchange = () => {
    sessionStorage.setItem(`since ${game.key}`, since.value);
    askAfresh();
  };
  load(part("changes"), async () => {
    /** @type {{baselines: string[], since: string, changes: Change[]}} */
    const { baselines, since: used, changes } =
      await ask(`games/${game.key}/changes?${chosenVersion(game.key)}`);
    offer(since, baselines);
    since.value = used;
    // A mark can be made again without any save.
    if (changes.length !== game.changes) askAfresh();
    const more = changes.length - MOST_SHOWN;
    return [
      ...changes.slice(0, MOST_SHOWN).map((change) => changeView(change, game)),
      more > 0 && html("p", { class: "empty" }, `And ${counted(more, "more card")}.`),
      changes.length === 0 && html("p", { class: "empty" }, "No card has changed. Save one, and it will show here."),
    ];
  });
}

/** @param {Change} change @param {import("./main.js").Game} game */
function changeView(change, game) {
  const named = (/** @type {string} */ deck) => game.decks.find(({ id }) => id === deck)?.label ?? deck;
  const { kind, renamed_from: former } = change;
  return html("article", { class: "panel stack change" },
    html("div", { class: "row" },
      html("h2", { dir: "auto" }, change.name || change.id),
      html("span", { class: `badge ${kind}` }, kind)),
    (change.face_changed || !change.back_changed) && pair(change, "face"),
    kind === "changed" && change.back_changed && pair(change, "back"),
    html("dl", {},
      former !== null && difference("id", former, change.id),
      change.fields.flatMap(([heading, old, now]) => difference(heading, old, now)),
      change.decks.flatMap(([deck, old, now]) => difference(`copies in ${named(deck)}`, `${old}`, `${now}`)),
      change.reasons.flatMap(([side, reason]) => [html("dt", {}, side), html("dd", {}, reason)])));
}

/** @param {Change} change @param {"face" | "back"} side */
function pair({ name, id, before, after, is_before_rough: isRough }, side) {
  /** @param {string} when @param {Sides} sides */
  const figure = (when, sides) => sides && html("figure", {},
    html("figcaption", { class: "eyebrow" }, when),
    picture({ picture: sides[side], cut: sides[`${side}_cut`], text: `The ${side} of ${name || id}, ${when}` }));
  return html("div", { class: "pair" },
    figure(isRough ? "before, roughly" : "before", before), figure("after", after));
}

/** @param {string} heading @param {string | null} old @param {string | null} now */
function difference(heading, old, now) {
  return [
    html("dt", {}, heading),
    html("dd", {},
      old !== null && html("del", {}, old || "(empty)"),
      old !== null && now !== null && " → ",
      now !== null && html("ins", {}, now || "(empty)")),
  ];
}
