//! Wording for the daily challenge.

mod presenter;

pub(super) use self::presenter::notice;
use flagstone_coach::daily::{Challenge, Difficulty};
use jiff::civil::Date;

use crate::present::message::Heading;
use crate::present::{dates, gettext, gettext_f, names, ngettext_f};
use crate::store::daily::{Attempt, AttemptState, Calendar};

/// “Daily”, with “14 Mar 2027”.
pub fn heading(date: Date) -> Heading {
    Heading { title: gettext("Daily"), subtitle: dates::short(date) }
}

pub fn practice_note() -> String {
    gettext("This is practice: only your first try on the day counts.")
}

/// “Medium · Hexagons”
pub fn kind(date: Date) -> String {
    let challenge = Challenge::of(date);
    let difficulty = match challenge.difficulty {
        Difficulty::Easy => gettext("Easy"),
        Difficulty::Medium => gettext("Medium"),
        Difficulty::Hard => gettext("Hard"),
    };
    format!("{difficulty} · {}", names::shape(challenge.setup.grid().shape()))
}

pub fn outcome(attempt: Attempt) -> String {
    let time: crate::present::Values = &[("time", &names::time(attempt.ms))];
    match attempt.outcome {
        AttemptState::Won => gettext_f("Cleared in {time}", time),
        AttemptState::Helped => gettext_f("Cleared with help in {time}", time),
        AttemptState::Lost => gettext_f("Hit a mine after {time}", time),
        AttemptState::GivenUp => gettext_f("Given up after {time}", time),
        AttemptState::Unfinished => gettext("Not finished yet"),
    }
}

pub fn streak(days: usize) -> String {
    ngettext_f("Streak: {n} day", "Streak: {n} days", days, &[])
}

/// A few lines to show to others, which give nothing of the board away. `None` until the date's
/// first attempt is over.
pub fn result(calendar: &Calendar, date: Date) -> Option<String> {
    let attempt = calendar.get(date)?;
    let sign = match attempt.outcome {
        AttemptState::Won => "🚩",
        AttemptState::Helped => "💡",
        AttemptState::Lost => "💥",
        AttemptState::GivenUp => "🛑",
        AttemptState::Unfinished => return None,
    };
    let mut lines = vec![
        gettext_f("Flagstone Daily {date}", &[("date", &date)]),
        kind(date),
        format!("{sign} {}", outcome(attempt)),
    ];
    let days = calendar.run_to(date);
    if days > 1 {
        lines.push(format!("🔥 {}", streak(days)));
    }
    Some(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use flagstone_engine::play::GameId;
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_result_has_the_streak_as_it_stood_on_its_day() {
        let days = [
            (4, AttemptState::Won),
            (5, AttemptState::Won),
            (6, AttemptState::Helped),
            (7, AttemptState::Unfinished),
        ];
        let calendar: Calendar = days
            .into_iter()
            .map(|(day, outcome)| Attempt {
                game: GameId(0),
                date: date(2027, 1, day),
                started: 0,
                ms: 41_250,
                outcome,
            })
            .collect();
        assert_eq!(
            [5, 6, 7].map(|day| result(&calendar, date(2027, 1, day)).unwrap_or_default()),
            [
                "Flagstone Daily 2027-01-05\nEasy · Hexagons\n🚩 Cleared in 41.250 s\n🔥 Streak: 2 days",
                "Flagstone Daily 2027-01-06\nMedium · Cube\n💡 Cleared with help in 41.250 s",
                "",
            ]
        );
    }
}
