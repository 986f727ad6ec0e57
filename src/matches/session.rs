//! A match at the terminal, kept in a file of records.

use std::path::{Path, PathBuf};

use super::Match;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::files::{Location, MB, Overwrite, Turn, create_folder, folder_of, write};
use crate::game::Game;
use crate::games::RULESETS;
use crate::rules::record::Players;
use crate::rules::record::header::{Key, header_value, last_record};
use crate::rules::{CardSource, Referee, Refusal, RulesetId, Setup};

const LARGEST_FILE: u64 = 10 * MB;

#[derive(clap::Args)]
pub struct SessionRequest {
    /// blade, blade-ii, crusaders, a game folder, a card table, or a record to resume
    pub game: String,
    /// The file that the record is kept in and resumed from [default: GAME-record.txt]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The players' names [default: North,South]
    #[arg(long, value_name = "A,B")]
    pub players: Option<String>,
    /// Presets and switches, such as video-game or war=own
    #[arg(long, value_name = "SWITCHES")]
    pub rules: Option<String>,
    /// Crusaders: the players' deck lists, or one for both
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub decks: Vec<PathBuf>,
    /// Which game to play with a folder's or a table's cards: blade or blade-ii
    #[arg(long = "as", value_name = "TITLE")]
    pub edition: Option<String>,
}

pub struct RecordSession {
    pub game: Match,
    pub file: PathBuf,
    pub is_resumed: bool,
    /// The file's games before those that the referee holds.
    earlier: String,
    /// The file as this session last read or wrote it.
    on_disk: String,
}

impl RecordSession {
    /// Resumes the file's last game if it is the one asked for, and otherwise begins another after it.
    pub fn open(request: &SessionRequest) -> Result<Self> {
        let names_a_record = is_record(&Location::disk(&request.game));
        let (asked, cards) = (!names_a_record).then(|| find_game(request)).transpose()?.unzip();
        let usual =
            || asked.as_ref().map_or(request.game.clone(), |asked| format!("{}-record.txt", asked.slug())).into();
        let named = if names_a_record { Some(request.game.clone().into()) } else { request.record.clone() };
        let (is_named, file) = (named.is_some(), named.unwrap_or_else(usual));
        let text = read(&file)?;
        let last = (!text.trim().is_empty()).then(|| Referee::resume(&text, source_of(&file)));
        let last = last.transpose().map_err(|refusal| cannot_resume(refusal, &file))?;
        let ruleset = asked.or_else(|| Some(last.as_ref()?.replay.ruleset.clone()));
        let ruleset =
            ruleset.ok_or_else(|| Diagnostic::error("there is no record here").at(Place::file(file.display())))?;
        let setup = setup_of(request, ruleset, cards.flatten().as_deref(), &file)?;
        let fresh = Referee::start(&setup, source_of(&file)).map_err(refused)?;
        let is_wanted = |last: &Referee| {
            let (kept, asked) = (&last.replay, &fresh.replay);
            let same_players = request.players.is_none() || kept.players == asked.players;
            let same_rules = request.rules.is_none() || kept.rules == asked.rules;
            let same_files = |key| files_named(last, key, &file) == files_named(&fresh, key, &file);
            // A record that is asked for by name brings its own cards, unless others are named.
            let any_cards = names_a_record || is_named && RULESETS.named(&request.game).is_ok();
            let same_cards = any_cards || same_files(Key::Cards);
            let same_decks = request.decks.is_empty() || same_files(Key::Deck);
            kept.ruleset == asked.ruleset && same_players && same_rules && same_cards && same_decks
        };
        let last = last.filter(|last| is_wanted(last) && (is_named || !last.is_over()));
        let (is_resumed, earlier) = (last.is_some(), if last.is_some() { String::new() } else { spaced(&text) });
        Ok(Self { game: last.unwrap_or(fresh).into(), file, is_resumed, earlier, on_disk: text })
    }

    /// Begins another game, after this one in the file.
    pub fn begin_again(&mut self) -> Result<()> {
        let fresh = self.game.rematch(source_of(&self.file)).map_err(refused)?;
        self.earlier += &spaced(&std::mem::replace(&mut self.game, fresh).referee.text());
        Ok(())
    }

    /// If another run or an editor has changed the file, the game goes on in a new one beside it. Gives the file left.
    pub fn save(&mut self) -> Result<Option<PathBuf>> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let (_turn, mut left) = (create_folder(folder).and_then(|()| Turn::take(folder))?, None);
        if self.file.exists() && read(&self.file)? != self.on_disk {
            let own = last_record(&self.game.referee.text()).join("\n");
            self.game.referee = Referee::resume(&own, source_of(&self.file)).map_err(refused)?;
            self.earlier.clear();
            let free = free_name(&self.file);
            left = Some(std::mem::replace(&mut self.file, free));
        }
        self.on_disk = self.earlier.clone() + &self.game.referee.text();
        write(&self.file, self.on_disk.as_bytes(), Overwrite::Ours)?;
        Ok(left)
    }
}

fn read(file: &Path) -> Result<String> {
    Ok(if file.exists() { Location::disk(file).read_text(LARGEST_FILE)? } else { String::new() })
}

/// `friday-2.txt` for `friday.txt`.
fn free_name(file: &Path) -> PathBuf {
    let stem = Location::disk(file).stem();
    let mut names = (2..u32::MAX).map(|number| file.with_file_name(format!("{stem}-{number}.txt")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// The files that a game's headers of this kind name, each spelled in one way.
fn files_named(referee: &Referee, key: Key, file: &Path) -> Vec<String> {
    referee.paths(key).iter().map(|path| path_from(file, &file.with_file_name(path))).collect()
}

fn spaced(text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { format!("{}\n\n", text.trim_end()) }
}

fn source_of(file: &Path) -> CardSource {
    CardSource::in_folder(&RULESETS, Location::disk(file).parent())
}

fn is_record(file: &Location) -> bool {
    let begins_game = |line: &str| header_value(line, Key::Game).is_some();
    file.read_text(LARGEST_FILE).is_ok_and(|text| text.lines().any(begins_game))
}

/// The ruleset, and where its cards are if they are not the built-in ones.
fn find_game(request: &SessionRequest) -> Result<(RulesetId, Option<PathBuf>)> {
    let named = RULESETS.named(&request.game).ok();
    let location = Game::find(named.as_ref().map_or(&request.game, |ruleset| &ruleset.id))?;
    let ruleset = match (&request.edition, named) {
        (Some(edition), _) => RULESETS.named(edition)?,
        (None, Some(ruleset)) => ruleset,
        (None, None) => RULESETS.of(&Game::open(&location)?)?,
    };
    Ok((ruleset, location.on_disk().map(Path::to_owned)))
}

fn setup_of(request: &SessionRequest, ruleset: RulesetId, cards: Option<&Path>, file: &Path) -> Result<Setup> {
    let usual = || Ok(Players::usual(*ruleset.seats.start()));
    let players = request.players.as_deref().map_or_else(usual, |names| Players::parse(names, &ruleset));
    let players = players.map_err(|fault| refused(fault.into()))?.0;
    if request.decks.len() > 1 && request.decks.len() != players.len() {
        let message = format!("--decks names {}, and a game has {}", request.decks.len(), ruleset.seats_in_words());
        return Err(Diagnostic::error(message).hint("name one for each player, or one for all").into());
    }
    Ok(Setup {
        ruleset,
        players,
        rules: request.rules.clone().unwrap_or_default(),
        cards: cards.map(|path| path_from(file, path)),
        decks: request.decks.iter().map(|deck| path_from(file, deck)).collect(),
    })
}

/// `target` as a record in `file` names it.
pub fn path_from(file: &Path, target: &Path) -> String {
    let whole =
        |path: &Path| dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned());
    let folder = whole(folder_of(file));
    let target = whole(target);
    let mut routes = folder.ancestors().enumerate().filter(|(_, shared)| shared.parent().is_some());
    let relative =
        routes.find_map(|(up, shared)| Some(Path::new(&"../".repeat(up)).join(target.strip_prefix(shared).ok()?)));
    Some(relative.unwrap_or(target).display().to_string()).filter(|path| !path.is_empty()).unwrap_or("./".to_owned())
}

fn refused(refusal: Refusal) -> Diagnostic {
    Diagnostic { hint: refusal.hint, ..Diagnostic::error(refusal.message) }
}

fn cannot_resume(refusal: Refusal, file: &Path) -> Diagnostic {
    let place = Place { line: refusal.line, ..Place::file(file.display()) };
    let fault = Diagnostic::error(format!("the record cannot be resumed: {}", refusal.message));
    fault.at(place).hint(refusal.hint.unwrap_or("mend that line, or name another file with --record".to_owned()))
}
