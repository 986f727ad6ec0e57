//! Joins two sets of changes to one text, line by line.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Lines of the old text, and those that take their place.
#[derive(PartialEq)]
struct Hunk<'a> {
    old: Range<usize>,
    new: Vec<&'a str>,
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

fn hunks<'a>(old: &[&'a str], new: &'a str) -> Vec<Hunk<'a>> {
    let (new, mut at, mut hunks) = (lines(new), 0, Vec::new());
    for step in capture_diff_slices(Algorithm::Patience, old, &new) {
        let replaced = at..at + step.old_range().len();
        at = replaced.end;
        if step.tag() != DiffTag::Equal {
            hunks.push(Hunk { old: replaced, new: new[step.new_range()].to_vec() });
        }
    }
    hunks
}

/// How many lines differ.
pub fn distance(old: &str, new: &str) -> usize {
    hunks(&lines(old), new).iter().map(|hunk| hunk.old.len() + hunk.new.len()).sum()
}

impl Hunk<'_> {
    fn begins_a_table(&self) -> bool {
        self.new.iter().any(|line| line.starts_with('['))
    }

    /// A key that is added beside lines that go could end up in the wrong layer.
    fn clashes_with(&self, next: &Self, old: &[&str]) -> bool {
        let drops_a_table = self.new.is_empty() && old[self.old.clone()].iter().any(|line| line.starts_with('['));
        let adds_a_key = next.old.is_empty() && !next.begins_a_table();
        next.old.start < self.old.end || next.old.start == self.old.end && drops_a_table && adds_a_key
    }
}

/// `None` if both changed the same line.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    if base == theirs || base == ours {
        return Some(if base == theirs { ours } else { theirs }.to_owned());
    }
    let old = lines(base);
    let mut all = hunks(&old, ours);
    all.extend(hunks(&old, theirs));
    // Where both add lines, keys go first, to stay in their own table.
    all.sort_by_key(|hunk| (hunk.old.start, hunk.old.end, hunk.begins_a_table()));
    all.dedup();
    if all.windows(2).any(|pair| pair[0].clashes_with(&pair[1], &old)) {
        return None;
    }
    let (mut merged, mut at) = (Vec::<&str>::new(), 0);
    for hunk in &all {
        merged.extend(old[at..hunk.old.start].iter().chain(&hunk.new));
        at = hunk.old.end;
    }
    merged.extend(&old[at..]);
    Some(merged.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn neighbouring_lines_merge_and_the_same_line_does_not() {
        assert_eq!(merge("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n").unwrap(), "A\nB\nc\n");
        assert_eq!(merge("a\n", "a\n[t]\n", "a\nkey\n").unwrap(), "a\nkey\n[t]\n");
        assert_eq!(merge("a\nb\n", "A\nb\n", "A\nb\nc\n").unwrap(), "A\nb\nc\n");
        assert_eq!(merge("a\nb\n", "A\nb\n", "Z\nb\n"), None);
        assert_eq!(merge("[s]\n[t]\na\n[u]\n", "[s]\n[t]\na\nkey\n[u]\n", "[s]\n[u]\n"), None);
    }
}
