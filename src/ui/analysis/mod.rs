//! The analysis board's page. It draws an [`Analyst`] with the game's own board.

mod input;
mod share;
mod size;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Format;
use flagstone_engine::rules::{Position, Shape};
use gtk::glib;

use super::board::{BoardView, Stage};
use super::footer::Footer;
use super::navigation::{Place, PlaceAction, PlaceExt, PlaceImpl};
use super::paste;
use super::view::{self, PageHandler, PageRequest};
use crate::activity::PlayRequest;
use crate::activity::analysis::{AnalysisCommand, Analyst, StartAnalysis};
use crate::present::activity::analysis;
use crate::present::status;
use crate::session::{Command, Notice, Session};
use crate::store::Store;

/// Each action, and its keys beyond those that it shares by name with the window.
const ACTIONS: [PlaceAction<AnalysisPage>; 16] = [
    ("back", None, |page| page.send(Command::Dismiss)),
    ("undo", None, |page| page.send(AnalysisCommand::Undo)),
    ("redo", Some("<Control><Shift>z|<Control>y"), |page| page.send(AnalysisCommand::Redo)),
    ("clear", None, |page| page.send(AnalysisCommand::Clear)),
    ("paste", None, AnalysisPage::paste),
    ("open", None, AnalysisPage::open_file),
    ("save", None, AnalysisPage::save),
    ("copy-text", Some("<Control>c"), |page| page.copy(Format::Text)),
    ("copy-link", None, |page| page.copy(Format::Link)),
    ("copy-picture", None, AnalysisPage::copy_picture),
    ("play-on", Some("<Control>Return"), |page| page.send(AnalysisCommand::PlayFromHere)),
    ("next-step", None, |page| page.send(Command::NextStep)),
    ("previous-step", None, |page| page.send(Command::PreviousStep)),
    ("zoom-in", None, |page| page.board().zoom_step(1.0)),
    ("zoom-out", None, |page| page.board().zoom_step(-1.0)),
    ("zoom-fit", None, |page| page.board().set_cell_size(0)),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/analysis.ui")]
    pub struct AnalysisPage {
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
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
    impl ObjectSubclass for AnalysisPage {
        const NAME: &'static str = "FlagstoneAnalysisPage";
        type Type = super::AnalysisPage;
        type ParentType = Place;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for AnalysisPage {}
    impl WidgetImpl for AnalysisPage {}
    impl BinImpl for AnalysisPage {}
    impl PlaceImpl for AnalysisPage {}
}

glib::wrapper! {
    pub struct AnalysisPage(ObjectSubclass<imp::AnalysisPage>)
        @extends Place, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl AnalysisPage {
    pub fn new(store: &Rc<Store>, start: StartAnalysis, ask: PageHandler) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        let session = imp.session.get_or_init(|| view::side_session(store));
        page.start(start);

        imp.stage.watch(session);
        imp.footer.belong_to(page.board());
        view::send_choices(&imp.footer, session);
        page.add_back_button(&imp.header);
        page.add_actions(&ACTIONS);
        page.add_controller(paste::drop_target(glib::clone!(
            #[weak]
            page,
            move |offered| page.read_offered(offered)
        )));
        page.set_up_input();
        page.set_up_size();
        session.connect(glib::clone!(
            #[weak]
            page,
            move |notice| page.on_notice(notice, &ask)
        ));
        page.update();
        page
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

    /// Takes another position. Undo brings back the one before.
    pub fn start(&self, start: StartAnalysis) {
        self.send(start);
        self.focus_on(self.board());
    }

    fn show_in_passing(&self, text: &str) {
        self.imp().footer.show_in_passing(text, None);
    }

    fn on_notice(&self, notice: &Notice, ask: &PageHandler) {
        if let Notice::Changed = notice {
            self.update();
        } else if let Some(PlayRequest(command)) = notice.get() {
            ask(PageRequest::Play(command.clone()));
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
        view::set_action_enabled(
            &self.actions(),
            "undo",
            session.allows(&AnalysisCommand::Undo.into()),
        );
        view::set_action_enabled(
            &self.actions(),
            "redo",
            session.allows(&AnalysisCommand::Redo.into()),
        );
        // Back closes a proof before it leaves the page.
        view::set_action_enabled(&self.actions(), "back", session.table().walk().step().is_some());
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
