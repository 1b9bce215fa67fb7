//! What a speed player sees of a replay: the counters, the pace, and the clicks against the fewest.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::clicks::{self, LostClicks};
use flagstone_engine::counters::{Appraisal, Counter, Counts, PaceCurve};
use flagstone_engine::play::{Device, GameId, Input};
use gtk::gio;

use super::{Opening, ReplayWindow};
use crate::jobs::Task;
use crate::present::{counters, gettext};
use crate::store::Records;
use crate::ui::counters::Panel;
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    panel: Panel,
    reading: Cell<Counts>,
    appraisal: RefCell<Appraisal>,
    lost: OnceCell<LostClicks>,
    /// Whether the review is of the lost clicks, and not of the risks.
    shows_lost: Cell<bool>,
    appraising: Task,
    pacing: Task,
    searching: Task,
    solving: Task,
}

impl ReplayWindow {
    pub(super) fn set_up_speed(&self) {
        let (imp, settings) = (self.imp(), &self.store().settings);
        self.add_action(&settings.create_action("counters"));
        let lost = gio::ActionEntry::builder("lost-clicks").state(false.to_variant());
        let lost = lost
            .activate(|window: &Self, _, _| window.show_lost(!window.imp().speed.shows_lost.get()));
        self.add_action_entries([lost.build()]);
        imp.speed.panel.follow(&imp.stage, settings, self.weakly_with(Self::count));
    }

    fn count(&self, wanted: Option<Vec<Counter>>) {
        let (imp, record) = (self.imp(), self.record().clone());
        // The panel takes the place of the few counters beside the buttons.
        if let Some(place) = imp.counter_row.parent() {
            place.set_visible(wanted.is_none());
            let row = place.parent().and_downcast::<gtk::FlowBox>();
            row.inspect(|row| row.set_max_children_per_line(1 + u32::from(wanted.is_none())));
        }
        let Some(wanted) = wanted else {
            imp.speed.pacing.cancel();
            return imp.timeline.show_pace(None);
        };
        self.show_reading(imp.speed.reading.get());
        self.find_pace();
        imp.speed.appraising.run(
            move || Some(Appraisal::of_game(&record, &wanted)),
            self.weakly_with(|window, appraisal: Option<_>| {
                let state = &window.imp().speed;
                state.appraisal.replace(appraisal.unwrap_or_default());
                window.show_reading(state.reading.get());
            }),
        );
    }

    pub(super) fn show_reading(&self, reading: Counts) {
        let state = &self.imp().speed;
        state.reading.set(reading);
        state
            .panel
            .show(|counter| Some(counters::value(counter, &reading, &state.appraisal.borrow())));
    }

    /// This game's, beside that of the player's fastest other game on such a board.
    fn find_pace(&self) {
        let (store, record) = (self.store().clone(), self.record().clone());
        let curves = async move {
            let (games, setup, id) =
                (store.summaries().await.unwrap_or_default(), record.setup, record.id);
            // A solution has no pace of its own.
            let is_played = record
                .events
                .iter()
                .any(|event| !matches!(event.1, Input::Act(Device::Computer, ..)));
            let others = games
                .iter()
                .filter(|_| is_played)
                .filter(|it| it.setup == setup && it.win().is_some_and(|win| win.game != id));
            let best = match Records::of(others).fastest() {
                Some(best) => store.record(best.game).await,
                None => None,
            };
            let curves =
                move || Some((PaceCurve::of(&record)?, best.as_ref().and_then(PaceCurve::of)));
            gio::spawn_blocking(move || crate::jobs::guarded(curves)?).await.ok()?
        };
        let show = self.weakly_with(|window, curves: Option<_>| {
            let began = window.with_playback(|playback| playback.began());
            window.imp().timeline.show_pace(curves.map(|(own, best)| super::pace::Curves {
                began,
                own,
                best,
            }));
        });
        self.imp().speed.pacing.wait_for(curves, show);
    }

    /// The lost clicks, while the review is of them.
    pub(super) fn lost_clicks(&self) -> Option<&LostClicks> {
        self.imp().speed.lost.get().filter(|_| self.imp().speed.shows_lost.get())
    }

    pub(super) fn show_lost(&self, shown: bool) {
        let (state, record) = (&self.imp().speed, self.record().clone());
        state.shows_lost.set(shown);
        self.lookup_action("lost-clicks")
            .and_downcast::<gio::SimpleAction>()
            .inspect(|it| it.set_state(&shown.into()));
        state.searching.cancel();
        if shown {
            self.set_playing(false);
            self.seek_time(f64::INFINITY);
        }
        if !shown || state.lost.get().is_some() {
            return self.show_marks();
        }
        self.imp().summary.set_text(&gettext("Looking for the fewest clicks…"));
        let show = self.weakly_with(|window, lost: Option<LostClicks>| match lost {
            Some(lost) => {
                window.imp().speed.lost.get_or_init(|| lost); window.show_lost(true);
            }
            None => {
                window.show_lost(false);
                window.tell(&gettext("Lost clicks are known only for a win with no aid, on a board whose fewest are proven."));
            }
        });
        state.searching.run(move || LostClicks::of(&record), show);
    }

    pub(super) fn is_searching(&self) -> bool {
        self.imp().speed.searching.is_running()
    }

    pub(super) fn watch_fewest(&self) {
        let layout = self.record().board.clone();
        let solve = move || {
            let (layout, id) = (layout?, GameId(rand::random()));
            let solution = clicks::fewest(&layout);
            Some((solution.record(id, &layout), solution.par()))
        };
        let show = self.weakly_with(|window, solved: Option<(_, _)>| {
            if let Some(((record, par), app)) = solved.zip(window.application()) {
                let asked = window.imp().asked.get().expect("set by the constructor").clone();
                Self::open(&app, window.store(), record, Opening::Solution(par), move |command| {
                    asked(command)
                });
            }
        });
        self.set_playing(false);
        self.imp().speed.solving.run(solve, show);
    }
}
