//! Dates in the player's language, written and read.

use flagstone_coach::daily::{DateError, parse_date};
use gtk::glib::DateTime;
use jiff::civil::{Date, date};

use super::{gettext, gettext_f};

/// A date by the codes of strftime. No time zone comes into it.
pub fn format(date: Date, codes: &str) -> String {
    DateTime::from_utc(date.year().into(), date.month().into(), date.day().into(), 0, 0, 0.0)
        .and_then(|day| day.format(codes))
        .map_or_else(|_| date.to_string(), String::from)
}

/// “14 Mar 2027”
pub fn short(date: Date) -> String {
    format(date, &gettext("%-d %b %Y"))
}

/// A moment in the local time zone, by the codes of strftime.
pub fn local(unix_ms: i64, codes: &str) -> String {
    let moment = DateTime::from_unix_local(unix_ms.div_euclid(1000));
    moment.and_then(|moment| moment.format(codes)).map(String::from).unwrap_or_default()
}

/// Reads all that the coach's crate does, and also the locale's month names as the game shows them.
pub fn parse(text: &str, today: Date) -> Result<Date, DateError> {
    let local_names = |month| ["%B", "%OB", "%b"].map(|code| format(month, code));
    match parse_date(text, today) {
        Err(DateError::Unreadable) => parse_date(&in_english(text, local_names), today),
        read => read,
    }
}

pub fn error(error: DateError) -> String {
    match error {
        DateError::Unreadable => gettext("expected a date such as 2027-03-14"),
        DateError::NoSuchDay => gettext("there is no such day"),
        DateError::Ambiguous(one, other) => gettext_f(
            "day and month could be either way round; write {one} or {other}",
            &[("one", &one), ("other", &other)],
        ),
    }
}

/// Replaces each of a month's `names` in a text by the English one.
fn in_english<const N: usize>(text: &str, names: impl Fn(Date) -> [String; N]) -> String {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let mut english = String::new();
    for run in letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
        let word: String = run.iter().collect();
        let is_word = |name: &String| name.trim_end_matches('.').to_lowercase() == word;
        let mut months = (1..=12).map(|month| date(2000, month, 1));
        match months.find(|&month| names(month).iter().any(is_word)) {
            Some(month) => english += &month.strftime("%B").to_string(),
            // Spanish has these between a date's parts.
            None if word == "de" || word == "del" => english.push(' '),
            None => english += &word,
        }
    }
    english
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_each_language_writes_it() {
        let day = date(2027, 3, 14);
        for (text, march) in
            [("14. März 2027", "März"), ("14 MÄR. 2027", "Mär."), ("14 de marzo de 2027", "marzo")]
        {
            let names = |month: Date| [if month.month() == 3 { march } else { "other" }.to_owned()];
            assert_eq!(parse_date(&in_english(text, names), day), Ok(day), "{text}");
        }
        assert_eq!(parse("14 Brumaire 2027", day), Err(DateError::Unreadable));
    }
}
