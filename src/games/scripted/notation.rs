//! A move's answers as the words of a record's line: `plays Guard on Bo naming Priest`.

use super::book::{Book, Sitting};
use super::play::{Answer, Asks, Question, Said, Value, Word, seat_mark};
use crate::diagnostic::{closest, did_you_mean};
use crate::game::notation::{clean, name_key, quoted, unquoted};
use crate::rules::Seat;
use crate::rules::record::words::{after_verb, first_word, whole_number};
use crate::rules::record::{Fault, LineResult, Players};

const UNNAMED: &str = "a card";
/// The first is written.
const DECLINES: [&str; 6] = ["nothing", "no more", "none", "nobody", "no one", "done"];
const LONGEST_ANSWER: usize = 1_300;

pub struct Notation<'a> {
    pub sitting: &'a Sitting,
    pub players: &'a Players,
}

/// What follows a player's name.
#[derive(Clone, Default, PartialEq)]
pub struct Line {
    pub text: String,
    /// Of its latest answer. `None` after a verb.
    word: Option<Word>,
}

impl Line {
    pub fn is_only_a_verb(&self) -> bool {
        self.word.is_none() && !self.text.is_empty()
    }
}

impl Notation<'_> {
    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Nil => DECLINES[0].to_owned(),
            Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Value::Number(number) => (number + 0.0).to_string(),
            Value::Text(text) => quoted(&clean(&self.with_names(text))).into_owned(),
            Value::Seat(seat) => self.players.written(*seat).into_owned(),
            Value::Zone(zone) => {
                quoted(&self.owned(self.sitting.zones[*zone].owner, &self.sitting.zone(*zone).name)).into_owned()
            }
            Value::Card(card) => self.sitting.book.rows[card.card().unwrap_or_default()].label.clone(),
        }
    }

    /// A zone or a counter in words: `Bo's front row`.
    pub fn owned(&self, owner: Option<Seat>, name: &str) -> String {
        owner.map_or(String::new(), |seat| format!("{}'s ", self.players[seat])) + &name.replace('_', " ")
    }

    pub fn label(&self, answer: &Answer) -> String {
        match answer {
            Answer::Move(_, verb) => self.sitting.book.script.moves[*verb].verb.clone(),
            Answer::Card(card, 0) => self.sitting.book.rows[*card].label.clone(),
            Answer::Card(card, copy) => format!("{} ({})", self.sitting.book.rows[*card].label, copy + 1),
            Answer::Unnamed => UNNAMED.to_owned(),
            Answer::Value(value) => self.value(value),
        }
    }

    /// Puts the players' names into a script's words.
    pub fn with_names(&self, words: &str) -> String {
        self.players.seats().fold(words.to_owned(), |words, seat| words.replace(seat_mark(seat), &self.players[seat]))
    }

    /// A word is left out where it goes without saying.
    pub fn extended(&self, line: &Line, word: &Word, answer: &Answer) -> Line {
        let (text, label) = (&line.text, self.label(answer));
        let text = match (&line.word, word) {
            _ if matches!(answer, Answer::Move(..)) => return Line { text: label, word: None },
            _ if text.is_empty() => format!("{} {label}", word.text()),
            (Some(last), _) if last == word && *answer == Answer::Value(Value::Nil) => {
                format!("{text}, {}", DECLINES[1])
            }
            (Some(last), _) if last == word => format!("{text}, {label}"),
            (_, Word::Own(word)) => format!("{text} {word} {label}"),
            (None, _) if *word == Word::Chooses || text == word.text() => format!("{text} {label}"),
            _ => format!("{text}, {} {label}", word.text()),
        };
        Line { text, word: Some(word.clone()) }
    }

    /// A line for each move, and for each player who answers in another's.
    pub fn lines(&self, said: &[Said]) -> Vec<(Seat, Line)> {
        let mut lines: Vec<(Seat, Line)> = Vec::new();
        for Said { seat, word, answer } in said {
            let own = lines.pop_if(|(last, _)| last == seat && !matches!(answer, Answer::Move(..)));
            lines.push((*seat, self.extended(&own.map(|(_, line)| line).unwrap_or_default(), word, answer)));
        }
        lines
    }

    /// The move whose verb begins the text, and the rest. Of two that do, the longer wins.
    pub fn verb_in<'t>(book: &Book, text: &'t str) -> Option<(usize, &'t str)> {
        let first_part = text.split(',').next().unwrap_or_default();
        let found = book.script.moves.iter().enumerate().filter_map(|(verb, declared)| {
            let rest = after_verb(first_part, &declared.verb)?;
            Some((verb, &text[first_part.len() - rest.len()..]))
        });
        found.min_by_key(|&(verb, rest)| (rest.len(), text.len() - rest.len() <= book.script.moves[verb].verb.len()))
    }

    /// The answer that begins `text`, and the rest.
    pub fn read<'t>(&self, question: &Question, seat: Seat, text: &'t str) -> LineResult<'t, (Answer, &'t str)> {
        if question.asks == Asks::Move {
            let (verb, rest) = Self::verb_in(&self.sitting.book, text).ok_or_else(|| {
                let (typed, verbs) =
                    (first_word(text).0, self.sitting.book.script.moves.iter().map(|declared| &declared.verb));
                Fault::unreadable(format!("there is no move \"{typed}\"")).suggest(typed, verbs).on(typed)
            })?;
            return Ok((Answer::Move(seat, verb), rest));
        }
        let text = text.trim_start_matches([',', ' ']);
        let after_word = after_verb(text, question.word.text()).filter(|rest| !rest.is_empty());
        let mut starts = after_word.into_iter().chain([text]).chain(after_verb(text, "and"));
        let found =
            starts.find_map(|text| beginnings(text).find_map(|(own, rest)| Some((self.meant(question, own)?, rest))));
        found.ok_or_else(|| self.no_answer(question, after_word.unwrap_or(text)))
    }

    fn meant(&self, question: &Question, typed: &str) -> Option<Answer> {
        let is_typed = |label: &str| name_key(unquoted(label)) == name_key(unquoted(typed));
        let mut values = question.options.iter().filter(|option| matches!(option, Answer::Value(_)));
        let card =
            |name: &str| self.sitting.book.names.knows(name).then(|| self.sitting.book.names.find(name).ok()).flatten();
        let copy = || {
            let (name, number) = typed.strip_suffix(')')?.rsplit_once(" (")?;
            Some(Answer::Card(card(name)?, usize::try_from(whole_number(number)?).ok()?.checked_sub(1)?))
        };
        match values.find(|option| is_typed(&self.label(option))) {
            Some(option) => Some(option.clone()),
            None if question.asks == Asks::Roll => Some(Answer::Value(Value::Number(whole_number(typed)? as f64))),
            None if let Some(card) = card(typed) => Some(Answer::Card(card, 0)),
            None if question.asks == Asks::SecretChoice && is_typed(UNNAMED) => Some(Answer::Unnamed),
            None if DECLINES.iter().any(|word| is_typed(word)) => Some(Answer::Value(Value::Nil)),
            None => copy(),
        }
    }

    fn no_answer<'t>(&self, question: &Question, text: &'t str) -> Fault<'t> {
        let typed = text.split(',').next().unwrap_or_default();
        if !question.options.iter().any(|option| matches!(option, Answer::Value(value) if *value != Value::Nil)) {
            let fault =
                self.sitting.book.names.find(typed).err().map_or(Fault::unreadable("a card is missing"), Fault::from);
            return Fault { unknown_card: Some(typed.to_owned()), ..fault }.on(typed);
        }
        let labels: Vec<String> = question.options.iter().map(|option| self.label(option)).collect();
        let word = first_word(typed).0;
        let is_known = whole_number(word.trim_start_matches('-')).is_some() || self.players.split(typed).is_some();
        let fault = match is_known || closest(word, &labels).is_none() {
            true => Fault::illegal("choice", format!("\"{typed}\" cannot be chosen here")),
            false => Fault::unreadable(format!("\"{typed}\" is not one of the choices")),
        };
        let all = (is_known && labels.len() <= 40).then(|| format!("choose from: {}", labels.join(", ")));
        Fault { hint: all.or_else(|| did_you_mean(typed, &labels)), ..fault }.on(typed)
    }
}

/// Each beginning of the text that ends with a word, the longest first, and what follows it.
fn beginnings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends = text[..text.floor_char_boundary(LONGEST_ANSWER)].rmatch_indices([' ', ',']).map(|(at, _)| at);
    Some(text.len()).filter(|&end| end <= LONGEST_ANSWER).into_iter().chain(ends).map(|end| text.split_at(end))
}
