//! What happened lately, for a bug report. It holds commands and game ids, and no names or mines.
//!
//! The About dialog shows it. With `FLAGSTONE_LOG` set, it also goes to standard error.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use log::{LevelFilter, Log, Metadata, Record};

const MAX_LINES: usize = 200;

static RECENT: Recent = Recent(Mutex::new(VecDeque::new()));

struct Recent(Mutex<VecDeque<String>>);

pub fn init() {
    if log::set_logger(&RECENT).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// The latest lines, from the oldest of them.
pub fn recent() -> String {
    RECENT.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
}

impl Log for Recent {
    /// Only this program's own lines are kept, since libraries log addresses and names.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("flagstone")
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let time = jiff::Timestamp::now().strftime("%T%.3f");
        let message = crate::i18n::printable(&record.args().to_string());
        let line = format!("{time} {} {message}\n", record.level());
        if std::env::var_os("FLAGSTONE_LOG").is_some() {
            let _ = std::io::stderr().write_all(line.as_bytes());
        }
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    fn flush(&self) {}
}
