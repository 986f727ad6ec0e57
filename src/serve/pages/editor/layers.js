// The list of layers, and what can be done to a whole one.

import { fill, html, part, sentence } from "../dom.js";
import { glyph } from "./icons.js";
import { allSelected, boxesOf, canEdit, lineOf, on, save, select, selectToo, stackOf, state } from "./session.js";
import { drawOverlay, view } from "./stage.js";

/** @typedef {import("./shapes.js").Layer} Layer */

/** @type {Record<string, string>} */
export const KINDS = { text: "Text", image: "Picture", rect: "Box", ellipse: "Oval", path: "Shape", group: "Group" };

/** Its id or, if it has none, what it shows. @param {Layer} layer */
export function labelOf({ name, kind, keys }) {
  if (!name.includes("/")) return sentence(name.replaceAll(/[-_]/g, " "));
  const content = keys.text ?? keys.src ?? keys.icon;
  return sentence(content?.columns[0] ?? (content?.value?.split("/").at(-1).slice(0, 30) || KINDS[kind]));
}

/** An inherited layer cannot be taken out of its file, so it is only never drawn. @param {Layer} layer */
export const isRemoved = ({ keys }) => String(keys.when?.written) === "false";

/** Places may be part of names, so a layer is found again by its place. @param {string} name @param {number} place */
function finder(name, place) {
  const group = lineOf(name).at(-2)?.name;
  return () => (group ? lineOf(group).at(-1)?.layers : state.sheet?.layers)?.at(place);
}

/** @param {string} layer */
export const placeOf = (layer) => stackOf(layer).findIndex(({ name }) => name === layer);

/** @param {string} layer @param {number} to */
export function restack(layer, to) {
  if (to >= 0 && to < stackOf(layer).length) save({ do: "reorder", layer, to }, { select: finder(layer, to) });
}

/** @param {string} layer */
export const duplicate = (layer) => save({ do: "duplicate", layer }, { select: finder(layer, placeOf(layer) + 1) });
/** @param {string} layer */
export const remove = (layer) => save({ do: "delete", layer }, { select: () => undefined });
export const frontLayer = () => state.sheet?.layers.at(-1);

let carried = "";

/** @param {HTMLElement} row @param {string} name */
function letCarry(row, name) {
  const takes = () => carried !== name && stackOf(name).some((layer) => layer.name === carried);
  row.draggable = canEdit();
  row.ondragstart = ({ dataTransfer }) => dataTransfer?.setData("text/plain", (carried = name));
  row.ondragend = () => (carried = "");
  row.ondragover = (event) => {
    if (!takes()) return;
    event.preventDefault();
    row.dataset.drop = placeOf(carried) < placeOf(name) ? "before" : "after";
  };
  row.ondragleave = () => delete row.dataset.drop;
  row.ondrop = () => takes() && restack(carried, placeOf(name));
}

/** @param {Layer[]} layers @returns {HTMLElement[]} */
function rows(layers) {
  const hover = (/** @type {string} */ name) => {
    [view.hovered] = boxesOf(name);
    drawOverlay();
  };
  return layers.toReversed().map((layer) => {
    const { name, kind } = layer;
    const look = isRemoved(layer) ? "removed" : boxesOf(name).length === 0 && "absent";
    const row = html("div", {
      class: look, role: "button", tabindex: 0, "data-layer": name,
      "aria-pressed": String(allSelected().includes(name)),
      title: look === "absent" && "This card does not show it",
      pointerenter: () => hover(name), pointerleave: () => hover(""),
    }, glyph(kind), html("span", {}, labelOf(layer)));
    row.onclick = ({ shiftKey, ctrlKey }) => (shiftKey || ctrlKey ? selectToo : select)(name);
    row.onkeydown = ({ key, shiftKey }) =>
      void ((key === "Enter" || key === " ") && (shiftKey ? selectToo : select)(name));
    letCarry(row, name);
    return html("li", {}, row, layer.layers.length > 0 && !isRemoved(layer) && html("ul", {}, rows(layer.layers)));
  });
}

const allRows = () => [...part("layers").querySelectorAll("div")];
let listed = "";

on(["sheet"], () => {
  const list = html("ul", {}, rows(state.sheet?.layers ?? []));
  const look = [...list.querySelectorAll("div")]
    .map((row) => [row.dataset.layer, row.className, row.textContent, row.draggable]);
  if (String(look) === listed) return;
  const hadFocus = part("layers").contains(document.activeElement);
  listed = String(look);
  fill(part("layers"), [...list.children]);
  if (hadFocus) allRows().find((row) => row.dataset.layer === state.selected)?.focus();
});
on(["selection"], () => {
  for (const row of allRows()) row.ariaPressed = String(allSelected().includes(row.dataset.layer ?? ""));
  allRows().find((row) => row.ariaPressed === "true")?.scrollIntoView({ block: "nearest" });
});
