//! The efficient player, which clears a board in few clicks, and its advice on other players' games.
//!
//! It sees only a position and its flags. The solver proves cells and picks the guesses, `outlook`
//! lists the reveals and chords that can be made, and a small `network` chooses among them.
//! `docs/efficiency.md` has the method.

mod graph;
mod lost;
mod network;
mod outlook;
mod play;
mod player;
mod rows;
mod savings;
mod scores;

pub use self::lost::LostClicks;
use self::outlook::Outlook;
pub use self::play::Play;
pub use self::player::EfficientPlayer;
pub use self::savings::{Fault, Saving, savings};
use self::scores::PlayScores;
use crate::rules::Position;
use crate::{Error, Rule};

/// The parts that `examples/train_efficient` needs.
#[doc(hidden)]
pub mod training {
    pub use super::graph::{Graph, SEEN_CHANNELS};
    pub use super::network::{FORECASTS, GraphNetwork, score_at};
    pub use super::outlook::Outlook;
    pub use super::rows::{Matrix, Row, WIDTH, add_multiples, add_products};
}

impl Position {
    /// The next play of the efficient player, which takes the solver's risks and no others, in as
    /// few clicks as it can. `None` if only mines are covered. The `rule` is that of the first click.
    ///
    /// ```
    /// use flagstone_engine::{Action, Position, Rule};
    ///
    /// let position = Position::from_text("###\n#1#\n###\n", None, 1).unwrap();
    /// let play = position.efficient_play(Rule::Opening)?.unwrap();
    /// assert_eq!((play.action, play.risk), (Action::Reveal, 0.125));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn efficient_play(&self, rule: Rule) -> Result<Option<Play>, Error> {
        if !self.is_begun() {
            return Ok(self.best_move_with_rule(rule)?.map(|cell| Play::reveal(self, cell)));
        }
        best_play(Outlook::of(self)?)
    }

    /// Every reveal and chord that is proven safe, with the flags that it needs.
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn safe_plays(&self) -> Result<Vec<Play>, Error> {
        Ok(Outlook::of(self)?.plays())
    }
}

/// The best play in a game that has begun. It starts with the solver's guess, if one is needed.
fn best_play(mut outlook: Outlook) -> Result<Option<Play>, Error> {
    let guess = if outlook.needs_guess() { outlook.best_guess()? } else { None };
    let risk = guess.map_or(0.0, |cell| outlook.chances[cell]);
    if let Some(cell) = guess {
        outlook.assume_safe(cell);
    }
    let plays = outlook.plays();
    let Some(best) = PlayScores::of(&outlook, &plays).best(&plays) else { return Ok(None) };
    let mut play = Play { risk, ..best.clone() };
    play.opens.sort_by_key(|&cell| Some(cell) != guess);
    Ok(Some(play))
}
