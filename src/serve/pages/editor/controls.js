// The controls that set one key each.

import { ask } from "../api.js";
import { html, optionViews } from "../dom.js";
import { chooseFile } from "./adding.js";
import { MM, rounded } from "./geometry.js";
import { glyph } from "./icons.js";
import { giveUp, refresh, save, state, tryOut } from "./session.js";

/** @typedef {import("./shapes.js").Value} Value */
/**
 * One key of whatever is selected.
 * @typedef {object} Key
 * @property {string} name
 * @property {string} label
 * @property {import("./shapes.js").Field | undefined} field
 * @property {(value: Value) => import("./shapes.js").Edit} edit
 */

/** @type {Record<string, number>} */
const POINTS = { mm: MM, cm: 10 * MM, in: 72, pt: 1, px: 0.24 };
const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
/** @type {string[]} */
const installedFonts = [];

/** Finding them can take seconds, so the list is first shown without. */
export async function findInstalledFonts() {
  installedFonts.push(...await ask("own/fonts"));
  if (state.sheet) refresh();
}

/** @param {Value} written */
export const isFormula = (written) => /\{[{%]/.test(typeof written === "string" ? written : "");

/** `undefined` for a share, or for lengths that differ. @param {Value} value @param {string} unit */
function inUnit(value, unit) {
  const texts = new Set([value ?? []].flat().map((text) => String(text).replaceAll(" ", "")));
  const [text] = texts;
  if (texts.size !== 1) return undefined;
  if (unit === "%") return rounded(parseFloat(text) * (text.endsWith("%") ? 1 : 100));
  if (!(unit in POINTS)) return parseFloat(text);
  const terms = [...text.matchAll(/([+-]?[\d.]+)([a-z%]*)/g)]
    .map(([, count, own]) => Number(count) * POINTS[own || "pt"]);
  return text.includes("%") ? undefined : rounded(terms.reduce((sum, term) => sum + term, 0) / POINTS[unit]);
}

/**
 * Tries each keystroke out, and saves when the field is left.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {() => import("./shapes.js").Edit | undefined} edit
 */
export function follow(input, edit) {
  input.oninput = () => ((trial) => trial && tryOut(trial))(edit());
  input.onchange = () => ((done) => (done ? save(done) : giveUp()))(edit());
  input.onblur = giveUp;
  return input;
}

/**
 * @param {string} label @param {number | undefined} value @param {string} unit
 * @param {(value: number | null) => import("./shapes.js").Edit | undefined} edit `null` is for an emptied field.
 * @param {import("../dom.js").Attributes} [more]
 */
export function numberField(label, value, unit, edit, more) {
  const input = html("input",
    { type: "number", step: "any", "aria-label": label, value: Number.isNaN(value) ? "" : value, ...more });
  follow(input, () => (input.validity.badInput ? undefined : edit(input.value === "" ? null : input.valueAsNumber)));
  return html("span", { class: "number" }, input, html("small", {}, unit));
}

/**
 * @param {Key} key
 * @param {string} unit
 * @param {number | string} usual
 * @param {import("../dom.js").Attributes} [more]
 */
export function number({ label, field, edit }, unit, usual, more) {
  const written = (/** @type {number} */ count) =>
    (unit in POINTS ? `${count}${unit}` : unit === "%" ? count / 100 : count);
  const placeholder = field ? "varies" : usual;
  const value = field ? inUnit(field.value, unit) : typeof usual === "number" ? usual : undefined;
  return numberField(label, value, unit, (count) => edit(count === null ? null : written(count)),
    { placeholder, ...more });
}

/** As `#rrggbb`, and the two digits of its opacity unless it is solid. @param {string} css */
function hexOf(css) {
  if (!pen || !CSS.supports("color", css)) return ["#ffffff", ""];
  pen.fillStyle = css;
  const [red, green, blue, alpha] = pen.fillStyle.match(/[\d.]+/g)?.map(Number) ?? [];
  const hex = (/** @type {number} */ part) => Math.round(part).toString(16).padStart(2, "0");
  return pen.fillStyle.startsWith("#") ? [pen.fillStyle, ""]
    : [`#${[red, green, blue].map(hex).join("")}`, alpha ? hex(alpha * 255) : ""];
}

/** @param {string} label @param {string} css @param {(css: string) => import("./shapes.js").Edit} edit */
function swatch(label, css, edit) {
  const [value, alpha] = hexOf(css);
  const input = html("input",
    { type: "color", value, "aria-label": label, class: !CSS.supports("color", css) && "none" });
  return follow(input, () => edit(input.value + alpha));
}

/** A gradient has a swatch for each of its colours. @param {Key} key */
export function color({ label, field, edit }, usual = "none") {
  const { value = usual, written } = field ?? {};
  const kind = ["linear", "radial"].find((name) => Array.isArray(written?.[name]) && value?.[name]);
  const shown = typeof value === "string" ? value : "";
  const typed = html("input", { type: "text", value: shown, placeholder: value ? "gradient" : "varies",
    spellcheck: "false", "aria-label": `${label} as text` });
  typed.onchange = () => save(edit(typed.value.trim() || "none"));
  if (!kind) return [swatch(label, shown, edit), typed];
  /** @type {string[]} */
  const stops = value[kind];
  return [...stops.map((stop, index) => {
    const [, own = stop, offset = ""] = stop.match(/^(.*)( [\d.]+%)$/) ?? [];
    return swatch(`${label} ${index + 1}`, own, (next) =>
      edit({ ...written, [kind]: written[kind].with(index, next + offset) }));
  }), typed];
}

/** @param {Key} key @param {Record<string, string>} words Values and what they are called. @param {string} usual */
export function choices({ label, field, edit }, words, usual, hasGlyphs = false) {
  const chosen = { start: "left", centre: "center" }[String(field?.value)] ?? field?.value ?? usual;
  return html("span", { class: "choices", role: "group", "aria-label": label },
    Object.entries(words).map(([value, word]) =>
      html("button", {
        "aria-label": word, title: word, "aria-pressed": String(value === chosen), click: () => save(edit(value)),
      }, hasGlyphs ? glyph(value) : word)));
}

/** @param {Key} key @param {import("../dom.js").Child} face */
export function toggle({ label, field, edit }, face, usual = false) {
  const isOn = field ? /^(true|yes|1)$/i.test(field.value) : usual;
  return html("button", { class: "tool", "aria-label": label, title: label, "aria-pressed": String(isOn),
    click: () => save(edit(!isOn)) }, face);
}

/**
 * @param {string} label @param {string} chosen @param {(value: string) => unknown} choose
 * @param {[string, import("../dom.js").Option[]][]} groups Each is a heading, which may be empty, and its options.
 */
export function list(label, chosen, choose, groups) {
  const options = (/** @type {import("../dom.js").Option[]} */ all) => optionViews(all, chosen);
  /** @type {HTMLSelectElement} */
  const select = html("select", { "aria-label": label, change: () => choose(select.value) },
    groups.flatMap(([heading, all]) => /** @type {HTMLElement[]} */ (
      heading && all.length > 0 ? [html("optgroup", { label: heading }, options(all))] : options(all))));
  return select;
}

/** @param {Key} key */
export function font({ label, field, edit }) {
  const [chosen, own] = [[field?.value ?? "Libertinus Serif"].flat()[0], state.sheet?.fonts ?? []];
  const installed = installedFonts.filter((name) => !own.includes(name));
  return [
    list(label, chosen, (family) => save(edit(family)), [
      ["", [...own, ...installed].includes(chosen) ? [] : [chosen]],
      ["With the game", own],
      ["On this computer only", installed],
    ]),
    html("button", { class: "tool", title: "Use a font's file", "aria-label": "Use a font's file",
      click: () => chooseFile("font", edit) }, "+"),
  ];
}
