//! The dialog that takes a share code, and says what board it holds before that is played.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::{Content, FileError};
use flagstone_engine::share::{CodeError, MAX_TEXT_BYTES};
use gtk::{gdk, glib};

use crate::files::read_code;
use crate::jobs::Task;
use crate::present::{files, gettext, names};
use crate::ui::weak::Weakly;

const LONGEST_LINE: usize = 600;

type Chosen = Box<dyn Fn(Content)>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/code.ui")]
    pub struct CodeDialog {
        #[template_child]
        pub text: TemplateChild<gtk::TextView>,
        #[template_child]
        pub status: TemplateChild<gtk::Label>,
        #[template_child]
        pub play: TemplateChild<gtk::Button>,
        pub task: Task,
        pub chosen: OnceCell<Chosen>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CodeDialog {
        const NAME: &'static str = "FlagstoneCodeDialog";
        type Type = super::CodeDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CodeDialog {}
    impl WidgetImpl for CodeDialog {}

    impl WindowImpl for CodeDialog {
        fn close_request(&self) -> glib::Propagation {
            self.task.cancel();
            self.parent_close_request()
        }
    }

    impl AdwWindowImpl for CodeDialog {}
}

glib::wrapper! {
    pub struct CodeDialog(ObjectSubclass<imp::CodeDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl CodeDialog {
    pub fn new(parent: &impl IsA<gtk::Window>, chosen: impl Fn(Content) + 'static) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let (imp, buffer) = (dialog.imp(), dialog.imp().text.buffer());
        imp.chosen.get_or_init(|| Box::new(chosen));
        buffer.connect_changed(glib::clone!(
            #[weak]
            dialog,
            move |_| dialog.read(|dialog, found| dialog.describe(found.as_ref()))
        ));
        buffer.connect_insert_text(glib::clone!(
            #[weak]
            dialog,
            move |buffer, at, text| dialog.check_insertion(buffer, at, text)
        ));
        // Enter plays, where a text view would begin a line.
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(|keys, key, _, _| {
            let dialog = keys.widget().and_then(|view| view.root()).and_downcast::<Self>();
            let entered = dialog.filter(|_| matches!(key, gdk::Key::Return | gdk::Key::KP_Enter));
            entered.inspect(Self::play).is_some().into()
        });
        imp.text.add_controller(keys);
        dialog.say(&gettext("Paste a board code, or a message that has one."), "dim-label");
        GtkWindowExt::set_focus(&dialog, Some(&*imp.text));
        dialog
    }

    /// A text view takes seconds to lay out a long line, so one is broken up before it gets there.
    fn check_insertion(&self, buffer: &gtk::TextBuffer, at: &mut gtk::TextIter, text: &str) {
        if text.len() > MAX_TEXT_BYTES {
            buffer.stop_signal_emission_by_name("insert-text");
            self.imp().task.cancel();
            self.describe(Err(&CodeError::TooLong.into()));
        } else if text.lines().any(|line| line.chars().count() > LONGEST_LINE) {
            buffer.stop_signal_emission_by_name("insert-text");
            let letters: Vec<char> = text.chars().collect();
            let lines: Vec<_> = letters.chunks(LONGEST_LINE).map(String::from_iter).collect();
            buffer.insert(at, &lines.join("\n"));
        }
    }

    fn read(&self, then: fn(&Self, Result<Content, FileError>)) {
        let buffer = self.imp().text.buffer();
        let text = buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).to_string();
        let found = self.weakly_with(then);
        self.imp().task.run(move || Some(read_code(&text)), move |puzzle| puzzle.map_or((), found));
    }

    fn describe(&self, found: Result<&Content, &FileError>) {
        self.imp().play.set_sensitive(found.is_ok());
        match found {
            Ok(Content::Board(puzzle)) => self.say(&names::category(puzzle.setup()), "heading"),
            Ok(Content::Position(..)) => {
                self.say(&gettext("A position, for the analysis board"), "heading")
            }
            Ok(_) => self.say(&gettext("A replay"), "heading"),
            Err(error @ FileError::Code(CodeError::Missing)) => {
                self.say(&files::error(error), "dim-label")
            }
            Err(error) => self.say(&files::error(error), "error"),
        }
    }

    fn say(&self, text: &str, style: &str) {
        let imp = self.imp();
        imp.status.set_text(text);
        imp.status.set_css_classes(&[style]);
        imp.text.update_property(&[gtk::accessible::Property::Description(text)]);
    }

    #[template_callback]
    fn paste(&self) {
        let view = &self.imp().text;
        view.emit_select_all(true);
        view.emit_paste_clipboard();
    }

    #[template_callback]
    fn play(&self) {
        self.read(|dialog, found| {
            dialog.describe(found.as_ref());
            if let Some((chosen, content)) = dialog.imp().chosen.get().zip(found.ok()) {
                dialog.close();
                chosen(content);
            }
        });
    }
}
