// What interrupts a game: a notice at the top, or a sheet that wants an answer.

import { Failure } from "../api.js";
import { fill, find, html, openDialog, part, sentence } from "../dom.js";

/** The longest pause between the halves of a double tap. */
const DOUBLE_TAP_MS = 450;
const dialog = find("dialog", HTMLDialogElement);

/** @param {string} tone @param {string} heading @param {string} message @param {string | null} [hint] */
export function showNotice(tone, heading, message, hint) {
  fill(part("notice"), html("button", { class: tone, click: clearNotice },
    html("span", { class: "eyebrow" }, heading),
    html("strong", {}, message),
    hint && html("span", { class: "soft" }, sentence(hint))));
}

/** @param {{rule?: string | null, message: string, hint?: string | null}} refusal */
export function showRefusal({ rule, message, hint }) {
  showNotice("error", rule ? `Refused · rule ${rule}` : "Not done", message, hint);
}

/** A lost connection has its own notice. @param {unknown} error */
export function showFailure(error) {
  if (!document.body.classList.contains("cut-off")) showRefusal(Failure.of(error));
}

/** @param {Failure | null} failure Null once the server answers again. */
export function showCutOff(failure) {
  const isShown = part("notice").querySelector(".warning") !== null;
  document.body.classList.toggle("cut-off", failure !== null);
  if (!failure && isShown) clearNotice();
  if (failure && !part("notice").textContent?.includes(failure.message)) {
    showNotice("warning", "No connection", failure.message, failure.hint);
  }
}

export function clearNotice() {
  fill(part("notice"));
}

export function closeDialog() {
  dialog.close();
}

/** @param {string} title @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children */
export function showDialog(title, ...children) {
  const heading = html("h2", { id: "dialog-title", tabindex: -1 }, title);
  const close = html("button", { class: "button", click: closeDialog }, "Back");
  fill(dialog, html("div", { class: "stack" }, heading, ...children, close));
  dialog.classList.remove("question");
  openDialog(dialog);
  heading.focus();
}

/** A dialog that is about one position, and is withdrawn when that has passed. @type {typeof showDialog} */
export function showQuestion(title, ...children) {
  showDialog(title, ...children);
  dialog.classList.add("question");
}

/** Tells whether one was open. */
export function withdrawQuestion() {
  const isOpen = dialog.open && dialog.classList.contains("question");
  if (isOpen) closeDialog();
  return isOpen;
}

/**
 * A button that closes the dialog and then acts.
 * @param {string} label @param {() => unknown} act
 */
export function dialogButton(label, act, kind = "") {
  const click = () => {
    closeDialog();
    act();
  };
  return html("button", { class: `button ${kind}`, click }, label);
}

/**
 * The second half of a double tap would land on whatever the first put there, so the spot is covered for a moment.
 * @param {MouseEvent} event
 */
function coverTappedSpot({ detail, clientX, clientY }) {
  if (detail === 0) return;
  const cover = html("div", { class: "tapped" });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  (dialog.open ? dialog : document.body).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

/** @param {Event} event */
const isOnButton = ({ target }) => target instanceof Element && target.closest("button") !== null;

addEventListener("click", (event) => event.detail > 1 && isOnButton(event) && event.stopPropagation(), true);
addEventListener("click", (event) => isOnButton(event) && coverTappedSpot(event));
addEventListener("keydown", ({ key }) => key === "Escape" && clearNotice());
