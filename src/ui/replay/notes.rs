//! The review in a replay's window: the summary, the marks, and what is said of each move.

use std::cell::{Cell, OnceCell, RefCell};

use adw::subclass::prelude::*;
use flagstone_coach::review::{Evidence, Grade, Judged, Review};
use flagstone_engine::clicks::{LostClick, Par};
use flagstone_engine::rules::{Position, State as Outcome};
use gtk::glib;

use super::timeline::MoveMark;
use super::{Opening, ReplayWindow};
use crate::jobs::Task;
use crate::present::page::Page;
use crate::present::review::{self, HESITATIONS};
use crate::present::status::{Message, Offer};
use crate::present::{clicks, coaching, counters, gettext, gettext_f, proof};
use crate::session::{Command, Walk};

use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    review: OnceCell<Review>,
    /// The places of the moves that Next Mark stops at, in order.
    stops: RefCell<Vec<usize>>,
    /// How the game ended, and for a solution its length.
    ending: Cell<Option<(Outcome, Option<Par>)>>,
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
        let state = &self.imp().notes;
        state.ending.set(Some((
            outcome,
            if let Opening::Solution(par) = opening { Some(par) } else { None },
        )));
        state.slow.get_or_init(|| review.hesitations(HESITATIONS));
        let review = state.review.get_or_init(|| review);
        self.show_marks();
        let first = match opening {
            Opening::Play | Opening::Solution(_) | Opening::LostClicks => None,
            Opening::Review => review.culprit().or(state.stops.borrow().first().copied()),
            Opening::Before(event) => review.moves.iter().position(|judged| judged.event == event),
        };
        first.inspect(|&index| self.go_to_move(index));
    }

    fn solution(&self) -> Option<Par> {
        self.imp().notes.ending.get()?.1
    }

    /// Writes the summary and the marks: of the risks, or of the lost clicks. A solution, which
    /// knows the mines, has none.
    pub(super) fn show_marks(&self) {
        let (imp, state) = (self.imp(), &self.imp().notes);
        let Some((review, (outcome, _))) = state.review.get().zip(state.ending.get()) else {
            return;
        };
        let (lost, solution) = (self.lost_clicks(), self.solution());
        let lines = match (lost, solution) {
            (Some(lost), _) => clicks::summary(lost).to_vec(),
            (_, Some(par)) => {
                vec![counters::par(par), gettext("This is played with every mine known.")]
            }
            _ => review::summary(review, outcome).to_vec(),
        };
        let lines =
            Vec::from_iter(lines.iter().map(|line| glib::markup_escape_text(line).to_string()));
        if !self.is_searching() {
            imp.summary.set_markup(&format!(
                "<b>{}</b>\n<small>{}</small>",
                lines[0],
                lines[1..].join("\n")
            ));
        }
        let all = review.moves.iter().enumerate();
        let all = all.map(|(index, &judged)| MoveMark {
            index,
            judged,
            fault: self.lost_at(judged.event).map(|it| it.fault),
        });
        let is_slow = |mark: &MoveMark| lost.is_none() && state.is_slow(mark.index);
        let is_marked = |mark: &MoveMark| match mark.judged.grade {
            _ if solution.is_some() => false,
            Grade::Wasted => true,
            _ if lost.is_some() => mark.fault.is_some(),
            grade => {
                is_slow(mark) || !matches!(grade, Grade::Opening | Grade::Proven | Grade::Mark)
            }
        };
        let marks = Vec::from_iter(all.filter(is_marked));
        let stops = marks.iter().filter(|mark| mark.judged.grade != Grade::Wasted || is_slow(mark));
        state.stops.replace(stops.map(|mark| mark.index).collect());
        imp.timeline.set_marks(marks);
        state.explained.take();
        self.explain();
    }

    fn lost_at(&self, event: usize) -> Option<LostClick> {
        let moves = &self.lost_clicks()?.moves;
        Some(moves[moves.binary_search_by_key(&event, |lost| lost.event).ok()?])
    }

    /// What to say of the move to come, while it is clicks that are looked at.
    fn clicks_page(&self, coming: Option<Judged>, playing: bool) -> Option<Page> {
        let numbered = |it: Judged| gettext_f("Move {number}", &[("number", &it.number)]);
        let plain = Page::new(
            coming.map_or_else(|| gettext("The board is cleared"), numbered),
            String::new(),
        );
        Some(
            match (self.lost_clicks(), coming.map(|judged| (judged, self.lost_at(judged.event)))) {
                (None, _) => self.solution().map(|_| plain)?,
                (Some(lost), None) => clicks::map(lost),
                (_, Some((_, Some(lost)))) if playing => {
                    Page::new(clicks::title(lost.fault), String::new())
                }
                (_, Some((_, Some(lost)))) => clicks::page(lost, self.round().position()),
                (_, Some((judged, _))) if judged.grade == Grade::Wasted => {
                    Page::new(review::title(judged, false), String::new())
                }
                _ => plain,
            },
        )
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
        let (next, mut stops) =
            (self.next_move(), self.imp().notes.stops.borrow().clone().into_iter());
        self.go_to_move(match forward {
            true => stops.find(|&stop| stop > next).unwrap_or(usize::MAX),
            false => stops.rfind(|&stop| stop < next).unwrap_or(0),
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
        if let Some(page) = self.clicks_page(coming.map(|it| it.1), playing) {
            return self.show_page(page, Vec::new());
        }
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
