//! `referee`: the checker at the table.

use serde_json::json;

use super::Status;
use super::check::printable;
use super::console::Console;
use super::prompt::Prompt;
use crate::diagnostic::Result;
use crate::game::notation::{clean, quoted};
use crate::matches::{RecordSession, SessionRequest};
use crate::rules::{NewCard, Picked, Played, Refusal};

const COMMANDS: [&str; 10] = ["undo", "redo", "moves", "rules", "toss", "pick", "record", "new", "help", "quit"];

const HELP: &str = "Type each move in the notation, or in short. The player whose move it is goes without saying.
  Blade:      4    bolt    1 as number    blast 7    South concedes
  Crusaders:  lion, hare, ram    decl    helm: lion    diving frog    e (ends the turn)
Before the first move, headers work too: \"Players: Ann, Bo\", \"Rules: video-game\", \"Hand Ann: ...\".

  undo    take back the last move       redo    play it again
  toss    toss the coin                 pick    pick Blast's victim
  moves   list the legal moves          rules   the rules in brief
  record  show the record so far        new     begin another game
  quit    leave; the record is already saved";

#[derive(clap::Args)]
#[command(after_help = format!("{HELP}

Examples:
  cardwright referee blade
  cardwright referee blade-ii --rules video-game --players Ann,Bo
  cardwright referee crusaders --decks sun.txt,moon.txt --record friday.txt
  cardwright referee friday.txt"))]
pub struct RefereeArgs {
    #[command(flatten)]
    request: SessionRequest,
    /// Makes toss and pick repeatable
    #[arg(long)]
    seed: Option<u64>,
}

struct Repl<'a> {
    session: RecordSession,
    prompt: Prompt,
    console: &'a Console,
    rng: fastrand::Rng,
}

pub fn referee(RefereeArgs { request, seed }: RefereeArgs, console: &Console) -> Result<Status> {
    let session = RecordSession::open(&request)?;
    let rng = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let mut repl = Repl { session, prompt: Prompt::new(), console, rng };
    let (file, game) = (repl.session.file.display(), repl.session.game.referee.replay.view().game);
    let begun = if repl.session.is_resumed { "resumed from" } else { "recorded in" };
    console.summary(format!("{game}, {begun} {file}. Type help for help."));
    repl.show_position();
    repl.run().map(|()| Status::Fine)
}

impl Repl<'_> {
    fn run(&mut self) -> Result<()> {
        loop {
            let referee = &self.session.game.referee;
            self.prompt.complete_with([referee.vocabulary(), COMMANDS.map(str::to_owned).into()].concat());
            let prompt =
                referee.replay.view().to_move.map_or("> ".to_owned(), |player| format!("{}> ", printable(&player)));
            let Some(typed) = self.prompt.line(&prompt) else { return Ok(()) };
            let line = clean(&typed);
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(()),
                "help" | "?" => self.say(HELP),
                "rules" => self.say(&referee.rules()),
                "record" => self.say(referee.text().trim_end()),
                "moves" => self.list_moves(),
                "undo" => self.undo()?,
                "redo" => match self.session.game.redo() {
                    Some(played) => self.accept(&played)?,
                    None => self.say("There is nothing to redo."),
                },
                "toss" | "coin" | "pick" => self.leave_to_chance(line.eq_ignore_ascii_case("pick"))?,
                "new" => self.session.begin_again().map(|()| self.show_position())?,
                _ => self.play(&line)?,
            }
        }
    }

    fn play(&mut self, line: &str) -> Result<()> {
        let before = self.session.game.clone();
        let played = loop {
            match self.session.game.play(line) {
                Ok(played) => break played,
                Err(refusal) if self.refuse_or_learn(&refusal) => self.save()?,
                Err(_) => return Ok(()),
            }
        };
        played.warning.iter().for_each(|warning| self.say(&format!("Warning: {}: {warning}", played.line)));
        let (must_ask, is_terminal) = (played.warning.is_some(), self.prompt.is_terminal());
        if must_ask && is_terminal && self.confirm() != Some(true) {
            self.session.game = before;
            self.say("Not played.");
            return Ok(());
        }
        self.accept(&played)?;
        // A pipe is not kept waiting: its move stands unless the next line is a no.
        if must_ask && !is_terminal && self.confirm() == Some(false) { self.undo() } else { Ok(()) }
    }

    /// Gives the reason. Tells whether the players then described the card that was not known.
    fn refuse_or_learn(&mut self, refusal: &Refusal) -> bool {
        self.refuse(refusal);
        let new_card = self.session.game.referee.replay.ruleset.new_card;
        let Some((name, NewCard { question, describe })) = refusal.unknown_card.as_ref().zip(new_card) else {
            return false;
        };
        self.say(&format!("If \"{name}\" is a real card, {question}. An empty line gives none."));
        let answer = self.prompt.answer("card> ", |answer| describe(answer).is_some());
        let Some(card) = answer.as_deref().and_then(describe) else { return false };
        let added = self.session.game.play(&format!("Card: {}, {card}", quoted(name)));
        added.inspect_err(|refusal| self.refuse(refusal)).is_ok()
    }

    fn refuse(&self, refusal: &Refusal) {
        if self.console.json {
            return self.console.json_line(&json!({ "refused": refusal }));
        }
        let rule = refusal.rule.as_ref().map_or(String::new(), |rule| format!(" (rule {rule})"));
        let hint = refusal.hint.as_ref().map_or(String::new(), |hint| format!("\n  help: {hint}"));
        self.say(&format!("Refused{rule}: {}{hint}", refusal.message));
    }

    fn confirm(&mut self) -> Option<bool> {
        let answer = self.prompt.answer("Play it anyway? [y/N] ", |answer| matches!(answer, "y" | "yes" | "n" | "no"));
        answer.map(|answer| answer.starts_with(['y', 'Y']))
    }

    /// Saves a move that has been played, and tells of it.
    fn accept(&mut self, played: &Played) -> Result<()> {
        self.save()?;
        match &played.remarks[..] {
            _ if self.console.json => self.console.json_line(&json!({ "played": played })),
            [] => self.say(&played.line),
            remarks => self.say(&format!("{}  ({})", played.line, remarks.join("; "))),
        }
        self.show_position();
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let Some(line) = self.session.game.undo() else {
            self.say("There is nothing to undo.");
            return Ok(());
        };
        self.save()?;
        self.say(&format!("Undone: {line}"));
        self.show_position();
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        if let Some(left) = self.session.save()? {
            let (left, file) = (left.display(), self.session.file.display());
            self.say(&format!("Something else has changed {left}, so this game is now recorded in {file}."));
        }
        Ok(())
    }

    fn list_moves(&self) {
        let moves = self.session.game.referee.replay.alternatives();
        self.say(&if moves.is_empty() { "The game is over.".to_owned() } else { moves.join("\n") });
    }

    fn leave_to_chance(&mut self, for_a_card: bool) -> Result<()> {
        match self.session.game.referee.pick(&mut self.rng).filter(|picked| picked.is_toss != for_a_card) {
            Some(Picked { line, advice: None, .. }) => return self.play(&line),
            Some(Picked { line, advice: Some(advice), .. }) => {
                self.say(&format!("{advice}. Then type \"{line}\", and after it the card if it is shown."));
            }
            None if for_a_card => self.say("There is no card to pick now."),
            None => {
                let side = if self.rng.bool() { "Heads." } else { "Tails." };
                self.say(side);
            }
        }
        Ok(())
    }

    fn show_position(&self) {
        let view = self.session.game.referee.replay.view();
        if self.console.json {
            return self.console.json_line(&json!({ "position": view }));
        }
        self.say(&format!("  {}\n{}.", self.session.game.referee.replay.board().replace('\n', "\n  "), view.status));
    }

    fn say(&self, text: &str) {
        if self.console.json {
            self.console.json_line(&json!({ "message": text }))
        } else {
            self.console.line(printable(text))
        }
    }
}
