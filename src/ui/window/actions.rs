//! The window's menu items and keys. Their names are for the menus in `window.ui`.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::Origin;
use flagstone_engine::rules::{Luck, Position, Setup};
use gtk::{gio, glib};

use super::Window;
use crate::present::gettext;
use crate::present::status::{Choice, Destination};
use crate::session::{Command, Computer, NewBoard, OddsSource, RaceCommand};
use crate::store::keys::{self, Binding};
use crate::ui::code::CodeDialog;
use crate::ui::shortcuts;
use crate::ui::weak::Weakly;

type Keys = &'static [&'static str];
type Run = fn(&Window);
type Parse = fn(&str) -> Option<Command>;

/// Each is possible when the session allows its command.
const COMMANDS: [(&str, Keys, Command); 19] = [
    ("analyse", &["F8"], Command::Analyse),
    ("new-game", &["F2", "<Control>n"], Command::NewGame),
    ("retry", &["F3"], Command::Retry),
    ("nearest-board", &[], Command::NearestBoard),
    ("pause", &["Pause"], Command::TogglePause),
    ("undo", &["<Control>z"], Command::Undo),
    ("hint", &["<Control>h"], Command::Hint),
    ("next-step", &[], Command::NextStep),
    ("previous-step", &[], Command::PreviousStep),
    ("all-mines", &[], Command::ToggleMines),
    ("probabilities", &[], Command::ToggleOdds(OddsSource::Solver)),
    ("beliefs", &[], Command::ToggleOdds(OddsSource::Network)),
    ("watch", &["F7"], Command::Watch(Computer::Solver)),
    ("watch-neural", &[], Command::Watch(Computer::Neural)),
    ("watch-basic", &[], Command::Watch(Computer::Basic)),
    ("watch-speed", &[], Command::NextSpeed),
    ("copy-code", &[], Command::CopyCode),
    ("race-step", &[], Command::Race(RaceCommand::Step)),
    ("leave", &[], Command::Leave),
];

/// The actions that have a key of the player's choice too.
const BOUND: [(&str, Binding); 8] = [
    ("new-game", Binding::NewGame),
    ("pause", Binding::Pause),
    ("hint", Binding::Hint),
    ("next-step", Binding::NextStep),
    ("previous-step", Binding::PreviousStep),
    ("all-mines", Binding::AllMines),
    ("probabilities", Binding::Probabilities),
    ("flag-mode", Binding::FlagMode),
];

/// When one of the window's own actions is possible.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// It leads to another game.
    Free,
    Over,
}

const OWN: [(&str, Keys, When, Run); 20] = [
    ("help", &["<Shift>F1"], When::Always, crate::ui::help::show),
    ("paste", &["<Control>v"], When::Free, Window::paste),
    ("analysis", &[], When::Always, |window| {
        let usual = window.session().usual();
        window.analyse(&Position::blank(usual.grid(), usual.mines()), &Vec::new());
    }),
    ("save", &["<Control>s"], When::Over, |window| {
        window.choose(Choice::Show(Destination::SavedReplay))
    }),
    ("lost-clicks", &[], When::Over, |window| window.choose(Choice::Show(Destination::LostClicks))),
    ("scores", &["F6"], When::Always, |window| window.choose(Choice::Show(Destination::Scores))),
    ("review", &["F5"], When::Over, |window| window.choose(Choice::Show(Destination::Review))),
    ("daily", &["<Control>d"], When::Free, |window| {
        window.choose(Choice::Show(Destination::Calendar))
    }),
    ("copy-result", &[], When::Over, |window| {
        window.choose(Choice::Show(Destination::SharedResult))
    }),
    ("learn", &["F1"], When::Always, |window| {
        window.choose(Choice::Show(Destination::Learn(None)))
    }),
    ("flag-mode", &[], When::Always, |window| {
        window.board().set_flag_mode(!window.board().flag_mode())
    }),
    ("race", &["<Control>r"], When::Always, Window::show_race_dialog),
    ("statistics", &["<Shift>F6"], When::Always, |window| window.show_scores("overview")),
    ("import-others", &[], When::Always, Window::import_others),
    ("open", &["<Control>o"], When::Free, |window| {
        window.choose_file(&gettext("Open Replay or Board"), Window::open_file)
    }),
    ("play-code", &[], When::Free, |window| {
        CodeDialog::new(
            window,
            window.weakly_with(|window, content| window.show_content(content, Origin::CODE)),
        )
        .present();
    }),
    ("shortcuts", &["<Control>question"], When::Always, |window| {
        shortcuts::show(window, &window.store().settings)
    }),
    ("zoom-in", &["<Control>plus", "<Control>equal", "<Control>KP_Add"], When::Always, |window| {
        window.board().zoom_step(1.0)
    }),
    ("zoom-out", &["<Control>minus", "<Control>KP_Subtract"], When::Always, |window| {
        window.board().zoom_step(-1.0)
    }),
    ("zoom-fit", &["<Control>0", "<Control>KP_0"], When::Always, |window| {
        window.board().set_cell_size(0)
    }),
];

/// Groups of radio items, and the command for a value. A level with none is a custom board.
const CHOICES: [(&str, Parse); 4] = [
    ("level", |value| match value {
        "evil" => Some(Command::Start(NewBoard::Fresh(Setup::evil()))),
        "small" => Some(Command::SmallBeginner),
        level => level.parse().ok().map(Command::Level),
    }),
    ("grid", |value| value.parse().ok().map(Command::Grid)),
    ("luck", |value| value.parse().ok().map(Command::Luck)),
    ("logic", |value| Some(Command::Logic(value.parse().ok()))),
];

impl Window {
    pub(super) fn add_actions(&self) {
        let app = self.application().expect("set by the constructor");
        let add = |action: gio::SimpleAction, keys: Keys, run: Box<dyn Fn(Option<String>)>| {
            action.connect_activate(move |_, value| run(value.and_then(|value| value.get())));
            app.set_accels_for_action(&format!("win.{}", action.name()), keys);
            self.add_action(&action);
        };
        for (name, keys, command) in COMMANDS {
            let action = match command {
                Command::ToggleOdds(_) => {
                    gio::SimpleAction::new_stateful(name, None, &false.to_variant())
                }
                _ => gio::SimpleAction::new(name, None),
            };
            let run = move |window: &Self, _| {
                window.choose(Choice::Send(command.clone()));
                // The button that resumes goes away, and would take the focus with it.
                if matches!(command, Command::TogglePause) {
                    window.board().grab_focus();
                }
            };
            add(action, keys, Box::new(self.weakly_with(run)));
        }
        for (name, keys, _, run) in OWN {
            add(
                gio::SimpleAction::new(name, None),
                keys,
                Box::new(self.weakly_with(move |window, _| run(window))),
            );
        }
        for (name, parse) in CHOICES {
            let action = gio::SimpleAction::new_stateful(
                name,
                Some(glib::VariantTy::STRING),
                &"".to_variant(),
            );
            let run = move |window: &Self, value: Option<String>| {
                window.choose_board(parse(&value.unwrap_or_default()));
            };
            add(action, &[], Box::new(self.weakly_with(run)));
        }
        self.add_action(&self.store().settings.create_action("counters"));
        app.set_accels_for_action("win.counters", &["F9"]);
        for (key, level) in (1..).zip(["beginner", "intermediate", "expert", "custom", "small"]) {
            app.set_accels_for_action(
                &format!("win.level::{level}"),
                &[&format!("<Control>{key}")],
            );
        }
    }

    /// Takes a choice in the difficulty menu. One with no command is the custom board.
    fn choose_board(&self, command: Option<Command>) {
        match command {
            // The menu stays open, to show the difficulties that go with this rule.
            Some(command @ Command::Luck(Luck::NoGuess)) => {
                if self.session().usual().luck() != Luck::NoGuess {
                    self.send(command);
                }
            }
            command => {
                self.imp().board_button.popdown();
                self.choose(command.map_or(Choice::Show(Destination::CustomBoard), Choice::Send));
            }
        }
    }

    pub(super) fn bind_keys(&self) {
        let (Some(app), keys) = (self.application(), keys::Keys::read(&self.store().settings))
        else {
            return;
        };
        for (name, binding) in BOUND {
            let fixed = COMMANDS
                .iter()
                .filter(|command| command.0 == name)
                .flat_map(|command| command.1.iter().copied());
            let own = keys.key(binding).filter(|&key| gtk::accelerator_parse(key).is_some());
            app.set_accels_for_action(
                &format!("win.{name}"),
                &Vec::from_iter(own.into_iter().chain(fixed)),
            );
        }
    }

    pub(super) fn update_actions(&self) {
        let session = self.session();
        let set = |name: &str, possible: bool, state: Option<glib::Variant>| {
            if let Some(action) = self.lookup_action(name).and_downcast::<gio::SimpleAction>() {
                action.set_enabled(possible);
                state.inspect(|state| action.set_state(state));
            }
        };
        for (name, _, command) in COMMANDS {
            let on = if let Command::ToggleOdds(source) = command {
                Some(session.overlay().source() == Some(source))
            } else {
                None
            };
            set(name, session.allows(&command), on.map(Into::into));
        }
        let (free, usual) = (session.allows(&Command::NewGame), session.usual());
        for (name, _, when, _) in OWN {
            let possible = match when {
                When::Always => true,
                When::Free => free,
                When::Over => session.game().state().is_over(),
            };
            set(name, possible, None);
        }
        let level = usual.level().map_or(
            if usual.is_custom() {
                "custom"
            } else if usual.is_small_beginner() {
                "small"
            } else {
                "evil"
            }
            .to_owned(),
            |level| level.to_string(),
        );
        for ((name, _), value) in CHOICES.into_iter().zip([
            level,
            usual.grid().shape().to_string(),
            usual.luck().to_string(),
            usual.logic().map_or("any".to_owned(), |logic| logic.to_string()),
        ]) {
            set(name, free, Some(value.into()));
        }
    }
}
