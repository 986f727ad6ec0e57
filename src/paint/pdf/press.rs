//! A PDF/X-1a:2003 file for a press, and its proof for the screen.

use std::io::Write;
use std::time::SystemTime;

use super::content::{Content, onto};
use super::file::{File, Object, text_string};
use super::fonts::Fonts;
use super::{Drawing, Failure, Page, add_page, in_order, name_of, page_tree, pixels};
use crate::diagnostic::Diagnostic;
use crate::paint::Bitmap;
use crate::paint::press::{Plates, Press};
use crate::progress::Progress;
use crate::scene::{Affine, Rect};
use crate::units::{BLEED, PX, Size};

pub struct Job<'a> {
    pub title: String,
    /// Each different side, with its bleed.
    pub sides: Vec<Drawing<'a>>,
    /// Of a page: the trim and the bleed.
    pub size: Size,
    /// Each is an index of a side, and its way to the page.
    pub pages: Vec<(usize, Affine)>,
}

type Out<'a> = &'a mut (dyn Write + Send);
type Make<'a, T> = &'a (dyn Fn(usize) -> Result<T, Diagnostic> + Sync);

pub fn write(job: &Job, press: &Press, plates: Make<Plates>, out: Out, progress: &dyn Progress) -> Result<(), Failure> {
    let (mut file, fonts) = (File::new(out, "1.4")?, Fonts::of(&job.sides));
    fonts.objects().try_for_each(|object| file.add(object))?;
    let draw = |&index: &usize| Ok(side(index, job.sides[index].window, &plates(index)?, &fonts));
    in_order(&Vec::from_iter(0..job.sides.len()), progress, draw, |objects| Ok(file.add_all(&objects)?))?;
    let Size { width, height } = job.size;
    let boxes = format!(
        "/BleedBox[0 0 {width:.3} {height:.3}]/TrimBox[{BLEED} {BLEED} {:.3} {:.3}]",
        width - BLEED,
        height - BLEED
    );
    for (index, &placed) in job.pages.iter().enumerate() {
        add_page(&mut file, &Page { size: job.size, placed: vec![placed] }, index, &boxes)?;
    }
    let (pages, profile) = (page_tree(job.pages.len()), Object::deflated("/N 4".into(), &press.icc));
    let catalog = Object::dictionary(format!(
        "/Type/Catalog/Pages @{}/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier(Custom)\
         /Info{}/DestOutputProfile @{}>>]",
        pages.name,
        text_string(&press.name),
        profile.name
    ));
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(['-', ':', 'T'], "");
    let info = Object::dictionary(format!(
        "/Title{}/Creator(Cardwright)/Producer(Cardwright)/CreationDate(D:{now})/ModDate(D:{now})/Trapped/False\
         /GTS_PDFXVersion(PDF/X-1a:2003)",
        text_string(&job.title)
    ));
    file.add_all(&[pages, profile])?;
    Ok(file.finish(&catalog, &info, &format!("/ID[<{0}><{0}>]", info.name))?)
}

fn side(index: usize, window: Rect, plates: &Plates, fonts: &Fonts) -> [Object; 2] {
    let (picture, mut content) = (pixels::inks(name_of("plates", index), &plates.picture), Content::default());
    content.show(picture.name, onto(window) * pixels::UPRIGHT);
    for text in &plates.texts {
        content.saved(|content| {
            content.transform(text.to_card);
            content.operator(&text.inks.map(|ink| f64::from(ink) / 255.0), "k");
            match fonts.get(&text.run.font) {
                Some(subset) => subset.write(&text.run, content),
                None => content.fill_as_set(&text.run.to_shape().path),
            }
        });
    }
    [picture, content.into_form(window, "").0.named(name_of("drawing", index))]
}

/// A page for each of `count` pictures, at 300 dpi.
pub fn write_pictures(
    title: &str,
    count: usize,
    picture: Make<Bitmap>,
    out: Out,
    progress: &dyn Progress,
) -> Result<(), Failure> {
    let mut file = File::new(out, "1.7")?;
    file.add(&super::color::profile().map_err(std::io::Error::other)?)?;
    let page = |&index: &usize| {
        let bitmap = picture(index)?;
        let size = Size::new(f64::from(bitmap.width) * PX, f64::from(bitmap.height) * PX);
        let page = Page { size, placed: vec![(index, onto(size.rect()) * pixels::UPRIGHT)] };
        Ok((index, page, pixels::encode(name_of("drawing", index), bitmap, true)?))
    };
    in_order(&Vec::from_iter(0..count), progress, page, |(index, page, objects)| {
        file.add_all(&objects)?;
        Ok(add_page(&mut file, &page, index, "")?)
    })?;
    super::finish(file, title, count, &super::print_preferences(None))
}
