//! When each subject comes back, by the FSRS scheduler. It follows from the answers alone.
//!
//! A subject is a card from the first day that it was missed, in a drill or in the game that a drill
//! was cut from. All of a day's answers to it are one review.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta};
use flagstone_coach::drill::Subject;
use jiff::{Timestamp, ToSpan, Zoned, civil::Date};
use rs_fsrs::{Card, FSRS, Parameters, Rating};

use super::answers::{Answer, put_in_order};
use crate::store::clock;

/// A subject counts as forgotten, and not only as hard, if more than one in this many of a day's
/// answers is a miss.
const FORGOTTEN: usize = 4;

/// `answers` are in the order in which they were given.
pub(super) fn of(answers: &[Answer], now: &Zoned) -> BTreeMap<Subject, Date> {
    let mut answers = answers.to_vec();
    let now_ms = now.timestamp().as_millisecond();
    put_in_order(&mut answers, now_ms);
    let (undated, dated): (Vec<&Answer>, Vec<&Answer>) =
        answers.iter().partition(|answer| clock::is_impossible(answer.answered, now_ms));

    let mut days = BTreeMap::<Subject, BTreeMap<Date, Vec<&Answer>>>::new();
    for answer in dated {
        if let Ok(time) = Timestamp::from_millisecond(answer.answered) {
            let day = now.time_zone().to_datetime(time).date();
            days.entry(answer.subject).or_default().entry(day).or_default().push(answer);
        }
    }
    let mut schedule: BTreeMap<Subject, Date> =
        days.into_iter().filter_map(|(subject, days)| Some((subject, due(&days)?))).collect();
    // Nothing tells how long ago these were given, so what they missed is due at once.
    for answer in undated {
        if answer.is_miss() {
            schedule.insert(answer.subject, now.date());
        }
    }
    schedule
}

fn due(days: &BTreeMap<Date, Vec<&Answer>>) -> Option<Date> {
    let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
    let (&first, _) =
        days.iter().find(|(_, answers)| answers.iter().any(|answer| answer.is_miss()))?;
    let mut card = Card::default();
    for (&day, answers) in days.range(first..) {
        let rating = match answers.iter().filter(|answer| !answer.solved).count() {
            missed if day == first || missed * FORGOTTEN > answers.len() => Rating::Again,
            0 => Rating::Good,
            _ => Rating::Hard,
        };
        let now = DateTime::UNIX_EPOCH + TimeDelta::days((day - first).get_days().into());
        card = scheduler.next(card, now, rating).card;
    }
    days.last_key_value()?.0.checked_add(card.scheduled_days.days()).ok()
}

#[cfg(test)]
mod tests {
    use flagstone_coach::drill::Topic;
    use flagstone_engine::rules::Shape;

    use super::*;

    /// Days are counted from this one, which is 1 January 2027.
    const DAY_ZERO: i64 = 20_819;
    const TODAY: i64 = 1000;

    /// The day on which it is due, given days and whether each was solved.
    fn due_after(days: &[(i64, bool)]) -> Option<i32> {
        let subject = Subject { shape: Shape::Hex, topic: Topic::Guess };
        let answer = |&(day, solved): &(i64, bool)| Answer {
            answered: (DAY_ZERO + day) * 86_400_000,
            subject,
            solved,
            ms: 1,
            own: false,
            rush: None,
        };
        let answers: Vec<_> = days.iter().map(answer).collect();
        let now = Timestamp::from_second((DAY_ZERO + TODAY) * 86_400)
            .unwrap()
            .to_zoned(jiff::tz::TimeZone::UTC);
        let due = of(&answers, &now).pop_first()?.1;
        Some((due - jiff::civil::date(2027, 1, 1)).get_days())
    }

    #[test]
    fn an_answer_under_a_wrong_clock_holds_nothing_up() {
        let today = TODAY as i32;
        let next_year = TODAY + 365;
        assert_eq!(due_after(&[(next_year, false)]), Some(today));
        assert_eq!(due_after(&[(next_year, false), (TODAY, true)]), Some(today + 1));
        assert_eq!(due_after(&[(next_year, false), (TODAY - 1, true)]), Some(today));
        assert_eq!(due_after(&[(TODAY - 1, false), (next_year, true)]), Some(today));
        assert_eq!(due_after(&[(-DAY_ZERO, false), (TODAY, true)]), Some(today + 1));
    }

    #[test]
    fn a_miss_comes_back_the_next_day_and_then_ever_later_until_it_is_missed_again() {
        assert_eq!(due_after(&[(0, true), (1, true)]), None);
        let mut days = vec![(0, true), (5, false), (5, true)];
        let mut gaps = Vec::new();
        for _ in 0..4 {
            let due = due_after(&days).unwrap().into();
            gaps.push(due - days[days.len() - 1].0);
            days.push((due, true));
        }
        assert!(gaps[0] == 1 && gaps.is_sorted_by(|a, b| a < b), "{gaps:?}");
        let (last, _) = days.pop().unwrap();
        days.push((last, false));
        assert!(i64::from(due_after(&days).unwrap()) - last < gaps[2]);
    }
}
