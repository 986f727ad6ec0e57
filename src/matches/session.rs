//! A match at the terminal, kept in a file of records.

use std::path::{Path, PathBuf};

use super::{Match, file_stem, header_value, last_record};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::digest::Digest;
use crate::files::{Location, MB, write_atomically};
use crate::game::Game;
use crate::rules::record::Players;
use crate::rules::record::header::Key;
use crate::rules::{Referee, Refusal, Setup, Shelf, Title};

const LARGEST_FILE: u64 = 10 * MB;

pub struct SessionRequest {
    /// A title, a game, or a record to resume.
    pub game: String,
    pub title: Option<String>,
    pub record: Option<PathBuf>,
    pub players: Option<String>,
    pub rules: Option<String>,
    pub decks: Vec<PathBuf>,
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
        let (title, cards) = if names_a_record { (Title::Blade, None) } else { find_game(request)? };
        let usual = || format!("{}-record.txt", file_stem(title)).into();
        let named = if names_a_record { Some(request.game.clone().into()) } else { request.record.clone() };
        let (is_named, file) = (named.is_some(), named.unwrap_or_else(usual));
        let text = read(&file)?;
        let last = (!text.trim().is_empty()).then(|| Referee::resume(&text, shelf_of(&file)));
        let last = last.transpose().map_err(|refusal| cannot_resume(refusal, &file))?;
        let title = last.as_ref().filter(|_| names_a_record).map_or(title, |last| last.terms().0);
        let setup = setup_of(request, title, cards.as_deref(), &file)?;
        let fresh = Referee::start(&setup, shelf_of(&file)).map_err(refused)?;
        let is_wanted = |last: &Referee| {
            let ((title, players, rules), asked) = (last.terms(), fresh.terms());
            let same_players = request.players.is_none() || players == asked.1;
            let same_rules = request.rules.is_none() || rules == asked.2;
            let same_files = |key| files_named(last, key, &file) == files_named(&fresh, key, &file);
            // A record that is asked for by name brings its own cards, unless others are named.
            let any_cards = names_a_record || is_named && Title::parse(&request.game).is_ok();
            let same_cards = any_cards || same_files(Key::Cards);
            let same_decks = request.decks.is_empty() || same_files(Key::Deck);
            title == asked.0 && same_players && same_rules && same_cards && same_decks
        };
        let last = last.filter(|last| is_wanted(last) && (is_named || !last.is_over()));
        let (is_resumed, earlier) = (last.is_some(), if last.is_some() { String::new() } else { spaced(&text) });
        Ok(Self { game: last.unwrap_or(fresh).into(), file, is_resumed, earlier, on_disk: text })
    }

    /// Begins another game, after this one in the file.
    pub fn begin_again(&mut self) -> Result<()> {
        let fresh = self.game.rematch(shelf_of(&self.file)).map_err(refused)?;
        self.earlier += &spaced(&std::mem::replace(&mut self.game, fresh).referee.text());
        Ok(())
    }

    /// If another run or an editor has changed the file, the game goes on in a new one beside it. Gives the file left.
    pub fn save(&mut self) -> Result<Option<PathBuf>> {
        let (_turn, mut left) = (wait_for_turn(&self.file), None);
        if self.file.exists() && read(&self.file)? != self.on_disk {
            let own = last_record(&self.game.referee.text()).join("\n");
            self.game.referee = Referee::resume(&own, shelf_of(&self.file)).map_err(refused)?;
            self.earlier.clear();
            let free = free_name(&self.file);
            left = Some(std::mem::replace(&mut self.file, free));
        }
        self.on_disk = self.earlier.clone() + &self.game.referee.text();
        write_atomically(&self.file, self.on_disk.as_bytes())?;
        Ok(left)
    }
}

fn read(file: &Path) -> Result<String> {
    Ok(if file.exists() { Location::disk(file).read_text(LARGEST_FILE)? } else { String::new() })
}

/// Runs that save in one folder take turns. The lock is kept elsewhere, to leave nothing among the user's files.
fn wait_for_turn(file: &Path) -> Option<std::fs::File> {
    let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
    let name = format!("cardwright-{}.lock", Digest::of(folder.to_string_lossy().as_ref()));
    std::fs::File::create(std::env::temp_dir().join(name)).ok().filter(|lock| lock.lock().is_ok())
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

fn shelf_of(file: &Path) -> Shelf {
    Shelf::in_folder(Location::disk(file).parent())
}

fn is_record(file: &Location) -> bool {
    let begins_game = |line: &str| header_value(line, Key::Game).is_some();
    file.read_text(LARGEST_FILE).is_ok_and(|text| text.lines().any(begins_game))
}

/// The title, and where its cards are if they are not the built-in ones.
fn find_game(request: &SessionRequest) -> Result<(Title, Option<PathBuf>)> {
    let named = Title::parse(&request.game).ok();
    let location = Game::find(named.map_or(&request.game, |title| title.game_id()))?;
    let title = match (&request.title, named) {
        (Some(title), _) => Title::parse(title)?,
        (None, Some(title)) => title,
        (None, None) => Title::of(&Game::open(&location)?)?,
    };
    Ok((title, location.on_disk().map(Path::to_owned)))
}

fn setup_of(request: &SessionRequest, title: Title, cards: Option<&Path>, file: &Path) -> Result<Setup> {
    let players = request.players.as_deref().map_or(Ok(Players::default()), Players::parse);
    if request.decks.len() > 2 {
        return Err(Diagnostic::error("--decks takes two lists at most").hint("one for each player").into());
    }
    Ok(Setup {
        title,
        players: players.map_err(|fault| refused(fault.into()))?.0,
        rules: request.rules.clone().unwrap_or_default(),
        cards: cards.map(|path| path_from(file, path)),
        decks: [request.decks.first(), request.decks.last()].map(|deck| Some(path_from(file, deck?))),
    })
}

/// `target` as a record in `file` names it.
pub fn path_from(file: &Path, target: &Path) -> String {
    let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned());
    let folder = whole(file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")));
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
