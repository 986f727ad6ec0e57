//! Shows a day number as a date or a time. A typed `9/11` becomes one.

use super::numbers::Token;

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

pub fn show(serial: f64, code: &[Token]) -> Option<String> {
    let seconds = (Some(serial).filter(|serial| (0.0..=LAST_DAY).contains(serial))? * 86_400.0).round() as usize;
    let (days, hour) = (seconds / 86_400, seconds / 3600 % 24);
    let (year, month, day) = civil(days);
    let half_of_day = code.windows(5).position(|run| run.iter().copied().eq("am/pm".chars().map(Token::Code)));
    let runs: Vec<&[Token]> = code[..half_of_day.unwrap_or(code.len())].chunk_by(|a, b| a == b).collect();
    let mut text = String::new();
    for (index, run) in runs.iter().enumerate() {
        let padded = |number: usize| format!("{number:0width$}", width = run.len().min(2));
        let name = |name: &str| name[..if run.len() == 3 { 3 } else { name.len() }].to_owned();
        let is = |letter: char, other: Option<usize>| {
            other.and_then(|other| runs.get(other)).is_some_and(|run| run[0] == Token::Code(letter))
        };
        text += &match (run[0], run.len()) {
            (Token::Code('y'), 1 | 2) => format!("{:02}", year % 100),
            (Token::Code('y'), _) => year.to_string(),
            (Token::Code('m'), 3..) => name(MONTHS[month - 1]),
            (Token::Code('m'), _) if is('h', index.checked_sub(2)) || is('s', Some(index + 2)) => {
                padded(seconds / 60 % 60)
            }
            (Token::Code('m'), _) => padded(month),
            (Token::Code('d'), 3..) => name(WEEKDAYS[days % 7]),
            (Token::Code('d'), _) => padded(day),
            (Token::Code('h'), _) => padded(if half_of_day.is_some() { (hour + 11) % 12 + 1 } else { hour }),
            (Token::Code('s'), _) => padded(seconds % 60),
            (Token::Code(c) | Token::Literal(c), count) => c.to_string().repeat(count),
        };
    }
    text.extend(half_of_day.map(|_| if hour < 12 { "AM" } else { "PM" }));
    Some(text)
}

/// The year, month and day of a day number, counted in eras of 400 years that begin on 1 March.
fn civil(serial: usize) -> (usize, usize, usize) {
    // Excel counts a 29 February 1900.
    let days = serial + 693_899 + usize::from(serial < 61);
    let day_of_era = days % 146_097;
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    let from_march = (5 * day_of_year + 2) / 153;
    let month = (from_march + 2) % 12 + 1;
    (days / 146_097 * 400 + year_of_era + usize::from(month <= 2), month, day_of_year - (153 * from_march + 2) / 5 + 1)
}
