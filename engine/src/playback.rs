//! Moving a round back and forth through a record.

use crate::counters::{Counts, Tally};
use crate::play::{Device, Event, GameId, Input, Origin, Point, Record, RecordError, Round};
use crate::rules::{Action, Cell, Grid, State, Tile};

/// A place in a record.
///
/// Going back plays from the start again. That costs no more than one pass over the board and the
/// events, so there are no snapshots to keep.
#[derive(Clone, Debug)]
pub struct Playback {
    /// The game before its first event.
    first_round: Round,
    /// The tally before the first event.
    first_tally: Tally,
    events: Vec<Event>,
    tally: Tally,
    /// How many of the events have been played.
    played: usize,
    /// The record's clock at the first reveal.
    began: u32,
    /// The counts at the end of a game that was lost.
    counts_at_loss: Option<Counts>,
}

impl Playback {
    /// Returns a playback at a record's start, and the round to give to [`Self::seek`].
    ///
    /// # Errors
    /// If the record cannot be played.
    pub fn new(record: Record) -> Result<(Self, Round), RecordError> {
        let whole = Round::new(record.clone())?;
        let counts_at_loss = if whole.state() == State::Lost { Counts::of(&record) } else { None };
        let (round, events) = Round::rewound(record)?;
        let tally = Tally::new(&round);
        let playback = Self {
            first_round: round.clone(),
            first_tally: tally.clone(),
            events,
            tally,
            played: 0,
            began: whole.time(0) - whole.duration(),
            counts_at_loss,
        };
        Ok((playback, round))
    }

    /// Brings the round to where it stood after so many events. Returns the cells that changed,
    /// or `None` if any may have.
    pub fn seek(&mut self, round: &mut Round, played: usize) -> Option<Vec<Cell>> {
        let played = played.min(self.events.len());
        let goes_back = played < self.played;
        if goes_back {
            *round = self.first_round.clone();
            self.tally = self.first_tally.clone();
            self.played = 0;
        }
        let mut changed = Vec::new();
        for &event in &self.events[self.played..played] {
            changed.extend(self.tally.play(round, unpaused(event)));
        }
        self.played = played;
        if goes_back { None } else { Some(changed) }
    }

    /// How many events have been played.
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
    /// A viewer may stop just before the move that lost, with the clock at its end and the mine
    /// drawn. That move is counted there, so that the figures are those of the game's result.
    pub fn counts(&self, round: &Round, time: u32) -> Counts {
        if let Some(counts) = self.counts_at_loss
            && self.played + 1 == self.events.len()
            && time >= self.end()
        {
            return counts;
        }
        let mut counts = self.tally.counts(round);
        counts.figures.ms = time.saturating_sub(self.began);
        counts
    }

    /// The [`trail`] of the events that have been played.
    pub fn trail(&self, since: u32) -> Vec<(Point, bool)> {
        trail(self.first_round.setup().grid(), &self.events[..self.played], since)
    }
}

/// A pause takes no time in a record, and would only hide the board.
fn unpaused(Event(time, input): Event) -> Event {
    Event(time, if input == Input::Pause { Input::Cancel } else { input })
}

/// Where the pointer has been since a time, oldest first, and whether it pressed there.
///
/// A key or a finger counts as a press in the middle of its cell. If nothing has happened since
/// that time, the trail is the pointer's last place.
pub fn trail(grid: Grid, events: &[Event], since: u32) -> Vec<(Point, bool)> {
    let mut trail = Vec::new();
    for &Event(time, input) in events.iter().rev() {
        let is_recent = time >= since;
        if !is_recent && !trail.is_empty() {
            break;
        }
        match input {
            Input::Move(at) | Input::Release(_, at) => trail.push((at, false)),
            Input::Press(_, at) => trail.push((at, is_recent)),
            Input::Act(_, _, cell) => trail.push((Point::within(grid, cell, 0.5, 0.5), is_recent)),
            _ => {}
        }
    }
    trail.reverse();
    trail
}

/// A new practice game that stands where a replay's round does.
///
/// A lost game goes on from before its last move, without the flags that misled it. A won game has
/// nowhere to go, and gives `None`. This plays every move again, so it can be slow.
pub fn continued(round: &Round, id: GameId) -> Option<Round> {
    let mut record = match round.state() {
        State::Won => return None,
        State::Lost => round.before_loss()?.into_record(),
        State::Ready | State::Playing => round.record().clone(),
    };
    record.id = id;
    record.origin = Origin::CONTINUED;
    record.started = None;
    record.player = None;
    record.country = None;
    record.program = None;
    if let Some(&Event(time, _)) = record.events.last() {
        // This lets go of any button that the earlier player held.
        record.events.push(Event(time, Input::Cancel));
        for cell in misleading_flags(round) {
            record.events.push(Event(time, Input::Act(Device::Computer, Action::Unflag, cell)));
        }
    }
    Round::new(record).ok()
}

/// The wrong flags around the number of a chord that lost the game.
fn misleading_flags(round: &Round) -> Vec<Cell> {
    let Some(scene) = round.scene() else { return Vec::new() };
    (0..scene.grid().cells()).filter(|&cell| scene[cell] == Tile::WrongFlag).collect()
}
