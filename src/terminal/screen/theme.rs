//! How cells and text look, in 256 colours or in none.

use flagstone_engine::rules::Tile;
use ratatui::style::{Color, Modifier, Style};

use crate::present::page::{Letter, Mark};
use crate::terminal::picture::Face;

/// The familiar order: blue, green, red, violet, orange, teal, white, grey.
const NUMBERS: [u8; 8] = [111, 114, 210, 183, 215, 80, 255, 250];

/// A ground and the shade of its lower edge.
type Ground = (u8, u8);
const OPEN: Ground = (236, 236);
const OPEN_LIT: Ground = (239, 239);
const COVERED: Ground = (25, 24);
const COVERED_LIT: Ground = (32, 31);
const GREEN: Ground = (28, 22);
const RED: Ground = (124, 88);
const BLAST: Ground = (196, 160);
const AMBER: Ground = (130, 94);
/// For each letter of a proof: the ground of its group, and that of its number.
const PENS: [(Ground, u8); 5] =
    [((91, 54), 183), ((130, 94), 215), ((30, 23), 80), ((162, 125), 218), ((100, 58), 185)];
const DIM_OPEN: Ground = (234, 234);
const DIM_COVERED: Ground = (237, 236);
const CURSOR: Ground = (227, 178);
/// From a low risk to a high one.
const RISKS: [Ground; 4] = [COVERED, (61, 60), (96, 95), (131, 95)];

/// The colours of text that stands out.
#[derive(Clone, Copy)]
pub enum Tone {
    Plain = 255,
    Key = 111,
    Good = 114,
    Bad = 210,
}

/// A cell, and all that sets it apart.
#[derive(Clone, Copy)]
pub struct Spot {
    pub face: Face,
    pub owner: Option<(Mark, Letter)>,
    pub dimmed: bool,
    pub cursor: bool,
    /// Under the pointer, or in a cube a neighbour of the cell in focus.
    pub lit: bool,
    pub pressed: bool,
}

pub struct Look {
    /// One character for each column.
    pub text: Vec<char>,
    pub style: Style,
    /// The ground and its shade, for the half lines above and below.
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

    /// The game brings its own ground, so that it reads the same in light and dark terminals.
    pub fn ground(self) -> Style {
        let coloured = Style::new().fg(Color::Indexed(252)).bg(Color::Indexed(233));
        if self.colour { coloured } else { Style::new() }
    }

    pub fn strong(self, tone: Tone) -> Style {
        let bold = Style::new().bold();
        if self.colour { bold.fg(Color::Indexed(tone as u8)) } else { bold }
    }

    pub fn bar(self) -> Style {
        match self.colour {
            true => Style::new().fg(Color::Indexed(255)).bg(Color::Indexed(OPEN.0)),
            false => Style::new().reversed(),
        }
    }

    /// How a cell looks in a number of columns.
    pub fn look(self, mut spot: Spot, width: usize) -> Look {
        if spot.pressed {
            spot.face = Face::Tile(Tile::Open(0));
        }
        let mut text = match spot.face {
            Face::Tile(Tile::Covered) if spot.owner.is_some() => "◆".to_owned(),
            Face::Tile(Tile::Covered) if spot.lit && !self.colour => "□".to_owned(),
            Face::Tile(Tile::Covered) => "■".to_owned(),
            Face::Tile(Tile::Open(_)) => "·".to_owned(),
            face => face.text(),
        };
        if let Some((Mark::Number(Some(letter)), _)) = spot.owner {
            text += &letter.to_string();
        }
        let frame = match spot.owner {
            Some((Mark::Number(None), _)) => Some(('(', ')')),
            _ if spot.cursor && width > 2 => Some(('[', ']')),
            _ => None,
        };
        let text = spread(&text, frame, width);
        if !self.colour {
            return Look { text, style: Style::new().add_modifier(emphasis(spot)), edges: None };
        }
        let (ink, (ground, shade)) = colours(spot);
        let style = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(ground));
        let style = style.add_modifier(weight(spot.face));
        Look { text, style, edges: Some((Color::Indexed(ground), Color::Indexed(shade))) }
    }
}

/// Centres a text, with as much of its frame as fits.
fn spread(text: &str, frame: Option<(char, char)>, width: usize) -> Vec<char> {
    let mut text: Vec<char> = format!("{text:^width$.width$}").chars().collect();
    for (index, side) in frame.into_iter().flat_map(|(left, right)| [(0, left), (width - 1, right)])
    {
        if text[index] == ' ' {
            text[index] = side;
        }
    }
    text
}

fn weight(face: Face) -> Modifier {
    match face {
        Face::Tile(Tile::Covered | Tile::Open(_)) | Face::Risk(_) => Modifier::empty(),
        _ => Modifier::BOLD,
    }
}

/// What stands in for colour.
fn emphasis(spot: Spot) -> Modifier {
    let mut modifier = weight(spot.face);
    if spot.dimmed {
        modifier = Modifier::DIM;
    }
    modifier.set(Modifier::UNDERLINED, spot.lit);
    modifier.set(Modifier::REVERSED, spot.cursor || spot.face == Face::Tile(Tile::Exploded));
    modifier
}

fn colours(spot: Spot) -> (u8, Ground) {
    const WHITE: u8 = 231;
    let (open, covered) = if spot.lit { (OPEN_LIT, COVERED_LIT) } else { (OPEN, COVERED) };
    let (group, number) =
        PENS[spot.owner.map_or(0, |(_, letter)| usize::from(letter.0)) % PENS.len()];
    match spot.face {
        Face::Tile(Tile::Exploded) => (WHITE, BLAST),
        _ if spot.cursor => (16, CURSOR),
        Face::Number(_) | Face::Tile(Tile::Open(_)) if spot.dimmed => (243, DIM_OPEN),
        _ if spot.dimmed => (243, DIM_COVERED),
        Face::Number(_) | Face::Tile(Tile::Open(_)) if spot.owner.is_some() => {
            (16, (number, number))
        }
        Face::Grouped(..) => (WHITE, group),
        Face::Number(number @ 1..) => (NUMBERS[(number as usize - 1) % NUMBERS.len()], open),
        Face::Number(0) => (246, open),
        Face::Number(_) | Face::Tile(Tile::WrongFlag) => (WHITE, RED),
        Face::Tile(Tile::Open(_)) => (242, open),
        Face::Tile(Tile::Mine) => (WHITE, open),
        Face::Tile(Tile::Covered) if spot.owner.is_some() => (number, covered),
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
