//! The header bar's popover, which sets the grid, its size and the mine count.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Grid, Shape};
use strum::VariantArray;

use super::AnalysisWindow;
use crate::present::{gettext, names};
use crate::ui::weak::Weakly;

/// The layers that a flat board gets when it becomes a cube.
const LAYERS: usize = 3;

impl AnalysisWindow {
    pub(super) fn set_up_size(&self) {
        let (popover, fill) = (gtk::Popover::new(), self.weakly(Self::fill_size));
        let back = self.weakly(|window| {
            // Later, since the button takes the focus after this signal.
            gtk::glib::idle_add_local_once(
                window.weakly(|window| _ = window.imp().stage.board().grab_focus()),
            );
        });
        popover.connect_closed(move |_| back());
        crate::ui::widgets::unrealize_when_closed(&popover);
        self.imp().size_button.set_popover(Some(&popover));
        self.imp().size_button.set_create_popup_func(move |_| fill());
    }

    /// It is filled each time that it opens, and after a change of grid, so it never has to follow an edit.
    fn fill_size(&self) {
        let position = self.analyst().position().clone();
        let (grid, table) =
            (position.grid(), gtk::Grid::builder().row_spacing(6).column_spacing(12).build());
        let shapes = gtk::Box::builder().homogeneous(true).css_classes(["linked"]).build();
        for &shape in Shape::VARIANTS {
            let button = gtk::ToggleButton::builder()
                .label(names::shape(shape))
                .active(shape == grid.shape())
                .build();
            let choose = self.weakly(move |window| window.change_shape(shape));
            button.connect_clicked(move |_| choose());
            shapes.append(&button);
        }
        table.attach(&shapes, 0, 0, 2, 1);

        let spin = |row: i32, name: &gtk::Widget, (least, value, most): (usize, usize, usize)| {
            let spin = gtk::SpinButton::with_range(least as f64, most as f64, 1.0);
            spin.set_value(value as f64);
            table.attach(name, 0, row, 1, 1);
            table.attach(&spin, 1, row, 1, 1);
            spin
        };
        let sides = [
            (gettext("_Width"), grid.width()),
            (gettext("_Height"), grid.height()),
            (gettext("_Layers"), grid.layers()),
        ];
        for (axis, (name, side)) in
            sides.into_iter().enumerate().take(2 + usize::from(grid.is_layered()))
        {
            let label = gtk::Label::builder().label(name).use_underline(true).xalign(0.0).build();
            let spin =
                spin(1 + axis as i32, label.upcast_ref(), (1, side, grid.shape().max_side()));
            label.set_mnemonic_widget(Some(&spin));
            let resize = self.weakly_with(move |window, side| window.change_side(axis, side));
            spin.connect_value_changed(move |spin| resize(spin.value() as usize));
        }

        let known = crate::ui::check::button(position.mines().is_some());
        known.set_label(Some(&gettext("_Mines")));
        known.set_use_underline(true);
        let mines = spin(4, known.upcast_ref(), (0, position.assumed_mines(), 999_999));
        mines.update_property(&[gtk::accessible::Property::Label(&gettext("Mines"))]);
        known.bind_property("active", &mines, "sensitive").sync_create().build();
        for property in ["value", "sensitive"] {
            let count = self
                .weakly_with(|window, mines| window.analyst().edit(|draft| draft.set_count(mines)));
            mines.connect_notify_local(Some(property), move |spin, _| {
                count(spin.get_sensitive().then(|| spin.value() as usize))
            });
        }
        self.imp().size_button.popover().inspect(|popover| popover.set_child(Some(&table)));
    }

    fn change_side(&self, axis: usize, side: usize) {
        let grid = self.analyst().position().grid();
        let mut sides = [grid.width(), grid.height(), grid.layers()];
        sides[axis] = side;
        self.resize(grid.shape(), sides);
    }

    fn change_shape(&self, shape: Shape) {
        let grid = self.analyst().position().grid();
        let layers = if shape == grid.shape() {
            grid.layers()
        } else if shape == Shape::Cube {
            LAYERS
        } else {
            1
        };
        self.resize(
            shape,
            [grid.width(), grid.height(), layers].map(|side| side.min(shape.max_side())),
        );
        // Not while its own button is being clicked.
        gtk::glib::idle_add_local_once(self.weakly(Self::fill_size));
    }

    fn resize(&self, shape: Shape, [width, height, layers]: [usize; 3]) {
        self.analyst().edit(|draft| {
            Grid::new(shape, width, height, layers).is_ok_and(|grid| draft.resize(grid))
        });
    }
}
