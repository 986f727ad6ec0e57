//! Finds that a save is truncated or nested too deeply without holding it in memory.

use std::io::{BufRead, BufReader, Read};

use crate::document::json::{DEEPEST, Fault};

/// The fault and its line. What this cannot follow, such as a comment or UTF-16, is left to the real reader.
pub fn survey(file: impl Read) -> Option<(Fault, usize)> {
    let mut file = BufReader::with_capacity(1 << 16, file);
    let matters: [bool; 256] = std::array::from_fn(|byte| b"\"\\[]{}/\0".contains(&(byte as u8)));
    let lines_in = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    let (mut depth, mut line, mut in_string, mut at) = (0_usize, 1, false, 0);
    loop {
        let chunk = file.fill_buf().ok()?;
        if chunk.is_empty() {
            return (depth > 0).then_some((Fault::Truncated, line));
        }
        while let Some(&byte) = chunk.get(at) {
            at += 1;
            match byte {
                _ if !matters[usize::from(byte)] => {}
                b'"' => in_string = !in_string,
                _ if in_string => at += usize::from(byte == b'\\'),
                b'[' | b'{' if depth == DEEPEST => return Some((Fault::TooDeep, line + lines_in(&chunk[..at]))),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.checked_sub(1)?,
                b'/' | 0 => return None,
                _ => {}
            }
        }
        // What a backslash escapes may be in the next chunk.
        let length = chunk.len();
        (line, at) = (line + lines_in(chunk), at - length);
        file.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_brackets_outside_strings_count() {
        let nested =
            |levels| format!("{{\"a\\\\\": \"[\\\"{{\",\n\"b\": {}{}}}", "[".repeat(levels), "]".repeat(levels));
        assert_eq!(survey(nested(DEEPEST - 1).as_bytes()), None);
        assert_eq!(survey(nested(DEEPEST).as_bytes()), Some((Fault::TooDeep, 2)));
        assert_eq!(survey(&nested(3).as_bytes()[..10]), Some((Fault::Truncated, 1)));
        let (start, rest) = br#"{"a\"[": 1}"#.split_at(4);
        assert_eq!(survey(start.chain(rest)), None);
        assert_eq!(survey(&b"{ // [ \n }"[..]), None);
    }
}
