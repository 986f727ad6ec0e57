// The referee's page. The address says which screen is open, so a reload comes back to it.

import { hideToken } from "../api.js";
import { part } from "../dom.js";
import "./checker.js";
import { clearNotice, closeDialog } from "./dialogs.js";
import { showLobby } from "./lobby.js";
import { leaveMatch, showMatch } from "./match.js";

function route() {
  const id = location.hash.match(/^#game\/([a-z0-9-]+)$/i)?.[1];
  const screen = id ? "match" : location.hash === "#check" ? "checker" : "lobby";
  for (const name of ["lobby", "checker", "match"]) part(name).hidden = name !== screen;
  part(screen).querySelector("h1")?.focus();
  leaveMatch();
  clearNotice();
  closeDialog();
  if (id) showMatch(id);
  if (screen === "lobby") showLobby();
}

addEventListener("hashchange", route);
hideToken();
route();
