// Asks the server.

import { faultView, fill, html, inPageWords } from "./dom.js";

export class Failure extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {{message: string, hint?: string | null, rule?: string | null, faults?: import("./dom.js").Fault[]}} reason
   */
  constructor(status, { message, hint, rule, faults }) {
    super(message);
    this.status = status;
    this.hint = hint;
    this.rule = rule;
    this.faults = faults ?? [];
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof Failure ? error : new Failure(500, { message: String(error) });
  }

  /** @param {HTMLFormElement} [form] The one whose fields stand for the flags that it names. */
  view(form) {
    const { message, hint = null } = this;
    const alone = { severity: "error", message, hint, places: [], card: null, cards: 1 };
    const faults = (this.faults.length > 0 ? this.faults : [alone]).map((fault) => inPageWords(fault, form));
    return html("div", { class: "failure stack", role: "alert" }, faults.map(faultView));
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>} The caller knows its type.
 */
export async function ask(path, options) {
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, options);
    answer = await response.json();
  } catch {
    const hint = "check that it is still running, or start it again";
    throw new Failure(0, { message: "Cardwright is not answering", hint });
  }
  if (!response.ok) throw new Failure(response.status, answer);
  return answer;
}

/**
 * @param {string} path
 * @param {object | string} body
 */
export function send(path, body = "") {
  return ask(path, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) });
}

/** @type {WeakMap<Element, object>} */
const latest = new WeakMap();

/**
 * Fills an element with what `make` gives, or with why it failed. Of calls that overlap, the last wins.
 * @param {Element} element
 * @param {() => Promise<import("./dom.js").Child[]>} make
 */
export async function load(element, make) {
  const ticket = {};
  latest.set(element, ticket);
  element.ariaBusy = "true";
  const children = await make().catch((error) => [Failure.of(error).view()]);
  if (latest.get(element) !== ticket) return;
  fill(element, children);
  element.ariaBusy = "false";
}

// The server has put the link's token in a cookie, so it need not stay in the address bar.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);
