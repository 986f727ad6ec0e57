// Setting up a game, and the list of those that were played before.

import { ask, send } from "../api.js";
import { counted, fill, find, html, offer, part, picture, sentence } from "../dom.js";
import { dialogButton, showDialog, showFailure } from "./dialogs.js";
import { keepSpare, spare } from "./spare.js";

/**
 * @typedef {object} Title
 * @property {string} name
 * @property {string | null} cover
 * @property {{name: string, values: string[], meaning: string}[]} switches
 * @property {{name: string, on: string[]}[]} presets
 * @property {string[]} card_sets
 */
/** @typedef {{id: string, seconds: number, view: import("./board.js").View | null}} Saved */

const MOST_ON_TOP = 2;
const names = [find("first", HTMLInputElement), find("second", HTMLInputElement)];
const cardSet = find("card-set", HTMLSelectElement);
const begin = find("begin", HTMLButtonElement);

/** @type {Title | undefined} */
let chosen;

export async function showLobby() {
  part("lobby").ariaBusy = "true";
  /** @type {{titles: Title[], recent: Saved[]} | void} */
  const lobby = await ask("referee").catch(showFailure);
  part("lobby").ariaBusy = "false";
  if (!lobby) return;
  const [{ titles, recent }, own] = [lobby, spare()];
  if (own && !recent.some(({ id }) => id === own.id)) recent.unshift(own);
  const open = recent.filter(({ view }) => view?.result === "unfinished").slice(0, MOST_ON_TOP);
  list("unfinished", "Carry on", open);
  list("finished", "Earlier games", recent.filter((game) => !open.includes(game)));
  const first = titles.find(({ name }) => name === (chosen?.name ?? own?.view.game)) ?? titles[0];
  fill(part("titles"), titles.map((title) => html("label", {},
    html("input", {
      class: "unseen", type: "radio", name: "title", value: title.name, checked: title === first,
      change: () => choose(title),
    }),
    title.cover && picture({ picture: title.cover, text: "" }),
    title.name)));
  names.forEach((input, seat) => (input.value ||= own?.view.players[seat].name ?? ""));
  choose(first);
  part("setup").hidden = false;
}

/** @param {Title} title */
function choose(title) {
  const kept = switches().filter(({ checked }) => checked).map(({ name }) => name);
  chosen = title;
  offer(cardSet, title.card_sets.map((name) => [name, name]));
  part("card-set-row").hidden = title.card_sets.length < 2;
  fill(part("switches"), title.switches.map(({ name, values, meaning }) => html("label", {},
    html("input", { type: "checkbox", name, value: `${name}=${values[1]}`, change: summarise }),
    sentence(meaning))));
  fill(part("presets"), title.presets.map(({ name, on }) =>
    html("button", { type: "button", class: "button", click: () => turnOn(on) }, presetName(name))));
  turnOn(kept);
}

const switches = () => [...part("switches").querySelectorAll("input")];

/** @param {string} name */
const presetName = (name) => sentence(name.replaceAll("-", " "));

/** @param {string[]} on */
function turnOn(on) {
  for (const input of switches()) input.checked = on.includes(input.name);
  summarise();
}

function summarise() {
  const on = switches().filter(({ checked }) => checked).map(({ name }) => name);
  const presets = chosen?.presets ?? [];
  const preset = presets.find((each) => each.on.join() === on.join());
  presets.forEach((each, index) => (part("presets").children[index].ariaPressed = String(each === preset)));
  const changes = on.length > 0 ? counted(on.length, "change") : "As published";
  part("house-summary").textContent = preset ? presetName(preset.name) : changes;
}

/** @param {string} id @param {string} heading @param {Saved[]} games */
function list(id, heading, games) {
  fill(part(id), games.length > 0 && html("h2", { class: "eyebrow" }, heading), games.map(savedView));
}

/** @param {Saved} game */
function savedView({ id, seconds, view }) {
  const name = view ? `${view.game}: ${view.players.map((player) => player.name).join(" and ")}` : id;
  const when = new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (spare()?.id === id) keepSpare(null);
    await ask(`records/${id}`, { method: "DELETE" }).catch((error) => error.status === 404 || showFailure(error));
    showLobby();
  };
  const confirm = () => showDialog("Delete this game?", html("p", {}, name), dialogButton("Delete", remove, "danger"));
  return html("div", { class: "panel saved" },
    html("a", { href: `#game/${id}` },
      html("strong", {}, name),
      html("span", { class: "soft" }, `${view?.status ?? "It cannot be replayed with today's cards"} · ${when}`)),
    html("button", { "aria-label": `Delete ${name}`, click: confirm }, "×"));
}

part("setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  begin.disabled = true;
  await send("referee/start", {
    title: chosen?.name,
    players: names.map((input) => input.value.trim() || input.placeholder),
    rules: switches().filter(({ checked }) => checked).map(({ value }) => value).join(", "),
    cards: cardSet.value,
  }).then(({ id }) => (location.hash = `game/${id}`), showFailure);
  begin.disabled = false;
});
