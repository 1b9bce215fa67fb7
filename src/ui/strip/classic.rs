//! The strip in the classic look: a sunken panel as wide as the board, with a display at each end.

use std::ops::Range;

use gtk::cairo::{Antialias, Context, Error};
use gtk::{glib, prelude::*, subclass::prelude::*};

use super::Strip;
use crate::ui::art::{self, Mood};
use crate::ui::board::{BoardView, Palette, Raster, Rect, append_bevel};

/// The room at each end of the strip in the game's own look.
const MARGIN: i32 = 6;
/// The room above the panel.
const ABOVE_PANEL: i32 = 10;
/// The room between the panel's edge and what is on it.
const PADDING: i32 = 8;
const PANEL_BEVEL: i32 = 3;
const BUTTON_BEVEL: i32 = 4;

impl Strip {
    /// Takes on a board's look, now and whenever that changes.
    pub(super) fn match_board(&self, board: &BoardView) {
        let imp = self.imp();
        imp.board.set(Some(board));
        board.connect_board_style_notify(glib::clone!(
            #[weak(rename_to = strip)]
            self,
            move |board| strip.restyle(board.is_classic())
        ));
        board.connect_frame_moved(glib::clone!(
            #[weak(rename_to = strip)]
            self,
            move || {
                strip.queue_allocate();
                strip.queue_draw();
            }
        ));
        imp.face_button.connect_state_flags_changed(|button, before| {
            if (button.state_flags() ^ before).contains(gtk::StateFlags::ACTIVE)
                && let Some(face) = button.child()
            {
                face.queue_draw();
            }
        });
        // The strip is watched, so that the handler goes when it does.
        let recolour = glib::closure_local!(
            #[watch(rename_to = strip)]
            self,
            move |_: adw::StyleManager, _: glib::ParamSpec| strip.imp().face.queue_draw()
        );
        adw::StyleManager::default().connect_closure("notify", false, recolour);
        self.restyle(board.is_classic());
    }

    /// The board's colours, if it has the classic look.
    pub(super) fn classic_palette(&self) -> Option<Palette> {
        let board = self.imp().board.upgrade()?;
        if board.is_classic() { Some(board.palette()) } else { None }
    }

    fn restyle(&self, is_classic: bool) {
        let imp = self.imp();
        for (icon, text, segments) in [
            (&imp.mines_icon, &imp.mines_left, &imp.mines_left_segments),
            (&imp.time_icon, &imp.time, &imp.time_segments),
        ] {
            icon.set_visible(!is_classic);
            text.set_opacity(if is_classic { 0.0 } else { 1.0 });
            segments.set_visible(is_classic);
        }
        // The mines and the clock go to the two ends, or else stay beside the face.
        if is_classic {
            self.add_css_class("classic");
            imp.start.set_halign(gtk::Align::Start);
            imp.end.set_halign(gtk::Align::End);
            imp.start.reorder_child_after(&*imp.flag_switch, imp.start.last_child().as_ref());
            imp.end.reorder_child_after(&*imp.clock, imp.end.last_child().as_ref());
        } else {
            self.remove_css_class("classic");
            imp.start.set_halign(gtk::Align::End);
            imp.end.set_halign(gtk::Align::Start);
            imp.start.reorder_child_after(&*imp.flag_switch, gtk::Widget::NONE);
            imp.end.reorder_child_after(&*imp.clock, gtk::Widget::NONE);
        }
        imp.row.set_margin_start(if is_classic { PADDING } else { MARGIN });
        imp.row.set_margin_end(if is_classic { PADDING } else { MARGIN });
        imp.row.set_margin_top(if is_classic { ABOVE_PANEL + PADDING } else { 0 });
        imp.row.set_margin_bottom(if is_classic { PADDING } else { 0 });
        imp.face.queue_draw();
    }

    /// The part of the strip's width that its row takes up.
    pub(super) fn span(&self, width: i32) -> Range<i32> {
        let frame = match self.imp().board.upgrade() {
            Some(board) if board.is_classic() && !board.frame_span().is_empty() => {
                board.frame_span()
            }
            _ => return 0..width,
        };
        let (least, ..) = self.imp().row.measure(gtk::Orientation::Horizontal, -1);
        let length = (frame.end - frame.start).min(width).max(least);
        let start = ((frame.start + frame.end - length) / 2).min(width - length).max(0);
        start..start + length
    }

    pub(super) fn render_panel(&self, snapshot: &gtk::Snapshot) {
        let Some(palette) = self.classic_palette() else { return };
        let raster = Raster::of(self);
        let scale = raster.scale;
        let whole = Rect {
            x: 0,
            y: 0,
            width: scale.to_screen(self.width()),
            height: scale.to_screen(self.height()),
        };
        let span = self.span(self.width());
        let top = scale.to_screen(ABOVE_PANEL);
        let panel = Rect {
            x: scale.to_screen(span.start),
            y: top,
            width: scale.to_screen(span.end - span.start),
            height: whole.height - top,
        };
        let (light, shadow) = palette.bevel(palette.covered);
        snapshot.save();
        raster.apply(snapshot);
        snapshot.append_color(&palette.covered.into(), &whole.into());
        append_bevel(snapshot, panel, scale.to_screen(PANEL_BEVEL), shadow, light);
        snapshot.restore();
    }

    /// Draws the face on a button that sinks in while it is pressed.
    pub(super) fn draw_square_button(
        &self,
        cr: &Context,
        palette: &Palette,
        mood: Mood,
    ) -> Result<(), Error> {
        let imp = self.imp();
        let raster = Raster::of(self);
        let pixels = |length: i32| f64::from(raster.scale.to_screen(length));
        let side = pixels(imp.face.width());
        let (line, bevel) = (pixels(1), pixels(BUTTON_BEVEL));
        let is_pressed = imp.face_button.state_flags().contains(gtk::StateFlags::ACTIVE);
        let (light, shadow) = palette.bevel(palette.covered);

        cr.set_antialias(Antialias::None);
        shadow.apply(cr);
        cr.rectangle(0.0, 0.0, side, side);
        cr.fill()?;
        if !is_pressed {
            light.apply(cr);
            art::polygon(cr, [(line, line), (side - line, line), (line, side - line)]);
            cr.fill()?;
        }
        let (near, far) = if is_pressed { (2.0 * line, line) } else { (bevel, bevel) };
        palette.covered.apply(cr);
        cr.rectangle(near, near, side - near - far, side - near - far);
        cr.fill()?;
        cr.set_antialias(Antialias::Default);

        let middle = side / 2.0 + if is_pressed { line } else { 0.0 };
        art::placed(cr, (middle, middle), side * 0.33, || art::classic::face(cr, mood))
    }
}
