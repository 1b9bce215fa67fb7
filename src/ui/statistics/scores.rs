//! The tab of high scores, which follows the tables in GSettings.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Origin};
use flagstone_engine::rules::Setup;
use gtk::{gio, glib, glib::clone};

use super::figure_rows::lead_to_replay;
use super::{Statistics, scroll};
use crate::present::{gettext, history, names, printable, scores};
use crate::store::{GameSummary, HighScore, OtherScore, OtherTable, Tables, Win};
use crate::ui::navigation::PlaceExt;
use crate::ui::spoken;
use crate::ui::widgets::{self, label};

#[derive(Default)]
pub struct ScoresTab {
    /// The scores that were imported from other games.
    pub others: RefCell<BTreeMap<OtherTable, Vec<OtherScore>>>,
    /// The game whose score is marked as new.
    pub newest: Cell<Option<GameId>>,
    /// What is shown. While that stays the same the rows stay too, and keep the focus.
    shown: RefCell<Option<Listing>>,
}

/// What the tab can show.
#[derive(Clone, PartialEq)]
enum Listing {
    /// No score, and where the player's wins are, if there are any.
    Nothing(Option<Elsewhere>),
    Table(Vec<Line>),
    /// Each board's best score, and the other games' tables.
    AllBoards(Vec<(Setup, HighScore)>, BTreeMap<OtherTable, Vec<OtherScore>>),
}

/// Where an empty table leads, so that nobody takes their wins for lost.
#[derive(Clone, Copy, PartialEq)]
enum Elsewhere {
    /// Imported wins have records, though they have no scores.
    Archive,
    OtherBoards,
}

/// One place in a board's table.
#[derive(Clone, PartialEq)]
struct Line {
    score: HighScore,
    details: String,
    is_new: bool,
}

impl Statistics {
    pub(super) fn follow_scores(&self) {
        let relist = clone!(
            #[weak(rename_to = place)]
            self,
            move |_: &gio::Settings, _: &str| place.relist()
        );
        let watch = self.store().settings.connect_changed(Some("scores"), relist);
        self.imp().watches.borrow_mut().push(watch);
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
        let listing = self.listing();
        let before = imp.tables.shown.replace(Some(listing.clone()));
        if before.as_ref() == Some(&listing) {
            return;
        }
        let page = widgets::column();
        page.set_margin_top(6);
        match listing {
            Listing::Nothing(elsewhere) => page.append(&self.no_scores(elsewhere)),
            Listing::Table(lines) => page.append(&self.table(&lines, before.is_none())),
            Listing::AllBoards(bests, others) => {
                if !bests.is_empty() {
                    page.append(&self.best_of_each(&bests));
                }
                for (table, scores) in others {
                    page.append(&self.other_table(table, &scores));
                }
            }
        }
        imp.scores.set_child(Some(&page));
    }

    fn listing(&self) -> Listing {
        let imp = self.imp();
        let chosen = imp.chosen.get();
        if chosen.is_some() {
            let table = self.chosen_table();
            if !table.is_empty() {
                return Listing::Table(self.lines(table));
            }
        }
        let tables = Tables::read(&self.store().settings);
        let firsts =
            tables.iter().filter_map(|(setup, table)| Some((setup, table.first()?.clone())));
        let bests: Vec<_> = firsts.collect();
        let others = imp.tables.others.borrow();
        let has_scores = !bests.is_empty() || !others.is_empty();
        if has_scores && chosen.is_none() {
            return Listing::AllBoards(bests, others.clone());
        }
        let is_archived_win = |game: &GameSummary| {
            game.win().is_some()
                && game.origin == Origin::IMPORTED
                && chosen.is_none_or(|chosen| chosen == game.setup)
        };
        if imp.summaries.borrow().iter().any(is_archived_win) {
            return Listing::Nothing(Some(Elsewhere::Archive));
        }
        Listing::Nothing(has_scores.then_some(Elsewhere::OtherBoards))
    }

    fn lines(&self, table: Vec<HighScore>) -> Vec<Line> {
        let imp = self.imp();
        let is_speed_play = self.is_speed_play();
        let mut wins = Vec::new();
        if is_speed_play {
            let is_listed = |win: &Win| table.iter().any(|score| score.game == win.game);
            wins.extend(
                imp.summaries.borrow().iter().filter_map(GameSummary::win).filter(is_listed),
            );
        }
        let line = |score: HighScore| {
            let win = wins.iter().copied().find(|win| win.game == score.game);
            Line {
                details: scores::score_details(&score, is_speed_play, win),
                is_new: imp.tables.newest.get() == Some(score.game),
                score,
            }
        };
        table.into_iter().map(line).collect()
    }

    /// A row for each board, with its best time.
    fn best_of_each(&self, bests: &[(Setup, HighScore)]) -> adw::PreferencesGroup {
        let group = widgets::group("", "");
        for (category, best) in bests {
            let row = widgets::row(&names::category(*category), &names::date(best.date));
            let time = names::time(best.ms);
            row.add_suffix(&label(&time, &["numeric", "heading"]));
            spoken::rename_row(&row, &format!("{}: {time}", names::category(*category)));
            self.lead_to_board(&row, *category);
            group.add(&row);
        }
        group
    }

    fn no_scores(&self, elsewhere: Option<Elsewhere>) -> adw::StatusPage {
        let page = adw::StatusPage::builder()
            .icon_name("flagstone-trophy-symbolic")
            .title(gettext("No High Scores Yet"))
            .description(gettext("Win a game without help, and your time will be here"))
            .vexpand(true)
            .build();
        let Some(elsewhere) = elsewhere else { return page };
        let label = match elsewhere {
            Elsewhere::Archive => {
                let note = gettext("Only games that you win here, without help, enter this table");
                page.set_description(Some(&note));
                gettext("See Your Imported Wins")
            }
            Elsewhere::OtherBoards => {
                page.set_title(&gettext("No High Scores on This Board"));
                gettext("See Your Other Scores")
            }
        };
        let button = gtk::Button::builder()
            .label(label)
            .halign(gtk::Align::Center)
            .css_classes(["pill"])
            .build();
        button.connect_clicked(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| match elsewhere {
                Elsewhere::Archive => place.turn_to_tab("overview"),
                Elsewhere::OtherBoards => place.show_category(None),
            }
        ));
        page.set_child(Some(&button));
        page
    }

    /// The table that the page opens with gives its best score the focus, so that it is spoken.
    fn table(&self, lines: &[Line], is_first: bool) -> adw::PreferencesGroup {
        let group = widgets::group("", "");
        if let Some(board) = self.imp().chosen.get() {
            spoken::rename(&group, &names::category(board));
        }
        for (rank, Line { score, details, is_new }) in (1..).zip(lines) {
            let name = names::holder(&score.name);
            let row = ranked_row(rank, &name, details);
            let time = names::time(score.ms);
            let mut words = vec![format!("{rank}. {time}"), printable(&name)];
            if *is_new {
                words.push(gettext("New"));
                self.mark_as_new(&row, score);
            }
            row.add_suffix(&label(&time, &["numeric", "heading"]));
            spoken::rename_row(&row, &words.join(", "));
            lead_to_replay(&row, score.game);
            group.add(&row);
            if is_first && rank == 1 && self.imp().tables.newest.get().is_none() {
                self.focus_on(&row);
            }
        }
        group
    }

    fn mark_as_new(&self, row: &adw::ActionRow, score: &HighScore) {
        row.add_css_class("new-score");
        row.add_suffix(&label(&gettext("New"), &["new-badge", "caption-heading"]));
        let rename = widgets::icon_button("document-edit-symbolic", &gettext("Change Name"));
        rename.connect_clicked(clone!(
            #[weak(rename_to = place)]
            self,
            #[strong]
            score,
            move |_| place.ask_for_name(&score)
        ));
        row.add_suffix(&rename);
        scroll::to(row, &self.imp().scores_scroller);
    }

    /// Another game's table, with the button that clears it.
    fn other_table(&self, table: OtherTable, scores: &[OtherScore]) -> adw::PreferencesGroup {
        let group = widgets::group(&history::other_table(table), "");
        let clear =
            widgets::icon_button("user-trash-symbolic", &gettext("Clear These High Scores"));
        clear.connect_clicked(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.ask_to_clear_other(table)
        ));
        group.set_header_suffix(Some(&clear));
        for (rank, score) in (1..).zip(scores) {
            let name = names::holder(&score.name);
            let row = ranked_row(rank, &name, &score.date.map(names::date).unwrap_or_default());
            let time = history::seconds(score.seconds);
            row.add_suffix(&label(&time, &["numeric", "heading"]));
            spoken::rename_row(&row, &format!("{rank}. {time}, {}", printable(&name)));
            group.add(&row);
        }
        group
    }
}

fn ranked_row(rank: usize, name: &str, details: &str) -> adw::ActionRow {
    let row = widgets::row(&printable(name), details);
    row.add_prefix(&label(&rank.to_string(), &["rank", &format!("place-{rank}")]));
    row
}
