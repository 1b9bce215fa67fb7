//! Reading a date that is typed in the player's language.

use flagstone_coach::daily::{DateError, parse_date};
use jiff::civil::{Date, date};

use super::daily;

/// Takes the locale's month names, as the game shows them, beside all that the engine reads.
pub fn parse(text: &str, today: Date) -> Result<Date, DateError> {
    let local = |month| ["%B", "%OB", "%b"].map(|code| daily::format(month, code));
    match parse_date(text, today) {
        Err(DateError::Unreadable) => parse_date(&in_english(text, local), today),
        read => read,
    }
}

fn in_english<const N: usize>(text: &str, names: impl Fn(Date) -> [String; N]) -> String {
    let english = |word: &str| {
        let is_word = |name: &String| name.trim_end_matches('.').to_lowercase() == word;
        let month = (1..=12).map(|n| date(2000, n, 1)).find(|&it| names(it).iter().any(is_word));
        match (month, word) {
            (Some(month), _) => month.strftime("%B").to_string(),
            (None, "de" | "del") => " ".to_owned(),
            (None, word) => word.to_owned(),
        }
    };
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
    runs.map(|run| english(&String::from_iter(run))).collect()
}

/// A local date or time, in the codes of strftime.
pub fn local(unix_ms: i64, format: &str) -> String {
    let date = gtk::glib::DateTime::from_unix_local(unix_ms.div_euclid(1000));
    date.and_then(|date| date.format(format)).map(String::from).unwrap_or_default()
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
            let names = |it: Date| [if it.month() == 3 { march } else { "other" }.to_owned()];
            assert_eq!(parse_date(&in_english(text, names), day), Ok(day), "{text}");
        }
        assert_eq!(parse("14 Brumaire 2027", day), Err(DateError::Unreadable));
    }
}
