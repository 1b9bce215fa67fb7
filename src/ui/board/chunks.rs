//! Render nodes for the squares of the board that are in view.
//!
//! GTK repaints only nodes that differ from the last frame's, so reusing them makes a frame cost
//! what changed, whatever the size of the board.

use std::collections::HashMap;
use std::mem;
use std::ops::RangeInclusive;

use gtk::gsk;

use super::plane::Rect;

/// A chunk's side in pixels.
const SIDE: i32 = 64;

/// The nodes by their chunk's column and row.
#[derive(Default)]
pub struct Chunks(HashMap<(i32, i32), gsk::RenderNode>);

impl Chunks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn invalidate(&mut self, area: Rect) {
        for key in keys(area) {
            self.0.remove(&key);
        }
    }

    /// Returns the nodes that cover an area, drawing those that are missing. It forgets all others.
    pub fn cover<E>(
        &mut self,
        area: Rect,
        mut draw: impl FnMut(Rect) -> Result<gsk::RenderNode, E>,
    ) -> Result<Vec<gsk::RenderNode>, E> {
        let mut old = mem::take(&mut self.0);
        let mut nodes = Vec::new();
        for (column, row) in keys(area) {
            let node = match old.remove(&(column, row)) {
                Some(node) => node,
                None => draw(Rect { x: column * SIDE, y: row * SIDE, width: SIDE, height: SIDE })?,
            };
            self.0.insert((column, row), node.clone());
            nodes.push(node);
        }
        Ok(nodes)
    }
}

/// The column and row of each chunk that an area reaches into.
fn keys(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let rows = span(area.y, area.bottom());
    rows.flat_map(move |row| span(area.x, area.right()).map(move |column| (column, row)))
}

fn span(start: i32, end: i32) -> RangeInclusive<i32> {
    start.div_euclid(SIDE)..=(end - 1).div_euclid(SIDE)
}
