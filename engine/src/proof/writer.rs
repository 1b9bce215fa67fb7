//! Writes a route's sums out as steps, each for a reader who knows only the steps before it.

use std::collections::BTreeMap;

use super::clue::{Clue, Known, verdicts};
use super::pattern::{self, Line, Pattern};
use super::{Bound, Conclusion, Group, Inference, Premise, Step, chain};
use crate::logic::{Deduction, Target};
use crate::rules::{Cell, Position};

/// The most sources that one picture takes from earlier steps and its own together.
const PICTURE: usize = 5;
/// With more numbers than this that each show mines alone, they share one step.
const FEW: usize = 4;

/// `None` if no layout fits the position.
pub(super) fn write(
    position: &Position,
    trusted: &[Cell],
    goal: Target,
    route: &[Deduction],
) -> Option<Vec<Step>> {
    let known =
        trusted.iter().filter(|&&mine| goal != Target::Cell(mine)).map(|&mine| (mine, true));
    let mut writer = Writer {
        position,
        goal,
        known: known.collect(),
        steps: Vec::new(),
        shown_by: BTreeMap::new(),
    };
    writer.write_plain_mines(&route[..route.len() - 1])?;
    for deduction in route {
        crate::work::checkpoint();
        // One number's cells are decided at a time, and an earlier step may have done it in passing.
        while !writer.is_done()
            && let wanted @ [_, ..] = &writer.undecided(&deduction.wanted)[..]
        {
            writer.write_sum(deduction, wanted)?;
        }
    }
    let mut steps = writer.is_done().then_some(writer.steps)?;
    // If the last picture has every source, each keeps its letter through the whole proof.
    let letters = steps.last()?.letters.clone();
    let has_letter = |step: &Step| {
        !step.letters.is_empty() && step.letters.iter().all(|it| letters.contains(it))
    };
    if steps.iter().all(has_letter) {
        steps.iter_mut().for_each(|step| step.letters.clone_from(&letters));
    }
    Some(steps)
}

struct Writer<'a> {
    position: &'a Position,
    goal: Target,
    known: Known,
    steps: Vec<Step>,
    /// For each cell that a step has decided, the steps of its sum.
    shown_by: BTreeMap<Cell, std::ops::Range<usize>>,
}

impl Writer<'_> {
    fn is_done(&self) -> bool {
        match self.goal {
            Target::Safe { .. } => self.steps.last().is_some_and(|step| !step.safe.is_empty()),
            Target::Cell(target) => self.known.contains_key(&target),
        }
    }

    fn undecided(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().copied().filter(|cell| !self.known.contains_key(cell)).collect()
    }

    fn clue(&self, source: Premise, sign: i8) -> Option<Clue> {
        Clue::new(self.position, &self.known, source, sign)
    }

    /// Nobody would walk through the dozens of these that a mine count needs where no flag is set.
    fn write_plain_mines(&mut self, route: &[Deduction]) -> Option<()> {
        let mut readings = Vec::new();
        for deduction in route {
            crate::work::checkpoint();
            if let (&[(number, 1)], 0) = (&deduction.terms[..], deduction.total) {
                let clue = self.clue(Premise::Number(number), 1)?;
                let full = clue.need == clue.cells.len();
                readings.extend(
                    full.then(|| clue.reading(Vec::new(), clue.cells.clone(), Conclusion::Mines)),
                );
            }
        }
        if readings.len() > FEW {
            self.push(Pattern::B1, vec![readings], &Known::new());
            self.steps[0].letters.clear();
            self.shown_by.clear();
        }
        Some(())
    }

    fn write_sum(&mut self, deduction: &Deduction, wanted: &[Cell]) -> Option<()> {
        let (clues, decided) = self.fewest_clues(deduction, wanted)?;
        if let Some(line) = pattern::line(self.position, &self.known, &clues) {
            return self.write_line(line);
        }
        let pattern = pattern::name(self.position.grid(), &clues);
        match chain::readings(&clues, wanted) {
            // A pair is seen at a glance, with all that it decides.
            Some(readings)
                if clues.len() <= 2 && pattern.technique() < crate::logic::Technique::Chain =>
            {
                self.push(pattern, vec![readings], &decided)
            }
            Some(readings) => self.push(pattern, links(readings), &Known::new()),
            None => self.push(pattern, vec![ring(clues)], &decided),
        }
        Some(())
    }

    /// The smallest part of a sum that still decides a wanted cell, and all that it decides.
    fn fewest_clues(&self, deduction: &Deduction, wanted: &[Cell]) -> Option<(Vec<Clue>, Known)> {
        let numbers = deduction.terms.iter().map(|&(number, sign)| (Premise::Number(number), sign));
        let total = (deduction.total != 0).then_some((Premise::Total, deduction.total));
        let mut clues: Vec<Clue> = numbers
            .chain(total)
            .map(|(source, sign)| self.clue(source, sign))
            .collect::<Option<_>>()?;
        clues.sort_by_key(|clue| clue.source);
        let mut parts: Vec<u32> = (1..1 << clues.len()).collect();
        parts.sort_by_key(|part| part.count_ones());
        parts.into_iter().find_map(|part| {
            let chosen = (0..clues.len()).filter(|at| part >> at & 1 == 1);
            let clues: Vec<Clue> = chosen.map(|at| clues[at].clone()).collect();
            let decided = verdicts(&clues);
            wanted.iter().any(|cell| decided.contains_key(cell)).then_some((clues, decided))
        })
    }

    /// Each end shows a mine, and those satisfy the 1s.
    fn write_line(&mut self, Line { pattern, ends }: Line) -> Option<()> {
        for end in &ends {
            if !self.is_done() {
                self.push(pattern, vec![chain::readings(end, &end[1].cells)?], &Known::new());
            }
        }
        let mut readings = Vec::new();
        for [one, _] in &ends {
            let clue = self.clue(one.source, -1)?;
            if !clue.cells.is_empty() {
                readings.push(clue.reading(Vec::new(), clue.cells.clone(), Conclusion::Safe));
            }
        }
        if !readings.is_empty() && !self.is_done() {
            self.push(pattern, vec![readings], &Known::new());
        }
        Some(())
    }

    /// Adds the steps of one sum. The last decides what its readings do, and `also` those cells.
    fn push(&mut self, pattern: Pattern, steps: Vec<Vec<Inference>>, also: &Known) {
        let (own, places) = (steps.concat(), self.steps.len()..self.steps.len() + steps.len());
        let mut decided = also.clone();
        for reading in own.iter().filter(|reading| reading.group().is_none()) {
            decided.extend(
                reading.rest.iter().map(|&cell| (cell, reading.conclusion == Conclusion::Mines)),
            );
        }
        let mut earlier = self.grounds(&own);
        let letters = letters(earlier.iter().chain(&own));
        for readings in steps {
            let [safe, mines] = [false, true].map(|mine| {
                let cells =
                    decided.iter().filter(|it| *it.1 == mine && self.steps.len() + 1 == places.end);
                cells.map(|it| *it.0).collect()
            });
            let step = Step {
                pattern: pattern.into(),
                numbers: readings.iter().filter_map(|reading| reading.source.cell()).collect(),
                kind: pattern,
                inferences: readings,
                earlier: earlier.clone(),
                letters: letters.clone(),
                safe,
                mines,
            };
            earlier.extend(step.inferences.iter().cloned());
            self.steps.push(step);
        }
        self.shown_by.extend(decided.keys().map(|&cell| (cell, places.clone())));
        self.known.extend(decided);
    }

    /// The readings that showed the known cells around some numbers, the latest first to fit.
    fn grounds(&self, own: &[Inference]) -> Vec<Inference> {
        // A chain or a count fills the picture by itself.
        if own.len() > 2 || own.iter().any(|reading| reading.source == Premise::Total) {
            return Vec::new();
        }
        let known = own.iter().flat_map(|reading| reading.mined.iter().chain(&reading.cleared));
        let sums: BTreeMap<usize, usize> =
            known.filter_map(|cell| self.shown_by.get(cell)).map(|it| (it.start, it.end)).collect();
        let mut grounds = Vec::new();
        for (start, end) in sums.into_iter().rev() {
            let sum =
                self.steps[start..end].iter().flat_map(|step| step.inferences.iter().cloned());
            let more: Vec<Inference> = sum.chain(grounds.iter().cloned()).collect();
            if letters(more.iter().chain(own)).len() <= PICTURE {
                grounds = more;
            }
        }
        grounds
    }
}

/// A step for each reading, except that the mine count takes the lone numbers in it at once.
fn links(mut readings: Vec<Inference>) -> Vec<Vec<Inference>> {
    let Some(root) = readings.pop() else { return Vec::new() };
    let is_summed = |reading: &Inference| {
        root.source == Premise::Total
            && reading.given.is_empty()
            && reading.rest.is_empty()
            && reading.group().is_some_and(|group| root.given.contains(group))
    };
    let (mut last, before): (Vec<Inference>, Vec<Inference>) =
        readings.into_iter().partition(is_summed);
    last.push(root);
    before.into_iter().map(|reading| vec![reading]).chain([last]).collect()
}

/// Each clue as a group of its own: first those that are added, then those taken away.
fn ring(mut clues: Vec<Clue>) -> Vec<Inference> {
    clues.sort_by_key(|clue| -clue.sign);
    let whole = |clue: Clue| {
        let bound = if clue.sign > 0 { Bound::AtLeast } else { Bound::AtMost };
        let group =
            Group { source: clue.source, cells: clue.cells.clone(), bound, mines: clue.need };
        clue.reading(Vec::new(), Vec::new(), Conclusion::Group(group))
    };
    clues.into_iter().map(whole).collect()
}

/// The sources in the order that they are first read. The mine count needs a letter only for a
/// group of its own.
fn letters<'a>(readings: impl Iterator<Item = &'a Inference>) -> Vec<Premise> {
    let mut letters = Vec::new();
    for reading in readings.filter(|it| it.source != Premise::Total || it.group().is_some()) {
        if letters.len() < 26 && !letters.contains(&reading.source) {
            letters.push(reading.source);
        }
    }
    letters
}
