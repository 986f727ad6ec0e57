//! `simulate`: the bots, the figures, the records and the comparison with an older version.

use serde_json::{Value, json};

use crate::support::{Sandbox, project};

fn simulate(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("simulate {arguments} --json")).ok().json_lines().remove(0)
}

fn share(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).unwrap().as_f64().unwrap() / report["games"].as_f64().unwrap()
}

fn with_crusaders() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("cards/crusaders"), "g");
    sandbox
}

/// A bare table, t.csv, with a list of it all, a.txt: a Declaration, `spoils`, and creatures that are all alike.
fn uniform(creature: &str, spoils: &[(&str, &str)]) -> Sandbox {
    let rows = spoils.iter().map(|(name, effect)| (name.to_string(), format!("spoil,,,,{effect}")));
    let rows = rows.chain([("War".to_owned(), "declaration,,,,".to_owned())]);
    let rows: Vec<_> = rows.chain((0..).map(|n| (format!("C{n}"), format!("creature,{creature},")))).take(20).collect();
    let table: String = rows.iter().map(|(name, cells)| format!("\"{name}\",{cells}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", format!("name,type,attack,defense,abilities,effect\n{table}"));
    sandbox.write("a.txt", rows.iter().map(|(name, _)| format!("1 \"{name}\"\n")).collect::<String>());
    sandbox
}

/// Plays with `--records`, and holds the report to what the checker makes of them.
fn checked(sandbox: &Sandbox, arguments: &str) -> Value {
    let report = simulate(sandbox, &format!("{arguments} --records kept/games.txt"));
    let verdicts = sandbox.run("check kept/games.txt --json").ok().json_lines();
    assert_eq!(report["games"], verdicts.len());
    for (player, wins) in report["wins"].as_object().unwrap() {
        assert_eq!(*wins, verdicts.iter().filter(|verdict| verdict["winner"] == **player).count(), "{arguments}");
    }
    let undecided = verdicts.iter().filter(|verdict| verdict["result"] == "drawn").count() as u64;
    assert_eq!(report["drawn"].as_u64().unwrap() + report["stalled"].as_u64().unwrap(), undecided);
    let text = sandbox.read("kept/games.txt");
    assert_eq!([text.matches("\nPlayers: ").count(), text.matches("\nResult: ").count()], [verdicts.len(); 2]);
    report
}

#[test]
fn every_record_passes_check_under_every_switch() {
    let sandbox = with_crusaders();
    for rules in ["tabletop", "video-game", "counts=any,mirror=field", "out-of-cards=reply --decks blade"] {
        checked(&sandbox, &format!("blade --games 150 --bots greedy,random --rules {rules}"));
    }
    checked(&sandbox, "crusaders --games 40 --bots random");
    for rules in ["war=shared", "attackers=all,war=own", "spoils-per-turn=1,fear=keeps-damage,declaration=in-hand"] {
        checked(&sandbox, &format!("g --games 40 --bots random,greedy --rules {rules}"));
    }
    let piped = sandbox.run("simulate g --games 3 --records -").ok().stdout;
    assert_eq!(sandbox.run_with(&["check", "-", "--json"], &piped).ok().json_lines().len(), 3);
}

#[test]
fn made_up_tables_give_legal_records() {
    const ABILITIES: [&str; 9] = [
        "Forced Alliance",
        "Association",
        "Diving",
        "Camouflage",
        "Fear",
        "Discipline",
        "Control",
        "Ferocity",
        "Maker",
    ];
    const STEPS: [&str; 12] = [
        "draw 3 spoils",
        "draw 2 creatures",
        "opponent draws 1 spoil",
        "attack -30 enemy",
        "defense -40 enemy all",
        "defense +20 own",
        "damage 30 own front",
        "heal 50 own all",
        "move enemy to front",
        "move own front to back",
        "swap own",
        "nothing",
    ];
    let rng = &mut fastrand::Rng::with_seed(6);
    for _ in 0..8 {
        let mut table = "id,name,type,attack,defense,abilities,effect,copies\nwar,War,declaration,,,,,1\n".to_owned();
        let spoils = rng.usize(1..12);
        for n in 0..19 {
            let mut two = |words: &[&str]| [0; 2].map(|_| words[rng.usize(..words.len())]).join("; ");
            let (abilities, effect) = (two(&ABILITIES), two(&STEPS));
            table += &match n < spoils {
                true => format!("s{n},Spoil: No. {n},spoil,,,,{effect},1\n"),
                false => {
                    format!("c{n},Twin ({}),creature,{},{},{abilities},,1\n", n / 2, rng.u32(..90), rng.u32(..150))
                }
            };
        }
        checked(Sandbox::new().write("t.csv", table), "t.csv --games 16 --bots greedy,random");
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for game in ["blade --games 1001", "crusaders --games 41"] {
        let run = |flags: &str| (simulate(&sandbox, &format!("{game} {flags} --records r.txt")), sandbox.read("r.txt"));
        let first = run("--seed 7 --jobs 1");
        assert!(first == run("--seed 7 --jobs 5") && first.1 != run("--seed 8").1);
    }
    let text = sandbox.read("r.txt");
    assert_eq!([text.matches("\nsun starts").count(), text.matches("\nmoon starts").count()], [21, 20]);
}

#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/rules"), "cases");
    let crusaders = "cases/crusaders-cards.csv --decks cases/deck-1.txt,cases/deck-2.txt --games 60";
    for (game, wins, turns) in [("blade --games 500", [422, 67], 8.908), (crusaders, [33, 14], 426.0 / 47.0)] {
        let report = simulate(&sandbox, &format!("{game} --bots greedy,random"));
        assert_eq!(Vec::from_iter(report["wins"].as_object().unwrap().values().cloned()), wins);
        let mean = report["figures"].as_array().unwrap().last().unwrap()["value"].as_f64().unwrap();
        assert!((mean - turns).abs() < 1e-9, "{game}: {mean}");
    }
}

#[test]
fn greedy_beats_random_from_either_side() {
    let sandbox = Sandbox::new();
    for game in ["blade", "blade --rules video-game", "crusaders --decks sun", "crusaders --decks moon"] {
        for bots in ["greedy,random", "random,greedy"] {
            let report = simulate(&sandbox, &format!("{game} --games 150 --bots {bots}"));
            assert!(share(&report, "/wins/greedy") > 0.62, "{game}: {}", report["wins"]);
        }
    }
}

#[test]
fn the_starter_decks_are_even_and_seldom_stall() {
    for bot in ["greedy", "random"] {
        let report = simulate(&Sandbox::new(), &format!("crusaders --games 2000 --bots {bot}"));
        for deck in ["/wins/sun", "/wins/moon"] {
            assert!((0.45..=0.55).contains(&share(&report, deck)), "{bot}: {}", report["wins"]);
        }
        assert!(share(&report, "/stalled") < 0.05);
    }
}

#[test]
fn the_two_kinds_of_stall_are_told_apart() {
    let blanks = ["A", "B", "D", "E", "F", "G", "H"].map(|name| (name, "nothing"));
    let report = checked(&uniform("50,50,", &blanks), "t.csv --decks a.txt --games 600");
    // Neither player opens with the Declaration: (1 - 2/8)².
    assert!((share(&report, "/never_started") - 0.5625).abs() < 0.06 && report["never_ended"] == 0);
    let harmless = checked(&uniform("0,50,Diving", &blanks[..1]), "t.csv --decks a.txt --games 10");
    assert_eq!([&harmless["stalled"], &harmless["never_ended"]], [10, 10]);
    let slow = checked(&uniform("1,60,", &blanks[..1]), "t.csv --decks a.txt --games 4");
    assert_eq!((&slow["stalled"], &slow["first_mover_wins"]), (&json!(0), &json!(4)));
    let all_ties = Sandbox::new();
    all_ties.write("t.csv", "name,copies\n3,30\n");
    assert_eq!(simulate(&all_ties, "t.csv --games 3 --rules counts=any")["stalled"], 3);
}

#[test]
fn a_winning_card_shows_its_effect_and_its_name_stays_text() {
    let name = "<b>Doom</b> & $(ruin)";
    let sandbox = uniform("50,50,", &[(name, "damage 900 enemy all"), ("Dud", ""), ("Idle", "nothing")]);
    sandbox.write("deck.txt", sandbox.read("a.txt"));
    let report = checked(&sandbox, "t.csv --decks a.txt,deck.txt --games 400");
    assert_eq!(report["cards"][0]["name"], name);
    assert!(report["cards"][0]["effect"]["interval"][0].as_f64().unwrap() > 0.4);
    let run = sandbox.run("simulate t.csv --decks a.txt --games 100").ok().says(&[name, "has no effect", "(card Dud)"]);
    assert_eq!(sandbox.read("output/t/simulate/table.txt"), run.stdout);
    let chart = sandbox.read("output/t/simulate/chart.svg");
    let chart = resvg::usvg::roxmltree::Document::parse(&chart).unwrap();
    assert!(chart.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(name)));
}

#[test]
fn a_mark_a_folder_and_a_revision_are_the_same_old_version() {
    let sandbox = with_crusaders();
    sandbox.copy(&project("cards/crusaders"), "old").run("mark g v1").ok();
    sandbox.commit("g/cards.csv g/game.toml g/decks");
    let before = simulate(&sandbox, "g --games 120");
    sandbox.edit("g/cards.csv", "draw 2 spoils,", "draw 2 spoils; damage 10 enemy,");
    sandbox.edit("g/cards.csv", "damage 40 enemy front", "damage 900 enemy all");
    sandbox.edit("g/decks/moon.txt", "1 Postern Key", "1 Arrow Storm");
    let reports = ["v1", "old", "HEAD"].map(|old| simulate(&sandbox, &format!("g --games 120 --since {old}")));
    assert!(reports[0] == reports[1] && reports[0] == reports[2]);
    assert_eq!(reports[0]["since"]["wins"], before["wins"]);
    assert_eq!(reports[0]["figures"][1]["since"]["significant"], true);
}

#[test]
fn sorting_and_renaming_change_nothing() {
    let sandbox = with_crusaders();
    sandbox.copy(&project("cards/crusaders"), "old");
    let table = sandbox.read("g/cards.csv");
    let (heading, rows) = table.split_once('\n').unwrap();
    sandbox.write("g/cards.csv", format!("{heading}\n{}\n", rows.lines().rev().collect::<Vec<_>>().join("\n")));
    for file in ["g/cards.csv", "g/decks/sun.txt"] {
        sandbox.edit(file, "Abbey Bee", "Zealous Bee");
    }
    sandbox.edit("g/game.toml", "[tts]", "[renamed]\nAbbey-Bee = 'Zealous-Bee'\n[tts]");
    for bot in ["greedy", "random"] {
        let report = simulate(&sandbox, &format!("g --games 60 --bots {bot} --since old"));
        assert!(report["figures"].as_array().unwrap().iter().all(|figure| figure["since"]["change"] == 0.0));
    }
    sandbox.run("simulate g --games 40 --since old").ok().says(&["no difference is more than noise"]);
}

#[test]
fn blade_is_compared_by_its_counts() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("cards/blade"), "g").run("mark g v1").ok();
    let before = simulate(&sandbox, "g --games 500");
    sandbox.edit("g/cards.csv", "Blast,2", "Blast,0");
    sandbox.edit("g/cards.csv", "Force,2", "Force,0");
    let after = simulate(&sandbox, "g --games 500 --since v1");
    assert_eq!([&before["title"], &after["title"]], ["Blade II", "Blade"]);
    assert_eq!(after["since"]["wins"], before["wins"]);
    assert_eq!(after["wins"], simulate(&sandbox, "blade --games 500 --decks blade")["wins"]);
}

#[test]
fn what_cannot_be_played_is_explained() {
    let sandbox = with_crusaders();
    sandbox.write("plain/game.toml", "format = 1\n[[cards]]\nfile = 't.csv'").write("plain/t.csv", "Name\nElf");
    sandbox.write("tiny.csv", "name,copies\n7,1\n").write("short.txt", "2 Meadow Hare");
    let refused = |arguments: &str, words: &[&str]| sandbox.run(&format!("simulate {arguments}")).exits(2).says(words);
    refused("plain", &["has no rules", "rules = \"blade\""]);
    refused("plain/t.csv", &["has no rules"]);
    refused("g --bots gredy --rules war=onw --decks sun,mon", &["\"greedy\"?", "\"own\"?", "\"moon\"?"]);
    refused("g --decks short.txt", &["short.txt", "C1", "C4"]);
    refused("g --bots random,random,random", &["two players"]);
    refused("g/cards.csv --games 0", &["--games"]);
    refused("g --since v9", &["\"v9\" is not a mark"]);
    refused("blade --decks sun,moon", &["same deck"]);
    refused("tiny.csv --rules decks=shared --records r.txt", &["too small"]);
    refused("g --records g/decks/sun.txt", &["part of the game"]);
    assert!(!sandbox.path("r.txt").exists() && !sandbox.path("output").exists());
}
