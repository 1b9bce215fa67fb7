//! A cube's 3D view. It keeps no state of the game: it shows what its [`Board`] shows, and hands
//! clicks to it.

mod camera;
mod scene;

use std::cell::{Cell as Slot, OnceCell, RefCell};

use flagstone_engine::play::{Button, Gesture, Input, Point};
use flagstone_engine::rules::Position;
use gtk::cairo::ImageSurface;
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation};
use gtk::{prelude::*, subclass::prelude::*};

use self::camera::{Camera, Projection};
use self::scene::Scene;
use super::scale::{Raster, Scale};
use super::viewport::Place;
use super::{BoardView, fingers, pointer};
use crate::jobs::Task;
use crate::session::{Command, clock};

/// How far a press may move, in pixels, and still be a click.
const SLOP: f64 = 6.0;
const RADIANS_PER_PIXEL: f64 = 0.01;

#[derive(Clone, Copy, Default)]
enum Drag {
    #[default]
    None,
    /// The left button is down here, and may yet be a click.
    Pressed(Place),
    Turning(Place),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Solid)]
    pub struct Solid {
        /// How far the block is pulled apart.
        #[property(get, set, minimum = 0.0, maximum = 1.0)]
        spread: Slot<f64>,
        pub board: OnceCell<BoardView>,
        pub camera: Slot<Camera>,
        pub(super) drag: Slot<Drag>,
        pub hovered: Slot<bool>,
        pub picture: RefCell<Option<ImageSurface>>,
        pub task: Task,
        pub painting: Slot<bool>,
        /// Whether anything has changed since the last painting began.
        pub stale: Slot<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Solid {
        const NAME: &'static str = "FlagstoneSolid";
        type Type = super::Solid;
        type ParentType = gtk::DrawingArea;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Solid {}
    impl WidgetImpl for Solid {}
    impl DrawingAreaImpl for Solid {}
}

glib::wrapper! {
    pub struct Solid(ObjectSubclass<imp::Solid>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Solid {
    pub fn new(board: &BoardView) -> Self {
        let solid: Self = glib::Object::builder().property("vexpand", true).build();
        solid.imp().board.get_or_init(|| board.clone());
        board.connect_closure(
            "looks-changed",
            false,
            glib::closure_local!(
                #[watch]
                solid,
                move |_: BoardView| solid.refresh()
            ),
        );
        solid.connect_resize(|solid, _, _| solid.refresh());
        solid.connect_map(Self::refresh);
        Raster::follow(&solid, Self::refresh);
        solid.connect_spread_notify(Self::refresh);
        solid.set_draw_func(|area, cr, _, _| {
            let solid = area.downcast_ref::<Self>().expect("the function is this widget's");
            if let Some(picture) = &*solid.imp().picture.borrow() {
                let opacity = if solid.board().status().paused { 0.2 } else { 1.0 };
                Raster::of(solid).apply_to_cairo(cr);
                // GTK reports a context in error by itself.
                let _ = cr
                    .set_source_surface(picture, 0.0, 0.0)
                    .and_then(|()| cr.paint_with_alpha(opacity));
            }
        });
        solid.listen();
        solid
    }

    /// Turns the block as a drag of so many pixels would.
    pub fn turn(&self, (right, down): Place) {
        let camera = &self.imp().camera;
        camera.set(camera.get().turned(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL));
        self.refresh();
    }

    pub fn pull(&self, by: f64) {
        self.set_spread((self.spread() + by).clamp(0.0, 1.0));
    }

    fn board(&self) -> &BoardView {
        self.imp().board.get().expect("set by the constructor")
    }

    fn projection(&self, scale: Scale) -> Projection {
        let mut camera = self.imp().camera.get();
        camera.spread = self.spread();
        let size = (f64::from(self.width()) * scale.0, f64::from(self.height()) * scale.0);
        Projection::new(camera, self.board().position().grid(), size)
    }

    /// One painting runs at a time and none is cancelled, so a slow block still follows a drag.
    fn refresh(&self) {
        let imp = self.imp();
        imp.stale.set(true);
        if !self.is_mapped()
            || self.width() == 0
            || self.height() == 0
            || imp.painting.replace(true)
        {
            return;
        }
        imp.stale.set(false);
        let (scene, solid) = (self.scene(), self.downgrade());
        imp.task.run(
            move || scene.paint().ok(),
            move |pixels: Option<gtk::cairo::ImageSurfaceDataOwned>| {
                let Some(solid) = solid.upgrade() else { return };
                solid.imp().picture.replace(pixels.map(|pixels| pixels.into_inner()));
                solid.queue_draw();
                solid.imp().painting.set(false);
                if solid.imp().stale.get() {
                    solid.refresh();
                }
            },
        );
    }

    fn scene(&self) -> Scene {
        let (board, scale) = (self.board(), Scale::of(self));
        let (position, live) = (board.position(), !board.status().paused);
        let looked_at = board.focus().is_some() || board.has_marks();
        Scene {
            position: if live {
                position.clone()
            } else {
                Position::blank(position.grid(), position.assumed_mines())
            },
            pressed: board.status().pressed.clone(),
            odds: board.odds().filter(|_| live),
            minus_flags: board.subtracts_flags(),
            marks: if live { board.marks() } else { Vec::new() },
            // Under the pointer it stays solid, so that what is seen is what a click hits.
            x_ray: live && looked_at && !self.imp().hovered.get(),
            view: self.projection(scale),
            style: board.style(),
            size: (scale.to_screen(self.width()), scale.to_screen(self.height())),
        }
    }

    fn locate(&self, at: Place) -> Point {
        let position = self.board().position();
        let cell = scene::cell_at(&self.projection(Scale::default()), &position, at);
        cell.map_or(Point::OUTSIDE, |cell| Point::within(position.grid(), cell, 0.5, 0.5))
    }

    fn listen(&self) {
        pointer::on_raw_event(self, Self::pointer_event);
        fingers::on_gesture(self, |solid, gesture, time| match gesture {
            Gesture::Tap(at) => solid.board().touch(time, solid.locate(at), false),
            Gesture::LongPress(at) => solid.board().touch(time, solid.locate(at), true),
            Gesture::Scroll(by) => solid.turn(by),
            Gesture::Pinch { factor, .. } => solid.pull(factor.ln()),
        });
        let wheel = gtk::EventControllerScroll::new(
            gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE,
        );
        wheel.connect_scroll(|wheel, _, down| {
            wheel.widget().and_downcast::<Self>().inspect(|solid| solid.pull(-down / 10.0));
            Propagation::Stop
        });
        self.add_controller(wheel);
        let crossing = gtk::EventControllerMotion::new();
        crossing.connect_contains_pointer_notify(|crossing| {
            if let Some(solid) = crossing.widget().and_downcast::<Self>() {
                solid.imp().hovered.set(crossing.contains_pointer());
                solid.board().hover_at(Point::OUTSIDE);
                solid.refresh();
            }
        });
        self.add_controller(crossing);
    }

    fn pointer_event(&self, event: &gdk::Event, at: Place) -> Propagation {
        let (drag, board) = (&self.imp().drag, self.board());
        let held = event.modifier_state().contains(ModifierType::BUTTON1_MASK);
        match (event.event_type(), pointer::button(event), drag.get()) {
            (EventType::MotionNotify, _, Drag::Turning(from)) if held => {
                drag.set(Drag::Turning(at));
                self.turn((at.0 - from.0, at.1 - from.1));
            }
            (EventType::MotionNotify, _, Drag::Pressed(from))
                if held && (at.0 - from.0).hypot(at.1 - from.1) > SLOP =>
            {
                drag.set(Drag::Turning(from));
                board.send(Command::Input(clock::at(event.time()), Input::Cancel));
                board.hover_at(Point::OUTSIDE);
                return self.pointer_event(event, at);
            }
            (EventType::ButtonRelease, Some(Button::Left), Drag::Turning(_)) => {
                drag.set(Drag::None)
            }
            (EventType::ButtonPress, Some(Button::Left), _) => {
                drag.set(Drag::Pressed(at));
                board.mouse_at(event, self.locate(at));
            }
            (EventType::MotionNotify, ..) | (_, Some(_), _) => {
                board.mouse_at(event, self.locate(at))
            }
            _ => {}
        }
        Propagation::Proceed
    }
}
