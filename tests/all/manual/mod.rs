//! Runs the manual's examples, and checks that the picture beside each is the one that it makes.
//! docs/examples.md says how to write one, and `docs/redraw` draws the pictures again.

mod picture;

use std::fs;

use image::RgbImage;
use rayon::prelude::*;

use crate::poppler::Pdf;
use crate::support::{Sandbox, project};

/// On these pages every block is run. On the others, only those in a `<table>`.
const WHOLLY_RUN: [&str; 4] = ["expressions.md", "game.md", "print.md", "templates.md"];
const PICTURES: &str = "images/manual/";
const GAME: &str = "format = 1\n[[cards]]\nfile = 'cards.csv'\n";
const CARDS: &str = "Name,Type,Cost,Text,Art\nFox,Creature,2,Draw a card.,art/fox.svg\n";

/// A fenced block. Its first line gives its language and perhaps a file's name, as in "toml game.toml".
struct Block<'a> {
    language: &'a str,
    file: Option<&'a str>,
    text: &'a str,
}

fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let fenced = markdown.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let all = fenced.map(|(label, text)| {
        let mut words = label.split_whitespace();
        Block { language: words.next().unwrap_or("text"), file: words.next(), text }
    });
    all.filter(|block| block.language != "text").collect()
}

fn picture_name(markdown: &str) -> Option<&str> {
    markdown.split_once(PICTURES)?.1.split(['"', ')']).next()
}

fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let read = |name: String| (fs::read_to_string(project(&format!("docs/{name}"))).unwrap(), name);
    names.filter(|name| name.ends_with(".md")).map(read).map(|(text, name)| (name, text)).collect()
}

/// Each example's blocks, and its picture's name.
fn examples<'a>(page: &str, markdown: &'a str) -> Vec<(Vec<Block<'a>>, Option<&'a str>)> {
    let mut examples = Vec::new();
    for part in markdown.split("</table>") {
        let (prose, table) = part.split_once("\n<table>").unwrap_or((part, ""));
        if WHOLLY_RUN.contains(&page) {
            examples.extend(blocks(prose).into_iter().map(|block| (vec![block], None)));
        }
        examples.extend(Some((blocks(table), picture_name(table))).filter(|(blocks, _)| !blocks.is_empty()));
    }
    examples
}

/// The game `mygame`, with the example's files in it and the shipped games' art and icons.
fn game_of(blocks: &[Block]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("cards/crusaders/art"), "mygame/art");
    sandbox.copy(&project("templates/crusaders/icons"), "mygame/icons");
    sandbox.copy(&project("templates/blade/icons"), "mygame/icons");
    let unnamed = |language| blocks.iter().find(|block| block.language == language && block.file.is_none());
    let cards = unnamed("csv").map_or(CARDS, |block| block.text);
    sandbox.write("mygame/cards.csv", cards).write("mygame/game.toml", GAME);
    if let Some(Block { text, .. }) = unnamed("toml") {
        let size = if cards.lines().count() > 2 { "32mm x 44mm" } else { "60mm x 36mm" };
        sandbox.write("mygame/game.toml", format!("{GAME}template = 'template.toml'\nsize = '{size}'\n"));
        sandbox.write("mygame/template.toml", format!("format = 1\n{}", text.trim_start_matches("format = 1\n")));
    }
    for block in blocks {
        let Some(path) = block.file.map(|file| format!("mygame/{file}")) else { continue };
        let is_whole = block.text.lines().any(|line| line == "format = 1");
        let before = fs::read_to_string(sandbox.path(&path)).ok().filter(|_| !is_whole);
        sandbox.write(&path, before.unwrap_or_default() + block.text);
    }
    sandbox
}

/// The arguments of each line of a shell block. Words in double quotes are one argument.
fn commands(block: &str) -> Vec<Vec<String>> {
    let joined = block.replace("\\\n", " ");
    let arguments = |line: &str| {
        let typed = line.split(" #").next().unwrap().strip_prefix("cardwright ").expect("a cardwright command");
        let parts = typed.split('"').enumerate();
        let words = parts.flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        words.map(str::to_owned).collect()
    };
    joined.lines().map(arguments).collect()
}

/// Gives the PDF or the folder that it printed, if it is `print`.
fn run(sandbox: &Sandbox, command: &[String], may_warn: bool) -> Option<String> {
    let mut arguments: Vec<&str> = command.iter().map(String::as_str).collect();
    match arguments[..] {
        ["print", ..] => arguments.push("--json"),
        ["tts", "install", ..] => arguments.extend(["--tts-dir", "tts"]),
        _ => {}
    }
    let run = sandbox.run_with(&arguments, "").ok();
    assert_eq!(run.stderr.contains("warning"), may_warn, "{arguments:?}\n{}", run.stderr);
    (arguments[0] == "print").then(|| run.json_lines()[0]["path"].as_str().map(str::to_owned))?
}

fn faces(sandbox: &Sandbox, game: &str) -> RgbImage {
    let cards = sandbox.run(&format!("list {game} --json")).ok().json_lines();
    let output = sandbox.files("output");
    let face = |card: &serde_json::Value| {
        let ending = format!("/cards/{}.png", card["id"].as_str().unwrap());
        let path = format!("output/{}", output.keys().find(|path| path.ends_with(&ending)).unwrap());
        picture::on_the_ground(&sandbox.path(&path))
    };
    picture::side_by_side(&cards.iter().map(face).collect::<Vec<_>>(), picture::CARD_CORNERS)
}

/// The first two pages of a PDF, or the first two pictures for a shop.
fn printed(sandbox: &Sandbox, path: &str) -> RgbImage {
    let sheets: Vec<RgbImage> = if path.ends_with(".pdf") {
        let pdf = Pdf::open(sandbox.path(path));
        (1..=pdf.pages().min(2)).map(|page| pdf.render(page, "-scale-to 900")).collect()
    } else {
        let pictures = sandbox.files(path).into_keys().filter(|name| name.ends_with(".png"));
        pictures.take(2).map(|name| sandbox.picture(&format!("{path}/{name}"))).collect()
    };
    picture::side_by_side(&sheets, 0.0)
}

#[test]
fn every_example_builds_and_makes_its_picture() {
    let pages = pages();
    let examples: Vec<_> = pages.iter().flat_map(|(name, text)| examples(name, text)).collect();
    assert!(examples.len() > 30);
    examples.par_iter().for_each(|(blocks, name)| {
        let source: String = blocks.iter().map(|block| block.text).collect();
        let sandbox = game_of(blocks);
        let shell = blocks.iter().find(|block| block.language == "sh");
        let may_warn = name.is_some_and(|name| name.contains("warning"));
        let commands = commands(shell.map_or("cardwright build mygame --only cards", |block| block.text));
        let last = commands.iter().map(|command| run(&sandbox, command, may_warn)).collect::<Vec<_>>().pop().flatten();
        if let Some(name) = name {
            let made = last.map_or_else(|| faces(&sandbox, "mygame"), |path| printed(&sandbox, &path));
            picture::check(&project(&format!("docs/{PICTURES}{name}")), &source, &made);
        }
    });
}

#[test]
fn the_tutorial_works_as_written() {
    let sandbox = Sandbox::new();
    sandbox.write("tts/Saves/.keep", "");
    let tutorial = fs::read_to_string(project("docs/terminal.md")).unwrap();
    let mut source = String::new();
    for step in tutorial.split("\n## ") {
        for block in blocks(step) {
            source += block.text;
            match block.file {
                Some(file) => {
                    sandbox.write(file, fs::read_to_string(sandbox.path(file)).unwrap_or_default() + block.text);
                }
                None => commands(block.text).iter().for_each(|command| _ = run(&sandbox, command, false)),
            }
        }
        if let Some(name) = picture_name(step) {
            picture::check(&project(&format!("docs/{PICTURES}{name}")), &source, &faces(&sandbox, "wildwood"));
        }
    }
    let object = sandbox.json("tts/Saves/Saved Objects/wildwood.json");
    let sizes = object["ObjectStates"].as_array().unwrap().iter().map(|deck| deck["DeckIDs"].as_array().unwrap().len());
    assert_eq!(sizes.collect::<Vec<_>>(), [10, 10]);
}

#[test]
fn no_picture_has_lost_its_example() {
    let pages = pages();
    for entry in fs::read_dir(project(&format!("docs/{PICTURES}"))).unwrap() {
        let link = format!("{PICTURES}{}", entry.unwrap().file_name().to_string_lossy());
        assert!(pages.iter().any(|(_, text)| text.contains(&link)), "no page shows docs/{link}: delete it");
    }
}
