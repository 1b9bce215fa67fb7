//! What is said when a game is over: one line and a few next steps, with the rest a click away.

use std::mem;

use flagstone_engine::counters::Figures;

use super::message::{Choice, Destination, GameOutcome, Message, Offer};
use super::voice::{self, Voice};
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

pub fn share_offer() -> Offer {
    Offer::show(gettext("Copy Result"), Destination::SharedResult)
}

pub fn won(session: &Session, mut notes: WinNotes) -> Message {
    let game = session.game();
    let status = game.status();
    let voice = Voice::of(session);
    let time: Values = &[("time", &voice.time(status.elapsed))];
    let title = if status.by_computer {
        gettext_f("The computer won in {time}", time)
    } else if status.helped {
        gettext_f("You won with help in {time}", time)
    } else if notes.is_new_best {
        gettext_f("A new best: {time}!", time)
    } else {
        gettext_f("You won in {time}", time)
    };
    let mut message = Message::new(title, String::new(), Vec::new());
    if voice == Voice::Expert && !status.by_computer {
        let figures = speed_line(status.elapsed, final_figures(session));
        message.plain_title = Some(mem::replace(&mut message.title, figures));
        replace_outlook_with_clicks(session, &mut notes);
    }
    let lines: Vec<String> = [notes.standing, notes.outlook].into_iter().flatten().collect();
    message.detail = lines.join("\n");
    message.offers.extend(notes.offer.into_iter().chain([notes.results]));
    message.outcome = Some(GameOutcome::Won { rank: notes.rank, is_new_best: notes.is_new_best });
    with_usual_ending(session, message, Vec::new())
}

/// “65.44 · 3.06 3BV/s · 106%”, or just the time until the figures have been worked out.
fn speed_line(ms: u32, figures: Option<Figures>) -> String {
    let mut parts = vec![voice::hundredths(ms)];
    if let Some(figures) = figures {
        parts.extend(figures.bbbv_per_second().map(history::speed));
        if let Some(efficiency) = figures.efficiency() {
            parts.push(gettext_f("{percent}%", &[("percent", &(efficiency * 100.0).round())]));
        }
    }
    parts.join(" · ")
}

/// An expert needs no next goal, but may be counting clicks.
fn replace_outlook_with_clicks(session: &Session, notes: &mut WinNotes) {
    notes.outlook = None;
    notes.offer.take_if(|offer| matches!(offer.choice, Choice::Send(_)));
    if let (Some(par), Some(played)) = (session.table().counters().par(), final_figures(session))
        && !session.game().marks().aided
    {
        let clicks = played.clicks.total() as usize;
        notes.outlook = Some(clicks::against_par(clicks, par));
        if par.proven && clicks > par.clicks {
            notes.offer = Some(Offer::show(gettext("Show Where"), Destination::LostClicks));
        }
    }
}

/// `added` is the activity's own offer, which leads the menu.
pub fn lost(session: &Session, added: Option<Offer>) -> Message {
    let game = session.game();
    // The words of a loss are of a picture that the other mines would hide.
    let mut message = match coaching::loss(session) {
        Some(page) if !game.shows_mines() => Message::new(page.title, page.detail, Vec::new()),
        _ => Message::new(gettext("You hit a mine."), String::new(), Vec::new()),
    };
    message.outcome = Some(GameOutcome::Lost);
    if Voice::of(session) == Voice::Expert
        && let Some(played) = final_figures(session)
    {
        let figures = format!("{} · {}", voice::hundredths(played.ms), bbbv(played));
        message.detail = format!("{}\n{figures}", message.detail).trim_start().to_owned();
    }

    message.offers = vec![Offer::why(), Offer::send(gettext("Undo and Continue"), Command::Undo)];
    let mut minor: Vec<Offer> = added.into_iter().collect();
    if let Some((subject, moment)) = session.table().remarks().loss().and_then(|loss| loss.missed) {
        let plan = DrillPlan::One(subject, Some((game.id(), moment)));
        minor.push(Offer::send(gettext("Practise This"), DrillCommand::Start(plan.into())));
    }
    let mines_label =
        if game.shows_mines() { gettext("Hide the Mines") } else { gettext("Show All Mines") };
    minor.push(Offer::send(mines_label, Command::ToggleMines));
    minor.push(Offer::show(gettext("High Scores"), Destination::Scores));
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

    let voice = Voice::of(session);
    let time = if voice == Voice::Expert { names::time(played.ms) } else { voice.time(played.ms) };
    let time: Values = &[("time", &time)];
    let outcome = match game.state() {
        GameState::Won => gettext_f("Won in {time}", time),
        _ => gettext_f("Lost after {time}", time),
    };
    let mut figures = vec![outcome];
    if voice == Voice::Expert {
        figures.push(bbbv(played));
        figures.extend(played.bbbv_per_second().map(history::speed));
        figures.extend(played.efficiency().map(|ioe| format!("IOE {}", names::decimal(ioe, 3))));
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
    if Voice::of(session) == Voice::Expert
        && let Some(played) = final_figures(session)
    {
        message.figures = named_figures(played);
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
