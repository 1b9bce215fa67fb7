//! High scores as lines of text.

use crate::store::{OtherScore, Score};
use crate::text::columns::right;
use crate::text::{history, names, printable};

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
        let (time, date) =
            (right(&time, 12), right(&date.map(names::date).unwrap_or_default(), 14));
        format!("{rank:>3}. {time}  {date}  {}", printable(&who)).trim_end().to_owned()
    };
    (1..).zip(scores).map(line).collect()
}
