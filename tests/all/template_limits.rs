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

/// Groups inside each other, each with `keys`.
fn nested(depth: usize, keys: &str) -> String {
    (1..=depth).map(|n| format!("[[{}]]\ntype = 'group'\n{keys}\n", vec!["layer"; n].join("."))).collect()
}

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'>{content}</svg>")
}

#[test]
fn cards_that_would_take_minutes_or_gigabytes_to_paint() {
    let shadowed = "fill = 'red'\nshadow = { blur = '50mm', x = '1mm' }";
    refused(&nested(30, "fill = 'red'\nshadow = { x = '1mm' }"), &["face.toml:2", "limit of 2000 megapixels"]);
    refused(&format!("[[layer]]\ntype = 'rect'\nrepeat = '5000'\n{shadowed}"), &["limit of 2000 megapixels"]);
    let magnified = format!("drawn-for = '5mm x 5mm'\n{}", nested(5, shadowed));
    refused(&magnified, &["limit of 200 megapixels at once"]);
    let path = |keys: &str| format!("[[layer]]\ntype = 'path'\n{keys}");
    refused(&path("d = 'M0 0 C999999 0 0 999999 0 1'\nview-box = [0, 0, 0.001, 0.001]"), &["limit of 100 metres"]);
    for arc in ["A1.5.5e60 0 1 1 .5.5e59", "A1E+30 1E+30 0 1 1 1E+29 9"] {
        refused(&path(&format!("d = 'M0 0 {arc}'")), &["limit of 1000000"]);
    }
    Sandbox::new().small_game("name\nElf\n", &path("d = 'M0 0 H1e+1 V1.5.5z'")).run("build game").ok();
}

#[test]
fn small_drawings_that_would_take_minutes_or_gigabytes() {
    let filtered = |filter: &str| svg(&format!("<filter id='f' {filter}</filter><circle r='1' filter='url(#f)'/>"));
    let mixed = "<feFlood/><feComposite in2='SourceGraphic' operator='arithmetic' k2='1'/>";
    let vast = "x='-999' y='-999' width='2000' height='2000'>";
    let marker = |n: u8| format!("<marker id='m{n}'><path d='M0 0h1v1h1' marker-mid='url(#m{})'/></marker>", n + 1);
    let tile = "<pattern id='p' width='999' height='999'><circle r='1'/></pattern><circle r='1' fill='url(#p)'/>";
    let entity = format!("<!DOCTYPE svg [<!ENTITY e '{}'>]>{}", "a".repeat(99_999), svg(&"&e;".repeat(9999)));
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "[[layer]]\ntype = 'image'\nsrc = 'art.svg'\nbox = [0, 0, '8mm', '8mm']");
    for (drawing, cause) in [
        (filtered("><feTurbulence baseFrequency='1' numOctaves='1000000'/>"), "limit of 4000 megapixels"),
        (filtered("><feMorphology radius='99'/>"), "limit of 4000 megapixels"),
        (filtered(&format!("{vast}{mixed}")), "limit of 200 megapixels"),
        (svg(tile), "limit of 200 megapixels"),
        (svg(&(0..30).map(marker).collect::<String>()), "markers"),
        (entity, "limit of 100 MB"),
    ] {
        sandbox.write("game/art.svg", drawing).run("build game").exits(2).says(&["art.svg", cause]);
    }
    // Filters that reach far outside what shows are drawn.
    for filter in [format!("x='-2' y='-2' width='5' height='5'>{mixed}"), format!("{vast}<feOffset dx='0.1'/>")] {
        sandbox.write("game/art.svg", filtered(&filter)).run("build game --only cards").ok();
    }
}

#[test]
fn a_shape_that_comes_from_too_far_away_is_refused_only_if_it_would_show() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "[[layer]]\ntype = 'image'\nsrc = 'art.svg'");
    let build = |data: &str| {
        sandbox.write("game/art.svg", svg(&format!("<path d='{data}' stroke='red'/>"))).run("build game --only cards")
    };
    for data in ["M0 1L1 -2147483648L1 1z", "M1 0l-9223372036854775807 1L1 1z", "M1 0C-4e9 0 4e9 1 1 1z"] {
        build(data).exits(2).says(&["art.svg", "limit"]);
    }
    for data in ["M-9e12 -9e12h8e12v8e12z", "M-99999 -99999H99999V99999z"] {
        build(data).ok();
    }
}

#[test]
fn a_drawing_that_the_parser_fails_on_gets_our_message_alone() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "[[layer]]\ntype = 'image'\nsrc = 'art.svg'");
    sandbox.write("game/inner.svg", svg(""));
    sandbox.write("game/art.svg", svg("<image href='inner.svg' width='60' height='2147483647'/>"));
    let run = sandbox.run("build game").exits(2).says(&["art.svg", "the SVG parser failed on it"]);
    assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
}

#[test]
fn what_a_drawing_nests_is_counted_however_it_is_named() {
    let levels = |open: &str, shape: &str| {
        let tag = open.split(' ').next().unwrap();
        let level = |n: u8| format!("<{open} id='n{n}'>{}</{tag}>", shape.replace('@', &format!("n{}", n + 1)));
        (0..12).map(level).collect::<String>()
    };
    let (line, eight) =
        ("d='M0 0h1v1h1v1h1v1'", |shape: &str| format!("<rect width='1' height='1' {shape}/>").repeat(8));
    let rules: String = (0..12).map(|n| format!("g > .n{n} {{ marker : url( '#n{n}' ) }}")).collect();
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "[[layer]]\ntype = 'image'\nsrc = 'art.svg'");
    for drawing in [
        format!("<style>{rules}</style>{}", levels("marker", &format!("<g><path class='@' {line}/></g>"))),
        format!("<path id='p' {line}/>{}", levels("marker", "<use href='#p' marker-mid='url(#@)'/>")),
        levels("pattern width='1' height='1'", &format!("<g style='fill: url(#@)'>{}</g>", eight(""))),
        levels("mask", &eight("style='mask: url(#@)'")),
        levels("clipPath clipPathUnits='objectBoundingBox'", &eight("clip-path='url(#@)'")),
        levels("g", &eight("filter='url(#f@)'"))
            + &(0..12).map(|n| format!("<filter id='fn{n}'><feImage href='#n{n}'/></filter>")).collect::<String>(),
    ] {
        let run = sandbox.write("game/art.svg", svg(&drawing)).run("print game");
        run.exits(2).says(&["art.svg", "face.toml:4", "limit of the work of 500,000 elements"]);
    }
    let ring = |tag: &str, content: &str, length: u8| {
        let link =
            |n: u8| format!("<{tag} id='n{n}' {}</{tag}>", content.replace('@', &format!("n{}", (n + 1) % length)));
        svg(&((0..length).map(link).collect::<String>()
            + "<rect width='1' height='1' mask='url(#n0)' fill='url(#in)'/>"))
    };
    let (masked, gradient) = ("><rect width='1' height='1' mask='url(#@)'/>", "linearGradient");
    for drawing in [
        ring("mask", masked, 3),
        ring(gradient, "href='#@'>", 2).replace("<rect", "<linearGradient id='in' href='#n0'/><rect"),
    ] {
        sandbox.write("game/art.svg", drawing).run("print game").exits(2).says(&["art.svg", "in a circle"]);
    }
    sandbox.write("game/art.svg", ring("mask", masked, 2)).run("print game").ok();
    sandbox
        .write("game/art.svg", svg("<path d='M0 0A1e60 1e60 0 1 1 1e59 9'/>"))
        .run("print game")
        .exits(2)
        .says(&["limit"]);
    let arrows = levels("marker", "<path d='M0 0h1' marker-end='url(#@)'/>");
    sandbox.write("game/art.svg", svg(&arrows)).run("build game --only cards").ok();
}

#[test]
fn all_the_work_of_a_card_counts_together() {
    let shifted = "box = [0, 0, '100% + {{ item / 99 }}mm', '100%']";
    let layers = |times: u32, keys: &str| format!("[[layer]]\nrepeat = '{times}'\n{shifted}\n{keys}\n");
    let gradients = layers(600, "type = 'rect'\nfill = { radial = ['red', '#00f8'] }");
    let zigzag = format!("type = 'path'\nview-box = [0, 0, 1, 1]\nd = 'M0 0{}'", "L1 1L0 0".repeat(500));
    let sandbox = Sandbox::new();
    sandbox.write("game/art.svg", svg(&"<circle r='9' fill='#f008'/>".repeat(50)));
    let game = |layers: &str| sandbox.small_game("name\nElf\n", layers).edit("game/game.toml", "12mm x 16mm", "poker");
    for (heavy, mend) in [
        (gradients.repeat(3), "fewer large layers"),
        (layers(900, "type = 'ellipse'\nstroke = 'red'\ndash = ['0.05mm']"), "dashes"),
        (layers(900, &zigzag), "long paths"),
        (layers(90, "type = 'image'\nsrc = 'art.svg'"), "art.svg less often"),
    ] {
        game(&heavy).run("print game").exits(2).says(&["face.toml:", "Elf", "limit of 2000 megapixels", mend]);
    }
    game(&gradients).run("print game").ok();
    let run = sandbox.edit("game/game.toml", "back = 'back'", "back = 'face'").run("print game");
    run.exits(2).says(&["cards.csv:2", "its face and its back count together"]);
    game(&gradients.repeat(3))
        .edit("game/game.toml", "[[cards]]", "[[cards]]\nkind = 'board'")
        .run("mark game v1")
        .ok();
}

#[test]
fn a_wide_blur_on_a_small_card_that_diff_enlarges() {
    let sandbox = Sandbox::new();
    let layer = "[[layer]]\ntype = 'rect'\nbox = ['-1000%', '-1000%', '2000%', '2000%']\nshadow = { blur = '50mm' }";
    sandbox.small_game("name\nElf\n", layer).edit("game/game.toml", "12mm x 16mm", "5mm x 5mm");
    sandbox.write("game/old.csv", "name\nElf\n");
    sandbox.run("diff game --since game/old.csv").exits(2).says(&["limit of 100 megapixels"]);
}

#[test]
fn a_font_without_outlines_is_not_passed_over_in_silence() {
    let mut font = dejavu::serif::regular().to_vec();
    let table = font.windows(4).position(|tag| tag == b"glyf").unwrap();
    font[table + 3] = b'g';
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nElf\n", "[[layer]]\ntype = 'text'\ntext = 'A'\nfont = 'odd.ttf'");
    sandbox.write("game/odd.ttf", font).run("build game --only cards").ok().says(&["odd.ttf has no outlines"]);
}

#[test]
fn deep_nesting() {
    let groups = |depth: usize| nested(depth, "");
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
    // It reads as a lock file, so that the build goes on.
    let private = "{\"format\": 1}";
    sandbox.small_game("name\nElf\n", "").write("private/file", private).write("game/output/small/cards/other", "");
    for link in ["game/cardwright.lock", "game/output/small/manifest.json", "game/output/small/cards/Elf.png"] {
        std::os::unix::fs::symlink(sandbox.path("private/file"), sandbox.path(link)).unwrap();
    }
    sandbox.run("build game --out game/output --only cards,tts").exits(2).says(&["will not write over"]);
    std::fs::remove_dir_all(sandbox.path("game/output")).unwrap();
    sandbox.run("build game --out game/output --only cards,tts").ok();
    std::os::unix::fs::symlink(sandbox.path("private"), sandbox.path("game/output/small/print")).unwrap();
    sandbox.run("build game --out game/output").exits(2).says(&["is a link"]);
    assert_eq!(sandbox.files("private").into_iter().collect::<Vec<_>>(), [("file".to_owned(), private.into())]);
}
