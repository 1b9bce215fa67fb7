//! Where the network looks: at the unfinished part of a small board, and at a large one through
//! windows on its frontier, each only when it has changed.

use std::ops::Range;

use flagstone_engine::rules::Shape;

use crate::network::Network;
use crate::plane::{COVERED, MARKED, Plane, ZERO};
use crate::sheet::{Opinion, Sheet};

/// A flat board of up to this many places is taken whole.
const MAX_WHOLE_PLACES: usize = 64 * 64;
/// The side of the tiles that a larger board is cut into.
const TILE_SIDE: usize = 48;
/// How far a window reaches beyond the places that it judges.
const MARGIN: usize = 8;

/// How hard the network looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One pass.
    Quick,
    /// The mean of several passes, which takes longer.
    Careful,
}

/// A rectangle of places.
#[derive(Clone, PartialEq, Eq)]
struct Area {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Area {
    fn single(row: usize, column: usize) -> Self {
        Self { rows: row..row + 1, columns: column..column + 1 }
    }

    /// The smallest area that holds some places, given by row and column.
    fn bounding(places: impl Iterator<Item = (usize, usize)>) -> Option<Self> {
        places.map(|(row, column)| Self::single(row, column)).reduce(|all, one| all.union(&one))
    }

    /// The smallest area that holds both.
    fn union(&self, other: &Self) -> Self {
        let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: join(&self.rows, &other.rows), columns: join(&self.columns, &other.columns) }
    }

    fn intersection(&self, other: &Self) -> Self {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { rows: meet(&self.rows, &other.rows), columns: meet(&self.columns, &other.columns) }
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// The row and column of each place, in reading order.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }

    /// The index of a place among [`Self::places`].
    fn index_of(&self, row: usize, column: usize) -> usize {
        (row - self.rows.start) * self.columns.len() + column - self.columns.start
    }

    /// The layers, rows and columns of a sheet of this area.
    fn shape(&self) -> [usize; 3] {
        [1, self.rows.len(), self.columns.len()]
    }
}

/// One look at a tile, kept with all that it depended on.
struct Window {
    /// The places that its opinions are used for. It also sees a [`MARGIN`] around them.
    judged: Area,
    codes: Vec<i32>,
    density: f32,
    passes: usize,
    opinions: Vec<Opinion>,
}

/// Shows the network the parts of a board that matter.
pub struct Attention {
    network: Network,
    plane: Plane,
    /// The last look at each tile.
    windows: Vec<Option<Window>>,
}

impl Attention {
    pub fn new(plane: Plane) -> Self {
        let tiles = plane.height().div_ceil(TILE_SIDE) * plane.width().div_ceil(TILE_SIDE);
        let windows = std::iter::repeat_with(|| None).take(tiles).collect();
        Self { network: Network::new(plane.0.shape()), plane, windows }
    }

    /// An opinion of each place of a whole board.
    pub fn look(&mut self, sheet: &Sheet, effort: Effort) -> Vec<Opinion> {
        let passes = match effort {
            Effort::Quick => 1,
            Effort::Careful if sheet.codes.len() <= 1024 => 4,
            Effort::Careful => 2,
        };
        if self.plane.0.is_layered() {
            self.network.look(sheet, passes)
        } else if self.uses_windows() {
            self.look_through_windows(sheet, passes)
        } else {
            self.look_at_unfinished(sheet, passes)
        }
    }

    /// Whether the board is too large to be taken whole.
    pub fn uses_windows(&self) -> bool {
        !self.plane.0.is_layered() && self.plane.height() * self.plane.width() > MAX_WHOLE_PLACES
    }

    /// Leaves out the rows and columns that are finished. They are only numbers and marks.
    fn look_at_unfinished(&self, sheet: &Sheet, passes: usize) -> Vec<Opinion> {
        let width = self.plane.width();
        let mut opinions = vec![Opinion::default(); sheet.codes.len()];
        let covered = (0..sheet.codes.len()).filter(|&place| sheet.codes[place] == COVERED);
        if let Some(area) = Area::bounding(covered.map(|place| (place / width, place % width))) {
            let area = self.widen(&area, 2);
            let found = self.network.look(&self.trim(sheet, &area), passes);
            for ((row, column), opinion) in area.places().zip(found) {
                opinions[row * width + column] = opinion;
            }
        }
        opinions
    }

    /// A smaller board with the same covered cells. The marks outside it are taken off its numbers
    /// and its mine count.
    fn trim(&self, sheet: &Sheet, area: &Area) -> Sheet {
        let width = self.plane.width();
        let is_hex = self.plane.0.shape() == Shape::Hex;
        let is_lost_mark = |&(row, column): &(usize, usize)| {
            !area.contains(row, column) && sheet.codes[row * width + column] == MARKED
        };
        let mut codes = Vec::with_capacity(area.shape().iter().product());
        for (row, column) in area.places() {
            let mut code = sheet.codes[row * width + column];
            if code > ZERO {
                // A hexagon does not touch the two places on its falling diagonal.
                let touches = |&(y, x): &(usize, usize)| !is_hex || y + column != row + x;
                let lost =
                    self.around(row, column).places().filter(touches).filter(is_lost_mark).count();
                code = ZERO.max(code - lost as i32);
            }
            codes.push(code);
        }
        let lost = self.whole().places().filter(is_lost_mark).count();
        Sheet { codes, shape: area.shape(), mines: sheet.mines - lost as f32, ..*sheet }
    }

    fn look_through_windows(&mut self, sheet: &Sheet, passes: usize) -> Vec<Opinion> {
        let mines_left = sheet.mines - count(&sheet.codes, MARKED);
        let density = (mines_left / count(&sheet.codes, COVERED).max(1.0)).clamp(0.0, 1.0);
        // Where no window looks, one cell is like another, and never the first choice.
        let unseen = Opinion { log_odds: (density / (1.0 - density)).ln(), preference: f32::MIN };
        let mut opinions = vec![unseen; sheet.codes.len()];
        let width = self.plane.width();
        for tile in 0..self.windows.len() {
            let Some(judged) = self.frontier(&sheet.codes, tile) else { continue };
            let seen = self.widen(&judged, MARGIN);
            let part = self.cut(sheet, &seen, density);
            let is_current = |old: &Window| {
                old.judged == judged
                    && old.codes == part.codes
                    && old.passes >= passes
                    && (old.density - density).abs() < 0.005
            };
            let window = match self.windows[tile].take() {
                Some(old) if is_current(&old) => old,
                _ => {
                    let opinions = self.network.look(&part, passes);
                    Window { judged, codes: part.codes, density, passes, opinions }
                }
            };
            for (row, column) in window.judged.places() {
                opinions[row * width + column] = window.opinions[seen.index_of(row, column)];
            }
            self.windows[tile] = Some(window);
        }
        opinions
    }

    fn whole(&self) -> Area {
        Area { rows: 0..self.plane.height(), columns: 0..self.plane.width() }
    }

    /// An area with a margin around it, as far as the board goes.
    fn widen(&self, area: &Area, margin: usize) -> Area {
        let grow = |span: &Range<usize>| span.start.saturating_sub(margin)..span.end + margin;
        Area { rows: grow(&area.rows), columns: grow(&area.columns) }.intersection(&self.whole())
    }

    /// A place and those next to it.
    fn around(&self, row: usize, column: usize) -> Area {
        self.widen(&Area::single(row, column), 1)
    }

    /// The area of the tile with this index.
    fn tile(&self, index: usize) -> Area {
        let tiles_across = self.plane.width().div_ceil(TILE_SIDE);
        let top = index / tiles_across * TILE_SIDE;
        let left = index % tiles_across * TILE_SIDE;
        Area { rows: top..top + TILE_SIDE, columns: left..left + TILE_SIDE }
            .intersection(&self.whole())
    }

    /// The part of a tile around its covered cells that are beside a number or in a corner.
    fn frontier(&self, codes: &[i32], tile: usize) -> Option<Area> {
        flagstone_engine::work::checkpoint();
        let width = self.plane.width();
        let grid = self.plane.0;
        let corners = [0, grid.width() - 1, grid.cells() - grid.width(), grid.cells() - 1]
            .map(|cell| self.plane.place(cell));
        let is_open = |(row, column): (usize, usize)| codes[row * width + column] >= ZERO;
        let matters = |&(row, column): &(usize, usize)| {
            let place = row * width + column;
            codes[place] == COVERED
                && (corners.contains(&place) || self.around(row, column).places().any(is_open))
        };
        let tile = self.tile(tile);
        let frontier = Area::bounding(tile.places().filter(matters))?;
        Some(self.widen(&frontier, 3).intersection(&tile))
    }

    /// A part of a board. A number at a cut edge counts mines that are out of sight, so it is
    /// hidden.
    fn cut(&self, sheet: &Sheet, area: &Area, density: f32) -> Sheet {
        let mut codes = Vec::with_capacity(area.shape().iter().product());
        for (row, column) in area.places() {
            let code = sheet.codes[row * self.plane.width() + column];
            let is_hidden = code > ZERO && area.union(&self.around(row, column)) != *area;
            codes.push(if is_hidden { COVERED } else { code });
        }
        let mines = count(&codes, MARKED) + density * count(&codes, COVERED);
        Sheet { codes, shape: area.shape(), mines, promised: sheet.promised, whole: false }
    }
}

/// How many places have a code.
fn count(codes: &[i32], wanted: i32) -> f32 {
    codes.iter().filter(|&&code| code == wanted).count() as f32
}

#[cfg(test)]
mod tests {
    use flagstone_engine::generate::{Rule, uniform};
    use flagstone_engine::random::Rng;
    use flagstone_engine::rules::{Grid, Position, Tile};

    use super::*;

    #[test]
    fn a_trimmed_board_counts_only_the_marks_that_are_left_on_it() {
        for grid in ["square-12x9", "hex-12x9"] {
            let grid: Grid = grid.parse().unwrap();
            let plane = Plane(grid);
            let area = Area { rows: 2..7, columns: 5..10 };
            let board = uniform(grid, 40, 0, Rule::Classic, &mut Rng::new(1));
            let tile = |cell| {
                if board.is_mine(cell) { Tile::Flag } else { Tile::Open(board.mines_around(cell)) }
            };
            let position = Position::with_mines(grid, 40, (0..grid.cells()).map(tile).collect());
            let marked: Vec<bool> = (0..grid.cells()).map(|cell| board.is_mine(cell)).collect();
            let codes = plane.codes(&position, &marked);
            let sheet =
                Sheet { codes, shape: plane.shape(), mines: 40.0, promised: false, whole: true };

            let part = Attention::new(plane).trim(&sheet, &area);

            let inside: Vec<usize> = area.places().map(|(y, x)| y * plane.width() + x).collect();
            let is_kept = |&cell: &usize| marked[cell] && inside.contains(&plane.place(cell));
            let expected = plane.spread(0, |cell| {
                let kept = grid.neighbours(cell).into_iter().filter(is_kept).count();
                if marked[cell] { MARKED } else { ZERO + kept as i32 }
            });
            let expected: Vec<i32> = inside.iter().map(|&place| expected[place]).collect();
            assert_eq!(part.codes, expected);
            assert_eq!(part.mines as usize, (0..grid.cells()).filter(is_kept).count());
        }
    }
}
