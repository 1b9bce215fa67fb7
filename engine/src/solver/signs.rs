//! What may make one guess better than another that is about as safe.
//!
//! A *sign* is a figure that describes a guess's place, or a position that the guess may lead to.
//! Each is scaled to vary by about 1, and `fitted` has its weight. Their order is that of the
//! weights.

use super::clues::Clues;
use super::count::GroupOdds;
use super::groups::FREE;
use super::knowledge::Knowledge;
use super::threats::Threat;
use crate::rules::Cell;

pub(super) const OUTCOME_SIGNS: usize = 23;
const PLACE_SIGNS: usize = 15;
pub(super) const SIGNS: usize = OUTCOME_SIGNS + PLACE_SIGNS;

/// A position after a guess that was survived.
pub(super) struct AfterGuess<'a> {
    pub known: &'a Knowledge,
    pub clues: &'a Clues,
    pub odds: &'a GroupOdds,
    pub guess: Cell,
    /// The mines among the guess's unknown neighbours.
    pub number: usize,
}

/// What a cell would see if it were opened.
#[derive(Default)]
struct Surroundings {
    /// About the chance that it shows no further mine, and so clears its neighbours.
    clear_chance: f64,
    /// How many of its neighbours are neither proven safe nor proven mines.
    doubtful: usize,
    /// How many of the doubtful neighbours no number touches.
    free: usize,
}

/// Sums over the cells of the frontier that are proven safe.
#[derive(Default)]
struct SafeCells {
    count: usize,
    /// How many have a doubtful neighbour, and so will tell something.
    telling: usize,
    /// How many doubtful neighbours they have.
    doubtful: usize,
    /// How many free neighbours they have.
    free: usize,
    /// About the chance that none of them clears its neighbours.
    stall_chance: f64,
    /// About how many of them clear their neighbours.
    clearing: f64,
}

impl SafeCells {
    fn add(&mut self, surroundings: &Surroundings) {
        self.count += 1;
        self.telling += usize::from(surroundings.doubtful > 0);
        self.doubtful += surroundings.doubtful;
        self.free += surroundings.free;
        self.stall_chance *= 1.0 - surroundings.clear_chance;
        self.clearing += surroundings.clear_chance;
    }
}

impl AfterGuess<'_> {
    fn surroundings(&self, cell: Cell) -> Surroundings {
        let mut surroundings = Surroundings { clear_chance: 1.0, ..Surroundings::default() };
        self.known.grid().each_neighbour(cell, |other| {
            if other != self.guess && self.known.is_unknown(other) {
                let group = self.odds.groups.of(other);
                let risk = self.odds.chances[group];
                if risk > 0.0 && risk < 1.0 {
                    surroundings.clear_chance *= 1.0 - risk;
                    surroundings.doubtful += 1;
                    surroundings.free += usize::from(group == FREE);
                }
            }
        });
        if surroundings.doubtful == 0 { Surroundings::default() } else { surroundings }
    }

    pub fn signs(&self) -> [f64; OUTCOME_SIGNS] {
        let GroupOdds { groups, chances, .. } = self.odds;
        let free_risk = if groups.size(FREE) > 0 { chances[FREE] } else { 0.5 };
        let mut safe = SafeCells { stall_chance: 1.0, ..SafeCells::default() };
        let mut mines = 0;
        let mut nearly_safe = 0.0;
        let mut variance = 0.0;
        // This is the part of the variance that is in cells which no number tells apart.
        let mut grouped_variance = 0.0;
        let mut min_risk = free_risk.min(0.5);
        let mut second_risk = min_risk;
        // This is the safety of the best next guess, with a bonus for its chance of clearing cells.
        let mut next_score = 1.0 - free_risk;
        for &group in &groups.order {
            let group = group as usize;
            let size = groups.size(group);
            let risk = chances[group];
            if risk == 1.0 {
                mines += size;
                continue;
            }
            for cell in groups.cells(group, self.clues) {
                if risk == 0.0 {
                    safe.add(&self.surroundings(cell));
                    continue;
                }
                let cell_variance = risk * (1.0 - risk);
                nearly_safe += (0.15 - risk).max(0.0);
                variance += cell_variance;
                grouped_variance += cell_variance * f64::from(size > 1);
                second_risk = second_risk.min(min_risk.max(risk));
                min_risk = min_risk.min(risk);
                if (1.0 - risk) * 1.15 > next_score {
                    let clear_chance = self.surroundings(cell).clear_chance;
                    next_score = next_score.max((1.0 - risk) * (1.0 + 0.15 * clear_chance));
                }
            }
        }
        let stuck = f64::from(safe.telling == 0);
        let unknown = self.clues.unknown as f64;
        [
            stuck * min_risk * 5.0,
            stuck * second_risk * 5.0,
            stuck * (1.0 - next_score) * 5.0,
            f64::from(safe.telling == 1),
            f64::from(safe.telling == 2),
            safe.stall_chance,
            safe.stall_chance * min_risk * 5.0,
            1.0 / (1.0 + safe.doubtful as f64 / 4.0),
            1.0 / (1.0 + safe.free as f64 / 4.0),
            min_risk * 5.0,
            (1.0 - next_score) * 5.0,
            safe.count.min(8) as f64 / 4.0,
            mines.min(4) as f64 / 2.0,
            variance,
            grouped_variance,
            nearly_safe * 5.0,
            free_risk * 10.0,
            f64::from(self.number == 0),
            // These are the mines that are left for later, which count for more early in a game.
            free_risk * unknown * unknown / self.clues.cells as f64 * 5.0,
            safe.clearing,
            f64::min(safe.clearing, 1.0),
            safe.free.min(8) as f64 / 4.0,
            groups.components.len() as f64,
        ]
    }
}

/// The distance from a cell to the first cell of each clue.
pub(super) fn distances_to_clues<'a>(
    known: &'a Knowledge,
    clues: &'a Clues,
    cell: Cell,
) -> impl Iterator<Item = usize> {
    clues.iter().map(move |(members, _)| known.grid().distance(cell, members[0] as Cell))
}

/// The signs of a guess's own place, which has this `outlook` by looking ahead.
pub(super) fn place_signs(
    known: &Knowledge,
    clues: &Clues,
    odds: &GroupOdds,
    threats: &[Threat],
    cell: Cell,
    outlook: f64,
) -> [f64; PLACE_SIGNS] {
    let grid = known.grid();
    let risk = odds.of(cell);
    let is_free = odds.is_free(cell);
    let around = known.unknown_around(cell);
    let free_around = around.iter().filter(|&&other| odds.is_free(other)).count();

    // Each 50/50 to come adds its chance to one of four sums, by what the guess has to do with it.
    let mut in_pairs = 0.0;
    let mut in_boxes = 0.0;
    let mut as_witness = 0.0;
    let mut correlated = 0.0;
    for threat in threats {
        if threat.contains(cell) {
            if threat.is_box() {
                in_boxes += threat.risk;
            } else {
                in_pairs += threat.risk;
            }
        } else if threat.is_witness(cell) {
            as_witness += threat.risk;
        } else {
            correlated += threat.risk * (threat.odds.of(cell) - risk);
        }
    }

    let max_neighbours = usize::from(grid.shape().neighbours());
    let neighbours = grid.neighbours(cell).len();
    let mut edges_around = 0;
    let mut touches_corner = false;
    for &other in &around {
        let count = grid.neighbours(other).len();
        edges_around += usize::from(count < max_neighbours);
        touches_corner |= 2 * count <= max_neighbours;
    }
    let near_clues =
        distances_to_clues(known, clues, cell).filter(|&distance| distance <= 4).take(12).count();
    [
        risk * 10.0,
        outlook / (1.0 - risk) * 10.0,
        in_pairs * 10.0,
        in_boxes * 10.0,
        correlated * 10.0,
        f64::from(is_free),
        f64::from(is_free && free_around == around.len()),
        f64::from(2 * neighbours <= max_neighbours),
        f64::from(neighbours == max_neighbours && edges_around > 0),
        free_around as f64 / 3.0,
        if is_free { 0.0 } else { 1.0 / odds.groups.size(odds.groups.of(cell)) as f64 },
        near_clues as f64 / 6.0,
        as_witness * 10.0,
        edges_around as f64 / 3.0,
        f64::from(touches_corner),
    ]
}
