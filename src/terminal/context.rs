//! A session in a terminal, where the front end turns the main loop itself.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, bail};
use flagstone_engine::play::Options;
use gtk::glib;

use super::complain;
use crate::present::{gettext, race};
use crate::session::{Computer, Notice, Session};
use crate::store::{Store, StoreErrors, settings};

pub struct Context {
    pub session: Rc<Session>,
    /// Whether a script is playing, which the preferences do not touch.
    pub piped: bool,
    /// Who plays when the player asks to watch.
    pub computer: Cell<Computer>,
    errors: RefCell<StoreErrors>,
    news: Rc<RefCell<VecDeque<String>>>,
}

impl Context {
    pub fn open(piped: bool, computer: Computer) -> Result<Self> {
        let (store, errors) = Store::open()?;
        let options = if piped { Options::default() } else { settings::options(&store.settings) };
        let (session, news) = (
            Session::new(store, options, Default::default()),
            Rc::<RefCell<VecDeque<_>>>::default(),
        );
        let heard = news.clone();
        session.connect(move |notice| {
            if let Notice::RaceFailed(error) = notice {
                heard.borrow_mut().push_back(race::error(error));
            }
        });
        Ok(Self {
            session,
            piped,
            computer: Cell::new(computer),
            errors: RefCell::new(errors),
            news,
        })
    }

    /// The next thing that has gone wrong, of which the player has not been told.
    pub fn problem(&self) -> Option<String> {
        let news = self.news.borrow_mut().pop_front();
        news.or_else(|| self.errors.borrow_mut().try_recv().ok().map(|error| error.to_string()))
    }

    /// Tells of all of those on standard error.
    pub fn complain(&self) {
        while let Some(problem) = self.problem() {
            complain(&problem);
        }
    }

    /// Fails if the way into a race has, or if the player is out of a room before its first heat.
    pub fn check_race(&self) -> Result<()> {
        match self.session.race() {
            Some(race) => super::race::check(&race),
            None => self.news.borrow_mut().pop_back().map_or(Ok(()), |failure| bail!(failure)),
        }
    }

    /// Sleeps until something happens.
    pub fn turn(&self) {
        glib::MainContext::default().iteration(true);
    }

    pub fn wait_until_idle(&self) {
        while self.session.is_busy() {
            self.turn();
        }
    }

    /// Stores everything, and tells whether a game is left to be resumed.
    pub fn close(&self) -> Result<bool> {
        let unfinished = self.session.close();
        self.wait_until_idle();
        let saved = self.session.store().close();
        self.complain();
        if unfinished && !saved {
            bail!(gettext("the last moves of the unfinished game could not be saved"));
        }
        Ok(unfinished)
    }
}

/// Runs a blocking source on a thread, and wakes the main loop for each item.
pub fn listen<T: Send + 'static>(mut next: impl FnMut() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        while sender.send(next()).is_ok() {
            glib::MainContext::default().wakeup();
        }
    });
    receiver
}

pub fn saved() -> String {
    gettext("The game is saved. “flagstone play” resumes it.")
}
