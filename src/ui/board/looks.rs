//! Which sprite each cell shows. The flat board and the 3D view share this.

use flagstone_engine::rules::{Cell, Position, Tile};

use super::sprites::Sprite;
use crate::session::Odds;

pub struct Looks<'a> {
    pub position: &'a Position,
    pub pressed: &'a [Cell],
    pub odds: Option<&'a Odds>,
    /// Whether the game is paused.
    pub hidden: bool,
    pub minus_flags: bool,
}

impl Looks<'_> {
    pub fn of(&self, cell: Cell) -> Sprite {
        match (self.position[cell], self.odds) {
            _ if self.hidden => Sprite::Tile(Tile::Covered),
            _ if self.pressed.contains(&cell) => Sprite::Tile(Tile::Open(0)),
            (Tile::Covered | Tile::Question, Some(odds)) => chance(odds, cell),
            (Tile::Open(number), _) if self.minus_flags => {
                match number as i8 - self.position.flags_around(cell) as i8 {
                    rest @ 1.. => Sprite::Tile(Tile::Open(rest as u8)),
                    0 if is_cleared(self.position, cell) => Sprite::Tile(Tile::Open(0)),
                    rest => Sprite::Rest(rest),
                }
            }
            (tile, _) => Sprite::Tile(tile),
        }
    }
}

/// Whether a cell is open and has nothing more to tell: it touches just its flags and open cells.
pub fn is_cleared(position: &Position, cell: Cell) -> bool {
    position[cell].is_open()
        && position.count_around(cell, Tile::can_open) == 0
        && position[cell].number() >= Some(position.flags_around(cell))
}

fn chance(odds: &Odds, cell: Cell) -> Sprite {
    let (exact, belief) = (odds.exact_percent(cell), odds.shown_percent(cell));
    match odds.beliefs {
        Some(_) => Sprite::Belief { belief, truth: (belief.abs_diff(exact) > 5).then_some(exact) },
        None => Sprite::Odds(exact),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Tile::{Covered, Flag, Open};

    #[test]
    fn a_belief_far_from_the_odds_shows_them_too() {
        let position = Position::from_text("#1#", None, 1).unwrap();
        let analysis = flagstone_engine::solver::analyse(&position).unwrap();
        let odds = Odds { analysis, beliefs: Some(vec![0.45, 0.0, 0.56]) };
        assert_eq!(chance(&odds, 0), Sprite::Belief { belief: 45, truth: None });
        assert_eq!(chance(&odds, 2), Sprite::Belief { belief: 56, truth: Some(50) });
    }

    #[test]
    fn a_number_less_its_flags_shows_what_is_still_to_find() {
        let middle = |tiles: [Tile; 3]| {
            let position = Position::with_mines("square-3x1".parse().unwrap(), 1, tiles.to_vec());
            Looks {
                position: &position,
                pressed: &[],
                odds: None,
                hidden: false,
                minus_flags: true,
            }
            .of(1)
        };
        assert_eq!(middle([Flag, Open(2), Covered]), Sprite::Tile(Open(1)));
        assert_eq!(middle([Flag, Open(1), Covered]), Sprite::Rest(0));
        assert_eq!(middle([Flag, Open(1), Flag]), Sprite::Rest(-1));
        assert_eq!(middle([Flag, Open(1), Open(0)]), Sprite::Tile(Open(0)));
    }
}
