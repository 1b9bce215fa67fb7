//! What to tell the player of a session just now, and what to offer. Every front end shows this.

use flagstone_engine::generate::NoGuessError;
use flagstone_engine::rules::Shape;
use gtk::prelude::SettingsExt;

use super::page::{Mark, Page};
use super::{
    coaching, counters, daily, drills, gettext, gettext_f, lessons, names, neural, ngettext_f,
    proof, race, result,
};
use crate::session::drills::Plan;
use crate::session::race::RoomAction;
use crate::session::{
    Command, GameState, Lesson, Mode, NewBoard, OddsSource, RaceCommand, Remark, Session,
};
use crate::store::daily::today;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub title: String,
    pub detail: String,
    /// A longer text, for wherever there is room.
    pub instructions: String,
    pub offers: Vec<Offer>,
    /// Names and values, which go with the minor offers.
    pub figures: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub label: String,
    pub choice: Choice,
    pub suggested: bool,
    /// It may wait in a menu.
    pub minor: bool,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Send(Command),
    Show(Destination),
}

/// What a front end may show beside the session. It leaves out the offers of those that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Review,
    Scores,
    Calendar,
    /// The result, on the clipboard.
    SharedResult,
    /// The game that has just ended, in a file.
    SavedReplay,
    /// The review of the clicks that it lost.
    LostClicks,
    /// A ghost's pointer, or no longer.
    GhostPointer,
    CustomBoard,
    RaceResults,
    /// The lessons, at this one or else at where the player has got to.
    Learn(Option<Lesson>),
    /// Other Minesweepers' scores, taken into the history.
    OtherScores,
}

impl Offer {
    pub fn send(label: String, command: Command) -> Self {
        Self { label, choice: Choice::Send(command), suggested: false, minor: false }
    }

    pub fn show(label: String, view: Destination) -> Self {
        Self { label, choice: Choice::Show(view), suggested: false, minor: false }
    }

    pub fn suggested(self) -> Self {
        Self { suggested: true, ..self }
    }

    pub fn sends(&self, test: impl Fn(&Command) -> bool) -> bool {
        matches!(&self.choice, Choice::Send(command) if test(command))
    }

    pub fn minor(self) -> Self {
        Self { minor: true, ..self }
    }
}

/// What is being played.
pub fn title(session: &Session) -> String {
    if let Some(run) = session.drills() {
        return drills::heading(&run).join(" · ");
    }
    match (session.lesson(), session.game().daily()) {
        (Some(lesson), _) => format!("{} · {}", lessons::words(lesson).0, lessons::place(lesson)),
        (_, Some(date)) => daily::title(date),
        _ => names::category(session.game().setup()),
    }
}

/// The cells to point out on the board, and the words that go with them.
pub fn page(session: &Session) -> Option<Page> {
    let game = session.game();
    if game.status().frozen_for > 0 {
        let mut page = Page::new(gettext("A mine freezes you for five seconds."), String::new());
        page.mark(game.struck().last().copied(), Mark::Mine);
        return Some(page);
    }
    let lesson = session.lesson().map(|lesson| lessons::page(session, lesson));
    lesson.or_else(|| drills::page(session)).or_else(|| coaching::page(session))
}

/// `how_to_begin` is the front end's own tip for a board with nothing revealed.
pub fn message(session: &Session, how_to_begin: &str) -> Message {
    let special = racing(session)
        .or_else(|| Some(lessons::message(session, session.lesson()?)))
        .or_else(|| drills::message(session))
        .or_else(|| search(session))
        .or_else(|| coaching::message(session));
    let mut message =
        special.or_else(|| result::message(session)).unwrap_or_else(|| tips(session, how_to_begin));
    if let ms @ 1.. = session.game().status().frozen_for {
        message.title = race::frozen(ms);
    }
    message
}

/// What a game counts for, unless that is the high scores.
pub fn stakes(session: &Session) -> Option<String> {
    Some(match (session.game().daily(), session.is_first_attempt(), session.game().practice()) {
        (_, true, false) => gettext("This attempt counts in the calendar"),
        (_, true, true) => gettext("A win with help does not keep the streak"),
        (Some(_), ..) => gettext("Practice: only a first attempt on the day counts"),
        (None, _, true) => gettext("Practice game: it will not enter the high scores"),
        (None, _, false) => return None,
    })
}

/// What the odds on show are, unless they are exact.
pub fn odds_note(session: &Session) -> Option<String> {
    match session.overlay().source()? {
        OddsSource::Network => Some(neural::overlay_key()),
        OddsSource::Solver => (!session.overlay().odds()?.analysis.counted).then(|| {
            gettext("These odds are estimates: the position is too tangled to work out in full.")
        }),
    }
}

/// The result of a first attempt at a daily challenge, to be passed on.
pub fn shareable(session: &Session) -> Option<String> {
    let date = session
        .game()
        .daily()
        .filter(|_| session.is_first_attempt() && session.game().state().is_over())?;
    daily::result(&session.calendar(), date)
}

fn remark(session: &Session) -> Option<String> {
    match session.remark()? {
        Remark::Ended(_) => None,
        Remark::Hardest(technique) => Some(gettext_f(
            "No guess is needed. Hardest step: {technique}",
            &[("technique", &proof::technique(technique))],
        )),
    }
}

fn range((least, most): (u32, u32)) -> String {
    match most {
        u32::MAX => gettext_f("3BV of {least} or more", &[("least", &least)]),
        _ => gettext_f("3BV from {least} to {most}", &[("least", &least), ("most", &most)]),
    }
}

fn tips(session: &Session, how_to_begin: &str) -> Message {
    let status = session.game().status();
    let shelved = session.shelved().filter(|_| status.state == GameState::Ready);
    let tip = match (status.state, shelved) {
        (GameState::Ready, _) if status.start.is_some() => {
            Some(gettext("Begin with the marked cell."))
        }
        (_, Some(Mode::Daily)) => Some(gettext("The challenge can be continued from the calendar")),
        (_, Some(_)) => Some(gettext("Game in progress abandoned")),
        (GameState::Ready, None) => Some(how_to_begin.to_owned()),
        _ => odds_note(session).or_else(|| remark(session)),
    };
    let undo = shelved.map(|_| Offer::send(gettext("Undo"), Command::Undo));
    let is_calm = undo.is_none() || session.mode() == Mode::Daily;
    let (note, offer) = if is_calm && status.state == GameState::Ready {
        suggestion(session)
    } else {
        (None, None)
    };
    let aim = session.par().map(counters::par).or_else(|| session.bbbv_range().map(range));
    let detail = tip
        .into_iter()
        .chain(stakes(session))
        .chain(aim)
        .chain(note)
        .collect::<Vec<_>>()
        .join("\n");
    Message { detail, offers: undo.into_iter().chain(offer).collect(), ..Message::default() }
}

/// The one thing, if any, to suggest beside a board that is not begun.
fn suggestion(session: &Session) -> (Option<String>, Option<Offer>) {
    if let Some(lesson) = session.due_lesson() {
        let label = match lesson.shape() {
            Shape::Square => gettext("How to Play"),
            Shape::Hex => gettext("Learn Hexagons First"),
            Shape::Cube => gettext("Learn the Cube First"),
        };
        return (None, Some(Offer::show(label, Destination::Learn(Some(lesson)))));
    }
    if session.mode() == Mode::Free && session.store().has_due_drills() {
        let set = Plan::Mixed(session.usual().grid().shape()).into();
        return (
            Some(gettext("What you missed is due again")),
            Some(Offer::send(gettext("Two-Minute Drill"), Command::Drill(set))),
        );
    }
    let Some(streak) = session.waiting_challenge().filter(|_| session.mode() == Mode::Free) else {
        return (None, None);
    };
    let waiting = gettext("Today’s challenge is waiting");
    let note = if streak > 0 { format!("{waiting} · {}", daily::streak(streak)) } else { waiting };
    (
        Some(note),
        Some(Offer::send(gettext("Daily Challenge"), Command::Start(NewBoard::Daily(today())))),
    )
}

/// The search for a board that needs no guess, while it runs and if it fails.
fn search(session: &Session) -> Option<Message> {
    let (title, detail, offer) = match session.no_board() {
        _ if session.game().waiting() && session.game().state() == GameState::Ready => {
            let cancel = Offer::send(gettext("Cancel"), Command::Dismiss);
            match session.bbbv_range() {
                Some(wanted) => (gettext("Looking for a board…"), range(wanted), cancel),
                None => {
                    (gettext("Looking for a board that needs no guess…"), String::new(), cancel)
                }
            }
        }
        None => return None,
        Some(NoGuessError::Bbbv { nearest }) => (
            gettext("No board in this range of 3BV was found"),
            gettext_f("The nearest had a 3BV of {bbbv}.", &[("bbbv", &nearest)]),
            Offer::send(gettext("Any 3BV"), Command::NearestBoard).suggested(),
        ),
        Some(NoGuessError::Logic { asked, instead }) => {
            let label = match instead {
                Some(logic) => {
                    gettext_f("Play {difficulty}", &[("difficulty", &names::logic(logic).0)])
                }
                None => gettext("Any Difficulty"),
            };
            (
                gettext_f("Not to be had: {difficulty}", &[("difficulty", &names::logic(asked).0)]),
                gettext("With this size and so many mines, none was found from that first cell."),
                Offer::send(label, Command::NearestBoard).suggested(),
            )
        }
        Some(NoGuessError::TooDense { fewer }) => {
            let offer = match fewer {
                // On a very thin board even one mine can need a guess.
                0 => Offer::show(gettext("Change the Board"), Destination::CustomBoard),
                n => Offer::send(
                    ngettext_f("Use {n} Mine", "Use {n} Mines", n, &[]),
                    Command::NearestBoard,
                ),
            };
            (
                gettext("Too many mines"),
                gettext("No board this dense was found that needs no guess."),
                offer.suggested(),
            )
        }
    };
    Some(Message { title, detail, offers: vec![offer], ..Message::default() })
}

fn racing(session: &Session) -> Option<Message> {
    let race = session.begun_race()?;
    let title = match race.countdown() {
        Some(_) => Some(gettext("Get ready…")),
        None => race::outcome(&race.view()),
    };
    let mut offers = vec![Offer::send(gettext("Leave"), Command::Leave)];
    offers.extend(
        session
            .game()
            .state()
            .is_over()
            .then(|| Offer::show(gettext("Results"), Destination::RaceResults)),
    );
    if race.is_ghostly() && !session.game().state().is_over() {
        let is_on = session.store().settings.boolean("ghost-pointer");
        let label = if is_on { gettext("Hide Its Pointer") } else { gettext("Show Its Pointer") };
        offers.push(Offer::show(label, Destination::GhostPointer));
    }
    offers.extend(race.next_step().map(|step| Offer {
        suggested: step == RoomAction::Rematch,
        ..Offer::send(race::step(step), Command::Race(RaceCommand::Step))
    }));
    let mut detail = race::news(&race);
    if (detail.is_empty() || race.is_ghostly() && race.is_decided())
        && let Some(rival) = race::rival(&race.view())
    {
        detail = format!("{rival}\n{detail}").trim_end().to_owned();
    }
    Some(Message { title: title.unwrap_or_default(), detail, offers, ..Message::default() })
}
