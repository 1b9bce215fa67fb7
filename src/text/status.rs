//! What to tell the player of a session just now, and what to offer. Every front end shows this.

use super::page::{Mark, Page};
use super::{
    Values, coaching, daily, gettext, gettext_f, lessons, names, neural, ngettext_f, proof, race,
};
use crate::session::race::Step;
use crate::session::{
    Command, GameState, Lesson, Mode, NewBoard, OddsSource, RaceCommand, Remark, Session,
};
use crate::store::Placing;
use crate::store::daily::Outcome;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub title: String,
    pub detail: String,
    /// A longer text, for wherever there is room.
    pub instructions: String,
    pub offers: Vec<Offer>,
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
    Show(View),
}

/// What a front end may show beside the session. It leaves out the offers of those that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Review,
    Scores,
    Calendar,
    /// A daily attempt's result, on the clipboard.
    SharedResult,
    CustomBoard,
    RaceResults,
    HowToPlay,
}

impl Offer {
    pub fn send(label: String, command: Command) -> Self {
        Self { label, choice: Choice::Send(command), suggested: false, minor: false }
    }

    pub fn show(label: String, view: View) -> Self {
        Self { label, choice: Choice::Show(view), suggested: false, minor: false }
    }

    pub fn suggested(self) -> Self {
        Self { suggested: true, ..self }
    }

    pub fn minor(self) -> Self {
        Self { minor: true, ..self }
    }
}

/// What is being played.
pub fn title(session: &Session) -> String {
    match (session.lesson(), session.game().daily()) {
        (Some(lesson), _) => format!("{} · {}", lessons::title(lesson), lessons::place(lesson)),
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
    let lesson = session.lesson().map(|lesson| lessons::page(lesson, game));
    lesson.or_else(|| coaching::page(session))
}

/// `how_to_begin` is the front end's own tip for a board with nothing revealed.
pub fn message(session: &Session, how_to_begin: &str) -> Message {
    let special = racing(session)
        .or_else(|| Some(lesson(session, session.lesson()?)))
        .or_else(|| search(session))
        .or_else(|| coaching::message(session));
    special.or_else(|| result(session)).unwrap_or_else(|| tips(session, how_to_begin))
}

/// How a game ended, if it has.
pub fn result(session: &Session) -> Option<Message> {
    let game = session.game();
    let time: Values = &[("time", &names::time(game.elapsed()))];
    let review = Offer::show(gettext("Review"), View::Review);
    let retry = Offer::send(gettext("Retry"), Command::Retry);
    let new = Offer::send(gettext("New Game"), Command::NewGame);
    let share = Offer::show(gettext("Copy Result"), View::SharedResult);
    let (title, detail, offers) = match (game.state(), game.daily()) {
        (GameState::Ready | GameState::Playing, _) => return None,
        (GameState::Lost, _) => {
            let undo = Offer::send(gettext("Undo and Continue"), Command::Undo);
            let Page { title, detail, .. } = coaching::loss(session).unwrap_or_else(|| {
                Page::new(gettext_f("You lost after {time}", time), String::new())
            });
            let why = Offer::send(gettext("Show Why"), Command::NextStep);
            let mines = match game.shows_mines() {
                true => Offer::send(gettext("Hide the Mines"), Command::ToggleMines),
                false => Offer::send(gettext("Show All Mines"), Command::ToggleMines),
            };
            let others = [mines, review, retry]
                .into_iter()
                .chain(session.is_first_attempt().then_some(share));
            let offers = session
                .allows(&Command::NextStep)
                .then_some(why)
                .into_iter()
                .chain([undo, new.suggested()]);
            // Its words are of a picture that the mines would hide.
            let detail = (!game.shows_mines()).then_some(detail);
            (title, detail, offers.chain(others.map(Offer::minor)).collect())
        }
        (GameState::Won, Some(date)) if session.is_first_attempt() => {
            let calendar = session.calendar();
            let won = calendar.get(date).is_some_and(|first| first.outcome == Outcome::Won);
            let detail =
                if won { Some(daily::streak(calendar.run_to(date))) } else { stakes(session) };
            let offers = vec![
                Offer::show(gettext("Calendar"), View::Calendar),
                review,
                new,
                share.suggested(),
            ];
            (gettext_f("You won in {time}", time), detail, offers)
        }
        (GameState::Won, daily) => {
            let placing = session
                .placing()
                .filter(|won| won.0 == game.id())
                .map_or(Placing::Unranked, |won| won.1);
            let scores = matches!(placing, Placing::Rank(_))
                .then(|| Offer::show(gettext("Scores"), View::Scores));
            let detail = daily.map_or_else(
                || names::placing(placing, game.setup(), game.practice()),
                |_| stakes(session),
            );
            (
                gettext_f("You won in {time}", time),
                detail,
                scores.into_iter().chain([review, retry, new.suggested()]).collect(),
            )
        }
    };
    Some(Message { title, detail: detail.unwrap_or_default(), offers, ..Message::default() })
}

/// A finished game's speed and efficiency.
pub fn figures(session: &Session) -> Option<String> {
    let Remark::Ended(figures) = session.remark()? else { return None };
    names::figures(figures).filter(|_| session.mode() != Mode::Lesson)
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
        OddsSource::Solver => (!session.overlay().odds()?.analysis.exact).then(|| {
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
    let detail = tip.into_iter().chain(stakes(session)).collect::<Vec<_>>().join("\n");
    let offers = shelved.map(|_| Offer::send(gettext("Undo"), Command::Undo)).into_iter().collect();
    Message { detail, offers, ..Message::default() }
}

/// The search for a board that needs no guess, while it runs and if it fails.
fn search(session: &Session) -> Option<Message> {
    let (title, detail, offer) = match session.fewer_mines() {
        _ if session.game().waiting() && session.game().state() == GameState::Ready => {
            let cancel = Offer::send(gettext("Cancel"), Command::Dismiss);
            (gettext("Looking for a board that needs no guess…"), String::new(), cancel)
        }
        fewer => {
            let offer = match fewer? {
                // On a very thin board even one mine can need a guess.
                0 => Offer::show(gettext("Change the Board"), View::CustomBoard),
                n => Offer::send(
                    ngettext_f("Use {n} Mine", "Use {n} Mines", n, &[]),
                    Command::FewerMines,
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

fn lesson(session: &Session, lesson: Lesson) -> Message {
    let go = |label, lesson| Offer::send(label, Command::Start(NewBoard::Lesson(lesson)));
    let onward = |label| {
        lesson
            .step(1)
            .map_or_else(|| Offer::send(gettext("Done"), Command::Leave), |next| go(label, next))
    };
    let (title, offer) = match session.game().state() {
        GameState::Lost => {
            (gettext("That was a mine"), go(gettext("Try Again"), lesson).suggested())
        }
        _ if lesson.is_done(&session.game().position()) => {
            (gettext("Well done!"), onward(gettext("Next")).suggested())
        }
        _ => (String::new(), onward(gettext("Skip"))),
    };
    let last_word = lesson
        .step(1)
        .is_none()
        .then(|| gettext("When you are stuck in a game, the light bulb gives a hint."));
    let back = lesson.step(-1).map(|earlier| go(gettext("Back"), earlier));
    let offers = back.into_iter().chain([offer]).collect();
    let told = lessons::page(lesson, session.game()).detail;
    let wasted =
        session.wasted().and_then(|it| super::wasted::page(it, &session.game().position()));
    let detail = match title.is_empty() {
        true => wasted.map(|page| page.detail).or(last_word),
        false => Some(told).filter(|told| !told.is_empty()).or(last_word),
    };
    Message {
        title,
        detail: detail.unwrap_or_default(),
        instructions: lessons::text(lesson),
        offers,
    }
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
            .then(|| Offer::show(gettext("Results"), View::RaceResults)),
    );
    offers.extend(race.next_step().map(|step| Offer {
        suggested: step == Step::Rematch,
        ..Offer::send(race::step(step), Command::Race(RaceCommand::Step))
    }));
    let detail = Some(race::news(&race))
        .filter(|news| !news.is_empty())
        .or_else(|| race::rival(&race.view()));
    Some(Message {
        title: title.unwrap_or_default(),
        detail: detail.unwrap_or_default(),
        offers,
        ..Message::default()
    })
}
