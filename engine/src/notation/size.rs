//! Lines above a grid that give its size in bare numbers, as programming contests write it.

use super::rows::{Line, is_separator};
use crate::rules::Grid;

/// The two sides in either order, and then perhaps the mine count.
pub struct SizeLines {
    /// How many lines they take up, empty ones included.
    pub lines: usize,
    sides: [usize; 2],
    /// The number of the count's line, and the count.
    pub mines: Option<(usize, usize)>,
    /// How many cells each line would have as a row, unless it could be none.
    widths: Vec<Option<usize>>,
}

impl SizeLines {
    /// The ways in which the first lines could be a size: with a mine count, and then without.
    pub fn candidates(lines: &[Line]) -> Vec<Self> {
        let (mut found, mut numbers, mut widths) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &(line, text)) in lines.iter().enumerate() {
            let is_times = |symbol: char| matches!(symbol, 'x' | '×');
            let words: Vec<&str> = text
                .split(|symbol| is_separator(symbol) || is_times(symbol))
                .filter(|word| !word.is_empty())
                .collect();
            if text.chars().all(is_separator) {
                continue;
            }
            let parsed: Result<Vec<usize>, _> = words.iter().map(|word| word.parse()).collect();
            let Ok(parsed @ [_, ..]) = parsed.as_deref() else { break };
            numbers.extend(parsed);
            let is_row = !text.contains(is_times)
                && (words.len() == 1 || words.iter().all(|word| word.len() == 1));
            widths.push(is_row.then(|| words.concat().len()));
            let (sides, mines) = match numbers[..] {
                [_] => continue,
                [first, second] => ([first, second], None),
                [first, second, mines] => ([first, second], Some((line, mines))),
                _ => break,
            };
            found.insert(0, Self { lines: index + 1, sides, mines, widths: widths.clone() });
        }
        found
    }

    /// Whether they give the size of the grid below them, and could not just as well be its rows.
    pub fn describe(&self, grid: Grid) -> bool {
        let (width, height) = (grid.width(), grid.height());
        !grid.is_layered()
            && [[width, height], [height, width]].contains(&self.sides)
            && self.widths.iter().any(|&as_row| as_row != Some(width))
    }
}
