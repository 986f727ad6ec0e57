// What interrupts a game: a notice at the foot, or a sheet that wants an answer.

import { Failure } from "../api.js";
import { fill, find, html, openDialog, part, sentence } from "../dom.js";

const dialog = find("dialog", HTMLDialogElement);

/** @param {string} tone @param {string} heading @param {string} message @param {string | null} [hint] */
export function showNotice(tone, heading, message, hint) {
  fill(part("notice"), html("button", { class: tone, click: clearNotice },
    html("span", { class: "eyebrow" }, heading),
    html("strong", {}, message),
    hint && html("span", { class: "soft" }, sentence(hint))));
}

/** @param {unknown} error */
export function showFailure(error) {
  const { rule, status, message, hint } = Failure.of(error);
  const isCutOff = status === 0 || status === 403;
  const heading = rule ? `Refused · rule ${rule}` : isCutOff ? "No connection" : "Not done";
  showNotice(isCutOff ? "warning cut-off" : "error", heading, message, hint);
}

export function clearNotice() {
  fill(part("notice"));
}

export function closeDialog() {
  dialog.close();
}

/** @param {string} title @param {import("../dom.js").Child[]} children */
export function showDialog(title, ...children) {
  const heading = html("h2", { id: "dialog-title", tabindex: -1 }, title);
  const close = html("button", { class: "button", click: closeDialog }, "Back");
  fill(dialog, html("div", { class: "stack" }, heading, children, close));
  openDialog(dialog);
  heading.focus();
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

addEventListener("keydown", ({ key }) => key === "Escape" && clearNotice());
