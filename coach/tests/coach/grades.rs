//! Every grade and verdict of thousands of small games, against brute force.

use std::collections::BTreeMap;

use flagstone_coach::review::{Evidence, Grade, loss};
use flagstone_coach::verdict::{Guess, POOR_MARGIN};
use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Action::Reveal;
use flagstone_engine::rules::{Board, Cell, Position, State};

use crate::positions::{covered, fitting};
use crate::review::{act, reviewed};

const SETUPS: [&str; 6] = [
    "square-5x4-5-random",
    "square-7x3-6-random",
    "square-10x2-5-random",
    "square-5x4-8-random",
    "hex-5x4-6-random",
    "cube-2x2x5-4-random",
];

fn chance(layouts: &[&Board], cell: Cell) -> f64 {
    layouts.iter().filter(|layout| layout.is_mine(cell)).count() as f64 / layouts.len() as f64
}

fn near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-9
}

/// Whether a cell keeps its risk through every run of safe moves, whatever they show.
fn keeps_its_risk(layouts: &[&Board], unopened: &[Cell], cell: Cell, risk: f64) -> bool {
    let (safe, rest): (Vec<Cell>, Vec<Cell>) =
        unopened.iter().partition(|&&it| chance(layouts, it) == 0.0);
    let mut outcomes = BTreeMap::<Vec<u8>, Vec<&Board>>::new();
    for &layout in layouts {
        outcomes
            .entry(safe.iter().map(|&it| layout.mines_around(it)).collect())
            .or_default()
            .push(layout);
    }
    near(chance(layouts, cell), risk)
        && (safe.is_empty()
            || outcomes.values().all(|left| keeps_its_risk(left, &rest, cell, risk)))
}

/// Whether the layouts pair off by one swap, which moves this cell's mine and shows nowhere else.
fn is_pure_50_50(layouts: &[&Board], position: &Position, cell: Cell) -> bool {
    let cells = covered(position);
    let mask =
        |layout: &Board| cells.iter().map(|&it| u32::from(layout.is_mine(it)) << it).sum::<u32>();
    let by_mask: BTreeMap<u32, &Board> = layouts.iter().map(|&it| (mask(it), it)).collect();
    let first = mask(layouts[0]);
    let is_swap = |swap: u32| {
        by_mask.iter().all(|(&own, layout)| {
            let hidden = |twin: &&Board| {
                let outside =
                    cells.iter().filter(|&&it| swap >> it & 1 == 0 && !layout.is_mine(it));
                outside.into_iter().all(|&it| layout.mines_around(it) == twin.mines_around(it))
            };
            [first & swap, !first & swap].contains(&(own & swap))
                && by_mask.get(&(own ^ swap)).is_some_and(hidden)
        })
    };
    by_mask.keys().map(|other| first ^ other).any(|swap| swap >> cell & 1 == 1 && is_swap(swap))
}

/// Checks a move's grade, and returns its kind.
fn check(
    grade: Grade,
    position: &Position,
    layouts: &[&Board],
    cell: Cell,
) -> Option<&'static str> {
    let (cells, own) = (covered(position), chance(layouts, cell));
    let least = cells.iter().map(|&cell| chance(layouts, cell)).fold(1.0, f64::min);
    match grade {
        Grade::Proven => (own == 0.0).then_some("proven"),
        Grade::Blunder => (own == 1.0).then_some("blunder"),
        Grade::NeedlessGuess { risk, safe } => {
            let is_guess = near(risk, own) && own > 0.0 && own < 1.0;
            let spared = chance(layouts, safe) == 0.0 && !is_pure_50_50(layouts, position, cell);
            (is_guess && spared).then_some("needless")
        }
        Grade::ForcedGuess(Guess { risk, lowest, exact, undecidable, poor }) => {
            let forced = match undecidable {
                true => keeps_its_risk(layouts, &cells, cell, risk) && lowest >= least - 1e-9,
                false => least > 0.0 && near(lowest, least),
            };
            let fair = lowest <= risk + 1e-9 && (!poor || risk - lowest > POOR_MARGIN - 1e-6);
            let kind = if poor {
                "poor"
            } else if least == 0.0 {
                "early"
            } else {
                "forced"
            };
            (near(risk, own) && own < 1.0 && exact && forced && fair).then_some(kind)
        }
        _ => None,
    }
}

#[test]
fn every_grade_and_verdict_is_what_brute_force_gives() {
    let mut seen = BTreeMap::<&str, usize>::new();
    for seed in 0..6000 {
        let setup = SETUPS[seed as usize % SETUPS.len()].parse().unwrap();
        let mut round = Round::new(Record::new(GameId(1), setup, Origin::FRESH, seed)).unwrap();
        let rng = &mut Rng::new(seed);
        act(&mut round, 0, Reveal, rng.below(20));
        // Lucky clicks bring the game down to a size that brute force can bear.
        while round.state() == State::Playing && covered(round.position()).len() > 12 {
            let (cells, mines) = (covered(round.position()), round.record().board.clone().unwrap());
            let cell = cells[rng.below(cells.len())];
            if !mines.is_mine(cell) {
                act(&mut round, 0, Reveal, cell);
            }
        }
        while round.state() == State::Playing {
            let before = round.position().clone();
            let (all, cells) = (fitting(&before), covered(&before));
            let layouts: Vec<&Board> = all.iter().collect();
            // Of two cells, the player takes the safer, so that games last.
            let picks = [(); 2].map(|()| cells[rng.below(cells.len())]);
            let cell = picks[usize::from(chance(&layouts, picks[1]) < chance(&layouts, picks[0]))];
            act(&mut round, 0, Reveal, cell);
            let review = reviewed(&round);
            let grade = review.moves.last().unwrap().grade;
            let kind = check(grade, &before, &layouts, cell);
            *seen
                .entry(kind.unwrap_or_else(|| {
                    panic!("{grade:?} at {cell} in {setup}\n{}", before.to_text())
                }))
                .or_default() += 1;
            // What is said at the end of the game is what its review says.
            let (last, told) = (review.moves.last().unwrap(), loss(&round));
            let gist = |judged: &flagstone_coach::review::Judged| {
                (judged.cause(), judged.number, judged.pattern)
            };
            assert_eq!(told.as_ref().map(gist), last.fatal.then(|| gist(last)), "seed {seed}");
            assert!(told.is_none_or(|told| check(told.grade, &before, &layouts, cell) == kind));
            let is_true = match (Evidence::of(last, &before), grade) {
                (Evidence::Proof(proof), Grade::NeedlessGuess { safe, .. }) => {
                    proof.last().safe.contains(&safe)
                }
                (Evidence::Proof(proof), Grade::Blunder) => proof.last().mines.contains(&cell),
                (Evidence::Proof(proof), Grade::Proven) => {
                    proof.last().safe.contains(&cell) && last.pattern == Some(proof.pattern())
                }
                (Evidence::CoinFlip(flip), Grade::ForcedGuess(_)) => {
                    let holds = |layout: &Board, side: usize| {
                        flip.sides[side].iter().all(|&it| layout.is_mine(it))
                            && !flip.sides[1 - side].iter().any(|&it| layout.is_mine(it))
                    };
                    is_pure_50_50(&layouts, &before, cell)
                        && layouts.iter().all(|it| holds(it, 0) || holds(it, 1))
                }
                (Evidence::Best(best, risk, reason), Grade::ForcedGuess(guess)) => {
                    near(chance(&layouts, best), risk)
                        && near(chance(&layouts, reason.safest), guess.lowest)
                        && risk > guess.lowest
                }
                (Evidence::Safer(safer), Grade::ForcedGuess(guess)) => {
                    near(chance(&layouts, safer), guess.lowest)
                }
                (Evidence::None, Grade::ForcedGuess(guess)) => {
                    guess.is_safest() && !is_pure_50_50(&layouts, &before, cell)
                }
                (Evidence::None, _) => last.pattern.is_none(),
                _ => false,
            };
            assert!(is_true, "seed {seed}: {last:?} in\n{}", before.to_text());
        }
    }
    assert!(seen.len() == 6 && seen.values().all(|&count| count >= 20), "{seen:?}");
}
