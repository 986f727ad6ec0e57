//! How text is set: shorthand, line breaks, fonts, capitals and outlines.

use std::path::Path;

use image::RgbImage;

use crate::poppler::Pdf;
use crate::support::{Sandbox, project};

const BUILD: &str = "build game --only cards";
const LATO: &str = "/usr/share/fonts/truetype/lato";

/// A game whose cards show their `text` cell in one layer, which has these keys too.
pub fn text_game(table: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let layer = format!("[[layer]]\ntype = 'text'\ntext = '{{{{ text }}}}'\npadding = '4mm'\n{keys}\n");
    sandbox.small_game(table, &layer).edit("game/game.toml", "12mm x 16mm", "50mm x 30mm");
    sandbox
}

pub fn card(sandbox: &Sandbox, id: &str) -> RgbImage {
    sandbox.picture(&format!("output/small/cards/{id}.png"))
}

pub fn printed(sandbox: &Sandbox, flags: &str) -> Pdf {
    let run = sandbox.run(&format!("print game --layout fronts --no-footer --marks none --json {flags}")).ok();
    Pdf::open(sandbox.path(run.json_lines()[0]["path"].as_str().unwrap()))
}

pub fn words(pdf: &Pdf) -> Vec<String> {
    pdf.says("pdftotext", "-raw", "-").split_whitespace().map(str::to_owned).collect()
}

fn with_replace(table: &str, entries: &str) -> Sandbox {
    let sandbox = text_game(table, "");
    sandbox.write("game/game.toml", format!("{}[replace]\n{entries}\n", sandbox.read("game/game.toml")));
    sandbox
}

#[test]
fn shorthand_inside_a_word_is_replaced_with_a_warning_that_offers_whole_words() {
    let sandbox = with_replace("name,text\nEel,Guardian Eel: Guard.\n", "Guard = 'Wall'");
    let mended = "\"Guard\" = { with = \"Wall\", whole-word = true }";
    sandbox.run(&format!("{BUILD} --strict")).exits(1).says(&["inside the word \"Guardian\"", mended]);
    assert_eq!(words(&printed(&sandbox, "")), ["Wallian", "Eel:", "Wall."]);

    sandbox.edit("game/game.toml", "Guard = 'Wall'", mended).run(&format!("{BUILD} --strict")).ok();
    assert_eq!(words(&printed(&sandbox, "")), ["Guardian", "Eel:", "Wall."]);

    sandbox.edit("game/game.toml", "true", "false").run(&format!("{BUILD} --strict")).ok();
    assert_eq!(words(&printed(&sandbox, "")), ["Wallian", "Eel:", "Wall."]);

    sandbox.edit("game/game.toml", "with = \"Wall\",", "").run(BUILD).exits(2).says(&["game.toml", "add with ="]);
}

#[test]
fn costs_and_bracketed_shorthand_cut_no_word() {
    let sandbox = with_replace("name,text\nCost,2WWU a[X]b c\\nW\n", "W = 'w'\nU = 'u'\n'[X]' = 'x'");
    sandbox.run(&format!("{BUILD} --strict")).ok();
    assert_eq!(words(&printed(&sandbox, "")), ["2wwu", "axb", "c", "w"]);
}

#[test]
fn a_figure_is_one_piece_at_any_width() {
    const FIGURES: [&str; 9] = ["+1/+1", "-1/-1", "−2/−0", "–1/–1", "2/3", "X/X", "-X/-X", "*/*", "(+X/+0)"];
    let rows: String = (11..24).map(|width| format!("w{width},{width}mm,gets {}\n", FIGURES.join(" a "))).collect();
    let sandbox =
        text_game(&format!("name,width,text\n{rows}"), "box = [0, 0, '{{ width }} + 8mm', '100%']\nsize = '6pt'");
    let words = words(&printed(&sandbox, "--gap 5mm"));
    for figure in FIGURES {
        assert_eq!(words.iter().filter(|word| *word == figure).count(), 13, "{figure} in {words:?}");
    }
}

#[test]
fn words_still_part_at_a_slash() {
    let sandbox = text_game("name,text\nA,attack/defense\n", "box = [0, 0, '21mm', '100%']");
    assert_eq!(words(&printed(&sandbox, "")), ["attack/", "defense"]);
}

/// The text shrinks until its longer word fits, so it looks as if the break were typed, whatever fonts there are.
#[test]
fn scripts_without_spaces_break_between_words() {
    for typed in ["การ์ด<br>ของ", "ປະເທດ<br>ລາວ", "ប្រទេស<br>កម្ពុជា", "ဘာသာ<br>ဖြစ်သည်"]
    {
        let table = format!("name,text\nJoined,{}\nTyped,{typed}\n", typed.replace("<br>", ""));
        let sandbox = text_game(&table, "box = [0, 0, '16mm', '100%']\nsize = '24pt'\nmin-size = '2pt'");
        sandbox.run(BUILD).ok();
        assert!(card(&sandbox, "Joined") == card(&sandbox, "Typed"), "{typed}");
    }
}

#[test]
fn a_font_named_by_its_weight_takes_its_italic_and_a_bolder_bold_from_its_family() {
    let cases = [
        ("Lato Light", "*a*", "Lato-LightItalic"),
        ("Lato Light", "**a**", "Lato-Bold"),
        ("Lato Light Italic", "**a**", "Lato-BoldItalic"),
        ("Lato Semibold", "**a**", "Lato-Black"),
        ("Lato Semibold", "***a***", "Lato-BlackItalic"),
        ("Lato Bold", "***a***", "Lato-BoldItalic"),
        ("Lato-Light.ttf", "*a*", "Lato-LightItalic"),
        ("Lato-Semibold.ttf", "**a**", "Lato-Black"),
        ("Lato", "**a**", "Lato-Bold"),
        ("Libertinus Serif Semibold", "*a*", "LibertinusSerif-SemiboldItalic"),
    ];
    let rows: String = cases.iter().enumerate().map(|(id, (font, text, _))| format!("c{id},{font},{text}\n")).collect();
    let sandbox = text_game(&format!("name,font,text\n{rows}"), "font = '{{ font }}'");
    sandbox.copy(Path::new(LATO), "game/fonts");
    for (id, (font, text, face)) in cases.iter().enumerate() {
        let listed = printed(&sandbox, &format!("--card c{id}")).says("pdffonts", "", "");
        let faces: Vec<_> = listed.lines().skip(2).filter_map(|line| line.split([' ', '+']).nth(1)).collect();
        assert_eq!(faces, [*face], "{text} in {font}");
    }
}

#[test]
fn a_semibold_with_no_bolder_relative_is_thickened() {
    let sandbox = text_game("name,text\nPlain,Word\nBold,**Word**\n", "font = 'Lato Semibold'");
    sandbox.write("game/fonts/semibold.ttf", std::fs::read(format!("{LATO}/Lato-Semibold.ttf")).unwrap());
    sandbox.run(BUILD).ok();
    let ink = |id| card(&sandbox, id).pixels().filter(|pixel| pixel[0] < 128).count();
    assert!(10 * ink("Bold") > 12 * ink("Plain"));
}

#[test]
fn greek_capitals_lose_their_accents() {
    let sandbox = text_game("name,text\nA,Άγριος δράκος ή τσάι ευφυΐα ἀρχῆς rồng ёж\n", "case = 'upper'");
    assert_eq!(words(&printed(&sandbox, "")).join(" "), "ΑΓΡΙΟΣ ΔΡΑΚΟΣ Ή ΤΣΑΪ ΕΥΦΥΪΑ ΑΡΧΗΣ RỒNG ЁЖ");
}

#[test]
fn small_capitals_that_the_font_lacks_are_made_from_its_capitals() {
    for (typed, capitals) in [("δράκος", "ΔΡΑΚΟΣ"), ("дракон", "ДРАКОН"), ("người", "NGƯỜI")]
    {
        let table = format!("name,text,case,size\nSmall,{typed},small-caps,25pt\nCapitals,{capitals},none,19pt\n");
        let keys = "case = '{{ case }}'\nsize = '{{ size }}'\nbox = [0, 0, '100%', '100%']";
        let sandbox = text_game(&table, keys);
        sandbox.run(&format!("{BUILD} --strict")).ok();
        // The two stand on different baselines.
        let inked_rows = |id| -> Vec<Vec<u8>> {
            let picture = card(&sandbox, id);
            let rows = picture.as_raw().chunks(3 * picture.width() as usize);
            rows.filter(|row| row.iter().any(|channel| *channel < 255)).map(<[u8]>::to_vec).collect()
        };
        assert!(inked_rows("Small") == inked_rows("Capitals"), "{typed}");
    }
}

#[test]
fn vietnamese_keeps_its_letters_in_bold_italic() {
    let sandbox = text_game("name,text\nA,***ờ***\n", "");
    assert!(!printed(&sandbox, "").says("pdffonts", "", "").contains("BoldItalic"), "it has only the accent");
}

#[test]
fn an_outline_lies_outside_clear_letters_in_both_painters() {
    let table = "name,text,color\nSolid,Ho<i>l</i>e,red\nHollow,Ho<i>l</i>e,none\nGlass,Ho<i>l</i>e,#ff000080\n";
    let keys = "color = '{{ color }}'\nfont = 'DejaVu Sans'\nbold = true\nsize = '36pt'\noutline = 'blue'\noutline-width = '2pt'";
    let sandbox = text_game(table, keys);
    sandbox.run(BUILD).ok();
    let page = |id: &str| printed(&sandbox, &format!("--card {id} --paper 60mmx40mm")).render(1, "-r 200");
    for paint in [&page as &dyn Fn(&str) -> RgbImage, &|id| card(&sandbox, id)] {
        let solid = paint("Solid");
        for (id, inside) in [("Hollow", [255, 255, 255]), ("Glass", [255, 127, 127])] {
            let clear = paint(id);
            let share_as = |was: [u8; 3], is: [u8; 3]| {
                let there: Vec<_> = solid.pixels().zip(clear.pixels()).filter(|(pixel, _)| pixel.0 == was).collect();
                let same = there.iter().filter(|(_, pixel)| pixel.0.iter().zip(is).all(|(a, b)| a.abs_diff(b) < 40));
                same.count() as f64 / there.len() as f64
            };
            assert!(share_as([255, 0, 0], inside) > 0.93, "{id} has outline inside its letters");
            assert!(share_as([0, 0, 255], [0, 0, 255]) > 0.93, "{id} has lost its outline");
        }
    }
    assert_eq!(words(&printed(&sandbox, "--card Hollow")).concat(), "Hole");
}

#[test]
fn a_crusaders_card_with_no_art_has_no_blank_window() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("templates/crusaders"), "game/crusaders");
    sandbox
        .write("game/game.toml", "format = 1\nid = 'small'\n[[cards]]\nfile = 'cards.csv'\ntemplate = 'crusaders'\n");
    sandbox
        .write("game/cards.csv", "name,type,attack,defense,text\nWolf,creature,30,90,Howls.\nPurse,spoil,,,Draw 2.\n");
    sandbox.run(&format!("{BUILD} --strict")).ok();
    for id in ["Wolf", "Purse"] {
        let picture = card(&sandbox, id);
        // The middle of the emblem, and the part of the art's window that the words take over.
        assert!((200..340).any(|y| picture[(320, y)][1] > 200), "{id} has no emblem");
        assert!((560..640).all(|y| picture[(66, y)][1] > 200), "{id} has no room for its words");
    }
}
