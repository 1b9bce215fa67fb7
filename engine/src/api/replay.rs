//! A recorded game.

use super::{Board, Error, Position};
use crate::notation::Given;
use crate::play::{Event, Round};
use crate::replay::{Content, Figures};
use crate::rules::{self, State};

/// A recorded game. It has been played again by the rules, and its figures come from that.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its mines.
    pub board: Board,
    /// The name in the file.
    pub player: Option<String>,
    /// Whether every safe cell was opened.
    pub won: bool,
    /// From the first reveal to the end.
    pub seconds: f64,
    /// The part of the board's 3BV that was opened.
    pub bbbv_solved: usize,
    /// Left clicks, right clicks and chords, those that changed nothing included.
    pub clicks: [u32; 3],
    start: Round,
    events: Vec<Event>,
    /// The record's clock at the first reveal.
    began: u32,
}

/// An input that changed the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Since the first reveal.
    pub seconds: f64,
    /// What it did.
    pub action: Action,
    /// Where.
    pub cell: usize,
}

/// What a [`Move`] does to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Opens it.
    Reveal,
    /// Opens its neighbours that have no flag.
    Chord,
    /// Puts a flag or a question mark on it, or takes one off.
    Mark,
}

impl Replay {
    /// The games of a file: one, or more for EVFS. `name` lends its extension, and may be empty or wrong.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is damaged, holds no game, or was played by rules that are not known.
    pub fn read(bytes: &[u8], name: &str) -> Result<Vec<Self>, Error> {
        super::read(bytes, name, Given::default())?.each().into_iter().map(Self::of).collect()
    }

    fn of(content: Content) -> Result<Self, Error> {
        let (Some(layout), Content::Replay(record)) = (content.layout().cloned(), content) else {
            return Err(Error::unreadable("it has no moves"));
        };
        let whole = Round::new(record.clone()).map_err(Error::unreadable)?;
        let Figures { ms, bbbv_solved, clicks, .. } = Figures::of(&whole);
        let player = record.player.clone();
        let (start, events) = Round::rewound(record).map_err(Error::unreadable)?;
        Ok(Self {
            board: Board(layout),
            player,
            won: whole.state() == State::Won,
            seconds: f64::from(ms) / 1000.0,
            bbbv_solved,
            clicks: [clicks.left, clicks.right, clicks.double],
            start,
            events,
            began: whole.time(0) - whole.duration(),
        })
    }

    /// Each move, with the position just before it.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Position)> {
        let (mut round, mut seen) = (self.start.clone(), Position::of(self.start.position()));
        self.events.iter().filter_map(move |&event| {
            let moves = round.moves();
            round.replay(event);
            let action = match round.last_action().filter(|_| round.moves() > moves)? {
                rules::Action::Reveal => Action::Reveal,
                rules::Action::Chord => Action::Chord,
                _ => Action::Mark,
            };
            let seconds = f64::from(event.0.saturating_sub(self.began)) / 1000.0;
            let before = std::mem::replace(&mut seen, Position::of(round.position()));
            Some((Move { seconds, action, cell: round.last_move()? }, before))
        })
    }
}
