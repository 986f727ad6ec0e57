// Asks the server.

import { fill, html, sentence } from "./dom.js";

export class Failure extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {{message: string, hint?: string | null, rule?: string | null}} reason
   */
  constructor(status, { message, hint, rule }) {
    super(message);
    this.status = status;
    this.hint = hint;
    this.rule = rule;
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof Failure ? error : new Failure(500, { message: String(error) });
  }

  describe() {
    return this.hint ? `${this.message}\n${sentence(this.hint)}` : this.message;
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
    throw new Failure(0, { message: "Cardwright is not answering", hint: "check that it is still running" });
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
  const failed = (/** @type {unknown} */ error) =>
    [html("p", { class: "failure", role: "alert" }, Failure.of(error).describe())];
  const children = await make().catch(failed);
  if (latest.get(element) !== ticket) return;
  fill(element, children);
  element.ariaBusy = "false";
}

/** The server has put the link's token in a cookie, so it need not stay in the address bar. */
export function hideToken() {
  const address = new URL(location.href);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
