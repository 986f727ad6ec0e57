//! How a cell's text is read as a number, a truth value or a list, and how results print.

use minijinja::value::ValueKind;

use super::{Outcome, Stop, Value, formatted};
use crate::diagnostic::Diagnostic;

/// Whole numbers below this are exact.
const LARGEST: f64 = 1e15;

/// A value, with what a message needs to say where it came from.
#[derive(Clone)]
pub struct Operand<'a> {
    pub value: Value,
    /// The number that a workbook's cell stores, where `value` is how it shows it.
    pub stored: Option<f64>,
    /// For a local name whose value is translated: what it is in the source.
    pub source: Option<Box<Value>>,
    /// The cell that was last read to make it.
    pub column: Option<usize>,
    pub written: &'a str,
    pub is_quoted: bool,
}

impl<'a> Operand<'a> {
    pub fn new(value: Value, written: &'a str) -> Self {
        let (value, stored) = formatted::split(value);
        Self { value, stored, source: None, column: None, written, is_quoted: false }
    }

    /// Another value from the same source, such as an item of this list.
    pub fn with(&self, value: Value) -> Self {
        Self { column: self.column, is_quoted: self.is_quoted, ..Self::new(value, self.written) }
    }

    /// The value to pass on, with its stored number.
    pub fn whole(&self) -> Value {
        formatted::join(self.value.clone(), self.stored)
    }

    pub fn fault(&self, message: String) -> Stop {
        let fault = Diagnostic::error(message).about(self.value.as_str().unwrap_or_default().trim());
        Stop::from(fault).blame(self.column)
    }

    pub fn is_blank(&self) -> bool {
        self.stored.is_none() && self.shows_nothing()
    }

    pub fn shows_nothing(&self) -> bool {
        self.value.is_none() || self.value.as_str().is_some_and(|text| text.trim().is_empty())
    }

    pub fn as_number(&self) -> Option<f64> {
        self.stored.filter(|stored| stored.abs() < LARGEST).or_else(|| number(&self.value))
    }

    pub fn number(&self) -> Outcome<f64> {
        let name = self.written;
        match self.as_number() {
            Some(number) => Ok(number),
            None if self.value.kind() == ValueKind::Bool => Ok(f64::from(self.value.is_true())),
            None if self.is_blank() => {
                Err(self.fault(format!("{name} is empty, and a number is needed")).hint(format!(
                    "to count it as 0, write ({name} | default(0)); to leave such cards out, first test {name} != ''"
                )))
            }
            None => Err(self.fault(format!("{name} is {}, which is not a number", shown(&self.value))).hint(format!(
                "first test \"{name} is number\", or give a stand-in with ({name} | int(0)); to join text, use ~"
            ))),
        }
    }

    pub fn integer(&self) -> Outcome<i64> {
        match self.number()? {
            whole if whole.fract() == 0.0 => Ok(whole as i64),
            other => Err(self
                .fault(format!("{} is {other}, and a whole number is needed", self.written))
                .hint(format!("write ({} | round)", self.written))),
        }
    }

    /// `None` for a cell that holds 0: in a column of costs it is there, and in a column of flags it is not.
    pub fn plain_truth(&self) -> Option<bool> {
        let Some(text) = self.value.as_str().map(str::trim) else { return Some(self.value.is_true()) };
        let is_no = ["", "false", "no", "faux", "falsch", "falso"].iter().any(|no| text.eq_ignore_ascii_case(no));
        match self.stored {
            // The format of a zero may say which it is: nothing and a dash are no, and "Free" is there.
            Some(0.0) if number(&self.value).is_none() => Some(!is_no && text.contains(char::is_alphanumeric)),
            Some(stored) => (stored != 0.0).then_some(true),
            None => (number(&self.value) != Some(0.0)).then_some(!is_no),
        }
    }

    pub fn truth(&self) -> Outcome<bool> {
        let name = self.written;
        self.plain_truth().ok_or_else(|| {
            self.fault(format!("{name} is 0, which could mean yes (it is filled in) or no (it is zero)"))
                .hint(format!("write {name} != '' for \"is filled in\", or {name} > 0 for \"is more than zero\""))
        })
    }

    /// A list's items or a table's keys. Text is refused: nobody means its letters.
    pub fn list(&self) -> Outcome<Vec<Value>> {
        match self.value.try_iter() {
            _ if self.shows_nothing() => Ok(Vec::new()),
            Ok(items) if self.value.as_object().is_some() => Ok(items.collect()),
            _ => Err(self.fault(format!("{} is {}, which is not a list", self.written, shown(&self.value))).hint(
                format!("write {0} | items to split it at ; or , and range({0}) to count up to it", self.written),
            )),
        }
    }

    pub fn text(&self) -> Outcome<String> {
        match self.value.kind() {
            ValueKind::String => Ok(self.value.as_str().unwrap_or_default().to_owned()),
            ValueKind::None | ValueKind::Undefined => Ok(String::new()),
            ValueKind::Bool => Ok(self.value.is_true().to_string()),
            ValueKind::Number => Ok(number(&self.value).map_or_else(String::new, |number| tidy(number).to_string())),
            ValueKind::Seq | ValueKind::Iterable => self.joined(", "),
            _ => Err(self
                .fault(format!("{} is a table, which cannot be printed", self.written))
                .hint(format!("choose one entry, as in {}['name']", self.written))),
        }
    }

    pub fn joined(&self, separator: &str) -> Outcome<String> {
        let texts = self.list()?.into_iter().map(|item| self.with(item).text());
        Ok(texts.collect::<Outcome<Vec<_>>>()?.join(separator))
    }
}

/// A number, or text that is one: `3`, `+1`, `-0.5`, `007`, `1,5`. `1,500` could be two numbers, and is neither.
fn number(value: &Value) -> Option<f64> {
    match value.as_str() {
        Some(text) => parse_number(text),
        None => value.is_number().then(|| f64::try_from(value.clone()).ok()).flatten(),
    }
}

pub fn parse_number(text: &str) -> Option<f64> {
    const LONGEST: usize = 80;
    let plain = |c: char| match c {
        '0'..='9' | '.' | '+' | '-' | 'e' | 'E' => Some(c),
        ',' | '．' => Some('.'),
        '−' | '–' | '－' => Some('-'),
        '＋' => Some('+'),
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        _ => None,
    };
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    let is_unclear_comma =
        text.split_once(',').is_some_and(|(whole, rest)| whole.is_empty() || !(1..=2).contains(&rest.len()));
    // A spreadsheet gives an exponent a sign; 1E5 is more likely a code.
    let is_code = text.split_once(['e', 'E']).is_some_and(|(_, exponent)| !exponent.starts_with(['+', '-']));
    let number: f64 = text.chars().map(plain).collect::<Option<String>>()?.parse().ok()?;
    (!is_unclear_comma && !is_code && number.abs() < LARGEST).then_some(number)
}

/// Drops binary noise, so that 0.1 + 0.2 is 0.3 as in a spreadsheet.
pub fn tidy(number: f64) -> f64 {
    if number.fract() == 0.0 { number + 0.0 } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

pub fn from_number(number: f64) -> Outcome<Value> {
    if number.is_nan() {
        Err(Stop::new("the result is not a number"))
    } else if number.abs() >= LARGEST {
        Err(Stop::limit("the result passes the limit of 15 digits"))
    } else if tidy(number).fract() == 0.0 {
        Ok(Value::from(tidy(number) as i64))
    } else {
        Ok(Value::from(number))
    }
}

/// A value as a message quotes it.
pub fn shown(value: &Value) -> String {
    match (value.as_str(), value.kind()) {
        (Some(text), _) if text.chars().nth(40).is_some() => format!("\"{}…\"", &text[..text.floor_char_boundary(40)]),
        (Some(text), _) => format!("\"{text}\""),
        (_, ValueKind::Map) => "a table".to_owned(),
        (_, ValueKind::Seq | ValueKind::Iterable) => "a list".to_owned(),
        _ => value.to_string().to_lowercase(),
    }
}

/// Whether `text` is what a spreadsheet leaves in a cell whose formula failed.
pub fn is_spreadsheet_error(text: &str) -> bool {
    const ERRORS: &str = "#REF! #DIV/0! #VALUE! #NAME? #N/A #NUM! #NULL! #SPILL! #CALC! #ERROR! #GETTING_DATA #DATA! \
        #BEZUG! #WERT! #NV #ZAHL! #VALEUR! #NOM? #NOMBRE! #¡REF! #¡VALOR! #¿NOMBRE? #¡DIV/0! #N/D";
    if text.starts_with('#') && text.len() > 2 && !text[1..].bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return ERRORS.split(' ').any(|error| error == text);
    }
    text.strip_prefix("Err:5").is_some_and(|code| code.len() == 2 && code.parse::<u8>().is_ok())
}

pub fn refuse_spreadsheet_error(text: &str, column: Option<usize>) -> Outcome<()> {
    let text = text.trim();
    if !is_spreadsheet_error(text) {
        return Ok(());
    }
    Err(Stop::new(format!("the cell holds the spreadsheet error {text}"))
        .hint("mend its formula in the spreadsheet, and save it again")
        .blame(column))
}

/// Whether `{name}` is an icon. Braces round anything else print as typed.
pub fn is_icon_name(name: &str) -> bool {
    let begins_well = name.starts_with(|c: char| c.is_alphanumeric() || "+-_".contains(c) || !c.is_ascii());
    let is_plain = !name.contains(|c: char| c.is_control() || "{}*<>\\\"=,;|".contains(c));
    begins_well && is_plain && name.len() <= 120 && name.trim() == name
}
