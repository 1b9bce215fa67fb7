//! The custom board dialog. Its controls are bounded so that every board they show is valid.

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Grid, Level, Setup};
use gtk::glib;
use strum::VariantArray;

use crate::present::{gettext, gettext_f, names};

type Chosen = Box<dyn Fn(Setup)>;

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
        pub chosen: OnceCell<Chosen>,
        /// Until the player sets the mines: the count that was last set for them, which follows the size.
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
            let [width, height, layers] =
                [&self.width, &self.height, &self.layers].map(|spin| spin.value() as usize);
            Grid::new(self.base.get().grid().shape(), width, height, layers).ok()
        }

        #[template_callback]
        pub fn update(&self) {
            let Some(grid) = self.grid() else { return };
            let (base, most) = (self.base.get(), grid.cells() as f64 - 1.0);
            let mut mines = self.mines.value();
            if self.suggested.take() == Some(mines) {
                mines = (grid.cells() as f64 * base.mines() as f64 / base.grid().cells() as f64)
                    .round()
                    .clamp(1.0, most);
                self.suggested.set(Some(mines));
            }
            // In one step, so that no count in between is taken for the player's.
            self.mines.adjustment().configure(mines.min(most), 1.0, most, 1.0, 10.0, 0.0);
            let density = self.mines.value() / grid.cells() as f64;
            self.density.set_text(&names::percent(density));

            let preset = |level| Setup::preset(grid.shape(), level, self.base.get().luck());
            let density_of =
                |level| preset(level).mines() as f64 / preset(level).grid().cells() as f64;
            let distance = |level| (density_of(level) - density).abs();
            let nearest = Level::VARIANTS
                .iter()
                .copied()
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let level = nearest.unwrap_or_default();
            let usual = names::percent(density_of(level));
            self.density_row.set_subtitle(&match density > 1.75 * density_of(Level::Expert) {
                true => gettext("So many mines leave little but luck"),
                false => gettext_f(
                    "{level} has {density}",
                    &[("level", &names::level(level)), ("density", &usual)],
                ),
            });
        }

        #[template_callback]
        pub fn play(&self) {
            // Takes in, and clamps, whatever is still being typed.
            [&self.width, &self.height, &self.layers, &self.mines]
                .iter()
                .for_each(|spin| spin.update());
            let base = self.base.get();
            let setup = self
                .grid()
                .and_then(|grid| Setup::new(grid, self.mines.value() as usize, base.luck()).ok())
                .map(|setup| setup.with_rules_of(base));
            self.obj().close();
            if let Some((chosen, setup)) = self.chosen.get().zip(setup) {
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
        let (imp, grid) = (dialog.imp(), current.grid());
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
        imp.mines.adjustment().configure(
            current.mines() as f64,
            1.0,
            grid.cells() as f64 - 1.0,
            1.0,
            10.0,
            0.0,
        );
        imp.suggested.set(Some(imp.mines.value()));
        imp.update();
        GtkWindowExt::set_focus(&dialog, Some(&*imp.width));
        dialog
    }
}
