//! Wording for the clicks that a game lost against the fewest.

use flagstone_engine::clicks::{Fault, LostClick, LostClicks, Par};
use flagstone_engine::rules::Position;

use super::page::{Mark, Page};
use super::{Values, gettext, gettext_f, ngettext_f};

/// A game's clicks against the fewest, as in “Clicks: 132, which is 14 more than the fewest”.
pub fn against_par(clicks: usize, par: Par) -> String {
    let values: Values = &[
        ("clicks", &clicks),
        ("more", &clicks.saturating_sub(par.clicks)),
        ("fewest", &par.clicks),
    ];
    if !par.proven {
        gettext_f("Clicks: {clicks}. The shortest way found takes {fewest}", values)
    } else if clicks > par.clicks {
        gettext_f("Clicks: {clicks}, which is {more} more than the fewest", values)
    } else {
        gettext_f("Clicks: {clicks}, and no way takes fewer", values)
    }
}

/// Two lines: how many clicks were lost, and to what.
pub fn summary(lost: &LostClicks) -> [String; 2] {
    let count = |is_kind: fn(Fault) -> bool| {
        lost.moves.iter().filter(|click| is_kind(click.fault)).map(|click| click.clicks).sum()
    };
    let kinds: [(String, usize); 5] = [
        (gettext("Changed nothing"), lost.idle),
        (gettext("Flags that never paid"), count(|fault| fault == Fault::Flag)),
        (gettext("Missed chords"), count(|fault| matches!(fault, Fault::MissedChord(_)))),
        (gettext("Weak chords"), count(|fault| matches!(fault, Fault::WeakChord(_)))),
        (gettext("Beside an opening"), count(|fault| fault == Fault::Rim)),
    ];
    let mut parts = Vec::new();
    for (caption, clicks) in kinds {
        if clicks > 0 {
            parts.push(gettext_f(
                "{caption}: {cells}",
                &[("caption", &caption), ("cells", &clicks)],
            ));
        }
    }
    let par = Par { clicks: lost.fewest, proven: true };
    [against_par(lost.fewest + lost.total(), par), parts.join(" · ")]
}

/// What a kind of lost click is called.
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
    let grid = before.grid();
    let mut page =
        Page::new(title(lost.fault), explanation(lost, before)).with(lost.cell, Mark::Played);
    if let Fault::MissedChord(better) | Fault::WeakChord(Some(better)) = lost.fault {
        // Only an open number can be highlighted.
        let mark = if before[better].is_open() { Mark::Number(None) } else { Mark::Safe };
        page.mark([better], mark);
        page.mark(grid.neighbours(better), Mark::Lit);
    }
    page.mark(grid.neighbours(lost.cell), Mark::Lit);
    page.dims = true;
    page
}

/// Why a click was lost, and what the shortest way does instead.
fn explanation(lost: LostClick, before: &Position) -> String {
    match lost.fault {
        Fault::Flag if lost.clicks > 1 => gettext("There is no mine under this flag."),
        Fault::Flag => gettext("No shortest way from here needs this flag."),
        Fault::MissedChord(number) if before[number].is_open() => {
            gettext("The shortest way from here chords the highlighted cell, and saves this click.")
        }
        Fault::MissedChord(_) => gettext(
            "The shortest way from here opens the ticked cell and chords it, which saves this click.",
        ),
        Fault::WeakChord(None) => gettext("No shortest way from here has this chord."),
        Fault::WeakChord(Some(number)) if before[number].is_open() => {
            gettext("The shortest way from here chords the highlighted cell instead.")
        }
        Fault::WeakChord(Some(_)) => {
            gettext("The shortest way from here opens the ticked cell, and chords that instead.")
        }
        Fault::Rim => gettext("The opening beside this cell would have opened it."),
    }
}

/// Every lost click, on the cleared board.
pub fn map(lost: &LostClicks) -> Page {
    let count = lost.moves.len();
    let title = ngettext_f("{n} move lost a click", "{n} moves lost a click", count, &[]);
    if count == 0 {
        return Page::new(title, String::new());
    }
    let detail =
        gettext("This is hindsight, with every mine known. Step to a mark to see the shorter way.");
    let mut page = Page { dims: true, ..Page::new(title, detail) };
    for mark in [Mark::Number(None), Mark::Played] {
        page.mark(lost.moves.iter().map(|click| click.cell), mark);
    }
    page
}
