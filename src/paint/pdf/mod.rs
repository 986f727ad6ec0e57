//! The second painter of a Scene: vector PDF with selectable text.
//!
//! Objects are named by their content, so drawings are made on every core and written as they come: each font, picture
//! and card is stored once, and the file is never held in memory.

mod color;
mod content;
mod file;
mod fonts;
mod items;
mod navigation;
mod numbers;
mod pictures;
mod pixels;
pub mod press;
mod svg;

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write;

use rayon::prelude::*;

use self::content::Content;
use self::file::{File, Object, text_string};
use self::fonts::Fonts;
use self::items::Painter;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::progress::Progress;
use crate::scene::{Affine, Item, Rect};
use crate::units::Size;
pub use navigation::{Bookmark, Destination, Navigation};

/// Rises when the same document comes to be written differently, so that no PDF of an earlier build is kept.
pub const EDITION: u32 = 3;
/// How many drawings or pictures are in hand at once, for each thread.
const BATCH: usize = 8;

pub struct Document<'a> {
    pub title: String,
    /// The edge that a print dialog should offer to turn the sheet on, if it has two sides.
    pub flip: Option<Flip>,
    pub drawings: Vec<Drawing<'a>>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flip {
    LongEdge,
    ShortEdge,
}

/// What is stored once and shown any number of times.
pub struct Drawing<'a> {
    pub items: std::borrow::Cow<'a, [Item]>,
    /// The part that shows.
    pub window: Rect,
}

pub struct Page {
    pub size: Size,
    /// Each is an index of a drawing, and its way to the page, which is measured from the top left.
    pub placed: Vec<(usize, Affine)>,
}

#[derive(Debug)]
pub enum Failure {
    Pictures(Diagnostics),
    Writing(std::io::Error),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Writing(error)
    }
}

/// The same document gives the same bytes, whatever the number of threads.
pub fn write(document: &Document, out: &mut (dyn Write + Send), progress: &dyn Progress) -> Result<(), Failure> {
    write_with(document, None, out, progress)
}

/// With `navigation` it is for reading, and a printer may scale it.
pub fn write_with(
    document: &Document,
    navigation: Option<&Navigation>,
    out: &mut (dyn Write + Send),
    progress: &dyn Progress,
) -> Result<(), Failure> {
    let mut file = File::new(out, "1.7")?;
    file.add(&color::profile().map_err(std::io::Error::other)?)?;
    let fonts = Fonts::of(&document.drawings);
    fonts.objects().try_for_each(|object| file.add(object))?;
    let mut uses = BTreeMap::new();
    let numbered: Vec<_> = document.drawings.iter().enumerate().collect();
    let painter = Painter::new(&fonts);
    let draw = |&(index, drawing): &(usize, &Drawing)| painter.draw(drawing, name_of("drawing", index));
    in_order(&numbered, progress, draw, |(objects, used)| {
        used.into_iter().for_each(|used| used.add_to(&mut uses));
        Ok(objects.iter().try_for_each(|object| file.add(object))?)
    })?;
    in_order(&Vec::from_iter(uses.into_values()), progress, pictures::objects, |objects| Ok(file.add_all(&objects)?))?;
    let group = format!("/Group<</S/Transparency/CS{}>>", color::space());
    for (index, page) in document.pages.iter().enumerate() {
        let links = navigation.map(|navigation| navigation.page_entries(&document.pages, index)).unwrap_or_default();
        add_page(&mut file, page, index, &(links + &group))?;
    }
    let for_printing = || (Vec::new(), print_preferences(document.flip));
    let (bookmarks, entry) = navigation.map_or_else(for_printing, |navigation| navigation.outline(&document.pages));
    file.add_all(&bookmarks)?;
    finish(file, &document.title, document.pages.len(), &entry)
}

/// Makes a batch on every core while the one before it is stored.
fn in_order<T: Sync, Made: Send>(
    all: &[T],
    progress: &dyn Progress,
    make: impl Fn(&T) -> Result<Made, Diagnostic> + Sync,
    mut store: impl FnMut(Made) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    progress.add_total(all.len());
    let mut faults = Diagnostics::default();
    let mut ready = Vec::new();
    for batch in all.chunks(BATCH * rayon::current_num_threads()).chain([&all[..0]]) {
        progress.check_stopped().map_err(|stopped| Failure::Pictures(stopped.into()))?;
        let (stored, made) = rayon::join(
            || ready.drain(..).try_for_each(&mut store),
            || batch.par_iter().map(&make).inspect(|_| progress.step()).collect::<Vec<_>>(),
        );
        stored?;
        ready.extend(made.into_iter().filter_map(|made| faults.keep(made)));
    }
    faults.check().map(drop).map_err(Failure::Pictures)
}

fn name_of(kind: &str, index: usize) -> Digest {
    Digest::of(&(kind, index as u64))
}

/// `more` is further entries of the page.
fn add_page(file: &mut File, page: &Page, index: usize, more: &str) -> std::io::Result<()> {
    let (Size { width, height }, mut content) = (page.size, Content::default());
    content.transform(Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height]));
    for &(drawing, to_page) in &page.placed {
        content.show(name_of("drawing", drawing), to_page);
    }
    let (resources, operators) = content.into_page();
    let entries = format!(
        "/Type/Page/Parent @{}/MediaBox[0 0 {width:.3} {height:.3}]{more}/Resources<<{resources}>>/Contents @{}",
        name_of("pages", 0),
        file.add_stream(&operators)?
    );
    file.add(&Object::dictionary(entries).named(name_of("page", index)))
}

fn page_tree(count: usize) -> Object {
    let mut kids = String::new();
    (0..count).for_each(|index| _ = write!(kids, "@{} ", name_of("page", index)));
    Object::dictionary(format!("/Type/Pages/Count {count}/Kids[{kids}]")).named(name_of("pages", 0))
}

/// The catalog's entry.
fn print_preferences(flip: Option<Flip>) -> String {
    let sides = match flip {
        None => "Simplex",
        Some(Flip::LongEdge) => "DuplexFlipLongEdge",
        Some(Flip::ShortEdge) => "DuplexFlipShortEdge",
    };
    format!("/ViewerPreferences<</PrintScaling/None/Duplex/{sides}>>")
}

/// `more` is further entries of the catalog.
fn finish(mut file: File, title: &str, count: usize, more: &str) -> Result<(), Failure> {
    let pages = page_tree(count);
    let catalog = Object::dictionary(format!("/Type/Catalog/Pages @{}{more}{}", pages.name, color::output_intent()));
    let info = Object::dictionary(format!("/Title{}/Producer(Cardwright)", text_string(title)));
    file.add(&pages)?;
    Ok(file.finish(&catalog, &info, "")?)
}
