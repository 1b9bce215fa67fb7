//! The library as a stranger uses it: only what the crate's root exports.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::mpsc;

use cpu_time::ThreadTime;
use flagstone_engine::{
    Action, Analysis, Board, CancelToken, Caveat, Error, Format, Grid, LaidBoard, Level, Logic,
    Luck, Position, Proof, Replay, Round, Rule, Score, Series, Setup, Shape, State, Tile,
};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{seeded, shared};

const DIFFICULTIES: [Logic; 4] = [Logic::Easy, Logic::Medium, Logic::Hard, Logic::Evil];

/// A cell or a mine count that is mostly sensible, and sometimes absurd.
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

/// Enough numbers for any of those grids. Most cells are covered.
fn any_numbers() -> impl Strategy<Value = Vec<Option<u8>>> {
    let number = prop_oneof![9 => 0..4_u8, 1 => any::<u8>()];
    prop::collection::vec(prop::option::weighted(0.15, number), 36)
}

/// Moves as a time, an action and a cell. The time may stand still, go back or be absurd.
fn any_moves() -> impl Strategy<Value = Vec<(i64, Action, usize)>> {
    let time = prop_oneof![8 => 0..5000_i64, 1 => Just(i64::MIN), 1 => Just(i64::MAX)];
    let action = prop::sample::select(&[Action::Reveal, Action::Flag, Action::Chord][..]);
    prop::collection::vec((time, action, any_count()), 0..12)
}

fn any_luck() -> impl Strategy<Value = Luck> {
    prop::sample::select(&[Luck::Random, Luck::Forgiving, Luck::Strict][..])
}

/// Checks that the best move is no proven mine, and that no proof goes against the analysis.
fn examine(position: &Position, cell: usize) {
    let best = position.best_move();
    let best_first = position.best_move_with_rule(Rule::Opening);
    let proofs = [position.prove(cell), position.next_proof()];
    let Ok(analysis) = position.analyse() else {
        assert_eq!(best, Err(Error::Impossible));
        return;
    };
    for best in [best, best_first] {
        assert!(best.unwrap().is_none_or(|cell| analysis.probabilities[cell] < 1.0));
    }
    for proof in proofs {
        let Ok(Some(proof)) = proof else { continue };
        for step in proof.steps() {
            assert!(step.safe.iter().all(|cell| analysis.safe.contains(cell)));
            assert!(step.mines.iter().all(|cell| analysis.mines.contains(cell)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_numbers_give_an_answer_or_an_error(
        grid in any_grid(),
        mines in prop::option::of(any_count()),
        numbers in any_numbers(),
        cell in any_count(),
    ) {
        let (column, row, layer) = grid.coordinates(cell);
        prop_assert_eq!(grid.cell(column, row, layer).is_some(), cell < grid.cells());
        for other in grid.neighbours(cell) {
            prop_assert!(grid.neighbours(other).contains(&cell));
        }
        if let Ok(position) = Position::new(grid, mines, &numbers[..grid.cells()]) {
            examine(&position, cell);
        }
    }

    #[test]
    fn any_request_gives_a_board_that_reads_back_or_an_error(
        grid in any_grid(),
        mines in any_count(),
        start in any_count(),
        seed: u64,
    ) {
        let is_valid = mines < grid.cells() && start < grid.cells();
        let mut boards = Vec::new();
        if let Ok(board) = Board::random(grid, mines, start, Rule::Classic, seed) {
            boards.push(board);
        }
        prop_assert_eq!(!boards.is_empty(), is_valid);
        if seed % 8 == 0 && let Ok(board) = Board::no_guess(grid, mines, start, seed) {
            prop_assert_eq!(board.needs_no_guess(start), Ok(true));
            boards.push(board);
        }
        let difficulty = DIFFICULTIES[(seed / 64 % 4) as usize];
        if seed % 64 == 0 && let Ok(board) = Board::graded(grid, mines, start, difficulty, seed) {
            prop_assert_eq!(board.difficulty(start), Ok(Some(difficulty)));
            boards.push(board);
        }
        for board in boards {
            prop_assert_eq!(Board::parse(&board.to_string()), Ok(board.clone()));
            prop_assert!(board.fewest_clicks().clicks <= board.bbbv());
            let position = board.opened(&[start]).unwrap();
            prop_assert_eq!(Position::parse(&position.to_string(), None), Ok(position.clone()));
            examine(&position, seed as usize % grid.cells());
        }
    }

    #[test]
    fn any_text_gives_an_answer_or_an_error(
        text in "[#0-3F.* \n]{0,30}",
        mines in prop::option::of(any_count()),
    ) {
        if let Ok(position) = Position::parse(&text, mines) {
            examine(&position, 0);
        }
        if let Ok(board) = Board::parse(&text) {
            prop_assert!(board.bbbv() > 0);
        }
        prop_assert!(Replay::read(text.as_bytes(), "game.evf").is_err());
    }

    #[test]
    fn any_moves_make_a_game_that_replays(
        grid in any_grid(),
        mines in any_count(),
        luck in any_luck(),
        seed: u64,
        moves in any_moves(),
    ) {
        let setup = Setup::new(grid, mines % grid.cells(), luck).unwrap();
        let mut round = Round::seeded(setup, seed);
        for (now, action, cell) in moves {
            let changed = match action {
                Action::Reveal => round.open(now, cell),
                Action::Chord => round.chord(now, cell),
                _ => round.flag(now, cell),
            };
            prop_assert_eq!(changed.is_ok(), cell < grid.cells());
            prop_assert!(round.elapsed(now) >= round.duration());
        }
        match Replay::from_round(&round) {
            Ok(game) => prop_assert_eq!(game.won, round.state() == State::Won),
            Err(_) => prop_assert_eq!(round.state(), State::Ready),
        }
    }
}

#[test]
fn each_mistake_has_its_error() {
    let grid = Grid::square(3, 1).unwrap();
    let board = Board::new(grid, &[2, 2]).unwrap();
    let series = Series::new(grid, 1, Rule::Classic, 0).unwrap();
    let dense = Setup::new(Grid::square(8, 8).unwrap(), 61, Luck::NoGuess).unwrap();
    let errors = [
        (Grid::cube(33, 1, 1).err(), Error::Size { max: 32 }),
        (Board::new(grid, &[0, 1, 2]).err(), Error::Mines { max: 2 }),
        (Board::new(grid, &[3]).err(), Error::NoCell(3)),
        (Board::graded(grid, 0, 0, Logic::Evil, 1).err(), Error::Difficulty),
        (board.difficulty(3).err(), Error::NoCell(3)),
        (board.difficulty(2).err(), Error::Mine(2)),
        (Position::new(grid, Some(4), &[None; 3]).err(), Error::Mines { max: 3 }),
        (board.opened(&[2]).err(), Error::Mine(2)),
        (board.opened(&[0]).unwrap().prove(1).err(), Error::NotCovered(1)),
        (Position::new(grid, None, &[]).err(), Error::Cells { found: 0, expected: 3 }),
        (Position::new(grid, None, &[Some(9), None, None]).err(), Error::Impossible),
        (Round::on_board(Board::from_mines(grid, 0..3)).err(), Error::Mines { max: 2 }),
        (Series::new(grid, 3, Rule::Classic, 0).err(), Error::Mines { max: 2 }),
        (series.play(0, |_| vec![7]).err(), Error::NotCovered(7)),
    ];
    for (found, expected) in errors {
        assert_eq!(found, Some(expected));
    }
    assert!(matches!(Round::seeded(dense, 1).open(0, 27), Err(Error::TooDense { .. })));
    assert_eq!(series.measure(3, |_| Vec::new()), Ok(Score { games: 3, wins: 0 }));
    assert_eq!(Score::default().interval(), [0.0, 1.0]);
}

#[test]
fn a_cell_off_the_grid_is_nothing_and_touches_nothing() {
    for grid in [Grid::square(4, 4), Grid::hex(4, 4), Grid::cube(3, 3, 3)].map(Result::unwrap) {
        let board = Board::new(grid, &[grid.cells() - 1]).unwrap();
        let position = board.opened(&[0]).unwrap();
        let round = Round::on_board(board.clone()).unwrap();
        // The third is an inner cell in its lower half.
        for cell in [grid.cells(), usize::MAX, (1 << (usize::BITS / 2)) + 5] {
            assert!(grid.neighbours(cell).is_empty());
            assert!(grid.distance(0, cell) > 0);
            assert!(!board.is_mine(cell));
            assert_eq!((board.number(cell), board.mines_around(cell)), (None, 0));
            assert_eq!((position.number(cell), position.flags_around(cell)), (None, 0));
            assert!(position.targets(Action::Reveal, cell).is_empty());
            assert!(!round.would_flag(Action::Chord, cell));

            let mut updated = position.clone();
            updated.update(round.position(), &[cell]);
            assert_eq!(updated, position);

            let code = LaidBoard { board: board.clone(), start: Some(cell) }.code();
            assert_eq!(LaidBoard::find(&code).unwrap().start, None);
        }
    }
}

#[test]
fn a_board_has_the_difficulty_that_was_asked_for_even_through_a_share_code() {
    for difficulty in DIFFICULTIES {
        let board = Board::graded(Grid::square(16, 16).unwrap(), 40, 5, difficulty, 3).unwrap();
        let code = LaidBoard { board: board.clone(), start: Some(5) }.code();
        let received = LaidBoard::find(&code).unwrap();
        assert_eq!((&received.board, received.start), (&board, Some(5)));
        assert_eq!(received.board.difficulty(5), Ok(Some(difficulty)));
        assert_eq!(Board::parse(&code), Ok(board));
    }
    let coin_flip = Board::parse("*..\n...").unwrap();
    assert_eq!(coin_flip.difficulty(2), Ok(None));
}

#[test]
fn a_seeded_game_is_won_by_proofs_alone_and_written_as_evf() {
    let setup = Setup::preset(Shape::Square, Level::Intermediate, Luck::NoGuess);
    let mut round = Round::seeded(setup, 9);
    let mut now = 0;
    round.open(now, 0).unwrap();
    while round.state() == State::Playing {
        let proof: Proof = round.position().next_proof().unwrap().expect("no guess is needed");
        now += 250;
        round.open(now, proof.last().safe[0]).unwrap();
    }
    assert_eq!(round.state(), State::Won);

    let evf = Replay::from_round(&round).unwrap().write(Format::Evf).unwrap();
    let game = Replay::read(&evf, "game.evf").unwrap().remove(0);
    assert_eq!(game.board, Board::no_guess(setup.grid(), 40, 0, 9).unwrap());
    assert_eq!((game.won, game.seconds), (true, now as f64 / 1000.0));
    assert_eq!(game.caveats(), [Caveat::KnownBoard, Caveat::Luck(Luck::NoGuess), Caveat::Opening]);
    assert!(game.program().is_some_and(|name| name.starts_with("Flagstone")));
    assert_eq!(game.path().filter(|point| point.is_press).count(), round.moves() as usize);
    assert!(!game.counters().is_empty());
}

#[test]
fn a_flag_comes_off_again_and_a_wrong_one_misleads_a_chord() {
    let mut round = Round::on_board(Board::parse("*..\n...").unwrap()).unwrap();
    assert_eq!(round.open(0, 1), Ok(vec![1]));
    assert_eq!(round.chord(0, 1), Ok(vec![]));
    for expected in [Tile::Flag, Tile::Covered, Tile::Flag] {
        assert_eq!(round.flag(0, 3), Ok(vec![3]));
        assert_eq!(round.position()[3], expected);
    }
    assert_eq!(round.open(0, 3), Ok(vec![]));
    round.chord(0, 1).unwrap();
    assert_eq!((round.state(), round.position()[0]), (State::Lost, Tile::Exploded));
    assert_eq!(round.flag(0, 3), Ok(vec![]));
}

#[test]
fn work_that_has_begun_is_cancelled_from_another_thread() {
    let grid = Grid::square(30, 16).unwrap();
    let token = CancelToken::default();
    let (began, has_begun) = mpsc::channel();
    let endless = move || {
        for seed in 0.. {
            Board::no_guess(grid, 99, 0, seed).unwrap();
            // Nobody listens after the first.
            let _ = began.send(());
        }
    };
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| token.run(endless));
        has_begun.recv().unwrap();
        token.cancel();
        assert_eq!(worker.join().unwrap(), None);
    });
}

#[test]
fn a_series_gives_a_game_the_same_mines_each_time() {
    let series = Series::new(Grid::square(5, 5).unwrap(), 3, Rule::Opening, 4).unwrap();
    let one_at_a_time = |position: &Position| position.covered().take(1).collect();
    let all_at_once = |position: &Position| position.covered().collect();
    let score = series.measure(300, one_at_a_time).unwrap();
    assert!(score.wins > 0);
    assert_eq!(series.measure(300, all_at_once), Ok(score));
    let [low, high] = score.interval();
    assert!(low < score.rate() && score.rate() < high);
}

/// Checks that a value can be a key, and that it is stored as this JSON and read back.
fn assert_stored<T: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned>(
    value: T,
    json: &str,
) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    let read: T = serde_json::from_str(json).unwrap();
    assert!(HashSet::from([value]).contains(&read), "{json}");
}

/// Checks that `Display`, `FromStr` and serde all spell a value as this text.
fn assert_spelled<T>(value: T, text: &str)
where
    T: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned + Display + FromStr,
{
    assert_eq!(value.to_string(), text);
    assert_eq!(text.parse().ok(), Some(value.clone()));
    assert_stored(value, &format!("\"{text}\""));
}

#[test]
fn values_are_hashed_written_and_read_back() {
    let grid = Grid::square(2, 1).unwrap();
    assert_spelled(grid, "square-2x1");
    assert_spelled(Shape::Hex, "hex");
    assert_spelled(Rule::Classic, "classic");
    assert_spelled(Action::Chord, "chord");
    assert_spelled(State::Won, "won");
    assert_spelled(Level::Expert, "expert");
    assert_spelled(Logic::Evil, "evil");
    assert_spelled(Luck::NoGuess, "no-guess");
    assert_spelled(Setup::evil(), "square-30x20-130-no-guess-evil");

    let board = Board::new(grid, &[0]).unwrap();
    assert_stored(Tile::WrongFlag, r#""wrong-flag""#);
    assert_stored(
        board.opened(&[1]).unwrap(),
        r#"{"grid":"square-2x1","mines":1,"tiles":["covered",{"open":1}]}"#,
    );
    assert_stored(board, r#""square-2x1:gA==""#);
    assert_stored(
        Series::new(grid, 1, Rule::Opening, 5).unwrap(),
        r#"{"grid":"square-2x1","mines":1,"rule":"opening","seed":5}"#,
    );
    assert_stored(Caveat::Luck(Luck::Forgiving), r#"{"luck":"forgiving"}"#);
    assert_stored(Score { games: 3, wins: 2 }, r#"{"games":3,"wins":2}"#);
}

#[test]
fn serde_refuses_what_a_constructor_would() {
    fn assert_refused<T: DeserializeOwned>(json: &str) {
        assert!(serde_json::from_str::<T>(json).is_err(), "{json}");
    }
    assert_refused::<Grid>(r#""square-0x1""#);
    assert_refused::<Setup>(r#""square-2x1-2-random""#);
    assert_refused::<Board>(r#""square-2x1:wA==""#);
    assert_refused::<Board>(r#""square-9x9:gA==""#);
    assert_refused::<Position>(r#"{"grid":"square-2x1","mines":1,"tiles":["covered"]}"#);
    assert_refused::<Position>(r#"{"grid":"square-1x1","mines":0,"tiles":[{"open":9}]}"#);
    assert_refused::<Position>(r#"{"grid":"square-1x1","mines":2,"tiles":["covered"]}"#);
    assert_refused::<Series>(r#"{"grid":"square-2x1","mines":2,"rule":"opening","seed":5}"#);
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_replay_opens_only_what_its_board_has_free() {
    let bytes = std::fs::read(shared("replays/arbiter-expert-02.avf")).unwrap();
    let game = Replay::read(&bytes, "").unwrap().remove(0);
    assert_eq!((game.won, game.seconds, game.bbbv_solved, game.clicks[0]), (true, 49.25, 127, 126));
    let reveals: Vec<_> = game.moves().filter(|(made, _)| made.action == Action::Reveal).collect();
    let (_, first_position) = &reveals[0];
    assert!(reveals.len() > 100 && first_position.covered().count() == 480);
    for (reveal, before) in reveals {
        assert!(before.number(reveal.cell).is_none() && game.board.number(reveal.cell).is_some());
    }
}

#[test]
fn a_series_stops_when_cancelled_though_its_bot_never_looks() {
    let token = CancelToken::default();
    let series = Series::new(Grid::square(9, 9).unwrap(), 10, Rule::Classic, 1).unwrap();
    let mut questions = 0;
    let score = token.run(|| {
        series.measure(100, |position| {
            questions += 1;
            token.cancel();
            position.covered().take(1).collect()
        })
    });
    assert!(score.is_none());
    assert_eq!(questions, 1);
}

#[test]
fn an_analysis_comes_back_from_json_to_the_last_digit() {
    let grid = Grid::square(30, 16).unwrap();
    for seed in 0..20 {
        let board = Board::random(grid, 99, 200, Rule::Opening, seed).unwrap();
        let analysis = board.opened(&[200]).unwrap().analyse().unwrap();
        let json = serde_json::to_string(&analysis).unwrap();
        assert_eq!(analysis, serde_json::from_str::<Analysis>(&json).unwrap());
    }
}

#[test]
fn the_counters_of_a_huge_board_stop_soon_when_cancelled() {
    let grid = Grid::square(1000, 1000).unwrap();
    // The sparse board is nearly all one opening, and the dense one takes many clicks.
    for mines in [20_000, 200_000] {
        let board = Board::random(grid, mines, 0, Rule::Opening, 1).unwrap();
        let time = |is_cancelled: bool| {
            let token = CancelToken::default();
            let began = ThreadTime::now();
            let counters = token.run(|| {
                if is_cancelled {
                    token.cancel();
                }
                board.counters()
            });
            assert_eq!(counters.is_none(), is_cancelled);
            began.elapsed()
        };
        let (whole, cancelled) = (time(false), time(true));
        assert!(cancelled < whole / 10, "{mines} mines: {cancelled:?} of {whole:?}");
    }
}

#[test]
fn a_question_mark_turns_any_parse_error_into_an_error() {
    fn refusal<T: FromStr>(text: &str) -> Option<Error>
    where
        Error: From<T::Err>,
    {
        let parse = || -> Result<T, Error> { Ok(text.parse()?) };
        parse().err()
    }
    let refusals = [
        refusal::<Action>,
        refusal::<Board>,
        refusal::<Format>,
        refusal::<Grid>,
        refusal::<Level>,
        refusal::<Logic>,
        refusal::<Luck>,
        refusal::<Position>,
        refusal::<Rule>,
        refusal::<Setup>,
        refusal::<Shape>,
        refusal::<State>,
    ];
    for refusal in refusals {
        assert!(matches!(refusal("nonsense"), Some(Error::Unreadable(_))));
    }
    assert_eq!(refusal::<Grid>("cube-33x1x1"), Some(Error::Size { max: 32 }));
}

#[test]
fn a_parsed_position_has_no_more_mines_than_cells() {
    assert!(Position::parse("#1\n##", Some(5)).is_err());
    assert!(Position::parse("Mines: 5\n#1\n##", None).is_err());
}

#[test]
fn a_game_with_no_pointer_gets_a_path_in_evf_but_not_in_json() {
    let mut round = Round::on_board(Board::parse("*..\n...").unwrap()).unwrap();
    round.open(0, 1).unwrap();
    let game = Replay::from_round(&round).unwrap();
    for (format, points) in [(Format::Json, 0), (Format::Evf, 2)] {
        let copy = Replay::read(&game.write(format).unwrap(), "").unwrap().remove(0);
        assert_eq!(copy.path().count(), points, "{format}");
    }
}
