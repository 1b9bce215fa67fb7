//! Wording for the clicks that a game lost against the fewest.

use flagstone_engine::clicks::{Fault, LostClick, LostClicks, Par};
use flagstone_engine::rules::{Cell, Position};

use super::page::{Mark, Page};
use super::{gettext, gettext_f, ngettext_f};

/// “Clicks: 132, which is 14 more than it had to take”
pub fn against_par(clicks: usize, par: Par) -> String {
    let values: super::Values = &[
        ("clicks", &clicks),
        ("more", &clicks.saturating_sub(par.clicks)),
        ("fewest", &par.clicks),
    ];
    match (par.proven, clicks > par.clicks) {
        (true, true) => gettext_f("Clicks: {clicks}, which is {more} more than the fewest", values),
        (true, false) => gettext_f("Clicks: {clicks}, and no way takes fewer", values),
        (false, _) => gettext_f("Clicks: {clicks}. The shortest way found takes {fewest}", values),
    }
}

/// How many were lost, and to what.
pub fn summary(lost: &LostClicks) -> [String; 2] {
    let count = |test: fn(Fault) -> bool| {
        lost.moves.iter().filter(|it| test(it.fault)).map(|it| it.clicks).sum()
    };
    let kinds: [(String, usize); 5] = [
        (gettext("Changed nothing"), lost.idle),
        (gettext("Flags that never paid"), count(|it| it == Fault::Flag)),
        (gettext("Missed chords"), count(|it| matches!(it, Fault::MissedChord(_)))),
        (gettext("Weak chords"), count(|it| matches!(it, Fault::WeakChord(_)))),
        (gettext("Beside an opening"), count(|it| it == Fault::Rim)),
    ];
    let kinds = kinds.into_iter().filter(|kind| kind.1 > 0);
    let kinds = kinds
        .map(|(kind, n)| gettext_f("{caption}: {cells}", &[("caption", &kind), ("cells", &n)]));
    let par = Par { clicks: lost.fewest, proven: true };
    [against_par(lost.fewest + lost.total(), par), Vec::from_iter(kinds).join(" · ")]
}

pub fn title(fault: Fault) -> String {
    match fault {
        Fault::Flag => gettext("A flag that never paid"),
        Fault::MissedChord(_) => gettext("A missed chord"),
        Fault::WeakChord(_) => gettext("A weak chord"),
        Fault::Rim => gettext("A click beside an opening"),
    }
}

/// One lost click, on the position before it.
pub fn page(lost: LostClick, before: &Position) -> Page {
    let (grid, is_open) = (before.grid(), |cell: Cell| before[cell].is_open());
    let (detail, better) = match lost.fault {
        Fault::Flag if lost.clicks > 1 => (gettext("There is no mine under this flag."), None),
        Fault::Flag => (gettext("No shortest way from here needs this flag."), None),
        Fault::MissedChord(number) if is_open(number) => (
            gettext(
                "The shortest way from here chords the highlighted cell, and saves this click.",
            ),
            Some(number),
        ),
        Fault::MissedChord(number) => (
            gettext(
                "The shortest way from here opens the ticked cell and chords it, which saves this click.",
            ),
            Some(number),
        ),
        Fault::WeakChord(None) => (gettext("No shortest way from here has this chord."), None),
        Fault::WeakChord(Some(number)) if is_open(number) => (
            gettext("The shortest way from here chords the highlighted cell instead."),
            Some(number),
        ),
        Fault::WeakChord(number) => (
            gettext("The shortest way from here opens the ticked cell, and chords that instead."),
            number,
        ),
        Fault::Rim => (gettext("The opening beside this cell would have opened it."), None),
    };
    let mut page = Page::new(title(lost.fault), detail).with(lost.cell, Mark::Played);
    if let Some(cell) = better {
        // Only an open number can be highlighted.
        page.mark([cell], if is_open(cell) { Mark::Number(None) } else { Mark::Safe });
    }
    page.mark(
        better.into_iter().chain([lost.cell]).flat_map(|cell| grid.neighbours(cell)),
        Mark::Lit,
    );
    page.dims = true;
    page
}

/// All of them, on the cleared board.
pub fn map(lost: &LostClicks) -> Page {
    let n = lost.moves.len();
    let detail =
        gettext("This is hindsight, with every mine known. Step to a mark to see the shorter way.");
    let mut page = Page::new(
        ngettext_f("{n} move lost a click", "{n} moves lost a click", n, &[]),
        if n > 0 { detail } else { String::new() },
    );
    for mark in [Mark::Number(None), Mark::Played] {
        page.mark(lost.moves.iter().map(|it| it.cell), mark);
    }
    page.dims = n > 0;
    page
}
