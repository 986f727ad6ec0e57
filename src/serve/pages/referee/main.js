// The referee's page. The address says which screen is open, so a reload comes back to it.

import { part } from "../dom.js";
import { checkMatch } from "./checker.js";
import { clearNotice, closeDialog } from "./dialogs.js";
import { showLobby } from "./lobby.js";
import { showMatch } from "./match.js";

function route() {
  const [, name, id = ""] = location.hash.match(/^#(game(?=\/)|check)(?:\/([a-z0-9-]+))?$/i) ?? [];
  const screen = name === "game" ? "match" : name === "check" ? "checker" : "lobby";
  for (const each of ["lobby", "checker", "match"]) part(each).hidden = each !== screen;
  part(screen).querySelector("h1")?.focus();
  clearNotice();
  closeDialog();
  showMatch(screen === "match" ? id : "");
  if (screen === "checker" && id) checkMatch(id);
  if (screen === "lobby") showLobby();
}

addEventListener("hashchange", route);
route();
