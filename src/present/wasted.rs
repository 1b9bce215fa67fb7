//! Why a click did nothing. It says only what anyone can see, so it is not help.

use std::cmp::Ordering;

use flagstone_engine::play::Wasted;
use flagstone_engine::rules::{Action, Position, Tile};

use super::page::{Letter, Mark, Page};
use super::{gettext, hints, ngettext_f};

/// `None` where that is plain to see.
pub fn page(Wasted { action, cell, .. }: Wasted, position: &Position) -> Option<Page> {
    let around =
        position.grid().neighbours(cell).into_iter().filter(|&near| !position[near].is_open());
    Some(match (action, position[cell]) {
        (Action::Reveal, Tile::Flag) => Page::new(
            gettext("A flag protects its cell"),
            gettext("To reveal the cell, take the flag off first, in the way that you put it on."),
        )
        .with(cell, Mark::Played),
        (Action::Chord, Tile::Open(number @ 1..)) => match position.flags_around(cell).cmp(&number)
        {
            Ordering::Greater => hints::too_many_flags(position, cell),
            Ordering::Equal => return None,
            Ordering::Less => {
                let lacks = number - position.flags_around(cell);
                let detail = ngettext_f(
                    "This {number} lacks {n} flag. Once it has its flags, clicking it reveals its other neighbours.",
                    "This {number} lacks {n} flags. Once it has its flags, clicking it reveals its other neighbours.",
                    lacks.into(),
                    &[("number", &number)],
                );
                let mut page = Page::new(gettext("Not enough flags"), detail);
                page.mark(around, Mark::Beside(Letter(0)));
                page.with(cell, Mark::Number(None))
            }
        },
        (Action::Chord, tile) if !tile.is_open() => Page::new(
            gettext("This cell is still covered"),
            gettext("Revealing all around a cell at once works only on a number."),
        )
        .with(cell, Mark::Played),
        _ => return None,
    })
}
