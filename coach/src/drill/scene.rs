//! A layout and the cells that have been opened on it, which is all that a drill is made from.

use super::Topic;
use flagstone_engine::logic::{Prover, Technique};
use flagstone_engine::proof::Pattern;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Minefield, Position, Shape};

/// Column, row and layer.
pub(super) type Place = [usize; 3];

#[derive(Clone)]
pub(super) struct Scene {
    pub layout: Board,
    /// There is at least one.
    pub opened: Vec<Cell>,
}

pub(super) fn sides(grid: Grid) -> Place {
    [grid.width(), grid.height(), grid.layers()]
}

impl Scene {
    pub fn of(layout: &Board, position: &Position) -> Self {
        let opened = (0..layout.grid().cells()).filter(|&cell| position[cell].is_open());
        Self { layout: layout.clone(), opened: opened.collect() }
    }

    /// The position once every move that is easier than a topic has been made.
    pub fn played_up_to(&self, topic: Topic) -> Position {
        let ceiling = match topic {
            Topic::Guess => Technique::Chain,
            Topic::Pattern(pattern) => match pattern.technique() {
                Technique::OneNumber => return self.flooded(pattern == Pattern::B2),
                Technique::TwoNumbers => Technique::OneNumber,
                Technique::Chain => Technique::TwoNumbers,
                Technique::MineCount => Technique::Chain,
            },
        };
        self.played(ceiling)
    }

    /// The position once every move up to a technique has been made.
    pub fn played(&self, ceiling: Technique) -> Position {
        let mut prover = Prover::new(self.layout.grid(), i64::MAX);
        prover.allow(ceiling);
        prover.begin(&self.layout, self.opened[0]);
        self.opened.iter().for_each(|&cell| prover.decide(cell));
        prover.deduce();
        prover.position(&self.layout)
    }

    /// The position with no more moves made, but for flags on the mines that one number shows.
    pub fn flooded(&self, flags: bool) -> Position {
        let mut board = Minefield::with_layout(self.layout.clone());
        let opened: Vec<Cell> =
            self.opened.iter().flat_map(|&cell| board.apply(Action::Reveal, cell)).collect();
        if flags {
            board.auto_flag(&opened);
        }
        board.position().clone()
    }

    /// A scene of other `sides`, in which each cell is what this one has at `source` of its place,
    /// and where each of this one's cells has gone. `None` if nothing is open in it.
    pub fn mapped(
        &self,
        [width, height, layers]: Place,
        source: impl Fn(Place) -> Place,
    ) -> Option<(Self, Vec<Option<Cell>>)> {
        let old = self.layout.grid();
        let grid = Grid::new(old.shape(), width, height, layers).ok()?;
        let mut moved = vec![None; old.cells()];
        for cell in 0..grid.cells() {
            let [column, row, layer] = source(grid.coordinates(cell).into());
            moved[old.cell(column, row, layer)?] = Some(cell);
        }
        let layout = Board::from_mines(grid, self.layout.mines().filter_map(|cell| moved[cell]));
        let opened: Vec<Cell> = self.opened.iter().filter_map(|&cell| moved[cell]).collect();
        (!opened.is_empty()).then_some((Self { layout, opened }, moved))
    }

    /// [`Self::mapped`] by a turn or a mirror that keeps every cell's neighbours.
    pub fn turned(&self, rng: &mut Rng) -> Option<(Self, Vec<Option<Cell>>)> {
        let old = sides(self.layout.grid());
        let [mut across, down, deep, mut swap] = [(); 4].map(|()| rng.below(2) == 1);
        if self.layout.grid().shape() == Shape::Hex {
            // Upside down, the shifted rows change sides unless there is an odd number of rows.
            (across, swap) = (down && old[1].is_multiple_of(2), false);
        }
        // A screen has no room for a long board on its end.
        swap &= old[0] <= old[1] + 4;
        let order = |[x, y, z]: Place| if swap { [y, x, z] } else { [x, y, z] };
        self.mapped(order(old), |place| {
            let (place, flips) = (order(place), [across, down, deep]);
            [0, 1, 2]
                .map(|axis| if flips[axis] { old[axis] - 1 - place[axis] } else { place[axis] })
        })
    }
}
