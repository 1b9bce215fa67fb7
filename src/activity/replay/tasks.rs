//! A replay's slow work: its review, the reasons for each grade, the fewest clicks, and importing.

use std::rc::Rc;
use std::time::Duration;

use flagstone_coach::review::{Evidence, review};
use flagstone_engine::clicks;
use flagstone_engine::efficient::LostClicks;
use flagstone_engine::play::Origin;

use super::{
    Explanation, Lens, Opening, ReplayNotice, ReplayViewer, ReviewNotes, ShownMoment, StartReplay,
};
use crate::session::{Notice, Session, new_game_id};
use crate::store::{IncomingReplay, Ownership};

/// How often the front end hears how far a long review has got.
const PROGRESS_TICK: Duration = Duration::from_millis(250);
/// A moment is watched from so many milliseconds before the move that led to it.
const LEAD_MS: u32 = 1500;
/// No more of a long pause than this is watched.
const MAX_WAIT_MS: u32 = 5000;

impl ReplayViewer {
    pub(super) fn start_review(self: &Rc<Self>, session: &Session) {
        let record = self.record.clone();
        let show = session.callback(self, |viewer, session, notes: Option<ReviewNotes>| {
            viewer.progress_timer.cancel();
            if let Some(notes) = notes {
                viewer.notes.get_or_init(|| notes);
                viewer.mark_moves(session);
                viewer.go_to_opening(session);
            }
        });
        self.review_task
            .run(move || Some(ReviewNotes::new(review(&record)?, record.setup.grid())), show);
        self.progress_timer.after(PROGRESS_TICK, session.timer(self, Self::report_progress));
    }

    fn report_progress(self: &Rc<Self>, session: &Session) {
        self.review_percent.set(self.review_task.percent());
        self.progress_timer.after(PROGRESS_TICK, session.timer(self, Self::report_progress));
        session.notify(Notice::Changed);
    }

    /// Goes to the move that the replay was opened for, now that the review is there.
    fn go_to_opening(self: &Rc<Self>, session: &Session) {
        let Some(ReviewNotes { review, .. }) = self.notes.get() else { return };
        match self.opening {
            Opening::Play | Opening::Solution(_) | Opening::LostClicks => {}
            Opening::Review => self.go_to_move(session, review.culprit().unwrap_or(usize::MAX)),
            Opening::Saving(event) => {
                self.go_to_move(
                    session,
                    review.moves.partition_point(|judged| judged.event < event),
                );
            }
            Opening::Moment(event) => {
                let index = review.moves.partition_point(|judged| judged.event < event);
                let Some(judged) = review.moves.get(index) else { return };
                let last = self.last_meant_time(index);
                let start =
                    last.max(judged.time.saturating_sub(MAX_WAIT_MS)).saturating_sub(LEAD_MS);
                self.seek_time(session, start.into());
                self.set_playing(session, true);
                self.plays_until.set(Some(index));
            }
        }
    }

    /// Follows a new review, or a new lens.
    fn mark_moves(self: &Rc<Self>, session: &Session) {
        if let Some(notes) = self.notes.get() {
            self.marks.replace(notes.marks(self.lens()).into());
        }
        self.explained.take();
        self.explain(session);
    }

    /// Begins on the move to come, unless that is the one that is explained already.
    pub(super) fn explain(self: &Rc<Self>, session: &Session) {
        let moment = ShownMoment {
            next_move: self.next_move(),
            is_playing: self.transport().is_playing(),
            state: session.table().state(),
        };
        if self.explained.replace(Some(moment)) == Some(moment) {
            return;
        }
        self.explanation_task.cancel();
        self.explanation.take();
        session.table().close_help();
        if let (Some(notes), Some((_, judged))) = (self.notes.get(), self.coming_move())
            && matches!(self.lens(), Lens::Risks)
            && !moment.is_playing
        {
            let before = notes.position_before(&judged, &session.game().position()).clone();
            let explain =
                move || Some(Explanation { evidence: Evidence::of(&judged, &before), before });
            let keep = session.callback(self, |viewer, _, explanation| {
                viewer.explanation.replace(explanation);
            });
            self.explanation_task.run(explain, keep);
        }
        session.notify(Notice::Changed);
    }

    pub(super) fn show_lost_clicks(self: &Rc<Self>, session: &Session, is_shown: bool) {
        self.shows_lost_clicks.set(is_shown);
        self.lost_clicks_task.cancel();
        if is_shown {
            self.go_to_move(session, usize::MAX);
        }
        if !is_shown || self.lost_clicks.get().is_some() {
            self.mark_moves(session);
            return;
        }
        let record = self.record.clone();
        let show = session.callback(self, |viewer, session, lost: Option<LostClicks>| {
            if let Some(lost) = lost {
                viewer.lost_clicks.get_or_init(|| lost);
                viewer.show_lost_clicks(session, true);
                if matches!(viewer.opening, Opening::Saving(_)) {
                    viewer.go_to_opening(session);
                }
            } else {
                viewer.show_lost_clicks(session, false);
                session.notify(Notice::of(ReplayNotice::NoLostClicks));
            }
        });
        self.lost_clicks_task.run(move || LostClicks::of(&record), show);
    }

    pub(super) fn find_solution(self: &Rc<Self>, session: &Session) {
        self.set_playing(session, false);
        let Some(board) = self.record.board.clone() else { return };
        let solve = move || {
            let solution = clicks::fewest(&board);
            let record = solution.record(new_game_id(), &board);
            Some(StartReplay(record, Opening::Solution(solution.par())))
        };
        let announce = session.callback(self, |_, session, start: Option<StartReplay>| {
            if let Some(start) = start {
                session.notify(Notice::of(ReplayNotice::Solution(Box::new(start))));
            }
        });
        self.solution_task.run(solve, announce);
    }

    pub(super) fn look_in_history(self: &Rc<Self>, session: &Session) {
        if self.record.origin != Origin::IMPORTED {
            return;
        }
        let note = session.callback(self, |viewer, _, is_stored: bool| {
            viewer.is_new_to_history.set(!is_stored);
        });
        self.import_task.wait_for(session.store().has_game(self.record.id), note);
    }

    pub(super) fn import(self: &Rc<Self>, session: &Session) {
        let store = session.store().clone();
        let record = self.record.clone();
        let import = async move {
            let games = || vec![IncomingReplay { record, file_modified: None }];
            Ok(store.transfer().import_replays(Ownership::ByName, games).await?.games > 0)
        };
        let announce = session.callback(self, |viewer, session, is_new: Result<_, _>| {
            viewer.is_new_to_history.set(is_new.is_err());
            session.notify(Notice::of(ReplayNotice::Imported(is_new)));
        });
        self.import_task.wait_for(import, announce);
    }
}
