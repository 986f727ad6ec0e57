// Design by eye: follows a game on the server, and runs the bar, the banner and the keyboard.

import { ask, send } from "../api.js";
import { faultView, fill, find, html, offer, part } from "../dom.js";
import { askAfresh, keepFollowing, offerLanguages } from "../following.js";
import { offerQuit } from "../quit.js";
import "./adding.js";
import { findInstalledFonts } from "./controls.js";
import { endDrag, isDragging, nudge } from "./dragging.js";
import "./inspector.js";
import { duplicate, remove } from "./layers.js";
import { showNotice } from "./questions.js";
import { canEdit, inTurn, isBusy, on, refresh, rescue, select, state, travel, turnTo } from "./session.js";
import "./strip.js";

/** A list of more would be slow to make, so it holds those round the card that is shown. */
const MOST_LISTED = 2000;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [cardList, languages] = ["card", "language"].map((id) => find(id, HTMLSelectElement));
const asked = new URLSearchParams(location.search);
/** The version of the template whose lost edits the designer does not want back. */
let letGo = "";

const cardPlace = () => state.game?.cards.findIndex(({ id }) => id === state.card) ?? -1;

/** @param {number} by */
function stepCard(by) {
  const cards = state.game?.cards ?? [];
  if (cards.length > 0) turnTo(cards[(cardPlace() + by + cards.length) % cards.length].id, state.side);
}

function banner() {
  const { sheet, key } = state;
  /** @param {string} words @param {() => unknown} click */
  const button = (words, click) => html("button", { class: "button", click }, words);
  const copy = () => inTurn(async () => {
    location.search = `game=${encodeURIComponent((await send("own/copy", { shipped: decodeURIComponent(key) })).game)}`;
  });
  if (sheet?.locked) return [faultView(sheet.locked), sheet.is_built_in && button("Make my own copy", copy)];
  if (!sheet?.can_rescue || sheet.version === letGo) {
    return state.game?.errors.slice(0, sheet ? 1 : 0).map(faultView) ?? [];
  }
  return [
    html("p", {}, "Another program saved the template without some changes that you made here."),
    button("Put them back", rescue), button("No", () => ((letGo = sheet.version), showBar())),
  ];
}

function showBar() {
  const { game, sheet, card, side, key } = state;
  const first = Math.max(cardPlace() - MOST_LISTED / 2, 0);
  offer(cardList, game?.cards.slice(first, first + MOST_LISTED).map(({ id, name }) => [id, name || id]) ?? []);
  cardList.value = card;
  for (const name of ["face", "back"]) part(name).ariaPressed = String(name === side);
  find("undo", HTMLButtonElement).disabled = !canEdit() || !sheet?.can_undo;
  find("redo", HTMLButtonElement).disabled = !canEdit() || !sheet?.can_redo;
  for (const fields of document.querySelectorAll(".editing")) fields.toggleAttribute("disabled", !canEdit());
  const file = sheet?.file.split(/[/\\]/).at(-1);
  part("saved").textContent = !sheet ? "" : sheet.locked ? "Read-only"
    : `${sheet.can_undo ? "Saved in" : "Changes go to"} ${file}`;
  part("saved").title = sheet?.file ?? "";
  const words = banner();
  part("banner").hidden = words.length === 0;
  fill(part("banner"), words);
  if (key) history.replaceState(null, "", `?game=${key}&card=${encodeURIComponent(card)}&side=${side}`);
}

/** @param {import("../designer/main.js").Game} game */
function showGame(game) {
  state.game = game;
  if (cardPlace() < 0) state.card = game.cards[0]?.id ?? "";
  document.title = `Design · ${game.name} · Cardwright`;
  part("name").textContent = game.name;
  part("balance-tab").hidden = !game.has_rules;
  offerLanguages(languages, game);
  refresh();
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  /** @type {{games: string[]}} */
  const { games } = await ask("site");
  const name = state.key ? decodeURIComponent(state.key) : asked.get("game") ?? games[0];
  if (!games.includes(name)) return location.replace("/start");
  state.key = encodeURIComponent(name);
  for (const tab of part("tabs").querySelectorAll("a")) tab.search = `game=${state.key}`;
  for (let version = ""; !document.hidden; version = String(state.game?.version)) {
    const game = await ask(`games/${state.key}?after=${version}&language=${encodeURIComponent(state.language)}`,
      { signal });
    if (game) showGame(game);
  }
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | false | undefined} */
function commandOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }) {
  const isText = target instanceof HTMLTextAreaElement
    || target instanceof HTMLInputElement && /text|number/.test(target.type);
  const isChanging = Boolean(state.selected) && canEdit();
  const isOne = isChanging && state.along.length === 0;
  if (ctrlKey || metaKey) {
    const way = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    // What has been typed and not yet saved is the field's to undo.
    if (way) return !(isText && target.value !== target.defaultValue) && (() => travel(way === "undo" ? way : "redo"));
    return key === "d" && isOne && (() => duplicate(state.selected));
  }
  if (isText || target instanceof HTMLSelectElement) return key === "Escape" && (() => part("stage").focus());
  const [arrow, millimetres] = [ARROWS[key], shiftKey ? 2 : 0.25];
  if (arrow) return isChanging && !altKey && (() => nudge(arrow[0] * millimetres, arrow[1] * millimetres));
  if (key === "Delete" || key === "Backspace") return isOne && (() => remove(state.selected));
  if (key === "PageUp" || key === "PageDown") return () => stepCard(key === "PageUp" ? -1 : 1);
  return key === "Escape" && (() => (isDragging() ? endDrag(false) : select("")));
}

addEventListener("keydown", (event) => {
  const command = !document.querySelector("dialog[open]") && commandOf(event);
  if (!command) return;
  event.preventDefault();
  if (!ARROWS[event.key] && event.key !== "Escape") endDrag();
  command();
});
document.addEventListener("visibilitychange", () => document.hidden && endDrag());
cardList.addEventListener("change", () => turnTo(cardList.value, state.side));
languages.addEventListener("change", () => ((state.language = languages.value), askAfresh()));
for (const [id, click] of Object.entries({
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  face: () => turnTo(state.card, "face"),
  back: () => turnTo(state.card, "back"),
  previous: () => stepCard(-1),
  next: () => stepCard(1),
})) part(id).addEventListener("click", click);
on(["sheet"], showBar);
on(["busy"], () => (part("stage").ariaBusy = String(isBusy() && !document.querySelector("dialog[open]"))));

Object.assign(state, { card: asked.get("card") ?? "", side: asked.get("side") === "back" ? "back" : "face" });
offerQuit(part("quit"));
keepFollowing(follow, (failure) => {
  part("saved").textContent = "Reconnecting";
  if (failure.status === 403) showNotice(failure);
});
findInstalledFonts().catch(() => {});
