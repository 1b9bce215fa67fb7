//! The replay window's buttons, menu items and keys. Their names are for `replay.ui`.

use adw::prelude::*;
use gtk::gio;

use super::ReplayWindow;
use crate::activity::race::Rival;
use crate::activity::replay::{ReplayCommand, ReplayViewer};
use crate::present::activity::race;
use crate::session::{Command, OddsSource};
use crate::ui::keys::{self, ShortcutAction};
use crate::ui::{save, view};

/// Each action, and its keys beyond those that it shares by name with the main window.
const ACTIONS: [ShortcutAction<ReplayWindow>; 18] = [
    ("analyse", "never", |window| window.send(Command::ExportPosition)),
    ("fewest-clicks", "never", |window| window.send(ReplayCommand::FindSolution)),
    ("pause", "space", |window| window.send(ReplayCommand::TogglePlaying)),
    ("speed", "never", |window| window.send(ReplayCommand::NextSpeed)),
    ("previous-move", "Left", |window| window.send(ReplayCommand::PreviousMove)),
    ("next-move", "Right", |window| window.send(ReplayCommand::NextMove)),
    ("previous-mark", "Page_Up", |window| window.send(ReplayCommand::PreviousMark)),
    ("next-mark", "Page_Down", |window| window.send(ReplayCommand::NextMark)),
    ("next-step", "never", |window| window.send(Command::NextStep)),
    ("previous-step", "never", |window| window.send(Command::PreviousStep)),
    ("play-on", "<Control>Return", |window| window.send(ReplayCommand::PlayFromHere)),
    ("race-replay", "never", ReplayWindow::race),
    ("save", "never", ReplayWindow::save),
    ("import", "never", |window| window.send(ReplayCommand::Import)),
    ("dismiss", "Escape", |window| window.close()),
    ("zoom-in", "never", |window| window.board().zoom_step(1.0)),
    ("zoom-out", "never", |window| window.board().zoom_step(-1.0)),
    ("zoom-fit", "never", |window| window.board().set_cell_size(0)),
];

impl ReplayWindow {
    pub(super) fn add_actions(&self) {
        keys::add_actions(self, &ACTIONS);
        self.add_toggle("probabilities", Command::ToggleOdds(OddsSource::Solver));
        self.add_toggle("lost-clicks", ReplayCommand::ToggleLostClicks.into());
        self.add_action(&self.session().store().settings.create_action("counters"));
        if !self.session().allows(&ReplayCommand::Import.into()) {
            self.remove_action("import");
        }
    }

    pub(super) fn update_actions(&self, viewer: &ReplayViewer) {
        let shows_odds = self.session().table().overlay().source().is_some();
        view::set_action_state(self, "probabilities", shows_odds);
        view::set_action_state(self, "lost-clicks", viewer.shows_lost_clicks());
    }

    fn add_toggle(&self, name: &str, command: Command) {
        let entry = gio::ActionEntry::builder(name)
            .state(false.to_variant())
            .activate(move |window: &Self, _, _| window.send(command.clone()))
            .build();
        self.add_action_entries([entry]);
    }

    fn race(&self) {
        let rival = Rival::Replay(Box::new(self.viewer().record().clone()));
        self.play_handler()(race::against(&self.session().store().settings, rival));
    }

    fn save(&self) {
        self.send(ReplayCommand::Stop);
        let record = self.viewer().record().clone();
        save::replay(self, &self.session().store().settings, record, Self::show_in_passing);
    }
}
