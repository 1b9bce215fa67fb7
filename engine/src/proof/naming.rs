//! Recognises which pattern the clues of a sum form.

use super::clue::{Clue, DecidedCells};
use super::pattern::Pattern;
use super::step::Premise;
use crate::rules::{Cell, Grid, Position, Shape};

/// The pattern of a sum that has no slack.
pub(super) fn pattern_of(grid: Grid, clues: &[Clue]) -> Pattern {
    let (added, subtracted): (Vec<&Clue>, Vec<&Clue>) =
        clues.iter().partition(|clue| clue.sign > 0);
    if clues.iter().any(|clue| clue.source == Premise::Total) {
        return count_pattern(&added, &subtracted);
    }
    let named = match (&added[..], &subtracted[..]) {
        ([_], []) => Some(Pattern::B1),
        ([], [_]) => Some(Pattern::B2),
        _ if grid.shape() != Shape::Square => None,
        ([greater], [lesser]) => pair_pattern(grid, lesser, greater),
        ([middle], [left, right]) | ([left, right], [middle]) => {
            corner_pattern(left, middle, right)
        }
        (&[first, second], &[third, fourth]) if has_t_pattern([first, second], [third, fourth]) => {
            Some(Pattern::TPattern)
        }
        _ => None,
    };
    match named {
        Some(pattern) => pattern,
        None if clues.len() == 2 => Pattern::TwoNumbers,
        None => Pattern::Chain,
    }
}

/// The pattern of a sum that has the mine count in it.
fn count_pattern(added: &[&Clue], subtracted: &[&Clue]) -> Pattern {
    match (added, subtracted) {
        ([_], []) => Pattern::MineCounting,
        (_, [total]) if total.source == Premise::Total && are_disjoint(added) => {
            Pattern::MineCounting
        }
        _ => Pattern::Combinations,
    }
}

fn are_disjoint(clues: &[&Clue]) -> bool {
    for (index, clue) in clues.iter().enumerate() {
        if clues[..index].iter().any(|earlier| !earlier.shared(clue).is_empty()) {
            return false;
        }
    }
    true
}

/// The pattern of two numbers, where the cells that only the greater has are mines, and those that
/// only the lesser has are safe.
fn pair_pattern(grid: Grid, lesser: &Clue, greater: &Clue) -> Option<Pattern> {
    let shared = lesser.shared(greater);
    let lesser_cell = lesser.source.cell()?;
    let greater_cell = greater.source.cell()?;
    let is_between_shared =
        |number: Cell| shared.len() == 2 && beyond(grid, shared[0], number) == Some(shared[1]);
    let safe_cells = lesser.count_outside(greater);
    let is_reduced = !lesser.mined.is_empty() || !greater.mined.is_empty();
    let pattern = match (lesser.need, greater.need, shared.len()) {
        (1, 1, 2) if is_between_shared(lesser_cell) => Pattern::H1,
        (1, 1, 2) if is_between_shared(greater_cell) => Pattern::H2,
        (1, 1, 2) if grid.distance(lesser_cell, greater_cell) == 2 => Pattern::H3,
        (1, 2, 2) if is_between_shared(greater_cell) => Pattern::T5,
        (1, 1, 3) => Pattern::T1,
        (1, 2, 3) => Pattern::T2,
        (2, 3, 3) => Pattern::T3,
        (2, 4, 3) => Pattern::T4,
        (1, 1, 2) if safe_cells > 1 => Pattern::OneOnePlus,
        (1, 1, 2) if is_reduced => Pattern::OneOneReduced,
        (1, 1, 2) => Pattern::OneOne,
        (1, 2, 2) if is_reduced => Pattern::OneTwoReduced,
        (1, 2, 2) if safe_cells == 0 => Pattern::OneTwo,
        (1, 2, 2) => Pattern::OneTwoClassic,
        (1, 3.., 2) if safe_cells == 0 => Pattern::OneTwoPlus,
        (1, 3.., 2) => Pattern::OneTwoClassicPlus,
        _ => return None,
    };
    Some(pattern)
}

/// The pattern of a number that shares a different pair of cells with each of two others.
fn corner_pattern(left: &Clue, middle: &Clue, right: &Clue) -> Option<Pattern> {
    let left_pair = left.shared(middle);
    let right_pair = right.shared(middle);
    let overlap = left_pair.iter().any(|cell| right_pair.contains(cell));
    if left_pair.len() != 2 || right_pair.len() != 2 || overlap {
        return None;
    }
    let cells = middle.cells.len();
    let is_added = middle.sign > 0;
    match [left.need, middle.need, right.need] {
        [1, 3, 1] if cells == 5 && is_added => Some(Pattern::OneThreeOneCorner),
        [2, 2, 2] if cells == 5 && !is_added => Some(Pattern::TwoTwoTwoCorner),
        [1, 2, 1] if cells == 4 && is_added => Some(Pattern::TwoBetweenOnes),
        _ => None,
    }
}

/// Whether four clues form a T-pattern, in any order within each sign.
fn has_t_pattern(added: [&Clue; 2], subtracted: [&Clue; 2]) -> bool {
    for [three, in_two] in [added, [added[1], added[0]]] {
        for [two, in_three] in [subtracted, [subtracted[1], subtracted[0]]] {
            if is_t_pattern(three, in_three, two, in_two) {
                return true;
            }
        }
    }
    false
}

/// `in_three` and `in_two` are the 1s whose cells all belong to the 3 and to the 2.
fn is_t_pattern(three: &Clue, in_three: &Clue, two: &Clue, in_two: &Clue) -> bool {
    let is_outside_ones = |cell: Cell| !in_three.contains(cell) && !in_two.contains(cell);
    [three.need, in_three.need, two.need, in_two.need] == [3, 1, 2, 1]
        && in_three.count_outside(three) == 0
        && in_two.count_outside(two) == 0
        && three.shared(two).into_iter().filter(|&cell| is_outside_ones(cell)).count() == 2
}

/// A 1-2-1 or a 1-2-2-1, which is a 1-2 from each end of a line of numbers.
pub(super) struct LinePattern {
    pub pattern: Pattern,
    /// The clues at each end: the 1, and then the 2.
    pub ends: [[Clue; 2]; 2],
}

/// The 1-2-1 or 1-2-2-1 that a pair of clues is one end of.
pub(super) fn line_pattern(
    position: &Position,
    known: &DecidedCells,
    clues: &[Clue],
) -> Option<LinePattern> {
    let grid = position.grid();
    let (one, two) = match clues {
        [one, two] if one.sign < 0 => (one, two),
        [two, one] => (one, two),
        _ => return None,
    };
    let first = one.source.cell()?;
    let second = two.source.cell()?;
    let is_in_line =
        [1, grid.width()].contains(&first.abs_diff(second)) && grid.distance(first, second) == 1;
    if grid.shape() != Shape::Square || !is_in_line || !is_one_two(one, two) {
        return None;
    }

    let clue_at = |cell, sign| Clue::new(position, known, Premise::Number(cell), sign);
    let third = beyond(grid, first, second)?;
    let mut far_one = clue_at(third, -1)?;
    let far_two = if far_one.need == 1 {
        two.clone()
    } else {
        far_one = clue_at(beyond(grid, second, third)?, -1)?;
        clue_at(third, 1)?
    };
    // Each end's mine must be the one that the other end's 1 needs.
    if !is_one_two(&far_one, &far_two)
        || !shows_mine_of(one, two, &far_one)
        || !shows_mine_of(&far_one, &far_two, one)
    {
        return None;
    }

    let is_reduced = [one, two, &far_one].iter().any(|clue| !clue.mined.is_empty());
    let pattern = if far_two.source != two.source {
        Pattern::OneTwoTwoOne
    } else if is_reduced {
        Pattern::OneTwoOneReduced
    } else {
        Pattern::OneTwoOne
    };
    Some(LinePattern { pattern, ends: [[one.clone(), two.clone()], [far_one, far_two]] })
}

/// Whether a 1 and a 2 share two cells, and the 2 has one more.
fn is_one_two(one: &Clue, two: &Clue) -> bool {
    one.need == 1 && two.need == 2 && one.shared(two).len() == 2 && two.count_outside(one) == 1
}

/// Whether the mine that a 1-2 shows is a cell of the `other` clue.
fn shows_mine_of(one: &Clue, two: &Clue, other: &Clue) -> bool {
    two.cells.iter().any(|&cell| !one.contains(cell) && other.contains(cell))
}

/// The cell as far past `through` as `from` is before it.
fn beyond(grid: Grid, from: Cell, through: Cell) -> Option<Cell> {
    let (from_column, from_row, _) = grid.coordinates(from);
    let (column, row, _) = grid.coordinates(through);
    grid.cell((2 * column).checked_sub(from_column)?, (2 * row).checked_sub(from_row)?, 0)
}
