// The designer's page: follows a game on the server, and tells each view when it has changed.

import { ask } from "../api.js";
import { faultView, fill, find, inPageWords, offer, part } from "../dom.js";
import { askAfresh, keepFollowing, offerLanguages } from "../following.js";
import { hasQuit, offerQuit } from "../quit.js";
import "./balance.js";
import { chosenVersion, showChanges } from "./changes.js";
import { showFaults } from "./faults.js";
import { showCards } from "./grid.js";
import { followJobs } from "./job.js";
import { followDesk, showJob } from "./jobs.js";
import { offerOdds } from "./odds.js";
import { offerPhone } from "./phone.js";
import { followPush } from "./push.js";

/** @typedef {import("../dom.js").Fault} Fault */
/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {number} copies
 * @property {string} [deck] The deck whose copies those are, under its filter.
 * @property {number} table
 * @property {number} row
 * @property {string[]} cells
 * @property {(number | null)[]} numbers The cells, as expressions read them.
 * @property {string} picture
 * @property {number} shape
 * @property {string} [cut] A CSS clip-path, unless it is a rectangle.
 * @property {string} text
 * @property {string} back
 * @property {string | null} change
 * @property {Fault[]} warnings
 */
/**
 * @typedef {object} Game
 * @property {string} key Its name in addresses.
 * @property {number} version
 * @property {string} name
 * @property {boolean} has_rules
 * @property {string[]} bots
 * @property {number} seats
 * @property {string[]} languages Codes, the source first.
 * @property {string | null} language The one that these cards are in.
 * @property {string[][]} tables The headings of each.
 * @property {{id: string, label: string, cards: number[], copies: number[], count: number}[]} decks
 * @property {Card[]} cards
 * @property {number} changes
 * @property {string} since What those are changes since.
 * @property {Fault[]} errors
 * @property {Fault[]} warnings
 */

const VIEWS = ["cards", "changes", "odds", "balance", "jobs"];
const [chooser, languages] = ["game", "language"].map((id) => find(id, HTMLSelectElement));

/** @type {Game | undefined} */
let game;
/** Whether this is the computer that Cardwright runs on. No other may touch its files. */
let isOwn = false;

function showView() {
  const shown = VIEWS.find((name) => `#${name}` === location.hash.split("/")[0]) ?? "cards";
  for (const tab of part("tabs").querySelectorAll("a")) tab.ariaCurrent = tab.hash === `#${shown}` ? "page" : null;
  for (const name of VIEWS) part(`${name}-view`).hidden = name !== shown;
  showJob();
  if (!game) return;
  if (isOwn) followDesk(game);
  if (shown === "cards") showCards(game);
  if (shown === "changes") showChanges(game);
  if (shown === "odds") offerOdds(game);
  followJobs(game);
}

/** @param {Game} next */
function showGame(next) {
  game = next;
  document.title = `${game.name} · Cardwright`;
  part("name").textContent = game.name;
  part("balance-tab").hidden = part("referee").hidden = part("phone-button").hidden = !game.has_rules;
  part("design-tab").setAttribute("href", `/design?game=${game.key}`);
  offerLanguages(languages, game);
  part("change-count").hidden = game.changes === 0;
  part("change-count").textContent = String(game.changes);
  part("change-count").title = part("changed-filter").title = `Changed since ${game.since}`;
  showPulse(game.errors.length > 0 ? "error" : "legal", game.errors.length > 0 ? "Broken" : "Live");
  showFaults(game);
  if (isOwn) followPush(game);
  showView();
}

/** @param {string} tone @param {string} text */
function showPulse(tone, text) {
  part("pulse").className = tone;
  if (part("pulse").textContent !== text) part("pulse").textContent = text;
}

/** Asks which games there are, and gives the key of the one to show. */
async function greet() {
  /** @type {{games: string[], phone: import("./phone.js").Phone | null, is_own: boolean, notes: Fault[]}} */
  const { games, phone, is_own: own, notes } = await ask("site");
  const asked = new URLSearchParams(location.search).get("game") ?? "";
  isOwn = own;
  // Cardwright has been started again, without this game.
  if (isOwn && !games.includes(asked || games[0])) location.replace("/start");
  if (isOwn) offerQuit(part("quit"));
  for (const element of document.querySelectorAll(".own")) element.toggleAttribute("hidden", !isOwn);
  // The start page has told them to those who come from there.
  part("arrival").hidden = notes.length === 0 || document.referrer !== "";
  fill(part("arrival"), notes.map((note) => faultView(inPageWords(note))));
  offer(chooser, games);
  chooser.value = games.includes(asked) ? asked : games[0];
  chooser.hidden = games.length < 2;
  part("name").classList.toggle("unseen", !chooser.hidden);
  offerPhone(phone);
  // Another tab may open another game, and this one must stay with its own.
  if (!asked) history.replaceState(history.state, "", `?game=${encodeURIComponent(chooser.value)}${location.hash}`);
  return encodeURIComponent(chooser.value);
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  const key = await greet();
  for (let version = ""; ;) {
    /** @type {Game | null} */
    const next = await ask(`games/${key}?after=${version}&${chosenVersion(key)}`, { signal });
    if (next) showGame({ ...next, key });
    version = String(game?.version);
    if (document.hidden) return;
  }
}

chooser.addEventListener("change", () => (location.search = `game=${encodeURIComponent(chooser.value)}`));
languages.addEventListener("change", () => {
  sessionStorage.setItem(`language ${game?.key}`, languages.value);
  askAfresh();
});
addEventListener("hashchange", () => hasQuit || showView());
showView();
keepFollowing(follow, ({ status }) => showPulse("warning", status === 403 ? "Open the new link" : "Reconnecting"));
