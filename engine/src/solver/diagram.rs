//! All layouts of each component, as paths through a layered graph.
//!
//! A step gives one group its mines. A node is what the half-done clues still need, so partial
//! layouts with the same future share a node and a long frontier costs no more than its length.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::budget::{Budget, CountError};
use super::clues::Clues;
use super::groups::{Groups, MAX_OPEN_CLUES};
use super::impossible::Impossible;

/// One choice of how many mines a step's group holds.
#[derive(Clone, Copy)]
pub(super) struct DiagramEdge {
    pub from: u32,
    pub to: u32,
    pub mines: u32,
}

/// The edges that give one group its mines.
pub(super) struct DiagramStep {
    pub group: usize,
    /// How many cells the group has.
    pub size: usize,
    edges: Range<usize>,
}

/// Steps that share no clue with any others. Each path from `root` to `sink` meets all their clues.
pub(super) struct Component {
    pub steps: Range<usize>,
    pub root: usize,
    pub sink: usize,
}

/// Every edge is on a path from a root to a sink, and leads to a higher node.
pub(super) struct Diagram {
    pub components: Vec<Component>,
    pub steps: Vec<DiagramStep>,
    pub nodes: usize,
    /// False if some components were left out for lack of budget.
    pub complete: bool,
    edges: Vec<DiagramEdge>,
}

impl Diagram {
    pub fn new(clues: &Clues, groups: &Groups, budget: &mut Budget) -> Result<Self, Impossible> {
        let mut diagram = Self {
            components: Vec::with_capacity(groups.components.len()),
            steps: Vec::with_capacity(groups.order.len()),
            nodes: 0,
            complete: true,
            edges: Vec::with_capacity(512),
        };
        let mut builder = DiagramBuilder::new(clues, groups);
        for component in &groups.components {
            let steps_before = diagram.steps.len();
            let edges_before = diagram.edges.len();
            let nodes_before = diagram.nodes;
            match builder.add(&groups.order[component.clone()], &mut diagram, budget) {
                Ok(()) => {}
                Err(CountError::Impossible) => return Err(Impossible),
                Err(CountError::OverBudget) => {
                    diagram.steps.truncate(steps_before);
                    diagram.edges.truncate(edges_before);
                    diagram.nodes = nodes_before;
                    diagram.complete = false;
                    break;
                }
            }
        }
        diagram.drop_dead_ends();
        Ok(diagram)
    }

    pub fn edges(&self, step: &DiagramStep) -> &[DiagramEdge] {
        &self.edges[step.edges.clone()]
    }

    fn drop_dead_ends(&mut self) {
        let mut alive = vec![false; self.nodes];
        for component in &self.components {
            alive[component.sink] = true;
        }
        for step in self.steps.iter_mut().rev() {
            let mut start = step.edges.end;
            for index in step.edges.clone().rev() {
                let edge = self.edges[index];
                if alive[edge.to as usize] {
                    alive[edge.from as usize] = true;
                    start -= 1;
                    self.edges[start] = edge;
                }
            }
            step.edges.start = start;
        }
    }
}

/// The nodes between two steps. Each is `words` words, with one byte for each half-done clue.
#[derive(Default)]
struct NodeLayer {
    words: usize,
    needs: Vec<u64>,
    /// The fewest mines that reach each node.
    min_mines: Vec<u32>,
}

impl NodeLayer {
    fn reset(&mut self, words: usize) {
        self.words = words;
        self.needs.clear();
        self.min_mines.clear();
    }

    fn node(&self, node: usize) -> &[u64] {
        &self.needs[node * self.words..][..self.words]
    }

    /// Adds the node whose words were just appended, unless it is there, and returns its index.
    /// `table` is an open-addressed set of indices plus one, with room for every node.
    #[inline]
    fn merge_last(&mut self, table: &mut [u32], min_mines: u32) -> usize {
        let new = self.min_mines.len();
        let mut hash = 0u64;
        for word in self.node(new) {
            hash = (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        let mut bucket = (hash >> (64 - table.len().ilog2())) as usize;
        while let Some(old) = (table[bucket] as usize).checked_sub(1) {
            if self.node(old).iter().zip(self.node(new)).all(|(a, b)| a == b) {
                self.needs.truncate(new * self.words);
                self.min_mines[old] = self.min_mines[old].min(min_mines);
                return old;
            }
            bucket = (bucket + 1) & (table.len() - 1);
        }
        table[bucket] = new as u32 + 1;
        self.min_mines.push(min_mines);
        new
    }
}

/// How far a clue has come.
#[derive(Clone, Copy)]
struct ClueProgress {
    /// Its byte in a node, once begun.
    slot: Option<u16>,
    /// How many of its cells have had no step.
    room: u8,
}

/// What a step does to one word of a node.
#[derive(Clone, Copy, Default)]
struct WordChange {
    /// The needs of the clues that begin here.
    begin: u64,
    /// What each mine takes away.
    per_mine: u64,
}

/// A clue that the current step is part of.
#[derive(Clone, Copy)]
struct TouchedClue {
    /// Its byte in a node.
    slot: usize,
    /// How many of its cells are left after this step.
    room: u8,
}

struct DiagramBuilder<'a> {
    clues: &'a Clues,
    groups: &'a Groups,
    progress: Vec<ClueProgress>,
    /// The bytes of a node that finished clues have given back.
    free_slots: Vec<u16>,
    /// How many bytes of a node the current component has used.
    slots: usize,
    touched: ArrayVec<TouchedClue, 32>,
    /// What the current step does to each word of a node.
    changes: Vec<WordChange>,
    /// The nodes before the current step.
    layer: NodeLayer,
    /// The nodes after the current step.
    next: NodeLayer,
    /// For each node of `layer`, the numbers of mines that the current step may lay.
    choices: Vec<Range<u8>>,
    /// The hash table that [`NodeLayer::merge_last`] uses.
    table: Vec<u32>,
}

impl<'a> DiagramBuilder<'a> {
    fn new(clues: &'a Clues, groups: &'a Groups) -> Self {
        let unbegun =
            |(members, _): (&[u32], _)| ClueProgress { slot: None, room: members.len() as u8 };
        let layer = || NodeLayer {
            words: 1,
            needs: Vec::with_capacity(64),
            min_mines: Vec::with_capacity(64),
        };
        Self {
            clues,
            groups,
            progress: clues.iter().map(unbegun).collect(),
            free_slots: Vec::with_capacity(16),
            slots: 0,
            touched: ArrayVec::new(),
            changes: Vec::new(),
            layer: layer(),
            next: layer(),
            choices: Vec::with_capacity(64),
            table: Vec::with_capacity(128),
        }
    }

    /// Adds the component whose groups are in this `order`.
    fn add(
        &mut self,
        order: &[u32],
        diagram: &mut Diagram,
        budget: &mut Budget,
    ) -> Result<(), CountError> {
        self.free_slots.clear();
        self.slots = 0;
        self.layer.reset(1);
        self.layer.needs.push(0);
        self.layer.min_mines.push(0);
        let root = diagram.nodes;
        let first_step = diagram.steps.len();
        diagram.nodes += 1;
        for &group in order {
            self.prepare(group as usize)?;
            self.step(group as usize, diagram, budget)?;
        }
        let steps = first_step..diagram.steps.len();
        diagram.components.push(Component { steps, root, sink: diagram.nodes - 1 });
        Ok(())
    }

    /// Finds the bytes that a group's step touches, and how it changes them.
    fn prepare(&mut self, group: usize) -> Result<(), CountError> {
        self.touched.clear();
        self.changes.clear();
        self.changes.resize(self.layer.words, WordChange::default());
        for clue in self.groups.clues_of(group) {
            let progress = &mut self.progress[clue];
            let mut begin = 0;
            let slot = match progress.slot {
                Some(slot) => slot,
                None => {
                    begin = self.clues.mines_in(clue);
                    if let Some(slot) = self.free_slots.pop() {
                        slot
                    } else {
                        self.slots += 1;
                        self.slots as u16 - 1
                    }
                }
            };
            progress.slot = Some(slot);
            let slot = usize::from(slot);
            if slot / 8 == self.changes.len() {
                self.changes.push(WordChange::default());
            }
            self.changes[slot / 8].begin |= (begin as u64) << (slot % 8 * 8);
            self.changes[slot / 8].per_mine |= 1 << (slot % 8 * 8);
            progress.room -= self.groups.size(group) as u8;
            self.touched.push(TouchedClue { slot, room: progress.room });
        }
        // A finished clue needs nothing in any node, so its byte is zero and can be used again.
        for clue in &self.touched {
            if clue.room == 0 {
                self.free_slots.push(clue.slot as u16);
            }
        }
        if self.slots > MAX_OPEN_CLUES { Err(CountError::OverBudget) } else { Ok(()) }
    }

    /// Adds a group's edges, and moves on to the layer that they lead to.
    fn step(
        &mut self,
        group: usize,
        diagram: &mut Diagram,
        budget: &mut Budget,
    ) -> Result<(), CountError> {
        let size = self.groups.size(group);
        let word =
            |node: &[u64], index: usize| node.get(index).unwrap_or(&0) + self.changes[index].begin;

        let mut edges = 0;
        self.choices.clear();
        for (node, &min_mines) in self.layer.min_mines.iter().enumerate() {
            let node = self.layer.node(node);
            let mut min = 0;
            let mut max = size.min(self.clues.mines - min_mines as usize) as u8;
            for &TouchedClue { slot, room } in &self.touched {
                let need = (word(node, slot / 8) >> (slot % 8 * 8)) as u8;
                min = need.saturating_sub(room).max(min);
                max = need.min(max);
            }
            edges += usize::from((max + 1).saturating_sub(min));
            self.choices.push(min..max + 1);
        }
        if edges == 0 {
            return Err(CountError::Impossible);
        }
        budget.spend(edges * (Budget::STORED + 4 * self.changes.len()))?;

        self.table.clear();
        self.table.resize((2 * edges).next_power_of_two(), 0);
        self.next.reset(self.changes.len());
        let first_edge = diagram.edges.len();
        let first_node = diagram.nodes - self.choices.len();
        for (from, choices) in self.choices.iter().enumerate() {
            let node = self.layer.node(from);
            for mines in u32::from(choices.start)..u32::from(choices.end) {
                for (index, change) in self.changes.iter().enumerate() {
                    self.next.needs.push(word(node, index) - u64::from(mines) * change.per_mine);
                }
                let to = self.next.merge_last(&mut self.table, self.layer.min_mines[from] + mines);
                diagram.edges.push(DiagramEdge {
                    from: (first_node + from) as u32,
                    to: (diagram.nodes + to) as u32,
                    mines,
                });
            }
        }
        diagram.nodes += self.next.min_mines.len();
        diagram.steps.push(DiagramStep { group, size, edges: first_edge..diagram.edges.len() });
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}
