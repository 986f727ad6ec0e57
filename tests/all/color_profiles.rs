//! Pictures are drawn in the colours that their embedded profiles give them.

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageBuffer, ImageEncoder, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use libjpeg_turbo_rs::{PixelFormat, Subsampling};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass};

use crate::pictures::{assert_color, card, finished, printed};

const SIDE: u32 = 80;
/// One red, by its numbers in Adobe RGB and in sRGB.
const ADOBE_RED: [u8; 3] = [165, 51, 51];
const RED: [u8; 3] = [192, 48, 48];

fn adobe() -> Vec<u8> {
    ColorProfile::new_adobe_rgb().encode().unwrap()
}

fn red() -> RgbImage {
    RgbImage::from_pixel(SIDE, SIDE, Rgb(ADOBE_RED))
}

fn tagged(picture: impl Into<DynamicImage>, kind: &str, profile: Vec<u8>) -> Vec<u8> {
    fn write(picture: &DynamicImage, mut encoder: impl ImageEncoder, profile: Vec<u8>) {
        encoder.set_icc_profile(profile).unwrap();
        picture.write_with_encoder(encoder).unwrap();
    }
    let (picture, mut file) = (picture.into(), Vec::new());
    match kind {
        "png" => write(&picture, PngEncoder::new(&mut file), profile),
        "webp" => write(&picture, WebPEncoder::new_lossless(&mut file), profile),
        _ => write(&picture, JpegEncoder::new_with_quality(&mut file, 98), profile),
    }
    file
}

fn red_bmp(profile: &[u8]) -> Vec<u8> {
    let (pixels, length) = ([51, 51, 165].repeat((SIDE * SIDE) as usize), profile.len() as u32);
    let mut header = [0; 31];
    header[..4].copy_from_slice(&[124, SIDE, SIDE, 24 << 16 | 1]);
    (header[14], header[28], header[29]) = (u32::from_be_bytes(*b"MBED"), 124 + pixels.len() as u32, length);
    let start = [138 + pixels.len() as u32 + length, 0, 138].map(u32::to_le_bytes);
    [b"BM", start.as_flattened(), header.map(u32::to_le_bytes).as_flattened(), &pixels, profile].concat()
}

fn red_gif(profile: &[u8]) -> Vec<u8> {
    let plain = crate::pictures::encoded(DynamicImage::from(red()).into_rgba8(), "gif");
    let after_palette = 13 + if plain[10] & 0x80 == 0 { 0 } else { 3 << ((plain[10] & 7) + 1) };
    let blocks: Vec<u8> = profile.chunks(255).flat_map(|block| [&[block.len() as u8], block].concat()).collect();
    [&plain[..after_palette], b"\x21\xff\x0bICCRGBG1012", &blocks, &[0], &plain[after_palette..]].concat()
}

/// A press on which full cyan prints as CIELAB 62, -20, -30 and the other inks do not show.
fn press() -> Vec<u8> {
    let lab = |[l, a, b]: [f64; 3]| [l * 652.8, (a + 128.0) * 256.0, (b + 128.0) * 256.0].map(|value| value as u16);
    let corners = (0..16).flat_map(|inks| lab(if inks < 8 { [100.0, 0.0, 0.0] } else { [62.0, -20.0, -30.0] }));
    let table = LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: LutStore::Store16([0, u16::MAX].repeat(4)),
        clut_table: LutStore::Store16(corners.collect()),
        output_table: LutStore::Store16([0, u16::MAX].repeat(3)),
        lut_type: LutType::Lut16,
    };
    let mut profile = ColorProfile::default();
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    (profile.profile_class, profile.lut_a_to_b_perceptual) =
        (ProfileClass::OutputDevice, Some(LutWarehouse::Lut(table)));
    profile.encode().unwrap()
}

fn cyan_jpeg(profile: Option<&[u8]>) -> Vec<u8> {
    let (side, inverted_inks) = (SIDE as usize, [0, 255, 255, 255].repeat((SIDE * SIDE) as usize));
    let format = PixelFormat::Cmyk;
    libjpeg_turbo_rs::compress_with_metadata(&inverted_inks, side, side, format, 98, Subsampling::S444, profile, None)
        .unwrap()
}

#[test]
fn every_format_is_drawn_by_its_profile_in_the_png_and_the_pdf() {
    let linear = || ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let gray = || image::GrayImage::from_pixel(SIDE, SIDE, Luma([128]));
    let deep_gray: ImageBuffer<_, Vec<u16>> = ImageBuffer::from_pixel(SIDE, SIDE, Luma([100]));
    let half_clear = RgbaImage::from_pixel(SIDE, SIDE, Rgba([165, 51, 51, 128]));
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image href='a.jpg' width='1' height='1'/></svg>";
    let pictures = [
        ("a.jpg", tagged(red(), "jpg", adobe()), RED),
        ("b.png", tagged(red(), "png", adobe()), RED),
        ("c.webp", tagged(red(), "webp", adobe()), RED),
        ("d.bmp", red_bmp(&adobe()), RED),
        ("e.gif", red_gif(&adobe()), RED),
        ("f.svg", svg.into(), RED),
        ("deep.png", tagged(DynamicImage::from(red()).into_rgb16(), "png", adobe()), RED),
        ("clear.png", tagged(half_clear, "png", adobe()), [223, 151, 151]),
        ("gray.png", tagged(gray(), "png", linear()), [188; 3]),
        ("gray.jpg", tagged(gray(), "jpg", linear()), [188; 3]),
        ("deep-gray.png", tagged(deep_gray, "png", linear()), [5; 3]),
        ("cmyk.jpg", cyan_jpeg(Some(&press())), [57, 162, 202]),
    ];
    let sandbox = finished("size = '0.25in x 0.25in'", pictures.iter().map(|(name, file, _)| (*name, file.clone())));
    sandbox.run("build g --only cards --strict").ok();
    let pdf = printed(&sandbox, "0.25x0.25in", "");
    for (index, (name, _, color)) in pictures.iter().enumerate() {
        assert_color(&card(&sandbox, index), (37, 37), *color, name);
        assert_color(&pdf.render(index + 1, "-r 300"), (37, 37), *color, name);
    }
    assert!(pdf.images().iter().all(|image| image[2] == "smask" || image[5] == "icc"), "{:?}", pdf.images());
    let file = String::from_utf8_lossy(&std::fs::read(sandbox.path("output/g/print/g.pdf")).unwrap()).into_owned();
    assert!(file.contains("/OutputConditionIdentifier(sRGB)") && file.contains("/Transparency/CS[/ICCBased"));
}

#[test]
fn an_srgb_profile_changes_no_pixel_and_the_jpeg_goes_into_the_pdf_whole() {
    let noise = || RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([x * 3, y * 3, x * y].map(|value| value as u8)));
    let srgb = || ColorProfile::new_srgb().encode().unwrap();
    let jpeg = tagged(noise(), "jpg", srgb());
    let plain = crate::pictures::encoded(noise(), "png");
    let pictures = [("a.png", tagged(noise(), "png", srgb())), ("b.png", plain), ("c.jpg", jpeg.clone())];
    let sandbox = finished("size = '0.25in x 0.25in'", pictures);
    sandbox.run("build g --strict").ok();
    assert!(card(&sandbox, 0) == card(&sandbox, 1));
    let pdf = std::fs::read(sandbox.path("output/g/print/g.pdf")).unwrap();
    assert!(pdf.windows(jpeg.len()).any(|bytes| bytes == jpeg));
}

#[test]
fn colors_that_cannot_be_known_are_warned_of() {
    let pictures = [
        ("damaged.png", tagged(red(), "png", adobe()[..140].to_vec())),
        ("unsuited.png", tagged(red(), "png", press())),
        ("bare.jpg", cyan_jpeg(None)),
    ];
    let sandbox = finished("size = '0.25in x 0.25in'", pictures);
    let said = ["damaged.png has a colour profile", "unsuited.png has a colour profile", "bare.jpg is CMYK with no"];
    sandbox.run("build g --only cards").ok().says(&said);
    assert_color(&card(&sandbox, 0), (37, 37), ADOBE_RED, "damaged");
}
