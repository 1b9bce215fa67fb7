//! One race in plain mode. Moves are read from the start, and the results are the last lines.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use flagstone_engine::rules::Action;
use flagstone_race::Link;
use flagstone_race::protocol::{Phase, Presence};
use gtk::glib;

use super::line::{self, Line};
use super::{obey, print, report, show};
use crate::disk::Lines;
use crate::live::clock;
use crate::live::race::Race;
use crate::terminal::race::{check, invitation, write_results};
use crate::terminal::session::Session;
use crate::text::{gettext, gettext_f, names, race};

/// It says what has changed in the room, once.
struct Announcer<'a> {
    race: &'a Race,
    said: Option<String>,
}

pub fn run(session: &mut Session, race: &Race, out: &mut impl Write) -> Result<()> {
    let outcome = compete(session, race, out);
    session.close();
    outcome?;
    Ok(write_results(&race.view(), out)?)
}

fn compete(session: &mut Session, race: &Race, out: &mut impl Write) -> Result<()> {
    let mut announcer = Announcer { race, said: None };
    invitation(race).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    // For a player who rejoins, the race is here already.
    session.update();
    while session.round().moves() == 0 {
        check(race)?;
        announcer.wait(session, out)?;
    }
    writeln!(
        out,
        "{}",
        gettext_f("Go! {board}", &[("board", &names::category(session.round().setup()))])
    )?;
    if !session.is_piped() {
        writeln!(out, "{}\n{}", race.news(), print::usage(session.round().setup().grid()))?;
    }
    show(session, out)?;
    play(session, &mut announcer, out)?;
    if !session.round().state().is_over() {
        race.give_up();
    }
    while !race.is_settled() && !matches!(race.view().link, Link::Ended(_)) {
        announcer.wait(session, out)?;
    }
    Ok(race::outcome(&race.view()).map_or(Ok(()), |outcome| writeln!(out, "{outcome}"))?)
}

fn play(session: &mut Session, announcer: &mut Announcer, out: &mut impl Write) -> Result<()> {
    let (lines, race) = (read_lines(), announcer.race);
    let (grid, id) = (session.round().setup().grid(), session.round().record().id);
    for number in 1_u64.. {
        // A move that comes during a freeze waits for its end.
        let read = loop {
            if session.round().state().is_over() || session.round().record().id != id {
                return Ok(());
            }
            match (frozen_for(session) == 0).then(|| lines.try_recv().ok()).flatten() {
                Some(read) => break read,
                None => announcer.wait(session, out)?,
            }
        };
        let Some(text) = read? else { break };
        let problem = match text.and_then(|text| line::parse(grid, &text)) {
            Ok(Line::Quit) => break,
            Ok(Line::Hint | Line::Odds) => Some(gettext("there is no help in a race")),
            Ok(line) => obey(session, line, out).and_then(|problem| {
                if matches!(line, Line::Move(Action::Reveal | Action::Chord, _)) {
                    write_progress(session, race, out)?;
                }
                Ok(problem)
            })?,
            Err(error) => Some(error.to_string()),
        };
        report(session, number, problem, out)?;
    }
    Ok(())
}

fn frozen_for(session: &Session) -> u32 {
    let round = session.round();
    round.frozen_for(round.time(clock::now()))
}

fn write_progress(session: &Session, race: &Race, out: &mut impl Write) -> io::Result<()> {
    let view = race.view();
    let players = view.room.iter().flat_map(|room| &room.players);
    let all: Vec<_> = players.map(|it| format!("{} {}", it.name, race::brief(it))).collect();
    writeln!(out, "{}", all.join(" · "))?;
    if let ms @ 1.. = frozen_for(session) {
        // Only to wake the loop.
        glib::timeout_add_local_once(Duration::from_millis(u64::from(ms) + 2), || {});
        writeln!(out, "{}", race::frozen(ms))?;
    }
    Ok(())
}

/// On a thread, so that news of the room does not wait for the player to type.
fn read_lines() -> Receiver<io::Result<Option<Result<String>>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut lines = Lines::new(io::stdin().lock());
        while sender.send(lines.read()).is_ok() {
            glib::MainContext::default().wakeup();
        }
    });
    receiver
}

impl Announcer<'_> {
    /// Says what is new, and sleeps until something else happens.
    fn wait(&mut self, session: &mut Session, out: &mut impl Write) -> io::Result<()> {
        let news = self.news();
        if news != self.said {
            news.iter().try_for_each(|news| writeln!(out, "{news}"))?;
            self.said = news;
        }
        out.flush()?;
        session.complain();
        glib::MainContext::default().iteration(true);
        session.update();
        Ok(())
    }

    fn news(&self) -> Option<String> {
        let view = self.race.view();
        if let Some(seconds) = self.race.countdown() {
            return Some(format!("{seconds}…"));
        }
        let room = view.room.as_ref()?;
        let here = room.players.iter().filter(|player| player.presence == Presence::Here);
        let names = here.map(|player| player.name.as_str()).collect::<Vec<_>>().join(", ");
        race::link(&view).or_else(|| match (room.phase, &view.heat) {
            (Phase::Lobby | Phase::Over, None) => {
                Some(gettext_f("Waiting for the start: {names}", &[("names", &names)]))
            }
            (Phase::Racing, _) if race::outcome(&view).is_some() => Some(self.race.news()),
            _ => None,
        })
    }
}
