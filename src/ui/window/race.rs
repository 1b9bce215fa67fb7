//! Races in the main window: the dialog's requests, the bars, the countdown and the freeze.

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use anyhow::{Result, anyhow, bail};
use flagstone_engine::play::{Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::replay::Content;
use flagstone_engine::rules::Setup;

use flagstone_race::{Course, CourseError, Ghost, Hosting, Link, Name, Pace};
use gtk::glib;

use super::Window;
use crate::computer::Computer;
use crate::files::read_game;
use crate::live::clock;
use crate::live::lane::Lane;
use crate::live::race::{Race, Step};
use crate::store::{Deal, Score, settings};
use crate::text::hints::{Mark, Page};
use crate::text::{gettext, race};
use crate::ui::footer::{Button, Message};
use crate::ui::race::{Bars, RaceDialog, Request, Rival};
use crate::ui::replay::Opening;

/// Help, and the board's code: off in any race.
const HELP: [&str; 4] = ["pause", "hint", "probabilities", "copy-code"];
/// Ways to another game. In a room they are off, since a slip would let the others down.
const WAYS_OUT: [&str; 8] =
    ["new-game", "level", "grid", "luck", "daily", "play-code", "open", "demo"];

#[derive(Default)]
pub struct State {
    race: RefCell<Option<Rc<Race>>>,
    /// Whether it has got past its lobby, so that the board is its own.
    begun: Slot<bool>,
    dialog: glib::WeakRef<RaceDialog>,
    /// The game that was being played, which comes back after the races.
    aside: RefCell<Option<Round>>,
    bars: OnceCell<Bars>,
    banner: OnceCell<gtk::Label>,
    /// How many mines the player has been told of.
    struck: Slot<usize>,
    queued: Slot<bool>,
    lane: Lane,
}

impl Window {
    pub(super) fn set_up_race(&self) {
        self.command("race", Self::show_race_dialog);
        self.command("race-step", |window| window.request(Request::Step));
        self.command("race-leave", Self::leave_race);
        self.watch(&["state"], Self::limit_actions);
        self.watch(&["moves"], Self::point_out_mines);
    }

    fn race(&self) -> Option<Rc<Race>> {
        self.imp().race.race.borrow().clone()
    }

    fn race_dialog(&self) -> Option<RaceDialog> {
        self.imp().race.dialog.upgrade().filter(|dialog| dialog.is_visible())
    }

    fn player_name(&self) -> Name {
        Name::new(&settings::player_name(&self.library().settings))
    }

    fn show_race_dialog(&self) {
        self.game().set_paused(true);
        let window = self.downgrade();
        let asked = move |request| window.upgrade().map_or((), |window| window.request(request));
        let dialog = RaceDialog::new(self, &self.library().settings, self.usual_board(), asked);
        // To close the lobby is to leave it. The results can be opened again.
        let leave = self.weakly(|window| {
            window.imp().race.lane.cancel();
            if !window.imp().race.begun.get() {
                window.end_race();
            }
        });
        dialog.connect_close_request(move |_| {
            leave();
            glib::Propagation::Proceed
        });
        self.imp().race.dialog.set(Some(&dialog));
        self.race().inspect(|race| dialog.show_room(race));
        dialog.present();
        let window = self.clone();
        glib::spawn_future_local(async move {
            window.best_score().await.inspect(|best| dialog.offer_best(best.ms));
        });
    }

    /// The kind of board for a new game: this one, unless it was a challenge's or a race's.
    pub(super) fn usual_board(&self) -> Setup {
        let round = self.game().round();
        if round.record().daily.is_some() || round.is_race() {
            settings::last_board(&self.library().settings)
        } else {
            self.game().setup()
        }
    }

    async fn best_score(&self) -> Option<Score> {
        self.library().merged_scores().await.table(self.usual_board()).first().cloned()
    }

    fn request(&self, request: Request) {
        match (request, self.race()) {
            (Request::Host, _) => {
                self.end_race();
                let hosting = Hosting::new(self.player_name());
                self.begin_race(Race::host(self.game(), hosting, self.usual_board(), None));
            }
            (Request::Join(invitation), _) => self.begin_race(Race::join(self.game(), invitation)),
            (Request::Ghost(Rival::Best), _) => self.race_best(),
            (Request::Ghost(Rival::Computer(computer, pace)), _) => {
                self.race_computer(computer, pace)
            }
            (Request::Ghost(Rival::File), _) => {
                self.race_dialog().inspect(|dialog| dialog.close());
                self.choose_file(&gettext("Race a Replay"), |window, path| {
                    window.race_ghost(move |_| match read_game(&path, None)?.1 {
                        Content::Replay(record) => Ok(record),
                        Content::Board(_) => {
                            bail!(gettext("That is a board, with no moves to race"))
                        }
                    });
                });
            }
            (Request::Choose(setup), Some(race)) => race.choose(setup),
            (Request::Step, Some(race)) => race.step(),
            (Request::Remove(player), Some(race)) => {
                drop(race.hosted().inspect(|host| host.remove(player)))
            }
            (Request::Replay(player), Some(race)) => {
                let Some(work) = race.replay(player) else { return };
                let show = self.weakly_with(|window, record: Option<Record>| {
                    record.into_iter().for_each(|record| window.show_replay(record, Opening::Play));
                });
                self.imp().race.lane.run(|_| work(), show);
            }
            (_, None) => {}
        }
    }

    fn race_best(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            let Some(best) = window.best_score().await else { return };
            match window.library().record(best.game).await.ok().flatten() {
                Some(mut record) => {
                    record.player = Some(gettext("Your Best"));
                    window.race_replay(record);
                }
                None => window.race_problem(&gettext("That game has no replay")),
            }
        });
    }

    fn race_computer(&self, computer: Computer, pace: Pace) {
        let setup = self.usual_board();
        self.race_ghost(move |cancel| {
            let chooser = computer.chooser(setup.grid(), Rng::new(rand::random()));
            let mut choose = chooser
                .ok_or_else(|| anyhow::anyhow!(gettext("It has not been trained on cubes")))?;
            let rng = &mut Rng::new(rand::random());
            let course = Course::lay(setup, rand::random(), cancel).map_err(worded)?;
            let played = pace.perform(&course, rng, cancel, |seen, _| choose(seen));
            let mut record = played.map_err(worded)?;
            record.player = Some(match computer {
                Computer::Neural => gettext("Neural Network"),
                _ => race::computer(pace),
            });
            Ok(record)
        });
    }

    pub fn race_replay(&self, record: Record) {
        self.race_ghost(|_| Ok(record));
    }

    fn race_ghost(&self, record: impl FnOnce(&AtomicBool) -> Result<Record> + Send + 'static) {
        self.imp().race.lane.run(
            |cancel| Ghost::new(record(cancel)?).map_err(worded),
            self.weakly_with(|window, ghost: Result<Ghost>| {
                window.begin_race(ghost.map(|ghost| {
                    let name = ghost.record().player.clone().unwrap_or_else(|| gettext("Ghost"));
                    Race::against(window.game(), ghost, [window.player_name(), Name::new(&name)])
                }));
            }),
        );
    }

    fn begin_race(&self, race: Result<Rc<Race>>) {
        match race {
            Ok(race) => {
                self.end_race();
                race.connect_changed(self.weakly(Self::queue_race));
                self.imp().race.race.replace(Some(race));
                self.queue_race();
            }
            Err(error) => self.race_problem(&format!("{error:#}")),
        }
    }

    fn race_problem(&self, problem: &str) {
        match self.race_dialog() {
            Some(dialog) => dialog.complain(problem),
            None => drop(self.toast(problem)),
        }
    }

    fn end_race(&self) {
        let state = &self.imp().race;
        state.race.take().inspect(|race| race.leave());
        state.begun.set(false);
        state.bars.get().inspect(|bars| bars.root.set_visible(false));
        self.queue_race();
    }

    /// Back to the game from before the races, or else to a new one.
    fn leave_race(&self) {
        let aside = self.imp().race.aside.take().filter(|round| !round.state().is_over());
        let usual = || Deal::Fresh(settings::last_board(&self.library().settings)).round();
        self.switch_to(aside.unwrap_or_else(usual));
    }

    /// Any other game ends the races.
    pub(super) fn forget_race(&self) {
        if self.race().is_some() {
            self.end_race();
        }
        self.imp().race.aside.take().into_iter().for_each(|round| self.give_up(round));
    }

    /// When the window closes. A race cannot be resumed, so it goes to the history as it is.
    pub(super) fn close_race(&self) {
        drop(self.imp().race.race.take());
        if self.game().round().is_race() {
            self.give_up(self.game().round().clone());
        }
    }

    /// The rest of the window follows once the board is painted, as the footer does.
    fn queue_race(&self) {
        if !self.imp().race.queued.replace(true) {
            glib::idle_add_local_once(self.weakly(Self::update_race));
        }
    }

    fn update_race(&self) {
        let state = &self.imp().race;
        state.queued.set(false);
        if let Some(race) = self.race() {
            race.take_round().into_iter().for_each(|round| self.load_race(round));
            let link = race.view().link;
            match link {
                _ if state.begun.get() => self.bars().show(&race.view()),
                Link::Ended(failure) => {
                    self.end_race();
                    return self.race_problem(&race::failure(failure));
                }
                _ => {}
            }
            self.race_dialog().inspect(|dialog| dialog.show_room(&race));
        }
        self.update_footer();
        self.update_banner();
    }

    fn load_race(&self, round: Round) {
        self.give_up_shelved();
        self.game().set_paused(true);
        let before = self.play(round);
        if before.is_race() {
            self.give_up(before);
        } else {
            self.imp().race.aside.replace(Some(before));
        }
        self.imp().race.begun.set(true);
        self.bars().root.set_visible(true);
        self.close_others();
        self.present();
        self.centre_opening();
    }

    /// On a board that scrolls, nobody should lose time looking for it.
    fn centre_opening(&self) {
        let Some(start) = self.game().round().record().start else { return };
        let (grid, board) = (self.game().setup().grid(), self.board());
        let (column, row, _) = grid.coordinates(start);
        let axes = [
            (board.hadjustment(), column, grid.width()),
            (board.vadjustment(), row, grid.height()),
        ];
        for (axis, at, size) in axes {
            let share = (at as f64 + 0.5) / size as f64;
            axis.inspect(|axis| axis.set_value(axis.upper() * share - axis.page_size() / 2.0));
        }
    }

    fn bars(&self) -> &Bars {
        self.imp().race.bars.get_or_init(|| {
            let (bars, strip) = (Bars::default(), &*self.imp().strip);
            bars.root.insert_after(&strip.parent().expect("it is in a box"), Some(strip));
            bars
        })
    }

    fn frozen_for(&self) -> u32 {
        let round = self.game().round();
        round.frozen_for(round.time(clock::now()))
    }

    /// It follows the game and not the race, since a game taken up from a replay can freeze too.
    fn point_out_mines(&self) {
        let struck = self.game().round().struck().to_vec();
        let known = self.imp().race.struck.replace(struck.len());
        let (new, frozen) = (struck.get(known..).unwrap_or_default(), self.frozen_for());
        if !new.is_empty() && frozen > 0 {
            let marks = new.iter().map(|&cell| (cell, Mark::Mine)).collect();
            self.board().point_out(Page { title: race::frozen(frozen), marks, ..Page::default() });
            let window = self.downgrade();
            glib::timeout_add_local(Duration::from_millis(100), move || {
                let Some(window) = window.upgrade() else { return glib::ControlFlow::Break };
                window.update_banner();
                if window.frozen_for() > 0 {
                    return glib::ControlFlow::Continue;
                }
                window.board().point_out(Page::default());
                glib::ControlFlow::Break
            });
            self.queue_race();
        }
    }

    /// The countdown or the freeze, over the board.
    fn update_banner(&self) {
        let banner = self.imp().race.banner.get_or_init(|| {
            let banner = gtk::Label::builder().can_target(false).halign(gtk::Align::Center).build();
            let overlay = self.imp().stage.parent().and_downcast::<gtk::Overlay>();
            overlay.expect("the stage is in an overlay").add_overlay(&banner);
            banner
        });
        let (text, look, place) =
            match (self.race().and_then(|race| race.countdown()), self.frozen_for()) {
                (Some(seconds), _) => (seconds.to_string(), "countdown", gtk::Align::Center),
                (None, 0) => return banner.set_visible(false),
                (None, ms) => (race::frozen(ms), "freeze", gtk::Align::Start),
            };
        if banner.text() != text {
            banner.set_text(&text);
            banner.set_css_classes(&[look]);
            banner.set_valign(place);
        }
        banner.set_visible(true);
    }

    pub(super) fn limit_actions(&self) {
        let racing = self.game().round().is_race();
        let in_room = racing && self.race().is_some_and(|race| !race.is_ghostly());
        for name in WAYS_OUT {
            self.action(name).set_enabled(!(in_room || (racing && name == "demo")));
        }
        // These are switched on again by whatever else decides about them.
        let help = HELP.iter().filter(|_| racing).chain(in_room.then_some(&"retry"));
        help.for_each(|name| self.action(name).set_enabled(false));
    }

    pub(super) fn race_message(&self) -> Option<Message> {
        let race = self.race().filter(|_| self.imp().race.begun.get())?;
        let title = match race.countdown() {
            Some(_) => Some(gettext("Get ready…")),
            None => race::outcome(&race.view()),
        };
        let mut buttons = vec![Button::new(gettext("Leave"), "win.race-leave")];
        if self.game().round().state().is_over() {
            buttons.push(Button::new(gettext("Results"), "win.race"));
        }
        buttons.extend(race.next_step().map(|step| {
            let button = Button::new(step.label(), "win.race-step");
            if step == Step::Rematch { button.suggested() } else { button }
        }));
        let detail = Some(race.news()).filter(|news| !news.is_empty());
        let detail = detail.or_else(|| race::rival(&race.view())).unwrap_or_default();
        Some(Message { title: title.unwrap_or_default(), detail, buttons })
    }
}

fn worded(error: CourseError) -> anyhow::Error {
    anyhow!(race::course_error(error))
}
