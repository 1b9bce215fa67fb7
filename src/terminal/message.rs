//! What both terminal modes say about a game.

use flagstone_engine::play::{Origin, Round};
use flagstone_engine::rules::State;

use super::session::{Session, Standing};

use crate::text::{daily, gettext, gettext_f, names};

#[derive(Default)]
pub struct Message {
    pub title: String,
    pub detail: String,
}

/// What is being played.
pub fn title(round: &Round) -> String {
    round.record().daily.map_or_else(|| names::category(round.setup()), daily::title)
}

/// How a game ended, if it has.
pub fn result(session: &Session) -> Option<Message> {
    let round = session.round();
    let time: crate::text::Values = &[("time", &names::time(round.duration()))];
    let (title, detail) = match round.state() {
        State::Won => (gettext_f("You won in {time}", time), placing(&round, session.standing())),
        State::Lost => (gettext_f("You lost after {time}", time), session.coach.remark()),
        State::Ready | State::Playing => return None,
    };
    Some(Message { title, detail: detail.unwrap_or_default() })
}

/// What a game counts for, unless that is the high scores.
pub fn stakes(round: &Round) -> Option<String> {
    let record = round.record();
    Some(match (record.daily, record.origin, round.is_practice()) {
        (_, Origin::Daily, false) => gettext("This attempt counts in the calendar"),
        (_, Origin::Daily, true) => gettext("A win with help does not keep the streak"),
        (Some(_), ..) => gettext("Practice: only a first attempt on the day counts"),
        (None, _, true) => gettext("Practice game: it will not enter the high scores"),
        (None, _, false) => return None,
    })
}

/// The result of a first attempt at a daily challenge, to be copied from the terminal.
pub fn shareable(session: &Session) -> Option<String> {
    daily::result(session.standing()?.calendar.as_ref()?, session.round().record().daily?)
}

fn placing(round: &Round, standing: Option<&Standing>) -> Option<String> {
    let standing = standing?;
    if let Some(date) = round.record().daily {
        let calendar = standing.calendar.as_ref().filter(|_| !round.is_practice());
        return calendar
            .map(|calendar| daily::streak(calendar.run_to(date)))
            .or_else(|| stakes(round));
    }
    crate::text::names::placing(standing.placing, round)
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
