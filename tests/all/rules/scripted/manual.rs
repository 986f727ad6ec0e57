//! The manual's scripts work as they are written.

use super::{figures, game};
use crate::support::{Sandbox, project};

/// (the words after the fence, the text).
fn blocks(page: &str) -> Vec<(String, String)> {
    let page = std::fs::read_to_string(project(page)).unwrap();
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(label, text)| (label.to_owned(), text.to_owned())).collect()
}

#[test]
fn the_tutorial_works_as_written() {
    let (sandbox, mut printed) = (Sandbox::new(), String::new());
    for (label, text) in blocks("docs/rules-tutorial.md") {
        match label.split_once(' ') {
            Some((_, file)) => {
                _ = sandbox.write(file, std::fs::read_to_string(sandbox.path(file)).unwrap_or_default() + &text)
            }
            None if label == "text" => assert!(printed.contains(text.trim()), "{printed}"),
            None => text.lines().for_each(|line| {
                let (command, remark) = line.split_once(" # ").unwrap_or((line, ""));
                let command = command.replace("cardwright ", "").replace("--games 1000", "--games 20");
                printed = sandbox.run(&command).exits(i32::from(remark == "illegal")).stdout;
            }),
        }
    }
}

#[test]
fn the_references_first_script_plays() {
    let sandbox = game(&blocks("docs/scripts.md")[0].1, "Name,Value,Copies\nOne,1,5\nTwo,2,5\nThree,3,5\n");
    let report = sandbox.run("simulate g --games 20 --json").ok().json_lines().remove(0);
    assert_eq!(figures(&report, "wins").iter().sum::<f64>(), 1.0);
}

#[test]
fn the_reference_and_the_definitions_name_the_same_functions() {
    let manual = std::fs::read_to_string(project("docs/scripts.md")).unwrap();
    let definitions = Sandbox::new().run("schema lua").ok().stdout;
    let names = definitions.lines().filter_map(|line| line.strip_prefix("function ")?.split_inclusive('(').next());
    let names: Vec<_> = names.collect();
    assert!(names.len() > 20);
    names.iter().for_each(|name| assert!(manual.contains(&format!("`{}", name.to_lowercase())), "{name}"));
}
