//! The library as a stranger uses it: only what the crate's root exports.

use flagstone_engine::{Action, Board, Error, Grid, Position, Replay, Rule, Score, Series};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn any_count() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 0..12_usize, 2 => 0..70_usize, 1 => Just(usize::MAX), 1 => any::<usize>()]
}

fn any_grid() -> impl Strategy<Value = Grid> {
    (0..3, 1..7_usize, 1..6_usize, 1..4_usize).prop_map(
        |(shape, width, height, layers)| match shape {
            0 => Grid::square(width, height).unwrap(),
            1 => Grid::hex(width, height).unwrap(),
            _ => Grid::cube(width.min(4), height.min(3), layers).unwrap(),
        },
    )
}

/// What is proven has a chance of 0 or 1, and no proof says otherwise.
fn examine(position: &Position, cell: usize) {
    let (analysis, best, proof) = (position.analyse(), position.best_move(), position.prove(cell));
    let Ok(analysis) = analysis else { return assert_eq!(best, Err(Error::Impossible)) };
    assert!(best.unwrap().is_none_or(|cell| analysis.probabilities[cell] < 1.0));
    for step in proof.into_iter().flatten().flatten() {
        assert!(step.safe.iter().all(|cell| analysis.safe.contains(cell)));
        assert!(step.mines.iter().all(|cell| analysis.mines.contains(cell)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_give_an_answer_or_an_error(
        grid in any_grid(),
        mines in proptest::option::of(any_count()),
        numbers in proptest::collection::vec(proptest::option::weighted(0.15, prop_oneof![9 => 0..4_u8, 1 => any::<u8>()]), 36),
        cell in any_count(),
    ) {
        prop_assert_eq!(grid.coordinates(cell).is_some(), cell < grid.cells());
        prop_assert!(grid.neighbours(cell).all(|other| grid.neighbours(other).any(|back| back == cell)));
        if let Ok(position) = Position::new(grid, mines, &numbers[..grid.cells()]) {
            examine(&position, cell);
        }
    }

    #[test]
    fn any_order_gives_a_board_that_reads_back_or_an_error(grid in any_grid(), mines in any_count(), start in any_count(), seed: u64) {
        let is_valid = mines < grid.cells() && start < grid.cells();
        let random = Board::random(grid, mines, start, Rule::Classic, seed);
        prop_assert_eq!(random.is_ok(), is_valid);
        let logical = (seed % 8 == 0).then(|| Board::no_guess(grid, mines, start, seed).ok()).flatten();
        prop_assert!(logical.iter().all(|board| board.needs_no_guess(start) == Ok(true)));
        for board in random.into_iter().chain(logical) {
            prop_assert_eq!(Board::parse(&board.to_string()), Ok(board.clone()));
            prop_assert!(board.fewest_clicks().clicks <= board.bbbv());
            let position = board.opened(&[start]).unwrap();
            prop_assert_eq!(Position::parse(&position.to_string(), None), Ok(position.clone()));
            examine(&position, seed as usize % grid.cells());
        }
    }

    #[test]
    fn any_text_gives_an_answer_or_an_error(text in "[#0-3F.* \n]{0,30}", mines in proptest::option::of(any_count())) {
        Position::parse(&text, mines).iter().for_each(|position| examine(position, 0));
        prop_assert!(Board::parse(&text).iter().all(|board| board.bbbv() > 0));
        prop_assert!(Replay::read(text.as_bytes(), "game.evf").is_err());
    }
}

#[test]
fn each_mistake_has_its_error() {
    let grid = Grid::square(3, 1).unwrap();
    let board = Board::new(grid, &[2, 2]).unwrap();
    let series = Series::new(grid, 1, Rule::Classic, 0).unwrap();
    let errors = [
        (Grid::cube(33, 1, 1).err(), Error::Size { max: 32 }),
        (Board::new(grid, &[0, 1, 2]).err(), Error::Mines { max: 2 }),
        (Board::new(grid, &[3]).err(), Error::NoCell(3)),
        (board.opened(&[2]).err(), Error::Mine(2)),
        (board.opened(&[0]).unwrap().prove(1).err(), Error::NotCovered(1)),
        (Position::new(grid, None, &[]).err(), Error::Cells { found: 0, expected: 3 }),
        (series.play(0, |_| vec![7]).err(), Error::NotCovered(7)),
    ];
    errors.into_iter().for_each(|(found, expected)| assert_eq!(found, Some(expected)));
    assert_eq!(series.measure(3, |_| Vec::new()), Ok(Score { games: 3, wins: 0 }));
    assert_eq!(Score::default().interval(), [0.0, 1.0]);
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_replay_opens_only_what_its_board_has_free() {
    let bytes = std::fs::read(crate::support::shared("replays/arbiter-expert-02.avf")).unwrap();
    let game = Replay::read(&bytes, "").unwrap().remove(0);
    assert_eq!((game.won, game.seconds, game.bbbv_solved, game.clicks[0]), (true, 49.25, 127, 126));
    let reveals = Vec::from_iter(game.moves().filter(|it| it.0.action == Action::Reveal));
    assert!(reveals.len() > 100 && reveals[0].1.covered().count() == 480);
    for (reveal, before) in reveals {
        assert!(before.number(reveal.cell).is_none() && game.board.number(reveal.cell).is_some());
    }
}
