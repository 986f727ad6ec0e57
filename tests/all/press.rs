//! The PDF for a press, as Ghostscript separates it.

use std::process::Command;

use crate::poppler::Pdf;
use crate::support::Sandbox;

const PDF: &str = "output/g/print/drivethrucards.pdf";

/// Black above, white below, and a sheet of clear colour over the third of three texts.
fn game(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let text = |y: u32, more: &str| {
        format!(
            "[[layer]]\ntype = 'text'\ntext = '{{{{ name }}}}'\nbox = ['5mm', '{y}mm', '50mm', '8mm']\nsize = '14pt'\n{more}\n"
        )
    };
    let layers = [
        "[[layer]]\ntype = 'rect'\nbox = ['0mm', '0mm', '100%', '20mm']\nfill = 'black'\n",
        "[[layer]]\ntype = 'rect'\nbox = ['0mm', '20mm', '100%', '8mm']\nfill = '#00ff00'\n",
        &text(40, "color = '#1a1a1a'"),
        &text(50, "color = 'black'\nshadow = { color = '#fff1' }"),
        &text(60, "color = 'black'"),
        "[[layer]]\ntype = 'rect'\nbox = ['0mm', '60mm', '100%', '8mm']\nfill = '#ffffff40'\n",
    ];
    sandbox.write(
        "g/game.toml",
        format!("format = 1\n[[cards]]\nfile = 'cards.csv'\ntemplate = 'face'\nback = 'back'\n{more}"),
    );
    sandbox
        .write("g/cards.csv", "Name,Copies\nHemlock,2\nMoss,1\n")
        .write("g/face.toml", format!("format = 1\n{}", layers.concat()));
    sandbox.write("g/back.toml", "format = 1\n[[layer]]\ntype = 'rect'\nfill = 'navy'\n");
    sandbox
}

/// The rows of a page's inks, at 300 dpi.
fn inks(sandbox: &Sandbox, page: usize) -> Vec<Vec<[u8; 4]>> {
    let options =
        format!("-q -dNOPAUSE -dBATCH -sDEVICE=pamcmyk32 -r300 -dFirstPage={page} -dLastPage={page} -sOutputFile=-");
    let pam = Command::new("gs").args(options.split(' ')).arg(sandbox.path(PDF)).output().unwrap().stdout;
    let (header, pixels) = pam.split_at(pam.windows(7).position(|bytes| bytes == b"ENDHDR\n").unwrap() + 7);
    let width = str::from_utf8(header).unwrap().lines().find_map(|line| line.strip_prefix("WIDTH ")).unwrap();
    pixels.as_chunks().0.chunks(width.parse().unwrap()).map(<[_]>::to_vec).collect()
}

fn most_ink(rows: &[Vec<[u8; 4]>]) -> f64 {
    rows.iter().flatten().map(|inks| inks.map(f64::from).iter().sum::<f64>() / 2.55).fold(0.0, f64::max)
}

#[test]
fn the_file_is_pdf_x_with_a_back_before_each_face() {
    let sandbox = game("");
    assert_eq!(sandbox.run("print g --shop drivethrucards --json").ok().json_lines()[0]["pages"], 6);
    let pdf = Pdf::open(sandbox.path(PDF));
    let info = pdf.says("pdfinfo", "-box", "").split_whitespace().collect::<Vec<_>>().join(" ");
    for fact in ["PDF version: 1.4", "198 x 270 pts", "TrimBox: 9.00 9.00 189.00 261.00", "PDF/X-1a:2003", "ModDate"] {
        assert!(info.contains(fact), "{fact} is not in {info}");
    }
    let objects = pdf.says("qpdf", "--json", "");
    for banned in ["RGB", "ICCBased", "SMask", "Transparency", "ExtGState"] {
        assert!(!objects.contains(banned), "{banned}");
    }
    assert!(["GTS_PDFX", "DestOutputProfile", "/Trapped", "/ID"].iter().all(|key| objects.contains(key)));
    let texts: Vec<_> =
        pdf.text().split('\u{c}').map(|page| page.split_whitespace().next().map(str::to_owned)).collect();
    assert_eq!(
        texts[..6],
        ["", "Hemlock", "", "Hemlock", "", "Moss"].map(|name| Some(name.to_owned()).filter(|it| !it.is_empty()))
    );
}

#[test]
fn small_black_text_has_black_ink_alone_and_no_spot_passes_the_limit() {
    let sandbox = game("[print]\nink-limit = '200%'\n");
    sandbox.run("print g --shop drivethrucards").ok();
    let rows = inks(&sandbox, 2);
    assert!((190.0..=200.0).contains(&most_ink(&rows)), "{}", most_ink(&rows));
    for (top, darkest) in [(40, 255), (50, 255), (60, 180)] {
        let pixels = || rows[top * 118 / 10 + 37..][..94].iter().flatten();
        assert!(pixels().all(|inks| inks[..3] == [0; 3]), "the text at {top} mm has colour in it");
        assert!(pixels().any(|inks| inks[3] >= darkest), "the text at {top} mm is pale");
    }
    sandbox.run("print g --shop drivethrucards --ink-limit 160").ok();
    assert!(most_ink(&inks(&sandbox, 1)).max(most_ink(&inks(&sandbox, 2))) <= 160.0);
}

#[test]
fn a_proof_names_the_colours_that_shift_and_no_others() {
    let sandbox = game("");
    let run =
        sandbox.run("print g --shop drivethrucards --proof").ok().says(&["#00ff00 will print as about", "2 sides"]);
    assert!(!run.stderr.contains("#000000") && !run.stderr.contains("#1a1a1a"), "{}", run.stderr);
    assert_eq!(Pdf::open(sandbox.path("output/g/print/drivethrucards-proof.pdf")).pages(), 3);
}

#[test]
fn a_profile_that_a_press_cannot_use_is_refused() {
    let sandbox = game("");
    sandbox.write("screen.icc", moxcms::ColorProfile::new_srgb().encode().unwrap()).write("notes.icc", "hello");
    let print = |flags: &str| sandbox.run(&format!("print g --shop drivethrucards {flags}")).exits(2);
    print("--profile screen.icc").says(&["screen.icc", "is for RGB", "CMYK"]);
    print("--profile notes.icc").says(&["notes.icc", "not a colour profile"]);
    print("--profile gone.icc").says(&["gone.icc"]);
    print("--ink-limit 20").says(&["from 150 to 400"]);
    sandbox.run("print g --profile screen.icc").exits(2).says(&["--shop drivethrucards"]);
    assert!(!sandbox.path(PDF).exists());
}
