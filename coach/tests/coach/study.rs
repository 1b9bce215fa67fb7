//! Weaknesses, of scripted players who have one and who have none.

use flagstone_coach::drill::Topic;
use flagstone_coach::review::review;
use flagstone_coach::study::{Report, Study, Trend};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{Aid, Device, Event, GameId, Input, Origin, Record, Round};
use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, State, Tile};

const BOARD: &str = "square-16x16-50-no-guess";

/// A player who makes the easiest move, and takes longer over harder ones.
#[derive(Clone, Copy, Default)]
pub struct Script {
    /// A pattern that takes three times as long.
    slow: Option<Pattern>,
    /// A pattern that is missed half the time, for a guess beside it.
    blind: Option<Pattern>,
    /// The quick random clicks that open each board.
    spree: usize,
}

impl Script {
    pub fn play(self, setup: &str, seed: u64) -> Record {
        let record = Record::new(GameId(seed.into()), setup.parse().unwrap(), Origin::FRESH, seed);
        let mut round = Round::new(record).unwrap();
        let grid = round.setup().grid();
        let rng = &mut Rng::stream(seed, 99);
        let mut now = 0;
        let mut act = |round: &mut Round, ms: f64, action, cell| {
            now += ms as i64;
            round.submit(now, Input::Act(Device::Keyboard, action, cell));
            round.run_jobs(now).unwrap();
        };
        act(&mut round, 0.0, Action::Reveal, grid.centre());
        for _ in 0..self.spree {
            act(&mut round, 180.0, Action::Reveal, rng.below(grid.cells()));
        }
        while round.state() == State::Playing {
            let proof = Proof::of(round.position(), Target::Safe { near: None }).unwrap();
            let step = proof.first_move();
            let usual = match step.kind.technique() {
                Technique::OneNumber => 600.0,
                Technique::TwoNumbers => 1500.0,
                _ => 4000.0,
            };
            let slowness = if self.slow == Some(step.kind) { 3.0 } else { 1.0 };
            let ms = usual * (0.5 + rng.fraction()) * slowness;
            if self.blind == Some(proof.pattern()) && rng.below(2) == 0 {
                let covered = (0..grid.cells()).filter(|&cell| {
                    round.position()[cell] == Tile::Covered && !proof.last().safe.contains(&cell)
                });
                let guess =
                    covered.min_by_key(|&cell| grid.distance(cell, proof.last().safe[0])).unwrap();
                act(&mut round, ms, Action::Reveal, guess);
                continue;
            }
            let flags = step.mines.iter().map(|&cell| (Action::Flag, cell));
            let reveals = step.safe.iter().map(|&cell| (Action::Reveal, cell));
            for (index, (action, cell)) in flags.chain(reveals).enumerate() {
                if round.position()[cell] == Tile::Covered {
                    act(&mut round, if index == 0 { ms } else { 400.0 }, action, cell);
                }
            }
        }
        round.record().clone()
    }

    fn studies(self, seeds: std::ops::Range<u64>) -> impl Iterator<Item = (GameId, Study)> {
        seeds
            .map(move |seed| self.play(BOARD, seed))
            .filter_map(|record| Some((record.id, Study::of(&record, &review(&record)?)?)))
    }
}

fn weaknesses(report: &Report) -> Vec<Topic> {
    report.weaknesses().map(|finding| finding.subject.topic).collect()
}

#[test]
fn a_pattern_that_is_slow_comes_out_on_top_with_what_it_costs() {
    for pattern in [Pattern::OneTwoReduced, Pattern::OneOneReduced] {
        let report = Report::of(Script { slow: Some(pattern), ..Script::default() }.studies(0..80));
        assert_eq!(weaknesses(&report), [Topic::Pattern(pattern)]);
        let finding = &report.findings[0];
        let planted = 3000.0 * f64::from(finding.met) / 80.0;
        assert!((0.7..1.3).contains(&(f64::from(finding.slowness) / planted)), "{finding:?}");
        assert_eq!((finding.missed, finding.danger, finding.moments.len()), (0, 0, 8));
    }
}

#[test]
fn a_pattern_that_loses_games_comes_out_on_top_even_of_a_slow_one() {
    let script = Script {
        blind: Some(Pattern::OneOneReduced),
        slow: Some(Pattern::OneTwoReduced),
        spree: 0,
    };
    let report = Report::of(script.studies(0..80));
    assert_eq!(weaknesses(&report)[0], Topic::Pattern(Pattern::OneOneReduced));
    assert!(report.findings[0].lost > 5);
}

#[test]
fn a_player_with_no_weakness_gets_none_even_with_an_experts_opening_clicks() {
    for spree in [0, 4] {
        let report = Report::of(Script { spree, ..Script::default() }.studies(0..200));
        assert!(report.games > 50);
        assert_eq!(weaknesses(&report), []);
        for finding in &report.findings {
            assert_eq!(finding.missed, 0);
            assert!(matches!(finding.trend, None | Some(Trend::Steady)));
        }
    }
}

#[test]
fn a_few_games_tell_nothing_and_a_cure_shows_as_a_trend() {
    let slow = Script { slow: Some(Pattern::OneOneReduced), ..Script::default() };
    assert_eq!(weaknesses(&Report::of(slow.studies(0..9))), []);
    let trend = |report: Report| {
        let topic = Topic::Pattern(Pattern::OneOneReduced);
        report.findings.iter().find(|finding| finding.subject.topic == topic).unwrap().trend
    };
    assert_eq!(
        trend(Report::of(Script::default().studies(0..40).chain(slow.studies(40..80)))),
        Some(Trend::Better)
    );
    assert_eq!(
        trend(Report::of(slow.studies(0..40).chain(Script::default().studies(40..80)))),
        Some(Trend::Worse)
    );
}

#[test]
fn moves_count_only_until_help_and_never_on_a_board_that_was_seen() {
    let record = Script::default().play(BOARD, 1);
    let met = |record: &Record| {
        let study = Study::of(record, &review(record).unwrap())?;
        Some(study.tallies.values().map(|tally| tally.met).sum::<u32>())
    };
    let mut helped = record.clone();
    helped.events.insert(11, Event(record.events[10].0, Input::Assist(Aid::Hint)));
    assert!(met(&record) > Some(50) && met(&helped).is_some_and(|met| met <= 10));
    helped.origin = Origin::RETRY;
    assert_eq!(met(&helped), None);
}
