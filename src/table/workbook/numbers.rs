//! Shows a number as Excel does under its format code.

use std::collections::HashMap;

use super::dates;

const LONGEST_CODE: usize = 255;

#[derive(Default)]
pub struct Formats {
    /// The workbook's own codes, by id.
    pub codes: HashMap<u32, String>,
    /// The id of each cell style's code.
    pub styles: Vec<u32>,
    /// Dates count from 1904, as on old Macs.
    pub is_1904: bool,
}

/// A character of a format code.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Code(char),
    Literal(char),
}

impl Formats {
    pub fn show(&self, number: f64, style: usize) -> String {
        let id = self.styles.get(style).copied().unwrap_or(0);
        let code = self.codes.get(&id).map_or_else(|| built_in(id), String::as_str);
        let is_plain = code.is_empty() || code.eq_ignore_ascii_case("general") || code.len() > LONGEST_CODE;
        let shown = if is_plain || !number.is_finite() { None } else { formatted(number, code, self.is_1904) };
        shown.unwrap_or_else(|| general(number))
    }
}

/// Where Excel follows the reader's country, dates are in ISO order.
fn built_in(id: u32) -> &'static str {
    match id {
        1 => "0",
        2 => "0.00",
        3 | 37 | 38 => "#,##0",
        4 | 39 | 40 => "#,##0.00",
        9 => "0%",
        10 => "0.00%",
        12 => "# ?/?",
        13 => "# ??/??",
        14 | 27..=31 | 36 | 50..=58 => "yyyy-mm-dd",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 => "h:mm",
        21 | 46 => "h:mm:ss",
        22 => "yyyy-mm-dd h:mm",
        45 | 47 => "mm:ss",
        _ => "",
    }
}

/// Fifteen significant digits, so that 3.0 is `3` and 0.1 + 0.2 is `0.3`.
pub fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if (1e-9..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:E}") }
}

/// `None` where the code says nothing, or something not known here.
fn formatted(number: f64, code: &str, is_1904: bool) -> Option<String> {
    let tokens = tokens(code)?;
    let sections: Vec<&[Token]> = tokens.split(|token| *token == Token::Code(';')).collect();
    let (section, sign) = match sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, ""),
        [_, _, zero, ..] if number == 0.0 => (zero, ""),
        _ => (sections[0], if number < 0.0 { "-" } else { "" }),
    };
    let has = |codes: &str| section.iter().any(|token| matches!(token, Token::Code(c) if codes.contains(*c)));
    if has("ymdhs") {
        return dates::show(number + if is_1904 && number >= 1.0 { 1462.0 } else { 0.0 }, section);
    }
    let is_digit = |token: &Token| matches!(token, Token::Code('0' | '#' | '?' | '@'));
    let text = |tokens: &[Token]| {
        let shown = tokens.iter().filter(|token| **token != Token::Code(','));
        shown.map(|(Token::Code(c) | Token::Literal(c))| c).collect::<String>()
    };
    let Some(last) = section.iter().rposition(is_digit) else {
        return Some(text(section)).filter(|text| !text.is_empty());
    };
    let first = section.iter().position(|token| is_digit(token) || *token == Token::Code('.'))?;
    let size = number.abs() * if has("%") { 100.0 } else { 1.0 };
    let digits = match () {
        () if has("e") => return None,
        () if has("@") => general(size),
        () if has("/") => return fraction(size).map(|fraction| format!("{sign}{fraction}")),
        () => decimal(size, &section[first..=last])?,
    };
    Some(format!("{sign}{}{digits}{}", text(&section[..first]), text(&section[last + 1..])))
}

/// `None` for a code with a condition or an elapsed time.
fn tokens(code: &str) -> Option<Vec<Token>> {
    let code = code.replace("General", "@").replace("GENERAL", "@");
    let (mut characters, mut tokens) = (code.chars(), Vec::new());
    while let Some(c) = characters.next() {
        match c {
            '"' => tokens.extend(characters.by_ref().take_while(|c| *c != '"').map(Token::Literal)),
            '\\' => tokens.extend(characters.next().map(Token::Literal)),
            '_' | '*' => drop(characters.next()),
            '[' => {
                let inside: String = characters.by_ref().take_while(|c| *c != ']').collect();
                if inside.starts_with(['<', '>', '=', 'h', 'm', 's']) {
                    return None;
                }
                let currency = inside.strip_prefix('$').unwrap_or("").chars().take_while(|c| *c != '-');
                tokens.extend(currency.map(Token::Literal));
            }
            _ => tokens.push(Token::Code(c.to_ascii_lowercase())),
        }
    }
    Some(tokens)
}

/// Fills a pattern such as `#,##0.0#`.
fn decimal(size: f64, pattern: &[Token]) -> Option<String> {
    let code = |token: &Token| if let Token::Code(c @ ('0' | '#' | '?' | ',' | '.')) = token { Some(*c) } else { None };
    let pattern: String = pattern.iter().map(code).collect::<Option<_>>()?;
    let (whole_pattern, fraction_pattern) = pattern.split_once('.').unwrap_or((&pattern, ""));
    let places = fraction_pattern.len().min(15);
    // Excel rounds halves away from zero, and Rust to even.
    let rounded = format!("{:.places$}", Some(size * (1.0 + 4.0 * f64::EPSILON)).filter(|size| *size < 1e14)?);
    let (whole, fraction) = rounded.split_once('.').unwrap_or((&rounded, ""));
    let whole = format!("{:0>width$}", whole.trim_start_matches('0'), width = whole_pattern.matches('0').count());
    let mut shown = String::new();
    for (index, digit) in whole.char_indices() {
        shown.extend((index > 0 && (whole.len() - index) % 3 == 0 && whole_pattern.contains(',')).then_some(','));
        shown.push(digit);
    }
    let kept = fraction.trim_end_matches('0').len().max(fraction_pattern.matches('0').count()).min(fraction.len());
    if kept > 0 {
        shown.extend([".", &fraction[..kept]]);
    }
    Some(if shown.is_empty() && size != 0.0 { "0".to_owned() } else { shown })
}

fn fraction(size: f64) -> Option<String> {
    let times = |denominator: u32| size.fract() * f64::from(denominator);
    let denominator = (2..1000).find(|&denominator| (times(denominator) - times(denominator).round()).abs() < 1e-6)?;
    let whole = if size < 1.0 { String::new() } else { format!("{} ", size.trunc()) };
    (size.fract() > 0.0).then(|| format!("{whole}{}/{denominator}", times(denominator).round()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_as_excel_shows_them() {
        for (number, code, shown) in [
            (3.0, "General", "3"),
            (0.1 + 0.2, "@", "0.3"),
            (0.51, "0%", "51%"),
            (7.0, "000", "007"),
            (2.5, "0", "3"),
            (1.0, "+0;-0;0", "+1"),
            (-2.0, "\\+0;\\-0", "-2"),
            (1234.5, "[$€-407]#,##0.00_)", "€1,234.50"),
            (1.5, "0.## \"gold\"", "1.5 gold"),
            (9.0 / 11.0, "# ??/??", "9/11"),
            (45546.0, "m/d", "9/11"),
            (45546.5625, "dddd d mmm yyyy, h:mm AM/PM", "Wednesday 11 Sep 2024, 1:30 PM"),
        ] {
            let formats = Formats { codes: [(200, code.to_owned())].into(), styles: vec![200], is_1904: false };
            assert_eq!(formats.show(number, 0), shown, "{code}");
        }
    }
}
