//! Dates as people type them. One that could mean two days is refused.

use jiff::civil::{Date, DateTime};
use unicode_normalization::UnicodeNormalization;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// Why a text gives no date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum DateError {
    /// The text is not a day, a month and a four-digit year.
    #[error("this is not a date with a four-digit year")]
    Unreadable,
    /// The day does not exist, or does not fall on the weekday that is named.
    #[error("the calendar has no such day")]
    NoSuchDay,
    /// The day and the month could be either way round. The date with the day first comes first.
    #[error("this could be {0} or {1}")]
    Ambiguous(Date, Date),
}

/// Reads `2027-03-14`, `14.3.2027`, `March 14th, 2027`, `2027年3月14日`, `yesterday` and the like.
pub fn parse_date(text: &str, today: Date) -> Result<Date, DateError> {
    let text = text.nfkc().collect::<String>().replace(['年', '月', '日', '号'], " ");
    let text = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let date = match text.as_str() {
        "today" => Ok(today),
        "yesterday" => today.yesterday().or(Err(DateError::NoSuchDay)),
        "tomorrow" => today.tomorrow().or(Err(DateError::NoSuchDay)),
        iso => iso.parse().map(DateTime::date).or_else(|_| parse_words(iso)),
    }?;
    if date.year() < 1000 { Err(DateError::Unreadable) } else { Ok(date) }
}

/// Reads a date that is not in ISO form, word by word.
fn parse_words(text: &str) -> Result<Date, DateError> {
    let mut numbers = Vec::new();
    let mut month = None;
    let mut weekday = None;
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !c.is_alphabetic()) {
        if month.is_none()
            && let Some(number) = number_of_name(word, &MONTHS)
        {
            month = Some(i16::from(number));
        } else if let Some(number) = number_of_name(word, &WEEKDAYS) {
            weekday = Some(number);
        } else if !word.is_empty() && word != "of" {
            let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
            numbers.push(ordinal.unwrap_or(word).parse::<i16>().or(Err(DateError::Unreadable))?);
        }
    }
    let candidates = match (month, &numbers[..]) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year @ 1000..=9999])
        | (None, &[year @ 1000..=9999, month, day]) => vec![calendar_date(year, month, day)],
        (None, &[first, second, year @ 1000..=9999]) => {
            vec![calendar_date(year, second, first), calendar_date(year, first, second)]
        }
        _ => return Err(DateError::Unreadable),
    };
    let mut dates: Vec<Date> = candidates.into_iter().flatten().collect();
    dates.dedup();
    if let Some(weekday) = weekday {
        dates.retain(|date| date.weekday().to_monday_one_offset() == weekday);
    }
    match dates[..] {
        [] => Err(DateError::NoSuchDay),
        // Dots settle the matter, since those who write them put the day first.
        [one, other] if !text.contains('.') => Err(DateError::Ambiguous(one, other)),
        [date, ..] => Ok(date),
    }
}

/// The number, from 1, of the name that begins with a word of at least three letters.
fn number_of_name(word: &str, names: &[&str]) -> Option<i8> {
    if word.len() < 3 {
        return None;
    }
    let index = names.iter().position(|name| name.starts_with(word))?;
    Some(index as i8 + 1)
}

fn calendar_date(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}
