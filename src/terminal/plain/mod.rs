//! Plain mode: a move a line, and the board after each. For scripts and screen readers.

pub mod line;
pub mod print;
pub mod race;

use std::io::{self, Write};

use anyhow::Result;
use flagstone_engine::generate::NoGuessError;
use flagstone_engine::play::{Device, Input};
use flagstone_engine::rules::{Action, Cell};

use self::line::Line;
use super::session::Session;
use super::{complain, message};
use crate::disk::Lines;
use crate::live::clock;
use crate::text::{gettext, gettext_f, names};

pub fn run(session: &mut Session, out: &mut impl Write) -> Result<()> {
    let outcome = play(session, out);
    let saved = session.close();
    outcome?;
    if let Some(text) = message::shareable(session) {
        writeln!(out, "\n{text}\n")?;
    }
    match message::result(session) {
        // The result is the last line, where scripts look for it.
        Some(result) if result.detail.is_empty() => writeln!(out, "{}", result.title)?,
        Some(result) => writeln!(out, "{}\n{}", result.detail, result.title)?,
        None if saved => writeln!(out, "{}", message::saved())?,
        None => writeln!(out, "{}", gettext("The game is unfinished."))?,
    }
    Ok(())
}

fn play(session: &mut Session, out: &mut impl Write) -> Result<()> {
    let grid = session.round().setup().grid();
    writeln!(out, "{}", message::title(&session.round()))?;
    if session.round().is_paused() {
        writeln!(out, "{}", gettext("Your unfinished game goes on."))?;
        session.set_paused(false);
    }
    if !session.is_piped() {
        for line in message::stakes(&session.round()).into_iter().chain([print::usage(grid)]) {
            writeln!(out, "{line}")?;
        }
    }
    show(session, out)?;
    let mut lines = Lines::new(io::stdin().lock());
    for number in 1_u64.. {
        out.flush()?;
        session.complain();
        let Some(text) = lines.read()? else { break };
        let problem = match text.and_then(|text| line::parse(grid, &text)) {
            Ok(Line::Quit) => break,
            Ok(line) => obey(session, line, out)?,
            Err(error) => Some(error.to_string()),
        };
        report(session, number, problem, out)?;
        if session.round().state().is_over() {
            break;
        }
    }
    Ok(())
}

/// Says why a line did nothing, if there is a reason.
fn report(
    session: &Session,
    number: u64,
    problem: Option<String>,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(problem) = problem {
        out.flush()?;
        let values: crate::text::Values = &[("line", &number), ("problem", &problem)];
        let numbered = gettext_f("line {line}: {problem}", values);
        complain(if session.is_piped() { &numbered } else { &problem });
    }
    Ok(())
}

/// Carries out a line, and returns the reason if it did nothing.
fn obey(session: &mut Session, line: Line, out: &mut impl Write) -> Result<Option<String>> {
    let mut problem = None;
    match line {
        Line::Empty | Line::Quit => return Ok(None),
        Line::Help => {
            print::help(out, session.round().setup().grid())?;
            return Ok(None);
        }
        Line::Move(action, cell) => problem = make_move(session, action, cell)?,
        Line::Hint => session.next_hint(),
        Line::Odds => session.toggle_odds(),
    }
    show(session, out)?;
    Ok(problem)
}

fn make_move(session: &mut Session, action: Action, cell: Cell) -> Result<Option<String>> {
    let moves = session.round().moves();
    session.submit(clock::now(), Input::Act(Device::Keyboard, action, cell));
    session.settle();
    if let Some(fewer) = session.game.fewer_mines() {
        anyhow::bail!(names::no_guess_error(NoGuessError::TooDense { fewer }));
    }
    let round = session.round();
    Ok((round.moves() == moves).then(|| print::no_effect(&round, action, cell)))
}

fn show(session: &mut Session, out: &mut impl Write) -> io::Result<()> {
    session.settle();
    let round = session.round();
    let grid = round.setup().grid();
    print::board(out, &round, &session.coach, clock::now())?;
    if let Some(page) = session.coach.page() {
        print::hint(out, grid, page)?;
    }
    let start = round.marked_start().map(|cell| print::start(grid, cell));
    start.or_else(|| message::estimates(session)).map_or(Ok(()), |note| writeln!(out, "{note}"))
}
