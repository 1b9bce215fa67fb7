//! The part of the board that is on screen: scale, scrolling, the cursor and the pointer.

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Cell, Grid, Shape};
use ratatui::layout::{Position, Rect};

use super::geometry::{Geometry, Part, Scale};
use crate::session::cursor;

pub struct Viewport {
    pub geometry: Geometry,
    /// Where the board is drawn.
    pub area: Rect,
    /// The column and line of the board at the top left of that.
    pub scroll: (usize, usize),
    pub cursor: Cell,
    /// A click hides the cursor.
    pub cursor_visible: bool,
    /// The cell under the pointer, if that moved more recently than the cursor.
    pub hover: Option<Cell>,
    zoom: Option<Scale>,
    /// A cell to bring into view at the next frame.
    wanted: Option<Cell>,
}

impl Viewport {
    pub fn new(grid: Grid, start: Option<Cell>) -> Self {
        let cursor = start.unwrap_or(grid.centre());
        Self {
            geometry: Geometry::new(grid, Scale::Small, 0),
            area: Rect::ZERO,
            scroll: (0, 0),
            cursor,
            cursor_visible: true,
            hover: None,
            zoom: None,
            wanted: Some(cursor),
        }
    }

    /// Goes on to another game. On the same grid, the board stays as it is under the pointer.
    pub fn begin(&mut self, grid: Grid, start: Option<Cell>) {
        if grid != self.geometry.grid || start.is_some() {
            *self = Self::new(grid, start);
        }
    }

    /// Centres the board in some room, at a scale from `least` to `most`.
    pub fn fit(&mut self, room: Rect, least: Scale, most: Scale) {
        let grid = self.geometry.grid;
        let place = |scale: Scale| place(grid, scale.clamp(least, most), room);
        // The largest scale that hides no more of the board than the smallest does.
        let hidden = |(geometry, area): (Geometry, Rect)| {
            (
                geometry.size().0 - usize::from(area.width),
                geometry.size().1 - usize::from(area.height),
            )
        };
        let best =
            Scale::ALL.into_iter().rfind(|&scale| hidden(place(scale)) == hidden(place(least)));
        let (geometry, area) = place(self.zoom.or(best).unwrap_or(least));
        if (geometry, area) != (self.geometry, self.area) {
            (self.geometry, self.area) = (geometry, area);
            self.wanted.get_or_insert(self.cursor);
        }
        if let Some(cell) = self.wanted.take() {
            let ((x, y), step) = (geometry.origin(cell), geometry.step());
            self.scroll.0 = follow(self.scroll.0, area.width.into(), x, step.0);
            self.scroll.1 = follow(self.scroll.1, area.height.into(), y, step.1);
        }
        let (across, down) = hidden((geometry, area));
        self.scroll = (self.scroll.0.min(across), self.scroll.1.min(down));
    }

    pub fn zoom(&mut self, by: isize) {
        let index = (self.geometry.scale as usize).saturating_add_signed(by);
        self.zoom = (by != 0).then(|| Scale::ALL[index.min(Scale::ALL.len() - 1)]);
    }

    /// Scrolls by whole cells.
    pub fn scroll_by(&mut self, across: isize, down: isize) {
        let (width, height) = self.geometry.step();
        self.scroll.0 = self.scroll.0.saturating_add_signed(across * width as isize);
        self.scroll.1 = self.scroll.1.saturating_add_signed(down * height as isize);
    }

    pub fn bring_into_view(&mut self, cell: Cell) {
        self.wanted = Some(cell);
    }

    /// Moves the cursor, up to the edges, and shows it.
    pub fn move_cursor(&mut self, across: isize, down: isize, deeper: isize) {
        self.cursor = cursor::step(self.geometry.grid, self.cursor, [across, down, deeper]);
        (self.cursor_visible, self.hover, self.wanted) = (true, None, Some(self.cursor));
    }

    pub fn turn_page(&mut self, by: isize) {
        match self.geometry.grid.shape() {
            Shape::Cube => self.move_cursor(0, 0, by),
            _ => self.move_cursor(0, by * self.geometry.grid.height() as isize, 0),
        }
    }

    /// Whether the player can see which cell the keys would act on.
    pub fn shows_cursor(&self) -> bool {
        self.cursor_visible
            && (self.wanted == Some(self.cursor) || {
                self.on_screen(self.geometry.origin(self.cursor)).is_some()
            })
    }

    /// The cell that the player is attending to.
    pub fn focus(&self) -> Option<Cell> {
        self.hover.or(self.cursor_visible.then_some(self.cursor))
    }

    pub fn locate(&self, at: Position) -> Option<(Cell, Part)> {
        let (x, y) = self.area.contains(at).then(|| (at.x - self.area.x, at.y - self.area.y))?;
        self.geometry.locate(self.scroll.0 + usize::from(x), self.scroll.1 + usize::from(y))
    }

    /// A place on the screen, as the engine knows it.
    pub fn point(&self, at: Position) -> Point {
        let centre = |(cell, _)| Point::within(self.geometry.grid, cell, 0.5, 0.5);
        self.locate(at).map_or(Point::OUTSIDE, centre)
    }

    /// Where a column and line of the board are on the screen, if they are.
    pub fn on_screen(&self, (x, y): (usize, usize)) -> Option<Position> {
        let shift = |at: usize, scroll, from: u16| {
            from.checked_add(at.checked_sub(scroll)?.try_into().ok()?)
        };
        let at = Position::new(
            shift(x, self.scroll.0, self.area.x)?,
            shift(y, self.scroll.1, self.area.y)?,
        );
        self.area.contains(at).then_some(at)
    }
}

/// The board at a scale, and the middle of the room that shows it. If it is larger than that, a
/// column and a line are left to the scroll bars.
fn place(grid: Grid, scale: Scale, mut room: Rect) -> (Geometry, Rect) {
    let (width, height) = Geometry::new(grid, scale, room.width.into()).size();
    if width > room.width.into() || height > room.height.into() {
        (room.width, room.height) = (room.width.saturating_sub(1), room.height.saturating_sub(1));
    }
    let geometry = Geometry::new(grid, scale, room.width.into());
    let shown = |size: usize, room: u16| size.min(room.into()) as u16;
    let (across, down) =
        (shown(geometry.size().0, room.width), shown(geometry.size().1, room.height));
    let (x, y) = (room.x + (room.width - across) / 2, room.y + (room.height - down).div_ceil(2));
    (geometry, Rect::new(x, y, across, down))
}

/// The scroll along one axis that shows a cell, with two more on each side if there is room.
fn follow(scroll: usize, room: usize, at: usize, size: usize) -> usize {
    let spare = room.saturating_sub(size);
    let margin = (2 * size).min(spare / 2);
    // After a long jump the middle is better than the edge.
    if at + size + margin < scroll || at > scroll + room + margin {
        return at.saturating_sub(spare / 2);
    }
    scroll.max((at + size + margin).saturating_sub(room)).min(at.saturating_sub(margin))
}
