//! Shows a day number as a date or a time. A typed `9/11` becomes one.

use super::format_code::Token::{self, Code, Elapsed, General, HalfDay, Literal};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const LAST_DAY: f64 = 2_958_465.0;

pub fn is_date(section: &[Token]) -> bool {
    section.iter().any(|token| unit(token).is_some())
}

/// Whether a section shows a day of the calendar, and not only a time.
pub fn has_calendar(section: &[Token]) -> bool {
    let shows = |units: &str| section.iter().filter_map(unit).any(|unit| units.contains(unit));
    shows("yd") || !shows("hs") && section.contains(&Code('m'))
}

fn unit(token: &Token) -> Option<char> {
    match token {
        Code(unit @ ('y' | 'm' | 'd' | 'h' | 's')) | Elapsed(unit, _) => Some(*unit),
        _ => None,
    }
}

pub fn show(serial: f64, section: &[Token]) -> Option<String> {
    let runs: Vec<&[Token]> = section.chunk_by(|a, b| a == b).collect();
    let decimals = runs.array_windows().position(|[point, zeros]| point[0] == Code('.') && zeros[0] == Code('0'));
    let places = decimals.map_or(0, |point| runs[point + 1].len().min(3));
    let per_second = 10_u64.pow(places as u32);
    let serial = Some(serial).filter(|serial| (0.0..=LAST_DAY).contains(serial))?;
    let ticks = (serial * 86_400.0 * per_second as f64).round() as u64;
    let seconds = ticks / per_second;
    let (days, hour) = (seconds / 86_400, seconds / 3600 % 24);
    let (year, month, day) = civil(days);
    let has_half_days = section.iter().any(|token| matches!(token, HalfDay(_)));
    let mut text = String::new();
    for (index, run) in runs.iter().enumerate() {
        let padded = |number: u64| format!("{number:0width$}", width = run.len().min(2));
        let name = |name: &str| name[..if run.len() == 3 { 3 } else { name.len() }].to_owned();
        let is_minutes = || {
            runs[..index].iter().rev().find_map(|run| unit(&run[0])) == Some('h')
                || runs[index + 1..].iter().find_map(|run| unit(&run[0])) == Some('s')
        };
        text += &match (run[0], run.len()) {
            (Code('y'), 1 | 2) => format!("{:02}", year % 100),
            (Code('y'), _) => year.to_string(),
            (Code('m'), 5) => MONTHS[month as usize - 1][..1].to_owned(),
            (Code('m'), 3..) => name(MONTHS[month as usize - 1]),
            (Code('m'), _) => padded(if is_minutes() { seconds / 60 % 60 } else { month }),
            (Code('d'), 3..) => name(WEEKDAYS[days as usize % 7]),
            (Code('d'), _) => padded(day),
            (Code('h'), _) => padded(if has_half_days { (hour + 11) % 12 + 1 } else { hour }),
            (Code('s'), _) => padded(seconds % 60),
            (Code('0'), _) if decimals.is_some_and(|point| point + 1 == index) => {
                format!("{:0places$}", ticks % per_second)
            }
            (Elapsed('h', width), _) => format!("{:01$}", seconds / 3600, usize::from(width)),
            (Elapsed('m', width), _) => format!("{:01$}", seconds / 60, usize::from(width)),
            (Elapsed(_, width), _) => format!("{:01$}", seconds, usize::from(width)),
            (HalfDay(names), _) => names[usize::from(hour >= 12)].to_owned(),
            (Code(c) | Literal(c), count) => c.to_string().repeat(count),
            (General, _) => String::new(),
        };
    }
    Some(text)
}

/// The day number of `2024-09-11`, `2024-09-11T13:30:00` or `13:30:00`.
pub fn day_number(iso: &str) -> Option<f64> {
    let iso = iso.trim_end_matches('Z');
    let (date, time) = iso.split_once('T').unwrap_or(if iso.contains(':') { ("", iso) } else { (iso, "0") });
    let parts = time.split(':').zip([24.0, 1440.0, 86_400.0]);
    let time: f64 = parts.map(|(part, per_day)| Some(part.parse::<f64>().ok()? / per_day)).sum::<Option<_>>()?;
    if date.is_empty() {
        return Some(time);
    }
    let mut parts = date.split('-').map(|part| part.parse::<u64>().ok());
    let date = (parts.next()??, parts.next()??, parts.next()??);
    // The largest day number that is not after the date, found a bit at a time.
    let day = (0..22).rev().fold(0, |day, bit| if civil(day | 1 << bit) <= date { day | 1 << bit } else { day });
    Some(day as f64 + time)
}

/// The year, month and day of a day number, counted in eras of 400 years that begin on 1 March.
fn civil(serial: u64) -> (u64, u64, u64) {
    // Excel counts a 29 February 1900.
    let days = serial + 693_899 + u64::from(serial < 61);
    let day_of_era = days % 146_097;
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    let from_march = (5 * day_of_year + 2) / 153;
    let month = (from_march + 2) % 12 + 1;
    (days / 146_097 * 400 + year_of_era + u64::from(month <= 2), month, day_of_year - (153 * from_march + 2) / 5 + 1)
}
