//! The command line: arguments, printing and progress.

mod balance;
mod build;
mod check;
mod console;
mod desktop;
mod language;
mod odds;
mod open;
mod packs;
mod print;
mod prompt;
mod push;
mod referee;
mod serve;
mod simulate;
mod site;
mod tables;
mod tts;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::threads::in_pool;
use crate::diagnostic::Result;
use console::Console;

/// From a spreadsheet of cards to a Tabletop Simulator deck, to paper, to a checked game.
#[derive(Parser)]
#[command(name = "cardwright", version, max_term_width = 110)]
#[command(after_help = "Examples:
  cardwright open                           do it all in a browser, with buttons
  cardwright build                          build the two games that come with it
  cardwright new mygame --from cards.xlsx   start a game from a spreadsheet
  cardwright serve mygame                   see its cards as you edit them

Exit status: 0 if all is well, 1 if a check failed, 2 if the input or the call could not be used.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
struct Common {
    /// The folder that builds write to [default: output]
    #[arg(long, global = true, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print results as JSON, an object a line
    #[arg(long, global = true)]
    json: bool,
    /// Leave out progress, notes and summaries
    #[arg(long, short, global = true)]
    quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

// Only the chosen command's flags are set up. A doc comment on an `Args` would then replace the command's own words.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Make, design, install and print games in a browser
    Open(open::OpenArgs),
    /// Draw the cards, and write the Tabletop Simulator deck and the PDF
    Build(build::BuildArgs),
    /// Show the cards of a game or a table as they were read
    List(tables::ListArgs),
    /// Start a game from a card table, or from a built-in game
    New(tables::NewArgs),
    /// Refresh a game's tables from their Google Sheets
    Pull(tables::PullArgs),
    /// Print the JSON Schema of game.toml or of templates, for editors
    Schema(tables::SchemaArgs),
    /// Make a PDF to print at home, or a folder to upload to a print shop
    Print(Box<print::PrintArgs>),
    /// Remember today's cards under a name, to compare with later
    Mark(balance::MarkArgs),
    /// Say what has changed since a mark, a git revision or another folder
    Diff(balance::DiffArgs),
    /// Make web pages of the cards, their changes and the rules, with a deck builder
    Site(site::SiteArgs),
    /// Play many games between bots, and measure the balance
    Simulate(simulate::SimulateArgs),
    /// Work out the chance of a draw, or the spread of a column
    Odds(odds::OddsArgs),
    /// Open booster packs, or show each card's odds
    Packs(packs::PacksArgs),
    /// Check records of played games against the rules
    Check(check::CheckArgs),
    /// Check deck lists, or the decks of a Tabletop Simulator object, against the rules
    CheckDeck(check::CheckDeckArgs),
    /// Check a game as it is played, a move at a time
    Referee(referee::RefereeArgs),
    /// Install a game in Tabletop Simulator; update, inspect or import a save
    #[command(subcommand)]
    Tts(tts::TtsCommand),
    /// Show the cards in a browser as they are edited, and referee games on a phone
    Serve(serve::ServeArgs),
    /// Print a script that lets your shell complete commands and flags
    #[command(after_help = "Examples:
  cardwright completions bash > ~/.local/share/bash-completion/completions/cardwright

For PowerShell, add this line to your profile (`notepad $PROFILE` opens it):
  cardwright completions powershell | Out-String | Invoke-Expression")]
    Completions { shell: clap_complete::Shell },
}

/// How a command ended. A later one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    CheckFailed,
    Unusable,
}

pub fn run(args: Vec<OsString>) -> ExitCode {
    let is_command = |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
    let cli = match Cli::try_parse_from(desktop::with_implied_command(args, is_command)) {
        Ok(cli) => cli,
        Err(error) => {
            let console = Console::default();
            console.wrote(error.print());
            return exit(Ok(if error.use_stderr() { Status::Unusable } else { Status::Fine }), &console);
        }
    };
    let Common { out, json, quiet, jobs } = cli.common;
    let console = Console::new(out.clone().unwrap_or("output".into()), json, quiet);
    // A pool of its own, so that `--jobs` holds each time that a program calls `run`.
    exit(in_pool(jobs.map_or(0, usize::from), || dispatch(cli.command, out.as_deref(), &console)), &console)
}

fn exit(status: Result<Status>, console: &Console) -> ExitCode {
    let status = status.and_then(|status| console.finish().map(|()| status)).unwrap_or_else(|faults| {
        console.report(&faults);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

/// `out` is the one that the user gave.
fn dispatch(command: Command, out: Option<&Path>, console: &Console) -> Result<Status> {
    match command {
        Command::Open(args) => open::open(&args, out, console),
        Command::Build(args) => build::build(&args, console),
        Command::List(args) => tables::list(args, console),
        Command::New(args) => tables::new(args, console),
        Command::Pull(args) => tables::pull(args, console),
        Command::Schema(args) => tables::schema(args, console),
        Command::Print(args) => print::print(*args, console),
        Command::Mark(args) => balance::mark(&args, console),
        Command::Diff(args) => balance::diff(&args, console),
        Command::Site(args) => site::site(&args, console),
        Command::Simulate(args) => simulate::simulate(args, console),
        Command::Odds(args) => odds::odds(args, console),
        Command::Packs(args) => packs::packs(args, console),
        Command::Check(args) => check::check(&args, console),
        Command::CheckDeck(args) => check::check_deck(&args, console),
        Command::Referee(args) => referee::referee(args, console),
        Command::Tts(command) => tts::run(command, console),
        Command::Serve(args) => serve::serve(&args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cardwright", &mut script);
            console.line(String::from_utf8_lossy(&script).trim_end());
            Ok(Status::Fine)
        }
    }
}
