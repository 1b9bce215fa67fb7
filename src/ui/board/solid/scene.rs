//! Painting the block. A large one takes many milliseconds, so a scene is a value for a worker.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use flagstone_engine::rules::{Cell, Position, Tile};
use gtk::cairo::{Context, Error, Format, ImageSurface, ImageSurfaceDataOwned, Matrix};

use super::camera::{Projection, Vector, dot};
use crate::present::page::Mark;
use crate::session::Odds;
use crate::ui::art::Colour;
use crate::ui::board::looks::{Looks, is_cleared};
use crate::ui::board::sprites::{Sprite, Sprites, Style};

/// The side of the card that an open cell floats as, in cell sides.
const CARD: f64 = 0.72;
const GHOST_OPACITY: f64 = 0.1;

/// Each face's outward direction, the directions of its picture's right and down, and its shade.
const FACES: [(Vector, Vector, Vector, f64); 6] = [
    ([0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], 0.0),
    ([0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0], 0.34),
    ([0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 0.12),
    ([0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 0.12),
    ([1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0], 0.25),
    ([-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0], 0.25),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Body {
    Cube,
    /// Faces the viewer, and leaves room to see past it.
    Card,
}

/// Numbers would overlap, so they show only where the block is pulled `apart`.
fn body(position: &Position, cell: Cell, apart: bool) -> Option<Body> {
    match position[cell] {
        Tile::Open(_) if !apart || is_cleared(position, cell) => None,
        Tile::Open(_) | Tile::Mine | Tile::Exploded => Some(Body::Card),
        _ => Some(Body::Cube),
    }
}

/// The nearest cell that shows at a pixel.
pub fn cell_at(view: &Projection, position: &Position, pixel: (f64, f64)) -> Option<Cell> {
    view.far_to_near().rfind(|&cell| {
        let (x, y) = view.offset(cell, pixel);
        x.hypot(y) < 1.0
            && body(position, cell, view.is_apart()).is_some_and(|body| match body {
                Body::Cube => view.pierces((x, y)),
                Body::Card => x.abs().max(y.abs()) <= CARD / 2.0,
            })
    })
}

pub struct Scene {
    pub position: Position,
    pub pressed: Vec<Cell>,
    pub odds: Option<Arc<Odds>>,
    pub minus_flags: bool,
    pub marks: Vec<(Cell, Sprite)>,
    /// Whether all cells without a mark fade, so that those with one show inside the block.
    pub x_ray: bool,
    pub view: Projection,
    pub style: Style,
    /// In device pixels.
    pub size: (i32, i32),
}

impl Scene {
    pub fn paint(&self) -> Result<ImageSurfaceDataOwned, Error> {
        let (position, side) = (&self.position, self.view.scale.ceil() as i32);
        let looks = Looks {
            position,
            pressed: &self.pressed,
            odds: self.odds.as_deref(),
            hidden: false,
            minus_flags: self.minus_flags,
        };
        let mut marks: HashMap<Cell, Vec<Sprite>> = HashMap::new();
        // What is only left undimmed on the flat board would hide the rest here.
        let is_shown = |mark: &Sprite| {
            !matches!(mark, Sprite::Tile(_) | Sprite::Mark(Mark::Lit | Mark::Counted))
        };
        for &(cell, mark) in self.marks.iter().filter(|(_, mark)| is_shown(mark)) {
            marks.entry(cell).or_default().push(mark);
        }
        let lost = position.tiles().contains(&Tile::Exploded);
        let mut sprites =
            Sprites::new(Style { size: 2 * side, height: 2 * side, ..self.style.clone() });
        let (mut stamps, mut subjects) = (HashMap::<_, ImageSurface>::new(), Vec::new());

        let image = ImageSurface::create(Format::ARgb32, self.size.0, self.size.1)?;
        let cr = Context::new(&image)?;
        for cell in self.view.far_to_near() {
            let marks = marks.remove(&cell).unwrap_or_default();
            let is_subject =
                marks.iter().any(|mark| matches!(mark, Sprite::Focus | Sprite::Cited(..)))
                    && position[cell].is_open();
            let Some(body) =
                body(position, cell, self.view.is_apart()).or(is_subject.then_some(Body::Card))
            else {
                continue;
            };
            let ghost = marks.is_empty() && (self.x_ray || lost && position[cell].can_open());
            let stamp = match stamps.entry((body, looks.of(cell), marks)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let (_, look, marks) = entry.key();
                    let stamp = self.stamp(&mut sprites, body, &[&[*look], &marks[..]].concat())?;
                    entry.insert(stamp)
                }
            };
            let (x, y) = self.view.centre(cell);
            if is_subject {
                subjects.push((
                    stamp.clone(),
                    x.round() - f64::from(side),
                    y.round() - f64::from(side),
                ));
            }
            cr.set_source_surface(
                &*stamp,
                x.round() - f64::from(side),
                y.round() - f64::from(side),
            )?;
            cr.paint_with_alpha(if ghost { GHOST_OPACITY } else { 1.0 })?;
        }
        // The numbers in question show through their own neighbours.
        for (stamp, x, y) in subjects {
            cr.set_source_surface(&stamp, x, y)?;
            cr.paint()?;
        }
        drop(cr);
        image.take_data().map_err(|_| Error::SurfaceFinished)
    }

    /// One cell as the camera sees it, with the flat board's sprites on its faces.
    fn stamp(
        &self,
        sprites: &mut Sprites,
        body: Body,
        layers: &[Sprite],
    ) -> Result<ImageSurface, Error> {
        let (view, pixels) = (&self.view, sprites.style.size);
        let image = ImageSurface::create(Format::ARgb32, pixels, pixels)?;
        let (cr, side) = (Context::new(&image)?, f64::from(pixels));
        let mut face =
            |centre: (f64, f64), right: (f64, f64), down: (f64, f64), shade: Option<f64>| {
                cr.set_matrix(Matrix::new(
                    right.0,
                    right.1,
                    down.0,
                    down.1,
                    side / 2.0 + centre.0,
                    side / 2.0 + centre.1,
                ));
                cr.translate(-0.5, -0.5);
                cr.scale(1.0 / side, 1.0 / side);
                let wash = || {
                    cr.rectangle(0.0, 0.0, side, side);
                    cr.fill()
                };
                if shade.is_some() {
                    self.style.palette.covered.mix(Colour::BLACK, 0.3).apply(&cr);
                    wash()?;
                }
                for &sprite in layers {
                    cr.set_source_surface(sprites.get(sprite)?, 0.0, 0.0)?;
                    cr.paint()?;
                }
                cr.set_source_rgba(0.0, 0.05, 0.15, shade.unwrap_or(0.0));
                wash()
            };
        match body {
            Body::Card => {
                face((0.0, 0.0), (CARD * view.scale, 0.0), (0.0, CARD * view.scale), None)?
            }
            Body::Cube => {
                // A face seen edge on has no inverse transform.
                for (out, right, down, shade) in
                    FACES.into_iter().filter(|face| dot(face.0, view.near) > 0.02)
                {
                    face(
                        view.flatten(out.map(|step| step / 2.0)),
                        view.flatten(right),
                        view.flatten(down),
                        Some(shade),
                    )?;
                }
            }
        }
        Ok(image)
    }
}
