//! The container of a PDF: numbered objects, and the table of where they are.

use std::borrow::{Borrow, Cow};
use std::collections::HashMap;
use std::io::{self, Write};

use crate::digest::Digest;

/// A dictionary, with or without a stream. Its entries refer to another object as `@` and that object's name.
#[derive(Clone)]
pub struct Object {
    pub name: Digest,
    entries: String,
    stream: Option<Cow<'static, [u8]>>,
}

impl Object {
    pub fn dictionary(entries: String) -> Self {
        Self { name: Digest::of_bytes(entries.as_bytes()), entries, stream: None }
    }

    /// For data that is compressed already, as its entries say.
    pub fn stream(name: Digest, entries: String, data: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name, entries, stream: Some(data.into()) }
    }

    pub fn deflated(entries: String, data: &[u8]) -> Self {
        /// Compressing less than this takes more time than it saves room.
        const SHORT: usize = 200;
        let name = Digest::of(&(entries.as_str(), Digest::of_bytes(data)));
        if data.len() < SHORT {
            return Self::stream(name, entries, data.to_vec());
        }
        Self::stream(name, entries + "/Filter/FlateDecode", deflate(data))
    }

    /// Gives it the name by which others, made before it, refer to it.
    pub fn named(self, name: Digest) -> Self {
        Self { name, ..self }
    }
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(data, 1)
}

/// Any text, as a string that holds only hex digits.
pub fn text_string(text: &str) -> String {
    format!("<FEFF{}>", utf16_hex(text))
}

pub fn utf16_hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

pub struct File<'a> {
    out: &'a mut (dyn Write + Send),
    length: u64,
    /// From 1, in order of first mention.
    numbers: HashMap<Digest, usize>,
    /// Where each object begins, once it is written.
    offsets: Vec<Option<u64>>,
}

impl<'a> File<'a> {
    pub fn new(out: &'a mut (dyn Write + Send), version: &str) -> io::Result<Self> {
        let mut file = Self { out, length: 0, numbers: HashMap::new(), offsets: Vec::new() };
        file.write(&[b"%PDF-", version.as_bytes(), b"\n%\x80\x80\x80\x80\n"].concat()).map(|()| file)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.out.write_all(bytes)
    }

    fn number(&mut self, name: Digest) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.offsets.push(None);
            self.offsets.len()
        })
    }

    /// Does nothing if an object of that name is there already.
    pub fn add(&mut self, object: &Object) -> io::Result<()> {
        const NAME_LENGTH: usize = 32;
        let number = self.number(object.name);
        if self.offsets[number - 1].is_some() {
            return Ok(());
        }
        self.offsets[number - 1] = Some(self.length);
        let mut parts = object.entries.split('@');
        let mut text = format!("{number} 0 obj\n<<{}", parts.next().unwrap_or_default()).into_bytes();
        for (name, rest) in parts.map(|part| part.split_at(NAME_LENGTH)) {
            let name = Digest::try_from(name.to_owned()).map_err(io::Error::other)?;
            write!(text, "{} 0 R{rest}", self.number(name))?;
        }
        self.write(&text)?;
        let Some(stream) = &object.stream else { return self.write(b">>\nendobj\n") };
        self.write(format!("/Length {}>>\nstream\n", stream.len()).as_bytes())?;
        self.write(stream)?;
        self.write(b"\nendstream\nendobj\n")
    }

    /// Gives its name. Most pages have the same stream, which is compressed only the first time.
    pub fn add_stream(&mut self, data: &[u8]) -> io::Result<Digest> {
        let name = Digest::of(&("stream", Digest::of_bytes(data)));
        if !self.numbers.contains_key(&name) {
            self.add(&Object::deflated(String::new(), data).named(name))?;
        }
        Ok(name)
    }

    pub fn add_all(&mut self, objects: &[impl Borrow<Object>]) -> io::Result<()> {
        objects.iter().try_for_each(|object| self.add(object.borrow()))
    }

    /// `more` is further entries of the trailer.
    pub fn finish(mut self, catalog: &Object, info: &Object, more: &str) -> io::Result<()> {
        const LARGEST: u64 = 9_999_999_999;
        self.add_all(&[catalog, info])?;
        if self.length > LARGEST {
            return Err(io::Error::other("it passes a PDF's limit of 10 GB; print a deck at a time"));
        }
        let (catalog, info, size) = (self.number(catalog.name), self.number(info.name), self.offsets.len() + 1);
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        for offset in &self.offsets {
            writeln!(self.out, "{:010} 00000 n ", offset.ok_or_else(|| io::Error::other("a part of it is missing"))?)?;
        }
        let start = self.length;
        write!(
            self.out,
            "trailer\n<</Size {size}/Root {catalog} 0 R/Info {info} 0 R{more}>>\nstartxref\n{start}\n%%EOF\n"
        )
    }
}
