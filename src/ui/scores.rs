//! The high scores window, which follows the tables in GSettings.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::GameId;
use flagstone_engine::rules::{Level, Setup};
use gtk::glib;
use strum::VariantArray;

use crate::store::{Library, Score, Tables, settings};
use crate::text::{gettext, gettext_f, names};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/scores.ui")]
    pub struct Scores {
        #[template_child]
        pub category: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub clear: TemplateChild<gtk::Button>,
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub empty: TemplateChild<gtk::Widget>,
        #[template_child]
        pub filled: TemplateChild<gtk::Widget>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        pub library: OnceCell<Rc<Library>>,
        pub categories: RefCell<Vec<Setup>>,
        pub newest: Cell<Option<GameId>>,
        pub watch: Cell<Option<glib::SignalHandlerId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Scores {
        const NAME: &'static str = "FlagstoneScores";
        type Type = super::Scores;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Scores {
        fn dispose(&self) {
            if let Some(watch) = self.watch.take() {
                self.obj().library().settings.disconnect(watch);
            }
        }
    }

    impl WidgetImpl for Scores {}
    impl WindowImpl for Scores {}
    impl AdwWindowImpl for Scores {}
}

glib::wrapper! {
    pub struct Scores(ObjectSubclass<imp::Scores>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl Scores {
    /// Opens on a category, with the score of the `newest` game marked.
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        library: &Rc<Library>,
        current: Setup,
        newest: Option<GameId>,
    ) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        imp.library.get_or_init(|| library.clone());
        imp.newest.set(newest);
        let weak = window.downgrade();
        imp.watch.set(Some(library.settings.connect_changed(Some("scores"), move |_, _| {
            weak.upgrade().inspect(|window| window.list_categories(window.category()));
        })));
        window.list_categories(current);
        GtkWindowExt::set_focus(&window, Some(&*imp.category));

        let library = library.clone();
        glib::spawn_future_local(
            async move { library.merged_scores().await.write(&library.settings) },
        );
        window
    }

    fn library(&self) -> &Library {
        self.imp().library.get().expect("set by the constructor")
    }

    fn category(&self) -> Setup {
        let imp = self.imp();
        imp.categories.borrow().get(imp.category.selected() as usize).copied().unwrap_or_default()
    }

    /// Offers every table with scores, and the current kind of game's presets.
    fn list_categories(&self, current: Setup) {
        let imp = self.imp();
        let presets = Level::VARIANTS
            .iter()
            .map(|&level| Setup::preset(current.grid().shape(), level, current.luck()));
        let tables = Tables::read(&self.library().settings);
        let mut categories: Vec<Setup> =
            tables.iter().map(|table| table.0).chain(presets).chain([current]).collect();
        categories.sort_by_key(|&setup| {
            (setup.grid().shape(), setup.luck(), setup.level().is_none(), setup)
        });
        categories.dedup();

        let labels: gtk::StringList =
            categories.iter().map(|&setup| names::category(setup)).collect();
        let selected = categories.iter().position(|&setup| setup == current).unwrap_or_default();
        imp.categories.replace(categories);
        imp.category.set_model(Some(&labels));
        imp.category.set_selected(selected as u32);
        self.show_table();
    }

    #[template_callback]
    fn show_table(&self) {
        let imp = self.imp();
        let tables = Tables::read(&self.library().settings);
        let scores = tables.table(self.category());
        while let Some(row) = imp.list.row_at_index(0) {
            imp.list.remove(&row);
        }
        for (index, score) in scores.iter().enumerate() {
            imp.list.append(&self.row(index + 1, score));
        }
        imp.pages.set_visible_child(if scores.is_empty() { &*imp.empty } else { &*imp.filled });
        imp.clear.set_sensitive(!scores.is_empty());
    }

    fn row(&self, rank: usize, score: &Score) -> adw::ActionRow {
        let label = |text: &str, classes: &[&str]| {
            gtk::Label::builder()
                .label(text)
                .css_classes(classes)
                .valign(gtk::Align::Center)
                .build()
        };
        let newest = self.imp().newest.get() == Some(score.game);
        let mut details = vec![if newest { gettext("New") } else { names::date(score.date) }];
        details.extend(names::marks(score.marks));
        let row = adw::ActionRow::builder()
            .title(glib::markup_escape_text(&score.name))
            .subtitle(glib::markup_escape_text(&details.join(" · ")))
            .title_lines(1)
            .build();
        row.add_prefix(&label(&rank.to_string(), &["rank", &format!("place-{rank}")]));
        if newest {
            row.add_css_class("new-score");
            let rename = gtk::Button::builder()
                .icon_name("document-edit-symbolic")
                .tooltip_text(gettext("Change Name"))
                .valign(gtk::Align::Center)
                .has_frame(false)
                .build();
            let (window, score) = (self.downgrade(), score.clone());
            rename.connect_clicked(move |_| {
                window.upgrade().inspect(|window| window.ask_for_name(&score));
            });
            row.add_suffix(&rename);
        }
        row.add_suffix(&label(&names::time(score.ms), &["numeric", "heading"]));
        row
    }

    /// A question with Cancel and one other answer, which runs `confirmed`.
    fn ask(
        &self,
        heading: &str,
        answer: &str,
        confirmed: impl Fn(&Self) + 'static,
    ) -> adw::MessageDialog {
        let dialog = adw::MessageDialog::new(Some(self), Some(heading), None);
        dialog.add_responses(&[("cancel", &gettext("_Cancel")), ("confirm", answer)]);
        dialog.set_close_response("cancel");
        let window = self.downgrade();
        dialog.connect_response(Some("confirm"), move |_, _| {
            window.upgrade().inspect(&confirmed);
        });
        dialog
    }

    fn ask_for_name(&self, score: &Score) {
        let entry = gtk::Entry::builder().text(&score.name).activates_default(true).build();
        entry.update_property(&[gtk::accessible::Property::Label(&gettext("Name in High Scores"))]);
        let (game, typed) = (score.game, entry.buffer());
        let dialog = self.ask(&gettext("Name in High Scores"), &gettext("_Save"), move |window| {
            let library = window.library();
            settings::set(&library.settings, "player-name", typed.text().trim());
            library.rename_score(game, &settings::player_name(&library.settings));
        });
        dialog.set_extra_child(Some(&entry));
        dialog.set_default_response(Some("confirm"));
        dialog.present();
        entry.grab_focus();
    }

    #[template_callback]
    fn ask_to_clear(&self) {
        let category = self.category();
        let dialog = self.ask(&gettext("Clear This Table?"), &gettext("C_lear"), move |window| {
            window.library().clear_scores(category);
        });
        dialog.set_body(&gettext_f(
            "All high scores for “{category}” will be removed. This cannot be undone.",
            &[("category", &names::category(category))],
        ));
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }
}
