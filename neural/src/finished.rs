//! The ground that a player has finished with, which the network need not be shown on a large board.

use flagstone_engine::rules::{Cell, Position};

/// So near to a number that has a cell left to open, the network finds every mine by itself.
const REACH: usize = 8;

/// For each cell of a flat board, whether it is a mine in finished ground. There, each number has
/// only its mines left, so no move can come of them.
pub fn finished_mines(position: &Position) -> Vec<bool> {
    let grid = position.grid();
    let covered_around = |cell: Cell| position.count_around(cell, |tile| !tile.is_open());
    let mut mines = vec![false; grid.cells()];
    let mut unfinished = Vec::new();
    for cell in 0..grid.cells() {
        match position.number(cell) {
            Some(number) if number != covered_around(cell) => unfinished.push(cell),
            Some(1..) => {
                grid.each_neighbour(cell, |other| mines[other] = !position[other].is_open());
            }
            _ => {}
        }
    }
    let width = grid.width();
    for cell in unfinished {
        let (column, row, _) = grid.coordinates(cell);
        let left = column.saturating_sub(REACH);
        let right = width.min(column + REACH + 1);
        for row in row.saturating_sub(REACH)..grid.height().min(row + REACH + 1) {
            mines[row * width + left..row * width + right].fill(false);
        }
    }
    mines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mines_far_from_any_work_are_finished() {
        // The last 1 has two covered neighbours. The mine in column 12 is near it.
        let position = Position::from_text("1#1000000001#101#1##", None, 4).unwrap();
        let mines = finished_mines(&position);
        let cells: Vec<Cell> = (0..mines.len()).filter(|&cell| mines[cell]).collect();
        assert_eq!(cells, [1]);
    }
}
