//! Another program as a player. It is asked as `solve --stream` is, and is told nothing of the mines.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use flagstone_engine::generate::Spare;
use flagstone_engine::play::series::{NotCovered, Orders};
use flagstone_engine::rules::{Cell, Position};
use serde::Deserialize;
use serde_json::json;

use crate::disk::Lines;
use crate::text::{gettext, gettext_f, printable};

/// How long a bot has to finish once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
struct Answer {
    safe: Option<Vec<Cell>>,
    best: Option<Cell>,
    error: Option<String>,
}

pub struct Bot {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
    rule: Spare,
}

impl Bot {
    /// The command is split as a shell would, but no shell runs it.
    pub fn start(command: &str, rule: Spare) -> Result<Self> {
        let words = gtk::glib::shell_parse_argv(command).context("--bot")?;
        let mut program = Command::new(&words[0]);
        let started =
            program.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| words[0].display().to_string())?;
        let answers = Lines::new(BufReader::new(process.stdout.take().expect("it is piped")));
        Ok(Self { process, answers, rule })
    }

    pub fn choose(&mut self, orders: &mut Orders, position: &Position) -> Result<Option<Cell>> {
        if let Some(cell) = orders.next(position) {
            return Ok(Some(cell));
        }
        let cells = match self.ask(position)? {
            Answer { error: Some(error), .. } => {
                bail!(gettext_f("the bot says: {error}", &[("error", &printable(&error))]))
            }
            Answer { safe: Some(safe), .. } if !safe.is_empty() => safe,
            Answer { best: Some(best), .. } => vec![best],
            _ => bail!(gettext("the bot’s answer has no “safe” cell and no “best” one")),
        };
        orders.take(position, cells).map_err(|NotCovered(cell)| {
            anyhow!(gettext_f(
                "the bot named cell {cell}, which is open or not on the board",
                &[("cell", &cell)]
            ))
        })
    }

    fn ask(&mut self, position: &Position) -> Result<Answer> {
        let question = json!({
            "grid": position.grid().shape(),
            "mines": position.mines(),
            "position": position.to_text(),
            "rule": self.rule,
        });
        let ended = || anyhow!(gettext("the bot ended without an answer"));
        let input = self.process.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{question}\n").as_bytes()).map_err(|_| ended())?;
        loop {
            let line = self.answers.read()?.ok_or_else(ended)??;
            if !line.trim().is_empty() {
                return serde_json::from_str(&line)
                    .with_context(|| gettext("the bot’s answer cannot be read"));
            }
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let began = Instant::now();
        while began.elapsed() < GRACE && matches!(self.process.try_wait(), Ok(None)) {
            std::thread::sleep(GRACE / 200);
        }
        // One that has ended already needs neither.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
