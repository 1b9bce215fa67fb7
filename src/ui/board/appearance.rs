//! Which sprite each cell shows. The flat board and the 3D view share this.

use flagstone_engine::rules::{Cell, Position, Tile};

use super::sprites::Sprite;
use crate::session::Odds;

/// A belief that is further than this from the exact odds, in percent, is shown with them.
const MAX_BELIEF_ERROR: u8 = 5;

/// The ways in which a number's looks depend on its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct NumberAids {
    /// Whether each number is shown less the flags around it.
    pub minus_flags: bool,
    /// Whether a number with nothing more to tell is dimmed.
    pub dim_finished: bool,
}

/// All that decides a cell's sprite.
pub struct Appearance<'a> {
    pub position: &'a Position,
    pub pressed: &'a [Cell],
    pub odds: Option<&'a Odds>,
    /// A paused game shows every cell covered.
    pub paused: bool,
    pub numbers: NumberAids,
}

impl Appearance<'_> {
    pub fn sprite(&self, cell: Cell) -> Sprite {
        if self.paused {
            return Sprite::Tile(Tile::Covered);
        }
        if self.pressed.contains(&cell) {
            return Sprite::Tile(Tile::Open(0));
        }
        match (self.position[cell], self.odds) {
            (Tile::Covered | Tile::Question, Some(odds)) => odds_sprite(odds, cell),
            (Tile::Open(number), _) if self.numbers.minus_flags => {
                self.number_less_flags(cell, number)
            }
            (Tile::Open(number @ 1..), _)
                if self.numbers.dim_finished && is_cleared(self.position, cell) =>
            {
                Sprite::Finished(number)
            }
            (tile, _) => Sprite::Tile(tile),
        }
    }

    fn number_less_flags(&self, cell: Cell, number: u8) -> Sprite {
        let remainder = number as i8 - self.position.flags_around(cell) as i8;
        if remainder > 0 {
            Sprite::Tile(Tile::Open(remainder as u8))
        } else if remainder == 0 && is_cleared(self.position, cell) {
            Sprite::Tile(Tile::Open(0))
        } else {
            Sprite::Remainder(remainder)
        }
    }
}

/// Whether a cell is open and has nothing more to tell: it touches just its flags and open cells.
pub fn is_cleared(position: &Position, cell: Cell) -> bool {
    position[cell].is_open()
        && position.count_around(cell, Tile::can_open) == 0
        && position[cell].number() >= Some(position.flags_around(cell))
}

fn odds_sprite(odds: &Odds, cell: Cell) -> Sprite {
    let exact = odds.exact_percent(cell);
    if odds.beliefs.is_none() {
        return Sprite::Odds(exact);
    }
    let belief = odds.shown_percent(cell);
    let truth = if belief.abs_diff(exact) > MAX_BELIEF_ERROR { Some(exact) } else { None };
    Sprite::Belief { belief, truth }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Tile::{Covered, Flag, Open};

    #[test]
    fn a_belief_far_from_the_odds_shows_them_too() {
        let position = Position::from_text("#1#", None, 1).unwrap();
        let analysis = position.analyse().unwrap();
        let odds = Odds { analysis, beliefs: Some(vec![0.45, 0.0, 0.56]) };
        assert_eq!(odds_sprite(&odds, 0), Sprite::Belief { belief: 45, truth: None });
        assert_eq!(odds_sprite(&odds, 2), Sprite::Belief { belief: 56, truth: Some(50) });
    }

    /// The sprite of the second of three cells in a row.
    fn middle_sprite(tiles: [Tile; 3], numbers: NumberAids) -> Sprite {
        let position = Position::with_mines("square-3x1".parse().unwrap(), 1, tiles.to_vec());
        Appearance { position: &position, pressed: &[], odds: None, paused: false, numbers }
            .sprite(1)
    }

    #[test]
    fn a_number_is_dimmed_only_when_nothing_is_left_to_do_around_it() {
        let middle =
            |tiles| middle_sprite(tiles, NumberAids { minus_flags: false, dim_finished: true });
        assert_eq!(middle([Flag, Open(1), Open(0)]), Sprite::Finished(1));
        for unfinished in [Covered, Tile::Question, Flag] {
            assert_eq!(middle([Flag, Open(1), unfinished]), Sprite::Tile(Open(1)));
        }
    }

    #[test]
    fn a_number_less_its_flags_shows_what_is_still_to_find() {
        let middle =
            |tiles| middle_sprite(tiles, NumberAids { minus_flags: true, dim_finished: false });
        assert_eq!(middle([Flag, Open(2), Covered]), Sprite::Tile(Open(1)));
        assert_eq!(middle([Flag, Open(1), Covered]), Sprite::Remainder(0));
        assert_eq!(middle([Flag, Open(1), Flag]), Sprite::Remainder(-1));
        assert_eq!(middle([Flag, Open(1), Open(0)]), Sprite::Tile(Open(0)));
    }
}
