//! The panel of counters beside a board.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::counters::Counter;
use gtk::{gio, glib, pango};

use super::board::Stage;
use super::preferences::Preferences;
use super::widgets::label;
use crate::present::names::Definition;
use crate::present::{counters, gettext};
use crate::store::settings;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Panel {
        /// It is built when the panel is first switched on.
        pub rows: OnceCell<gtk::FlowBox>,
        /// Inscriptions, unlike labels, change their text without laying out the window again.
        pub values: RefCell<Vec<(Counter, gtk::Inscription)>>,
        /// The settings outlive the panel, so it disconnects from them when it goes.
        pub settings_handler: Cell<Option<(gio::Settings, glib::SignalHandlerId)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Panel {
        const NAME: &'static str = "FlagstoneCounters";
        type Type = super::Panel;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for Panel {
        fn dispose(&self) {
            if let Some((settings, handler_id)) = self.settings_handler.take() {
                settings.disconnect(handler_id);
            }
        }
    }

    impl WidgetImpl for Panel {}
    impl BinImpl for Panel {}
}

glib::wrapper! {
    pub struct Panel(ObjectSubclass<imp::Panel>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for Panel {
    fn default() -> Self {
        glib::Object::builder().property("visible", false).build()
    }
}

impl Panel {
    /// Puts the panel on a stage. `changed` gets the counters that are on show, now and at each change of
    /// them, or `None` while they are off.
    pub fn follow(
        &self,
        stage: &Stage,
        settings: &gio::Settings,
        changed: impl Fn(Option<Vec<Counter>>) + 'static,
    ) {
        stage.set_panel(self.upcast_ref());
        let update = move |panel: &Self, settings: &gio::Settings| {
            let is_on = settings.boolean("counters");
            panel.set_visible(is_on);
            if is_on {
                let picked = settings::counters(settings);
                panel.fill(settings, &picked);
                changed(Some(picked));
            } else {
                changed(None);
            }
        };
        // Settings report changes only to keys that are read after a handler is connected.
        let update = Rc::new(update);
        let handler_id = settings.connect_changed(
            None,
            glib::clone!(
                #[weak(rename_to = panel)]
                self,
                #[strong]
                update,
                move |settings, key| {
                    if matches!(key, "counters" | "counter-list") {
                        update(&panel, settings);
                    }
                }
            ),
        );
        self.imp().settings_handler.set(Some((settings.clone(), handler_id)));
        update(self, settings);
    }

    /// Shows each counter's value. One with no text is a secret until the game ends.
    pub fn show(&self, text: impl Fn(Counter) -> Option<String>) {
        for (counter, view) in &*self.imp().values.borrow() {
            let text = text(*counter).unwrap_or_else(|| "?".to_owned());
            if view.text().as_deref() != Some(&text) {
                view.set_text(Some(&text));
            }
        }
    }

    fn fill(&self, settings: &gio::Settings, picked: &[Counter]) {
        let rows = self.imp().rows.get_or_init(|| self.build(settings));
        while let Some(row) = rows.first_child() {
            rows.remove(&row);
        }
        let mut values = Vec::new();
        for &counter in picked {
            let value = gtk::Inscription::builder()
                .min_chars(6)
                .nat_chars(6)
                .xalign(1.0)
                .hexpand(true)
                .css_classes(["numeric"])
                .build();
            rows.append(&counter_row(counter, &value));
            values.push((counter, value));
        }
        self.imp().values.replace(values);
    }

    /// Builds the panel's content, and returns the box for its rows.
    fn build(&self, settings: &gio::Settings) -> gtk::FlowBox {
        let rows = gtk::FlowBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .homogeneous(true)
            // A flow box with nothing to focus would keep Tab from going any further.
            .can_focus(false)
            .column_spacing(6)
            .valign(gtk::Align::Start)
            .build();
        let column = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::Center)
            .css_classes(["card", "counters"])
            .build();
        column.append(&rows);
        column.append(&choose_button(settings));
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .propagate_natural_height(true)
            .child(&column)
            .build();
        self.set_child(Some(&scroller));
        rows
    }
}

fn counter_row(counter: Counter, value: &gtk::Inscription) -> gtk::FlowBoxChild {
    let Definition { name, mut meaning } = counters::name(counter);
    if counter.leaks() {
        meaning.push('\n');
        meaning.push_str(&gettext("In a game that counts, it waits for the end."));
    }
    let caption = label(&name, &["caption", "dim-label"]);
    caption.set_ellipsize(pango::EllipsizeMode::End);
    caption.set_max_width_chars(8);
    let row = gtk::Box::default();
    row.append(&caption);
    row.append(value);
    // Some counters need no explaining, and their meaning is empty.
    let tooltip = format!("{name}\n{}", meaning.trim());
    row.set_tooltip_text(Some(tooltip.trim()));
    gtk::FlowBoxChild::builder().child(&row).focusable(false).build()
}

fn choose_button(settings: &gio::Settings) -> gtk::Button {
    let name = gettext("Choose Counters…");
    let text = label(&name, &["caption"]);
    text.set_ellipsize(pango::EllipsizeMode::End);
    let button = gtk::Button::builder().child(&text).has_frame(false).focus_on_click(false).build();
    button.update_property(&[gtk::accessible::Property::Label(&name)]);
    let settings = settings.clone();
    button.connect_clicked(move |button| {
        let dialog = Preferences::new(&settings);
        dialog.set_transient_for(button.root().and_downcast_ref::<gtk::Window>());
        dialog.show_counters();
        dialog.present();
    });
    button
}
