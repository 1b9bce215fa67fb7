//! A replay as a rival. The race begins where its game opened up. The player is given all that it
//! had done by then, and the time that it took, so both results are of whole games.

use flagstone_engine::counters::PaceCurve;
use flagstone_engine::play::{Device, Event, Input, Point, Record, Round};
use flagstone_engine::playback::trail;
use flagstone_engine::rules::{Action, Cell, State, Tile};

use crate::protocol::{Standing, Status};
use crate::{Course, CourseError, Runner};

/// How much of the pointer's path shows.
const TRAIL_MS: u32 = 250;

#[derive(Clone, Debug)]
pub struct Ghost {
    course: Course,
    given: Vec<Event>,
    record: Record,
    pace: PaceCurve,
    /// The game's own time when the race begins.
    head_start: u32,
    runner: Runner,
    /// How many of the record's events have happened.
    played: usize,
}

/// How many events it takes to open a zero in the first half of the 3BV, and that zero. Or else the
/// same of the first reveal.
fn opening(record: &Record, pace: &PaceCurve) -> Option<(usize, Cell)> {
    let (mut round, events) = Round::rewound(record.clone()).ok()?;
    let (mut first, half_way) = (None, pace.times.get(pace.bbbv / 2));
    for (at, event) in events.into_iter().enumerate() {
        let changed = round.replay(event);
        if round.state() != State::Ready {
            first = first.or(changed.first().map(|&cell| (at + 1, cell)));
        }
        if round.state().is_over()
            || !round.struck().is_empty()
            || half_way.is_some_and(|&ms| round.duration() > ms)
        {
            break;
        } else if let Some(&zero) =
            changed.iter().find(|&&cell| round.position()[cell] == Tile::Open(0))
        {
            return Some((at + 1, zero));
        }
    }
    first
}

impl Ghost {
    /// It passes over the whole board, so it can be slow.
    pub fn new(record: Record) -> Result<Self, CourseError> {
        let nothing = CourseError::NothingToRace;
        let (layout, pace) = record.board.clone().zip(PaceCurve::of(&record)).ok_or(nothing)?;
        let (played, start) = opening(&record, &pace).ok_or(nothing)?;
        let course = Course::new(record.setup, layout, start)?;
        let (mut round, events) = Round::rewound(record.clone()).map_err(|_| nothing)?;
        let mut rival = course.opened();
        for &event in &events[..played] {
            for cell in round.replay(event) {
                if round.position()[cell].is_open() && !rival.position()[cell].is_open() {
                    let reveal = Input::Act(Device::Keyboard, Action::Reveal, cell);
                    rival.replay(Event(round.duration(), reveal));
                }
            }
        }
        let head_start = round.duration();
        if rival.duration() < head_start {
            // This does nothing but bring the player's clock up to the ghost's.
            rival.replay(Event(head_start, Input::Cancel));
        }
        let given = rival.record().events[1..].to_vec();
        Ok(Self { course, given, record, pace, head_start, runner: Runner::new(round), played })
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// How many milliseconds of its game had passed when the race begins.
    pub fn head_start(&self) -> u32 {
        self.head_start
    }

    /// The moves that open for its rival what else it had open by then, at the times that it did.
    pub fn given(&self) -> &[Event] {
        &self.given
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Where it stands so many milliseconds into the race. Time only goes forward.
    pub fn advance(&mut self, elapsed: u32) -> Standing {
        let due = self.events_by(elapsed).max(self.played);
        for &event in &self.record.events[self.played..due] {
            self.runner.play(event);
        }
        self.played = due;
        let standing = self.runner.standing(elapsed);
        match due == self.record.events.len() && standing.status.is_running() {
            true => Standing { status: Status::Stopped, ..standing },
            false => standing,
        }
    }

    /// Its pointer's latest path, until its game ends.
    pub fn pointer(&self, elapsed: u32) -> Vec<(Point, bool)> {
        let past = Some(self.events_by(elapsed)).filter(|&past| past < self.record.events.len());
        let since = self.runner.clock(elapsed).saturating_sub(TRAIL_MS);
        trail(self.record.setup.grid(), &self.record.events[..past.unwrap_or(0)], since)
    }

    /// See [`PaceCurve::lead`].
    pub fn lead_of(&self, rival: &Runner, elapsed: u32) -> Option<i64> {
        self.pace.lead(rival.solved(), self.head_start.saturating_add(elapsed))
    }

    fn events_by(&self, elapsed: u32) -> usize {
        self.record.events.partition_point(|event| event.0 <= self.runner.clock(elapsed))
    }
}
