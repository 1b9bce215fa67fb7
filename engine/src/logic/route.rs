//! The easiest series of sums that reaches a goal, from only what the player sees.

use std::collections::{BTreeMap, BTreeSet};

use arrayvec::ArrayVec;

use super::facts::{Facts, State};
use super::sum::{Search, Term};
use super::{LONGEST_PROOF, Technique, longest_chain};
use crate::rules::{Cell, Position, Tile};

/// About a second of searching, which only boards far larger than the presets can use up.
const FUEL: i64 = 150_000_000;
/// For the sums that are longer than a chain.
const LONG_FUEL: i64 = 300_000;
/// The work of keeping a sum or tracing what it needs, in the search's units.
const BOOKKEEPING: i64 = 100;
/// How many cells farther a player would rather look than take one more step, or read a pair.
const STEP_COST: usize = 2;
const PAIR_COST: usize = 6;

/// What is to be proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Any safe cell. A pair of numbers `near` a cell comes before a single number far from it.
    Safe { near: Option<Cell> },
    /// Whichever this cell is.
    Cell(Cell),
}

/// One sum of a route.
pub(crate) struct Deduction {
    pub terms: ArrayVec<Term, LONGEST_PROOF>,
    /// The sign of the mine count in it, or 0.
    pub total: i8,
    /// The cells that the route takes from it.
    pub wanted: Vec<Cell>,
}

/// Whether a person's deductions show a safe cell. Flags count for nothing.
pub fn has_safe_move(position: &Position) -> bool {
    Inquiry::new(position, &[], Some(Target::Safe { near: None })).run().is_some()
}

/// A safe cell that takes the easiest deductions to see. Flags count for nothing.
pub(crate) fn easiest_safe_cell(position: &Position) -> Option<Cell> {
    route(position, &[], Target::Safe { near: None })?.last()?.wanted.last().copied()
}

/// All that a person's deductions show, without opening a cell.
pub(crate) struct Conclusions {
    /// The cells that they decide, each with whether it is a mine.
    pub cells: Vec<(Cell, bool)>,
    /// What the search cost, in about one unit for each cell looked at.
    pub work: usize,
}

/// Makes every deduction that a position allows. The `known` cells, each with whether it is a mine,
/// have been proven in some other way.
pub(crate) fn conclusions(position: &Position, known: &[(Cell, bool)]) -> Conclusions {
    let mut inquiry = Inquiry::new(position, &[], None);
    for &(cell, mine) in known {
        inquiry.mark(cell, mine);
    }
    inquiry.run();
    let is_mine = |cell: Cell| inquiry.facts.spots[cell].state == State::Mine;
    Conclusions {
        cells: inquiry.proven.iter().map(|&(cell, _)| (cell, is_mine(cell))).collect(),
        work: (FUEL - inquiry.search.fuel) as usize,
    }
}

/// The sums in order: the last reaches the goal, and the others prove only what it uses. The
/// `trusted` mines take no sum.
pub(crate) fn route(position: &Position, trusted: &[Cell], goal: Target) -> Option<Vec<Deduction>> {
    let mut inquiry = Inquiry::new(position, trusted, Some(goal));
    let route = inquiry.run()?;
    let deduction = |(index, wanted): (usize, BTreeSet<Cell>)| {
        let sum = &inquiry.sums[index];
        Deduction { terms: sum.terms.clone(), total: sum.total, wanted: Vec::from_iter(wanted) }
    };
    Some(route.sums.into_iter().map(deduction).collect())
}

struct Sum {
    technique: Technique,
    terms: ArrayVec<Term, LONGEST_PROOF>,
    total: i8,
    /// The cells that it decides, until it has been accepted.
    verdicts: Vec<(Cell, bool)>,
    /// How many cells had been proven when it was found.
    after: usize,
}

/// A way to the goal. The least is the easiest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    tier: Technique,
    cost: usize,
    ends_on_flag: bool,
    numbers: usize,
    /// Each with the cells that are taken from it. The one that reaches the goal is last.
    sums: BTreeMap<usize, BTreeSet<Cell>>,
}

struct Inquiry<'a> {
    position: &'a Position,
    /// With no goal, it goes on until nothing more follows.
    goal: Option<Target>,
    facts: Facts,
    search: Search,
    /// The numbers that have yet to be tried in sums of two, of three, and so on.
    waiting: Vec<Vec<Cell>>,
    sums: Vec<Sum>,
    /// The cells in the order that they were proven, each with its sum.
    proven: Vec<(Cell, usize)>,
    /// Each proven cell's place in `proven`.
    rank: Vec<u32>,
    best: Option<Route>,
}

impl<'a> Inquiry<'a> {
    fn new(position: &'a Position, trusted: &[Cell], goal: Option<Target>) -> Self {
        let mut facts = Facts::seen_in(position);
        for &mine in trusted.iter().filter(|&&mine| goal != Some(Target::Cell(mine))) {
            facts.decide(mine, true);
        }
        Self {
            position,
            goal,
            facts,
            search: Search::new(false, FUEL),
            waiting: vec![Vec::new(); longest_chain(position.grid()) - 1],
            sums: Vec::new(),
            proven: Vec::new(),
            rank: vec![u32::MAX; position.grid().cells()],
            best: None,
        }
    }

    fn run(&mut self) -> Option<Route> {
        while self.search.fuel > 0 {
            let (first, proven) = (self.sums.len(), self.proven.len());
            let queue = self.waiting.iter().position(|queue| !queue.is_empty());
            let size = if self.facts.changed.is_empty() { queue.map(|at| at + 2) } else { Some(1) };
            if self.is_content(size.map_or(Technique::MineCount, Technique::with_numbers)) {
                break;
            }
            match size {
                Some(size) => self.sweep(size),
                None if self.facts.counted => self.try_the_rest(),
                None => {}
            }
            (first..self.sums.len()).for_each(|sum| self.accept(sum));
            if size.is_none() && self.proven.len() == proven {
                break;
            }
        }
        self.best.take().filter(|_| !self.facts.is_impossible())
    }

    /// Whether `next` is unlikely to lead to an easier route.
    fn is_content(&self, next: Technique) -> bool {
        self.best.as_ref().zip(self.goal).is_some_and(|(best, goal)| match (goal, next) {
            (Target::Cell(_), _) => true,
            (Target::Safe { .. }, Technique::OneNumber) => false,
            (Target::Safe { near: Some(_) }, Technique::TwoNumbers) if best.tier == next => {
                best.cost <= PAIR_COST + STEP_COST
            }
            (Target::Safe { .. }, _) => best.tier <= next,
        })
    }

    /// Tries every number that waits for sums of this size. No cell is marked meanwhile, or it
    /// would hide a route of one step behind one of two.
    fn sweep(&mut self, size: usize) {
        let queue = if size == 1 { &mut self.facts.changed } else { &mut self.waiting[size - 2] };
        for number in std::mem::take(queue) {
            let too_far = size > 1 && self.is_too_far(number);
            let spot = &mut self.facts.spots[number];
            spot.queued &= !(1 << (size - 1));
            if spot.undecided == 0 || too_far {
                continue;
            }
            if let Some(next) = self.waiting.get_mut(size - 1)
                && spot.queued & (1 << size) == 0
            {
                spot.queued |= 1 << size;
                next.push(number);
            }
            self.try_around(number, size);
        }
    }

    /// Whether a pair with this number would cost more than the best route does.
    fn is_too_far(&self, number: Cell) -> bool {
        let (Some(Target::Safe { near: Some(near) }), Some(best)) = (self.goal, &self.best) else {
            return false;
        };
        best.tier == Technique::TwoNumbers
            && self.facts.grid.distance(near, number) + PAIR_COST > best.cost
    }

    fn try_around(&mut self, number: Cell, size: usize) {
        for sign in [1, -1] {
            if self.search.around(&mut self.facts, (number, sign), size) {
                self.keep();
            }
        }
    }

    /// The mine count and then, for one given cell, sums that are longer than a chain.
    fn try_the_rest(&mut self) {
        let (chain, first) = (longest_chain(self.facts.grid), self.sums.len());
        if self.search.with_count(&mut self.facts, chain) {
            return self.keep();
        }
        let Some(Target::Cell(target)) = self.goal else { return };
        self.search.fuel = self.search.fuel.min(LONG_FUEL);
        for size in chain + 1..=LONGEST_PROOF {
            for number in self.facts.grid.neighbours(target) {
                if self.position[number].is_open() {
                    self.try_around(number, size);
                }
            }
            if self.sums.len() > first {
                return;
            }
            if self.search.with_count(&mut self.facts, size) {
                return self.keep();
            }
        }
    }

    fn keep(&mut self) {
        crate::work::checkpoint();
        self.search.fuel -= BOOKKEEPING;
        let Search { terms, base, verdicts, .. } = &self.search;
        self.sums.push(Sum {
            technique: match base {
                0 => Technique::with_numbers(terms.len()),
                _ => Technique::MineCount,
            },
            terms: terms.clone(),
            total: *base,
            verdicts: verdicts.clone(),
            after: self.proven.len(),
        });
    }

    fn mark(&mut self, cell: Cell, mine: bool) {
        if mine { self.facts.decide(cell, true) } else { self.facts.clear(cell) }
    }

    /// Marks what a sum proves, and weighs it as a route if it reaches the goal.
    fn accept(&mut self, index: usize) {
        let mut reached = BTreeSet::new();
        for (cell, mine) in std::mem::take(&mut self.sums[index].verdicts) {
            let is_goal = match self.goal {
                Some(Target::Safe { .. }) => !mine,
                Some(Target::Cell(target)) => cell == target,
                None => false,
            };
            if is_goal {
                reached.insert(cell);
            } else if self.facts.spots[cell].state == State::Undecided {
                self.mark(cell, mine);
                self.rank[cell] = self.proven.len() as u32;
                self.proven.push((cell, index));
            }
        }
        if reached.is_empty() {
            // The search stopped at this sum, and the same numbers may hold another.
            for &(number, _) in &self.sums[index].terms {
                self.facts.touch(number);
            }
        } else if self.best.is_none() || self.search.fuel > 0 {
            let route = self.route_to(index, reached);
            let traced: usize = route.sums.values().map(|cells| 1 + cells.len()).sum();
            self.search.fuel -= BOOKKEEPING * traced as i64;
            if self.best.as_ref().is_none_or(|best| route < *best) {
                self.best = Some(route);
            }
        }
    }

    fn route_to(&self, last: usize, reached: BTreeSet<Cell>) -> Route {
        let ends_on_flag = reached.iter().any(|&cell| self.position[cell] == Tile::Flag);
        let distance = match self.goal {
            Some(Target::Safe { near: Some(near) }) => {
                reached.iter().map(|&cell| self.facts.grid.distance(near, cell)).min()
            }
            _ => None,
        };
        let (mut sums, mut pending) = (BTreeMap::from([(last, reached)]), vec![last]);
        let mut counted = 0;
        while let Some(index) = pending.pop() {
            let sum = &self.sums[index];
            let needs: Vec<Cell> = if sum.total != 0 {
                let fresh = counted.min(sum.after)..sum.after;
                counted = counted.max(sum.after);
                self.proven[fresh].iter().map(|&(cell, _)| cell).collect()
            } else {
                self.needs(sum)
            };
            for cell in needs {
                let (_, source) = self.proven[self.rank[cell] as usize];
                let wanted = sums.entry(source).or_insert_with(|| {
                    pending.push(source);
                    BTreeSet::new()
                });
                wanted.insert(cell);
            }
        }
        let each = || sums.keys().map(|&index| &self.sums[index]);
        let hardest = each().map(|sum| sum.technique).fold(Technique::OneNumber, Ord::max);
        let pair_cost = if hardest > Technique::OneNumber { PAIR_COST } else { 0 };
        Route {
            tier: distance.map_or(hardest, |_| hardest.max(Technique::TwoNumbers)),
            cost: STEP_COST * sums.len() + pair_cost + distance.unwrap_or(0),
            ends_on_flag,
            numbers: each().map(|sum| sum.terms.len()).sum(),
            sums,
        }
    }

    /// The earlier cells that a sum of numbers cannot do without, and the mines beside it that a
    /// single number shows, since a player takes those off before looking for a pattern.
    fn needs(&self, sum: &Sum) -> Vec<Cell> {
        let mut weights = BTreeMap::<Cell, i8>::new();
        for &(number, sign) in &sum.terms {
            self.facts.grid.each_neighbour(number, |cell| {
                if (self.rank[cell] as usize) < sum.after {
                    *weights.entry(cell).or_default() += sign;
                }
            });
        }
        let is_plain = |cell: Cell| {
            let source = &self.sums[self.proven[self.rank[cell] as usize].1];
            source.after == 0 && source.technique == Technique::OneNumber
        };
        let needed = |&(cell, weight): &(Cell, i8)| match self.facts.spots[cell].state {
            State::Mine => weight < 0 || sum.terms.len() > 1 && is_plain(cell),
            _ => weight > 0,
        };
        weights.into_iter().filter(needed).map(|(cell, _)| cell).collect()
    }
}
