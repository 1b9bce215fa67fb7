//! The easiest way to a safe cell, from only what the player sees.

use std::collections::{BTreeMap, BTreeSet};

use arrayvec::ArrayVec;

use super::facts::{Facts, State};
use super::sum::{Search, Term};
use super::{MAX_NUMBERS, Step, Technique, longest_chain};
use crate::rules::{Cell, Position, Tile};

/// About a second of searching, which only boards far larger than the presets can use up.
const FUEL: i64 = 150_000_000;

/// The work of keeping a proof or tracing what it needs, in the search's units.
const BOOKKEEPING: i64 = 100;

/// The easiest way to the next safe cell: steps in order, the last of which proves safe cells, and
/// the earlier ones only the mines that it needs. Flags are not trusted, but a mine that is both
/// proven and flagged takes no step. `None` if the bounded deductions show no safe cell.
pub fn next_steps(position: &Position) -> Option<Vec<Step>> {
    let mut inquiry = Inquiry::new(position);
    inquiry.run();
    let best = inquiry.best.take().filter(|_| !inquiry.facts.is_impossible())?;
    Some(inquiry.explain(&best))
}

struct Proof {
    technique: Technique,
    terms: ArrayVec<Term, MAX_NUMBERS>,
    verdicts: Vec<(Cell, bool)>,
    /// How many mines had been proven when it was found.
    after: usize,
}

/// A way to a safe cell. The least is the easiest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    hardest: Technique,
    steps: usize,
    ends_on_flag: bool,
    numbers: usize,
    /// Earliest first, so the one that shows safe cells is last.
    proofs: Vec<usize>,
    /// The unflagged mines that they need.
    mines: BTreeSet<Cell>,
}

struct Inquiry<'a> {
    position: &'a Position,
    facts: Facts,
    search: Search,
    /// The numbers that have yet to be tried in sums of two, of three, and so on.
    waiting: Vec<Vec<Cell>>,
    proofs: Vec<Proof>,
    /// The mines in the order that they were proven, each with its proof.
    proven: Vec<(Cell, usize)>,
    /// Each proven mine's place in `proven`.
    rank: Vec<u32>,
    unproven_flags: usize,
    best: Option<Route>,
}

impl<'a> Inquiry<'a> {
    fn new(position: &'a Position) -> Self {
        Self {
            position,
            facts: Facts::seen_in(position),
            search: Search::new(false, FUEL),
            waiting: vec![Vec::new(); longest_chain(position.grid()) - 1],
            proofs: Vec::new(),
            proven: Vec::new(),
            rank: vec![u32::MAX; position.grid().cells()],
            unproven_flags: position.tiles().iter().filter(|&&tile| tile == Tile::Flag).count(),
            best: None,
        }
    }

    fn run(&mut self) {
        while self.search.fuel > 0 {
            let first = self.proofs.len();
            if !self.facts.changed.is_empty() {
                self.sweep(1);
            } else if let Some(queue) = self.waiting.iter().position(|queue| !queue.is_empty()) {
                if self.is_content(Technique::with_numbers(queue + 2)) {
                    return;
                }
                self.sweep(queue + 2);
            } else {
                let size = longest_chain(self.facts.grid);
                if self.is_content(Technique::MineCount)
                    || !self.search.with_count(&mut self.facts, size)
                {
                    return;
                }
                self.keep(Technique::MineCount);
            }
            let proven = self.proven.len();
            (first..self.proofs.len()).for_each(|proof| self.accept(proof));
            let counted = self.proofs[first..].iter().any(|p| p.technique == Technique::MineCount);
            if counted && self.proven.len() == proven {
                return;
            }
        }
    }

    /// Whether `next` is unlikely to lead to an easier route. Even a hard technique may, if it
    /// proves a flag right, because that step is then free.
    fn is_content(&self, next: Technique) -> bool {
        self.best.as_ref().is_some_and(|best| {
            best.hardest == Technique::OneNumber || best.hardest <= next && self.unproven_flags == 0
        })
    }

    /// Tries every number that waits for sums of this size. No mine is marked meanwhile, or it
    /// would hide a proof that takes one step behind one that takes two.
    fn sweep(&mut self, size: usize) {
        let queue = if size == 1 { &mut self.facts.changed } else { &mut self.waiting[size - 2] };
        for number in std::mem::take(queue) {
            let spot = &mut self.facts.spots[number];
            spot.queued &= !(1 << (size - 1));
            if spot.undecided == 0 {
                continue;
            }
            if let Some(next) = self.waiting.get_mut(size - 1)
                && spot.queued & (1 << size) == 0
            {
                spot.queued |= 1 << size;
                next.push(number);
            }
            for sign in [1, -1] {
                if self.search.around(&mut self.facts, (number, sign), size) {
                    self.keep(Technique::with_numbers(self.search.terms.len()));
                }
            }
        }
    }

    fn keep(&mut self, technique: Technique) {
        crate::work::checkpoint();
        self.search.fuel -= BOOKKEEPING;
        self.proofs.push(Proof {
            technique,
            terms: self.search.terms.clone(),
            verdicts: self.search.verdicts.clone(),
            after: self.proven.len(),
        });
    }

    /// Marks a proof's mines, and weighs it as a route if it shows a safe cell.
    fn accept(&mut self, index: usize) {
        let proof = &self.proofs[index];
        for &(cell, mine) in &proof.verdicts {
            if mine && self.facts.spots[cell].state == State::Undecided {
                self.facts.decide(cell, true);
                self.rank[cell] = self.proven.len() as u32;
                self.proven.push((cell, index));
                self.unproven_flags -= usize::from(self.position[cell] == Tile::Flag);
            }
        }
        if proof.verdicts.iter().all(|&(_, mine)| mine) {
            // The search stopped at this sum, and the same numbers may hold another.
            proof.terms.iter().for_each(|&(number, _)| self.facts.touch(number));
        } else if self.best.is_none() || self.search.fuel > 0 {
            let route = self.route_to(index);
            self.search.fuel -= BOOKKEEPING * (route.steps + route.mines.len()) as i64;
            if self.best.as_ref().is_none_or(|best| route < *best) {
                self.best = Some(route);
            }
        }
    }

    fn route_to(&self, last: usize) -> Route {
        let (mut proofs, mut mines) = (BTreeSet::from([last]), BTreeSet::new());
        let (mut pending, mut counted) = (vec![last], 0);
        while let Some(index) = pending.pop() {
            let proof = &self.proofs[index];
            let needs: Vec<Cell> = if proof.technique == Technique::MineCount {
                let fresh = counted.min(proof.after)..proof.after;
                counted = counted.max(proof.after);
                self.proven[fresh].iter().map(|&(cell, _)| cell).collect()
            } else {
                // Any other mine may as well be undecided: the sum has no more slack for it.
                let needed = |&(cell, weight): &(Cell, i8)| {
                    weight < 0 && (self.rank[cell] as usize) < proof.after
                };
                self.weights(proof).into_iter().filter(needed).map(|(cell, _)| cell).collect()
            };
            for cell in needs.into_iter().filter(|&cell| self.position[cell] != Tile::Flag) {
                mines.insert(cell);
                let (_, source) = self.proven[self.rank[cell] as usize];
                if proofs.insert(source) {
                    pending.push(source);
                }
            }
        }
        let each = || proofs.iter().map(|&index| &self.proofs[index]);
        let flagged = |&(cell, mine): &(Cell, bool)| !mine && self.position[cell] == Tile::Flag;
        Route {
            hardest: each().map(|proof| proof.technique).fold(Technique::OneNumber, Ord::max),
            steps: proofs.len(),
            ends_on_flag: self.proofs[last].verdicts.iter().any(flagged),
            numbers: each().map(|proof| proof.terms.len()).sum(),
            proofs: proofs.into_iter().collect(),
            mines,
        }
    }

    /// The weight of every covered cell that touches a proof's numbers.
    fn weights(&self, proof: &Proof) -> BTreeMap<Cell, i8> {
        let mut weights = BTreeMap::new();
        for &(number, sign) in &proof.terms {
            self.position.grid().each_neighbour(number, |cell| {
                if !self.position[cell].is_open() {
                    *weights.entry(cell).or_default() += sign;
                }
            });
        }
        weights
    }

    fn explain(&self, route: &Route) -> Vec<Step> {
        let (mut steps, mut shown) = (Vec::new(), BTreeSet::new());
        for (place, &index) in route.proofs.iter().enumerate() {
            let step = self.step(&self.proofs[index], place + 1 < route.steps, &shown);
            // An earlier step may have shown, in passing, all that this one was for.
            if !step.mines || step.cells.iter().any(|cell| route.mines.contains(cell)) {
                shown.extend(&step.cells);
                steps.push(step);
            }
        }
        steps
    }

    /// Words a proof for a player who knows of the right flags and of the mines `shown`.
    fn step(&self, proof: &Proof, mines: bool, shown: &BTreeSet<Cell>) -> Step {
        let technique = proof.technique;
        let mut terms = proof.terms.clone();
        terms.sort_unstable();
        let (mut cells, mut known, mut count) = (Vec::new(), Vec::new(), 0);
        if technique == Technique::MineCount {
            let verdicts = proof.verdicts.iter().filter(|&&(_, mine)| mine == mines);
            cells.extend(verdicts.map(|&(cell, _)| cell));
            known.extend(self.proven[..proof.after].iter().map(|&(cell, _)| cell));
            known.sort_unstable();
            count = self.position.mines() - known.len();
        } else {
            for (cell, weight) in self.weights(proof) {
                let right_flag = self.position[cell] == Tile::Flag && self.rank[cell] != u32::MAX;
                if right_flag || shown.contains(&cell) {
                    known.push(cell);
                } else if weight != 0 && (weight > 0) == mines {
                    cells.push(cell);
                }
            }
        }
        if technique == Technique::TwoNumbers {
            // Either way, the shared cells hold all that the subtracted number lacks.
            terms.sort_unstable_by_key(|&(_, sign)| sign);
            let (lesser, _) = terms[0];
            let around = self.position.grid().neighbours(lesser);
            count = self.position[lesser].number().map_or(0, usize::from)
                - around.iter().filter(|cell| known.contains(cell)).count();
            if !mines {
                terms.reverse();
            }
        }
        let numbers = terms.iter().map(|&(number, _)| number).collect();
        Step { technique, mines, cells, numbers, known, count }
    }
}
