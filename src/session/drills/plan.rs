//! Which drills a set is made of, and in what order.

use std::collections::VecDeque;

use flagstone_coach::drill::{Moment, Subject, Topic};
use flagstone_engine::play::GameId;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Shape;

use crate::store::training::Training;

/// The weaknesses in a mixed set, and the subjects that it is filled up to.
const WEAKEST: usize = 3;
const MIXED: usize = 5;
/// A rush begins with so many patterns, and each that is solved adds one.
const FIRST_RUNGS: usize = 4;
/// The drills between a miss and its return.
const RETURN: usize = 2;
/// How often one moment of a game comes up in a set.
const SHOWINGS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// One subject, perhaps beginning with a moment of a game.
    One(Subject, Option<(GameId, Moment)>),
    /// What is due, what costs most, and then this grid's patterns.
    Mixed(Shape),
    /// Ever harder patterns, against the clock.
    Rush(Shape),
}

/// A set of drills to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub plan: Plan,
    /// With none, it takes about two minutes.
    pub count: Option<usize>,
    /// With one, the drills are the same for everyone.
    pub seed: Option<u64>,
    /// Whether the answers are the player's, and so are stored.
    pub counts: bool,
}

impl From<Plan> for Set {
    fn from(plan: Plan) -> Self {
        Self { plan, count: None, seed: None, counts: true }
    }
}

/// What one drill is to be: cut from a game, if that can be done, or else generated.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub subject: Subject,
    pub moment: Option<(GameId, Moment)>,
}

/// The drills of a set, without end.
pub struct Deck {
    plan: Plan,
    subjects: Vec<Subject>,
    own: Vec<Source>,
    /// What comes next whatever else would. A gap is any other drill.
    booked: VecDeque<Option<Source>>,
    dealt: usize,
    seed: u64,
}

impl Deck {
    pub fn new(set: Set, training: &Training) -> Self {
        let nothing = Training::default();
        let (training, seed) =
            set.seed.map_or_else(|| (training, rand::random()), |seed| (&nothing, seed));
        let (subjects, first) = match set.plan {
            Plan::One(subject, moment) => {
                (vec![subject], moment.map(|_| Source { subject, moment }))
            }
            Plan::Rush(shape) => (Subject::patterns(shape).collect(), None),
            Plan::Mixed(shape) => (mixed(shape, training, seed), None),
        };
        let findings = subjects.iter().filter_map(|&subject| training.report.on(subject));
        let moments = findings.flat_map(|it| {
            it.moments.iter().map(|&moment| Source { subject: it.subject, moment: Some(moment) })
        });
        let own = first
            .into_iter()
            .chain(moments.filter(|it| first.is_none_or(|first| first.moment != it.moment)));
        let own = Vec::from_iter(own.filter(|_| !matches!(set.plan, Plan::Rush(_))));
        Self {
            plan: set.plan,
            subjects,
            own: own.repeat(SHOWINGS),
            booked: VecDeque::new(),
            dealt: 0,
            seed,
        }
    }

    /// The next drill, and the randomness to make it with. So many have been `solved`.
    pub fn deal(&mut self, solved: usize) -> (Source, Rng) {
        let (turn, count) = (self.dealt, self.subjects.len());
        let mut rng = Rng::stream(self.seed, turn as u64);
        self.dealt += 1;
        let subject = match self.plan {
            Plan::Rush(_) => {
                let top = (FIRST_RUNGS + solved).min(count);
                self.subjects[top / 2 + rng.below(top - top / 2)]
            }
            _ => self.subjects[turn % count],
        };
        // Every third is new, so that the pattern is learnt and not the boards.
        let own =
            self.own.iter().position(|own| own.subject == subject).filter(|_| turn / count % 3 < 2);
        let source = self.booked.pop_front().flatten().or_else(|| Some(self.own.remove(own?)));
        (source.unwrap_or(Source { subject, moment: None }), rng)
    }

    /// Has a drill that was missed come back soon.
    pub fn again(&mut self, source: Source) {
        if !matches!(self.plan, Plan::Rush(_)) {
            self.booked.resize(self.booked.len().max(RETURN), None);
            self.booked.push_back(Some(source));
        }
    }
}

fn mixed(shape: Shape, training: &Training, seed: u64) -> Vec<Subject> {
    let mut subjects = training.due();
    let weak = training.report.weaknesses().take(WEAKEST).map(|finding| finding.subject);
    subjects.extend(Vec::from_iter(weak.filter(|it| !subjects.contains(it))));
    let is_plain = |it: &Subject| matches!(it.topic, Topic::Pattern(pattern) if pattern.technique() == flagstone_engine::logic::Technique::OneNumber);
    let mut others = Vec::from_iter(
        Subject::patterns(shape).filter(|it| !subjects.contains(it) && !is_plain(it)),
    );
    // The common ones lead, in no order that gives them away.
    let (rng, common) = (&mut Rng::stream(seed, u64::MAX), others.len().min(2 * MIXED));
    rng.sample(&mut others[..common], common);
    let wanted =
        if subjects.is_empty() { others.len() } else { MIXED.saturating_sub(subjects.len()) };
    subjects.extend(others.into_iter().take(wanted));
    subjects
}
