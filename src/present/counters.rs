//! What the counters are called, and how their values are written.

use flagstone_engine::clicks::Par;
use flagstone_engine::counters::{Appraisal, Counter, Counts};

use super::{gettext, gettext_f, history, names};

/// A counter's short name, and what it means.
pub fn name(counter: Counter) -> (String, String) {
    let known = |name: &str, meaning| (name.to_owned(), meaning);
    match counter {
        Counter::Seconds => (gettext("Time"), gettext("Seconds from the first reveal")),
        Counter::EstimatedSeconds => {
            (gettext("Estimate"), gettext("The time of the whole board at this speed"))
        }
        Counter::BbbvSolved => {
            known("3BV", gettext("Needed clicks made, and those that the board needs"))
        }
        Counter::BbbvPerSecond => known("3BV/s", gettext("Needed clicks a second")),
        Counter::Clicks => (gettext("Clicks"), gettext("Left, right and double clicks together")),
        Counter::ClicksPerSecond => known("Cl/s", gettext("Clicks a second")),

        Counter::Left => (gettext("Left clicks"), String::new()),
        Counter::Right => (gettext("Right clicks"), String::new()),
        Counter::Double => (gettext("Chords"), String::new()),
        Counter::EffectiveClicks => {
            known("Ce", gettext("Effective clicks: those that opened a cell or flagged a mine"))
        }
        Counter::Ioe => known("IOE", gettext("Efficiency: needed clicks against yours")),
        Counter::Correctness => known("Corr", gettext("Correctness: effective clicks against all")),
        Counter::Throughput => {
            known("ThrP", gettext("Throughput: needed clicks against effective ones"))
        }
        Counter::Ios => known("IOS", gettext("The logarithm of the 3BV over that of the time")),
        Counter::Rqp => known("RQP", gettext("The time over the 3BV/s; lower is better")),
        Counter::Qg => known("QG", gettext("Like RQP, with less weight on the time")),
        Counter::Stnb => {
            known("STNB", gettext("One scale for Beginner 8×8, Intermediate and Expert"))
        }
        Counter::Path => (gettext("Path"), gettext("The pointer’s way, at 16 pixels a cell")),
        Counter::Pluck => known("pLuck", gettext("The risks taken; a 50/50 adds 0.301")),
        Counter::Openings => (gettext("Openings"), gettext("Areas that one click opens")),
        Counter::Islands => {
            (gettext("Islands"), gettext("Groups of numbers that no opening opens"))
        }
        Counter::Zini => known("ZiNi", gettext("A greedy estimate of the fewest clicks")),
        Counter::FewestClicks => {
            (gettext("Fewest"), gettext("The fewest clicks, proven unless marked with ≤"))
        }
    }
}

pub fn value(counter: Counter, reading: &Counts, appraisal: &Appraisal) -> String {
    let Some(value) = counter.of(reading, appraisal) else { return history::NONE.to_owned() };
    match counter {
        Counter::BbbvSolved => format!("{value}/{}", reading.figures.bbbv),
        Counter::FewestClicks if appraisal.par.is_some_and(|par| !par.proven) => {
            format!("≤{value}")
        }
        _ if counter.is_whole() || counter == Counter::Path => names::decimal(value, 0),
        Counter::Seconds
        | Counter::EstimatedSeconds
        | Counter::Rqp
        | Counter::Stnb
        | Counter::ClicksPerSecond => names::decimal(value, 2),
        _ => names::decimal(value, 3),
    }
}

/// “Fewest clicks: 118, proven”
pub fn par(Par { clicks, proven }: Par) -> String {
    match proven {
        true => gettext_f("Fewest clicks: {clicks}, proven", &[("clicks", &clicks)]),
        false => gettext_f("Fewest clicks found: {clicks}, not proven", &[("clicks", &clicks)]),
    }
}
