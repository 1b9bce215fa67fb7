//! What may make one guess better than another that is about as safe: signs of its place, and of
//! each position that it may lead to. All are scaled to about 1, and `fitted` says what each counts.

use super::clues::Clues;
use super::coin_flips::Threat;
use super::count::Odds;
use super::groups::FREE;
use super::knowledge::Knowledge;
use crate::rules::Cell;

pub const OF_OUTCOME: usize = 27;
pub const OF_PLACE: usize = 20;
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
    pub chance: f64,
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
        let Odds { groups, chances, fixed, .. } = self.odds;
        // Of the safe cells: how many tell anything, what they see, and whether none clears more.
        let (mut safe, mut telling, mut seen, mut fresh, mut stall) = (0, 0, 0, 0, 1.0);
        // Of the rest of the frontier.
        let (mut mines, mut evens, mut front, mut nearly) = (0, 0, 0, 0.0);
        let (mut doubt, mut walled, mut alike) = (0.0, 0.0, 0.0);
        let free = if groups.size(FREE) > 0 { chances[FREE] } else { 0.5 };
        let (mut first, mut second) = (free.min(0.5), free.min(0.5));
        let mut next = 1.0 - free;
        for group in groups.order.iter().map(|&group| group as usize) {
            let (size, risk) = (groups.size(group), chances[group]);
            if risk == 1.0 {
                mines += size;
                continue;
            }
            for view in groups.cells(group, self.clues).map(|cell| self.view(cell)) {
                if risk == 0.0 {
                    safe += 1;
                    telling += usize::from(view.doubtful > 0);
                    (seen, fresh) = (seen + view.doubtful, fresh + view.free);
                    stall *= 1.0 - view.clear;
                    continue;
                }
                let spread = risk * (1.0 - risk);
                front += 1;
                evens += usize::from((risk - 0.5).abs() < 1e-6);
                nearly += (0.15 - risk).max(0.0);
                doubt += spread;
                walled += spread * is(view.free == 0);
                alike += spread * is(size > 1);
                (first, second) = (first.min(risk), second.min(first.max(risk)));
                next = next.max((1.0 - risk) * (1.0 + 0.15 * view.clear));
            }
        }
        let stuck = is(telling == 0);
        [
            is(safe == 0),
            stuck,
            stuck * first * 5.0,
            stuck * second * 5.0,
            stuck * (1.0 - next) * 5.0,
            is(telling == 1),
            is(telling == 2),
            is(telling == 3),
            is(telling == 1) * first * 5.0,
            stall,
            stall * first * 5.0,
            1.0 / (1.0 + seen as f64 / 4.0),
            1.0 / (1.0 + fresh as f64 / 4.0),
            first * 5.0,
            (1.0 - next) * 5.0,
            safe.min(8) as f64 / 4.0,
            mines.min(4) as f64 / 2.0,
            evens as f64 / 2.0,
            doubt,
            walled,
            alike,
            nearly * 5.0,
            front as f64 / 5.0,
            free * 10.0,
            fixed.iter().flatten().count() as f64,
            self.chance,
            is(self.number == 0),
        ]
    }
}

/// The steps from a cell to the nearest that a number touches, and how many of those are near.
pub fn remoteness(known: &Knowledge, clues: &Clues, cell: Cell) -> (usize, usize) {
    let steps = clues.iter().map(|(members, _)| known.grid().distance(cell, members[0] as Cell));
    steps.fold((40, 0), |(least, near), steps| (least.min(steps), near + usize::from(steps <= 4)))
}

/// The signs of a guess's own place, which has this `score` by looking ahead.
pub fn of_place(
    known: &Knowledge,
    clues: &Clues,
    odds: &Odds,
    threats: &[Threat],
    (cell, score): (Cell, f64),
) -> [f64; OF_PLACE] {
    const ROOMY: usize = 40;
    let (grid, risk) = (known.grid(), odds.of(cell));
    let around = known.unknown_around(cell);
    let is_free = |cell: &&Cell| odds.groups.of(**cell) == FREE;
    let free = around.iter().filter(is_free).count();
    let (mut region, mut at) = (vec![cell], 0);
    while at < region.len() && region.len() < ROOMY {
        for other in known.unknown_around(region[at]) {
            if !region.contains(&other) && region.len() < ROOMY {
                region.push(other);
            }
        }
        at += 1;
    }
    // The 50/50s to come that it would settle, of two cells and of four, and those that are
    // likelier if it is a mine.
    let (mut settled, mut tied) = ([0.0; 2], 0.0);
    for threat in threats {
        match threat.involves(cell) {
            true => settled[usize::from(threat.is_box())] += threat.risk,
            false => tied += threat.risk * (threat.given.of(cell) - risk),
        }
    }
    let (touches, most) = (grid.neighbours(cell).len(), usize::from(grid.shape().neighbours()));
    let at_edge = |&cell: &Cell| grid.neighbours(cell).len() < most;
    let (steps, near) = remoteness(known, clues, cell);
    [
        risk * 10.0,
        score / (1.0 - risk) * 10.0,
        settled[0] * 10.0,
        settled[1] * 10.0,
        tied * 10.0,
        is(is_free(&&cell)),
        is(is_free(&&cell) && free == around.len()),
        is(touches < most),
        is(2 * touches <= most),
        is(touches == most && around.iter().any(at_edge)),
        free as f64 / 3.0,
        is(free == 0),
        around.len() as f64 / 3.0,
        is(region.len() < ROOMY),
        1.0 - region.len() as f64 / ROOMY as f64,
        region.iter().filter(is_free).count() as f64 / ROOMY as f64,
        if is_free(&&cell) { 0.0 } else { 1.0 / odds.groups.size(odds.groups.of(cell)) as f64 },
        steps as f64 / 15.0,
        steps.min(6) as f64 / 3.0,
        near.min(12) as f64 / 6.0,
    ]
}
