//! The coach: where the player's time goes, and a card for each of the things that cost most.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::advice::{Advice, Tip};
use flagstone_coach::review::TimeSpent;
use flagstone_coach::study::{Example, Lapse, MomentView};
use flagstone_engine::rules::Setup;
use gtk::accessible::Property;
use gtk::{gio, glib};

use super::PathPage;
use crate::activity::drill::DrillCommand;
use crate::jobs::guarded;
use crate::present::advice::{self, LEADING_TIPS, Practice, TipWords};
use crate::present::{gettext, names};
use crate::store::training::Coaching;
use crate::store::{DatabaseError, StoreError};
use crate::ui::board::moment_thumbnail;
use crate::ui::{spoken, widgets};

/// How many boards the menu offers.
const MAX_BOARDS: usize = 12;

impl PathPage {
    /// Studies what is needed of the games on a board, or on the one most played, and shows it.
    pub(super) fn read_coaching(&self, board: Option<Setup>) {
        let show = glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |coaching: Result<Coaching, DatabaseError>| {
                page.store().start_studies();
                match coaching {
                    Ok(coaching) => page.show_coaching(coaching),
                    Err(error) => page.show_failure(&StoreError::History(error).to_string()),
                }
            }
        );
        let coaching = self.store().coaching(move |boards| board.or(boards.first().copied()));
        self.imp().coach_task.wait_for(coaching, show);
    }

    fn show_failure(&self, text: &str) {
        self.imp().shown_coaching.take();
        self.imp().tips.set_child(Some(&widgets::card_line(text, &["error"])));
    }

    fn show_coaching(&self, coaching: Coaching) {
        let imp = self.imp();
        // Cards that are made anew would lose the focus.
        if imp.shown_coaching.borrow().as_ref() == Some(&coaching) {
            return;
        }
        let Coaching { advice, board, .. } = &coaching;
        let column = gtk::Box::new(gtk::Orientation::Vertical, 12);
        column.append(&summary(advice, self.board_menu(&coaching), *board));
        let (leading, others) = advice.tips.split_at(advice.tips.len().min(LEADING_TIPS));
        for tip in leading {
            column.append(&self.tip_card(tip, &coaching));
        }
        if !others.is_empty() {
            let cards: Vec<gtk::Box> =
                others.iter().map(|tip| self.tip_card(tip, &coaching)).collect();
            add_on_demand(&column, cards);
        }
        let takes_focus = imp.tips.is_mapped() && imp.header.focus_child().is_none();
        imp.tips.set_child(Some(&column));
        if takes_focus {
            column.child_focus(gtk::DirectionType::TabForward);
        }
        imp.shown_coaching.replace(Some(coaching));
    }

    /// The choice among the player's boards, if they have several.
    fn board_menu(&self, coaching: &Coaching) -> Option<gtk::DropDown> {
        let boards: Vec<Setup> = coaching.boards.iter().copied().take(MAX_BOARDS).collect();
        let chosen = boards.iter().position(|&board| Some(board) == coaching.board)?;
        if boards.len() < 2 {
            return None;
        }
        let names: Vec<String> = boards.iter().map(|&board| names::category(board)).collect();
        let menu =
            gtk::DropDown::from_strings(&names.iter().map(String::as_str).collect::<Vec<_>>());
        widgets::ellipsize(&menu);
        menu.set_halign(gtk::Align::Start);
        menu.set_selected(chosen as u32);
        spoken::tell_choice(&menu, &gettext("Board"));
        menu.connect_selected_notify(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |menu| page.read_coaching(boards.get(menu.selected() as usize).copied())
        ));
        Some(menu)
    }

    fn tip_card(&self, tip: &Tip, coaching: &Coaching) -> gtk::Box {
        let shape = coaching.board.unwrap_or_default().grid().shape();
        let words = TipWords::of(tip, &coaching.advice, shape, self.voice());
        let titles = gtk::Box::new(gtk::Orientation::Vertical, 3);
        titles.set_hexpand(true);
        titles.append(&widgets::card_line(&words.title, &["title-4"]));
        titles.append(&widgets::card_line(&words.cost, &["heading", "accent"]));
        titles.append(&widgets::card_line(&words.remedy, &[]));
        let top = gtk::Box::new(gtk::Orientation::Horizontal, 12);
        if let Some(&example) = tip.examples.first() {
            top.append(&self.picture_of(example));
        }
        top.append(&titles);

        let buttons = gtk::Box::builder().spacing(6).build();
        if !tip.examples.is_empty() {
            buttons.append(&moments_button(&tip.examples, &words.text()));
        }
        if let Some(practice) = words.practice {
            let button = gtk::Button::with_label(&practice.label());
            button.update_property(&[Property::Description(&words.remedy)]);
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |_| page.practise(practice)
            ));
            buttons.append(&button);
        }

        let card = gtk::Box::new(gtk::Orientation::Vertical, 9);
        card.set_css_classes(&["card", "tip"]);
        card.append(&top);
        card.append(&widgets::card_line(&words.figures(), &[]));
        card.append(&buttons);
        card
    }

    fn practise(&self, practice: Practice) {
        match practice {
            Practice::Drill(plan) => self.start(DrillCommand::Start(plan.into())),
            Practice::RatedPuzzles => self.start_rated(),
            Practice::Race(game) => widgets::race_game(game, &gettext("Your Ghost")),
        }
    }

    /// A frame that gets the picture of a moment, once a worker has played its game that far.
    fn picture_of(&self, example: Example) -> adw::Bin {
        let frame = adw::Bin::builder().valign(gtk::Align::Start).build();
        let weak_frame = frame.downgrade();
        let record = self.store().record(example.game);
        glib::spawn_future_local(async move {
            let Some(record) = record.await else { return };
            let view =
                gio::spawn_blocking(move || guarded(|| MomentView::of(&record, example.moment)));
            if let Ok(Some(Some(view))) = view.await
                && let Some(frame) = weak_frame.upgrade()
            {
                frame.set_child(Some(&moment_thumbnail(view, example.moment.cell)));
            }
        });
        frame
    }
}

/// Adds a button to a column, which gives way to some more cards.
fn add_on_demand(column: &gtk::Box, cards: Vec<gtk::Box>) {
    let button = gtk::Button::builder()
        .label(gettext("Show More Tips"))
        .halign(gtk::Align::Center)
        .css_classes(["pill"])
        .build();
    column.append(&button);
    for card in &cards {
        card.set_visible(false);
        column.append(card);
    }
    button.connect_clicked(move |button| {
        for card in &cards {
            card.set_visible(true);
        }
        cards[0].child_focus(gtk::DirectionType::TabForward);
        button.set_visible(false);
    });
}

/// The heading, and what the advice rests on.
fn summary(advice: &Advice, menu: Option<gtk::DropDown>, board: Option<Setup>) -> gtk::Box {
    let part = gtk::Box::new(gtk::Orientation::Vertical, 6);
    part.append(&widgets::card_line(&advice::heading(advice), &["title-2"]));
    match (menu, board) {
        (Some(menu), _) => part.append(&menu),
        (None, Some(board)) => {
            part.append(&widgets::card_line(&names::category(board), &["heading"]));
        }
        (None, None) => {}
    }
    let text = advice::basis(advice).join("\n\n");
    part.append(&spoken::ReadingStop::new(&widgets::card_line(&text, &[]), &text));
    if let Some(time) = advice::usual_time(advice) {
        part.append(&time_bar(time));
    }
    if let Some(note) = advice::footnote(advice) {
        part.append(&widgets::card_line(&note, &["dim-label"]));
    }
    part
}

/// A bar with a part for each way that the time went. The words above it say the same.
fn time_bar(time: TimeSpent) -> gtk::Grid {
    const COLUMNS: u64 = 50;
    let bar = gtk::Grid::builder()
        .column_homogeneous(true)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes(["time-bar"])
        .overflow(gtk::Overflow::Hidden)
        .build();
    let parts = [
        (time.travel, gettext("Moving"), "travel"),
        (time.hesitation, gettext("Hesitating"), "hesitation"),
        (time.clicking, gettext("Clicking"), "clicking"),
    ];
    let mut column = 0;
    for (ms, name, class) in parts {
        let width = (COLUMNS * u64::from(ms) / u64::from(time.total().max(1))).max(1) as i32;
        let label = gtk::Inscription::builder()
            .text(name)
            .xalign(0.5)
            .min_chars(0)
            .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
            .css_classes(["caption", class])
            .build();
        bar.attach(&label, column, 0, width, 1);
        column += width;
    }
    bar
}

/// The menu of the moments behind a tip. A screen reader gets the tip's `text` with it.
fn moments_button(examples: &[Example], text: &str) -> gtk::MenuButton {
    let list = gtk::Box::new(gtk::Orientation::Vertical, 0);
    let popover = gtk::Popover::builder().child(&list).build();
    widgets::guard_clicks_after(&popover);
    for &example in examples {
        let label = gtk::Label::builder().label(advice::example(&example)).xalign(0.0).build();
        let button = gtk::Button::builder().child(&label).has_frame(false).build();
        button.update_property(&[Property::Label(&label.text())]);
        button.connect_clicked(glib::clone!(
            #[weak]
            popover,
            move |_| {
                popover.popdown();
                if let Lapse::Clicks(_) = example.lapse {
                    widgets::open_saving(example.game, example.moment.event);
                } else {
                    widgets::open_replay(example.game, Some(example.moment.event));
                }
            }
        ));
        list.append(&button);
    }
    let button = gtk::MenuButton::builder().label(gettext("Watch It")).popover(&popover).build();
    widgets::name_button(&button, &gettext("Watch It"));
    if let Some(toggle) = button.first_child() {
        toggle.update_property(&[Property::Description(text)]);
    }
    button
}
