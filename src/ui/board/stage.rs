//! The board in its scrolled window, with a cube's 3D view and the counters next to it.

use std::cell::OnceCell;

use std::rc::Rc;

use flagstone_engine::rules::Position;
use gtk::{gdk, gio, glib, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::solid::Solid;
use crate::present::gettext;
use crate::session::{Changes, GameStatus, Session};

/// The 3D view's part of the room.
const SOLID_PERCENT: i32 = 30;
/// The room of the button that folds it away.
const FOLDED: i32 = 40;

/// The counters' width beside the board, and the least width at which they stand there.
const PANEL: i32 = 168;
const WIDE: i32 = 620;

type Command = fn(&Solid);

/// A turn is given as the pixels of a drag.
const KEYS: [(&str, Command); 6] = [
    ("<Shift>Left", |solid| solid.turn((-15.0, 0.0))),
    ("<Shift>Right", |solid| solid.turn((15.0, 0.0))),
    ("<Shift>Up", |solid| solid.turn((0.0, -15.0))),
    ("<Shift>Down", |solid| solid.turn((0.0, 15.0))),
    ("<Shift>Page_Up", |solid| solid.pull(0.2)),
    ("<Shift>Page_Down", |solid| solid.pull(-0.2)),
];

pub struct Side {
    view: gtk::Box,
    fold: gtk::ToggleButton,
}

mod imp {
    use super::*;

    pub struct Stage {
        pub board: BoardView,
        pub flat: gtk::ScrolledWindow,
        /// Built for the first cube.
        pub side: OnceCell<Side>,
        pub panel: OnceCell<gtk::Widget>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Stage {
        const NAME: &'static str = "FlagstoneStage";
        type Type = super::Stage;
        type ParentType = gtk::Widget;

        fn new() -> Self {
            let board: BoardView = glib::Object::new();
            let flat =
                gtk::ScrolledWindow::builder().kinetic_scrolling(false).overlay_scrolling(false);
            Self {
                flat: flat.child(&board).build(),
                board,
                side: OnceCell::new(),
                panel: OnceCell::new(),
            }
        }
    }

    impl ObjectImpl for Stage {
        fn constructed(&self) {
            self.parent_constructed();
            self.flat.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.flat.unparent();
            self.panel.get().inspect(|panel| panel.unparent());
            if let Some(side) = self.side.get() {
                side.view.unparent();
                side.fold.unparent();
            }
        }
    }

    impl WidgetImpl for Stage {
        fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            (160, 160, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let place = |child: &gtk::Widget, x, y, width, height| {
                let width = child.measure(gtk::Orientation::Horizontal, -1).0.max(width);
                let height = child.measure(gtk::Orientation::Vertical, width).0.max(height);
                let area = gdk::Rectangle::new(x, y, width, height);
                child.size_allocate(&area, -1);
            };
            let (width, height) = match self.panel.get().filter(|panel| panel.get_visible()) {
                Some(panel) if width >= WIDE => {
                    place(panel, width - PANEL, 0, PANEL, height);
                    (width - PANEL, height)
                }
                Some(panel) => {
                    let tall = panel.measure(gtk::Orientation::Vertical, width).1.min(height / 3);
                    place(panel, 0, height - tall, width, tall);
                    (width, height - tall)
                }
                None => (width, height),
            };
            let flat = self.flat.upcast_ref();
            let Some(Side { view, fold }) = self.side.get().filter(|side| side.fold.get_visible())
            else {
                return place(flat, 0, 0, width, height);
            };
            let share =
                |room: i32| if view.get_visible() { room * SOLID_PERCENT / 100 } else { FOLDED };
            let (side, layers) = match (width > height, width - share(width), share(height)) {
                (true, split, _) => ([split, 0, width - split, height], [0, split, height]),
                (false, _, split) => ([0, 0, width, split], [split, width, height - split]),
            };
            place(flat, 0, layers[0], layers[1], layers[2]);
            if view.get_visible() {
                place(view.upcast_ref(), side[0], side[1], side[2], side[3]);
            }
            place(fold.upcast_ref(), width - FOLDED, 3, 0, 0);
        }
    }
}

glib::wrapper! {
    pub struct Stage(ObjectSubclass<imp::Stage>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Stage {
    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    pub fn set_panel(&self, panel: &gtk::Widget) {
        self.imp().panel.get_or_init(|| panel.clone()).set_parent(self);
    }

    pub fn follow_settings(&self, settings: &gio::Settings) {
        self.board().imp().settings.get_or_init(|| settings.clone());
        settings.bind("board-style", self.board(), "board-style").get().build();
        settings.bind("animations", self.board(), "animated").get().build();
    }

    pub fn show(&self, position: &Position, status: &GameStatus, changes: &Changes) {
        self.board().show(position, status, changes);
        let (side, layered) = (&self.imp().side, position.grid().is_layered());
        if let Some(side) =
            if layered { Some(side.get_or_init(|| self.build_side())) } else { side.get() }
        {
            side.fold.set_visible(layered);
            side.view.set_visible(layered && side.fold.is_active());
        }
    }

    /// Shows a session's game from now on, and sends it the input.
    pub fn play(&self, session: &Rc<Session>) {
        let (game, weak) = (session.game(), Rc::downgrade(session));
        self.follow_settings(&session.store().settings);
        session.store().settings.bind("sound", self.board(), "sounds").get().build();
        self.show(&game.position(), &game.status(), &Changes::All);
        game.connect_changed(glib::clone!(
            #[weak(rename_to = stage)]
            self,
            move |game, changes| stage.show(&game.position(), &game.status(), changes)
        ));
        self.board().connect_command(move |command| {
            if let Some(session) = weak.upgrade() {
                session.send(command);
            }
        });
    }

    fn build_side(&self) -> Side {
        let solid = Solid::new(self.board());
        solid.update_property(&[gtk::accessible::Property::Label(&gettext("3D view of the cube"))]);
        let slider = gtk::Scale::with_range(gtk::Orientation::Horizontal, 0.0, 1.0, 0.1);
        slider.set_width_request(100);
        slider.set_round_digits(2);
        slider.set_focus_on_click(false);
        solid.bind_property("spread", &slider.adjustment(), "value").bidirectional().build();
        let label = gtk::Label::builder()
            .label(gettext("Pull apart"))
            .mnemonic_widget(&slider)
            .ellipsize(gtk::pango::EllipsizeMode::End);
        let row = gtk::Box::builder().halign(gtk::Align::Center).spacing(6).build();
        row.append(&label.css_classes(["dim-label"]).build());
        row.append(&slider);
        let side = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .margin_top(6)
            .margin_start(6)
            .margin_end(6)
            .build();
        side.append(&solid);
        side.append(&row);
        side.set_parent(self);

        let keys = gtk::ShortcutController::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        for (key, command) in KEYS {
            let solid = solid.clone();
            let action = gtk::CallbackAction::new(move |_, _| {
                command(&solid);
                solid.is_mapped().into()
            });
            keys.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(key),
                Some(action),
            ));
        }
        self.add_controller(keys);
        let fold = gtk::ToggleButton::builder()
            .icon_name("flagstone-cube-symbolic")
            .tooltip_text(gettext("3D view of the cube"));
        let fold = fold.has_frame(false).focus_on_click(false).active(true).build();
        fold.update_property(&[gtk::accessible::Property::Label(&gettext("3D view of the cube"))]);
        fold.set_parent(self);
        self.board()
            .imp()
            .settings
            .get()
            .inspect(|settings| settings.bind("cube-view", &fold, "active").build());
        let view = side.clone();
        fold.connect_toggled(move |fold| view.set_visible(fold.is_active() && fold.get_visible()));
        Side { view: side, fold }
    }
}
