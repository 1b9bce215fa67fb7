//! Where the network looks: at the unfinished part of a small board, and at a large one through
//! windows on its frontier, each only when it has changed.

use std::ops::Range;

use flagstone_engine::rules::Shape;

use crate::network::Network;
use crate::plane::{COVERED, MARKED, Plane, ZERO};
use crate::sheet::{Opinion, Sheet};

/// The most places of a flat board that is taken whole.
const WHOLE: usize = 64 * 64;
/// The side of the tiles that a larger one is cut into.
const TILE: usize = 48;
/// How far a window reaches beyond the places that it judges.
const MARGIN: usize = 8;

/// Rows and columns.
type Area = [Range<usize>; 2];

struct Window {
    judged: Area,
    codes: Vec<i32>,
    density: f32,
    turns: usize,
    opinions: Vec<Opinion>,
}

pub struct Sight {
    network: Network,
    plane: Plane,
    /// The last look at each tile.
    windows: Vec<Option<Window>>,
}

impl Sight {
    pub fn new(plane: Plane) -> Self {
        let tiles = plane.height().div_ceil(TILE) * plane.width().div_ceil(TILE);
        let windows = std::iter::repeat_with(|| None).take(tiles).collect();
        Self { network: Network::new(plane.0.shape()), plane, windows }
    }

    /// An opinion of each place of a board. A `careful` look takes longer.
    pub fn look(&mut self, board: &Sheet, careful: bool) -> Vec<Opinion> {
        let turns = match board.codes.len() {
            _ if !careful => 1,
            ..=1024 => 4,
            _ => 2,
        };
        if self.plane.0.is_layered() {
            self.network.look(board, turns)
        } else if board.codes.len() <= WHOLE {
            self.look_at_rest(board, turns)
        } else {
            self.look_through_windows(board, turns)
        }
    }

    /// Leaves out the rows and columns that are finished. They are only numbers and marks.
    fn look_at_rest(&self, board: &Sheet, turns: usize) -> Vec<Opinion> {
        let (width, mut opinions) =
            (self.plane.width(), vec![Opinion::default(); board.codes.len()]);
        let covered = (0..board.codes.len()).filter(|&place| board.codes[place] == COVERED);
        if let Some(area) = bounds(covered.map(|place| (place / width, place % width))) {
            let area = self.widen(&area, 2);
            let found = self.network.look(&self.trim(board, &area), turns);
            for ((row, column), opinion) in places(&area).zip(found) {
                opinions[row * width + column] = opinion;
            }
        }
        opinions
    }

    /// A smaller board with the same covered cells. The marks outside it go out of its counts too.
    fn trim(&self, board: &Sheet, area: &Area) -> Sheet {
        let code = |(row, column): (usize, usize)| board.codes[row * self.plane.width() + column];
        let is_lost = |&(row, column): &(usize, usize)| {
            !(area[0].contains(&row) && area[1].contains(&column)) && code((row, column)) == MARKED
        };
        let is_hex = self.plane.0.shape() == Shape::Hex;
        let trimmed = |(row, column): (usize, usize)| match code((row, column)) {
            number if number > ZERO => {
                let around = self.widen(&[row..row + 1, column..column + 1], 1);
                let touches = |&(y, x): &(usize, usize)| !is_hex || y + column != row + x;
                ZERO.max(number - places(&around).filter(touches).filter(is_lost).count() as i32)
            }
            other => other,
        };
        let lost = places(&[0..self.plane.height(), 0..self.plane.width()]).filter(is_lost).count();
        Sheet {
            codes: places(area).map(trimmed).collect(),
            shape: [1, area[0].len(), area[1].len()],
            mines: board.mines - lost as f32,
            ..*board
        }
    }

    fn look_through_windows(&mut self, board: &Sheet, turns: usize) -> Vec<Opinion> {
        let count = |code| board.codes.iter().filter(|&&it| it == code).count() as f32;
        let density = ((board.mines - count(MARKED)) / count(COVERED).max(1.0)).clamp(0.0, 1.0);
        // Where no window looks, one cell is like another, and never the first choice.
        let unseen = Opinion { log_odds: (density / (1.0 - density)).ln(), preference: f32::MIN };
        let mut opinions = vec![unseen; board.codes.len()];
        let width = self.plane.width();
        for tile in 0..self.windows.len() {
            let Some(judged) = self.frontier(&board.codes, tile) else { continue };
            let seen = self.widen(&judged, MARGIN);
            let sheet = self.cut(board, &seen, density);
            let stands = |old: &Window| {
                (&old.judged, &old.codes) == (&judged, &sheet.codes)
                    && old.turns >= turns
                    && (old.density - density).abs() < 0.005
            };
            let window = self.windows[tile].take().filter(stands).unwrap_or_else(|| {
                let opinions = self.network.look(&sheet, turns);
                Window { judged: judged.clone(), codes: sheet.codes, density, turns, opinions }
            });
            for (row, column) in places(&judged) {
                let within = (row - seen[0].start) * seen[1].len() + column - seen[1].start;
                opinions[row * width + column] = window.opinions[within];
            }
            self.windows[tile] = Some(window);
        }
        opinions
    }

    fn widen(&self, [rows, columns]: &Area, by: usize) -> Area {
        [(rows, self.plane.height()), (columns, self.plane.width())]
            .map(|(span, side)| span.start.saturating_sub(by)..side.min(span.end + by))
    }

    /// The part of a tile around its covered cells that are beside a number or in a corner.
    fn frontier(&self, codes: &[i32], tile: usize) -> Option<Area> {
        flagstone_engine::work::checkpoint();
        let (plane, width) = (self.plane, self.plane.width());
        let (top, left) = (tile / width.div_ceil(TILE) * TILE, tile % width.div_ceil(TILE) * TILE);
        let tile = self.widen(&[top..top + TILE, left..left + TILE], 0);
        let (across, cells) = (plane.0.width(), plane.0.cells());
        let corners = [0, across - 1, cells - across, cells - 1].map(|cell| plane.place(cell));
        let matters = |&(row, column): &(usize, usize)| {
            let around = self.widen(&[row..row + 1, column..column + 1], 1);
            codes[row * width + column] == COVERED
                && (corners.contains(&(row * width + column))
                    || places(&around).any(|(row, column)| codes[row * width + column] >= ZERO))
        };
        let around = self.widen(&bounds(places(&tile).filter(matters))?, 3);
        Some(
            [0, 1].map(|at| around[at].start.max(tile[at].start)..around[at].end.min(tile[at].end)),
        )
    }

    /// A part of a board. A number at a cut edge counts mines that are out of sight, so it is hidden.
    fn cut(&self, board: &Sheet, area: &Area, density: f32) -> Sheet {
        let code = |(row, column): (usize, usize)| {
            let around = self.widen(&[row..row + 1, column..column + 1], 1);
            let is_cut =
                (0..2).any(|at| around[at].start < area[at].start || around[at].end > area[at].end);
            match board.codes[row * self.plane.width() + column] {
                code if code > ZERO && is_cut => COVERED,
                code => code,
            }
        };
        let codes: Vec<i32> = places(area).map(code).collect();
        let count = |code| codes.iter().filter(|&&it| it == code).count() as f32;
        let mines = count(MARKED) + density * count(COVERED);
        let shape = [1, area[0].len(), area[1].len()];
        Sheet { codes, shape, mines, promised: board.promised, whole: false }
    }
}

/// The least area that holds some places.
fn bounds(places: impl Iterator<Item = (usize, usize)>) -> Option<Area> {
    let span = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    let spots = places.map(|(row, column)| [row..row + 1, column..column + 1]);
    spots.reduce(|a, b| [0, 1].map(|at| span(&a[at], &b[at])))
}

fn places([rows, columns]: &Area) -> impl Iterator<Item = (usize, usize)> {
    rows.clone().flat_map(move |row| columns.clone().map(move |column| (row, column)))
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
            let (plane, area) = (Plane(grid), [2..7, 5..10]);
            let layout = uniform(grid, 40, 0, Rule::Classic, &mut Rng::new(1));
            let tile = |cell| match layout.is_mine(cell) {
                true => Tile::Flag,
                false => Tile::Open(layout.mines_around(cell)),
            };
            let position = Position::with_mines(grid, 40, (0..grid.cells()).map(tile).collect());
            let marked: Vec<bool> = (0..grid.cells()).map(|cell| layout.is_mine(cell)).collect();
            let codes = plane.codes(&position, &marked);
            let board =
                Sheet { codes, shape: plane.shape(), mines: 40.0, promised: false, whole: true };

            let part = Sight::new(plane).trim(&board, &area);

            let inside: Vec<usize> = places(&area).map(|(y, x)| y * plane.width() + x).collect();
            let is_kept = |&cell: &usize| marked[cell] && inside.contains(&plane.place(cell));
            let expected = plane.spread(0, |cell| match marked[cell] {
                true => MARKED,
                false => ZERO + grid.neighbours(cell).into_iter().filter(is_kept).count() as i32,
            });
            assert_eq!(part.codes, Vec::from_iter(inside.iter().map(|&place| expected[place])));
            assert_eq!(part.mines as usize, (0..grid.cells()).filter(is_kept).count());
        }
    }
}
