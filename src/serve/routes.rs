//! Every address that is served.
//!
//! A route that writes files or lists folders goes under `/api/own/`, which `guard.rs` keeps for this computer's own page.

use super::api::{self, balance, cards, changes, files, pictures};
use super::exchange::{Answer, Failure, Request, json};
use super::{Site, pages, referee};
use crate::commands::live::Framing;
use crate::progress::Progress;

pub fn answer(site: &Site, request: &Request, job: &dyn Progress) -> Answer {
    let (live, matches) = (&*site.live, &site.matches);
    let game = |name: &str| live.game(name).ok_or(Failure::not_found("game"));
    let method = if request.head.method == "HEAD" { "GET" } else { request.head.method.as_str() };
    let (after, since) = (request.query("after"), request.query("since"));
    match (method, &request.segments()[..]) {
        ("GET", []) => pages::file("designer/index.html"),
        ("GET", ["referee"]) => pages::file("referee/index.html"),
        ("GET", ["pages", "heading.otf"]) => pages::heading_font(),
        ("GET", ["pages", path @ ..]) => pages::file(&path.join("/")),
        ("GET", ["pictures", hash, "small.jpg"]) => pictures::picture(live, hash, Framing::Small)
            .or_else(|failure| referee::kept_picture(matches, hash).ok_or(failure)),
        ("GET", ["pictures", hash, "large.jpg"]) => pictures::picture(live, hash, Framing::Large),
        ("GET", ["files", name, path @ ..]) => files::download(live, &*game(name)?, &path.join("/"), job),
        ("GET", ["records", id]) => referee::download(matches, id),

        ("GET", ["api", "site"]) => Ok(json(&api::site::overview(live, site.phone_link.as_deref()))),
        ("GET", ["api", "jobs", name]) => Ok(json(&site.jobs.find(name).as_deref())),
        ("GET", ["api", "guides", hash]) => pictures::guides(live, hash),
        ("GET", ["api", "games", name]) => Ok(cards::list(&*game(name)?, after.as_deref(), since.as_deref())),
        ("GET", ["api", "games", name, "changes"]) => changes::list(&*game(name)?, since.as_deref()),
        ("POST", ["api", "games", name, "simulate"]) => {
            Ok(json(&balance::simulate(live, &*game(name)?, request.json()?, job)?))
        }
        ("POST", ["api", "games", name, "build", part]) => files::build(live, &*game(name)?, part, job),

        ("GET", ["api", "referee"]) => referee::lobby(site, request),
        ("POST", ["api", "referee", "check"]) => Ok(referee::check(matches, request)),
        ("POST", ["api", "referee", "text"]) => Ok(json(&request.text())),
        ("POST", ["api", "referee", "start"]) => referee::start(site, request),
        ("POST", ["api", "referee", "adopt"]) => referee::adopt(site, request),
        ("GET", ["api", "records", id]) => referee::show(site, id, request),
        ("POST", ["api", "records", id]) => referee::act(site, id, request),
        ("POST", ["api", "records", id, "rematch"]) => referee::rematch(site, id),
        ("POST", ["api", "records", id, "restore"]) => referee::restore(site, id, request),
        ("DELETE", ["api", "records", id]) => referee::remove(matches, id),
        _ => Err(Failure::not_found("page")),
    }
}
