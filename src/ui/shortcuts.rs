//! The list of keys. GTK's own shortcuts window is too wide for a phone.

use adw::prelude::*;

use crate::text::gettext;

/// What keys do, and the keys as GTK writes them, in lines short enough for a narrow window.
type Shortcut = (String, &'static str);

pub fn window(parent: &impl IsA<gtk::Window>) -> adw::Window {
    let builder = gtk::Builder::from_resource("/org/flagstone/Flagstone/ui/shortcuts.ui");
    let window: adw::Window = builder.object("window").expect("the file has this window");
    let page: adw::PreferencesPage = builder.object("page").expect("the file has this page");
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        shortcuts.into_iter().for_each(|shortcut| group.add(&row(shortcut)));
        page.add(&group);
    }
    window.set_transient_for(Some(parent));
    window
}

fn row((title, keys): Shortcut) -> adw::ActionRow {
    let lines = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(4);
    let lines = lines.valign(gtk::Align::Center).margin_top(6).margin_bottom(6).build();
    for line in keys.lines() {
        lines.append(
            &gtk::ShortcutLabel::builder().accelerator(line).halign(gtk::Align::End).build(),
        );
    }
    let row = adw::ActionRow::builder().title(title).build();
    row.add_suffix(&lines);
    row
}

fn groups() -> [(String, Vec<Shortcut>); 8] {
    [
        (
            gettext("Board"),
            vec![
                (gettext("Move the Cursor"), "Left Right Up Down"),
                (gettext("Move to the Edge"), "Home End\nPage_Up Page_Down"),
                (gettext("Reveal, or Chord on a Number"), "space Return"),
                (gettext("Flag"), "f"),
                (gettext("Chord"), "c"),
            ],
        ),
        (
            gettext("Game"),
            vec![
                (gettext("New Game"), "F2 <Control>n"),
                (gettext("Retry This Board"), "F3"),
                (gettext("Pause or Resume"), "p Pause"),
                (gettext("Beginner, Intermediate, Expert"), "<Control>1...3"),
                (gettext("Custom Board"), "<Control>4"),
                (gettext("High Scores"), "F6"),
                (gettext("Statistics"), "<Shift>F6"),
                (gettext("Daily Challenge"), "<Control>d"),
                (gettext("Race"), "<Control>r"),
                (gettext("Open Replay or Board"), "<Control>o"),
            ],
        ),
        (
            gettext("Help"),
            vec![
                (gettext("How to Play"), "F1"),
                (gettext("Hint"), "h"),
                (gettext("Next or Previous Step of a Proof"), "e b"),
                (gettext("Show All Mines"), "a"),
                (gettext("Show Probabilities"), "o"),
                (gettext("Watch the Computer Play"), "F7"),
                (gettext("Close the Hint, or Take Over"), "Escape"),
                (gettext("Undo a Loss or a Change of Board"), "<Control>z"),
            ],
        ),
        (
            gettext("View"),
            vec![
                (gettext("Zoom In"), "<Control>plus"),
                (gettext("Zoom Out"), "<Control>minus"),
                (gettext("Fit to Window"), "<Control>0"),
            ],
        ),
        (
            gettext("The Cube"),
            vec![
                (gettext("Change Layer"), "Page_Up Page_Down"),
                (gettext("Turn the 3D View"), "<Shift>Left\n<Shift>Right"),
                (gettext("Tip the 3D View"), "<Shift>Up\n<Shift>Down"),
                (gettext("Pull Apart"), "<Shift>Page_Up\n<Shift>Page_Down"),
            ],
        ),
        (
            gettext("Review"),
            vec![
                (gettext("Review the Finished Game"), "F5"),
                (gettext("Play or Pause"), "space"),
                (gettext("Previous or Next Move"), "Left Right"),
                (gettext("Previous or Next Mark"), "Page_Up Page_Down"),
                (gettext("Speed"), "s"),
                (gettext("Play from Here"), "<Control>Return"),
            ],
        ),
        (
            gettext("Screen Reader"),
            vec![
                (gettext("Next or Previous Unfinished Number"), "j k"),
                (gettext("Read the Cell"), "i"),
                (gettext("Read the Neighbours"), "n"),
                (gettext("Read the Counters"), "m"),
            ],
        ),
        (
            gettext("General"),
            vec![
                (gettext("Main Menu"), "F10"),
                (gettext("Preferences"), "<Control>comma"),
                (gettext("Keyboard Shortcuts"), "<Control>question"),
                (gettext("Quit"), "<Control>q"),
            ],
        ),
    ]
}
