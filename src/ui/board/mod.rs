//! The board widget: a scrollable `DrawingArea` that shows a [`Game`] and sends it input.

mod chunks;
mod effects;
mod fingers;
mod geometry;
mod keys;
mod looks;
mod odds;
mod palette;
mod pointer;
mod render;
mod solid;
mod speech;
mod sprites;
mod stage;
mod trail;
mod viewport;

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::sync::LazyLock;

use flagstone_engine::play::Point;
use flagstone_engine::rules::Cell;
use gtk::{glib, prelude::*, subclass::prelude::*};

use self::geometry::Geometry;
pub use self::stage::Stage;
use crate::live::game::{Changes, Game};
use crate::text::hints::{Mark, Page};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Board)]
    pub struct Board {
        #[property(get, set = Self::set_game)]
        game: OnceCell<Game>,
        /// In pixels; 0 fits the board to the widget.
        #[property(get, set, minimum = 0, maximum = geometry::MAX_CELL)]
        cell_size: Slot<i32>,
        #[property(get, set)]
        board_style: RefCell<String>,
        #[property(get, set)]
        animated: Slot<bool>,
        /// Whether a tap flags and a long press reveals, rather than the other way round.
        #[property(get, set)]
        tap_flags: Slot<bool>,
        /// Whether there is a touchscreen.
        #[property(get, set)]
        touchable: Slot<bool>,
        /// Whether each covered cell shows its chance of a mine.
        #[property(get, set)]
        shows_odds: Slot<bool>,
        /// Whether those chances are the neural network's. Set it before `shows-odds`.
        #[property(get, set)]
        neural: Slot<bool>,
        /// Whether the chances shown are estimates.
        #[property(get, set)]
        estimated: Slot<bool>,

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
        /// Whether the cursor has moved since the pointer did.
        pub keys_lead: Slot<bool>,
        pub pointed_out: RefCell<Vec<(Cell, Mark)>>,
        pub odds: odds::State,
        pub trail: RefCell<Vec<(Point, bool)>>,
        pub viewport: viewport::State,
        pub cache: RefCell<render::Cache>,
        pub effect: effects::State,
        pub speech: speech::State,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Board {
        const NAME: &'static str = "FlagstoneBoard";
        type Type = super::Board;
        type ParentType = gtk::DrawingArea;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Board {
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
            board.set_up_pointer();
            board.set_up_fingers();
            board.set_up_keys();
        }
    }

    impl WidgetImpl for Board {
        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.parent_size_allocate(width, height, baseline);
            self.obj().lay_out(None);
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            if self.game.get().is_some() {
                self.obj().render(snapshot);
            }
        }
    }

    impl DrawingAreaImpl for Board {}
    impl ScrollableImpl for Board {}

    impl Board {
        fn set_game(&self, game: Game) {
            self.obj().follow(self.game.get_or_init(|| game));
        }
    }
}

glib::wrapper! {
    pub struct Board(ObjectSubclass<imp::Board>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Board {
    /// Marks the cells of a hint and brings them into view. An empty page clears them.
    pub fn point_out(&self, page: Page) {
        let first = page.marks.first().map(|mark| mark.0).inspect(|&cell| self.scroll_to(cell));
        if !page.title.is_empty() {
            let place = first.map(|cell| crate::text::names::place(self.geometry().grid(), cell));
            self.say(
                format!("{}. {} {}", page.title, page.detail, place.unwrap_or_default()).trim_end(),
            );
        }
        self.imp().pointed_out.replace(page.marks);
        self.changed();
    }

    /// Redraws the board, and tells the 3D view to do the same.
    fn changed(&self) {
        self.queue_draw();
        self.emit_by_name::<()>("looks-changed", &[]);
    }

    fn geometry(&self) -> Geometry {
        self.imp().geometry.get()
    }

    fn follow(&self, game: &Game) {
        game.connect_cells_changed(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |changes| {
                match changes {
                    Changes::Cells(cells) => board.repaint(cells),
                    Changes::All => board.start_over(),
                }
                board.describe_move(matches!(changes, Changes::All));
            }
        ));
        game.connect_paused_notify(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |game| {
                board.set_css_classes(if game.paused() { &["paused"] } else { &[] });
                board.repaint_all();
                board.describe_cursor();
            }
        ));
        self.connect_shows_odds_notify(Self::update_odds);
        game.connect_moves_notify(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.update_odds()
        ));
        game.connect_minus_flags_notify(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.changed()
        ));
        game.connect_finished(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move || board.play_ending()
        ));
    }

    fn start_over(&self) {
        let (imp, grid) = (self.imp(), self.game().setup().grid());
        if grid != self.geometry().grid() {
            imp.hover.take();
            self.show_grid(grid);
        }
        imp.cursor.set(self.marked_start().unwrap_or(grid.centre()));
        self.stop_effect();
        self.repaint_all();
    }

    /// The safe first cell of a board whose mines are laid already.
    fn marked_start(&self) -> Option<Cell> {
        self.game().round().marked_start()
    }
}
