//! Clusters of mines that make a corner hard, whatever lies around them. Where a preset has no
//! room for an evil one, they are whole boards.

use crate::generate::Order;
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// Lines of a difficulty, a layout and, for a whole board, a bitmap of the starts from which it is that
/// hard. The example `pockets` writes it.
const POCKETS: &str = include_str!("pockets.tsv");
/// The turns and mirror images of a cube, each way to order three axes with each way to flip them.
const AXES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const FLIPS: usize = 8;

/// One in one of a board's corners.
pub(super) struct Pocket {
    layout: Board,
    axes: [usize; 3],
    flips: usize,
}

/// Those that suit a board and its start, each in every way that it does.
pub(super) fn known(Order { grid, mines, start }: Order, logic: Logic) -> Vec<Pocket> {
    let (name, near, mut known) = (format!("{logic}\t"), grid.neighbours(start), Vec::new());
    let (orders, flips) = if grid.is_layered() { (AXES.len(), FLIPS) } else { (1, FLIPS / 2) };
    for line in POCKETS.lines().filter_map(|line| line.strip_prefix(&name)) {
        let mut fields = line.split('\t').filter_map(|field| Board::from_compact(field).ok());
        let (Some(layout), starts) = (fields.next(), fields.next()) else { continue };
        let own = layout.grid();
        if own.shape() != grid.shape()
            || layout.mine_count() > mines
            || starts.is_some() && own != grid
        {
            continue;
        }
        let mined = Vec::from_iter(layout.mines());
        let starts = starts.map(|starts| Vec::from_iter(starts.mines()));
        for (&axes, flips) in
            AXES[..orders].iter().flat_map(|axes| (0..flips).map(move |flips| (axes, flips)))
        {
            let pocket = Pocket { layout: layout.clone(), axes, flips };
            let place = |&cell: &Cell| pocket.place(cell, grid);
            let suits = match &starts {
                Some(starts) => starts.iter().any(|cell| place(cell) == Some(start)),
                None => {
                    place(&(own.cells() - 1)).is_some()
                        && mined
                            .iter()
                            .filter_map(place)
                            .all(|cell| cell != start && !near.contains(&cell))
                }
            };
            known.extend(suits.then_some(pocket));
        }
    }
    known
}

impl Pocket {
    /// Where one of its cells lies on a board, if it fits.
    fn place(&self, cell: Cell, grid: Grid) -> Option<Cell> {
        let (at, sides) = (
            <[usize; 3]>::from(self.layout.grid().coordinates(cell)),
            [grid.width(), grid.height(), grid.layers()],
        );
        let along = |axis: usize| match (at[self.axes[axis]], self.flips >> axis & 1) {
            (at, 0) => Some(at),
            (at, _) => (sides[axis] - 1).checked_sub(at),
        };
        grid.cell(along(0)?, along(1)?, along(2)?)
    }

    /// A layout with this in it, and as many mines as before. `places` are the cells that may hold one.
    pub fn plant(&self, base: &Board, places: &[u32], rng: &mut Rng) -> Option<Board> {
        let place = |cell| self.place(cell, base.grid());
        let mut corner: Vec<Cell> = (0..self.layout.grid().cells()).filter_map(place).collect();
        corner.sort_unstable();
        let outside = places
            .iter()
            .map(|&cell| cell as Cell)
            .filter(|cell| corner.binary_search(cell).is_err());
        let (mut mined, mut free): (Vec<Cell>, Vec<Cell>) =
            outside.partition(|&cell| base.is_mine(cell));

        let wanted = base.mine_count() - self.layout.mine_count();
        let lacking =
            Some(wanted.saturating_sub(mined.len())).filter(|&lacking| lacking <= free.len())?;
        mined.extend(rng.sample(&mut free, lacking));
        let spare = mined.len() - wanted;
        rng.sample(&mut mined, spare);
        Some(Board::from_mines(
            base.grid(),
            mined[spare..].iter().copied().chain(self.layout.mines().filter_map(place)),
        ))
    }
}
