//! Prints `src/drill/rare.tsv`: a few boards on which each topic of a drill comes up.

use flagstone_coach::drill::{Subject, Topic, rare_boards};
use flagstone_engine::rules::Shape;
use strum::VariantArray;

const EACH: usize = 12;

fn main() {
    for &shape in Shape::VARIANTS {
        for subject in Subject::patterns(shape).chain([Subject { shape, topic: Topic::Guess }]) {
            rare_boards(subject).take(EACH).for_each(|line| println!("{line}"));
        }
    }
}
