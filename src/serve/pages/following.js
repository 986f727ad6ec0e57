// Keeps up with a game on the server, for the designer's page and the editor.

import { Failure } from "./api.js";
import { offer } from "./dom.js";
import { hasQuit } from "./quit.js";

const RETRY_MS = 1000;
const languageNames = new Intl.DisplayNames("en", { type: "language" });
let question = new AbortController();

/** The server holds each question open until something is saved. This gives that one up. */
export const askAfresh = () => question.abort();

/** @param {(signal: AbortSignal) => Promise<void>} follow @param {(failure: Failure) => void} showCutOff */
export async function keepFollowing(follow, showCutOff) {
  while (!hasQuit) {
    question = new AbortController();
    await follow(question.signal).catch((error) => {
      if (!question.signal.aborted && !hasQuit) showCutOff(Failure.of(error));
    });
    await new Promise((resume) => {
      if (document.hidden) document.addEventListener("visibilitychange", resume, { once: true });
      else setTimeout(resume, question.signal.aborted ? 0 : RETRY_MS);
    });
  }
}

/** @param {HTMLSelectElement} select @param {import("./designer/main.js").Game} game */
export function offerLanguages(select, { languages, language }) {
  offer(select, languages.map((code) => [code, languageNames.of(code) ?? code]));
  select.value = language ?? "";
  select.hidden = languages.length < 2;
}

// A browser has only six connections to a server, so a tab that cannot be seen gives its own up.
document.addEventListener("visibilitychange", () => document.hidden && askAfresh());
