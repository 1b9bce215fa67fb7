//! Counts the layouts of a diagram that have the right number of mines, and each group's share.

use std::ops::Range;

use super::budget::{Budget, CountError};
use super::clues::Clues;
use super::diagram::{Diagram, DiagramEdge};
use super::groups::{FREE, Groups};
use super::weight::{MAX_F64_CELLS, WAYS, Weight, Wide, chance, falling_ways};
use crate::rules::Cell;

/// The exact chance of a mine in each unknown cell.
pub(super) struct GroupOdds {
    pub groups: Groups,
    /// Each group's chance. It is exactly 0 or 1 only where that is proven.
    pub chances: Vec<f64>,
    /// How many layouts fit.
    pub layouts: Wide,
    /// Each component's number of mines, if every layout agrees on it.
    pub fixed_mines: Vec<Option<usize>>,
}

impl GroupOdds {
    pub fn new(clues: &Clues, budget: &mut Budget) -> Result<Self, CountError> {
        let (groups, diagram) = prepare(clues, budget)?;
        let Shares { chances, layouts, fixed_mines } = shares(clues, &groups, &diagram, budget)?;
        Ok(Self { groups, chances, layouts, fixed_mines })
    }

    /// An unknown cell's chance of a mine.
    pub fn of(&self, cell: Cell) -> f64 {
        self.chances[self.groups.of(cell)]
    }

    /// Whether an unknown cell is in no clue.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.groups.of(cell) == FREE
    }

    pub fn has_safe_cell(&self) -> bool {
        self.groups.occupied().any(|group| self.chances[group] == 0.0)
    }
}

/// Builds the groups and the diagram that a count runs on.
pub(super) fn prepare(clues: &Clues, budget: &mut Budget) -> Result<(Groups, Diagram), CountError> {
    budget.spend(clues.cells + clues.size())?;
    let groups = Groups::new(clues);
    let diagram = Diagram::new(clues, &groups, budget)?;
    Ok((groups, diagram))
}

/// What a count adds to the groups, to make [`GroupOdds`].
pub(super) struct Shares {
    pub chances: Vec<f64>,
    pub layouts: Wide,
    pub fixed_mines: Vec<Option<usize>>,
}

/// Counts the layouts, and each group's share of the mines in them.
pub(super) fn shares(
    clues: &Clues,
    groups: &Groups,
    diagram: &Diagram,
    budget: &mut Budget,
) -> Result<Shares, CountError> {
    if clues.unknown <= MAX_F64_CELLS {
        Ok(LayoutCount::<f64>::new(clues, groups, diagram, budget)?.walk_back())
    } else {
        Ok(LayoutCount::<Wide>::new(clues, groups, diagram, budget)?.walk_back())
    }
}

/// The number of layouts alone.
pub(super) fn count_layouts(clues: &Clues, budget: &mut Budget) -> Result<Wide, CountError> {
    let (groups, diagram) = prepare(clues, budget)?;
    if clues.unknown <= MAX_F64_CELLS {
        Ok(LayoutCount::<f64>::new(clues, &groups, &diagram, budget)?.total.widen())
    } else {
        Ok(LayoutCount::<Wide>::new(clues, &groups, &diagram, budget)?.total)
    }
}

/// A range of the table, with one count for each number of mines from `min_mines` up.
#[derive(Clone, Copy)]
pub(super) struct CountSpan {
    pub min_mines: u32,
    pub len: u32,
    start: u32,
}

impl CountSpan {
    const EMPTY: Self = Self { min_mines: u32::MAX, len: 0, start: 0 };

    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    pub fn mines(self) -> Range<usize> {
        self.min_mines as usize..(self.min_mines + self.len) as usize
    }
}

/// The partial layouts that reach each point of a diagram, by their number of mines.
pub(super) struct LayoutCount<'a, W> {
    pub groups: &'a Groups,
    pub diagram: &'a Diagram,
    pub mines: usize,
    /// How many whole layouts fit.
    pub total: W,
    /// For each node, the partial layouts of its component that reach it.
    pub nodes: Vec<CountSpan>,
    /// For each component and then for the free cells, the layouts of all components before.
    pub before: Vec<CountSpan>,
    /// The counts of all spans.
    table: Vec<W>,
    /// The ways to fill the free cells, for each count of the last span of `before`.
    pub free_ways: Vec<W>,
}

impl<'a, W: Weight> LayoutCount<'a, W> {
    pub fn new(
        clues: &Clues,
        groups: &'a Groups,
        diagram: &'a Diagram,
        budget: &mut Budget,
    ) -> Result<Self, CountError> {
        if !diagram.complete {
            return Err(CountError::OverBudget);
        }
        let mut count = Self {
            groups,
            diagram,
            mines: clues.mines,
            total: W::from(0.0),
            nodes: vec![CountSpan::EMPTY; diagram.nodes],
            before: Vec::with_capacity(diagram.components.len() + 1),
            table: Vec::new(),
            free_ways: Vec::new(),
        };
        let entries = count.size_spans(budget)?;
        count.table = zeros(entries);
        count.fill();

        let all = count.all_components();
        let left = clues.mines.checked_sub(all.min_mines as usize).ok_or(CountError::Impossible)?;
        count.free_ways = falling_ways(groups.size(FREE), left, all.len as usize);
        count.total = dot(&count.table[all.range()], &count.free_ways);
        if count.total.is_zero() { Err(CountError::Impossible) } else { Ok(count) }
    }

    pub fn all_components(&self) -> CountSpan {
        self.before[self.diagram.components.len()]
    }

    /// The layouts of a span that have so many mines.
    pub fn with_mines(&self, span: CountSpan, mines: usize) -> W {
        if span.mines().contains(&mines) {
            self.table[span.start as usize + mines - span.min_mines as usize]
        } else {
            W::from(0.0)
        }
    }

    /// Sizes every span, and pays for all the work before any is done. Returns the table's length.
    fn size_spans(&mut self, budget: &mut Budget) -> Result<usize, CountError> {
        let mut work = 0;
        let mut so_far = CountSpan { min_mines: 0, len: 1, start: 0 };
        self.before.push(so_far);
        for component in &self.diagram.components {
            self.nodes[component.root] = CountSpan { min_mines: 0, len: 1, start: 0 };
            for step in &self.diagram.steps[component.steps.clone()] {
                crate::work::checkpoint_at(step.group);
                for edge in self.diagram.edges(step) {
                    let from = self.nodes[edge.from as usize];
                    let to = &mut self.nodes[edge.to as usize];
                    let min_mines = from.min_mines + edge.mines;
                    let end = if to.len == 0 { 0 } else { to.min_mines + to.len };
                    to.min_mines = to.min_mines.min(min_mines);
                    to.len = end.max(min_mines + from.len) - to.min_mines;
                    work += from.len as usize;
                }
            }
            let sink = self.nodes[component.sink];
            work += so_far.len as usize * sink.len as usize;
            so_far.min_mines += sink.min_mines;
            so_far.len += sink.len - 1;
            self.before.push(so_far);
        }
        let mut entries = 0;
        for span in self.nodes.iter_mut().chain(&mut self.before) {
            span.start = entries as u32;
            entries += span.len as usize;
        }
        budget.spend((work + entries * Budget::STORED / 2) * size_of::<W>() / size_of::<f64>())?;
        Ok(entries)
    }

    /// Where an edge's counts come from in the table, and where the first of them goes.
    #[inline]
    fn ends(&self, edge: &DiagramEdge) -> (Range<usize>, usize) {
        let from = self.nodes[edge.from as usize];
        let to = self.nodes[edge.to as usize];
        (from.range(), (to.start + from.min_mines + edge.mines - to.min_mines) as usize)
    }

    /// Walks forward, counting the partial layouts that reach each entry of the table.
    fn fill(&mut self) {
        self.table[self.before[0].start as usize] = W::from(1.0);
        for (index, component) in self.diagram.components.iter().enumerate() {
            self.table[self.nodes[component.root].start as usize] = W::from(1.0);
            for step in &self.diagram.steps[component.steps.clone()] {
                for edge in self.diagram.edges(step) {
                    let (from, to) = self.ends(edge);
                    self.add_scaled(from, to, W::from(WAYS[step.size][edge.mines as usize]));
                }
            }
            for (shift, entry) in self.nodes[component.sink].range().enumerate() {
                let to = self.before[index + 1].start as usize + shift;
                self.add_scaled(self.before[index].range(), to, self.table[entry]);
            }
        }
    }

    /// Adds the entries of `from`, times a factor, to those that begin at `to`.
    #[inline]
    fn add_scaled(&mut self, from: Range<usize>, to: usize, factor: W) {
        crate::work::checkpoint_at(to);
        for (from, to) in from.zip(to..) {
            let term = self.table[from] * factor;
            self.table[to] += term;
        }
    }

    /// Walks back, counting the ways to finish from each entry of the table.
    fn walk_back(&self) -> Shares {
        let zero = W::from(0.0);
        let mut chances = vec![0.0; self.groups.len()];
        let mut finish = zeros(self.table.len());
        let mut fixed_mines = vec![None; self.diagram.components.len()];

        let all = self.all_components();
        finish[all.range()].copy_from_slice(&self.free_ways);
        let mut mined = zero;
        let mut clear = zero;
        for (used, entry) in all.mines().zip(all.range()) {
            let layouts = self.table[entry] * finish[entry];
            if !layouts.is_zero() {
                let left = self.mines - used;
                mined += layouts * W::from(left as f64);
                clear += layouts * W::from((self.groups.size(FREE) - left) as f64);
            }
        }
        chances[FREE] = chance(mined, clear);

        for (index, component) in self.diagram.components.iter().enumerate().rev() {
            for (shift, entry) in self.nodes[component.sink].range().enumerate() {
                let to = self.before[index + 1].start as usize + shift;
                let from = self.before[index].range();
                finish[entry] = self.pull_back(&mut finish, from, to, self.table[entry]);
            }
            fixed_mines[index] = self.only_mine_count(self.nodes[component.sink], &finish);
            for step in self.diagram.steps[component.steps.clone()].iter().rev() {
                let mut mined = zero;
                let mut clear = zero;
                for edge in self.diagram.edges(step) {
                    let (from, to) = self.ends(edge);
                    let ways = W::from(WAYS[step.size][edge.mines as usize]);
                    let layouts = self.pull_back(&mut finish, from, to, ways) * ways;
                    mined += layouts * W::from(f64::from(edge.mines));
                    clear += layouts * W::from(f64::from(step.size as u32 - edge.mines));
                }
                chances[step.group] = chance(mined, clear);
            }
        }
        Shares { chances, layouts: self.total.widen(), fixed_mines }
    }

    /// The number of mines with which whole layouts pass through a span, if there is just one.
    fn only_mine_count(&self, span: CountSpan, finish: &[W]) -> Option<usize> {
        let mut only = None;
        for (mines, entry) in span.mines().zip(span.range()) {
            if self.table[entry].is_zero() || finish[entry].is_zero() {
                continue;
            }
            if only.is_some() {
                return None;
            }
            only = Some(mines);
        }
        only
    }

    /// The reverse of [`Self::add_scaled`]. Returns the layouts that go this way, per `factor`.
    #[inline]
    fn pull_back(&self, finish: &mut [W], from: Range<usize>, to: usize, factor: W) -> W {
        crate::work::checkpoint_at(to);
        let mut through = W::from(0.0);
        for (from, to) in from.zip(to..) {
            let ahead = finish[to];
            finish[from] += ahead * factor;
            through += self.table[from] * ahead;
        }
        through
    }
}

/// A table of zeros. It is filled in pieces, because the first touch of so much memory can take
/// long enough to delay a cancellation.
fn zeros<W: Weight>(len: usize) -> Vec<W> {
    let mut table = Vec::with_capacity(len);
    while table.len() < len {
        crate::work::checkpoint();
        table.resize(len.min(table.len() + 100_000), W::from(0.0));
    }
    table
}

fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).fold(W::from(0.0), |sum, (&a, &b)| sum + a * b)
}
