//! What a player's games say of each pattern: a [`Study`] of each game, and a [`Report`] on them all.

mod report;
mod sample;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::report::{Finding, LEAST_GAMES, RECENT_GAMES, Report, Trend};
pub use self::sample::median;
use crate::drill::{Moment, Topic};
use crate::review::{Grade, Judged, Review};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{Device, Input, OnMine, Origin, Record};
use flagstone_engine::rules::{Action, Shape};

/// An expert opens a board with reveals that come quicker than this, in milliseconds, until so many
/// in a row are proven.
const SPREE_MS: u32 = 700;
const SPREE_PROVEN: usize = 3;
/// Moves in a row that take more than one number, and are no farther apart, come of one thought.
const SAME_PLACE: usize = 3;
/// The times that are kept of one pattern in one game.
const TIMES: usize = 9;

/// How one game went with each pattern.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub shape: Shape,
    /// The milliseconds that it took.
    pub ms: u32,
    pub tallies: BTreeMap<Topic, TopicCount>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TopicCount {
    /// How often it came up, and how often that ended in a guess, a blunder or a wrong flag.
    pub met: u32,
    pub missed: u32,
    /// The sum of those misses' chances of losing the game.
    pub risk: f32,
    /// Whether one of them did.
    pub fatal: bool,
    /// Milliseconds to act on it, in order of length. Of many, an even sample.
    pub times: Vec<u32>,
    /// The last miss, or else the longest thought.
    pub worst: Option<Moment>,
}

impl Study {
    /// `None` unless a person made the moves, on mines that they had not just seen. Moves count
    /// until the first help.
    pub fn of(record: &Record, review: &Review) -> Option<Self> {
        let is_help = |input| matches!(input, Input::Assist(_) | Input::Act(Device::Computer, ..));
        // A race's first event opens the board for the player.
        let mut events =
            record.events.iter().enumerate().skip(usize::from((record.on_mine == OnMine::Freeze)));
        let helped = events.find(|(_, event)| is_help(event.1)).map_or(usize::MAX, |(at, _)| at);
        let moves = &review.moves[..review.moves.partition_point(|judged| judged.event < helped)];
        let (first, last) = (moves.first()?, moves.last()?);
        let is_new = !record.is_board_known()
            || matches!(record.origin, Origin::SEED | Origin::CODE | Origin::FILE);
        let grid =
            (is_new && !record.known_board && !record.assisted).then(|| record.setup.grid())?;

        let mut study = Self { shape: grid.shape(), ms: last.time - first.time, ..Self::default() };
        let (mut previous, mut wasted) = (None, 0);
        for judged in &moves[spree(moves)..] {
            // A click that did nothing does not end a thought.
            let thought = judged.thought + std::mem::take(&mut wasted);
            wasted = if judged.grade == Grade::Wasted { thought } else { 0 };
            let Some((topic @ Topic::Pattern(pattern), moment)) = Moment::of(judged) else {
                continue;
            };
            let place = (pattern.technique() > Technique::OneNumber).then_some(moment.cell);
            let is_again = std::mem::replace(&mut previous, place)
                .zip(place)
                .is_some_and(|(there, here)| grid.distance(there, here) <= SAME_PLACE);
            study.tallies.entry(topic).or_default().add(judged, moment, thought, is_again);
        }
        study.tallies.values_mut().for_each(TopicCount::thin);
        (!study.tallies.is_empty()).then_some(study)
    }
}

/// How many of the first moves are the quick clicks that open a board: a choice, and no weakness.
fn spree(moves: &[Judged]) -> usize {
    let is_quick = |it: &&Judged| {
        it.grade == Grade::Wasted || it.action == Action::Reveal && it.thought < SPREE_MS
    };
    let quick = &moves[..moves.iter().take_while(is_quick).count()];
    let is_reading = |run: &[Judged]| run.iter().all(|judged| judged.grade == Grade::Proven);
    quick.windows(SPREE_PROVEN).position(is_reading).unwrap_or(quick.len())
}

impl TopicCount {
    fn add(&mut self, judged: &Judged, moment: Moment, thought: u32, is_again: bool) {
        let risk = match judged.grade {
            Grade::Blunder => 1.0,
            Grade::NeedlessGuess { risk, .. } => risk as f32,
            Grade::WrongFlag => 0.0,
            _ if is_again => return,
            _ => {
                if self.missed == 0 && self.times.iter().all(|&time| time < thought) {
                    self.worst = Some(moment);
                }
                self.met += 1;
                return self.times.push(thought);
            }
        };
        (self.met, self.missed, self.risk) = (self.met + 1, self.missed + 1, self.risk + risk);
        (self.fatal, self.worst) = (judged.fatal, Some(moment));
    }

    fn thin(&mut self) {
        self.times.sort_unstable();
        if let count @ TIMES.. = self.times.len() {
            self.times =
                (0..TIMES).map(|at| self.times[(2 * at + 1) * count / (2 * TIMES)]).collect();
        }
    }
}
