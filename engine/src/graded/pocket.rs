//! Clusters of mines that make a corner hard, whatever lies around them. Where a preset has no
//! room for an evil one, they are whole boards.

use crate::generate::BoardSpec;
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// Lines of a difficulty, a board and, for a whole board, a bitmap of the starts from which it is
/// that hard. The example `pockets` writes it.
const POCKETS: &str = include_str!("pockets.tsv");
/// The ways to order a cube's three axes. With the ways to flip them, they make all its turns and
/// mirror images.
const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A pocket, turned to lie in one of a board's corners.
pub(super) struct CornerPocket {
    /// The pocket's mines, on a grid of its own size.
    cluster: Board,
    /// For each axis of the board, the axis of the cluster that lies along it.
    axes: [usize; 3],
    /// A bit for each axis of the board along which the cluster is mirrored.
    flips: usize,
}

/// The pockets that suit a board and its start, each turned in every way that does.
pub(super) fn known(spec: BoardSpec, logic: Logic) -> Vec<CornerPocket> {
    let grid = spec.grid;
    let axis_orders = if grid.is_layered() { &AXIS_ORDERS[..] } else { &AXIS_ORDERS[..1] };
    let ways_to_flip = if grid.is_layered() { 8 } else { 4 };
    let mut opening = grid.neighbours(spec.start).to_vec();
    opening.push(spec.start);

    let prefix = format!("{logic}\t");
    let mut known = Vec::new();
    for line in POCKETS.lines().filter_map(|line| line.strip_prefix(&prefix)) {
        let mut fields = line.split('\t').filter_map(|field| Board::from_compact(field).ok());
        let Some(cluster) = fields.next() else { continue };
        let starts = fields.next();
        if cluster.grid().shape() != grid.shape()
            || cluster.mine_count() > spec.mines
            || (starts.is_some() && cluster.grid() != grid)
        {
            continue;
        }
        let mines: Vec<Cell> = cluster.mines().collect();
        let starts: Option<Vec<Cell>> = starts.map(|starts| starts.mines().collect());
        for &axes in axis_orders {
            for flips in 0..ways_to_flip {
                let pocket = CornerPocket { cluster: cluster.clone(), axes, flips };
                let suits = match &starts {
                    Some(starts) => pocket.puts_any_on(starts, &[spec.start], grid),
                    None => pocket.fits(grid) && !pocket.puts_any_on(&mines, &opening, grid),
                };
                if suits {
                    known.push(pocket);
                }
            }
        }
    }
    known
}

impl CornerPocket {
    /// Where one of its cells lies on a grid, if it fits.
    fn place(&self, cell: Cell, grid: Grid) -> Option<Cell> {
        let coordinates: [usize; 3] = self.cluster.grid().coordinates(cell).into();
        let sides: [usize; 3] = grid.size().into();
        let along = |axis: usize| {
            let offset = coordinates[self.axes[axis]];
            let is_mirrored = (self.flips >> axis) & 1 == 1;
            if is_mirrored { (sides[axis] - 1).checked_sub(offset) } else { Some(offset) }
        };
        grid.cell(along(0)?, along(1)?, along(2)?)
    }

    /// Whether all of it lies on a grid.
    fn fits(&self, grid: Grid) -> bool {
        self.place(self.cluster.grid().cells() - 1, grid).is_some()
    }

    /// Whether any of these cells of its own lies on one of a grid's `targets`.
    fn puts_any_on(&self, cells: &[Cell], targets: &[Cell], grid: Grid) -> bool {
        cells.iter().filter_map(|&cell| self.place(cell, grid)).any(|cell| targets.contains(&cell))
    }

    /// A board with this in it, and as many mines as `base`. `places` are the cells that may hold
    /// one. `None` if too few of them lie outside the pocket.
    pub fn plant(&self, base: &Board, places: &[u32], rng: &mut Rng) -> Option<Board> {
        let place = |cell| self.place(cell, base.grid());
        let mut corner: Vec<Cell> = (0..self.cluster.grid().cells()).filter_map(place).collect();
        corner.sort_unstable();
        let outside = places
            .iter()
            .map(|&cell| cell as Cell)
            .filter(|cell| corner.binary_search(cell).is_err());
        let (mut mined, mut free): (Vec<Cell>, Vec<Cell>) =
            outside.partition(|&cell| base.is_mine(cell));

        let wanted = base.mine_count() - self.cluster.mine_count();
        let lacking = wanted.saturating_sub(mined.len());
        if lacking > free.len() {
            return None;
        }
        mined.extend(rng.sample(&mut free, lacking));
        // The surplus mines are shuffled to the front, and left out.
        let surplus = mined.len() - wanted;
        rng.sample(&mut mined, surplus);
        let kept = mined[surplus..].iter().copied();
        Some(Board::from_mines(base.grid(), kept.chain(self.cluster.mines().filter_map(place))))
    }
}
