//! `site`: its arguments and its report.

use serde_json::json;

use super::Status;
use super::build::warning_json;
use super::console::Console;
use crate::commands::site;
use crate::diagnostic::{Result, counted};
use crate::game::Game;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright site mygame     then open output/mygame/site/index.html, or upload that folder
  cardwright site crusaders")]
pub struct SiteArgs {
    /// A game's folder, its name, or a card table
    game: String,
}

pub fn site(args: &SiteArgs, console: &Console) -> Result<Status> {
    let report = site::run(&Game::find(&args.game)?, &console.out, &console.progress_bar("site"))?;
    console.report(&report.faults);
    let (page, has_failed) = (report.folder.join("index.html"), report.faults.has_errors());
    console.json_line(&json!({
        "game": report.id,
        "path": report.folder.display().to_string(),
        "cards": report.cards,
        "languages": report.languages,
        "written": report.written.iter().map(|path| path.display().to_string()).collect::<Vec<_>>(),
        "warnings": report.faults.warnings().map(warning_json).collect::<Vec<_>>(),
    }));
    if has_failed {
        return Ok(Status::Unusable);
    }
    let outcome = match report.written.len() {
        0 => "nothing new to write".to_owned(),
        count => format!("wrote {}", counted(count, "file")),
    };
    let (name, cards) = (&report.name, counted(report.cards, "card"));
    console.summary(format!("{name}: {cards}; {outcome}. Open {}, or upload its folder.", page.display()));
    Ok(Status::Fine)
}
