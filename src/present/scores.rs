//! The wording of the Scores page. Without Speed Play, its numbers are rounded as people say them.

use flagstone_engine::play::Marks;

use super::history::{self, NamedFigure};
use super::{gettext, gettext_f, names, ngettext_f};
use crate::store::{Entry, HighScore, Outcome, Summary, Win};

/// “42%”, or “41.7%” for a speed player.
pub fn share(fraction: f64, is_exact: bool) -> String {
    // Neither 0% nor 100% is said of what is not quite so.
    let is_near_an_end = fraction.fract() > 0.0 && !(0.005..0.995).contains(&fraction);
    if is_exact || is_near_an_end { names::percent(fraction) } else { whole_percent(fraction) }
}

/// “106%”
pub fn whole_percent(fraction: f64) -> String {
    gettext_f("{percent}%", &[("percent", &(fraction * 100.0).round())])
}

/// How many games were played, and how many were won.
pub fn counts(summary: &Summary, is_exact: bool) -> Vec<NamedFigure> {
    let [games, mut win_rate, streak, longest_streak] = history::counts(summary);
    if let Some(rate) = summary.win_rate() {
        win_rate.value = share(rate, is_exact);
    }
    vec![games, win_rate, streak, longest_streak]
}

/// How long the wins on one board took.
pub fn times(summary: &Summary, is_exact: bool) -> Vec<NamedFigure> {
    let [best, median, recent] = history::times(summary);
    if is_exact {
        return vec![best, median, recent];
    }
    let value = summary.median().map_or(history::NONE.to_owned(), names::duration);
    vec![best, NamedFigure { name: gettext("Typical Time"), value }]
}

/// “12 games, 42% won”. It is empty if none of the games counts.
pub fn board_record(summary: &Summary, is_exact: bool) -> String {
    let mut parts = Vec::new();
    if let Some(rate) = summary.win_rate() {
        parts.push(gettext_f(
            // Translators: as in “12 games, 41.7% won”.
            "{games}, {rate} won",
            &[("games", &history::games(summary.games)), ("rate", &share(rate, is_exact))],
        ));
    }
    if summary.archive > 0 {
        let games = history::games(summary.archive);
        parts.push(gettext_f("{games} from your archive", &[("games", &games)]));
    }
    parts.join(" · ")
}

/// What stands under a high score's name. `win` is given for a speed player, if the history has it.
pub fn score_details(score: &HighScore, is_speed_play: bool, win: Option<Win>) -> String {
    let mut parts = vec![names::date(score.date)];
    if let Some(win) = win {
        parts.push(gettext_f("3BV {bbbv}", &[("bbbv", &win.bbbv)]));
        parts.extend(win.bbbv_per_second().map(history::speed));
        parts.extend(win.efficiency().map(whole_percent));
    }
    let everyday = Marks { no_flags: false, classic: false, ..score.marks };
    parts.extend(names::marks(if is_speed_play { score.marks } else { everyday }));
    // A line must not break between a number and its unit.
    let parts: Vec<String> = parts.iter().map(|part| part.replace(' ', "\u{a0}")).collect();
    parts.join(" · ")
}

/// “Lost · mistake”
pub fn outcome(entry: &Entry) -> String {
    let mut parts = vec![match entry.outcome {
        Outcome::Won => gettext("Won"),
        Outcome::Lost => gettext("Lost"),
        Outcome::Abandoned if entry.is_restart() => gettext("Restarted"),
        Outcome::Abandoned => gettext("Abandoned"),
    }];
    parts.extend(history::remarks(entry));
    parts.join(" · ")
}

/// All that there is to say of a listed game, a line for each thing, with its result first.
pub fn game_details(entry: &Entry, is_speed_play: bool) -> Vec<String> {
    let mut result = vec![history::result(entry)];
    result.extend(history::remarks(entry));
    let circumstances = [history::moment(entry.started), names::category(entry.setup)];
    let mut lines = vec![result.join(" · "), circumstances.join(" · ")];
    if is_speed_play {
        let figures = entry.figures;
        let mut speed = vec![gettext_f("3BV {bbbv}", &[("bbbv", &history::bbbv(figures))])];
        speed.extend(figures.bbbv_per_second().map(history::speed));
        speed.extend(figures.efficiency().map(whole_percent));
        lines.push(speed.join(" · "));
    }
    lines
}

/// What a speed player may want to know of a game beyond [`game_details`].
pub fn click_details(entry: &Entry) -> Vec<String> {
    let clicks = entry.figures.clicks;
    let mut lines = vec![
        gettext_f(
            "Clicks: {left} left, {right} right, {double} double",
            &[("left", &clicks.left), ("right", &clicks.right), ("double", &clicks.double)],
        ),
        ngettext_f("{n} opening", "{n} openings", entry.figures.openings, &[]),
    ];
    if let Some(guesses) = entry.guesses {
        lines.push(ngettext_f("{n} guess", "{n} guesses", guesses as usize, &[]));
    }
    lines
}

/// A time in seconds for a small cell: “65.44”. Like a clock, it does not round up.
pub fn short_time(ms: u32) -> String {
    if ms >= 1_000_000 {
        return (ms / 1000).to_string();
    }
    names::decimal(f64::from(ms / 10) / 100.0, 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_share_is_never_all_or_nothing_unless_it_is() {
        let shares = [0.0, 0.001, 0.417, 0.999, 1.0].map(|fraction| share(fraction, false));
        assert_eq!(shares, ["0%", "0.1%", "42%", "99.9%", "100%"]);
    }
}
