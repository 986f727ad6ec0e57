//! What `fine-type` switches on, text that flows round a shape, pixel art, and each card's own bleed.

use std::io::Write;

use image::{Rgb, RgbImage};

use crate::support::{Sandbox, project};
use crate::text::{card, printed, text_game, words};
use crate::tts::objects;

const BUILD: &str = "build game --only cards --strict";

/// The picture of a card with this text.
fn drawn(text: &str, keys: &str) -> RgbImage {
    let sandbox = text_game(&format!("name,text\nA,\"{}\"\n", text.replace('"', "\"\"")), keys);
    sandbox.run(BUILD).ok();
    card(&sandbox, "A")
}

/// Each word of the printed page, with its left, top and right in points.
fn placed(sandbox: &Sandbox) -> Vec<(String, [f64; 3])> {
    let page = printed(sandbox, "").says("pdftotext", "-bbox", "-");
    let word = |line: &str| {
        let parts: Vec<&str> = line.trim().strip_prefix("<word ")?.split(['"', '>', '<']).collect();
        Some((parts[9].to_owned(), [1, 3, 5].map(|at| parts[at].parse().unwrap())))
    };
    page.lines().filter_map(word).collect()
}

#[test]
fn a_template_that_asks_for_nothing_prints_all_as_typed() {
    let typed = "- <u>a</u> \"b\" -- c...";
    let sandbox = text_game("name,text\nA,\"- <u>a</u> \"\"b\"\" -- c...\"\n", "");
    assert_eq!(words(&printed(&sandbox, "")).join(" "), typed);
    sandbox.run("build game --only tts").ok();
    assert_eq!(objects(&sandbox.json("output/small/tts/small.json"), "Card")[0]["Description"], typed);
    sandbox.write("game/face.toml", sandbox.read("game/face.toml") + "[style.default]\nfine-type = true\n");
    assert_eq!(words(&printed(&sandbox, "")).join(" "), "• a “b” – c…");
}

#[test]
fn each_tag_has_a_look_of_its_own_on_screen_on_paper_and_in_the_tooltip() {
    let tags = ["u", "s", "sc", "sub", "sup"].map(|tag| format!("x<{tag}>ab</{tag}>"));
    let mut looks: Vec<_> = tags.iter().map(|text| drawn(text, "tags = true").into_raw()).collect();
    looks.push(drawn("xab", "tags = true").into_raw());
    assert_eq!(looks.iter().collect::<std::collections::HashSet<_>>().len(), 6);
    assert_eq!(drawn("<sc>Ab</sc>", "tags = true"), drawn("Ab", "case = 'small-caps'"));
    assert_eq!(drawn("<color=red>Ab</color>", "tags = true"), drawn("Ab", "color = 'red'"));

    let sandbox =
        text_game("name,text\nA,<color=#ffcc00><u>Go</u></color> 2<sup>nd</sup>\n", "tags = true\nsize = '30pt'");
    sandbox.run("build game --strict").ok();
    for picture in [card(&sandbox, "A"), printed(&sandbox, "").render(1, "-r 300")] {
        let longest_stretch = |row: image::buffer::Rows<Rgb<u8>>| {
            let rows = row.map(|row| row.collect::<Vec<_>>().split(|it| it.0 != [255, 204, 0]).map(<[_]>::len).max());
            rows.max().flatten().unwrap()
        };
        assert!((140..160).contains(&longest_stretch(picture.rows())), "the underline is as long as its word");
    }
    let saved = sandbox.json("output/small/tts/small.json");
    assert_eq!(objects(&saved, "Card")[0]["Description"], "[FFCC00][u]Go[/u][-] 2[sup]nd[/sup]");
    sandbox.edit("game/cards.csv", "#ffcc00", "redd").run(BUILD).exits(1).says(&[
        "<color=redd>",
        "row 2",
        "name a colour",
    ]);
}

#[test]
fn keywords_are_styled_as_whole_words_in_each_language() {
    let by_hand = |text: &str| drawn(text, "tags = true");
    let expected = by_hand("<color=blue>**Guard**</color>: Guardian, guard, **First Strike**");
    let keywords = "keywords = { Guard = 'blue', First = 'red', 'First Strike' = '' }";
    assert_eq!(drawn("Guard: Guardian, guard, First Strike", keywords), expected);

    let sandbox = text_game("name,name de,text,text de\nA,A,Guard it,Wachen Guard\n", "keywords = true");
    sandbox
        .write("game/words.csv", "Keyword,Keyword DE,Color,Text,Text DE\nGuard,\"Wache, Wachen\",blue,Stop.,Halt.\n");
    let settings =
        format!("languages = ['en', 'de']\n{}[keywords]\nfile = 'words.csv'", sandbox.read("game/game.toml"));
    sandbox.write("game/game.toml", settings).run(&format!("{BUILD} --language all")).ok();
    assert_eq!(card(&sandbox, "A"), by_hand("<color=blue>**Guard**</color> it"));
    assert_eq!(sandbox.picture("output/small.de/cards/A.png"), by_hand("<color=blue>**Wachen**</color> Guard"));
    sandbox
        .edit("game/face.toml", "keywords = true", "keywords = true\nfill = 'black'\ncolor = 'white'")
        .run(BUILD)
        .ok();
    let lightened = "tags = true\nfill = 'black'\ncolor = 'white'";
    assert!(card(&sandbox, "A") == drawn("<color=#9494ff>**Guard**</color> it", lightened));
    sandbox.edit("game/words.csv", "blue", "blu").run(BUILD).exits(2).says(&["words.csv, row 2", "not a colour"]);
}

#[test]
fn the_lines_of_an_item_hang_under_its_text() {
    for align in ["start", "center", "justify"] {
        let text = "name,text\nA,\"9. one aa aa aa aa aa aa aa aa aa aa aa aa aa aa\n10. two\"\n";
        let words = placed(&text_game(text, &format!("lists = true\nalign = '{align}'")));
        let find = |word: &str| words.iter().find(|(own, _)| own == word).unwrap().1;
        let later = words.iter().find(|(word, at)| word == "aa" && at[1] > find("one")[1] + 5.0).unwrap().1;
        assert!([later, find("two")].iter().all(|at| (at[0] - find("one")[0]).abs() < 0.1), "{align}: {words:?}");
    }
}

#[test]
fn words_are_divided_and_quoted_as_their_language_has_it() {
    let sandbox = text_game(
        "name,text\nA,\"Ohne \"\"Eroberungskosten\"\"\"\n",
        "size = '16pt'\nhyphenate = true\nsmart-quotes = true",
    );
    sandbox.write("game/game.toml", format!("languages = ['de']\n{}", sandbox.read("game/game.toml")));
    assert_eq!(words(&printed(&sandbox, "")), ["Ohne", "„Erobe-", "rungskosten“"]);
    assert_eq!(drawn("Offensive avatars", "hyphenate = true"), drawn("Offensive avatars", ""), "kerning is kept");
}

#[test]
fn text_keeps_clear_of_a_shape_that_is_drawn_after_it() {
    let shape = "[[layer]]\nid = 'seal'\ntype = 'ellipse'\nbox = ['2mm', '6mm', '18mm', '18mm']\nfill = '#ff000080'\n";
    let is_overlaid = |picture: RgbImage| picture.pixels().any(|pixel| pixel[1] < 20 && (110..150).contains(&pixel[0]));
    let text = "word ".repeat(14);
    assert!(is_overlaid(drawn(&text, shape)));
    for valign in ["top", "middle", "bottom"] {
        assert!(!is_overlaid(drawn(&text, &format!("flow-around = 'seal'\nvalign = '{valign}'\n{shape}"))), "{valign}");
    }
    let inside = drawn("a few words in here", &format!("flow-inside = 'seal'\nvalign = 'middle'\n{shape}"));
    assert!(inside.pixels().all(|pixel| pixel[0] > 100) && is_overlaid(inside));
    let sandbox = text_game("name,text\nA,a\n", &format!("flow-around = 'seel'\n{shape}"));
    sandbox.run(BUILD).exits(2).says(&["face.toml:6", "did you mean \"seal\"?"]);
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_keeps_its_bold_and_italic() {
    let cell = |style: u8, text: &str| format!("<c t='inlineStr' s='{style}'><is>{text}</is></c>");
    let rows = [
        [cell(0, "<t>name</t>"), cell(0, "<t>text</t>")],
        [cell(0, "<t>Part</t>"), "<c t='s'><v>0</v></c>".to_owned()],
        [cell(0, "<t>Whole</t>"), cell(1, "<t>All of it</t>")],
    ];
    let xlsx = zipped(&[
        ("xl/workbook.xml", "<workbook><sheets><sheet name='Cards' id='a'/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='a' Target='a.xml'/></Relationships>"),
        (
            "xl/a.xml",
            &format!("<sheetData>{}</sheetData>", rows.map(|row| format!("<row>{}</row>", row.concat())).concat()),
        ),
        (
            "xl/styles.xml",
            "<s><fonts><font/><font><i/></font></fonts><cellXfs><xf fontId='0'/><xf fontId='1'/></cellXfs></s>",
        ),
        (
            "xl/sharedStrings.xml",
            "<sst><si><r><t>Pay </t></r><r><rPr><b/><i val='0'/></rPr><t>two</t></r><r><t> now</t></r></si></sst>",
        ),
    ]);
    let row = |name: &str, cell: &str| format!("<table-row><table-cell><p>{name}</p></table-cell>{cell}</table-row>");
    let content = format!(
        "<d><style name='b'><text-properties font-weight='bold'/></style>\
        <style name='i'><text-properties font-style='italic'/></style><table name='Cards'>{}{}{}</table></d>",
        row("name", "<table-cell><p>text</p></table-cell>"),
        row("Part", "<table-cell><p>Pay <span style-name='b'>two</span> now</p></table-cell>"),
        row("Whole", "<table-cell style-name='i'><p>All of it</p></table-cell>"),
    );
    let xls = std::fs::read(project("tests/data/tables/bold-and-italic.xls")).unwrap();
    let expected = [drawn("Pay **two** now", ""), drawn("*All of it*", ""), drawn("Pay two now", "")];
    for (name, bytes) in [("a.xlsx", xlsx), ("a.ods", zipped(&[("content.xml", &content)])), ("a.xls", xls)] {
        let sandbox = text_game("", "cell-format = true");
        sandbox.write(&format!("game/{name}"), bytes).edit("game/game.toml", "cards.csv", name).run(BUILD).ok();
        assert!([card(&sandbox, "Part"), card(&sandbox, "Whole")] == expected[..2], "{name}");
        assert_eq!(sandbox.run("list game --json").json_lines()[0]["fields"]["text"], "Pay two now");
        sandbox.edit("game/face.toml", "cell-format", "italic = true\ncell-format").run(BUILD).ok();
        assert!(card(&sandbox, "Whole") == expected[1], "{name}: italic in both stays italic");
        sandbox.edit("game/face.toml", "italic = true\ncell-format = true", "").run(BUILD).ok();
        assert!(card(&sandbox, "Part") == expected[2], "{name}");
    }
}

#[test]
fn pixel_art_keeps_its_square_pixels() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nA\n", "[[layer]]\ntype = 'image'\nsrc = 'a.png'\nsmooth = false\n");
    let checks = RgbImage::from_fn(3, 4, |x, y| Rgb(if (x + y) % 2 == 0 { [255, 0, 0] } else { [0, 0, 255] }));
    checks.save(sandbox.path("game/a.png")).unwrap();
    let blended =
        |picture: RgbImage| picture.pixels().filter(|pixel| pixel[1] < 9 && pixel[0].min(pixel[2]) > 20).count();
    sandbox.run(BUILD).ok();
    assert_eq!(blended(card(&sandbox, "A")), 0);
    assert!(blended(printed(&sandbox, "").render(1, "-r 300")) < 1000);
    sandbox.edit("game/face.toml", "false", "true").run(BUILD).exits(1).says(&["smooth = false"]);
    assert!(blended(card(&sandbox, "A")) > 10_000);
}

#[test]
fn each_finished_picture_may_have_its_own_bleed() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name,image,picture bleed,cut\nA,a.png,2mm,0\nB,b.png,,1mm\nC,c.png,,\n", "");
    sandbox.edit("game/game.toml", "template = 'face'", "template = '{{ image }}'\npicture-bleed = '{{ cut }}'");
    for (name, bleed) in [("a", 40), ("b", 20), ("c", 0)] {
        let is_cut = |at: u32, length: u32| at + 4 < bleed || at >= length + bleed + 4;
        let color = |x, y| Rgb(if is_cut(x, 240) || is_cut(y, 320) { [255, 0, 0] } else { [0, 0, 255] });
        RgbImage::from_fn(240 + 2 * bleed, 320 + 2 * bleed, color)
            .save(sandbox.path(&format!("game/{name}.png")))
            .unwrap();
    }
    sandbox.run(BUILD).ok();
    assert!(["A", "B", "C"].iter().all(|id| card(&sandbox, id).pixels().all(|pixel| pixel[0] < 30 && pixel[2] > 200)));
    sandbox
        .edit("game/cards.csv", "2mm", "wide")
        .run(BUILD)
        .exits(2)
        .says(&["row 2, column \"picture bleed\"", "wide"]);
}
