//! Measures, in CPU time, how long a drill of each subject takes to make.

#[path = "../../engine/examples/support/mod.rs"]
mod support;

use std::collections::HashSet;

use flagstone_coach::drill::{Drill, Subject, Topic};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Shape;
use strum::VariantArray;
use support::timed;

const DRILLS: u64 = 200;

fn main() {
    println!("grid\ttopic\tmedian ms\tmost ms\tdifferent of {DRILLS}");
    for &shape in Shape::VARIANTS {
        for subject in Subject::patterns(shape).chain([Subject { shape, topic: Topic::Guess }]) {
            let mut times = Vec::new();
            let mut seen = HashSet::new();
            for seed in 0..DRILLS {
                let (drill, time) = timed(|| Drill::generate(subject, &mut Rng::new(seed)));
                seen.insert(drill.expect("the subject exists").position().tiles().to_vec());
                times.push(time.as_secs_f64() * 1e3);
            }
            times.sort_by(f64::total_cmp);
            let median = times[times.len() / 2];
            let max = times[times.len() - 1];
            println!("{shape}\t{}\t{median:.1}\t{max:.1}\t{}", subject.topic, seen.len());
        }
    }
}
