//! `site`: the files that it writes.

mod page;

use std::collections::BTreeSet;

use crate::support::{COLOUR_LAYER, Sandbox, coloured_cards, project};

const SITE: &str = "output/small/site";
const MARKUP: &str = "</script><img src=x onerror=document.title='ran'>{{=name}}";
const FACE: &str = "[[layer]]\ntype = 'text'\nsize = '2pt'\ntext = '{{ name }} {{ type }} {{ cost }} {{ text }}'\n";
const CARDS: &str = "name,name de,type,cost,text,text de,status,notes
Wolf,Wölfin,Beast,2,**Guard.** Howl.,**Wache.** Heule.,secret-final,secret: too strong
Owl,Eule,Beast,1,Look at a card.,Sieh eine Karte an.,secret-draft,secret: ask Kim
Bear,Bär,Beast,5,Sleep.,Schlafe.,secret-final,
Spark,Funke,Spell,1,Deal 1.,Füge 1 zu.,secret-final,
Storm,Sturm,Spell,4,Deal 4.,Füge 4 zu.,secret-draft,
Doom,Unheil,Spell,5,Win.,Gewinne.,secret-draft,
";
const SETTINGS: &str = "[[deck]]\nname = 'Pool'\nsplit-by = 'status'
[deck-limits]\nsize = 5\ncopies = 2\nbanned = ['Doom']
[[deck-limits.count]]\nname = 'Spells'\nwhere = \"type == 'Spell'\"\nmin = 1\nmax = 2
[words.de]\nCards = 'Katalog'\nsecret-final = 'secret-fertig'\n";

/// Two languages, limits, and a mark with a patch after it.
fn patched_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.small_game(CARDS, FACE).edit("game/game.toml", "size =", "languages = ['en', 'de']\nsize =");
    sandbox.write("game/game.toml", sandbox.read("game/game.toml") + SETTINGS);
    sandbox.run("mark game v9").ok();
    sandbox.edit("game/cards.csv", "Wölfin,Beast,2", "Wölfin,Beast,3").edit("game/cards.csv", "ask Kim", "ask Jo");
    sandbox.run("mark game v10").ok();
    sandbox.edit("game/cards.csv", "Sleep.", "Wake.");
    sandbox.edit("game/cards.csv", "4 zu.,secret-draft", "4 zu.,secret-final");
    sandbox.write("game/rules.md", "# How to play\n\nBegin with a wolf.\n\n{card: Wolf}\n");
    sandbox
}

#[test]
fn no_private_cell_is_in_any_file_or_its_name() {
    let sandbox = patched_game();
    sandbox.run("site game").ok().says(&["6 cards", "index.html"]);
    let holding = |words: &str| -> Vec<String> {
        let holds = |(name, bytes): &(String, Vec<u8>)| (String::from_utf8_lossy(bytes) + &**name).contains(words);
        sandbox.files(SITE).into_iter().filter(holds).map(|(name, _)| name).collect()
    };
    assert_eq!(holding("Heule."), ["data/cards.de.js"]);
    assert_eq!(holding("Sleep."), ["data/changes.js"]);
    assert_eq!(holding("Begin with a wolf."), ["rules.de.html", "rules.html"]);
    for private in ["secret", "\"notes\"", "\"status\":", "ask Jo"] {
        assert_eq!(holding(private), [""; 0], "{private}");
    }
    assert!(!sandbox.run("diff game --since v9").ok().stdout.contains("secret"));
    sandbox.edit("game/game.toml", "size = '12", "public-columns = ['notes']\nsize = '12").run("site game").ok();
    assert!(sandbox.read(&format!("{SITE}/data/cards.js")).contains("ask Jo"));
}

#[test]
fn a_second_run_writes_what_changed_and_removes_what_is_gone() {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(4), COLOUR_LAYER);
    let written = || sandbox.run("site game --json").ok().texts("written");
    let pictures = |paths: &[String]| paths.iter().filter(|path| path.ends_with(".jpg")).count();
    assert_eq!(pictures(&written()), 10, "four faces and a back, in two sizes");
    assert_eq!(written(), [""; 0]);

    sandbox.write(&format!("{SITE}/CNAME"), "mine").run("build game --only cards").ok();
    sandbox.edit("game/cards.csv", "c1,#240000\n", "").edit("game/cards.csv", "#480000", "gold");
    let changed = written();
    assert_eq!((pictures(&changed), changed.len()), (2, 4), "with the data and the page: {changed:?}");
    let mut files = sandbox.files(SITE);
    assert_eq!(files.remove("CNAME").unwrap(), b"mine");
    sandbox.run("site game --out fresh").ok();
    assert!(files == sandbox.files("fresh/small/site"));
    assert!(sandbox.path("output/small/cards/c1.png").exists(), "the build's files are not the site's");
}

#[test]
fn a_photograph_is_known_by_its_content() {
    use image::ImageFormat::{Jpeg, Png};
    for (name, format, extension) in [("table.jfif", Jpeg, "jpg"), ("table.jpg", Png, "png")] {
        let sandbox = Sandbox::new();
        sandbox.small_game(&coloured_cards(1), COLOUR_LAYER).write("game/rules.md", format!("![Set up]({name})\n"));
        image::RgbImage::new(40, 30).save_with_format(sandbox.path(&format!("game/{name}")), format).unwrap();
        sandbox.run("site game").ok();
        let page = sandbox.read(&format!("{SITE}/rules.html"));
        let address = page.split_once("class=\"rules-picture\" src=\"").unwrap().1.split('"').next().unwrap();
        assert!(address.ends_with(extension), "{name}: {address}");
        assert_eq!(image::guess_format(&sandbox.files(SITE)[address]).unwrap(), format, "{name}");
    }
}

#[test]
fn a_file_that_it_did_not_make_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(1), COLOUR_LAYER).write(&format!("{SITE}/index.html"), "mine");
    sandbox.run("site game").exits(2).says(&["index.html", "--out"]);
    assert_eq!(sandbox.files(SITE).into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn the_table_of_words_has_just_the_phrases_of_the_page_in_every_language() {
    let sandbox = Sandbox::new();
    let files = sandbox.copy(&project("src/site/page"), "page").files("page");
    let all = String::from_utf8(files.into_values().flatten().collect()).unwrap();
    let (page, table) = (sandbox.read("page/index.html"), sandbox.read("page/words.tsv"));
    let in_scripts = all.split("say(\"").skip(1).filter_map(|call| Some(call.split_once('"')?.0));
    let in_html =
        page.split("{{").filter_map(|part| Some(part.split_once("}}")?.0)).filter(|key| !key.starts_with('='));
    let used: BTreeSet<&str> = in_scripts.chain(in_html).collect();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(used, rows[1..].iter().map(|row| row[0]).collect());
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
}
