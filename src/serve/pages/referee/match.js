// A game in progress. The server keeps it and rules on it; this only passes taps along and shows the answers.

import { Failure, ask, send } from "../api.js";
import { fill, find, html, part, sentence } from "../dom.js";
import { boardView, storyView } from "./board.js";
import { clearNotice, dialogButton, showDialog, showFailure, showNotice } from "./dialogs.js";
import { downloadLink, showMenu } from "./menu.js";
import { padView } from "./pad.js";
import { keepSpare, spare } from "./spare.js";

/** @typedef {import("./pad.js").Choice} Choice */
/** @typedef {{index: number, choice: Choice}} Tap */
/**
 * @typedef {object} Position
 * @property {string} id
 * @property {string} version
 * @property {import("./board.js").View} view
 * @property {[string, import("../dom.js").Face][]} cards
 * @property {Choice[]} choices
 * @property {Choice[]} barred
 * @property {string[]} concessions A line for each player.
 * @property {boolean} can_draw
 * @property {boolean} can_undo
 * @property {boolean} has_chance
 * @property {import("./board.js").Told[]} story
 * @property {string} record
 * @property {string} rules
 * @property {string | null} card_set
 * @property {string | null} advice
 */

/** How often to look for a move made on another phone. */
const LOOK_MS = 2000;
const [screen, pad] = [part("match"), part("pad")];

let id = "";
/** @type {Position | undefined} */
let position;
/** @type {Tap[]} */
let taps = [];
/** @type {string | undefined} */
let player;
/** Counts questions, so that the answer to one that has been overtaken is dropped. */
let asked = 0;

/** @param {string} next */
export function showMatch(next) {
  id = next;
  for (const name of ["title", "board", "status", "last", "pad", "log"]) fill(part(name));
  request(() => fetchPosition(""));
}

export function leaveMatch() {
  [id, position, taps, player] = ["", undefined, [], undefined];
  screen.ariaBusy = "false";
  asked += 1;
}

/** @param {string} query @returns {Promise<Position | null>} */
async function fetchPosition(query) {
  const [wanted, own] = [id, spare()];
  return ask(`records/${wanted}?${query}`).catch((error) => {
    if (Failure.of(error).status === 404 && own?.id === wanted) return send("referee/adopt", own.record);
    throw error;
  });
}

/**
 * Asks one thing at a time.
 * @param {() => Promise<Position | null>} question
 * @param {Tap[]} nextTaps
 */
async function request(question, nextTaps = []) {
  if (screen.ariaBusy === "true") return;
  const ticket = ++asked;
  screen.ariaBusy = "true";
  clearNotice();
  const answer = await question().catch(Failure.of);
  if (ticket !== asked) return;
  screen.ariaBusy = "false";
  if (answer instanceof Failure) return explain(answer);
  // Taps are places in lists, which are other lists once another phone has moved.
  if (answer && nextTaps.length > 0 && answer.version !== position?.version) return retrace([]);
  if (answer) show(answer, nextTaps);
}

/** @param {Failure} failure */
function explain(failure) {
  showFailure(failure);
  if (failure.status === 409 || failure.status === 404) lookForMoves();
  if (!position && failure.status === 422) fill(pad, downloadLink(id, "large"));
}

async function lookForMoves() {
  if (!id || document.hidden || screen.ariaBusy === "true") return;
  const ticket = asked;
  const answer = await fetchPosition(`unless=${position?.version}`).catch(Failure.of);
  if (ticket !== asked) return;
  if (answer instanceof Failure) return void (answer.status === 403 && !isCutOff() && showFailure(answer));
  if (isCutOff() || !position) clearNotice();
  if (answer) show(answer, []);
}

const isCutOff = () => part("notice").querySelector(".cut-off") !== null;

/** @param {{play: string} | "undo" | "chance"} action */
const act = (action) => request(() => send(`records/${id}`, { seen: position?.version, action }));

/** @param {Tap[]} next @returns {Promise<void>} */
const retrace = (next) => request(() => fetchPosition(`taps=${next.map(({ index }) => index).join()}`), next);

/** @param {Choice} choice */
function tap(choice) {
  const { line, warning } = choice;
  if (line === null) return retrace([...taps, { index: position?.choices.indexOf(choice) ?? 0, choice }]);
  if (warning === null) return act({ play: line });
  showDialog(line, html("p", {}, `${sentence(warning)}.`),
    dialogButton("Play it anyway", () => act({ play: line }), "primary"));
}

/** @param {Position} next @param {Tap[]} nextTaps */
function show(next, nextTaps) {
  [position, taps, id] = [next, nextTaps, next.id];
  history.replaceState(null, "", `#game/${id}`);
  keepSpare(next);
  const { view, story, advice } = next;
  const last = story.at(-1);
  screen.classList.toggle("over", view.result !== "unfinished");
  part("title").textContent = view.game;
  part("status").textContent = view.status;
  part("last").textContent = last ? [last.move, ...last.remarks].join(" · ") : "Tap each card as it is played";
  find("undo", HTMLButtonElement).disabled = !next.can_undo;
  fill(part("board"), boardView(view, new Map(next.cards)));
  fill(part("log"), storyView(story));
  part("log").scrollTop = part("log").scrollHeight;
  showPad(next);
  if (advice) showNotice("note", "Chance", advice);
}

/** @param {Position} shown */
function showPad(shown) {
  const hadFocus = pad.contains(document.activeElement);
  const isBlade = "field" in shown.view.players[0];
  fill(pad, shown.view.result !== "unfinished" ? endView(shown) : padView({
    choices: shown.choices,
    barred: shown.barred,
    trail: taps.map(({ choice }) => choice),
    faces: new Map(shown.cards),
    isFixed: isBlade,
    player,
    tap,
    choosePlayer: (name) => {
      player = name;
      showPad(shown);
    },
    back: () => retrace(taps.slice(0, -1)),
    chance: shown.has_chance ? () => act("chance") : null,
  }));
  pad.scrollTop = 0;
  if (hadFocus) pad.focus({ preventScroll: true });
}

/** @param {Position} shown */
function endView({ view, card_set: cards, story }) {
  const again = { title: view.game, players: view.players.map(({ name }) => name), rules: view.rules, cards };
  const click = () => request(() => send("referee/start", again));
  return [
    storyView(story),
    html("div", { class: "row words" },
      downloadLink(id, "large"),
      html("button", { class: "button large primary", click }, "Play again")),
  ];
}

// The second half of a double tap would land on the next player's cards.
pad.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
part("undo").addEventListener("click", () => act("undo"));
part("menu").addEventListener("click", () => position && showMenu(position, (line) => act({ play: line })));
document.addEventListener("visibilitychange", lookForMoves);
setInterval(lookForMoves, LOOK_MS);
