//! Draws the board. A frame costs what the screen holds, however large the board is.

use flagstone_engine::rules::Cell;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget};

use super::geometry::Part;
use super::theme::{Look, Spot, Theme};
use super::view::Viewport;
use crate::present::gettext_f;
use crate::terminal::picture::Picture;

pub struct BoardWidget<'a> {
    pub picture: &'a Picture<'a>,
    pub view: &'a Viewport,
    pub pressed: &'a [Cell],
    pub theme: Theme,
}

/// The area is the room that the view was fitted to.
impl Widget for BoardWidget<'_> {
    fn render(self, room: Rect, buffer: &mut Buffer) {
        self.cells(buffer);
        if self.picture.grid().is_layered() {
            self.layer_names(buffer);
        }
        self.scroll_bars(room, buffer);
    }
}

impl BoardWidget<'_> {
    fn cells(&self, buffer: &mut Buffer) {
        let (view, grid) = (self.view, self.picture.grid());
        let centre = view.focus().filter(|_| grid.is_layered());
        let lit = centre.map(|cell| grid.neighbours(cell)).unwrap_or_default();
        let look = |cell| {
            let spot = Spot {
                face: self.picture.face(cell),
                owner: self.picture.owner(cell),
                dimmed: self.picture.is_dimmed(cell),
                cursor: view.cursor_visible && view.cursor == cell,
                lit: view.hover == Some(cell)
                    || lit.contains(&cell)
                    || self.picture.is_around(cell),
                pressed: self.pressed.contains(&cell),
            };
            self.theme.look(spot, view.geometry.text_width())
        };
        let mut last: Option<(Cell, Look)> = None;
        for at in view.area.positions() {
            let Some((cell, part)) = view.locate(at) else { continue };
            last.take_if(|last| last.0 != cell);
            let (_, look) = last.get_or_insert_with(|| (cell, look(cell)));
            match (part, look.edges) {
                (Part::Text(index), _) => {
                    buffer[at].set_char(look.text[index]).set_style(look.style)
                }
                (Part::Top, Some((ground, _))) => buffer[at].set_char('▄').set_fg(ground),
                (Part::Bottom, Some((ground, _))) if grid.is_staggered() => {
                    buffer[at].set_char('▀').set_fg(ground)
                }
                (Part::Bottom, Some((_, shade))) => buffer[at].set_char('▀').set_fg(shade),
                _ => continue,
            };
        }
    }

    fn layer_names(&self, buffer: &mut Buffer) {
        let (view, grid) = (self.view, self.picture.grid());
        for layer in 0..grid.layers() {
            let Some(at) = view.on_screen(view.geometry.layer_origin(layer)) else { continue };
            let room = view.geometry.layer_width().min((view.area.right() - at.x).into());
            let name = Some(gettext_f("Layer {layer}", &[("layer", &(layer + 1))]))
                .filter(|name| console::measure_text_width(name) <= room)
                .unwrap_or_else(|| (layer + 1).to_string());
            let current = view.focus().is_some_and(|cell| grid.coordinates(cell).2 == layer);
            let style = if current { Style::new().bold() } else { Style::new().dim() };
            buffer.set_stringn(at.x, at.y, name, room, style);
        }
    }

    fn scroll_bars(&self, room: Rect, buffer: &mut Buffer) {
        let (view, area) = (self.view, self.view.area);
        let mut bar = |orientation, track: Rect, size: usize, shown: u16, scroll| {
            let (track, shown) = (track.intersection(room), usize::from(shown));
            if size > shown && !track.is_empty() {
                let state = ScrollbarState::new(size - shown + 1).viewport_content_length(shown);
                let symbols = match orientation {
                    ScrollbarOrientation::VerticalRight => ("│", "┃"),
                    _ => ("─", "━"),
                };
                Scrollbar::new(orientation)
                    .begin_symbol(None)
                    .end_symbol(None)
                    .track_symbol(Some(symbols.0))
                    .track_style(Style::new().dim())
                    .thumb_symbol(symbols.1)
                    .render(track, buffer, &mut state.position(scroll));
            }
        };
        let (width, height) = view.geometry.size();
        let right = Rect { x: area.right(), width: 1, ..area };
        bar(ScrollbarOrientation::VerticalRight, right, height, area.height, view.scroll.1);
        let below = Rect { y: area.bottom(), height: 1, ..area };
        bar(ScrollbarOrientation::HorizontalBottom, below, width, area.width, view.scroll.0);
    }
}
