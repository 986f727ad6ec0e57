// The games that were played before, on this phone or any other.

import { fill, html, part } from "../dom.js";
import { call, keepLooking } from "./connection.js";
import { dialogButton, showDialog, showFailure } from "./dialogs.js";
import { spare } from "./memory.js";
import { showSetup } from "./setup.js";

/** @typedef {import("./shapes.js").ListedMatch} ListedMatch */
/** @typedef {{version: string, titles: import("./shapes.js").Ruleset[], recent: ListedMatch[], total: number}} Lobby */

const [MOST_ON_TOP, A_PAGE] = [2, 200];
const screen = part("lobby");

let [version, most] = ["", A_PAGE];

export async function showLobby() {
  [version, screen.ariaBusy] = ["", "true"];
  await refresh().catch(showFailure);
  screen.ariaBusy = "false";
}

async function refresh() {
  /** @type {Lobby | null} */
  const lobby = await call(`referee?most=${most}&unless=${version}`);
  if (!lobby) return;
  const { titles, recent, total } = lobby;
  const open = recent.filter(({ view }) => view?.result === "unfinished").slice(0, MOST_ON_TOP);
  /** @type {Element[]} */
  const earlier = recent.filter((game) => !open.includes(game)).map((game) => savedView(game));
  const own = spare.get();
  if (own && recent.length === total && !recent.some(({ id }) => id === own.id)) {
    earlier.unshift(savedView(own, "Deleted, but this phone has a copy"));
  }
  const showOlder = () => {
    most += A_PAGE;
    showLobby();
  };
  version = lobby.version;
  list("unfinished", "Carry on", open.map((game) => savedView(game)));
  if (total > recent.length) earlier.push(html("button", { class: "button", click: showOlder }, "Show older"));
  list("finished", "Earlier games", earlier);
  showSetup(titles);
}

/** @param {string} id @param {string} heading @param {Element[]} games */
function list(id, heading, games) {
  fill(part(id), games.length > 0 && html("h2", { class: "eyebrow" }, heading), games);
}

/** @param {ListedMatch} game */
function savedView({ id, seconds, view }, status = view?.status ?? "It cannot be replayed") {
  const players = new Intl.ListFormat("en-GB").format(view?.players.map((player) => player.name) ?? []);
  const name = view ? `${view.game}: ${players}` : id;
  const when = new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (spare.get()?.id === id) spare.set(null);
    await call(`records/${id}`, undefined, "DELETE").catch((error) => error.status === 404 || showFailure(error));
    showLobby();
  };
  const confirm = () => showDialog("Delete this game?", html("p", {}, name), dialogButton("Delete", remove, "danger"));
  return html("div", { class: "panel saved" },
    html("a", { href: `#game/${id}` },
      html("strong", {}, name),
      html("span", { class: "soft" }, `${status} · ${when}`)),
    html("button", { "aria-label": `Delete ${name}`, click: confirm }, "×"));
}

keepLooking(async () => screen.hidden || screen.ariaBusy === "true" || refresh().catch(showFailure));
