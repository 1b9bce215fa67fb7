//! The heading of the list of games, whose titles sort it.

use adw::{prelude::*, subclass::prelude::*};
use gtk::accessible::Property;
use gtk::glib::{self, clone};

use super::columns::Column;
use super::{Statistics, row};
use crate::present::{gettext, gettext_f};
use crate::store::{Sort, SortOrder};
use crate::ui::widgets;

/// In a wider list the eye would lose its row between the date and the time.
const MAX_WIDTH: i32 = 760;
/// Speed Play has more columns to fill the width with.
const MAX_SPEED_WIDTH: i32 = 1000;

/// The order that a first click on a title gives: the newest or the best comes first.
fn best_first(sort: Sort) -> SortOrder {
    SortOrder { sort, descending: sort != Sort::Time }
}

impl Statistics {
    /// Gives the list the columns that it has room for, if they are not those that it has.
    pub(super) fn fit_columns(&self) {
        let imp = self.imp();
        let metrics = imp.list.pango_context().metrics(None, None);
        let char_width = metrics.approximate_char_width().max(metrics.approximate_digit_width());
        let is_speed_play = self.is_speed_play();
        let max_width = if is_speed_play { MAX_SPEED_WIDTH } else { MAX_WIDTH };
        imp.heading.set_maximum_size(max_width);
        imp.heading.set_tightening_threshold(max_width);
        let width = self.room().width.min(max_width);
        let chars = (width * gtk::pango::SCALE / char_width.max(1)).unsigned_abs();
        let columns = Column::fitting(chars, imp.chosen.get().is_none(), is_speed_play);
        if imp.games.columns.replace((columns.clone(), is_speed_play))
            != (columns.clone(), is_speed_play)
        {
            imp.list.set_factory(Some(&row::factory(&columns, is_speed_play)));
            imp.heading.set_child(Some(&self.heading(&columns)));
            self.show_order();
        }
        // A scroll bar that takes room of its own must not shift the rows against their titles.
        let scrolled_width = imp.list_scroller.child().map_or(0, |child| child.width());
        imp.heading.set_margin_end((imp.list_scroller.width() - scrolled_width).max(0));
    }

    fn heading(&self, columns: &[Column]) -> gtk::Box {
        let line = row::line();
        for (column, cell) in columns.iter().zip(row::cells(columns)) {
            let Some(sort) = column.sort() else {
                line.append(&cell);
                continue;
            };
            let button = gtk::Button::builder().child(&cell).has_frame(false).build();
            let name = gettext_f("Sort by {column}", &[("column", &column.title())]);
            button.update_property(&[Property::Label(&name)]);
            button.connect_clicked(clone!(
                #[weak(rename_to = place)]
                self,
                move |_| place.sort_by(sort)
            ));
            line.append(&button);
        }
        line
    }

    fn sort_by(&self, sort: Sort) {
        let old = self.order();
        let reversed = SortOrder { descending: !old.descending, ..old };
        self.imp().games.order.set(Some(if old.sort == sort {
            reversed
        } else {
            best_first(sort)
        }));
        self.show_order();
        self.choose();
    }

    pub(super) fn order(&self) -> SortOrder {
        self.imp().games.order.get().unwrap_or(best_first(Sort::Date))
    }

    /// Writes the titles, with an arrow beside the one that sorts the list.
    fn show_order(&self) {
        let imp = self.imp();
        let Some(line) = imp.heading.child() else { return };
        let order = self.order();
        let (arrow, direction) = if order.descending {
            ("▾", gettext("Highest first"))
        } else {
            ("▴", gettext("Lowest first"))
        };
        let columns = imp.games.columns.borrow().0.clone();
        for (part, column) in widgets::children(&line).skip(1).zip(columns) {
            let title = glib::markup_escape_text(&column.title());
            let is_sorted = column.sort() == Some(order.sort);
            // A smaller font from the style sheet would make the cell narrower than those below it.
            let markup = match (is_sorted, column.is_number()) {
                (true, true) => format!("<small><b>{arrow} {title}</b></small>"),
                (true, false) => format!("<small><b>{title} {arrow}</b></small>"),
                (false, _) => format!("<small><b>{title}</b></small>"),
            };
            part.update_property(&[Property::Description(if is_sorted { &direction } else { "" })]);
            let cell = part.first_child().unwrap_or(part);
            cell.set_property("markup", markup);
            cell.set_css_classes(if is_sorted { &[] } else { &["dim-label"] });
        }
    }
}
