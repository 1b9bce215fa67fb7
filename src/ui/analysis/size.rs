//! The header bar's popover, which sets the grid, its size, the mine count and the sides.

use std::ops::RangeInclusive;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Grid, Position, Shape, Side};
use gtk::glib;
use strum::VariantArray;

use super::AnalysisPage;
use crate::activity::analysis::AnalysisCommand;
use crate::present::{gettext, legend, names};
use crate::ui::{check, view, widgets};

/// The layers that a flat board gets when it becomes a cube.
const NEW_CUBE_LAYERS: usize = 3;
const MAX_MINES: usize = 999_999;
/// The table's row for the mine count, under those for the shape and the three sides.
const MINES_ROW: i32 = 4;

impl AnalysisPage {
    pub(super) fn set_up_size(&self) {
        let popover = gtk::Popover::new();
        view::focus_board_after(&popover, self.board());
        let button = &self.imp().size_button;
        button.set_popover(Some(&popover));
        widgets::tend_menu(button, &popover);
        button.set_create_popup_func(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.fill_size()
        ));
        self.board().connect_side_clicked(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |side| page.send(AnalysisCommand::Continues(side, !page.continues(side)))
        ));
    }

    fn continues(&self, side: Side) -> bool {
        self.analyst().reading().continues.contains(side)
    }

    /// The popover is filled each time that it opens, and after a change of shape, so it never has
    /// to follow an edit.
    fn fill_size(&self) {
        let position = self.position();
        let table = gtk::Grid::builder().row_spacing(6).column_spacing(12).build();
        table.attach(&self.shape_buttons(position.grid().shape()), 0, 0, 2, 1);
        self.add_side_rows(&table, position.grid());
        self.add_mines_row(&table, &position);
        self.add_continues_rows(&table);
        if let Some(popover) = self.imp().size_button.popover() {
            popover.set_child(Some(&table));
        }
    }

    fn shape_buttons(&self, chosen: Shape) -> gtk::Box {
        let buttons = gtk::Box::builder().homogeneous(true).css_classes(["linked"]).build();
        for &shape in Shape::VARIANTS {
            let button = gtk::ToggleButton::with_label(&names::shape(shape));
            button.set_active(shape == chosen);
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |_| page.change_shape(shape)
            ));
            buttons.append(&button);
        }
        buttons
    }

    fn add_side_rows(&self, table: &gtk::Grid, grid: Grid) {
        let mut sides =
            vec![(gettext("_Width"), grid.width()), (gettext("_Height"), grid.height())];
        if grid.is_layered() {
            sides.push((gettext("_Layers"), grid.layers()));
        }
        for (axis, (name, side)) in sides.into_iter().enumerate() {
            let label = gtk::Label::builder().label(name).use_underline(true).xalign(0.0).build();
            let spin = spin_button(1..=grid.shape().max_side(), side);
            label.set_mnemonic_widget(Some(&spin));
            spin.connect_value_changed(glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |spin| page.change_side(axis, spin.value() as usize)
            ));
            let row = 1 + axis as i32;
            table.attach(&label, 0, row, 1, 1);
            table.attach(&spin, 1, row, 1, 1);
        }
    }

    fn add_mines_row(&self, table: &gtk::Grid, position: &Position) {
        let is_known = check::labelled(&gettext("_Mines"), position.mines().is_some());
        let spin = spin_button(0..=MAX_MINES, position.assumed_mines());
        spin.update_property(&[gtk::accessible::Property::Label(&gettext("Mines"))]);
        is_known.bind_property("active", &spin, "sensitive").sync_create().build();
        let change_mines = glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |spin: &gtk::SpinButton| {
                let mines = if spin.get_sensitive() { Some(spin.value() as usize) } else { None };
                page.send(AnalysisCommand::Mines(mines));
            }
        );
        spin.connect_value_notify(change_mines.clone());
        spin.connect_sensitive_notify(change_mines);
        table.attach(&is_known, 0, MINES_ROW, 1, 1);
        table.attach(&spin, 1, MINES_ROW, 1, 1);
    }

    fn add_continues_rows(&self, table: &gtk::Grid) {
        let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
        column.append(&gtk::Separator::builder().margin_top(3).margin_bottom(6).build());
        for &side in Side::VARIANTS {
            let button = check::labelled(&legend::side(side), self.continues(side));
            button.connect_toggled(glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |button| page.send(AnalysisCommand::Continues(side, button.is_active()))
            ));
            column.append(&button);
        }
        table.attach(&column, 0, MINES_ROW + 1, 2, 1);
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
            NEW_CUBE_LAYERS
        } else {
            1
        };
        let sides = [grid.width(), grid.height(), layers];
        self.resize(shape, sides.map(|side| side.min(shape.max_side())));
        // The button that is being clicked must outlive its click.
        glib::idle_add_local_once(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move || page.fill_size()
        ));
    }

    fn resize(&self, shape: Shape, [width, height, layers]: [usize; 3]) {
        if let Ok(grid) = Grid::new(shape, width, height, layers) {
            self.send(AnalysisCommand::Resize(grid));
        }
    }
}

fn spin_button(range: RangeInclusive<usize>, value: usize) -> gtk::SpinButton {
    let spin = gtk::SpinButton::with_range(*range.start() as f64, *range.end() as f64, 1.0);
    spin.set_value(value as f64);
    spin
}
