//! The life of rounds in a terminal: dealt, saved, shelved, finished or given up.

use std::cell::Ref;
use std::rc::Rc;

use anyhow::Result;
use flagstone_engine::play::{Aid, Device, GameId, Input, Options, Origin, Round};
use flagstone_engine::rules::{Action, Setup, State};
use gtk::{gio, glib};

use super::coach::Coach;
use super::complain;
use super::demo::Demo;
use super::later::Later;
use crate::live::clock;
use crate::live::game::Game;
use crate::live::race::Race;
use crate::store::daily::{Calendar, dealt_as_first, today, waiting};
use crate::store::{self, Deal, Library, Placing, Troubles, settings};

/// Where a finished game stands.
pub struct Standing {
    pub placing: Placing,
    /// The calendar, if the game was a first attempt at a daily challenge.
    pub calendar: Option<Calendar>,
}

/// A game is saved whenever any of this changes.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    id: GameId,
    state: State,
    moves: u32,
    paused: bool,
    practice: bool,
    second: u32,
}

pub struct Session {
    pub library: Rc<Library>,
    pub game: Game,
    pub coach: Coach,
    pub race: Option<Rc<Race>>,
    troubles: Troubles,
    /// A script's game: practice that neither reads the preferences nor leaves a saved game.
    piped: bool,
    options: Options,
    stamp: Option<Stamp>,
    next: Later<Option<Round>>,
    standing: Later<Standing>,
    /// The latest board that was not a daily challenge, whose odd size nobody wants again.
    usual: Setup,
    /// A game that was left in mid-play. It can be had back until the next one begins.
    shelved: Option<Round>,
}

impl Session {
    pub fn open(deal: Option<Deal>, piped: bool) -> Result<Self> {
        let (library, troubles) = Library::open()?;
        let round = first_round(&library, deal, piped)?;
        library.recover();
let mut session = Self {
            options: if piped { Options::default() } else { settings::options(&library.settings) },
            library,
            game: Game::default(),
            coach: Coach::default(),
            race: None,
            troubles,
            piped,
            stamp: None,
            next: Later::default(),
            standing: Later::default(),
            usual: Setup::default(),
            shelved: None,
        };
        session.play(round);
        Ok(session)
    }

    pub fn round(&self) -> Ref<'_, Round> {
        self.game.round()
    }

    pub fn is_piped(&self) -> bool {
        self.piped
    }

    /// Takes an input that happened at a time on [`clock`].
    pub fn submit(&mut self, time: i64, input: Input) {
        if matches!(self.round().intent(input), Some((Action::Reveal, _))) {
            self.check_attempt();
        }
        self.game.submit(time, input);
        self.update();
    }

    /// A daily challenge turns practice if, while it waited for its first reveal, midnight has
    /// passed or another copy has begun it.
    fn check_attempt(&mut self) {
        let Some(date) = waiting(&self.round()) else { return };
        let context = glib::MainContext::default();
        let calendar = context.block_on(self.library.calendar()).unwrap_or_default();
        // That wait may have used up a wake-up that was meant for the loop.
        context.wakeup();
        if date != today() || calendar.get(date).is_some() {
            let mut record = self.round().record().clone();
            record.origin = Origin::Retry;
            self.game.load(Round::new(record).expect("the record is that of a round"));
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.game.set_paused(paused);
        self.update();
    }

    pub fn next_hint(&mut self) {
        let state = self.round().state();
        // Any first click is safe, so to say so gives nothing away.
        if state == State::Playing {
            self.assist(Aid::Hint);
        }
        if !state.is_over() {
            self.coach.next_hint(&self.game.round());
        }
    }

    pub fn toggle_odds(&mut self) {
        let on = !self.coach.shows_odds();
        if on {
            self.assist(Aid::Probabilities);
        }
        self.coach.show_odds(on, &self.game.round());
    }

    /// Lets the computer play on, or speeds it up if it does. After a game, it begins another.
    pub fn watch(&mut self) {
        if let Some(demo) = &mut self.coach.demo {
            return demo.change_speed();
        }
        if self.round().state().is_over() {
            self.play(Deal::Fresh(self.usual).round());
        }
        self.assist(Aid::Computer);
        self.coach.close_hint();
        self.coach.demo = Some(Demo::default());
    }

    /// Makes the computer's moves that are due. One that waits for its mines holds up the next.
    pub fn run_demo(&mut self) {
        while let Some(demo) = self.coach.demo.as_mut().filter(|_| !self.game.waiting()) {
            let due = demo.advance(&self.game.round());
            let Some(actions) = due.filter(|_| self.game.fewer_mines().is_none()) else {
                return self.coach.demo = None;
            };
            if actions.is_empty() {
                return;
            }
            for (action, cell) in actions {
                if !self.round().position()[cell].is_open() {
                    self.submit(clock::now(), Input::Act(Device::Computer, action, cell));
                }
            }
        }
    }

    fn assist(&mut self, aid: Aid) {
        self.set_paused(false);
        self.submit(clock::now(), Input::Assist(aid));
    }

    pub fn toggle_minus_flags(&mut self) {
        self.options.minus_flags ^= true;
        settings::set(&self.library.settings, "minus-flags", self.options.minus_flags);
        self.submit(clock::now(), Input::Options(self.options));
    }

    /// Starts another game, as soon as it is dealt.
    pub fn deal(&mut self, deal: Deal) {
        let round = self.library.deal(deal);
        self.next.wait_for(async { round.await.ok() });
    }

    /// Goes to today's challenge: back to its first attempt, if that is here and unfinished.
    pub fn deal_daily(&mut self) {
        let is_it =
            |round: &Round| dealt_as_first(round) == Some(today()) && !round.state().is_over();
        if is_it(&self.round()) {
            self.set_paused(false);
        } else if self.shelved.as_ref().is_some_and(is_it) {
            self.undo();
        } else {
            self.deal(Deal::Daily(today()));
        }
    }

    /// The kind of board for a new game.
    pub fn usual(&self) -> Setup {
        self.usual
    }

    pub fn is_dealing(&self) -> bool {
        self.next.is_pending()
    }

    pub fn has_shelved(&self) -> bool {
        self.shelved.is_some()
    }

    /// Takes back the move that lost, in a new practice game, or else the game that was left.
    pub fn undo(&mut self) {
        if self.round().state() == State::Lost {
            let lost = self.round().clone();
            self.next.compute(move || store::continued(&lost));
        } else if let Some(round) = self.shelved.take() {
            self.play(round);
            self.set_paused(false);
        }
    }

    pub fn standing(&self) -> Option<&Standing> {
        self.standing.get()
    }

    /// The next failure of storage that the player has not been told of.
    pub fn trouble(&mut self) -> Option<String> {
        self.troubles.try_recv().ok().map(|trouble| trouble.to_string())
    }

    /// Catches up with the game, and with work that has ended. Due after each turn of the loop.
    pub fn update(&mut self) {
        if let Some(round) = self.next.take().flatten().or_else(|| self.race.as_ref()?.take_round())
        {
            return self.play(round);
        }
        let (game, now) = (self.game.clone(), clock::now());
        let round = game.round();
        let new = Stamp {
            id: round.record().id,
            state: round.state(),
            moves: round.moves(),
            paused: round.is_paused(),
            practice: round.is_practice(),
            second: round.elapsed(now) / 1000,
        };
        let old = self.stamp.replace(new).filter(|old| old.id == new.id);
        if old != Some(new) && !self.piped {
            self.library.save(&round, now);
        }
        if old.is_none_or(|old| (old.moves, old.paused) != (new.moves, new.paused)) {
            self.coach.close_hint();
            self.coach.show_odds(old.is_some() && self.coach.shows_odds(), &round);
        }
        if old.is_none_or(|old| old.state != new.state) {
            self.coach.update_remark(&round);
            self.standing.clear();
            if new.state != State::Ready {
                self.give_up_shelved();
            }
            if new.state.is_over() {
                let placing = self.library.finish(round.clone());
                let calendar = dealt_as_first(&round).map(|_| self.library.calendar());
                self.standing.wait_for(async {
                    let calendar = match calendar {
                        Some(calendar) => calendar.await.ok(),
                        None => None,
                    };
                    Standing { placing: placing.await, calendar }
                });
            }
        }
    }

    /// Waits for all slow work, for a front end that can block.
    pub fn settle(&mut self) {
        while self.game.waiting() || self.coach.is_busy() || self.standing.is_pending() {
            glib::MainContext::default().iteration(true);
            self.update();
        }
    }

    /// Stores everything, and says whether a game was left to be resumed.
    pub fn close(&mut self) -> bool {
        self.next.clear();
        self.game.cancel_job();
        self.set_paused(true);
        self.give_up_shelved();
        let unfinished = self.round().state() == State::Playing;
        let resumable = !self.piped && self.race.is_none();
        if unfinished && !resumable {
            drop(self.library.finish(self.round().clone()));
        }
        while self.standing.is_pending() {
            glib::MainContext::default().iteration(true);
        }
        let saved = self.library.close();
        gio::Settings::sync();
        self.complain();
        unfinished && resumable && saved
}

    /// Tells of failures of storage on standard error.
    pub fn complain(&mut self) {
        while let Some(trouble) = self.trouble() {
            complain(&trouble);
        }
    }

    fn play(&mut self, round: Round) {
        self.coach.demo = None;
        self.game.cancel_job();
        self.set_paused(true);
        if round.record().daily.is_none() {
            self.usual = round.setup();
        }
        let left = self.game.load(round);
        self.submit(clock::now(), Input::Options(self.options));
        if left.state() == State::Playing {
            self.give_up_shelved();
            self.shelved = Some(left);
        }
    }

    fn give_up_shelved(&mut self) {
        // It is stored at once; only a win has a placing to wait for.
        drop(self.shelved.take().map(|round| self.library.finish(round)));
    }
}

fn first_round(library: &Library, deal: Option<Deal>, piped: bool) -> Result<Round> {
    let context = glib::MainContext::default();
    let may_resume = deal.is_none();
    let deal = deal.unwrap_or(Deal::Fresh(Setup::default()));
    if piped {
        // Not through the library, which could hand out an unfinished daily attempt.
        let mut record = deal.round().record().clone();
        record.origin = Origin::Piped;
        return Ok(Round::new(record)?);
    }
    if may_resume && let Some(round) = context.block_on(library.resume())? {
        return Ok(round);
    }
    Ok(context.block_on(library.deal(deal))?)
}
