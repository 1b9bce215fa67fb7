//! The numbers that may be worth chording, and what ties them together.
//!
//! Chords that open one another form a *chain*, which needs one left click to start it. Two chords
//! are in one chain if they touch, or if they border the same *hub*, which is an opening.

use super::terrain::Terrain;
use crate::rules::{Cell, Grid, Position, Tile};

/// The most ways for a number's chain to split that are looked at before the number is just kept.
const MAX_SPLITS: usize = 200;

/// The hub of the numbers that are open already, whose chain needs no click to start it. The
/// openings' hubs follow it.
const OPEN_HUB: usize = 0;

/// A number that could be chorded.
#[derive(Clone, Debug, Default)]
pub(super) struct Chord {
    pub cell: Cell,
    /// The mines that it needs flagged.
    pub mines: Vec<Cell>,
    /// The lone numbers that are open once it has been made.
    pub lones: Vec<Cell>,
    /// The openings that it borders, and [`OPEN_HUB`] if it is open.
    pub hubs: Vec<usize>,
    /// The indices of the chords that touch it and share no hub with it.
    pub links: Vec<usize>,
}

impl Chord {
    fn new(terrain: &Terrain, position: &Position, cell: Cell) -> Self {
        let openings = terrain.openings_at(cell, position);
        let mut hubs: Vec<usize> = openings.iter().map(|opening| opening + 1).collect();
        if position[cell].is_open() {
            hubs.push(OPEN_HUB);
        }
        Self {
            cell,
            mines: terrain.mines_at(cell, position).collect(),
            lones: terrain.lones_at(cell, position).collect(),
            hubs,
            links: Vec::new(),
        }
    }

    /// Its mines and its lone numbers.
    pub fn touched_cells(&self) -> impl Iterator<Item = Cell> {
        self.mines.iter().chain(&self.lones).copied()
    }

    fn shares_hub(&self, other: &Self) -> bool {
        self.hubs.iter().any(|hub| other.hubs.contains(hub))
    }
}

/// Chords, which know each other by their indices.
pub(super) struct Chords {
    pub list: Vec<Chord>,
}

impl Chords {
    /// The chords that are worth a thought. Some shortest solution chords none but these.
    pub fn new(terrain: &Terrain, position: &Position) -> Self {
        let grid = position.grid();
        // A zero is worth a chord where a wrong flag has stopped its flood.
        let is_stopped_zero = |cell: Cell| {
            position[cell] == Tile::Open(0)
                && position.count_around(cell, |tile| !tile.is_open()) > 0
        };
        let mut index_of = vec![None; grid.cells()];
        let mut list = Vec::new();
        for cell in
            (0..grid.cells()).filter(|&cell| terrain.is_number(cell) || is_stopped_zero(cell))
        {
            index_of[cell] = Some(list.len());
            list.push(Chord::new(terrain, position, cell));
        }
        for index in 0..list.len() {
            let around = chords_around(grid, &index_of, list[index].cell);
            list[index].links =
                around.filter(|&other| !list[index].shares_hub(&list[other])).collect();
        }
        Self { list }.without_needless(grid, index_of)
    }

    /// Drops needless chords, until dropping one makes no other needless. `index_of` has each
    /// cell's chord.
    fn without_needless(mut self, grid: Grid, mut index_of: Vec<Option<usize>>) -> Self {
        let mut has_dropped = true;
        while has_dropped {
            has_dropped = false;
            for index in 0..self.list.len() {
                crate::work::checkpoint_at(index);
                let cell = self.list[index].cell;
                if index_of[cell].is_some() && self.is_needless(index, grid, &index_of) {
                    index_of[cell] = None;
                    has_dropped = true;
                    for link in std::mem::take(&mut self.list[index].links) {
                        self.list[link].links.retain(|&other| other != index);
                    }
                }
            }
        }
        let kept: Vec<usize> = index_of.into_iter().flatten().collect();
        self.arranged(&kept)
    }

    /// Whether another chord replaces this one, or it can never save the clicks that it costs.
    fn is_needless(&self, index: usize, grid: Grid, index_of: &[Option<usize>]) -> bool {
        let chord = &self.list[index];
        let around = |cell| chords_around(grid, index_of, cell);
        let is_better = |other: usize| other != index && self.replaces(other, index);
        if around(chord.cell).any(is_better) {
            return true;
        }
        // A chord that replaces it is tied to all of its links, so looking around one will do.
        if let Some(&link) = chord.links.first()
            && self.list[link].links.iter().copied().any(is_better)
        {
            return true;
        }
        let own_mines = chord.mines.iter().filter(|&&mine| around(mine).count() == 1).count();
        let mut tries_left = MAX_SPLITS;
        !self.may_save(chord, 1 + own_mines, &mut Vec::new(), &mut tries_left)
    }

    /// The chords with these indices, in this order. They must include all that they are linked to.
    pub fn arranged(&self, order: &[usize]) -> Self {
        let mut new_index = vec![usize::MAX; self.list.len()];
        for (new, &old) in order.iter().enumerate() {
            new_index[old] = new;
        }
        let mut list: Vec<Chord> = order.iter().map(|&old| self.list[old].clone()).collect();
        for chord in &mut list {
            for link in &mut chord.links {
                *link = new_index[*link];
            }
        }
        Self { list }
    }

    /// Whether two chords are always in one chain.
    pub fn are_tied(&self, first: usize, second: usize) -> bool {
        self.list[first].links.contains(&second) || self.list[first].shares_hub(&self.list[second])
    }

    /// Whether one chord does all that another does, and needs no other flag.
    fn replaces(&self, better: usize, worse: usize) -> bool {
        let is_subset = |some: &[usize], all: &[usize]| some.iter().all(|item| all.contains(item));
        let new = &self.list[better];
        let old = &self.list[worse];
        is_subset(&new.mines, &old.mines)
            && is_subset(&old.lones, &new.lones)
            && is_subset(&old.hubs, &new.hubs)
            && old.links.iter().all(|&link| link == better || self.are_tied(better, link))
    }

    /// Whether doing without a chord can take more left clicks than its `price`.
    ///
    /// Without it, its chain would fall into one piece for each hub and one for each linked chord
    /// in `pieces`. This tries those, and then each way to add later links that are not tied to
    /// them.
    fn may_save(
        &self,
        chord: &Chord,
        price: usize,
        pieces: &mut Vec<usize>,
        tries_left: &mut usize,
    ) -> bool {
        let stays_covered =
            |lone: &&Cell| pieces.iter().all(|&piece| !self.list[piece].lones.contains(lone));
        let lones = chord.lones.iter().filter(stays_covered).count();
        let clicks = chord.hubs.len() + pieces.len() + lones;
        *tries_left = tries_left.saturating_sub(1);
        // The whole chain needed one of those clicks too.
        if clicks > price + 1 || *tries_left == 0 {
            return true;
        }
        for &link in &chord.links {
            if pieces.iter().any(|&piece| piece >= link || self.are_tied(piece, link)) {
                continue;
            }
            pieces.push(link);
            let saves = self.may_save(chord, price, pieces, tries_left);
            pieces.pop();
            if saves {
                return true;
            }
        }
        false
    }
}

/// The indices of the chords on a cell's neighbours.
fn chords_around(
    grid: Grid,
    index_of: &[Option<usize>],
    cell: Cell,
) -> impl Iterator<Item = usize> + use<'_> {
    grid.neighbours(cell).into_iter().filter_map(|other| index_of[other])
}
