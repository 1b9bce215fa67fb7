//! What is said when a game is over: the time and one next step, with the rest a click away.

use flagstone_coach::review::Cause;
use flagstone_engine::formats::Figures;
use flagstone_engine::rules::Luck;

use super::page::Page;
use super::status::{Choice, Destination, Message, Offer, stakes};
use super::{Values, clicks, coaching, daily, gettext, gettext_f, history, names};
use crate::session::{Command, GameState, Goal, Mode, NewBoard, Remark, Session};
use crate::store::Placing;
use crate::store::daily::AttemptState;

/// `None` until the game is over.
pub fn message(session: &Session) -> Option<Message> {
    let (mut message, mut minor) = match session.game().state() {
        GameState::Ready | GameState::Playing => return None,
        GameState::Lost => lost(session),
        GameState::Won => won(session),
    };
    minor.extend([
        Offer::show(gettext("Review"), Destination::Review),
        Offer::send(gettext("Retry"), Command::Retry),
        Offer::show(gettext("Save Replay…"), Destination::SavedReplay),
    ]);
    let is_shared = |offer: &Offer| matches!(offer.choice, Choice::Show(Destination::SharedResult));
    if !message.offers.iter().chain(&minor).any(is_shared) {
        minor.push(share());
    }
    message.offers.push(Offer::send(gettext("New Game"), Command::NewGame).suggested());
    message.offers.extend(minor.into_iter().map(Offer::minor));
    if let Some(Remark::Ended(played)) = session.remark() {
        message.figures = figures(played);
        if session.is_counting() {
            message.title = format!("{} · {}", message.title, bbbv(played));
        }
    }
    Some(message)
}

/// “3BV 145”, or “3BV 45/145” short of a win.
fn bbbv(figures: Figures) -> String {
    gettext_f("3BV {bbbv}", &[("bbbv", &history::bbbv(figures))])
}

/// A finished game in a few lines, to be passed on.
pub fn to_share(session: &Session) -> Option<String> {
    let (Remark::Ended(played), game) = (session.remark()?, session.game()) else { return None };
    let time: Values = &[("time", &names::time(played.ms))];
    let outcome = match game.state() {
        GameState::Won => gettext_f("Won in {time}", time),
        _ => gettext_f("Lost after {time}", time),
    };
    let efficiency = played.efficiency().map(|share| format!("IOE {}", names::decimal(share, 3)));
    let figures = [
        Some(outcome),
        Some(bbbv(played)),
        played.bbbv_per_second().map(history::speed),
        efficiency,
    ];
    let remarks =
        game.practice().then(|| gettext("practice")).into_iter().chain(names::marks(game.marks()));
    let heading = [gettext("Flagstone"), names::category(game.setup())].into_iter().chain(remarks);
    Some(
        [Vec::from_iter(heading), figures.into_iter().flatten().collect()]
            .map(|line| line.join(" · "))
            .join("\n"),
    )
}

fn share() -> Offer {
    Offer::show(gettext("Copy Result"), Destination::SharedResult)
}

/// The message with its offers, and the minor offers.
fn lost(session: &Session) -> (Message, Vec<Offer>) {
    let game = session.game();
    let Page { title, detail, .. } = coaching::loss(session)
        .unwrap_or_else(|| Page::new(coaching::you_lost(session), String::new()));
    let unlucky = session.loss().is_some_and(|loss| loss.judged.cause() == Some(Cause::BadLuck))
        && session.mode() == Mode::Free
        && game.setup().luck() == Luck::Random;
    let mines =
        if game.shows_mines() { gettext("Hide the Mines") } else { gettext("Show All Mines") };
    let offers = [
        session
            .allows(&Command::NextStep)
            .then(|| Offer::send(gettext("Show Why"), Command::NextStep)),
        unlucky.then(|| Offer::send(gettext("Play Without Luck"), Command::Luck(Luck::NoGuess))),
        Some(Offer::send(gettext("Undo and Continue"), Command::Undo)),
        Some(Offer::send(mines, Command::ToggleMines)),
        session.is_first_attempt().then(share),
    ];
    let mut offers = offers.into_iter().flatten();
    let drill = session
        .loss_drills()
        .map(|plan| Offer::send(gettext("Drill It"), Command::Drill(plan.into())));
    // Its words are of a picture that the mines would hide.
    let detail = if game.shows_mines() { String::new() } else { detail };
    (
        Message {
            title,
            detail,
            offers: offers.next().into_iter().chain(drill).collect(),
            ..Message::default()
        },
        offers.collect(),
    )
}

fn won(session: &Session) -> (Message, Vec<Offer>) {
    let (game, status) = (session.game(), session.game().status());
    let time: Values = &[("time", &names::duration(status.elapsed))];
    let placing = session.placing().filter(|won| won.0 == game.id()).map(|won| won.1);
    let title = if status.by_computer {
        gettext_f("The computer won in {time}", time)
    } else if status.helped {
        gettext_f("You won with help in {time}", time)
    } else if session.is_new_best() {
        gettext_f("A new best: {time}!", time)
    } else {
        gettext_f("You won in {time}", time)
    };
    let (lines, offer, minor) = match game.daily() {
        Some(date) if session.is_first_attempt() => {
            let calendar = session.calendar();
            let kept = calendar.get(date).is_some_and(|first| first.outcome == AttemptState::Won);
            let standing =
                if kept { Some(daily::streak(calendar.run_to(date))) } else { stakes(session) };
            let tomorrow = date
                .tomorrow()
                .ok()
                .map(|next| gettext_f("Tomorrow: {kind}", &[("kind", &daily::kind(next))]));
            (
                [standing, tomorrow],
                Some(share()),
                Offer::show(gettext("Calendar"), Destination::Calendar),
            )
        }
        Some(_) => {
            ([stakes(session), None], None, Offer::show(gettext("Calendar"), Destination::Calendar))
        }
        None => {
            let goal = session.goal().filter(|&goal| goal != Goal::Unaided || status.helped);
            let standing = match (placing, session.best()) {
                (Some(Placing::Rank(1)), Some(best)) if !session.is_new_best() => Some(gettext_f(
                    "First in the high scores. Your best is still {time}",
                    &[("time", &names::duration(best.ms))],
                )),
                _ => names::placing(placing.unwrap_or(Placing::Unranked), status.practice),
            };
            let offer = match goal {
                Some(Goal::Board(setup)) => {
                    Some(Offer::send(gettext("Try It"), Command::Start(NewBoard::Fresh(setup))))
                }
                _ => None,
            };
            (
                [standing.filter(|_| !status.by_computer), goal.map(aim)],
                offer,
                Offer::show(gettext("Scores"), Destination::Scores),
            )
        }
    };
    // For a player who counts, the clicks take the place of the next goal.
    let (lines, offer) = match (
        session.par().filter(|_| !status.by_computer && !game.marks().aided),
        session.remark(),
        lines,
    ) {
        (Some(par), Some(Remark::Ended(played)), [standing, _]) => {
            let clicks = played.clicks.total() as usize;
            let has_lost = par.proven && clicks > par.clicks;
            let show =
                has_lost.then(|| Offer::show(gettext("Show Where"), Destination::LostClicks));
            ([standing, Some(clicks::against_par(clicks, par))], show)
        }
        (.., lines) => (lines, offer),
    };
    let detail = Vec::from_iter(lines.into_iter().flatten()).join("\n");
    (Message { title, detail, offers: Vec::from_iter(offer), ..Message::default() }, vec![minor])
}

fn aim(goal: Goal) -> String {
    match goal {
        Goal::Unaided => gettext("Next goal: a win with no help"),
        Goal::Board(setup) => {
            gettext_f("Next goal: a first win on {board}", &[("board", &names::category(setup))])
        }
        Goal::Time(ms) => gettext_f("Next goal: under {time}", &[("time", &names::duration(ms))]),
    }
}

/// Each with a plain word for what it is.
fn figures(figures: Figures) -> Vec<(String, String)> {
    let speed = figures
        .bbbv_per_second()
        .map(|speed| (gettext("Speed: needed clicks a second (3BV/s)"), names::decimal(speed, 2)));
    let efficiency = figures
        .efficiency()
        .map(|share| (gettext("Efficiency: needed clicks against yours"), names::percent(share)));
    let exact = [
        (gettext("Exact time"), names::time(figures.ms)),
        (gettext("Clicks that the board needs (3BV)"), history::bbbv(figures)),
    ];
    exact.into_iter().chain(speed).chain(efficiency).collect()
}
