//! A render node for each sprite on a cell, kept for as long as it is in view.
//!
//! Such a node only refers to the sprite's image, so no pixel is copied to make it.

use std::collections::HashMap;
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
    cells: gsk::ContainerNode,
    /// The cells, in a clip that cuts nothing off. An older GTK has cairo draw every node in each
    /// frame, and cairo gives up sooner where a clip has left nothing to draw on.
    node: gsk::ClipNode,
}

impl Stamps {
    /// Returns nodes that show some sprites, making those that are missing. It forgets all others.
    pub fn nodes(
        &mut self,
        wanted: &[(Cell, Sprite)],
        geometry: Geometry,
        sprites: &mut Sprites,
    ) -> Result<Vec<gsk::RenderNode>, Error> {
        let runs = wanted.chunks(RUN_LENGTH);
        let mut unchanged = HashMap::new();
        // A node of another run is still worth keeping: GTK neither repaints nor uploads it again.
        let mut spare = HashMap::new();
        for (index, old) in mem::take(&mut self.0).into_iter().enumerate() {
            if runs.clone().nth(index) == Some(&old.sprites) {
                unchanged.insert(index, old);
            } else {
                let nodes = (0..old.cells.n_children()).map(|child| old.cells.child(child));
                spare.extend(old.sprites.iter().copied().zip(nodes));
            }
        }
        for (index, run) in runs.enumerate() {
            self.0.push(match unchanged.remove(&index) {
                Some(old) => old,
                None => Run::new(run, &mut spare, geometry, sprites)?,
            });
        }
        Ok(self.0.iter().map(|run| run.node.clone().upcast()).collect())
    }
}

impl Run {
    fn new(
        wanted: &[(Cell, Sprite)],
        spare: &mut HashMap<(Cell, Sprite), gsk::RenderNode>,
        geometry: Geometry,
        sprites: &mut Sprites,
    ) -> Result<Self, Error> {
        let mut nodes = Vec::with_capacity(wanted.len());
        for &(cell, sprite) in wanted {
            nodes.push(match spare.remove(&(cell, sprite)) {
                Some(node) => node,
                None => stamp(cell, sprite, geometry, sprites)?,
            });
        }
        let cells = gsk::ContainerNode::new(&nodes);
        let node = gsk::ClipNode::new(&cells, &cells.bounds().inset_r(-1.0, -1.0));
        Ok(Self { sprites: wanted.to_vec(), cells, node })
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
