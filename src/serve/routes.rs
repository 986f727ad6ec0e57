//! Every address that is served.

use qrcode::{Color, QrCode};
use serde_json::{Value, json};

use super::exchange::{Answer, Ask, Failure, json};
use super::{Site, balance, cards, output, pages, referee};
use crate::commands::live::Framing;

pub fn answer(site: &Site, ask: &Ask) -> Answer {
    let (live, matches) = (&*site.live, &site.matches);
    let game = |name: &str| live.games.iter().find(|game| game.name == name).ok_or(Failure::not_found("game"));
    let method = if ask.head.method == "HEAD" { "GET" } else { ask.head.method.as_str() };
    match (method, &ask.segments()[..]) {
        ("GET", []) => pages::file("designer/index.html"),
        ("GET", ["referee"]) => pages::file("referee/index.html"),
        ("GET", ["pages", "heading.otf"]) => pages::heading_font(),
        ("GET", ["pages", path @ ..]) => pages::file(&path.join("/")),
        ("GET", ["pictures", hash, "small.jpg"]) => cards::picture(live, hash, Framing::Small)
            .or_else(|failure| referee::kept_picture(matches, hash).ok_or(failure)),
        ("GET", ["pictures", hash, "large.jpg"]) => cards::picture(live, hash, Framing::Large),
        ("GET", ["files", name, path @ ..]) => output::download(live, game(name)?, &path.join("/")),
        ("GET", ["records", id]) => referee::download(matches, id),

        ("GET", ["api", "site"]) => Ok(json(&overview(site))),
        ("GET", ["api", "guides", hash]) => cards::guides(live, hash),
        ("GET", ["api", "games", name]) => Ok(cards::list(game(name)?, ask)),
        ("GET", ["api", "games", name, "changes"]) => balance::changes(game(name)?, ask),
        ("POST", ["api", "games", name, "simulate"]) => balance::simulate(live, game(name)?, ask),
        ("POST", ["api", "games", name, "build", part]) => output::build(live, game(name)?, part),

        ("GET", ["api", "referee"]) => referee::lobby(site, ask),
        ("POST", ["api", "referee", "check"]) => Ok(referee::check(matches, ask)),
        ("POST", ["api", "referee", "start"]) => referee::start(site, ask),
        ("POST", ["api", "referee", "adopt"]) => referee::adopt(site, ask),
        ("GET", ["api", "records", id]) => referee::show(site, id, ask),
        ("POST", ["api", "records", id]) => referee::act(site, id, ask),
        ("POST", ["api", "records", id, "rematch"]) => referee::rematch(site, id),
        ("POST", ["api", "records", id, "restore"]) => referee::restore(site, id, ask),
        ("DELETE", ["api", "records", id]) => referee::remove(matches, id),
        _ => Err(Failure::not_found("page")),
    }
}

fn overview(site: &Site) -> Value {
    let phone = site.phone_link.as_ref().and_then(|link| {
        let code = QrCode::new(link).ok()?;
        let dark: Vec<bool> = code.to_colors().into_iter().map(|module| module == Color::Dark).collect();
        Some(json!({ "link": link, "code": dark.chunks(code.width()).collect::<Vec<_>>() }))
    });
    json!({ "games": site.live.games.iter().map(|game| &game.name).collect::<Vec<_>>(), "phone": phone })
}
