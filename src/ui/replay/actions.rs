//! The review's buttons, menu items and keys. Their names are for `replay.ui`.

use adw::prelude::*;
use gtk::gdk::Key;
use gtk::{gio, glib};

use super::ReplayPage;
use crate::activity::race::Rival;
use crate::activity::replay::{ReplayCommand, ReplayViewer};
use crate::present::activity::race;
use crate::session::{Command, OddsSource};
use crate::ui::navigation::{PlaceAction, PlaceExt};
use crate::ui::view::PageRequest;
use crate::ui::{save, view};

/// Each action, and its keys beyond those that it shares by name with the window.
const ACTIONS: [PlaceAction<ReplayPage>; 18] = [
    ("analyse", None, |page| page.send(Command::ExportPosition)),
    ("fewest-clicks", None, |page| page.send(ReplayCommand::FindSolution)),
    ("pause", Some("space"), |page| page.send(ReplayCommand::TogglePlaying)),
    ("speed", None, |page| page.send(ReplayCommand::NextSpeed)),
    ("previous-move", Some("comma"), |page| page.send(ReplayCommand::PreviousMove)),
    ("next-move", Some("period"), |page| page.send(ReplayCommand::NextMove)),
    ("previous-mark", Some("Page_Up"), |page| page.send(ReplayCommand::PreviousMark)),
    ("next-mark", Some("Page_Down"), |page| page.send(ReplayCommand::NextMark)),
    ("next-step", None, |page| page.send(Command::NextStep)),
    ("previous-step", None, |page| page.send(Command::PreviousStep)),
    ("play-on", Some("<Control>Return"), |page| page.send(ReplayCommand::PlayFromHere)),
    ("race-replay", None, ReplayPage::race),
    ("save", None, ReplayPage::save),
    ("import", None, |page| page.send(ReplayCommand::Import)),
    ("back", None, |page| page.send(Command::Dismiss)),
    ("zoom-in", None, |page| page.board().zoom_step(1.0)),
    ("zoom-out", None, |page| page.board().zoom_step(-1.0)),
    ("zoom-fit", None, |page| page.board().set_cell_size(0)),
];

impl ReplayPage {
    pub(super) fn set_up_actions(&self) {
        self.add_actions(&ACTIONS);
        self.add_arrows();
        self.add_toggle("probabilities", Command::ToggleOdds(OddsSource::Solver));
        self.add_toggle("lost-clicks", ReplayCommand::ToggleLostClicks.into());
    }

    pub(super) fn update_actions(&self, viewer: &ReplayViewer) {
        let shows_odds = self.session().table().overlay().source().is_some();
        view::set_action_state(&self.actions(), "probabilities", shows_odds);
        view::set_action_state(&self.actions(), "lost-clicks", viewer.shows_lost_clicks());
        // Back closes a proof before it leaves the page.
        let is_in_proof = self.session().table().walk().step().is_some();
        view::set_action_enabled(&self.actions(), "back", is_in_proof);
        let can_import = self.session().allows(&ReplayCommand::Import.into());
        view::set_action_enabled(&self.actions(), "import", can_import);
    }

    /// Left and Right step through the moves, unless another key has brought the cursor out. Then they
    /// move that, until Escape hides it.
    fn add_arrows(&self) {
        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(glib::clone!(
            #[weak(rename_to = page)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, modifiers| {
                if modifiers.intersects(gtk::accelerator_get_default_mod_mask()) {
                    return glib::Propagation::Proceed;
                }
                match (key, page.board().is_explored()) {
                    (Key::Left, false) => page.send(ReplayCommand::PreviousMove),
                    (Key::Right, false) => page.send(ReplayCommand::NextMove),
                    (Key::Escape, true) => page.board().hide_cursor(),
                    _ => return glib::Propagation::Proceed,
                }
                glib::Propagation::Stop
            }
        ));
        self.add_controller(keys);
    }

    fn add_toggle(&self, name: &str, command: Command) {
        let action = gio::SimpleAction::new_stateful(name, None, &false.to_variant());
        action.connect_activate(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_, _| page.send(command.clone())
        ));
        self.actions().add_action(&action);
    }

    fn race(&self) {
        let rival = Rival::Replay(Box::new(self.viewer().record().clone()));
        self.ask(PageRequest::Play(race::against(&self.session().store().settings, rival)));
    }

    fn save(&self) {
        self.send(ReplayCommand::Stop);
        let record = self.viewer().record().clone();
        save::replay(self, &self.session().store().settings, record, Self::show_in_passing);
    }
}
