//! The luck rules as a round plays them, and the coach's advice.

use std::collections::HashSet;

use flagstone_coach::review::loss;
use flagstone_coach::{Grade, Hint, hint};
use flagstone_engine::logic::has_safe_move;
use flagstone_engine::play::{Aid, Device, Event, GameId, Input, Options, Origin, Record, Round};
use flagstone_engine::playback::continued;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Grid, Luck, Position, State, Tile};
use flagstone_engine::solver::analyse;

use crate::support::{layout, round_on};

fn fresh(setup: &str, seed: u64) -> Round {
    Round::new(Record::new(GameId(1), setup.parse().unwrap(), Origin::FRESH, seed)).unwrap()
}

fn act(round: &mut Round, action: Action, cell: usize) {
    round.submit(0, Input::Act(Device::Keyboard, action, cell));
    round.run_jobs(0).unwrap();
}

fn hint_for(round: &Round) -> Hint {
    hint(round.position(), round.start(), round.last_move()).unwrap()
}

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
            if round.state() == State::Lost && !must_be {
                let fatal = loss(&round).unwrap();
                assert!(
                    matches!(fatal.grade, Grade::NeedlessGuess { .. }) && fatal.pattern.is_some()
                );
            }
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
        assert!(!analyse(&before).unwrap().counted && has_safe_move(&before));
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
fn input_waits_in_order_for_a_board_and_the_wait_is_not_timed() {
    let mut round = fresh("square-30x16-99-no-guess", 1);
    for (now, action, cell) in
        [(0, Action::Reveal, 0), (10, Action::Flag, 479), (20, Action::Question, 479)]
    {
        assert!(round.submit(now, Input::Act(Device::Keyboard, action, cell)).is_empty());
    }
    let board = round.job().unwrap().clone().run().unwrap();
    round.resolve(3000, board);
    assert_eq!((round.position()[0], round.position()[479]), (Tile::Open(0), Tile::Question));
    assert_eq!((round.moves(), round.elapsed(3500)), (3, 500));
}

#[test]
fn hints_alone_clear_a_no_guess_board_from_any_cell() {
    for seed in 0..30 {
        let mut round = fresh("square-16x16-50-no-guess", seed);
        act(&mut round, Action::Reveal, seed as usize * 8);
        while round.state() == State::Playing {
            let hint = hint_for(&round);
            assert!(matches!(hint, Hint::Proof(_)), "{hint:?}");
            let moves = round.moves();
            for (action, cell) in hint.actions(round.position()) {
                act(&mut round, action, cell);
            }
            assert!(round.moves() > moves);
        }
        assert_eq!(round.state(), State::Won);
    }
}

#[test]
fn a_hint_knows_only_the_wrong_flags_that_the_numbers_show() {
    let hint = |rows, flags: &[usize]| {
        let mut round = round_on(layout(rows), Options::default());
        act(&mut round, Action::Reveal, 0);
        for &cell in flags {
            act(&mut round, Action::Flag, cell);
        }
        hint_for(&round)
    };
    let Hint::WrongFlag(3, Some(proof)) = hint("..*.", &[3]) else { panic!("no wrong flag") };
    assert_eq!(proof.last().safe, [3]);
    assert_eq!(hint(".* ..", &[2, 3]), Hint::TooManyFlags(0));
    let Hint::Guess { risk, exact: true, .. } = hint(".* ..", &[2]) else { panic!("no guess") };
    assert!((risk * 3.0 - 1.0).abs() < 1e-9);
}

#[test]
fn a_loss_is_judged_as_it_stood_and_can_be_continued_as_practice() {
    let lose = |rows, cell| {
        let mut round = round_on(layout(rows), Options::default());
        act(&mut round, Action::Reveal, 0);
        act(&mut round, Action::Reveal, cell);
        let continued = continued(&round, GameId(2)).unwrap();
        assert_eq!(
            (continued.state(), continued.moves(), continued.is_practice()),
            (State::Playing, 1, true)
        );
        loss(&round).unwrap().grade
    };
    assert_eq!(lose("..*.", 2), Grade::Blunder);
    assert!(matches!(lose(".*. ...", 1), Grade::NeedlessGuess { safe: 2 | 5, .. }));
    assert!(matches!(lose(".* ..", 1), Grade::ForcedGuess(guess) if guess.risk == guess.lowest));
}

#[test]
fn any_help_makes_a_game_practice() {
    for input in [Input::Assist(Aid::Probabilities), Input::Act(Device::Computer, Action::Flag, 0)]
    {
        let mut round = fresh("square-9x9-10-random", 1);
        round.submit(0, input);
        assert!(round.is_practice() && Round::new(round.record().clone()).unwrap().is_practice());
    }
}

#[test]
fn the_first_hint_calls_a_cell_safe_only_if_it_is() {
    let rows = "*** *.* ***";
    let mut record = round_on(layout(rows), Options::default()).record().clone();
    for (start, is_promised) in [(None, false), (Some(0), false), (Some(4), true)] {
        record.start = start;
        match hint_for(&Round::new(record.clone()).unwrap()) {
            Hint::Opening(cell) => assert!(is_promised && cell == 4),
            other => {
                assert!(!is_promised && matches!(other, Hint::Guess { risk, .. } if risk > 0.88));
            }
        }
    }
    assert!(matches!(hint_for(&fresh("square-9x9-10-random", 1)), Hint::Opening(_)));
}

#[test]
fn help_that_was_given_during_a_cancelled_search_still_counts() {
    let mut round = fresh("square-30x16-99-no-guess", 1);
    round.submit(0, Input::Act(Device::Keyboard, Action::Reveal, 0));
    round.submit(10, Input::Assist(Aid::Probabilities));
    round.drop_job(20);
    assert_eq!((round.state(), round.may_rank()), (State::Ready, false));
}

#[test]
fn going_on_after_a_fatal_chord_drops_the_flag_that_misled_it_and_runs_the_clock() {
    let mut round = round_on(layout("... ..* ..."), Options::default());
    for (action, cell) in [(Action::Reveal, 0), (Action::Flag, 2), (Action::Chord, 1)] {
        act(&mut round, action, cell);
    }
    let mut again = continued(&round, GameId(2)).unwrap();
    again.run_on(5000);
    assert_eq!((again.position()[2], again.elapsed(7000)), (Tile::Covered, 2000));
}
