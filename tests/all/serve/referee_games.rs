//! Whatever the referee's page shows is what `check` says of its record, over random games tapped on two phones.
//!
//! `CARDWRIGHT_PAGE_GAMES=20` plays so many games of each kind.

use serde_json::{Value, json};

use super::browser::{Browser, PHONE};
use super::server::Server;
use crate::support::Sandbox;

const MOST_TAPS: usize = 90;

/// Taps one of the controls that a selector finds, which nothing may cover. Gives its name once the page is at rest.
const TAP: &str = "async (selector, number) => {
    const question = document.querySelector('dialog[open]');
    const found = [...document.querySelectorAll(question ? 'dialog button' : selector)];
    const usable = found.filter(control => control.checkVisibility() && !control.disabled);
    const control = usable[number % usable.length];
    if (!control) return null;
    control.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = control.getBoundingClientRect();
    const name = control.ariaLabel ?? control.textContent;
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) throw Error(`${name} is covered`);
    control.click();
    while (document.querySelector('[aria-busy=true]')) await new Promise(resume => setTimeout(resume, 2));
    return name;
}";

/// What the page shows, in the words of `check --json`.
const SHOWN: &str = "(() => {
    const all = (within, selector) => [...within.querySelectorAll(selector)];
    const number = (within, selector) => Number(within.querySelector(selector)?.textContent.match(/\\d+/)[0] ?? 0);
    const bySide = read => Object.fromEntries(all(document, '.side').map(side => [side.ariaLabel, read(side)]));
    const [winner, due] = ['.side:has(.winner)', '.side.due'].map(side => document.querySelector(side)?.ariaLabel ?? null);
    const result = winner ? 'won' : document.querySelector('#match.over') ? 'drawn' : 'unfinished';
    const unit = unit => ({
        cards: all(unit, 'img').map(card => card.alt),
        attack: number(unit, '.attack'), defense: number(unit, '.defense'), damage: number(unit, '.damage'),
    });
    const sides = document.querySelector('.total') ? { totals: bySide(side => number(side, '.total')) } : {
        at_war: bySide(side => side.textContent.includes('at war')), lineups: bySide(side => all(side, '.unit').map(unit)),
    };
    return {
        verdict: { verdict: 'legal', result, winner, to_move: winner ? null : due, ...sides },
        moves: all(document, '#log li').length,
        is_asking: document.querySelector('#back, dialog[open]') !== null,
        notice: document.getElementById('notice').textContent,
    };
})()";

struct Table<'a> {
    browser: &'a Browser,
    sandbox: &'a Sandbox,
    rng: fastrand::Rng,
    file: String,
    /// Each record so far, and what a phone showed of it.
    seen: Vec<(String, Value)>,
}

impl Table<'_> {
    fn record(&self) -> String {
        self.sandbox.read(&self.file)
    }

    fn moves(&self) -> usize {
        self.record().lines().filter(|line| line.starts_with("Ann ") || line.starts_with("Bo ")).count()
    }

    fn tap(&mut self, selector: &str) -> Value {
        self.browser.value(&format!("({TAP})({}, {})", json!(selector), self.rng.u16(..)))
    }

    /// One tap, after which the record must have changed just as the tap asked.
    fn tap_and_look(&mut self) {
        let (before, was_asking) = (self.moves(), self.browser.value(SHOWN)["is_asking"] == true);
        let selector = match self.rng.u8(..100) {
            0..8 => "#undo",
            8..12 => "#redo",
            12..18 => "#pad .barred, #pad summary, .seats button",
            18..30 => "#pad [aria-label^=Declaration]:not(.barred), #pad [aria-label^=Blast]:not(.barred)",
            30..55 => "#pad .words button:not(.over *)",
            55..58 => "#pad [aria-label$='(loses)']",
            _ => "#pad .choices button:not(.barred, [aria-label$='(loses)'])",
        };
        let Value::String(name) = self.tap(selector) else { return };
        let shown = self.browser.value(SHOWN);
        let (after, notice) = (self.moves(), shown["notice"].as_str().unwrap());
        let expected = match name.as_str() {
            "Undo" if !was_asking => before - 1,
            "Undo" | "Back" => before,
            "Redo" | "Play it anyway" => before + 1,
            _ if shown["is_asking"] == true || selector.contains("summary") => before,
            _ => before + 1,
        };
        let why = format!("after {name:?} the page has {shown}, and the record is\n{}", self.record());
        assert!(after == expected && shown["moves"] == after, "{why}");
        assert_eq!(notice.starts_with("Refused · rule"), name.ends_with("(cannot be played now)"), "{why}");
        self.seen.push((self.record(), shown["verdict"].clone()));
    }

    /// The other phone must catch up with no tap. It looks at once when the network comes back.
    fn change_phones(&mut self, phone: &Value) {
        let (record, moves) = (self.record(), self.moves());
        let position = "fetch(`/api/records/${location.hash.slice(6)}`).then(reply => reply.json())";
        let story = self.browser.window(phone).value(position)["story"].take();
        let lines: Vec<_> = story.as_array().unwrap().iter().map(|report| &report["move"]).collect();
        assert_eq!(lines.len(), moves);
        let log = "JSON.stringify([...document.querySelectorAll('#log li > :first-child')].map(move => move.firstChild.data))";
        self.browser.until(&format!("dispatchEvent(new Event('online')) && {log} == JSON.stringify({})", json!(lines)));
        self.seen.push((record, self.browser.value(SHOWN)["verdict"].take()));
    }
}

#[test]
fn the_page_shows_what_check_says_over_random_games_on_two_phones() {
    let games = std::env::var("CARDWRIGHT_PAGE_GAMES").map_or(1, |games| games.parse().unwrap());
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let browser = Browser::open(server.link("referee"), PHONE);
    let (phones, lobby) = (browser.twin(), server.get("/api/referee").ok());
    for (seed, title) in (0..).zip(lobby["titles"].as_array().unwrap().iter().cycle().take(3 * games)) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let switches = title["switches"].as_array().unwrap().iter().filter(|_| rng.u8(..4) == 0);
        let rules = switches.map(|switch| format!("{}={} ", switch["name"], switch["values"][1]).replace('"', ""));
        let setup = json!({ "title": title["name"], "players": ["Ann", "Bo"], "rules": rules.collect::<String>() });
        let game = server.post("/api/referee/start", &setup).ok();
        let id = game["id"].as_str().unwrap();
        for phone in &phones {
            browser.window(phone).go(&format!("{}#game/{id}", server.link("referee"))).sees("#last", "Tap each card");
        }
        let file = format!("output/records/{id}.txt");
        let mut table = Table { browser: &browser, sandbox: &sandbox, rng, file, seen: Vec::new() };
        for _ in 0..MOST_TAPS {
            table.tap_and_look();
            if table.rng.u8(..5) == 0 {
                let phone = &phones[table.rng.usize(..2)];
                table.change_phones(phone);
            }
            if table.record().contains("Result:") && table.rng.u8(..8) == 0 {
                break;
            }
        }
        let records: String = table.seen.iter().map(|(record, _)| record.as_str()).collect();
        let verdicts = sandbox.write("seen.txt", records).run("check seen.txt --json").ok().json_lines();
        assert!(verdicts.len() == table.seen.len() && verdicts.len() > 5, "seed {seed}");
        for ((record, shown), verdict) in table.seen.iter().zip(verdicts) {
            for (key, value) in shown.as_object().unwrap() {
                assert_eq!(&verdict[key], value, "{key} of seed {seed}, after\n{record}");
            }
        }
        browser.is_sound();
    }
}
