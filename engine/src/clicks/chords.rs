//! The numbers that may be worth chording, and what ties them together.

use super::terrain::Terrain;
use crate::rules::{Cell, Position, Tile};

/// The most ways for a number's chain to split that are looked at before it is just kept.
const SPLITS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Chord {
    pub cell: Cell,
    pub mines: Vec<Cell>,
    pub lones: Vec<Cell>,
    /// The openings that it borders, and [`Chords::OPEN`] if it is open. All the chords at one hub
    /// are in one chain.
    pub hubs: Vec<usize>,
    /// The places of the chords that touch it and share no hub with it.
    pub links: Vec<usize>,
}

pub(super) struct Chords(pub Vec<Chord>);

impl Chord {
    pub fn shares_hub(&self, other: &Self) -> bool {
        self.hubs.iter().any(|hub| other.hubs.contains(hub))
    }
}

impl Chords {
    /// The hub of the numbers that are open already, whose chain needs no click to start it.
    pub const OPEN: usize = 0;

    /// Some shortest solution chords none but these.
    pub fn new(terrain: &Terrain, position: &Position) -> Self {
        let grid = position.grid();
        let mut places = vec![None; grid.cells()];
        let mut all = Vec::new();
        // A zero is worth a chord where a wrong flag has stopped its flood.
        let is_stopped = |cell: Cell| {
            position[cell] == Tile::Open(0) && position.count_around(cell, |it| !it.is_open()) > 0
        };
        for cell in (0..grid.cells()).filter(|&cell| terrain.is_number(cell) || is_stopped(cell)) {
            let openings = terrain.openings_at(cell, position).into_iter().map(|it| it + 1);
            places[cell] = Some(all.len());
            all.push(Chord {
                cell,
                mines: terrain.mines_at(cell, position).collect(),
                lones: terrain.lones_at(cell, position).collect(),
                hubs: openings.chain(position[cell].is_open().then_some(Self::OPEN)).collect(),
                links: Vec::new(),
            });
        }
        for at in 0..all.len() {
            let around = grid.neighbours(all[at].cell).into_iter().filter_map(|cell| places[cell]);
            all[at].links = around.filter(|&other| !all[at].shares_hub(&all[other])).collect();
        }
        let mut chords = Self(all);
        chords.thin(position, places);
        chords
    }

    fn thin(&mut self, position: &Position, mut places: Vec<Option<usize>>) {
        let (grid, mut again) = (position.grid(), true);
        while std::mem::take(&mut again) {
            for at in 0..self.0.len() {
                crate::work::checkpoint_at(at);
                let chord = &self.0[at];
                if places[chord.cell].is_none() {
                    continue;
                }
                let around = |cell| grid.neighbours(cell).into_iter().filter_map(|it| places[it]);
                let own_mines =
                    chord.mines.iter().filter(|&&mine| around(mine).count() == 1).count();
                let mut rivals = around(chord.cell).chain(
                    chord.links.iter().take(1).flat_map(|&link| self.0[link].links.iter().copied()),
                );
                if rivals.any(|other| other != at && self.replaces(other, at))
                    || !self.may_save(chord, 1 + own_mines, &mut Vec::new(), &mut { SPLITS })
                {
                    (places[chord.cell], again) = (None, true);
                    for link in std::mem::take(&mut self.0[at].links) {
                        self.0[link].links.retain(|&other| other != at);
                    }
                }
            }
        }
        let kept = (0..self.0.len()).filter(|&at| places[self.0[at].cell].is_some());
        *self = self.arranged(&Vec::from_iter(kept));
    }

    /// These chords in this order. It must have all that they are linked to.
    pub fn arranged(&self, order: &[usize]) -> Self {
        let mut places = vec![usize::MAX; self.0.len()];
        order.iter().enumerate().for_each(|(place, &at)| places[at] = place);
        let moved = |chord: &Chord| Chord {
            links: chord.links.iter().map(|&link| places[link]).collect(),
            ..chord.clone()
        };
        Self(order.iter().map(|&at| moved(&self.0[at])).collect())
    }

    /// Whether two chords are always in one chain.
    pub fn are_tied(&self, a: usize, b: usize) -> bool {
        self.0[a].links.contains(&b) || self.0[a].shares_hub(&self.0[b])
    }

    /// Whether one chord does all that another does, and needs no other flag.
    fn replaces(&self, better: usize, worse: usize) -> bool {
        let within = |some: &[usize], all: &[usize]| some.iter().all(|it| all.contains(it));
        let (new, old) = (&self.0[better], &self.0[worse]);
        within(&new.mines, &old.mines)
            && within(&old.lones, &new.lones)
            && within(&old.hubs, &new.hubs)
            && old.links.iter().all(|&link| link == better || self.are_tied(better, link))
    }

    /// Whether doing without a chord can take more left clicks than its `price`. Its chain would
    /// fall into one piece for each hub and each of `pieces`, or of more chords after them.
    fn may_save(
        &self,
        chord: &Chord,
        price: usize,
        pieces: &mut Vec<usize>,
        tries: &mut usize,
    ) -> bool {
        let is_left =
            |lone: &&Cell| pieces.iter().all(|&piece| !self.0[piece].lones.contains(lone));
        let clicks = chord.hubs.len() + pieces.len() + chord.lones.iter().filter(is_left).count();
        *tries = tries.saturating_sub(1);
        // The chain had one of those clicks before.
        if clicks > price + 1 || *tries == 0 {
            return true;
        }
        chord.links.iter().any(|&link| {
            if pieces.iter().any(|&piece| piece >= link || self.are_tied(piece, link)) {
                return false;
            }
            pieces.push(link);
            let saves = self.may_save(chord, price, pieces, tries);
            pieces.pop();
            saves
        })
    }
}
