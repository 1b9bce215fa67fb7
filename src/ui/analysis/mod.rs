//! The analysis board's window. It draws an [`Analyst`] with the game's own board.

mod input;
mod share;
mod size;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Format;
use flagstone_engine::rules::{Position, Shape};
use gtk::{gio, glib};

use super::board::{BoardView, Stage};
use super::footer::Footer;
use super::keys::{self, ShortcutAction};
use super::paste;
use super::view::{self, PlayHandler};
use crate::activity::PlayRequest;
use crate::activity::analysis::{AnalysisCommand, Analyst, StartAnalysis};
use crate::present::activity::analysis;
use crate::present::status;
use crate::session::{Command, Notice, Session};
use crate::store::Store;

/// Each action, and its keys beyond those that it shares by name with the main window.
const ACTIONS: [ShortcutAction<AnalysisWindow>; 15] = [
    ("undo", "never", |window| window.send(AnalysisCommand::Undo)),
    ("redo", "<Control><Shift>z|<Control>y", |window| window.send(AnalysisCommand::Redo)),
    ("clear", "never", |window| window.send(AnalysisCommand::Clear)),
    ("paste", "never", AnalysisWindow::paste),
    ("open", "never", AnalysisWindow::open_file),
    ("save", "never", AnalysisWindow::save),
    ("copy-text", "<Control>c", |window| window.copy(Format::Text)),
    ("copy-link", "never", |window| window.copy(Format::Link)),
    ("copy-picture", "never", AnalysisWindow::copy_picture),
    ("play-on", "<Control>Return", |window| window.send(AnalysisCommand::PlayFromHere)),
    ("next-step", "never", |window| window.send(Command::NextStep)),
    ("previous-step", "never", |window| window.send(Command::PreviousStep)),
    ("zoom-in", "never", |window| window.board().zoom_step(1.0)),
    ("zoom-out", "never", |window| window.board().zoom_step(-1.0)),
    ("zoom-fit", "never", |window| window.board().set_cell_size(0)),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/analysis.ui")]
    pub struct AnalysisWindow {
        #[template_child]
        pub size_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub size_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub tools: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub summary: TemplateChild<gtk::Inscription>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        pub session: OnceCell<Rc<Session>>,
        /// The shape of cell that the row of tools was filled for.
        pub tools_shape: Cell<Option<Shape>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for AnalysisWindow {
        const NAME: &'static str = "FlagstoneAnalysisWindow";
        type Type = super::AnalysisWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for AnalysisWindow {}
    impl WidgetImpl for AnalysisWindow {}
    impl WindowImpl for AnalysisWindow {}
    impl ApplicationWindowImpl for AnalysisWindow {}
    impl AdwApplicationWindowImpl for AnalysisWindow {}
}

glib::wrapper! {
    pub struct AnalysisWindow(ObjectSubclass<imp::AnalysisWindow>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl AnalysisWindow {
    /// If the window is open already it takes the position, and Undo there brings back its own.
    pub fn open(
        app: &gtk::Application,
        store: &Rc<Store>,
        start: StartAnalysis,
        play: PlayHandler,
    ) {
        let open: Option<Self> = app.windows().into_iter().find_map(|other| other.downcast().ok());
        let window = match open {
            Some(window) => {
                window.start(start);
                window
            }
            None => Self::new(app, store, start, play),
        };
        window.present();
    }

    fn new(
        app: &gtk::Application,
        store: &Rc<Store>,
        start: StartAnalysis,
        play: PlayHandler,
    ) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        gtk::WindowGroup::new().add_window(&window);
        let session = imp.session.get_or_init(|| view::side_session(store));
        window.start(start);

        imp.stage.watch(session);
        imp.footer.speak_through(window.board());
        view::send_choices(&imp.footer, session);
        keys::add_actions(&window, &ACTIONS);
        window.add_controller(paste::drop_target(glib::clone!(
            #[weak]
            window,
            move |offered| window.read_offered(offered)
        )));
        window.set_up_input();
        window.set_up_size();
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.on_notice(notice, &play)
        ));
        window.update();
        window
    }

    fn session(&self) -> &Session {
        self.imp().session.get().expect("set by the constructor")
    }

    fn analyst(&self) -> Rc<Analyst> {
        self.session().activity().expect("started by the constructor")
    }

    fn position(&self) -> Position {
        self.analyst().position().clone()
    }

    fn board(&self) -> &BoardView {
        self.imp().stage.board()
    }

    fn send(&self, command: impl Into<Command>) {
        self.session().send(command.into());
    }

    fn start(&self, start: StartAnalysis) {
        self.send(start);
        self.board().grab_focus();
    }

    fn show_in_passing(&self, text: &str) {
        self.imp().footer.show_in_passing(text, None);
    }

    fn on_notice(&self, notice: &Notice, play: &PlayHandler) {
        if let Notice::Changed = notice {
            self.update();
        } else if let Some(PlayRequest(command)) = notice.get() {
            play(command.clone());
        } else if let Some(text) = status::notice(notice) {
            self.show_in_passing(&text);
        }
    }

    fn update(&self) {
        let imp = self.imp();
        let session = self.session();
        let analyst = self.analyst();
        let size = status::heading(session).title;
        if imp.size_label.text() != size {
            imp.size_label.set_text(&size);
        }
        self.show_tools(&analyst);
        view::set_action_enabled(self, "undo", session.allows(&AnalysisCommand::Undo.into()));
        view::set_action_enabled(self, "redo", session.allows(&AnalysisCommand::Redo.into()));
        if !analyst.is_answer_imminent() {
            self.show_assessment(&analyst);
        }
    }

    fn show_assessment(&self, analyst: &Analyst) {
        let imp = self.imp();
        let session = self.session();
        imp.summary.set_text(Some(&analysis::summary(analyst)));
        view::show_message(session, &imp.footer);
        if analyst.tool().is_none() {
            view::show_page(session, self.board());
        } else {
            // The board must not scroll under someone who is filling in its cells.
            self.board().point_out_in_place(status::page(session).unwrap_or_default());
            self.board().show_odds(status::odds(session));
        }
    }
}
