//! The games, templates and fonts that build.rs puts in the binary.

/// Paths with `/`, sorted, and their bytes.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub fn read(path: &str) -> Option<&'static [u8]> {
    FILES.binary_search_by_key(&path, |(name, _)| name).ok().map(|index| FILES[index].1)
}

/// Those that begin with `start`.
pub fn paths_from(start: &str) -> impl Iterator<Item = &str> {
    FILES.iter().map(|(path, _)| *path).filter(move |path| path.starts_with(start))
}
