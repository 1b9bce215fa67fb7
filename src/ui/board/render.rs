//! Composing a frame: cached chunks of tiles, then the few marks that lie over them.

use std::collections::HashMap;

use flagstone_engine::rules::{Cell, Tile};
use gtk::cairo::{Context, Error, Format, ImageSurface};
use gtk::{glib, graphene, gsk, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::chunks::Chunks;
use super::geometry::{Geometry, Rect};
use super::looks::Looks;
use super::palette::Palette;
use super::sprites::{Sprite, Sprites, Style};

use crate::present::gettext_f;
use crate::present::page::{Letter, Mark};
use crate::session::GameState;

/// With more changed cells than this, redrawing all that is in view is quicker than sorting them.
pub const MANY_CELLS: usize = 4000;

#[derive(Default)]
pub struct Cache {
    /// What the chunks and marks were drawn with.
    sprites: Option<(Geometry, Sprites)>,
    chunks: Chunks,
    minus_flags: bool,
    marks: HashMap<(Cell, Sprite), gsk::RenderNode>,
    /// The page's, for this part of the board.
    pub diagram: Option<(Rect, Option<gsk::RenderNode>)>,
}

impl BoardView {
    pub(super) fn set_up_rendering(&self) {
        self.connect_board_style_notify(|board| board.changed());
        // Watched, so that the handler goes with the board.
        let restyle = glib::closure_local!(
            #[watch(rename_to = board)]
            self,
            move |_: adw::StyleManager, _: glib::ParamSpec| board.changed()
        );
        adw::StyleManager::default().connect_closure("notify", false, restyle);
    }

    pub(super) fn repaint(&self, cells: &[Cell]) {
        if cells.len() > MANY_CELLS {
            return self.repaint_all();
        }
        let (geometry, mut cache) = (self.geometry(), self.imp().cache.borrow_mut());
        for &cell in cells {
            cache.chunks.invalidate(geometry.bounds(cell));
            if cache.minus_flags {
                geometry
                    .grid()
                    .each_neighbour(cell, |near| cache.chunks.invalidate(geometry.bounds(near)));
            }
        }
        drop(cache);
        self.changed();
    }

    pub(super) fn repaint_all(&self) {
        self.imp().cache.borrow_mut().chunks.clear();
        self.changed();
    }

    /// The part of the board that is in view.
    pub(super) fn view(&self) -> Rect {
        let (area, (width, height)) = (self.area(), self.geometry().extent());
        let (x, y) = (area.x.max(0), area.y.max(0));
        Rect {
            x,
            y,
            width: (area.x + area.width).min(width) - x,
            height: (area.y + area.height).min(height) - y,
        }
    }

    /// In the screen's pixels.
    pub(super) fn render(&self, snapshot: &gtk::Snapshot) {
        let ((left, top), view) = (self.origin(), self.view());
        snapshot.save();
        snapshot.translate(&graphene::Point::new(left as f32, top as f32));
        self.render_captions(snapshot, view);
        match self.nodes(view) {
            Ok([tiles, marks]) if self.imp().page.borrow().dims && !self.status().paused => {
                let system = adw::StyleManager::default();
                let faded = if system.is_high_contrast() || system.is_dark() { 0.46 } else { 0.38 };
                snapshot.append_node(gsk::OpacityNode::new(tiles, faded));
                snapshot.append_node(marks);
            }
            Ok(nodes) => nodes.iter().for_each(|node| snapshot.append_node(node)),
            Err(error) => glib::g_warning!("flagstone", "cannot draw the board: {error}"),
        }

        self.render_effect(snapshot, view);
        self.render_trail(snapshot);
        snapshot.restore();
    }

    fn nodes(&self, view: Rect) -> Result<[gsk::ContainerNode; 2], Error> {
        let (geometry, style) = (self.geometry(), self.style());
        let cache = &mut *self.imp().cache.borrow_mut();
        if cache
            .sprites
            .as_ref()
            .is_none_or(|(drawn, sprites)| *drawn != geometry || sprites.style != style)
        {
            *cache = Cache::default();
            let board = self.downgrade();
            glib::idle_add_local_once(move || {
                board.upgrade().iter().for_each(Self::prepare_sprites)
            });
        }
        let (_, sprites) = cache.sprites.get_or_insert_with(|| (geometry, Sprites::new(style)));

        let minus_flags = self.subtracts_flags();
        if std::mem::replace(&mut cache.minus_flags, minus_flags) != minus_flags {
            cache.chunks.clear();
        }
        let (position, hidden) = (self.position(), self.status().paused);
        let tiles = cache.chunks.cover(view, |area| node(area, sprites, self.tiles(area)))?;

        let mut old = std::mem::take(&mut cache.marks);
        let mut marks = Vec::new();
        for (cell, sprite) in
            self.marks().into_iter().filter(|mark| !hidden && geometry.bounds(mark.0).meets(view))
        {
            let bounds = geometry.bounds(cell);
            let fresh = || node(bounds, sprites, [(bounds, sprite)]);
            let mark = old.remove(&(cell, sprite)).map_or_else(fresh, Ok)?;
            cache.marks.insert((cell, sprite), mark.clone());
            marks.push(mark);
        }
        let area = self.area();
        if cache.diagram.as_ref().is_none_or(|(drawn, _)| *drawn != area) {
            let page = self.imp().page.borrow();
            cache.diagram = Some((
                area,
                super::diagram::node(&page, &position, geometry, &sprites.style, area)?,
            ));
        }
        marks.extend(cache.diagram.iter().filter(|_| !hidden).filter_map(|(_, node)| node.clone()));
        Ok([tiles, marks].map(|nodes| gsk::ContainerNode::new(&nodes)))
    }

    fn tiles(&self, area: Rect) -> Vec<(Rect, Sprite)> {
        let (geometry, position, status, odds) =
            (self.geometry(), self.position(), self.status(), self.odds());
        let looks = Looks {
            position: &position,
            pressed: &status.pressed,
            odds: odds.as_deref(),
            hidden: status.paused,
            minus_flags: self.subtracts_flags(),
        };
        geometry.cells_in(area).map(|cell| (geometry.bounds(cell), looks.of(cell))).collect()
    }

    /// Paints an area as the next frame will, unless more than cells and their marks lie there.
    pub(super) fn paint_cells(&self, cr: &Context, area: Rect) -> Option<()> {
        let (geometry, mut cache) = (self.geometry(), self.imp().cache.borrow_mut());
        let is_plain = !self.has_marks() && !self.status().paused && !geometry.grid().is_layered();
        let (_, sprites) =
            cache.sprites.as_mut().filter(|(drawn, _)| is_plain && *drawn == geometry)?;
        let marks = self.marks().into_iter().map(|(cell, sprite)| (geometry.bounds(cell), sprite));
        stamp(cr, area, sprites, self.tiles(area).into_iter().chain(marks)).ok()
    }

    fn render_captions(&self, snapshot: &gtk::Snapshot, view: Rect) {
        let (geometry, grid) = (self.geometry(), self.geometry().grid());
        let colour = self.style_context().color();
        for layer in (0..grid.layers()).filter(|_| grid.is_layered()) {
            let (cells, name) =
                (geometry.layer(layer), gettext_f("Layer {layer}", &[("layer", &(layer + 1))]));
            let (layout, scale) = (self.create_pango_layout(Some(&name)), geometry.scale());
            if scale.to_screen(layout.pixel_size().0) > cells.width {
                layout.set_text(&(layer + 1).to_string());
            }
            let [width, height] = <[_; 2]>::from(layout.pixel_size()).map(|it| scale.to_screen(it));
            let place = Rect {
                x: cells.x + (cells.width - width) / 2,
                y: cells.y - height - 2,
                width,
                height,
            };
            if place.meets(view) {
                snapshot.save();
                snapshot.translate(&graphene::Point::new(place.x as f32, place.y as f32));
                snapshot.scale(scale.0 as f32, scale.0 as f32);
                snapshot.append_layout(&layout, &colour.with_alpha(colour.alpha() * 0.8));
                snapshot.restore();
            }
        }
    }

    /// Not while a hint speaks of the true numbers, and not once the game is over.
    pub(super) fn subtracts_flags(&self) -> bool {
        let status = self.status();
        status.minus_flags && status.state == GameState::Playing && !self.has_marks()
    }

    /// The cell that the keys or the pointer are on.
    pub(super) fn focus(&self) -> Option<Cell> {
        self.visible_cursor().filter(|_| self.imp().keys_lead.get()).or(self.imp().hover.get())
    }

    fn visible_cursor(&self) -> Option<Cell> {
        (self.imp().cursor_visible.get() && self.has_focus()).then(|| self.imp().cursor.get())
    }

    /// Draws the common sprites ahead of need, so that the first click does not wait for a font.
    fn prepare_sprites(&self) {
        if let Some((_, sprites)) = &mut self.imp().cache.borrow_mut().sprites {
            let tiles = (0..=5).map(Tile::Open).chain([Tile::Flag]).map(Sprite::Tile);
            for sprite in tiles.chain([Sprite::Hover]) {
                // A failure is reported when the sprite is needed.
                let _ = sprites.get(sprite);
            }
        }
    }

    /// What lies over the tiles, bottom first.
    pub(super) fn marks(&self) -> Vec<(Cell, Sprite)> {
        let (imp, position, status) = (self.imp(), self.position(), self.status());
        let hover = imp.hover.get().filter(|&cell| {
            !status.state.is_over() && !status.tense && position[cell] == Tile::Covered
        });
        let grid = self.geometry().grid();
        let page = imp.page.borrow();
        let focus = self.focus().filter(|_| grid.is_layered() && !page.dims);
        let plain = |cell| {
            position[cell] == Tile::Covered
                && self.odds().is_none()
                && !status.pressed.contains(&cell)
        };
        let flag =
            |cell: Option<Cell>| (cell.filter(|&cell| position[cell] == Tile::Flag), Sprite::Flag);
        let near = focus
            .into_iter()
            .flat_map(|cell| grid.neighbours(cell))
            .flat_map(|cell| {
                [
                    (Some(cell), if plain(cell) { Sprite::Lit } else { Sprite::Near }),
                    flag(Some(cell)),
                ]
            })
            .filter_map(|(cell, sprite)| Some((cell?, sprite)));
        let marks = [
            (hover, if self.is_flagging() { Sprite::FlagHover } else { Sprite::Hover }),
            (status.start, Sprite::Start),
            (focus, Sprite::Focus),
            flag(focus),
            (self.visible_cursor(), Sprite::Cursor),
        ];
        let mut hinted = page.marks.clone();
        hinted.sort_by_key(|&(_, mark)| mark);
        // A dimmed tile must be drawn again before anything goes over it.
        let lit = page
            .marks
            .iter()
            .filter(|mark| page.dims && mark.1 != Mark::Counted)
            .map(|&(cell, _)| (cell, Sprite::Tile(position[cell])));
        let hinted =
            lit.chain(hinted.into_iter().map(|(cell, mark)| match (mark, position[cell]) {
                (Mark::Number(letter), Tile::Open(number)) => {
                    (cell, Sprite::Cited(number, letter.unwrap_or(Letter(0))))
                }
                _ => (cell, Sprite::Mark(mark)),
            }));
        near.chain(hinted)
            .chain(marks.into_iter().filter_map(|(cell, sprite)| Some((cell?, sprite))))
            .collect()
    }

    pub(super) fn style(&self) -> Style {
        let system = adw::StyleManager::default();
        Style {
            palette: Palette::new(
                self.board_style() == "classic",
                system.is_dark(),
                system.is_high_contrast(),
            ),
            size: self.geometry().size(),
            height: self.geometry().height(),
            tip: self.geometry().tip(),
            turned: self.geometry().is_turned() && self.geometry().tip() > 0,
            font: self.pango_context().font_description().unwrap_or_default(),
        }
    }
}

/// Flattens sprites into one image of an area, and wraps that in a cairo node. A texture node
/// would be converted again in every frame by GTK 4.8's cairo renderer.
fn node(
    area: Rect,
    sprites: &mut Sprites,
    cells: impl IntoIterator<Item = (Rect, Sprite)>,
) -> Result<gsk::RenderNode, Error> {
    let image = ImageSurface::create(Format::ARgb32, area.width, area.height)?;
    stamp(&Context::new(&image)?, area, sprites, cells)?;

    let node = gsk::CairoNode::new(&area.into());
    let cr = node.draw_context();
    cr.set_source_surface(&image, area.x.into(), area.y.into())?;
    cr.paint()?;
    Ok(node.upcast())
}

fn stamp(
    cr: &Context,
    area: Rect,
    sprites: &mut Sprites,
    cells: impl IntoIterator<Item = (Rect, Sprite)>,
) -> Result<(), Error> {
    cells.into_iter().try_for_each(|(bounds, sprite)| {
        let (x, y) = (bounds.x - area.x, bounds.y - area.y);
        cr.set_source_surface(sprites.get(sprite)?, x.into(), y.into())?;
        cr.paint()
    })
}

impl From<Rect> for graphene::Rect {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32)
    }
}
