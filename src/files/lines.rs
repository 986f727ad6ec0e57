//! Text a line at a time, so that a file of any size takes little memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, Encoding};

use super::text::utf16_of;
use super::{MB, decode_text};

const LONGEST_LINE: u64 = 10 * MB;

/// Calls `each` with every line, decoded as [`decode_text`] does.
pub fn for_each_line(mut input: impl Read, mut each: impl FnMut(&str)) -> io::Result<()> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let encoding = utf16_of(&head);
    let input = Cursor::new(head).chain(input);
    let mut input: Box<dyn BufRead> = match encoding {
        Some(encoding) => Box::new(BufReader::new(Transcoder::new(input, encoding))),
        None => Box::new(BufReader::with_capacity(1 << 16, input)),
    };
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 > LONGEST_LINE {
            return Err(io::Error::other(format!("a line is over the limit of {} MB", LONGEST_LINE / MB)));
        }
        let end = line.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n')).map_or(0, |last| last + 1);
        match str::from_utf8(&line[..end]) {
            Ok(text) if !line[..end].contains(&b'\r') => each(text),
            _ => decode_text(&line[..end]).split('\n').for_each(&mut each),
        }
        line.clear();
    }
    Ok(())
}

/// Reads UTF-16 as UTF-8.
struct Transcoder<R> {
    input: R,
    decoder: Option<Decoder>,
    decoded: Cursor<String>,
}

impl<R> Transcoder<R> {
    fn new(input: R, encoding: &'static Encoding) -> Self {
        Self { input, decoder: Some(encoding.new_decoder_with_bom_removal()), decoded: Cursor::default() }
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut chunk = [0; 4096];
        loop {
            let given = self.decoded.read(buffer)?;
            let Some(decoder) = self.decoder.as_mut().filter(|_| given == 0 && !buffer.is_empty()) else {
                return Ok(given);
            };
            let size = self.input.read(&mut chunk)?;
            let mut text = String::with_capacity(2 * chunk.len());
            let _ = decoder.decode_to_string(&chunk[..size], &mut text, size == 0);
            self.decoded = Cursor::new(text);
            self.decoder.take_if(|_| size == 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let long = "é".repeat(5000);
        let text = format!("a\r\n\r\n{long}\rlast");
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = text.chars().map(|c| c as u8).collect();
        for bytes in [text.into_bytes(), utf16, windows] {
            let mut lines = Vec::new();
            for_each_line(&bytes[..], |line| lines.push(line.to_owned())).unwrap();
            assert_eq!(lines, ["a", "", &long, "last"]);
        }
    }
}
