//! The way into a replay, and what a viewer can ask of one.

use flagstone_engine::clicks::Par;
use flagstone_engine::play::Record;

use super::ReplayViewer;
use crate::session::{ActivityCommand, CommandKind, GameState, Session};

/// How a replay begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// It plays from the start.
    Play,
    /// It stands at the move that lost the game, or else at the end, where the time went.
    Review,
    /// It plays the way to the move of this event, and stops there.
    Moment(usize),
    /// It stands at the end, with the clicks that were lost.
    LostClicks,
    /// It shows the lost clicks, and stands before those that begin with this event.
    Saving(usize),
    /// It plays from the start, and is a board's solution in so few clicks.
    Solution(Par),
}

/// Puts a replay on the table. If its record cannot be played, the answer is
/// [`ReplayNotice::Unplayable`](super::ReplayNotice::Unplayable).
#[derive(Clone, Debug)]
pub struct StartReplay(pub Record, pub Opening);

impl ActivityCommand for StartReplay {
    fn kind(&self) -> CommandKind {
        CommandKind::NewGame
    }

    fn is_possible(&self, _: &Session) -> bool {
        true
    }

    fn run(&self, session: &Session) {
        ReplayViewer::load(session, self.0.clone(), self.1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayCommand {
    /// Plays or stops. At the end, it plays again from the start.
    TogglePlaying,
    Stop,
    NextSpeed,
    /// Goes to a time on the record's clock, in milliseconds.
    Seek(f64),
    /// Stops just before the move with this index in the review or, past the last, at the end.
    GoToMove(usize),
    NextMove,
    PreviousMove,
    NextMark,
    PreviousMark,
    /// Judges the moves by the clicks that they lost, or by their risks again.
    ToggleLostClicks,
    /// Asks for [`ReplayNotice::Solution`](super::ReplayNotice::Solution).
    FindSolution,
    /// Asks for a [`PlayRequest`](crate::activity::PlayRequest) that goes on from this moment.
    PlayFromHere,
    /// Adds a game from a file to the history.
    Import,
}

impl ActivityCommand for ReplayCommand {
    fn kind(&self) -> CommandKind {
        CommandKind::Neutral
    }

    fn is_possible(&self, session: &Session) -> bool {
        let Some(viewer) = session.activity::<ReplayViewer>() else { return false };
        match self {
            Self::Import => viewer.is_new_to_history.get(),
            Self::PlayFromHere => session.game().state() != GameState::Won,
            _ => true,
        }
    }

    fn run(&self, session: &Session) {
        let Some(viewer) = session.activity::<ReplayViewer>() else { return };
        match *self {
            Self::TogglePlaying => {
                let is_playing = viewer.transport().is_playing();
                viewer.set_playing(session, !is_playing);
            }
            Self::Stop => viewer.set_playing(session, false),
            Self::NextSpeed => viewer.transport.borrow_mut().next_speed(),
            Self::Seek(time) => viewer.seek_time(session, time),
            Self::GoToMove(index) => viewer.go_to_move(session, index),
            Self::NextMove => viewer.go_to_move(session, viewer.next_move() + 1),
            Self::PreviousMove => viewer.go_to_move(session, viewer.next_move().saturating_sub(1)),
            Self::NextMark => viewer.go_to_move(session, viewer.next_stop().unwrap_or(usize::MAX)),
            Self::PreviousMark => viewer.go_to_move(session, viewer.previous_stop().unwrap_or(0)),
            Self::ToggleLostClicks => viewer.show_lost_clicks(session, !viewer.shows_lost_clicks()),
            Self::FindSolution => viewer.find_solution(session),
            Self::PlayFromHere => super::play_from_here(session),
            Self::Import => viewer.import(session),
        }
    }
}
