//! Designers' tables, as `list` reads them.

mod deck_lists;
pub mod number_formats;

use serde_json::{Value, json};

use self::number_formats::workbook;
use crate::support::{Run, Sandbox, project};

pub fn list(file: &str, content: impl AsRef<[u8]>, flags: &str) -> Run {
    Sandbox::new().write(file, content).run(&format!("list {file} --json {flags}"))
}

pub fn column(run: &Run, field: &str) -> Value {
    run.json_lines().iter().map(|card| card.pointer(&format!("/{field}")).cloned().unwrap_or_default()).collect()
}

pub fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn xlsx(sheet: &str, strings: &str) -> Vec<u8> {
    archive(&[
        ("xl/worksheets/a.xml", &format!("<worksheet>{sheet}</worksheet>")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Cards" r:id="r1"/></sheets></workbook>"#),
        (
            "xl/_rels/workbook.xml.rels",
            r#"<Relationships><Relationship Id="r1" Target="worksheets/a.xml"/></Relationships>"#,
        ),
        ("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>")),
    ])
}

fn xlsx_row(cells: &[&str]) -> String {
    let cell = |cell: &&str| match cell.starts_with('<') {
        true => (*cell).to_owned(),
        false => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    format!("<row>{}</row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn copies_are_found_under_any_of_their_headings() {
    for heading in
        ["qty", "Quantity", "Card Quantity", "COPIES", "Count", "@count", "Duplication", "Quantite", "Ilość w talii"]
    {
        let run = list("t.csv", format!("Nazwa,{heading}\nElf,2\nOrc,\nImp,0\n"), "").ok().says(&[heading]);
        assert_eq!(column(&run, "copies"), json!([2, 1, 0]));
    }
}

#[test]
fn headings_that_only_look_like_counts_are_left_alone() {
    let table = "Nummer,Text,Anzahl Antworten\n7,Wer?,2\n8,Was?,3\n";
    assert_eq!(column(&list("t.csv", table, "").ok().says(&["no copies column"]), "copies"), json!([1, 1]));
    assert_eq!(column(&list("t.csv", table, "--copies-column anzahl_antworten").ok(), "copies"), json!([2, 3]));
    assert_eq!(column(&list("t.csv", table, "--copies-column 1").ok(), "copies"), json!([7, 8]));
    list("t.csv", table, "--copies-column Numer").exits(2).says(&["did you mean \"Nummer\""]);
    list("t.csv", "Name,Count,Qty\nElf,1,2\n", "").ok().says(&["both \"Qty\" and \"Count\"", "--copies-column"]);
}

#[test]
fn every_name_gets_a_safe_id_of_its_own() {
    let names = ["Goblin", "goblin", "Goblin-2", "DIFF++", "DIFF--", "Two\nlines", "A // B", "CON", "../x", "???"];
    let run = list("t.csv", format!("Name\n\"{}\"\n", names.join("\"\n\"")), "").ok().says(&["id column"]);
    assert_eq!(column(&run, "name"), json!(names));
    let ids = ["Goblin", "goblin-3", "Goblin-2", "DIFF", "DIFF-2", "Two-lines", "A-B", "CON_", "x", "10"];
    assert_eq!(column(&run, "id"), json!(ids));
}

#[test]
fn equal_id_cells_are_an_error() {
    let table = "ID,Name\na,Elf\nb,Orc\na,Imp\n";
    list("t.csv", table, "").exits(2).says(&["\"a\" is also in row 2", "row 4, column \"ID\""]);
    assert_eq!(column(&list("t.csv", table, "--id-column none").ok(), "id"), json!(["Elf", "Orc", "Imp"]));
}

#[test]
fn rows_that_are_not_cards_are_skipped_and_named() {
    let table = format!(
        "My game\t\t\t\t\nVersion\t3\t\t\t\n\nName\tQty\tText\t\tAverage\nElf\t2\tRuns.\t\t2.5\n\t\t\t\t\n  \t1\tx\t\t\n\
         Name\tQty\tText\t\tAverage\nOrc\t3\t\t\t\nTotal\t5\t\t\t\n\t5\t\t\t\n{}",
        "\t1\tTBD\t\t\n".repeat(100)
    );
    let run = list("t.tsv", table, "").ok();
    assert_eq!(column(&run, "name"), json!(["Elf", "Orc"]));
    run.says(&["headings in row 4", "102 rows with no name (7, 11-111)", "repeating the header (8)", "totals (10)"]);
    assert_eq!(column(&list("t.csv", "Text,Qty\nWho?,2\nWhy?,3\n,5\n", "").ok(), "copies"), json!([2, 3]));
}

#[test]
fn a_row_with_copies_and_a_type_is_a_blank_card() {
    let table = "Name,Card type,Qty\nA,Beast,1\n,Spell,4\nB,Beast,2\nC,Beast,3\nD,Land,1\n,Beast,2\n\
                 ,Spell,\n,Spell,0\n,,5\n,Beast,6\n,All,7\n,Total,13\n";
    let run = list("t.csv", table, "").ok().says(&["blank cards (3, 7)", "no name (8-13)"]);
    assert_eq!(column(&run, "id"), json!(["A", "blank-Spell", "B", "C", "D", "blank-Beast"]));
    assert_eq!((&column(&run, "name")[1], column(&run, "copies")), (&json!(""), json!([1, 4, 2, 3, 1, 2])));
    let merges = r#"<mergeCell ref="A2:A3"/><mergeCell ref="B2:B3"/><mergeCell ref="C2:C3"/>"#;
    let tall = workbook(&[&["Name", "Type", "Qty", "Text"], &["Elf", "Beast", "2", "a"], &["", "", "", "b"]], merges);
    assert_eq!(column(&list("t.xlsx", tall, "").ok(), "id"), json!(["Elf"]));
}

#[test]
fn statistics_beside_the_cards_are_not_their_copies() {
    let table = "Name,Type,,Type,Count\nA,x,,x,3\nB,x,,y,1\nC,x,,,\nD,y,,,\n";
    assert_eq!(column(&list("t.csv", table, "").ok().says(&["from \"Type 2\" on"]), "copies"), json!([1, 1, 1, 1]));
    assert_eq!(column(&list("t.csv", "Name,,Count\nA,,3\nB,,2\n", "").ok(), "copies"), json!([3, 2]));
}

#[test]
fn a_table_may_have_no_header() {
    let run = list("t.csv", "Rome;-753;a.jpg\nParis;52;b.jpg\n", "").ok().says(&["no header", "--header-row"]);
    assert_eq!(column(&run, "name"), json!(["Rome", "Paris"]));
    list("t.csv", "Elf,green\nOrc,red\n", "").ok().says(&["1 card", "--no-header"]);
    let run = list("t.csv", "Elf,green\nOrc,red\n", "--no-header --name-column 1").ok();
    assert_eq!(column(&run, "id"), json!(["Elf", "Orc"]));
    assert_eq!(column(&run, "fields/Column 2"), json!(["green", "red"]));
}

#[test]
fn a_card_that_is_named_like_a_heading_is_still_a_card() {
    let run = list("t.csv", "Was,Wie\nAttack,Power\nTitle,x\n", "").ok();
    assert_eq!(column(&run, "fields/Was"), json!(["Attack", "Title"]));
}

#[test]
fn every_encoding_is_read_and_a_guess_is_reported() {
    let text = "Nom,Qty\r\nDéfense à côté,2\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (bytes, guess) in [
        (format!("\u{feff}{text}").into_bytes(), ""),
        (utf16(u16::to_le_bytes, &format!("\u{feff}{text}")), ""),
        (utf16(u16::to_be_bytes, text), "utf-16be"),
        (b"Nom,Qty\nD\xe9fense \xe0 c\xf4t\xe9,2".to_vec(), "windows-1252"),
        (b"Nom,Qty\nD\x82fense \x85 c\x93t\x82,2".to_vec(), "cp850"),
    ] {
        let run = list("t.csv", bytes, "").ok().says(&[guess]);
        assert_eq!((column(&run, "name"), column(&run, "copies")), (json!(["Défense à côté"]), json!([2])));
    }
    assert_eq!(column(&list("t.csv", b"Name\n\x9b", "--encoding cp437").ok(), "name"), json!(["¢"]));
    list("t.csv", b"Name\nok\n\xe9", "--encoding utf-8").exits(2).says(&["t.csv:3", "--encoding"]);
    list("t.csv", text, "--encoding cp850").ok().says(&["looks like UTF-8"]);
}

#[test]
fn the_separator_is_found_past_quoted_lines_and_text_stays_as_typed() {
    let cells = ["+1", "9/11", "51%", "007", "[Action]", "Spell & Trap", "HP < 3", "a,b;c\td\ne"];
    for separator in [',', ';', '\t', '|'] {
        let rows: String = cells.iter().map(|cell| format!("\"one\ntwo\"{separator}\"{cell}\"\r\n")).collect();
        assert_eq!(column(&list("t.csv", format!("Name{separator}X\n{rows}"), "").ok(), "fields/X"), json!(cells));
    }
}

#[test]
fn slips_in_text_files_are_named() {
    list("t.csv", "Name,Text\nElf,\"Runs\nOrc,Hits\n", "").exits(2).says(&["t.csv:2", "never closed"]);
    list("t.csv", "Name,Text\nElf,Runs, hides\n", "").ok().says(&["t.csv:2", "more cells", "hides"]);
    list("t.csv", "", "").exits(2).says(&["no cards"]);
    list("t.csv", "Name,Qty\n", "").exits(2).says(&["no cards"]);
    list("t.csv", "<!DOCTYPE html><p>Sign in", "").exits(2).says(&["web page"]);
    list("t.json", "[\n{\"name\": \"Elf\" \"qty\": 2}]", "").exits(2).says(&["t.json:2", "comma"]);
    list("t.json", r#"[{"name": "Elf", "name": "Orc"}]"#, "").exits(2).says(&["\"name\" twice"]);
    list("t.yaml", "- name: Elf\n  text: a: b\n", "").exits(2).says(&["t.yaml:2", "quotes"]);
}

#[test]
fn every_bad_count_is_reported_in_one_run() {
    let run = list("t.csv", "Name,Qty\nA,two\nB,-1\nC,2.5\nD,#REF!\n", "").exits(2);
    assert_eq!(run.stdout, "");
    run.says(&["\"two\", is not a number", "row 3, column \"Qty\" (card B)", "negative", "whole", "formula's error"]);
}

#[test]
fn the_three_kinds_of_workbook_read_alike() {
    for format in ["xlsx", "xls", "ods"] {
        let bytes = std::fs::read(project(&format!("tests/data/tables/cards.{format}"))).unwrap();
        let file = format!("t.{format}");
        let run = list(&file, &bytes, "").ok().says(&["sheet \"Main\"", "--sheet", "no name (7)"]);
        let elf = json!({
            "Card Name": "Elf", "Qty": "2", "Type": "Creature", "Power": "3", "Chance": "51%", "Code": "007",
            "Text": "Spell & Trap, HP < 3",
        });
        assert_eq!(run.json_lines()[0]["fields"], elf, "{format}");
        assert_eq!(column(&run, "fields/Type"), json!(["Creature", "Creature", "Spell"]));
        assert_eq!(column(&run, "fields/Power"), json!(["3", "0.3", "-2"]));
        assert_eq!(column(&run, "fields/Text")[2], "long é ".repeat(1500) + "終");
        list(&file, &bytes, "--sheet 1").ok().says(&["Fill in"]);
        list(&file, &bytes, "--sheet Mian").exits(2).says(&["did you mean \"Main\""]);
        list(&file, &bytes[..bytes.len() / 2], "").exits(2).says(&[&file, "broken"]);
    }
}

#[test]
fn formulas_give_their_stored_value_and_headings_may_repeat() {
    let rows = [
        xlsx_row(&["Name", "Cost", "Cost", "⚔️"]),
        xlsx_row(&[r#"<c t="s"><v>0</v></c>"#, "<c><f>1+2</f><v>3.0</v></c>", r#"<c t="e"><v>#REF!</v></c>"#, "4"]),
        xlsx_row(&["Orc", "<c><f>1+2</f><v/></c>"]),
    ];
    let strings = "<si><r><t>El</t></r><r><t>f_x000D_\n王</t></r><rPh><t>おう</t></rPh></si>";
    let run = list("t.xlsx", xlsx(&rows.concat(), strings), "").ok().says(&["t.xlsx:3", "no value"]);
    assert_eq!(run.json_lines()[0]["fields"], json!({ "Name": "Elf\n王", "Cost": "3", "Cost 2": "#REF!", "⚔️": "4" }));
}

#[test]
fn text_that_looks_like_an_escape_stays_as_typed() {
    let stored = ["tile_x005F_x1024_y0.png", "tile_x1024_y0.png", "a_x005F_x000D_b", "a_x000A_b_x", "_x005F_x005F_"];
    let rows: String = ["Name"].iter().chain(&stored).map(|cell| xlsx_row(&[cell])).collect();
    let typed = ["tile_x1024_y0.png", "tile_x1024_y0.png", "a_x000D_b", "a\nb_x", "_x005F_"];
    assert_eq!(column(&list("t.xlsx", xlsx(&rows, ""), "").ok(), "name"), json!(typed));
}

fn two_sheets() -> Vec<u8> {
    let link = |id: &str, target: &str| format!(r#"<Relationship Id="{id}" Type="x/{id}" Target="{target}"/>"#);
    let sheet = |name: &str| [xlsx_row(&["Name", "Qty"]), xlsx_row(&[name, "2"])].concat();
    archive(&[
        ("_rels/.rels", &link("officeDocument", "/Book/main2.xml")),
        ("book/Main2.xml", r#"<workbook><sheet name="A" r:id="a"/><sheet name="B" r:id="b"/></workbook>"#),
        ("book/_rels/main2.xml.rels", &(link("a", "Sheet%201.xml") + &link("b", "../other/./b.xml"))),
        ("book/sheet 1.xml", &sheet("Elf")),
        ("Other\\B.xml", &sheet("Orc")),
    ])
}

#[test]
fn the_parts_of_a_workbook_may_have_any_name_and_letter_case() {
    assert_eq!(column(&list("t.xlsx", two_sheets(), "--sheet A").ok(), "id"), json!(["Elf"]));
    assert_eq!(column(&list("t.xlsx", two_sheets(), "--sheet B").ok(), "id"), json!(["Orc"]));
    list("t.xlsx", archive(&[("word/document.xml", "<a/>")]), "").exits(2).says(&["not an xlsx or ods workbook"]);
}

#[test]
fn each_sheet_has_a_note_of_its_own() {
    let game = "format = 1\n[[cards]]\nfile = 't.xlsx'\nsheet = 'A'\n[[cards]]\nfile = 't.xlsx'\nsheet = '2'\n";
    let run = Sandbox::new().write("g/game.toml", game).write("g/t.xlsx", two_sheets()).run("list g").ok();
    run.says(&["in the sheet \"A\"", "t.xlsx (sheet A)", "in the sheet \"B\""]);
}

#[test]
fn a_header_may_be_two_rows_tall() {
    let rows = [xlsx_row(&["Name", "Stats"]), xlsx_row(&["", "Attack", "Health"]), xlsx_row(&["Elf", "1", "2"])];
    let run = list("t.xlsx", xlsx(&(rows.concat() + r#"<mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/>"#), ""), "");
    assert_eq!(column(&run.ok(), "fields"), json!([{ "Name": "Elf", "Attack": "1", "Health": "2" }]));
}

#[test]
fn a_protected_workbook_says_so() {
    let mut container = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    container.create_stream("EncryptedPackage").unwrap();
    list("t.xlsx", container.into_inner().into_inner(), "").exits(2).says(&["t.xlsx", "password"]);
    let manifest = ("META-INF/manifest.xml", "<manifest:encryption-data/>");
    list("t.ods", archive(&[manifest, ("content.xml", "?")]), "").exits(2).says(&["password"]);
}

#[test]
fn json_and_yaml_of_any_usual_shape_read_alike() {
    for (file, text) in [
        ("t.json", r#"[{"name": "Elf", "qty": 2, "x": 1.50}, {"name": "No", "qty": null, "x": ["a", "007"]},]"#),
        ("t.json", r#"{"game": "G", "cards": {"Elf": {"qty": 2, "x": 1.50}, "No": {"x": "a; 007"}}} // end"#),
        ("t.json", r#"[["name", "qty", "x"], ["Elf", 2, 1.50], ["No", "", "a; 007"]]"#),
        (
            "t.json",
            r#"[{"cards": [{"name": "Elf", "qty": 2, "x": 1.50}]}, {"cards": [{"name": "No", "x": "a; 007"}]}]"#,
        ),
        ("t.jsonl", "{\"name\": \"Elf\", \"qty\": 2, \"x\": 1.50}\n{\"Name\": \"No\", \"x\": \"a; 007\"}\n"),
        ("t.yaml", "base: &b {qty: 2, x: 0}\ncards:\n- {name: Elf, x: 1.50, <<: *b}\n- name: No\n  x: [a, 007]\n"),
        ("t.yml", "name: Elf\nqty: 2\nx: 1.50\n---\nname: No\nx: a; 007\n"),
    ] {
        let run = list(file, text, "").ok();
        assert_eq!(column(&run, "id"), json!(["Elf", "No"]), "{text}");
        assert_eq!((column(&run, "copies"), column(&run, "fields/x")), (json!([2, 1]), json!(["1.50", "a; 007"])));
    }
}

#[test]
fn a_point_beside_decimal_commas_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name;Cost\nFox;1,5\nOx;1.200\n");
    sandbox.run("list cards.csv").ok().says(&["the point in 1.200", "also has 1,5", "cards.csv:3"]);
    sandbox.write("cards.csv", "Name;Cost\nFox;1.5\nOx;1.200\n");
    assert!(!sandbox.run("list cards.csv").ok().stderr.contains("warning"));
}

#[cfg(windows)]
#[test]
fn a_table_that_excel_has_open_is_read_and_a_locked_one_is_explained() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READING: u32 = 1;
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name\nFox\n");
    let hold = |share| std::fs::File::options().write(true).share_mode(share).open(sandbox.path("cards.csv")).unwrap();
    let open = hold(SHARE_READING);
    sandbox.run("list cards.csv").ok().says(&["Fox"]);
    drop(open);
    let _locked = hold(0);
    sandbox.run("list cards.csv").exits(2).says(&["cannot read cards.csv", "close the program that has it open"]);
}
