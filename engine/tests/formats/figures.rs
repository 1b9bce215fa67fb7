//! 3BV solved, 3BV/s and efficiency.

use flagstone_engine::counters::{Figures, Progress};
use flagstone_engine::play::{Device, Input, Options, Round};
use flagstone_engine::rules::{Action, Shape, State};
use strum::VariantArray;

use crate::games::random_game;
use crate::support::{layout, round_on};

fn act(round: &mut Round, now: i64, action: Action, cell: usize) -> Figures {
    round.submit(now, Input::Act(Device::Keyboard, action, cell));
    Figures::of(round)
}

#[test]
fn an_opening_is_solved_once_all_its_zeros_are_open() {
    // Two openings, and a number between the mines that touches neither.
    let round = &mut round_on(layout("...*.*.."), Options::default());
    let before = act(round, 0, Action::Flag, 2);
    assert_eq!((before.bbbv, before.openings, before.bbbv_solved), (3, 2, 0));
    assert_eq!(before.bbbv_per_second(), None);
    assert_eq!(act(round, 1000, Action::Reveal, 0).bbbv_solved, 1);
    act(round, 1500, Action::Unflag, 2);
    assert_eq!(act(round, 2000, Action::Reveal, 2).bbbv_solved, 1);
    let end = act(round, 5000, Action::Reveal, 4);
    assert_eq!((end.ms, end.bbbv_solved), (4000, 2));
    assert_eq!((end.bbbv_per_second(), end.efficiency()), (Some(0.5), Some(0.4)));
}

#[test]
fn following_a_replay_agrees_with_counting_afresh() {
    for (seed, &shape) in (0..90).zip(Shape::VARIANTS.iter().cycle()) {
        let game = random_game(seed, shape, true);
        let (mut round, events) = Round::rewound(game.record().clone()).unwrap();
        let mut progress = Progress::new(&round);
        for event in events {
            let changed = round.replay(event);
            progress.follow(&round, &changed);
            assert_eq!(progress.figures(&round), Figures::of(&round), "seed {seed}");
        }
        let figures = Figures::of(&round);
        assert!(figures.bbbv - figures.bbbv_solved <= round.safe_left(), "seed {seed}");
        assert!(round.state() != State::Won || figures.bbbv_solved == figures.bbbv);
    }
}
