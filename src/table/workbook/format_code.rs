//! Excel's format codes, such as `#,##0;(#,##0);"-";@`, cut into sections and tokens.

use std::cmp::Ordering::{self, Equal, Greater, Less};

const LONGEST_CODE: usize = 255;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// One of `0#?.,%/@`, a digit of a denominator, a letter of a date, or the `E` of an exponent.
    Code(char),
    Literal(char),
    General,
    /// `[h]`, `[mm]` or `[ss]`: its letter and its width.
    Elapsed(char, u8),
    /// `AM/PM` or `A/P`: what each half of the day is called.
    HalfDay(&'static [&'static str; 2]),
}

#[derive(Default)]
pub struct FormatCode {
    for_numbers: Vec<Section>,
    pub for_text: Option<Vec<Token>>,
}

#[derive(Default)]
struct Section {
    condition: Option<Condition>,
    tokens: Vec<Token>,
}

/// The ways that a number may compare with a bound.
#[derive(Clone, Copy, PartialEq)]
struct Condition(&'static [Ordering], f64);

const NOT_NEGATIVE: Condition = Condition(&[Greater, Equal], 0.0);

impl FormatCode {
    pub fn parse(code: &str) -> Self {
        if code.is_empty() || code.len() > LONGEST_CODE {
            return Self::default();
        }
        let mut sections = sections(code);
        let is_for_text = sections.len() >= 4;
        let text = sections.pop_if(|last| is_for_text || last.tokens.contains(&Token::Code('@')));
        Self { for_numbers: sections, for_text: text.map(|section| section.tokens) }
    }

    /// The section that shows `number`, and whether a minus must be put before it. `None` means General.
    pub fn section(&self, number: f64) -> Option<(&[Token], bool)> {
        let first = self.for_numbers.first()?.condition;
        let usual = |index: usize| match (index, self.for_numbers.len()) {
            (0, 2) => Some(NOT_NEGATIVE),
            (0, 3..) => Some(Condition(&[Greater], 0.0)),
            (1, count) if count > 2 || first.is_none_or(|first| first == NOT_NEGATIVE) => Some(Condition(&[Less], 0.0)),
            _ => None,
        };
        self.for_numbers.iter().enumerate().find_map(|(index, section)| {
            let condition = section.condition.or_else(|| usual(index));
            // A section for negative numbers alone has its own sign.
            let needs_minus = number < 0.0 && !condition.is_some_and(Condition::is_for_negatives);
            condition.is_none_or(|it| it.holds(number)).then_some((&section.tokens[..], needs_minus))
        })
    }
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let signs: [(&str, &[Ordering]); 6] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<>", &[Less, Greater]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
        ];
        signs.into_iter().find_map(|(sign, ways)| Some(Self(ways, text.strip_prefix(sign)?.trim().parse().ok()?)))
    }

    fn holds(self, number: f64) -> bool {
        number.partial_cmp(&self.1).is_some_and(|way| self.0.contains(&way))
    }

    fn is_for_negatives(self) -> bool {
        !self.0.contains(&Greater) && self.1 <= 0.0 && !self.holds(0.0)
    }
}

fn sections(mut code: &str) -> Vec<Section> {
    const WORDS: [(&str, Token); 3] =
        [("general", Token::General), ("am/pm", Token::HalfDay(&["AM", "PM"])), ("a/p", Token::HalfDay(&["a", "p"]))];
    let (mut sections, mut section) = (Vec::new(), Section::default());
    loop {
        let begins = |word: &str| code.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        if let Some((word, token)) = WORDS.iter().find(|(word, _)| begins(word)) {
            section.tokens.push(*token);
            code = &code[word.len()..];
            continue;
        }
        let mut rest = code.chars();
        let Some(c) = rest.next() else { break };
        match c.to_ascii_lowercase() {
            ';' => sections.push(std::mem::take(&mut section)),
            '"' => section.tokens.extend(rest.by_ref().take_while(|c| *c != '"').map(Token::Literal)),
            '\\' => section.tokens.extend(rest.next().map(Token::Literal)),
            // These only line a column up.
            '_' | '*' => drop(rest.next()),
            '[' => section.read_brackets(&rest.by_ref().take_while(|c| *c != ']').collect::<String>()),
            'e' if rest.as_str().starts_with(['+', '-']) => section.tokens.push(Token::Code('E')),
            code if "0123456789#?.,%/@ymdhs".contains(code) => section.tokens.push(Token::Code(code)),
            _ => section.tokens.push(Token::Literal(c)),
        }
        code = rest.as_str();
    }
    sections.push(section);
    sections
}

impl Section {
    /// A currency, an elapsed time or a condition. Colours and countries are dropped.
    fn read_brackets(&mut self, inside: &str) {
        let is_all = |letter: &char| !inside.is_empty() && inside.chars().all(|c| c.eq_ignore_ascii_case(letter));
        if let Some(currency) = inside.strip_prefix('$') {
            self.tokens.extend(currency.chars().take_while(|c| *c != '-').map(Token::Literal));
        } else if let Some(unit) = ['h', 'm', 's'].into_iter().find(is_all) {
            self.tokens.push(Token::Elapsed(unit, inside.len() as u8));
        } else {
            self.condition = Condition::parse(inside).or(self.condition);
        }
    }
}
