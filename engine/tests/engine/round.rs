//! The clock, the marks and the record of a game.

use flagstone_engine::play::{
    Aid, Button, Device, Event, GameId, Input, Marks, Options, Origin, Point, Record, RecordError,
    Round,
};
use flagstone_engine::playback::continued;
use flagstone_engine::rules::{Action, Setup, State, Tile};
use proptest::prelude::*;

use crate::support::{act, fresh, layout, round_on, seeded};

fn key(action: Action, cell: usize) -> Input {
    Input::Act(Device::Keyboard, action, cell)
}

fn small() -> Round {
    round_on(layout(".*.*."), Options::default())
}

#[test]
fn the_clock_runs_from_the_first_revealing_release_to_the_last() {
    let mut round = small();
    round.submit(1_000, key(Action::Flag, 1));
    round.submit(2_000, Input::Press(Button::Left, Point(50, 50)));
    assert_eq!(round.elapsed(2_400), 0);
    round.submit(2_500, Input::Release(Button::Left, Point(50, 50)));
    assert_eq!(round.elapsed(3_000), 500);
    round.submit(3_000, key(Action::Reveal, 2));
    round.submit(3_734, key(Action::Reveal, 4));
    assert_eq!((round.state(), round.elapsed(99_000), round.moves()), (State::Won, 1_234, 4));
}

#[test]
fn a_pause_stops_the_clock_and_the_moves_and_marks_the_score() {
    let mut round = small();
    round.submit(0, key(Action::Reveal, 0));
    round.submit(700, Input::Pause);
    assert!(round.submit(800, key(Action::Reveal, 1)).is_empty());
    assert_eq!(round.elapsed(50_000), 700);
    round.submit(60_000, Input::Resume);
    assert_eq!(round.elapsed(60_300), 1_000);
    assert_eq!(round.marks(), Marks { paused: true, aided: false, no_flags: true, classic: false });
}

#[test]
fn a_click_on_a_number_flags_only_neighbours_that_must_all_be_mines() {
    for click_flags in [false, true] {
        let mut round = round_on(layout("..*.*.."), Options { click_flags, ..Options::default() });
        for cell in [0, 1, 5, 5] {
            round.submit(0, key(Action::Reveal, cell));
        }
        assert_eq!(round.mines_left(), 2 - i64::from(click_flags));
        assert_eq!((round.state(), round.marks().aided), (State::Playing, click_flags));
    }
}

#[test]
fn preferences_apply_in_mid_game() {
    let mut round = small();
    round.submit(0, key(Action::Reveal, 2));
    round.submit(0, Input::Options(Options { auto_flag: true, ..Options::default() }));
    assert_eq!(round.submit(0, key(Action::Reveal, 0)), [0, 1]);
    assert!(round.marks().aided);
}

#[test]
fn a_retry_has_the_same_mines_and_is_practice() {
    let mut round = Round::new(Record::new(GameId(1), Setup::default(), Origin::FRESH, 5)).unwrap();
    round.submit(0, key(Action::Reveal, 0));
    let mut retry = Round::new(round.record().retry(GameId(2))).unwrap();
    retry.submit(0, key(Action::Reveal, 80));
    assert_eq!(retry.record().board, round.record().board);
    assert!(retry.is_practice() && !round.is_practice());
}

#[test]
fn unsound_records_are_refused() {
    let mut record = small().record().clone();
    let newer =
        String::from_utf8(record.to_json()).unwrap().replace("\"version\":1", "\"version\":2");
    assert!(matches!(Record::from_json(newer.as_bytes()), Err(RecordError::Newer)));
    record.events.push(Event(0, key(Action::Reveal, 5)));
    assert!(Round::new(record.clone()).is_err());
    record.events.clear();
    record.board = Some(layout("*...."));
    assert!(Round::new(record).is_err());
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
fn any_help_makes_a_game_practice() {
    for input in [Input::Assist(Aid::Probabilities), Input::Act(Device::Computer, Action::Flag, 0)]
    {
        let mut round = fresh("square-9x9-10-random", 1);
        round.submit(0, input);
        assert!(round.is_practice() && Round::new(round.record().clone()).unwrap().is_practice());
    }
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

fn options() -> impl Strategy<Value = Options> {
    any::<[bool; 5]>().prop_map(|switches| {
        let [question_marks, left_chord, auto_flag, minus_flags, click_flags] = switches;
        Options {
            question_marks,
            left_chord,
            auto_flag,
            minus_flags,
            flag_chord: false,
            click_flags,
        }
    })
}

fn inputs() -> impl Strategy<Value = Input> {
    let point = || (-100..1000, -100..1000).prop_map(|(x, y)| Point(x, y));
    let button = || {
        prop::sample::select(&[Button::Left, Button::ShiftLeft, Button::Middle, Button::Right][..])
    };
    prop_oneof![
        2 => point().prop_map(Input::Move),
        6 => (button(), point()).prop_map(|(button, at)| Input::Press(button, at)),
        6 => (button(), point()).prop_map(|(button, at)| Input::Release(button, at)),
        1 => (0..90usize).prop_map(|cell| key(Action::Reveal, cell)),
        2 => prop::sample::select(&[Input::Pause, Input::Resume, Input::Resume, Input::Cancel][..]),
        1 => options().prop_map(Input::Options),
    ]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_stored_record_replays_to_the_same_game(
        seed: u64,
        inputs in prop::collection::vec((-5..400i64, inputs()), 0..120),
    ) {
        let record = Record::new(GameId(7), Setup::default(), Origin::FRESH, seed);
        let mut live = Round::new(record).unwrap();
        let mut now = 0;
        for (wait, input) in inputs {
            now += wait;
            live.submit(now, input);
        }
        let again = Round::new(Record::from_json(&live.record().to_json()).unwrap()).unwrap();
        prop_assert_eq!(again.record(), live.record());
        prop_assert_eq!(again.position(), live.position());
        prop_assert_eq!(again.state(), live.state());
        prop_assert_eq!(again.duration(), live.duration());
        prop_assert_eq!(again.moves(), live.moves());
        prop_assert_eq!(again.clicks(), live.clicks());
        prop_assert_eq!(again.marks(), live.marks());
        prop_assert_eq!(again.is_paused(), live.is_paused());
    }
}
