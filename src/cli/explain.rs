//! What `solve --explain` adds: the proof that a hint would show, or the 50/50 that leaves none.

use std::io::{self, Write};
use std::iter;

use flagstone_coach::argument;
use flagstone_engine::proof::{CoinFlip, Premise, Proof, Step, Target};
use flagstone_engine::rules::{Cell, Position};
use flagstone_engine::solver::Analysis;
use serde_json::{Map, Value, json};

use crate::present::page::{Letter, Page};
use crate::present::voice::Voice;
use crate::present::{Values, gettext, gettext_f, hints, proof};
use crate::terminal::print;

/// How many cells with even odds are tried as a 50/50. Each try counts the whole position.
const MAX_EVEN_CELLS: usize = 100;

/// Why a cell is safe or a mine, or why that cannot be shown.
pub struct Reasoning {
    /// The cell that was asked about, if one was.
    asked: Option<Cell>,
    proof: Option<Proof>,
    coin_flip: Option<CoinFlip>,
    /// What is said if there is no proof.
    no_proof: NoProof,
}

/// Why there is no proof.
enum NoProof {
    /// It is certain, but the reason is too long.
    TooDeep,
    /// No cell is known to be safe. If the layouts were not all `counted`, one still may be.
    NoSafeCell { counted: bool },
    /// The cell that was asked about has this `risk`, which is an estimate unless it is `exact`.
    Uncertain { risk: f64, counted: bool, exact: bool },
}

impl NoProof {
    fn of(analysis: &Analysis, goal: Target) -> Self {
        let counted = analysis.counted;
        match goal {
            _ if goal.is_proven_in(analysis) => Self::TooDeep,
            Target::Safe { .. } => Self::NoSafeCell { counted },
            Target::Cell(cell) => Self::Uncertain {
                risk: analysis.probabilities[cell],
                counted,
                exact: analysis.exact,
            },
        }
    }

    fn text(&self) -> String {
        match *self {
            Self::TooDeep => gettext("There is no proof that a person could follow."),
            Self::NoSafeCell { counted } => hints::no_safe_cell(counted),
            Self::Uncertain { risk, counted, exact } => {
                let values: Values = &[("risk", &Voice::Expert.risk(risk, exact))];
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

impl Reasoning {
    /// Explains one cell, or else the easiest safe move.
    pub fn new(position: &Position, analysis: &Analysis, cell: Option<Cell>) -> Self {
        let goal = cell.map_or(Target::Safe { near: None }, Target::Cell);
        let proof = Proof::after(position, analysis, goal);
        let mut coin_flip = None;
        if proof.is_none() && analysis.counted {
            let asked = match cell {
                Some(cell) => cell..cell + 1,
                None => 0..position.grid().cells(),
            };
            let even = asked.filter(|&cell| (analysis.probabilities[cell] - 0.5).abs() < 1e-9);
            coin_flip = CoinFlip::among(position, even.take(MAX_EVEN_CELLS));
        }
        Self { asked: cell, proof, coin_flip, no_proof: NoProof::of(analysis, goal) }
    }

    /// The fields to add to an answer.
    pub fn json(&self, position: &Position) -> Value {
        json!({
            "proof": self.proof.as_ref().map(|found| proof_json(found, position)),
            "fifty_fifty": self.coin_flip.as_ref().map(|flip| coin_flip_json(flip, position)),
        })
    }

    pub fn print(&self, position: &Position, out: &mut impl Write) -> io::Result<()> {
        let grid = position.grid();
        if let Some(found) = &self.proof {
            // Like the odds above it, this is for a reader who wants to be exact.
            let answer = proof::answer(found, self.asked, position, Voice::Expert);
            let indices = 0..argument::count_beyond_answer(found);
            let reasons = indices.map_while(|index| proof::why(found, index, position));
            print::pages(out, grid, iter::once(answer).chain(reasons))
        } else if let Some(flip) = &self.coin_flip {
            writeln!(out, "\n{}", gettext("This is a 50/50, so you have to guess."))?;
            print::pages(out, grid, coin_flip_pages(flip, position))
        } else {
            writeln!(out, "\n{}", self.no_proof.text())
        }
    }
}

fn coin_flip_pages(flip: &CoinFlip, position: &Position) -> impl Iterator<Item = Page> {
    (0..).map_while(|index| proof::coin_flip(flip, index, position))
}

fn coin_flip_text(flip: &CoinFlip, position: &Position) -> String {
    let sentences: Vec<String> =
        proof::coin_flip_arguments(flip, position).iter().map(Page::sentences).collect();
    sentences.join(" ")
}

fn coin_flip_json(flip: &CoinFlip, position: &Position) -> Value {
    json!({
        "text": coin_flip_text(flip, position),
        "pattern": <&str>::from(flip.pattern),
        "sides": flip.sides,
    })
}

fn proof_json(found: &Proof, position: &Position) -> Value {
    let mut steps = Vec::new();
    for step in found {
        let sentences: Vec<String> =
            proof::arguments(step, position).iter().map(Page::sentences).collect();
        steps.push(step_json(step, sentences.join(" ")));
    }
    Value::Array(steps)
}

fn step_json(step: &Step, text: String) -> Value {
    let mut groups = Vec::new();
    for group in step.groups() {
        groups.push(json!({
            "cells": group.cells,
            "least": group.min_mines(),
            "most": group.max_mines(),
            "letter": letter(step, group.source),
        }));
    }
    let mut letters = Map::new();
    for &premise in &step.letters {
        if let Some(letter) = letter(step, premise)
            && let Some(cell) = premise.cell()
        {
            letters.insert(letter, cell.into());
        }
    }
    json!({
        "text": text,
        "pattern": step.pattern,
        "numbers": step.numbers,
        "mine_count": step.uses_total(),
        "groups": groups,
        "safe": step.safe,
        "mines": step.mines,
        "letters": letters,
    })
}

/// The letter of a premise's group, which a step's words use where two groups meet.
fn letter(step: &Step, premise: Premise) -> Option<String> {
    let index = step.letters.iter().position(|&lettered| lettered == premise)?;
    Some(Letter(index as u8).to_string())
}
