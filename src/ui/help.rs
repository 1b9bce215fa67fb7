//! The help window. A task unfolds to its answer, and to the way there.

use adw::prelude::*;
use gtk::glib;

use super::widgets;
use crate::present::gettext;
use crate::present::help::{HelpTopic, topics};

pub fn show(main: &impl IsA<gtk::ApplicationWindow>) {
    let (window, page) = widgets::sheet(main.as_ref(), &gettext("Help"));
    for (heading, topics) in topics() {
        let group = widgets::group(&heading, "");
        for topic in &topics {
            group.add(&row(topic, &window, main.as_ref()));
        }
        page.add(&group);
    }
    window.present();
}

fn row(topic: &HelpTopic, window: &adw::Window, main: &gtk::ApplicationWindow) -> adw::ExpanderRow {
    let answer = widgets::row(&topic.answer, "");
    if let Some(action) = topic.action
        && main.is_action_enabled(action)
    {
        widgets::make_link(
            &answer,
            glib::clone!(
                #[weak]
                window,
                #[weak]
                main,
                move || {
                    window.close();
                    ActionGroupExt::activate_action(&main, action, None);
                }
            ),
        );
    }
    let row = adw::ExpanderRow::builder().title(glib::markup_escape_text(&topic.task)).build();
    row.add_row(&answer);
    row
}
