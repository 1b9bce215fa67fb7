//! The board widget: a scrollable `DrawingArea`. It is given a position and an overlay to show, and
//! somewhere to send input, so it serves games, lessons and replays alike.

mod chunks;
mod diagram;
mod early;
mod effects;
mod fingers;
mod geometry;
mod keys;
mod looks;

mod palette;
mod picture;
mod pointer;
mod render;
mod scale;
mod solid;
mod speech;
mod sprites;
mod stage;
mod thumbnail;
mod trail;
mod viewport;

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::sync::Arc;
use std::sync::LazyLock;

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Action, Cell, Position, Setup};
use gtk::{glib, prelude::*, subclass::prelude::*};

use self::geometry::Geometry;
pub use self::geometry::{MAX_CELL, MIN_CELL};
pub use self::stage::Stage;
pub use self::thumbnail::thumbnail;
use super::sound::Sound;
use crate::present::page::Page;
use crate::session::{Changes, Command, GameState, GameStatus, Odds};

/// How many of a page's marks are brought into view, and how many cells of each kind are spoken.
const FEW_MARKS: usize = 12;

/// The board's own copy of what it shows.
pub struct Shown(Position, GameStatus);

impl Default for Shown {
    fn default() -> Self {
        let setup = Setup::default();
        Self(Position::blank(setup.grid(), setup.mines()), GameStatus::default())
    }
}

type Sink = Box<dyn Fn(Command)>;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::BoardView)]
    pub struct BoardView {
        /// In pixels; 0 fits the board to the widget.
        #[property(get, set, minimum = 0, maximum = geometry::MAX_CELL)]
        cell_size: Slot<i32>,
        #[property(get, set)]
        board_style: RefCell<String>,
        #[property(get, set)]
        animated: Slot<bool>,
        /// Whether a click or a tap flags, and the other button or a long press reveals.
        #[property(get, set)]
        flag_mode: Slot<bool>,
        #[property(get, set)]
        sounds: Slot<bool>,
        /// Whether there is a touchscreen.
        #[property(get, set)]
        touchable: Slot<bool>,

        #[property(get, set, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(name = "hscroll-policy", get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        #[property(name = "vscroll-policy", get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        scroll_policy: std::marker::PhantomData<gtk::ScrollablePolicy>,

        pub geometry: Slot<Geometry>,
        pub cursor: Slot<Cell>,
        /// The cursor shows from the first key press until the next click.
        pub cursor_visible: Slot<bool>,
        pub hover: Slot<Option<Cell>>,
        /// Whether the buttons that are down were pressed in flag mode, and so stand for each other.
        pub swapped: Slot<bool>,
        pub settings: OnceCell<gtk::gio::Settings>,
        /// Whether the cursor has moved since the pointer did.
        pub keys_lead: Slot<bool>,
        pub shown: RefCell<Shown>,
        pub page: RefCell<Page>,
        pub odds: RefCell<Option<Arc<Odds>>>,
        pub sink: OnceCell<Sink>,
        pub trail: RefCell<Vec<(Point, bool)>>,
        /// Whether the trail is of someone who plays beside the player.
        pub trail_is_rivals: Slot<bool>,
        pub viewport: viewport::State,
        pub cache: RefCell<render::Cache>,
        pub early: early::State,
        pub effect: effects::State,
        pub speech: speech::State,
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
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [glib::subclass::Signal::builder("looks-changed").build()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let board = self.obj();
            board.set_focusable(true);
            board.set_overflow(gtk::Overflow::Hidden);
            board.set_up_viewport();
            board.set_up_rendering();
            board.set_up_early_painting();
            board.set_up_pointer();
            board.set_up_fingers();
            board.set_up_keys();
            board.set_up_speech();
        }
    }

    impl WidgetImpl for BoardView {
        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.parent_size_allocate(width, height, baseline);
            self.obj().lay_out(None);
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let raster = scale::Raster::of(&*self.obj());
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
    /// What the player's input asks for goes to `sink`.
    pub fn connect_command(&self, sink: impl Fn(Command) + 'static) {
        self.imp().sink.get_or_init(|| Box::new(sink));
    }

    fn show(&self, position: &Position, status: &GameStatus, changes: &Changes) {
        let mut shown = self.imp().shown.borrow_mut();
        let before = std::mem::replace(&mut shown.1, status.clone());
        match changes {
            Changes::Cells(cells) => shown.0.update(position, cells),
            Changes::All => shown.0.clone_from(position),
        }
        drop(shown);
        match changes {
            Changes::All => self.start_over(),
            _ if before.paused != status.paused => self.repaint_all(),
            Changes::Cells(cells) => {
                let pressed = [&before.pressed, &status.pressed]
                    .into_iter()
                    .filter(|_| before.pressed != status.pressed);
                let cells = Vec::from_iter(
                    pressed.chain([&**cells]).flatten().copied().take(render::MANY_CELLS + 1),
                );
                if !cells.is_empty() {
                    self.repaint(&cells);
                    self.paint_early(&cells);
                }
                if (before.minus_flags, before.tense) != (status.minus_flags, status.tense) {
                    self.changed();
                }
                if status.state.is_over() && !before.state.is_over() {
                    self.play_ending();
                }
                if status.moves > before.moves && self.sounds() {
                    super::sound::play(sound_of(status));
                }
            }
        }
        if before.paused != status.paused {
            self.set_css_classes(if status.paused { &["paused"] } else { &[] });
        }
        self.describe_change(&before, matches!(changes, Changes::All));
    }

    /// Draws a page's picture, brings it into view and speaks it. An empty page clears it.
    pub fn point_out(&self, page: Page) {
        if *self.imp().page.borrow() != page {
            page.marks.iter().take(FEW_MARKS).rev().for_each(|&(cell, _)| self.scroll_to(cell));
            self.point_out_in_place(page);
        }
    }

    /// As [`Self::point_out`], but the view stays where it is.
    pub fn point_out_in_place(&self, page: Page) {
        let before = self.imp().page.replace(page.clone());
        let is_new = (&before.title, &before.detail) != (&page.title, &page.detail);
        // A page that has only lost its marks has been read already.
        if !page.detail.is_empty() && is_new || !page.marks.is_empty() && before.marks != page.marks
        {
            let legend = page.legend(
                |cell| crate::present::names::place(self.geometry().grid(), cell),
                "; ",
                FEW_MARKS,
            );
            self.tell(&speech::sentences([page.title, page.detail].into_iter().chain(legend)));
        }
        self.imp().cache.borrow_mut().diagram.take();
        self.changed();
    }

    /// Shows each covered cell's chance of a mine, or stops.
    pub fn show_odds(&self, odds: Option<Arc<Odds>>) {
        if self.odds().as_ref().map(Arc::as_ptr) != odds.as_ref().map(Arc::as_ptr) {
            self.imp().odds.replace(odds);
            self.repaint_all();
            self.update_label();
        }
    }

    fn position(&self) -> Ref<'_, Position> {
        Ref::map(self.imp().shown.borrow(), |shown| &shown.0)
    }

    fn status(&self) -> Ref<'_, GameStatus> {
        Ref::map(self.imp().shown.borrow(), |shown| &shown.1)
    }

    fn odds(&self) -> Option<Arc<Odds>> {
        self.imp().odds.borrow().clone()
    }

    fn send(&self, command: Command) {
        if let Some(sink) = self.imp().sink.get() {
            self.imp().early.is_wanted.set(true);
            sink(command);
            self.imp().early.is_wanted.set(false);
        }
    }

    /// Whether a hint has marked any cell.
    fn has_marks(&self) -> bool {
        !self.imp().page.borrow().marks.is_empty()
    }

    /// Redraws the board, and tells the 3D view to do the same.
    fn changed(&self) {
        self.queue_draw();
        self.emit_by_name::<()>("looks-changed", &[]);
    }

    fn geometry(&self) -> Geometry {
        self.imp().geometry.get()
    }

    fn start_over(&self) {
        let (imp, grid) = (self.imp(), self.position().grid());
        if grid != self.geometry().grid() {
            // They are of cells that may not exist here.
            imp.hover.take();
            imp.page.take();
            imp.odds.take();
            self.show_grid(grid);
        }
        let start = self.status().start;
        imp.cursor.set(start.unwrap_or(grid.centre()));
        start.inspect(|&start| self.centre_on(start));
        self.stop_effect();
        self.repaint_all();
    }
}

fn sound_of(status: &GameStatus) -> Sound {
    match (status.state, status.last_action) {
        (GameState::Lost, _) => Sound::Loss,
        (GameState::Won, _) if !status.by_computer => Sound::Win,
        (_, Some(Action::Chord)) => Sound::Chord,
        (_, Some(Action::Reveal)) => Sound::Reveal,
        _ => Sound::Flag,
    }
}
