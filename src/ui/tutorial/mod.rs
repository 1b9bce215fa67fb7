//! The How to Play window.

mod lessons;

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use gtk::{gio, glib};

use super::board::Stage;
use super::footer::{Button, Footer, Message};
use crate::live::game::{Game, GameState};
use crate::text::hints::{Mark, Page};
use crate::text::{gettext, gettext_f};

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
        pub game: Game,
        pub lesson: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Tutorial {
        const NAME: &'static str = "FlagstoneTutorial";
        type Type = super::Tutorial;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            for (name, step) in [("lesson.back", -1), ("lesson.again", 0), ("lesson.next", 1)] {
                class.install_action(name, None, move |window, _, _| {
                    window.begin(window.imp().lesson.get().saturating_add_signed(step));
                });
            }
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
    pub fn new(parent: &impl IsA<gtk::Window>, settings: &gio::Settings) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        imp.stage.follow(&imp.game, settings);
        imp.game.connect_moves_notify(glib::clone!(
            #[weak]
            window,
            move |_| window.judge()
        ));
        window.begin(0);
        window
    }

    fn begin(&self, index: usize) {
        let (imp, all) = (self.imp(), lessons::all());
        let Some(lesson) = all.get(index) else { return self.close() };
        imp.lesson.set(index);
        imp.heading.set_title(&lesson.title);
        imp.heading.set_subtitle(&gettext_f(
            "{number} of {count}",
            &[("number", &(index + 1)), ("count", &all.len())],
        ));
        imp.text.set_text(&lesson.text);
        imp.game.load(lesson.round());
        let marks = lesson.clues().map(|cell| (cell, Mark::Clue)).collect();
        imp.stage.board().point_out(Page {
            title: lesson.title.clone(),
            detail: lesson.text.clone(),
            marks,
        });
        imp.stage.board().grab_focus();
    }

    fn judge(&self) {
        let (imp, all, index) = (self.imp(), lessons::all(), self.imp().lesson.get());
        let last = index + 1 == all.len();
        let onward = |label| Button::new(if last { gettext("Done") } else { label }, "lesson.next");
        let (title, button) = match imp.game.state() {
            GameState::Lost => (
                gettext("That was a mine"),
                Button::new(gettext("Try Again"), "lesson.again").suggested(),
            ),
            _ if all[index].is_done(&imp.game.round()) => {
                (gettext("Well done!"), onward(gettext("Next")).suggested())
            }
            _ => (String::new(), onward(gettext("Skip"))),
        };
        let back = (index > 0).then(|| Button::new(gettext("Back"), "lesson.back"));
        let detail = if last {
            gettext("When you are stuck in a game, the light bulb gives a hint.")
        } else {
            String::new()
        };
        imp.footer.show(Message {
            title,
            detail,
            buttons: back.into_iter().chain([button]).collect(),
        });
    }
}
