use std::sync::Arc;

use super::*;

fn scope() -> Scope {
    let row = [
        ("Name", "Elf "),
        ("Cost", "3"),
        ("Mana cost", "10"),
        ("blank", ""),
        ("zero", "0"),
        ("code", "007"),
        ("bonus", "+1"),
        ("x", "X"),
        ("Tags", "Fly; 13, 4,, "),
        ("rare", "FALSE"),
        ("broken", "#REF!"),
        ("range", "2"),
        ("Card", "{{ 1 + 1 }}"),
        ("ATK+", "1"),
        ("ATK-", "2"),
    ];
    let headings = row.map(|(heading, _)| heading.to_owned());
    Scope::new(Arc::new(Headings::new(&headings)), row.map(|(_, cell)| cell.to_owned()).into(), [].into(), None)
}

fn render(source: &str) -> Result<String, Diagnostic> {
    Interpolation::parse(source)?.text(&scope()).map(|traced| traced.value).map_err(|fault| fault.diagnostic)
}

fn assert_values(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(render(&format!("{{{{ {source} }}}}")).as_deref(), Ok(*expected), "{source}");
    }
}

#[test]
fn cells_print_as_typed() {
    assert_values(&[("code", "007"), ("bonus", "+1"), ("card['mana COST']", "10"), ("card.Card", "{{ 1 + 1 }}")]);
}

#[test]
fn cells_that_hold_numbers_are_numbers() {
    assert_values(&[
        ("cost > 5", "false"),
        ("cost == 3", "true"),
        ("mana_cost > cost", "true"),
        ("1 < cost <= 3", "true"),
        ("cost * 2", "6"),
        ("cost + bonus", "4"),
        ("-cost", "-3"),
        ("cost / 2", "1.5"),
        ("mana_cost / 2", "5"),
        ("0.1 + 0.2", "0.3"),
        ("['３', '−2', '1.5E+01', '1E5', 'e', '-'] | select('number') | sum", "16"),
        ("'1,5' | float", "1.5"),
        ("'1,500' is number", "false"),
        ("cost in [1, 3]", "true"),
        ("3 in tags", "false"),
        ("4 in tags | items", "true"),
        ("code == '7'", "false"),
        ("x == 3", "false"),
        ("[mana_cost, x, cost] | sort", "3, 10, X"),
        ("[mana_cost, blank, cost] | max", "10"),
        ("[mana_cost, blank, cost] | sum", "13"),
        ("[mana_cost, cost] | select('>', 5) | first", "10"),
        ("'%02d %s' | format(cost, code)", "03 007"),
        ("{3: 'three'}[cost]", "three"),
        ("['a', 'b'][bonus]", "b"),
        ("range(range) | join", "01"),
        ("(cost / 2) | round", "2"),
    ]);
}

#[test]
fn text_stays_text() {
    assert_values(&[
        ("'★' * cost", "★★★"),
        ("icon('fire') * 2", "{fire}{fire}"),
        ("cost + 'mm'", "3mm"),
        ("cost ~ cost", "33"),
        ("name == 'Elf'", "true"),
        ("tags | items | map('icon') | join", "{Fly}{13}{4}"),
        ("name.upper()[:-1][::-1]", "FLE"),
    ]);
}

#[test]
fn empty_cells_and_flags() {
    assert_values(&[
        ("blank > 5", "false"),
        ("blank == 0", "false"),
        ("(blank | default(0)) + 1", "1"),
        ("zero | default('-', true)", "0"),
        ("zero or '-'", "0"),
        ("'★' * blank", ""),
        ("'a' if rare else 'b'", "b"),
        ("rare == false", "true"),
        ("absent | default('none')", "none"),
        ("absent is defined", "false"),
    ]);
}

#[test]
fn what_could_mean_two_things_is_an_error_that_shows_the_way() {
    for (source, advice) in [
        ("{{ blank + 1 }}", "(blank | default(0))"),
        ("{{ blank < 5 }}", "blank != ''"),
        ("{{ x * 2 }}", "x is number"),
        ("{{ x > 2 }}", "x is number"),
        ("{% if zero %}{% endif %}", "zero > 0"),
        ("{% for tag in tags %}{% endfor %}", "tags | items"),
        ("{% if cots %}{% endif %}", "did you mean \"cost\"?"),
        ("{{ name | uper }}", "did you mean \"upper\"?"),
        ("{{ atk }}", "card['ATK+']"),
        ("{{ broken | default('') }}", "#REF!"),
        ("{% if cost = 3 %}{% endif %}", "=="),
    ] {
        let shown = render(source).unwrap_err().to_string();
        assert!(shown.contains(advice), "{source}: {shown}");
    }
}

#[test]
fn tags_run_as_in_jinja() {
    for (source, expected) in [
        ("{% for t in tags | items if t != 13 %}{{ t }}{{ '/' if not loop.last }}{% endfor %}\n", "Fly/4\n"),
        ("{% for t in blank | items %}a{% else %}b{% endfor %}", "b"),
        ("{% set n = namespace(t=0) %}{% for i in [1, 2] %}{% set n.t = n.t + i %}{% endfor %}{{ n.t }}", "3"),
        ("{% for k, v in {'a': 1, 'b': 2} | items %}{{ k }}{{ v }}{% break %}{% endfor %}", "a1"),
        ("{% if cost == 1 %}a{% elif cost == 3 %}b{% else %}c{% endif %}", "b"),
        ("{% filter upper %}a{{ x }}{% endfilter %}{% set b %}b{% endset %}{{ b }}", "AXb"),
    ] {
        assert_eq!(render(source).as_deref(), Ok(expected), "{source}");
    }
}

#[test]
fn results_and_faults_know_their_cells() {
    let scope = scope().with("double", 6.into(), None, &[1]);
    let traced = Interpolation::parse("*{{ x }}{{ double }}").unwrap().pieces(&scope).unwrap();
    assert_eq!(traced.value, [Piece::Literal("*".into()), Piece::Value("X".into()), Piece::Value("6".into())]);
    assert_eq!(traced.columns, [7, 1]);
    assert_eq!(Expression::parse("x > cost").unwrap().is_true(&scope).unwrap_err().column, Some(7));
    let count = |source| Expression::parse(source).unwrap().items(&scope).unwrap().value.len();
    assert_eq!([count("cost"), count("blank"), count("tags | items")], [3, 0, 3]);
}

#[test]
fn runaway_expressions_name_a_limit() {
    let doubling = |step: &str| format!("{{% set a = ['x'] %}}{}", format!("{{% set a = {step} %}}").repeat(200));
    let printed = [
        "'x' * 10**9".to_owned(),
        "[1] * 10**9".into(),
        "range(10**12)".into(),
        "9 ** 9 ** 99".into(),
        "('x' * 99999) | replace('x', 'y' * 99999)".into(),
        "range(9999) | join('y' * 99999)".into(),
        "'a\nb' | indent(999999999)".into(),
        "[1] | batch(999999999, 0)".into(),
        "[1] | slice(999999999)".into(),
        "'%999999999d' | format(1)".into(),
        "(".repeat(2000) + "1" + &")".repeat(2000),
        "not ".repeat(4900) + "1",
        "-".repeat(4900) + "1",
        "1+".repeat(2400) + "1",
        "1 if 1 else ".repeat(1200) + "1",
        "1+".repeat(99_999) + "1",
    ];
    let loops = "{% for a in range(999) %}".repeat(3) + &"{% endfor %}".repeat(3);
    let tags = [loops, doubling("a ~ a"), doubling("[a, a]"), doubling("[a]"), doubling("a | chain(a)")];
    let check = move || {
        for source in printed.map(|source| format!("{{{{ {source} }}}}")).into_iter().chain(tags) {
            let message = render(&source).unwrap_err().message;
            assert!(message.contains("limit"), "{:.60}: {message}", source);
        }
    };
    // Half of the stack that the program's threads have. A test's own is too small on Windows.
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn no_jumble_of_words_panics() {
    let words: Vec<&str> =
        "cost blank x tags card zero 0 1 1e308 99999999999999999999 '' 'é' [] [1,2] {} none".split(' ').collect();
    let joints = "+ - * / // % ** ~ < == in and or , |sort+ |round+ |items+ |first~ |int* [::-1]+ [-9:]+ |sum- |max~";
    let joints: Vec<&str> = joints.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut rendered = 0;
    for _ in 0..20_000 {
        let mut pick = |from: &[&'static str]| from[random.usize(..from.len())];
        let [a, b, c] = [pick(&words), pick(&words), pick(&words)];
        let source = match pick(&["plain", "range", "slice"]) {
            "plain" => format!("{{{{ {a} {} {b} {} {c} }}}}", pick(&joints), pick(&joints)),
            "range" => format!("{{{{ range({a}, -{b}, {c}) }}}}"),
            _ => format!("{{{{ tags[{a}:-{b}:{c}] }}}}"),
        };
        rendered += usize::from(render(&source).is_ok());
    }
    assert!(rendered > 1000, "{rendered}");
}

#[test]
fn a_pasted_space_is_pointed_out() {
    assert!(render("{{ cost\u{a0}+ 1 }}").unwrap_err().hint.unwrap().contains("no-break"));
}
