// Asks the server, and says so on the page for as long as it does not answer.

import { Failure, ask } from "../api.js";
import { showCutOff } from "./dialogs.js";

const [SLOW_MS, GIVE_UP_MS, LOOK_MS] = [3000, 20000, 1500];
const SILENT = new Failure(0, {
  message: "Cardwright is not answering, so this page may be behind",
  hint: "check the Wi-Fi, and that it is still running",
});

/** @param {Failure} failure */
export const isCutOff = ({ status }) => status === 0 || status === 403;

/**
 * @param {string} path
 * @param {object | string} [body] With one, it is a POST.
 * @returns {Promise<any>} The caller knows its type.
 */
export async function call(path, body, method = body === undefined ? "GET" : "POST") {
  const slow = setTimeout(() => showCutOff(SILENT), SLOW_MS);
  const sent = typeof body === "object" && !(body instanceof Blob) ? JSON.stringify(body) : body;
  const answer = await ask(path, { method, body: sent, signal: AbortSignal.timeout(GIVE_UP_MS) }).catch(Failure.of);
  clearTimeout(slow);
  const failure = answer instanceof Failure ? answer : null;
  showCutOff(failure && isCutOff(failure) ? (failure.status === 0 ? SILENT : failure) : null);
  if (failure) throw failure;
  return answer;
}

/**
 * Looks for news again and again while the page can be seen, and at once when it or the network comes back.
 * @param {() => Promise<unknown>} look
 */
export function keepLooking(look) {
  let isLooking = false;
  const once = () => {
    if (isLooking || document.hidden) return;
    isLooking = true;
    look().finally(() => (isLooking = false));
  };
  setInterval(once, LOOK_MS);
  for (const event of ["visibilitychange", "online", "offline"]) addEventListener(event, once);
}
