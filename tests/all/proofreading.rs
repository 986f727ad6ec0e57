//! Warnings about cards, and errors in templates.

use serde_json::json;

use crate::support::{Sandbox, project};

const BUILD: &str = "build game --only cards";

fn poker_game(table: &str, layers: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.small_game(table, layers).edit("game/game.toml", "12mm x 16mm", "poker");
    sandbox.copy(&project("tests/data/layers/icons"), "game/icons");
    sandbox
}

fn text_layer(keys: &str) -> String {
    format!("[[layer]]\ntype = 'text'\ntext = '{{{{ text }}}}'\nbox = ['5mm', '5mm', '50mm', '12mm']\n{keys}\n")
}

/// The first and last rows of each band of rows that are not all white.
fn inked_bands(sandbox: &Sandbox, id: &str) -> Vec<(usize, usize)> {
    let picture = sandbox.picture(&format!("output/small/cards/{id}.png"));
    let inked = picture.rows().enumerate().filter(|(_, row)| row.clone().any(|pixel| pixel.0 != [255; 3]));
    let rows: Vec<usize> = inked.map(|(y, _)| y).collect();
    rows.chunk_by(|a, b| a + 1 == *b).map(|band| (band[0], band[band.len() - 1])).collect()
}

#[test]
fn each_warning_names_its_card_and_cell_and_fails_a_strict_build() {
    let table = format!(
        "name,text,font,art,corner\nFine,Short,,,\nLong,{},,,\nOdd,\u{10fffd},,,\nIcon,{{fier}},,,\nFont,x,Libertinus Serf,,\n\
         Gone,,,wolf.png,\nSoft,,,icons/gem.png,\nEdge,,,,7\n",
        "word ".repeat(200)
    );
    let others = "[[layer]]\ntype = 'image'\nsrc = '{{ art }}'\n[[layer]]\ntype = 'text'\ntext = '{{ corner }}'\n";
    let sandbox = poker_game(&table, &(text_layer("font = '{{ font }}'") + others));
    let run = sandbox.run(&format!("{BUILD} --json")).ok();
    let warnings = run.json_lines()[0]["warnings"].as_array().unwrap().clone();
    let found: Vec<_> =
        warnings.iter().map(|warning| json!([warning["card"], warning["row"], warning["column"]])).collect();
    let expected = [
        ("Long", "text"),
        ("Odd", "text"),
        ("Icon", "text"),
        ("Font", "font"),
        ("Gone", "art"),
        ("Soft", "art"),
        ("Edge", "corner"),
    ];
    assert_eq!(found, (3..).zip(expected).map(|(row, (card, column))| json!([card, row, column])).collect::<Vec<_>>());
    run.says(&[
        "overflows",
        "U+10FFFD",
        "did you mean \"fire\"",
        "\"Libertinus Serif\"?",
        "wolf.png",
        "57 dpi",
        "safe zone",
    ]);
    sandbox.run(&format!("{BUILD} --strict")).exits(1).says(&["7 warnings"]);
}

#[test]
fn only_text_that_does_not_fit_shrinks_and_its_icons_with_it() {
    let table = "name,text\nFew,H {gem}\nLines,H {gem}<br>H {gem}<br>H {gem}<br>H {gem}<br>H {gem}<br>H {gem}<br>H {gem}<br>H {gem}\n";
    let sandbox = poker_game(table, &text_layer("min-size = '3pt'"));
    sandbox.run(&format!("{BUILD} --strict")).ok();
    let (few, lines) = (inked_bands(&sandbox, "Few"), inked_bands(&sandbox, "Lines"));
    assert_eq!((few.len(), lines.len()), (1, 8), "no line is lost");
    assert!(2 * (lines[0].1 - lines[0].0) < few[0].1 - few[0].0 && lines[7].1 <= 201, "{few:?} {lines:?}");
    let steps: Vec<usize> = lines.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert!(steps.iter().all(|step| step.abs_diff(steps[0]) <= 1), "lines are evenly spaced: {steps:?}");
}

#[test]
fn a_title_that_must_not_wrap_shrinks_and_other_text_wraps() {
    let table = "name,text\nTitle,THE TITLE THAT IS A LITTLE TOO LENGTHY TO FIT\n";
    let lines = ["wrap = false", ""].map(|keys| {
        let sandbox = poker_game(table, &text_layer(keys));
        sandbox.run(&format!("{BUILD} --strict")).ok();
        inked_bands(&sandbox, "Title").len()
    });
    assert_eq!(lines, [1, 2]);
}

#[test]
fn japanese_comes_from_a_system_font_and_breaks_without_spaces() {
    let sandbox =
        poker_game(&format!("name,text\nJapanese,{}\n", "国語の本を読む。".repeat(3)), &text_layer("min-size = '9pt'"));
    sandbox.run(&format!("{BUILD} --strict")).ok();
    assert_eq!(inked_bands(&sandbox, "Japanese").len(), 2);
}

#[test]
fn a_font_of_the_game_is_found_by_its_family_and_given_the_styles_that_it_lacks() {
    let sandbox =
        poker_game("name,text\nPlain,H\nBold,**H**\nItalic,*H*\n", &text_layer("font = 'dejavu serif condensed'"));
    sandbox.write("game/fonts/Own.ttf", dejavu::serif_condensed::regular()).run(&format!("{BUILD} --strict")).ok();
    let [plain, bold, italic] =
        ["Plain", "Bold", "Italic"].map(|id| sandbox.picture(&format!("output/small/cards/{id}.png")));
    let paper = |picture: &image::RgbImage| picture.iter().map(|channel| u64::from(*channel)).sum::<u64>();
    assert!(paper(&bold) < paper(&plain) && italic != plain);
}

#[test]
fn one_run_reports_every_error_and_leaves_the_last_output() {
    let sandbox = poker_game("name,text,colour\nElf,a,red\nOrc,b,redd\n", &text_layer(""));
    sandbox.run("build game").ok();
    let before = sandbox.files("output");
    let layers = "format = 1\n[[layer]]\ntype = 'rect'\nfil = 'red'\nbox = ['4', 0, '1mm', '1mm']\nstroke = '{{ colour }}'\n\
                  [[layer]]\ntype = 'text'\ntext = '{{ txet }}'\ncolor = '#12'\nstyle = 'body'\n\
                  [[layer]]\ntype = 'image'\nsrc = 'frame.png'\n[[layer]]\ntype = 'rect'\nwhen = 'name =='\n[[layer]]\ntype = 'circle'\n";
    let run = sandbox.write("game/face.toml", layers).run("build game").exits(2);
    let run = run.says(&[
        "face.toml:4",
        "did you mean \"fill\"",
        "face.toml:5",
        "\"4\" is not a length",
        "face.toml:10",
        "face.toml:11",
    ]);
    let run = run.says(&[
        "row 3, column \"colour\" (card Orc)",
        "did you mean \"red\"",
        "face.toml:9",
        "txet",
        "and on 1 more card",
    ]);
    run.says(&["there is no picture \"frame.png\"", "face.toml:17", "\"circle\" is not a type of layer"]);
    assert!(before == sandbox.files("output"));
}

#[test]
fn a_template_that_extends_itself_or_is_not_there_is_an_error() {
    let sandbox = poker_game("name\nElf\n", "extends = 'base'\n");
    sandbox.run(BUILD).exits(2).says(&["face.toml:2", "there is no template \"base\""]);
    sandbox
        .write("game/base.toml", "format = 1\nextends = './face.toml'\n")
        .run(BUILD)
        .exits(2)
        .says(&["base.toml:2", "extends itself"]);
}

#[test]
fn a_corrupt_picture_is_an_error_that_names_it() {
    let [jpeg, png] =
        ["turned.jpg", "flag.png"].map(|name| std::fs::read(project(&format!("tests/data/layers/{name}"))).unwrap());
    for bytes in [&b"not a picture"[..], b"", b"<svg", &jpeg[..jpeg.len() - 200], &png[..png.len() / 2]] {
        let sandbox = poker_game("name,art\nElf,elf.png\n", "[[layer]]\ntype = 'image'\nsrc = '{{ art }}'\n");
        sandbox.write("game/elf.png", bytes).run("build game").exits(2).says(&["elf.png cannot be read"]);
        assert!(!sandbox.path("output/small/tts").exists());
    }
}

#[test]
fn awkward_names_get_a_safe_file_each() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nShield: Red\nA // B\nCON\n../x\nGoblin\ngoblin\n", "").run(BUILD).ok();
    let names: Vec<String> = sandbox.files("output/small/cards").into_keys().collect();
    assert_eq!(
        names,
        ["A-B.png", "CON_.png", "Goblin.png", "Shield-Red.png", "backs/back.png", "goblin-2.png", "x.png"]
    );
}
