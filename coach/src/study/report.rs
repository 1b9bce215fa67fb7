//! Which patterns cost a player most.
//!
//! Harder patterns take everyone longer, so each is held against the player's own play of the
//! others of its kind.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sample::Sample;
use super::{Study, TopicCount};
use crate::drill::{Moment, Subject, Topic};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::GameId;

/// With fewer games nothing is called a weakness.
pub const MIN_GAMES: usize = 10;
/// How many of the latest games a report covers. Older ones count only towards its trends.
pub const RECENT_GAMES: usize = 200;
/// Patterns must have come up this often to be compared with, or to show a trend.
const MIN_MET: u32 = 12;
/// A pattern is weak if it takes this many times as long as the others of its technique.
const SLOW_FACTOR: f64 = 1.5;
/// With no others to compare, a pattern may take this many times as long as an easier technique.
const HARDER_FACTOR: f64 = 3.0;
/// Fewer misses than this make neither a weakness nor a trend.
const MIN_MISSED: u32 = 3;
/// Misses are a weakness above twice the rate of the other patterns, and always above this rate.
const MAX_MISS_RATE: f64 = 0.2;
/// A time must change by this factor to make a trend.
const TREND_FACTOR: f64 = 1.1;
/// How many moments a finding lists.
const MAX_MOMENTS: usize = 8;

/// The games of a player, taken together for each subject.
type Samples = BTreeMap<Subject, Sample>;

/// How a player does with each pattern.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// How many recent games it covers.
    pub games: usize,
    /// One for each pattern that came up in them. The weaknesses lead, the costliest first.
    pub findings: Vec<Finding>,
}

/// How a player does with one pattern on one shape of grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The pattern and the shape.
    pub subject: Subject,
    /// How often it came up.
    pub met: u32,
    /// How often that ended in a guess, a blunder or a wrong flag.
    pub missed: u32,
    /// The games that were lost to it.
    pub lost: u32,
    /// The median time to act on it, unless it was always missed.
    pub median_ms: Option<u32>,
    /// How it has changed, if it came up often enough to tell.
    pub trend: Option<Trend>,
    /// The milliseconds per game that go on being slow at it. It is 0 unless that is a weakness.
    pub slowness: u32,
    /// The milliseconds per game, on average, that go on the games that missing it loses. It is 0
    /// unless that is a weakness.
    pub danger: u32,
    /// The latest misses, and then the longest thoughts.
    pub moments: Vec<(GameId, Moment)>,
}

/// How the later half of the recent games compares with all the games before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trend {
    /// The pattern is missed less, or found sooner.
    Better,
    /// No change is certain.
    Steady,
    /// The pattern is missed more, or found later.
    Worse,
}

impl Finding {
    /// Whether the player is clearly slow at the pattern, or misses it often.
    pub fn is_weakness(&self) -> bool {
        self.slowness + self.danger > 0
    }
}

impl Report {
    /// Reports on a player's games, which must come latest first. It keeps only the counts and
    /// times of the older ones in memory.
    pub fn of(mut studies: impl Iterator<Item = (GameId, Study)>) -> Self {
        let recent: Vec<_> = studies.by_ref().take(RECENT_GAMES).collect();
        let mut samples = Samples::new();
        let mut later = Samples::new();
        let mut earlier = Samples::new();
        for (index, (_, study)) in recent.iter().enumerate() {
            add_study(&mut samples, study);
            let half = if index < recent.len() / 2 { &mut later } else { &mut earlier };
            add_study(half, study);
        }
        for (_, study) in studies {
            add_study(&mut earlier, &study);
        }

        let mut findings = Vec::new();
        for &subject in samples.keys() {
            let mut finding = assess(subject, &samples, &recent);
            if let (Some(earlier), Some(later)) = (earlier.get(&subject), later.get(&subject)) {
                finding.trend = trend(earlier, later);
            }
            findings.push(finding);
        }
        findings.sort_by_key(|finding| Reverse((finding.slowness + finding.danger, finding.met)));
        Self { games: recent.len(), findings }
    }

    /// The findings that are weaknesses, the costliest first.
    pub fn weaknesses(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_weakness())
    }

    /// The finding on a subject, if that came up.
    pub fn on(&self, subject: Subject) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.subject == subject)
    }
}

fn add_study(samples: &mut Samples, study: &Study) {
    for (&topic, tally) in &study.tallies {
        samples.entry(Subject { shape: study.shape, topic }).or_default().add(tally);
    }
}

fn technique(subject: Subject) -> Technique {
    match subject.topic {
        Topic::Pattern(pattern) => pattern.technique(),
        Topic::Guess => Technique::MineCount,
    }
}

/// The other patterns of a technique on the subject's grid, if they came up often enough.
fn peers(subject: Subject, kind: Technique, samples: &Samples) -> Option<Sample> {
    let mut sum = Sample::default();
    for (&other, sample) in samples {
        if other != subject && other.shape == subject.shape && technique(other) == kind {
            sum.merge(sample);
        }
    }
    if sum.met < MIN_MET {
        return None;
    }
    Some(sum)
}

/// The milliseconds that a subject should take, going by the player's other patterns.
fn expected_ms(subject: Subject, alike: Option<&Sample>, samples: &Samples) -> Option<f64> {
    let easier = match technique(subject) {
        // The time that one number takes is only the speed of the hand.
        Technique::OneNumber => return None,
        Technique::TwoNumbers => Technique::OneNumber,
        Technique::Chain | Technique::MineCount => Technique::TwoNumbers,
    };
    if let Some(ms) = alike.and_then(Sample::median) {
        return Some(f64::from(ms));
    }
    let easier_ms = peers(subject, easier, samples)?.median()?;
    Some(HARDER_FACTOR * f64::from(easier_ms))
}

/// The finding on a subject, without its trend.
fn assess(subject: Subject, samples: &Samples, recent: &[(GameId, Study)]) -> Finding {
    let own = &samples[&subject];
    let mut games = 0;
    let mut total_ms = 0.0;
    let mut tallies = Vec::new();
    for (id, study) in recent.iter().filter(|(_, study)| study.shape == subject.shape) {
        games += 1;
        total_ms += f64::from(study.ms);
        if let Some(tally) = study.tallies.get(&subject.topic) {
            tallies.push((*id, tally));
        }
    }
    let per_game = |ms: f64| if games < MIN_GAMES { 0 } else { (ms / games as f64).ceil() as u32 };

    let alike = peers(subject, technique(subject), samples);
    let median_ms = own.median();
    let mut slowness = 0;
    if let Some(expected) = expected_ms(subject, alike.as_ref(), samples)
        && own.takes_over(SLOW_FACTOR * expected)
        && let Some(median) = median_ms
    {
        slowness = per_game((f64::from(median) - expected) * f64::from(own.met - own.missed));
    }
    let tolerated_rate = match alike {
        Some(alike) => MAX_MISS_RATE.min(2.0 * alike.miss_rate()),
        None => MAX_MISS_RATE,
    };
    let mut danger = 0;
    if own.missed >= MIN_MISSED && own.misses_over(tolerated_rate) {
        let risk: f64 = tallies.iter().map(|(_, tally)| f64::from(tally.risk)).sum();
        danger = per_game(risk * (total_ms / games as f64));
    }
    Finding {
        subject,
        met: own.met,
        missed: own.missed,
        lost: tallies.iter().filter(|(_, tally)| tally.fatal).count() as u32,
        median_ms,
        trend: None,
        slowness,
        danger,
        moments: worst_moments(tallies),
    }
}

/// The moments most worth seeing again: losses, then other misses, then the longest thoughts.
fn worst_moments(mut tallies: Vec<(GameId, &TopicCount)>) -> Vec<(GameId, Moment)> {
    tallies.sort_by_key(|&(_, tally)| {
        // Misses are not sorted by time, so that the latest stay first.
        let longest = if tally.missed == 0 { tally.times.last() } else { None };
        Reverse((tally.fatal, tally.missed > 0, longest))
    });
    let moments = tallies.into_iter().filter_map(|(id, tally)| Some((id, tally.worst?)));
    moments.take(MAX_MOMENTS).collect()
}

/// A change in misses counts before a change in time.
fn trend(earlier: &Sample, later: &Sample) -> Option<Trend> {
    if earlier.met < MIN_MET || later.met < MIN_MET {
        return None;
    }
    if earlier.missed >= MIN_MISSED
        && earlier.misses_over(later.miss_rate())
        && earlier.miss_rate() > 2.0 * later.miss_rate()
    {
        return Some(Trend::Better);
    }
    if later.missed >= MIN_MISSED && later.misses_over(earlier.miss_rate()) {
        return Some(Trend::Worse);
    }
    Some(match earlier.median().map(f64::from) {
        Some(ms) if later.takes_under(ms / TREND_FACTOR) => Trend::Better,
        Some(ms) if later.takes_over(ms * TREND_FACTOR) => Trend::Worse,
        _ => Trend::Steady,
    })
}
