//! The finished designs that a new game can start with. Each is two files in `templates/designs/`.

use super::{Content, Plan, copy_folder};
use crate::diagnostic::Diagnostic;
use crate::files::{Location, MB};

#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Design {
    /// As in `new --design NAME`.
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
}

pub static DESIGNS: [Design; 7] = [
    Design {
        name: "fantasy",
        title: "Fantasy frame",
        description: "A gilded frame and parchment, for duelling and adventure games",
    },
    Design {
        name: "full-art",
        title: "Full art",
        description: "The picture fills the card, and the words lie over it",
    },
    Design {
        name: "euro",
        title: "Clean euro",
        description: "Cream paper and flat colour, for deck builders and engine builders",
    },
    Design { name: "party", title: "Party text", description: "Big bold words, for prompts, questions and dares" },
    Design {
        name: "playing",
        title: "Playing cards",
        description: "Corner indices, pips and courts, with the usual suits or your own",
    },
    Design {
        name: "stats",
        title: "Photo and stats",
        description: "A photograph over a table of figures, for trumps and sports cards",
    },
    Design {
        name: "sci-fi",
        title: "Science fiction",
        description: "Dark panels and lit edges, for ships and hackers",
    },
];

impl Design {
    /// By its name or its title, whatever the letter case and spacing.
    pub fn named(name: &str) -> Result<&'static Self, Diagnostic> {
        let is = |known: &str| crate::table::heading_key(known) == crate::table::heading_key(name);
        DESIGNS.iter().find(|design| is(design.name) || is(design.title)).ok_or_else(|| {
            Diagnostic::error(format!("there is no design \"{name}\"")).suggest(name, DESIGNS.iter().map(|it| it.name))
        })
    }

    /// That of its titles, as a template writes it.
    pub(super) fn font(&self) -> &'static str {
        match self.name {
            "fantasy" => r#"["Cinzel", "Libertinus Serif"]"#,
            "euro" | "playing" => r#"["Fraunces", "Libertinus Serif"]"#,
            "party" => r#"["Rubik", "DejaVu Sans"]"#,
            "sci-fi" => r#"["Oxanium", "DejaVu Sans"]"#,
            _ => r#"["Barlow Condensed", "DejaVu Sans"]"#,
        }
    }

    pub(super) fn back(&self) -> Result<String, Diagnostic> {
        source(&format!("{}-back", self.name))
    }
}

fn folder() -> Location {
    Location::embedded("templates/designs")
}

pub(super) fn source(name: &str) -> Result<String, Diagnostic> {
    Ok(folder().join(&format!("{name}.toml")).read_text(MB)?.replace('\r', ""))
}

/// Adds the emblems, and the fonts and pictures that the planned templates name. The user's own files win.
pub(super) fn plan_assets(plan: &mut Plan) {
    let text = |content: &Content| if let Content::Text(text) = content { text.clone() } else { String::new() };
    let templates = plan.values().map(text).collect::<String>().replace(' ', "");
    let mut assets = Plan::new();
    for name in ["icons/", "fonts/", "frames/"] {
        copy_folder(&folder().join(name), name, &mut assets);
    }
    let is_wanted = |path: &str| match path.strip_prefix("fonts/").and_then(|file| file.split_once('-')) {
        Some((family, _)) => templates.contains(&format!("\"{family}\"")),
        None => !path.starts_with("frames/") || templates.contains(path),
    };
    for (path, content) in assets.into_iter().filter(|(path, _)| is_wanted(path)) {
        plan.entry(path).or_insert(content);
    }
}
