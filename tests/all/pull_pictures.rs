//! `pull`'s pictures, from a server that each test starts on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use image::{ImageFormat, Rgb, RgbImage};

use crate::support::{Sandbox, project};
use crate::tables;

const PINK: [u8; 3] = [255, 0, 255];
const GREEN: [u8; 3] = [0, 255, 0];

/// Gives each path its answer, and 404 to any other. An empty answer is silence.
#[derive(Clone)]
struct Site {
    address: String,
    answers: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Site {
    fn start() -> Self {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", server.local_addr().unwrap());
        let site = Self { address, answers: Arc::default(), asked: Arc::default() };
        let shared = site.clone();
        std::thread::spawn(move || {
            for mut stream in server.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request[0].split(' ').nth(1).unwrap().to_owned();
                let found = shared.answers.lock().unwrap().get(&path).cloned();
                shared.asked.lock().unwrap().push(path);
                stream.write_all(&found.unwrap_or(answer("404 No", b""))).unwrap();
                std::thread::spawn(move || stream.read(&mut [0]));
            }
        });
        site
    }

    fn put(&self, path: &str, answer: Vec<u8>) -> String {
        self.answers.lock().unwrap().insert(path.to_owned(), answer);
        format!("{}{path}", self.address)
    }
}

fn answer(status: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

fn picture(color: [u8; 3], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(400, 560, Rgb(color)).write_to(&mut bytes, format).unwrap();
    answer("200 OK", bytes.get_ref())
}

fn png(color: [u8; 3]) -> Vec<u8> {
    picture(color, ImageFormat::Png)
}

fn shows(sandbox: &Sandbox, card: &str, color: [u8; 3]) -> bool {
    sandbox.picture(&format!("output/g/cards/{card}.png")).pixels().any(|pixel| pixel.0 == color)
}

fn game(sandbox: &Sandbox, table: &str, settings: &str) {
    let settings = format!("format = 1\n[[cards]]\nfile = 'cards.csv'\n{settings}\n");
    sandbox.write("g/cards.csv", table).write("g/game.toml", settings);
}

#[test]
fn a_sheet_comes_with_its_pictures_and_then_builds_with_no_server() {
    let (site, sandbox) = (Site::start(), Sandbox::new());
    let elf = site.put("/my%20f%C3%A9e.png?v=2", png(PINK)).replace("%20f%C3%A9", " fé");
    site.put("/real", png(GREEN));
    let (orc, page) = (site.put("/i/7", answer("302 Found\r\nLocation: ../real", b"")), site.put("/wiki", png(PINK)));
    let table = format!("Name,Text,Image URL,Wiki\nElf,Draw.,{elf},{page}\nOrc,Hit.,{orc},{page}\nImp,Run.,{orc},\n");
    site.put("/spreadsheets/d/K/export?format=csv", answer("200 OK", table.as_bytes()));
    game(&sandbox, "Name\nOld\n", &format!("url = '{}/spreadsheets/d/K/edit'", site.address));
    let lines = sandbox.run("pull g --json").ok().json_lines();
    assert_eq!([&lines[1]["link"], &lines[2]["link"]], [&elf, &orc]);
    assert_eq!((sandbox.read("g/cards.csv"), sandbox.files("g/pulled").len()), (table, 2));
    sandbox.run("build g --only cards --strict").ok();
    assert!(shows(&sandbox, "Elf", PINK) && shows(&sandbox, "Imp", GREEN));
    assert_eq!(site.asked.lock().unwrap().len(), 4, "the sheet, two links and a redirection; not the wiki");
}

#[test]
fn a_link_that_only_a_template_draws_is_fetched_and_then_refreshed() {
    let (site, sandbox) = (Site::start(), Sandbox::new());
    game(&sandbox, &format!("Name,Where\nElf,{}\n", site.put("/a", png(PINK))), "template = '{{ where }}.png'");
    site.put("/a.png", png(PINK));
    sandbox.run("build g --only cards").ok().says(&["has not been fetched", "cardwright pull", "row 2"]);
    sandbox.run("pull g").ok().says(&["1 picture, 1 new or changed"]);
    sandbox.run("pull g").ok().says(&["1 picture, 0 new or changed"]);
    site.put("/a.png", picture(GREEN, ImageFormat::Bmp));
    sandbox.run("pull g").ok();
    sandbox.run("build g --only cards --strict").ok();
    let copies: Vec<String> = sandbox.files("g/pulled").into_keys().collect();
    assert!(shows(&sandbox, "Elf", GREEN) && copies.len() == 1);
    let name = copies[0].rsplit('/').next().unwrap();
    sandbox.write(&format!("g/pulled/{name}"), "retouched").run("pull g").ok().says(&[".bak"]);
    assert_eq!(sandbox.read(&format!("g/pulled/{name}.bak")), "retouched");
}

#[test]
fn a_dead_link_is_told_with_its_cell_and_stops_no_other() {
    let (site, sandbox) = (Site::start(), Sandbox::new());
    let cases = [
        (png(PINK), ""),
        (answer("410 Gone", b""), "no picture there (HTTP 410)"),
        (answer("403 No", b""), "share it with anyone"),
        (answer("503 Busy", b""), "in a minute"),
        (answer("200 OK", b"<!DOCTYPE html><svg></svg>Sign in"), "a web page"),
        (answer("200 OK", b"%PDF-1.7"), "not a picture"),
        (answer("200 OK", b"\x89PNG\r\n\x1a\n"), "cannot be read"),
        (answer("302 Found\r\nLocation: /7.png", b""), "without end"),
        (Vec::new(), "timed out after 2 s"),
    ];
    let row = |(index, (answer, _)): (usize, &(Vec<u8>, &str))| {
        format!("Card {index},{}\n", site.put(&format!("/{index}.png"), answer.clone()))
    };
    game(&sandbox, &format!("Name,Art\n{}", String::from_iter(cases.iter().enumerate().map(row))), "");
    let run = sandbox.run("pull g --timeout 2").exits(2);
    for (index, (told, (_, words))) in run.stderr.split("error: ").zip(&cases).enumerate().skip(1) {
        assert!(told.contains(words) && told.contains(&format!("row {}, column \"Art\"", index + 2)), "{told}");
    }
    assert_eq!((run.stderr.matches("cannot fetch").count(), sandbox.files("g/pulled").len()), (8, 1));
    sandbox.write("g/cards.csv", format!("Name,Art\nElf,{}\n", site.put("/0.png", answer("404 No", b""))));
    sandbox.run("pull g").exits(2).says(&["its earlier copy is kept"]);
    sandbox.run("build g --only cards --strict").ok();
    assert!(shows(&sandbox, "Elf", PINK));
}

#[test]
fn a_new_game_draws_its_links_and_says_how_to_fetch_them() {
    let (site, sandbox) = (Site::start(), Sandbox::new());
    sandbox.write("t.csv", format!("Name,Text,Art\nElf,Draw.,{}\n", site.put("/elf.png", png(PINK))));
    sandbox.run("build t.csv --only cards --strict").ok().says(&["cardwright pull"]);
    sandbox.run("new g --from t.csv --design euro").ok().says(&["cardwright pull"]);
    assert!(site.asked.lock().unwrap().is_empty());
    sandbox.run("pull g").ok();
    sandbox.run("build g --only cards --strict").ok();
    assert!(shows(&sandbox, "Elf", PINK));
}

#[test]
fn a_picture_that_an_earlier_version_pulled_is_found() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/format-1/pulled-pictures"), "g").run("build g --only cards --strict").ok();
    assert!(shows(&sandbox, "Elf", PINK));
}

#[test]
fn a_workbooks_image_formula_gives_its_link() {
    let text = |text: &str| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let cells = [
        "<c><f>IMAGE(\"https://art.invalid/a?b&amp;c\", 1)</f><v></v></c>",
        "<c t='e'><f>_xlfn.IMAGE(\"https://art.invalid/d.png\")</f><v>#VALUE!</v></c>",
        "<c t='str'><f>IMAGE(\"https://art.invalid/\"&amp;A4)</f><v>kept</v></c>",
    ];
    let rows = cells.map(|cell| format!("<row>{}{cell}</row>", text("Elf"))).concat();
    let run =
        tables::list("t.xlsx", tables::xlsx(&format!("<row>{}{}</row>{rows}", text("Name"), text("Art")), ""), "");
    let links = serde_json::json!(["https://art.invalid/a?b&c", "https://art.invalid/d.png", "kept"]);
    assert_eq!(tables::column(&run.ok(), "fields/Art"), links);
}
