//! The commands about card tables and game folders.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Status;
use super::console::Console;
use super::language::{LanguageArg, with_language};
use crate::commands;
use crate::commands::new::{Design, Recipe, Start, sample_table};
use crate::commands::pull::{Picture, Pulled, Table, USUAL_SECONDS};
use crate::diagnostic::{Result, counted};
use crate::files::{Location, MB, Written};
use crate::game::{Card, Game, OpenOptions};
use crate::games::RULESETS;
use crate::ledger::stale_translations;
use crate::table::Options;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright list blade
  cardwright list cards.xlsx --sheet Spells --copies-column Qty
  cardwright list cards.csv --encoding cp850 --no-header --json")]
pub struct ListArgs {
    /// A game folder, a game's name or a card table
    game: String,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    table: Options,
}

pub fn list(args: ListArgs, console: &Console) -> Result<Status> {
    let location = Game::find(&args.game)?;
    let opening = OpenOptions { options: args.table, explains: true, ..OpenOptions::default() };
    Ok(args
        .language
        .for_each(&location, console, |language| list_cards(Game::open_with(&location, &opening, language)?, console)))
}

fn list_cards(game: Game, console: &Console) -> Result<Status> {
    game.rules.iter().try_for_each(|_| RULESETS.of(&game).map(drop))?;
    console.report(&game.notes);
    console.report(&stale_translations(&game));
    if console.json {
        console.lines(game.cards.iter().map(|card| card_json(&game, card)));
        return Ok(Status::Fine);
    }
    let id_width = game.cards.iter().map(|card| card.id.chars().count()).fold(2, usize::max).min(30);
    let name_width = game.cards.iter().map(|card| game.shown_name(card).chars().count()).fold(4, usize::max).min(30);
    let row = |copies: &str, id: &str, name: &str, rest: &str| {
        format!("{copies:>6}  {id:id_width$}  {name:name_width$}  {rest}").trim_end().to_owned()
    };
    console.summary(row("copies", "id", "name", "other cells"));
    let line = |card: &Card| {
        row(&card.copies.to_string(), &card.id, &one_line(&game.shown_name(card), 60), &other_cells(&game, card))
    };
    console.lines(game.cards.iter().map(line));
    let copies: usize = game.cards.iter().map(|card| card.copies as usize).sum();
    console.summary(format!("{}, {copies} with copies", counted(game.cards.len(), "card")));
    Ok(Status::Fine)
}

fn card_json(game: &Game, card: &Card) -> Value {
    let cells = (0..card.cells.len()).map(|column| Value::from(game.shown_cell(card, column)));
    let fields: Map<String, Value> = game.tables[card.table].headings.iter().cloned().zip(cells).collect();
    let line = json!({ "id": card.id, "name": game.shown_name(card), "copies": card.copies, "fields": fields });
    with_language(line, game.languages.code())
}

fn other_cells(game: &Game, card: &Card) -> String {
    let roles = &game.tables[card.table].roles;
    let is_shown = |column: usize| [roles.keys.id, roles.title, roles.keys.copies].contains(&Some(column));
    let others = game.shown_cells(card).filter(|(column, _, cell)| !cell.is_empty() && !is_shown(*column));
    one_line(&others.map(|(.., cell)| cell).collect::<Vec<_>>().join(" | "), 70)
}

/// Text that cannot break a line or steer the terminal.
pub fn one_line(text: &str, most: usize) -> String {
    if text.len() <= most && !text.contains(char::is_control) {
        return text.to_owned();
    }
    let shown = text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(most).map(|_| '…')).collect()
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright new mygame --from cards.xlsx
  cardwright new mygame --from cards.xlsx --design fantasy
  cardwright new mygame --like crusaders
  cardwright new mygame                      (with a few sample cards)")]
#[command(mut_group("Options", |group| group.requires("from")))]
pub struct NewArgs {
    /// The game's folder. Nothing in it is overwritten
    dir: PathBuf,
    /// Copy in this card table and its pictures, and fit a template to its columns
    #[arg(long, value_name = "TABLE")]
    from: Option<PathBuf>,
    /// Start with a finished design: fantasy, full-art, euro, party, playing, stats or sci-fi
    #[arg(long, value_name = "NAME")]
    design: Option<String>,
    /// The cards' size: poker, bridge, tarot, mini, square, or such as "63mm x 88mm"
    #[arg(long)]
    size: Option<String>,
    /// Read the table and its pictures where they are, and make no copy
    #[arg(long, requires = "from")]
    in_place: bool,
    /// Copy a built-in game with its templates: blade or crusaders; with pieces, beeline or tidefall; with a rules
    /// script, hearts, shedding or deck-builder
    #[arg(long, value_name = "GAME", conflicts_with_all = ["from", "design", "size", "Options"])]
    like: Option<String>,
    #[command(flatten)]
    table: Options,
}

pub fn new(args: NewArgs, console: &Console) -> Result<Status> {
    let design = args.design.as_deref().map(Design::named).transpose()?;
    let table = args.from.as_ref().map_or_else(|| sample_table(design), Location::disk);
    let recipe = Recipe { options: args.table, design, size: args.size, in_place: args.in_place, ..Recipe::new(table) };
    let started = commands::new::new(&args.dir, args.like.as_deref().map_or(Start::From(&recipe), Start::Like))?;
    console.report(&started.notes);
    let written: Vec<_> = started.written.iter().map(|path| path.to_string_lossy()).collect();
    console.json_line(&json!({ "game": started.id, "written": written }));
    if let Some(original) = &args.from
        && let Some(copy) = started.written.iter().find(|path| path.file_name() == original.file_name())
    {
        let (original, copy) = (original.display(), copy.display());
        console.summary(format!("From now on edit {copy}. It is a copy: saving {original} will not change the cards."));
    }
    let folder = args.dir.display().to_string();
    let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
    console.summary(format!(
        "Wrote {} in {folder}. Next: cardwright build {folder}",
        counted(started.written.len(), "file")
    ));
    Ok(Status::Fine)
}

#[derive(clap::Args)]
#[command(after_help = "Share the sheet with \"Anyone with the link\", and put that link in game.toml:
  [[cards]]
  file = \"cards.csv\"
  url = \"https://docs.google.com/spreadsheets/d/…/edit#gid=0\"

Pictures that cells give by link are fetched too, into the game's folder pulled/.

Example:
  cardwright pull mygame && cardwright build mygame")]
pub struct PullArgs {
    /// A game folder or a game's name
    game: String,
    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SECONDS, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

pub fn pull(args: PullArgs, console: &Console) -> Result<Status> {
    let Pulled { tables, pictures, faults } =
        commands::pull::pull(Game::find(&args.game)?, Duration::from_secs(args.timeout), &())?;
    let tell = |file: &Location, (key, value): (&str, Value), Written { changed, backup }: &Written| {
        let backup = backup.as_ref().map(|path| path.to_string_lossy());
        console.json_line(&json!({ "file": file.to_string(), key: value, "changed": changed, "backup": backup }));
        backup.iter().for_each(|backup| console.summary(format!("Kept the old {file} as {backup}")));
    };
    for Table { file, cards, written } in tables {
        tell(&file, ("cards", cards.into()), &written);
        let news = if written.changed { "updated" } else { "unchanged" };
        console.summary(format!("{file}: {}, {news}", counted(cards, "card")));
    }
    for Picture { link, file, written } in &pictures {
        tell(file, ("link", link.as_str().into()), written);
    }
    if let Some(first) = pictures.first() {
        let count = counted(pictures.len(), "picture");
        let changed = pictures.iter().filter(|it| it.written.changed).count();
        console.summary(format!("{}: {count}, {changed} new or changed", first.file.parent()));
    }
    console.report(&faults.check()?);
    Ok(Status::Fine)
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  cardwright schema game > game.schema.json
  cardwright schema lua > mygame/cardwright.d.lua

Editors with a TOML plug-in then complete and check a file whose first line is:
  #:schema game.schema.json")]
pub struct SchemaArgs {
    /// The kind of file
    format: SchemaFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SchemaFormat {
    Game,
    Template,
    /// The definitions of what a rules script can use
    Lua,
}

pub fn schema(args: SchemaArgs, console: &Console) -> Result<Status> {
    let schema = match args.format {
        SchemaFormat::Game => crate::game::schema(),
        SchemaFormat::Template => crate::template::schema(),
        SchemaFormat::Lua => {
            let text = crate::starter::definitions().read_text(MB)?;
            console.line(if console.json { json!({ "text": text }).to_string() } else { text.trim_end().to_owned() });
            return Ok(Status::Fine);
        }
    };
    console.line(if console.json { schema.to_string() } else { format!("{schema:#}") });
    Ok(Status::Fine)
}
