// A game in progress. The server keeps it and rules on it; this only passes taps along and follows the answers.

import { Failure } from "../api.js";
import { html, part, sentence } from "../dom.js";
import { call, isCutOff, keepLooking } from "./connection.js";
import * as dialogs from "./dialogs.js";
import { spare } from "./memory.js";
import { showMenu } from "./menu.js";
import { showNoPosition, showPosition } from "./screen.js";

/** @typedef {import("./shapes.js").Choice} Choice */
/** @typedef {import("./shapes.js").Position} Position */
/** @typedef {{index: number, choice: Choice}} Tap */
/** @typedef {{position: Position, taps: Tap[]}} Step A position, with the choices that follow some taps. */

const screen = part("match");

let id = "";
/** @type {Step | undefined} */
let now;
/** Counts questions, so that the answer to one that has been overtaken is dropped. */
let asked = 0;

/** @param {string} next Empty when another screen is open. */
export function showMatch(next) {
  [id, now, screen.ariaBusy] = [next, undefined, "false"];
  asked += 1;
  showNoPosition("");
  if (id) request(() => fetchStep([]));
}

/** @param {Position} position @returns {Step} */
const atRest = (position) => ({ position, taps: [] });

/** @param {string} query @returns {Promise<Position>} */
function fetchPosition(query) {
  const wanted = id;
  return call(`records/${wanted}?${query}`).catch((error) => {
    if (error.status === 404 && spare.get()?.id === wanted) return restore(wanted, false);
    throw error;
  });
}

/** @param {string} lost @param {boolean} insists */
const restore = (lost, insists) => call(`records/${lost}/restore`, { record: spare.get()?.record, insists });

/** @param {Tap[]} taps @returns {Promise<Step>} */
async function fetchStep(taps) {
  const seen = now?.position;
  const position = await fetchPosition(`taps=${taps.map(({ index }) => index).join()}`);
  if (taps.length === 0 || position.version === seen?.version) return { position, taps };
  return tapAgain(await fetchPosition(""), taps);
}

/**
 * Taps are places in lists, which change once another phone has moved. They still hold while all may act at once.
 * @param {Position} moved @param {Tap[]} taps @returns {Promise<Step>}
 */
async function tapAgain(moved, taps) {
  let step = atRest(moved);
  if (now?.position.view.to_move !== null) return step;
  for (const { choice } of taps) {
    const index = step.position.choices.findIndex((other) => JSON.stringify(other) === JSON.stringify(choice));
    if (index < 0) return atRest(moved);
    const longer = [...step.taps, { index, choice }];
    step = { position: await fetchPosition(`taps=${longer.map((each) => each.index).join()}`), taps: longer };
    if (step.position.version !== moved.version) return atRest(moved);
  }
  return step;
}

/** Asks one thing at a time. @param {() => Promise<Step>} question */
async function request(question) {
  if (screen.ariaBusy === "true") return;
  const ticket = ++asked;
  screen.ariaBusy = "true";
  dialogs.clearNotice();
  let answer = await question().catch(Failure.of);
  const isLate = answer instanceof Failure && answer.status === 409;
  if (isLate) answer = await fetchStep([]).catch(Failure.of);
  if (ticket !== asked) return;
  screen.ariaBusy = "false";
  if (answer instanceof Failure) return !now || answer.status === 404 ? lose(answer) : dialogs.showFailure(answer);
  show(answer);
  if (isLate) dialogs.showNotice("note", "Not entered", "Another phone moved first", "this is the game as it is now");
}

async function lookForMoves() {
  if (!id || screen.ariaBusy === "true") return;
  const [ticket, before] = [asked, now];
  const answer = await fetchPosition(`unless=${before?.position.version}`)
    .then((moved) => moved && tapAgain(moved, before?.taps ?? []))
    .catch(Failure.of);
  if (ticket !== asked || !answer) return;
  if (answer instanceof Failure) return void (now && lose(answer));
  if (answer.position.rematch && before?.position.rematch === null) answer.position = await follow(answer.position);
  if (ticket !== asked) return;
  const wasAsking = dialogs.withdrawQuestion() || answer.taps.length < (before?.taps.length ?? 0);
  dialogs.clearNotice();
  show(answer);
  if (wasAsking) dialogs.showNotice("note", "Not entered", "Another phone has moved meanwhile");
  if (before && before.position.id !== id) dialogs.showNotice("note", "Play again", "A new game has begun");
}

/** @param {Position} ended @returns {Promise<Position>} */
const follow = (ended) => call(`records/${ended.rematch}`).catch(() => ended);

/** The game cannot be shown, so nothing of it stays to be tapped. @param {Failure} failure */
function lose(failure) {
  if (isCutOff(failure)) return;
  now = undefined;
  dialogs.withdrawQuestion();
  const why = failure.hint ? `${failure.message}\n${sentence(failure.hint)}` : failure.message;
  if (failure.status !== 404) return showNoPosition("This game cannot be replayed", why, id);
  const click = () => request(() => restore(id, true).then(atRest));
  const offer = spare.get()?.id === id && html("button", { class: "button large", click }, "Bring it back");
  showNoPosition("This game has been deleted", offer);
}

/** @param {{play: string} | "undo" | "redo" | "chance"} action */
function act(action, seen = now?.position.version) {
  request(() => call(`records/${id}`, { seen, action }).then(atRest));
}

function back() {
  request(() => fetchStep(now?.taps.slice(0, -1) ?? []));
}

/** @param {Step} step @param {Choice} choice */
function tap({ position, taps }, choice) {
  const { line, warning, refusal } = choice;
  if (refusal) return dialogs.showRefusal(refusal);
  if (line === null) return request(() => fetchStep([...taps, { index: position.choices.indexOf(choice), choice }]));
  const play = () => act({ play: line }, position.version);
  if (warning === null) return play();
  dialogs.showQuestion(line, html("p", {}, `${sentence(warning)}.`),
    dialogs.dialogButton("Play it anyway", play, "primary"));
}

/** @param {Step} step */
function show(step) {
  const { position, taps } = step;
  [now, id] = [step, position.id];
  history.replaceState(null, "", `#game/${id}`);
  spare.set({ id, record: position.record, view: position.view, seconds: Date.now() / 1000 });
  showPosition(position, taps.map(({ choice }) => choice), {
    tap: (choice) => tap(step, choice),
    back,
    chance: () => act("chance"),
    playAgain: () => request(() => call(`records/${id}/rematch`, "").then(atRest)),
  });
  if (position.advice) dialogs.showNotice("note", "Chance", position.advice);
}

part("undo").addEventListener("click", () => (now?.taps.length ? back() : act("undo")));
part("redo").addEventListener("click", () => act("redo"));
part("menu").addEventListener("click", () => {
  const position = now?.position;
  if (position) showMenu(position, (line) => act({ play: line }, position.version));
});
keepLooking(lookForMoves);
