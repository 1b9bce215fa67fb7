//! The luck rules as a round plays them.

use std::collections::HashSet;

use flagstone_engine::logic::has_safe_move;
use flagstone_engine::play::{Device, Event, GameId, Input, Options, Origin, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Grid, Luck, Position, State};

use crate::support::{act, fresh, layout, round_on};

fn fits(board: &Board, position: &Position) -> bool {
    let agrees = |cell| {
        position[cell]
            .number()
            .is_none_or(|n| !board.is_mine(cell) && board.mines_around(cell) == n)
    };
    (0..position.grid().cells()).all(agrees)
}

/// Every board that fits a small position.
fn brute_force(position: &Position) -> Vec<Board> {
    let grid = position.grid();
    let cells = grid.cells();
    let open: u32 = (0..cells).filter(|&cell| position[cell].is_open()).map(|cell| 1 << cell).sum();
    let sets = (0..1u32 << cells)
        .filter(|set| set & open == 0 && set.count_ones() as usize == position.assumed_mines());
    let boards =
        sets.map(|set| Board::from_mines(grid, (0..cells).filter(|cell| set >> cell & 1 == 1)));
    boards.filter(|board| fits(board, position)).collect()
}

/// Whether a cell is in a 50/50 that nothing can ever decide. Some covered cells then hold their
/// mines in one of two ways, and trading those leaves every other cell's number as it is.
fn is_in_coin_flip(position: &Position, cell: usize) -> bool {
    let boards = brute_force(position);
    let cells = 0..position.grid().cells();
    let is_tied = |&other: &usize| {
        let differs = |board: &Board| board.is_mine(other) != board.is_mine(cell);
        boards.iter().all(|board| differs(board) == differs(&boards[0]))
    };
    let tied: Vec<usize> = cells.clone().filter(is_tied).collect();
    boards.iter().all(|board| {
        let mines = cells.clone().filter(|other| board.is_mine(*other) != tied.contains(other));
        let traded = Board::from_mines(position.grid(), mines);
        let mut others =
            cells.clone().filter(|other| !tied.contains(other) && !board.is_mine(*other));
        boards.contains(&traded)
            && others.all(|other| board.mines_around(other) == traded.mines_around(other))
    })
}

#[test]
fn forgiving_spares_exactly_the_forced_guesses_and_changes_no_number() {
    let mut seen = HashSet::new();
    for seed in 0..600 {
        let setup =
            ["square-4x4-4-forgiving", "hex-4x4-4-forgiving", "cube-4x2x2-3-forgiving"][seed % 3];
        let mut round = fresh(setup, seed as u64);
        let rng = &mut Rng::new(seed as u64);
        act(&mut round, Action::Reveal, 0);
        while round.state() == State::Playing {
            let before = round.position().clone();
            let cell = rng.below(16);
            let was_mine = round.record().board.as_ref().unwrap().is_mine(cell);
            let proven = brute_force(&before).iter().all(|board| board.is_mine(cell));
            let forced = !has_safe_move(&before) || is_in_coin_flip(&before, cell);
            act(&mut round, Action::Reveal, cell);
            assert_eq!(round.state() == State::Lost, was_mine && (proven || !forced));
            assert!(fits(round.record().board.as_ref().unwrap(), &before));
            if was_mine {
                seen.insert((proven, forced));
            }
        }
        assert_eq!(Round::new(round.record().clone()).unwrap().position(), round.position());
    }
    assert_eq!(seen.len(), 4, "rescues, needless guesses and proven mines all occurred");
}

#[test]
fn strict_kills_every_needless_guess_spares_every_forced_one_and_changes_no_number() {
    let mut seen = HashSet::new();
    for seed in 0..600 {
        let setup = ["square-4x4-4-strict", "hex-4x4-4-strict", "cube-4x2x2-3-strict"][seed % 3];
        let mut round = fresh(setup, seed as u64);
        let rng = &mut Rng::new(seed as u64);
        act(&mut round, Action::Reveal, 0);
        while round.state() == State::Playing {
            let before = round.position().clone();
            let cell = rng.below(16);
            let boards = brute_force(&before);
            let may_be = boards.iter().any(|board| board.is_mine(cell));
            let must_be = boards.iter().all(|board| board.is_mine(cell));
            let has_move = has_safe_move(&before);
            act(&mut round, Action::Reveal, cell);
            let is_needless = has_move && !is_in_coin_flip(&before, cell);
            assert_eq!(round.state() == State::Lost, must_be || may_be && is_needless);
            assert!(fits(round.record().board.as_ref().unwrap(), &before));
            seen.insert((may_be, must_be, has_move));
        }
        assert_eq!(Round::new(round.record().clone()).unwrap().position(), round.position());
    }
    assert!([true, false].iter().all(|&has_move| seen.contains(&(true, false, has_move))));
}

#[test]
fn a_sealed_pair_is_spared_even_where_the_rest_is_too_tangled_to_count() {
    // The top left holds a pair that two mines wall in. Scattered numbers fill the rest.
    let grid: Grid = "square-120x120".parse().unwrap();
    let rng = &mut Rng::new(1);
    let is_corner = |cell: usize| cell % 120 < 6 && cell / 120 < 6;
    let scattered = (0..grid.cells()).filter(|&cell| !is_corner(cell) && rng.fraction() < 0.4);
    let board = Board::from_mines(grid, scattered.chain([0, 2, 122]));
    let mut is_shown = |cell| if is_corner(cell) { cell > 2 } else { rng.fraction() < 0.5 };
    let shown = (0..grid.cells()).filter(|&cell| !board.is_mine(cell) && is_shown(cell));
    let reveal = |cell| Event(0, Input::Act(Device::Keyboard, Action::Reveal, cell));
    let mut record = round_on(board.clone(), Options::default()).into_record();
    record.events = shown.map(reveal).collect();
    for (luck, cell) in [(Luck::Forgiving, 0), (Luck::Strict, 0), (Luck::Strict, 1)] {
        record.setup = record.setup.with_luck(luck);
        let mut round = Round::new(record.clone()).unwrap();
        let before = round.position().clone();
        assert!(!before.analyse().unwrap().counted && has_safe_move(&before));
        act(&mut round, Action::Reveal, cell);
        assert!(round.position()[cell].is_open(), "{luck}: {cell}");
        assert!(fits(round.record().board.as_ref().unwrap(), &before));
    }
}

#[test]
fn strict_is_not_got_round_by_a_lucky_flag_and_a_chord() {
    let mut record =
        Record::new(GameId(1), "square-3x2-1-strict".parse().unwrap(), Origin::FRESH, 0);
    record.board = Some(layout(".*. ..."));
    let mut round = Round::new(record).unwrap();
    for (action, cell) in [(Action::Reveal, 0), (Action::Flag, 1), (Action::Chord, 0)] {
        act(&mut round, action, cell);
    }
    assert_eq!(round.state(), State::Lost);
}

#[test]
fn forgiving_never_forgives_a_chord() {
    let mut record =
        Record::new(GameId(1), "square-2x2-1-forgiving".parse().unwrap(), Origin::FRESH, 0);
    record.board = Some(layout(".* .."));
    let mut round = Round::new(record).unwrap();
    for (action, cell) in [(Action::Reveal, 0), (Action::Flag, 2), (Action::Chord, 0)] {
        act(&mut round, action, cell);
    }
    assert_eq!(round.state(), State::Lost);
}

#[test]
fn strict_still_punishes_a_50_50_that_a_later_number_could_decide() {
    let mut round = fresh("square-6x6-7-strict", 8);
    act(&mut round, Action::Reveal, 7);
    act(&mut round, Action::Reveal, 18);
    assert_eq!(round.state(), State::Lost);
}
