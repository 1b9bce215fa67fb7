//! One race in plain mode. Moves are read from the start, and the results are the last lines.

use std::io::{self, Write};

use anyhow::{Context as _, Result};
use flagstone_engine::rules::Action;
use flagstone_race::Link;
use flagstone_race::protocol::{Phase, Presence};

use super::line::{self, Line};
use super::{obey, print, read_lines, report, show};
use crate::present::{gettext, gettext_f, names, race};
use crate::session::race::Race;
use crate::session::{Command, RaceCommand};
use crate::terminal::context::Context;
use crate::terminal::race::{invitation, write_results};

/// It says what has changed in the room, once.
struct Announcer<'a> {
    context: &'a Context,
    said: Option<String>,
}

pub fn run(context: &Context, out: &mut impl Write) -> Result<()> {
    let outcome = compete(context, out);
    let view = context.session.race().map(|race| race.view().clone());
    context.close()?;
    outcome?;
    Ok(write_results(&view.unwrap_or_default(), out)?)
}

fn compete(context: &Context, out: &mut impl Write) -> Result<()> {
    let (session, game) = (&context.session, context.session.game());
    let mut announcer = Announcer { context, said: None };
    for line in session.race().iter().flat_map(|race| invitation(race)) {
        writeln!(out, "{line}")?;
    }
    // For a player who rejoins, the race is here already.
    while game.moves() == 0 {
        context.check_race()?;
        announcer.wait(out)?;
    }
    let race = session.race().context("a race that has begun lasts until it is left")?;
    writeln!(out, "{}", gettext_f("Go! {board}", &[("board", &names::category(game.setup()))]))?;
    if !context.piped {
        writeln!(out, "{}\n{}", race::news(&race), print::usage(game.setup().grid()))?;
    }
    show(context, out)?;
    play(&race, &mut announcer, out)?;
    if !game.state().is_over() {
        session.send(Command::Race(RaceCommand::GiveUp));
    }
    while !race.is_decided() && !matches!(race.view().link, Link::Ended(_)) {
        announcer.wait(out)?;
    }
    Ok(race::outcome(&race.view()).map_or(Ok(()), |outcome| writeln!(out, "{outcome}"))?)
}

fn play(race: &Race, announcer: &mut Announcer, out: &mut impl Write) -> Result<()> {
    let (context, game) = (announcer.context, announcer.context.session.game());
    let (lines, id, mut number) = (read_lines(), game.id(), 0);
    while !game.state().is_over() && game.id() == id {
        // A move that comes during a freeze waits for its end.
        let frozen = game.status().frozen_for > 0;
        let Some(read) = (!frozen).then(|| lines.try_recv().ok()).flatten() else {
            announcer.wait(out)?;
            continue;
        };
        let Some(text) = read? else { break };
        number += 1;
        let problem = match text
            .map_err(anyhow::Error::from)
            .and_then(|text| line::parse(game.setup().grid(), &text))
        {
            Ok(Line::Quit) => break,
            Ok(Line::Hint | Line::Odds | Line::Watch(_)) => {
                Some(gettext("there is no help in a race"))
            }
            Ok(line) => {
                let problem = obey(context, line, out)?;
                if matches!(line, Line::Move(Action::Reveal | Action::Chord, _)) {
                    write_progress(race, game.status().frozen_for, out)?;
                }
                problem
            }
            Err(error) => Some(error.to_string()),
        };
        report(context, number, problem, out)?;
    }
    Ok(())
}

fn write_progress(race: &Race, frozen_for: u32, out: &mut impl Write) -> io::Result<()> {
    let view = race.view();
    let players = view.room.iter().flat_map(|room| &room.players);
    let all: Vec<_> = players.map(|it| format!("{} {}", it.name, race::brief(it))).collect();
    writeln!(out, "{}", all.join(" · "))?;
    if frozen_for > 0 {
        writeln!(out, "{}", race::frozen(frozen_for))?;
    }
    Ok(())
}

impl Announcer<'_> {
    /// Says what is new, and sleeps until something else happens.
    fn wait(&mut self, out: &mut impl Write) -> io::Result<()> {
        let news = self.context.session.race().and_then(|race| news(&race));
        if news != self.said {
            news.iter().try_for_each(|news| writeln!(out, "{news}"))?;
            self.said = news;
        }
        out.flush()?;
        self.context.complain();
        self.context.turn();
        Ok(())
    }
}

fn news(race: &Race) -> Option<String> {
    let view = race.view();
    if let Some(seconds) = race.countdown() {
        return Some(format!("{seconds}…"));
    }
    let room = view.room.as_ref()?;
    let here = room.players.iter().filter(|player| player.presence == Presence::Here);
    let names = here.map(|player| player.name.as_str()).collect::<Vec<_>>().join(", ");
    race::link(&view).or_else(|| match (room.phase, &view.heat) {
        (Phase::Lobby | Phase::Over, None) => {
            Some(gettext_f("Waiting for the start: {names}", &[("names", &names)]))
        }
        (Phase::Racing, _) if race::outcome(&view).is_some() => Some(race::news(race)),
        _ => None,
    })
}
