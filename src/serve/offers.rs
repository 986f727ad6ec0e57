//! The files and folders that a page has been told of. It can download or open these, and can name no other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use axum::http::HeaderValue;
use axum::http::header::CONTENT_SECURITY_POLICY;
use serde::Serialize;

use super::exchange::{self, Answer, Failure, json};
use crate::commands::live::folders::whole;
use crate::commands::threads::locked;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::files::Location;

#[derive(Default)]
pub struct Offers(Mutex<HashMap<String, PathBuf>>);

#[derive(Serialize)]
pub struct Offer {
    id: String,
    path: String,
}

impl Offers {
    pub fn add(&self, path: &Path) -> Offer {
        let path = whole(path);
        let offer = Offer { id: Digest::of(&*path.to_string_lossy()).to_string(), path: path.display().to_string() };
        locked(&self.0).insert(offer.id.clone(), path);
        offer
    }

    fn find(&self, id: &str) -> Result<PathBuf, Failure> {
        locked(&self.0).get(id).cloned().ok_or(Failure::not_found("file"))
    }

    pub fn download(&self, id: &str) -> Answer {
        let file = Location::disk(self.find(id)?);
        if file.extension() != "pdf" {
            return Ok(exchange::download(&file.name(), file.read(u64::MAX)?));
        }
        // The pages' own policy would keep out the browser's PDF viewer.
        let mut shown = exchange::file(&file.name(), file.read(u64::MAX)?);
        shown.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static("frame-ancestors 'none'"));
        Ok(shown)
    }

    /// Has the computer open it in its usual program.
    pub fn show(&self, id: &str) -> Answer {
        let path = self.find(id)?;
        let fault =
            || Diagnostic::error("no program on this computer would open it").hint(format!("it is {}", path.display()));
        open::that_detached(&path).map(|()| json(&())).map_err(|_| fault().into())
    }
}
