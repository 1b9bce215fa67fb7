//! The lines of standard input, as they come.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use anyhow::Result;

use super::line::{self, TypedLine};
use crate::disk::{DiskError, LineReader};
use crate::present::gettext_f;
use crate::terminal::complain;
use crate::terminal::context::{Context, listen};

/// What standard input has for the game just now.
pub enum Polled {
    /// No line has come yet.
    Nothing,
    /// The input has ended.
    End,
    /// A line has come. If it makes no sense, the error says why.
    Line(Result<TypedLine>),
}

/// Standard input, read on a thread so that the clock, the saves and a race go on meanwhile.
pub struct TypedLines<'a> {
    context: &'a Context,
    receiver: Receiver<io::Result<Option<Result<String, DiskError>>>>,
    /// How many lines have been read.
    count: u64,
}

impl<'a> TypedLines<'a> {
    pub fn new(context: &'a Context) -> Self {
        let mut reader = LineReader::new(io::BufReader::new(io::stdin()));
        Self { context, receiver: listen(move || reader.read()), count: 0 }
    }

    /// Takes the next line, without waiting for one.
    pub fn poll(&mut self) -> io::Result<Polled> {
        let Ok(read) = self.receiver.try_recv() else { return Ok(Polled::Nothing) };
        let Some(text) = read? else { return Ok(Polled::End) };
        self.count += 1;
        let grid = self.context.session.game().setup().grid();
        Ok(Polled::Line(match text {
            Ok(text) => line::parse(grid, &text),
            Err(error) => Err(error.into()),
        }))
    }

    /// Says why the latest line did nothing, if there is a reason. A script gets its number too.
    pub fn report(&self, problem: Option<String>, out: &mut impl Write) -> io::Result<()> {
        let Some(mut problem) = problem else { return Ok(()) };
        if self.context.is_piped {
            problem = gettext_f(
                "line {line}: {problem}",
                &[("line", &self.count), ("problem", &problem)],
            );
        }
        out.flush()?;
        complain(&problem);
        Ok(())
    }
}
