//! What to try next, going by the player's best times and high scores.

use flagstone_engine::rules::{Level, Setup, Shape};
use strum::VariantArray;

use crate::store::{Bests, Tables};

/// So many wins on a board, and it is time for another.
const AT_HOME: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A first win on this board with no help.
    Unaided,
    /// A harder level, or another grid.
    Board(Setup),
    /// A time to get under, in milliseconds.
    Time(u32),
}

impl Goal {
    /// After a win on a board.
    pub fn after(setup: Setup, tables: &Tables, bests: &Bests) -> Option<Self> {
        let Some(best) = bests.get(setup) else { return Some(Self::Unaided) };
        let (shape, luck) = (setup.grid().shape(), setup.luck());
        let is_new = |shape, level: Option<Level>| {
            !bests.boards().any(|won| {
                won.grid().shape() == shape && level.is_none_or(|_| won.level() == level)
            })
        };
        let harder =
            setup.level().and_then(|level| Level::VARIANTS.get(level as usize + 1).copied());
        let level = harder
            .filter(|&level| is_new(shape, Some(level)))
            .map(|level| Setup::preset(shape, level, luck));
        let grid = Shape::VARIANTS.iter().find(|&&shape| is_new(shape, None));
        let grid = grid.map(|&shape| Setup::preset(shape, Level::Beginner, luck));
        // Another board is suggested now and then, and the clock the rest of the time.
        let board = match tables.table(setup).len() {
            0 => None,
            AT_HOME => level.or(grid),
            wins if wins % AT_HOME == 0 => grid.or(level),
            _ => None,
        };
        board.map(Self::Board).or_else(|| within_reach(best.ms).map(Self::Time))
    }
}

/// The next round time below the best.
fn within_reach(best: u32) -> Option<u32> {
    let step = match best / 1000 {
        ..20 => 1000,
        20..90 => 5000,
        90..240 => 10_000,
        _ => 30_000,
    };
    Some(best / step * step).filter(|&time| time > 0)
}

#[cfg(test)]
mod tests {
    use flagstone_engine::play::GameId;

    use super::*;
    use crate::store::Score;

    #[test]
    fn goals_lead_from_a_first_win_to_times_levels_and_grids() {
        let (beginner, mut tables) = (Setup::default(), Tables::default());
        let mut bests = Bests::default();
        let mut goals = vec![Goal::after(beginner, &tables, &bests)];
        for (game, ms) in (0..).zip([312_000, 47_200, 50_000, 12_400, 900, 30_000]) {
            let score = Score {
                game: GameId(game),
                ms,
                date: 0,
                name: String::new(),
                marks: Default::default(),
            };
            tables.insert(&beginner.to_string(), score);
            bests.add_tables(&tables);
            goals.push(Goal::after(beginner, &tables, &bests));
        }
        let board = |name: &str| Some(Goal::Board(name.parse().unwrap()));
        let time = |seconds: u32| Some(Goal::Time(1000 * seconds));
        let expected = [
            Some(Goal::Unaided),
            time(300),
            time(45),
            board("square-16x16-40-random"),
            time(12),
            None,
            board("hex-9x9-12-random"),
        ];
        assert_eq!(goals, expected);
    }
}
