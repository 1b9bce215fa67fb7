//! Finds the 50/50s that no play can avoid.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::clues::Clues;
use super::count::GroupOdds;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

/// A cell of a chain of alternating mines that nothing outside it can ever decide.
/// It has to be guessed some time, and what it shows may save another guess.
pub(super) fn unavoidable_chain(known: &Knowledge, clues: &Clues) -> Option<Cell> {
    let links = links(clues);
    let mut chains = Chains::new(known, &links);
    for link in &links {
        if chains.is_new_and_unavoidable(link.from) {
            return Some(link.from);
        }
    }
    None
}

/// As [`coin_flip`], but it finds only chains, and needs no count.
pub(super) fn chain_through(
    known: &Knowledge,
    clues: &Clues,
    cell: Cell,
) -> Option<[Vec<Cell>; 2]> {
    let links = links(clues);
    let mut chains = Chains::new(known, &links);
    if !chains.is_new_and_unavoidable(cell) {
        return None;
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (&member, place) in &chains.places {
        sides[usize::from(place.side < 0)].push(member);
    }
    for side in &mut sides {
        side.sort_unstable();
    }
    Some(sides)
}

/// Two cells that hold exactly one mine between them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChainLink {
    from: Cell,
    to: Cell,
}

/// Every link both ways round, in ascending order.
fn links(clues: &Clues) -> Vec<ChainLink> {
    let mut links = Vec::new();
    for (members, mines) in clues.iter() {
        if mines == 1
            && let &[first, second] = members
        {
            links.push(ChainLink { from: first as Cell, to: second as Cell });
            links.push(ChainLink { from: second as Cell, to: first as Cell });
        }
    }
    links.sort_unstable();
    links
}

/// Where a cell is among the chains.
struct ChainPlace {
    /// The first cell of its chain.
    chain: Cell,
    /// It is 1 on the side of that first cell, and -1 on the other.
    side: i32,
}

/// Follows the chains that links form, and each of them only once.
struct Chains<'a> {
    known: &'a Knowledge,
    links: &'a [ChainLink],
    /// The place of each cell that has been reached.
    places: FxHashMap<Cell, ChainPlace>,
    /// For each cell beside the latest chain: how many more of one side it touches than of the
    /// other.
    balance: FxHashMap<Cell, i32>,
}

impl<'a> Chains<'a> {
    fn new(known: &'a Knowledge, links: &'a [ChainLink]) -> Self {
        Self { known, links, places: FxHashMap::default(), balance: FxHashMap::default() }
    }

    /// Whether a cell is in a chain that has not been followed yet, and that nothing can decide.
    fn is_new_and_unavoidable(&mut self, first: Cell) -> bool {
        let Self { known, links, places, balance } = self;
        if places.contains_key(&first) {
            return false;
        }
        places.insert(first, ChainPlace { chain: first, side: 1 });
        balance.clear();
        let mut pending = vec![(first, 1)];
        let mut surplus = 0;
        while let Some((cell, side)) = pending.pop() {
            surplus += side;
            known.grid().each_neighbour(cell, |other| *balance.entry(other).or_insert(0) += side);
            let start = links.partition_point(|link| link.from < cell);
            for link in links[start..].iter().take_while(|link| link.from == cell) {
                if let Entry::Vacant(entry) = places.entry(link.to) {
                    entry.insert(ChainPlace { chain: first, side: -side });
                    pending.push((link.to, -side));
                }
            }
        }
        // The mine count would tell unequal sides apart.
        if surplus != 0 {
            return false;
        }
        balance.iter().all(|(&cell, &difference)| {
            difference == 0
                || known.fact(cell) == Fact::Mine
                || places.get(&cell).is_some_and(|place| place.chain == first)
        })
    }
}

/// The two sides of a 50/50 that nothing can ever decide, with the side of `cell` first.
///
/// Its cells have two ways to hold their mines, and every other cell that could be opened shows the
/// same number for both. This finds every such 50/50, chain or not, at the price of a count.
pub(super) fn coin_flip(
    known: &Knowledge,
    clues: &Clues,
    odds: &GroupOdds,
    cell: Cell,
    budget: &mut Budget,
) -> Option<[Vec<Cell>; 2]> {
    let is_even = |cell: Cell| known.is_unknown(cell) && (odds.of(cell) - 0.5).abs() < 1e-9;
    if !is_even(cell) {
        return None;
    }
    let mut with_mine = clues.clone();
    with_mine.push([cell], 1);
    let odds_with_mine = GroupOdds::new(&with_mine, budget).ok()?;
    // An even cell that a mine here decides is decided the other way if there is none.
    let side_of = |other: Cell| {
        if !is_even(other) {
            return 0;
        }
        match odds_with_mine.of(other) {
            1.0 => 1,
            0.0 => -1,
            _ => 0,
        }
    };
    let mut sides = [Vec::new(), Vec::new()];
    let mut balance = FxHashMap::<Cell, i32>::default();
    for member in known.cells(Fact::Unknown) {
        let side = side_of(member);
        if side != 0 {
            sides[usize::from(side < 0)].push(member);
            known.grid().each_neighbour(member, |other| *balance.entry(other).or_default() += side);
        }
    }
    if sides[0].len() != sides[1].len() {
        return None;
    }
    for (&other, &difference) in &balance {
        if difference != 0 && known.fact(other) != Fact::Mine && side_of(other) == 0 {
            return None;
        }
    }
    Some(sides)
}
