//! The analysis board's window. It draws an [`Analyst`] with the game's own board.

mod input;
mod share;
mod size;

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::draft::Draft;
use flagstone_engine::formats::Format;
use flagstone_engine::notation::Assumed;
use flagstone_engine::rules::{Position, Tile};
use gtk::{gio, glib};

use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use crate::analyst::{Analyst, News, Verdict};
use crate::present::page::Page;
use crate::present::status::{Choice, Message};
use crate::present::{analysis, files, gettext};
use crate::session::{Changes, Command, GameStatus};

/// Each action, and its keys beyond those that it shares by name with the main window.
const ACTIONS: [super::keys::ShortcutAction<AnalysisWindow>; 15] = [
    ("undo", "never", |window| window.analyst().edit(Draft::undo)),
    ("redo", "<Control><Shift>z|<Control>y", |window| window.analyst().edit(Draft::redo)),
    ("clear", "never", |window| window.analyst().edit(Draft::clear)),
    ("paste", "never", AnalysisWindow::paste),
    ("open", "never", AnalysisWindow::open_file),
    ("save", "never", AnalysisWindow::save),
    ("copy-text", "<Control>c", |window| window.copy(Format::Text)),
    ("copy-link", "never", |window| window.copy(Format::Link)),
    ("copy-picture", "never", AnalysisWindow::copy_picture),
    ("play-on", "<Control>Return", AnalysisWindow::play_on),
    ("next-step", "never", |window| window.analyst().step(true)),
    ("previous-step", "never", |window| window.analyst().step(false)),
    ("zoom-in", "never", |window| window.imp().stage.board().zoom_step(1.0)),
    ("zoom-out", "never", |window| window.imp().stage.board().zoom_step(-1.0)),
    ("zoom-fit", "never", |window| window.imp().stage.board().set_cell_size(0)),
];

/// Takes what the player asks of the main window.
type Asked = Box<dyn Fn(Command)>;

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
        pub analyst: OnceCell<Rc<Analyst>>,
        pub asked: OnceCell<Asked>,
        /// What the board has been given.
        pub shown: RefCell<Option<Position>>,
        /// How a text was read, until the first edit.
        pub notes: RefCell<Vec<String>>,
        /// What a click puts in a cell. With none it asks about the cell.
        pub tool: Slot<Option<Tile>>,
        /// While a button is down: what it paints, and whether it has changed a cell yet.
        pub stroke: Slot<Option<(Tile, bool)>>,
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
    /// One that is open already takes the position, and Undo there brings back its own.
    pub fn open(
        app: &gtk::Application,
        settings: &gio::Settings,
        position: &Position,
        assumed: &Assumed,
        asked: impl Fn(Command) + 'static,
    ) {
        let open = app.windows().into_iter().find_map(|window| window.downcast().ok());
        let window: Self =
            open.unwrap_or_else(|| Self::new(app, settings, position, Box::new(asked)));
        window.take_position(position, assumed);
        window.present();
    }

    fn new(
        app: &gtk::Application,
        settings: &gio::Settings,
        position: &Position,
        asked: Asked,
    ) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        gtk::WindowGroup::new().add_window(&window);
        imp.asked.get_or_init(|| asked);
        imp.stage.follow_settings(settings);
        imp.footer.speak_through(imp.stage.board());
        let listen = window.weakly_with(|window, news| match news {
            News::Edited => window.show_position(),
            News::Answered => window.show_verdict(),
        });
        imp.analyst.get_or_init(|| Analyst::new(position, listen));
        imp.footer.connect_chosen(window.weakly_with(|window, choice| match choice {
            Choice::Send(Command::NextStep) => window.analyst().step(true),
            Choice::Send(Command::PreviousStep) => window.analyst().step(false),
            _ => window.play_on(),
        }));
        super::keys::add_actions(&window, &ACTIONS);
        window.add_controller(super::paste::drop_target(window.weakly_with(Self::take_offered)));
        window.set_up_input();
        window.set_up_size();
        window.show_position();
        window
    }

    fn analyst(&self) -> &Analyst {
        self.imp().analyst.get().expect("set by the constructor")
    }

    /// One with numbers is there to be looked at, and one with none to be filled in.
    fn take_position(&self, position: &Position, assumed: &Assumed) {
        self.analyst().edit(|draft| draft.replace(position));
        self.choose_tool((!position.is_begun()).then_some(Tile::Open(1)));
        self.imp().stage.board().grab_focus();

        self.imp().notes.replace(assumed.iter().map(files::assumed).collect());
        if self.analyst().verdict().is_some() {
            self.show_verdict();
        }
    }

    fn show_position(&self) {
        let (imp, analyst) = (self.imp(), self.analyst());
        let position = analyst.position().clone();
        let before = imp.shown.replace(Some(position.clone()));
        let changes = before.as_ref().filter(|it| it.grid() == position.grid()).map_or(
            Changes::All,
            |before| {
                Changes::Cells(
                    Vec::from_iter(
                        (0..position.grid().cells()).filter(|&cell| before[cell] != position[cell]),
                    )
                    .into(),
                )
            },
        );
        let flags = position.tiles().iter().filter(|&&tile| tile == Tile::Flag).count();
        let status = GameStatus {
            mines_left: position.assumed_mines() as i64 - flags as i64,
            ..GameStatus::default()
        };
        imp.stage.show(&position, &status, &changes);
        imp.notes.take();
        if before.is_none_or(|before| before.grid().shape() != position.grid().shape()) {
            self.fill_tools(position.grid().shape());
        }
        let size = analysis::board(&position);
        if imp.size_label.text() != size {
            imp.size_label.set_text(&size);
        }
        for (name, possible) in
            [("undo", analyst.draft().can_undo()), ("redo", analyst.draft().can_redo())]
        {
            self.lookup_action(name)
                .and_downcast::<gio::SimpleAction>()
                .inspect(|it| it.set_enabled(possible));
        }
    }

    fn show_verdict(&self) {
        let (imp, analyst, board) = (self.imp(), self.analyst(), self.imp().stage.board());
        let (page, offers) = analysis::page(analyst);
        board.show_odds(match &*analyst.verdict() {
            Some(Verdict::Possible { odds, .. }) if analyst.position().is_begun() => {
                Some(odds.clone())
            }
            _ => None,
        });
        let lines = imp
            .notes
            .borrow()
            .iter()
            .cloned()
            .chain([analysis::summary(analyst)])
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>();
        imp.summary.set_text(Some(&lines.join(" · ")));
        imp.footer.show(Message {
            title: page.title.clone(),
            detail: page.detail.clone(),
            offers,
            ..Message::default()
        });
        match imp.tool.get() {
            None => board.point_out(page),
            // Whoever is filling in cells needs to see them all, where they are.
            Some(_) => board.point_out_in_place(Page { dims: false, ..page }),
        }
    }

    fn play_on(&self) {
        self.analyst().play(self.weakly_with(|window, round: Option<_>| {
            match round.zip(window.imp().asked.get()) {
                Some((round, asked)) => asked(Command::PlayOn(Box::new(round))),
                None => window.tell(&gettext(
                    "Nothing is left to play, or the position is too tangled to lay mines under.",
                )),
            }
        }));
    }

    fn tell(&self, text: &str) {
        self.imp().footer.tell(text, None);
    }
}
