//! The Learn window: its lists, and the lesson or the drill in hand.

mod lessons;
mod practice;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::study::Report;
use flagstone_engine::rules::Shape;
use gtk::glib;

use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use super::widgets;
use crate::jobs::Task;
use crate::present::status::{self, Choice};
use crate::present::{self, drills, gettext};
use crate::session::drills::Set;
use crate::session::{Command, Lesson, NewBoard, Notice, Session, clock};
use crate::store::Store;

/// What the window is turned to.
#[derive(Clone, Copy)]
pub enum Visit {
    /// A newcomer's next lesson, or else the lists.
    Any,
    Lesson(Lesson),
    Drills(Set),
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
        /// Its own, so that the game in the main window stays as it is.
        pub session: OnceCell<Rc<Session>>,
        /// The grid that the player is on.
        pub shape: Cell<Shape>,
        pub reading: Task,
        /// The report on show, and its group.
        pub shown: RefCell<Option<(Report, adw::PreferencesGroup)>>,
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
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Learn {
    /// A real game is for `play` to start.
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        store: &Rc<Store>,
        visit: Visit,
        shape: Shape,
        play: impl Fn(Command) + 'static,
    ) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        let session = imp
            .session
            .get_or_init(|| Session::new(store.clone(), Default::default(), Default::default()));
        imp.shape.set(shape);
        imp.stage.play(session);
        imp.footer.speak_through(imp.stage.board());
        let tick = window.weakly(Self::show_standing);
        session.game().connect_elapsed_notify(move |_| tick());
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.take(notice)
        ));
        // Drills, and the lesson on a grid, were asked for on the way to a game.
        let in_passing = match visit {
            Visit::Any => false,
            Visit::Lesson(lesson) => !lesson.is_in_course(),
            Visit::Drills(_) => true,
        };
        imp.footer.connect_chosen(window.weakly_with(move |window, choice| match choice {
            Choice::Send(command @ Command::Start(NewBoard::Fresh(_))) => {
                window.close();
                play(command);
            }
            Choice::Send(Command::Leave) if in_passing => window.close(),
            Choice::Send(Command::Leave) => window.show_list(),
            Choice::Send(command) => window.session().send(command),
            Choice::Show(_) => {}
        }));
        window.visit(visit);
        window
    }

    fn session(&self) -> &Session {
        self.imp().session.get().expect("set by the constructor")
    }

    fn visit(&self, visit: Visit) {
        let command = match visit {
            Visit::Lesson(lesson) => Command::Start(NewBoard::Lesson(lesson)),
            Visit::Drills(set) => Command::Drill(set),
            Visit::Any => match self.course_to_go() {
                Some(lesson) => Command::Start(NewBoard::Lesson(lesson)),
                None => return self.show_list(),
            },
        };
        self.imp().reading.cancel();
        self.session().send(command);
    }

    /// The course's next lesson, for a player who has never won.
    fn course_to_go(&self) -> Option<Lesson> {
        self.session().due_lesson().filter(|lesson| lesson.is_in_course())
    }

    fn turn(&self, to_lesson: bool) {
        let imp = self.imp();
        imp.lesson.set_visible(to_lesson);
        imp.back.set_visible(to_lesson);
        imp.list.set_visible(!to_lesson);
    }

    fn show_list(&self) {
        let (imp, column, practice) = (self.imp(), widgets::column(), adw::Bin::new());
        self.session().send(Command::Leave);
        let ([course, further], next) = self.lesson_groups();
        let next = next.filter(|_| self.course_to_go().is_some());
        column.append(&practice);
        column.append(&further);
        if next.is_some() {
            column.prepend(&course)
        } else {
            column.append(&course)
        }
        let scroller = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
        let page = gtk::Viewport::builder()
            .scroll_to_focus(true)
            .child(&adw::Clamp::builder().child(&column).build());
        imp.list.set_child(Some(&scroller.child(&page.build()).build()));
        self.session().store().start_studies();
        self.read_practice(&practice, false);
        imp.heading.set_title(&gettext("Learn"));
        imp.heading.set_subtitle("");
        self.turn(false);
        GtkWindowExt::set_focus(self, next.as_ref());
    }

    fn take(&self, notice: &Notice) {
        let (imp, session) = (self.imp(), self.session());
        match notice {
            _ if session.lesson().is_none() && session.drills().is_none() => {}
            Notice::Loaded => {
                self.turn(true);
                imp.stage.board().grab_focus();
            }
            Notice::Changed => {
                let message = status::message(session, "");
                self.show_standing();
                imp.text.set_text(&message.instructions);
                imp.stage.board().point_out(status::page(session).unwrap_or_default());
                imp.footer.show(message);
            }
            _ => {}
        }
    }

    fn show_standing(&self) {
        let (imp, session) = (self.imp(), self.session());
        let lesson =
            session.lesson().map(|it| [present::lessons::words(it).0, present::lessons::place(it)]);
        let run = session.drills();
        if let Some([title, subtitle]) = lesson.or_else(|| Some(drills::heading(run.as_ref()?))) {
            imp.heading.set_title(&title);
            imp.heading.set_subtitle(&subtitle);
        }
        imp.progress.set_visible(run.is_some());
        imp.progress.set_fraction(run.map_or(0.0, |run| run.progress(clock::now())));
    }
}
