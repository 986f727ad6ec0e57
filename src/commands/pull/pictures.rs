//! Fetches the pictures that a game gives by link, into its folder.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

use super::backup;
use super::fetch_picture::{Fetcher, ending_of};
use crate::commands::threads::locked;
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Place, Result};
use crate::files::{Listings, Location, Written, pulled};
use crate::game::{Game, asked_languages};
use crate::layout::lay_out;
use crate::progress::Progress;
use crate::table::is_picture_link;

/// As many as a browser asks of one site.
const AT_ONCE: usize = 6;

pub struct Picture {
    pub link: String,
    pub file: Location,
    pub written: Written,
}

/// A link, and where it is first given.
pub struct Wanted {
    link: String,
    place: Place,
    card: Option<String>,
}

/// The cells that look like links to pictures, and any other link that a template draws in some language.
pub fn wanted(location: &Location) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    for language in asked_languages(location, Some("all")) {
        let mut game = Game::open_in(location, language.as_deref())?;
        game.ignores_pulled = true;
        wanted.extend(language.is_none().then(|| in_cells(&game)).into_iter().flatten());
        let drawn =
            |fault: Diagnostic| Some(Wanted { link: fault.cause.text?, place: *fault.place?, card: fault.card });
        let faults = lay_out(&game, false, None, &()).faults.0;
        wanted.extend(faults.into_iter().filter(|fault| fault.kind == Kind::NotPulled).filter_map(drawn));
    }
    let mut seen = HashSet::new();
    wanted.retain(|it| seen.insert(it.link.trim().to_owned()));
    Ok(wanted)
}

fn in_cells(game: &Game) -> impl Iterator<Item = Wanted> {
    game.cards.iter().flat_map(move |card| {
        let columns = game.tables[card.table].roles.links.columns();
        let is_wanted = move |(column, cell): &(usize, &String)| {
            is_picture_link(cell) || pulled::is_link(cell) && columns.contains(&Some(*column))
        };
        card.cells.iter().enumerate().filter(is_wanted).map(|(column, cell)| Wanted {
            link: cell.clone(),
            place: game.place(card, Some(column)),
            card: Some(card.id.clone()),
        })
    })
}

/// A link that fails goes into `faults`, and keeps any copy that it has.
pub fn fetch(
    wanted: &[Wanted],
    folder: &Location,
    timeout: Duration,
    progress: &dyn Progress,
    faults: &mut Diagnostics,
) -> Result<Vec<Picture>> {
    let (fetcher, listings, receipt) = (Fetcher::new(timeout), Listings::default(), Mutex::new(()));
    let mut queue: Vec<_> = wanted.iter().map(|it| (it, pulled::find(&it.link, folder, &listings))).collect();
    // A site that gives only so many pictures a minute then gives new ones each time.
    queue.sort_by_key(|(_, old)| old.is_some());
    let fetch_one = |Wanted { link, .. }: &Wanted, old: &Option<Location>| {
        let bytes = fetcher.fetch(link)?;
        let ending = ending_of(link, &bytes)?;
        // An old copy of another format would go on being drawn, so it lends its name. Pictures are read by content.
        let file = old.clone().unwrap_or_else(|| folder.join(&pulled::path(link, ending)));
        let path = file.on_disk().ok_or_else(|| Diagnostic::error("a built-in game cannot change"))?;
        let _turn = locked(&receipt);
        let written = backup::replace(folder, path, &bytes)?;
        Ok(Picture { link: link.clone(), file, written })
    };
    progress.add_total(queue.len());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build();
    let threads = threads.map_err(|error| Diagnostic::error(format!("cannot start fetching: {error}")))?;
    let mut results: HashMap<&str, _> = threads.install(|| {
        let left = queue.iter().take_while(|_| progress.check_stopped().is_ok()).par_bridge();
        let results = left.map(|(it, old)| (&*it.link, fetch_one(it, old).map_err(|why| placed(why, it, old))));
        results.inspect(|_| progress.step()).collect()
    });
    progress.check_stopped()?;
    Ok(wanted.iter().filter_map(|it| faults.keep(results.remove(&*it.link)?)).collect())
}

fn placed(why: Diagnostic, wanted: &Wanted, old: &Option<Location>) -> Diagnostic {
    let kept = if old.is_some() { "; its earlier copy is kept" } else { "" };
    let message = format!("cannot fetch {}: {}{kept}", wanted.link, why.message);
    Diagnostic { message, card: wanted.card.clone(), ..why.at(wanted.place.clone()) }
}
