//! Why a click did nothing. It says only what anyone can see, so it is not help.

use std::cmp::Ordering;

use flagstone_engine::play::Wasted;
use flagstone_engine::rules::{Action, Cell, Position, Tile};

use super::page::{Letter, Mark, Page};
use super::{gettext, hints, ngettext_f};

/// The page for a click that did nothing, or `None` where the reason is plain to see.
pub fn page(wasted: Wasted, position: &Position) -> Option<Page> {
    let cell = wasted.cell;
    match (wasted.action, position[cell]) {
        (Action::Reveal, Tile::Flag) => {
            let title = gettext("A flag protects its cell");
            let detail = gettext(
                "To reveal the cell, take the flag off first, in the way that you put it on.",
            );
            Some(Page::new(title, detail).with(cell, Mark::Played))
        }
        (Action::Chord, Tile::Open(number @ 1..)) => match position.flags_around(cell).cmp(&number)
        {
            Ordering::Greater => Some(hints::too_many_flags(position, cell)),
            Ordering::Equal => None,
            Ordering::Less => Some(too_few_flags(position, cell, number)),
        },
        (Action::Chord, tile) if !tile.is_open() => {
            let title = gettext("This cell is still covered");
            let detail = gettext("Revealing all around a cell at once works only on a number.");
            Some(Page::new(title, detail).with(cell, Mark::Played))
        }
        _ => None,
    }
}

fn too_few_flags(position: &Position, cell: Cell, number: u8) -> Page {
    let missing = number - position.flags_around(cell);
    let detail = ngettext_f(
        "This {number} lacks {n} flag. Once it has its flags, clicking it reveals its other neighbours.",
        "This {number} lacks {n} flags. Once it has its flags, clicking it reveals its other neighbours.",
        missing.into(),
        &[("number", &number)],
    );
    let mut page = Page::new(gettext("Not enough flags"), detail);
    let around = position.grid().neighbours(cell).into_iter();
    page.mark(around.filter(|&near| !position[near].is_open()), Mark::Beside(Letter(0)));
    page.with(cell, Mark::Number(None))
}
