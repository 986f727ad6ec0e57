//! The `print` command.

use serde_json::json;

use super::Status;
use super::build::warning_json;
use super::console::Console;
use super::language::{LanguageArg, with_language};
use super::packs::again;
use crate::commands::packs::Order;
use crate::commands::print::{self, Report, Request};
use crate::diagnostic::{Result, counted};
use crate::game::Game;
use crate::print::Flags;
use crate::print::press::PressFlags;
use crate::print::selection::Selection;
use crate::print::shop::Shop;

#[derive(clap::Args)]
#[command(after_help = "Each setting of the page may also stand in [print] of game.toml.

Examples:
  cardwright print blade
  cardwright print mygame --paper letter --layout fronts --low-ink
  cardwright print mygame --deck North --bleed 2mm --offset-x -0.5mm
  cardwright print mygame --layout fronts-then-backs
  cardwright print mygame --deck North --box
  cardwright print mygame --since v1
  cardwright print mygame --packs 6 --seed 7
  cardwright print mygame --shop gamecrafter")]
pub struct PrintArgs {
    /// A game folder, a game's name or a card table
    game: String,
    #[command(flatten)]
    language: LanguageArg,
    /// Only this deck; may be repeated
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// Only this card, by its id or name; may be repeated, or list several with commas
    #[arg(long, value_name = "ID", alias = "cards")]
    card: Vec<String>,
    /// This many of each card, whatever the decks hold
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "since")]
    copies: Option<u32>,
    /// Only what must be printed again since a mark, a git revision or another folder
    #[arg(long, value_name = "OLD")]
    since: Option<String>,
    /// Open this many booster packs, and print each on sheets of its own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["deck", "card", "copies", "since", "shop", "tuck_box", "calibration"])]
    packs: Option<u32>,
    /// The kind of pack [default: the first]
    #[arg(long, value_name = "NAME", requires = "packs")]
    pack: Option<String>,
    /// The same seed gives the packs that `cardwright packs` lists [default: a new one each time]
    #[arg(long, value_name = "S", requires = "packs")]
    seed: Option<u64>,
    /// Write what a print shop asks for: gamecrafter, mpc or drivethrucards
    #[arg(long, conflicts_with_all = ["Flags", "no_footer", "footer"])]
    shop: Option<String>,
    /// For drivethrucards: the press's CMYK colour profile [default: a built-in one for SWOP]
    #[arg(long, value_name = "FILE.icc")]
    profile: Option<String>,
    /// For drivethrucards: the most that the four inks may add up to [default: 240]
    #[arg(long, value_name = "PERCENT")]
    ink_limit: Option<String>,
    /// Draw the trim line and the safe zone on each card; for drivethrucards, also show which colours will shift
    #[arg(long)]
    proof: bool,
    /// Use the template's lighter design
    #[arg(long, overrides_with = "no_low_ink")]
    low_ink: bool,
    /// Use the full design, whatever game.toml says
    #[arg(long)]
    no_low_ink: bool,
    /// Write a tuck box that fits the cards, in place of the cards
    #[arg(long = "box", conflicts_with_all = ["since", "shop", "proof", "calibration", "layout"])]
    tuck_box: bool,
    /// Of one card, for the depth of the box [default: 0.32mm]
    #[arg(long, value_name = "LENGTH", requires = "tuck_box")]
    card_thickness: Option<String>,
    /// Write a test sheet that shows how far your printer shifts the backs
    #[arg(long, conflicts_with_all = ["deck", "card", "copies", "since", "shop", "proof"])]
    calibration: bool,
    #[command(flatten)]
    page: Flags,
    /// Leave out the ruler and the sheet's number
    #[arg(long, overrides_with = "footer")]
    no_footer: bool,
    /// Print them, whatever game.toml says
    #[arg(long)]
    footer: bool,
}

pub fn print(args: PrintArgs, console: &Console) -> Result<Status> {
    let switch = |on: bool, off: bool| (on || off).then_some(on);
    let (footer, low_ink) = (switch(args.footer, args.no_footer), switch(args.low_ink, args.no_low_ink));
    let request = Request {
        flags: Flags { card_thickness: args.card_thickness, footer, low_ink, proof: args.proof, ..args.page },
        selection: Selection { decks: args.deck, cards: args.card, copies: args.copies },
        shop: args.shop.as_deref().map(Shop::named).transpose()?,
        press: PressFlags { profile: args.profile, ink_limit: args.ink_limit },
        since: args.since,
        tuck_box: args.tuck_box,
        packs: args.packs.map(|count| Order::new(args.pack, count, args.seed)),
    };
    let location = Game::find(&args.game)?;
    if args.calibration {
        return Ok(finish(&print::calibrate(&location, &request.flags, &console.out)?, &request, console));
    }
    Ok(args.language.for_each(&location, console, |language| {
        let game = Game::open_in(&location, language)?;
        let report = print::run(game, &request, &console.out, &console.progress_bar("printing"))?;
        Ok(finish(&report, &request, console))
    }))
}

fn finish(report: &Report, request: &Request, console: &Console) -> Status {
    console.report(&report.faults);
    if report.faults.has_errors() {
        return Status::Unusable;
    }
    if console.json {
        let mut line = with_language(as_json(report), report.language.as_deref());
        request.packs.iter().for_each(|order| line["seed"] = order.seed.into());
        console.json_line(&line);
    } else {
        tell(report, request, console);
    }
    Status::Fine
}

fn as_json(report: &Report) -> serde_json::Value {
    json!({
        "game": report.game,
        "cards": report.cards,
        "copies": report.copies,
        "pages": report.pages,
        "path": report.path.as_ref().map(|path| path.display().to_string()),
        "written": report.written.iter().map(|path| path.display().to_string()).collect::<Vec<_>>(),
        "remove": report.remove,
        "warnings": report.faults.warnings().map(warning_json).collect::<Vec<_>>(),
    })
}

fn tell(report: &Report, request: &Request, console: &Console) {
    let (cards, pages) = (report.what(), counted(report.pages, "page"));
    console.summary(match &report.path {
        None => "There is nothing to print.".to_owned(),
        Some(path) if report.pages == 0 => format!("{cards} to upload: {}", path.display()),
        Some(path) if request.tuck_box => {
            format!("A box for {cards}, on {pages}, to print at 100%: {}", path.display())
        }
        Some(path) if request.shop.is_some() => format!("{cards}, in a PDF of {pages}: {}", path.display()),
        Some(path) if report.copies == 0 => format!("Print both sides at 100%: {}", path.display()),
        Some(path) => format!("{cards} on {pages}, to print at 100%: {}", path.display()),
    });
    report.when_to_turn().into_iter().for_each(|advice| console.summary(advice));
    request.packs.iter().for_each(|order| console.summary(again(order)));
    if !report.remove.is_empty() {
        console.summary("Take out of the box:");
        report.remove.iter().for_each(|removal| console.line(format!("  {removal}")));
    }
}
