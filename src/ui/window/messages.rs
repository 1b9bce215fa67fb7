//! What the footer says in each state of the game.

use adw::subclass::prelude::*;

use super::Window;
use crate::live::game::GameState;
use crate::store::Placing;
use crate::text::{gettext, gettext_f, names, ngettext_f};
use crate::ui::footer::{Button, Message};

impl Window {
    pub(super) fn update_footer(&self) {
        let game = self.game();
        let message = self
            .race_message()
            .or_else(|| self.search())
            .or_else(|| self.demo_message())
            .or_else(|| self.hint_message());
        self.imp().footer.show_figures(&self.figures());
        self.imp().footer.show(message.unwrap_or_else(|| {
            self.daily_message(match game.state() {
                GameState::Won => self.win(),
                GameState::Lost => self.loss(),
                state => {
                    let offer = state == GameState::Ready && self.imp().newcomer.get();
                    let buttons =
                        offer.then(|| Button::new(gettext("How to Play"), "win.tutorial"));
                    Message {
                        title: String::new(),
                        detail: self.tips().join("\n"),
                        buttons: buttons.into_iter().collect(),
                    }
                }
            })
        }));
    }

    fn tips(&self) -> Vec<String> {
        let (game, board) = (self.game(), self.board());
        let first = match game.state() {
            GameState::Ready if game.round().marked_start().is_some() => {
                gettext("Begin with the marked cell.")
            }
            GameState::Ready if board.touchable() => {
                gettext("Tap any cell to begin. Hold a cell to flag it.")
            }
            GameState::Ready => gettext("Click any cell to begin. Right-click to flag a mine."),
            _ if board.neural() => crate::text::neural::overlay_key(),
            _ if board.estimated() => gettext(
                "These odds are estimates: the position is too tangled to work out in full.",
            ),
            _ => self.remark(),
        };
        let practice =
            game.practice().then(|| gettext("Practice game: it will not enter the high scores"));
        [first].into_iter().chain(practice).filter(|tip| !tip.is_empty()).collect()
    }

    /// The search for a board that needs no guess, while it runs and if it fails.
    fn search(&self) -> Option<Message> {
        let game = self.game();
        if game.waiting() && game.state() == GameState::Ready {
            return Some(Message {
                title: gettext("Looking for a board that needs no guess…"),
                detail: String::new(),
                buttons: vec![Button::new(gettext("Cancel"), "win.dismiss")],
            });
        }
        let offer = match game.fewer_mines()? {
            // On a very thin board even one mine can need a guess.
            0 => Button::new(gettext("Change the Board"), "win.level::custom"),
            fewer => Button::new(
                ngettext_f("Use {n} Mine", "Use {n} Mines", fewer, &[]),
                "win.fewer-mines",
            ),
        };
        Some(Message {
            title: gettext("Too many mines"),
            detail: gettext("No board this dense was found that needs no guess."),
            buttons: vec![offer.suggested()],
        })
    }

    fn win(&self) -> Message {
        let round = self.game().round();
        let placing = self.imp().placing.get().filter(|(game, _)| *game == round.record().id);
        let placing = placing.map_or(Placing::Unranked, |(_, placing)| placing);
        let scores = matches!(placing, Placing::Rank(_)).then(|| {
            Button::new(gettext("Scores"), "win.scores").or_icon("flagstone-trophy-symbolic")
        });
        let buttons = scores.into_iter().chain(next_steps()).collect();
        let detail = names::placing(placing, &round).unwrap_or_default();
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
            detail: self.remark(),
            buttons: [
                Button::new(gettext("Undo and Continue"), "win.undo").or_icon("edit-undo-symbolic")
            ]
            .into_iter()
            .chain(next_steps())
            .collect(),
        }
    }
}

fn next_steps() -> Vec<Button> {
    vec![
        Button::new(gettext("Review"), "win.review"),
        Button::new(gettext("Retry"), "win.retry").or_icon("view-refresh-symbolic"),
        Button::new(gettext("New Game"), "win.new-game").suggested(),
    ]
}
