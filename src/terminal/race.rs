//! What both terminal modes do and say in a race.

use std::io::{self, Write};

use anyhow::{Result, bail};
use flagstone_race::{Link, RaceView};

use crate::present::{gettext, race};
use crate::session::race::Race;

/// Fails if the player is out of a room in which they have had no race.
pub fn check(race: &Race) -> Result<()> {
    match (race.view().link, &race.view().heat) {
        (Link::Ended(failure), None) => bail!(race::failure(failure)),
        _ => Ok(()),
    }
}

/// What the others need to join, if this is the host.
pub fn invitation(race: &Race) -> Vec<String> {
    let Some(host) = race.hosted() else { return Vec::new() };
    vec![race::code(host.code()), race::addresses(host)]
}

/// A line for each player, from first to last.
pub fn table(view: &RaceView) -> Vec<String> {
    let ranking = view.room.iter().flat_map(|room| room.ranking());
    let width =
        ranking.clone().map(|(_, player)| console::measure_text_width(player.name.as_str())).max();
    let line = |(place, player): (Option<usize>, &flagstone_race::protocol::Player)| {
        let place = place.map_or("-".to_owned(), |place| format!("{place}."));
        format!(
            "{place:>3} {}  {}",
            console::pad_str(
                player.name.as_str(),
                width.unwrap_or(0),
                console::Alignment::Left,
                None
            )
            .into_owned(),
            race::standing(player)
        )
    };
    ranking.map(line).collect()
}

pub fn write_results(view: &RaceView, out: &mut impl Write) -> io::Result<()> {
    if let Some(head_start) = race::head_start(view) {
        writeln!(out, "{head_start}")?;
    }
    writeln!(out, "{}", gettext("Results"))?;
    table(view).iter().try_for_each(|line| writeln!(out, "{line}"))
}
