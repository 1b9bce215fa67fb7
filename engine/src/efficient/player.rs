//! The efficient player at one whole game.

use super::best_play;
use super::outlook::Outlook;
use super::play::Play;
use super::scores::PlayScores;
use crate::Rule;
use crate::rules::{Action, Cell, Position, Tile};

/// On a board with more cells than this, one look at the position gives several plays.
const MAX_SMALL_BOARD: usize = 2000;
/// A play waits for the next look if a better one is within so many steps, and may change its worth.
const SEPARATION: usize = 6;
/// A play also waits if its score is so far behind the best, since it may be best left until later.
const MAX_SCORE_GAP: f32 = 8.0;

/// Plays as [`Position::efficient_play`] advises. On a large board it also makes the best plays that
/// are far from that one, before it looks again.
#[derive(Clone, Debug)]
pub struct EfficientPlayer {
    rule: Rule,
    /// The safe plays from the last look that are still to be made, with the next one last.
    planned: Vec<Play>,
}

impl EfficientPlayer {
    /// The `rule` is that of the first click.
    pub fn new(rule: Rule) -> Self {
        Self { rule, planned: Vec::new() }
    }

    /// The next play. Each position must be a later one of the same game. `None` if only mines are
    /// covered, or if the position is impossible.
    pub fn next_play(&mut self, position: &Position) -> Option<Play> {
        while let Some(play) = self.planned.last_mut() {
            if play.opens.iter().all(|&cell| !position[cell].is_open()) {
                play.marks.retain(|&mark| is_to_do(position, mark));
                return Some(play.clone());
            }
            self.planned.pop();
        }
        if position.grid().cells() <= MAX_SMALL_BOARD || !position.is_begun() {
            return position.efficient_play(self.rule).ok()?;
        }
        let outlook = Outlook::of(position).ok()?;
        self.planned = plays_far_apart(&outlook);
        self.planned.last().cloned().or_else(|| best_play(outlook).ok()?)
    }
}

/// Whether a flag has yet to be set, or to be taken away.
fn is_to_do(position: &Position, (action, cell): (Action, Cell)) -> bool {
    (position[cell] == Tile::Flag) == (action == Action::Unflag)
}

/// The safe plays that are each the best in their part of the board, with the best of all last.
/// There are none if a guess comes first.
fn plays_far_apart(outlook: &Outlook) -> Vec<Play> {
    if outlook.needs_guess() {
        return Vec::new();
    }
    let mut plays = outlook.plays();
    let scores = PlayScores::of(outlook, &plays);
    plays.sort_by(|one, other| scores.score(one).total_cmp(&scores.score(other)));
    let Some(best) = plays.last() else { return Vec::new() };
    let least_score = scores.score(best) - MAX_SCORE_GAP;
    let grid = outlook.position.grid();
    let mut chosen = Vec::new();
    for (index, play) in plays.iter().enumerate() {
        let is_near = |better: &Play| grid.distance(better.cell, play.cell) <= SEPARATION;
        if scores.score(play) >= least_score && !plays[index + 1..].iter().any(is_near) {
            chosen.push(play.clone());
        }
    }
    chosen
}
