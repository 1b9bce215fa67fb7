//! The rules, against a naive model that shares no code with them.

use flagstone_engine::rules::{Action, Board, Grid, Minefield, Setup, Shape, State, Tile};
use proptest::prelude::*;

use crate::support::{grids, layout, seeded, shared_lines};

/// Whether two cells touch, from the distance between their centres.
fn touch(grid: Grid, a: usize, b: usize) -> bool {
    let place = |cell: usize| {
        let x = cell % grid.width();
        let line = cell / grid.width();
        (x as f64, (line % grid.height()) as f64, (line / grid.height()) as f64)
    };
    let (ax, ay, az) = place(a);
    let (bx, by, bz) = place(b);
    a != b
        && match grid.shape() {
            Shape::Hex => {
                (ax + ay % 2.0 / 2.0 - bx - by % 2.0 / 2.0).hypot((ay - by) * 0.866) < 1.1
            }
            _ => (ax - bx).abs().max((ay - by).abs()).max((az - bz).abs()) < 1.1,
        }
}

struct Model {
    grid: Grid,
    mines: Vec<bool>,
    tiles: Vec<Tile>,
}

impl Model {
    fn around(&self, cell: usize) -> Vec<usize> {
        (0..self.tiles.len()).filter(|&other| touch(self.grid, cell, other)).collect()
    }

    fn state(&self) -> State {
        let open = self.tiles.iter().filter(|tile| matches!(tile, Tile::Open(_))).count();
        let safe = self.mines.iter().filter(|&&mine| !mine).count();
        if self.tiles.contains(&Tile::Exploded) {
            State::Lost
        } else if open == safe {
            State::Won
        } else if open == 0 {
            State::Ready
        } else {
            State::Playing
        }
    }

    fn reveal(&mut self, cell: usize) {
        if ![Tile::Covered, Tile::Question].contains(&self.tiles[cell]) {
            return;
        }
        let number = self.around(cell).iter().filter(|&&other| self.mines[other]).count() as u8;
        self.tiles[cell] = if self.mines[cell] { Tile::Exploded } else { Tile::Open(number) };
        if self.tiles[cell] == Tile::Open(0) {
            self.reveal_around(cell);
        }
    }

    fn reveal_around(&mut self, cell: usize) {
        for other in self.around(cell) {
            self.reveal(other);
        }
    }

    fn apply(&mut self, action: Action, cell: usize) {
        if self.state().is_over() {
            return;
        }
        let flags =
            self.around(cell).iter().filter(|&&other| self.tiles[other] == Tile::Flag).count();
        match (action, self.tiles[cell]) {
            (Action::Reveal, _) => self.reveal(cell),
            (Action::Chord, Tile::Open(number)) if usize::from(number) == flags => {
                self.reveal_around(cell);
            }
            (Action::Chord, _) | (_, Tile::Open(_)) => {}
            (Action::Flag, _) => self.tiles[cell] = Tile::Flag,
            (Action::Question, _) => self.tiles[cell] = Tile::Question,
            (Action::Unflag, _) => self.tiles[cell] = Tile::Covered,
        }
        let state = self.state();
        for (tile, &mine) in self.tiles.iter_mut().zip(&self.mines) {
            match (state, *tile, mine) {
                (State::Won, _, true) => *tile = Tile::Flag,
                (State::Lost, Tile::Covered | Tile::Question, true) => *tile = Tile::Mine,
                (State::Lost, Tile::Flag, false) => *tile = Tile::WrongFlag,
                _ => {}
            }
        }
    }
}

/// The actions to pick from, with those that open cells twice as likely.
const ACTIONS: [Action; 7] = [
    Action::Reveal,
    Action::Reveal,
    Action::Chord,
    Action::Chord,
    Action::Flag,
    Action::Question,
    Action::Unflag,
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn neighbours_are_the_cells_that_touch(grid in grids(7)) {
        for cell in 0..grid.cells() {
            let expected: Vec<_> =
                (0..grid.cells()).filter(|&other| touch(grid, cell, other)).collect();
            prop_assert_eq!(grid.neighbours(cell).to_vec(), expected);
        }
    }

    #[test]
    fn a_number_counts_the_mines_that_touch(grid in grids(9), mined: [u64; 2]) {
        let is_mine = |&cell: &usize| mined[cell / 64] >> (cell % 64) & 1 == 1;
        let board = Board::from_mines(grid, (0..grid.cells()).filter(is_mine));
        for cell in 0..grid.cells() {
            let around = (0..grid.cells()).filter(|&other| touch(grid, cell, other));
            prop_assert_eq!(usize::from(board.mines_around(cell)), around.filter(is_mine).count());
            prop_assert_eq!(board.is_mine(cell), is_mine(&cell));
        }
    }

    #[test]
    fn every_action_agrees_with_the_model(
        grid in grids(7),
        mines in prop::collection::vec(prop::bool::weighted(0.15), 49),
        moves in prop::collection::vec((0..ACTIONS.len(), 0..49usize, 0..8), 0..80),
    ) {
        let mut mines = mines[..grid.cells()].to_vec();
        mines[0] = false;
        let board = Board::from_mines(grid, (0..mines.len()).filter(|&cell| mines[cell]));
        let mut field = Minefield::with_board(board);
        let mut model = Model { grid, tiles: vec![Tile::Covered; mines.len()], mines };
        for (action, cell, care) in moves {
            let cell = cell % grid.cells();
            // Mostly careful, so that games get as far as chords and wins.
            let action = if care > 0 && model.mines[cell] { Action::Flag } else { ACTIONS[action] };
            let before = model.tiles.clone();
            model.apply(action, cell);
            let mut changed = field.apply(action, cell);
            changed.sort_unstable();
            let expected: Vec<_> =
                (0..before.len()).filter(|&cell| before[cell] != model.tiles[cell]).collect();
            let flags =
                model.tiles.iter().filter(|tile| matches!(tile, Tile::Flag | Tile::WrongFlag));
            prop_assert_eq!(field.position().tiles(), &model.tiles[..]);
            prop_assert_eq!(changed, expected);
            prop_assert_eq!(field.state(), model.state());
            prop_assert_eq!(field.flags(), flags.count());
        }
    }
}

#[test]
fn a_million_cells_flood_without_recursion() {
    let grid = Grid::new(Shape::Square, 1000, 1000, 1).unwrap();
    let mut field = Minefield::with_board(Board::from_mines(grid, [0]));
    assert_eq!(field.apply(Action::Reveal, grid.centre()).len(), 1_000_000);
    assert_eq!(field.state(), State::Won);
}

#[test]
fn flags_alone_never_win() {
    let mut field = Minefield::with_board(layout("*.. ..*"));
    for (action, cell) in [(Action::Reveal, 1), (Action::Flag, 0), (Action::Flag, 5)] {
        field.apply(action, cell);
    }
    assert_eq!(field.state(), State::Playing);
}

#[test]
fn auto_flag_marks_only_what_a_number_proves() {
    let mut field = Minefield::with_board(layout("..*..*."));
    let opened = field.apply(Action::Reveal, 0);
    assert_eq!(field.auto_flag(&opened), [2]);
    let opened = field.apply(Action::Reveal, 4);
    assert_eq!(field.auto_flag(&opened), [0; 0]);
    let opened = field.apply(Action::Reveal, 3);
    assert_eq!(field.auto_flag(&opened), [5]);
}

#[test]
fn setups_are_validated_when_read() {
    for good in ["square-30x16-99-random", "square-1000x1000-999999-random", "cube-2x3x4-5-random"]
    {
        assert_eq!(good.parse::<Setup>().unwrap().to_string(), good);
    }
    for bad in [
        "",
        "square-9x9-81-random",
        "square-0x9-1-random",
        "square-1001x2-1-random",
        "hex-2x2x2-1-random",
    ] {
        assert!(bad.parse::<Setup>().is_err(), "{bad}");
    }
}

#[test]
fn bbbv_counts_openings_and_lone_numbers() {
    assert_eq!(layout("..*.*..").bbbv(), 3);
    assert_eq!(layout("... .*. ...").bbbv(), 8);
}

#[test]
#[ignore = "needs ../shared"]
fn bbbv_matches_the_shared_boards() {
    for line in shared_lines("boards.jsonl") {
        let shape = line["grid"].as_str().unwrap().parse().ok();
        let board = Board::from_text(line["board"].as_str().unwrap(), shape).unwrap();
        assert_eq!(board.bbbv(), line["bbbv"]);
    }
}
