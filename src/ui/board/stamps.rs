//! A render node for each sprite on a cell, kept for as long as it is in view.
//!
//! Such a node only refers to the sprite's image, so no pixel is copied to make it.

use std::mem;

use flagstone_engine::rules::Cell;
use gtk::cairo::{Error, Operator};
use gtk::{gsk, prelude::*};

use super::geometry::Geometry;
use super::sprites::{Sprite, Sprites};

/// So many nodes are kept together, so that a frame passes over those of an unchanged run at once.
const RUN_LENGTH: usize = 32;

#[derive(Default)]
pub struct Stamps(Vec<Run>);

struct Run {
    sprites: Vec<(Cell, Sprite)>,
    /// It has a child for each of them.
    node: gsk::ContainerNode,
}

impl Stamps {
    /// Returns nodes that show some sprites, making those that are missing. It forgets all others.
    pub fn nodes(
        &mut self,
        wanted: &[(Cell, Sprite)],
        geometry: Geometry,
        sprites: &mut Sprites,
    ) -> Result<Vec<gsk::RenderNode>, Error> {
        let mut old_runs = mem::take(&mut self.0).into_iter();
        for wanted in wanted.chunks(RUN_LENGTH) {
            self.0.push(match old_runs.next() {
                Some(old) if old.sprites == wanted => old,
                old => Run::new(wanted, old.as_ref(), geometry, sprites)?,
            });
        }
        Ok(self.0.iter().map(|run| run.node.clone().upcast()).collect())
    }
}

impl Run {
    /// GTK repaints no node that is taken over from the `old` run.
    fn new(
        wanted: &[(Cell, Sprite)],
        old: Option<&Self>,
        geometry: Geometry,
        sprites: &mut Sprites,
    ) -> Result<Self, Error> {
        let mut nodes = Vec::with_capacity(wanted.len());
        for &(cell, sprite) in wanted {
            nodes.push(match old.and_then(|old| old.find(cell, sprite)) {
                Some(node) => node,
                None => stamp(cell, sprite, geometry, sprites)?,
            });
        }
        Ok(Self { sprites: wanted.to_vec(), node: gsk::ContainerNode::new(&nodes) })
    }

    fn find(&self, cell: Cell, sprite: Sprite) -> Option<gsk::RenderNode> {
        let index = self.sprites.iter().position(|&shown| shown == (cell, sprite))?;
        Some(self.node.child(index as u32))
    }
}

fn stamp(
    cell: Cell,
    sprite: Sprite,
    geometry: Geometry,
    sprites: &mut Sprites,
) -> Result<gsk::RenderNode, Error> {
    let bounds = geometry.bounds(cell);
    let node = gsk::CairoNode::new(&bounds.into());
    let cr = node.draw_context();
    cr.set_operator(Operator::Source);
    sprites.paint(&cr, sprite, cell, bounds)?;
    Ok(node.upcast())
}
