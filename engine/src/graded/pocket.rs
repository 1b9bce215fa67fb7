//! Clusters of mines that make a corner hard, whatever lies around them. Where a preset has no
//! room for an evil one, they are whole boards.

use crate::generate::Order;
use crate::random::Rng;
use crate::rules::{Cell, Layout, Logic};

/// Lines of a difficulty and a small layout. The example `pockets` writes it.
const POCKETS: &str = include_str!("pockets.tsv");

/// Those that fit a board.
pub(super) fn known(Order { grid, mines, .. }: Order, logic: Logic) -> Vec<Layout> {
    let name = format!("{logic}\t");
    let pockets = POCKETS.lines().filter_map(|line| line.strip_prefix(&name)?.parse().ok());
    let fits = |pocket: &Layout| {
        let own = pocket.grid();
        own.shape() == grid.shape()
            && pocket.mines() <= mines
            && grid.cell(own.width() - 1, own.height() - 1, own.layers() - 1).is_some()
    };
    pockets.filter(fits).collect()
}

/// A layout with a pocket in one of its corners, and as many mines as before. `places` are the
/// cells that may hold one, ascending.
pub(super) fn plant(
    base: &Layout,
    pocket: &Layout,
    places: &[u32],
    rng: &mut Rng,
) -> Option<Layout> {
    let (grid, own) = (base.grid(), pocket.grid());
    let flips = [(); 3].map(|()| rng.below(2) == 1);
    let place = |cell: Cell| {
        let (column, row, layer) = own.coordinates(cell);
        let along =
            |axis: usize, at: usize, side: usize| if flips[axis] { side - 1 - at } else { at };
        grid.cell(
            along(0, column, grid.width()),
            along(1, row, grid.height()),
            along(2, layer, grid.layers()),
        )
    };
    let planted: Vec<Cell> = pocket.mine_cells().map(place).collect::<Option<_>>()?;
    planted.iter().try_for_each(|&cell| places.binary_search(&(cell as u32)).ok().map(drop))?;
    let mut corner: Vec<Cell> = (0..own.cells()).filter_map(place).collect();
    corner.sort_unstable();

    let outside =
        places.iter().map(|&cell| cell as Cell).filter(|cell| corner.binary_search(cell).is_err());
    let (mut mined, mut free): (Vec<Cell>, Vec<Cell>) =
        outside.partition(|&cell| base.is_mine(cell));
    let wanted = base.mines() - planted.len();
    let lacking =
        Some(wanted.saturating_sub(mined.len())).filter(|&lacking| lacking <= free.len())?;
    mined.extend(rng.sample(&mut free, lacking));
    let spare = mined.len() - wanted;
    rng.sample(&mut mined, spare);
    Some(Layout::new(grid, mined[spare..].iter().copied().chain(planted)))
}
