//! The deductions exactly as `docs/no-guess.md` defines them, by trying every sum.

use std::collections::BTreeMap;

use flagstone_engine::logic::Technique;
use flagstone_engine::rules::{Board, Cell, Logic, Position, Shape};

use crate::positions::{covered, shown};

/// Every technique, easiest first.
pub const TECHNIQUES: [Technique; 4] =
    [Technique::OneNumber, Technique::TwoNumbers, Technique::Chain, Technique::MineCount];

/// Some undecided cells, and how many mines they hold.
struct Clue {
    cells: Vec<Cell>,
    mines: i32,
}

#[derive(Default)]
struct Sum {
    weights: Vec<i32>,
    total: i32,
    /// The most that the weights allow.
    max_total: i32,
    /// Whether each cell that some sum has decided is a mine.
    decided: BTreeMap<Cell, bool>,
}

impl Sum {
    fn add(&mut self, Clue { cells, mines }: &Clue, sign: i32) {
        self.total += sign * mines;
        for &cell in cells {
            self.max_total += (self.weights[cell] + sign).max(0) - self.weights[cell].max(0);
            self.weights[cell] += sign;
        }
    }

    /// Tries this sum, and each that adds or subtracts up to `room` more of the clues.
    fn try_all(&mut self, clues: &[Clue], room: usize) {
        if self.total == self.max_total {
            let weighted = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
            self.decided.extend(weighted.map(|(cell, &weight)| (cell, weight > 0)));
        }
        if room == 0 {
            return;
        }
        for (index, clue) in clues.iter().enumerate() {
            for sign in [1, -1] {
                self.add(clue, sign);
                self.try_all(&clues[index + 1..], room - 1);
                self.add(clue, -sign);
            }
        }
    }
}

/// What any one sum of a technique decides, given these mines.
fn decided(position: &Position, mines: &[Cell], technique: Technique) -> BTreeMap<Cell, bool> {
    let grid = position.grid();
    let clue = |cells: Vec<Cell>, count: usize| {
        let covered = cells.into_iter().filter(|&cell| !position[cell].is_open());
        let (known, undecided): (Vec<Cell>, _) = covered.partition(|cell| mines.contains(cell));
        Clue { cells: undecided, mines: count as i32 - known.len() as i32 }
    };
    let number = |cell| Some(clue(grid.neighbours(cell).to_vec(), position[cell].number()?.into()));
    let clues: Vec<Clue> =
        (0..grid.cells()).filter_map(number).filter(|clue| !clue.cells.is_empty()).collect();
    let room = match technique {
        Technique::OneNumber => 1,
        Technique::TwoNumbers => 2,
        _ if grid.shape() == Shape::Cube => 3,
        _ => 4,
    };
    let count = clue(covered(position), position.assumed_mines());
    let mut sum = Sum { weights: vec![0; grid.cells()], ..Sum::default() };
    sum.try_all(&clues, room);
    if technique == Technique::MineCount {
        for sign in [1, -1] {
            sum.add(&count, sign);
            sum.try_all(&clues, room);
            sum.add(&count, -sign);
        }
    }
    sum.decided
}

/// The least technique that shows a safe cell, with every cell that it then shows.
pub fn easiest(position: &Position) -> Option<(Technique, Vec<Cell>)> {
    let mut mines = Vec::new();
    for technique in TECHNIQUES {
        loop {
            let decided = decided(position, &mines, technique);
            let safe: Vec<Cell> =
                decided.iter().filter(|&(_, &is_mine)| !is_mine).map(|(&cell, _)| cell).collect();
            if !safe.is_empty() {
                return Some((technique, safe));
            }
            if decided.is_empty() {
                break;
            }
            mines.extend(decided.keys());
        }
    }
    None
}

/// The hardest technique that it takes to clear a board. `None` if it needs a guess.
pub fn grade(board: &Board, start: Cell) -> Option<Technique> {
    let mut open = vec![start];
    let mut hardest = Technique::OneNumber;
    while open.len() + board.mine_count() < board.grid().cells() {
        let (technique, safe) = easiest(&shown(board, |cell| open.contains(&cell)))?;
        open.extend(safe);
        hardest = hardest.max(technique);
    }
    Some(hardest)
}

/// A board's difficulty, for a player who applies each sum that holds at a hard spot.
pub fn logic(board: &Board, start: Cell) -> Option<Logic> {
    let mut open = vec![start];
    let mut mines = Vec::new();
    let mut needs_pairs = false;
    let mut hard_spots = 0;
    while open.len() + board.mine_count() < board.grid().cells() && mines.len() < board.mine_count()
    {
        let position = shown(board, |cell| open.contains(&cell));
        let (technique, found) =
            [Technique::OneNumber, Technique::TwoNumbers, Technique::MineCount]
                .into_iter()
                .map(|technique| (technique, decided(&position, &mines, technique)))
                .find(|(_, found)| !found.is_empty())?;
        needs_pairs |= technique > Technique::OneNumber;
        hard_spots += usize::from(technique == Technique::MineCount);
        for (cell, is_mine) in found {
            if is_mine {
                mines.push(cell);
            } else {
                open.push(cell);
            }
        }
    }
    Some(match hard_spots {
        0 if needs_pairs => Logic::Medium,
        0 => Logic::Easy,
        1 | 2 => Logic::Hard,
        _ => Logic::Evil,
    })
}
