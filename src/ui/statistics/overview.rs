//! The page that sums up: one category's figures, plots and losses, or a line for each category.

use std::collections::BTreeMap;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::glib;

use super::Statistics;
use super::chart::{Histogram, Measure, Scatter};
use super::plot::{self, Chart};
use crate::present::{gettext, gettext_f, history, names, ngettext_f};
use crate::store::{self, Filter, GameSummary, Records, Summary};
use crate::ui::weak::Weakly;
use crate::ui::widgets::{self, group, label, row};

pub struct Overview {
    summary: Summary,
    /// Only when all boards are shown, and the plots only when one is.
    categories: Option<BTreeMap<Setup, Summary>>,
    charts: Vec<Chart>,
    records: Records,
}

impl Overview {
    pub fn of(entries: &[GameSummary], filter: Filter) -> Self {
        let games = || entries.iter().filter(|entry| filter.admits(entry));
        let scatter = |measure| {
            let ever = Filter { since: None, category: Some(filter.category?), ..filter };
            Scatter::of(entries.iter().filter(|it| ever.admits(it)), filter.since, measure)
        };
        let [times, speeds] = [Measure::Time, Measure::Speed].map(scatter);
        let bars = times.as_ref().filter(|times| times.points.len() > 1);
        let bars = bars.map(|times| Chart::Histogram(Histogram::of(&times.points)));
        Self {
            summary: Summary::of(games()),
            records: Records::of(games().filter(|_| filter.category.is_some())),
            categories: filter.category.is_none().then(|| store::categories(games())),
            charts: times.into_iter().chain(speeds).map(Chart::Scatter).chain(bars).collect(),
        }
    }
}

impl Statistics {
    pub(super) fn show_overview(
        &self,
        Overview { summary, categories, charts, records }: Overview,
    ) {
        let uncounted = history::uncounted(&summary).join(" ");
        if summary.games + summary.timed() == 0 {
            let nothing = adw::StatusPage::builder().icon_name("edit-find-symbolic");
            let nothing = match uncounted.is_empty() {
                true if self.traits() != Filter::default() || self.since().is_none() => {
                    nothing.title(gettext("No Games Found"))
                }
                true => nothing.title(gettext("No Games in This Period")),
                false => {
                    nothing.title(gettext("Nothing to Sum Up")).description(escaped(&uncounted))
                }
            };
            return self.imp().overview.set_child(Some(&nothing.build()));
        }
        let page = widgets::column();
        let figures = history::figures(&summary);
        let (counts, times) = figures.split_at(history::COUNTS);
        let top = gtk::Box::new(gtk::Orientation::Vertical, 6);
        if summary.games > 0 {
            top.append(&tiles(counts));
        }
        if categories.is_none() && summary.timed() > 0 {
            top.append(&tiles(times));
        }
        if !uncounted.is_empty() {
            let note = label(&uncounted, &["caption", "dim-label"]);
            note.set_wrap(true);
            top.append(&note);
        }
        page.append(&top);
        categories.iter().for_each(|categories| page.append(&self.boards(categories)));
        let mut charts = charts.into_iter().map(plotted);
        charts.next().inspect(|times| page.append(times));
        if !records.by_bbbv.is_empty() {
            page.append(&self.records(records, summary.archive > 0));
        }
        charts.for_each(|chart| page.append(&chart));
        if summary.losses > 0 {
            page.append(&losses(&summary));
        }
        self.imp().overview.set_child(Some(&page));
    }

    fn boards(&self, summaries: &BTreeMap<Setup, Summary>) -> adw::PreferencesGroup {
        let group = group(&gettext("Boards"), "");
        let mut categories = summaries.keys().copied().collect();
        widgets::sort_categories(&mut categories);
        for category in categories {
            let summary = &summaries[&category];
            let played = summary.win_rate().map(|rate| {
                gettext_f(
                    // Translators: as in “12 games, 41.7% won”.
                    "{games}, {rate} won",
                    &[("games", &history::games(summary.games)), ("rate", &names::percent(rate))],
                )
            });
            let archive = (summary.archive > 0).then(|| {
                gettext_f(
                    "{games} from your archive",
                    &[("games", &history::games(summary.archive))],
                )
            });
            let about = Vec::from_iter(played.into_iter().chain(archive));
            if about.is_empty() {
                continue;
            }
            let row = row(&names::category(category), &about.join(" · "));

            row.add_suffix(&label(
                &summary.best.map(names::time).unwrap_or_default(),
                &["numeric"],
            ));
            widgets::lead_on(&row, self.weakly(move |window| window.show_category(category)));
            group.add(&row);
        }
        group
    }
}

fn escaped(text: &str) -> glib::GString {
    glib::markup_escape_text(text)
}

/// Figures side by side on one card.
fn tiles(figures: &[(String, String)]) -> gtk::Box {
    let card = gtk::Box::builder().homogeneous(true).css_classes(["card"]).build();
    for (name, value) in figures {
        let tile = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .accessible_role(gtk::AccessibleRole::Group)
            .spacing(2)
            .margin_top(12)
            .margin_bottom(12)
            .margin_start(2)
            .margin_end(2)
            .build();
        tile.update_property(&[gtk::accessible::Property::Label(&format!("{name}: {value}"))]);
        for label in [label(value, &["title-3", "numeric"]), label(name, &["caption", "dim-label"])]
        {
            label.set_wrap(true);
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_justify(gtk::Justification::Center);
            tile.append(&label);
        }
        card.append(&tile);
    }
    card
}

/// A plot under a caption that says in words what it shows.
fn plotted(chart: Chart) -> adw::PreferencesGroup {
    let (title, caption, details): (_, _, Vec<String>) = match &chart {
        Chart::Scatter(scatter) => {
            let bests = scatter.points.iter().filter(|point| point.best);
            let title = match scatter.measure {
                Measure::Time => gettext("Time"),
                Measure::Speed => gettext("Speed: needed clicks a second (3BV/s)"),
            };
            (title, scatter.caption(), bests.map(|&best| scatter.describe(best)).collect())
        }
        Chart::Histogram(bars) => {
            let filled = (0..bars.counts.len()).filter(|&bar| bars.counts[bar] > 0);
            let caption =
                gettext_f("The tallest bar: {wins}", &[("wins", &bars.describe(bars.tallest()))]);
            (
                gettext("Distribution of Times"),
                caption,
                filled.map(|bar| bars.describe(bar)).collect(),
            )
        }
    };
    let (group, plot) = (group(&title, &caption), plot::new(chart, &title, &details.join("\n")));
    group.add(&adw::Bin::builder().css_classes(["card"]).child(&plot).build());
    group
}

fn losses(summary: &Summary) -> adw::PreferencesGroup {
    let total = summary.losses;
    let group = group(
        &gettext("Losses"),
        &ngettext_f("{n} game ended on a mine.", "{n} games ended on a mine.", total, &[]),
    );
    for (name, meaning, count) in history::losses(summary) {
        let (row, share) = (row(&name, &meaning), count as f64 / total as f64);
        let figures = gtk::Box::new(gtk::Orientation::Vertical, 4);
        figures.set_valign(gtk::Align::Center);
        let text = label(&format!("{count} · {}", names::percent(share)), &["numeric"]);
        text.set_xalign(1.0);
        figures.append(&text);
        figures.append(&gtk::ProgressBar::builder().fraction(share).build());
        row.add_suffix(&figures);
        row.update_property(&[gtk::accessible::Property::Label(&format!(
            "{name}: {}",
            text.text()
        ))]);
        group.add(&row);
    }
    group
}
