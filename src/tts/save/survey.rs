//! Finds that a save is truncated or nested too deeply without holding it in memory.

use std::io::{BufRead, BufReader, Read};

use crate::document::json::{DEEPEST, Fault};

/// The fault and its line. What this cannot follow, such as a comment or UTF-16, is left to the real reader.
pub fn survey(file: impl Read) -> Option<(Fault, usize)> {
    let mut file = BufReader::with_capacity(1 << 16, file);
    let (mut depth, mut line, mut in_string, mut is_escaped) = (0_usize, 1, false, false);
    loop {
        let chunk = file.fill_buf().ok()?;
        if chunk.is_empty() {
            return (depth > 0).then_some((Fault::Truncated, line));
        }
        for &byte in chunk {
            line += usize::from(byte == b'\n');
            if in_string {
                (in_string, is_escaped) = (is_escaped || byte != b'"', !is_escaped && byte == b'\\');
                continue;
            }
            match byte {
                b'"' => in_string = true,
                b'[' | b'{' if depth == DEEPEST => return Some((Fault::TooDeep, line)),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.checked_sub(1)?,
                b'/' | 0 => return None,
                _ => {}
            }
        }
        let length = chunk.len();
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
        assert_eq!(survey(&b"{ // [ \n }"[..]), None);
    }
}
