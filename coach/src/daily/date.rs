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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("this is not a date with a four-digit year")]
    Unreadable,
    #[error("the calendar has no such day")]
    NoSuchDay,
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
        iso => iso.parse().map(DateTime::date).or_else(|_| spelt(iso)),
    }?;
    if date.year() < 1000 { Err(DateError::Unreadable) } else { Ok(date) }
}

fn spelt(text: &str) -> Result<Date, DateError> {
    let (mut numbers, mut month, mut weekday) = (Vec::new(), None, None);
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !c.is_alphabetic()) {
        let among = |names: &[&str]| {
            names
                .iter()
                .position(|name| word.len() >= 3 && name.starts_with(word))
                .map(|at| at as i8 + 1)
        };
        if let Some(named) = among(&MONTHS).filter(|_| month.is_none()) {
            month = Some(named);
        } else if let Some(named) = among(&WEEKDAYS) {
            weekday = Some(named);
        } else if !["", "of"].contains(&word) {
            let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
            numbers.push(ordinal.unwrap_or(word).parse::<i16>().or(Err(DateError::Unreadable))?);
        }
    }
    // A year, and the months and days that could be meant.
    let (year, readings) = match (month.map(i16::from), &numbers[..]) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year @ 1000..=9999]) => {
            (year, vec![(month, day)])
        }
        (None, &[year @ 1000..=9999, month, day]) => (year, vec![(month, day)]),
        (None, &[a, b, year @ 1000..=9999]) if a == b => (year, vec![(a, b)]),
        (None, &[a, b, year @ 1000..=9999]) => (year, vec![(b, a), (a, b)]),
        _ => return Err(DateError::Unreadable),
    };
    let mut dates = readings
        .into_iter()
        .filter_map(|(month, day)| {
            Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
        })
        .filter(|date| weekday.is_none_or(|named| named == date.weekday().to_monday_one_offset()));
    match (dates.next(), dates.next()) {
        // Those who write dots put the day first.
        (Some(one), Some(other)) if !text.contains('.') => Err(DateError::Ambiguous(one, other)),
        (date, _) => date.ok_or(DateError::NoSuchDay),
    }
}
