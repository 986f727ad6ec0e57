//! Where templates are looked for.

use crate::diagnostic::Diagnostic;
use crate::files::Location;

/// The folders to look in for one game, in order.
pub struct SearchPath(Vec<Location>);

impl SearchPath {
    pub fn for_game(folder: &Location) -> Self {
        let mut folders = vec![folder.clone(), folder.join("templates")];
        if folder.parent().name() == "cards" {
            folders.push(folder.join("../../templates"));
        }
        folders.extend([folder.working_folder().join("templates"), Location::embedded("templates")]);
        Self(folders)
    }

    /// `name` is as written in the file `naming`, if any. A name never finds that file itself while there is another,
    /// so a game's own `blade.toml` can extend the shipped `blade`.
    pub fn find(&self, name: &str, naming: Option<&Location>) -> Result<Location, Diagnostic> {
        let beside = naming.map(Location::parent);
        let folders = || beside.iter().chain(&self.0);
        let files = match name.to_lowercase().ends_with(".toml") {
            true => vec![name.to_owned()],
            false => vec![format!("{name}.toml"), format!("{name}/template.toml")],
        };
        let candidates = folders().flat_map(|folder| files.iter().filter_map(|file| folder.find_file(file)));
        let mut itself = None;
        for file in candidates.filter(|file| file.name() != "game.toml") {
            if Some(&file) != naming {
                return Ok(file);
            }
            itself = Some(file);
        }
        itself.ok_or_else(|| {
            let mut known: Vec<String> = folders().flat_map(template_names).collect();
            known.sort();
            known.dedup();
            Diagnostic::error(format!("there is no template \"{name}\"")).suggest(name, known)
        })
    }
}

fn template_names(folder: &Location) -> Vec<String> {
    let stems = |folder: &Location| {
        let files = folder.list().into_iter().filter(|file| file.extension() == "toml");
        files.map(|file| file.stem()).filter(|stem| !matches!(&**stem, "game" | "Cargo")).collect::<Vec<_>>()
    };
    let mut names = stems(folder);
    for inner in folder.list().iter().filter(|inner| inner.join("template.toml").is_file()) {
        let name = |stem: String| if stem == "template" { inner.name() } else { format!("{}/{stem}", inner.name()) };
        names.extend(stems(inner).into_iter().map(name));
    }
    names
}
