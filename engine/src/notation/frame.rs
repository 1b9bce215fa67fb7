//! What stands around a grid's cells: a code fence, rules, and the labels of rows and columns.

use std::ops::Range;

use super::NotationError;
use super::rows::{is_separator, words};
use crate::rules::Shape;

/// A line's number and its text. One that is taken away is left out, and so parts no layers.
pub type Lines = Vec<(usize, String)>;

/// Keeps only what is inside a Markdown code fence, if there is one. It comes before any other
/// change to the lines.
pub fn unfence<'a, 'b>(
    lines: &'b [(usize, &'a str)],
) -> Result<&'b [(usize, &'a str)], NotationError> {
    let is_fence = |text: &str| {
        let text = text.trim_start_matches([' ', '>']);
        text.strip_prefix("```")
            .or(text.strip_prefix("~~~"))
            .is_some_and(|name| !name.contains(['#', '*', '?', '.']))
    };
    match Vec::from_iter((0..lines.len()).filter(|&at| is_fence(lines[at].1)))[..] {
        [] => Ok(lines),
        [open] if lines[open + 1..].iter().any(|line| words(line.1).next().is_some()) => {
            Ok(&lines[open + 1..])
        }
        [close] => Ok(&lines[..close]),
        [open, close] => Ok(&lines[open + 1..close]),
        [_, _, second, ..] => Err(NotationError::Several { line: lines[second].0 }),
    }
}

/// What the rules and labels around a grid say of it.
pub struct Frame {
    /// The grid, if there are layers or rows that are shifted.
    pub shape: Option<Shape>,
    /// The number of the last line that labels the columns, and how many it labels.
    pub header: Option<(usize, usize)>,
}

/// Takes away rules and labels.
pub fn strip(lines: &mut Lines) -> Frame {
    let runs = labelled_runs(lines);
    let is_clock = |line: &(usize, String)| {
        line.1
            .as_bytes()
            .windows(4)
            .any(|it| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']))
    };
    // A game's output has a board after each move, with the clock between them. The last counts.
    let first =
        (1..runs.len()).rfind(|&at| lines[runs[at - 1].end..runs[at].start].iter().any(is_clock));
    let (earlier, runs) = runs.split_at(first.unwrap_or(0));
    let mut gone = vec![false; lines.len()];
    let first_rule = lines.iter().position(|line| is_rule(&line.1));
    for at in 0..lines.len() {
        let is_ruled =
            beside(lines, at, 1).is_some_and(|next| next == at + 1 && is_rule(&lines[next].1));
        // In a grid of boxes every row has a rule below it, and only the top one can be a header.
        let is_boxed = at > 0 && is_rule(&lines[at - 1].1);
        let heads_table = is_ruled && (!is_boxed || first_rule == Some(at - 1));
        let columns = columns(&lines[at].1);
        let is_header = columns
            .is_some_and(|count| count >= 9 && lines[at].1.contains('9') || heads_table)
            || (is_ruled && !is_boxed && words(&lines[at].1).next().is_none());
        let is_dashes = is_rule(&lines[at].1)
            && (!runs.is_empty() || lines[at].1.contains(['|', '+', '─', '━', '=']));
        let is_row = runs.iter().any(|run| run.contains(&at) && label(&lines[at].1).is_some());
        gone[at] = !is_row && (is_header || is_dashes);
    }
    for at in runs.iter().flat_map(|run| headers(lines, run)) {
        gone[at] = true;
    }
    let header = (0..lines.len())
        .filter(|&at| gone[at])
        .filter_map(|at| Some((lines[at].0, columns(&lines[at].1)?)))
        .next_back();
    if !earlier.is_empty() {
        gone[..runs[0].start].fill(true);
    }
    for run in runs {
        for line in &mut lines[run.clone()] {
            line.1 = label(&line.1).map_or(line.1.clone(), |label| label.rest.to_owned());
            // Numbers are in digits here, so this is no 15.
            line.1 = line.1.replace('f', "!");
        }
    }
    let is_shifted = runs.first().is_some_and(|run| is_staggered(&lines[run.clone()]));
    for pair in runs.windows(2) {
        lines[pair[0].end..pair[1].start].iter_mut().for_each(|line| line.1.clear());
        gone[pair[0].end..pair[1].start].fill(false);
    }
    let mut gone = gone.into_iter();
    lines.retain(|_| gone.next() == Some(false));
    let shape = (runs.len() > 1).then_some(Shape::Cube).or(is_shifted.then_some(Shape::Hex));
    Frame { shape, header }
}

struct Label<'a> {
    value: usize,
    /// Whether a bar or a colon sets it apart from the cells, which have none between them.
    is_barred: bool,
    rest: &'a str,
}

/// A number, or a letter's place in the alphabet.
fn ordinal(word: &str) -> Option<usize> {
    match *word.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => word.parse().ok(),
    }
}

fn label(text: &str) -> Option<Label<'_>> {
    let is_framed = text.trim_start().starts_with('|');
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || "|\"".contains(it));
    let (word, after) = text.split_at(text.find(|it: char| is_separator(it) || ":)".contains(it))?);
    let (value, spaced) = (ordinal(word)?, after.trim_start_matches([' ', '"']));
    let Some(mark) = spaced.chars().next().filter(|&it| "|:),;\t".contains(it)) else {
        return Some(Label { value, is_barred: false, rest: after });
    };
    let cells = &spaced[1..];
    // The label may stand on the right as well, behind a second bar.
    if let Some((inside, last)) = cells.split_once('|')
        && mark == '|'
        && last.trim() == word
        && words(inside).flat_map(str::chars).count() > 1
    {
        return Some(Label { value, is_barred: true, rest: inside });
    }
    let is_barred = "|:)".contains(mark) && !cells.trim_end().trim_end_matches('|').contains(mark);
    let rest = if is_barred {
        cells.strip_suffix('|').unwrap_or(cells)
    } else if is_framed {
        spaced
    } else {
        cells
    };
    Some(Label { value, is_barred, rest })
}

/// How many columns a line labels, counting from 0, 1 or `a`, perhaps after a word in the corner.
fn columns(text: &str) -> Option<usize> {
    let labels = match words(text).nth(1) {
        Some(_) => Vec::from_iter(words(text).map(ordinal)),
        None => Vec::from_iter(words(text).flat_map(|word| word.matches(|_| true)).map(ordinal)),
    };
    // Where there is room for one digit only, 10 is a 0 again.
    let counts = |labels: &[Option<usize>]| {
        let from = |first: usize| {
            (first..).zip(labels).all(|(n, label)| [Some(n), Some(n % 10)].contains(label))
        };
        (labels.len() > 1 && (from(0) || from(1))).then_some(labels.len())
    };
    let has_corner = labels.first()?.is_none() || words(text).nth(1) == Some("a");
    counts(&labels[usize::from(has_corner)..])
}

fn is_rule(text: &str) -> bool {
    let is_dash = |it: char| "-=─━═".contains(it);
    let is_part = |it: char| {
        is_dash(it) || it.is_whitespace() || "+|:".contains(it) || ('┌'..='╬').contains(&it)
    };
    let is_long =
        |word: &str| word.chars().filter(|&it| is_dash(it)).count() > 1 || word.contains(':');
    text.chars().all(is_part) && (words(text).any(is_long) || text.contains("|-|"))
}

/// The nearest line above or below that is not empty.
fn beside(lines: &Lines, at: usize, step: isize) -> Option<usize> {
    let places =
        std::iter::successors(at.checked_add_signed(step), |at| at.checked_add_signed(step));
    places
        .take_while(|&at| at < lines.len())
        .take(4)
        .find(|&at| words(&lines[at].1).next().is_some())
}

/// The lines above and below some labelled rows that label their columns.
fn headers(lines: &Lines, run: &Range<usize>) -> Vec<usize> {
    let cells = |line: &(usize, String)| {
        Some(words(label(&line.1)?.rest).map(|word| word.chars().count()).sum::<usize>())
    };
    let apart = |line: &(usize, String)| Some(words(label(&line.1)?.rest).count());
    let widths = [
        lines[run.clone()].iter().filter_map(cells).max().unwrap_or(0),
        lines[run.clone()].iter().filter_map(apart).max().unwrap_or(0),
    ];
    let header = |(edge, step): (usize, isize)| {
        let at = beside(lines, edge, step)?;
        let at = if is_rule(&lines[at].1) { beside(lines, at, step)? } else { at };
        // Blank zeros leave fewer cells than labels. An empty corner then shows that these are labels.
        let has_corner = lines[at]
            .1
            .trim_start()
            .strip_prefix('|')
            .map_or(lines[at].1.starts_with(is_separator), |rest| {
                rest.trim_start().starts_with('|')
            });
        let count = columns(&lines[at].1)?;
        let is_inset = has_corner
            && indent(&lines[at].1)
                >= indent(&lines[edge].1)
                    + usize::from(!lines[at].1.contains([',', ';', '|', '\t']));
        (widths.contains(&count) || (is_inset && count > widths[1])).then_some(at)
    };
    [(run.start, -1), (run.end - 1, 1)].into_iter().filter_map(header).collect()
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

/// Rows whose first words count up from 0 or 1, or down to them, and have a bar or a header to
/// show that those are no cells.
fn labelled_runs(lines: &Lines) -> Vec<Range<usize>> {
    let rows = (0..lines.len())
        .filter(|&at| words(&lines[at].1).next().is_some() && !is_rule(&lines[at].1));
    let rows = Vec::from_iter(rows.map(|at| (at, label(&lines[at].1))));
    // A header can pass for a first label, so rows that fail get one more try without their first.
    let (mut runs, mut next, mut failed_end) = (Vec::new(), 0, 0);
    while next < rows.len() {
        let counting = |step| {
            let values =
                std::iter::successors(rows[next].1.as_ref().map(|it| it.value), move |it| {
                    it.checked_add_signed(step)
                });
            Vec::from_iter(
                rows[next..]
                    .iter()
                    .zip(values)
                    .map_while(|(row, value)| row.1.as_ref().filter(|it| it.value == value)),
            )
        };
        let labels = std::cmp::max_by_key(counting(1), counting(-1), Vec::len);
        let end = next + labels.len().max(1);
        let run = rows[next].0..rows[end - 1].0 + 1;
        let is_shown =
            || labels.iter().all(|label| label.is_barred) || !headers(lines, &run).is_empty();
        if labels.len() > 1 && labels.iter().any(|label| label.value <= 1) && is_shown() {
            runs.push(run);
            next = end;
        } else {
            next = if std::mem::replace(&mut failed_end, end) == end {
                end.max(next + 2) - 1
            } else {
                next + 1
            };
        }
    }
    runs
}

/// Whether every second row is shifted, though all have as many cells.
fn is_staggered(rows: &[(usize, String)]) -> bool {
    let ends = Vec::from_iter(
        rows.iter().map(|row| (row.1.trim_end().chars().count(), words(&row.1).count())),
    );
    let is_alike = |at: usize| ends[at] == ends[at % 2] && ends[at].1 == ends[0].1;
    ends[1].0 > ends[0].0 && ends[0].1 > 1 && (0..ends.len()).all(is_alike)
}
