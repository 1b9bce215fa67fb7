//! Where a game lost its clicks.

use flagstone_engine::clicks::{Fault, LostClicks, fewest};
use flagstone_engine::play::{Device, GameId, Input, Options, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Minefield, State, Tile};

use crate::fewest::{by_search, random};
use crate::support::{layout, round_on};

fn game(layout: &Board, clicks: &[(Action, Cell)]) -> Round {
    let mut round = round_on(layout.clone(), Options::default());
    for &(action, cell) in clicks {
        round.submit(0, Input::Act(Device::Keyboard, action, cell));
    }
    round
}

#[test]
fn each_lost_click_has_its_place_and_its_kind() {
    let layout = layout("*..*.. ...... .*...*");
    let solution = fewest(&layout);
    assert_eq!(LostClicks::of(&solution.record(GameId(1), &layout)).unwrap().total(), 0);

    let layout = crate::support::layout("... .*. ...");
    let mut clicks =
        vec![(Action::Reveal, 1), (Action::Reveal, 1), (Action::Reveal, 0), (Action::Flag, 4)];
    clicks.extend([(Action::Chord, 1), (Action::Chord, 3), (Action::Reveal, 8)]);
    let lost = LostClicks::of(game(&layout, &clicks).record()).unwrap();
    let kinds = Vec::from_iter(lost.moves.iter().map(|it| (it.cell, it.fault)));
    assert_eq!((lost.fewest, lost.idle), (5, 1));
    assert!(matches!(kinds[..], [(0, Fault::MissedChord(1 | 3))]), "{kinds:?}");

    let layout = crate::support::layout("*....");
    let clicks = [(Action::Reveal, 1), (Action::Flag, 0), (Action::Reveal, 4)];
    let lost = LostClicks::of(game(&layout, &clicks).record()).unwrap();
    assert_eq!(
        Vec::from_iter(lost.moves.iter().map(|it| (it.event, it.fault))),
        [(0, Fault::Rim), (1, Fault::Flag)]
    );
    assert_eq!(LostClicks::of(game(&layout, &clicks[..2]).record()), None);
}

#[test]
fn a_click_is_lost_just_where_a_search_of_every_way_says() {
    for (seed, grid) in (0..45).zip(["square-4x4", "hex-5x3", "square-6x2"].into_iter().cycle()) {
        let (layout, rng) = (random(grid, 2, seed), &mut Rng::new(seed));
        let (mut board, mut clicks, mut expected) =
            (Minefield::with_layout(layout.clone()), Vec::new(), Vec::new());
        let mut left = by_search(board.clone(), &layout);
        while board.state() != State::Won {
            let cell = rng.below(layout.grid().cells());
            let action = match board.position()[cell] {
                Tile::Open(_) => Action::Chord,
                _ if layout.is_mine(cell) => Action::Flag,
                Tile::Flag => Action::Unflag,
                _ if rng.below(6) == 0 => Action::Flag,
                _ => Action::Reveal,
            };
            let mut after = board.clone();
            after.apply(action, cell);
            if after.state() != State::Lost {
                let is_idle = after.position() == board.position();
                let before = std::mem::replace(&mut left, by_search(after.clone(), &layout));
                expected.extend(
                    (!is_idle && left + 1 > before).then(|| (clicks.len(), left + 1 - before)),
                );
                clicks.push((action, cell));
                board = after;
            }
        }
        let lost = LostClicks::of(game(&layout, &clicks).record()).unwrap();
        assert_eq!(
            Vec::from_iter(lost.moves.iter().map(|it| (it.event, it.clicks))),
            expected,
            "{layout} {clicks:?}"
        );
        assert_eq!(lost.fewest + lost.total(), clicks.len());
    }
}
