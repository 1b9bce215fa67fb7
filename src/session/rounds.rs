//! The life of a round: started, played, saved, shelved, finished or given up.

use std::time::Duration;

use flagstone_engine::play::{GameId, Input, Origin, Round};
use flagstone_engine::playback::continued;
use flagstone_engine::rules::{Cell, State};

use super::mode::Keeping;
use super::{Mode, NewBoard, Notice, Session, clock};
use crate::store::{Best, Bests, Placing, settings};

/// How often a frozen player's wait is counted down.
const THAWING: Duration = Duration::from_millis(100);

/// All of a round that the session reacts to.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    state: State,
    moves: u32,
    paused: bool,
    practice: bool,
    waiting: bool,
    frozen: bool,
    second: u32,
}

impl Session {
    pub(super) fn begin(&self, board: Option<NewBoard>) {
        match board {
            Some(board) => self.start(board),
            None => self.loading.wait_for(
                self.store.resume(),
                self.then(|session, saved| match saved {
                    Some(round) => session.load(round),
                    None => session.start(NewBoard::Fresh(session.usual())),
                }),
            ),
        }
        self.store.recover();
    }

    pub(super) fn start(&self, board: NewBoard) {
        match board {
            NewBoard::Daily(date) => self.start_daily(date),
            NewBoard::Wished(board, wishes) => {
                self.wishes.set((board.unlaid().unwrap_or_default(), wishes));
                self.start(*board);
            }
            board => self.load(self.dealt(board)),
        }
    }

    pub(super) fn play_on(&self, round: Round) {
        let in_lesson = round.record().origin == crate::session::LESSON;
        self.loading.run(
            move || {
                let round = continued(&round, GameId(rand::random()))?;
                if !in_lesson {
                    return Some(round);
                }
                let mut record = round.record().clone();
                record.origin = crate::session::LESSON;
                Round::new(record).ok()
            },
            self.then(|session, round| {
                if let Some(round) = round {
                    session.load(round);
                }
            }),
        );
    }

    pub(super) fn undo(&self) {
        if self.state() == State::Lost {
            let lost = self.game.round().clone();
            self.play_on(lost);
        } else {
            self.unshelve();
        }
    }

    pub(super) fn unshelve(&self) {
        if let Some(round) = self.shelved.take() {
            self.load(round);
            self.set_paused(false);
        }
    }

    /// Back to the game from before, still paused, or else to a new one.
    pub(super) fn leave(&self) {
        let before = self.shelved.take();
        self.load(before.unwrap_or_else(|| self.dealt(NewBoard::Fresh(self.usual()))));
        self.notify(Notice::Left);
    }

    /// Puts a round on the board, and does with the one before whatever its mode asks.
    pub(super) fn load(&self, mut round: Round) {
        self.loading.cancel();
        self.stop_computer();
        self.drop_round_job();
        self.set_paused(true);
        let (record, mode) = (round.record(), Mode::of(round.record()));
        log::info!("game {}: {} {:?}", record.id, record.setup, record.origin);
        if matches!(record.origin, Origin::FRESH | Origin::SEED) {
            self.usual.set(record.setup);
        }
        if mode != Mode::Race {
            self.end_race();
        }
        if mode != Mode::Drill {
            self.drills.forget();
        }
        self.no_board.take();
        self.help.forget();
        self.ticking.cancel();
        self.counters.forget();
        round.run_on(clock::now());
        let left = self.game.load(round);
        let left_rules = Mode::of(left.record()).rules();
        if left.state() == State::Playing {
            match left_rules.keeping() {
                Keeping::Journal => self.put_away(self.shelved.replace(Some(left))),
                Keeping::History | Keeping::Nothing => self.put_away(Some(left)),
            }
        } else if mode.rules().is_interlude() && !left_rules.is_interlude() {
            // Leaving the interlude must not bring back a game that had been left before it.
            self.put_away(self.shelved.take());
        }
        self.react(None);
        self.set_options(self.options.get());
        self.notify(Notice::Loaded);
    }

    /// Stores all that is in play, and tells whether a game is left to be resumed. Once
    /// [`Self::is_busy`] is false, the store may be closed.
    pub fn close(&self) -> bool {
        self.loading.cancel();
        self.stop_computer();
        self.drop_round_job();
        self.set_counters(None);
        self.help.forget();
        self.close_race();
        self.put_away(self.shelved.take());
        let resumable = self.mode().rules().keeping() == Keeping::Journal;
        if self.state() == State::Playing && !resumable {
            self.load(NewBoard::Fresh(self.usual()).round());
        }
        self.set_paused(true);
        self.state() == State::Playing
    }

    fn put_away(&self, round: Option<Round>) {
        if let Some(round) = round {
            Mode::of(round.record()).rules().put_away(&self.store, round);
        }
    }

    /// A shelved game cannot be gone back to once its mines have been seen on this board.
    pub(super) fn give_up_twin(&self) {
        let round = self.game.round();
        let record = round.record();
        // The luck rule may have moved a retry's mines already.
        let is_twin = |left: &mut Round| {
            left.record().board == record.board
                || (record.origin == Origin::RETRY && left.record().seed == record.seed)
        };
        if let Some(twin) = self.shelved.borrow_mut().take_if(is_twin) {
            drop(self.store.finish(twin));
        }
    }

    pub(super) fn submit(&self, time: i64, input: Input) {
        if self.bars_flag(input) {
            return;
        }
        let input = self.mode().rules().admit(self, time, input);
        let wasted = self.game.round().wasted();
        self.change(|round| round.submit(time, input));
        self.count_after(input);
        if self.game.round().wasted() != wasted {
            self.note_wasted();
        }
    }

    fn change(&self, apply: impl FnOnce(&mut Round) -> Vec<Cell>) {
        let before = self.stamp();
        self.game.change(apply);
        self.react(Some(before));
    }

    /// The round as the game's properties last had it.
    fn stamp(&self) -> Stamp {
        let status = self.game.status();
        Stamp {
            state: self.state(),
            moves: status.moves,
            paused: status.paused,
            practice: status.practice,
            waiting: status.waiting,
            frozen: status.frozen_for > 0,
            second: status.elapsed / 1000,
        }
    }

    /// Does all that follows from a change of the round or, with no `before`, from a new one.
    fn react(&self, before: Option<Stamp>) {
        let now = self.stamp();
        self.run_round_job();
        if before.is_none_or(|before| before.frozen != now.frozen) {
            self.ticking.cancel();
        }
        self.keep_time(now);
        if before == Some(now) && !now.frozen {
            return;
        }
        let new_state = before.is_none_or(|before| before.state != now.state);
        let moved = before.is_none_or(|before| before.moves != now.moves);
        if new_state {
            self.mode().rules().changed_state(self);
        }
        if self.mode().rules().keeping() == Keeping::Journal {
            self.store.save(&self.game.round(), clock::now());
        }
        if before.is_some_and(|before| before == Stamp { second: before.second, ..now })
            && !now.frozen
        {
            return;
        }
        if new_state && now.state != State::Ready {
            self.give_up_twin();
        }
        if new_state && now.state.is_over() {
            self.finish();
        }
        self.update_help(
            new_state,
            moved,
            before.is_some_and(|before| before.paused != now.paused),
        );
        if new_state && (before.is_none() || now.state.is_over()) {
            self.count();
        }
        self.follow_with_computer(moved);
        if moved && before.is_some() {
            self.mode().rules().moved(self);
        }
        self.notify(Notice::Changed);
    }

    fn finish(&self) {
        let (rules, round) = (self.mode().rules(), self.game.round().clone());
        let id = round.record().id;
        log::info!("game {id}: {:?} after {} ms", round.state(), round.duration());
        if !rules.is_interlude() {
            self.put_away(self.shelved.take());
        }
        if rules.keeping() == Keeping::Journal
            && round.state() == State::Won
            && !round.is_computers()
        {
            settings::set(&self.store.settings, "tutorial-offered", true);
        }
        if rules.keeping() != Keeping::Nothing {
            // Finding the bests reads every win, and only a win in free play is held against them.
            let needs_bests = round.state() == State::Won && self.mode() == Mode::Free;
            let store = self.store.clone();
            let stored = store.finish(round);
            let standing = async move {
                let placing = stored.await;
                (placing, if needs_bests { store.scores().bests().await } else { Bests::default() })
            };
            let placed = self.then(move |session, (placing, bests)| {
                if placing != Placing::Unranked {
                    session.placing.set(Some((id, placing)));
                }
                session.bests.replace(bests);
                if session.is_new_best() {
                    session.notify(Notice::BestTime);
                }
            });
            self.ranking.wait_for(standing, placed);
        }
    }

    /// The player's fastest win on this kind of board, as it stood after their latest win.
    pub fn best(&self) -> Option<Best> {
        self.bests.borrow().get(self.game.setup())
    }

    /// Whether the game on the board leads its table, and beats every win that the table lacks too.
    pub fn is_new_best(&self) -> bool {
        let id = self.game.id();
        self.placing() == Some((id, Placing::Rank(1)))
            && self.best().is_some_and(|best| best.game == id)
    }

    /// Wakes up on each full second of play, and never otherwise.
    fn keep_time(&self, now: Stamp) {
        if now.state != State::Playing || now.paused {
            self.ticking.cancel();
        } else if !self.ticking.is_running() {
            let second = Duration::from_millis((1000 - self.game.elapsed() % 1000).into());
            let tick = self.timer(|session| {
                session.change(|_| Vec::new());
                session.count_second();
            });
            self.ticking.after(if now.frozen { THAWING } else { second }, tick);
        }
    }

    /// Finds the mines that a move waits for.
    fn run_round_job(&self) {
        let Some(job) = self.game.round().job().filter(|_| !self.laying.is_running()).cloned()
        else {
            return;
        };
        self.laying.run(
            || Some(job.run()),
            self.then(|session, layout| match layout {
                Some(Ok(layout)) => {
                    session.change(|round| round.resolve(clock::now(), layout));
                    session.count();
                }
                failure => {
                    session.no_board.set(failure.and_then(Result::err));
                    session.drop_round_job();
                }
            }),
        );
    }

    /// Gives up that search, and the clicks that waited for it.
    pub(super) fn drop_round_job(&self) {
        self.laying.cancel();
        if self.game.waiting() {
            self.change(|round| {
                round.drop_job(clock::now());
                Vec::new()
            });
        }
    }
}
