//! A spoil's effect in a player's words, and whether a designer's own words agree with it.

use super::effect::{Effect, End, Pile, Reach, Step, Target, Whose};
use super::{CardId, Cards, Kind};
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::game::Game;
use crate::game::notation::name_key;

const DESCRIPTION_HEADINGS: [&str; 2] = ["text", "description"];
const DECLARATION: &str = "War begins: from now on, turns end with an attack.";

/// Writes each empty description from its effect, and warns of those that differ from theirs.
pub fn describe_spoils(game: &mut Game, cards: &Cards) -> Diagnostics {
    let (tables, mut faults) = (0..game.tables.len(), Diagnostics::default());
    let description_column = |table: usize| {
        let own = DESCRIPTION_HEADINGS.iter().find_map(|heading| game.tables[table].column(heading));
        own.unwrap_or_else(|| game.add_column(table, DESCRIPTION_HEADINGS[0]))
    };
    let columns: Vec<usize> = tables.map(description_column).collect();
    for index in 0..game.cards.len() {
        let (row, card) = (&game.cards[index], &cards[CardId(index as u32)]);
        let column = columns[row.table];
        if row.cells[column].trim().is_empty() {
            let war = (card.face.kind == Kind::Declaration).then(|| DECLARATION.to_owned());
            let mut cells = row.cells.to_vec();
            cells[column] = war.into_iter().chain(card.effect.as_ref().map(describe)).collect::<Vec<_>>().join(" ");
            game.cards[index].cells = cells.into();
        } else if let Some(message) = card.effect.as_ref().and_then(|effect| disagreement(&row.cells[column], effect)) {
            let warning = Diagnostic::warning(message).at(game.place(row, Some(column))).card(&row.id);
            faults.push(warning.hint("mend one of them, or empty the description to have it written from the effect"));
        }
    }
    faults
}

pub fn describe(effect: &Effect) -> String {
    effect.steps.iter().map(|&(step, _)| sentence(step)).collect::<Vec<_>>().join(" ")
}

fn sentence(step: Step) -> String {
    match step {
        Step::Draw(Whose::Own, count, pile) => format!("Draw {}.", counted(count as usize, pile.noun())),
        Step::Draw(Whose::Enemy, count, pile) => {
            format!("Your opponent draws {}.", counted(count as usize, pile.noun()))
        }
        Step::Attack(change, target) => format!("Give {} {change:+} attack.", creature(target)),
        Step::Defense(change, target) => format!("Give {} {change:+} defense.", creature(target)),
        Step::Damage(amount, target) => format!("Deal {amount} damage to {}.", creature(target)),
        Step::Heal(amount, target) => format!("Heal {amount} damage from {}.", creature(target)),
        Step::Move(target, End::Front) => format!("Move {} to the front.", creature(target)),
        Step::Move(target, End::Back) => format!("Move {} to the back.", creature(target)),
        Step::Swap(Whose::Own) => "Two of your creatures switch places.".to_owned(),
        Step::Swap(Whose::Enemy) => "Two enemy creatures of your choice switch places.".to_owned(),
        Step::Nothing => "Nothing happens.".to_owned(),
    }
}

fn creature(target: Target) -> &'static str {
    match target {
        Target(Whose::Own, Reach::Chosen) => "one of your creatures",
        Target(Whose::Own, Reach::Front) => "your front creature",
        Target(Whose::Own, Reach::All) => "each of your creatures",
        Target(Whose::Enemy, Reach::Chosen) => "an enemy creature",
        Target(Whose::Enemy, Reach::Front) => "the enemy's front creature",
        Target(Whose::Enemy, Reach::All) => "every enemy creature",
    }
}

/// A number, and the word that says what it counts.
struct Figure<'a> {
    size: i64,
    /// Whether it is negative, if it says.
    negative: Option<bool>,
    of: &'a str,
}

/// Says how the numbers of a description differ from the effect's. Words with no number in them are left alone.
fn disagreement(text: &str, effect: &Effect) -> Option<String> {
    let text = name_key(text).replace("defence", "defense");
    let (said, done) =
        (figures_in(&text), effect.steps.iter().filter_map(|(step, _)| figure_of(step)).collect::<Vec<_>>());
    // "One of your creatures" and "two creatures switch" count targets.
    let targets = effect.chosen.len().max(1) as i64;
    let counts_targets = |figure: &Figure| figure.size <= targets && figure.of != "spoil" && figure.negative.is_none();
    let agree = |said: &Figure, done: &Figure| {
        said.size == done.size && said.negative.zip(done.negative).is_none_or(|(said, done)| said == done)
    };
    let is_done = |figure: &Figure| {
        let names_its_step = done.iter().any(|step| step.of == figure.of);
        done.iter().any(|step| agree(figure, step) && (step.of == figure.of || !names_its_step))
    };
    if let Some(figure) = said.iter().find(|figure| !is_done(figure) && !counts_targets(figure)) {
        let sign = figure.negative.map_or("", |negative| if negative { "-" } else { "+" });
        return Some(format!("the description says {sign}{}, but the effect is \"{effect}\"", figure.size));
    }
    let gives_numbers =
        said.iter().any(|figure| !counts_targets(figure) || figure.of == "creature" && !is_done(figure));
    let unsaid = done.iter().find(|step| step.size > 1 && !said.iter().any(|figure| agree(figure, step)))?;
    let compared = gives_numbers && said.iter().any(|figure| !counts_targets(figure) || figure.of == unsaid.of);
    compared.then(|| format!("the description leaves out the {} of the effect \"{effect}\"", unsaid.size))
}

fn figure_of(step: &Step) -> Option<Figure<'static>> {
    let (amount, signed, of) = match *step {
        Step::Draw(_, count, Pile::Spoils) => (count, false, "spoil"),
        Step::Draw(_, count, Pile::Creatures) => (count, false, "creature"),
        Step::Attack(change, _) => (change, true, "attack"),
        Step::Defense(change, _) => (change, true, "defense"),
        Step::Damage(amount, _) | Step::Heal(amount, _) => (amount, false, "damage"),
        Step::Move(..) | Step::Swap(_) | Step::Nothing => return None,
    };
    Some(Figure { size: amount.abs().into(), negative: signed.then_some(amount < 0), of })
}

fn figures_in(text: &str) -> Vec<Figure<'_>> {
    const WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '-'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let figure = |(index, word): (usize, &&str)| {
        let digits = word.trim_start_matches(['+', '-']);
        let spelled = || (1..).zip(WORDS).find_map(|(size, spelling)| (spelling == digits).then_some(size));
        let negative = (digits.len() < word.len()).then(|| word.starts_with('-'));
        let of = words.get(index + 1).map_or("", |next| next.strip_suffix('s').unwrap_or(next));
        Some(Figure { size: digits.parse().ok().or_else(spelled)?, negative, of })
    };
    words.iter().enumerate().filter_map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differs(text: &str, effect: &str) -> bool {
        disagreement(text, &Effect::parse(effect).unwrap().unwrap()).is_some()
    }

    #[test]
    fn wrong_numbers_are_found() {
        assert!(differs("Gets **+20** attack.", "attack +30 own"));
        assert!(differs("Gets +20 attack.", "attack -20 own"));
        assert!(differs("+10 attack and +20 defence", "attack +20 own; defense +10 own"));
        assert!(differs("Draw three spoils.", "draw 2 spoils"));
        assert!(differs("Draw 1 spoil.", "draw 2 spoils"));
        assert!(differs("Draw 1 creature.", "draw 2 creatures"));
        assert!(differs("Deal 20 damage.", "damage 20 enemy; heal 30 own"));
    }

    #[test]
    fn other_words_for_the_same_numbers_are_left_alone() {
        assert!(!differs("One creature loses 20 attack. Draw a spoil.", "attack -20 enemy; draw 1 spoil"));
        assert!(!differs("Two foes trade places.", "swap enemy"));
        assert!(!differs("One creature grows mighty.", "attack +30 own"));
    }

    #[test]
    fn a_written_description_agrees_with_its_effect() {
        let steps = "opponent draws 2 creatures; defense -5 enemy front; heal 9 own all; swap own; move enemy to back";
        let effect = Effect::parse(steps).unwrap().unwrap();
        assert_eq!(effect.to_string(), steps);
        assert_eq!(disagreement(&describe(&effect), &effect), None);
    }
}
