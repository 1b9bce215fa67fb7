//! Drills in plain mode: each board, a line with the answer, and the verdict.

use std::io::Write;

use anyhow::Result;

use super::line::{self, Line};
use super::{make_move, print, read_lines, report};
use crate::present::{gettext, status};
use crate::session::{Command, Session};
use crate::terminal::context::Context;

pub fn run(context: &Context, out: &mut impl Write) -> Result<()> {
    let outcome = play(context, out);
    context.close()?;
    outcome
}

fn play(context: &Context, out: &mut impl Write) -> Result<()> {
    let (session, lines, mut number) = (&context.session, read_lines(), 0);
    if !context.piped {
        writeln!(out, "{}", print::usage(session.game().setup().grid()))?;
    }
    show(session, out)?;
    while session.drills().is_some_and(|run| !run.is_over) {
        out.flush()?;
        context.complain();
        let Ok(read) = lines.try_recv() else {
            context.turn();
            continue;
        };
        let (Some(text), grid) = (read?, session.game().setup().grid()) else { return Ok(()) };
        number += 1;
        let problem =
            match text.map_err(anyhow::Error::from).and_then(|text| line::parse(grid, &text)) {
                Ok(Line::Quit) => return Ok(()),
                Ok(Line::Empty) => continue,
                Ok(Line::Move(action, cell)) => make_move(context, action, cell)?,
                Ok(Line::Help) => Some(print::usage(grid)),
                Ok(_) => Some(gettext("Only a proven move counts")),
                Err(error) => Some(error.to_string()),
            };
        if session.allows(&Command::NextDrill) {
            print::page(out, grid, &status::page(session).unwrap_or_default())?;
            session.send(Command::NextDrill);
            context.wait_until_idle();
            show(session, out)?;
        } else {
            report(context, number, problem, out)?;
        }
    }
    let end = status::message(session, "");
    Ok(writeln!(out, "\n{}\n{}", end.detail, end.title)?)
}

fn show(session: &Session, out: &mut impl Write) -> Result<()> {
    if session.drills().is_some_and(|run| !run.is_over) {
        writeln!(out, "\n{}", status::title(session))?;
        print::cells(out, session)?;
        writeln!(out, "{}", status::message(session, "").instructions)?;
    }
    Ok(())
}
