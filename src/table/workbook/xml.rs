//! A walk through XML that ignores namespaces and expands no entity of the file's own.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::broken;
use crate::diagnostic::Kind;
use crate::table::Fallible;

const DEEPEST: usize = 64;

pub enum Step<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Element<'a>(&'a BytesStart<'a>);

impl<'a> Element<'a> {
    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        let mut attributes = self.0.attributes();
        let found = attributes.with_checks(false).map_while(Result::ok).find(|it| it.key.local_name().as_ref() == name);
        found?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn parse<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default().into_owned()
    }
}

pub fn walk(text: &str, visit: &mut dyn FnMut(Step) -> Fallible<()>) -> Fallible<()> {
    let mut reader = Reader::from_str(text);
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(broken)? {
            Event::Start(_) if depth >= DEEPEST => {
                return Err(broken("its nesting is over the limit of 64").of_kind(Kind::PastLimit));
            }
            Event::Start(start) => {
                depth += 1;
                visit(Step::Open(start.local_name().as_ref(), Element(&start)))?;
            }
            Event::Empty(start) => {
                visit(Step::Open(start.local_name().as_ref(), Element(&start)))?;
                visit(Step::Close(start.local_name().as_ref()))?;
            }
            Event::End(end) => {
                depth = depth.saturating_sub(1);
                visit(Step::Close(end.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Step::Text(&text))?,
            Event::CData(text) => visit(Step::Text(&text))?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(broken)? {
                Some(character) => visit(Step::Text(character.encode_utf8(&mut [0; 4])))?,
                None => {
                    visit(Step::Text(resolve_xml_entity(&entity).ok_or_else(|| broken("it has an unknown entity"))?))?
                }
            },
            Event::Eof if depth > 0 => return Err(broken("it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
