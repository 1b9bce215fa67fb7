//! What is worked out, unasked, about a board that has been begun or a game that has ended.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use flagstone_coach::drill::{Moment, Subject};
use flagstone_coach::review::{self, Evidence, GradedMove};
use flagstone_engine::counters::Figures;
use flagstone_engine::graded;
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::rules::{Luck, State};
use gtk::glib;

use super::rules::Storage;
use crate::jobs::Task;
use crate::session::notice::Notifier;
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    /// The board needs no guess, and no step harder than this.
    Hardest(Technique),
    Ended(Figures),
}

/// The move that lost the game, and what there is to show for its grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub judged: GradedMove,
    pub evidence: Evidence,
    /// What the player could practise and where it came up, if there was a better move.
    pub missed: Option<(Subject, Moment)>,
}

impl Loss {
    pub fn of(round: &Round) -> Option<Self> {
        let judged = review::loss(round)?;
        let shape = round.setup().grid().shape();
        let missed = Moment::of(&judged)
            .map(|(topic, moment)| (Subject { shape, topic }, moment))
            .filter(|(subject, _)| subject.exists());
        Some(Self { judged, evidence: Evidence::of(&judged, round.scene()?), missed })
    }
}

pub struct Remarks {
    store: Rc<Store>,
    notifier: Notifier,
    remark: Cell<Option<Remark>>,
    loss: RefCell<Option<Loss>>,
    losses_alike: Cell<usize>,
    task: Task,
}

impl Remarks {
    pub(super) fn new(store: Rc<Store>, notifier: Notifier) -> Rc<Self> {
        Rc::new(Self {
            store,
            notifier,
            remark: Cell::default(),
            loss: RefCell::default(),
            losses_alike: Cell::default(),
            task: Task::default(),
        })
    }

    pub fn remark(&self) -> Option<Remark> {
        self.remark.get()
    }

    pub fn loss(&self) -> Option<Ref<'_, Loss>> {
        Ref::filter_map(self.loss.borrow(), Option::as_ref).ok()
    }

    /// How many of the latest games were lost to what this one was, itself included.
    pub fn losses_alike(&self) -> usize {
        self.losses_alike.get()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.task.is_running()
    }

    pub(super) fn reset(&self) {
        self.task.cancel();
        self.remark.take();
        self.loss.take();
        self.losses_alike.set(0);
    }

    /// Begins again, for a round that has reached a new state.
    pub(super) fn update(self: &Rc<Self>, round: &Round, storage: Storage) {
        self.reset();
        match round.state() {
            State::Won | State::Lost => self.judge_ending(round.clone(), storage),
            State::Playing if round.setup().luck() == Luck::NoGuess => self.grade_board(round),
            State::Ready | State::Playing => {}
        }
    }

    fn grade_board(self: &Rc<Self>, round: &Round) {
        let (Some(board), Some(start)) = (round.record().board.clone(), round.record().start)
        else {
            return;
        };
        let difficulty = round.setup().logic();
        let show = glib::clone!(
            #[weak(rename_to = remarks)]
            self,
            move |hardest: Option<Technique>| {
                remarks.remark.set(hardest.map(Remark::Hardest));
                remarks.notifier.changed();
            }
        );
        self.task.run(move || graded::hardest_step(&board, start, difficulty), show);
    }

    fn judge_ending(self: &Rc<Self>, round: Round, storage: Storage) {
        let id = round.record().id;
        let show = glib::clone!(
            #[weak(rename_to = remarks)]
            self,
            move |ending: Option<(Figures, Option<Loss>)>| {
                let Some((figures, loss)) = ending else { return };
                if let Some(Loss { missed: Some((subject, _)), .. }) = loss
                    && storage == Storage::Journal
                {
                    remarks.count_losses_alike(id, subject);
                }
                remarks.remark.set(Some(Remark::Ended(figures)));
                remarks.loss.replace(loss);
                remarks.notifier.changed();
            }
        );
        self.task.run(move || Some((Figures::of(&round), Loss::of(&round))), show);
    }

    fn count_losses_alike(self: &Rc<Self>, game: GameId, subject: Subject) {
        let show = glib::clone!(
            #[weak(rename_to = remarks)]
            self,
            move |count| {
                remarks.losses_alike.set(count);
                remarks.notifier.changed();
            }
        );
        self.task.wait_for(self.store.losses_like(game, subject), show);
    }
}
