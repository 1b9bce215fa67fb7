//! Games as JSON lines and as CSV, with the same fields.

use std::borrow::Cow;
use std::io::{self, Write};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::store::{Entry, Outcome};

/// The first field, by which `import` knows an export.
pub(in crate::store) const CSV_START: &str = "started,";

/// A field's name, and how to get its value.
type Field = (&'static str, fn(&Entry) -> Value);

const FIELDS: &[Field] = &[
    ("started", |game| date(game.started)),
    ("ended", |game| date(game.ended)),
    ("category", |game| json!(game.setup)),
    ("grid", |game| game.setup.grid().shape().to_string().into()),
    ("width", |game| game.setup.grid().width().into()),
    ("height", |game| game.setup.grid().height().into()),
    ("layers", |game| game.setup.grid().layers().into()),
    ("mines", |game| game.setup.mines().into()),
    ("outcome", |game| <&str>::from(game.outcome).into()),
    ("won", |game| (game.outcome == Outcome::Won).into()),
    ("seconds", |game| (f64::from(game.figures.ms) / 1000.0).into()),
    ("bbbv", |game| game.figures.bbbv.into()),
    ("bbbv_solved", |game| game.figures.bbbv_solved.into()),
    ("bbbv_per_second", |game| rounded(game.figures.bbbv_per_second())),
    ("efficiency", |game| rounded(game.figures.efficiency())),
    ("openings", |game| game.figures.openings.into()),
    ("clicks", |game| game.figures.clicks.total().into()),
    ("left", |game| game.figures.clicks.left.into()),
    ("right", |game| game.figures.clicks.right.into()),
    ("double", |game| game.figures.clicks.double.into()),
    ("guesses", |game| game.guesses.into()),
    ("cause", |game| game.cause.map(<&str>::from).into()),
    ("practice", |game| game.practice.into()),
    ("imported", |game| game.is_imported().into()),
    ("ranked", |game| game.ranked.into()),
    ("name", |game| game.name.as_str().into()),
    ("game", |game| json!(game.id)),
    ("known_board", |game| game.known_board.into()),
    ("assisted", |game| game.assisted.into()),
    ("restart", |game| game.is_restart().into()),
    ("rule", |game| if game.marks.classic { "classic" } else { "opening" }.into()),
    ("no_flags", |game| game.marks.no_flags.into()),
    ("client", |game| game.client.to_string().into()),
];

/// A date as JSON gives it: to the second, in UTC.
pub fn date(unix_ms: i64) -> Value {
    json!(Timestamp::from_second(unix_ms.div_euclid(1000)).ok())
}

fn rounded(figure: Option<f64>) -> Value {
    figure.map(|figure| (figure * 1000.0).round() / 1000.0).into()
}

pub fn json<'a>(
    games: impl IntoIterator<Item = &'a Entry>,
    out: &mut impl Write,
) -> io::Result<()> {
    for game in games {
        let fields = FIELDS.iter().map(|(name, value)| (name, value(game)));
        serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut *out), fields)?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn csv<'a>(games: impl IntoIterator<Item = &'a Entry>, out: &mut impl Write) -> io::Result<()> {
    // The library's own conversion would hide a closed pipe.
    let cause = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => unreachable!("rows of equal length are always valid: {other:?}"),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(FIELDS.iter().map(|field| field.0)).map_err(cause)?;
    for game in games {
        let cells = FIELDS.iter().map(|(_, value)| match value(game) {
            Value::Null => String::new(),
            Value::String(text) => inert(&crate::i18n::printable(&text)).into_owned(),
            other => other.to_string(),
        });
        writer.write_record(cells).map_err(cause)?;
    }
    writer.flush()
}

/// Keeps a spreadsheet from running text as a formula. One that is set to split at semicolons
/// may start a cell after any of them, whatever the quotes say.
fn inert(text: &str) -> Cow<'_, str> {
    let runs = |cell: &str| cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    if !text.split(';').any(runs) {
        return text.into();
    }
    let cells = text.split(';').map(|cell| format!("{}{cell}", if runs(cell) { "'" } else { "" }));
    cells.collect::<Vec<_>>().join(";").into()
}
