//! Composing a frame: the cached tiles, then the few marks that lie over them.

use std::time::Duration;

use flagstone_engine::rules::Cell;
use gtk::cairo::{Context, Error, Format, ImageSurface};
use gtk::{glib, graphene, gsk, prelude::*, subclass::prelude::*};

use super::appearance::{Appearance, NumberAids};
use super::border::Border;
use super::chunks::Chunks;
use super::geometry::Geometry;
use super::overlays::add_veils;
use super::palette::{BoardTheme, Palette};
use super::plane::Rect;
use super::sprites::{Sprite, Sprites, Style};
use super::stamps::Stamps;
use super::{BoardView, diagram, effects, frame};
use crate::jobs::Task;
use crate::present::page::layer_name;
use crate::session::GameState;

/// With more changed cells than this, redrawing all that is in view is quicker than sorting them.
pub const MANY_CELLS: usize = 4000;
/// A cell of at least this many pixels across has a node of its own. Smaller ones share chunks,
/// because each node in view takes a little of every frame.
const LARGE_CELL: i32 = 36;
/// While a window is being resized, no style lasts this long.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// What the last frame was made of.
#[derive(Default)]
pub struct RenderCache {
    /// Waits until the cells have kept their size for a moment.
    settling_timer: Task,
    /// The geometry and the sprites that the chunks and marks were drawn with.
    sprites: Option<(Geometry, Sprites)>,
    chunks: Chunks,
    large_tiles: Stamps,
    /// How the chunks show their numbers.
    numbers: NumberAids,
    /// Whether the chunks are faded for a proof.
    is_faded: bool,
    frame: Option<gsk::RenderNode>,
    /// The sides that take the frame's place on an analysed board, and their chunks.
    border: Option<(Border, Chunks)>,
    /// The rays around the mine that was hit, with its cell.
    blast: Option<(Cell, gsk::RenderNode)>,
    marks: Stamps,
    diagram: Option<CachedDiagram>,
}

impl RenderCache {
    /// A cell may also change how the numbers around it are shown.
    fn invalidate_chunks_of(&mut self, cell: Cell, geometry: Geometry) {
        self.chunks.invalidate(geometry.bounds(cell));
        if self.numbers != NumberAids::default() {
            geometry.grid().each_neighbour(cell, |neighbour| {
                self.chunks.invalidate(geometry.bounds(neighbour));
            });
        }
    }
}

/// The page's diagram, as it was drawn for one part of the board.
struct CachedDiagram {
    area: Rect,
    /// It is `None` for a page that has no diagram.
    node: Option<gsk::RenderNode>,
}

/// The layers of a frame, bottom first.
struct FrameNodes {
    frame: Option<gsk::RenderNode>,
    tiles: gsk::ContainerNode,
    marks: gsk::ContainerNode,
}

impl BoardView {
    pub(super) fn set_up_rendering(&self) {
        self.connect_board_style_notify(Self::redraw);
        self.connect_dim_finished_notify(Self::redraw);
        // The board is watched, so that the handler goes when it does.
        let restyle = glib::closure_local!(
            #[watch(rename_to = view)]
            self,
            move |_: adw::StyleManager, _: glib::ParamSpec| view.redraw()
        );
        adw::StyleManager::default().connect_closure("notify", false, restyle);
    }

    pub(super) fn repaint(&self, cells: &[Cell]) {
        if cells.len() > MANY_CELLS {
            self.repaint_all();
            return;
        }
        let geometry = self.geometry();
        let mut cache = self.imp().cache.borrow_mut();
        if !cache.chunks.is_empty() {
            for &cell in cells {
                cache.invalidate_chunks_of(cell, geometry);
            }
        }
        drop(cache);
        self.redraw();
    }

    pub(super) fn repaint_all(&self) {
        self.imp().cache.borrow_mut().chunks.clear();
        self.redraw();
    }

    pub(super) fn repaint_diagram(&self) {
        self.imp().cache.borrow_mut().diagram = None;
        self.redraw();
    }

    /// Draws the board on a snapshot that counts the screen's pixels.
    pub(super) fn render(&self, snapshot: &gtk::Snapshot) {
        let (left, top) = self.origin();
        let visible = self.visible_area();
        snapshot.save();
        snapshot.translate(&graphene::Point::new(left as f32, top as f32));
        match self.frame_nodes(visible) {
            Ok(FrameNodes { frame, tiles, marks }) => {
                if let Some(frame) = frame {
                    snapshot.append_node(frame);
                }
                self.render_side_hover(snapshot);
                self.render_captions(snapshot, visible);
                snapshot.append_node(tiles);
                snapshot.append_node(marks);
            }
            Err(error) => glib::g_warning!("flagstone", "cannot draw the board: {error}"),
        }
        self.render_effect(snapshot, visible);
        self.render_trail(snapshot);
        snapshot.restore();
        self.track_frame();
    }

    fn frame_nodes(&self, visible: Rect) -> Result<FrameNodes, Error> {
        let geometry = self.geometry();
        let style = self.style();
        let cache = &mut *self.imp().cache.borrow_mut();
        let is_current = match &cache.sprites {
            Some((drawn_with, sprites)) => *drawn_with == geometry && sprites.style == style,
            None => false,
        };
        if !is_current {
            *cache = RenderCache {
                frame: frame::node(geometry, &style.palette),
                ..RenderCache::default()
            };
            let draw_ahead = glib::clone!(
                #[weak(rename_to = view)]
                self,
                move || view.draw_sprites_ahead()
            );
            cache.settling_timer.after(SETTLING_TIME, draw_ahead);
        }
        let (_, sprites) = cache.sprites.get_or_insert_with(|| (geometry, Sprites::new(style)));

        let numbers = self.number_aids();
        if cache.numbers != numbers || cache.is_faded != self.is_faded() {
            cache.numbers = numbers;
            cache.is_faded = self.is_faded();
            cache.chunks.clear();
        }
        let tiles = if geometry.cell_width() >= LARGE_CELL {
            cache.large_tiles.nodes(&self.tiles(visible), geometry, sprites)?
        } else {
            cache.chunks.cover(visible, |area| self.chunk(area, sprites))?
        };

        let mut marks = Vec::new();
        if !self.status().paused {
            marks = self.motion_nodes(sprites)?;
            if let Some(cell) = self.hit_mine() {
                if cache.blast.as_ref().is_none_or(|&(drawn_for, _)| drawn_for != cell) {
                    cache.blast = Some((cell, effects::blast_node(geometry, sprites, cell)?));
                }
                marks.extend(cache.blast.iter().map(|(_, node)| node.clone()));
            }
            let mut overlays = self.overlays();
            overlays.retain(|&(cell, _)| geometry.bounds(cell).intersects(visible));
            marks.extend(cache.marks.nodes(&overlays, geometry, sprites)?);

            let area = self.widget_area();
            if cache.diagram.as_ref().is_none_or(|diagram| diagram.area != area) {
                let page = self.imp().page.borrow();
                let node = diagram::node(&page, &self.position(), geometry, &sprites.style, area)?;
                cache.diagram = Some(CachedDiagram { area, node });
            }
            if let Some(CachedDiagram { node: Some(node), .. }) = &cache.diagram {
                marks.push(node.clone());
            }
        }
        let frame = match self.border() {
            Some(border) => Some(self.border_node(border, &mut cache.border, sprites)?),
            None => cache.frame.clone(),
        };
        Ok(FrameNodes {
            frame,
            tiles: gsk::ContainerNode::new(&tiles),
            marks: gsk::ContainerNode::new(&marks),
        })
    }

    fn border_node(
        &self,
        border: Border,
        cached: &mut Option<(Border, Chunks)>,
        sprites: &mut Sprites,
    ) -> Result<gsk::RenderNode, Error> {
        cached.take_if(|(drawn, _)| *drawn != border);
        let (_, chunks) = cached.get_or_insert_with(|| (border, Chunks::default()));
        let nodes = chunks.cover(self.widget_area(), |area| {
            if border.encloses(area) {
                Ok(gsk::ColorNode::new(&sprites.style.palette.bed.into(), &area.into()).upcast())
            } else if border.reaches(area) {
                flattened(area, |cr| border.paint(cr, sprites, area))
            } else {
                Ok(gsk::ContainerNode::new(&[]).upcast())
            }
        })?;
        Ok(gsk::ContainerNode::new(&nodes).upcast())
    }

    /// The sprite of each cell that may reach into an area.
    fn tiles(&self, area: Rect) -> Vec<(Cell, Sprite)> {
        let geometry = self.geometry();
        let position = self.position();
        let status = self.status();
        let odds = self.odds();
        let appearance = Appearance {
            position: &position,
            pressed: &status.pressed,
            odds: odds.as_deref(),
            paused: status.paused,
            numbers: self.number_aids(),
        };
        let cells = geometry.cells_in(area);
        let mut tiles: Vec<_> = cells.map(|cell| (cell, appearance.sprite(cell))).collect();
        if self.is_faded() {
            add_veils(&mut tiles);
        }
        tiles
    }

    fn draw_sprites_ahead(&self) {
        if let Some((_, sprites)) = &mut self.imp().cache.borrow_mut().sprites {
            // A sprite that fails here is tried again, and reported, when it is needed.
            let _ = sprites.draw_ahead();
        }
    }

    /// Writes its name above each layer of a cube.
    fn render_captions(&self, snapshot: &gtk::Snapshot, visible: Rect) {
        let geometry = self.geometry();
        if !geometry.grid().is_layered() {
            return;
        }
        let scale = geometry.scale();
        let colour = self.style_context().color();
        for layer in 0..geometry.grid().layers() {
            let cells = geometry.layer_bounds(layer);
            let name = layer_name(layer);
            let layout = self.create_pango_layout(Some(&name));
            if scale.to_screen(layout.pixel_size().0) > cells.width {
                layout.set_text(&(layer + 1).to_string());
            }
            let (width, height) = layout.pixel_size();
            let width = scale.to_screen(width);
            let height = scale.to_screen(height);
            let x = cells.x + (cells.width - width) / 2;
            let y = cells.y - height - frame::rim(geometry, &self.palette()) - 1;
            if visible.intersects(Rect { x, y, width, height }) {
                snapshot.save();
                snapshot.translate(&graphene::Point::new(x as f32, y as f32));
                snapshot.scale(scale.0 as f32, scale.0 as f32);
                snapshot.append_layout(&layout, &colour.with_alpha(colour.alpha() * 0.8));
                snapshot.restore();
            }
        }
    }

    /// Numbers are shown plainly while a hint speaks of them, and once the game is over.
    pub(super) fn number_aids(&self) -> NumberAids {
        let status = self.status();
        if status.state != GameState::Playing || self.has_marks() {
            return NumberAids::default();
        }
        NumberAids { minus_flags: status.minus_flags, dim_finished: self.dim_finished() }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(BoardTheme { classic: self.is_classic(), ..BoardTheme::of_system() })
    }

    /// Fills a widget around the board with the classic look's grey. The game's own look has none.
    pub fn fill_ground(&self, widget: &impl IsA<gtk::Widget>, snapshot: &gtk::Snapshot) {
        if self.is_classic() {
            let whole =
                gtk::graphene::Rect::new(0.0, 0.0, widget.width() as f32, widget.height() as f32);
            snapshot.append_color(&self.palette().covered.into(), &whole);
        }
    }

    pub fn is_classic(&self) -> bool {
        self.board_style() == "classic"
    }

    pub(super) fn style(&self) -> Style {
        let font = self.pango_context().font_description().unwrap_or_default();
        Style::new(self.palette(), self.geometry(), font)
    }

    /// The tiles of an area, as one node.
    fn chunk(&self, area: Rect, sprites: &mut Sprites) -> Result<gsk::RenderNode, Error> {
        let geometry = self.geometry();
        flattened(area, |cr| {
            for (cell, sprite) in self.tiles(area) {
                sprites.paint(cr, sprite, cell, geometry.bounds(cell))?;
            }
            Ok(())
        })
    }
}

/// Paints one image of an area, and wraps that in a cairo node. A texture node would be converted
/// again in every frame by GTK 4.8's cairo renderer.
fn flattened(
    area: Rect,
    paint: impl FnOnce(&Context) -> Result<(), Error>,
) -> Result<gsk::RenderNode, Error> {
    let image = ImageSurface::create(Format::ARgb32, area.width, area.height)?;
    let cr = Context::new(&image)?;
    cr.translate((-area.x).into(), (-area.y).into());
    paint(&cr)?;

    let node = gsk::CairoNode::new(&area.into());
    let cr = node.draw_context();
    cr.set_source_surface(&image, area.x.into(), area.y.into())?;
    cr.paint()?;
    Ok(node.upcast())
}
