//! The board in its scrolled window, with a cube's 3D view and the counters next to it.

use std::cell::OnceCell;
use std::rc::Rc;

use flagstone_engine::rules::Position;
use gtk::accessible::Property;
use gtk::{gdk, gio, glib, pango, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::cube::CubeView;
use super::geometry::MARGIN;
use super::plane::{Rect, Size};
use super::pointer::widget_under;
use crate::present::gettext;
use crate::session::{Changes, GameStatus, Session};
use crate::ui::double_click;

/// The stage's smallest width and height.
const MIN_SIDE: i32 = 160;

/// The 3D view's share of the room.
const CUBE_PERCENT: i32 = 30;
/// The room of the button that folds the 3D view away.
const FOLD_BUTTON_SIDE: i32 = 40;

/// The counters' width where they stand beside the board.
const PANEL_WIDTH: i32 = 168;
/// In a stage that is narrower than this, the counters stand below the board.
const MIN_WIDTH_FOR_SIDE_PANEL: i32 = 620;
/// If it is also lower than this, the board needs all of it.
const MIN_HEIGHT_FOR_PANEL: i32 = 340;

type CubeAction = fn(&CubeView);

/// The keys of the 3D view. A turn is given as the pixels of a drag.
const CUBE_KEYS: [(&str, CubeAction); 6] = [
    ("<Shift>Left", |cube| cube.turn((-15.0, 0.0))),
    ("<Shift>Right", |cube| cube.turn((15.0, 0.0))),
    ("<Shift>Up", |cube| cube.turn((0.0, -15.0))),
    ("<Shift>Down", |cube| cube.turn((0.0, 15.0))),
    ("<Shift>Page_Up", |cube| cube.pull_apart(0.2)),
    ("<Shift>Page_Down", |cube| cube.pull_apart(-0.2)),
];

pub struct CubePane {
    /// The 3D view and its slider.
    content: gtk::Box,
    /// It is visible whenever the board is a cube, and active while the content shows.
    fold_button: gtk::ToggleButton,
}

mod imp {
    use super::*;

    pub struct Stage {
        pub board: BoardView,
        pub scroller: gtk::ScrolledWindow,
        /// It is built for the first cube.
        pub cube_pane: OnceCell<CubePane>,
        /// The counters.
        pub panel: OnceCell<gtk::Widget>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Stage {
        const NAME: &'static str = "FlagstoneStage";
        type Type = super::Stage;
        type ParentType = gtk::Widget;

        fn new() -> Self {
            let board: BoardView = glib::Object::new();
            let scroller = gtk::ScrolledWindow::builder()
                .kinetic_scrolling(false)
                .overlay_scrolling(false)
                .css_classes(["board-scroller"])
                .child(&board)
                .build();
            Self { board, scroller, cube_pane: OnceCell::new(), panel: OnceCell::new() }
        }
    }

    impl ObjectImpl for Stage {
        fn constructed(&self) {
            self.parent_constructed();
            self.scroller.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.scroller.unparent();
            if let Some(panel) = self.panel.get() {
                panel.unparent();
            }
            if let Some(pane) = self.cube_pane.get() {
                pane.content.unparent();
                pane.fold_button.unparent();
            }
        }
    }

    impl WidgetImpl for Stage {
        fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            (MIN_SIDE, MIN_SIDE, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.board.fill_ground(&*self.obj(), snapshot);
            self.parent_snapshot(snapshot);
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let Size { width, height } = self.allocate_panel(width, height);
            match self.cube_pane.get() {
                Some(pane) if pane.fold_button.get_visible() => {
                    self.allocate_with_cube(pane, width, height);
                }
                _ => allocate(&self.scroller, Rect { x: 0, y: 0, width, height }),
            }
        }
    }

    impl Stage {
        /// Puts the counters at the right or at the bottom, and returns the room that is left.
        fn allocate_panel(&self, width: i32, height: i32) -> Size {
            let Some(panel) = self.panel.get().filter(|panel| panel.get_visible()) else {
                return Size { width, height };
            };
            let has_room = width >= MIN_WIDTH_FOR_SIDE_PANEL || height >= MIN_HEIGHT_FOR_PANEL;
            panel.set_child_visible(has_room);
            if !has_room {
                Size { width, height }
            } else if width >= MIN_WIDTH_FOR_SIDE_PANEL {
                let x = width - PANEL_WIDTH;
                allocate(panel, Rect { x, y: 0, width: PANEL_WIDTH, height });
                Size { width: x, height }
            } else {
                let (_, natural_height, _, _) = panel.measure(gtk::Orientation::Vertical, width);
                let y = height - natural_height.min(height / 3);
                allocate(panel, Rect { x: 0, y, width, height: height - y });
                Size { width, height: y }
            }
        }

        /// Puts the 3D view to the right of the board in a wide room, and above it in a tall one.
        fn allocate_with_cube(&self, pane: &CubePane, width: i32, height: i32) {
            let is_unfolded = pane.content.get_visible();
            let share_of = |length: i32| {
                if is_unfolded { length * CUBE_PERCENT / 100 } else { FOLD_BUTTON_SIDE }
            };
            let cube_area = if width > height {
                let x = width - share_of(width);
                allocate(&self.scroller, Rect { x: 0, y: 0, width: x, height });
                Rect { x, y: 0, width: width - x, height }
            } else {
                let y = share_of(height);
                allocate(&self.scroller, Rect { x: 0, y, width, height: height - y });
                Rect { x: 0, y: 0, width, height: y }
            };
            if is_unfolded {
                allocate(&pane.content, Rect { width: cube_area.width - MARGIN, ..cube_area });
            }
            let corner = Rect { x: width - FOLD_BUTTON_SIDE, y: 3, width: 0, height: 0 };
            allocate(&pane.fold_button, corner);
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

    /// The room that the counters take beside the board.
    pub fn side_panel_width(&self) -> i32 {
        let has_panel = self.imp().panel.get().is_some_and(WidgetExt::get_visible);
        if has_panel && self.width() >= MIN_WIDTH_FOR_SIDE_PANEL { PANEL_WIDTH } else { 0 }
    }

    fn follow_settings(&self, settings: &gio::Settings) {
        self.board().imp().settings.get_or_init(|| settings.clone());
        settings.bind("board-style", self.board(), "board-style").get().build();
        settings.bind("dim-finished", self.board(), "dim-finished").get().build();
    }

    fn show(&self, position: &Position, status: &GameStatus, changes: &Changes) {
        self.board().show(position, status, changes);
        let cube_pane = &self.imp().cube_pane;
        let is_cube = position.grid().is_layered();
        if is_cube {
            cube_pane.get_or_init(|| self.build_cube_pane());
        }
        if let Some(pane) = cube_pane.get() {
            pane.fold_button.set_visible(is_cube);
            pane.content.set_visible(is_cube && pane.fold_button.is_active());
        }
    }

    /// Shows a session's game from now on, in silence.
    pub fn watch(&self, session: &Session) {
        let game = session.game();
        self.follow_settings(&session.store().settings);
        self.show(&game.position(), &game.status(), &Changes::All);
        game.connect_changed(glib::clone!(
            #[weak(rename_to = stage)]
            self,
            move |game, changes| stage.show(&game.position(), &game.status(), changes)
        ));
    }

    /// Shows a session's game from now on, with its sounds, and sends the session the input.
    pub fn play(&self, session: &Rc<Session>) {
        self.watch(session);
        session.store().settings.bind("sound", self.board(), "sounds").get().build();
        self.board().connect_command(glib::clone!(
            #[weak]
            session,
            move |command| {
                session.send(command);
            }
        ));
    }

    fn build_cube_pane(&self) -> CubePane {
        let name = gettext("3D view of the cube");
        let cube = CubeView::new(self.board());
        cube.update_property(&[Property::Label(&name)]);
        let content = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .margin_top(6)
            .margin_start(6)
            .margin_end(6)
            .build();
        content.append(&cube);
        content.append(&spread_slider(&cube));
        content.set_parent(self);
        self.add_controller(cube_shortcuts(&cube));

        let fold_button = gtk::ToggleButton::builder()
            .icon_name("flagstone-cube-symbolic")
            .tooltip_text(&name)
            .has_frame(false)
            .focus_on_click(false)
            .active(true)
            .build();
        fold_button.update_property(&[Property::Label(&name)]);
        fold_button.set_parent(self);
        if let Some(settings) = self.board().imp().settings.get() {
            settings.bind("cube-view", &fold_button, "active").build();
        }
        fold_button.connect_toggled(glib::clone!(
            #[weak]
            content,
            move |button| content.set_visible(button.is_active() && button.get_visible())
        ));
        CubePane { content, fold_button }
    }
}

/// Gives a child an area, enlarged to the child's smallest size where that is more.
fn allocate(child: &impl IsA<gtk::Widget>, area: Rect) {
    let (min_width, ..) = child.measure(gtk::Orientation::Horizontal, -1);
    let width = area.width.max(min_width);
    let (min_height, ..) = child.measure(gtk::Orientation::Vertical, width);
    let height = area.height.max(min_height);
    child.size_allocate(&gdk::Rectangle::new(area.x, area.y, width, height), -1);
}

/// The labelled slider that pulls the block apart.
fn spread_slider(cube: &CubeView) -> gtk::Box {
    let slider = gtk::Scale::with_range(gtk::Orientation::Horizontal, 0.0, 1.0, 0.1);
    slider.set_width_request(100);
    slider.set_round_digits(2);
    slider.set_focus_on_click(false);
    cube.bind_property("spread", &slider.adjustment(), "value").bidirectional().build();
    let label = gtk::Label::builder()
        .label(gettext("Pull apart"))
        .mnemonic_widget(&slider)
        .ellipsize(pango::EllipsizeMode::End)
        .css_classes(["dim-label"])
        .build();
    let row = gtk::Box::builder().halign(gtk::Align::Center).spacing(6).build();
    row.append(&label);
    row.append(&slider);
    row
}

fn cube_shortcuts(cube: &CubeView) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    for (key, run) in CUBE_KEYS {
        let cube = cube.clone();
        let action = gtk::CallbackAction::new(move |_, _| {
            run(&cube);
            if cube.is_mapped() { glib::Propagation::Stop } else { glib::Propagation::Proceed }
        });
        let trigger = gtk::ShortcutTrigger::parse_string(key);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
    }
    controller
}

/// Has the boards in a window pass over the second half of a double click on anything else there.
pub fn note_presses_beside_boards(window: &gtk::Window) {
    double_click::note_presses_in(window, |window, press| {
        widget_under(window, press)
            .is_none_or(|target| !target.is::<BoardView>() && !target.is::<CubeView>())
    });
}
