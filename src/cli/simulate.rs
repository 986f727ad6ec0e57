//! `simulate`: its arguments and its report.

use std::path::PathBuf;

use super::Status;
use super::console::Console;
use crate::commands::simulate::{self, STANDARD_OUTPUT, Settings, USUAL_GAMES, USUAL_SEED};
use crate::diagnostic::{Diagnostic, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright simulate crusaders
  cardwright simulate blade --bots greedy,random --rules video-game
  cardwright simulate cards.csv --decks north.txt,south.txt --records games.txt
  cardwright simulate mygame --bots search,random,random --games 200
  cardwright simulate mygame --since v1 --games 50000")]
pub struct SimulateArgs {
    /// A game folder, a game's name or a card table, that has rules
    game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = USUAL_SEED)]
    seed: u64,
    /// How many play, where the rules allow a choice [default: as many as --bots names, or 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// random, greedy (Blade, Crusaders), search or a script's own: one for each player, or one for all
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    bots: Vec<String>,
    /// Presets and switches, such as video-game or war=own
    #[arg(long, value_name = "SWITCHES")]
    rules: Vec<String>,
    /// Crusaders: decks of the game or deck lists [default: its first two]. Blade: blade or blade-ii [default: all cards]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    decks: Vec<String>,
    /// Also play a mark, another game folder or a git revision on the same seeds, and compare
    #[arg(long, value_name = "OLD")]
    since: Option<String>,
    /// Write the games to this file, in the notation that `check` reads; - prints them in place of the report
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
}

pub fn simulate(args: SimulateArgs, console: &Console) -> Result<Status> {
    let SimulateArgs { game, games, seed, players, bots, rules, decks, since, records } = args;
    let settings = Settings { games, seed, players, bots, rules: rules.join(","), decks, since, records };
    let game = simulate::open(&game)?;
    console.report(&game.notes);
    let simulation = simulate::run(&game, &settings, &console.progress_bar("playing"))?;
    console.report(&simulation.warnings);
    match settings.records {
        Some(path) if path == *STANDARD_OUTPUT => {}
        _ if console.json => console.json_line(&simulation.report),
        _ => console.line(simulation.table.trim_end()),
    }
    let folder = simulation.save(&game, &console.out)?;
    console.report(&Diagnostic::note(format!("the table and the chart are in {}", folder.display())).into());
    Ok(Status::Fine)
}
