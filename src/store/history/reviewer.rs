//! Works out stored games' guesses, causes of loss and studies, on a thread that nothing waits for.
//!
//! The games with no review are the queue, so whatever one run leaves, another finishes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use flagstone_coach::review::{Cause, review};
use flagstone_coach::study::Study;
use flagstone_engine::play::GameId;
use flagstone_engine::work::CancelToken;
use rusqlite::Connection;

use super::History;
use super::columns::parse_column;
use super::games::{limited_record, packed_record};
use crate::jobs::guarded;
use crate::store::error::Result;

/// A game with more 3BV than this, some thirty Expert games' worth, is not reviewed. A review that
/// outlasts the program would begin again in every run, and never end.
const MAX_BBBV: u32 = 5000;

/// The `guesses` of a game whose replay cannot be reviewed, so that it is not tried again.
const UNREVIEWABLE: i64 = -1;
/// How long findings are gathered for one write, which costs more than most reviews.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// The records that are read at once, since opening the database costs as much as a review.
const READ_AHEAD: usize = 8;
/// The games with no review. The shortest come first, so that a long one holds up no others.
const UNREVIEWED: &str =
    "SELECT id FROM games WHERE guesses IS NULL AND bbbv_solved <= ? ORDER BY bbbv_solved";
/// The player's own games that have a replay and no study, from the latest.
const UNSTUDIED: &str = "SELECT id FROM games
    WHERE bbbv_solved <= ? AND (origin <> 'imported' OR NOT practice)
    AND id NOT IN (SELECT game FROM studies) AND id IN (SELECT game FROM records)
    ORDER BY started DESC";

#[derive(Clone)]
pub struct Reviewer(Arc<Shared>);

struct Shared {
    token: CancelToken,
    /// Locked while in use, so that the process never ends half way through a write.
    history: Mutex<History>,
    state: Mutex<WorkerState>,
    changed: Condvar,
    /// How many games still lack a study. It is 0 until [`Reviewer::catch_up`] is called.
    backlog: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WorkerState {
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
            state: Mutex::new(WorkerState::Idle),
            changed: Condvar::new(),
            backlog: AtomicUsize::new(0),
        }))
    }

    /// Has the games with no review reviewed, and starts the thread if it is not running.
    pub fn wake(&self) {
        if std::mem::replace(&mut *lock(&self.0.state), WorkerState::Behind) == WorkerState::Idle {
            let shared = self.0.clone();
            thread::spawn(move || shared.work());
        }
    }

    /// Goes on to the games that have no study, from the latest.
    pub fn catch_up(&self) {
        self.0.backlog.fetch_max(1, Relaxed);
        self.wake();
    }

    /// How many games still lack a study. It is 1 while they are being counted.
    pub fn backlog(&self) -> usize {
        self.0.backlog.load(Relaxed)
    }

    /// Blocks until there is no more to do, or the time is up.
    pub fn wait(&self, limit: Duration) {
        let busy = |state: &mut WorkerState| *state != WorkerState::Idle;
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
            if *state == WorkerState::Working {
                *state = WorkerState::Idle;
                self.changed.notify_all();
                return;
            }
            *state = WorkerState::Working;
            drop(state);
            guarded(|| self.review_all(UNREVIEWED, |_| true));
            if self.backlog.load(Relaxed) > 0 && guarded(|| self.catch_up()) != Some(Ok(())) {
                self.backlog.store(0, Relaxed);
            }
        }
    }

    /// Studies older games. It gives way to a game that has just ended, and is then called again.
    fn catch_up(&self) -> Result<(), Unavailable> {
        // SAFETY: it takes no pointer. On Linux it lowers the priority of this thread alone.
        unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 10) };
        self.review_all(UNSTUDIED, |left| {
            self.backlog.store(left, Relaxed);
            *lock(&self.state) == WorkerState::Working
        })
    }

    /// Reviews the games that a query lists. It ends at the first review that cannot be stored,
    /// since the rest would fare no better. `should_continue` is told how many games are left.
    fn review_all(
        &self,
        query: &str,
        should_continue: impl Fn(usize) -> bool,
    ) -> Result<(), Unavailable> {
        let mut games = self.with_history(|history| list(history, query))?.into_iter();
        while should_continue(games.len()) && games.len() > 0 {
            let began = Instant::now();
            let mut found = Vec::new();
            while began.elapsed() < BATCH_TIME && games.len() > 0 {
                let next_games = games.by_ref().take(READ_AHEAD);
                for (game, packed) in self.with_history(|history| replays(history, next_games))? {
                    found.push((game, self.findings(&packed)));
                }
            }
            self.with_history(|history| store_all(history, &found))?;
        }
        Ok(())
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

    /// Failures are not reported: the player did not ask for this, and has lost nothing.
    fn with_history<T>(
        &self,
        job: impl FnOnce(&mut History) -> Result<T>,
    ) -> Result<T, Unavailable> {
        let mut history = lock(&self.history);
        if self.token.is_cancelled() {
            return Err(Unavailable);
        }
        history.read_quietly(job).ok_or(Unavailable)
    }
}

/// The history cannot be used, or the reviewer has been stopped.
#[derive(PartialEq, Eq)]
struct Unavailable;

/// What a review adds to a stored game.
struct Findings {
    guesses: i64,
    cause: Option<Cause>,
    study: Option<Study>,
}

impl Findings {
    fn store(&self, db: &Connection, game: GameId) -> Result<()> {
        let game = game.to_string();
        let study = self.study.as_ref().map(serde_json::to_string).transpose()?;
        let mut update = db.prepare_cached(
            "UPDATE games SET guesses = ?, cause = ? WHERE id = ? AND guesses IS NULL",
        )?;
        update.execute((self.guesses, self.cause.map(<&str>::from), &game))?;
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO studies (game, started, study)
             SELECT id, started, ? FROM games WHERE id = ?",
        )?;
        insert.execute((study, &game))?;
        Ok(())
    }
}

fn list(history: &mut History, sql: &str) -> Result<Vec<GameId>> {
    let mut query = history.connection()?.prepare(sql)?;
    query.query_and_then([MAX_BBBV], |row| parse_column(row, 0))?.collect()
}

/// The packed replays of those games that have one.
fn replays(
    history: &mut History,
    games: impl Iterator<Item = GameId>,
) -> Result<Vec<(GameId, Vec<u8>)>> {
    let mut replays = Vec::new();
    for game in games {
        if let Some(packed) = packed_record(history.connection()?, game)? {
            replays.push((game, packed));
        }
    }
    Ok(replays)
}

fn store_all(history: &mut History, found: &[(GameId, Findings)]) -> Result<()> {
    history.write(|db| {
        for (game, findings) in found {
            findings.store(db, *game)?;
        }
        Ok(())
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
