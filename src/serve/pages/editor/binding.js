// Which columns a layer shows. A design may read them through names under `[let]`, which are called slots here.

import { html, sentence } from "../dom.js";
import { cellFormula, headings, pictureFormula } from "./columns.js";
import { isFormula, list } from "./controls.js";
import { everyLayer, save, state } from "./session.js";

/** @typedef {{name: string, label: string, written: string | string[]}} Slot */

const GAME = "{{ cw.game }}";
/** What the shipped designs' slots are for. @type {Record<string, string | undefined>} */
const LABELS = {
  flavor: "Flavour", types: "Type line", texts: "Rules text", details: "With heading", stats: "Numbers",
};

/** @param {import("./shapes.js").Value} written */
const columnOf = (written) =>
  headings().find((name) => [cellFormula, pictureFormula].some((formula) => formula(name) === written));

/** The names that hold one column, a list of columns, or none yet. @returns {Slot[]} */
export function slots() {
  const names = (state.sheet?.names ?? []).filter(([, { written }]) =>
    Array.isArray(written) ? written.every((name) => headings().includes(name)) : written === "" || columnOf(written));
  return names.map(([name, { written }]) =>
    ({ name, written, label: LABELS[name] ?? sentence(name.replaceAll("_", " ")) }));
}

/** @param {unknown} name What a layer is repeated for. */
export const boundList = (name) => slots().find((slot) => slot.name === name && Array.isArray(slot.written));

/** @param {Slot} slot @param {string | string[]} value */
const define = ({ name }, value) => save({ do: "define", path: ["let", name], value });

/** @param {Slot} slot */
export function slotControl(slot) {
  const { name, label, written } = slot;
  if (!Array.isArray(written)) {
    const choose = (/** @type {string} */ column) =>
      define(slot, column && (name === "art" ? pictureFormula : cellFormula)(column));
    return list(label, columnOf(written) ?? "", choose, [["", [["", "No column"], ...headings()]]]);
  }
  const others = headings().filter((column) => !written.includes(column));
  return html("span", { class: "chips" },
    written.map((column) => html("button", {
      "aria-label": `Leave out ${column}`, title: "Leave it out",
      click: () => define(slot, written.filter((it) => it !== column)),
    }, column)),
    list(`Add to ${label}`, "", (column) => define(slot, [...written, column]), [["", [["", "Add…"], ...others]]]));
}

/**
 * Chooses the column of a text or a picture. If it alone shows a slot, the slot changes, so that its panel follows.
 * @param {import("./controls.js").Key} key @param {(heading: string) => string} formula
 */
export function binding({ name: key, field, edit }, formula, isText = false) {
  const [, name] = String(field?.written).match(/^\{\{\s*(\w+)(\s*\|\s*default\(''\))?\s*\}\}$/) ?? [];
  const showers = everyLayer().flatMap((layer) => [layer.keys, ...layer.paragraphs])
    .filter((keys) => keys[key]?.written === field?.written);
  const slot = slots().find((it) => it.name === name && !Array.isArray(it.written) && showers.length === 1);
  const column = columnOf(slot?.written ?? field?.written)
    ?? (name && field?.columns.length === 1 ? field.columns[0] : undefined);
  /** @param {string} next */
  function choose(next) {
    if (slot && headings().includes(next)) return define(slot, formula(next));
    return save(edit(next === GAME ? GAME : next ? formula(next) : String(field?.value ?? "")));
  }
  const known = field?.written === GAME ? GAME : column;
  /** No heading is a line break. @type {[string, string][]} */
  const others = isFormula(field?.written) && !known ? [["\n", slot ? "No column yet" : "A formula"]] : [];
  others.push(["", isText ? "Words that I type" : "One picture for all"]);
  if (isText) others.push([GAME, "The game's name"]);
  return list("Column", known ?? others[0][0], choose, [["", others], ["The column", headings()]]);
}
