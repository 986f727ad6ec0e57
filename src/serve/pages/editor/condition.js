// Chooses the cards that show a layer, by one column. Whatever else its `when` asks is kept.

import { html } from "../dom.js";
import { cellUnder, headings, quoted, unquoted, valuesUnder } from "./columns.js";
import { list } from "./controls.js";
import { save } from "./session.js";

const MOST_VALUES = 200;
const CHOSEN_HERE = /^(?:\((.*)\) and )?card\['((?:[^'\\]|\\.)*)'\] ([=!]=) '((?:[^'\\]|\\.)*)'$/s;

/** @param {import("./controls.js").Key} key @param {boolean} isInherited */
export function condition({ field, edit }, isInherited) {
  const written = String(field?.written ?? "true");
  const match = written.match(CHOSEN_HERE);
  const rest = match ? match[1] : written === "true" ? undefined : written;
  const [heading, test] = match ? [unquoted(match[2]), match[3] + unquoted(match[4])] : ["", ""];

  /** A test is `==` or `!=`, and then a value. @param {string} column @param {string} next */
  function choose(column, next) {
    const own = column && `card[${quoted(column)}] ${next.slice(0, 2)} ${quoted(next.slice(2))}`;
    const both = own && rest ? `(${rest}) and ${own}` : own || rest;
    save(edit(both ?? (isInherited ? true : null)), { mayReplace: true });
  }

  const values = [...new Set([...valuesUnder(heading).slice(0, MOST_VALUES), test.slice(2)])].filter(Boolean)
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
  /** @param {string} sign @param {string} words @returns {[string, string][]} */
  const tests = (sign, words) => values.map((value) => [sign + value, `${words} ${value.slice(0, 40)}`]);
  const dropRest = () => save(edit(match ? written.slice(`(${rest}) and `.length) : isInherited ? true : null));
  return html("div", { class: "condition" },
    list("Show when", heading, (column) => choose(column, cellUnder(column) ? `==${cellUnder(column)}` : "!="),
      [["", [["", rest ? "By the design's own rule" : "On every card"]]],
        ["Only when the column", headings()]]),
    heading && list("Value", test, (next) => choose(heading, next),
      [["", [["!=", "is filled in"], ["==", "is empty"]]], ["Is", tests("==", "is")],
        ["Is not", tests("!=", "is not")]]),
    rest && html("p", { class: "soft" }, heading ? "And only when " : "Only when ", html("code", {}, rest), " ",
      html("button", { class: "link", click: dropRest }, "Remove")));
}
