//! `mark` and `diff`: their arguments and their reports.

use serde_json::{Map, Value, json};

use super::Status;
use super::console::Console;
use super::language::{LanguageArg, with_language};
use crate::commands::project::Project;
use crate::commands::{self, old};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::files::Location;
use crate::game::Game;
use crate::ledger::{Change, changes};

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
    let (mut stale, warnings) = commands::mark::run(&project, &args.name, args.force, &console.out)?;
    let hint = "this mark takes it as it is: if you translate it again, mark again with --force";
    stale.0.iter_mut().for_each(|fault| fault.hint = Some(hint.to_owned()));
    console.report(&stale);
    console.report(&warnings);
    console.json_line(&json!({ "game": project.game.id, "mark": args.name, "cards": project.cards.len() }));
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
    #[command(flatten)]
    language: LanguageArg,
}

pub fn diff(args: &DiffArgs, console: &Console) -> Result<Status> {
    let location = Game::find(&args.game)?;
    Ok(args.language.for_each(&location, console, |language| diff_in(&location, language, args, console)))
}

fn diff_in(location: &Location, language: Option<&str>, args: &DiffArgs, console: &Console) -> Result<Status> {
    let bar = console.progress_bar("comparing");
    let project = Project::open_in(location, language, &bar)?;
    let old = old::open(&project.game, &args.since, &bar)?;
    let report = commands::diff::run(&project, &old, &console.out, &bar)?;
    drop(bar);
    console.report(&report.warnings);
    if console.json {
        // Unlike the notes, these tell of private cells too.
        for change in changes(&old.snapshot, &project.snapshot(), &project.game.renamed) {
            console.json_line(&with_language(change_json(&change), project.game.languages.code()));
        }
        return Ok(Status::Fine);
    }
    console.line(report.notes.trim_end());
    let note = format!("notes.md and notes.html, with the pictures, are in {}", report.folder.display());
    console.report(&Diagnostic::note(note).into());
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
