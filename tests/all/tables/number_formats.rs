//! A workbook's cell prints as the sheet shows it, and counts as the number that it stores.

use std::fs;

use serde_json::{Value, json};

use super::{archive, column, list};
use crate::support::{Run, Sandbox, project};

fn sample(name: &str) -> Vec<u8> {
    fs::read(project("tests/data/tables").join(name)).unwrap()
}

/// A workbook whose cells are text, or `number|format code`. `after` follows the rows.
pub fn workbook(rows: &[&[&str]], after: &str) -> Vec<u8> {
    let escaped = |text: &str| text.replace('"', "&quot;").replace('<', "&lt;");
    let (mut codes, mut styles, mut sheet, mut style) = (String::new(), String::from("<xf/>"), String::new(), 0);
    for row in rows {
        sheet += "<row>";
        for cell in *row {
            let Some((number, code)) = cell.split_once('|') else {
                sheet += &format!(r#"<c t="str"><v>{}</v></c>"#, escaped(cell));
                continue;
            };
            style += 1;
            codes += &format!(r#"<numFmt numFmtId="{}" formatCode="{}"/>"#, 200 + style, escaped(code));
            styles += &format!(r#"<xf numFmtId="{}"/>"#, 200 + style);
            sheet += &format!(r#"<c s="{style}"><v>{number}</v></c>"#);
        }
        sheet += "</row>";
    }
    archive(&[
        ("xl/a.xml", &format!("<worksheet>{sheet}{after}</worksheet>")),
        ("xl/workbook.xml", r#"<workbook><sheet name="Cards" r:id="r1"/></workbook>"#),
        ("xl/_rels/workbook.xml.rels", r#"<Relationships><Relationship Id="r1" Target="a.xml"/></Relationships>"#),
        ("xl/styles.xml", &format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>")),
    ])
}

fn shown(run: Run) -> Vec<String> {
    serde_json::from_value(column(&run.ok(), "fields/V")).unwrap()
}

/// What `text` gives for each card of the table that meets `condition`.
fn printed(file: &str, table: &[u8], condition: &str, text: &str) -> Vec<String> {
    let game = format!(
        "format = 1\nid = 'g'\nsize = '12mm x 16mm'\n[[cards]]\nfile = '{file}'\ntemplate = 'face'\nback = 'face'\n\
         [[deck]]\nwhere = \"{condition}\"\n[tts]\ngm-notes = \"{text}\"\n"
    );
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", game).write("g/face.toml", "format = 1\n[[layer]]\ntype = 'rect'\n");
    sandbox.write(&format!("g/{file}"), table).run("build g --only tts").ok();
    let files = sandbox.files("output/g/tts");
    let (_, saved) = files.iter().find(|(name, _)| name.ends_with(".json")).unwrap();
    let top = &serde_json::from_slice::<Value>(saved).unwrap()["ObjectStates"][0];
    let cards = top["ContainedObjects"].as_array().map_or(std::slice::from_ref(top), Vec::as_slice);
    cards.iter().map(|card| card["GMNotes"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_kind_of_workbook_shows_what_libreoffice_shows() {
    let expected = shown(list("t.csv", sample("formats/as-libreoffice-shows.csv"), ""));
    // These rows follow the reader's country.
    let is_local = |row: usize| [57, 62, 63].contains(&row);
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for file in ["fmt.xlsx", "fmt.xls", "fmt.ods"] {
        let found = shown(list(file, sample(&format!("formats/{file}")), ""));
        assert_eq!(found.len(), expected.len());
        let rows = (1..).zip(found.iter().zip(&expected));
        let wrong: Vec<_> = rows.filter(|(row, (a, b))| !is_local(*row) && words(a) != words(b)).collect();
        assert!(wrong.is_empty(), "{file}: {wrong:?}");
    }
    assert_eq!(shown(list("t.xlsx", sample("formats/strict.xlsx"), "")), ["9/11", "1:30", "0.333333333333333"]);
}

#[test]
fn signs_rounding_and_odd_codes_are_as_in_excel() {
    for (cell, text) in [
        ("-3|[>0]+0;0", "-3"),
        ("-3|[=1]0\" coin\";0\" coins\"", "-3 coins"),
        ("-3|[<0](0);0", "(3)"),
        ("1500000|[>=1000000]0.0,,\"M\";[>=1000]0,\"k\";0", "1.5M"),
        ("2500|[>=1000000]0.0,,\"M\";[>=1000]0,\"k\";0", "3k"),
        ("-3|0;@", "-3"),
        ("-2|\\+0;\\-0", "-2"),
        ("0.125|0%", "13%"),
        ("1234.5|[$€-407]#,##0.00_)", "€1,234.50"),
        ("2|0.## \"gold\"", "2 gold"),
        ("0.81818181818|# ??/??", "9/11"),
        ("-1.96|# ?/?", "-2"),
        ("12345|##0.0E+0", "12.3E+3"),
        ("0.00099999|0.0E+00", "1.0E-03"),
        ("45546.5625|dddd d mmm yyyy, h:mm AM/PM", "Wednesday 11 Sep 2024, 1:30 PM"),
        ("-1|yyyy", "-1"),
        ("1e300|# ?/????????????????", "1E300"),
        ("0.5|ss.000000000000", "00.000"),
    ] {
        assert_eq!(shown(list("t.xlsx", workbook(&[&["Name", "V"], &["Elf", cell]], ""), "")), [text], "{cell}");
    }
}

#[test]
fn copies_are_the_stored_number_however_it_is_shown() {
    for file in ["hash.xlsx", "hide.xlsx", "dash.xlsx"] {
        assert_eq!(column(&list(file, sample(&format!("zero-copies/{file}")), "").ok(), "copies"), json!([2, 0]));
    }
    let rows: [&[&str]; 5] = [
        &["Name", "Amount"],
        &["Elf", "1000|#,##0"],
        &["Orc", "2|0\" copies\""],
        &["Imp", "3|;;;"],
        &["Total", "1005|0.0,\\k"],
    ];
    assert_eq!(column(&list("t.xlsx", workbook(&rows, ""), "").ok(), "copies"), json!([1000, 2, 3]));
    let rows: [&[&str]; 4] = [&["Name", "Qty"], &["Elf", "0|#"], &["Orc", ""], &["Imp", "2.5|0"]];
    let merged = list("t.xlsx", workbook(&rows[..3], r#"<mergeCell ref="B2:B3"/>"#), "");
    assert_eq!(column(&merged.ok(), "copies"), json!([0, 0]));
    list("t.xlsx", workbook(&rows, ""), "").exits(2).says(&["\"2.5\", is not a whole number"]);
}

#[test]
fn every_kind_of_workbook_compares_the_stored_number() {
    for file in ["fmt.xlsx", "fmt.xls", "fmt.ods"] {
        let condition = "name in ['c2', 'c11', 'c21', 'c29', 'c71', 'c76'] and v < 2000 and v != 3";
        let found = printed(file, &sample(&format!("formats/{file}")), condition, "{{ v }} is {{ v | float(0) }}.");
        assert_eq!(found, [" is 0.", "(3) is -3.", "- is 0.", "1.5k is 1500.", "+25% is 0.25."], "{file}");
    }
}

#[test]
fn an_expression_counts_by_the_number_and_prints_the_text() {
    let cases = [
        ("power > 2000, power == 3000, power == '3,000', power is number", "true true true true"),
        ("power + guard, [guard, power] | max, [power, guard] | sort | join('<')", "3900 3,000 900<3,000"),
        ("[power, hidden, zero] | sum, (power or 1) * 2, power | default(0) / 2", "3005 6000 1500"),
        ("power | length, power[0], power[2:], power | replace(',', ' '), power ~ '!'", "5 3 000 3 000 3,000!"),
        ("hidden | default('?'), (hidden | default(0)) + 1, '*' * hidden, hidden == ''", "? 6 ***** true"),
        ("'yes' if zero else 'no', zero < 1, zero == 0, low == high, low < high", "no true true false true"),
        (
            "{3000: 'big'}[power], card['Power'] + 1, '%05d' | format(power), code in 'A-007, A-008'",
            "big 3001 03000 true",
        ),
    ];
    let table = workbook(
        &[
            &["Name", "Power", "Guard", "Hidden", "Zero", "Low", "High", "Code"],
            &["Elf", "3000|#,##0", "900|#,##0", "5|;;;", "0|0;-0;-", "2.2|0", "2.4|0", "7|\"A-\"000"],
        ],
        "",
    );
    let text: String = cases.iter().map(|(all, _)| format!("{{{{ [{all}] | join(' ') }}}};")).collect();
    let text = text + "{% set kept = power %}{{ kept }} {{ kept + 1 }}";
    let expected: String = cases.iter().map(|(_, result)| format!("{result};")).collect();
    assert_eq!(printed("t.xlsx", &table, "power > 2000", &text), [expected + "3,000 3001"]);
}
