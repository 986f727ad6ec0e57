//! Embeds `cards/`, `templates/` and the fonts, so that the binary works from any folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |variable: &str| env::var_os(variable).map(PathBuf::from).ok_or(io::ErrorKind::NotFound);
    let (root, out) = (folder("CARGO_MANIFEST_DIR")?, folder("OUT_DIR")?);
    let mut files = BTreeMap::new();
    for name in ["cards", "templates"] {
        println!("cargo::rerun-if-changed={name}");
        gather(&root.join(name), name, &mut files)?;
    }
    for (index, font) in fonts().enumerate() {
        let path = out.join(format!("font-{index}"));
        fs::write(&path, font)?;
        files.insert(format!("fonts/{index:02}.otf"), path);
    }
    let entries: String = files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),\n")).collect();
    fs::write(out.join("embedded.rs"), format!("&[\n{entries}]"))?;
    if env::var_os("CARGO_CFG_WINDOWS").is_some() { describe_to_windows() } else { Ok(()) }
}

/// The icon, the version, and leave to use long paths.
fn describe_to_windows() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/windows");
    let mut resource = winresource::WindowsResource::new();
    resource.set("ProductName", "Cardwright").set("FileDescription", "Cardwright");
    resource.set_icon("src/windows/icon.ico").set_manifest_file("src/windows/manifest.xml").compile()
}

fn gather(folder: &Path, prefix: &str, files: &mut BTreeMap<String, PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(['.', '~']) {
            continue;
        }
        if entry.path().is_dir() {
            gather(&entry.path(), &format!("{prefix}/{name}"), files)?;
        } else {
            files.insert(format!("{prefix}/{name}"), entry.path());
        }
    }
    Ok(())
}

/// In the order in which missing characters are looked for.
fn fonts() -> impl Iterator<Item = &'static [u8]> {
    let family = b"LibertinusSerif-";
    let libertinus = typst_assets::fonts().filter(move |font| font.windows(family.len()).any(|bytes| bytes == family));
    use dejavu::sans;
    libertinus.chain([sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()])
}
