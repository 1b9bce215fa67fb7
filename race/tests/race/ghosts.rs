//! Replays and the computer as rivals.

use flagstone_engine::generate::Rule;
use flagstone_engine::play::{Event, GameId, Origin, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Position, State};
use flagstone_engine::solver::Policy;
use flagstone_race::protocol::Status;
use flagstone_race::{CourseError, Ghost, Pace, Runner};
use strum::VariantArray;

use crate::support::{course, mines, reveal, solution};

/// An ordinary game on the course's mines, whose first click comes after a second.
fn replay(moves: &[Event]) -> Record {
    let raced = course().round(&[]).unwrap().record().clone();
    let mut record = Record::new(GameId(1), raced.setup, Origin::IMPORTED, 0);
    let later = raced.events.iter().chain(moves).map(|event| Event(event.0 + 1000, event.1));
    record.events = later.collect();
    record.board = raced.board;
    record
}

#[test]
fn a_ghost_runs_from_its_first_click_on_the_same_opening() {
    let mut ghost = Ghost::new(replay(&solution(&course(), 8000))).unwrap();
    assert_eq!(*ghost.course(), course());
    assert_eq!(ghost.advance(0).percent, 0);
    assert!((25..75).contains(&ghost.advance(4000).percent));
    assert_eq!(ghost.advance(7999).status, Status::Racing);
    assert_eq!(ghost.advance(8000).finish.unwrap().ms, 8000);
}

#[test]
fn a_race_begins_where_the_ghosts_game_opened_up() {
    let opened = course().opened();
    let mut record = replay(&solution(&course(), 8000));
    let board = record.board.clone().unwrap();
    let is_number = |&cell: &usize| !board.is_mine(cell) && board.mines_around(cell) > 0;
    let numbers = (0..board.grid().cells()).filter(is_number);
    let lone: Vec<_> = numbers.filter(|&cell| !opened.position()[cell].is_open()).take(2).collect();
    record.events.splice(..0, [Event(100, reveal(lone[0])), Event(400, reveal(lone[1]))]);

    let mut ghost = Ghost::new(record).unwrap();
    assert_eq!(*ghost.course(), course());
    assert_eq!(ghost.given()[..2], [Event(0, reveal(lone[0])), Event(300, reveal(lone[1]))]);
    assert_eq!(course().round(ghost.given()).unwrap().duration(), 900);
    let rival = Runner::new(course().round(ghost.given()).unwrap());
    assert_eq!((ghost.advance(0).percent, ghost.lead_of(&rival, 0)), (0, Some(0)));
    assert!((-4000..-3000).contains(&ghost.lead_of(&rival, 4000).unwrap()));
    let done = Runner::new(course().round(&solution(&course(), 5000)).unwrap());
    assert_eq!(ghost.lead_of(&done, 5000), Some(3000));
    assert!(ghost.pointer(2000) != ghost.pointer(6000) && ghost.pointer(8000).is_empty());
    assert_eq!(ghost.advance(8000).finish.unwrap().ms, 8900);
}

#[test]
fn a_ghost_stops_where_its_game_was_lost_or_left() {
    let mine = mines(&course().opened())[0];
    let some = &solution(&course(), 0)[..5];
    for moves in [some, &[Event(0, reveal(mine))]] {
        assert_eq!(Ghost::new(replay(moves)).unwrap().advance(0).status, Status::Stopped);
    }
    let mut blown = replay(&[]);
    blown.events[0].1 = reveal(mine);
    assert_eq!(Ghost::new(blown).err(), Some(CourseError::NothingToRace));
}

fn perform(
    pace: Pace,
    seed: u64,
    choose: impl FnMut(&Position, &mut Rng) -> Option<usize>,
) -> Round {
    let played = pace.perform(&course(), &mut Rng::new(seed), choose);
    Round::new(played.unwrap()).unwrap()
}

#[test]
fn the_computer_keeps_its_pace_and_clicks_no_faster_than_a_hand() {
    for &pace in Pace::VARIANTS {
        let games: Vec<Round> = (0..10)
            .map(|seed| {
                perform(pace, seed, |seen, rng| Policy::Solver.choose(seen, Rule::Opening, rng))
            })
            .collect();
        let bbbv = games[0].record().board.as_ref().unwrap().bbbv() as f64;
        let seconds = games.iter().map(|game| f64::from(game.duration())).sum::<f64>() / 10_000.0;
        assert!((bbbv / seconds / pace.bbbv_per_second() - 1.0).abs() < 0.1, "{pace}: {seconds}");
        for game in games {
            assert!(game.state() == State::Won && game.struck().is_empty());
            let quickest = if pace.bbbv_per_second() < 2.5 { 120 } else { 45 };
            assert!(game.record().events.windows(2).all(|pair| pair[1].0 - pair[0].0 >= quickest));
        }
    }
}

#[test]
fn a_computer_that_blunders_is_frozen_like_anyone_and_still_finishes() {
    let game = perform(Pace::Fast, 1, |_, _| Some(0));
    assert_eq!(game.state(), State::Won);
    assert!(game.struck().len() > 10 && game.duration() > 5000 * game.struck().len() as u32);
}
