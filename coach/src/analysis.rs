//! A position that is set up by hand, and what there is to say of it.

use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Luck, Position, Setup, State, Tile};
use flagstone_engine::solver::{self, Analysis, GuessReason};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankedGuess {
    pub cell: Cell,
    pub risk: f64,
    /// The chance of winning with perfect play after it, where every layout can be searched.
    pub wins: Option<f64>,
    /// For the best, if another is safer.
    pub reason: Option<GuessReason>,
}

/// Up to so many guesses, the best first, for a position whose `analysis` has no safe cell.
pub fn guesses(position: &Position, analysis: &Analysis, count: usize) -> Vec<RankedGuess> {
    let guess = |cell: Cell, wins| RankedGuess {
        cell,
        risk: analysis.probabilities[cell],
        wins,
        reason: None,
    };
    let (mut all, best) = match solver::winning_chances(position, analysis) {
        Some(chances) => {
            (Vec::from_iter(chances.into_iter().map(|(cell, wins)| guess(cell, Some(wins)))), None)
        }
        None => {
            let covered = (0..position.grid().cells()).filter(|&cell| !position[cell].is_open());
            (
                covered.map(|cell| guess(cell, None)).filter(|it| it.risk < 1.0).collect(),
                solver::best_move(position, analysis),
            )
        }
    };
    // Of equals, the likeliest to be a zero.
    all.sort_by_cached_key(|it| {
        let fine = |share: f64| (share * 1e9).round() as i64;
        (
            Some(it.cell) != best,
            it.wins.map(|wins| -fine(wins)),
            fine(it.risk),
            position.count_around(it.cell, |tile| !tile.is_open()),
        )
    });
    all.truncate(count);
    if let Some(best) = all.first_mut() {
        best.reason = GuessReason::of(position, analysis, best.cell);
    }
    all
}

/// A practice game that stands at a position, on mines drawn evenly from those that fit. An unknown
/// count becomes the likeliest. Only proven flags are kept. `None` if nothing is left to play.
pub fn play_from(position: &Position, analysis: &Analysis, id: GameId, seed: u64) -> Option<Round> {
    let (grid, rng) = (position.grid(), &mut Rng::new(seed));
    let expected =
        position.mines().unwrap_or(analysis.probabilities.iter().sum::<f64>().round() as usize);
    // The numbers may allow only every other count, or fewer still.
    let near = (0..if position.mines().is_some() { 1 } else { 6 })
        .flat_map(|off| [expected + off, expected.saturating_sub(off)]);
    let mut layouts = near.map(|mines| {
        solver::any_layout(&Position::with_mines(grid, mines, position.tiles().to_vec()), rng)
    });
    let layout = layouts.find_map(|layout| layout)?;
    let setup = Setup::new(grid, layout.mine_count(), Luck::Random).ok()?;
    let mut record = Record::new(id, setup, Origin::CONTINUED, seed);
    record.board = Some(layout);
    let mut round = Round::new(record).ok()?;
    for (cell, tile) in position.tiles().iter().enumerate() {
        let action = match tile {
            Tile::Open(_) if !round.position()[cell].is_open() => Action::Reveal,
            Tile::Flag if analysis.probabilities[cell] == 1.0 => Action::Flag,
            _ => continue,
        };
        round.replay(Event(0, Input::Act(Device::Keyboard, action, cell)));
    }
    (round.state() != State::Won).then_some(round)
}
