// The switch that pushes each save to the running Tabletop Simulator, and what the game answered.

import { Failure, ask, send } from "../api.js";
import { faultView, fill, find, html, inPageWords, onSubmit, part } from "../dom.js";
import { hasQuit } from "../quit.js";

/**
 * @typedef {object} Report
 * @property {boolean} on
 * @property {boolean} is_busy
 * @property {string[]} summaries One for each language; none if the game is broken, or the push failed.
 * @property {string | null} next_step
 * @property {[string, string][]} lines
 * @property {import("../dom.js").Fault[]} faults
 */

const POLL_MS = 400;
const MOST_LINES = 6;
const [toggle, noRenames] = ["push-switch", "push-no-renames"].map((id) => find(id, HTMLInputElement));
const form = find("push", HTMLFormElement);

let [path, shown, timer, asked] = ["", "", 0, 0];

/** @param {Report} report */
function show({ on, is_busy: isBusy, summaries, next_step: nextStep, lines, faults }) {
  const hasFailed = faults.some(({ severity }) => severity === "error");
  const said = lines.filter(([label]) => label !== "moved").map((line) => line.join(" "));
  const changes = [...said.slice(0, MOST_LINES), ...(said.length > MOST_LINES ? ["…"] : [])].join(" · ");
  const waiting = isBusy ? "Pushing to Tabletop Simulator…" : "Nothing is pushed until the game is mended.";
  toggle.checked = on;
  form.hidden = !on;
  part("push-again").hidden = isBusy || (summaries.length === 0 && !hasFailed);
  part("push-renames").hidden = !faults.some(({ hint }) => hint?.includes("--no-renames"));
  fill(part("push-report"),
    !hasFailed && html("p", {}, summaries.join(" ") || waiting, " ", html("span", { class: "soft" }, changes)),
    nextStep && html("p", { class: "soft" }, nextStep),
    faults.map((fault) => faultView(inPageWords(fault, form))));
}

/** Shows the answer unless a later question has been asked, and keeps asking while the switch is on. */
async function follow(/** @type {Promise<Report>} */ question) {
  const ticket = ++asked;
  clearTimeout(timer);
  const report = await question.catch(Failure.of);
  if (ticket !== asked || hasQuit) return;
  const text = JSON.stringify(report);
  if (report instanceof Failure) fill(part("push-report"), report.view());
  else if (text !== shown) show(report);
  shown = text;
  if (toggle.checked) timer = setTimeout(() => follow(ask(path)), POLL_MS);
}

/** @param {import("./main.js").Game} game */
export function followPush({ key }) {
  path = `own/games/${key}/push`;
  follow(ask(path));
}

toggle.addEventListener("change", () => {
  shown = "";
  follow(send(path, { on: toggle.checked }));
});
onSubmit(form, () => {
  follow(send(path, { on: true, "no-renames": noRenames.checked }));
  noRenames.checked = false;
});
