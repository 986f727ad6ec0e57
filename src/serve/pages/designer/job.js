// Long work on the server, with its progress and a Stop button. The server gives a job up when its request is.

import { Failure, ask } from "../api.js";
import { fill, html } from "../dom.js";

/** @typedef {import("./main.js").Game} Game */
/**
 * @typedef {object} Task
 * @property {string} doing Said while it runs.
 * @property {(game: Game) => string} path
 * @property {(game: Game) => object} [request]
 * @property {(reply: any, game: Game) => import("../dom.js").Child[]} show The task knows its reply's type.
 * @property {"repeat" | "remind"} [afterSave] Whether to do it again, or to say that it is out of date.
 * @property {HTMLFormElement} [form] Its options, which a fault may name.
 * @property {boolean} [startsItself] As soon as its place is in view.
 */

const POLL_MS = 250;

/** @type {Job[]} */
const jobs = [];
/** @type {Game | undefined} */
let game;

/** Called after each save and each change of view. @param {Game} next */
export function followJobs(next) {
  game = next;
  for (const job of jobs) job.follow();
}

/** It never runs twice at once. */
export class Job {
  #words = html("span", { role: "status" });
  #bar = html("progress", { "aria-label": "Progress" });
  #stop = html("button", { class: "button", click: () => this.stop() }, "Stop");
  #status = html("div", { class: "row job-status", hidden: true }, this.#words, this.#bar, this.#stop);
  #result = html("div", { class: "stack job-result", "aria-live": "polite" });
  #running = new AbortController();
  /** The save that it last ran on. @type {number | undefined} */
  #version;
  #isWanted;
  #task;

  /** @param {HTMLElement} place @param {Task} task */
  constructor(place, task) {
    this.#task = task;
    this.#isWanted = task.startsItself ?? false;
    fill(place, this.#status, this.#result);
    jobs.push(this);
  }

  start() {
    this.#isWanted = true;
    this.#version = undefined;
    this.follow();
  }

  stop() {
    this.#isWanted = false;
    this.#running.abort();
    this.#say(this.#result.hasChildNodes() ? "Stopped. What follows is from an earlier run." : "Stopped.");
  }

  follow() {
    if (!game || !this.#isWanted || this.#version === game.version) return;
    const { afterSave } = this.#task;
    if (afterSave !== "repeat") {
      const isDone = this.#running.signal.aborted && !this.#result.querySelector(".failure");
      if (this.#version === undefined) this.#run(game);
      else if (afterSave === "remind" && isDone) this.#say("The game has changed since. Press the button again.");
      return;
    }
    this.#running.abort();
    if (game.errors.length > 0) this.#say("This will run once the errors are mended.");
    else if (!this.#result.closest("[hidden]")) this.#run(game);
  }

  /** The result counts as out of date while anything is said. @param {string} words */
  #say(words, isRunning = false) {
    if (this.#result.querySelector(".failure")) fill(this.#result);
    this.#words.textContent = words;
    this.#status.hidden = !words;
    this.#bar.hidden = this.#stop.hidden = !isRunning;
  }

  /** @param {Game} saved */
  async #run(saved) {
    const { doing, path, request, show, form } = this.#task;
    this.#running.abort();
    const running = (this.#running = new AbortController());
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#version = saved.version;
    this.#say(`${doing}…`, true);
    this.#showProgress(id, running.signal);
    const options = { method: "POST", body: JSON.stringify(request?.(saved) ?? {}), signal: running.signal };
    const children = await ask(`${path(saved)}?job=${id}&language=${saved.language ?? ""}`, options)
      .then((reply) => show(reply, saved))
      .catch((error) => [Failure.of(error).view(form)]);
    if (running.signal.aborted) return;
    running.abort();
    this.#say("");
    fill(this.#result, children);
    if (form?.contains(document.activeElement)) this.#result.firstElementChild?.scrollIntoView({ block: "center" });
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #showProgress(id, signal) {
    this.#bar.removeAttribute("value");
    while (!signal.aborted) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      /** @type {{done: number, total: number} | null} */
      const progress = await ask(`jobs/${id}`, { signal }).catch(() => null);
      if (progress?.total) this.#bar.value = progress.done / progress.total;
    }
  }
}
