//! Which games a list shows, and in what order.

use flagstone_engine::generate::Rule;
use flagstone_engine::play::Origin;
use flagstone_engine::rules::{Luck, Setup};

use super::client::Client;
use super::columns::Outcome;
use super::entry::Entry;
use super::game_summary::{Ending, GameSummary};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    #[default]
    All,
    Won,
    Lost,
    Abandoned,
    Restarted,
    Practice,
    Imported,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub category: Option<Setup>,
    pub kind: Kind,
    /// In Unix milliseconds.
    pub since: Option<i64>,
    pub luck: Option<Luck>,
    pub rule: Option<Rule>,
    /// Whether the player placed a flag.
    pub flags: Option<bool>,
    pub client: Option<Client>,
}

impl Filter {
    pub fn admits(self, game: &GameSummary) -> bool {
        let imported = game.origin == Origin::IMPORTED;
        self.category.is_none_or(|category| category == game.setup)
            && self.since.is_none_or(|since| game.started >= since)
            && self.luck.is_none_or(|luck| luck == game.setup.luck())
            && self.rule.is_none_or(|rule| (rule == Rule::Classic) == game.marks.classic)
            && self.flags.is_none_or(|flags| flags != game.marks.no_flags)
            && self.client.is_none_or(|client| client == game.client)
            && match self.kind {
                Kind::All => true,
                Kind::Won => matches!(game.ending, Ending::Won(_)),
                Kind::Lost => matches!(game.ending, Ending::Lost(_)),
                Kind::Abandoned => matches!(game.ending, Ending::Abandoned | Ending::Restarted),
                Kind::Restarted => game.ending == Ending::Restarted,
                Kind::Practice => game.practice && !imported,
                Kind::Imported => imported,
            }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Sort {
    #[default]
    Date,
    Time,
    #[strum(serialize = "3bv")]
    Bbbv,
    Speed,
    Efficiency,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    pub sort: Sort,
    pub descending: bool,
}

impl SortOrder {
    /// The indices in `entries` of the games that pass a filter, in this order.
    ///
    /// Games that lack the figure come last, in either direction. When the figure tells how well
    /// a game was played, wins come first, since a quick loss is no good time.
    pub fn arrange(self, entries: &[Entry], filter: Filter) -> Vec<usize> {
        let wins_first = !matches!(self.sort, Sort::Date | Sort::Bbbv);
        let key = |entry: &Entry| {
            let figure = match self.sort {
                Sort::Date => Some(entry.started as f64),
                Sort::Time => Some(entry.figures.ms.into()),
                Sort::Bbbv => Some(entry.figures.bbbv as f64),
                Sort::Speed => entry.figures.bbbv_per_second(),
                Sort::Efficiency => entry.figures.efficiency(),
            };
            let figure = figure.map(|figure| if self.descending { -figure } else { figure });
            (wins_first && entry.outcome != Outcome::Won, figure.unwrap_or(f64::INFINITY))
        };
        let admitted =
            entries.iter().enumerate().filter(|&(_, entry)| filter.admits(&entry.into()));
        let mut keyed: Vec<_> = admitted.map(|(index, entry)| (key(entry), index)).collect();
        keyed.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        keyed.into_iter().map(|(_, index)| index).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_come_first_and_a_missing_figure_last_either_way_round() {
        let games = [(Outcome::Lost, 5), (Outcome::Won, 0), (Outcome::Won, 30), (Outcome::Won, 20)];
        let entries: Vec<_> =
            (0..).zip(games).map(|(n, (outcome, ms))| Entry::example(n, outcome, ms)).collect();
        let arranged =
            |sort, descending| SortOrder { sort, descending }.arrange(&entries, Filter::default());
        assert_eq!(arranged(Sort::Date, true), [3, 2, 1, 0]);
        assert_eq!(arranged(Sort::Time, false), [1, 3, 2, 0]);
        assert_eq!(arranged(Sort::Speed, true), [3, 2, 1, 0]);
        assert_eq!(arranged(Sort::Speed, false), [2, 3, 1, 0]);
    }
}
