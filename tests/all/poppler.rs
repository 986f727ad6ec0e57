//! Looks at a PDF through Poppler and qpdf, which know nothing of how it was made.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use image::RgbImage;

/// A copy of the file as it was when opened.
pub struct Pdf(tempfile::NamedTempFile);

/// From and to, across and then down, in millimetres from the page's top left.
pub type Extent = [[f64; 2]; 2];

/// A pixel of a measurement is 0.025 mm.
const FINE_DPI: f64 = 1016.0;

impl Pdf {
    /// Asserts that the file is sound.
    pub fn open(path: PathBuf) -> Self {
        let pdf = Self(tempfile::NamedTempFile::new().unwrap());
        std::fs::copy(path, pdf.0.path()).unwrap();
        pdf.tool("qpdf", "--check", "");
        pdf
    }

    fn tool(&self, name: &str, before: &str, after: &str) -> Vec<u8> {
        let output = Command::new(name)
            .args(before.split_whitespace())
            .arg(self.0.path())
            .args(after.split_whitespace())
            .output();
        let output = output.unwrap_or_else(|error| panic!("{name}: {error}; install poppler-utils and qpdf"));
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && complaint.is_empty(), "{name}: {complaint}");
        output.stdout
    }

    pub fn says(&self, name: &str, before: &str, after: &str) -> String {
        String::from_utf8(self.tool(name, before, after)).unwrap()
    }

    pub fn pages(&self) -> usize {
        self.says("qpdf", "--show-npages", "").trim().parse().unwrap()
    }

    pub fn text(&self) -> String {
        self.says("pdftotext", "", "-")
    }

    /// The columns of `pdfimages -list` for each picture drawn.
    pub fn images(&self) -> Vec<Vec<String>> {
        let columns = |line: &str| line.split_whitespace().map(str::to_owned).collect();
        self.says("pdfimages", "-list", "").lines().skip(2).map(columns).collect()
    }

    pub fn render(&self, page: usize, options: &str) -> RgbImage {
        let ppm = self.tool("pdftoppm", &format!("-f {page} -l {page} {options}"), "");
        let mut parts = ppm.splitn(5, u8::is_ascii_whitespace).skip(1);
        let mut number = || str::from_utf8(parts.next().unwrap()).unwrap().parse().unwrap();
        let (width, height, _) = (number(), number(), number());
        RgbImage::from_raw(width, height, parts.next().unwrap().to_vec()).unwrap()
    }

    /// Where each colour lies. The page is drawn finely along one side at a time, to keep it small.
    pub fn extents(&self, page: usize) -> HashMap<[u8; 3], Extent> {
        let mut found = HashMap::new();
        for (axis, options) in [format!("-rx {FINE_DPI} -ry 6"), format!("-rx 6 -ry {FINE_DPI}")].iter().enumerate() {
            let picture = self.render(page, options);
            for (y, row) in picture.as_raw().as_chunks::<3>().0.chunks(picture.width() as usize).enumerate() {
                let mut x = 0;
                for run in row.chunk_by(|a, b| a == b) {
                    let [from, to] = [[x, x + run.len()], [y, y + 1]][axis].map(|pixel| pixel as f64 * 25.4 / FINE_DPI);
                    let known: &mut Extent = found.entry(run[0]).or_insert([[f64::MAX, f64::MIN]; 2]);
                    known[axis] = [known[axis][0].min(from), known[axis][1].max(to)];
                    x += run.len();
                }
            }
        }
        found
    }

    /// The middle of each mark that crosses a line across the page (axis 0) or down it (axis 1), `at` mm along the other.
    pub fn marks(&self, page: usize, axis: usize, at: f64) -> Vec<f64> {
        let at = (at * FINE_DPI / 25.4) as u32;
        let line =
            self.render(page, &format!("-r {FINE_DPI} {}", [format!("-y {at} -H 1"), format!("-x {at} -W 1")][axis]));
        let dark: Vec<usize> =
            line.pixels().enumerate().filter(|(_, pixel)| pixel[0] < 128).map(|(at, _)| at).collect();
        let middle = |run: &[usize]| (run[0] + run[run.len() - 1] + 1) as f64 / 2.0 * 25.4 / FINE_DPI;
        dark.chunk_by(|a, b| a + 1 == *b).map(middle).collect()
    }
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.1);
    assert!(is_near, "{found:.2?} is not within 0.1 mm of {expected:.2?}");
}
