//! The race page: whom to race, the list of rooms, and a room's lobby and results.

mod join;
mod room;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use flagstone_race::{HostOptions, Name, Pace};
use gtk::{gdk, gio, glib};
use strum::VariantArray;

use crate::activity::race::{RaceCommand, Rival};
use crate::present::activity::race;
use crate::present::voice::Voice;
use crate::present::{gettext, gettext_f, names};
use crate::session::{Command, Computer};
use crate::store::settings;
use crate::ui::navigation::{Place, PlaceExt, PlaceImpl};
use crate::ui::spoken;

/// What the player asks of the window.
pub enum RaceRequest {
    Send(Command),
    /// The player wants to choose a replay's file to race.
    ChooseReplay,
    /// The player wants to go back from the page, and so out of any lobby.
    Leave,
}

type RequestHandler = Box<dyn Fn(RaceRequest)>;

/// The children of the page's stack, by their names in `race.ui`.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum RaceStep {
    Start,
    Join,
    Room,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/race.ui")]
    pub struct RacePage {
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub problem: TemplateChild<gtk::Label>,
        #[template_child]
        pub host_button: TemplateChild<gtk::Button>,
        /// It is no `EntryRow`, which in libadwaita 1.2 never tells a screen reader of its focus.
        #[template_child]
        pub name: TemplateChild<gtk::Entry>,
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
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub address: TemplateChild<gtk::Entry>,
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
        /// Whether Back leads to the first step, and not off the page.
        pub has_step_back: Cell<bool>,
        pub on_request: OnceCell<RequestHandler>,
        pub settings: OnceCell<gio::Settings>,
        pub join: join::RoomSearch,
        pub room: room::RoomList,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RacePage {
        const NAME: &'static str = "FlagstoneRacePage";
        type Type = super::RacePage;
        type ParentType = Place;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.add_binding_action(gdk::Key::c, gdk::ModifierType::CONTROL_MASK, "race.copy");
            class.install_action("race.copy", None, |page, _, _| page.copy_invitation());
            class.install_action("race.find", None, |page, _, _| page.turn_to(RaceStep::Join));
            class.install_action("race.join", None, |page, _, _| page.join());
            class.install_action("race.host", None, |page, _, _| {
                page.send(RaceCommand::Host(Box::new(HostOptions::new(page.save_name())), None));
            });
            class.install_action("race.step", None, |page, _, _| {
                page.send(RaceCommand::Proceed);
            });
            class.install_action("race.ghost", None, |page, _, _| page.race_ghost());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for RacePage {
        fn constructed(&self) {
            self.parent_constructed();
            // GTK would animate it out of sight too, and keep the CPU awake.
            self.spinner.connect_map(gtk::Spinner::start);
            self.spinner.connect_unmap(gtk::Spinner::stop);
        }
    }

    impl WidgetImpl for RacePage {
        fn unmap(&self) {
            self.obj().stop_search();
            self.parent_unmap();
        }

        fn map(&self) {
            self.parent_map();
            if self.obj().is_at(RaceStep::Join) {
                self.obj().start_search();
            }
        }
    }
    impl BinImpl for RacePage {}
    impl PlaceImpl for RacePage {}
}

glib::wrapper! {
    pub struct RacePage(ObjectSubclass<imp::RacePage>)
        @extends Place, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl RacePage {
    /// `setup` is the board on which ghosts are offered.
    pub fn new(
        settings: &gio::Settings,
        setup: Setup,
        on_request: impl Fn(RaceRequest) + 'static,
    ) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        page.add_back_button(&imp.header);
        page.add_actions(&[("back", None, Self::go_back)]);
        imp.on_request.get_or_init(|| Box::new(on_request));
        imp.settings.get_or_init(|| settings.clone());
        imp.name.set_text(&race::player_name(settings));

        let board = gettext_f("Board: {board}", &[("board", &names::category(setup))]);
        imp.computer_row.set_subtitle(&board);
        imp.best_row.set_subtitle(&gettext("None yet on this level"));
        imp.best_row.set_sensitive(false);
        let voice = Voice::from_settings(settings);
        let paces: gtk::StringList =
            Pace::VARIANTS.iter().map(|&pace| race::pace(pace, voice)).collect();
        imp.pace.set_model(Some(&paces));
        spoken::tell_row_choice(&imp.pace);
        for button in [&imp.computer, &imp.neural] {
            button.connect_toggled(glib::clone!(
                #[weak]
                page,
                move |_| page.imp().pace.set_sensitive(page.computer().is_some())
            ));
        }
        page.set_up_join();
        page.set_up_room();
        page.turn_to(RaceStep::Start);
        page
    }

    pub fn offer_best(&self, ms: u32) {
        self.imp().best_row.set_subtitle(&names::time(ms));
        self.imp().best_row.set_sensitive(true);
    }

    /// Says why a request came to nothing, on the page that made it.
    pub fn show_error(&self, error: &str) {
        let imp = self.imp();
        if self.is_at(RaceStep::Room) {
            self.turn_to(RaceStep::Start);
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

    fn go_back(&self) {
        if self.imp().has_step_back.get() {
            self.turn_to(RaceStep::Start);
        } else {
            self.request(RaceRequest::Leave);
        }
    }

    fn is_at(&self, step: RaceStep) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some(step.into())
    }

    fn turn_to(&self, step: RaceStep) {
        let imp = self.imp();
        imp.pages.set_visible_child_name(step.into());
        imp.problem.set_visible(false);
        imp.has_step_back.set(step == RaceStep::Join);
        self.stop_search();
        self.set_joining(false);
        match step {
            RaceStep::Start => {
                self.upcast_ref::<Place>().set_title(gettext("Race"));
                self.focus_on(&*imp.host_button);
            }
            RaceStep::Join => {
                self.upcast_ref::<Place>().set_title(gettext("Join"));
                self.start_search();
                self.focus_on(&*imp.code);
            }
            // One Enter too many after the code must not say “not ready”.
            RaceStep::Room => self.focus_on(&*imp.players),
        }
    }
}
