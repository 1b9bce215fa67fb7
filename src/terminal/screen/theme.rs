//! How cells and text look, in 256 colours or in none.

use flagstone_engine::rules::Tile;
use ratatui::style::{Color, Modifier, Style};

use crate::terminal::picture::Face;
use crate::text::hints::Mark;

/// The familiar order: blue, green, red, violet, orange, teal, white, grey.
const NUMBERS: [u8; 8] = [111, 114, 210, 183, 215, 80, 255, 250];

/// A ground and the shade of its lower edge. Tiles bring their own ground, so that they read the
/// same in light and dark terminals.
type Ground = (u8, u8);
const OPEN: Ground = (236, 236);
const OPEN_LIT: Ground = (239, 239);
const COVERED: Ground = (25, 24);
const COVERED_LIT: Ground = (32, 31);
const GREEN: Ground = (28, 22);
const RED: Ground = (124, 88);
const BLAST: Ground = (196, 160);
const AMBER: Ground = (130, 94);
const OPEN_AMBER: Ground = (58, 58);
const CURSOR: Ground = (227, 178);
/// From a low risk to a high one.
const RISKS: [Ground; 4] = [COVERED, (61, 60), (96, 95), (131, 95)];

/// A cell, and all that sets it apart.
#[derive(Clone, Copy)]
pub struct Spot {
    pub face: Face,
    pub mark: Option<Mark>,
    pub cursor: bool,
    /// Under the pointer, or in a cube a neighbour of the cell in focus.
    pub lit: bool,
    pub pressed: bool,
}

pub struct Look {
    pub text: String,
    /// Characters on either side of the text, where there is room.
    pub frame: Option<(char, char)>,
    pub style: Style,
    /// The colours of the half lines above and below.
    pub edges: Option<(Color, Color)>,
}

#[derive(Clone, Copy)]
pub struct Theme {
    colour: bool,
}

impl Theme {
    /// Follows <https://no-color.org>.
    pub fn from_environment() -> Self {
        Self { colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) }
    }

    pub fn has_colour(self) -> bool {
        self.colour
    }

    /// Bold text, in one of the terminal's own colours, which suit its background.
    pub fn strong(self, colour: Color) -> Style {
        let bold = Style::new().bold();
        if self.colour { bold.fg(colour) } else { bold }
    }

    pub fn bar(self) -> Style {
        match self.colour {
            true => Style::new().fg(Color::Indexed(255)).bg(Color::Indexed(OPEN.0)),
            false => Style::new().reversed(),
        }
    }

    pub fn look(self, mut spot: Spot) -> Look {
        if spot.pressed {
            spot.face = Face::Tile(Tile::Open(0));
        }
        let text = match spot.face {
            Face::Tile(Tile::Covered) if spot.mark == Some(Mark::Area) => "▒".to_owned(),
            Face::Tile(Tile::Covered) if spot.lit && !self.colour => "□".to_owned(),
            Face::Tile(Tile::Covered) => "■".to_owned(),
            Face::Tile(Tile::Open(_)) => "·".to_owned(),
            face => face.text(),
        };
        let frame = match spot.mark {
            _ if spot.cursor => Some(('[', ']')),
            Some(Mark::Clue) => Some(('(', ')')),
            _ => None,
        };
        if !self.colour {
            return Look {
                text,
                frame,
                style: Style::new().add_modifier(emphasis(spot)),
                edges: None,
            };
        }
        let (ink, (ground, shade)) = colours(spot);
        let style = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(ground)).bold();
        Look { text, frame, style, edges: Some((Color::Indexed(ground), Color::Indexed(shade))) }
    }
}

fn emphasis(spot: Spot) -> Modifier {
    let mut modifier = match spot.face {
        Face::Tile(Tile::Covered | Tile::Open(_)) | Face::Risk(_) => Modifier::empty(),
        _ => Modifier::BOLD,
    };
    modifier.set(Modifier::UNDERLINED, spot.lit);
    modifier.set(Modifier::REVERSED, spot.cursor || spot.face == Face::Tile(Tile::Exploded));
    modifier
}

fn colours(spot: Spot) -> (u8, Ground) {
    const WHITE: u8 = 231;
    let (open, covered) = match (spot.mark, spot.lit) {
        (Some(Mark::Area | Mark::Clue), _) => (OPEN_AMBER, AMBER),
        (_, true) => (OPEN_LIT, COVERED_LIT),
        (_, false) => (OPEN, COVERED),
    };
    match spot.face {
        Face::Tile(Tile::Exploded) => (WHITE, BLAST),
        _ if spot.cursor => (16, CURSOR),
        Face::Number(_) if spot.mark == Some(Mark::Clue) => (WHITE, AMBER),
        Face::Number(number @ 1..) => (NUMBERS[(number as usize - 1) % NUMBERS.len()], open),
        Face::Number(0) => (246, open),
        Face::Number(_) | Face::Tile(Tile::WrongFlag) => (WHITE, RED),
        Face::Tile(Tile::Open(_)) => (242, open),
        Face::Tile(Tile::Mine) => (WHITE, open),
        Face::Tile(Tile::Covered) if covered == AMBER => (172, covered),
        Face::Tile(Tile::Covered) => (if spot.lit { 117 } else { 68 }, covered),
        Face::Tile(Tile::Flag) => (160, if spot.lit { (WHITE, 252) } else { (252, 246) }),
        Face::Tile(Tile::Question) => (WHITE, covered),
        Face::Risk(_) if spot.lit => (WHITE, covered),
        Face::Risk(percent) => (WHITE, RISKS[usize::from(percent) * RISKS.len() / 100]),
        Face::Safe => (WHITE, GREEN),
        Face::Mine => (WHITE, RED),
        Face::Guess => (WHITE, AMBER),
    }
}
