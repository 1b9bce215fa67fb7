//! The race dialog: whom to race, the list of rooms, and a room's lobby and results.

mod join;
mod room;

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use flagstone_race::{HostOptions, Name, Pace};
use gtk::{gdk, gio, glib};
use strum::VariantArray;

use crate::activity::race::{RaceCommand, Rival};
use crate::present::activity::race;
use crate::present::{gettext, names};
use crate::session::{Command, Computer};
use crate::store::settings;

/// What the player asks of the window.
pub enum RaceRequest {
    Send(Command),
    /// The player wants to choose a replay's file to race.
    ChooseReplay,
}

type RequestHandler = Box<dyn Fn(RaceRequest)>;

/// The children of the dialog's stack, by their names in `race.ui`.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum DialogPage {
    Start,
    Join,
    Room,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/race.ui")]
    pub struct RaceDialog {
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub back: TemplateChild<gtk::Button>,
        #[template_child]
        pub problem: TemplateChild<gtk::Label>,
        #[template_child]
        pub host_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub name: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub best_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub computer_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub computer: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub neural: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub best: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub pace: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub outcome: TemplateChild<gtk::Label>,
        #[template_child]
        pub code_heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub code_row: TemplateChild<gtk::Box>,
        #[template_child]
        pub rooms: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub address: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub code: TemplateChild<gtk::Entry>,
        #[template_child]
        pub join_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub invitation: TemplateChild<gtk::Widget>,
        #[template_child]
        pub shown_code: TemplateChild<gtk::Label>,
        #[template_child]
        pub copy_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub shown_address: TemplateChild<gtk::Label>,
        #[template_child]
        pub level: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub shape: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub board: TemplateChild<gtk::Label>,
        #[template_child]
        pub players: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub news: TemplateChild<gtk::Label>,
        #[template_child]
        pub step_button: TemplateChild<gtk::Button>,
        pub on_request: OnceCell<RequestHandler>,
        pub settings: OnceCell<gio::Settings>,
        pub join: join::RoomSearch,
        pub room: room::RoomPage,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RaceDialog {
        const NAME: &'static str = "FlagstoneRaceDialog";
        type Type = super::RaceDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
            class.add_binding_action(gdk::Key::c, gdk::ModifierType::CONTROL_MASK, "race.copy");
            class.install_action("race.copy", None, |dialog, _, _| dialog.copy_invitation());
            class.install_action("race.back", None, |dialog, _, _| {
                dialog.turn_to(DialogPage::Start);
            });
            class
                .install_action("race.find", None, |dialog, _, _| dialog.turn_to(DialogPage::Join));
            class.install_action("race.join", None, |dialog, _, _| dialog.join());
            class.install_action("race.host", None, |dialog, _, _| {
                dialog
                    .send(RaceCommand::Host(Box::new(HostOptions::new(dialog.save_name())), None));
            });
            class.install_action("race.step", None, |dialog, _, _| {
                dialog.send(RaceCommand::Proceed);
            });
            class.install_action("race.ghost", None, |dialog, _, _| dialog.race_ghost());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for RaceDialog {}

    impl WidgetImpl for RaceDialog {
        fn unmap(&self) {
            self.obj().stop_search();
            self.parent_unmap();
        }
    }

    impl WindowImpl for RaceDialog {}
    impl AdwWindowImpl for RaceDialog {}
}

glib::wrapper! {
    pub struct RaceDialog(ObjectSubclass<imp::RaceDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl RaceDialog {
    /// `setup` is the board on which ghosts are offered.
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        settings: &gio::Settings,
        setup: Setup,
        on_request: impl Fn(RaceRequest) + 'static,
    ) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = dialog.imp();
        imp.on_request.get_or_init(|| Box::new(on_request));
        imp.settings.get_or_init(|| settings.clone());
        imp.name.set_text(&race::player_name(settings));

        imp.computer_row.set_subtitle(&names::category(setup));
        imp.best_row.set_subtitle(&gettext("None yet on this level"));
        imp.best_row.set_sensitive(false);
        let paces: gtk::StringList = Pace::VARIANTS.iter().map(|&pace| race::pace(pace)).collect();
        imp.pace.set_model(Some(&paces));
        for button in [&imp.computer, &imp.neural] {
            button.connect_toggled(glib::clone!(
                #[weak]
                dialog,
                move |_| dialog.imp().pace.set_sensitive(dialog.computer().is_some())
            ));
        }
        dialog.set_up_join();
        dialog.set_up_room();
        dialog.turn_to(DialogPage::Start);
        dialog
    }

    pub fn offer_best(&self, ms: u32) {
        self.imp().best_row.set_subtitle(&names::time(ms));
        self.imp().best_row.set_sensitive(true);
    }

    /// Says why a request came to nothing, on the page that made it.
    pub fn show_error(&self, error: &str) {
        let imp = self.imp();
        if self.is_at(DialogPage::Room) {
            self.turn_to(DialogPage::Start);
        }
        self.set_joining(false);
        imp.problem.set_text(error);
        imp.problem.set_visible(true);
    }

    fn settings(&self) -> &gio::Settings {
        self.imp().settings.get().expect("set by the constructor")
    }

    /// The computer player that is chosen as the ghost, if one is.
    fn computer(&self) -> Option<Computer> {
        let imp = self.imp();
        if imp.computer.is_active() {
            Some(Computer::Solver)
        } else if imp.neural.is_active() {
            Some(Computer::Neural)
        } else {
            None
        }
    }

    fn race_ghost(&self) {
        let imp = self.imp();
        let rival = match self.computer() {
            Some(computer) => {
                Rival::Computer(computer, Pace::VARIANTS[imp.pace.selected() as usize])
            }
            None if imp.best.is_active() => Rival::Best,
            None => {
                self.request(RaceRequest::ChooseReplay);
                return;
            }
        };
        // The command takes the player's name from the settings.
        self.save_name();
        self.send(race::against(self.settings(), rival));
    }

    /// Keeps the name that is typed, and returns the name under which the player races.
    fn save_name(&self) -> Name {
        let settings = self.settings();
        let typed = self.imp().name.text();
        if typed != race::player_name(settings) {
            settings::set(settings, "player-name", typed.trim());
        }
        Name::new(&race::player_name(settings))
    }

    fn send(&self, command: impl Into<Command>) {
        self.request(RaceRequest::Send(command.into()));
    }

    fn request(&self, request: RaceRequest) {
        let imp = self.imp();
        self.save_name();
        imp.problem.set_visible(false);
        if let Some(on_request) = imp.on_request.get() {
            on_request(request);
        }
    }

    fn is_at(&self, page: DialogPage) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some(page.into())
    }

    fn turn_to(&self, page: DialogPage) {
        let imp = self.imp();
        imp.pages.set_visible_child_name(page.into());
        imp.problem.set_visible(false);
        imp.back.set_visible(page == DialogPage::Join);
        self.stop_search();
        self.set_joining(false);
        match page {
            DialogPage::Start => {
                self.set_title(Some(&gettext("Race")));
                imp.host_button.grab_focus();
            }
            DialogPage::Join => {
                self.set_title(Some(&gettext("Join")));
                self.start_search();
                imp.code.grab_focus();
            }
            // One Enter too many after the code must not say “not ready”.
            DialogPage::Room => GtkWindowExt::set_focus(self, gtk::Widget::NONE),
        }
    }
}
