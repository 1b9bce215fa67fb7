//! The terminal itself: taken over, listened to, and given back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::{self, ManuallyDrop};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::{panic, process, ptr};

use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::session::clock;
use crate::terminal::context::listen;

/// Whether the terminal is in our modes. The panic hook needs it too.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// What a signal asks of the program.
pub enum Signal {
    Suspend,
    Continued,
    /// A request to end, with its number.
    End(i32),
}

pub struct Tty {
    /// Its own `Drop` panics once the terminal has hung up, and ours does that work.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Receiver<io::Result<(i64, Event)>>,
    signals: Receiver<i32>,
}

impl Tty {
    pub fn take() -> io::Result<Self> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // The footer tells of a panic in a guarded job, and the game goes on.
            if crate::jobs::is_guarded() {
                return;
            }
            leave();
            report(info);
            // Whichever thread it was, the screen is gone. The game is saved up to its last move.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = ManuallyDrop::new(Terminal::new(backend)?);
        if let Err(error) = enter() {
            leave();
            return Err(error);
        }
        Ok(Self {
            terminal,
            // Input is timed as it is read, so a slow frame adds nothing to a score.
            events: listen(|| event::read().map(|event| (clock::now(), event))),
            signals: listen(move || signals.forever().next().unwrap_or(SIGTERM)),
        })
    }

    /// Takes the next key or mouse event with its time, without waiting for one.
    pub fn event(&self) -> io::Result<Option<(i64, Event)>> {
        self.events.try_recv().ok().transpose()
    }

    pub fn signal(&self) -> Option<Signal> {
        match self.signals.try_recv().ok()? {
            SIGTSTP => Some(Signal::Suspend),
            SIGCONT => Some(Signal::Continued),
            number => Some(Signal::End(number)),
        }
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(draw)?;
        Ok(())
    }

    /// Sets our modes again and forgets what is on the screen, which others may have changed.
    pub fn refresh(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        enter()?;
        // `clear` would ask the terminal a question, and the listener would take the answer.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// Hands the terminal to the shell, and returns when the job goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        leave();
        // As Ctrl+Z would: the whole job stops, a wrapper script included, and nothing does if
        // there is no shell to continue it. SIGSTOP would do neither.
        // SAFETY: a zeroed `sigaction` is the default action, and the handler is put back as it was.
        unsafe {
            let default: libc::sigaction = mem::zeroed();
            let mut ours: libc::sigaction = mem::zeroed();
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, ptr::null_mut());
        }
        self.refresh()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        leave();
    }
}

/// Puts the terminal in our modes.
fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    if !TAKEN.swap(true, Ordering::SeqCst) {
        execute!(io::stdout(), EnterAlternateScreen)?;
    }
    // Pasted text arrives in one piece, to be ignored; as keys it would be played.
    execute!(io::stdout(), EnableMouseCapture, EnableBracketedPaste)
}

/// Gives the terminal its own modes back.
fn leave() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal has gone.
        let _ = execute!(
            io::stdout(),
            DisableBracketedPaste,
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
