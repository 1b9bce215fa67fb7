//! The columns of the list of games: what each shows, and which of them fit.

use crate::present::{gettext, history, names, scores};
use crate::store::{Entry, Sort};

/// A cell's padding, in characters.
const PADDING: u32 = 2;
/// What the result's icon and a row's margins take, in characters.
const MARGINS: u32 = 4;

/// They are in the order in which they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Day,
    /// It has the time of day too, and takes the place of `Day` where there is room.
    Moment,
    Board,
    Result,
    Time,
    Bbbv,
    Speed,
    Efficiency,
}

impl Column {
    /// As many of the columns that matter most as fit in a width of so many characters.
    pub fn fitting(width: u32, has_many_boards: bool, is_speed_play: bool) -> Vec<Self> {
        let extras = [
            (Self::Board, has_many_boards),
            (Self::Speed, is_speed_play),
            (Self::Bbbv, is_speed_play),
            (Self::Efficiency, is_speed_play),
            (Self::Result, true),
        ];
        let needed = |columns: &[Self]| {
            MARGINS + columns.iter().map(|column| column.chars() + PADDING).sum::<u32>()
        };
        let mut columns = vec![Self::Day, Self::Time];
        for (column, is_wanted) in extras {
            if is_wanted {
                columns.push(column);
            }
            // Even a phone gets a third column.
            if columns.len() > 3 && needed(&columns) > width {
                columns.pop();
                break;
            }
        }
        // The board and the result can use any room that is left, so they get some of it first.
        if needed(&columns) + 2 * Self::Moment.chars() <= width {
            columns[0] = Self::Moment;
        }
        columns.sort();
        columns
    }

    /// The width that it asks for, in characters.
    pub fn chars(self) -> u32 {
        match self {
            Self::Day => 12,
            Self::Moment => 18,
            Self::Board | Self::Result => 11,
            Self::Time => 9,
            Self::Bbbv | Self::Speed => 7,
            Self::Efficiency => 10,
        }
    }

    /// Whether it holds words, which take the room that is left and give way when there is none.
    pub fn is_elastic(self) -> bool {
        matches!(self, Self::Board | Self::Result)
    }

    pub fn is_number(self) -> bool {
        self >= Self::Time
    }

    pub fn sort(self) -> Option<Sort> {
        match self {
            Self::Day | Self::Moment => Some(Sort::Date),
            Self::Board | Self::Result => None,
            Self::Time => Some(Sort::Time),
            Self::Bbbv => Some(Sort::Bbbv),
            Self::Speed => Some(Sort::Speed),
            Self::Efficiency => Some(Sort::Efficiency),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Day | Self::Moment => gettext("Date"),
            Self::Board => gettext("Board"),
            Self::Result => gettext("Result"),
            Self::Time => gettext("Time"),
            Self::Bbbv => gettext("3BV"),
            Self::Speed => gettext("3BV/s"),
            Self::Efficiency => gettext("Efficiency"),
        }
    }

    pub fn text(self, entry: &Entry) -> String {
        let figures = entry.figures;
        let text = match self {
            Self::Day => Some(names::date(entry.started)),
            Self::Moment => Some(history::moment(entry.started)),
            Self::Board => Some(names::category(entry.setup)),
            Self::Result => Some(scores::outcome(entry)),
            Self::Time => Some(names::time(figures.ms)),
            Self::Bbbv => Some(history::bbbv(figures)),
            Self::Speed => figures.bbbv_per_second().map(|speed| names::decimal(speed, 2)),
            Self::Efficiency => figures.efficiency().map(scores::whole_percent),
        };
        text.unwrap_or_else(|| history::NONE.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::Column::{self, Bbbv, Board, Day, Efficiency, Moment, Result, Speed, Time};

    #[test]
    fn a_phone_keeps_the_columns_that_matter_most() {
        assert_eq!(Column::fitting(40, false, false), [Day, Result, Time]);
        assert_eq!(Column::fitting(40, false, true), [Day, Time, Speed]);
        assert_eq!(Column::fitting(40, true, true), [Day, Board, Time]);
    }

    #[test]
    fn only_speed_play_brings_the_experts_columns() {
        assert_eq!(Column::fitting(200, true, false), [Moment, Board, Result, Time]);
        assert_eq!(
            Column::fitting(200, false, true),
            [Moment, Result, Time, Bbbv, Speed, Efficiency]
        );
    }
}
