//! Seeking in a replay, and playing on from it.

use flagstone_engine::counters::Figures;
use flagstone_engine::play::{Button, Event, GameId, Input, Origin, Point, Record, Round};
use flagstone_engine::playback::{Playback, continued};
use flagstone_engine::rules::{Board, State};

/// Opens the left part, pauses, opens a number, and hits a mine.
fn lost() -> Record {
    let setup = "square-6x1-2-random".parse().unwrap();
    let mut record = Record::new(GameId(1), setup, Origin::FRESH, 0);
    record.board = Board::from_text("..*.*.", None).ok();
    let click = |time, x| {
        let at = Point(x, 50);
        [
            Event(time, Input::Press(Button::Left, at)),
            Event(time + 100, Input::Release(Button::Left, at)),
        ]
    };
    let pause = [Event(500, Input::Pause), Event(500, Input::Resume)];
    record.events = [click(0, 50), pause, click(1000, 350), click(2000, 250)].concat();
    record
}

#[test]
fn seeking_in_any_order_gives_what_playing_in_order_gives() {
    let (mut playback, mut round) = Playback::new(lost()).unwrap();
    for (time, text, solved) in [(1100, "01#2##", 2), (50, "######", 0), (500, "01####", 1)] {
        playback.seek(&mut round, playback.events_by(time));
        let figures = playback.counts(&round, time).figures;
        assert_eq!((&round.position().to_text()[..], figures.bbbv_solved), (text, solved));
        assert_eq!(figures.ms, time.saturating_sub(100));
    }
    playback.seek(&mut round, 3);
    assert!(!round.is_paused());
    playback.seek(&mut round, usize::MAX);
    assert_eq!(round.state(), State::Lost);
    assert_eq!(playback.trail(1500), [(Point(250, 50), true), (Point(250, 50), false)]);
}

#[test]
fn a_game_goes_on_as_practice_with_no_button_down() {
    let (mut playback, mut round) = Playback::new(lost()).unwrap();
    for played in [7, 8] {
        playback.seek(&mut round, played);
        let next: Round = continued(&round, GameId(2)).unwrap();
        assert_eq!(
            (next.state(), next.is_practice(), next.is_armed()),
            (State::Playing, true, false)
        );
        assert_eq!(next.position().to_text(), "01#2##");
    }
}

#[test]
fn a_review_that_stops_before_the_fatal_move_has_the_figures_of_the_loss() {
    let record = lost();
    let events = record.events.len();
    let result = Figures::of(&Round::new(record.clone()).unwrap());
    let (mut playback, mut round) = Playback::new(record).unwrap();
    playback.seek(&mut round, events - 1);
    let earlier = playback.counts(&round, playback.end() - 1).figures;
    assert_eq!(earlier.clicks.total() + 1, result.clicks.total());
    assert_eq!(playback.counts(&round, playback.end()).figures, result);
}
