//! A replay as a rival.
//!
//! The race begins where the replay's game opened up. The player is given all that the ghost had
//! done by then, and the time that it took, so both results are of whole games.

use flagstone_engine::counters::PaceCurve;
use flagstone_engine::play::{Device, Event, Input, Point, Record, Round};
use flagstone_engine::playback::trail;
use flagstone_engine::rules::{Action, Cell, State, Tile};

use crate::protocol::{Standing, Status};
use crate::{Course, CourseError, Runner};

/// How many milliseconds of the pointer's path are shown.
const TRAIL_MS: u32 = 250;

/// A rival whose moves come from a record.
#[derive(Clone, Debug)]
pub struct Ghost {
    course: Course,
    /// See [`Self::given`].
    given: Vec<Event>,
    record: Record,
    pace: PaceCurve,
    /// The game's own time when the race begins.
    head_start: u32,
    runner: Runner,
    /// How many of the record's events have happened.
    played: usize,
}

/// Where a game opened up.
struct Breakthrough {
    /// How many of its events had been played.
    events: usize,
    cell: Cell,
}

/// The first zero that a game opened in the first half of its 3BV, or else its first reveal.
fn breakthrough(record: &Record, pace: &PaceCurve) -> Option<Breakthrough> {
    let (mut round, events) = Round::rewound(record.clone()).ok()?;
    let half_way = pace.times.get(pace.bbbv / 2);
    let mut first_reveal = None;
    for (index, event) in events.into_iter().enumerate() {
        let changed = round.replay(event);
        if first_reveal.is_none()
            && round.state() != State::Ready
            && let Some(&cell) = changed.first()
        {
            first_reveal = Some(Breakthrough { events: index + 1, cell });
        }
        let is_late = half_way.is_some_and(|&ms| round.duration() > ms);
        if is_late || round.state().is_over() || !round.struck().is_empty() {
            break;
        }
        if let Some(&cell) = changed.iter().find(|&&cell| round.position()[cell] == Tile::Open(0)) {
            return Some(Breakthrough { events: index + 1, cell });
        }
    }
    first_reveal
}

impl Ghost {
    /// Makes a rival of a record. It passes over the whole board, so it can be slow.
    pub fn new(record: Record) -> Result<Self, CourseError> {
        let board = record.board.clone().ok_or(CourseError::NothingToRace)?;
        let pace = PaceCurve::of(&record).ok_or(CourseError::NothingToRace)?;
        let Breakthrough { events: played, cell: start } =
            breakthrough(&record, &pace).ok_or(CourseError::NothingToRace)?;
        let course = Course::new(record.setup, board, start)?;
        let (mut round, events) =
            Round::rewound(record.clone()).map_err(|_| CourseError::NothingToRace)?;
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

    /// The moves that the player is given. They open whatever else the ghost had open at the start,
    /// at the times when it opened it.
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
        let mut standing = self.runner.standing(elapsed);
        if due == self.record.events.len() && standing.status.is_running() {
            standing.status = Status::Stopped;
        }
        standing
    }

    /// Its pointer's latest path, as [`trail`] gives it. It is empty once the game has ended.
    pub fn pointer(&self, elapsed: u32) -> Vec<(Point, bool)> {
        let past = self.events_by(elapsed);
        if past == self.record.events.len() {
            return Vec::new();
        }
        let since = self.runner.clock(elapsed).saturating_sub(TRAIL_MS);
        trail(self.record.setup.grid(), &self.record.events[..past], since)
    }

    /// See [`PaceCurve::lead`].
    pub fn lead_of(&self, rival: &Runner, elapsed: u32) -> Option<i64> {
        self.pace.lead(rival.solved(), self.head_start.saturating_add(elapsed))
    }

    /// How many of the record's events have happened so many milliseconds into the race.
    fn events_by(&self, elapsed: u32) -> usize {
        self.record.events.partition_point(|event| event.0 <= self.runner.clock(elapsed))
    }
}
