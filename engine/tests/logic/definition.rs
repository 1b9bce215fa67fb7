//! The deductions exactly as `docs/no-guess.md` defines them, by trying every sum.

use std::collections::BTreeMap;

use flagstone_engine::logic::Technique;
use flagstone_engine::rules::{Board, Cell, Logic, Position, Shape};

use crate::positions::{covered, shown};

pub const TECHNIQUES: [Technique; 4] =
    [Technique::OneNumber, Technique::TwoNumbers, Technique::Chain, Technique::MineCount];

/// Some undecided cells, and how many mines they hold.
struct Clue(Vec<Cell>, i32);

#[derive(Default)]
struct Sum {
    weights: Vec<i32>,
    total: i32,
    /// The most that the weights allow.
    most: i32,
    /// Whether each cell that some sum has decided is a mine.
    decided: BTreeMap<Cell, bool>,
}

impl Sum {
    fn add(&mut self, Clue(cells, mines): &Clue, sign: i32) {
        self.total += sign * mines;
        for &cell in cells {
            self.most += (self.weights[cell] + sign).max(0) - self.weights[cell].max(0);
            self.weights[cell] += sign;
        }
    }

    fn try_all(&mut self, clues: &[Clue], room: usize) {
        if self.total == self.most {
            let weighted = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
            self.decided.extend(weighted.map(|(cell, &weight)| (cell, weight > 0)));
        }
        for (index, clue) in clues.iter().enumerate().take_while(|_| room > 0) {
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
        Clue(undecided, count as i32 - known.len() as i32)
    };
    let number = |cell| Some(clue(grid.neighbours(cell).to_vec(), position[cell].number()?.into()));
    let clues: Vec<Clue> =
        (0..grid.cells()).filter_map(number).filter(|c| !c.0.is_empty()).collect();
    let room = match technique {
        Technique::OneNumber => 1,
        Technique::TwoNumbers => 2,
        _ if grid.shape() == Shape::Cube => 3,
        _ => 4,
    };
    let count = clue(covered(position), position.assumed_mines());
    let mut sum = Sum { weights: vec![0; grid.cells()], ..Sum::default() };
    sum.try_all(&clues, room);
    for sign in [1, -1].into_iter().filter(|_| technique == Technique::MineCount) {
        sum.add(&count, sign);
        sum.try_all(&clues, room);
        sum.add(&count, -sign);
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
                decided.iter().filter(|(_, mine)| !**mine).map(|(&c, _)| c).collect();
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

pub fn grade(layout: &Board, start: Cell) -> Option<Technique> {
    let (mut open, mut hardest) = (vec![start], Technique::OneNumber);
    while open.len() + layout.mine_count() < layout.grid().cells() {
        let (technique, safe) = easiest(&shown(layout, |cell| open.contains(&cell)))?;
        open.extend(safe);
        hardest = hardest.max(technique);
    }
    Some(hardest)
}

/// A layout's difficulty, for a player who applies each sum that holds at a hard spot.
pub fn logic(layout: &Board, start: Cell) -> Option<Logic> {
    let (mut open, mut mines) = (vec![start], Vec::new());
    let (mut pairs, mut spots) = (false, 0);
    while open.len() + layout.mine_count() < layout.grid().cells()
        && mines.len() < layout.mine_count()
    {
        let position = shown(layout, |cell| open.contains(&cell));
        let tried = [Technique::OneNumber, Technique::TwoNumbers, Technique::MineCount].into_iter();
        let (technique, found) =
            tried.map(|it| (it, decided(&position, &mines, it))).find(|it| !it.1.is_empty())?;
        pairs |= technique > Technique::OneNumber;
        spots += usize::from(technique == Technique::MineCount);
        found
            .into_iter()
            .for_each(|(cell, mine)| if mine { &mut mines } else { &mut open }.push(cell));
    }
    Some(match spots {
        0 if pairs => Logic::Medium,
        0 => Logic::Easy,
        1 | 2 => Logic::Hard,
        _ => Logic::Evil,
    })
}
