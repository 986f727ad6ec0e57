// Makes elements. A string is only ever text here, so nothing that a user wrote can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes */
/** A value and its label, or a value that is its own label. @typedef {string[] | string} Option */
/** @typedef {{picture: string, shape?: number, cut?: string | null, text: string}} Face */
/**
 * @typedef {object} Fault
 * @property {string} severity
 * @property {string} message
 * @property {{name: string, excerpt: string | null}[]} places
 * @property {string | null} hint
 * @property {string | null} card
 * @property {number} cards
 */

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(fragment);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, () => value());
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the page's HTML has.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} hash */
export const smallPicture = (hash) => `/pictures/${hash}/small.jpg`;

/** @param {Face} face */
export function picture({ picture: hash, shape, cut, text }) {
  const image = html("img", { class: "picture", loading: "lazy", src: smallPicture(hash), alt: text });
  if (shape) image.style.setProperty("--shape", String(shape));
  image.style.clipPath = cut ?? "";
  return image;
}

/** @param {Fault} fault */
export function faultView({ severity, message, places, hint, card, cards }) {
  const others = cards > 1 ? ` and ${counted(cards - 1, "more card")}` : "";
  return html("div", { class: `fault ${severity}` },
    html("strong", {}, html("span", { class: "unseen" }, `${severity}: `), message),
    places.flatMap(({ name, excerpt }, index) => [
      html("code", {}, index > 0 && "via ", name, index === 0 && card && ` (card ${card}${others})`),
      excerpt && html("pre", {}, excerpt),
    ]),
    hint && html("p", { class: "hint" }, hint));
}

/**
 * A fault with the fields of a form in place of the command line's flags, whose names they have.
 * @param {Fault} fault
 * @param {HTMLFormElement} [form]
 */
export function inPageWords(fault, form) {
  const label = (/** @type {string} */ flag) =>
    form?.querySelector(`[name="${flag.slice(2)}"]`)?.closest("label")?.querySelector("span")?.textContent;
  const reworded = (/** @type {string} */ text) => text.replace(/(add )?(--[a-z-]+)/g,
    (all, add, flag) => (label(flag) ? `${add ? "set " : ""}“${label(flag)}”` : all));
  // Advice about a flag that the page has no field for is of no use there.
  const hint = fault.hint?.split("; ").map(reworded).filter((advice) => !/(^| )--[a-z]/.test(advice)).join("; ");
  // A file's name keeps its letters.
  const message = reworded(fault.message).replace(/^[a-z]+ /, sentence);
  return { ...fault, message, hint: hint ? sentence(hint) : null };
}

const ICONS = {
  folder: "M2 4h6l2 2h8v10H2z",
  game: "M2 4h6l2 2h8v10H2zm8 4-2.5 3 2.5 3 2.5-3z",
  file: "M4 2h12v16H4zm2 4v2h8V6zm0 3.5v2h8v-2zM6 13v2h8v-2z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** @param {Option[]} options @param {string} chosen */
export const optionViews = (options, chosen) => options.map((option) => {
  const [value, label] = Array.isArray(option) ? option : [option, option];
  return html("option", { value, selected: value === chosen }, label);
});

/**
 * Gives a list its options, and keeps the choice if it is still there.
 * @param {HTMLSelectElement} select
 * @param {Option[]} options
 */
export function offer(select, options) {
  const key = JSON.stringify(options);
  if (select.dataset.options === key) return;
  select.dataset.options = key;
  fill(select, optionViews(options, select.value));
}

/** In place of the browser's own sending of it. @param {HTMLElement} form @param {() => unknown} act */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * Opens a dialog that a click outside it also closes.
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(dialog) {
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}
