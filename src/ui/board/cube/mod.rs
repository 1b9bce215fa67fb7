//! A cube's 3D view. It keeps no state of the game: it shows what its [`BoardView`] shows, and hands
//! clicks to it.

mod camera;
mod scene;

use std::cell::{Cell, OnceCell, RefCell};

use flagstone_engine::play::{Button, Gesture, Input, Point};
use flagstone_engine::rules::Position;
use gtk::cairo::{Context, Error, ImageSurface, ImageSurfaceDataOwned};
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation};
use gtk::{prelude::*, subclass::prelude::*};

use self::camera::{Camera, Projection};
use self::scene::CubeScene;
use super::plane::{Size, Vec2};
use super::scale::{Raster, ScaleFactor};
use super::touch::{self, PressLength};
use super::{BoardView, LOOKS_CHANGED, pointer};
use crate::jobs::Task;
use crate::session::{Command, clock};
use crate::ui::double_click;

const RADIANS_PER_PIXEL: f64 = 0.01;

#[derive(Clone, Copy, Default)]
enum Drag {
    #[default]
    None,
    /// The left button is down here, and may yet be a click.
    Pressed(Vec2),
    /// The left button turns the block, and was last here.
    Turning(Vec2),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::CubeView)]
    pub struct CubeView {
        /// How far the block is pulled apart.
        #[property(get, set, minimum = 0.0, maximum = 1.0)]
        spread: Cell<f64>,
        pub board: OnceCell<BoardView>,
        pub camera: Cell<Camera>,
        pub(super) drag: Cell<Drag>,
        pub is_hovered: Cell<bool>,
        /// The latest painting that has been finished.
        pub picture: RefCell<Option<ImageSurface>>,
        pub task: Task,
        pub is_painting: Cell<bool>,
        /// Whether anything has changed since the last painting began.
        pub is_stale: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CubeView {
        const NAME: &'static str = "FlagstoneCubeView";
        type Type = super::CubeView;
        type ParentType = gtk::DrawingArea;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for CubeView {}
    impl WidgetImpl for CubeView {}
    impl DrawingAreaImpl for CubeView {}
}

glib::wrapper! {
    pub struct CubeView(ObjectSubclass<imp::CubeView>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl CubeView {
    pub fn new(board: &BoardView) -> Self {
        let cube: Self = glib::Object::builder().property("vexpand", true).build();
        cube.imp().board.get_or_init(|| board.clone());
        board.connect_closure(
            LOOKS_CHANGED,
            false,
            glib::closure_local!(
                #[watch]
                cube,
                move |_: BoardView| cube.refresh()
            ),
        );
        cube.connect_resize(|cube, _, _| cube.refresh());
        cube.connect_map(Self::refresh);
        Raster::connect_changed(&cube, Self::refresh);
        cube.connect_spread_notify(Self::refresh);
        cube.set_draw_func(|area, cr, _, _| {
            let cube = area.downcast_ref::<Self>().expect("the function is this widget's");
            // GTK reports a context in error by itself.
            let _ = cube.draw(cr);
        });
        cube.set_up_input();
        cube
    }

    /// Turns the block as a drag of so many pixels would.
    pub fn turn(&self, (right, down): Vec2) {
        let camera = &self.imp().camera;
        camera.set(camera.get().turned(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL));
        self.refresh();
    }

    /// Adds to the spread. A negative amount pushes the block together.
    pub fn pull_apart(&self, amount: f64) {
        self.set_spread((self.spread() + amount).clamp(0.0, 1.0));
    }

    fn board(&self) -> &BoardView {
        self.imp().board.get().expect("set by the constructor")
    }

    fn projection(&self, scale: ScaleFactor) -> Projection {
        let mut camera = self.imp().camera.get();
        camera.spread = self.spread();
        let size = (f64::from(self.width()) * scale.0, f64::from(self.height()) * scale.0);
        Projection::new(camera, self.board().position().grid(), size)
    }

    fn draw(&self, cr: &Context) -> Result<(), Error> {
        let Some(picture) = &*self.imp().picture.borrow() else { return Ok(()) };
        Raster::of(self).apply_to_cairo(cr);
        cr.set_source_surface(picture, 0.0, 0.0)?;
        cr.paint_with_alpha(if self.board().status().paused { 0.2 } else { 1.0 })
    }

    /// Paints the block again, on a worker. One painting runs at a time and none is cancelled, so a
    /// slow block still follows a drag.
    fn refresh(&self) {
        let imp = self.imp();
        let has_room = self.is_mapped() && self.width() > 0 && self.height() > 0;
        if !has_room || imp.is_painting.get() {
            imp.is_stale.set(true);
            return;
        }
        imp.is_painting.set(true);
        imp.is_stale.set(false);
        let scene = self.scene();
        imp.task.run(
            move || scene.paint().ok(),
            glib::clone!(
                #[weak(rename_to = cube)]
                self,
                move |pixels| cube.show_painting(pixels)
            ),
        );
    }

    fn show_painting(&self, pixels: Option<ImageSurfaceDataOwned>) {
        let imp = self.imp();
        imp.picture.replace(pixels.map(ImageSurfaceDataOwned::into_inner));
        self.queue_draw();
        imp.is_painting.set(false);
        if imp.is_stale.get() {
            self.refresh();
        }
    }

    /// Copies what the board shows. A paused game is a blank block.
    fn scene(&self) -> CubeScene {
        let board = self.board();
        let scale = ScaleFactor::of(self);
        let position = board.position();
        let paused = board.status().paused;
        let has_subject = board.focused_cell().is_some() || board.has_marks();
        CubeScene {
            position: if paused {
                Position::blank(position.grid(), position.assumed_mines())
            } else {
                position.clone()
            },
            pressed: board.status().pressed.clone(),
            odds: if paused { None } else { board.odds() },
            numbers: board.number_aids(),
            overlays: if paused { Vec::new() } else { board.overlays() },
            // Under the pointer the block stays solid, so that what is seen is what a click hits.
            x_ray: !paused && has_subject && !self.imp().is_hovered.get(),
            projection: self.projection(scale),
            style: board.style(),
            size: Size {
                width: scale.to_screen(self.width()),
                height: scale.to_screen(self.height()),
            },
        }
    }

    /// The middle of the cell that shows at a place.
    fn locate(&self, place: Vec2) -> Point {
        let position = self.board().position();
        match scene::cell_at(&self.projection(ScaleFactor::default()), &position, place) {
            Some(cell) => Point::within(position.grid(), cell, 0.5, 0.5),
            None => Point::OUTSIDE,
        }
    }

    fn set_up_input(&self) {
        pointer::connect_raw_event(self, Self::handle_pointer_event);
        touch::connect_gesture(self, Self::handle_gesture);

        let wheel = gtk::EventControllerScroll::new(
            gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE,
        );
        wheel.connect_scroll(|wheel, _, down| {
            if let Some(cube) = wheel.widget().and_downcast::<Self>() {
                cube.pull_apart(-down / 10.0);
            }
            Propagation::Stop
        });
        self.add_controller(wheel);

        let crossing = gtk::EventControllerMotion::new();
        crossing.connect_contains_pointer_notify(|crossing| {
            if let Some(cube) = crossing.widget().and_downcast::<Self>() {
                cube.imp().is_hovered.set(crossing.contains_pointer());
                cube.board().hover_at(Point::OUTSIDE);
                cube.refresh();
            }
        });
        self.add_controller(crossing);
    }

    fn handle_gesture(&self, gesture: Gesture, time: i64) {
        let board = self.board();
        match gesture {
            Gesture::Tap(place) => board.touch(time, self.locate(place), PressLength::Tap),
            Gesture::LongPress(place) => board.touch(time, self.locate(place), PressLength::Long),
            Gesture::Scroll(step) => self.turn(step),
            Gesture::Pinch { factor, .. } => self.pull_apart(factor.ln()),
        }
    }

    fn handle_pointer_event(&self, event: &gdk::Event, place: Vec2) -> Propagation {
        if double_click::is_second_half(event, &self.settings()) {
            return Propagation::Stop;
        }
        let drag = &self.imp().drag;
        match (event.event_type(), pointer::button(event)) {
            (EventType::MotionNotify, _) => self.handle_motion(event, place),
            (EventType::ButtonRelease, Some(Button::Left))
                if matches!(drag.get(), Drag::Turning(_)) =>
            {
                drag.set(Drag::None);
            }
            (EventType::ButtonPress, Some(Button::Left)) => {
                drag.set(Drag::Pressed(place));
                self.board().send_mouse_event(event, self.locate(place));
            }
            (_, Some(_)) => self.board().send_mouse_event(event, self.locate(place)),
            (_, None) => {}
        }
        Propagation::Proceed
    }

    fn handle_motion(&self, event: &gdk::Event, (x, y): Vec2) {
        let drag = &self.imp().drag;
        let board = self.board();
        let is_held = event.modifier_state().contains(ModifierType::BUTTON1_MASK);
        if is_held
            && let Drag::Pressed(start) = drag.get()
            && !pointer::is_click(start, (x, y))
        {
            drag.set(Drag::Turning(start));
            board.send(Command::Input(clock::at(event.time()), Input::Cancel));
            board.hover_at(Point::OUTSIDE);
        }
        if is_held && let Drag::Turning(previous) = drag.get() {
            drag.set(Drag::Turning((x, y)));
            self.turn((x - previous.0, y - previous.1));
        } else {
            board.send_mouse_event(event, self.locate((x, y)));
        }
    }
}
