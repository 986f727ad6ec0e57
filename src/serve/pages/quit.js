// Ends the program from a page.

import { send } from "./api.js";
import { fill, html } from "./dom.js";

export let hasQuit = false;

/** @param {HTMLElement} button */
export function offerQuit(button) {
  button.hidden = false;
  button.onclick = async () => {
    const isBusy = document.querySelector(".job-status:not([hidden]) progress:not([hidden])");
    if (isBusy && !confirm("A job is still running. Stop it and quit?")) return;
    // If nothing answers, it has ended already.
    await send("own/quit").catch(() => {});
    hasQuit = true;
    fill(document.body, html("main", { class: "farewell stack" },
      html("h1", {}, "Cardwright has stopped"),
      html("p", { class: "soft" }, "Your work is saved, and you can close this tab. To go on, start it again.")));
  };
}
