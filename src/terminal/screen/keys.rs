//! Keys and what they command. They are the window's, where a terminal can send those.

use flagstone_engine::rules::Level;
use ratatui::crossterm::event::{KeyCode as Key, KeyEvent, KeyModifiers};

use crate::live::cursor::Intent;

/// Farther than any board is wide.
const EDGE: isize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves the cursor across and down.
    Move(isize, isize),
    /// To the layer before or after in a cube; elsewhere to the top or the bottom.
    Page(isize),
    Act(Intent),
    Dismiss,
    Hint,
    Odds,
    /// Starts the demo, or changes its speed.
    Watch,
    Pause,
    Undo,
    New,
    Retry,
    Preset(Choice),
    NextLuck,
    Daily,
    FewerMines,
    MinusFlags,
    /// Larger or smaller cells; 0 fits the screen.
    Zoom(isize),
    Scores,
    /// Takes a player out of a race's room.
    Remove,
    Help,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level(Level),
    NextLevel,
    NextGrid,
}

pub fn command(event: KeyEvent) -> Option<Command> {
    let key = match event.code {
        Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
        key => key,
    };
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    Some(match (control, key) {
        (_, Key::Left) => Command::Move(-1, 0),
        (_, Key::Right) => Command::Move(1, 0),
        (_, Key::Up) => Command::Move(0, -1),
        (_, Key::Down) => Command::Move(0, 1),
        (_, Key::Home) => Command::Move(-EDGE, 0),
        (_, Key::End) => Command::Move(EDGE, 0),
        (_, Key::PageUp) => Command::Page(-1),
        (_, Key::PageDown) => Command::Page(1),
        (false, Key::Char(' ') | Key::Enter) | (true, Key::Char('j')) => Command::Act(Intent::Open),
        (false, Key::Char('f')) => Command::Act(Intent::Mark),
        (false, Key::Char('c')) => Command::Act(Intent::Chord),
        (_, Key::Esc) => Command::Dismiss,
        (false, Key::Char('h')) => Command::Hint,
        (false, Key::Char('o')) => Command::Odds,
        (false, Key::Char('w')) => Command::Watch,
        (false, Key::Char('p')) => Command::Pause,
        (false, Key::Char('u')) => Command::Undo,
        (_, Key::Char('n') | Key::F(2)) => Command::New,
        (false, Key::Char('r') | Key::F(3)) => Command::Retry,
        (false, Key::Char('1')) => Command::Preset(Choice::Level(Level::Beginner)),
        (false, Key::Char('2')) => Command::Preset(Choice::Level(Level::Intermediate)),
        (false, Key::Char('3')) => Command::Preset(Choice::Level(Level::Expert)),
        (false, Key::Char('g')) => Command::Preset(Choice::NextGrid),
        (false, Key::Char('l')) => Command::NextLuck,
        (_, Key::Char('d')) => Command::Daily,
        (false, Key::Char('y')) => Command::FewerMines,
        (false, Key::Char('x') | Key::Delete) => Command::Remove,
        (false, Key::Char('m')) => Command::MinusFlags,
        (false, Key::Char('+' | '=')) => Command::Zoom(1),
        (false, Key::Char('-')) => Command::Zoom(-1),
        (false, Key::Char('0')) => Command::Zoom(0),
        (false, Key::Char('s') | Key::F(6)) => Command::Scores,
        (_, Key::Char('?') | Key::F(1)) => Command::Help,
        (true, Key::Char('l')) => Command::Redraw,
        (true, Key::Char('z')) => Command::Suspend,
        (_, Key::Char('q')) | (true, Key::Char('c')) => Command::Quit,
        _ => return None,
    })
}
