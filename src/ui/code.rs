//! The dialog that takes a share code, and says what board it holds before that is played.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::{Content, FileError};
use flagstone_engine::share::{CodeError, MAX_TEXT_BYTES};
use gtk::{gdk, glib};

use crate::files::read_code;
use crate::jobs::Task;
use crate::present::{files, gettext, names};

const MAX_LINE_CHARS: usize = 600;

type ContentHandler = Box<dyn Fn(Content)>;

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
        pub chosen: OnceCell<ContentHandler>,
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
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl CodeDialog {
    pub fn new(parent: &impl IsA<gtk::Window>, chosen: impl Fn(Content) + 'static) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = dialog.imp();
        let buffer = imp.text.buffer();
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
        keys.connect_key_pressed(glib::clone!(
            #[weak]
            dialog,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                if !matches!(key, gdk::Key::Return | gdk::Key::KP_Enter) {
                    return glib::Propagation::Proceed;
                }
                dialog.play();
                glib::Propagation::Stop
            }
        ));
        imp.text.add_controller(keys);
        dialog.set_status(&gettext("Paste a board code, or a message that has one."), "dim-label");
        GtkWindowExt::set_focus(&dialog, Some(&*imp.text));
        dialog
    }

    /// A text view takes seconds to lay out a long line, so one is broken up before it gets there.
    fn check_insertion(&self, buffer: &gtk::TextBuffer, at: &mut gtk::TextIter, text: &str) {
        if text.len() > MAX_TEXT_BYTES {
            buffer.stop_signal_emission_by_name("insert-text");
            self.imp().task.cancel();
            self.describe(Err(&CodeError::TooLong.into()));
        } else if text.lines().any(|line| line.chars().count() > MAX_LINE_CHARS) {
            buffer.stop_signal_emission_by_name("insert-text");
            let letters: Vec<char> = text.chars().collect();
            let lines: Vec<String> =
                letters.chunks(MAX_LINE_CHARS).map(|line| line.iter().collect()).collect();
            buffer.insert(at, &lines.join("\n"));
        }
    }

    /// Has a worker read the text.
    fn read(&self, done: fn(&Self, Result<Content, FileError>)) {
        let buffer = self.imp().text.buffer();
        let text = buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).to_string();
        let done = glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |found: Option<Result<Content, FileError>>| {
                if let Some(found) = found {
                    done(&dialog, found);
                }
            }
        );
        self.imp().task.run(move || Some(read_code(&text)), done);
    }

    fn describe(&self, found: Result<&Content, &FileError>) {
        self.imp().play.set_sensitive(found.is_ok());
        let (text, style) = match found {
            Ok(Content::Board(laid)) => (names::category(laid.setup()), "heading"),
            Ok(Content::Position(..)) => (gettext("A position, for the analysis board"), "heading"),
            Ok(_) => (gettext("A replay"), "heading"),
            Err(error @ FileError::Code(CodeError::Missing)) => (files::error(error), "dim-label"),
            Err(error) => (files::error(error), "error"),
        };
        self.set_status(&text, style);
    }

    fn set_status(&self, text: &str, style: &str) {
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
            if let Ok(content) = found
                && let Some(chosen) = dialog.imp().chosen.get()
            {
                dialog.close();
                chosen(content);
            }
        });
    }
}
