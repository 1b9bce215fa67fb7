//! Where a game lost its clicks.

use flagstone_engine::clicks::{Fault, LostClicks, fewest};
use flagstone_engine::play::{Device, GameId, Input, Options, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Minefield, State, Tile};

use crate::fewest::{by_search, random};
use crate::support::{layout, round_on};

fn game(board: &Board, clicks: &[(Action, Cell)]) -> Round {
    let mut round = round_on(board.clone(), Options::default());
    for &(action, cell) in clicks {
        round.submit(0, Input::Act(Device::Keyboard, action, cell));
    }
    round
}

#[test]
fn each_lost_click_has_its_place_and_its_kind() {
    let board = layout("*..*.. ...... .*...*");
    let solution = fewest(&board);
    assert_eq!(LostClicks::of(&solution.record(GameId(1), &board)).unwrap().total(), 0);

    let board = layout("... .*. ...");
    let mut clicks =
        vec![(Action::Reveal, 1), (Action::Reveal, 1), (Action::Reveal, 0), (Action::Flag, 4)];
    clicks.extend([(Action::Chord, 1), (Action::Chord, 3), (Action::Reveal, 8)]);
    let lost = LostClicks::of(game(&board, &clicks).record()).unwrap();
    let kinds: Vec<_> = lost.moves.iter().map(|click| (click.cell, click.fault)).collect();
    assert_eq!((lost.fewest, lost.idle), (5, 1));
    assert!(matches!(kinds[..], [(0, Fault::MissedChord(1 | 3))]), "{kinds:?}");

    let board = layout("*....");
    let clicks = [(Action::Reveal, 1), (Action::Flag, 0), (Action::Reveal, 4)];
    let lost = LostClicks::of(game(&board, &clicks).record()).unwrap();
    let kinds: Vec<_> = lost.moves.iter().map(|click| (click.event, click.fault)).collect();
    assert_eq!(kinds, [(0, Fault::Rim), (1, Fault::Flag)]);
    assert_eq!(LostClicks::of(game(&board, &clicks[..2]).record()), None);
}

#[test]
fn a_click_is_lost_just_where_a_search_of_every_way_says() {
    for (seed, grid) in (0..45).zip(["square-4x4", "hex-5x3", "square-6x2"].into_iter().cycle()) {
        let board = random(grid, 2, seed);
        let rng = &mut Rng::new(seed);
        let mut field = Minefield::with_board(board.clone());
        let mut clicks = Vec::new();
        let mut expected = Vec::new();
        let mut left = by_search(field.clone(), &board);
        while field.state() != State::Won {
            let cell = rng.below(board.grid().cells());
            let action = match field.position()[cell] {
                Tile::Open(_) => Action::Chord,
                _ if board.is_mine(cell) => Action::Flag,
                Tile::Flag => Action::Unflag,
                _ if rng.below(6) == 0 => Action::Flag,
                _ => Action::Reveal,
            };
            let mut after = field.clone();
            after.apply(action, cell);
            if after.state() == State::Lost {
                continue;
            }
            let is_idle = after.position() == field.position();
            let left_after = by_search(after.clone(), &board);
            if !is_idle && left_after + 1 > left {
                expected.push((clicks.len(), left_after + 1 - left));
            }
            clicks.push((action, cell));
            left = left_after;
            field = after;
        }
        let lost = LostClicks::of(game(&board, &clicks).record()).unwrap();
        let found: Vec<_> = lost.moves.iter().map(|click| (click.event, click.clicks)).collect();
        assert_eq!(found, expected, "{board} {clicks:?}");
        assert_eq!(lost.fewest + lost.total(), clicks.len());
    }
}
