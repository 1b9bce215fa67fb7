//! What we write is the same game, to us and to ms_toollib.

use std::process::Command;

use flagstone_engine::counters::Figures;
use flagstone_engine::formats::{self, Content, FileError, Format};
use flagstone_engine::play::{Input, Options, Round};
use flagstone_engine::rules::{Board, Grid, Shape, State};
use serde_json::{Value, json};

use crate::games::{played, random_game, real_replays, samples};
use crate::support::{layout, round_on};

fn write(round: &Round, format: Format) -> Vec<u8> {
    formats::write(&Content::Replay(round.record().clone()), format).unwrap()
}

fn real_games() -> Vec<Round> {
    real_replays().map(|sample| played(&sample.bytes, &sample.name)).collect()
}

fn random_games(count: u64, tidy: bool) -> impl Iterator<Item = Round> {
    (0..count).map(move |seed| random_game(seed, Shape::Square, tidy))
}

/// Checks that EVF and RAWVF give the game back, and returns it as they do.
#[track_caller]
fn round_trips(game: &Round, index: usize) -> [Round; 2] {
    [Format::Evf, Format::Rawvf].map(|format| {
        let copy = played(&write(game, format), &format!("copy.{format}"));
        let facts = |round: &Round| {
            let about = (round.record().started, round.record().player.clone());
            (round.state(), round.duration(), round.position().to_text(), about)
        };
        assert_eq!(facts(&copy), facts(game), "game {index} as {format}");
        copy
    })
}

#[test]
fn keys_touch_and_left_chords_become_as_many_mouse_clicks() {
    assert_clicks_are_kept(random_games(300, true));
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_keep_their_clicks() {
    assert_clicks_are_kept(real_games().into_iter());
}

fn assert_clicks_are_kept(games: impl Iterator<Item = Round>) {
    let mut outcomes = Vec::new();
    for (index, game) in games.enumerate() {
        outcomes.push(game.state());
        for copy in round_trips(&game, index) {
            let mut clicks = copy.clicks();
            let expected = game.clicks();
            // Auto-flag's flags become right clicks.
            if game.marks().aided {
                clicks.right = clicks.right.min(expected.right);
            }
            assert_eq!(clicks, expected, "game {index}");
        }
    }
    assert!([State::Won, State::Lost].iter().all(|end| outcomes.contains(end)));
}

#[test]
fn any_muddle_of_buttons_and_keys_gives_the_same_board() {
    for (index, game) in random_games(500, false).enumerate() {
        round_trips(&game, index);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_pointers_path_is_kept_to_the_pixel() {
    let path = |round: &Round| -> Vec<_> {
        let grid = round.setup().grid();
        let on_board = |input: &Input| matches!(input, Input::Move(at) if at.cell(grid).is_some());
        round.record().events.iter().map(|event| event.1).filter(on_board).collect()
    };
    let sample =
        samples().into_iter().find(|sample| sample.name == "arbiter-expert-01.avf").unwrap();
    let game = played(&sample.bytes, &sample.name);
    assert!(round_trips(&game, 0).iter().all(|copy| path(copy) == path(&game)));
}

/// `PYTHON` names an interpreter that has `ms_toollib`, which `./run test` sets up.
#[test]
#[ignore = "needs ../shared and ms_toollib"]
fn ms_toollib_reads_our_evf_as_the_same_game() {
    let python = || Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));

    let games = random_games(300, true).chain(random_games(500, false)).chain(real_games());
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut paths = Vec::new();
    let mut expected = Vec::new();
    for (index, game) in games.enumerate() {
        paths.push(folder.join(format!("{index}.evf")));
        std::fs::write(&paths[index], write(&game, Format::Evf)).unwrap();
        let Figures { bbbv, ms, .. } = Figures::of(&game);
        let won = game.state() == State::Won;
        expected.push(json!({"bbbv": bbbv, "stated_ms": ms, "played_ms": ms, "won": won}));
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/evf.py");
    let run = python().current_dir(folder).arg(script).args(&paths).output().unwrap();
    let mut answers = serde_json::Deserializer::from_slice(&run.stdout).into_iter::<Value>();
    for (path, expected) in paths.iter().zip(expected) {
        let answer = answers.next().map(Result::unwrap);
        assert_eq!(answer, Some(expected), "{path:?} {}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn boards_are_written_as_mbf_and_text() {
    let board = Content::from(layout("..* *.."));
    for (format, bytes) in
        [(Format::Mbf, &[3, 2, 0, 2, 2, 0, 0, 1][..]), (Format::Text, b"..*\n*..\n")]
    {
        assert_eq!(formats::write(&board, format).unwrap(), bytes);
        assert_eq!(formats::read(bytes, "-", None).unwrap(), (format, board.clone()));
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let board = |shape, width| Board::from_mines(Grid::new(shape, width, 2, 1).unwrap(), [0]);
    let refusal = |board, format| {
        let game = Content::Replay(round_on(board, Options::default()).record().clone());
        formats::write(&game, format).unwrap_err()
    };
    for format in [Format::Evf, Format::Rawvf, Format::Mbf] {
        assert!(matches!(refusal(board(Shape::Hex, 3), format), FileError::NotSquare(_)));
    }
    for format in [Format::Evf, Format::Mbf] {
        assert!(matches!(refusal(board(Shape::Square, 256), format), FileError::TooLarge { .. }));
    }
    assert!(matches!(refusal(board(Shape::Square, 3), Format::Avf), FileError::ReadOnly(_)));
    assert!(matches!(refusal(board(Shape::Square, 3), Format::Evf), FileError::NoMoves));
    assert!(formats::write(&Content::from(board(Shape::Square, 255)), Format::Mbf).is_ok());
    let no_games = formats::write(&Content::Replays(Vec::new()), Format::Evfs);
    assert!(matches!(no_games, Err(FileError::NoMoves)));
}
