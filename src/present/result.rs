//! What is said when a game is over: the time and one next step, with the rest a click away.

use flagstone_engine::counters::Figures;

use super::message::{Choice, Destination, GameOutcome, Message, Offer};
use super::{Values, clicks, coaching, gettext, gettext_f, history, names};
use crate::activity::drill::{DrillCommand, DrillPlan};
use crate::session::{Command, GameState, Remark, Session};
use crate::store::Placing;

/// What an activity has to say of a win.
pub struct WinNotes {
    pub is_new_best: bool,
    /// Its place in the high scores.
    pub rank: Option<usize>,
    /// Where the win stands.
    pub standing: Option<String>,
    /// What comes next.
    pub outlook: Option<String>,
    /// The button that goes with the outlook.
    pub offer: Option<Offer>,
    /// The way to where such results are kept.
    pub results: Offer,
}

impl WinNotes {
    /// Only a win's place in the high scores.
    pub fn ranked(session: &Session, placing: Placing) -> Self {
        let status = session.game().status();
        Self {
            is_new_best: false,
            rank: if let Placing::Rank(rank) = placing { Some(rank) } else { None },
            standing: if status.by_computer {
                None
            } else {
                names::placing(placing, status.practice)
            },
            outlook: None,
            offer: None,
            results: Offer::show(gettext("High Scores"), Destination::Scores),
        }
    }
}

/// What an activity adds to the offers after a loss.
#[derive(Default)]
pub struct LossOffers {
    /// It comes before Undo, and leads unless there is a proof to show.
    pub before_undo: Option<Offer>,
    pub last: Option<Offer>,
}

pub fn share_offer() -> Offer {
    Offer::show(gettext("Copy Result"), Destination::SharedResult)
}

pub fn won(session: &Session, mut notes: WinNotes) -> Message {
    let game = session.game();
    let status = game.status();
    let time: Values = &[("time", &names::duration(status.elapsed))];
    let title = if status.by_computer {
        gettext_f("The computer won in {time}", time)
    } else if status.helped {
        gettext_f("You won with help in {time}", time)
    } else if notes.is_new_best {
        gettext_f("A new best: {time}!", time)
    } else {
        gettext_f("You won in {time}", time)
    };
    // For a player who counts, the clicks take the place of the outlook.
    if let (Some(par), Some(played)) = (session.table().counters().par(), final_figures(session))
        && !status.by_computer
        && !game.marks().aided
    {
        let clicks = played.clicks.total() as usize;
        let has_lost_clicks = par.proven && clicks > par.clicks;
        notes.outlook = Some(clicks::against_par(clicks, par));
        notes.offer =
            has_lost_clicks.then(|| Offer::show(gettext("Show Where"), Destination::LostClicks));
    }
    let lines: Vec<String> = [notes.standing, notes.outlook].into_iter().flatten().collect();
    let offers = notes.offer.into_iter().chain([notes.results]).collect();
    let mut message = Message::new(title, lines.join("\n"), offers);
    message.outcome = Some(GameOutcome::Won { rank: notes.rank, is_new_best: notes.is_new_best });
    with_usual_ending(session, message, Vec::new())
}

pub fn lost(session: &Session, added: LossOffers) -> Message {
    let game = session.game();
    let (title, detail) = match coaching::loss(session) {
        // Its words are of a picture that the mines would hide.
        Some(page) if game.shows_mines() => (page.title, String::new()),
        Some(page) => (page.title, page.detail),
        None => (coaching::you_lost(session), String::new()),
    };
    let mines_label =
        if game.shows_mines() { gettext("Hide the Mines") } else { gettext("Show All Mines") };
    let mut minor = vec![Offer::send(gettext("Show Why"), Command::NextStep)];
    minor.extend(added.before_undo);
    minor.push(Offer::send(gettext("Undo and Continue"), Command::Undo));
    minor.push(Offer::send(mines_label, Command::ToggleMines));
    minor.extend(added.last);
    minor.push(Offer::show(gettext("High Scores"), Destination::Scores));

    minor.retain(|offer| offer.is_allowed(session));

    let mut offers: Vec<Offer> = minor.drain(..minor.len().min(1)).collect();
    if let Some((subject, moment)) = session.table().remarks().loss().and_then(|loss| loss.missed) {
        let plan = DrillPlan::One(subject, Some((game.id(), moment)));
        offers.push(Offer::send(gettext("Drill It"), DrillCommand::Start(plan.into())));
    }
    let mut message = Message::new(title, detail, offers);
    message.outcome = Some(GameOutcome::Lost);
    with_usual_ending(session, message, minor)
}

/// A finished game in a few lines, to be passed on.
pub fn to_share(session: &Session) -> Option<String> {
    let played = final_figures(session)?;
    let game = session.game();
    let mut heading = vec![gettext("Flagstone"), names::category(game.setup())];
    if game.practice() {
        heading.push(gettext("practice"));
    }
    heading.extend(names::marks(game.marks()));

    let time: Values = &[("time", &names::time(played.ms))];
    let outcome = match game.state() {
        GameState::Won => gettext_f("Won in {time}", time),
        _ => gettext_f("Lost after {time}", time),
    };
    let mut figures = vec![outcome, bbbv(played)];
    if let Some(speed) = played.bbbv_per_second() {
        figures.push(history::speed(speed));
    }
    if let Some(efficiency) = played.efficiency() {
        figures.push(format!("IOE {}", names::decimal(efficiency, 3)));
    }
    Some(format!("{}\n{}", heading.join(" · "), figures.join(" · ")))
}

/// Adds the offers and the figures that every result has.
fn with_usual_ending(session: &Session, mut message: Message, mut minor: Vec<Offer>) -> Message {
    minor.extend([
        Offer::show(gettext("Review"), Destination::Review),
        Offer::send(gettext("Retry"), Command::Retry),
        Offer::show(gettext("Save Replay…"), Destination::SavedReplay),
    ]);
    let shares = |offer: &Offer| matches!(offer.choice, Choice::Show(Destination::SharedResult));
    if !message.offers.iter().chain(&minor).any(shares) {
        minor.push(share_offer());
    }
    message.offers.push(Offer::send(gettext("New Game"), Command::NewGame).suggested());
    message.offers.extend(minor.into_iter().map(Offer::minor));
    message.offers.retain(|offer| offer.is_allowed(session));
    if let Some(played) = final_figures(session) {
        message.figures = named_figures(played);
        if session.table().counters().is_on() {
            message.plain_title = Some(message.title.clone());
            message.title = format!("{} · {}", message.title, bbbv(played));
        }
    }
    message
}

/// The figures of the game that has ended, once they have been worked out.
fn final_figures(session: &Session) -> Option<Figures> {
    match session.table().remarks().remark()? {
        Remark::Ended(figures) => Some(figures),
        Remark::Hardest(_) => None,
    }
}

/// “3BV 145”, or “3BV 45/145” short of a win.
fn bbbv(figures: Figures) -> String {
    gettext_f("3BV {bbbv}", &[("bbbv", &history::bbbv(figures))])
}

/// Each figure, with a plain word for what it is.
fn named_figures(figures: Figures) -> Vec<(String, String)> {
    let mut named = vec![
        (gettext("Exact time"), names::time(figures.ms)),
        (gettext("Clicks that the board needs (3BV)"), history::bbbv(figures)),
    ];
    if let Some(speed) = figures.bbbv_per_second() {
        named.push((gettext("Speed: needed clicks a second (3BV/s)"), names::decimal(speed, 2)));
    }
    if let Some(share) = figures.efficiency() {
        named.push((gettext("Efficiency: needed clicks against yours"), names::percent(share)));
    }
    named
}
