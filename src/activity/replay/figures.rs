//! What a speed player sees of a replay: the counters that need the mines, and the pace.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use flagstone_engine::counters::{Appraisal, Counter, PaceCurve};
use flagstone_engine::play::{Device, Input, Record};

use crate::jobs::Task;
use crate::session::{Notice, Session, Work, Worker};
use crate::store::{Records, Store};

/// The solved 3BV over time.
#[derive(Clone)]
pub struct PaceComparison {
    pub own: PaceCurve,
    /// That of the player's fastest other game on such a board.
    pub best: Option<PaceCurve>,
}

#[derive(Default)]
pub struct SpeedFigures {
    appraisal: RefCell<Appraisal>,
    pace: RefCell<Option<Rc<PaceComparison>>>,
    appraisal_task: Task,
    pace_task: Task,
}

impl SpeedFigures {
    pub fn appraisal(&self) -> Ref<'_, Appraisal> {
        self.appraisal.borrow()
    }

    /// `None` while the counters are off. It is the same `Rc` until it is worked out again.
    pub fn pace(&self) -> Option<Rc<PaceComparison>> {
        self.pace.borrow().clone()
    }

    /// Works out these counters and the pace, or with `None` puts the pace away.
    pub(super) fn set_wanted(
        self: &Rc<Self>,
        session: &Session,
        record: &Record,
        wanted: Option<Vec<Counter>>,
    ) {
        let Some(wanted) = wanted else {
            self.pace_task.cancel();
            self.pace.take();
            return;
        };
        let keep = session.callback(self, |figures, session, appraisal: Option<Appraisal>| {
            figures.appraisal.replace(appraisal.unwrap_or_default());
            session.notify(Notice::Counted);
        });
        let own = record.clone();
        self.appraisal_task.run(move || Some(Appraisal::of_game(&own, &wanted)), keep);

        let compare = session.callback(self, |figures, session, (own, best)| {
            figures.compare_pace(session, own, best);
        });
        let store = session.store().clone();
        let own = record.clone();
        let games = async move {
            let best = best_other_game(&store, &own).await;
            (own, best)
        };
        self.pace_task.wait_for(games, compare);
    }

    fn compare_pace(self: &Rc<Self>, session: &Session, own: Record, best: Option<Record>) {
        let compare = move || {
            let best = best.as_ref().and_then(PaceCurve::of);
            Some(PaceComparison { own: PaceCurve::of(&own)?, best })
        };
        let keep = session.callback(self, |figures, _, pace: Option<PaceComparison>| {
            figures.pace.replace(pace.map(Rc::new));
        });
        self.pace_task.run(compare, keep);
    }
}

async fn best_other_game(store: &Store, record: &Record) -> Option<Record> {
    // A solution was played by nobody, so it has no pace to compare.
    if record.events.iter().all(|event| matches!(event.1, Input::Act(Device::Computer, ..))) {
        return None;
    }
    let games = store.summaries().await.ok()?;
    let others = games.iter().filter(|game| {
        game.setup == record.setup && game.win().is_some_and(|win| win.game != record.id)
    });
    let best = Records::of(others).fastest()?;
    store.record(best.game).await
}

impl Worker for SpeedFigures {
    fn work(&self) -> Work {
        Work::of([&self.appraisal_task, &self.pace_task])
    }
}
