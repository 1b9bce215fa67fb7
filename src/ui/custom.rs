//! The custom board dialog. Its controls are bounded so that every board they show is valid.

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Grid, Level, Setup};
use gtk::glib;
use strum::VariantArray;

use crate::present::{gettext, gettext_f, names};

/// Above this many times the density of Expert, the dialog warns that luck decides.
const MAX_FAIR_DENSITY_RATIO: f64 = 1.75;

type ChosenHandler = Box<dyn Fn(Setup)>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/custom.ui")]
    pub struct CustomDialog {
        #[template_child]
        pub width: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub height: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub layers: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub layers_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub mines: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub density: TemplateChild<gtk::Label>,
        #[template_child]
        pub density_row: TemplateChild<adw::ActionRow>,
        /// The game that the dialog was opened on, which gives the grid and the luck rule.
        pub base: Cell<Setup>,
        pub chosen: OnceCell<ChosenHandler>,
        /// The count of mines that the dialog last set to suit the size. It is `None` once the
        /// player has set a count of their own.
        pub suggested: Cell<Option<f64>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CustomDialog {
        const NAME: &'static str = "FlagstoneCustomDialog";
        type Type = super::CustomDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[gtk::template_callbacks]
    impl CustomDialog {
        fn grid(&self) -> Option<Grid> {
            let width = self.width.value() as usize;
            let height = self.height.value() as usize;
            let layers = self.layers.value() as usize;
            Grid::new(self.base.get().grid().shape(), width, height, layers).ok()
        }

        fn setup(&self) -> Option<Setup> {
            let base = self.base.get();
            let setup = Setup::new(self.grid()?, self.mines.value() as usize, base.luck()).ok()?;
            Some(setup.with_rules_of(base))
        }

        /// Sets the mines and their limit in one step, so that no count in between is taken for
        /// the player's.
        pub fn set_mines(&self, mines: f64, grid: Grid) {
            let max = max_mines(grid);
            self.mines.adjustment().configure(mines.min(max), 1.0, max, 1.0, 10.0, 0.0);
        }

        #[template_callback]
        pub fn update(&self) {
            let Some(grid) = self.grid() else { return };
            let base = self.base.get();
            let mut mines = self.mines.value();
            if self.suggested.take() == Some(mines) {
                let scaled = grid.cells() as f64 * base.mines() as f64 / base.grid().cells() as f64;
                mines = scaled.round().clamp(1.0, max_mines(grid));
                self.suggested.set(Some(mines));
            }
            self.set_mines(mines, grid);
            let density = self.mines.value() / grid.cells() as f64;
            self.density.set_text(&names::percent(density));
            self.density_row.set_subtitle(&density_note(density, base));
        }

        #[template_callback]
        pub fn play(&self) {
            // This takes in, and clamps, whatever is still being typed.
            for spin in [&self.width, &self.height, &self.layers, &self.mines] {
                spin.update();
            }
            let setup = self.setup();
            self.obj().close();
            if let Some(chosen) = self.chosen.get()
                && let Some(setup) = setup
            {
                chosen(setup);
            }
        }
    }

    impl ObjectImpl for CustomDialog {}
    impl WidgetImpl for CustomDialog {}
    impl WindowImpl for CustomDialog {}
    impl AdwWindowImpl for CustomDialog {}
}

glib::wrapper! {
    pub struct CustomDialog(ObjectSubclass<imp::CustomDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl CustomDialog {
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        current: Setup,
        chosen: impl Fn(Setup) + 'static,
    ) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = dialog.imp();
        let grid = current.grid();
        imp.base.set(current);
        imp.chosen.get_or_init(|| Box::new(chosen));
        imp.layers_row.set_visible(grid.is_layered());
        for side in [&imp.width, &imp.height, &imp.layers] {
            side.adjustment().set_upper(grid.shape().max_side() as f64);
        }
        for (spin, value) in [
            (&imp.width, grid.width()),
            (&imp.height, grid.height()),
            (&imp.layers, grid.layers()),
            (&imp.mines, current.mines()),
        ] {
            spin.set_value(value as f64);
            // Before GTK 4.14 only a spin button's inner text can activate the default button.
            if let Some(text) = spin.delegate().and_downcast::<gtk::Text>() {
                text.set_activates_default(true);
            }
        }
        imp.set_mines(current.mines() as f64, grid);
        imp.suggested.set(Some(imp.mines.value()));
        imp.update();
        GtkWindowExt::set_focus(&dialog, Some(&*imp.width));
        dialog
    }
}

fn max_mines(grid: Grid) -> f64 {
    grid.cells() as f64 - 1.0
}

/// Compares a density with that of the nearest level, on the grid and under the luck rule of `base`.
fn density_note(density: f64, base: Setup) -> String {
    let density_of = |level: Level| {
        let preset = Setup::preset(base.grid().shape(), level, base.luck());
        preset.mines() as f64 / preset.grid().cells() as f64
    };
    if density > MAX_FAIR_DENSITY_RATIO * density_of(Level::Expert) {
        return gettext("So many mines leave little but luck");
    }
    let distance = |level: Level| (density_of(level) - density).abs();
    let levels = Level::VARIANTS.iter().copied();
    let nearest = levels.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
    gettext_f(
        "{level} has {density}",
        &[("level", &names::level(nearest)), ("density", &names::percent(density_of(nearest)))],
    )
}
