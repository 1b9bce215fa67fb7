//! The review in a replay's window: the summary, the marks, and what is said of each move.

use std::cell::{Cell, OnceCell, RefCell};

use adw::subclass::prelude::*;
use flagstone_engine::review::{Evidence, Grade, Review};
use flagstone_engine::rules::{Position, State as Outcome};
use gtk::glib;

use super::{Opening, ReplayWindow};
use crate::jobs::Task;
use crate::session::{Command, Walk};
use crate::text::page::Page;
use crate::text::review::{self, HESITATIONS};
use crate::text::status::{Message, Offer};
use crate::text::{coaching, gettext, gettext_f, proof};

use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    review: OnceCell<Review>,
    /// The places of the moves that Next Mark stops at, in order.
    stops: OnceCell<Vec<usize>>,
    /// Those of the longest pauses.
    slow: OnceCell<Vec<usize>>,
    /// The coming move and whether the replay was playing, when the footer was last written.
    explained: Cell<Option<(usize, bool, Outcome)>>,
    /// What there is to show for that move, and the position to show it on.
    evidence: RefCell<Option<(Evidence, Position)>>,
    walk: Cell<Walk>,
    pub review_task: Task,
    page_task: Task,
}

impl State {
    fn is_slow(&self, index: usize) -> bool {
        self.slow.get().is_some_and(|slow| slow.contains(&index))
    }
}

impl ReplayWindow {
    /// Tells how far a long review has got, until it is done.
    pub(super) fn show_progress(&self) {
        self.after(glib::timeout_future(std::time::Duration::from_millis(250)), |window, ()| {
            if let Some(percent) = window.imp().notes.review_task.percent() {
                window
                    .imp()
                    .summary
                    .set_text(&gettext_f("Reviewing… {percent}%", &[("percent", &percent)]));
                window.show_progress();
            }
        });
    }

    pub(super) fn show_review(&self, review: Review, outcome: Outcome, opening: Opening) {
        let (imp, state) = (self.imp(), &self.imp().notes);
        let [decider, moves, time] =
            review::summary(&review, outcome).map(|line| glib::markup_escape_text(&line));
        imp.summary.set_markup(&format!("<b>{decider}</b>\n<small>{moves}\n{time}</small>"));

        let slow = state.slow.get_or_init(|| review.hesitations(HESITATIONS));
        let plain = |grade| matches!(grade, Grade::Opening | Grade::Proven | Grade::Mark);
        let all = review.moves.iter().copied().enumerate();
        let marks: Vec<_> =
            all.filter(|(at, judged)| !plain(judged.grade) || slow.contains(at)).collect();
        let stops =
            marks.iter().filter(|(at, judged)| judged.grade != Grade::Wasted || slow.contains(at));
        let stops = state.stops.get_or_init(|| stops.map(|mark| mark.0).collect());
        let first = match opening {
            Opening::Play => None,
            Opening::Review => review.culprit().or(stops.first().copied()),
            Opening::Before(event) => review.moves.iter().position(|judged| judged.event == event),
        };
        imp.timeline.set_marks(marks);
        state.review.get_or_init(|| review);
        state.explained.take();
        match first {
            Some(index) => self.go_to_move(index),
            None => self.explain(),
        }
    }

    /// Stops just before a move or, past the last, at the end.
    pub(super) fn go_to_move(&self, index: usize) {
        self.set_playing(false);
        match self.imp().notes.review.get().and_then(|review| review.moves.get(index)) {
            Some(judged) => {
                self.seek(judged.event, judged.time.into());
                // The pointer would lie on the very cell that is being explained.
                self.imp().stage.board().show_trail(Vec::new());
            }
            None => self.seek_time(f64::INFINITY),
        }
    }

    pub(super) fn step(&self, forward: bool) {
        let next = self.next_move();
        self.go_to_move(if forward { next + 1 } else { next.saturating_sub(1) });
    }

    pub(super) fn skip(&self, forward: bool) {
        let (next, stops) = (self.next_move(), self.imp().notes.stops.get().into_iter().flatten());
        self.go_to_move(match forward {
            true => stops.copied().find(|&stop| stop > next).unwrap_or(usize::MAX),
            false => stops.copied().rfind(|&stop| stop < next).unwrap_or(0),
        });
    }

    /// A replay that stands still explains the move to come; one that plays only names it.
    pub(super) fn explain(&self) {
        let state = &self.imp().notes;
        let (index, playing) = (self.next_move(), self.is_playing());
        let now = Some((index, playing, self.round().state()));
        if state.explained.replace(now) == now {
            return;
        }
        state.page_task.cancel();
        state.evidence.take();
        state.walk.take();
        let coming =
            state.review.get().and_then(|review| Some((review, *review.moves.get(index)?)));
        let title = match self.round().state() {
            Outcome::Won => gettext("The board is cleared"),
            Outcome::Lost => gettext("A mine was hit"),
            _ => coming
                .map(|(_, judged)| review::title(judged, state.is_slow(index)))
                .unwrap_or_default(),
        };
        self.show_page(Page::new(title, String::new()), Vec::new());
        if let Some((review, judged)) = coming.filter(|_| !playing) {
            let scene = review.scene.as_ref().filter(|_| judged.fatal);
            let before = scene.unwrap_or(self.round().position()).clone();
            state.page_task.run(
                move || Some((Evidence::of(&judged, &before), before)),
                self.weakly_with(|window, evidence| {
                    window.imp().notes.evidence.replace(evidence);
                    window.show_evidence();
                }),
            );
        }
    }

    /// Steps through the proof of the move to come.
    pub(super) fn walk(&self, forward: bool) {
        let (state, evidence) = (&self.imp().notes, self.imp().notes.evidence.borrow());
        if let Some(proof) = evidence.as_ref().and_then(|(evidence, _)| evidence.proof()) {
            state.walk.set(if forward {
                state.walk.get().next(proof)
            } else {
                state.walk.get().back()
            });
            self.show_evidence();
        }
    }

    fn show_evidence(&self) {
        let (state, index) = (&self.imp().notes, self.next_move());
        let (Some(review), Some((evidence, before))) =
            (state.review.get(), &*state.evidence.borrow())
        else {
            return;
        };
        let (judged, walk) = (&review.moves[index], state.walk.get());
        let page = match evidence.proof().zip(walk.step()) {
            Some((found, step)) => {
                review::with_move(proof::step(found, step, before), judged, before)
            }
            None => Page {
                title: review::title(*judged, state.is_slow(index)),
                ..review::page(judged, evidence, before)
            },
        };
        let offers = evidence.proof().map(|found| coaching::walk_offers(walk, found));
        self.show_page(page, offers.unwrap_or_default());
    }

    fn show_page(&self, page: Page, mut offers: Vec<Offer>) {
        let imp = self.imp();
        if self.round().state() != Outcome::Won && imp.notes.walk.get().step().is_none() {
            offers.push(Offer::send(gettext("Play from Here"), Command::Resume).suggested());
        }
        imp.footer.show(Message {
            title: page.title.clone(),
            detail: page.detail.clone(),
            offers,
            ..Message::default()
        });
        imp.stage.board().point_out(page);
    }

    fn next_move(&self) -> usize {
        let (review, played) = (self.imp().notes.review.get(), self.played());
        review.map_or(0, |review| review.moves.partition_point(|judged| judged.event < played))
    }
}
