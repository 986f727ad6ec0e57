// The form for a new game. The server lists the games, their seats, their cards and their house rules.

import { counted, fill, find, html, offer, onSubmit, part, picture, sentence } from "../dom.js";
import { call } from "./connection.js";
import { showFailure } from "./dialogs.js";
import { lastSetup } from "./memory.js";

/** @typedef {import("./shapes.js").Ruleset} Ruleset */

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const [cardSet, seatCount] = ["card-set", "seat-count"].map((id) => find(id, HTMLSelectElement));
const begin = find("begin", HTMLButtonElement);
const setup = lastSetup.get() ?? { title: "", players: [], switches: {} };

const seats = ORDINALS.map((ordinal, seat) => {
  const label = `${sentence(ordinal)} player`;
  const name = html("input", {
    id: ordinal, type: "text", "aria-label": label, value: setup.players[seat], maxlength: 40, autocomplete: "off",
  });
  const deck = html("select", { id: `${ordinal}-deck`, "aria-label": `${label}'s deck` });
  return { name, deck, row: html("div", { class: "stack" }, name, deck) };
});

/** @type {Ruleset | undefined} */
let chosen;
let listed = "";

/** @param {Ruleset[]} rulesets */
export function showSetup(rulesets) {
  if (listed === JSON.stringify(rulesets)) return;
  listed = JSON.stringify(rulesets);
  const first = rulesets.find(({ name }) => name === setup.title) ??
    rulesets.find((ruleset) => ruleset.is_served) ?? rulesets[0];
  fill(part("titles"), rulesets.map((ruleset) => html("label", {},
    html("input", {
      class: "unseen", type: "radio", name: "title", value: ruleset.name, checked: ruleset === first,
      change: () => choose(ruleset),
    }),
    ruleset.cover && picture({ picture: ruleset.cover, text: "" }),
    ruleset.name)));
  choose(first);
  part("setup").hidden = false;
}

/** @param {Ruleset} ruleset */
function choose(ruleset) {
  chosen = ruleset;
  const [fewest, most] = ruleset.seats;
  const counts = ORDINALS.map((_, seat) => seat + 1).slice(fewest - 1, most);
  offer(seatCount, counts.map((count) => [String(count), counted(count, "player")]));
  seatCount.hidden = fewest === most;
  offer(cardSet, ruleset.card_sets);
  part("card-set-row").hidden = ruleset.card_sets.length < 2;
  part("house").hidden = ruleset.switches.length === 0;
  fill(part("switches"), ruleset.switches.map(({ name, values, meaning }) => html("label", {},
    html("input", { type: "checkbox", name, value: `${name}=${values[1]}`, change: summarise }),
    sentence(meaning))));
  fill(part("presets"), ruleset.presets.map(({ name, on }) =>
    html("button", { type: "button", class: "button", click: () => turnOn(on) }, presetName(name))));
  showSeats();
  turnOn(setup.switches[ruleset.name] ?? []);
}

function showSeats() {
  const lists = chosen?.deck_lists[cardSet.selectedIndex] ?? [];
  seats.forEach(({ name, deck, row }, seat) => {
    row.hidden = seat >= Number(seatCount.value);
    name.placeholder = chosen?.players[seat] ?? `Player ${seat + 1}`;
    offer(deck, ["", ...lists].map((list) => [list, list ? `Deck: ${list}` : "Any deck"]));
    deck.hidden = lists.length === 0;
  });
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
  if (!chosen) return;
  const on = switches().filter(({ checked }) => checked).map(({ name }) => name);
  const preset = chosen.presets.find((each) => each.on.join() === on.join());
  chosen.presets.forEach((each, index) => (part("presets").children[index].ariaPressed = String(each === preset)));
  const changes = on.length > 0 ? counted(on.length, "change") : "As published";
  part("house-summary").textContent = preset ? presetName(preset.name) : changes;
  [setup.title, setup.switches[chosen.name]] = [chosen.name, on];
}

function remember() {
  lastSetup.set({ ...setup, players: seats.map(({ name }) => name.value) });
}

fill(part("names"), seats.map(({ row }) => row));
for (const select of [cardSet, seatCount]) select.addEventListener("change", showSeats);
for (const event of ["change", "click"]) part("setup").addEventListener(event, remember);
onSubmit(part("setup"), async () => {
  const taken = seats.filter(({ row }) => !row.hidden);
  begin.disabled = true;
  await call("referee/start", {
    title: chosen?.name,
    players: taken.map(({ name }) => name.value.trim() || name.placeholder),
    decks: taken.map(({ deck }) => deck.value || null),
    rules: switches().filter(({ checked }) => checked).map(({ value }) => value).join(", "),
    cards: cardSet.value,
  }).then(({ id }) => (location.hash = `game/${id}`), showFailure);
  begin.disabled = false;
});
