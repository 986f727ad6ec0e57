//! The PDF painter, against the pixel painter.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::poppler::Pdf;
use crate::support::{Sandbox, project};

/// A page for each card, and nothing else on it.
const BARE: &str = "--layout fronts --paper 2.5x3.5in --margin 0 --marks none --no-footer --copies 1";

fn encoded(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn quarters(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([if x < width / 2 { 230 } else { 20 }, if y < height / 2 { 200 } else { 40 }, 90])
    })
}

fn with_orientation(jpeg: &[u8], orientation: u8) -> Vec<u8> {
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&jpeg[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &jpeg[2..]].concat()
}

fn finished_pictures(sandbox: &Sandbox, names: &[String], settings: &str) {
    let rows: String = names.iter().map(|name| format!("{name},{name}\n")).collect();
    sandbox.write("g/cards.csv", format!("id,art\n{rows}"));
    sandbox.write(
        "g/game.toml",
        format!("format = 1\n{settings}\n[[cards]]\nfile = 'cards.csv'\ntemplate = '{{{{ art }}}}'"),
    );
}

/// The largest difference between the mean colours of the same square in each. Rasterisers differ at edges; a
/// missing, moved or recoloured thing changes a whole square.
fn difference(a: &RgbImage, b: &RgbImage) -> u8 {
    const SQUARE: u32 = 15;
    let [a, b] = [a, b].map(|picture| imageops::thumbnail(picture, 750 / SQUARE, 1050 / SQUARE));
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// Prints the game, and compares each page with the PNG of that card.
fn assert_close_to_pngs(sandbox: &Sandbox, game: &str, ids: &[&str]) -> Pdf {
    let folder = format!("output/{game}");
    sandbox.run(&format!("build {game} --only cards")).ok();
    sandbox.run(&format!("print {game} {BARE} --card {}", ids.join(","))).ok();
    let pdf = Pdf::open(sandbox.path(&format!("{folder}/print/{game}-chosen.pdf")));
    for (index, id) in ids.iter().enumerate() {
        let png = image::open(sandbox.path(&format!("{folder}/cards/{id}.png"))).unwrap().into_rgb8();
        let found = difference(&png, &pdf.render(index + 1, "-r 300 -W 750 -H 1050"));
        assert!(found <= 32, "{id} differs by {found}");
    }
    pdf
}

#[test]
fn every_kind_of_layer_looks_as_it_does_in_the_png() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/print"), "g");
    let veil = RgbaImage::from_fn(64, 64, |x, y| Rgba([250, y as u8 * 4, 0, x as u8 * 4]));
    sandbox
        .write("g/veil.png", encoded(veil, ImageFormat::Png))
        .write("g/photo.jpg", encoded(quarters(300, 200), ImageFormat::Jpeg));
    let pdf = assert_close_to_pngs(&sandbox, "g", &["shapes", "pictures", "text"]);
    let text = pdf.text();
    for words in ["Difficult fjord", "žčýě Жук", "Small Capitals", "Gilded", "Turned"] {
        assert_eq!(text.matches(words).count(), 1, "{words} in {text}");
    }
    let fonts = pdf.says("pdffonts", "", "");
    assert!(fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "not embedded subsets: {fonts}");
}

#[test]
fn the_shipped_designs_look_as_they_do_in_the_png() {
    let sandbox = Sandbox::new();
    for game in ["blade", "crusaders"] {
        let cards = sandbox.run(&format!("list {game} --json")).ok().json_lines();
        let pdf = assert_close_to_pngs(&sandbox, game, &[cards[0]["id"].as_str().unwrap()]);
        let ink = |pdf: &Pdf| pdf.render(1, "-r 20").iter().map(|channel| u32::from(255 - channel)).sum::<u32>();
        sandbox.run(&format!("print {game} {BARE} --low-ink --card {}", cards[0]["id"].as_str().unwrap())).ok();
        let light = Pdf::open(sandbox.path(&format!("output/{game}/print/{game}-chosen.pdf")));
        assert!(ink(&light) < ink(&pdf) * 2 / 3, "{game} saves too little ink");
    }
}

#[test]
fn photographs_are_upright_and_in_their_own_colours() {
    let sandbox = Sandbox::new();
    let jpeg = encoded(quarters(400, 400), ImageFormat::Jpeg);
    let mut names: Vec<String> = (1..=8).map(|orientation| format!("{orientation}.jpg")).collect();
    (1..)
        .zip(&names)
        .for_each(|(orientation, name)| _ = sandbox.write(&format!("g/{name}"), with_orientation(&jpeg, orientation)));
    sandbox.write("g/cmyk.jpg", std::fs::read(project("tests/data/print/cmyk.jpg")).unwrap());
    sandbox.write("g/grey.png", encoded(imageops::grayscale(&quarters(400, 400)), ImageFormat::Png));
    names.extend(["cmyk.jpg".into(), "grey.png".into()]);
    finished_pictures(&sandbox, &names, "");
    assert_close_to_pngs(&sandbox, "g", &names.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_picture_is_stored_once_and_downsampled_past_600_dpi() {
    let sandbox = Sandbox::new();
    let [fine, finer] = [600, 1200].map(|dpi| encoded(quarters(dpi / 2, dpi / 2), ImageFormat::Jpeg));
    sandbox.write("g/fine.jpg", &fine).write("g/finer.jpg", &finer);
    let rows: String = (0..90).map(|card| format!("{card},{}\n", ["fine.jpg", "finer.jpg"][card % 2])).collect();
    sandbox.write("g/cards.csv", format!("id,art\n{rows}"));
    sandbox.write("g/game.toml", "format = 1\n[[cards]]\nfile = 'cards.csv'\ntemplate = 'face'");
    let layer = "type = 'image'\nsrc = '{{ art }}'\nbox = ['{{ id / 10 + 1 }}mm', '5mm', '0.5in', '0.5in']";
    sandbox.write("g/face.toml", format!("format = 1\n[[layer]]\n{layer}")).run("print g --layout fronts").ok();
    let path = sandbox.path("output/g/print/g.pdf");
    let images = Pdf::open(path.clone()).images();
    assert!(images.len() == 90 && images.iter().all(|image| image[3] == "300" && image[8] == "jpeg"), "{images:?}");
    assert_eq!(images.iter().map(|image| &image[10]).collect::<std::collections::HashSet<_>>().len(), 2);
    assert!(std::fs::read(path).unwrap().windows(fine.len()).any(|bytes| bytes == fine), "the JPEG was changed");
}

#[test]
fn finished_pictures_run_on_into_the_bleed() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 0H5V7H0Z"/></svg>"#;
    let sandbox = Sandbox::new();
    sandbox.write("g/a.png", encoded(RgbImage::new(750, 1050), ImageFormat::Png)).write("g/c.svg", svg);
    sandbox.write("g/b.jpg", encoded(RgbImage::new(500, 700), ImageFormat::Jpeg));
    finished_pictures(&sandbox, &["a.png", "b.jpg", "c.svg"].map(String::from), "");
    sandbox.run("print g --layout fronts --paper 2.75x3.75in --margin 0 --bleed 0.125in --marks none").ok();
    let pdf = Pdf::open(sandbox.path("output/g/print/g.pdf"));
    for page in 1..=3 {
        assert_eq!(pdf.render(page, "-r 200 -W 550 -H 750").iter().max(), Some(&0), "page {page}");
    }
    sandbox.run("print g --shop mpc").ok();
    let upload = image::open(sandbox.path("output/g/print/mpc/fronts/001-a.png.png")).unwrap().into_rgb8();
    assert_eq!((upload.dimensions(), upload.iter().max()), ((822, 1122), Some(&0)));
}

#[test]
fn a_picture_with_its_own_bleed_trims_to_the_same_card() {
    let pages = [(750, 1050, ""), (825, 1125, "picture-bleed = '0.125in'")].map(|(width, height, settings)| {
        let sandbox = Sandbox::new();
        let square = |x: u32, y: u32| (x + 1000 - width / 2) / 200 + (y + 1000 - height / 2) / 200;
        sandbox.write(
            "g/a.png",
            encoded(RgbImage::from_fn(width, height, |x, y| Rgb([square(x, y) as u8 % 2 * 200; 3])), ImageFormat::Png),
        );
        finished_pictures(&sandbox, &["a.png".into()], settings);
        sandbox.run(&format!("print g {BARE}")).ok();
        Pdf::open(sandbox.path("output/g/print/g-chosen.pdf")).render(1, "-r 300 -W 750 -H 1050")
    });
    assert!(difference(&pages[0], &pages[1]) <= 32);
}
