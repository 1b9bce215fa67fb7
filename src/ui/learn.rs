//! The Learn window: the list of lessons, and the one in hand.

use std::cell::OnceCell;
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use super::widgets;
use crate::session::{Command, Lesson, NewBoard, Notice, Session};
use crate::store::Store;
use crate::text::status::{self, Choice};
use crate::text::{gettext, lessons};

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
        pub text: TemplateChild<gtk::Label>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        /// Its own, so that the game in the main window stays as it is.
        pub session: OnceCell<Rc<Session>>,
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
    /// Opens on a lesson; or else on the course's next, or the list once that is over. A real game
    /// is for `play` to start.
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        store: &Rc<Store>,
        lesson: Option<Lesson>,
        play: impl Fn(Command) + 'static,
    ) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        let session = imp
            .session
            .get_or_init(|| Session::new(store.clone(), Default::default(), Default::default()));
        imp.stage.play(session);
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.take(notice)
        ));
        // The lesson on a grid was asked for on the way to a game.
        let in_passing = lesson.is_some_and(|lesson| !lesson.is_in_course());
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
        match lesson.or(session.next_in_course()) {
            Some(lesson) => window.begin(lesson),
            None => window.show_list(),
        }
        window
    }

    fn session(&self) -> &Session {
        self.imp().session.get().expect("set by the constructor")
    }

    fn begin(&self, lesson: Lesson) {
        self.turn(true);
        self.session().send(Command::Start(NewBoard::Lesson(lesson)));
    }

    fn turn(&self, to_lesson: bool) {
        let imp = self.imp();
        imp.lesson.set_visible(to_lesson);
        imp.back.set_visible(to_lesson);
        imp.list.set_visible(!to_lesson);
    }

    fn show_list(&self) {
        let (imp, page) = (self.imp(), adw::PreferencesPage::new());
        let course = widgets::group(
            &gettext("How to Play"),
            &gettext("From the first click to a first win"),
        );
        let further = widgets::group(
            &gettext("Further Lessons"),
            &gettext("What good players see at a glance"),
        );
        let mut next = None;
        for lesson in Lesson::all() {
            let (row, done) =
                (widgets::row(&lessons::words(lesson).0, ""), self.session().has_done(lesson));
            let tick =
                gtk::Image::builder().icon_name("object-select-symbolic").css_classes(["success"]);
            row.add_prefix(&tick.opacity(f64::from(u8::from(done))).build());
            if done {
                row.update_property(&[gtk::accessible::Property::Description(&gettext("Done"))]);
            }
            widgets::lead_on(&row, self.weakly(move |window| window.begin(lesson)));
            if lesson.is_in_course() { &course } else { &further }.add(&row);
            let is_due =
                !done && (!lesson.is_in_course() || self.session().next_in_course().is_some());
            next = next.or(is_due.then_some(row));
        }
        page.add(&course);
        page.add(&further);
        imp.list.set_child(Some(&page));
        imp.heading.set_title(&gettext("Learn"));
        imp.heading.set_subtitle("");
        self.turn(false);
        GtkWindowExt::set_focus(self, next.as_ref());
    }

    fn take(&self, notice: &Notice) {
        let (imp, session) = (self.imp(), self.session());
        match (notice, session.lesson().filter(|_| imp.lesson.get_visible())) {
            (Notice::Loaded, Some(_)) => _ = imp.stage.board().grab_focus(),
            (Notice::Changed, Some(lesson)) => {
                let message = status::message(session, "");
                imp.heading.set_title(&lessons::words(lesson).0);
                imp.heading.set_subtitle(&lessons::place(lesson));
                imp.text.set_text(&message.instructions);
                imp.stage.board().point_out(status::page(session).unwrap_or_default());
                imp.footer.show(message);
            }
            _ => {}
        }
    }
}
