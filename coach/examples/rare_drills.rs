//! Prints `coach/src/drill/rare.tsv`: a few boards on which each topic of a drill comes up.

use flagstone_coach::drill::{Subject, Topic, rare_boards};
use flagstone_engine::rules::Shape;
use strum::VariantArray;

const BOARDS_PER_SUBJECT: usize = 12;

fn main() {
    for &shape in Shape::VARIANTS {
        for subject in Subject::patterns(shape).chain([Subject { shape, topic: Topic::Guess }]) {
            for line in rare_boards(subject).take(BOARDS_PER_SUBJECT) {
                println!("{line}");
            }
        }
    }
}
