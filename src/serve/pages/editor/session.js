// What is being edited, and every change to it. Changes reach the server one at a time, in order.

import { Failure, send } from "../api.js";
import { html } from "../dom.js";
import { askAbout, showNotice } from "./questions.js";

/** @typedef {import("./shapes.js").Edit} Edit */
/** @typedef {import("./shapes.js").Layer} Layer */
/** @typedef {import("./shapes.js").Drawn} Drawn */
/** @typedef {import("./shapes.js").Sheet} Sheet */
/** @typedef {"sheet" | "drawn" | "trial" | "selection" | "busy"} Happening */

export const state = {
  /** The game's name in addresses. */
  key: "",
  /** @type {import("../designer/main.js").Game | undefined} */
  game: undefined,
  /** The code of the language that the cards are shown in; empty for the game's own. */
  language: "",
  card: "",
  side: "face",
  /** As it is saved. @type {Sheet | undefined} */
  sheet: undefined,
  /** Why there is no sheet. @type {Failure | undefined} */
  failure: undefined,
  /** As it is shown, which may be with an edit on trial. @type {Drawn | undefined} */
  drawn: undefined,
  /** @type {HTMLImageElement | undefined} */
  picture: undefined,
  /** The height in pixels that the stage wants it at. */
  pixels: 800,
  /** @type {Edit | undefined} */
  trial: undefined,
  selected: "",
  /** Which of a repeated layer's copies has the handles. */
  copy: 0,
  /** Further layers that move with the selected one. @type {string[]} */
  along: [],
};

const events = new EventTarget();
/** @param {Happening[]} happenings @param {() => unknown} listener */
export const on = (happenings, listener) => happenings.forEach((name) => events.addEventListener(name, listener));
/** @param {Happening} happening */
const tell = (happening) => events.dispatchEvent(new Event(happening));

/** @param {string} action @param {object} [more] */
export function request(action, more) {
  const subject = { card: state.card, side: state.side, version: state.sheet?.version };
  return send(`own/design/${state.key}/${action}?language=${encodeURIComponent(state.language)}`,
    { ...subject, ...more });
}

/**
 * The groups that hold a layer, and last the layer. Empty if there is none of that name.
 * @param {string} name @param {Layer[]} layers
 * @returns {Layer[]}
 */
export function lineOf(name, layers = state.sheet?.layers ?? []) {
  for (const layer of layers) {
    const rest = layer.name === name ? [] : lineOf(name, layer.layers);
    if (layer.name === name || rest.length > 0) return [layer, ...rest];
  }
  return [];
}

/** From the back. @param {Layer[]} layers @returns {Layer[]} */
export const everyLayer = (layers = state.sheet?.layers ?? []) =>
  layers.flatMap((layer) => [layer, ...everyLayer(layer.layers)]);
export const selectedLayer = () => lineOf(state.selected).at(-1);
/** The layers of its group, itself among them. @param {string} name */
export const stackOf = (name) => lineOf(name).at(-2)?.layers ?? state.sheet?.layers ?? [];
/** @param {string} name @param {Drawn | undefined} drawn */
export const boxesOf = (name, drawn = state.drawn) => drawn?.boxes.filter(({ layer }) => layer === name) ?? [];
export const selectedBox = () => boxesOf(state.selected).at(state.copy) ?? boxesOf(state.selected).at(0);
export const canEdit = () => Boolean(state.sheet && !state.sheet.locked);

/** @param {string} name */
export function select(name, copy = 0) {
  if (name === state.selected && copy === state.copy && state.along.length === 0) return;
  Object.assign(state, { selected: name, copy, along: [] });
  tell("selection");
}

export const allSelected = () => [state.selected, ...state.along].filter(Boolean);

/** Adds a layer to those that are selected, or takes it out. @param {string} name */
export function selectToo(name) {
  const all = allSelected();
  const [selected = "", ...along] = all.includes(name) ? all.filter((it) => it !== name) : [...all, name];
  Object.assign(state, { selected, along }, selected !== state.selected && { copy: 0 });
  tell("selection");
}

/** @param {Drawn} drawn @param {number} height */
export async function pictureOf(drawn, height, bleed = "") {
  const image = html("img", { src: `/pictures/${drawn.picture}/draft.jpg?height=${height}${bleed}`, alt: drawn.text });
  image.draggable = false;
  if (!bleed) image.style.clipPath = drawn.cut ?? "";
  await image.decode().catch(() => {});
  return image;
}

/** @param {Drawn} drawn */
function largePicture(drawn) {
  const isShown = state.picture?.naturalHeight === state.pixels && state.drawn?.picture === drawn.picture;
  return isShown ? state.picture : pictureOf(drawn, state.pixels, "&bleed=1");
}

let queue = Promise.resolve();
let waiting = 0;
let isStale = false;
export const isBusy = () => waiting > 0;

/**
 * Runs after what is already waiting. If it fails, the page says why and shows what is saved.
 * @param {() => unknown} work
 */
export function inTurn(work) {
  waiting += 1;
  tell("busy");
  queue = queue.then(work).then(() => {}, (error) => (showNotice(Failure.of(error)), load())).then(() => {
    waiting -= 1;
    tell("busy");
    if (waiting === 0) tell("sheet");
  });
  return queue;
}

/** @param {Sheet} sheet */
async function show(sheet) {
  const picture = await largePicture(sheet);
  Object.assign(state, { sheet, failure: undefined }, !state.trial && { drawn: sheet, picture });
  if (allSelected().some((name) => lineOf(name).length === 0)) select("");
  tell("drawn");
}

async function load() {
  isStale = false;
  try {
    await show((await request("sheet", { version: null })).sheet);
  } catch (error) {
    Object.assign(state, { sheet: undefined, drawn: undefined, failure: Failure.of(error) });
    tell("drawn");
  }
}

/** The card must not change under the pointer, so this waits for the end of a drag. */
export const refresh = () => (state.trial ? (isStale = true) : inTurn(load));

/** @param {string} card @param {string} side */
export const turnTo = (card, side) => inTurn(() => {
  if (side !== state.side) select("");
  Object.assign(state, { card, side });
  return load();
});

/**
 * Makes a function that runs `work`, but never twice at once: calls that come meanwhile are answered by one more run.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      // Saving it will say what is wrong.
      await work().catch(() => {});
    }
    isRunning = false;
  };
}

const drawTrial = oneAtATime(async () => {
  await queue;
  const { trial, sheet } = state;
  if (!trial) return;
  const [drawn] = await request("try", { edit: trial });
  const picture = await largePicture(drawn);
  if (!state.trial || state.sheet !== sheet) return;
  Object.assign(state, { drawn, picture });
  tell("drawn");
  tell("trial");
});

/** Shows an edit without saving it. @param {Edit} edit */
export function tryOut(edit) {
  state.trial = edit;
  drawTrial();
}

export function giveUp() {
  if (!state.trial && !isStale) return;
  state.trial = undefined;
  inTurn(load);
}

/** @param {Edit} edit @param {boolean} mayReplace @returns {Promise<boolean>} Whether it was saved. */
export async function saveNow(edit, mayReplace = false) {
  const { sheet, question } = await request("save", { edit, may_replace: mayReplace });
  if (sheet) {
    showNotice();
    return show(sheet).then(() => true);
  }
  if (question.about === "clash") await load();
  const answer = askAbout(question, edit, state.sheet?.names ?? []);
  // While it waits for the designer, the page is not busy.
  tell("busy");
  const agreed = await answer;
  tell("busy");
  return agreed ? saveNow(agreed, true) : load().then(() => false);
}

/**
 * @param {Edit} edit
 * @param {{mayReplace?: boolean, select?: () => Layer | undefined}} [options] `select` finds a layer once it is saved.
 */
export function save(edit, options = {}) {
  state.trial = undefined;
  return inTurn(async () => {
    if (await saveNow(edit, options.mayReplace) && options.select) select(options.select()?.name ?? "");
  });
}

/** @param {"undo" | "redo"} way */
export const travel = (way) => inTurn(async () => {
  if (state.sheet && !state.sheet[`can_${way}`]) return;
  const { card, side } = await request(way);
  if (side !== state.side) select("");
  Object.assign(state, { side }, state.game?.cards.some(({ id }) => id === card) && { card });
  await load();
});

export const rescue = () => inTurn(async () => show((await request("rescue")).sheet));
