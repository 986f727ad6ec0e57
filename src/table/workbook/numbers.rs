//! Writes a number's digits into a section of a format code.

use super::format_code::Token::{self, Code, General, Literal};
use crate::table::grid::Cell;

const LARGEST_DENOMINATOR: u32 = 999;

/// Fifteen significant digits, so that 3.0 is `3` and 0.1 + 0.2 is `0.3`.
pub fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if (1e-9..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:E}") }
}

/// The cell that shows `number` as `shown`.
pub fn cell(shown: String, number: f64) -> Cell<'static> {
    let plain = general(number);
    Cell {
        font: None,
        number: plain.parse().ok().filter(|_| shown.trim() != plain && number.is_finite()),
        text: shown.into(),
    }
}

/// `size` is not negative. `None` if it has too many digits.
pub fn show(size: f64, section: &[Token], needs_minus: bool) -> Option<String> {
    let size = if section.contains(&Code('%')) { size * 100.0 } else { size };
    let slash = section.array_windows().position(|[before, slash, after]| {
        is_place(before) && *slash == Code('/') && matches!(after, Code('0'..='9' | '#' | '?'))
    });
    let (shown, is_zero) = if section.contains(&General) || !section.iter().any(is_place) {
        let word = |token: &Token| if *token == General { general(size) } else { literal(token).into_iter().collect() };
        (section.iter().map(word).collect(), !section.contains(&General))
    } else if let Some(before_slash) = slash {
        fraction(size, &section[..=before_slash], &section[before_slash + 2..])?
    } else if let Some(e) = section.iter().position(|token| *token == Code('E')) {
        (scientific(size, &section[..e], &section[e + 1..])?, false)
    } else {
        decimal(size, section)?
    };
    Some(if needs_minus && !is_zero { format!("-{shown}") } else { shown })
}

/// Whether a digit goes here.
fn is_place(token: &Token) -> bool {
    matches!(token, Code('0' | '#' | '?'))
}

/// What a token shows when it has no digit to show.
fn literal(token: &Token) -> Option<char> {
    match token {
        Code('?') => Some(' '),
        Code('#' | ',') => None,
        Code(c) | Literal(c) => Some(*c),
        _ => None,
    }
}

fn split_at_point(pattern: &[Token]) -> (&[Token], &[Token]) {
    let point = pattern.iter().position(|token| *token == Code('.'));
    point.map_or((pattern, &[]), |point| (&pattern[..point], &pattern[point + 1..]))
}

fn places(pattern: &[Token]) -> usize {
    pattern.iter().filter(|token| is_place(token)).count()
}

/// Fills a pattern such as `#,##0.0#`, and tells whether the number was rounded to zero.
fn decimal(size: f64, pattern: &[Token]) -> Option<(String, bool)> {
    let (whole_pattern, fraction_pattern) = split_at_point(pattern);
    // Each comma after the last digit drops a thousand.
    let thousands = |part: &[Token]| {
        let after_digits = part.iter().rposition(is_place).map_or(&[][..], |last| &part[last + 1..]);
        after_digits.iter().take_while(|token| **token == Code(',')).count() as i32
    };
    let size = size / 1000_f64.powi(thousands(whole_pattern) + thousands(fraction_pattern));
    // Excel rounds halves away from zero, and Rust to even.
    // A percentage that falls just short of a half stays short, as in LibreOffice.
    let is_nudged = !pattern.contains(&Code('%')) || general(size) == size.to_string();
    let size = Some(if is_nudged { size * (1.0 + 4.0 * f64::EPSILON) } else { size }).filter(|size| *size < 1e14)?;
    let rounded = format!("{size:.places$}", places = places(fraction_pattern).min(15));
    let (whole, fraction) = rounded.split_once('.').unwrap_or((&rounded, ""));
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let mut shown = whole_digits(whole, whole_pattern);
    shown.extend((!fraction.is_empty() || fraction_pattern.contains(&Code('0'))).then_some('.'));
    let mut digits = fraction.chars();
    let fill = |token: &Token| is_place(token).then(|| digits.next()).flatten().or_else(|| literal(token));
    shown.extend(fraction_pattern.iter().filter_map(fill));
    Some((shown, whole.is_empty() && fraction.is_empty()))
}

/// Fills the places from the right. The first takes all the digits that are left.
fn whole_digits(digits: &str, pattern: &[Token]) -> String {
    let Some(first) = pattern.iter().position(is_place) else {
        return pattern.iter().filter_map(literal).chain(digits.chars()).collect();
    };
    let is_grouped = pattern[first..].array_windows().any(|[comma, after]| *comma == Code(',') && is_place(after));
    let (mut digits, mut backwards, mut written) = (digits.chars().rev().peekable(), Vec::new(), 0);
    for (index, token) in pattern.iter().enumerate().rev() {
        if !is_place(token) || digits.peek().is_none() && *token != Code('0') {
            backwards.extend(literal(token));
            continue;
        }
        loop {
            backwards.extend((is_grouped && written > 0 && written % 3 == 0).then_some(','));
            backwards.push(digits.next().unwrap_or('0'));
            written += 1;
            if index != first || digits.peek().is_none() {
                break;
            }
        }
    }
    backwards.into_iter().rev().collect()
}

/// In `##0.0E+0` the exponent is a multiple of three.
fn scientific(size: f64, mantissa: &[Token], exponent: &[Token]) -> Option<String> {
    let (whole, fraction) = split_at_point(mantissa);
    let rounded = format!("{size:.places$e}", places = places(fraction));
    let power: i32 = rounded.split_once('e')?.1.parse().ok()?;
    let power = power - power.rem_euclid(places(whole).max(1) as i32);
    let (sign, exponent) = exponent.split_first()?;
    let sign = if power < 0 { "-" } else { ["", "+"][usize::from(*sign == Literal('+'))] };
    let (mantissa, _) = decimal(size / 10_f64.powi(power), mantissa)?;
    Some(format!("{mantissa}E{sign}{}", whole_digits(&power.abs().to_string(), exponent)))
}

/// Fills a pattern such as `# ?/?` or `?/8`, which is given as the two sides of its slash.
fn fraction(size: f64, before: &[Token], after: &[Token]) -> Option<(String, bool)> {
    let before = &before[..before.iter().rposition(|token| !is_place(token)).map_or(0, |last| last + 1)];
    let width = after.iter().take_while(|token| matches!(token, Code('0'..='9' | '#' | '?'))).count();
    let text = |tokens: &[Token]| tokens.iter().filter_map(literal).collect::<String>();
    let error = |denominator: &f64| ((size * denominator).round() / denominator - size).abs();
    let denominator = match text(&after[..width]).parse::<u32>() {
        Ok(fixed @ 1..) => f64::from(fixed),
        _ => (1..=LARGEST_DENOMINATOR.min(10_u32.saturating_pow(width as u32) - 1))
            .map(f64::from)
            .min_by(|a, b| error(a).total_cmp(&error(b)))?,
    };
    let parts = Some((size * denominator).round()).filter(|parts| *parts < 1e14)?;
    let shown = match before.iter().rposition(is_place).map(|last| before.split_at(last + 1)) {
        None => format!("{}{parts}/{denominator}", text(before)),
        Some((pattern, gap)) => match ((parts / denominator).floor(), parts % denominator) {
            (whole, 0.0) => whole_digits(&whole.to_string(), pattern),
            (0.0, rest) if !pattern.contains(&Code('0')) => format!("{}{rest}/{denominator}", text(pattern)),
            (whole, rest) => format!("{}{}{rest}/{denominator}", whole_digits(&whole.to_string(), pattern), text(gap)),
        },
    };
    Some((shown + &text(&after[width..]), parts == 0.0))
}
