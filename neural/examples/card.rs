//! The model card's calibration, causes of loss and speed: `card square-30x16 99 GAMES SEED`.

use std::collections::BTreeMap;
use std::error::Error;

use cpu_time::ProcessTime;
use flagstone_engine::generate::Rule;
use flagstone_engine::play::Series;
use flagstone_engine::rules::{Cell, Position};
use flagstone_engine::solver::worths;
use flagstone_neural::{Decision, NeuralPlayer};

/// The upper ends of the bands of belief.
const BANDS: [f64; 10] = [0.001, 0.01, 0.05, 0.15, 0.25, 0.45, 0.55, 0.9, 0.995, 1.0];

/// Sums over the cells whose belief falls in one band.
#[derive(Clone, Copy, Default)]
struct Band {
    cells: f64,
    belief: f64,
    odds: f64,
    error: f64,
}

#[derive(Default)]
struct Card {
    bands: [Band; BANDS.len()],
    milliseconds: Vec<f64>,
    endings: BTreeMap<&'static str, u64>,
}

impl Card {
    /// Times one pass, and holds its beliefs against the exact odds.
    fn compare(&mut self, player: &mut NeuralPlayer, position: &Position) {
        // A pass runs on the network's own thread.
        let began = ProcessTime::now();
        let beliefs = player.glance(position);
        self.milliseconds.push(began.elapsed().as_secs_f64() * 1000.0);
        let odds = position.analyse().expect(FITS).probabilities;
        for cell in
            (0..odds.len()).filter(|&cell| !position[cell].is_open() && !player.has_marked(cell))
        {
            let belief = f64::from(beliefs.risks[cell]);
            let band = &mut self.bands[BANDS.partition_point(|&end| end < belief)];
            band.cells += 1.0;
            band.belief += belief;
            band.odds += odds[cell];
            band.error += (belief - odds[cell]).abs();
        }
    }
}

/// Why the solver cannot refuse a position of a game.
const FITS: &str = "the hidden board fits";

/// Why revealing a cell of a plan lost the game.
fn cause(position: &Position, plan: &Decision, cell: Cell) -> &'static str {
    let analysis = position.analyse().expect(FITS);
    let lowest = (0..position.grid().cells())
        .filter(|&cell| !position[cell].is_open())
        .fold(1.0, |lowest, cell| analysis.probabilities[cell].min(lowest));
    if matches!(plan, Decision::Sure(_)) {
        "lost on a cell that it was sure of"
    } else if !analysis.safe.is_empty() {
        "lost on a guess, with a safe cell to be had"
    } else if worths(position, &analysis).is_some_and(|worths| worths[cell] < 0.0) {
        "lost on a 50/50 that nothing could decide"
    } else if analysis.probabilities[cell] > lowest + 0.05 {
        "lost on a forced guess, 5 points off"
    } else {
        "lost on a forced guess, among the safest"
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, games, seed] = &arguments[..] else {
        return Err("usage: card GRID MINES GAMES SEED".into());
    };
    let grid = grid.parse()?;
    let series = Series::new(grid, mines.parse()?, Rule::Opening, seed.parse()?)?;
    let mut card = Card::default();
    let mut plans = 0;
    for game in 0..games.parse()? {
        let mut player = NeuralPlayer::new(grid, Rule::Opening);
        let mut cells = Vec::new();
        let mut last_plan = None;
        let mut last_cell = 0;
        // It names one cell at a time, so that the one which loses is known.
        let won = series.play(game, |position| {
            cells.retain(|&cell: &Cell| !position[cell].is_open());
            if cells.is_empty() {
                let Some(plan) = player.plan(position) else { return Vec::new() };
                plans += 1;
                if plans % 10 == 0 {
                    card.compare(&mut player, position);
                }
                cells = plan.cells().to_vec();
                last_plan = Some((position.clone(), plan));
            }
            last_cell = cells.pop().expect("a plan has a cell");
            vec![last_cell]
        })?;
        let ending = match last_plan {
            Some((position, plan)) if !won => cause(&position, &plan, last_cell),
            _ => "won",
        };
        *card.endings.entry(ending).or_default() += 1;
    }
    println!("belief up to   cells   mean belief   mean odds   mean error");
    for (end, Band { cells, belief, odds, error }) in BANDS.into_iter().zip(card.bands) {
        let [end, belief, odds, error] =
            [end, belief / cells, odds / cells, error / cells].map(|share| 100.0 * share);
        println!("{end:11.1}% {cells:7} {belief:12.3}% {odds:10.3}% {error:12.3}");
    }
    for (ending, games) in &card.endings {
        println!("{games:6} {ending}");
    }
    card.milliseconds.sort_by(f64::total_cmp);
    let median = card.milliseconds.get(card.milliseconds.len() / 2).ok_or("too few games")?;
    println!("{plans} plans; one pass takes {median:.2} ms of CPU time (median)");
    Ok(())
}
