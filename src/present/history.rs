//! The wording of the history: games, their figures, and what an import has added.

use flagstone_coach::review::Cause;
use flagstone_engine::formats::Figures;
use flagstone_engine::play::Origin;

use super::{gettext, gettext_f, names, ngettext_f};
use crate::import::ImportReport;
use crate::store::{
    Added, Client, Entry, Holder, OtherTable, Outcome, Program, RecordKind, Summary, Win,
};

/// Stands for a figure that does not exist.
pub const NONE: &str = "–";

/// “145”, or “45/145” short of a win, since speed and efficiency come from the part that was solved.
pub fn bbbv(Figures { bbbv, bbbv_solved, .. }: Figures) -> String {
    if bbbv_solved == bbbv { bbbv.to_string() } else { format!("{bbbv_solved}/{bbbv}") }
}

/// “2.31 3BV/s”
pub fn speed(bbbv_per_second: f64) -> String {
    gettext_f("{speed} 3BV/s", &[("speed", &names::decimal(bbbv_per_second, 2))])
}

/// Whole seconds, or a number of them that is already written out: “12 s”.
pub fn seconds(seconds: impl std::fmt::Display) -> String {
    gettext_f("{seconds} s", &[("seconds", &seconds)])
}

pub fn moment(unix_ms: i64) -> String {
    // Translators: a date and a time of day, in the codes of strftime.
    super::dates::local(unix_ms, &gettext("%-d %b %Y, %H:%M"))
}

pub fn games(n: usize) -> String {
    ngettext_f("{n} game", "{n} games", n, &[])
}

pub fn wins(n: usize) -> String {
    ngettext_f("{n} win", "{n} wins", n, &[])
}

/// “Won in 7.250 s”
pub fn result(entry: &Entry) -> String {
    let time = &names::time(entry.figures.ms);
    match entry.outcome {
        Outcome::Won => gettext_f("Won in {time}", &[("time", time)]),
        Outcome::Lost => gettext_f("Lost after {time}", &[("time", time)]),
        _ if entry.is_restart() => gettext_f("Restarted after {time}", &[("time", time)]),
        Outcome::Abandoned => gettext_f("Abandoned after {time}", &[("time", time)]),
    }
}

/// What sets a game apart, and why it was lost.
pub fn remarks(entry: &Entry) -> Vec<String> {
    let kind = match (entry.is_imported(), entry.name.as_str()) {
        (true, _) if !entry.practice => Some(client(entry.client)),
        (true, "") => Some(gettext("imported")),
        (true, name) => Some(gettext_f("imported: {name}", &[("name", &super::printable(name))])),
        (false, _) if entry.origin == flagstone_race::ORIGIN => Some(gettext("race")),
        (false, _) => entry.practice.then(|| gettext("practice")),
    };
    let cause = entry.cause.map(cause);
    let kind = kind.into_iter().chain(caveats(entry.known_board, entry.assisted));
    kind.chain(entry.daily.map(|_| gettext("daily"))).chain(cause).collect()
}

pub fn client(client: Client) -> String {
    match client {
        Client::Other => gettext("Another program"),
        Client::Flagstone => gettext("Flagstone"),
        Client::Arbiter => "Arbiter".to_owned(),
        Client::Metasweeper => "Metasweeper".to_owned(),
        Client::Viennasweeper => "Viennasweeper".to_owned(),
        Client::Clone => "Minesweeper Clone".to_owned(),
    }
}

/// What a record is for.
pub fn feat(feat: RecordKind, no_flags: bool) -> String {
    match (feat, no_flags) {
        (RecordKind::Time, false) => gettext("Time, with flags"),
        (RecordKind::Time, true) => gettext("Time, no flags"),
        (RecordKind::Speed, false) => gettext("3BV/s, with flags"),
        (RecordKind::Speed, true) => gettext("3BV/s, no flags"),
        (RecordKind::Efficiency, false) => gettext("Efficiency, with flags"),
        (RecordKind::Efficiency, true) => gettext("Efficiency, no flags"),
    }
}

pub fn feat_value(feat: RecordKind, win: Win) -> String {
    let value = match feat {
        RecordKind::Time => Some(names::time(win.ms)),
        RecordKind::Speed => win.bbbv_per_second().map(|speed| names::decimal(speed, 3)),
        RecordKind::Efficiency => win.efficiency().map(names::percent),
    };
    value.unwrap_or_else(|| NONE.to_owned())
}

/// “14 Mar 2027 · 3BV 145 · Arbiter”
pub fn held((win, game): &Holder) -> String {
    let bbbv = gettext_f("3BV {bbbv}", &[("bbbv", &win.bbbv)]);
    let client = (game.client != Client::Flagstone).then(|| client(game.client));
    let aided = game.marks.aided.then(|| gettext("aided"));
    Vec::from_iter([names::date(game.started), bbbv].into_iter().chain(client).chain(aided))
        .join(" · ")
}

/// What lost a game. The result, the review and the statistics all say this.
pub fn cause(cause: Cause) -> String {
    match cause {
        Cause::Mistake => gettext("mistake"),
        Cause::NeedlessGuess => gettext("needless guess"),
        Cause::PoorGuess => gettext("poor guess"),
        Cause::BadLuck => gettext("bad luck"),
    }
}

/// Why a replay's time is not to be compared with others.
pub fn caveats(known_board: bool, assisted: bool) -> impl Iterator<Item = String> {
    [known_board.then(|| gettext("known board")), assisted.then(|| gettext("assisted"))]
        .into_iter()
        .flatten()
}

/// How many of [`figures`] come before the times.
pub const COUNTS: usize = 4;

/// A summary's figures, each with its name. Times of different boards mean nothing together, so
/// they come last, for a caller to leave out.
pub fn figures(summary: &Summary) -> [(String, String); 7] {
    let time = |ms: Option<u32>| ms.map_or(NONE.to_owned(), names::time);
    let recent = ngettext_f(
        "Last Win",
        "Average of Last {n}",
        summary.timed().clamp(1, crate::store::RECENT),
        &[],
    );
    [
        (gettext("Games"), summary.games.to_string()),
        (gettext("Win Rate"), summary.win_rate().map_or(NONE.to_owned(), names::percent)),
        (gettext("Current Streak"), summary.streak.to_string()),
        (gettext("Longest Streak"), summary.longest_streak.to_string()),
        (gettext("Best Time"), time(summary.best)),
        (gettext("Median Time"), time(summary.median())),
        (recent, time(summary.recent_average())),
    ]
}

/// Each cause of losses: its name, what it means, and how many there were.
pub fn losses(summary: &Summary) -> Vec<(String, String, usize)> {
    let mut causes = vec![
        (gettext("Mistakes"), gettext("The numbers proved that it was a mine"), summary.mistakes),
        (
            gettext("Needless Guesses"),
            gettext("A safe move was there to be found"),
            summary.needless_guesses,
        ),
        (
            gettext("Poor Guesses"),
            gettext("A guess was forced, but a much safer one was there"),
            summary.poor_guesses,
        ),
        (gettext("Bad Luck"), gettext("There was no choice but to guess"), summary.bad_luck),
    ];
    let unknown = summary.unreviewed_losses();
    causes.extend((unknown > 0).then(|| (gettext("Not Reviewed"), String::new(), unknown)));
    causes
}

/// The games that a summary leaves out, if any.
pub fn uncounted(summary: &Summary) -> Vec<String> {
    let practice = (summary.practice > 0).then(|| {
        ngettext_f(
            "{n} practice game is not counted.",
            "{n} practice games are not counted.",
            summary.practice,
            &[],
        )
    });
    let imported = (summary.imported > 0).then(|| {
        ngettext_f(
            "{n} imported replay is not counted.",
            "{n} imported replays are not counted.",
            summary.imported,
            &[],
        )
    });
    let archive = (summary.archive > 0).then(|| {
        ngettext_f(
            "{n} game from your archive counts in times and records, but not in the win rate.",
            "{n} games from your archive count in times and records, but not in the win rate.",
            summary.archive,
            &[],
        )
    });
    let restarts = (summary.restarts > 0).then(|| {
        ngettext_f(
            "{n} quick restart is not counted.",
            "{n} quick restarts are not counted.",
            summary.restarts,
            &[],
        )
    });
    [archive, restarts, practice, imported].into_iter().flatten().collect()
}

pub fn program(program: Program) -> &'static str {
    match program {
        Program::GnomeMines => "GNOME Mines",
        Program::KMines => "KMines",
    }
}

/// “KMines · 9×9, 10 mines”
pub fn other_table(table: OtherTable) -> String {
    let board = table.board.map_or_else(|| gettext("Custom"), names::board);
    format!("{} · {board}", program(table.program))
}

/// What came of an import of many files, from the main thing down.
pub fn imported(report: &ImportReport) -> Vec<String> {
    let ImportReport { added, errors, strays, .. } = report;
    let mut lines = Vec::new();
    // The files that were not reached may hold anything.
    if added.has_changed_history() || !report.is_stopped {
        lines.push(self::added(added));
    }
    match report.files - report.done {
        _ if !report.is_stopped => {}
        0 => lines.push(gettext("Stopped before anything was imported")),
        left => lines.push(ngettext_f(
            "Stopped with {n} file to go. Import again to go on.",
            "Stopped with {n} files to go. Import again to go on.",
            left,
            &[],
        )),
    }
    if added.known > 0 {
        lines.push(ngettext_f(
            "{n} game was in the history already",
            "{n} games were in the history already",
            added.known,
            &[],
        ));
    }
    if !errors.is_empty() {
        lines.push(failed(errors.len()));
    }
    if !strays.is_empty() {
        lines.push(skipped(strays.len()));
    }
    lines
}

pub fn failed(n: usize) -> String {
    ngettext_f("{n} file could not be imported", "{n} files could not be imported", n, &[])
}

pub fn skipped(n: usize) -> String {
    ngettext_f(
        "{n} file is no replay, and was skipped",
        "{n} files are no replays, and were skipped",
        n,
        &[],
    )
}

/// What an import has brought and mended, on one line.
pub fn added(added: &Added) -> String {
    let mut sentences: Vec<String> = brought(added).into_iter().collect();
    if let n @ 1.. = added.replays {
        sentences.push(ngettext_f("Restored {n} replay", "Restored {n} replays", n, &[]));
    }
    if let n @ 1.. = added.names {
        sentences.push(ngettext_f("Restored {n} name", "Restored {n} names", n, &[]));
    }
    if let n @ 1.. = added.claimed {
        let now_own =
            ngettext_f("{n} game now counts as yours", "{n} games now count as yours", n, &[]);
        sentences.push(now_own);
    }
    if sentences.is_empty() { gettext("Nothing new to import") } else { sentences.join(" · ") }
}

fn brought(added: &Added) -> Option<String> {
    Some(match (added.games, added.scores + added.ranks, added.drills) {
        (0, 0, 0) => return None,
        (0, 0, n) => {
            ngettext_f("Imported {n} answer to a drill", "Imported {n} answers to drills", n, &[])
        }
        (n, 0, _) => ngettext_f("Imported {n} game", "Imported {n} games", n, &[]),
        (0, n, _) => ngettext_f("Imported {n} score", "Imported {n} scores", n, &[]),
        (new_games, n, _) => {
            let scores = ngettext_f("{n} score", "{n} scores", n, &[]);
            gettext_f(
                // Translators: as in “Imported 3 games and 1 score”.
                "Imported {games} and {scores}",
                &[("games", &games(new_games)), ("scores", &scores)],
            )
        }
    })
}
