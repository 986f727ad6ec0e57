//! The files of a site, by their addresses within it.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::ledger::Output;

pub struct Files<'a>(pub &'a Output);

impl Files<'_> {
    /// Gives an address that changes with the text, so that no browser mixes an old file with a new page.
    pub fn put(&self, name: &str, text: &str) -> Result<String, Diagnostic> {
        self.0.put(&format!("site/{name}"), text.as_bytes())?;
        Ok(format!("{name}?{:.8}", Digest::of(text).to_string()))
    }

    /// A script that hands `value` to its own element.
    pub fn data(&self, name: &str, value: &impl Serialize) -> Result<String, Diagnostic> {
        // It stays text even if a host serves the file as HTML, or somebody pastes it into a page.
        let json = serde_json::to_string(value).expect("every key is text").replace('<', "\\u003c");
        self.put(name, &format!("document.currentScript.data = {json};\n"))
    }

    /// Has `make` make it, unless the last run made it from the same `source`.
    pub fn ensure(
        &self,
        name: &str,
        source: Digest,
        make: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.0.ensure(&format!("site/{name}"), crate::build::source(("site", source)), make)
    }
}
