//! A game from a stranger: what is too large is refused, and nothing is written outside the output.

use crate::support::{Sandbox, coloured_cards};

fn refused(layers: &str, words: &[&str]) {
    Sandbox::new().small_game(&coloured_cards(300), layers).run("build game").exits(2).says(words);
}

#[test]
fn huge_repeats_and_endless_loops() {
    refused("[[layer]]\ntype = 'rect'\nrepeat = '1000000000'\n", &["face.toml:4", "limit"]);
    let nested = "[[layer]]\ntype = 'group'\nrepeat = '900'\n[[layer.layer]]\ntype = 'rect'\nrepeat = '900'\n";
    refused(nested, &["limit of 20000 layers"]);
    let looping = "{% for a in range(900) %}{% for b in range(900) %}{% for c in range(900) %}{% endfor %}{% endfor %}{% endfor %}";
    refused(&format!("[[layer]]\ntype = 'text'\ntext = '{looping}'\n"), &["face.toml:4", "limit"]);
    refused(&format!("[[layer]]\ntype = 'text'\nrepeat = '900'\ntext = '{}'\n", "word ".repeat(900)), &["limit"]);
}

#[test]
fn deep_nesting() {
    let groups = |depth: usize| {
        (1..=depth).map(|n| format!("[[{}]]\ntype = 'group'\n", vec!["layer"; n].join("."))).collect::<String>()
    };
    Sandbox::new().small_game("name\nElf\n", &groups(64)).run("build game").ok();
    refused(&groups(65), &["limit of 64"]);
    refused(&groups(500), &["limit of"]);
    refused(&format!("[let]\nx = {}", "[".repeat(100_000)), &["limit of"]);
}

#[test]
fn small_files_that_would_be_huge_pictures() {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 20_000, 20_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
    drop(writer);
    let svg = |content: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'>{content}</svg>");
    let sandbox = Sandbox::new();
    sandbox.write("game/huge.png", png).write("game/holder.svg", svg("<image href='huge.png' width='1' height='1'/>"));
    sandbox
        .write("game/deep.svg", svg(&"<g>".repeat(100_000)))
        .write("game/self.svg", svg("<image href='self.svg' width='1' height='1'/>"));
    sandbox.write("game/remote.svg", svg("<image href='http://127.0.0.1:9/a.png' width='1' height='1'/>"));
    let limit = "limit of 100 megapixels";
    for (file, cause) in [
        ("huge.png", limit),
        ("holder.svg", limit),
        ("deep.svg", "limit of 256"),
        ("self.svg", "limit of 3"),
        ("remote.svg", "nothing is downloaded"),
    ] {
        sandbox.small_game("name\nElf\n", &format!("[[layer]]\ntype = 'image'\nsrc = '{file}'\n"));
        sandbox.run("build game").exits(2).says(&[cause]);
    }
}

#[test]
#[cfg(unix)]
fn links_that_come_with_a_game_lead_no_write_outside() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "").write("private/file", "").write("game/output/small/cards/other", "");
    for link in ["game/cardwright.lock", "game/output/small/manifest.json", "game/output/small/cards/Elf.png"] {
        std::os::unix::fs::symlink(sandbox.path("private/file"), sandbox.path(link)).unwrap();
    }
    sandbox.run("build game --out game/output --only cards,tts").ok();
    std::os::unix::fs::symlink(sandbox.path("private"), sandbox.path("game/output/small/print")).unwrap();
    sandbox.run("build game --out game/output").exits(2).says(&["is a link"]);
    assert_eq!(sandbox.files("private").into_iter().collect::<Vec<_>>(), [("file".to_owned(), Vec::new())]);
}
