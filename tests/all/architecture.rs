//! The code keeps to docs/architecture.md.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// Each module of the table, with its row's number from the top.
fn rows() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let cells = table.map_while(|line| line.split('|').nth(1)).enumerate();
    cells.flat_map(|(row, cell)| cell.split('`').skip(1).step_by(2).map(move |name| (name.to_owned(), row))).collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each Rust file in `src` with its module, but for the two roots.
fn sources() -> impl Iterator<Item = (String, PathBuf)> {
    let files = files_under(&project("src")).into_iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let module = |file: &Path| {
        let top = Path::new(file.strip_prefix(project("src")).unwrap().iter().next().unwrap());
        top.file_stem().unwrap().to_str().unwrap().to_owned()
    };
    files.map(move |file| (module(&file), file)).filter(|(module, _)| module != "lib" && module != "main")
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let (rows, mut faults) = (rows(), Vec::new());
    for (module, file) in sources() {
        let own = rows.get(&module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
            let used: String = path.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
            if used != module && rows.get(&used).is_none_or(|row| row <= own) {
                faults.push(format!("{} uses crate::{used}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    let modules: BTreeMap<_, _> = sources().collect();
    assert!(rows.keys().eq(modules.keys()), "the table lists a module that is gone");
}

#[test]
fn only_the_games_and_help_text_name_a_shipped_game() {
    // pages.rs lists the files of the games' own pads.
    let is_free = |module: &str, file: &Path| {
        ["games", "cli"].contains(&module) || file.ends_with("tests.rs") || file.ends_with("serve/pages.rs")
    };
    for (_, file) in sources().filter(|(module, file)| !is_free(module, file)) {
        let text = fs::read_to_string(&file).unwrap().to_lowercase();
        let code = text.lines().take_while(|line| *line != "#[cfg(test)]").filter(|line| !line.contains("///"));
        code.for_each(|line| assert!(!line.contains("blade") && !line.contains("crusaders"), "{file:?}: {line}"));
    }
}
