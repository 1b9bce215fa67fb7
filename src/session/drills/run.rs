//! A set of drills in progress, and what it has come to.

use flagstone_coach::drill::{Drill, Subject};
use flagstone_coach::study::median;
use flagstone_engine::rules::{Action, Cell};

use super::plan::{Deck, Plan, Set, Source};
use crate::store::training::{Answer, Training};
use crate::store::unix_now;

/// The milliseconds of a set and of a rush.
pub const SET_MS: i64 = 120_000;
/// A set goes on past its time until it has so many drills.
const FEWEST: usize = 5;
/// The misses that end a rush.
pub const LIVES: usize = 3;
/// The earlier answers to a subject that a set is held against, and the fewest that tell anything.
const COMPARED: usize = 30;
const LEAST_COMPARED: usize = 3;

pub struct Run {
    pub set: Set,
    /// With this set's answers, which are the last.
    pub training: Training,
    earlier: usize,
    pub(super) deck: Deck,
    /// When it began: on the steady clock, and in Unix milliseconds.
    began: (i64, i64),
    pub turn: Option<Turn>,
    pub is_over: bool,
}

/// The drill on the board.
pub struct Turn {
    pub drill: Drill,
    pub source: Source,
    /// When it appeared.
    pub shown: i64,
    pub reply: Option<Reply>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub solved: bool,
    pub action: Action,
    /// The cell that it stands or falls by.
    pub cell: Cell,
    pub time: i64,
}

/// How some answers went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub answers: usize,
    pub solved: usize,
    /// Of those that were solved.
    pub median_ms: Option<u32>,
}

/// How a subject went in a set, and before.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub subject: Subject,
    pub before: Form,
    pub after: Form,
}

impl Form {
    fn of(answers: &[Answer]) -> Self {
        let times = Vec::from_iter(answers.iter().filter(|it| it.solved).map(|it| it.ms));
        Self { answers: answers.len(), solved: times.len(), median_ms: median(times) }
    }

    pub fn share(self) -> f64 {
        self.solved as f64 / self.answers.max(1) as f64
    }

    /// Right answers a second.
    fn pace(self) -> f64 {
        self.median_ms.map_or(0.0, |ms| 1000.0 * self.share() / f64::from(ms.max(1)))
    }
}

impl Run {
    pub(super) fn new(set: Set, training: Training, now: i64) -> Self {
        let (deck, earlier) = (Deck::new(set, &training), training.answers.len());
        Self { set, training, earlier, deck, began: (now, unix_now()), turn: None, is_over: false }
    }

    pub fn is_rush(&self) -> bool {
        matches!(self.set.plan, Plan::Rush(_))
    }

    pub fn answers(&self) -> &[Answer] {
        &self.training.answers[self.earlier..]
    }

    pub fn form(&self) -> Form {
        Form::of(self.answers())
    }

    pub fn reply(&self) -> Option<Reply> {
        self.turn.as_ref()?.reply
    }

    pub fn ms_left(&self, now: i64) -> u32 {
        (SET_MS - (now - self.began.0)).clamp(0, SET_MS) as u32
    }

    /// From 0 to 1.
    pub fn progress(&self, now: i64) -> f64 {
        match self.set.count {
            _ if self.is_over => 1.0,
            Some(count) => self.answers().len() as f64 / count as f64,
            None => 1.0 - f64::from(self.ms_left(now)) / SET_MS as f64,
        }
    }

    /// The best rush before this one.
    pub fn best(&self) -> Option<usize> {
        let Plan::Rush(shape) = self.set.plan else { return None };
        self.training.best_rushes.get(&shape).copied()
    }

    /// What has improved, the most first: against earlier sets or, with none, within this one.
    pub fn gains(&self) -> Vec<Gain> {
        let subjects =
            std::collections::BTreeSet::from_iter(self.answers().iter().map(|it| it.subject));
        let gain = |subject| {
            let of = |all: &[Answer]| {
                Vec::from_iter(all.iter().copied().filter(|it| it.subject == subject))
            };
            let (earlier, now) = (of(&self.training.answers[..self.earlier]), of(self.answers()));
            let (before, after) = match earlier.len() {
                ..LEAST_COMPARED => now.split_at(now.len() / 2),
                count => (&earlier[count.saturating_sub(COMPARED)..], &now[..]),
            };
            let gain = Gain { subject, before: Form::of(before), after: Form::of(after) };
            let is_better = gain.after.pace() > 1.05 * gain.before.pace()
                && gain.after.share() >= gain.before.share();
            (is_better && before.len().min(after.len()) >= LEAST_COMPARED).then_some(gain)
        };
        let mut gains = Vec::from_iter(subjects.into_iter().filter_map(gain));
        let ratio = |gain: &Gain| gain.before.pace() / gain.after.pace();
        gains.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        gains
    }

    pub(super) fn is_spent(&self, now: i64) -> bool {
        let Form { answers, solved, .. } = self.form();
        match self.set.count {
            Some(count) => answers >= count,
            None if self.is_rush() => self.ms_left(now) == 0 || answers - solved >= LIVES,
            None => self.ms_left(now) == 0 && answers >= FEWEST,
        }
    }

    /// Takes the reply to the drill on the board.
    pub(super) fn take(&mut self, reply: Reply) -> Option<Answer> {
        let (rush, previous) =
            (self.is_rush().then_some(self.began.1), self.answers().last().map(|it| it.answered));
        let turn = self.turn.as_mut()?;
        turn.reply = Some(reply);
        let answer = Answer {
            // The time is what tells two answers apart.
            answered: unix_now().max(previous.map_or(0, |time| time + 1)),
            subject: turn.drill.subject(),
            solved: reply.solved,
            ms: (reply.time - turn.shown).clamp(0, u32::MAX.into()) as u32,
            own: turn.source.moment.is_some(),
            rush,
        };
        if !reply.solved && self.set.seed.is_none() {
            self.deck.again(turn.source);
        }
        self.training.answers.push(answer);
        Some(answer)
    }
}
