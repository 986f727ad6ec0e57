//! `mark` and `diff`: their arguments and their reports.

use serde_json::{Map, Value, json};

use super::Status;
use super::console::Console;
use crate::commands::project::Project;
use crate::commands::{self, old};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::game::Game;
use crate::ledger::Change;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright mark mygame printed-in-may
  cardwright diff mygame --since printed-in-may")]
pub struct MarkArgs {
    /// A game folder, or the name of a game under cards/
    game: String,
    /// What to call today's cards
    name: String,
    /// Replace a mark of this name
    #[arg(long)]
    force: bool,
}

pub fn mark(args: &MarkArgs, console: &Console) -> Result<Status> {
    let project = Project::open(&Game::find(&args.game)?, &console.progress_bar("laying out"))?;
    commands::mark::run(&project, &args.name, args.force)?;
    if console.json {
        console.json_line(&json!({ "game": project.game.id, "mark": args.name, "cards": project.cards.len() }));
    }
    console.summary(format!(
        "Marked {} of {} as \"{}\"",
        counted(project.cards.len(), "card"),
        project.game.name,
        args.name
    ));
    Ok(Status::Fine)
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright diff mygame --since v1
  cardwright diff mygame --since HEAD~3 > notes.md
  cardwright diff mygame --since ../mygame-old --json")]
pub struct DiffArgs {
    /// A game folder, a game's name or a card table
    game: String,
    /// A mark, another game folder or a git revision
    #[arg(long, value_name = "OLD")]
    since: String,
}

pub fn diff(args: &DiffArgs, console: &Console) -> Result<Status> {
    let bar = console.progress_bar("comparing");
    let project = Project::open(&Game::find(&args.game)?, &bar)?;
    let (old, now) = (old::open(&project.game, &args.since, &bar)?, project.snapshot());
    let report = commands::diff::run(&project, &now, (&old, &args.since), &console.out, &bar)?;
    drop(bar);
    console.report(&report.warnings);
    if console.json {
        report.changes.iter().for_each(|change| console.json_line(&change_json(change)));
        return Ok(Status::Fine);
    }
    console.line(report.notes.trim_end());
    let what = if old.project.is_some() {
        "the notes and the pictures are"
    } else {
        "a mark keeps no pictures; the notes are"
    };
    console.report(&Diagnostic::note(format!("{what} in {}", report.folder.display())).into());
    Ok(Status::Fine)
}

fn change_json(change: &Change) -> Value {
    let fields: Map<_, _> =
        change.fields.iter().map(|(column, old, new)| (column.to_string(), json!([old, new]))).collect();
    let decks: Map<_, _> = change.decks.iter().map(|(deck, old, new)| (deck.to_string(), json!([old, new]))).collect();
    json!({
        "id": change.id(),
        "change": change.kind(),
        "fields": fields,
        "face_changed": change.face_changed,
        "back_changed": change.back_changed,
        "renamed_from": change.renamed_from(),
        "decks": decks,
    })
}
