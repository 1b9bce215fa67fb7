//! The Learn window's lists of what to work on, and of drills.

use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::drill::{Drill, Subject, Topic};
use flagstone_coach::study::{Finding, RECENT_GAMES};
use flagstone_engine::random::Rng;

use super::{Learn, Visit};
use crate::present::{gettext, gettext_f, proof, training};
use crate::session::drills::Plan;
use crate::store::training::Training;
use crate::ui::board::thumbnail;
use crate::ui::weak::Weakly;
use crate::ui::widgets::{self, label};

/// The weaknesses that get a card.
const CARDS: usize = 3;
/// How often the study of older games is looked in on.
const GLANCE: Duration = Duration::from_millis(500);

impl Learn {
    /// Fills a place with the practice lists: at once from the recent games, and with their trends
    /// once every game has been studied.
    pub(super) fn read_practice(&self, place: &adw::Bin, trends: bool) {
        let (store, place) = (self.session().store(), place.clone());
        let show = self.weakly_with(move |window, training: Training| {
            window.session().store().note_due(&training);
            let weaknesses = window.show_practice(&place, &training);
            if !trends {
                window.follow_studies(place.clone(), weaknesses, training);
            }
        });
        self.imp().reading.wait_for(store.training(trends), show);
    }

    fn follow_studies(&self, place: adw::Bin, group: adw::PreferencesGroup, shown: Training) {
        let window = self.downgrade();
        self.imp().reading.after(GLANCE, move || {
            let Some(window) = window.upgrade() else { return };
            match window.session().store().studies_left() {
                0 => window.read_practice(&place, true),
                _ if shown.report.games < RECENT_GAMES => window.read_practice(&place, false),
                left => {
                    group.set_description(Some(&training::basis(&shown.report, left)));
                    window.follow_studies(place, group, shown);
                }
            }
        });
    }

    /// Returns the group of weaknesses.
    fn show_practice(&self, place: &adw::Bin, training: &Training) -> adw::PreferencesGroup {
        let (report, left) = (&training.report, self.session().store().studies_left());
        let basis = training::basis(report, left);
        // Rows that are made anew would lose the focus, and fold up.
        let same = self
            .imp()
            .shown
            .borrow()
            .clone()
            .filter(|(shown, _)| shown == report && place.child().is_some());
        if let Some((_, group)) = same {
            group.set_description(Some(&basis));
            return group;
        }
        let weaknesses = widgets::group(&gettext("What to Work On"), &basis);
        report.weaknesses().take(CARDS).for_each(|finding| weaknesses.add(&self.card(finding)));
        let column = gtk::Box::new(gtk::Orientation::Vertical, 24);
        column.append(&weaknesses);
        column.append(&self.drill_group(training));
        let leads = place.child().is_none() && place.prev_sibling().is_none();
        let takes_focus = leads || place.focus_child().is_some();
        place.set_child(Some(&column));
        if takes_focus {
            GtkWindowExt::set_focus(self, gtk::Widget::NONE);
            column.child_focus(gtk::DirectionType::TabForward);
        }
        self.imp().shown.replace(Some((report.clone(), weaknesses.clone())));
        weaknesses
    }

    fn starter(&self, plan: Plan) -> impl Fn() + use<> {
        self.weakly(move |window| window.visit(Visit::Drills(plan.into())))
    }

    fn card(&self, finding: &Finding) -> gtk::Box {
        let (subject, words) = (finding.subject, gtk::Box::new(gtk::Orientation::Vertical, 3));
        let name = training::subject(subject);
        let lines: [(_, &[&str]); 3] = [
            (&name, &["heading"]),
            (&training::cost(finding), &[]),
            (&training::figures(finding), &["caption", "dim-label"]),
        ];
        for (text, classes) in lines {
            let line = label(text, classes);
            line.set_wrap(true);
            line.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            line.set_xalign(0.0);
            words.append(&line);
        }
        let (drill, start) =
            (gtk::Button::with_label(&gettext("Drill")), self.starter(Plan::One(subject, None)));
        drill.add_css_class("suggested-action");
        drill.update_property(&[gtk::accessible::Property::Description(&name)]);
        drill.connect_clicked(move |_| start());
        let buttons = gtk::Box::builder().spacing(6).margin_top(6).build();
        buttons.append(&drill);
        buttons.append(&moments(finding));
        words.append(&buttons);
        words.set_hexpand(true);

        let (card, frame) = (
            gtk::Box::builder().spacing(12).css_classes(["card", "weakness"]).build(),
            adw::Bin::new(),
        );
        card.append(&frame);
        card.append(&words);
        let example = gtk::gio::spawn_blocking(move || Drill::generate(subject, &mut Rng::new(1)));
        frame.after(example, |frame, drill| {
            if let Ok(Some(drill)) = drill {
                let page = drill.proof().map(|found| proof::answer(found, drill.position()));
                frame.set_child(Some(&thumbnail(
                    drill.position().clone(),
                    page.unwrap_or_default(),
                )));
            }
        });
        card
    }

    fn drill_group(&self, training: &Training) -> adw::PreferencesGroup {
        let (group, shape) = (
            widgets::group(&gettext("Drills"), &gettext("Small positions with one move to find")),
            self.imp().shape.get(),
        );
        let row = |title: &str, subtitle: &str, plan| {
            let row = widgets::row(title, subtitle);
            widgets::lead_on(&row, self.starter(plan));
            row
        };
        let guess = Subject { shape, topic: Topic::Guess };
        group.add(&row(
            &gettext("Two-Minute Drill"),
            &training::mixed(&training.due(), &training.report),
            Plan::Mixed(shape),
        ));
        group.add(&row(
            &gettext("Rush"),
            &training::rush(training.best_rushes.get(&shape).copied()),
            Plan::Rush(shape),
        ));
        group.add(&row(
            &training::subject(guess),
            &gettext("When no cell is certain, which is best?"),
            Plan::One(guess, None),
        ));
        let each = adw::ExpanderRow::builder()
            .title(gettext("One Pattern"))
            .subtitle(gettext("Each with your own figures"))
            .build();
        for subject in Subject::patterns(shape) {
            let figures = training.report.on(subject).map(training::figures).unwrap_or_default();
            each.add_row(&row(&training::subject(subject), &figures, Plan::One(subject, None)));
        }
        group.add(&each);
        group
    }
}

/// The menu of the replay moments behind a finding.
fn moments(finding: &Finding) -> gtk::MenuButton {
    let (list, popover) = (gtk::Box::new(gtk::Orientation::Vertical, 0), gtk::Popover::new());
    for (number, &(game, moment)) in (1..).zip(&finding.moments) {
        let values: crate::present::Values = &[("number", &number)];
        let name = if number <= finding.lost {
            gettext_f("Loss {number}", values)
        } else {
            gettext_f("Moment {number}", values)
        };
        let (button, close) = (
            gtk::Button::builder().label(name).has_frame(false).build(),
            popover.weakly(gtk::Popover::popdown),
        );
        button.connect_clicked(move |_| {
            close();
            widgets::open_replay(game, Some(moment.event));
        });
        list.append(&button);
    }
    popover.set_child(Some(&list));
    let button = gtk::MenuButton::builder()
        .icon_name("media-playback-start-symbolic")
        .always_show_arrow(true);
    let button = button.tooltip_text(gettext("See It in Your Games")).popover(&popover).build();
    button.update_property(&[gtk::accessible::Property::Label(&gettext("See It in Your Games"))]);
    button
}
