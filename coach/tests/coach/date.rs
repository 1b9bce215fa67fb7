//! A date is read however it is spelt, but never guessed.

use flagstone_coach::daily::{DateError, parse_date};
use jiff::civil::{Date, date};

const TODAY: Date = date(2027, 3, 15);

#[test]
fn every_spelling_of_a_day_gives_that_day() {
    for text in [
        "2027-03-14",
        " 2027-3-14\r\n",
        "\u{feff}\"2027/03/14\"",
        "2027.03.14.",
        "2027–03–14",
        "20270314",
        "２０２７－０３－１４",
        "2027年3月14日",
        "2027-03-14T00:00:00",
        "2027-03-14 23:30",
        "14.3.2027",
        "14/03/2027",
        "3/14/2027",
        "14 Mar 2027",
        "14-MAR-2027",
        "March 14th, 2027",
        "Sunday, 14th of March 2027",
        "Yesterday",
    ] {
        assert_eq!(parse_date(text, TODAY), Ok(date(2027, 3, 14)), "{text}");
    }
}

#[test]
fn day_and_month_are_told_apart_only_where_that_is_certain() {
    let third_of_april = date(2027, 4, 3);
    let fourth_of_march = date(2027, 3, 4);
    for (text, expected) in [
        ("03/04/2027", Err(DateError::Ambiguous(third_of_april, fourth_of_march))),
        ("3-4-2027", Err(DateError::Ambiguous(third_of_april, fourth_of_march))),
        ("3.4.2027", Ok(third_of_april)),
        ("Thu 3/4/2027", Ok(fourth_of_march)),
        ("4/4/2027", Ok(date(2027, 4, 4))),
        ("2027-02-29", Err(DateError::NoSuchDay)),
        ("2027-14-03", Err(DateError::NoSuchDay)),
        ("Monday 14 March 2027", Err(DateError::NoSuchDay)),
        ("14/03/27", Err(DateError::Unreadable)),
        ("March 2027", Err(DateError::Unreadable)),
        ("0000-01-01", Err(DateError::Unreadable)),
        ("", Err(DateError::Unreadable)),
    ] {
        assert_eq!(parse_date(text, TODAY), expected, "{text}");
    }
}
