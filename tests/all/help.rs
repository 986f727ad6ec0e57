//! The command line's own help.

use crate::support::Sandbox;

fn commands_in(help: &str) -> Vec<&str> {
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect()
}

#[test]
fn every_command_shows_examples() {
    let sandbox = Sandbox::new();
    let (all, tts) = (sandbox.run("--help").ok().stdout, sandbox.run("tts --help").ok().stdout);
    let mut commands: Vec<String> =
        commands_in(&all).into_iter().filter(|name| *name != "tts").map(str::to_owned).collect();
    commands.extend(commands_in(&tts).iter().map(|name| format!("tts {name}")));
    assert!(commands.len() > 15, "{commands:?}");
    for command in commands {
        sandbox.run(&format!("{command} --help")).ok().says(&["Example", &format!("  cardwright {command}")]);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new().run(&format!("completions {shell}")).ok().says(&["cardwright", "sheet-format"]);
    }
}
