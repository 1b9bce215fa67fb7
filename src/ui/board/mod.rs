//! The board widget: a scrollable `DrawingArea`. It is given a position and an overlay to show, and
//! somewhere to send input, so it serves games, puzzles and replays alike.

mod appearance;
mod border;
mod chunks;
mod clicks;
mod close_up;
mod cube;
mod cursor;
mod diagram;
mod effects;
mod excerpt;
mod follow;
mod frame;
mod geometry;
mod keys;
mod miniature;
mod motion;
mod overlays;
mod palette;
mod pencil;
mod plane;
mod pointer;
mod preview;
mod reading;
mod render;
mod scale;
mod sides;
mod speech;
mod sprites;
mod stage;
mod stamps;
mod thumbnail;
mod touch;
mod trail;
mod updates;
mod viewport;

use std::cell::{OnceCell, Ref, RefCell};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use flagstone_engine::rules::{Cell, Position, Setup};
use gtk::glib::subclass::Signal;
use gtk::{gio, glib, prelude::*, subclass::prelude::*};

pub use self::clicks::route_clicks;
pub use self::excerpt::{Excerpt, Framing};
pub use self::frame::append_bevel;
use self::geometry::Geometry;
pub use self::geometry::{MAX_CELL, MIN_CELL};
pub use self::miniature::miniature;
pub use self::palette::{BoardTheme, Palette};
pub use self::plane::{Rect, Size, Vec2, between};
pub use self::preview::preview;
pub use self::scale::Raster;
pub use self::stage::{Stage, note_presses_beside_boards};
pub use self::thumbnail::moment_thumbnail;
use crate::present::ear::join_sentences;
use crate::present::page::Page;
use crate::present::pencil::PencilPicture;
use crate::present::{gettext_f, names};
use crate::session::{Command, GameStatus, Odds};
use crate::store::keys::Binding;

/// How many of a page's marks are brought into view.
const MAX_SCROLLED_MARKS: usize = 12;

/// How many cells are named for each kind of mark when a page is spoken. A key leads to them all.
const MAX_SPOKEN_CELLS: usize = 2;

/// The signal that the board has something new to draw, which the 3D view then draws too.
const LOOKS_CHANGED: &str = "looks-changed";

/// The board's own copy of what it shows.
pub struct ShownGame {
    position: Position,
    status: GameStatus,
    /// The mine that has lost the game.
    exploded: Option<Cell>,
}

impl Default for ShownGame {
    fn default() -> Self {
        let setup = Setup::default();
        Self {
            position: Position::blank(setup.grid(), setup.mines()),
            status: GameStatus::default(),
            exploded: None,
        }
    }
}

type CommandHandler = Box<dyn Fn(Command)>;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::BoardView)]
    pub struct BoardView {
        /// A cell's width in pixels. A width of 0 fits the board to the widget.
        #[property(get, set, minimum = 0, maximum = geometry::MAX_CELL)]
        cell_size: std::cell::Cell<i32>,
        #[property(get, set)]
        board_style: RefCell<String>,
        #[property(get, set)]
        dim_finished: std::cell::Cell<bool>,
        /// Whether a click or a tap flags, and the other button or a long press reveals.
        #[property(get, set)]
        flag_mode: std::cell::Cell<bool>,
        #[property(get, set)]
        sounds: std::cell::Cell<bool>,
        /// Whether there is a touchscreen.
        #[property(get, set)]
        touchable: std::cell::Cell<bool>,

        #[property(get, set, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(
            name = "hscroll-policy",
            get = Self::scroll_policy,
            set = Self::set_scroll_policy,
            override_interface = gtk::Scrollable
        )]
        #[property(
            name = "vscroll-policy",
            get = Self::scroll_policy,
            set = Self::set_scroll_policy,
            override_interface = gtk::Scrollable
        )]
        scroll_policy: PhantomData<gtk::ScrollablePolicy>,

        pub geometry: std::cell::Cell<Geometry>,
        pub cursor: std::cell::Cell<Cell>,
        /// The cursor shows from the first key press until the next click.
        pub cursor_visible: std::cell::Cell<bool>,
        /// Whether the player has put the cursor anywhere on this board. Until then it goes to
        /// whatever a page points out.
        pub is_cursor_placed: std::cell::Cell<bool>,
        pub is_main: std::cell::Cell<bool>,
        /// The key that last did something on the board, for as long as it is down.
        pub held_keycode: std::cell::Cell<Option<u32>>,
        /// The cell under the pointer.
        pub hover: std::cell::Cell<Option<Cell>>,
        /// Whether the cursor has moved since the pointer did.
        pub keys_moved_last: std::cell::Cell<bool>,
        pub settings: OnceCell<gio::Settings>,
        pub shown: RefCell<ShownGame>,
        pub page: RefCell<Page>,
        pub pencil: RefCell<PencilPicture>,
        pub pencil_button: glib::WeakRef<gtk::ToggleButton>,
        pub odds: RefCell<Option<Arc<Odds>>>,
        pub command_handler: OnceCell<CommandHandler>,
        pub pointer: pointer::PointerState,
        pub sides: sides::SidesState,
        pub trail: trail::PointerTrail,
        pub viewport: viewport::ViewportState,
        pub cache: RefCell<render::RenderCache>,
        pub effect: RefCell<Option<effects::RunningEffect>>,
        pub motions: RefCell<Vec<motion::Motion>>,
        pub frame_span: RefCell<Range<i32>>,
        pub speech: speech::BoardSpeech,
    }

    /// A scrollable must have these properties, though the board has no use for another value.
    impl BoardView {
        fn scroll_policy(&self) -> gtk::ScrollablePolicy {
            gtk::ScrollablePolicy::Minimum
        }

        fn set_scroll_policy(&self, _: gtk::ScrollablePolicy) {}
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardView {
        const NAME: &'static str = "FlagstoneBoard";
        type Type = super::BoardView;
        type ParentType = gtk::DrawingArea;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for BoardView {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                [LOOKS_CHANGED, frame::FRAME_MOVED].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let view = self.obj();
            view.set_focusable(true);
            view.set_overflow(gtk::Overflow::Hidden);
            view.set_up_viewport();
            view.set_up_rendering();
            view.set_up_pointer();
            view.set_up_touch();
            view.set_up_keys();
            view.set_up_speech();
        }
    }

    impl WidgetImpl for BoardView {
        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.parent_size_allocate(width, height, baseline);
            self.obj().lay_out(None);
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let raster = Raster::of(&*self.obj());
            snapshot.save();
            raster.apply(snapshot);
            self.obj().render(snapshot);
            snapshot.restore();
        }
    }

    impl DrawingAreaImpl for BoardView {}
    impl ScrollableImpl for BoardView {}
}

glib::wrapper! {
    pub struct BoardView(ObjectSubclass<imp::BoardView>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl BoardView {
    /// Sends what the player's input asks for to a handler. Only the first handler is kept.
    pub fn connect_command(&self, handler: impl Fn(Command) + 'static) {
        self.imp().command_handler.get_or_init(|| Box::new(handler));
    }

    /// Draws a page's picture, brings it into view and speaks it. An empty page clears it.
    pub fn point_out(&self, page: Page) {
        if *self.imp().page.borrow() == page {
            return;
        }
        if !page.is_close_up && !self.is_close_up() {
            // The first mark is the one that must be in view, so it is scrolled to last.
            for cell in page.subject().into_iter().take(MAX_SCROLLED_MARKS).rev() {
                self.scroll_to(cell);
            }
        }
        self.point_out_in_place(page);
    }

    /// Does what [`Self::point_out`] does, but moves the view only for a close-up.
    pub fn point_out_in_place(&self, page: Page) {
        let before = self.imp().page.replace(page.clone());
        if before != page {
            self.follow_close_up();
            if !self.imp().is_cursor_placed.get()
                && let Some(&(cell, _)) = page.marks.first()
            {
                self.imp().cursor.set(cell);
                self.update_label();
            } else {
                self.update_label_quietly();
            }
        }
        let has_new_words =
            !page.detail.is_empty() && (before.title != page.title || before.detail != page.detail);
        // A page that has only lost its marks has been read already.
        let has_new_marks = !page.marks.is_empty() && before.marks != page.marks;
        if has_new_words || has_new_marks {
            let grid = self.geometry().grid();
            let legend = page.legend(|cell| names::place(grid, cell), "; ", MAX_SPOKEN_CELLS);
            let mut parts = vec![page.title, page.detail];
            let marked = self.marked_cells();
            // The label has just told of the cursor's own cell.
            if !self.is_focus() || marked != [self.imp().cursor.get()] {
                parts.extend(legend);
            }
            if marked.len() > MAX_SPOKEN_CELLS
                && let Some(key) = self.key_label(Binding::NextMarked)
            {
                parts.push(gettext_f("{key} goes to each marked cell.", &[("key", &key)]));
            }
            self.speak(&join_sentences(&parts));
        }
        self.repaint_diagram();
    }

    /// Shows each covered cell's chance of a mine, or stops.
    pub fn show_odds(&self, odds: Option<Arc<Odds>>) {
        if self.odds().as_ref().map(Arc::as_ptr) != odds.as_ref().map(Arc::as_ptr) {
            self.imp().odds.replace(odds);
            self.repaint_all();
            self.update_label_quietly();
        }
    }

    fn position(&self) -> Ref<'_, Position> {
        Ref::map(self.imp().shown.borrow(), |shown| &shown.position)
    }

    fn status(&self) -> Ref<'_, GameStatus> {
        Ref::map(self.imp().shown.borrow(), |shown| &shown.status)
    }

    fn odds(&self) -> Option<Arc<Odds>> {
        self.imp().odds.borrow().clone()
    }

    fn send(&self, command: Command) {
        if let Some(handler) = self.imp().command_handler.get() {
            handler(command);
        }
    }

    /// Whether it takes no moves, as in a replay.
    fn is_only_watched(&self) -> bool {
        self.imp().command_handler.get().is_none()
    }

    /// Whether a hint has marked any cell.
    fn has_marks(&self) -> bool {
        !self.imp().page.borrow().marks.is_empty()
    }

    /// Redraws the board, and tells the 3D view to do the same.
    fn redraw(&self) {
        self.queue_draw();
        self.emit_by_name::<()>(LOOKS_CHANGED, &[]);
    }

    fn geometry(&self) -> Geometry {
        self.imp().geometry.get()
    }
}
