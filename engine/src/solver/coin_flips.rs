//! Finds the 50/50s that no play can avoid.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::clues::Clues;
use super::count::Odds;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

/// A cell of a chain of alternating mines that nothing outside it can ever decide.
/// It has to be guessed some time, and what it shows may save another guess.
pub fn unavoidable_chain(known: &Knowledge, clues: &Clues) -> Option<Cell> {
    let links = links(clues);
    let mut chains = Chains::new(known, &links);
    links.iter().map(|link| link.0).find(|&first| chains.is_new_and_unavoidable(first))
}

/// As [`coin_flip`], but it finds only chains, and needs no count.
pub fn chain_through(known: &Knowledge, clues: &Clues, cell: Cell) -> Option<[Vec<Cell>; 2]> {
    let links = links(clues);
    let mut chains = Chains::new(known, &links);
    if !chains.is_new_and_unavoidable(cell) {
        return None;
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (&member, &(_, side)) in &chains.sides {
        sides[usize::from(side < 0)].push(member);
    }
    for side in &mut sides {
        side.sort_unstable();
    }
    Some(sides)
}

/// The pairs of cells that hold exactly one mine, each both ways round, in ascending order.
fn links(clues: &Clues) -> Vec<(Cell, Cell)> {
    let mut links = Vec::new();
    for (members, mines) in clues.iter() {
        if let (&[a, b], 1) = (members, mines) {
            links.extend([(a as Cell, b as Cell), (b as Cell, a as Cell)]);
        }
    }
    links.sort_unstable();
    links
}

/// Follows the chains that links form, and each of them only once.
struct Chains<'a> {
    known: &'a Knowledge,
    links: &'a [(Cell, Cell)],
    /// For each cell that has been reached: its chain's first cell, and 1 or -1 for its side.
    sides: FxHashMap<Cell, (Cell, i32)>,
    /// For each cell beside the latest chain: how many more of one side it touches than of the other.
    balance: FxHashMap<Cell, i32>,
}

impl<'a> Chains<'a> {
    fn new(known: &'a Knowledge, links: &'a [(Cell, Cell)]) -> Self {
        Self { known, links, sides: FxHashMap::default(), balance: FxHashMap::default() }
    }

    /// Whether a cell is in a chain that has not been followed yet, and that nothing can decide.
    fn is_new_and_unavoidable(&mut self, first: Cell) -> bool {
        let Self { known, links, sides, balance } = self;
        if sides.contains_key(&first) {
            return false;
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
        surplus == 0 && balance.iter().all(blind)
    }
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
