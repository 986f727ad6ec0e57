//! Files that a game reaches by a link or from outside its folder: they are watched, compared, and warned of.

use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{Sandbox, project};

const ART_LAYER: &str = "[[layer]]\ntype = 'image'\nsrc = '{{ art }}'\n";

fn paint(sandbox: &Sandbox, path: &str, colour: [u8; 3]) {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(150, 200, colour.into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    sandbox.write(path, png.get_ref());
}

fn linking_to(href: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 4'>\n<image href='{href}' width='3' height='4'/>\n</svg>"
    )
}

fn game_with_art(path: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.small_game(&format!("name,art\nElf,{path}\n"), ART_LAYER);
    sandbox
}

/// Runs `line` from inside the game, and gives its warnings.
fn warnings_from_inside(sandbox: &Sandbox, line: &str) -> String {
    let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
    let output = command.current_dir(sandbox.path("game")).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    stderr
}

#[test]
#[cfg(unix)]
fn publishing_a_file_from_outside_the_game_and_the_working_folder_warns_once() {
    let sandbox = game_with_art("../plain/a.png\nOrc,o.svg\nImp,link.png");
    ["plain/a.png", "svg/b.png", "linked/c.png"].iter().for_each(|path| paint(&sandbox, path, [9, 9, 9]));
    sandbox.write("game/o.svg", linking_to("../svg/b.png")).write("mine/diary.txt", "Dear diary");
    symlink("../linked/c.png", sandbox.path("game/link.png")).unwrap();
    sandbox.write("type/d.ttf", dejavu::serif::regular()).write("data/e.csv", "name,art\nGnome,\n");
    let text = "[[layer]]\ntype = 'text'\ntext = 'x'\nfont = '../type/d.ttf'\nalign = 'center'\nvalign = 'middle'\n";
    sandbox.write("game/face.toml", sandbox.read("game/face.toml") + text);
    let more = "[[cards]]\nfile = '../data/e.csv'\ntemplate = 'face'\nback = 'back'\n[table]\nnotebook = ['../mine/diary.txt']\n";
    sandbox.write("game/game.toml", sandbox.read("game/game.toml") + more);
    for (line, has_notebook) in [("build .", true), ("build . --only cards", false), ("print .", false)] {
        let stderr = warnings_from_inside(&sandbox, line);
        let times =
            |name: &str| stderr.lines().filter(|it| it.contains("outside the game") && it.contains(name)).count();
        assert_eq!(["a.png", "b.png", "c.png", "d.ttf", "e.csv"].map(times), [1; 5], "{stderr}");
        assert_eq!(times("diary.txt"), usize::from(has_notebook), "{stderr}");
    }
    assert!(!sandbox.run("build game").ok().stderr.contains("outside the game"), "the working folder holds them all");
    let shipped = sandbox.run_with(&["print", project("cards/blade").to_str().unwrap()], "").ok();
    assert!(!shipped.stderr.contains("outside the game"), "{}", shipped.stderr);
}

#[test]
#[cfg(unix)]
fn watching_follows_links_in_an_svg_and_on_the_disk_and_files_yet_to_come() {
    let sandbox = game_with_art("art/o.svg\nOrc,link.png\nImp,later/on/imp.png");
    ["game/sub/in.png", "elsewhere/real.png"].iter().for_each(|path| paint(&sandbox, path, [9, 9, 9]));
    sandbox.write("game/art/o.svg", linking_to("../sub/in.png")).write("game/later/on/notes.txt", "");
    symlink("../elsewhere/real.png", sandbox.path("game/link.png")).unwrap();
    let mut watch = sandbox.command(&["build", "game", "--only", "cards", "--watch"]);
    let mut child = watch.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (sender, builds) = std::sync::mpsc::channel();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || lines.filter(|line| line.contains("watching")).try_for_each(|_| sender.send(())));
    let is_built = || builds.recv_timeout(Duration::from_secs(60)).is_ok();
    let started = is_built();
    let edits = [("game/sub/in.png", "Elf"), ("elsewhere/real.png", "Orc"), ("game/later/on/imp.png", "Imp")];
    let redrawn = edits.map(|(path, card)| {
        paint(&sandbox, path, [0, 255, 0]);
        let is_green = || sandbox.picture(&format!("output/small/cards/{card}.png"))[(70, 90)].0 == [0, 255, 0];
        std::iter::repeat_with(is_built).take_while(|built| *built).any(|_| is_green())
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((started, redrawn), (true, [true; 3]));
}

fn changed_since_head(sandbox: &Sandbox) -> Vec<serde_json::Value> {
    sandbox.run("diff game --since HEAD --json").ok().json_lines().iter().map(|line| line["id"].clone()).collect()
}

#[test]
#[cfg(unix)]
fn a_revision_is_compared_by_what_its_links_led_to() {
    let sandbox = game_with_art("link.png\nOrc,art/b.png\nImp,art/../other/c.png\nOgre,untracked/d.png\nYeti,far.png");
    let far = Sandbox::new();
    paint(&far, "e.png", [9, 9, 9]);
    for path in ["shared/art/a.png", "shared/art/b.png", "shared/other/c.png", "ignored/d.png"] {
        paint(&sandbox, path, [9, 9, 9]);
    }
    for (link, target) in [("art", "../shared/art"), ("link.png", "art/a.png"), ("untracked", "../ignored")] {
        symlink(target, sandbox.path(&format!("game/{link}"))).unwrap();
    }
    symlink(far.path("e.png"), sandbox.path("game/far.png")).unwrap();
    sandbox.commit("game shared");
    assert!(changed_since_head(&sandbox).is_empty());
    ["shared/art/a.png", "shared/other/c.png"].iter().for_each(|path| paint(&sandbox, path, [200, 0, 0]));
    assert_eq!(changed_since_head(&sandbox), ["Elf", "Imp"]);
}

#[test]
fn a_revision_is_compared_by_what_git_lfs_holds() {
    let (sandbox, id) = (game_with_art("elf.png"), "4d7a".repeat(16));
    sandbox.write("game/elf.png", format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 900\n"));
    sandbox.commit("game");
    paint(&sandbox, "game/elf.png", [9, 9, 9]);
    sandbox.run("diff game --since HEAD").exits(2).says(&["git lfs fetch origin HEAD"]);
    paint(&sandbox, &format!(".git/lfs/objects/4d/7a/{id}"), [9, 9, 9]);
    assert!(changed_since_head(&sandbox).is_empty());
    paint(&sandbox, "game/elf.png", [200, 0, 0]);
    assert_eq!(changed_since_head(&sandbox), ["Elf"]);
}

#[test]
fn the_line_ends_that_git_gives_an_svg_on_windows_are_no_change() {
    let sandbox = game_with_art("o.svg");
    paint(&sandbox, "game/in.png", [9, 9, 9]);
    sandbox.write("game/o.svg", linking_to("in.png")).commit("game");
    assert!(changed_since_head(sandbox.edit("game/o.svg", "\n", "\r\n")).is_empty());
}
