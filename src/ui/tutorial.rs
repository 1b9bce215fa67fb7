//! The How to Play window.

use std::cell::OnceCell;
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use crate::session::{Command, Lesson, NewBoard, Notice, Session};
use crate::store::Store;
use crate::text::lessons;
use crate::text::status::{self, Choice};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/tutorial.ui")]
    pub struct Tutorial {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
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
    impl ObjectSubclass for Tutorial {
        const NAME: &'static str = "FlagstoneTutorial";
        type Type = super::Tutorial;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Tutorial {}
    impl WidgetImpl for Tutorial {}
    impl WindowImpl for Tutorial {}
    impl AdwWindowImpl for Tutorial {}
}

glib::wrapper! {
    pub struct Tutorial(ObjectSubclass<imp::Tutorial>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Tutorial {
    pub fn new(parent: &impl IsA<gtk::Window>, store: &Rc<Store>) -> Self {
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
        imp.footer.connect_chosen(window.weakly_with(|window, choice| {
            if let (Some(session), Choice::Send(command)) = (window.imp().session.get(), choice) {
                session.send(command);
            }
        }));
        session.send(Command::Start(NewBoard::Lesson(Lesson::default())));
        window
    }

    fn take(&self, notice: &Notice) {
        let (imp, session) =
            (self.imp(), self.imp().session.get().expect("set by the constructor"));
        match (notice, session.lesson()) {
            (Notice::Left, _) => self.close(),
            (Notice::Loaded, _) => _ = imp.stage.board().grab_focus(),
            (Notice::Changed, Some(lesson)) => {
                let message = status::message(session, "");
                imp.heading.set_title(&lessons::title(lesson));
                imp.heading.set_subtitle(&lessons::place(lesson));
                imp.text.set_text(&message.instructions);
                imp.stage.board().point_out(status::page(session).unwrap_or_default());
                imp.footer.show(message);
            }
            _ => {}
        }
    }
}
