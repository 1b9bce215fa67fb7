//! The answers of a set of drills, and what they come to.

use std::collections::BTreeSet;

use flagstone_coach::drill::Subject;
use flagstone_coach::study::median;
use jiff::civil::Date;

use super::deck::{Card, DrillPlan, DrillSet};
use crate::store::training::{Answer, Training};
use crate::store::unix_now;

/// How long a set or a rush takes.
const SET_MS: i64 = 120_000;
/// A set goes on past its time until it has so many drills.
const MIN_DRILLS: usize = 5;
/// The misses that end a rush.
pub const RUSH_LIVES: usize = 3;
/// The most earlier answers to a subject that a set is compared with.
const MAX_COMPARED: usize = 30;
/// Fewer answers than this tell nothing.
const MIN_COMPARED: usize = 3;

/// How some answers went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub answers: usize,
    pub solved: usize,
    /// The median time of those that were solved.
    pub median_ms: Option<u32>,
}

/// How a subject has improved.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub subject: Subject,
    pub before: Form,
    pub after: Form,
}

impl Form {
    fn of(answers: &[Answer]) -> Self {
        let solved = answers.iter().filter(|answer| answer.solved);
        let times: Vec<u32> = solved.map(|answer| answer.ms).collect();
        Self { answers: answers.len(), solved: times.len(), median_ms: median(times) }
    }

    /// The share that was solved.
    pub fn share(self) -> f64 {
        self.solved as f64 / self.answers.max(1) as f64
    }

    /// Right answers a second.
    fn pace(self) -> f64 {
        self.median_ms.map_or(0.0, |ms| 1000.0 * self.share() / f64::from(ms.max(1)))
    }
}

pub struct Scoresheet {
    set: DrillSet,
    /// The player's training, whose last answers are this set's.
    training: Training,
    /// How many of its answers are from earlier sets.
    earlier: usize,
    /// When the set began, on the steady clock.
    began: i64,
    /// The same moment in Unix milliseconds, by which a rush's answers are known to belong together.
    began_unix: i64,
}

impl Scoresheet {
    pub(super) fn new(set: DrillSet, training: Training, now: i64) -> Self {
        Self { set, earlier: training.answers.len(), training, began: now, began_unix: unix_now() }
    }

    pub fn set(&self) -> DrillSet {
        self.set
    }

    pub fn answers(&self) -> &[Answer] {
        &self.training.answers[self.earlier..]
    }

    pub fn form(&self) -> Form {
        Form::of(self.answers())
    }

    pub fn ms_left(&self, now: i64) -> u32 {
        (SET_MS - (now - self.began)).clamp(0, SET_MS) as u32
    }

    /// For a rush, the best one before it.
    pub fn best_rush(&self) -> Option<usize> {
        let DrillPlan::Rush(shape) = self.set.plan else { return None };
        self.training.best_rushes.get(&shape).copied()
    }

    /// The first day on which one of this set's subjects is due again.
    pub fn next_due(&self) -> Option<Date> {
        if !self.set.counts {
            return None;
        }
        let schedule = self.training.schedule();
        self.answers().iter().filter_map(|answer| schedule.get(&answer.subject)).min().copied()
    }

    /// What has improved, the most first.
    pub fn gains(&self) -> Vec<Gain> {
        let subjects: BTreeSet<Subject> =
            self.answers().iter().map(|answer| answer.subject).collect();
        let mut gains: Vec<Gain> =
            subjects.into_iter().filter_map(|subject| self.gain(subject)).collect();
        let ratio = |gain: &Gain| gain.before.pace() / gain.after.pace();
        gains.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        gains
    }

    /// Compares this set with earlier ones or, if there is too little of those, its two halves.
    fn gain(&self, subject: Subject) -> Option<Gain> {
        let on_subject = |answers: &[Answer]| -> Vec<Answer> {
            answers.iter().copied().filter(|answer| answer.subject == subject).collect()
        };
        let earlier = on_subject(&self.training.answers[..self.earlier]);
        let own = on_subject(self.answers());
        let (before, after) = if earlier.len() < MIN_COMPARED {
            own.split_at(own.len() / 2)
        } else {
            (&earlier[earlier.len().saturating_sub(MAX_COMPARED)..], &own[..])
        };
        if before.len().min(after.len()) < MIN_COMPARED {
            return None;
        }
        let before = Form::of(before);
        let after = Form::of(after);
        let is_better = after.pace() > 1.05 * before.pace() && after.share() >= before.share();
        is_better.then_some(Gain { subject, before, after })
    }

    pub(super) fn training(&self) -> &Training {
        &self.training
    }

    /// From 0 to 1.
    pub(super) fn progress(&self, now: i64) -> f64 {
        match self.set.count {
            Some(count) => self.answers().len() as f64 / count as f64,
            None => 1.0 - f64::from(self.ms_left(now)) / SET_MS as f64,
        }
    }

    pub(super) fn is_finished(&self, now: i64) -> bool {
        let Form { answers, solved, .. } = self.form();
        match self.set.count {
            Some(count) => answers >= count,
            None if self.set.is_rush() => self.ms_left(now) == 0 || answers - solved >= RUSH_LIVES,
            None => self.ms_left(now) == 0 && answers >= MIN_DRILLS,
        }
    }

    /// Adds the answer to a card's drill, which took `ms`. A drill that is cut from a game may have
    /// another subject than its card.
    pub(super) fn add(&mut self, card: Card, subject: Subject, solved: bool, ms: u32) -> Answer {
        // The time is what tells two answers apart, so no two may share one.
        let earliest = self.answers().last().map_or(0, |previous| previous.answered + 1);
        let answer = Answer {
            answered: unix_now().max(earliest),
            subject,
            solved,
            ms,
            own: card.moment.is_some(),
            rush: self.set.is_rush().then_some(self.began_unix),
        };
        self.training.answers.push(answer);
        answer
    }
}
