//! The panel of counters beside a board, and the list from which they are picked.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::counters::Counter;
use gtk::{gio, glib};
use strum::VariantArray;

use super::board::Stage;
use super::weak::Weakly;
use super::widgets::{self, label};
use crate::present::{counters, gettext};
use crate::store::settings;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Panel {
        /// Built when it is first switched on.
        pub rows: OnceCell<gtk::FlowBox>,
        /// Inscriptions, unlike labels, change their text without laying out the window again.
        pub values: RefCell<Vec<(Counter, gtk::Inscription)>>,
        pub watch: Cell<Option<(gio::Settings, glib::SignalHandlerId)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Panel {
        const NAME: &'static str = "FlagstoneCounters";
        type Type = super::Panel;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for Panel {
        fn dispose(&self) {
            if let Some((settings, watch)) = self.watch.take() {
                settings.disconnect(watch);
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
    /// Puts it on a stage. `changed` gets the counters that are on show, now and at each change of
    /// them, or `None` while they are off.
    pub fn follow(
        &self,
        stage: &Stage,
        settings: &gio::Settings,
        changed: impl Fn(Option<Vec<Counter>>) + 'static,
    ) {
        stage.set_panel(self.upcast_ref());
        let update = std::rc::Rc::new(self.weakly_with(move |panel, settings: gio::Settings| {
            let picked =
                Some(settings::counters(&settings)).filter(|_| settings.boolean("counters"));
            panel.set_visible(picked.is_some());
            picked.as_ref().inspect(|picked| panel.fill(&settings, picked));
            changed(picked);
        }));
        let later = update.clone();
        let watch = settings.connect_changed(None, move |settings, key| {
            if matches!(key, "counters" | "counter-list") {
                later(settings.clone());
            }
        });
        self.imp().watch.set(Some((settings.clone(), watch)));
        update(settings.clone());
    }

    /// A counter with no text is a secret until the game ends.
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
        let values = picked.iter().map(|&counter| {
            let (name, mut meaning) = counters::name(counter);
            if counter.leaks() {
                meaning = format!(
                    "{meaning}\n{}",
                    gettext("In a game that counts, it waits for the end.")
                );
            }
            let caption = label(&name, &["caption", "dim-label"]);
            caption.set_ellipsize(gtk::pango::EllipsizeMode::End);
            caption.set_max_width_chars(8);
            let value =
                gtk::Inscription::builder().min_chars(6).nat_chars(6).xalign(1.0).hexpand(true);
            let (value, row) = (value.css_classes(["numeric"]).build(), gtk::Box::default());
            row.append(&caption);
            row.append(&value);
            row.set_tooltip_text(Some(format!("{name}\n{}", meaning.trim()).trim()));
            rows.append(&gtk::FlowBoxChild::builder().child(&row).focusable(false).build());
            (counter, value)
        });
        self.imp().values.replace(values.collect());
    }

    fn build(&self, settings: &gio::Settings) -> gtk::FlowBox {
        let rows =
            gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None).homogeneous(true);
        // A flow box with nothing to focus would keep Tab from going any further.
        let rows = rows.can_focus(false).column_spacing(6).valign(gtk::Align::Start).build();
        let text = label(&gettext("Choose Counters…"), &["caption"]);
        text.set_ellipsize(gtk::pango::EllipsizeMode::End);
        let choose =
            gtk::Button::builder().child(&text).has_frame(false).focus_on_click(false).build();
        choose.update_property(&[gtk::accessible::Property::Label(&text.text())]);
        let settings = settings.clone();
        choose.connect_clicked(move |button| {
            button.root().and_downcast::<gtk::Window>().inspect(|window| pick(window, &settings));
        });
        let column =
            gtk::Box::builder().orientation(gtk::Orientation::Vertical).valign(gtk::Align::Center);
        let column = column.css_classes(["card", "counters"]).build();
        column.append(&rows);
        column.append(&choose);
        let scroller = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
        self.set_child(Some(&scroller.propagate_natural_height(true).child(&column).build()));
        rows
    }
}

fn pick(parent: &gtk::Window, settings: &gio::Settings) {
    let (window, page) = widgets::sheet(parent, &gettext("Counters"));
    let groups = [
        (false, widgets::group(&gettext("Always"), "")),
        (
            true,
            widgets::group(
                &gettext("In Practice, and at the End"),
                &gettext("These would tell of hidden mines."),
            ),
        ),
    ];
    let picked = settings::counters(settings);
    for (leaks, group) in groups {
        for &counter in Counter::VARIANTS.iter().filter(|counter| counter.leaks() == leaks) {
            let (check, settings) =
                (super::check::button(picked.contains(&counter)), settings.clone());
            check.connect_toggled(move |check| {
                settings::pick_counter(&settings, counter, check.is_active())
            });
            let (name, meaning) = counters::name(counter);
            group.add(&widgets::toggle_row(&name, &meaning, &check));
        }
        page.add(&group);
    }
    window.present();
}
