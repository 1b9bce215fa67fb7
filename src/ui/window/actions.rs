//! The window's menu items and keys. Their names are for the menus in `window.ui`.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Luck, Setup};
use gtk::{gio, glib};

use super::Window;
use crate::activity::race::RaceCommand;
use crate::present::gettext;
use crate::present::message::{Choice, Destination};
use crate::session::{Command, Computer, NewBoard, OddsSource};
use crate::store::keys::{Binding, Keys, SPACE};
use crate::ui::ask::Files;
use crate::ui::navigation::PlaceExt;
use crate::ui::{help, shortcuts, view};

type Accels = &'static [&'static str];

/// An action's name, its keys and its command.
type CommandAction = (&'static str, Accels, fn() -> Command);

/// Each is possible when the session allows its command.
const COMMAND_ACTIONS: [CommandAction; 20] = [
    ("analyse", &["F8"], || Command::ExportPosition),
    ("new-game", &["F2", "<Control>n"], || Command::NewGame),
    ("retry", &["F3"], || Command::Retry),
    ("nearest-board", &[], || Command::NearestBoard),
    ("pause", &["Pause"], || Command::TogglePause),
    ("undo", &["<Control>z"], || Command::Undo),
    ("hint", &["<Control>h"], || Command::Hint),
    ("next-step", &[], || Command::NextStep),
    ("previous-step", &[], || Command::PreviousStep),
    ("all-mines", &[], || Command::ToggleMines),
    ("probabilities", &[], || Command::ToggleOdds(OddsSource::Solver)),
    ("beliefs", &[], || Command::ToggleOdds(OddsSource::Network)),
    ("watch", &["F7"], || Command::Watch(Computer::Solver)),
    ("watch-neural", &[], || Command::Watch(Computer::Neural)),
    ("watch-efficient", &[], || Command::Watch(Computer::Efficient)),
    ("watch-basic", &[], || Command::Watch(Computer::Basic)),
    ("watch-speed", &[], || Command::NextSpeed),
    ("copy-code", &[], || Command::CopyCode),
    ("race-step", &[], || RaceCommand::Proceed.into()),
    ("leave", &[], || Command::Leave),
];

/// The actions that have a key of the player's choice too.
const BINDINGS: [(&str, Binding); 8] = [
    ("new-game", Binding::NewGame),
    ("pause", Binding::Pause),
    ("hint", Binding::Hint),
    ("next-step", Binding::NextStep),
    ("previous-step", Binding::PreviousStep),
    ("all-mines", Binding::AllMines),
    ("probabilities", Binding::Probabilities),
    ("flag-mode", Binding::FlagMode),
];

/// When one of the window's own actions is possible. So is any that the page on top has too.
#[derive(Clone, Copy)]
enum When {
    Always,
    Never,
    OnBoard,
    OnPage,
    /// The game can be left for another.
    NewGameIsAllowed,
    /// As that, unless a text field has a use for the keys.
    NotTyping,
    /// The board shows a finished game.
    GameIsOver,
}

/// An action's name, its keys, when it is possible and what it does.
type WindowAction = (&'static str, Accels, When, fn(&Window));

const WINDOW_ACTIONS: [WindowAction; 23] = [
    // The review's. A letter goes through the application, which knows of other keyboard layouts.
    ("speed", &["s"], When::Never, |_| {}),
    ("home", &["<Alt>Home", "HomePage"], When::Always, Window::show_home),
    ("back", &["<Alt>Left", "Back"], When::OnPage, Window::go_back),
    ("help", &["<Shift>F1"], When::Always, help::show),
    ("paste", &["<Control>v"], When::NotTyping, Window::paste),
    ("analysis", &[], When::Always, Window::show_analysis),
    ("save", &["<Control>s"], When::GameIsOver, |window| window.go_to(Destination::SavedReplay)),
    ("lost-clicks", &[], When::GameIsOver, |window| window.go_to(Destination::LostClicks)),
    ("scores", &["F6"], When::Always, |window| window.go_to(Destination::Scores)),
    ("review", &["F5"], When::GameIsOver, |window| window.go_to(Destination::Review)),
    ("daily", &["<Control>d"], When::NewGameIsAllowed, |window| {
        window.go_to(Destination::Calendar);
    }),
    ("copy-result", &[], When::GameIsOver, |window| window.go_to(Destination::SharedResult)),
    ("learn", &["F1"], When::Always, |window| window.go_to(Destination::Path)),
    ("flag-mode", &[], When::OnBoard, |window| {
        window.board().set_flag_mode(!window.board().flag_mode());
    }),
    ("race", &["<Control>r"], When::Always, Window::show_race_page),
    ("statistics", &["<Shift>F6"], When::Always, |window| window.show_scores("overview")),
    ("import-others", &[], When::Always, Window::import_others),
    ("open", &["<Control>o"], When::NewGameIsAllowed, |window| {
        window.choose_file(
            &gettext("Open a Screenshot, Replay or Board"),
            Files::OneOrPicture,
            Window::open_file,
        );
    }),
    ("play-code", &[], When::NewGameIsAllowed, Window::ask_for_code),
    ("shortcuts", &["<Control>question"], When::Always, |window| {
        shortcuts::show(window, window.settings());
    }),
    ("zoom-in", &["<Control>plus", "<Control>equal", "<Control>KP_Add"], When::OnBoard, |window| {
        window.board().zoom_step(1.0);
    }),
    ("zoom-out", &["<Control>minus", "<Control>KP_Subtract"], When::OnBoard, |window| {
        window.board().zoom_step(-1.0);
    }),
    ("zoom-fit", &["<Control>0", "<Control>KP_0"], When::OnBoard, |window| {
        window.board().set_cell_size(0);
    }),
];

/// A group of radio items in the difficulty menu.
struct RadioGroup {
    name: &'static str,
    /// The value that is chosen for a board.
    value: fn(Setup) -> String,
    /// The command for a value. A value with none stands for the custom board.
    command: fn(&str) -> Option<Command>,
}

const RADIO_GROUPS: [RadioGroup; 4] = [
    RadioGroup { name: "level", value: level_value, command: level_command },
    RadioGroup {
        name: "grid",
        value: |setup| setup.grid().shape().to_string(),
        command: |value| value.parse().ok().map(Command::Grid),
    },
    RadioGroup {
        name: "luck",
        value: |setup| setup.luck().to_string(),
        command: |value| value.parse().ok().map(Command::Luck),
    },
    RadioGroup {
        name: "logic",
        value: |setup| setup.logic().map_or("any".to_owned(), |logic| logic.to_string()),
        command: |value| Some(Command::Logic(value.parse().ok())),
    },
];

fn level_value(setup: Setup) -> String {
    match setup.level() {
        Some(level) => level.to_string(),
        None if setup.is_custom() => "custom".to_owned(),
        None if setup.is_small_beginner() => "small".to_owned(),
        None => "evil".to_owned(),
    }
}

fn level_command(value: &str) -> Option<Command> {
    match value {
        "evil" => Some(Command::Start(NewBoard::Fresh(Setup::evil()))),
        "small" => Some(Command::SmallBeginner),
        level => level.parse().ok().map(Command::Level),
    }
}

impl Window {
    pub(super) fn add_actions(&self) {
        let app = self.app();
        for (name, accels, command) in COMMAND_ACTIONS {
            let mut entry = gio::ActionEntry::builder(name).activate(move |window: &Self, _, _| {
                if !window.forward_to_page(name) && window.navigator().current().is_none() {
                    window.on_command_action(command());
                }
            });
            if let Command::ToggleOdds(_) = command() {
                entry = entry.state(false.to_variant());
            }
            self.add_action_entries([entry.build()]);
            app.set_accels_for_action(&format!("win.{name}"), accels);
        }
        for (name, accels, when, run) in WINDOW_ACTIONS {
            let entry = gio::ActionEntry::builder(name).activate(move |window: &Self, _, _| {
                if !window.forward_to_page(name) && window.is_so(when) {
                    run(window);
                }
            });
            self.add_action_entries([entry.build()]);
            app.set_accels_for_action(&format!("win.{name}"), accels);
        }
        for RadioGroup { name, command, .. } in RADIO_GROUPS {
            let entry = gio::ActionEntry::builder(name)
                .parameter_type(Some(glib::VariantTy::STRING))
                .state("".to_variant())
                .activate(move |window: &Self, _, value| {
                    let value = value.and_then(glib::Variant::str).unwrap_or_default();
                    window.choose_board(command(value));
                });
            self.add_action_entries([entry.build()]);
        }
        self.add_action(&self.settings().create_action("counters"));
        app.set_accels_for_action("win.counters", &["F9"]);
        for (digit, level) in (1..).zip(["beginner", "intermediate", "expert", "custom", "small"]) {
            let accel = format!("<Control>{digit}");
            app.set_accels_for_action(&format!("win.level::{level}"), &[&accel]);
        }
    }

    fn on_command_action(&self, command: Command) {
        let is_pause = matches!(command, Command::TogglePause);
        let had_odds = self.session().table().overlay().source().is_some();
        self.choose(Choice::Send(command));
        match (had_odds, self.session().table().overlay().source().is_some()) {
            (false, true) => {
                self.board().add_news(&gettext("Each covered cell now tells its risk."), "");
            }
            (true, false) => self.board().add_news(&gettext("The risks are hidden."), ""),
            _ => {}
        }
        // The button that resumes goes away, and would take the focus with it.
        if is_pause {
            self.board().grab_focus();
        }
    }

    /// Takes a choice in the difficulty menu. One with no command is the custom board.
    fn choose_board(&self, command: Option<Command>) {
        // The menu stays open, to show the difficulties that go with this rule.
        if let Some(command @ Command::Luck(Luck::NoGuess)) = command {
            if self.session().usual().luck() != Luck::NoGuess {
                self.send(command);
            }
            return;
        }
        self.imp().board_button.popdown();
        match command {
            Some(command) => self.send(command),
            None => self.go_to(Destination::CustomBoard),
        }
    }

    /// Gives the actions the keys that the player has chosen, beside their fixed ones.
    pub(super) fn bind_keys(&self) {
        let Some(app) = self.application() else { return };
        let keys = Keys::read(self.settings());
        for (name, binding) in BINDINGS {
            let mut accels = Vec::new();
            if let Some(key) = keys.key(binding)
                && key != SPACE
                && gtk::accelerator_parse(key).is_some()
            {
                accels.push(key);
            }
            if let Some((_, fixed, _)) = COMMAND_ACTIONS.iter().find(|(other, ..)| *other == name) {
                accels.extend_from_slice(fixed);
            }
            app.set_accels_for_action(&format!("win.{name}"), &accels);
        }
    }

    fn is_so(&self, when: When) -> bool {
        let session = self.session();
        let is_on_board = self.navigator().current().is_none();
        match when {
            When::Always => true,
            When::Never => false,
            When::OnBoard => is_on_board,
            When::OnPage => !is_on_board,
            When::NewGameIsAllowed => session.allows(&Command::NewGame),
            When::NotTyping => session.allows(&Command::NewGame) && !self.is_typing(),
            When::GameIsOver => is_on_board && session.game().state().is_over(),
        }
    }

    /// A key may come right after a move, before the actions have followed that.
    pub(super) fn update_actions_before_keys(&self) {
        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(|keys, _, _, _| {
            if let Some(window) = keys.widget().and_downcast::<Self>()
                && window.imp().is_update_queued.get()
            {
                window.update_actions();
            }
            glib::Propagation::Proceed
        });
        // The newest controller runs first, and so ahead of the shortcuts.
        self.add_controller(keys);
    }

    pub(super) fn update_actions(&self) {
        let session = self.session();
        let page_actions = self.navigator().current().map(|place| place.actions());
        let is_on_board = page_actions.is_none();
        let is_for_page = |name| {
            page_actions.as_ref().is_some_and(|actions| actions.has_action(name))
                && !self.is_typing()
        };
        for (name, _, command) in COMMAND_ACTIONS {
            let command = command();
            let is_for_board = is_on_board && session.allows(&command);
            view::set_action_enabled(self, name, is_for_board || is_for_page(name));
            if let Command::ToggleOdds(source) = command {
                let is_on = session.table().overlay().source() == Some(source);
                view::set_action_state(self, name, is_on);
            }
        }
        for (name, _, when, _) in WINDOW_ACTIONS {
            view::set_action_enabled(self, name, self.is_so(when) || is_for_page(name));
        }
        let usual = session.usual();
        let can_choose = is_on_board && session.allows(&Command::NewGame);
        for RadioGroup { name, value, .. } in RADIO_GROUPS {
            view::set_action_enabled(self, name, can_choose);
            view::set_action_state(self, name, value(usual));
        }
    }
}
