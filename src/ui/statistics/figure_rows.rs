//! What the rows of scores, records and losses share.

use adw::prelude::*;
use flagstone_engine::play::GameId;
use gtk::accessible::Property;

use crate::present::gettext;
use crate::ui::widgets;

/// Makes a row the way to a game's replay.
pub fn lead_to_replay(row: &adw::ActionRow, game: GameId) {
    let play = gtk::Image::builder()
        .icon_name("media-playback-start-symbolic")
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes(["dim-label"])
        .build();
    row.add_suffix(&play);
    row.set_tooltip_text(Some(&gettext("Watch Replay")));
    row.set_activatable(true);
    row.connect_activated(move |_| widgets::open_replay(game, None));
}

/// Has a screen reader say a row's figure too. In a current libadwaita, a row's title would
/// overrule its name.
pub fn rename_row(row: &adw::ActionRow, name: &str) {
    row.reset_relation(gtk::AccessibleRelation::LabelledBy);
    row.update_property(&[Property::Label(name)]);
}
