// A job's options as the controls of a form.

import { choose } from "../chooser.js";
import { html, offer } from "../dom.js";

/** @typedef {import("./job-list.js").Field} Field */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** The lands whose printers hold US Letter. */
const LETTER = /-(US|CA|MX|PH)\b/;

export class Fields {
  /** @type {Map<Field, Control>} */
  #controls = new Map();
  /** Those that the user has set, which a preset must not undo. @type {Set<Field>} */
  #touched = new Set();

  /** @param {Field[]} fields */
  constructor(fields) {
    const grid = (/** @type {Field[]} */ some) => html("div", { class: "fields" }, some.map((it) => this.#view(it)));
    const [usual, rare] = [fields.filter(({ isRare }) => !isRare), fields.filter(({ isRare }) => isRare)];
    this.views = [
      usual.length > 0 && grid(usual),
      rare.length > 0 && html("details", {}, html("summary", {}, "More options"), grid(rare)),
    ];
  }

  /** @param {Field} field */
  #view(field) {
    const { name, label, choices, example, chooser, help, isNeeded, isKept } = field;
    const type = example || chooser ? "text" : "checkbox";
    const control = choices
      ? html("select", { name })
      : html("input", { name, type, placeholder: example, required: isNeeded, autocomplete: "off" });
    this.#controls.set(field, control);
    control.onchange = () => (isKept ? localStorage.setItem(name, control.value) : this.#touched.add(field));
    const words = html("span", {}, label);
    if (control.type === "checkbox") return html("label", { class: "wide tick" }, control, words);
    if (!chooser) return html("label", {}, words, control);
    const click = async () => {
      control.value = await choose({ ...chooser, start: control.value || undefined }) ?? control.value;
      this.#touched.add(field);
    };
    return html("div", { class: "wide path" },
      html("label", {}, words, control),
      html("button", { type: "button", class: "button", click }, "Choose…"),
      help && html("small", { class: "soft" }, help));
  }

  /** Fills in the choices, and whatever the user has not set. @param {import("./job-list.js").Facts} facts */
  follow(facts) {
    for (const [field, control] of this.#controls) {
      const { name, choices, isKept } = field;
      const local = name === "paper" && LETTER.test(navigator.language) ? "letter" : undefined;
      const preset = (isKept ? localStorage.getItem(name) : null) ?? facts.presets[name] ?? local;
      if (control instanceof HTMLSelectElement && choices) {
        const options = typeof choices === "function" ? choices(facts) : Object.entries(choices);
        // game.toml may give a size of its own.
        if (preset && !options.some(([value]) => value === preset)) options.push([`${preset}`, `${preset}`]);
        offer(control, options);
        // "All of them" and the only one are no choice.
        control.closest("label")?.toggleAttribute("hidden", options.length < (options[0]?.[0] === "" ? 3 : 1));
      }
      if (preset === undefined || this.#touched.has(field) || control === document.activeElement) continue;
      if (typeof preset === "string") control.value = preset;
      else if (control instanceof HTMLInputElement) control.checked = preset;
    }
  }

  /** By name. Those that are empty are left out. */
  values() {
    const values = [...this.#controls.values()].map((control) =>
      [control.name, "checked" in control && control.type === "checkbox" ? control.checked : control.value.trim()]);
    return Object.fromEntries(values.filter(([, value]) => value !== ""));
  }
}
