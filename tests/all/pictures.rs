//! Finished pictures, art with clear parts, and what an SVG may hold.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::poppler::Pdf;
use crate::support::Sandbox;

const NAVY: [u8; 3] = [20, 30, 110];
const GOLD: [u8; 3] = [240, 190, 40];
const WHITE: [u8; 3] = [255; 3];

pub fn encoded(picture: impl Into<DynamicImage>, extension: &str) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, ImageFormat::from_extension(extension).unwrap()).unwrap();
    file.into_inner()
}

/// A game `g` whose cards `c0`, `c1`… have these pictures as their faces.
pub fn finished<Name: AsRef<str>>(settings: &str, pictures: impl IntoIterator<Item = (Name, Vec<u8>)>) -> Sandbox {
    let (sandbox, mut table) = (Sandbox::new(), String::from("Name,Face\n"));
    for (index, (name, file)) in pictures.into_iter().enumerate() {
        sandbox.write(&format!("g/{}", name.as_ref()), file);
        table += &format!("c{index},{}\n", name.as_ref());
    }
    sandbox.write("g/cards.csv", table).write("g/back.toml", "format = 1\n[[layer]]\ntype = 'rect'\nfill = 'navy'");
    sandbox.write("g/game.toml", format!("format = 1\n{settings}\n[[cards]]\nfile = 'cards.csv'\nback = 'back'"));
    sandbox
}

pub fn card(sandbox: &Sandbox, index: usize) -> RgbImage {
    sandbox.picture(&format!("output/g/cards/c{index}.png"))
}

/// A page for each face, and nothing else on it.
pub fn printed(sandbox: &Sandbox, paper: &str, more: &str) -> Pdf {
    sandbox.run(&format!("print g --layout fronts --paper {paper} --margin 0 --marks none --no-footer {more}")).ok();
    Pdf::open(sandbox.path("output/g/print/g.pdf"))
}

#[track_caller]
pub fn assert_color(picture: &RgbImage, (x, y): (u32, u32), expected: [u8; 3], what: &str) {
    let found = picture.get_pixel(x, y).0;
    let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 4);
    assert!(is_near, "{what} has {found:?} at {x}, {y}, not {expected:?}");
}

fn svg(content: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>").into()
}

/// Navy, with gold in its top left corner.
fn flagged(width: u32, height: u32) -> Vec<u8> {
    encoded(RgbImage::from_fn(width, height, |x, y| Rgb(if x < 30 && y < 30 { GOLD } else { NAVY })), "png")
}

#[test]
fn a_finished_picture_that_fits_only_on_its_side_is_turned() {
    let cases = [("1x1.4in", flagged(420, 300), (285, 15)), ("1.4x1in", flagged(300, 420), (15, 285))];
    for (size, picture, flag) in cases {
        let sandbox = finished(&format!("size = '{size}'"), [("a.png", picture)]);
        sandbox.run("build g --only cards --strict").ok();
        for picture in [card(&sandbox, 0), printed(&sandbox, size, "").render(1, "-r 300")] {
            assert_color(&picture, flag, GOLD, size);
            assert_color(&picture, (15, 15), NAVY, size);
        }
    }
}

#[test]
fn a_finished_picture_of_another_shape_says_how_much_is_cut_off() {
    let pictures =
        [("square.png", flagged(420, 420)), ("long.png", flagged(900, 300)), ("near.png", flagged(306, 420))];
    let run = finished("size = '1x1.4in'", pictures).run("build g --only cards").ok();
    assert!(!run.stderr.contains("near.png"), "{}", run.stderr);
    run.says(&["29% of", "square.png is cut off", "76% of", "it is 900 × 300"]);
}

#[test]
fn rounded_corners_take_the_edge_color_where_there_is_bleed() {
    let shaped = |is_outside: fn(f64, f64) -> bool, outside: [u8; 4]| {
        RgbaImage::from_fn(375, 525, |x, y| {
            let [x, y] = [x.min(374 - x), y.min(524 - y)].map(f64::from);
            Rgba(if is_outside(x, y) { outside } else { [20, 30, 110, 255] })
        })
    };
    let round = |x: f64, y: f64| x < 20.0 && y < 20.0 && (19.5 - x).hypot(19.5 - y) > 20.0;
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 50 70'>\
                   <rect width='50' height='70' rx='3' fill='#141e6e'/></svg>";
    let pictures = [
        ("clear.png", encoded(shaped(round, [0; 4]), "png")),
        ("scan.png", encoded(DynamicImage::from(shaped(round, [255; 4])).into_rgb8(), "png")),
        ("drawn.svg", drawing.into()),
        ("design.png", encoded(shaped(|x, y| x < 20.0 && y < 20.0, [255; 4]), "png")),
    ];
    let sandbox = finished("", pictures);
    sandbox.run("print g --shop mpc").ok();
    let pdf = printed(&sandbox, "2.75x3.75in", "--bleed 0.125in");
    for (index, expected) in [NAVY, NAVY, NAVY, WHITE].into_iter().enumerate() {
        let upload = sandbox.picture(&format!("output/g/print/mpc/fronts/00{}-c{index}.png", index + 1));
        for picture in [upload, pdf.render(index + 1, "-r 300")] {
            let (right, bottom) = (picture.width() - 1, picture.height() - 1);
            for (x, y) in [(3, 3), (40, 40), (3, 45), (45, 3), (55, 36)] {
                for place in [(x, y), (right - x, y), (x, bottom - y), (right - x, bottom - y)] {
                    assert_color(&picture, place, expected, &format!("card {index}"));
                }
            }
        }
    }
}

#[test]
fn clear_parts_leave_no_fringe_or_seam_in_the_pdf() {
    let disc = RgbaImage::from_fn(190, 190, |x, y| {
        Rgba(if (f64::from(x) - 95.0).hypot(f64::from(y) - 95.0) < 60.0 { [255; 4] } else { [0; 4] })
    });
    let veil = RgbaImage::from_pixel(300, 300, Rgba([0, 0, 0, 100]));
    let sandbox = finished("size = '1x1in'", [("disc.png", encoded(disc, "png")), ("veil.png", encoded(veil, "png"))]);
    let pdf = printed(&sandbox, "1.5x1.5in", "--bleed 0.25in");
    for dpi in [72, 300] {
        let darkest = *pdf.render(1, &format!("-r {dpi}")).iter().min().unwrap();
        assert!(darkest >= 250, "white on white has {darkest} at {dpi} dpi");
    }
    // The picture begins at a whole pixel here, so that no rounding makes its parts overlap.
    let veiled = pdf.render(2, "-r 1200 -y 900 -H 1 -W 600");
    assert!(veiled.pixels().filter(|pixel| pixel[0].abs_diff(155) > 4).count() <= 1, "{veiled:?}");
}

#[test]
fn dashes_lie_where_they_do_in_the_png() {
    let rings = [("butt", "1.5 2"), ("round", "0 8"), ("square", ".01 8"), ("round", "6 8")];
    let ring = |((cap, dashes), radius): ((&str, &str), u32)| {
        let stroke = format!("stroke='black' stroke-width='5' stroke-linecap='{cap}' stroke-dasharray='{dashes}'");
        format!("<circle cx='50' cy='50' r='{radius}' fill='none' {stroke}/>")
    };
    let rings: String = rings.into_iter().zip([30, 40, 10, 20]).map(ring).collect();
    let sandbox = finished("size = '2x2in'", [("a.svg", svg(&rings))]);
    let layer = |kind, inset: u32| {
        let side = 50 - 2 * inset;
        let place = format!("box = ['{inset}mm', '{inset}mm', '{side}mm', '{side}mm']");
        format!(
            "[[layer]]\ntype = '{kind}'\n{place}\nstroke = 'black'\nstroke-width = '2mm'\ndash = ['1.7mm', '1mm']\n"
        )
    };
    sandbox.write("g/dashed.toml", format!("format = 1\n{}{}", layer("rect", 3), layer("ellipse", 8)));
    sandbox.write("g/cards.csv", "Name,Face\nc0,a.svg\nc1,dashed\nc2,a.svg\n");
    sandbox.edit("g/game.toml", "back =", "template = '{{ face }}'\nback =").run("build g --only cards").ok();
    let pdf = printed(&sandbox, "2x2in", "");
    for index in 0..2 {
        let both = [card(&sandbox, index), pdf.render(index + 1, "-r 300")];
        let [png, page] = both.map(|picture| imageops::thumbnail(&picture, 150, 150));
        let most = png.iter().zip(page.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(most <= 64, "card {index} differs by {most}");
    }
}

#[test]
fn what_an_svg_cannot_show_is_warned_of() {
    let cases = [
        ("<flowRoot><flowPara>Words</flowPara></flowRoot>", "uses flowed text (<flowRoot>)"),
        ("<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Words</p></foreignObject>", "uses HTML"),
        ("<defs><meshgradient id='m'/></defs>", "uses a mesh gradient"),
        ("<use href='other.svg#star'/>", "uses href=\"other.svg#star\""),
        ("<path d='M0 0H9' stroke='red' vector-effect='non-scaling-stroke'/>", "uses vector-effect"),
        ("<style>rect { fill: var(--ink) }</style><rect width='9' height='9'/>", "uses fill=\"var(--ink)\""),
        ("<rect width='9' height='9' fill='oklch(70% 0.1 200)'/>", "uses fill=\"oklch"),
        ("<rect width='9' height='9' style='transform: rotate(9deg)'/>", "uses transform"),
        ("<rect width='9rem' height='9'/>", "uses width=\"9rem\""),
        ("<circle style='r: 9px'/>", "uses r=\"9px\""),
        ("<rect width='9' height='9' clip-path='circle(40%)'/>", "uses clip-path"),
        ("<text y='20' style='inline-size: 40px'>Many words</text>", "uses inline-size"),
        ("<g style='text-transform: uppercase'><text y='20'>Words</text></g>", "uses text-transform"),
        ("<text y='20' font-family='Nowhere Gothic, sans-serif'>Words</text>", "no font \"Nowhere Gothic\""),
        ("<text y='20'>\u{10fffd}</text>", "(U+10FFFD)"),
        ("<image href='0.svg' width='9' height='9'/>", "0.svg uses flowed text"),
    ];
    let pictures = cases.iter().enumerate().map(|(index, (content, _))| (format!("{index}.svg"), svg(content)));
    let report = finished("size = '9x9mm'", pictures).run("build g --only cards --json").ok().json_lines();
    for (index, (_, words)) in cases.iter().enumerate() {
        let mut warnings = report[0]["warnings"].as_array().unwrap().iter();
        let is_said =
            warnings.any(|it| it["card"] == format!("c{index}") && it["message"].as_str().unwrap().contains(words));
        assert!(is_said, "{words} is not in {}", report[0]["warnings"]);
    }
}

#[test]
fn what_drawing_programs_leave_in_an_svg_is_not_warned_of() {
    let leftovers = "<flowRoot><flowRegion><rect width='9' height='9'/></flowRegion><flowPara/></flowRoot>\
        <g style='display:none'><flowRoot><flowPara>Hidden</flowPara></flowRoot></g>\
        <switch><foreignObject requiredExtensions='x'><g/></foreignObject><g/></switch>\
        <path d='M0 0H9V9Z' style='vector-effect:none;text-transform:uppercase;color:#000;fill:url(#a) none'/>\
        <text font-family='DejaVu Sans' style='font-feature-settings:normal;direction:ltr;inline-size:50;white-space:pre'>\
        <tspan x='0' y='20'>Words</tspan></text>";
    let named = |font: &str| svg(&format!("<text y='50' font-size='40' {font}>Bold</text>"));
    let pictures = [
        ("a.svg", svg(leftovers)),
        ("face.svg", named("font-family='LibertinusSerif-Bold'")),
        ("family.svg", named("font-family='Libertinus Serif' font-weight='bold'")),
    ];
    let sandbox = finished("size = '9x9mm'", pictures);
    sandbox.run("build g --only cards --strict").ok();
    assert!(card(&sandbox, 1) == card(&sandbox, 2), "a font is not found by the name of its face");
}

#[test]
fn a_cell_among_pictures_that_names_none_is_a_missing_picture() {
    let sandbox = finished("size = '1x1.4in'", [("a.png", flagged(300, 420))]);
    sandbox.write(
        "g/cards.csv",
        "Name,Face\nc0,\"\"\"a.png\"\"\"\nc1,a\nc2,a.png\nc3,a.png\nc4,a.png\nc5,a.png\nc6,a.png\n",
    );
    sandbox.run("build g --only cards").ok().says(&["warning: there is no picture \"\"a.png\"\"", "row 2"]);
    assert!(card(&sandbox, 1) == card(&sandbox, 2));
}

#[test]
fn printing_some_cards_warns_only_of_those() {
    let sandbox = finished("size = '1x1.4in'", [("fine.png", flagged(300, 420)), ("soft.png", flagged(50, 70))]);
    let run = sandbox.run("print g --card c0").ok();
    assert!(!run.stderr.contains("soft.png"), "{}", run.stderr);
    sandbox.run("print g --card c1").ok().says(&["soft.png"]);
}

#[test]
fn a_large_jpeg_of_line_art_looks_as_its_pixels_do_in_a_png() {
    let is_line = |x: u32, y: u32| (x + y / 9).is_multiple_of(53) || y % 71 < 3;
    let lines = RgbImage::from_fn(2001, 2001, |x, y| Rgb(if is_line(x, y) { [255, 0, 0] } else { WHITE }));
    let jpeg = encoded(lines, "jpg");
    let png = encoded(image::load_from_memory(&jpeg).unwrap().into_rgb8(), "png");
    let sandbox = finished("size = '300px x 300px'", [("lines.jpg", jpeg), ("lines.png", png)]);
    sandbox.run("build g --only cards").ok();
    assert!(card(&sandbox, 0) == card(&sandbox, 1));
}

#[test]
fn a_card_has_room_for_more_large_photographs_than_large_drawings() {
    let (sandbox, side) = (Sandbox::new(), 3050);
    let layers =
        "[[layer]]\ntype = 'image'\nsrc = 'art.jpg'\nrepeat = '25'\nbox = [0, 0, '{{ 1 + item / 9 }}mm', '1mm']";
    sandbox.small_game("name\nElf\n", layers);
    let with = |stripe: [u8; 3]| {
        let pixels = [WHITE.repeat(side * 58), stripe.repeat(side * 3)].concat().repeat(side / 61);
        let encoder = libjpeg_turbo_rs::Encoder::new(&pixels, side, side, libjpeg_turbo_rs::PixelFormat::Rgb);
        sandbox.write("game/art.jpg", encoder.quality(90).encode().unwrap()).run("build game --only cards")
    };
    with([230; 3]).ok();
    with([0; 3]).exits(2).says(&["art.jpg", "limit"]);
}

/// Its sides are no whole number of blocks, so the reduced picture has part of a pixel at two of its edges.
#[test]
fn a_large_jpeg_lies_where_its_png_does_however_the_camera_was_held() {
    use libjpeg_turbo_rs::{Encoder, PixelFormat};
    let row = |gold: usize| [GOLD.repeat(gold), NAVY.repeat(2001 - gold)].concat();
    let pixels = [row(1811).repeat(1857), row(0).repeat(2001 - 1857)].concat();
    let jpeg = Encoder::new(&pixels, 2001, 2001, PixelFormat::Rgb).quality(98).encode().unwrap();
    let mut pictures = Vec::new();
    for turn in 1..=8 {
        let exif = [&b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[turn], &[0; 6]];
        pictures.push((format!("{turn}.jpg"), [&jpeg[..2], &exif.concat(), &jpeg[2..]].concat()));
    }
    pictures.push(("whole.png".into(), encoded(RgbImage::from_raw(2001, 2001, pixels).unwrap(), "png")));
    let sandbox = finished("size = '120px x 120px'", pictures);
    sandbox.run("build g --only cards").ok();
    for turn in 1..=8 {
        let mut expected = DynamicImage::from(card(&sandbox, 8));
        expected.apply_orientation(image::metadata::Orientation::from_exif(turn).unwrap());
        let found = card(&sandbox, usize::from(turn) - 1);
        let furthest = found.iter().zip(expected.as_bytes()).map(|(found, expected)| found.abs_diff(*expected)).max();
        assert!(furthest <= Some(12), "orientation {turn} is {furthest:?} off");
    }
}
