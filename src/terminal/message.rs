//! What both terminal modes say about a game.

use flagstone_engine::play::Round;
use flagstone_engine::rules::State;

use super::session::Session;
use crate::store::Placing;
use crate::text::{gettext, gettext_f, names};

#[derive(Default)]
pub struct Message {
    pub title: String,
    pub detail: String,
}

/// What is being played.
pub fn title(round: &Round) -> String {
    names::category(round.setup())
}

/// How a game ended, if it has.
pub fn result(session: &Session) -> Option<Message> {
    let round = session.round();
    let time: crate::text::Values = &[("time", &names::time(round.duration()))];
    let (title, detail) = match round.state() {
        State::Won => (gettext_f("You won in {time}", time), placing(&round, session.placing())),
        State::Lost => (gettext_f("You lost after {time}", time), session.coach.remark()),
        State::Ready | State::Playing => return None,
    };
    Some(Message { title, detail: detail.unwrap_or_default() })
}

fn placing(round: &Round, placing: Option<Placing>) -> Option<String> {
    Some(match placing? {
        Placing::Rank(1) => gettext("A new best time!"),
        Placing::Rank(rank) => gettext_f("Number {rank} in the high scores", &[("rank", &rank)]),
        Placing::Outside => gettext("Not among your ten best times"),
        Placing::TooEasy { bbbv } => gettext_f(
            "Too easy a board to rank: its 3BV is {bbbv}, and {least} is needed",
            &[("bbbv", &bbbv), ("least", &round.setup().least_ranked_bbbv())],
        ),
        Placing::Unranked if round.is_practice() => gettext("Practice games are not ranked"),
        Placing::Unranked => return None,
    })
}

/// A warning, if the probabilities on show are not exact.
pub fn estimates(session: &Session) -> Option<String> {
    session.coach.odds().is_some_and(|odds| !odds.exact).then(|| {
        gettext("These odds are estimates: the position is too tangled to work out in full.")
    })
}

pub fn saved() -> String {
    gettext("The game is saved. “flagstone play” resumes it.")
}
