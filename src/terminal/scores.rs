//! High scores as lines of text.

use console::{Alignment, pad_str};

use crate::present::{history, names, printable};
use crate::store::{OtherScore, Score};

pub fn own(table: &[Score]) -> Vec<String> {
    lines(table.iter().map(|score| {
        let who = match &names::marks(score.marks)[..] {
            [] => names::holder(&score.name),
            marks => format!("{} ({})", names::holder(&score.name), marks.join(", ")),
        };
        (names::time(score.ms), Some(score.date), who)
    }))
}

pub fn imported(table: &[OtherScore]) -> Vec<String> {
    lines(table.iter().map(|it| (history::seconds(it.seconds), it.date, it.name.clone())))
}

fn lines(scores: impl Iterator<Item = (String, Option<i64>, String)>) -> Vec<String> {
    let line = |(rank, (time, date, who)): (usize, (String, Option<i64>, String))| {
        let date = date.map(names::date).unwrap_or_default();
        let (time, date) = (
            pad_str(&time, 12, Alignment::Right, None),
            pad_str(&date, 14, Alignment::Right, None),
        );
        format!("{rank:>3}. {time}  {date}  {}", printable(&who)).trim_end().to_owned()
    };
    (1..).zip(scores).map(line).collect()
}
