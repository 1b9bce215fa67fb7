//! Counters against their definitions, and against another program's values.

use flagstone_engine::counters::{Appraisal, Counter, Counts, PaceCurve};
use flagstone_engine::formats::{self, Content};
use flagstone_engine::generate::{NoGuessError, Rule};
use flagstone_engine::play::{BoardOptions, Button, Device, Input, Options, Point, Round};
use flagstone_engine::rules::{Action, Setup};
use strum::VariantArray;

use crate::support::{layout, round_on, shared, shared_lines};

fn value(round: &Round, counter: Counter) -> Option<f64> {
    let record = round.record();
    counter.of(&Counts::of(record).unwrap(), &Appraisal::of_game(record, &[counter]))
}

fn game(rows: &str, clicks: &[(Action, usize)]) -> Round {
    let mut round = round_on(layout(rows), Options::default());
    for (&(action, cell), second) in clicks.iter().zip(0..) {
        round.submit(1000 * second, Input::Act(Device::Keyboard, action, cell));
    }
    round
}

#[test]
#[ignore = "reads ../shared"]
fn real_replays_have_the_known_values() {
    let lines = shared_lines("replays/counters.jsonl");
    assert!(lines.len() > 30);
    for line in lines {
        let name = line["file"].as_str().unwrap();
        let bytes = std::fs::read(shared("replays").join(name)).unwrap();
        let Ok((_, Content::Replay(record))) = formats::read(&bytes, name, None) else {
            panic!("{name}")
        };
        let round = Round::new(record).unwrap();
        for (field, known) in line.as_object().unwrap().iter().filter(|field| field.0 != "file") {
            let ours = value(&round, field.parse().unwrap()).unwrap();
            assert!(
                (ours - known.as_f64().unwrap()).abs() < 2e-6,
                "{name}: {field} is {ours}, not {known}"
            );
        }
    }
}

#[test]
fn luck_adds_up_the_risks_and_takes_a_chords_cells_together() {
    let close = |round: &Round, chance: f64| {
        (value(round, Counter::Pluck).unwrap() + chance.log10()).abs() < 1e-9
    };
    assert!(close(&game("*.. ...", &[(Action::Reveal, 2)]), 1.0));
    assert!(close(&game("*.. ...", &[(Action::Reveal, 2), (Action::Reveal, 3)]), 0.5));
    // The 1 has three neighbours, and the chord is safe only if the flag is on the right one.
    assert!(close(
        &game("*. ..", &[(Action::Reveal, 3), (Action::Flag, 0), (Action::Chord, 3)]),
        1.0 / 3.0
    ));
    assert_eq!(
        value(&game("..*.*", &[(Action::Reveal, 0), (Action::Reveal, 2)]), Counter::Pluck),
        None
    );
}

#[test]
fn the_path_begins_at_the_first_reveal_and_skips_what_is_off_the_board() {
    let mut round = round_on(layout("*.... *.... *.... *.... *.*.*"), Options::default());
    let (near, far) = (Point(150, 50), Point(450, 450));
    for input in [
        Input::Press(Button::Left, far),
        Input::Release(Button::Left, near),
        Input::Move(Point::OUTSIDE),
        Input::Move(far),
        Input::Move(near),
    ] {
        round.submit(0, input);
    }
    assert_eq!(value(&round, Counter::Path), Some(2.0 * 5.0 * 16.0));
}

#[test]
fn a_figure_with_no_value_has_none() {
    let round = game("*.*..", &[(Action::Reveal, 1)]);
    for counter in [Counter::BbbvPerSecond, Counter::Ios, Counter::Stnb] {
        assert_eq!(value(&round, counter), None, "{counter:?}");
    }
    let won = game("*.*.*.*", &[(Action::Reveal, 1), (Action::Reveal, 3), (Action::Reveal, 5)]);
    assert_eq!(value(&won, Counter::Ios), Some(3_f64.ln() / 2_f64.ln()));
}

#[test]
fn what_does_not_leak_is_the_same_on_any_mines_that_fit() {
    // The same 1 and the same flag: on the first board the 1 is a lone number, and the flag is
    // right.
    let [first, second] =
        ["*..*..", "..*..*"].map(|rows| game(rows, &[(Action::Reveal, 1), (Action::Flag, 0)]));
    assert_eq!(first.position(), second.position());
    let differs = |&&counter: &&Counter| value(&first, counter) != value(&second, counter);
    assert!(differs(&&Counter::EffectiveClicks));
    assert!(Counter::VARIANTS.iter().filter(differs).all(|counter| counter.leaks()));
}

#[test]
fn a_lead_is_the_time_to_the_same_solved_3bv() {
    let round = game(
        "*.*.*.*.",
        &[(Action::Reveal, 1), (Action::Flag, 0), (Action::Reveal, 3), (Action::Reveal, 5)],
    );
    let pace = PaceCurve::of(round.record()).unwrap();
    assert_eq!(pace, PaceCurve { times: vec![0, 2000, 3000], bbbv: 4 });
    let leads =
        [(2, 500), (2, 2500), (1, 2500), (4, 100)].map(|(solved, now)| pace.lead(solved, now));
    assert_eq!(leads, [Some(1500), Some(0), Some(-500), None]);
}

#[test]
fn board_options_keep_their_rule_and_their_range() {
    let classic = BoardOptions { rule: Rule::Classic, bbbv: None };
    let boards: Vec<_> =
        (0..40).map(|seed| classic.lay(Setup::default(), 40, seed).unwrap()).collect();
    assert!(boards.iter().all(|board| !board.is_mine(40)));
    assert!(boards.iter().any(|board| board.mines_around(40) > 0));
    for setup in ["square-30x16-99-random", "square-30x16-99-no-guess"] {
        let ranged = BoardOptions { bbbv: Some((130, 135)), ..BoardOptions::default() };
        assert!((130..=135).contains(&ranged.lay(setup.parse().unwrap(), 0, 1).unwrap().bbbv()));
    }
    let beyond = BoardOptions { bbbv: Some((500, 600)), ..BoardOptions::default() };
    let refusal = beyond.lay("square-40x40-9-no-guess-easy".parse().unwrap(), 0, 1);
    assert!(matches!(refusal, Err(NoGuessError::Bbbv { nearest: 1..20 })), "{refusal:?}");
}
