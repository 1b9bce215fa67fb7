//! Playing a set of drills: dealing each, judging its answer, and going on to the next.

mod plan;
mod run;

use std::cell::{Ref, RefCell};
use std::time::Duration;

use flagstone_coach::drill::{Drill, Topic};
use flagstone_engine::play::{GameId, Input, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Action;

pub use self::plan::{Deck, Plan, Set, Source};
pub use self::run::{Form, Gain, LIVES, Reply, Run, Turn};
use super::{Notice, Session, clock};
use crate::jobs::Task;

/// How long a right answer stays on the board: in a rush, in a set, and where there are odds to read.
const RIGHT: [Duration; 3] =
    [Duration::from_millis(250), Duration::from_millis(550), Duration::from_millis(1600)];
/// A click sooner than this after a miss is the rest of that move, and does not ask for the next drill.
const SLIP_MS: i64 = 600;

#[derive(Default)]
pub struct State {
    run: RefCell<Option<Run>>,
    /// Until the next drill, and until the end of a rush.
    pause: Task,
    deadline: Task,
}

impl State {
    pub fn forget(&self) {
        self.run.take();
        self.pause.cancel();
        self.deadline.cancel();
    }
}

impl Session {
    /// The set in progress, once it has a drill.
    pub fn drills(&self) -> Option<Ref<'_, Run>> {
        Ref::filter_map(self.drills.run.borrow(), |run| {
            run.as_ref().filter(|run| run.turn.is_some())
        })
        .ok()
    }

    pub(super) fn start_drills(&self, set: Set) {
        self.drills.pause.cancel();
        self.drills.deadline.cancel();
        let begin = self.then(move |session, training| {
            let run = Run::new(set, training, clock::now());
            if run.is_rush() {
                let left = Duration::from_millis(run.ms_left(clock::now()).into());
                session.drills.deadline.after(left, session.timer(Self::end_drills));
            }
            session.drills.run.replace(Some(run));
            session.next_drill();
        });
        self.loading.wait_for(self.store.training(false), begin);
    }

    pub(super) fn next_drill(&self) {
        self.drills.pause.cancel();
        let dealt =
            self.drills.run.borrow_mut().as_mut().filter(|run| !run.is_spent(clock::now())).map(
                |run| {
                    let solved = run.form().solved;
                    run.deck.deal(solved)
                },
            );
        match dealt {
            Some((source @ Source { moment: Some((game, _)), .. }, rng)) => {
                let make =
                    self.then(move |session, record| session.make_drill(source, record, rng));
                self.loading.wait_for(self.store.record(game), make);
            }
            Some((source, rng)) => self.make_drill(source, None, rng),
            None => self.end_drills(),
        }
    }

    fn make_drill(&self, source: Source, record: Option<Record>, mut rng: Rng) {
        let make = move || {
            let own = record.zip(source.moment).and_then(|(record, (_, moment))| {
                Drill::cut(&record, source.subject.topic, moment, &mut rng)
            });
            let source = Source { moment: source.moment.filter(|_| own.is_some()), ..source };
            let drill = own.or_else(|| Drill::generate(source.subject, &mut rng))?;
            Some((Round::new(drill.record(GameId(rand::random()))).ok()?, drill, source))
        };
        let show = self.then(|session, made: Option<_>| {
            let Some((round, drill, source)) = made else { return session.end_drills() };
            if let Some(run) = &mut *session.drills.run.borrow_mut() {
                run.turn = Some(Turn { drill, source, shown: clock::now(), reply: None });
            }
            session.load(round);
        });
        self.loading.run(make, show);
    }

    fn end_drills(&self) {
        [&self.loading, &self.drills.pause, &self.drills.deadline]
            .into_iter()
            .for_each(Task::cancel);
        if let Some(run) = &mut *self.drills.run.borrow_mut() {
            run.is_over = true;
        }
        self.close_hint();
        self.notify(Notice::Changed);
    }

    /// What the board gets of an input. A wrong move is never made, so no mine ever shows.
    pub(super) fn judge_drill(&self, time: i64, input: Input) -> Input {
        let Some((action, cell)) = self.game.round().intent(input) else { return input };
        let Some(run) = self.drills().filter(|run| !run.is_over && !self.is_loading()) else {
            return Input::Cancel;
        };
        let Some(Turn { drill, reply, .. }) = &run.turn else { return Input::Cancel };
        if let Some(reply) = *reply {
            drop(run);
            if !reply.solved && (matches!(input, Input::Act(..)) || time - reply.time > SLIP_MS) {
                self.next_drill();
            }
            return Input::Cancel;
        }
        let Some(solved) = drill.judge(&self.game.position(), action, cell) else { return input };
        let risk = |cell: &usize| drill.analysis().probabilities[*cell];
        let riskiest = self
            .game
            .position()
            .targets(action, cell)
            .into_iter()
            .max_by(|a, b| risk(a).total_cmp(&risk(b)));
        let is_guess = drill.subject().topic == Topic::Guess;
        let pause = RIGHT[if is_guess { 2 } else { usize::from(!run.is_rush()) }];
        drop(run);

        let action = if action == Action::Chord { Action::Reveal } else { action };
        self.take_reply(Reply { solved, action, cell: riskiest.unwrap_or(cell), time });
        if solved {
            self.drills.pause.after(pause, self.timer(Self::next_drill));
        }
        if solved && !is_guess { input } else { Input::Cancel }
    }

    fn take_reply(&self, reply: Reply) {
        if let Some(run) = &mut *self.drills.run.borrow_mut()
            && let Some(answer) = run.take(reply).filter(|_| run.set.counts)
        {
            self.store.add_answer(answer);
            self.store.note_due(&run.training);
        }
        self.notify(Notice::Changed);
    }
}
