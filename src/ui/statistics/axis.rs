//! Where a plot's marks go: round numbers, and round dates in the local time zone.

use jiff::{Span, Timestamp, ToSpan, Unit, Zoned};

use crate::present::{gettext, names};

/// The smallest of 1, 2 and 5 times a power of ten that crosses a range in so many steps.
pub fn round_step(range: f64, steps: f64) -> f64 {
    let min_step = (range / steps).max(0.001);
    let power = 10_f64.powf(min_step.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|n| n * power)
        .find(|&step| step >= min_step)
        .unwrap_or(10.0 * power)
}

/// A multiple of `step`, with no more decimal places than the step has.
pub fn number(value: f64, step: f64) -> String {
    names::decimal(value, (-step.log10().floor()).max(0.0) as usize)
}

/// The multiples of a step within a range.
pub fn multiples(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    // The slack keeps an end that is a multiple, whatever the rounding.
    let first = (from / step - 1e-6).ceil() as i64;
    let last = (to / step + 1e-6).floor() as i64;
    (first..=last).map(move |n| n as f64 * step)
}

/// Labelled moments between two others, all in Unix milliseconds. They take no more room than
/// `max_marks` months with their years would.
pub fn dates(from: i64, to: i64, max_marks: usize) -> Vec<(i64, String)> {
    let zoned =
        |ms| Some(Timestamp::from_millisecond(ms).ok()?.to_zoned(jiff::tz::TimeZone::system()));
    let (Some(from), Some(to)) = (zoned(from), zoned(to)) else {
        return Vec::new();
    };
    let (unit, marks) = round_dates(&from, &to, max_marks);
    let label = |mark: &Zoned| match unit {
        // Translators: this and the next three label a plot's axis, in the codes of strftime.
        Unit::Minute if mark.time() != jiff::civil::Time::midnight() => gettext("%H:%M"),
        Unit::Minute | Unit::Day => gettext("%-d %b"),
        Unit::Month => gettext("%b %Y"),
        _ => gettext("%Y"),
    };
    let labelled = marks.iter().map(|mark| {
        let ms = mark.timestamp().as_millisecond();
        (ms, crate::present::dates::local(ms, &label(mark)))
    });
    labelled.collect()
}

fn round_dates(from: &Zoned, to: &Zoned, max_marks: usize) -> (Unit, Vec<Zoned>) {
    let minutes =
        [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map(|n| (Unit::Minute, n.minutes()));
    let days = [1, 2, 4, 7, 14].map(|n| (Unit::Day, n.days()));
    let months = [1, 2, 3, 6].map(|n| (Unit::Month, n.months()));
    let years = [1, 2, 5, 10, 20, 100, 1000].map(|n| (Unit::Year, n.years()));
    let marks = |unit: Unit, step: Span| -> Option<Vec<Zoned>> {
        let day = if unit <= Unit::Day { from.date() } else { from.date().first_of_year() };
        let series = day.at(0, 0, 0, 0).series(step);
        let series = series.map_while(|mark| mark.to_zoned(from.time_zone().clone()).ok());
        let within = series.skip_while(|mark| mark < from).take_while(|mark| mark <= to);
        // A year's label is narrower than the others.
        let max_marks = if unit == Unit::Year { max_marks * 3 / 2 + 1 } else { max_marks };
        let marks: Vec<_> = within.take(max_marks + 1).collect();
        (marks.len() <= max_marks).then_some(marks)
    };
    let mut steps = minutes.into_iter().chain(days).chain(months).chain(years);
    steps
        .find_map(|(unit, step)| Some((unit, marks(unit, step)?)))
        .unwrap_or((Unit::Year, Vec::new()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_round_and_keep_both_ends() {
        assert_eq!(
            [round_step(93.0, 4.0), round_step(1.4, 4.0), round_step(40.0, 4.0)],
            [50.0, 0.5, 10.0]
        );
        let labels: Vec<_> = multiples(0.1, 0.3, 0.1).map(|value| number(value, 0.1)).collect();
        assert_eq!(labels, ["0.1", "0.2", "0.3"]);
    }

    #[test]
    fn dates_fall_on_whole_hours_days_and_months() {
        let marks = |from: &str, to: &str| {
            let zoned = |text: &str| format!("{text}[+02:00]").parse::<Zoned>().unwrap();
            let marks = round_dates(&zoned(from), &zoned(to), 4).1;
            marks.iter().map(|mark| mark.strftime("%m-%d %H:%M").to_string()).collect::<Vec<_>>()
        };
        assert_eq!(
            marks("2026-03-02T09:10", "2026-03-02T12:20"),
            ["03-02 10:00", "03-02 11:00", "03-02 12:00"]
        );
        assert_eq!(
            marks("2026-03-02T09:10", "2026-03-09T12:20"),
            ["03-04 00:00", "03-06 00:00", "03-08 00:00"]
        );
        assert_eq!(
            marks("2026-03-02T09:10", "2026-12-09T12:20"),
            ["05-01 00:00", "07-01 00:00", "09-01 00:00", "11-01 00:00"]
        );
    }
}
