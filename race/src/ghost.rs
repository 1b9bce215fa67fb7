//! A replay as a rival. Its first reveal is the race's opening, and its clock starts there.

use flagstone_engine::play::{Event, Record, Round};
use flagstone_engine::rules::State;

use crate::protocol::{Standing, Status};
use crate::{Course, CourseError, Runner};

#[derive(Clone, Debug)]
pub struct Ghost {
    course: Course,
    record: Record,
    runner: Runner,
    to_come: std::vec::IntoIter<Event>,
}

impl Ghost {
    /// It passes over the whole board, so it can be slow.
    pub fn new(record: Record) -> Result<Self, CourseError> {
        let nothing = CourseError::NothingToRace;
        let layout = record.layout.clone().ok_or(nothing)?;
        let (mut round, events) = Round::rewound(record.clone()).map_err(|_| nothing)?;
        let (mut to_come, mut start) = (events.into_iter(), None);
        while round.state() == State::Ready {
            start = round.replay(to_come.next().ok_or(nothing)?).first().copied();
        }
        let course = Course::new(record.setup, layout, start.ok_or(nothing)?)?;
        Ok(Self { course, record, runner: Runner::new(round), to_come })
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Where it stands so many milliseconds into the race. Time only goes forward.
    pub fn advance(&mut self, elapsed: u32) -> Standing {
        let clock = self.runner.clock(elapsed);
        let due = self.to_come.as_slice().partition_point(|event| event.0 <= clock);
        for event in self.to_come.by_ref().take(due) {
            self.runner.play(event);
        }
        let standing = self.runner.standing(elapsed);
        match self.to_come.len() == 0 && standing.status.is_running() {
            true => Standing { status: Status::Stopped, ..standing },
            false => standing,
        }
    }
}
