//! Keys and what they ask for. They are the window's, where a terminal can send those.

use flagstone_engine::rules::{Level, Setup};
use ratatui::crossterm::event::{KeyCode as Key, KeyEvent, KeyModifiers};

use crate::session::cursor::Intent;
use crate::session::{Command, NewBoard, OddsSource};
use crate::store::daily::today;
use crate::store::keys::{Binding, Keys};

/// Farther than any board is wide.
const EDGE: isize = 10_000;

/// A terminal sends letters, not keys. These are in the same places on a US, a Russian and a Greek
/// keyboard.
const LAYOUTS: [&str; 3] =
    ["qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ"];

#[derive(Clone, Debug)]
pub enum Request {
    Send(Command),
    /// Moves the cursor across and down.
    Move(isize, isize),
    /// To the layer before or after in a cube; elsewhere to the top or the bottom.
    Page(isize),
    Act(Intent),
    /// Larger or smaller cells; 0 fits the screen.
    Zoom(isize),
    NextLevel,
    NextGrid,
    NextLuck,
    Watch,
    /// The first lesson that has not been done.
    Learn,
    Drill,
    NextComputer,
    /// Offers the ghosts.
    Versus,
    /// Takes a player out of a race's room.
    Remove,
    Scores,
    Help,
    Redraw,
    Suspend,
    Quit,
}

fn latin(key: Key) -> Key {
    let Key::Char(typed) = key else { return key };
    let letter = typed.to_lowercase().next().unwrap_or(typed);
    let place = LAYOUTS.iter().find_map(|layout| layout.chars().position(|other| other == letter));
    Key::Char(place.and_then(|place| LAYOUTS[0].chars().nth(place)).unwrap_or(letter))
}

/// A small letter that the player has given to a command stands for that command's usual key.
/// A capital is always the letter that the screen names.
pub fn unchanged(keys: &Keys, mut event: KeyEvent) -> KeyEvent {
    let Key::Char(typed) = event.code else { return event };
    let is_typed = |name: &str| {
        let letter = gtk::gdk::Key::from_name(name).and_then(|key| key.to_unicode());
        letter.is_some_and(|letter| letter == typed || Key::Char(letter) == latin(event.code))
    };
    let changed = keys.all().find(|&(binding, key)| key != binding.usual() && is_typed(key));
    if let Some((binding, _)) =
        changed.filter(|_| event.modifiers.is_empty() && !typed.is_uppercase())
    {
        event.code = match binding {
            Binding::Left => Key::Left,
            Binding::Right => Key::Right,
            Binding::Up => Key::Up,
            Binding::Down => Key::Down,
            Binding::Reveal => Key::Enter,
            Binding::NewGame => Key::F(2),
            Binding::FlagMode
            | Binding::NextNumber
            | Binding::PreviousNumber
            | Binding::ReadCell
            | Binding::ReadNeighbours
            | Binding::ReadCounters => event.code,
            _ => binding.usual().chars().next().map_or(event.code, Key::Char),
        };
    }
    event
}

/// A key as a button names it.
pub fn name(event: KeyEvent) -> Option<String> {
    let plain = !event.modifiers.contains(KeyModifiers::CONTROL);
    plain.then(|| match latin(event.code) {
        Key::Char(letter) => letter.to_uppercase().to_string(),
        key => key.to_string(),
    })
}

/// What a key does when no button on show has it.
pub fn request(event: KeyEvent) -> Option<Request> {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    Some(match (control, latin(event.code)) {
        (_, Key::Left) => Request::Move(-1, 0),
        (_, Key::Right) => Request::Move(1, 0),
        (_, Key::Up) => Request::Move(0, -1),
        (_, Key::Down) => Request::Move(0, 1),
        (_, Key::Home) => Request::Move(-EDGE, 0),
        (_, Key::End) => Request::Move(EDGE, 0),
        (_, Key::PageUp) => Request::Page(-1),
        (_, Key::PageDown) => Request::Page(1),
        (false, Key::Char(' ') | Key::Enter) | (true, Key::Char('j')) => Request::Act(Intent::Open),
        (false, Key::Char('f')) => Request::Act(Intent::Mark),
        (false, Key::Char('c')) => Request::Act(Intent::Chord),
        (_, Key::Esc) => Request::Send(Command::Dismiss),
        (false, Key::Char('h')) => Request::Send(Command::Hint),
        (false, Key::Char('o')) => Request::Send(Command::ToggleOdds(OddsSource::Solver)),
        (false, Key::Char('e')) => Request::Send(Command::NextStep),
        (false, Key::Char('w')) => Request::Watch,
        (false, Key::Char('p')) => Request::Send(Command::TogglePause),
        (false, Key::Char('u')) => Request::Send(Command::Undo),
        (_, Key::Char('n') | Key::F(2)) => Request::Send(Command::NewGame),
        (false, Key::Char('r') | Key::F(3)) => Request::Send(Command::Retry),
        (false, Key::Char('1')) => Request::Send(Command::Level(Level::Beginner)),
        (false, Key::Char('2')) => Request::Send(Command::Level(Level::Intermediate)),
        (false, Key::Char('3')) => Request::Send(Command::Level(Level::Expert)),
        (false, Key::Char('4')) => Request::Send(Command::Start(NewBoard::Fresh(Setup::evil()))),
        (false, Key::Char('i')) => Request::Drill,
        (false, Key::Char('g')) => Request::NextGrid,
        (false, Key::Char('l')) => Request::NextLuck,
        (_, Key::Char('d')) => Request::Send(Command::Start(NewBoard::Daily(today()))),
        (false, Key::Char('t')) => Request::Learn,
        (false, Key::Char('v')) => Request::Versus,
        (false, Key::Char('x') | Key::Delete) => Request::Remove,
        (false, Key::Char('m')) => Request::Send(Command::ToggleMinusFlags),
        (false, Key::Char('+' | '=')) => Request::Zoom(1),
        (false, Key::Char('-')) => Request::Zoom(-1),
        (false, Key::Char('0')) => Request::Zoom(0),
        (false, Key::Char('s') | Key::F(6)) => Request::Scores,
        (_, Key::Char('?') | Key::F(1)) => Request::Help,
        (true, Key::Char('l')) => Request::Redraw,
        (true, Key::Char('z')) => Request::Suspend,
        (_, Key::Char('q')) | (true, Key::Char('c')) => Request::Quit,
        _ => return None,
    })
}
