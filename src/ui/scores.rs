//! The high scores window, which follows the tables in GSettings.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::GameId;
use flagstone_engine::rules::{Level, Setup};
use gtk::glib;
use strum::VariantArray;

use super::ask;
use super::weak::Weakly;
use super::widgets::{self, label};
use crate::store::{OtherScore, OtherTable, Score, Store, Tables, settings};
use crate::text::{gettext, gettext_f, history, names, printable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Own(Setup),
    /// Imported from another game.
    Other(OtherTable),
}

impl Table {
    fn name(self) -> String {
        match self {
            Self::Own(category) => names::category(category),
            Self::Other(table) => history::other_table(table),
        }
    }
}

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
        pub store: OnceCell<Rc<Store>>,
        pub tables: RefCell<Vec<Table>>,
        /// The kind of game that is being played.
        pub current: Cell<Setup>,
        pub others: RefCell<BTreeMap<OtherTable, Vec<OtherScore>>>,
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
                self.obj().store().settings.disconnect(watch);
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
        store: &Rc<Store>,
        current: Setup,
        newest: Option<GameId>,
    ) -> Self {
        let window: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = window.imp();
        imp.store.get_or_init(|| store.clone());
        imp.newest.set(newest);
        imp.current.set(current);
        widgets::ellipsize(&imp.category);
        let list = window.weakly(|window| window.list_tables(window.table()));
        imp.watch.set(Some(store.settings.connect_changed(Some("scores"), move |_, _| list())));
        window.list_tables(Table::Own(current));
        GtkWindowExt::set_focus(&window, Some(&*imp.category));

        let (store, weak) = (store.clone(), window.downgrade());
        glib::spawn_future_local(async move {
            store.scores().merged().await.write(&store.settings);
            let others = store.scores().others().await;
            if let Some((window, &first)) = weak.upgrade().zip(others.keys().next()) {
                // Someone who has only just come from another game has nothing else to see.
                let newcomer = Tables::read(&store.settings).iter().next().is_none();
                window.imp().others.replace(others.clone());
                window.list_tables(if newcomer { Table::Other(first) } else { window.table() });
            }
        });
        window
    }

    fn store(&self) -> &Store {
        self.imp().store.get().expect("set by the constructor")
    }

    fn table(&self) -> Table {
        let imp = self.imp();
        let chosen = imp.tables.borrow().get(imp.category.selected() as usize).copied();
        chosen.unwrap_or(Table::Own(imp.current.get()))
    }

    /// Offers every table with scores, and the current kind of game's presets.
    fn list_tables(&self, shown: Table) {
        let (imp, current) = (self.imp(), self.imp().current.get());
        let presets = Level::VARIANTS
            .iter()
            .map(|&level| Setup::preset(current.grid().shape(), level, current.luck()));
        let own = Tables::read(&self.store().settings);
        let mut categories: Vec<Setup> =
            own.iter().map(|table| table.0).chain(presets).chain([current]).collect();
        widgets::sort_categories(&mut categories);
        let mut tables: Vec<Table> = categories.into_iter().map(Table::Own).collect();
        tables.extend(imp.others.borrow().keys().copied().map(Table::Other));

        let labels: gtk::StringList = tables.iter().map(|table| table.name()).collect();
        let place = |wanted| tables.iter().position(|&table| table == wanted);
        let selected = place(shown).or(place(Table::Own(current))).unwrap_or_default();
        imp.tables.replace(tables);
        imp.category.set_model(Some(&labels));
        imp.category.set_selected(selected as u32);
        self.show_table();
    }

    #[template_callback]
    fn show_table(&self) {
        let imp = self.imp();
        let rows: Vec<_> = match self.table() {
            Table::Own(category) => {
                let tables = Tables::read(&self.store().settings);
                (1..).zip(tables.table(category)).map(|(rank, it)| self.own_row(rank, it)).collect()
            }
            Table::Other(table) => {
                let others = imp.others.borrow();
                let scores = (1..).zip(others.get(&table).into_iter().flatten());
                scores.map(|(rank, score)| other_row(rank, score)).collect()
            }
        };
        while let Some(row) = imp.list.row_at_index(0) {
            imp.list.remove(&row);
        }
        rows.iter().for_each(|row| imp.list.append(row));
        imp.pages.set_visible_child(if rows.is_empty() { &*imp.empty } else { &*imp.filled });
        imp.clear.set_sensitive(!rows.is_empty());
    }

    fn own_row(&self, rank: usize, score: &Score) -> adw::ActionRow {
        let newest = self.imp().newest.get() == Some(score.game);
        let mut details = vec![if newest { gettext("New") } else { names::date(score.date) }];
        details.extend(names::marks(score.marks));
        let row = row(rank, &names::holder(&score.name), &details.join(" · "));
        if newest {
            row.add_css_class("new-score");
            let rename = gtk::Button::builder()
                .icon_name("document-edit-symbolic")
                .tooltip_text(gettext("Change Name"))
                .valign(gtk::Align::Center)
                .has_frame(false)
                .build();
            let score = score.clone();
            let ask = self.weakly(move |window| window.ask_for_name(&score));
            rename.connect_clicked(move |_| ask());
            row.add_suffix(&rename);
        }
        row.add_suffix(&label(&names::time(score.ms), &["numeric", "heading"]));
        let play = gtk::Image::builder().icon_name("media-playback-start-symbolic");
        row.add_suffix(&play.css_classes(["dim-label"]).margin_start(6).build());
        row.set_tooltip_text(Some(&gettext("Watch Replay")));
        row.set_activatable(true);
        let (window, game) = (self.downgrade(), score.game);
        row.connect_activated(move |_| {
            // This window is modal, and would keep the replay from its controls.
            window.upgrade().inspect(Self::close);
            widgets::open_replay(game);
        });
        row
    }

    fn ask_for_name(&self, score: &Score) {
        let entry = gtk::Entry::builder().text(&score.name).activates_default(true).build();
        entry.update_property(&[gtk::accessible::Property::Label(&gettext("Name in High Scores"))]);
        let (game, typed) = (score.game, entry.buffer());
        let dialog =
            ask::confirm(self, &gettext("Name in High Scores"), &gettext("_Save"), move |window| {
                let store = window.store();
                settings::set(&store.settings, "player-name", typed.text().trim());
                store.scores().rename(game, settings::player_name(&store.settings));
            });
        dialog.set_extra_child(Some(&entry));
        dialog.set_default_response(Some("confirm"));
        dialog.present();
        entry.grab_focus();
    }

    #[template_callback]
    fn ask_to_clear(&self) {
        let table = self.table();
        let clear = move |window: &Self| match table {
            Table::Own(category) => window.store().scores().clear(category),
            Table::Other(other) => {
                window.store().scores().clear_other(other);
                window.imp().others.borrow_mut().remove(&other);
                window.list_tables(table);
            }
        };
        let dialog = ask::confirm(self, &gettext("Clear This Table?"), &gettext("C_lear"), clear);
        dialog.set_body(&gettext_f(
            "All high scores for “{category}” will be removed. This cannot be undone.",
            &[("category", &table.name())],
        ));
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }
}

fn row(rank: usize, name: &str, details: &str) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .title(glib::markup_escape_text(&printable(name)))
        .subtitle(glib::markup_escape_text(details))
        .title_lines(1)
        .build();
    row.add_prefix(&label(&rank.to_string(), &["rank", &format!("place-{rank}")]));
    row
}

fn other_row(rank: usize, score: &OtherScore) -> adw::ActionRow {
    let row = row(rank, &score.name, &score.date.map(names::date).unwrap_or_default());
    row.add_suffix(&label(&history::seconds(score.seconds), &["numeric", "heading"]));
    row
}
