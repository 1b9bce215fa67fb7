//! The race dialog: whom to race, the list of rooms, and a room's lobby and results.

use std::cell::OnceCell;

use crate::ui::weak::Weakly;
use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use flagstone_race::{Hosting, Name, Pace};
use gtk::{gio, glib};
use strum::VariantArray;

use super::{join, room};
use crate::present::{gettext, names, race};
use crate::session::{Command, Computer, RaceCommand, Rival};
use crate::store::settings;

/// What the player asks of the window.
pub enum Request {
    Send(Command),
    /// To choose a replay to race.
    ReplayFile,
}

type Asked = Box<dyn Fn(Request)>;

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
        pub asked: OnceCell<Asked>,
        pub settings: OnceCell<gio::Settings>,
        pub join: join::State,
        pub room: room::State,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RaceDialog {
        const NAME: &'static str = "FlagstoneRaceDialog";
        type Type = super::RaceDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.add_binding_action(
                gtk::gdk::Key::Escape,
                gtk::gdk::ModifierType::empty(),
                "window.close",
            );
            class.add_binding_action(
                gtk::gdk::Key::c,
                gtk::gdk::ModifierType::CONTROL_MASK,
                "race.copy",
            );
            class.install_action("race.copy", None, |dialog, _, _| dialog.copy_invitation());
            class.install_action("race.back", None, |dialog, _, _| dialog.turn_to("start"));
            class.install_action("race.find", None, |dialog, _, _| dialog.turn_to("join"));
            class.install_action("race.join", None, |dialog, _, _| dialog.join());
            class.install_action("race.host", None, |dialog, _, _| {
                dialog.ask(RaceCommand::Host(Box::new(Hosting::new(dialog.player())), None))
            });
            class.install_action("race.step", None, |dialog, _, _| dialog.ask(RaceCommand::Step));
            class.install_action("race.ghost", None, |dialog, _, _| dialog.race_ghost());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for RaceDialog {}

    impl WidgetImpl for RaceDialog {
        fn unmap(&self) {
            self.obj().browse(false);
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
        asked: impl Fn(Request) + 'static,
    ) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = dialog.imp();
        imp.asked.get_or_init(|| Box::new(asked));
        imp.settings.get_or_init(|| settings.clone());
        imp.name.set_text(&settings::race_name(settings));

        imp.computer_row.set_subtitle(&names::category(setup));
        imp.best_row.set_subtitle(&gettext("None yet on this level"));
        imp.best_row.set_sensitive(false);
        imp.pace.set_model(Some(
            &Pace::VARIANTS.iter().map(|&pace| race::pace(pace)).collect::<gtk::StringList>(),
        ));
        for computer in [&imp.computer, &imp.neural] {
            let follow = dialog
                .weakly(|dialog| dialog.imp().pace.set_sensitive(dialog.computer().is_some()));
            computer.connect_toggled(move |_| follow());
        }
        dialog.set_up_join();
        dialog.set_up_room();
        dialog.turn_to("start");
        dialog
    }

    pub fn offer_best(&self, ms: u32) {
        self.imp().best_row.set_subtitle(&names::time(ms));
        self.imp().best_row.set_sensitive(true);
    }

    fn computer(&self) -> Option<Computer> {
        let chosen =
            [(&self.imp().computer, Computer::Solver), (&self.imp().neural, Computer::Neural)];
        chosen.into_iter().find_map(|(choice, computer)| choice.is_active().then_some(computer))
    }

    fn race_ghost(&self) {
        let pace = Pace::VARIANTS[self.imp().pace.selected() as usize];
        let computer = self.computer().map(|computer| Rival::Computer(computer, pace));
        let rival = computer.or(self.imp().best.is_active().then_some(Rival::Best));
        self.request(
            rival.map_or(Request::ReplayFile, |rival| Request::Send(race::against(rival))),
        );
    }

    /// Says why a request came to nothing, on the page that made it.
    pub fn complain(&self, problem: &str) {
        let imp = self.imp();
        if imp.pages.visible_child_name().as_deref() == Some("room") {
            self.turn_to("start");
        }
        self.set_joining(false);
        imp.problem.set_text(problem);
        imp.problem.set_visible(true);
    }

    pub(super) fn player(&self) -> Name {
        let settings = self.imp().settings.get().expect("set by the constructor");
        let typed = self.imp().name.text();
        if typed != settings::race_name(settings) {
            settings::set(settings, "player-name", typed.trim());
        }
        Name::new(&settings::race_name(settings))
    }

    pub(super) fn ask(&self, command: RaceCommand) {
        self.request(Request::Send(Command::Race(command)));
    }

    fn request(&self, request: Request) {
        // The session takes the player's name from the settings.
        self.player();
        self.imp().problem.set_visible(false);
        self.imp().asked.get().inspect(|asked| asked(request));
    }

    pub(super) fn turn_to(&self, page: &str) {
        let imp = self.imp();
        imp.pages.set_visible_child_name(page);
        imp.problem.set_visible(false);
        match page {
            "start" => self.set_title(Some(&gettext("Race"))),
            "join" => self.set_title(Some(&gettext("Join"))),
            _ => {}
        }
        imp.back.set_visible(page == "join");
        self.browse(page == "join");
        self.set_joining(false);
        match page {
            "start" => _ = imp.host_button.grab_focus(),
            "join" => _ = imp.code.grab_focus(),
            // One Enter too many after the code must not say “not ready”.
            _ => GtkWindowExt::set_focus(self, gtk::Widget::NONE),
        }
    }
}
