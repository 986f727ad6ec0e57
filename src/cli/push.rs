//! `tts push`: its arguments and its report.

use super::Status;
use super::build::wait_for_a_save;
use super::console::Console;
use super::language::LanguageArg;
use super::tables::one_line;
use crate::commands::project::Project;
use crate::commands::tts::{Push, PushOptions, Pushed};
use crate::commands::watch::Watcher;
use crate::diagnostic::Result;
use crate::game::Game;
use crate::push::Ports;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright tts push my-game
  cardwright tts push my-game --watch")]
pub struct PushArgs {
    /// A game folder, a game's name or a card table
    game: String,
    /// Push again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Go on past what looks like a rename: the old card goes and the new one comes
    #[arg(long)]
    no_renames: bool,
    /// Push the cards in this language or, if the table has none, translate it [default: each card keeps its own]
    #[arg(long, short, value_name = "CODE", alias = "lang")]
    language: Option<String>,
    #[command(flatten)]
    ports: Ports,
}

pub fn push(args: PushArgs, console: &Console) -> Result<Status> {
    let location = Game::find(&args.game)?;
    let asked = LanguageArg { language: args.language.filter(|asked| !asked.trim().eq_ignore_ascii_case("all")) };
    let (ports, is_in_one_language) = (args.ports, asked.language.is_some());
    let options = PushOptions { ports, no_renames: args.no_renames, is_in_one_language, out: &console.out };
    let mut watcher = args.watch.then(|| Watcher::new(&console.out)).transpose()?;
    loop {
        let status = asked.for_each(&location, console, |language| {
            let push = Push::begin(&options);
            let project = match &mut watcher {
                Some(watcher) => watcher.open_in(&location, language)?,
                None => Project::open_in(&location, language, &())?,
            };
            let pushed = push?.finish(&project, &location, &console.progress_bar("Building"))?;
            pushed.iter().for_each(|pushed| tell(pushed, console));
            Ok(Status::Fine)
        });
        let Some(watcher) = &mut watcher else { return Ok(status) };
        wait_for_a_save(watcher, console)?;
    }
}

fn tell(pushed: &Pushed, console: &Console) {
    console.report(&pushed.updated.notes);
    if console.json {
        return console.json_line(pushed);
    }
    pushed.lines().iter().for_each(|(label, text)| console.line(format!("{label:<10}{}", one_line(text, 1000))));
    console.summary(pushed.summary());
    pushed.next_step().into_iter().for_each(|step| console.summary(step));
}
