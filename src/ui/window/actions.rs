//! The window's commands, and their keys.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::{gio, glib};

use super::Window;
use crate::live::game::GameState;
use crate::store::Deal;
use crate::store::daily::{dealt_as_first, waiting};
use crate::ui::custom::CustomDialog;
use crate::ui::scores::Scores;
use crate::ui::shortcuts;
use crate::ui::tutorial::Tutorial;
use crate::ui::weak::Weakly;

pub const SHORTCUTS: &[(&str, &[&str])] = &[
    ("win.new-game", &["F2", "<Control>n"]),
    ("win.retry", &["F3"]),
    ("win.pause", &["p", "Pause"]),
    ("win.undo", &["<Control>z"]),
    ("win.hint", &["h", "<Control>h"]),
    ("win.probabilities", &["o"]),
    ("win.demo", &["F7"]),
    ("win.tutorial", &["F1"]),
    ("win.level::beginner", &["<Control>1"]),
    ("win.level::intermediate", &["<Control>2"]),
    ("win.level::expert", &["<Control>3"]),
    ("win.level::custom", &["<Control>4"]),
    ("win.scores", &["F6"]),
    ("win.review", &["F5"]),
    ("win.open", &["<Control>o"]),
    ("win.statistics", &["<Shift>F6"]),
    ("win.race", &["<Control>r"]),
    ("win.daily", &["<Control>d"]),
    ("win.zoom-in", &["<Control>plus", "<Control>equal", "<Control>KP_Add"]),
    ("win.zoom-out", &["<Control>minus", "<Control>KP_Subtract"]),
    ("win.zoom-fit", &["<Control>0", "<Control>KP_0"]),
    ("win.shortcuts", &["<Control>question"]),
];

impl Window {
    pub(super) fn add_actions(&self) {
        self.command("new-game", |window| {
            let deal = Deal::Fresh(window.usual_board());
            // A slip that would give up the day's challenge can be undone.
            let counts = dealt_as_first(&window.game().round()).is_some();
            if counts { window.change_to(deal) } else { window.replace(deal) }
        });
        self.command("retry", |window| {
            let record = Box::new(window.game().round().record().clone());
            window.replace(Deal::Retry(record));
        });
        self.command("pause", |window| {
            window.game().set_paused(!window.game().paused());
            window.board().grab_focus();
        });
        self.command("undo", |window| match window.game().state() {
            GameState::Lost => window.play_on(window.game().round().clone()),
            _ => window.take_back_shelved(),
        });
        self.command("undo-change", Self::take_back_shelved);
        self.command("hint", Self::next_hint);
        self.command("dismiss", |window| {
            window.close_hint();
            window.stop_demo();
            if window.game().state() == GameState::Ready {
                window.game().cancel_job();
            }
        });
        self.toggle("probabilities", Self::show_odds);
        self.toggle("beliefs", Self::show_beliefs);
        self.command("demo-play", |window| window.hold_demo(false));
        self.command("demo-pause", |window| window.hold_demo(true));
        self.command("demo-step", Self::step_demo);
        self.command("demo-speed", Self::change_demo_speed);
        self.command("fewer-mines", |window| {
            let setup = window.game().setup();
            let fewer = window
                .game()
                .fewer_mines()
                .and_then(|mines| Setup::new(setup.grid(), mines, setup.luck()).ok());
            fewer.into_iter().for_each(|setup| window.replace(Deal::Fresh(setup)));
        });
        self.choice("grid", |window, shape| {
            let setup = window.game().setup();
            if let Ok(shape) = shape.parse() {
                window.change_to(Deal::Fresh(Setup::preset(
                    shape,
                    setup.level().unwrap_or_default(),
                    setup.luck(),
                )));
            }
        });
        self.choice("luck", |window, luck| {
            let setup = window.game().setup();
            window.change_to(Deal::Fresh(setup.with_luck(luck.parse().unwrap_or(setup.luck()))));
        });
        self.command("scores", |window| {
            let newest = window.imp().placing.get().map(|(game, _)| game);
            Scores::new(window, window.library(), window.game().setup(), newest).present();
        });
        self.command("tutorial", |window| {
            window.game().set_paused(true);
            Tutorial::new(window, &window.library().settings).present();
        });
        self.command("zoom-in", |window| window.board().zoom_step(1.0));
        self.command("zoom-out", |window| window.board().zoom_step(-1.0));
        self.command("zoom-fit", |window| window.board().set_cell_size(0));
        self.command("shortcuts", |window| shortcuts::window(window).present());
        self.choice("level", Self::choose_level);
    }

    /// The one place that decides which commands are possible.
    pub(super) fn update_actions(&self) {
        let (state, setup, round) = (self.game().state(), self.game().setup(), self.game().round());
        let (racing, over) = (round.is_race(), round.state().is_over());
        // A daily attempt that may yet count is not spoilt before it begins.
        let has_code = round.record().layout.is_some() && waiting(&round).is_none();
        drop(round);
        let trained = flagstone_neural::Player::knows(setup.grid());
        // In a room there is no way to another game, since a slip would let the others down.
        let free = !(racing && self.is_in_room());
        let rules: [(&[&str], bool); 9] = [
            (&["new-game", "level", "grid", "luck", "daily", "play-code", "open"], free),
            (&["retry"], free && state != GameState::Ready),
            (&["review"], over),
            (&["pause"], !racing && state == GameState::Playing),
            (&["hint", "probabilities"], !racing && !over),
            (&["beliefs"], !racing && !over && trained),
            (&["demo", "demo-basic"], !racing),
            (&["demo-neural"], !racing && trained),
            (&["copy-code"], !racing && has_code),
        ];
        for (names, possible) in rules {
            names.iter().for_each(|name| self.action(name).set_enabled(possible));
        }
        self.excuse_network(!trained);

        let level = setup.level().map_or("custom".to_owned(), |level| level.to_string());
        self.action("level").set_state(&level.to_variant());
        self.action("grid").set_state(&setup.grid().shape().to_string().to_variant());
        self.action("luck").set_state(&setup.luck().to_string().to_variant());
    }

    /// A menu item that says why the network is disabled shows for as long as its action exists.
    fn excuse_network(&self, needed: bool) {
        if needed {
            let excuse = gio::SimpleAction::new("no-network", None);
            excuse.set_enabled(false);
            self.add_action(&excuse);
        } else {
            self.remove_action("no-network");
        }
    }

    fn choose_level(&self, level: &str) {
        let current = self.game().setup();
        if let Ok(level) = level.parse() {
            return self.change_to(Deal::Fresh(Setup::preset(
                current.grid().shape(),
                level,
                current.luck(),
            )));
        }
        let chosen = self.weakly_with(|window, setup| window.change_to(Deal::Fresh(setup)));
        CustomDialog::new(self, current, chosen).present();
    }

    pub(super) fn command(&self, name: &str, run: fn(&Self)) {
        self.add_action_entries([gio::ActionEntry::builder(name)
            .activate(move |window, _, _| run(window))
            .build()]);
    }

    /// A group of radio items. Its state follows the game, in [`Self::update_actions`].
    fn choice(&self, name: &str, choose: fn(&Self, &str)) {
        let entry = gio::ActionEntry::builder(name)
            .parameter_type(Some(glib::VariantTy::STRING))
            .state("".to_variant())
            .activate(move |window, _, value| {
                choose(window, value.and_then(|v| v.str()).unwrap_or_default())
            });
        self.add_action_entries([entry.build()]);
    }

    /// A check item, whose handler sets its state.
    fn toggle(&self, name: &str, switch: fn(&Self, bool)) {
        let entry = gio::ActionEntry::builder(name).state(false.to_variant()).change_state(
            move |window, _, value| switch(window, value.and_then(|v| v.get()) == Some(true)),
        );
        self.add_action_entries([entry.build()]);
    }

    pub(super) fn action(&self, name: &str) -> gio::SimpleAction {
        self.lookup_action(name).and_downcast().expect("added by the constructor")
    }
}
