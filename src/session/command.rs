//! Everything that a player can ask for.

use flagstone_engine::counters::Counter;
use flagstone_engine::play::{Device, Input, Options, Record, Round};
use flagstone_engine::rules::{Cell, Level, Logic, Luck, Setup, Shape};
use flagstone_race::protocol::PlayerId;
use flagstone_race::{Course, Hosting, Invitation, Name, Pace};

use super::cursor::Intent;
use super::drills::Set;
use super::{Computer, NewBoard, OddsSource};

#[derive(Clone, Debug, strum::IntoStaticStr)]
pub enum Command {
    /// An input that happened at a time on [`clock`](super::clock).
    Input(i64, Input),
    /// A key or a tap, whose meaning depends on what the cell shows.
    Act(i64, Device, Intent, Cell),

    /// The program's first game: this board, or else the latest unfinished game.
    Begin(Option<NewBoard>),
    Start(NewBoard),
    NewGame,
    Retry,
    Level(Level),
    SmallBeginner,
    Grid(Shape),
    Luck(Luck),
    /// No Guessing, at this difficulty or at any.
    Logic(Option<Logic>),
    /// What can be had in place of a board that was not found.
    NearestBoard,
    Drill(Set),
    /// After an answer, without waiting.
    NextDrill,
    /// Goes on, as practice, from a moment of a replay.
    PlayOn(Box<Round>),
    /// Takes back the move that lost, or else goes back to the game that was left.
    Undo,
    /// Goes back from a race, a lesson or drills.
    Leave,

    Pause,
    Resume,
    TogglePause,
    Options(Options),
    ToggleMinusFlags,
    /// The counters to keep up, or `None` to stop counting.
    Counters(Option<Vec<Counter>>),
    /// The preferences for new boards have changed.
    Redeal,

    /// Where to look, and then the move. Like any help, it is asked for twice in a ranked game.
    Hint,
    /// Through the proof of a hint or a loss.
    NextStep,
    PreviousStep,
    /// After a loss.
    ToggleMines,
    ToggleOdds(OddsSource),
    /// Closes a hint, takes over from the computer, or ends the search for a board.
    Dismiss,
    Watch(Computer),
    HoldComputer(bool),
    StepComputer,
    NextSpeed,
    CopyCode,
    /// Hands the position to the analysis board.
    Analyse,
    /// Looks at what another copy of the game may have done in the meantime.
    Recheck,

    Race(RaceCommand),
}

#[derive(Clone, Debug)]
pub enum RaceCommand {
    /// Opens a room, whose first race is on this course if there is one.
    Host(Box<Hosting>, Option<Course>),
    Join(Invitation),
    /// The ghost has this name, unless it is a replay that names its player.
    Ghost(Rival, Name),
    /// The host's choice of the next board.
    Choose(Setup),
    /// Starts, or says that the player is ready or not: see [`Race::next_step`](super::race::Race::next_step).
    Step,
    Remove(PlayerId),
    Replay(PlayerId),
    /// Stops racing, but stays for the results.
    GiveUp,
    /// Leaves a lobby, or stops looking for a ghost. A race that has begun goes on.
    Cancel,
}

#[derive(Clone, Debug)]
pub enum Rival {
    /// The player's best game on the usual board.
    Best,
    Replay(Box<Record>),
    Computer(Computer, Pace),
}

impl Command {
    /// Whether it puts another game on the board.
    pub fn starts_a_game(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Begin(_)
                | Start(_)
                | NewGame
                | Retry
                | Level(_)
                | SmallBeginner
                | Grid(_)
                | Luck(_)
                | Logic(_)
                | NearestBoard
                | Drill(_)
                | PlayOn(_)
                | Undo
        )
    }

    /// Whether it tells the player something of the mines.
    pub fn gives_help(&self) -> bool {
        matches!(
            self,
            Self::Hint | Self::ToggleOdds(_) | Self::Watch(_) | Self::CopyCode | Self::Analyse
        )
    }
}
