//! The commands about Tabletop Simulator's own files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::json;

use super::Status;
use super::console::Console;
use super::language::LanguageArg;
use super::push::{PushArgs, push};
use super::tables::one_line;
use crate::commands::project::Project;
use crate::commands::tts::{self, ImportOptions, UpdateOptions, Updated};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::files::Location;
use crate::game::Game;
use crate::tts::{Memo, Save, SavedCard, SavedPiece, TtsFolder};

#[derive(clap::Subcommand)]
pub enum TtsCommand {
    /// Put a game's saved object, table and pictures where Tabletop Simulator looks
    Install(InstallArgs),
    /// Bring the cards and pieces in a save or a mod up to date, and keep all else in it
    Update(UpdateArgs),
    /// Bring the cards and pieces on the table of the running game up to date, and move nothing
    Push(PushArgs),
    /// Show the decks, cards and pieces of any save, and what would go wrong for other players
    Inspect(InspectArgs),
    /// Turn the decks of any save into a game folder
    #[command(after_help = "Examples:
  cardwright tts import Mods/Workshop/123456789.json my-game
  cardwright tts import deck.json my-game --images pictures")]
    Import(ImportOptions),
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright tts install blade
  cardwright tts install my-game --tts-dir \"D:\\Games\\Tabletop Simulator\"")]
pub struct InstallArgs {
    /// A game folder, a game's name or a card table
    game: String,
    /// Tabletop Simulator's folder, which holds Saves and Mods [default: its usual place]
    #[arg(long, value_name = "DIR")]
    tts_dir: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArg,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright tts update Saves/TS_Save_3.json my-game --dry-run
  cardwright tts update old-mod.json my-game --adopt")]
pub struct UpdateArgs {
    #[command(flatten)]
    options: UpdateOptions,
    /// A game folder, a game's name or a card table
    game: String,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright tts inspect Saves/TS_Save_3.json
  cardwright tts inspect Mods/Workshop/123456789.json --json")]
pub struct InspectArgs {
    /// A save, a mod or a saved object
    save: PathBuf,
    /// With --json, also list the tokens, tiles, boards and dice that Cardwright did not make
    #[arg(long)]
    pieces: bool,
}

pub fn run(command: TtsCommand, console: &Console) -> Result<Status> {
    match command {
        TtsCommand::Install(args) => {
            let game = Game::find(&args.game)?;
            return Ok(args.language.for_each(&game, console, |language| install(&game, language, &args, console)));
        }
        TtsCommand::Update(args) => update(args, console)?,
        TtsCommand::Push(args) => return push(args, console),
        TtsCommand::Inspect(args) => inspect(&args, console)?,
        TtsCommand::Import(args) => import(&args, console)?,
    }
    Ok(Status::Fine)
}

fn install(game: &Location, language: Option<&str>, args: &InstallArgs, console: &Console) -> Result<Status> {
    let (folder, project) = (TtsFolder::find(args.tts_dir.as_deref())?, Project::open_in(game, language, &())?);
    let installed = tts::install(&project, &folder, &console.out, &console.progress_bar("Building"))?;
    console.report(&installed.notes);
    let kept = |backup: &PathBuf| format!("a file that had been changed is kept as {}", backup.display());
    console.report(&Diagnostics(installed.backups.iter().map(kept).map(Diagnostic::warning).collect()));
    console.json_line(&installed);
    console.summary(format!("Saved object  {}", installed.object.display()));
    console.summary(format!("Table         {}", installed.table.display()));
    console.summary(format!("Pictures      {}", installed.pictures.display()));
    console.summary("In the game, load the table from Games > Save & Load, or the decks from Objects > Saved Objects.");
    Ok(Status::Fine)
}

fn update(UpdateArgs { options, game }: UpdateArgs, console: &Console) -> Result<()> {
    let updates = tts::update(&Game::find(&game)?, &options, &console.out, &console.progress_bar("Building"))?;
    updates.iter().for_each(|updated| tell_update(updated, &options, console));
    Ok(())
}

fn tell_update(updated: &Updated, options: &UpdateOptions, console: &Console) {
    console.report(&updated.notes);
    if console.json {
        return console.json_line(updated);
    }
    updated.lines().iter().for_each(|(label, text)| console.line(format!("{label:<10}{}", one_line(text, 1000))));
    let save = options.save.display();
    console.summary(match (&updated.backup, updated.changed) {
        (Some(backup), _) => format!("Wrote {save}. The old file is {}.", backup.display()),
        (None, true) => format!("This was a dry run: {save} is as it was."),
        (None, false) => format!("{save} is up to date."),
    });
    match &options.base_url {
        _ if updated.upload.is_empty() => {}
        Some(url) => console.summary(format!("Upload those pictures to {url}")),
        None => console.summary("To upload those pictures, load the save and use Cloud Manager's Upload All."),
    }
}

fn inspect(args: &InspectArgs, console: &Console) -> Result<()> {
    let save = Save::open(&Location::disk(&args.save))?;
    let (cards, pieces) = (save.cards(), save.pieces());
    if console.json {
        for card in &cards {
            console.json_line(&json!({
                "deck": card.deck.map(|deck| save.nickname(deck).typed()),
                "name": card.nickname.typed(),
                "face_url": card.face_url(),
                "columns": card.sheet.as_ref().map(|sheet| sheet.columns),
                "rows": card.sheet.as_ref().map(|sheet| sheet.rows),
                "slot": card.slot(),
            }));
        }
        // Programs read the cards of others' saves line by line, so other pieces are listed only when asked for.
        for piece in pieces.iter().filter(|piece| args.pieces || Memo::parse(&piece.memo).is_some()) {
            let line = json!({
                "deck": save.bag_of(piece.item).map(|(bag, _)| save.nickname(bag).typed()),
                "name": piece.nickname.typed(),
                "face_url": piece.face_url(),
                "columns": 1,
                "rows": 1,
                "slot": 0,
                "kind": piece.kind,
            });
            (0..piece.copies).for_each(|_| console.json_line(&line));
        }
    } else {
        show_decks(&save, &cards, &pieces, console);
    }
    console.report(&save.problems(&cards));
    Ok(())
}

fn show_decks(save: &Save, cards: &[SavedCard], pieces: &[SavedPiece], console: &Console) {
    let mut piles: BTreeMap<(bool, Option<usize>), Vec<&SavedCard>> = BTreeMap::new();
    cards.iter().for_each(|card| piles.entry((card.deck.is_none(), card.deck)).or_default().push(card));
    for ((_, deck), cards) in &piles {
        let name = deck.map_or("Loose cards".to_owned(), |deck| shown_name(&save.nickname(deck).shown()));
        console.line(format!("{name}: {}", counted(cards.len(), "card")));
        let mut copies: BTreeMap<String, usize> = BTreeMap::new();
        cards.iter().for_each(|card| *copies.entry(card.nickname.shown()).or_default() += 1);
        copies.iter().for_each(|(name, copies)| console.line(format!("{copies:>6}  {}", shown_name(name))));
    }
    let decks = piles.keys().filter(|(_, deck)| deck.is_some()).count();
    let sheets: BTreeSet<&str> = cards.iter().filter_map(SavedCard::face_url).collect();
    let (cards, decks, sheets) = (counted(cards.len(), "card"), counted(decks, "deck"), counted(sheets.len(), "sheet"));
    let pieces = show_pieces(pieces, console).map(|pieces| format!(", {pieces}")).unwrap_or_default();
    console.summary(format!("{cards}, {decks}, {sheets}{pieces}"));
}

/// Gives their number, in words, if there are any.
fn show_pieces(pieces: &[SavedPiece], console: &Console) -> Option<String> {
    let mut copies: BTreeMap<(&str, String), usize> = BTreeMap::new();
    pieces.iter().for_each(|piece| *copies.entry((piece.kind, piece.nickname.shown())).or_default() += piece.copies);
    let total = (!pieces.is_empty()).then(|| counted(copies.values().sum(), "piece"))?;
    console.line(format!("Pieces: {total}"));
    for ((kind, name), copies) in &copies {
        console.line(format!("{copies:>6}  {} ({kind})", shown_name(name)));
    }
    Some(total)
}

fn shown_name(name: &str) -> String {
    one_line(if name.trim().is_empty() { "(no name)" } else { name }, 100)
}

fn import(args: &ImportOptions, console: &Console) -> Result<()> {
    let imported = tts::import(args, &console.progress_bar("Cutting"))?;
    console.report(&imported.notes);
    if console.json {
        console.json_line(&imported);
    } else {
        imported.missing.iter().for_each(|url| console.line(format!("missing  {}", one_line(url, 1000))));
    }
    if !imported.missing.is_empty() {
        let message =
            format!("{} not found: those cards show placeholders", counted(imported.missing.len(), "picture"));
        let hint = "load the mod once, so that the game caches them, or give --images; then import into a new folder";
        console.report(&Diagnostic::warning(message).hint(hint).into());
    }
    let (cards, decks, folder) = (counted(imported.cards, "card"), counted(imported.decks, "deck"), args.dir.display());
    console.summary(format!("Imported {cards}, {} with copies, in {decks}.", imported.copies));
    console.summary(format!("Next: cardwright build {folder}, or cardwright print {folder}"));
    Ok(())
}
