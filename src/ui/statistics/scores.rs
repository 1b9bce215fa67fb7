//! The page of best times, which follows the tables in GSettings.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Origin};
use flagstone_engine::rules::Setup;
use gtk::glib;

use super::Statistics;
use crate::present::{gettext, gettext_f, history, names, printable};
use crate::store::{GameSummary, OtherScore, OtherTable, Score, Tables, settings};
use crate::ui::ask;
use crate::ui::weak::Weakly;
use crate::ui::widgets::{self, label};

#[derive(Default)]
pub struct State {
    /// Imported from other games.
    pub others: RefCell<BTreeMap<OtherTable, Vec<OtherScore>>>,
    pub newest: Cell<Option<GameId>>,
    pub watch: Cell<Option<glib::SignalHandlerId>>,
}

impl Statistics {
    pub(super) fn follow_scores(&self) {
        let relist = self.weakly(Self::relist);
        self.imp()
            .tables
            .watch
            .set(Some(self.store().settings.connect_changed(Some("scores"), move |_, _| relist())));
        self.read_scores();
    }

    pub(super) fn read_scores(&self) {
        let store = self.store().clone();
        let others = async move {
            store.scores().merged().await.write(&store.settings);
            store.scores().others().await
        };
        self.after(others, |window, others| {
            let imp = window.imp();
            // Someone who has only just come from another game has nothing else to see.
            if imp.tables.others.replace(others).is_empty()
                && !imp.tables.others.borrow().is_empty()
                && window.store().scores().count() == 0
            {
                imp.chosen.set(None);
            }
            window.relist();
        });
    }

    pub(super) fn show_scores(&self) {
        let (imp, page, tables) =
            (self.imp(), widgets::column(), Tables::read(&self.store().settings));
        match imp.chosen.get() {
            Some(category) => page.append(&self.table(category, tables.table(category))),
            None => {
                let boards = widgets::group(&gettext("Boards"), "");
                for (category, best) in
                    tables.iter().filter_map(|(category, table)| Some((category, table.first()?)))
                {
                    let row = widgets::row(&names::category(category), &names::date(best.date));
                    row.add_suffix(&label(&names::time(best.ms), &["numeric", "heading"]));
                    widgets::lead_on(
                        &row,
                        self.weakly(move |window| window.show_category(category)),
                    );
                    boards.add(&row);
                }
                boards.set_visible(tables.iter().next().is_some());
                page.append(&boards);
                imp.tables
                    .others
                    .borrow()
                    .iter()
                    .for_each(|(&table, scores)| page.append(&self.other_table(table, scores)));
            }
        }
        let is_empty = imp.chosen.get().map_or(
            tables.iter().next().is_none() && imp.tables.others.borrow().is_empty(),
            |it| tables.table(it).is_empty(),
        );
        let nothing = adw::StatusPage::builder()
            .icon_name("flagstone-trophy-symbolic")
            .title(gettext("No Scores Yet"));
        // An archive has records, though it has no scores.
        let is_archived = |game: &GameSummary| {
            game.win().is_some()
                && game.origin == Origin::IMPORTED
                && imp.chosen.get().is_none_or(|it| it == game.setup)
        };
        let nothing = || {
            let records = gtk::Button::builder()
                .label(gettext("The Records of Your Archive"))
                .halign(gtk::Align::Center);
            let records = records
                .css_classes(["pill"])
                .visible(imp.briefs.borrow().iter().any(is_archived))
                .build();
            let turn = self.weakly(|window| window.imp().pages.set_visible_child_name("overview"));
            records.connect_clicked(move |_| turn());
            nothing
                .description(gettext("Win a game on this board to set the first time"))
                .child(&records)
                .build()
                .upcast()
        };
        imp.scores.set_child(Some(&if is_empty {
            nothing()
        } else {
            page.upcast::<gtk::Widget>()
        }));
    }

    fn table(&self, category: Setup, scores: &[Score]) -> adw::PreferencesGroup {
        let group = self.clearable(names::category(category), move |window| {
            window.store().scores().clear(category)
        });
        (1..).zip(scores).for_each(|(rank, score)| group.add(&self.own_row(rank, score)));
        let history = widgets::row(&gettext("The History of This Board"), "");
        widgets::lead_on(
            &history,
            self.weakly(|window| window.imp().pages.set_visible_child_name("overview")),
        );
        group.add(&history);
        group
    }

    fn other_table(&self, table: OtherTable, scores: &[OtherScore]) -> adw::PreferencesGroup {
        let group = self.clearable(history::other_table(table), move |window| {
            window.store().scores().clear_other(table);
            window.imp().tables.others.borrow_mut().remove(&table);
            window.show_scores();
        });
        (1..).zip(scores).for_each(|(rank, score)| group.add(&other_row(rank, score)));
        group
    }

    /// A table's group, with the button that clears it.
    fn clearable(
        &self,
        name: String,
        clear: impl Fn(&Self) + Copy + 'static,
    ) -> adw::PreferencesGroup {
        let (group, button) =
            (widgets::group(&name, ""), gtk::Button::with_mnemonic(&gettext("_Clear…")));
        let ask = self.weakly(move |window| {
            let dialog =
                ask::confirm(window, &gettext("Clear This Table?"), &gettext("C_lear"), clear);
            dialog.set_body(&gettext_f(
                "All high scores for “{category}” will be removed. This cannot be undone.",
                &[("category", &name)],
            ));
            dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
            dialog.present();
        });
        button.set_has_frame(false);
        button.set_valign(gtk::Align::Center);
        button.connect_clicked(move |_| ask());
        group.set_header_suffix(Some(&button));
        group
    }

    fn own_row(&self, rank: usize, score: &Score) -> adw::ActionRow {
        let newest = self.imp().tables.newest.get() == Some(score.game);
        let mut details = vec![if newest { gettext("New") } else { names::date(score.date) }];
        details.extend(names::marks(score.marks));
        let row = row(rank, &names::holder(&score.name), &details.join(" · "));
        if newest {
            row.add_css_class("new-score");
            let rename = widgets::icon_button("document-edit-symbolic", &gettext("Change Name"));
            let score = score.clone();
            let ask = self.weakly(move |window| window.ask_for_name(&score));
            rename.connect_clicked(move |_| ask());
            row.add_suffix(&rename);
        }
        if rank == 1 {
            let race = gtk::Button::builder()
                .label(gettext("Race"))
                .tooltip_text(gettext("Race This Game"));
            let (race, game) = (race.valign(gtk::Align::Center).build(), score.game);
            race.connect_clicked(move |_| widgets::race_game(game));
            row.add_suffix(&race);
        }
        row.add_suffix(&label(&names::time(score.ms), &["numeric", "heading"]));
        let play = gtk::Image::builder().icon_name("media-playback-start-symbolic");
        row.add_suffix(&play.css_classes(["dim-label"]).margin_start(6).build());
        row.set_tooltip_text(Some(&gettext("Watch Replay")));
        row.set_activatable(true);
        let game = score.game;
        row.connect_activated(move |_| widgets::open_replay(game, None));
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
