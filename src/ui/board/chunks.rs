//! Render nodes for the squares of the board that are in view.
//!
//! GTK repaints only nodes that differ from the last frame's, so reusing them makes a frame cost
//! what changed, whatever the size of the board.

use std::collections::HashMap;

use gtk::gsk;

use super::geometry::Rect;

/// A chunk's side in pixels.
const SIDE: i32 = 128;

#[derive(Default)]
pub struct Chunks(HashMap<(i32, i32), gsk::RenderNode>);

impl Chunks {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn invalidate(&mut self, area: Rect) {
        for key in keys(area) {
            self.0.remove(&key);
        }
    }

    /// The nodes that cover an area, drawing those that are missing. All others are forgotten.
    pub fn cover<E>(
        &mut self,
        area: Rect,
        mut draw: impl FnMut(Rect) -> Result<gsk::RenderNode, E>,
    ) -> Result<Vec<gsk::RenderNode>, E> {
        let mut old = std::mem::take(&mut self.0);
        keys(area)
            .map(|key| {
                let fresh =
                    || draw(Rect { x: key.0 * SIDE, y: key.1 * SIDE, width: SIDE, height: SIDE });
                let node = old.remove(&key).map_or_else(fresh, Ok)?;
                self.0.insert(key, node.clone());
                Ok(node)
            })
            .collect()
    }
}

fn keys(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span =
        |from: i32, length: i32| from.div_euclid(SIDE)..=(from + length - 1).div_euclid(SIDE);
    span(area.y, area.height).flat_map(move |y| span(area.x, area.width).map(move |x| (x, y)))
}
