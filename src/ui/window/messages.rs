//! What the footer says in each state of the game.

use adw::subclass::prelude::*;

use super::Window;
use crate::store::Placing;
use crate::text::{gettext, gettext_f, names, ngettext_f};
use crate::ui::footer::{Button, Message};
use crate::ui::game::GameState;

impl Window {
    pub(super) fn update_footer(&self) {
        let game = self.game();
        let tip = |detail| Message { detail, ..Message::default() };
        self.imp().footer.show(match game.state() {
            GameState::Won => self.win(),
            GameState::Lost => self.loss(),
            _ if game.practice() => {
                tip(gettext("Practice game: it will not enter the high scores"))
            }
            GameState::Ready if self.imp().board.touchable() => {
                tip(gettext("Tap any cell to begin. Hold a cell to flag it."))
            }
            GameState::Ready => {
                tip(gettext("Click any cell to begin. Right-click to flag a mine."))
            }
            GameState::Playing => Message::default(),
        });
    }

    fn win(&self) -> Message {
        let round = self.game().round();
        let placing = self.imp().placing.get().filter(|(game, _)| *game == round.record().id);
        let mut buttons = next_steps();
        let detail = match placing.map(|(_, placing)| placing) {
            Some(Placing::Rank(rank)) => {
                buttons.insert(0, Button::new(gettext("Scores"), "win.scores"));
                match rank {
                    1 => gettext("A new best time!"),
                    _ => gettext_f("Number {rank} in the high scores", &[("rank", &rank)]),
                }
            }
            Some(Placing::Outside) => gettext("Not among your ten best times"),
            Some(Placing::TooEasy { bbbv }) => gettext_f(
                "Too easy a board to rank: its 3BV is {bbbv}, and {least} is needed",
                &[("bbbv", &bbbv), ("least", &round.setup().least_ranked_bbbv())],
            ),
            _ if round.is_practice() => gettext("Practice games are not ranked"),
            _ => String::new(),
        };
        let title = gettext_f("Cleared in {time}", &[("time", &names::time(round.duration()))]);
        Message { title, detail, buttons }
    }

    fn loss(&self) -> Message {
        let round = self.game().round();
        Message {
            title: gettext_f(
                "You hit a mine after {time}",
                &[("time", &names::time(round.duration()))],
            ),
            detail: ngettext_f(
                "{n} safe cell was left",
                "{n} safe cells were left",
                round.safe_left(),
                &[],
            ),
            buttons: next_steps(),
        }
    }
}

fn next_steps() -> Vec<Button> {
    vec![
        Button::new(gettext("Retry"), "win.retry"),
        Button::new(gettext("New Game"), "win.new-game").suggested(),
    ]
}
