// Every job that has a button, with its options. An option is named as its flag is on the command line.

/**
 * What the options are filled in from.
 * @typedef {object} Desk
 * @property {string[]} marks
 * @property {string[]} packs The names of the kinds of pack.
 * @property {Record<string, string | boolean>} presets By the names of options.
 * @property {boolean} has_links Whether its cards are in a Google Sheet.
 * @property {boolean} has_linked_pictures
 * @property {import("./outcome.js").Offer | null} folder A built-in game and a bare table have none.
 * @property {import("./outcome.js").Offer[]} tables
 * @property {string[]} lost The paths of its tables that are not there.
 */
/** @typedef {Desk & {game: import("./main.js").Game}} Facts */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {Record<string, string> | ((facts: Facts) => string[][])} [choices] Values and their labels.
 * @property {string} [example] It is then a text.
 * @property {import("../chooser.js").Wish} [chooser] It is then a path. With none of these three it is a tick.
 * @property {string} [help]
 * @property {boolean} [isNeeded]
 * @property {boolean} [isRare] It is folded away.
 * @property {boolean} [isKept] It is about the printer, so it is remembered for every game.
 */
/**
 * @typedef {object} Kind
 * @property {string} id
 * @property {string} title
 * @property {string} about
 * @property {string} button
 * @property {string} [doing] Said while it runs, unless that is "Making".
 * @property {Field[]} [fields]
 * @property {"repeat" | "remind"} [afterSave] Only what writes to the output alone is repeated unasked.
 * @property {(facts: Facts) => string | false} [obstacle] Why it cannot be done yet.
 */

/** @type {Field} */
const DECK = {
  name: "deck",
  label: "Deck",
  choices: ({ game }) => [["", "All of them"], ...game.decks.map(({ id, label }) => [id, label])],
};
/** @type {Field[]} */
const SOME_CARDS = [
  { name: "card", label: "Only these cards", example: "Wolf, Spark", isRare: true },
  { name: "copies", label: "Copies of each", example: "as in the decks", isRare: true },
];
/** @type {Field} */
const PAPER = {
  name: "paper",
  label: "Paper",
  choices: { a4: "A4", letter: "US Letter", a3: "A3", a5: "A5", legal: "US Legal", tabloid: "Tabloid", sra3: "SRA3" },
  isKept: true,
};
/** @type {Field[]} */
const BACKS = [
  { name: "flip", label: "The printer flips on the", choices: { long: "Long edge", short: "Short edge" } },
  { name: "offset-x", label: "Move backs right", example: "0.5mm" },
  { name: "offset-y", label: "Move backs down", example: "-1mm" },
].map((field) => ({ ...field, isKept: true, isRare: true }));
/** @type {Field[]} */
const PAGE = [
  PAPER,
  {
    name: "layout",
    label: "Backs",
    choices: {
      duplex: "On the other side",
      "fronts-then-backs": "After all the fronts",
      fronts: "None: fronts only",
      backs: "Backs only",
      fold: "Across a fold",
    },
  },
  {
    name: "marks",
    label: "Cutting guides",
    choices: { crop: "Marks in the margins", lines: "Lines round each card", none: "None" },
  },
  { name: "low-ink", label: "Save ink, with a lighter design" },
  ...BACKS,
  { name: "bleed", label: "Bleed", example: "0mm", isRare: true },
  { name: "gap", label: "Gap between cards", example: "0mm", isRare: true },
  { name: "margin", label: "Margin", example: "5mm", isRare: true },
  { name: "no-footer", label: "Leave out the ruler and the sheet’s number", isRare: true },
  { name: "proof", label: "Draw the trim line and the safe zone", isRare: true },
];
/** @type {Field[]} */
const SINCE = [
  { name: "since", label: "Since the mark", choices: ({ marks }) => marks.map((name) => [name, name]) },
  {
    name: "older",
    label: "Or since an older copy of the game, or a git revision",
    chooser: { title: "Choose the older copy", wanted: "folders", takesGames: true },
    isRare: true,
  },
];
/** @type {Field[]} */
const PACKS = [
  { name: "pack", label: "Kind of pack", choices: ({ packs }) => packs.map((name) => [name, name]) },
  { name: "count", label: "How many packs", example: "6" },
  { name: "seed", label: "Seed, for the same packs again", example: "new ones each time" },
];
/** @type {Field} */
const BASE_URL = { name: "base-url", label: "Web folder of the pictures", example: "https://…", isRare: true };

/** @param {Facts} facts */
function withoutMarks({ marks }) {
  return marks.length === 0 && "There is no mark yet. Choose “Mark this version” first, and come back after a change.";
}

/** @param {Facts} facts */
function withoutPacks({ packs }) {
  return packs.length === 0 && "This game has no packs yet. Add lines like these to the end of its game.toml:\n" +
    `[[pack]]\nname = "Booster"\nslots = [{ count = 8, where = "rarity == 'common'" }, { where = "rarity == 'rare'" }]`;
}

/** By the headings of the menu. @type {Record<string, Kind[]>} */
export const JOBS = {
  "Tabletop Simulator": [
    {
      id: "install",
      title: "Install into TTS",
      about: "Puts the decks, and a table that is laid for play, where Tabletop Simulator finds them.",
      button: "Install",
      doing: "Installing",
      afterSave: "remind",
      fields: [{
        name: "tts-dir",
        label: "Tabletop Simulator’s folder",
        chooser: { title: "Choose Tabletop Simulator’s folder", wanted: "folders" },
        help: "The one that holds Saves and Mods. On Windows it is usually in Documents, under My Games.",
      }],
    },
    {
      id: "update",
      title: "Update my mod",
      about: "Brings today’s cards into a save that you have made your own. All else stays, and a backup is kept.",
      button: "Update",
      doing: "Updating",
      afterSave: "remind",
      fields: [
        { name: "save", label: "Save or mod", chooser: { title: "Choose the save", wanted: "saves" }, isNeeded: true },
        { name: "dry-run", label: "Only say what would change" },
        { name: "adopt", label: "Also take over cards that Cardwright did not make, by their names", isRare: true },
        { name: "no-renames", label: "Take a renamed card for a new one", isRare: true },
        BASE_URL,
        {
          name: "language",
          label: "Language",
          choices: ({ game }) => [["", "As each card is now"], ...game.languages.map((code) => [code, code])],
          isRare: true,
        },
      ],
    },
    {
      id: "tts",
      title: "TTS files",
      about: "The saved object, the table and their sheets of pictures, to host or to hand on.",
      button: "Make the TTS files",
      afterSave: "repeat",
      fields: [BASE_URL],
    },
  ],
  Paper: [
    {
      id: "print",
      title: "Print at home",
      about: "A PDF of pages to print and cut.",
      button: "Make the PDF",
      afterSave: "repeat",
      fields: [DECK, ...PAGE, ...SOME_CARDS],
    },
    {
      id: "reprint",
      title: "Reprint what changed",
      about: "Only the cards that are new or changed since you last printed, and a list of those to take out.",
      button: "Make the reprint",
      afterSave: "repeat",
      fields: [...SINCE, DECK, ...PAGE],
      obstacle: withoutMarks,
    },
    {
      id: "rulebook",
      title: "Rulebook",
      about: "A booklet from the file rules.md in the game’s folder. Write {card: Name} there to show a card.",
      button: "Make the rulebook",
      afterSave: "repeat",
    },
    {
      id: "box",
      title: "Tuck box",
      about: "A box that fits the cards, to print on card, cut, fold and glue.",
      button: "Make the box",
      afterSave: "repeat",
      fields: [
        DECK,
        PAPER,
        { name: "card-thickness", label: "Thickness of one card", example: "0.32mm" },
        { name: "low-ink", label: "Save ink, with a lighter design" },
      ],
    },
    {
      id: "calibration",
      title: "Test the printer",
      about: "One sheet that shows how far your printer shifts the backs, and what to type under “Move backs”.",
      button: "Make the test sheet",
      afterSave: "repeat",
      fields: [PAPER, ...BACKS.map((field) => ({ ...field, isRare: false }))],
    },
    {
      id: "shop",
      title: "Shop files",
      about: "The cards as a print shop wants them uploaded: at its size, with bleed.",
      button: "Make the shop files",
      afterSave: "repeat",
      fields: [
        {
          name: "shop",
          label: "Shop",
          choices: {
            gamecrafter: "The Game Crafter",
            mpc: "MakePlayingCards",
            drivethrucards: "DriveThruCards (PDF)",
          },
        },
        DECK,
        ...SOME_CARDS,
        { name: "proof", label: "Only a proof: the trim line, the safe zone and, for a press, colours that shift" },
        { name: "ink-limit", label: "DriveThruCards: ink limit", example: "240", isRare: true },
        {
          name: "profile",
          label: "DriveThruCards: colour profile",
          chooser: { title: "Choose the press’s profile", wanted: "profiles" },
          isRare: true,
        },
      ],
    },
    {
      id: "pictures",
      title: "Card pictures",
      about: "A PNG of each card, for a web page or another virtual table.",
      button: "Make the pictures",
      doing: "Painting",
      afterSave: "repeat",
    },
  ],
  Packs: [
    {
      id: "packs",
      title: "Open packs",
      about: "See what a player would find in some booster packs, or how often each card comes.",
      button: "Open",
      doing: "Opening",
      afterSave: "remind",
      fields: [...PACKS, { name: "odds", label: "Show each card’s odds instead" }],
      obstacle: withoutPacks,
    },
    {
      id: "print-packs",
      title: "Print packs",
      about: "A PDF of booster packs to print and cut, each on sheets of its own.",
      button: "Make the PDF",
      afterSave: "remind",
      fields: [...PACKS, ...PAGE],
      obstacle: withoutPacks,
    },
  ],
  Versions: [
    {
      id: "mark",
      title: "Mark this version",
      about: "Remembers today’s cards under a name. Do it when you print or publish, to see later what has changed.",
      button: "Mark",
      doing: "Marking",
      fields: [
        { name: "name", label: "Name", example: "playtest 3", isNeeded: true },
        { name: "force", label: "Replace a mark of this name" },
      ],
      obstacle: ({ folder }) => !folder && "Only a game of your own can keep marks. Make one on the start page.",
    },
    {
      id: "notes",
      title: "Patch notes",
      about: "What has changed since a mark, in words for your players.",
      button: "Write the notes",
      doing: "Comparing",
      afterSave: "repeat",
      fields: SINCE,
      obstacle: withoutMarks,
    },
    {
      id: "site",
      title: "Card site",
      about: "Web pages for your playtesters: every card, the changes at each mark, the rulebook and a deck builder.",
      button: "Make the site",
      afterSave: "remind",
    },
    {
      id: "pull",
      title: "Pull from Google Sheets",
      about: "Fetches the cards again from your Google Sheet, and any pictures that are given by a link.",
      button: "Pull",
      doing: "Fetching",
      fields: [{ name: "timeout", label: "Seconds to wait for Google", example: "30", isRare: true }],
      obstacle: (facts) => !facts.has_links && !facts.has_linked_pictures &&
        "This game’s cards are not in a Google Sheet. To make a game from one, paste its link on the start page.",
    },
  ],
};
