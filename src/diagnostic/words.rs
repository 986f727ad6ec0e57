//! Parts of messages and hints.

use std::collections::HashSet;

/// These come with pasted text, and a fault that they cause needs a hint, since nobody can see it.
pub const INVISIBLE_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}'];

/// The choice that `typed` is most likely a slip for, if any is near.
pub fn closest<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let length = typed.chars().count();
    let distance = |choice: &str| {
        let choice: String = choice.to_lowercase().chars().take(80).collect();
        let is_prefix =
            typed.len().min(choice.len()) >= 3 && (choice.starts_with(&typed) || typed.starts_with(&choice));
        let is_near = |edits: usize| edits <= length.div_ceil(3) || is_prefix;
        // The lengths alone rule most out.
        let edits = is_near(length.abs_diff(choice.chars().count())).then(|| strsim::osa_distance(&typed, &choice));
        edits.filter(|edits| is_near(*edits))
    };
    let scored = choices.into_iter().filter_map(|choice| Some((distance(choice.as_ref())?, choice)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, choice)| choice)
}

/// A hint naming the nearest choice, if any is near.
pub fn near_miss<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<String> {
    closest(typed, choices).map(|near| format!("did you mean \"{}\"?", near.as_ref()))
}

/// A hint naming the nearest choice or, if none is near and they are few, all of them.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<String> {
    let choices: Vec<S> = choices.into_iter().collect();
    let mut seen = HashSet::from([""]);
    let names: Vec<&str> = choices.iter().map(AsRef::as_ref).filter(|name| seen.insert(*name)).collect();
    let all = || (1..=40).contains(&names.len()).then(|| format!("choose from: {}", names.join(", ")));
    near_miss(typed, &names).or_else(all)
}

/// `1 card`, `2 cards`: for nouns whose plural adds an s.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
