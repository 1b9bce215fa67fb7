//! The page of best times, which follows the tables in GSettings.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Origin};
use flagstone_engine::rules::Setup;
use gtk::{gio, glib, glib::clone};

use super::Statistics;
use crate::present::{gettext, gettext_f, history, names, printable};
use crate::store::{GameSummary, HighScore, OtherScore, OtherTable, Tables, settings};
use crate::ui::ask;
use crate::ui::widgets::{self, label};

#[derive(Default)]
pub struct ScoresPage {
    /// The scores that were imported from other games.
    pub others: RefCell<BTreeMap<OtherTable, Vec<OtherScore>>>,
    /// The game whose score is marked as new.
    pub newest: Cell<Option<GameId>>,
    /// The handler that follows the tables in GSettings.
    pub watch: Cell<Option<glib::SignalHandlerId>>,
}

impl Statistics {
    pub(super) fn follow_scores(&self) {
        let relist = clone!(
            #[weak(rename_to = place)]
            self,
            move |_: &gio::Settings, _: &str| place.relist()
        );
        let watch = self.store().settings.connect_changed(Some("scores"), relist);
        self.imp().tables.watch.set(Some(watch));
        self.read_scores();
    }

    pub(super) fn read_scores(&self) {
        let store = self.store().clone();
        let place = self.downgrade();
        glib::spawn_future_local(async move {
            store.scores().merged().await.write(&store.settings);
            let others = store.scores().others().await;
            if let Some(place) = place.upgrade() {
                place.set_other_scores(others);
            }
        });
    }

    fn set_other_scores(&self, others: BTreeMap<OtherTable, Vec<OtherScore>>) {
        let imp = self.imp();
        let are_first = !others.is_empty() && imp.tables.others.borrow().is_empty();
        imp.tables.others.replace(others);
        // Someone who has only just come from another game has nothing else to see.
        if are_first && self.store().scores().count() == 0 {
            imp.chosen.set(None);
        }
        self.relist();
    }

    pub(super) fn show_scores(&self) {
        let imp = self.imp();
        let tables = Tables::read(&self.store().settings);
        let is_empty = match imp.chosen.get() {
            Some(category) => tables.table(category).is_empty(),
            None => tables.iter().next().is_none() && imp.tables.others.borrow().is_empty(),
        };
        if is_empty {
            imp.scores.set_child(Some(&self.no_scores()));
            return;
        }
        let page = widgets::column();
        if let Some(category) = imp.chosen.get() {
            page.append(&self.table(category, tables.table(category)));
        } else {
            page.append(&self.best_of_each(&tables));
            for (&table, scores) in imp.tables.others.borrow().iter() {
                page.append(&self.other_table(table, scores));
            }
        }
        imp.scores.set_child(Some(&page));
    }

    /// A row for each board, with its best time.
    fn best_of_each(&self, tables: &Tables) -> adw::PreferencesGroup {
        let group = widgets::group(&gettext("Boards"), "");
        for (category, scores) in tables.iter() {
            let Some(best) = scores.first() else { continue };
            let row = widgets::row(&names::category(category), &names::date(best.date));
            row.add_suffix(&label(&names::time(best.ms), &["numeric", "heading"]));
            widgets::make_link(
                &row,
                clone!(
                    #[weak(rename_to = place)]
                    self,
                    move || place.show_category(category)
                ),
            );
            group.add(&row);
        }
        group.set_visible(tables.iter().next().is_some());
        group
    }

    fn no_scores(&self) -> adw::StatusPage {
        let imp = self.imp();
        // An archive has records, though it has no scores.
        let is_archived_win = |game: &GameSummary| {
            game.win().is_some()
                && game.origin == Origin::IMPORTED
                && imp.chosen.get().is_none_or(|chosen| chosen == game.setup)
        };
        let records = gtk::Button::builder()
            .label(gettext("The Records of Your Archive"))
            .halign(gtk::Align::Center)
            .css_classes(["pill"])
            .visible(imp.summaries.borrow().iter().any(is_archived_win))
            .build();
        records.connect_clicked(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.turn_to_overview()
        ));
        adw::StatusPage::builder()
            .icon_name("flagstone-trophy-symbolic")
            .title(gettext("No Scores Yet"))
            .description(gettext("Win a game on this board to set the first time"))
            .child(&records)
            .build()
    }

    fn turn_to_overview(&self) {
        self.imp().pages.set_visible_child_name("overview");
    }

    fn table(&self, category: Setup, scores: &[HighScore]) -> adw::PreferencesGroup {
        let group = self.clearable(names::category(category), move |place| {
            place.store().scores().clear(category);
        });
        for (rank, score) in (1..).zip(scores) {
            group.add(&self.own_row(rank, score));
        }
        let history = widgets::row(&gettext("The History of This Board"), "");
        widgets::make_link(
            &history,
            clone!(
                #[weak(rename_to = place)]
                self,
                move || place.turn_to_overview()
            ),
        );
        group.add(&history);
        group
    }

    fn other_table(&self, table: OtherTable, scores: &[OtherScore]) -> adw::PreferencesGroup {
        let group = self.clearable(history::other_table(table), move |place| {
            place.store().scores().clear_other(table);
            place.imp().tables.others.borrow_mut().remove(&table);
            place.show_scores();
        });
        for (rank, score) in (1..).zip(scores) {
            group.add(&other_row(rank, score));
        }
        group
    }

    /// A table's group, with the button that clears it.
    fn clearable(
        &self,
        name: String,
        clear: impl Fn(&Self) + Copy + 'static,
    ) -> adw::PreferencesGroup {
        let group = widgets::group(&name, "");
        let button = gtk::Button::with_mnemonic(&gettext("_Clear…"));
        button.set_has_frame(false);
        button.set_valign(gtk::Align::Center);
        button.connect_clicked(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.ask_to_clear(&name, clear)
        ));
        group.set_header_suffix(Some(&button));
        group
    }

    fn ask_to_clear(&self, name: &str, clear: impl Fn(&Self) + 'static) {
        let dialog = ask::confirm(self, &gettext("Clear This Table?"), &gettext("C_lear"), clear);
        dialog.set_body(&gettext_f(
            "All high scores for “{category}” will be removed. This cannot be undone.",
            &[("category", &name)],
        ));
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }

    fn own_row(&self, rank: usize, score: &HighScore) -> adw::ActionRow {
        let game = score.game;
        let newest = self.imp().tables.newest.get() == Some(score.game);
        let mut details = vec![if newest { gettext("New") } else { names::date(score.date) }];
        details.extend(names::marks(score.marks));
        let row = row(rank, &names::holder(&score.name), &details.join(" · "));
        if newest {
            row.add_css_class("new-score");
            let rename = widgets::icon_button("document-edit-symbolic", &gettext("Change Name"));
            rename.connect_clicked(clone!(
                #[weak(rename_to = place)]
                self,
                #[strong]
                score,
                move |_| place.ask_for_name(&score)
            ));
            row.add_suffix(&rename);
        }
        if rank == 1 {
            let race = gtk::Button::builder()
                .label(gettext("Race"))
                .tooltip_text(gettext("Race This Game"))
                .valign(gtk::Align::Center)
                .build();
            race.connect_clicked(move |_| widgets::race_game(game));
            row.add_suffix(&race);
        }
        row.add_suffix(&label(&names::time(score.ms), &["numeric", "heading"]));
        let play = gtk::Image::builder().icon_name("media-playback-start-symbolic");
        row.add_suffix(&play.css_classes(["dim-label"]).margin_start(6).build());
        row.set_tooltip_text(Some(&gettext("Watch Replay")));
        row.set_activatable(true);
        row.connect_activated(move |_| widgets::open_replay(game, None));
        row
    }

    fn ask_for_name(&self, score: &HighScore) {
        let entry = gtk::Entry::builder().text(&score.name).activates_default(true).build();
        entry.update_property(&[gtk::accessible::Property::Label(&gettext("Name in High Scores"))]);
        let game = score.game;
        let typed = entry.buffer();
        let dialog =
            ask::confirm(self, &gettext("Name in High Scores"), &gettext("_Save"), move |place| {
                let store = place.store();
                settings::set(&store.settings, "player-name", typed.text().trim());
                store.scores().rename(game, settings::player_name(&store.settings));
            });
        dialog.set_extra_child(Some(&entry));
        dialog.set_default_response(Some("confirm"));
        dialog.present();
        entry.grab_focus();
    }
}

fn row(rank: usize, name: &str, details: &str) -> adw::ActionRow {
    let row = widgets::row(&printable(name), details);
    row.add_prefix(&label(&rank.to_string(), &["rank", &format!("place-{rank}")]));
    row
}

fn other_row(rank: usize, score: &OtherScore) -> adw::ActionRow {
    let row = row(rank, &score.name, &score.date.map(names::date).unwrap_or_default());
    row.add_suffix(&label(&history::seconds(score.seconds), &["numeric", "heading"]));
    row
}
