//! Works out stored games' guesses, causes of loss and studies, on a thread that nothing waits for.
//!
//! The games with no review are the queue, so whatever one run leaves, another finishes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use flagstone_coach::review::{Cause, review};
use flagstone_coach::study::Study;
use flagstone_engine::play::GameId;
use flagstone_engine::work::CancelToken;

use rusqlite::Connection;

use crate::jobs::guarded;
use crate::store::history::History;
use crate::store::history::games::{limited_record, packed_record};

/// Some thirty Expert games' worth. A review that outlasts the program would begin again in
/// every run, and never end.
const MAX_BBBV: u32 = 5000;

/// The `guesses` of a game whose replay cannot be reviewed, so that it is not tried again.
const UNREVIEWABLE: i64 = -1;
/// How long findings are gathered for one write, which costs more than most reviews.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// The records that are read at once, since opening the database costs as much as a review.
const READ_AHEAD: usize = 8;
/// The shortest first, so that a long one holds up no others.
const UNREVIEWED: &str =
    "SELECT id FROM games WHERE guesses IS NULL AND bbbv_solved <= ? ORDER BY bbbv_solved";
const UNSTUDIED: &str = "SELECT id FROM games WHERE bbbv_solved <= ? AND (origin <> 'imported' OR NOT practice)
    AND id NOT IN (SELECT game FROM studies) AND id IN (SELECT game FROM records) ORDER BY started DESC";

#[derive(Clone)]
pub struct Reviewer(Arc<Shared>);

struct Shared {
    token: CancelToken,
    /// Locked while in use, so that the process never ends half way through a write.
    history: Mutex<History>,
    state: Mutex<State>,
    changed: Condvar,
    /// The games that were reviewed with no study and are still to be done, once that is asked for.
    backlog: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Working,
    /// Working, and more games may have come since it last looked.
    Behind,
}

impl Reviewer {
    pub fn new(history: History) -> Self {
        Self(Arc::new(Shared {
            token: CancelToken::default(),
            history: Mutex::new(history),
            state: Mutex::new(State::Idle),
            changed: Condvar::new(),
            backlog: AtomicUsize::new(0),
        }))
    }

    pub fn wake(&self) {
        if std::mem::replace(&mut *lock(&self.0.state), State::Behind) == State::Idle {
            let shared = self.0.clone();
            thread::spawn(move || shared.work());
        }
    }

    /// Goes on to the games that have no study, from the latest.
    pub fn catch_up(&self) {
        self.0.backlog.fetch_max(1, Relaxed);
        self.wake();
    }

    /// How many of those are left. It is 1 while they are being counted.
    pub fn backlog(&self) -> usize {
        self.0.backlog.load(Relaxed)
    }

    pub fn wait(&self, limit: Duration) {
        let busy = |state: &mut State| *state != State::Idle;
        drop(self.0.changed.wait_timeout_while(lock(&self.0.state), limit, busy));
    }

    /// Waits at most for one read or write, never for a review.
    pub fn stop(&self) {
        self.0.token.cancel();
        drop(lock(&self.0.history));
    }
}

impl Shared {
    fn work(&self) {
        loop {
            let mut state = lock(&self.state);
            if *state == State::Working {
                *state = State::Idle;
                return self.changed.notify_all();
            }
            *state = State::Working;
            drop(state);
            guarded(|| {
                self.review_all(self.with_history(|history| list(history, UNREVIEWED))?, |_| true)
            });
            if self.backlog.load(Relaxed) > 0 && guarded(|| self.catch_up()).flatten().is_none() {
                self.backlog.store(0, Relaxed);
            }
        }
    }

    /// It gives way to a game that has just ended, and is then called again.
    fn catch_up(&self) -> Option<()> {
        // SAFETY: it takes no pointer. On Linux it lowers the priority of this thread alone.
        unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 10) };
        let games = self.with_history(|history| list(history, UNSTUDIED))?;
        self.review_all(games, |left| {
            self.backlog.store(left, Relaxed);
            *lock(&self.state) == State::Working
        })
    }

    /// Ends at the first review that cannot be stored: the rest would fare no better. `go_on` is
    /// told how many games are left.
    fn review_all(&self, games: Vec<GameId>, go_on: impl Fn(usize) -> bool) -> Option<()> {
        let mut games = games.into_iter();
        while go_on(games.len()) && games.len() > 0 {
            let (began, mut found) = (Instant::now(), Vec::new());
            while began.elapsed() < BATCH_TIME && games.len() > 0 {
                let read = |history: &mut History| {
                    let some = games.by_ref().take(READ_AHEAD);
                    some.map(|game| Ok((game, packed_record(history.connection()?, game)?)))
                        .collect()
                };
                let records: Vec<_> = self.with_history(read)?;
                found.extend(
                    records
                        .into_iter()
                        .filter_map(|(game, packed)| Some((game, self.findings(&packed?)))),
                );
            }
            self.with_history(|history| {
                history.write(|db| found.iter().try_for_each(|(game, it)| it.store(db, *game)))
            })?;
        }
        Some(())
    }

    fn findings(&self, packed: &[u8]) -> Findings {
        let find = || {
            let record = limited_record(packed)?;
            let review = review(&record)?;
            Some(Findings {
                guesses: review.guesses() as i64,
                cause: review.cause(),
                study: Study::of(&record, &review),
            })
        };
        let found = guarded(|| self.token.run(find)?).flatten();
        found.unwrap_or(Findings { guesses: UNREVIEWABLE, cause: None, study: None })
    }

    /// Failures are not told: the player did not ask for this, and has lost nothing.
    fn with_history<T>(&self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        let mut history = lock(&self.history);
        (history.exists() && !self.token.is_cancelled()).then(|| history.attempt(job).ok())?
    }
}

struct Findings {
    guesses: i64,
    cause: Option<Cause>,
    study: Option<Study>,
}

impl Findings {
    fn store(&self, db: &Connection, game: GameId) -> Result<()> {
        let (game, study) =
            (game.to_string(), self.study.as_ref().map(serde_json::to_string).transpose()?);
        let mut update = db.prepare_cached(
            "UPDATE games SET guesses = ?, cause = ? WHERE id = ? AND guesses IS NULL",
        )?;
        update.execute((self.guesses, self.cause.map(<&str>::from), &game))?;
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO studies SELECT id, started, ? FROM games WHERE id = ?",
        )?;
        Ok(insert.execute((study, &game)).map(drop)?)
    }
}

fn list(history: &mut History, sql: &str) -> Result<Vec<GameId>> {
    let mut query = history.connection()?.prepare(sql)?;
    query.query_and_then([MAX_BBBV], |row| Ok(row.get::<_, String>(0)?.parse()?))?.collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}
