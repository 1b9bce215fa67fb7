//! High scores as lines of text.

use console::{Alignment, pad_str};

use crate::present::{history, names, printable};
use crate::store::{HighScore, OtherScore};

/// A line for each of the player's own scores.
pub fn own(table: &[HighScore]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, score) in table.iter().enumerate() {
        let mut holder = names::holder(&score.name);
        let marks = names::marks(score.marks);
        if !marks.is_empty() {
            holder = format!("{holder} ({})", marks.join(", "));
        }
        lines.push(line(index + 1, &names::time(score.ms), Some(score.date), &holder));
    }
    lines
}

/// A line for each score from another program.
pub fn imported(table: &[OtherScore]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, score) in table.iter().enumerate() {
        lines.push(line(index + 1, &history::seconds(score.seconds), score.date, &score.name));
    }
    lines
}

fn line(rank: usize, time: &str, date: Option<i64>, holder: &str) -> String {
    let time = pad_str(time, 12, Alignment::Right, None);
    let date = date.map(names::date).unwrap_or_default();
    let date = pad_str(&date, 14, Alignment::Right, None);
    format!("{rank:>3}. {time}  {date}  {}", printable(holder)).trim_end().to_owned()
}
