//! Finds 50/50s: those that no play can avoid, and those that may yet form.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::count::{Odds, layouts};
use super::knowledge::{Fact, Knowledge};
use super::weight::Weight;
use crate::rules::{Cell, Neighbours, Shape};

/// A cell of a chain of alternating mines that nothing outside it can ever decide.
/// It has to be guessed some time, and what it shows may save another guess.
pub fn unavoidable_chain(known: &Knowledge, clues: &Clues) -> Option<Cell> {
    let mut links: Vec<(Cell, Cell)> = Vec::new();
    for (members, mines) in clues.iter() {
        if let (&[a, b], 1) = (members, mines) {
            links.extend([(a as Cell, b as Cell), (b as Cell, a as Cell)]);
        }
    }
    links.sort_unstable();
    let mut sides = FxHashMap::default();
    let mut balance = FxHashMap::default();
    for &(first, _) in &links {
        if sides.contains_key(&first) {
            continue;
        }
        sides.insert(first, (first, 1));
        balance.clear();
        let (mut pending, mut surplus) = (vec![(first, 1i32)], 0);
        while let Some((cell, side)) = pending.pop() {
            surplus += side;
            known.grid().each_neighbour(cell, |other| *balance.entry(other).or_insert(0) += side);
            let from = links.partition_point(|link| link.0 < cell);
            for &(_, other) in links[from..].iter().take_while(|link| link.0 == cell) {
                sides.entry(other).or_insert_with(|| {
                    pending.push((other, -side));
                    (first, -side)
                });
            }
        }
        let blind = |(cell, &tilt): (&Cell, &i32)| {
            tilt == 0
                || known.fact(*cell) == Fact::Mine
                || sides.get(cell).is_some_and(|&(chain, _)| chain == first)
        };
        if surplus == 0 && balance.iter().all(blind) {
            return Some(first);
        }
    }
    None
}

/// The two sides of a 50/50 that nothing can ever decide, the cell's first: cells with two ways to
/// hold their mines, and every other cell that could be opened shows the same number for both.
/// It finds all such, chains or not, at the price of a count.
pub fn coin_flip(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    cell: Cell,
    budget: &mut Budget,
) -> Option<[Vec<Cell>; 2]> {
    let is_even = |cell: Cell| (odds.of(cell) - 0.5).abs() < 1e-9;
    if !known.is_unknown(cell) || !is_even(cell) {
        return None;
    }
    let mut mined = clues.clone();
    mined.push([cell], 1);
    let given = Odds::new(&mined, budget).ok()?;
    // An even cell that this one decides is decided the other way if this one is safe.
    let side = |other: Cell| match given.of(other) {
        _ if !known.is_unknown(other) || !is_even(other) => 0,
        1.0 => 1,
        0.0 => -1,
        _ => 0,
    };
    let (mut sides, mut balance) = ([Vec::new(), Vec::new()], FxHashMap::<Cell, i32>::default());
    for tied in known.cells(Fact::Unknown).filter(|&other| side(other) != 0) {
        sides[usize::from(side(tied) < 0)].push(tied);
        known.grid().each_neighbour(tied, |other| *balance.entry(other).or_default() += side(tied));
    }
    let is_blind = |(&other, &tilt): (&Cell, &i32)| {
        tilt == 0 || known.fact(other) == Fact::Mine || side(other) != 0
    };
    (sides[0].len() == sides[1].len() && balance.iter().all(is_blind)).then_some(sides)
}

/// Two neighbours that no number has told apart.
pub struct Twins {
    cells: [Cell; 2],
    /// The unknown cells that touch just one of them, and so still could.
    witnesses: Neighbours,
}

/// The twins among the unknown `cells` that have few witnesses.
pub fn twins(known: &Knowledge, odds: &Odds, cells: &[Cell]) -> Vec<Twins> {
    let mut found = Vec::new();
    let grid = known.grid();
    for &a in cells {
        let around_a = grid.neighbours(a);
        for &b in &around_a {
            if b < a || !known.is_unknown(b) || odds.groups.of(a) != odds.groups.of(b) {
                continue;
            }
            let around_b = grid.neighbours(b);
            let only_a = around_a.iter().filter(|cell| !around_b.contains(cell));
            let only_b = around_b.iter().filter(|cell| !around_a.contains(cell));
            let witnesses: Neighbours = (only_a.chain(only_b).copied())
                .filter(|&cell| cell != a && cell != b && known.is_unknown(cell))
                .take(MOST_WITNESSES + 1)
                .collect();
            if witnesses.len() <= MOST_WITNESSES {
                found.push(Twins { cells: [a, b], witnesses });
            }
        }
    }
    found
}

/// Any more, and they are too seldom all mines to matter.
const MOST_WITNESSES: usize = 2;

impl Twins {
    /// A twin that is free to try: the two are both safe, or else a 50/50 that nothing decides.
    pub fn unavoidable(&self, clues: &Clues, odds: &Odds) -> Option<Cell> {
        let mut shared = odds.groups.clues_of(odds.groups.of(self.cells[0]));
        (self.witnesses.is_empty() && shared.any(|clue| clues.mines_in(clue) == 1))
            .then_some(self.cells[0])
    }

    /// The chance that they turn out to be a 50/50: one is a mine, and so is every witness.
    pub fn risk(&self, clues: &Clues, odds: &Odds, budget: &mut Budget) -> Result<f64, Failure> {
        let mut clues = clues.clone();
        clues.push(self.cells, 1);
        if !self.witnesses.is_empty() {
            clues.push(self.witnesses.iter().copied(), self.witnesses.len());
        }
        match layouts(&clues, budget) {
            Err(Failure::Impossible) => Ok(0.0),
            counted => Ok(counted?.share_of(odds.layouts)),
        }
    }

    /// Whether opening a cell now leaves no such 50/50 for later.
    pub fn involves(&self, cell: Cell) -> bool {
        self.cells.contains(&cell) || self.witnesses.contains(&cell)
    }
}

/// A 50/50 that may yet form: two twins or a box of four, with a mine in each witness.
pub struct Threat {
    /// Each has one mine.
    pairs: Vec<[Cell; 2]>,
    witnesses: Neighbours,
    pub risk: f64,
    /// The odds if it does form.
    pub given: Odds,
}

impl Threat {
    pub fn is_box(&self) -> bool {
        self.pairs.len() > 1
    }

    pub fn involves(&self, cell: Cell) -> bool {
        self.pairs.as_flattened().contains(&cell) || self.witnesses.contains(&cell)
    }
}

/// Those of the `twins`, and of boxes among the unknown `cells`, as far as the budget reaches.
pub fn threats(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    (cells, twins): (&[Cell], &[Twins]),
    budget: &mut Budget,
) -> Vec<Threat> {
    // Each keeps a table as large as the board.
    let most = 100_000 / clues.cells;
    let pairs = twins.iter().map(|twins| (vec![twins.cells], twins.witnesses.clone()));
    let shapes = pairs.chain(cells.iter().filter_map(|&cell| box_at(known, cell))).take(most);
    let count = |(pairs, witnesses): (Vec<[Cell; 2]>, Neighbours)| {
        let mut clues = clues.clone();
        pairs.iter().for_each(|&pair| clues.push(pair, 1));
        if !witnesses.is_empty() {
            clues.push(witnesses.iter().copied(), witnesses.len());
        }
        let given = Odds::new(&clues, budget).ok()?;
        Some(Threat { pairs, witnesses, risk: given.layouts.share_of(odds.layouts), given })
    };
    shapes.filter_map(count).collect()
}

/// The sides of a 2×2 box of unknown squares, and the cells off its corners, which alone could tell
/// one diagonal from the other.
fn box_at(known: &Knowledge, cell: Cell) -> Option<(Vec<[Cell; 2]>, Neighbours)> {
    let grid = Some(known.grid()).filter(|grid| grid.shape() == Shape::Square)?;
    let (column, row, _) = grid.coordinates(cell);
    let at = |(x, y)| grid.cell(column.checked_add_signed(x)?, row.checked_add_signed(y)?, 0);
    let unknown = |step| at(step).filter(|&cell| known.is_unknown(cell));
    let (right, below, across) = (unknown((1, 0))?, unknown((0, 1))?, unknown((1, 1))?);
    let corners = [(-1, -1), (2, -1), (-1, 2), (2, 2)].into_iter().filter_map(at);
    let witnesses: Neighbours = corners.filter(|&cell| known.fact(cell) != Fact::Mine).collect();
    let sides = vec![[cell, right], [below, across], [cell, below]];
    let open = witnesses.iter().any(|&cell| !known.is_unknown(cell));
    // Along an untouched edge two witnesses are the rule, and too seldom both mines.
    let plain =
        witnesses.len() == MOST_WITNESSES && (column == 0 || row == 0 || at((2, 2)).is_none());
    (!open && !plain && witnesses.len() <= MOST_WITNESSES).then_some((sides, witnesses))
}
