// The settings of the selected layer or, with none, of the whole design.

import { find, html, sentence } from "../dom.js";
import { chooseFile } from "./adding.js";
import { binding, boundList, slotControl, slots } from "./binding.js";
import { cellFormula, pictureFormula } from "./columns.js";
import { condition } from "./condition.js";
import { choices, color, follow, font, isFormula, list, number, numberField, toggle } from "./controls.js";
import { MM, rounded, scaleOf } from "./geometry.js";
import { glyph } from "./icons.js";
import { KINDS, duplicate, frontLayer, isRemoved, labelOf, placeOf, remove, restack } from "./layers.js";
import {
  boxesOf, everyLayer, lineOf, on, save, select, selectedBox, selectedLayer, stackOf, state,
} from "./session.js";

/** @typedef {import("./shapes.js").Layer} Layer */
/** @typedef {import("./controls.js").Key} Key */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {(name: string, label: string) => Key} Keys */

const ALIGNS = { left: "Left", center: "Centre", right: "Right", justify: "Justify" };
const VALIGNS = { top: "Top", middle: "Middle", bottom: "Bottom" };
const panel = find("inspector", HTMLFieldSetElement);
/** Which paragraph is being set; -1 for the layer itself. */
let paragraph = -1;

/** @param {string} title */
const heading = (title) => html("h3", { class: "eyebrow" }, title);
/** @param {Child[]} words */
const note = (...words) => html("p", { class: "soft" }, words);
/** @param {string} words @param {() => unknown} click */
const link = (words, click) => html("button", { class: "link", click }, words);

/** @param {string} label @param {(Child | Child[])[]} content */
const row = (label, ...content) =>
  html("div", { class: "setting" }, html("span", {}, label), html("div", {}, ...content));

/** A row for one key, which marks a formula. @param {Key} key @param {(key: Key) => Child | Child[]} control */
function keyRow(key, control) {
  const made = row(key.label, control(key));
  const title = `A formula: ${key.field?.written}`;
  if (isFormula(key.field?.written)) made.firstElementChild?.append(html("abbr", { title }, "ƒ"));
  // What the controls hold on to must be up to date, even where they look the same.
  made.dataset.written = JSON.stringify(key.field?.written);
  return made;
}

/** @param {Key} key */
const fineType = (key) => toggle(key, "Quotes, lists, hyphens");

/**
 * Chooses a layer for a text to keep clear of. Only one with an id can be named.
 * @param {Key} key
 * @param {Layer} text
 */
function obstacle({ label, field, edit }, text) {
  const chosen = [field?.value ?? []].flat().join(", ");
  const others = everyLayer()
    .filter((it) => !it.name.includes("/") && !lineOf(text.name).includes(it) && !isRemoved(it));
  const options = new Map([["", "Nothing"],
    ...others.reverse().map((it) => /** @type {const} */ ([it.name, labelOf(it)]))]);
  if (!options.has(chosen)) options.set(chosen, chosen);
  return list(label, chosen, (name) => save(edit(name || [])), [["", [...options]]]);
}

/** @param {Layer} layer @param {Keys} key @param {Keys} ofLayer */
function textRows(layer, key, ofLayer) {
  const [words, fitted] = [key("text", "Text"), selectedBox()?.type_size];
  const area = html("textarea", { "aria-label": "Text", rows: 2, dir: "auto", spellcheck: "false" },
    String(words.field?.written ?? ""));
  /** @type {[string, string][]} */
  const parts = layer.paragraphs.map(({ text, repeat }, index) => {
    const label = boundList(repeat?.written)?.label ?? text?.columns[0] ?? String(text?.value ?? "").slice(0, 24);
    return [String(index), `${index + 1}. ${label || "Paragraph"}`];
  });
  const choosePart = (/** @type {string} */ index) => ((paragraph = Number(index)), show());
  const hasWords = parts.length === 0 || paragraph >= 0;
  const repeats = hasWords ? [key("repeat", "").field, ...lineOf(layer.name).map(({ keys }) => keys.repeat)]
    : layer.paragraphs.map(({ repeat }) => repeat);
  const listed = [...new Set(repeats.map((field) => field?.written))].flatMap((name) => boundList(name) ?? []);
  return [
    heading("Text"),
    parts.length > 0 && row("Part",
      list("Paragraph", String(paragraph), choosePart, [["", [["-1", "All paragraphs"], ...parts]]])),
    ...listed.map((slot) => row(slot.label, slotControl(slot))),
    hasWords && listed.length === 0 && row("Shows", binding(words, cellFormula, true)),
    hasWords && follow(area, () => words.edit(area.value)),
    keyRow(key("font", "Font"), font),
    keyRow(key("size", "Size"), (size) => [
      number(size, "pt", 9, { min: 1 }),
      toggle(key("bold", "Bold"), html("b", {}, "B")), toggle(key("italic", "Italic"), html("i", {}, "I")),
    ]),
    keyRow(key("color", "Colour"), (it) => color(it, "#000000")),
    keyRow(key("outline", "Outline"), color),
    keyRow(key("align", "Align"), (it) => choices(it, ALIGNS, "left", true)),
    keyRow(ofLayer("valign", "Vertically"), (it) => choices(it, VALIGNS, "top", true)),
    keyRow(key("case", "Case"), (it) =>
      choices(it, { none: "Aa", upper: "AA", lower: "aa", "small-caps": "Aᴀ" }, "none")),
    keyRow(key("line-height", "Line spacing"), (it) => number(it, "×", 1.2)),
    keyRow(ofLayer("min-size", "Shrink to fit"), (it) =>
      [number(it, "pt", "60%", { min: 1 }), toggle(key("wrap", "Wrap long lines"), "Wrap", true)]),
    fitted ? note(`Text shrinks as far as that. On this card it is ${rounded(fitted, 10)}pt.`) : null,
    keyRow(key("fine-type", "Fine type"), fineType),
    keyRow(ofLayer("flow-around", "Flow round"), (it) => obstacle(it, layer)),
  ];
}

/** @param {Keys} key */
function pictureRows(key) {
  const [source, icon, focus] = [key("src", "File"), key("icon", "Icon"), key("focus", "Keep in view")];
  const focusOn = (/** @type {number} */ axis) => {
    const [written, value] = [focus.field?.written, focus.field?.value]
      .map((it) => (Array.isArray(it) ? it : ["50%", "50%"]));
    const edit = (/** @type {number | null} */ share) => focus.edit(written.with(axis, `${share ?? 50}%`));
    return numberField(axis ? "Focus down" : "Focus across", parseFloat(value[axis]), axis ? "% ↓" : "% →", edit,
      { step: 5 });
  };
  const file = String(source.field?.value || icon.field?.value || "none on this card");
  return [
    heading("Picture"),
    row("Shows", binding(source, pictureFormula)),
    row("File", html("span", { class: "file", title: file }, file),
      link("Choose…", () => chooseFile("picture", source.edit))),
    keyRow(key("fit", "Fit"), (it) =>
      choices(it, { cover: "Fill", contain: "Whole", stretch: "Stretch" }, source.field ? "cover" : "contain")),
    keyRow(focus, () => [focusOn(0), focusOn(1)]),
    keyRow(key("tint", "Tint"), color),
  ];
}

/** @param {Keys} key */
function lineRows(key) {
  return [
    heading(sentence(String(key("layout", "").field?.value))),
    keyRow(key("align", "Align"), (it) => choices(it, ALIGNS, "left", true)),
    keyRow(key("valign", "Vertically"), (it) => choices(it, VALIGNS, "top", true)),
    keyRow(key("gap", "Gap"), (it) => number(it, "mm", 0)),
  ];
}

/** @param {Layer} layer @param {Keys} key */
function panelRows({ kind, keys }, key) {
  const isShape = ["rect", "ellipse", "path"].includes(kind);
  return [
    heading(isShape ? "Colour" : "Behind it"),
    keyRow(key("fill", "Fill"), (it) => color(it, isShape && !keys.stroke ? "#000000" : "none")),
    keyRow(key("stroke", "Border"), color),
    keys.stroke && keyRow(key("stroke-width", "Thickness"), (it) => number(it, "pt", 0.5, { min: 0 })),
    kind !== "ellipse" && kind !== "path" && keyRow(key("radius", "Corners"), (it) => number(it, "mm", 0, { min: 0 })),
    (kind === "text" || kind === "group") && keyRow(key("padding", "Padding"), (it) => number(it, "mm", 0)),
  ];
}

/** @param {Layer} layer @param {Keys} key */
function placeRows({ name }, key) {
  const [box, group] = [selectedBox(), lineOf(name).at(-2)];
  const side = (/** @type {string} */ label, /** @type {number} */ index) => {
    const now = rounded(((box?.frame[index] ?? 0) * scaleOf(box)) / MM);
    const edit = (/** @type {number | null} */ next) => next === null ? undefined
      : { do: "move", layer: name, by: [0, 0, 0, 0].with(index, rounded((next - now) / scaleOf(box))) };
    return numberField(label, now, "mm", edit);
  };
  const free = () => save({ do: "free", layer: name }, { select: frontLayer });
  return [
    heading("Place"),
    box && row("Left, top", side("Left", 0), side("Top", 1)),
    box && row("Size", side("Width", 2), side("Height", 3)),
    keyRow(key("rotate", "Turn"), (it) => number(it, "°", 0)),
    keyRow(key("opacity", "Opacity"), (it) => number(it, "%", 100, { min: 0, max: 100 })),
    boxesOf(name).length > 1 && note("It is repeated, and its copies change together."),
    group && note(box?.is_in_line ? "It takes its place in " : "It moves with ",
      link(labelOf(group), () => select(group.name)),
      group.keys.clip ? ", which crops it. " : ". ",
      box && !lineOf(name).some(({ keys }) => keys.repeat) && link("Take it out", free)),
  ];
}

/** @param {Layer} layer */
function titleRows(layer) {
  const [{ name, kind, base }, place] = [layer, placeOf(layer.name)];
  /** @param {string} icon @param {string} label @param {() => unknown} click */
  const tool = (icon, label, click, disabled = false) =>
    html("button", { class: "tool", "aria-label": label, title: label, click, disabled }, glyph(icon));
  return [
    html("header", { "data-place": place },
      html("h2", { title: base && `Inherited from ${base}` }, labelOf(layer), html("small", {}, KINDS[kind])),
      !isRemoved(layer) && [
        tool("forward", "Bring forward", () => restack(name, place + 1), place === stackOf(name).length - 1),
        tool("backward", "Send backward", () => restack(name, place - 1), place === 0),
        tool("duplicate", "Duplicate", () => duplicate(name)),
        tool("delete", "Delete", () => remove(name)),
      ]),
    !isRemoved(layer) && boxesOf(name).length === 0 && html("p", { class: "caution" }, "This card does not show it."),
  ];
}

/** @param {Layer} layer */
function layerRows(layer) {
  if (state.along.length > 0) {
    return [html("header", {}, html("h2", {}, `${state.along.length + 1} layers`)),
      note("Drag or nudge them together. To change anything else, click one of them alone.")];
  }
  /** @param {number} index @returns {Keys} */
  const keysOf = (index) => (name, label) => ({
    name, label, field: (layer.paragraphs[index] ?? layer.keys)[name],
    edit: (value) => ({ do: "set", layer: layer.name, paragraph: index < 0 ? null : index, keys: { [name]: value } }),
  });
  const key = keysOf(-1);
  if (isRemoved(layer)) {
    const restore = () => save(key("when", "").edit(layer.keys.when?.is_own ? null : true));
    return [...titleRows(layer), note("It is removed from every card. ", link("Put it back", restore))];
  }
  if (paragraph >= layer.paragraphs.length) paragraph = -1;
  return [
    ...titleRows(layer),
    ...layer.kind === "text" ? textRows(layer, keysOf(paragraph), key) : [],
    ...layer.kind === "image" ? pictureRows(key) : [],
    ...layer.keys.layout ? lineRows(key) : [],
    heading("Shown"), condition(key("when", ""), Boolean(layer.base)),
    ...["text", "image"].includes(layer.kind) ? [...placeRows(layer, key), ...panelRows(layer, key)]
      : [...panelRows(layer, key), ...placeRows(layer, key)],
  ];
}

/** @param {import("./shapes.js").Sheet} sheet */
function designRows({ names, lettering }) {
  /**
   * @param {string[]} path
   * @param {string} label
   * @param {import("./shapes.js").Field | undefined} field
   * @returns {Key}
   */
  const key = (path, label, field) => ({ name: label, label, field, edit: (value) => ({ do: "define", path, value }) });
  const colors = names.flatMap(([name, field]) => {
    const isTable = typeof field.written === "object" && !Array.isArray(field.written);
    if (!isTable) return [key(["let", name], sentence(name.replaceAll("_", " ")), field)];
    return Object.entries(field.written)
      .map(([inner, value]) => key(["let", name, inner], inner, { ...field, written: value, value }));
  }).filter(({ field }) => typeof field?.written === "string" && CSS.supports("color", field.written));
  return [
    html("header", {}, html("h2", {}, "The whole design")),
    note("Click a part of the card to change it. Drag it to move it, and its corners to resize it. ",
      "Drop a picture or a font on the card to use it."),
    heading("Lettering"),
    keyRow(key(["style", "default", "font"], "Font", lettering.font), font),
    keyRow(key(["style", "default", "fine-type"], "Fine type", lettering["fine-type"]), fineType),
    slots().length > 0 && heading("Which column goes where"),
    ...slots().map((slot) => row(slot.label, slotControl(slot))),
    colors.length > 0 && heading("Colours"),
    ...colors.map((each) => keyRow(each, color)),
    heading("Keys"),
    html("dl", {}, Object.entries({
      "Arrows": "Nudge; with Shift, further", "Shift + drag": "Keep in line, or keep the shape",
      "Alt + drag": "No snapping",
      "Shift + click": "Select several, to move together", "Ctrl + click": "Select what lies behind",
      "Ctrl + D": "Duplicate",
    }).flatMap(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)])),
  ];
}

/** Rows as they were made, before anything was typed or chosen in them. @type {Node[]} */
let made = [];
let subject = "";

/** Whether a row still shows what it was made with. @param {Element} shown */
const isUntouched = (shown) => [shown, ...shown.querySelectorAll("*")].every((it) =>
  it instanceof HTMLOptionElement ? it.selected === it.defaultSelected || !it.defaultSelected
    : !(it instanceof HTMLInputElement || it instanceof HTMLTextAreaElement) || it.value === it.defaultValue);

/** Rows that are the same are left alone, so that a list stays open and typing goes on. */
function show() {
  const layer = selectedLayer();
  const rows = (layer ? layerRows(layer) : state.sheet ? designRows(state.sheet) : [])
    .filter((it) => it instanceof HTMLElement);
  const [old, focused, next] = [[...panel.children], document.activeElement,
    `${state.side} ${state.selected} ${paragraph}`];
  const kept = rows.map((fresh) => {
    const same = next === subject ? made.findIndex((known) => known.isEqualNode(fresh)) : -1;
    const isInUse = same >= 0 && old[same].contains(focused) && (state.trial || focused?.matches("[type=text]"));
    return same >= 0 && (isInUse || isUntouched(old[same])) ? old[same] : fresh;
  });
  const label = panel.contains(focused) ? focused?.ariaLabel : null;
  if (next !== subject && !label) panel.parentElement?.scrollTo(0, 0);
  [made, subject] = [rows.map((fresh) => fresh.cloneNode(true)), next];
  for (const gone of old.filter((it) => !kept.includes(it))) gone.remove();
  kept.forEach((it, index) => panel.children[index] === it || panel.insertBefore(it, panel.children[index] ?? null));
  if (!label || focused?.isConnected) return;
  const controlsNow = [...panel.querySelectorAll("*")].filter((it) => it instanceof HTMLElement);
  controlsNow.find((it) => it.ariaLabel === label)?.focus();
}

on(["sheet"], show);
on(["selection"], () => ((paragraph = -1), show()));
