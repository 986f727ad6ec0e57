//! Every address that is served.
//!
//! A route that writes files or lists folders goes under `/api/own/`, which `guard.rs` keeps for this computer's own page.

use super::api::{self, balance, cards, changes, files, folders, jobs, new_game, pictures, start};
use super::exchange::{Answer, Failure, Request, json};
use super::{Site, pages, referee};
use crate::assets::installed_families;
use crate::commands::live::Framing;
use crate::progress::Progress;

pub fn answer(site: &Site, request: &Request, job: &dyn Progress) -> Answer {
    let (live, matches) = (&site.live, &site.matches);
    let game = |name: &str| {
        let game = live.game(name).ok_or(Failure::not_found("game"))?;
        match request.query("language").filter(|code| !code.is_empty()).or(site.arrival.language.clone()) {
            Some(code) => live.in_language(game, &code).map_err(Failure::from),
            None => Ok(game),
        }
    };
    let method = if request.head.method == "HEAD" { "GET" } else { request.head.method.as_str() };
    let (after, since) = (request.query("after"), request.query("since"));
    match (method, &request.segments()[..]) {
        ("GET", []) if live.games().is_empty() => pages::file("start/index.html"),
        ("GET", ["start"]) => pages::file("start/index.html"),
        ("GET", []) => pages::file("designer/index.html"),
        ("GET", ["referee"]) => pages::file("referee/index.html"),
        ("GET", ["pages", "heading.otf"]) => pages::heading_font(),
        ("GET", ["pages", path @ ..]) => pages::file(&path.join("/")),
        ("GET", ["pictures", hash, "small.jpg"]) => pictures::picture(live, hash, Framing::Small)
            .or_else(|failure| referee::kept_picture(matches, hash).ok_or(failure)),
        ("GET", ["pictures", hash, "large.jpg"]) => pictures::picture(live, hash, Framing::Large),
        ("GET", ["files", name, path @ ..]) => files::download(live, &*game(name)?, &path.join("/"), job),
        ("GET", ["records", id]) => referee::download(matches, id),

        ("GET", ["api", "site"]) => Ok(json(&api::site::overview(site, request))),
        ("GET", ["api", "jobs", name]) => Ok(json(&site.jobs.find(name).as_deref())),
        ("GET", ["api", "guides", hash]) => pictures::guides(live, hash),
        ("GET", ["api", "games", name]) => Ok(cards::list(&*game(name)?, after.as_deref(), since.as_deref())),
        ("GET", ["api", "games", name, "changes"]) => changes::list(&*game(name)?, since.as_deref()),
        ("POST", ["api", "games", name, "simulate"]) => {
            Ok(json(&balance::simulate(live, &*game(name)?, request.json()?, job)?))
        }
        ("POST", ["api", "games", name, "odds"]) => Ok(json(&balance::odds(&*game(name)?, &request.json()?)?)),
        ("POST", ["api", "games", name, "build", part]) => files::build(live, &*game(name)?, part, job),

        ("GET", ["api", "own", "start"]) => Ok(json(&start::start(live, &site.arrival))),
        ("POST", ["api", "own", "cover"]) => Ok(json(&start::cover(live, request.json()?)?)),
        ("POST", ["api", "own", "open"]) => Ok(json(&start::open(live, request.json()?)?)),
        ("POST", ["api", "own", "folder"]) => Ok(json(&folders::list(request.json()?)?)),
        ("POST", ["api", "own", "dropped"]) => Ok(json(&folders::find(&request.json()?))),
        ("POST", ["api", "own", "sheet"]) => Ok(json(&site.fetched.add(request.json()?)?)),
        ("POST", ["api", "own", "survey"]) => Ok(json(&new_game::survey(&request.json()?))),
        ("POST", ["api", "own", "preview"]) => Ok(json(&new_game::preview(live, &request.json()?)?)),
        ("POST", ["api", "own", "new"]) => Ok(json(&new_game::make(live, &request.json()?)?)),
        ("POST", ["api", "own", "copy"]) => Ok(json(&new_game::copy(live, request.json()?)?)),
        ("GET", ["api", "own", "games", name, "desk"]) => Ok(json(&jobs::desk(site, &*game(name)?))),
        ("POST", ["api", "own", "games", name, "jobs", kind]) => jobs::run(site, &*game(name)?, kind, request, job),
        ("GET" | "POST", ["api", "own", "games", name, "push"]) => {
            let game = live.game(name).ok_or(Failure::not_found("game"))?;
            if method == "POST" {
                site.switches.set(live, game.clone(), &request.json()?)?;
            }
            Ok(json(&site.switches.report(&game)))
        }
        ("GET", ["api", "own", "files", id, _]) => site.offers.download(id),
        ("POST", ["api", "own", "show", id]) => site.offers.show(id),
        ("POST", ["api", "own", "quit"]) => {
            site.quit.notify_one();
            Ok(json(&()))
        }

        ("GET", ["design"]) => pages::file("editor/index.html"),
        ("GET", ["pictures", hash, "draft.jpg"]) => api::design::picture(&site.studio, hash, request),
        ("GET", ["api", "own", "fonts"]) => Ok(json(&installed_families())),
        ("POST", ["api", "own", "design", name, action]) => {
            api::design::answer(&site.studio, &*game(name)?, action, request)
        }

        ("GET", ["api", "referee"]) => referee::lobby(site, request),
        ("POST", ["api", "referee", "check"]) => Ok(referee::check(matches, request)),
        ("POST", ["api", "referee", "text"]) => Ok(json(&request.text())),
        ("POST", ["api", "referee", "start"]) => referee::start(site, request),
        ("POST", ["api", "referee", "adopt"]) => referee::at_rest(site, matches.adopt(&request.text())?),
        ("GET", ["api", "records", id]) => referee::show(site, id, request),
        ("POST", ["api", "records", id]) => referee::act(site, id, request),
        ("POST", ["api", "records", id, "rematch"]) => referee::at_rest(site, matches.rematch(id)?),
        ("POST", ["api", "records", id, "restore"]) => referee::restore(site, id, request),
        ("DELETE", ["api", "records", id]) => Ok(json(&matches.remove(id)?)),
        _ => Err(Failure::not_found("page")),
    }
}
