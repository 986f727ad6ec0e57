//! Who may ask: this computer's own pages or, with `--lan`, whoever has the link. Only the first may touch files.

use std::net::{IpAddr, SocketAddr};

use axum::extract::ConnectInfo;
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};

use super::Listener;
use super::exchange::{Failure, Request};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";
const COOKIE_SECONDS: u32 = 30 * 24 * 60 * 60;

pub struct Guard {
    token: Option<String>,
    /// Browsers share cookies between ports, so each port has its own.
    cookie: String,
    /// Where this computer reaches the server, and so where its requests come from.
    own: IpAddr,
}

impl Guard {
    pub fn new(listener: &Listener) -> Self {
        Self { token: listener.token.clone(), cookie: format!("cardwright-{}", listener.port), own: listener.own }
    }

    /// Gives the cookie to set, if the token came in the link.
    pub fn admit(&self, request: &Request) -> Result<Option<(HeaderName, HeaderValue)>, Failure> {
        let refusal = |why: &str| Failure::new(StatusCode::FORBIDDEN, why);
        let host = request.header("host").filter(|host| self.is_own(host));
        let host = host.ok_or_else(|| refusal("this server answers only at the address that it printed"))?;
        if is_from_elsewhere(request, host) {
            return Err(refusal("this server answers only its own pages"));
        }
        if is_for_own_page(request) && !self.is_this_computer(request) {
            let hint = "use the page on the computer that Cardwright runs on";
            return Err(refusal("another device may not write files or list folders").hint(hint.to_owned()));
        }
        let Some(token) = &self.token else { return Ok(None) };
        // Hashes compare in constant time.
        let is_right = |given: &str| blake3::hash(given.as_bytes()) == blake3::hash(token.as_bytes());
        if request.query("token").is_some_and(|given| is_right(&given)) {
            let cookie = format!("{}={token}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax", self.cookie);
            return Ok(cookie.parse().ok().map(|cookie| (header::SET_COOKIE, cookie)));
        }
        let mut cookies =
            request.header("cookie").unwrap_or_default().split(';').filter_map(|pair| pair.split_once('='));
        if cookies.any(|(name, value)| name.trim() == self.cookie && is_right(value.trim())) {
            return Ok(None);
        }
        let hint = "open the link, or scan the code, that it printed when it last started; your games are kept";
        Err(refusal("this server needs its secret link").hint(hint.to_owned()))
    }

    /// Whether it came from this computer, to the address that this computer was given. A phone's does neither.
    pub fn is_this_computer(&self, request: &Request) -> bool {
        let is_here = |address: IpAddr| address.is_loopback() || address == self.own;
        let sender = request.head.extensions.get::<ConnectInfo<SocketAddr>>();
        let host = request.header("host").and_then(|host| host.parse::<Authority>().ok());
        sender.is_some_and(|sender| is_here(sender.ip()))
            && host.is_some_and(|host| address_in(&host).is_none_or(is_here))
    }

    /// Any other name could be a stranger's that has been pointed at this computer.
    fn is_own(&self, host: &str) -> bool {
        let Some(host) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        match address_in(&host) {
            Some(address) => address.is_loopback() || self.token.is_some(),
            None => host.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

/// `None` for a name.
fn address_in(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

/// The routes that write files or list folders. A new one needs only to be put under `/api/own/`.
pub fn is_for_own_page(request: &Request) -> bool {
    matches!(request.segments()[..], ["api", "own", ..] | ["api", "games", _, "build", _] | ["files", ..])
}

/// Another site may link to the two pages, and do nothing else.
fn is_from_elsewhere(request: &Request, host: &str) -> bool {
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(format!("http://{host}").as_bytes());
    let is_a_page = request.head.method == Method::GET && matches!(request.segments()[..], [] | ["referee"]);
    let is_foreign = matches!(request.header("sec-fetch-site"), Some("cross-site" | "same-site"));
    !request.head.headers.get_all(header::ORIGIN).iter().all(is_own) || is_foreign && !is_a_page
}

/// Tells the browser to load nothing from elsewhere, and to let no other site use the answer.
pub fn fence(headers: &mut HeaderMap) {
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
}
