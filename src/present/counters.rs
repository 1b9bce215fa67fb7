//! What the counters are called, and how their values are written.

use flagstone_engine::clicks::Par;
use flagstone_engine::counters::{Appraisal, Counter, Counts};

use super::names::Definition;
use super::{gettext, gettext_f, history, names, voice};

/// A counter's short name, and what it means.
pub fn name(counter: Counter) -> Definition {
    // Players of every language know these counters by the same abbreviations.
    let untranslated = |name: &str, meaning| (name.to_owned(), meaning);
    let (name, meaning) = match counter {
        Counter::Seconds => (gettext("Time"), gettext("Seconds from the first reveal")),
        Counter::EstimatedSeconds => {
            (gettext("Estimate"), gettext("The time of the whole board at this speed"))
        }
        Counter::BbbvSolved => {
            untranslated("3BV", gettext("Needed clicks made, and those that the board needs"))
        }
        Counter::BbbvPerSecond => untranslated("3BV/s", gettext("Needed clicks a second")),
        Counter::Clicks => (gettext("Clicks"), gettext("Left, right and double clicks together")),
        Counter::ClicksPerSecond => untranslated("Cl/s", gettext("Clicks a second")),
        Counter::Left => (gettext("Left clicks"), String::new()),
        Counter::Right => (gettext("Right clicks"), String::new()),
        Counter::Double => (gettext("Chords"), String::new()),
        Counter::EffectiveClicks => untranslated(
            "Ce",
            gettext("Effective clicks: those that opened a cell or flagged a mine"),
        ),
        Counter::Ioe => untranslated("IOE", gettext("Efficiency: needed clicks against yours")),
        Counter::Correctness => {
            untranslated("Corr", gettext("Correctness: effective clicks against all"))
        }
        Counter::Throughput => {
            untranslated("ThrP", gettext("Throughput: needed clicks against effective ones"))
        }
        Counter::Ios => {
            untranslated("IOS", gettext("The logarithm of the 3BV over that of the time"))
        }
        Counter::Rqp => untranslated("RQP", gettext("The time over the 3BV/s; lower is better")),
        Counter::Qg => untranslated("QG", gettext("Like RQP, with less weight on the time")),
        Counter::Stnb => {
            untranslated("STNB", gettext("One scale for Beginner 8×8, Intermediate and Expert"))
        }
        Counter::Path => (gettext("Path"), gettext("The pointer’s way, at 16 pixels a cell")),
        Counter::Pluck => untranslated("pLuck", gettext("The risks taken; a 50/50 adds 0.301")),
        Counter::Openings => (gettext("Openings"), gettext("Areas that one click opens")),
        Counter::Islands => {
            (gettext("Islands"), gettext("Groups of numbers that no opening opens"))
        }
        Counter::Zini => untranslated("ZiNi", gettext("A greedy estimate of the fewest clicks")),
        Counter::FewestClicks => {
            (gettext("Fewest"), gettext("The fewest clicks, proven unless marked with ≤"))
        }
    };
    Definition { name, meaning }
}

/// A counter's value as text, or a dash if it has none.
pub fn value(counter: Counter, counts: &Counts, appraisal: &Appraisal) -> String {
    let Some(value) = counter.of(counts, appraisal) else { return history::NONE.to_owned() };
    match counter {
        Counter::BbbvSolved => format!("{value}/{}", counts.figures.bbbv),
        Counter::FewestClicks if appraisal.par.is_some_and(|par| !par.proven) => {
            format!("≤{value}")
        }
        _ if counter.is_whole() || counter == Counter::Path => names::decimal(value, 0),
        Counter::Seconds => voice::hundredths(counts.figures.ms),
        Counter::EstimatedSeconds | Counter::Rqp | Counter::Stnb | Counter::ClicksPerSecond => {
            names::decimal(value, 2)
        }
        _ => names::decimal(value, 3),
    }
}

/// The fewest clicks, as in “Fewest clicks: 118, proven”.
pub fn par(Par { clicks, proven }: Par) -> String {
    if proven {
        gettext_f("Fewest clicks: {clicks}, proven", &[("clicks", &clicks)])
    } else {
        gettext_f("Fewest clicks found: {clicks}, not proven", &[("clicks", &clicks)])
    }
}
