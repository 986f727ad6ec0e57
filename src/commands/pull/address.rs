//! The addresses that `pull` may ask: Google's, and this computer's for a stand-in.

use ureq::http::Uri;

use crate::diagnostic::Diagnostic;

/// The address at which the sheet behind a sharing link is exported as `format`.
pub fn export(link: &str, format: &str) -> Result<Uri, Diagnostic> {
    let fault = || {
        Diagnostic::error("this is not a Google Sheet's link")
            .hint("in the sheet choose Share, then Copy link: it begins https://docs.google.com/spreadsheets/d/")
    };
    let link = link.trim();
    let link = if link.contains("://") { link.to_owned() } else { format!("https://{link}") };
    let (site, path) = link.split_once("/spreadsheets/").ok_or_else(fault)?;
    let mut parts = path.split(['/', '?', '#']).skip_while(|part| *part != "d").skip(1);
    let mut address = match (parts.next(), parts.next()) {
        (Some("e"), Some(published)) => format!("{site}/spreadsheets/d/e/{published}/pub?output={format}"),
        (Some(id), _) if !id.is_empty() => format!("{site}/spreadsheets/d/{id}/export?format={format}"),
        _ => return Err(fault()),
    };
    // A workbook comes whole; text holds one tab.
    let wanted: &[&str] = if format == "csv" { &["gid=", "resourcekey="] } else { &["resourcekey="] };
    for key in wanted {
        address.extend(path.rsplit(['?', '#', '&']).find(|pair| pair.starts_with(key)).map(|pair| format!("&{pair}")));
    }
    address
        .parse()
        .ok()
        .filter(|uri| is_local(uri) || is_google(uri) && uri.host() == Some("docs.google.com"))
        .ok_or_else(fault)
}

/// Where a redirection from `from` leads, if it stays with the same people.
pub fn redirected(from: &Uri, location: &str) -> Option<Uri> {
    let to: Uri = match location.starts_with('/') {
        true => format!("{}://{}{location}", from.scheme()?, from.authority()?).parse().ok()?,
        false => location.parse().ok()?,
    };
    (if is_local(from) { is_local(&to) } else { is_google(&to) }).then_some(to)
}

pub fn is_local(uri: &Uri) -> bool {
    uri.scheme_str() == Some("http") && matches!(uri.host(), Some("127.0.0.1" | "localhost" | "[::1]"))
}

fn is_google(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or("");
    uri.scheme_str() == Some("https") && (host.ends_with(".google.com") || host.ends_with(".googleusercontent.com"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHEETS: &str = "https://docs.google.com/spreadsheets";

    #[test]
    fn each_kind_of_link_has_its_export() {
        for (link, format, address) in [
            ("d/A1/edit?usp=sharing", "csv", "d/A1/export?format=csv"),
            ("u/0/d/A1/edit?gid=1#gid=7", "csv", "d/A1/export?format=csv&gid=7"),
            ("d/A1/edit#gid=7", "xlsx", "d/A1/export?format=xlsx"),
            ("d/e/B2/pubhtml?gid=3&single=true", "csv", "d/e/B2/pub?output=csv&gid=3"),
        ] {
            assert_eq!(export(&format!("{SHEETS}/{link}"), format).unwrap().to_string(), format!("{SHEETS}/{address}"));
        }
    }

    #[test]
    fn other_sites_are_never_named() {
        assert!(export("https://sheets.invalid/spreadsheets/d/A1/edit", "csv").is_err());
        let from = export(&format!("{SHEETS}/d/A1"), "csv").unwrap();
        assert!(redirected(&from, "https://doc-1.googleusercontent.com/x").is_some());
        assert!(redirected(&from, "https://google.com.invalid/x").is_none());
    }
}
