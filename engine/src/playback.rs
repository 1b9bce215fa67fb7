//! Moving a round back and forth through a record.

use crate::counters::{Counts, Tally};
use crate::play::{Device, Event, GameId, Input, Origin, Point, Record, RecordError, Round};

use crate::rules::{Action, Cell, Grid, State, Tile};

/// A place in a record. Going back plays from the start again, which costs no more than one
/// pass over the board and the events, so there are no snapshots to keep.
#[derive(Clone, Debug)]
pub struct Playback {
    start: (Round, Tally),
    events: Vec<Event>,
    tally: Tally,
    played: usize,
    /// The record's clock at the first reveal.
    began: u32,
    /// The counts at the end of a game that was lost.
    at_loss: Option<Counts>,
}

impl Playback {
    /// The playback, and the round to give to [`Self::seek`].
    pub fn new(record: Record) -> Result<(Self, Round), RecordError> {
        let whole = Round::new(record.clone())?;
        let at_loss = if whole.state() == State::Lost { Counts::of(&record) } else { None };
        let (round, events) = Round::rewound(record)?;
        let (tally, began) = (Tally::new(&round), whole.time(0) - whole.duration());
        let start = (round.clone(), tally.clone());
        Ok((Self { start, events, tally, played: 0, began, at_loss }, round))
    }

    /// Brings the round to where it stood after so many events. Returns the cells that changed,
    /// or `None` if any may have.
    pub fn seek(&mut self, round: &mut Round, played: usize) -> Option<Vec<Cell>> {
        let (played, back) = (played.min(self.events.len()), played < self.played);
        if back {
            ((*round, self.tally), self.played) = (self.start.clone(), 0);
        }
        let mut changed = Vec::new();
        for &event in &self.events[self.played..played] {
            changed.extend(self.tally.play(round, unpaused(event)));
        }
        self.played = played;
        (!back).then_some(changed)
    }

    pub fn played(&self) -> usize {
        self.played
    }

    /// How many events have happened by a time on the record's clock.
    pub fn events_by(&self, time: u32) -> usize {
        self.events.partition_point(|event| event.0 <= time)
    }

    /// The record's clock at the first reveal.
    pub fn began(&self) -> u32 {
        self.began
    }

    /// The record's clock at its last event.
    pub fn end(&self) -> u32 {
        self.events.last().map_or(0, |event| event.0)
    }

    /// The counts at a time on the record's clock, which may lie after the last event played.
    ///
    /// A review stops just before the move that lost, with the clock at its end and the mine drawn.
    /// That move is counted there, so that the figures are those of the game's result.
    pub fn reading(&self, round: &Round, time: u32) -> Counts {
        if let Some(at_loss) = self.at_loss
            && self.played + 1 == self.events.len()
            && time >= self.end()
        {
            return at_loss;
        }
        let mut reading = self.tally.reading(round);
        reading.figures.ms = time.saturating_sub(self.began);
        reading
    }

    /// The [`trail`] of the events that have been played.
    pub fn trail(&self, since: u32) -> Vec<(Point, bool)> {
        trail(self.start.0.setup().grid(), &self.events[..self.played], since)
    }
}

/// A pause takes no time in a record, and would only hide the board.
fn unpaused(Event(time, input): Event) -> Event {
    Event(time, if input == Input::Pause { Input::Cancel } else { input })
}

/// Where the pointer has been since a time, oldest first, and whether it pressed there.
/// A key or a finger counts as a press in the middle of its cell.
pub fn trail(grid: Grid, events: &[Event], since: u32) -> Vec<(Point, bool)> {
    let mut trail = Vec::new();
    for &Event(time, input) in events.iter().rev() {
        if time < since && !trail.is_empty() {
            break;
        }
        trail.extend(match input {
            Input::Move(at) | Input::Release(_, at) => Some((at, false)),
            Input::Press(_, at) => Some((at, time >= since)),
            Input::Act(_, _, cell) => Some((Point::within(grid, cell, 0.5, 0.5), time >= since)),
            _ => None,
        });
    }
    trail.reverse();
    trail
}

/// A new practice game that stands where a replay's round does. A lost one goes on from before
/// its last move, without the flags that misled it; a won one has nowhere to go. It replays every
/// move, so it can be slow.
pub fn continued(round: &Round, id: GameId) -> Option<Round> {
    let mut record = match round.state() {
        State::Won => return None,
        State::Lost => round.before_loss()?.record().clone(),
        State::Ready | State::Playing => round.record().clone(),
    };
    (record.id, record.origin, record.started) = (id, Origin::CONTINUED, None);
    (record.player, record.country, record.program) = (None, None, None);
    if let Some(&Event(time, _)) = record.events.last() {
        // No button of the earlier player's is still down.
        record.events.push(Event(time, Input::Cancel));
        let unflag = |cell| Event(time, Input::Act(Device::Computer, Action::Unflag, cell));
        record.events.extend(misleading_flags(round).map(unflag));
    }
    Round::new(record).ok()
}

/// The wrong flags around the number of a chord that lost the game.
fn misleading_flags(round: &Round) -> impl Iterator<Item = Cell> + '_ {
    let tiles = round.scene().into_iter().flat_map(|scene| scene.tiles().iter().enumerate());
    tiles.filter_map(|(cell, &tile)| (tile == Tile::WrongFlag).then_some(cell))
}
