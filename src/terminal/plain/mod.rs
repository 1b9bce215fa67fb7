//! Plain mode: a move a line, and the board after each. For scripts and screen readers.

pub mod drill;
pub mod line;
pub mod print;
pub mod race;

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use anyhow::Result;

use flagstone_engine::play::{Device, Input};
use flagstone_engine::rules::{Action, Cell};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use self::line::Line;
use super::complain;
use super::context::{self, Context, listen};
use crate::disk::{DiskError, LineReader};
use crate::present::page::Page;
use crate::present::status::Message;
use crate::present::{coaching, gettext, gettext_f, names, result, status};
use crate::session::{Command, Computer, GameState, OddsSource, Session, clock};

/// Standard input, read on a thread so that the clock, the saves and a race go on meanwhile.
type Typed = Receiver<io::Result<Option<Result<String, DiskError>>>>;

fn read_lines() -> Typed {
    let mut lines = LineReader::new(io::BufReader::new(io::stdin()));
    listen(move || lines.read())
}

pub fn run(context: &Context, out: &mut impl Write) -> Result<()> {
    let session = &context.session;
    let outcome = play(context, out);
    let (shareable, result) = (status::shareable(session), result_lines(session));
    let saved = context.close();
    if let Some(signal) = outcome? {
        // So that whoever sent the signal sees that it ended the process.
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    if let Some(text) = shareable {
        writeln!(out, "\n{text}\n")?;
    }
    match (result, saved?) {
        (Some(lines), _) => writeln!(out, "{}", lines.join("\n"))?,
        (None, true) => writeln!(out, "{}", context::saved())?,
        (None, false) => writeln!(out, "{}", gettext("The game is unfinished."))?,
    }
    Ok(())
}

/// A finished game's result. Scripts look for “You won” or “You lost” in its last line, so those
/// words stand there whoever made the moves, and whatever else there is to say.
fn result_lines(session: &Session) -> Option<Vec<String>> {
    let Message { title, detail, .. } = result::message(session)?;
    let mut lines = vec![detail];
    if session.game().state() == GameState::Won {
        let time = names::time(session.game().elapsed());
        lines.push(gettext_f("You won in {time}", &[("time", &time)]));
    } else {
        let last = coaching::you_lost(session);
        if title != last {
            lines.insert(0, title);
        }
        lines.push(last);
    }
    lines.retain(|line| !line.is_empty());
    Some(lines)
}

/// Returns the signal that ended it, if one did.
fn play(context: &Context, out: &mut impl Write) -> Result<Option<i32>> {
    let (session, grid) = (&context.session, context.session.game().setup().grid());
    // A script has no game to save, and must stay easy to kill.
    let mut signals =
        Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(|_| !context.piped))?;
    let signals = listen(move || signals.forever().next());
    writeln!(out, "{}", status::title(session))?;
    if session.game().moves() > 0 {
        writeln!(out, "{}", gettext("Your unfinished game goes on."))?;
        session.send(Command::Resume);
    }
    if !context.piped {
        for line in status::stakes(session).into_iter().chain([print::usage(grid)]) {
            writeln!(out, "{line}")?;
        }
    }
    show(context, out)?;
    let (lines, mut number) = (read_lines(), 0);
    while !session.game().state().is_over() {
        out.flush()?;
        context.complain();
        if let Ok(signal) = signals.try_recv() {
            return Ok(signal);
        }
        let Ok(read) = lines.try_recv() else {
            context.turn();
            continue;
        };
        let Some(text) = read? else { break };
        number += 1;
        // Only a locked screen or a suspend pauses it, and whoever types is back.
        if session.game().paused() {
            session.send(Command::Resume);
        }
        let problem =
            match text.map_err(anyhow::Error::from).and_then(|text| line::parse(grid, &text)) {
                Ok(Line::Quit) => break,
                Ok(line) => obey(context, line, out)?,
                Err(error) => Some(error.to_string()),
            };
        report(context, number, problem, out)?;
    }
    Ok(None)
}

/// Says why a line did nothing, if there is a reason.
fn report(
    context: &Context,
    number: u64,
    problem: Option<String>,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(problem) = problem {
        out.flush()?;
        let numbered =
            gettext_f("line {line}: {problem}", &[("line", &number), ("problem", &problem)]);
        complain(if context.piped { &numbered } else { &problem });
    }
    Ok(())
}

/// Carries out a line, and returns the reason if it did nothing.
fn obey(context: &Context, line: Line, out: &mut impl Write) -> Result<Option<String>> {
    let (session, mut problem) = (&context.session, None);
    match line {
        Line::Empty | Line::Quit => return Ok(None),
        Line::Help => return Ok(print::help(out, session.game().setup().grid()).map(|()| None)?),
        Line::Move(action, cell) => problem = make_move(context, action, cell)?,
        Line::Hint => session.send(Command::Hint),
        Line::Explain => return Ok(explain(context, out).map(|()| None)?),
        Line::Odds => session.send(Command::ToggleOdds(OddsSource::Solver)),
        Line::Watch(computer) => watch(context, computer.unwrap_or(context.computer.get()), out)?,
    }
    show(context, out)?;
    Ok(problem)
}

fn make_move(context: &Context, action: Action, cell: Cell) -> Result<Option<String>> {
    let (game, moves) = (context.session.game(), context.session.game().moves());
    context.session.send(Command::Input(clock::now(), Input::Act(Device::Keyboard, action, cell)));
    wait_for_board(context)?;
    Ok((game.moves() == moves).then(|| print::no_effect(game, action, cell)))
}

fn explain(context: &Context, out: &mut impl Write) -> io::Result<()> {
    let session = &context.session;
    session.send(Command::Hint);
    if session.unconfirmed().is_none() {
        session.send(Command::Hint);
    }
    context.wait_until_idle();
    match session.proof() {
        Some(proof) => print::steps(out, &proof, &session.game().position()),
        None => show(context, out),
    }
}

/// Lets the computer give its reason and make one move.
fn watch(context: &Context, computer: Computer, out: &mut impl Write) -> Result<()> {
    let session = &context.session;
    session.send(Command::Watch(computer));
    if session.unconfirmed().is_some() {
        return Ok(());
    }
    session.send(Command::HoldComputer(true));
    context.wait_until_idle();
    if let Some(page) = status::page(session) {
        print::page(out, session.game().setup().grid(), &page)?;
    }
    session.send(Command::StepComputer);
    wait_for_board(context)?;
    session.send(Command::Dismiss);
    Ok(())
}

fn wait_for_board(context: &Context) -> Result<()> {
    context.wait_until_idle();
    context.session.no_board().map_or(Ok(()), |error| anyhow::bail!(names::no_guess_error(error)))
}

fn show(context: &Context, out: &mut impl Write) -> io::Result<()> {
    context.wait_until_idle();
    let (session, grid) = (&context.session, context.session.game().setup().grid());
    // There is no Undo here, so a lost board has nothing to hide. The result has the loss's words.
    let loss = coaching::loss(session);
    session.send(Command::ToggleMines);
    print::board(out, session)?;
    session.send(Command::ToggleMines);
    if let Some(page) = loss {
        print::legend(out, grid, &page)?;
    } else if let Some(warning) = session.unconfirmed().and(coaching::message(session)) {
        writeln!(
            out,
            "{}\n{}\n{}",
            warning.title,
            warning.detail,
            gettext("Ask again to go ahead.")
        )?;
    } else if let Some((page, message)) =
        session.hint().and(status::page(session).zip(coaching::message(session)))
    {
        print::page(out, grid, &Page { title: message.title, ..page })?;
    }
    let start = session.game().status().start.map(|cell| print::start(grid, cell));
    start.or_else(|| status::odds_note(session)).map_or(Ok(()), |note| writeln!(out, "{note}"))
}
