//! Each kind of layer against a small reference picture, made with the embedded fonts alone.
//!
//! A failure leaves the actual picture and the difference in target/tmp/. If the change is meant, copy it over the
//! expected one.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};

use crate::support::{Sandbox, project};

/// Processors round curves' edges a little differently.
const NOTICEABLE: u8 = 12;

fn differs(name: &str, actual: &RgbImage, expected: &RgbImage) -> bool {
    let is_same = |x, y| {
        let near = |pixel: &Rgb<u8>| pixel.0.iter().zip(actual[(x, y)].0).all(|(a, b)| a.abs_diff(b) <= NOTICEABLE);
        expected.get_pixel_checked(x, y).is_some_and(near)
    };
    let marks =
        RgbImage::from_fn(actual.width(), actual.height(), |x, y| Rgb([if is_same(x, y) { 255 } else { 0 }; 3]));
    let differs = actual.dimensions() != expected.dimensions() || marks.contains(&0);
    if differs {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        actual.save(folder.join(name)).unwrap();
        marks.save(folder.join(format!("difference-{name}"))).unwrap();
    }
    differs
}

fn assert_looks_as_expected(sandbox: &Sandbox, game: &str, count: usize) {
    let expected: Vec<_> =
        fs::read_dir(project(&format!("tests/data/{game}/expected"))).unwrap().map(Result::unwrap).collect();
    assert_eq!(expected.len(), count);
    let wrong = expected.iter().map(|file| file.file_name().into_string().unwrap()).filter(|name| {
        let drawn = name.strip_prefix("back-").map_or(name.clone(), |id| format!("backs/{id}"));
        let expected = sandbox.picture(&format!("game/expected/{name}"));
        differs(name, &sandbox.picture(&format!("output/{game}/cards/{drawn}")), &expected)
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0], "see {}", env!("CARGO_TARGET_TMPDIR"));
}

#[test]
fn every_kind_of_layer_looks_as_expected() {
    let sandbox = Sandbox::new();
    let run = sandbox.copy(&project("tests/data/layers"), "game").run("build game --only cards --json").ok();
    assert_eq!(run.json_lines()[0]["warnings"].as_array().unwrap().len(), 2, "missing art, bare CMYK: {}", run.stderr);
    assert_looks_as_expected(&sandbox, "layers", 9);
}

#[test]
fn a_trading_card_game_looks_as_expected() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/trading"), "game").run("build game --only cards --strict").ok();
    assert_looks_as_expected(&sandbox, "trading", 4);
}
