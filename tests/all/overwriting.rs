//! No command writes over, or deletes, a file that it read or did not make.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{COLOUR_LAYER, Sandbox, coloured_cards};

const MINE: &[u8] = b"a week of my work";

/// A game, an earlier version of it, a saved object of it, and a folder of Tabletop Simulator's.
fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(2), COLOUR_LAYER).copy(&sandbox.path("game"), "old");
    sandbox.edit("old/cards.csv", "#000000", "pink").run("build old --only tts --out saved").ok();
    fs::create_dir_all(sandbox.path("tts/Saves")).unwrap();
    sandbox
}

/// Learns what `line` writes. Then puts a file of the user's at each of those paths in turn, and runs it again.
#[track_caller]
fn spares_the_users_files(line: &str) {
    let run = |sandbox: &Sandbox| sandbox.run_with(&line.split(' ').collect::<Vec<_>>(), "3\n5\n");
    let sandbox = workshop();
    let before = sandbox.files(".");
    let first = run(&sandbox);
    let made: Vec<String> = sandbox.files(".").into_keys().filter(|path| !before.contains_key(path)).collect();
    assert!(!made.is_empty(), "{line} wrote nothing: {}", first.stderr);
    // Nobody names a file by a hash of what Cardwright would put in it, or as its receipts are named.
    let could_be_the_users = |path: &&String| {
        let name = path.rsplit('/').next().unwrap();
        !name.starts_with('.') && name.bytes().take_while(u8::is_ascii_hexdigit).count() < 16
    };
    for path in made.iter().filter(could_be_the_users) {
        let sandbox = Sandbox::new();
        for (path, bytes) in &before {
            sandbox.write(path, bytes);
        }
        fs::create_dir_all(sandbox.path("tts/Saves")).unwrap();
        let again = run(sandbox.write(path, MINE));
        let after = sandbox.files(".");
        let is_kept = |path: &str| after.get(path).is_some_and(|bytes| bytes == MINE);
        assert!(is_kept(path) && again.code == 2 || is_kept(&format!("{path}.bak")), "{line} lost {path}");
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)), "{line} changed what it read");
    }
}

#[test]
fn commands_that_draw_spare_the_users_files() {
    for line in ["build game", "print game", "print game --calibration", "diff game --since old", "mark game v1"] {
        spares_the_users_files(line);
    }
}

#[test]
fn commands_that_start_a_game_spare_the_users_files() {
    spares_the_users_files("new fresh");
    spares_the_users_files("tts import saved/small/tts/small.json imported --images saved/small/tts/sheets");
}

#[test]
fn installing_spares_the_users_files() {
    spares_the_users_files("tts install game --tts-dir tts");
}

#[test]
fn commands_that_play_spare_the_users_files() {
    spares_the_users_files("simulate blade --games 2 --records games.txt");
    spares_the_users_files("referee blade --record friday.txt");
}

/// The game's id is its folder's name, and its art is in `cards/`, so `--out .` puts the cards where the art is.
fn art_where_the_cards_would_go() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", "format = 1\nsize = '12mm x 16mm'\n[[cards]]\nfile = 'cards.csv'\n");
    sandbox.write("g/cards.csv", "Name,Face\nElf,cards/Elf.png\nOrc,cards/Orc.png\n").write("g/cards/notes.txt", MINE);
    for name in ["Elf", "Orc"] {
        image::RgbImage::new(120, 160).save(sandbox.path(&format!("g/cards/{name}.png"))).unwrap();
    }
    sandbox
}

fn art(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    sandbox.files("g/cards").into_iter().filter(|(path, _)| !path.starts_with("backs/")).collect()
}

#[test]
fn a_build_does_not_write_over_the_art_that_it_reads() {
    let sandbox = art_where_the_cards_would_go();
    let before = art(&sandbox);
    for out in [".", "g/..", sandbox.path("").to_str().unwrap()] {
        let run = sandbox.run_with(&["build", "g", "--out", out], "");
        run.exits(2).says(&["Elf.png: it is part of the game", "1 more file", "--out"]);
    }
    sandbox.write("g/cards.csv", "Name,Face\nElf,cards/Orc.png\n");
    sandbox.run("build g --out .").exits(2).says(&["Elf.png: it already exists"]);
    sandbox.write("g/cards.csv", "Name,Face\nImp,cards/Orc.png\n").run("build g --out .").ok();
    sandbox.write("g/cards.csv", "Name,Face\nGnome,cards/Orc.png\n").run("build g --out .").ok();
    let mut after = art(&sandbox);
    assert!(after.remove("Gnome.png").is_some() && after == before);
}

#[test]
fn a_built_card_that_has_become_art_is_neither_replaced_nor_removed() {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(2), COLOUR_LAYER).run("build game --only cards").ok();
    let built = sandbox.files("output")["small/cards/c1.png"].clone();
    sandbox.write("game/face.toml", "format = 1\n[[layer]]\ntype = 'image'\nsrc = '../output/small/cards/c1.png'\n");
    sandbox.run("build game --only cards").exits(2).says(&["c1.png: it is part of the game"]);
    sandbox.write("game/cards.csv", coloured_cards(1)).run("build game --only cards").ok();
    assert!(sandbox.files("output")["small/cards/c1.png"] == built);
}

#[test]
fn a_built_file_that_was_edited_is_kept_aside() {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(2), COLOUR_LAYER).run("build game --only cards").ok();
    sandbox.write("output/small/cards/c0.png", "retouched").write("output/small/cards/c1.png", "redrawn");
    sandbox.write("game/cards.csv", coloured_cards(1));
    sandbox.run("build game --only cards --strict").ok().says(&["2 files that had been changed", "replaced"]);
    let mut kept: Vec<_> = sandbox.files("output/small/.cache/replaced").into_values().collect();
    kept.sort();
    assert_eq!(kept, [&b"redrawn"[..], b"retouched"]);
}

#[test]
fn builds_and_print_jobs_replace_one_anothers_pdf_even_without_the_cache() {
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(1), COLOUR_LAYER);
    for (count, line) in (1..).zip(["print game", "build game", "print game --proof", "print game", "build game"]) {
        let run = sandbox.write("game/cards.csv", coloured_cards(count)).run(line).ok();
        assert!(!run.stderr.contains("had been changed"), "{}", run.stderr);
    }
    fs::remove_dir_all(sandbox.path("output/small/.cache")).unwrap();
    sandbox.write("game/cards.csv", coloured_cards(1)).run("print game --proof").ok();
}

#[test]
#[cfg(unix)]
fn written_files_have_the_usual_permissions_or_keep_their_own() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.small_game(&coloured_cards(1), COLOUR_LAYER).run("mark game v1").ok();
    let mode = |path: &str| sandbox.path(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("game/cardwright.lock"), mode("game/cards.csv"));
    fs::set_permissions(sandbox.path("game/cardwright.lock"), PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.run("mark game v2").ok();
    assert_eq!(mode("game/cardwright.lock"), 0o640);
}
