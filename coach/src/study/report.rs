//! Which patterns cost a player most.
//!
//! Harder patterns take everyone longer, so each is held against the player's own play of the
//! others of its kind.

use std::collections::BTreeMap;

use super::Study;
use super::sample::Sample;
use crate::drill::{Moment, Subject, Topic};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::GameId;

/// With fewer games nothing is called a weakness.
pub const LEAST_GAMES: usize = 10;
/// The latest games, which are what a report is of. The older ones are for its trends.
pub const RECENT_GAMES: usize = 200;
/// The fewest sightings that other patterns are held against, or that make a trend.
const LEAST_MET: u32 = 12;
/// How many times as long as the others of its kind a weak pattern takes, and how many times as
/// long as the next easier kind any may take.
const SLOW: f64 = 1.5;
const HARDER: f64 = 3.0;
/// So many misses are a weakness if they are twice the others' rate, or this share of any.
const LEAST_MISSED: u32 = 3;
const OFTEN: f64 = 0.2;
/// The change of a time that makes a trend.
const CHANGE: f64 = 1.1;
const MOMENTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The recent games that it is of.
    pub games: usize,
    /// For each pattern that came up in them. The weaknesses lead, the costliest first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub subject: Subject,
    pub met: u32,
    pub missed: u32,
    /// The games that were lost to it.
    pub lost: u32,
    pub median_ms: Option<u32>,
    pub trend: Option<Trend>,
    /// The milliseconds of a game that go on being slow at it, and on average on the games that it
    /// loses. Each is 0 unless that is a weakness.
    pub slowness: u32,
    pub danger: u32,
    /// The latest misses, and then the longest thoughts.
    pub moments: Vec<(GameId, Moment)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Better,
    Steady,
    Worse,
}

impl Finding {
    pub fn is_weakness(&self) -> bool {
        self.slowness + self.danger > 0
    }
}

impl Report {
    /// Of a player's games, from the latest. It holds only the times of the older ones.
    pub fn of(mut studies: impl Iterator<Item = (GameId, Study)>) -> Self {
        let recent: Vec<_> = studies.by_ref().take(RECENT_GAMES).collect();
        let mut halves = [BTreeMap::new(), BTreeMap::new()];
        let (later, earlier) = recent.split_at(recent.len() / 2);
        later.iter().for_each(|(_, study)| gather(&mut halves[0], study));
        earlier.iter().for_each(|(_, study)| gather(&mut halves[1], study));
        studies.for_each(|(_, study)| gather(&mut halves[1], &study));
        let mut samples = BTreeMap::new();
        recent.iter().for_each(|(_, study)| gather(&mut samples, study));

        let finding = |&subject: &Subject| {
            let trend = halves[0].get(&subject).zip(halves[1].get(&subject)).and_then(trend);
            Finding { trend, ..assess(subject, &samples, &recent) }
        };
        let mut findings: Vec<Finding> = samples.keys().map(finding).collect();
        findings.sort_by_key(|it| std::cmp::Reverse((it.slowness + it.danger, it.met)));
        Self { games: recent.len(), findings }
    }

    pub fn weaknesses(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_weakness())
    }

    pub fn on(&self, subject: Subject) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.subject == subject)
    }
}

fn gather(samples: &mut BTreeMap<Subject, Sample>, study: &Study) {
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

fn assess(
    subject: Subject,
    samples: &BTreeMap<Subject, Sample>,
    recent: &[(GameId, Study)],
) -> Finding {
    let (own, kind) = (&samples[&subject], technique(subject));
    let others = |kind: Technique| {
        let alike = samples.iter().filter(|&(&other, _)| {
            other != subject && other.shape == subject.shape && technique(other) == kind
        });
        Some(Sample::sum(alike.map(|(_, sample)| sample))).filter(|sum| sum.met >= LEAST_MET)
    };
    let peers = others(kind);
    let easier = || {
        others(if kind == Technique::TwoNumbers {
            Technique::OneNumber
        } else {
            Technique::TwoNumbers
        })
    };
    let usual = match peers.as_ref().and_then(Sample::median) {
        // What one number takes is the speed of the hand.
        _ if kind == Technique::OneNumber => None,
        Some(ms) => Some(f64::from(ms)),
        None => easier().and_then(|easier| easier.median()).map(|ms| HARDER * f64::from(ms)),
    };
    let median_ms = own.median();
    let excess = usual
        .filter(|usual| own.takes_over(SLOW * usual))
        .zip(median_ms)
        .map_or(0.0, |(usual, ms)| f64::from(ms) - usual);
    let tolerated = peers.map_or(OFTEN, |peers| (2.0 * peers.miss_rate()).min(OFTEN));
    let is_missed = own.missed >= LEAST_MISSED && own.misses_over(tolerated);

    let games = Vec::from_iter(recent.iter().filter(|(_, study)| study.shape == subject.shape));
    let mut tallies = Vec::from_iter(
        games.iter().filter_map(|(game, study)| Some((*game, study.tallies.get(&subject.topic)?))),
    );
    let length =
        games.iter().map(|(_, study)| f64::from(study.ms)).sum::<f64>() / games.len() as f64;
    let risk: f64 = tallies.iter().map(|(_, tally)| f64::from(tally.risk)).sum();
    let per_game = |ms: f64| {
        if games.len() < LEAST_GAMES { 0 } else { (ms / games.len() as f64).ceil() as u32 }
    };
    tallies.sort_by_key(|(_, it)| {
        std::cmp::Reverse((it.fatal, it.missed > 0, it.times.last().filter(|_| it.missed == 0)))
    });
    Finding {
        subject,
        met: own.met,
        missed: own.missed,
        lost: tallies.iter().filter(|(_, tally)| tally.fatal).count() as u32,
        median_ms,
        trend: None,
        slowness: per_game(excess * f64::from(own.met - own.missed)),
        danger: per_game(if is_missed { risk * length } else { 0.0 }),
        moments: tallies
            .iter()
            .filter_map(|(game, tally)| Some((*game, tally.worst?)))
            .take(MOMENTS)
            .collect(),
    }
}

fn trend((later, earlier): (&Sample, &Sample)) -> Option<Trend> {
    let was = earlier.median().map(f64::from);
    (later.met.min(earlier.met) >= LEAST_MET).then(|| match was {
        _ if earlier.missed >= LEAST_MISSED
            && earlier.misses_over(later.miss_rate())
            && earlier.miss_rate() > 2.0 * later.miss_rate() =>
        {
            Trend::Better
        }
        _ if later.missed >= LEAST_MISSED && later.misses_over(earlier.miss_rate()) => Trend::Worse,
        Some(was) if later.takes_under(was / CHANGE) => Trend::Better,
        Some(was) if later.takes_over(was * CHANGE) => Trend::Worse,
        _ => Trend::Steady,
    })
}
