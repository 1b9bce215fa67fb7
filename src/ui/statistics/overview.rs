//! The page that sums up: one category's figures, plots and losses, or a line for each category.

use std::collections::BTreeMap;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::glib::{self, clone};

use super::Statistics;
use super::chart::{Histogram, Measure, Scatter};
use super::plot::{self, Chart};
use crate::present::history::{LossCount, NamedFigure};
use crate::present::{gettext, gettext_f, history, names, ngettext_f};
use crate::store::{self, Filter, GameSummary, Records, Summary};
use crate::ui::widgets::{self, group, label, row};

pub struct Overview {
    summary: Summary,
    /// A summary for each board, if all boards are shown.
    categories: Option<BTreeMap<Setup, Summary>>,
    /// There are plots only when one board is shown.
    charts: Vec<Chart>,
    records: Records,
}

impl Overview {
    pub fn of(games: &[GameSummary], filter: Filter) -> Self {
        let admitted = || games.iter().filter(|game| filter.admits(game));
        let summary = Summary::of(admitted());
        if filter.category.is_none() {
            let categories = Some(store::categories(admitted()));
            return Self { summary, categories, charts: Vec::new(), records: Records::default() };
        }
        Self {
            summary,
            categories: None,
            charts: charts(games, filter),
            records: Records::of(admitted()),
        }
    }
}

/// The plots of one board's wins.
fn charts(games: &[GameSummary], filter: Filter) -> Vec<Chart> {
    let ever = Filter { since: None, ..filter };
    let scatter =
        |measure| Scatter::of(games.iter().filter(|game| ever.admits(game)), filter.since, measure);
    let Some(times) = scatter(Measure::Time) else { return Vec::new() };
    let histogram = if times.points.len() > 1 { Some(Histogram::of(&times.points)) } else { None };
    let mut charts = vec![Chart::Scatter(times)];
    if let Some(speeds) = scatter(Measure::Speed) {
        charts.push(Chart::Scatter(speeds));
    }
    if let Some(histogram) = histogram {
        charts.push(Chart::Histogram(histogram));
    }
    charts
}

impl Statistics {
    pub(super) fn show_overview(&self, overview: Overview) {
        let Overview { summary, categories, charts, records } = overview;
        let uncounted = history::uncounted(&summary).join(" ");
        if summary.games + summary.timed() == 0 {
            let nothing = adw::StatusPage::builder().icon_name("edit-find-symbolic");
            let nothing = if !uncounted.is_empty() {
                nothing
                    .title(gettext("Nothing to Sum Up"))
                    .description(glib::markup_escape_text(&uncounted))
            } else if self.menu_filter() != Filter::default() || self.since().is_none() {
                nothing.title(gettext("No Games Found"))
            } else {
                nothing.title(gettext("No Games in This Period"))
            };
            self.imp().overview.set_child(Some(&nothing.build()));
            return;
        }
        let page = widgets::column();
        let top = gtk::Box::new(gtk::Orientation::Vertical, 6);
        if summary.games > 0 {
            top.append(&tiles(&history::counts(&summary)));
        }
        if categories.is_none() && summary.timed() > 0 {
            top.append(&tiles(&history::times(&summary)));
        }
        if !uncounted.is_empty() {
            let note = label(&uncounted, &["caption", "dim-label"]);
            note.set_wrap(true);
            top.append(&note);
        }
        page.append(&top);
        if let Some(categories) = &categories {
            page.append(&self.boards(categories));
        }
        let mut charts = charts.into_iter().map(plotted);
        if let Some(times) = charts.next() {
            page.append(&times);
        }
        if !records.by_bbbv.is_empty() {
            page.append(&self.records(records, summary.archive > 0));
        }
        for chart in charts {
            page.append(&chart);
        }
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
            let mut about = Vec::new();
            if let Some(rate) = summary.win_rate() {
                about.push(gettext_f(
                    // Translators: as in “12 games, 41.7% won”.
                    "{games}, {rate} won",
                    &[("games", &history::games(summary.games)), ("rate", &names::percent(rate))],
                ));
            }
            if summary.archive > 0 {
                let games = history::games(summary.archive);
                about.push(gettext_f("{games} from your archive", &[("games", &games)]));
            }
            if about.is_empty() {
                continue;
            }
            let row = row(&names::category(category), &about.join(" · "));

            row.add_suffix(&label(
                &summary.best.map(names::time).unwrap_or_default(),
                &["numeric"],
            ));
            widgets::make_link(
                &row,
                clone!(
                    #[weak(rename_to = place)]
                    self,
                    move || place.show_category(category)
                ),
            );
            group.add(&row);
        }
        group
    }
}

/// Figures side by side on one card.
fn tiles(figures: &[NamedFigure]) -> gtk::Box {
    let card = gtk::Box::builder().homogeneous(true).css_classes(["card"]).build();
    for NamedFigure { name, value } in figures {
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
    let title = match &chart {
        Chart::Scatter(Scatter { measure: Measure::Time, .. }) => gettext("Time"),
        Chart::Scatter(_) => gettext("Speed: needed clicks a second (3BV/s)"),
        Chart::Histogram(_) => gettext("Distribution of Times"),
    };
    let caption = match &chart {
        Chart::Scatter(scatter) => scatter.caption(),
        Chart::Histogram(bars) => {
            gettext_f("The tallest bar: {wins}", &[("wins", &bars.describe(bars.tallest()))])
        }
    };
    let details: Vec<String> = match &chart {
        Chart::Scatter(scatter) => {
            let bests = scatter.points.iter().filter(|point| point.best);
            bests.map(|&best| scatter.describe(best)).collect()
        }
        Chart::Histogram(bars) => {
            let filled = (0..bars.counts.len()).filter(|&bar| bars.counts[bar] > 0);
            filled.map(|bar| bars.describe(bar)).collect()
        }
    };
    let plot = plot::new(chart, &title, &details.join("\n"));
    let group = group(&title, &caption);
    group.add(&adw::Bin::builder().css_classes(["card"]).child(&plot).build());
    group
}

fn losses(summary: &Summary) -> adw::PreferencesGroup {
    let total = summary.losses;
    let group = group(
        &gettext("Losses"),
        &ngettext_f("{n} game ended on a mine.", "{n} games ended on a mine.", total, &[]),
    );
    for LossCount { name, meaning, count } in history::losses(summary) {
        let row = row(&name, &meaning);
        let share = count as f64 / total as f64;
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
