//! What may make one guess better than another that is about as safe: signs of its place, and of
//! each position that it may lead to. They differ by about 1, and `fitted` says what each counts.

use super::clues::Clues;
use super::count::Odds;
use super::groups::FREE;
use super::knowledge::Knowledge;
use super::threats::Threat;
use crate::rules::Cell;

pub const OF_OUTCOME: usize = 23;
pub const OF_PLACE: usize = 15;
pub const SIGNS: usize = OF_OUTCOME + OF_PLACE;

fn is(so: bool) -> f64 {
    f64::from(u8::from(so))
}

/// What a cell would see if it were opened.
#[derive(Default)]
struct View {
    /// About the chance that it shows no further mine, and so clears its neighbours.
    clear: f64,
    doubtful: usize,
    free: usize,
}

/// A position after a guess that was survived.
pub struct Outcome<'a> {
    pub known: &'a Knowledge,
    pub clues: &'a Clues,
    pub odds: &'a Odds,
    pub guess: Cell,
    /// The mines among the guess's unknown neighbours.
    pub number: usize,
}

impl Outcome<'_> {
    fn view(&self, cell: Cell) -> View {
        let mut view = View { clear: 1.0, ..View::default() };
        self.known.grid().each_neighbour(cell, |other| {
            if other != self.guess && self.known.is_unknown(other) {
                let group = self.odds.groups.of(other);
                let risk = self.odds.chances[group];
                if risk > 0.0 && risk < 1.0 {
                    view.clear *= 1.0 - risk;
                    view.doubtful += 1;
                    view.free += usize::from(group == FREE);
                }
            }
        });
        if view.doubtful == 0 { View::default() } else { view }
    }

    pub fn signs(&self) -> [f64; OF_OUTCOME] {
        let Odds { groups, chances, .. } = self.odds;
        // Of the safe cells: how many tell anything, what they see, and whether they clear more.
        let (mut safe, mut telling, mut seen, mut fresh) = (0, 0, 0, 0);
        let (mut stall, mut clears) = (1.0, 0.0);
        // Of the rest of the frontier.
        let (mut mines, mut nearly, mut doubt, mut alike) = (0, 0.0, 0.0, 0.0);
        let free = if groups.size(FREE) > 0 { chances[FREE] } else { 0.5 };
        let (mut first, mut second) = (free.min(0.5), free.min(0.5));
        let mut next = 1.0 - free;
        for group in groups.order.iter().map(|&group| group as usize) {
            let (size, risk) = (groups.size(group), chances[group]);
            if risk == 1.0 {
                mines += size;
                continue;
            }
            for cell in groups.cells(group, self.clues) {
                if risk == 0.0 {
                    let view = self.view(cell);
                    safe += 1;
                    telling += usize::from(view.doubtful > 0);
                    (seen, fresh) = (seen + view.doubtful, fresh + view.free);
                    (stall, clears) = (stall * (1.0 - view.clear), clears + view.clear);
                    continue;
                }
                let spread = risk * (1.0 - risk);
                nearly += (0.15 - risk).max(0.0);
                doubt += spread;
                alike += spread * is(size > 1);
                (first, second) = (first.min(risk), second.min(first.max(risk)));
                if (1.0 - risk) * 1.15 > next {
                    next = next.max((1.0 - risk) * (1.0 + 0.15 * self.view(cell).clear));
                }
            }
        }
        let (stuck, unknown) = (is(telling == 0), self.clues.unknown as f64);
        [
            stuck * first * 5.0,
            stuck * second * 5.0,
            stuck * (1.0 - next) * 5.0,
            is(telling == 1),
            is(telling == 2),
            stall,
            stall * first * 5.0,
            1.0 / (1.0 + seen as f64 / 4.0),
            1.0 / (1.0 + fresh as f64 / 4.0),
            first * 5.0,
            (1.0 - next) * 5.0,
            safe.min(8) as f64 / 4.0,
            mines.min(4) as f64 / 2.0,
            doubt,
            alike,
            nearly * 5.0,
            free * 10.0,
            is(self.number == 0),
            // The mines that are left for later, which count for more early in a game.
            free * unknown * unknown / self.clues.cells as f64 * 5.0,
            clears,
            f64::min(clears, 1.0),
            fresh.min(8) as f64 / 4.0,
            groups.components.len() as f64,
        ]
    }
}

/// The steps from a cell to each number.
pub fn steps<'a>(
    known: &'a Knowledge,
    clues: &'a Clues,
    cell: Cell,
) -> impl Iterator<Item = usize> {
    clues.iter().map(move |(members, _)| known.grid().distance(cell, members[0] as Cell))
}

/// The signs of a guess's own place, which has this `score` by looking ahead.
pub fn of_place(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    threats: &[Threat],
    (cell, score): (Cell, f64),
) -> [f64; OF_PLACE] {
    let (grid, risk) = (known.grid(), odds.of(cell));
    let around = known.unknown_around(cell);
    let is_free = |cell: Cell| odds.groups.of(cell) == FREE;
    let free = around.iter().filter(|&&other| is_free(other)).count();
    // The 50/50s to come that it would settle, of two cells and of four, those that it is a witness
    // of, and others that are likelier if it is a mine.
    let (mut settled, mut witnessed, mut tied) = ([0.0; 2], 0.0, 0.0);
    for threat in threats {
        if threat.holds(cell) {
            settled[usize::from(threat.is_box())] += threat.risk;
        } else if threat.is_witness(cell) {
            witnessed += threat.risk;
        } else {
            tied += threat.risk * (threat.given.of(cell) - risk);
        }
    }
    let most = usize::from(grid.shape().neighbours());
    let touches = |cell: Cell| grid.neighbours(cell).len();
    let (mut edges, mut corner) = (0, false);
    for count in around.iter().map(|&other| touches(other)) {
        (edges, corner) = (edges + usize::from(count < most), corner || 2 * count <= most);
    }
    let near = steps(known, clues, cell).filter(|&steps| steps <= 4).take(12).count();
    [
        risk * 10.0,
        score / (1.0 - risk) * 10.0,
        settled[0] * 10.0,
        settled[1] * 10.0,
        tied * 10.0,
        is(is_free(cell)),
        is(is_free(cell) && free == around.len()),
        is(2 * touches(cell) <= most),
        is(touches(cell) == most && edges > 0),
        free as f64 / 3.0,
        if is_free(cell) { 0.0 } else { 1.0 / odds.groups.size(odds.groups.of(cell)) as f64 },
        near as f64 / 6.0,
        witnessed * 10.0,
        edges as f64 / 3.0,
        is(corner),
    ]
}
