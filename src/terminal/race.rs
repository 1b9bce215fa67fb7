//! What both terminal interfaces do and say in a race.

use std::io::{self, Write};

use anyhow::{Result, bail};
use console::{Alignment, measure_text_width, pad_str};
use flagstone_race::{LinkState, RaceView};

use crate::activity::race::Race;
use crate::present::activity::race;
use crate::present::gettext;
use crate::present::voice::Voice;

/// Fails if the player is out of a room in which they have had no race.
pub fn check(race: &Race) -> Result<()> {
    let view = race.view();
    if let LinkState::Ended(failure) = view.link
        && view.heat.is_none()
    {
        bail!(race::failure(failure));
    }
    Ok(())
}

/// What the others need to join, if this is the host.
pub fn invitation(race: &Race) -> Vec<String> {
    let Some(host) = race.hosted() else { return Vec::new() };
    vec![race::code(host.code()), race::addresses(host)]
}

/// A line for each player, from first to last.
pub fn ranking_lines(view: &RaceView, voice: Voice) -> Vec<String> {
    let Some(room) = &view.room else { return Vec::new() };
    let widths = room.players.iter().map(|player| measure_text_width(player.name.as_str()));
    let width = widths.max().unwrap_or(0);
    let mut lines = Vec::new();
    for (place, player) in room.ranking() {
        let place = match place {
            Some(place) => format!("{place}."),
            None => "-".to_owned(),
        };
        let name = pad_str(player.name.as_str(), width, Alignment::Left, None);
        lines.push(format!("{place:>3} {name}  {}", race::standing(player, voice)));
    }
    lines
}

/// The printed results are a record, which scripts read too, so they are always exact.
pub fn write_results(view: &RaceView, out: &mut impl Write) -> io::Result<()> {
    if let Some(head_start) = race::head_start(view) {
        writeln!(out, "{head_start}")?;
    }
    writeln!(out, "{}", gettext("Results"))?;
    for line in ranking_lines(view, Voice::Expert) {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
