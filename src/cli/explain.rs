//! What `solve --explain` adds: the proof that a hint would show, or the 50/50 that leaves none.

use std::io::{self, Write};

use flagstone_engine::proof::{CoinFlip, Premise, Proof, Step, Target};
use flagstone_engine::rules::{Cell, Position};
use flagstone_engine::solver::Analysis;
use serde_json::{Value, json};

use crate::present::page::Letter;
use crate::present::{Values, gettext, gettext_f, hints, proof};
use crate::terminal::print;

/// Each look at a 50/50 is a count of the whole position.
const EVEN_CELLS: usize = 100;

pub struct Explanation {
    proof: Option<Proof>,
    coin_flip: Option<CoinFlip>,
    /// What is said if there is no proof.
    lack: Lack,
}

/// Why there is no proof.
enum Lack {
    /// It is certain, but the reason is too long.
    TooDeep,
    /// No cell is known to be safe. If the layouts were not all `counted`, one still may be.
    NoSafeCell { counted: bool },
    /// The cell that was asked about has this `risk`, which is an estimate unless it is `exact`.
    Uncertain { risk: f64, counted: bool, exact: bool },
}

impl Lack {
    fn of(position: &Position, analysis: &Analysis, goal: Target) -> Self {
        let counted = analysis.counted;
        match goal {
            _ if goal.is_proven_in(analysis) => Self::TooDeep,
            Target::Safe { .. } => Self::NoSafeCell { counted },
            Target::Cell(cell) => Self::Uncertain {
                risk: analysis.probabilities[cell],
                counted,
                exact: counted && position.mines().is_some(),
            },
        }
    }

    fn text(&self) -> String {
        match *self {
            Self::TooDeep => gettext("There is no proof that a person could follow."),
            Self::NoSafeCell { counted: true } => gettext("No cell is certainly safe"),
            Self::NoSafeCell { counted: false } => gettext("No safe cell was found"),
            Self::Uncertain { risk, counted, exact } => {
                let values: Values = &[("risk", &hints::odds(risk, exact))];
                if counted {
                    gettext_f(
                        "This cell could go either way. Its chance of a mine is {risk}.",
                        values,
                    )
                } else {
                    gettext_f("No proof was found. This cell’s chance of a mine is {risk}.", values)
                }
            }
        }
    }
}

impl Explanation {
    /// Of one cell, or else of the easiest safe move.
    pub fn new(position: &Position, analysis: &Analysis, cell: Option<Cell>) -> Self {
        let goal = cell.map_or(Target::Safe { near: None }, Target::Cell);
        let proof = Proof::after(position, analysis, goal);
        let asked = cell.map_or(0..position.grid().cells(), |cell| cell..cell + 1);
        let even = asked.filter(|&cell| (analysis.probabilities[cell] - 0.5).abs() < 1e-9);
        let coin_flip = (proof.is_none() && analysis.counted)
            .then(|| CoinFlip::among(position, even.take(EVEN_CELLS)));
        Self { proof, coin_flip: coin_flip.flatten(), lack: Lack::of(position, analysis, goal) }
    }

    /// The fields to add to an answer.
    pub fn json(&self, position: &Position) -> Value {
        let steps = |found: &Proof| {
            let steps = found.steps().iter().enumerate();
            Value::from_iter(
                steps.map(|(index, it)| step(it, proof::step(found, index, position).detail)),
            )
        };
        let flip = |flip: &CoinFlip| json!({"text": proof::coin_flip(flip, position, false).detail, "pattern": <&str>::from(flip.pattern), "sides": flip.sides});
        json!({"proof": self.proof.as_ref().map(steps), "fifty_fifty": self.coin_flip.as_ref().map(flip)})
    }

    pub fn print(&self, position: &Position, out: &mut impl Write) -> io::Result<()> {
        match (&self.proof, &self.coin_flip) {
            (Some(found), _) => print::steps(out, found, position),
            (_, Some(flip)) => writeln!(out).and_then(|()| {
                print::page(out, position.grid(), &proof::coin_flip(flip, position, false))
            }),
            _ => writeln!(out, "\n{}", self.lack.text()),
        }
    }
}

fn step(step: &Step, text: String) -> Value {
    let letter = |source| {
        step.letters.iter().position(|&it| it == source).map(|at| Letter(at as u8).to_string())
    };
    let groups = step.groups().into_iter().map(|group| {
        json!({"cells": group.cells, "least": group.least(), "most": group.most(), "letter": letter(group.source)})
    });
    let letters =
        step.letters.iter().filter_map(|&source: &Premise| Some((letter(source)?, source.cell()?)));
    json!({
        "text": text,
        "pattern": <&str>::from(step.kind),
        "numbers": Vec::from_iter(step.numbers()),
        "mine_count": step.uses_total(),
        "groups": Vec::from_iter(groups),
        "safe": step.safe,
        "mines": step.mines,
        "letters": Value::from_iter(letters),
    })
}
