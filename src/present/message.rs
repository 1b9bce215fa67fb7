//! The typed values that front ends draw: headings, messages and what they offer.

use std::fmt;

use super::gettext;
use crate::session::{ActivityCommand, Command, Session};

/// What is being played, in two parts for a header bar. It is displayed as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    pub title: String,
    /// It may be empty.
    pub subtitle: String,
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)?;
        if !self.subtitle.is_empty() {
            write!(f, " · {}", self.subtitle)?;
        }
        Ok(())
    }
}

/// What to tell the player just now, and what to offer.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub title: String,
    /// The title as a sentence to be spoken, where it is only figures.
    pub plain_title: Option<String>,
    pub detail: String,
    /// A longer text, for wherever there is room.
    pub instructions: String,
    pub offers: Vec<Offer>,
    /// Names and values, which go with the minor offers.
    pub figures: Vec<(String, String)>,
    /// How the game ended, if the message is its result.
    pub outcome: Option<GameOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOutcome {
    Won {
        /// Its place in the high scores, from 1.
        rank: Option<usize>,
        is_new_best: bool,
    },
    Lost,
    /// A puzzle is solved.
    Solved {
        stars: usize,
    },
}

impl Message {
    pub fn new(title: String, detail: String, offers: Vec<Offer>) -> Self {
        Self { title, detail, offers, ..Self::default() }
    }
}

/// A button, or a key in a terminal.
#[derive(Clone, Debug)]
pub struct Offer {
    pub label: String,
    pub choice: Choice,
    pub emphasis: Emphasis,
    /// Whether it is the one that begins a walk through the reasons.
    pub asks_why: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Normal,
    /// It is what most players want next.
    Suggested,
    /// It may wait in a menu.
    Minor,
    /// It only closes the message, so a cross may stand for it.
    Closing,
}

/// What taking an offer does.
#[derive(Clone, Debug)]
pub enum Choice {
    Send(Command),
    Show(Destination),
}

/// What a front end may show beside the session. It leaves out the offers of those that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The review of the game that has just ended.
    Review,
    Scores,
    Calendar,
    /// The result, on the clipboard.
    SharedResult,
    /// The game that has just ended, in a file.
    SavedReplay,
    /// The review of the clicks that it lost.
    LostClicks,
    /// A ghost's pointer, or no longer.
    GhostPointer,
    CustomBoard,
    RaceResults,
    /// The map of the path.
    Path,
    /// Other Minesweepers' scores, taken into the history.
    OtherScores,
}

impl Offer {
    pub fn send(label: String, command: impl Into<Command>) -> Self {
        Self::new(label, Choice::Send(command.into()))
    }

    pub fn show(label: String, destination: Destination) -> Self {
        Self::new(label, Choice::Show(destination))
    }

    pub fn why() -> Self {
        Self { asks_why: true, ..Self::send(gettext("Why?"), Command::NextStep) }
    }

    fn new(label: String, choice: Choice) -> Self {
        Self { label, choice, emphasis: Emphasis::Normal, asks_why: false }
    }

    /// Whether the session would carry it out.
    pub fn is_allowed(&self, session: &Session) -> bool {
        match &self.choice {
            Choice::Send(command) => session.allows(command),
            Choice::Show(_) => true,
        }
    }

    pub fn suggested(self) -> Self {
        Self { emphasis: Emphasis::Suggested, ..self }
    }

    pub fn minor(self) -> Self {
        Self { emphasis: Emphasis::Minor, ..self }
    }

    pub fn closing(self) -> Self {
        Self { emphasis: Emphasis::Closing, ..self }
    }
}

impl Choice {
    /// The activity's command that it sends, if that is a `C`.
    pub fn get<C: ActivityCommand>(&self) -> Option<&C> {
        match self {
            Self::Send(command) => command.get(),
            Self::Show(_) => None,
        }
    }
}
