//! A request as the routes see it, and the answers that they give.

use std::pin::Pin;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::api::faults::Fault;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};

pub type Answer = Result<Response, Failure>;

pub struct Request {
    pub head: Parts,
    pub body: Bytes,
    segments: Vec<String>,
}

impl Request {
    pub fn new(head: Parts) -> Self {
        let segments = head.uri.path().split('/').filter(|segment| !segment.is_empty()).map(decoded).collect();
        Self { head, segments, body: Bytes::new() }
    }

    pub fn segments(&self) -> Vec<&str> {
        self.segments.iter().map(String::as_str).collect()
    }

    pub fn query(&self, name: &str) -> Option<String> {
        let mut pairs = self.head.uri.query()?.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| *key == name).map(|(_, value)| decoded(value))
    }

    /// `None` unless it is there exactly once.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut values = self.head.headers.get_all(name).iter();
        values.next().filter(|_| values.next().is_none())?.to_str().ok()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Failure::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {error}")))
    }

    pub fn text(&self) -> String {
        crate::files::decode_text(&self.body).into_owned()
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Reads a body to its end, and keeps none of it.
pub async fn discard(mut body: Body) {
    while let Some(Ok(_)) = std::future::poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
}

pub fn json(value: &impl Serialize) -> Response {
    file("answer.json", serde_json::to_vec(value).unwrap_or_default())
}

/// `name` tells its type.
pub fn file(name: &str, content: impl Into<Body>) -> Response {
    let kind = match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "pdf" => "application/pdf",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "otf" => "font/otf",
        _ => "application/octet-stream",
    };
    ([(CONTENT_TYPE, kind)], content.into()).into_response()
}

/// For what is named by its content.
pub fn lasting(name: &str, content: impl Into<Body>) -> Response {
    ([(CACHE_CONTROL, "private, max-age=86400, immutable")], file(name, content)).into_response()
}

pub fn download(name: &str, content: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    ([(CONTENT_DISPOSITION, disposition)], file(name, content)).into_response()
}

#[derive(Serialize)]
pub struct Failure {
    #[serde(skip)]
    status: StatusCode,
    message: String,
    hint: Option<String>,
    /// The errors that `message` tells of, one by one.
    faults: Vec<Fault>,
    /// The rule that a move broke.
    pub rule: Option<crate::rules::Text>,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), hint: None, faults: Vec::new(), rule: None }
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    pub fn hint(self, hint: impl Into<Option<String>>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn into_json(self) -> Response {
        (self.status, json(&self)).into_response()
    }

    pub fn into_text(self) -> Response {
        let hint = self.hint.map_or(String::new(), |hint| format!(": {hint}"));
        (self.status, file("refusal.txt", format!("Cardwright: {}{hint}.\n", self.message))).into_response()
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        let failure = match &faults.0[..] {
            [only] if only.place.is_none() => {
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, &only.message).hint(only.hint.clone())
            }
            _ => Self::new(StatusCode::UNPROCESSABLE_ENTITY, faults.to_string().trim_end()),
        };
        Self { faults: Fault::list(faults.0.iter().filter(|fault| fault.severity == Severity::Error)), ..failure }
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Diagnostics::from(fault).into()
    }
}
