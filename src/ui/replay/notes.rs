//! The review in a replay's window: the summary, the marks, and what is said of each move.

use std::cell::{Cell, OnceCell};

use adw::subclass::prelude::*;
use flagstone_engine::review::{Grade, Review};
use flagstone_engine::rules::State as Outcome;
use gtk::glib;

use super::{Opening, ReplayWindow};
use crate::jobs::Task;
use crate::session::Command;
use crate::text::hints::Page;
use crate::text::review::{self, HESITATIONS};
use crate::text::status::{Message, Offer};
use crate::text::{gettext, gettext_f};

use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    review: OnceCell<Review>,
    /// The places of the moves that Next Mark stops at, in order.
    stops: OnceCell<Vec<usize>>,
    /// The coming move and whether the replay was playing, when the footer was last written.
    explained: Cell<Option<(usize, bool, Outcome)>>,
    pub review_task: Task,
    page_task: Task,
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

    pub(super) fn show_review(&self, review: Review, outcome: Outcome, ms: u32, opening: Opening) {
        let (imp, state) = (self.imp(), &self.imp().notes);
        let [decider, moves, time] =
            review::summary(&review, outcome, ms).map(|line| glib::markup_escape_text(&line));
        imp.summary.set_markup(&format!("<b>{decider}</b>\n<small>{moves}\n{time}</small>"));

        let slow = review.hesitations(HESITATIONS);
        let plain = |grade| matches!(grade, Grade::Opening | Grade::Proven | Grade::Mark);
        let all = review.moves.iter().copied().enumerate();
        let marks: Vec<_> =
            all.filter(|(at, judged)| !plain(judged.grade) || slow.contains(at)).collect();
        let stops =
            marks.iter().filter(|(at, judged)| judged.grade != Grade::Wasted || slow.contains(at));
        let stops = state.stops.get_or_init(|| stops.map(|mark| mark.0).collect());
        let first = review.culprit().or(stops.first().copied());
        imp.timeline.set_marks(marks);
        state.review.get_or_init(|| review);
        state.explained.take();
        match first.filter(|_| opening == Opening::Review) {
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
        let judged = state.review.get().and_then(|review| review.moves.get(index).copied());
        let title = match (judged, self.round().state()) {
            (_, Outcome::Won) => gettext("The board is cleared"),
            (_, Outcome::Lost) => gettext("A mine was hit"),
            (judged, _) => judged.map(|judged| review::title(index, &judged)).unwrap_or_default(),
        };
        self.show_page(Page { title, ..Page::default() });
        if let Some(judged) = judged.filter(|_| !playing) {
            let before = self.round().position().clone();
            state.page_task.run(
                move || Some(review::page(index, &judged, &before)),
                self.weakly_with(|window, page: Option<Page>| {
                    window.show_page(page.unwrap_or_default())
                }),
            );
        }
    }

    fn show_page(&self, page: Page) {
        let imp = self.imp();
        let onward = Offer::send(gettext("Play from Here"), Command::Resume).suggested();
        let offers = (self.round().state() != Outcome::Won).then_some(onward).into_iter().collect();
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
