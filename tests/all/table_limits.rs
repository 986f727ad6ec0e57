//! Tables past a limit are refused before their memory is spent.

use std::process::Command;

use crate::support::Sandbox;
use crate::tables::{archive, xlsx};

/// Runs `list`, on Linux with 500 MB of memory at most, and expects a refusal that names `limit`.
#[track_caller]
fn refused(sandbox: &Sandbox, file: &str, limit: &str) {
    let mut command = sandbox.command(&[]);
    if cfg!(target_os = "linux") {
        let program = command.get_program().to_owned();
        command = Command::new("sh");
        command.args(["-c", "ulimit -d 488000 && exec \"$0\" \"$@\""]).arg(program);
    }
    let output = command.args(["--jobs", "1", "list"]).arg(sandbox.path(file)).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(&format!("limit of {limit}")), "{file}: {said}");
}

#[track_caller]
fn content_refused(file: &str, content: impl AsRef<[u8]>, limit: &str) {
    refused(Sandbox::new().write(file, content), file, limit);
}

fn ods(rows: &str) -> Vec<u8> {
    archive(&[("content.xml", &format!("<document><table name=\"T\">{rows}</table></document>"))])
}

#[test]
fn a_huge_file() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("t.csv")).unwrap().set_len(101_000_000).unwrap();
    refused(&sandbox, "t.csv", "100 MB");
}

#[test]
fn a_zip_bomb_whether_or_not_it_tells_its_size() {
    let mut bomb = xlsx(&" ".repeat(100_000_001), "");
    content_refused("t.xlsx", &bomb, "100 MB");
    let directory = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    for size in [22, directory + 24] {
        bomb[size..size + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    Sandbox::new().write("t.xlsx", bomb).run("list t.xlsx").exits(2).says(&["t.xlsx"]);
}

#[test]
fn one_long_text_that_many_cells_share() {
    let text = format!("<si><t>{}</t></si>", "x".repeat(1_000_000));
    content_refused("t.xlsx", xlsx(&r#"<row><c t="s"><v>0</v></c></row>"#.repeat(2000), &text), "100 MB");
}

#[test]
fn cells_far_apart() {
    let corners = r#"<c r="A1" t="str"><v>Name</v></c><c r="A2" t="str"><v>Elf</v></c><c r="XFD1048576"><v>1</v></c>"#;
    Sandbox::new().write("t.xlsx", xlsx(corners, "")).run("list t.xlsx").ok().says(&["1 card"]);
    let far: String = (1..5000).map(|row| format!(r#"<c r="XFD{row}"><v>1</v></c>"#)).collect();
    content_refused("t.xlsx", xlsx(&far, ""), "4,000,000 cells");
}

#[test]
fn millions_of_cells_are_refused_before_the_first_is_read() {
    // Reading this cell would be another error.
    let missing_text = r#"<c t="s"><v>9</v></c>"#;
    let row = format!("<row>{}</row>", "<c><v>1</v></c>".repeat(1000));
    content_refused("t.xlsx", xlsx(&format!("{missing_text}{}", row.repeat(4001)), ""), "4,000,000 cells");
}

#[test]
fn repeated_rows_cells_and_spaces() {
    let repeated = |rows: u64, columns: u64, text: &str| {
        let cell = format!(r#"<table-cell number-columns-repeated="{columns}"><p>{text}</p></table-cell>"#);
        ods(&format!(r#"<table-row number-rows-repeated="{rows}">{cell}</table-row>"#))
    };
    content_refused("t.ods", repeated(1_000_000_000, 1, "x"), "100,000 cards");
    content_refused("t.ods", repeated(1, 1_000_000_000, "x"), "16,384 columns");
    content_refused("t.ods", repeated(90_000, 1000, "x"), "4,000,000 cells");
    content_refused("t.ods", repeated(1, 1, r#"<s c="9999999999"/>"#), "100 MB");
}

#[test]
fn a_yaml_alias_bomb() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 10].join(", "));
    content_refused("t.yaml", format!("a0: &a0 lol\n{}", (1..12).map(level).collect::<String>()), "4,000,000 cells");
}

#[test]
fn endless_brackets_in_yaml() {
    content_refused("t.yaml", format!("[{}]", "a,".repeat(10_000_000)), "500,000");
}

#[test]
fn deep_nesting() {
    content_refused("t.json", "[".repeat(1_000_000), "64");
    content_refused("t.yaml", "- ".repeat(100_000), "64");
    content_refused("t.xlsx", xlsx(&"<a>".repeat(100_000), ""), "64");
}

#[test]
fn too_many_cards_or_copies() {
    content_refused("t.csv", format!("Name\n{}", "a\n".repeat(100_001)), "100,000 cards");
    content_refused("t.csv", "Name,Qty\nElf,1000000000\n", "100,000 copies");
    content_refused("t.csv", "Name,Qty\nElf,60000\nOrc,99999999999999999999999\n", "100,000 copies");
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", "format = 1\n[[cards]]\nfile = 't.csv'\n[[deck]]\ncount = 1000000000\n");
    refused(sandbox.write("g/t.csv", "Name\nElf\n"), "g", "100,000 copies");
}
