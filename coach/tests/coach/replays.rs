//! The coach as a tool maker uses it: from a replay's file to a review and hints.

use std::collections::HashSet;

use flagstone_coach::{Cause, Evidence, Grade, Hint, Review, hint, review};
use flagstone_engine::formats::{Format, Replay};
use flagstone_engine::rules::{Action, Start};

use crate::study::Script;

/// A game on `..*.`, which opens the first cell and then the proven mine.
const BLUNDER: &str = "RawVF_Version: Rev6\nWidth: 4\nHeight: 1\nBoard:\n00*0\n\
                       0 lc 1 1\n0 lr 1 1\n2 lc 3 1\n2 lr 3 1\n";

fn blunder() -> Replay {
    Replay::read(BLUNDER.as_bytes(), "blunder.rawvf").unwrap().remove(0)
}

#[test]
fn a_replay_file_gives_a_review_with_evidence_and_the_hint_that_was_missed() {
    let replay = blunder();
    let review = review(replay.record()).unwrap();
    let grades: Vec<Grade> = review.moves.iter().map(|judged| judged.grade).collect();
    assert_eq!(grades, [Grade::Opening, Grade::Blunder]);
    assert_eq!(review.cause(), Some(Cause::Mistake));
    assert_eq!(review.longest_pauses(), [1]);

    let (_, before) = replay.moves().last().unwrap();
    let evidence = Evidence::of(&review.moves[1], &before);
    assert_eq!(evidence.proof().unwrap().last().mines, [2]);
    let hint = hint(&before, Start::Anywhere, None).unwrap();
    assert!(matches!(&hint, Hint::Proof(proof) if proof.last().safe == [3]));
    assert_eq!(hint.actions(&before), [(Action::Flag, 2)]);
}

#[test]
fn a_game_is_graded_the_same_after_a_trip_through_another_programs_format() {
    let record = Script::default().play("square-9x9-10-no-guess", 1);
    let file = Replay::from_record(record.clone()).unwrap().write(Format::Evf).unwrap();
    let replay = Replay::read(&file, "game.evf").unwrap().remove(0);
    let gist = |review: Review| -> Vec<_> {
        review.moves.iter().map(|judged| (judged.cell, judged.grade, judged.pattern)).collect()
    };
    assert_eq!(gist(review(replay.record()).unwrap()), gist(review(&record).unwrap()));
}

#[test]
fn a_review_comes_back_from_json_whole() {
    let review = review(blunder().record()).unwrap();
    let json = serde_json::to_value(&review).unwrap();
    assert_eq!(json["moves"][1]["grade"], "blunder");
    assert_eq!(serde_json::from_value::<Review>(json).unwrap(), review);
}

#[test]
fn a_cause_has_one_name_in_json_and_in_text() {
    let causes = [Cause::Mistake, Cause::NeedlessGuess, Cause::PoorGuess, Cause::BadLuck];
    for cause in causes {
        assert_eq!(serde_json::to_value(cause).unwrap(), cause.to_string());
        assert_eq!(cause.to_string().parse(), Ok(cause));
    }
    assert_eq!(HashSet::from(causes).len(), 4);
}
