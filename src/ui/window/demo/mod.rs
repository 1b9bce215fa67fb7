//! “Watch the Computer Play”: it shows a move's reason, waits, makes the move, and thinks again.

use std::cell::{Cell as Slot, RefCell};
use std::sync::{Arc, Mutex};

use adw::subclass::prelude::*;
use flagstone_engine::play::{Aid, Device, Input};
use flagstone_engine::rules::{Action, Cell};
use gtk::glib;

use super::Window;
use crate::computer::{Computer, Mind, Move, READING_TIME, SPEEDS};
use crate::live::clock;
use crate::live::lane::Lane;
use crate::store::Deal;
use crate::text::gettext;
use crate::text::hints::Page;
use crate::ui::footer::{Button, Message};
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    on: Slot<bool>,
    /// Shared with the lane. Each demo has a new one, so the main loop never waits for it.
    mind: RefCell<Arc<Mutex<Mind>>>,
    held: Slot<bool>,
    speed: Slot<usize>,
    /// Whether the moves that arrive are the computer's own.
    moving: Slot<bool>,
    page: RefCell<Page>,
    /// The move that the page explains, until it is made.
    actions: RefCell<Vec<(Action, Cell)>>,
    timer: Slot<Option<glib::SourceId>>,
    lane: Lane,
}

impl Window {
    pub(super) fn set_up_demo(&self) {
        self.command("demo", |window| window.start_demo(Computer::Solver));
        self.command("demo-neural", |window| window.start_demo(Computer::Neural));
        self.command("demo-basic", |window| window.start_demo(Computer::Basic));
        // A player who moves has taken the board back.
        self.watch(&["moves"], |window| {
            if !window.imp().demo.moving.get() {
                window.stop_demo();
            }
        });
        self.watch(&["paused"], Self::schedule_demo);
        self.watch(&["waiting"], |window| {
            if window.imp().demo.moving.get() {
                window.think();
            }
        });
    }

    fn start_demo(&self, computer: Computer) {
        let Some(mind) = Mind::new(computer, self.game().setup().grid()) else { return };
        self.stop_demo();
        if self.game().round().state().is_over() {
            self.replace(Deal::Fresh(self.game().setup()));
        }
        self.close_hint();
        self.game().set_paused(false);
        self.game().submit(clock::now(), Input::Assist(Aid::Computer));
        let state = &self.imp().demo;
        state.mind.replace(Arc::new(Mutex::new(mind)));
        state.on.set(true);
        state.held.set(false);
        self.think();
    }

    pub(super) fn stop_demo(&self) {
        let state = &self.imp().demo;
        if state.on.replace(false) {
            state.lane.cancel();
            state.moving.set(false);
            self.propose(Page::default(), Vec::new());
        }
    }

    pub(super) fn hold_demo(&self, held: bool) {
        self.imp().demo.held.set(held);
        self.schedule_demo();
    }

    pub(super) fn change_demo_speed(&self) {
        let speed = &self.imp().demo.speed;
        speed.set((speed.get() + 1) % SPEEDS.len());
        self.schedule_demo();
    }

    pub(super) fn step_demo(&self) {
        self.hold_demo(true);
        self.game().set_paused(false);
        self.make_move();
    }

    fn think(&self) {
        let (state, game) = (&self.imp().demo, self.game());
        // A move that waits for its mines goes on when they are laid.
        state.moving.set(game.waiting());
        if game.waiting() {
            return;
        }
        if game.round().state().is_over() || game.fewer_mines().is_some() {
            return self.stop_demo();
        }
        let (position, start) = (game.position().clone(), game.round().start());
        let mind = state.mind.borrow().clone();
        state.lane.run(
            move |_| mind.lock().ok()?.think(&position, start),
            self.weakly_with(|window, next: Option<Move>| match next {
                Some((page, actions)) => window.propose(page, actions),
                None => window.stop_demo(),
            }),
        );
    }

    fn propose(&self, page: Page, actions: Vec<(Action, Cell)>) {
        let imp = self.imp();
        self.board().point_out(page.clone());
        imp.demo.page.replace(page);
        imp.demo.actions.replace(actions);
        self.schedule_demo();
    }

    fn schedule_demo(&self) {
        let state = &self.imp().demo;
        state.timer.take().into_iter().for_each(glib::SourceId::remove);
        if !state.held.get() && !self.game().paused() && !state.actions.borrow().is_empty() {
            let fire = self.weakly(|window| {
                window.imp().demo.timer.take();
                window.make_move();
            });
            state.timer.set(Some(glib::timeout_add_local_once(
                READING_TIME / SPEEDS[state.speed.get()],
                fire,
            )));
        }
        self.queue_footer();
    }

    fn make_move(&self) {
        let state = &self.imp().demo;
        let actions = state.actions.take();
        if actions.is_empty() {
            return;
        }
        state.moving.set(true);
        let position = |cell| self.game().position()[cell];
        for (action, cell) in actions.into_iter().filter(|&(_, cell)| !position(cell).is_open()) {
            self.game().submit(clock::now(), Input::Act(Device::Computer, action, cell));
        }
        self.think();
    }

    pub(super) fn demo_message(&self) -> Option<Message> {
        let state = Some(&self.imp().demo).filter(|state| state.on.get())?;
        let play = match state.held.get() {
            true => Button::new(gettext("Continue"), "win.demo-play")
                .icon("media-playback-start-symbolic"),
            false => Button::new(gettext("Pause"), "win.demo-pause")
                .icon("media-playback-pause-symbolic"),
        };
        let buttons = vec![
            play,
            Button::new(gettext("One Move"), "win.demo-step").icon("media-skip-forward-symbolic"),
            Button::new(format!("{}×", SPEEDS[state.speed.get()]), "win.demo-speed")
                .tooltip(gettext("Speed")),
            Button::new(gettext("Take Over"), "win.dismiss").suggested(),
        ];
        let page = state.page.borrow();
        Some(Message { title: page.title.clone(), detail: page.detail.clone(), buttons })
    }
}
