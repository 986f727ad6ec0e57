//! Finds a layer's picture, and fits it to its box.

use std::sync::Arc;

use super::job::{Job, Origin};
use super::lookup::Lookup;
use super::page::Page;
use super::placeholder::placeholder;
use crate::assets::{Picture, is_picture_name};
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::{Location, pulled};
use crate::scene::{Affine, Color, Group, Image, Item, Outline, Rect};
use crate::template::Fit;
use crate::units::{INCH, Length, Size};

const LEAST_DPI: f64 = 150.0;
/// Shares of a finished picture that may be cut off: with no warning, and for it to fit a card when it is turned.
const SLIGHT_LOSS: f64 = 0.04;
const MOST_LOSS_TURNED: f64 = 0.12;

pub struct ImageContent<'a> {
    art: Art,
    origin: Origin<'a>,
    fit: Fit,
    focus: [Length; 2],
    tint: Option<Color>,
    own_bleed: f64,
}

enum Art {
    Ready(Arc<Picture>),
    /// The name to show on the placeholder.
    Missing(String),
}

impl<'a> ImageContent<'a> {
    /// `None` if there is nothing to draw.
    pub fn new(keys: &Lookup<'a>) -> Option<Self> {
        let job = keys.job;
        let (mut art, origin, usual_fit) = match keys.traced(|k| &k.src).filter(|src| !src.value.is_empty()) {
            Some(src) => (find(job, &src.value, src.origin)?, src.origin, Fit::Cover),
            None => {
                let icon = keys.traced(|k| &k.icon).filter(|icon| !icon.value.is_empty())?;
                let name = icon.value.trim_matches(['{', '}']);
                let art = load_icon(job, name, None, icon.origin).map_or_else(|| Art::Missing(name.into()), Art::Ready);
                (art, icon.origin, Fit::Contain)
            }
        };
        if let (Some(false), Art::Ready(picture)) = (keys.get(|k| &k.smooth), &mut art) {
            *picture = picture.as_pixel_art();
        }
        Some(Self {
            art,
            origin,
            fit: keys.get(|k| &k.fit).unwrap_or(usual_fit),
            focus: keys.get(|k| &k.focus).unwrap_or([Length::share(0.5); 2]),
            tint: keys.get(|k| &k.tint).filter(|tint| tint.is_visible()),
            own_bleed: keys.get(|k| &k.src_bleed).map_or(0.0, |bleed| bleed.0),
        })
    }

    /// A picture that is the whole of a card's side.
    pub fn finished(job: &Job, path: &str, origin: Origin<'a>, own_bleed: f64) -> Option<Self> {
        let art = find(job, path, origin)?;
        Some(Self { art, origin, fit: Fit::Cover, focus: [Length::share(0.5); 2], tint: None, own_bleed })
    }

    /// Fills a card with a finished picture, turned if it fits only so.
    pub fn fill_card(&self, job: &Job, size: Size) -> Vec<Item> {
        let (upright, turned) = (self.share_lost(size), self.share_lost(size.turned()));
        let is_turned = upright > SLIGHT_LOSS && turned < upright - 0.01 && turned <= MOST_LOSS_TURNED;
        let (page, lost) = if is_turned { (size.turned(), turned) } else { (size, upright) };
        if let Art::Ready(picture) = &self.art
            && lost > SLIGHT_LOSS
        {
            let (Picture { location, width, height, .. }, lost) = (&**picture, lost * 100.0);
            let message =
                format!("{lost:.0}% of {location} is cut off: it is {width:.0} × {height:.0}, and the card is {size}");
            let hint = "give it the card's shape, or set size, orientation or picture-bleed in game.toml";
            job.report(Diagnostic::warning(message).hint(hint), self.origin);
        }
        let (page, mut items) = (Page::new(page, None, Outline::Rectangle), Vec::new());
        self.draw(job, &page, page.trim, &mut items);
        // Sheets stand a landscape card up by turning it clockwise, and this agrees with them.
        let transform = match (is_turned, size.is_landscape()) {
            (false, _) => return items,
            (true, false) => Affine::new([0.0, 1.0, -1.0, 0.0, size.width, 0.0]),
            (true, true) => Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, size.height]),
        };
        vec![Group { transform, ..Group::of(items) }.into()]
    }

    /// When it covers a card of that size.
    fn share_lost(&self, card: Size) -> f64 {
        let ratio = self.aspect() * (card.height + 2.0 * self.own_bleed) / (card.width + 2.0 * self.own_bleed);
        1.0 - ratio.min(ratio.recip())
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.art, Art::Missing(_))
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        match &self.art {
            Art::Ready(picture) => picture.width / picture.height,
            Art::Missing(_) => 1.0,
        }
    }

    pub fn draw(&self, job: &Job, page: &Page, frame: Rect, items: &mut Vec<Item>) {
        let picture = match &self.art {
            Art::Ready(picture) => picture,
            Art::Missing(name) => return placeholder(job, page, name, frame, items),
        };
        let whole = self.fitted(picture, frame.inflate(self.own_bleed, self.own_bleed));
        let window = whole.intersect(frame);
        if window.size().min_side() < 0.01 {
            return;
        }
        let dpi = (picture.width / whole.width()).min(picture.height / whole.height()) * INCH / page.scale;
        if !picture.is_vector() && !picture.is_pixel_art() && dpi.round() < LEAST_DPI {
            let message = format!("{} is {dpi:.0} dpi as placed, under {LEAST_DPI}", picture.location);
            let needed = [picture.width, picture.height].map(|pixels| (pixels * LEAST_DPI / dpi).ceil());
            let hint = format!(
                "it will look soft; use a picture of at least {} × {} pixels or, for pixel art, smooth = false",
                needed[0], needed[1]
            );
            job.report(Diagnostic::warning(message).hint(hint), self.origin);
        }
        items.push(Item::Image(Image {
            picture: picture.clone(),
            frame: whole,
            window: page.run_on(window),
            tint: self.tint,
        }));
    }

    /// Where the whole picture lies.
    fn fitted(&self, picture: &Picture, room: Rect) -> Rect {
        let (across, down) = (room.width() / picture.width, room.height() / picture.height);
        let scale = match self.fit {
            Fit::Stretch => return room,
            Fit::Cover => across.max(down),
            Fit::Contain => across.min(down),
        };
        let (width, height) = (picture.width * scale, picture.height * scale);
        let offset = |focus: Length, room: f64, own: f64| match self.fit {
            Fit::Cover => (room / 2.0 - focus.of(own)).min(0.0).max(room - own),
            _ => focus.of(room - own),
        };
        let x = room.x0 + offset(self.focus[0], room.width(), width);
        let y = room.y0 + offset(self.focus[1], room.height(), height);
        Rect::new(x, y, x + width, y + height)
    }
}

/// `None` if it is unknown or damaged, which is reported.
pub fn load_icon(job: &Job, name: &str, ink: Option<Color>, origin: Origin) -> Option<Arc<Picture>> {
    let file = job.design.icon(name).map_err(|fault| job.report(fault, origin)).ok()?;
    load(job, file, ink, origin)
}

fn load(job: &Job, file: &Location, ink: Option<Color>, origin: Origin) -> Option<Arc<Picture>> {
    // A side that has read a cell serves for no other card.
    if job.budget.left() < 0.0 {
        return None;
    }
    let loaded = job.pictures.load_as(origin.column.is_some(), file, ink.map(|ink| ink.0), &job.design.fonts);
    let picture = loaded.map_err(|fault| job.report(fault, origin)).ok()?;
    job.spend_on_reading(&picture, origin);
    picture.warnings.iter().for_each(|warning| job.report(warning.clone(), origin));
    Some(picture)
}

fn find_pulled(job: &Job, link: &str, origin: Origin) -> Option<Art> {
    let copy = pulled::find(link, &job.game.folder, &job.design.listings);
    if let Some(file) = copy.filter(|_| !job.game.ignores_pulled) {
        return load(job, &file, None, origin).map(Art::Ready);
    }
    let fault = Diagnostic::error(format!("the picture {link} has not been fetched")).of_kind(Kind::NotPulled);
    let fault =
        fault.about(link).hint("fetch it with `cardwright pull`, or save it in the game's folder and give its path");
    job.report(if origin.column.is_some() || job.game.ignores_pulled { fault.into_warning() } else { fault }, origin);
    Some(Art::Missing(link.to_owned()))
}

fn find(job: &Job, path: &str, origin: Origin) -> Option<Art> {
    if pulled::is_link(path) {
        return find_pulled(job, path, origin);
    }
    let written_in = origin.span.map(|span| span.file().parent());
    // In `'a.svg' if rare else 'b.svg'` a cell only chooses among the template's own pictures.
    let is_from_cell = origin.column.is_some_and(|column| {
        job.cell(column).trim() == path || !origin.span.is_some_and(|span| span.file_text().contains(path))
    });
    let (table, game) = (job.game.tables[job.card.table].file.parent(), job.game.folder.clone());
    let folders = if is_from_cell { [Some(table), Some(game), written_in] } else { [written_in, Some(game), None] };
    // A layer that was copied from a base still names the base's pictures.
    let bases = || job.design.template.files.iter().skip(1).filter(|_| !is_from_cell).map(Location::parent);
    let find_file = |path: &str| {
        let find_in = |folder: &Location| job.design.listings.find_file(folder, path);
        folders.iter().flatten().find_map(find_in).or_else(|| bases().find_map(|folder| find_in(&folder)))
    };
    let completed = || ["png", "jpg", "jpeg", "svg", "webp"].iter().find_map(|end| find_file(&format!("{path}.{end}")));
    if let Some(file) = find_file(path).or_else(|| (!is_picture_name(path)).then(completed)?) {
        return load(job, &file, None, origin).map(Art::Ready);
    }
    let expected = folders.iter().flatten().next()?.join(path);
    let fault = Diagnostic::error(format!("there is no picture \"{path}\"")).about(path);
    let fault = fault.hint(how_to_mend(job, &expected));
    job.report(if is_from_cell { fault.into_warning() } else { fault }, origin);
    Some(Art::Missing(path.to_owned()))
}

fn how_to_mend(job: &Job, expected: &Location) -> String {
    let near = job.design.listings.nearest_name(expected);
    format!("put it at {expected}{}", near.map(|name| format!("; or did you mean \"{name}\"?")).unwrap_or_default())
}
