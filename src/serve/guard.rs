//! Who may ask: this computer's own pages or, with `--lan`, whoever has the link.

use std::net::IpAddr;

use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};

use super::exchange::{Failure, Request};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";
const COOKIE_SECONDS: u32 = 30 * 24 * 60 * 60;

pub struct Guard {
    token: Option<String>,
    /// Browsers share cookies between ports, so each port has its own.
    cookie: String,
}

impl Guard {
    pub fn new(token: Option<String>, port: u16) -> Self {
        Self { token, cookie: format!("cardwright-{port}") }
    }

    /// Gives the cookie to set, if the token came in the link.
    pub fn admit(&self, request: &Request) -> Result<Option<(HeaderName, HeaderValue)>, Failure> {
        let refusal = |why: &str| Failure::new(StatusCode::FORBIDDEN, why);
        let host = request.header("host").filter(|host| self.is_own(host));
        let host = host.ok_or_else(|| refusal("this server answers only at the address that it printed"))?;
        if is_from_elsewhere(request, host) {
            return Err(refusal("this server answers only its own pages"));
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

    /// Any other name could be a stranger's that has been pointed at this computer.
    fn is_own(&self, host: &str) -> bool {
        let Some(host) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || self.token.is_some(),
            Err(_) => host.host().eq_ignore_ascii_case("localhost"),
        }
    }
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
