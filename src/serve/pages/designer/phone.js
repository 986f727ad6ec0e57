// The way from this page to the referee on a phone.

import { fill, find, html, openDialog, part, svg } from "../dom.js";

/** @typedef {{link: string, code: boolean[][]}} Phone */

const QUIET_ZONE = 4;

/** @param {Phone | null} phone */
export function offerPhone(phone) {
  fill(part("phone-link"), phone
    ? [qrCode(phone.code), html("a", { href: phone.link }, phone.link), "The phone must be on the same network."]
    : html("p", {}, "Only this computer can reach the server. Start it with ",
      html("code", {}, "cardwright open --lan"), ", and there will be a code here to scan."));
}

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const path = svg("path", { d: modules.join("") });
  return svg("svg", { viewBox, role: "img", "aria-label": "QR code of the link" }, path);
}

part("phone-button").addEventListener("click", () => openDialog(find("phone", HTMLDialogElement)));
