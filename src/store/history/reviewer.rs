//! Works out stored games' guesses and causes of loss, on a thread that nothing waits for.
//!
//! The games with no review are the queue, so whatever one run leaves, another finishes.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use flagstone_engine::play::GameId;
use flagstone_engine::review::{Cause, review};
use flagstone_engine::work::Token;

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

#[derive(Clone)]
pub struct Reviewer(Arc<Shared>);

struct Shared {
    token: Token,
    /// Locked while in use, so that the process never ends half way through a write.
    history: Mutex<History>,
    state: Mutex<State>,
    changed: Condvar,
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
            token: Token::default(),
            history: Mutex::new(history),
            state: Mutex::new(State::Idle),
            changed: Condvar::new(),
        }))
    }

    pub fn wake(&self) {
        if std::mem::replace(&mut *lock(&self.0.state), State::Behind) == State::Idle {
            let shared = self.0.clone();
            thread::spawn(move || shared.work());
        }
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
            guarded(|| self.review_all());
        }
    }

    /// Ends at the first review that cannot be stored: the rest would fare no better.
    fn review_all(&self) -> Option<()> {
        let mut games = self.with_history(unreviewed)?.into_iter();
        while games.len() > 0 {
            let (began, mut found) = (Instant::now(), Vec::new());
            while began.elapsed() < BATCH_TIME
                && let Some(game) = games.next()
            {
                let packed =
                    self.with_history(|history| packed_record(history.connection()?, game))?;
                found.extend(packed.map(|packed| (game, self.findings(&packed))));
            }
            self.with_history(|history| {
                history.write(|db| {
                    let mut update =
                        db.prepare("UPDATE games SET guesses = ?, cause = ? WHERE id = ?")?;
                    for (game, (guesses, cause)) in found {
                        update.execute((guesses, cause.map(<&str>::from), game.to_string()))?;
                    }
                    Ok(())
                })
            })?;
        }
        Some(())
    }

    fn findings(&self, packed: &[u8]) -> (i64, Option<Cause>) {
        let review = guarded(|| self.token.run(|| review(&limited_record(packed)?))?).flatten();
        review.map_or((UNREVIEWABLE, None), |review| (review.guesses() as i64, review.cause()))
    }

    /// Failures are not told: the player did not ask for this, and has lost nothing.
    fn with_history<T>(&self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        let mut history = lock(&self.history);
        (history.exists() && !self.token.is_cancelled()).then(|| history.attempt(job).ok())?
    }
}

/// The shortest first, so that a long one holds up no others.
fn unreviewed(history: &mut History) -> Result<Vec<GameId>> {
    let sql =
        "SELECT id FROM games WHERE guesses IS NULL AND bbbv_solved <= ? ORDER BY bbbv_solved";
    let mut query = history.connection()?.prepare(sql)?;
    query.query_and_then([MAX_BBBV], |row| Ok(row.get::<_, String>(0)?.parse()?))?.collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}
