//! The Learn window: its lists, and the lesson or the drill in hand.

mod lessons;
mod practice;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Shape;
use gtk::glib;

use self::practice::ShownReport;
use super::board::Stage;
use super::footer::Footer;
use super::{view, widgets};
use crate::activity::drill::{DrillCommand, DrillSet, Drills};
use crate::activity::puzzle::{Lesson, LessonProgress, Puzzle, StartPuzzle};
use crate::jobs::Task;
use crate::present::message::Choice;
use crate::present::{gettext, status};
use crate::session::{Command, NewBoard, Notice, Session};
use crate::store::Store;

/// What the window is turned to.
#[derive(Clone, Copy)]
pub enum Visit {
    /// A newcomer's next lesson, or else the lists.
    Any,
    Lesson(Lesson),
    Drills(DrillSet),
}

impl Visit {
    /// Whether it was asked for on the way to a game, as drills and the lesson on a grid are.
    /// Leaving it then closes the window.
    fn is_detour(self) -> bool {
        match self {
            Self::Any => false,
            Self::Lesson(lesson) => !lesson.is_in_course(),
            Self::Drills(_) => true,
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/learn.ui")]
    pub struct Learn {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub back: TemplateChild<gtk::Button>,
        #[template_child]
        pub list: TemplateChild<adw::Bin>,
        #[template_child]
        pub lesson: TemplateChild<gtk::Box>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub text: TemplateChild<gtk::Label>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        pub session: OnceCell<Rc<Session>>,
        /// The grid that the player is on.
        pub shape: Cell<Shape>,
        /// Reads what there is to practise.
        pub practice_task: Task,
        pub shown_report: RefCell<Option<ShownReport>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Learn {
        const NAME: &'static str = "FlagstoneLearn";
        type Type = super::Learn;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("learn.list", None, |window, _, _| window.show_list());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Learn {}
    impl WidgetImpl for Learn {}
    impl WindowImpl for Learn {}
    impl AdwWindowImpl for Learn {}
}

glib::wrapper! {
    pub struct Learn(ObjectSubclass<imp::Learn>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Learn {
    /// `play` gets the command that starts a real game, when the player goes on to one.
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        store: &Rc<Store>,
        visit: Visit,
        shape: Shape,
        play: impl Fn(Command) + 'static,
    ) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        let session = imp.session.get_or_init(|| view::side_session(store));
        imp.shape.set(shape);
        imp.stage.play(session);
        imp.footer.speak_through(imp.stage.board());
        session.game().connect_elapsed_notify(glib::clone!(
            #[weak]
            window,
            move |_| window.show_heading()
        ));
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.on_notice(notice)
        ));
        imp.footer.connect_chosen(glib::clone!(
            #[weak]
            window,
            move |choice| match choice {
                Choice::Send(command @ Command::Start(NewBoard::Fresh(_))) => {
                    window.close();
                    play(command);
                }
                Choice::Send(Command::Leave) if visit.is_detour() => window.close(),
                Choice::Send(Command::Leave) => window.show_list(),
                Choice::Send(command) => window.session().send(command),
                Choice::Show(_) => {}
            }
        ));
        window.visit(visit);
        window
    }

    fn session(&self) -> &Session {
        self.imp().session.get().expect("set by the constructor")
    }

    fn progress(&self) -> LessonProgress<'_> {
        LessonProgress::of(self.session().store())
    }

    /// The course's next lesson, for a player who has never won.
    fn due_lesson(&self) -> Option<Lesson> {
        self.progress().suggestion(Shape::Square).filter(|lesson| lesson.is_in_course())
    }

    /// Whether a lesson or a drill is on the board. Behind the lists, the session idles in a game
    /// that is never shown.
    fn has_exercise(&self) -> bool {
        let session = self.session();
        session.activity::<Puzzle>().is_some() || session.activity::<Drills>().is_some()
    }

    fn visit(&self, visit: Visit) {
        match visit {
            Visit::Lesson(lesson) => self.start(StartPuzzle(lesson).into()),
            Visit::Drills(set) => self.start(DrillCommand::Start(set).into()),
            Visit::Any => match self.due_lesson() {
                Some(lesson) => self.start(StartPuzzle(lesson).into()),
                None => self.show_list(),
            },
        }
    }

    fn start(&self, command: Command) {
        self.imp().practice_task.cancel();
        self.session().send(command);
    }

    fn set_shows_exercise(&self, shows_exercise: bool) {
        let imp = self.imp();
        imp.lesson.set_visible(shows_exercise);
        imp.back.set_visible(shows_exercise);
        imp.list.set_visible(!shows_exercise);
    }

    fn show_list(&self) {
        let imp = self.imp();
        self.session().send(Command::Leave);
        let lessons = self.lesson_groups();
        let practice = adw::Bin::new();
        let column = widgets::column();
        column.append(&practice);
        column.append(&lessons.further);
        if lessons.due_row.is_some() {
            column.prepend(&lessons.course);
        } else {
            column.append(&lessons.course);
        }
        let clamp = adw::Clamp::builder().child(&column).build();
        let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(&clamp).build();
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .child(&viewport)
            .build();
        imp.list.set_child(Some(&scroller));
        self.fill_practice(&practice);
        imp.heading.set_title(&gettext("Learn"));
        imp.heading.set_subtitle("");
        self.set_shows_exercise(false);
        GtkWindowExt::set_focus(self, lessons.due_row.as_ref());
    }

    fn on_notice(&self, notice: &Notice) {
        if !self.has_exercise() {
            return;
        }
        let imp = self.imp();
        match notice {
            Notice::Loaded => {
                self.set_shows_exercise(true);
                imp.stage.board().grab_focus();
            }
            Notice::Changed => {
                let message = status::message(self.session(), "");
                self.show_heading();
                imp.text.set_text(&message.instructions);
                view::show_page(self.session(), imp.stage.board());
                imp.footer.show(message);
            }
            _ => {}
        }
    }

    /// Shows the exercise's name, and how far a set of drills has got.
    fn show_heading(&self) {
        let imp = self.imp();
        if self.has_exercise() {
            view::show_heading(self.session(), &imp.heading);
        }
        let drills = self.session().activity::<Drills>();
        imp.progress.set_visible(drills.is_some());
        imp.progress.set_fraction(drills.map_or(0.0, |drills| drills.progress()));
    }
}
