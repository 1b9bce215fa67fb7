//! Another program as a player. It is asked as `solve --stream` is, and is told nothing of the mines.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use flagstone_engine::generate::Rule;
use flagstone_engine::play::{CellQueue, NotCovered};
use flagstone_engine::rules::{Cell, Position};
use serde::Deserialize;
use serde_json::json;

use crate::disk::LineReader;
use crate::present::{gettext, gettext_f, printable};
use crate::terminal::complain;

/// How long a bot has to finish once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

/// After so long without an answer, the user is told what is being waited for.
const QUIET: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct BotAnswer {
    safe: Option<Vec<Cell>>,
    best: Option<Cell>,
    error: Option<String>,
}

pub struct Bot {
    process: Child,
    /// A thread talks to the process, since reading and writing can both block for ever.
    /// Without this sender the thread ends, and the bot's input with it.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<BotAnswer>>,
    rule: Rule,
    timeout: Duration,
}

impl Bot {
    /// The command is split as a shell would, but no shell runs it. Each answer may take `timeout`.
    pub fn start(command: &str, rule: Rule, timeout: Duration) -> Result<Self> {
        let words = gtk::glib::shell_parse_argv(command).context("--bot")?;
        let mut process = Command::new(&words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| words[0].display().to_string())?;
        let mut input = process.stdin.take().expect("it is piped");
        let mut output =
            LineReader::new(BufReader::new(process.stdout.take().expect("it is piped")));
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        std::thread::spawn(move || {
            for question in asked {
                if answered.send(exchange(&mut input, &mut output, &question)).is_err() {
                    break;
                }
            }
        });
        Ok(Self { process, questions: Some(questions), answers, rule, timeout })
    }

    /// The next cell to open. The bot is asked only once its earlier `orders` are used up.
    pub fn choose(&mut self, orders: &mut CellQueue, position: &Position) -> Result<Option<Cell>> {
        if let Some(cell) = orders.next(position) {
            return Ok(Some(cell));
        }
        let cells = match self.ask(position)? {
            BotAnswer { error: Some(error), .. } => {
                bail!(gettext_f("the bot says: {error}", &[("error", &printable(&error))]))
            }
            BotAnswer { safe: Some(safe), .. } if !safe.is_empty() => safe,
            BotAnswer { best: Some(best), .. } => vec![best],
            _ => bail!(gettext("the bot’s answer has no “safe” cell and no “best” one")),
        };
        orders.take(position, cells).map_err(|NotCovered(cell)| {
            anyhow!(gettext_f(
                "the bot named cell {cell}, which is open or not on the board",
                &[("cell", &cell)]
            ))
        })
    }

    fn ask(&mut self, position: &Position) -> Result<BotAnswer> {
        let question = json!({
            "grid": position.grid().shape(),
            "mines": position.assumed_mines(),
            "position": position.to_text(),
            "rule": self.rule,
        });
        let questions = self.questions.as_ref().expect("it is taken only when the bot is dropped");
        questions.send(format!("{question}\n"))?;
        let mut answer = self.answers.recv_timeout(self.timeout.min(QUIET));
        if matches!(answer, Err(RecvTimeoutError::Timeout)) && self.timeout > QUIET {
            // A copy of the bot runs on each core, and one line is enough for them all.
            static NOTE: Once = Once::new();
            NOTE.call_once(|| complain(&gettext("still waiting for the bot’s answer…")));
            answer = self.answers.recv_timeout(self.timeout - QUIET);
        }
        let Ok(answer) = answer else {
            bail!(gettext_f(
                "the bot gave no answer in {seconds} s: it must end each with a newline and flush it, or be given a longer --bot-timeout",
                &[("seconds", &self.timeout.as_secs())]
            ));
        };
        answer
    }

    fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }
}

/// Sends one line, and reads the next that is not empty.
fn exchange(
    input: &mut ChildStdin,
    output: &mut LineReader<BufReader<ChildStdout>>,
    question: &str,
) -> Result<BotAnswer> {
    let ended = || anyhow!(gettext("the bot ended without an answer"));
    input.write_all(question.as_bytes()).map_err(|_| ended())?;
    loop {
        let line = output.read()?.ok_or_else(ended)??;
        if !line.trim().is_empty() {
            return serde_json::from_str(&line)
                .with_context(|| gettext("the bot’s answer cannot be read"));
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.questions = None;
        let began = Instant::now();
        while began.elapsed() < GRACE && self.is_running() {
            std::thread::sleep(GRACE / 200);
        }
        if self.is_running() {
            kill_with_children(self.process.id());
            let _ = self.process.wait();
        }
    }
}

/// A bot is often a script around the program that hangs. It gets no process group of its own,
/// which would keep Ctrl+C from it, so its children are looked up.
fn kill_with_children(process: u32) {
    let children = std::fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    // SAFETY: `kill` takes only numbers.
    unsafe { libc::kill(process as libc::pid_t, libc::SIGKILL) };
    for child in children.unwrap_or_default().split_whitespace().flat_map(str::parse) {
        kill_with_children(child);
    }
}
