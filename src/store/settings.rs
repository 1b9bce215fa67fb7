//! GSettings, through the schema that the binary embeds, so that none has to be installed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, io};

use anyhow::{Context, Result};
use flagstone_engine::counters::Counter;
use flagstone_engine::generate::Rule;
use flagstone_engine::play::Options;
use flagstone_engine::rules::{Setup, Shape};
use gtk::gio::{self, prelude::*};
use strum::VariantArray;

use crate::config::APP_ID;
use crate::i18n::gettext;

const SCHEMAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));

/// The keys behind [`options`].
pub const OPTION_KEYS: [&str; 6] =
    ["question-marks", "left-click-chord", "auto-flag", "minus-flags", "click-flags", "no-flags"];

/// With no `backend`, the desktop's.
pub fn open(backend: Option<&gio::SettingsBackend>) -> Result<gio::Settings> {
    // GLib loads schemas only from a folder. One in memory comes first: it works on a full disk.
    let source = schemas_in("/dev/shm".into())
        .or_else(|_| schemas_in(env::temp_dir()))
        .with_context(|| gettext("cannot write to the temporary folder"))?;
    let schema =
        source.lookup(APP_ID, false).expect("the embedded schema has the application's id");
    Ok(gio::Settings::new_full(&schema, backend, None))
}

fn schemas_in(parent: PathBuf) -> io::Result<gio::SettingsSchemaSource> {
    let folder = tempfile::tempdir_in(parent)?;
    fs::write(folder.path().join("gschemas.compiled"), SCHEMAS)?;
    gio::SettingsSchemaSource::from_directory(folder.path(), None, true).map_err(io::Error::other)
}

/// Writes a key. One that an administrator has locked keeps its value.
pub fn set(settings: &gio::Settings, key: &str, value: impl ToVariant) {
    let value = value.to_variant();
    if settings.is_writable(key) && settings.value(key) != value {
        let _ = settings.set_value(key, &value);
    }
}

pub fn options(settings: &gio::Settings) -> Options {
    let [question_marks, left_chord, auto_flag, minus_flags, click_flags, no_flags] =
        OPTION_KEYS.map(|key| settings.boolean(key));
    let [auto_flag, click_flags] = [auto_flag, click_flags].map(|aid| aid && !no_flags);
    Options {
        question_marks,
        left_chord,
        auto_flag,
        minus_flags,
        click_flags,
        ..Options::default()
    }
}

pub fn first_click(settings: &gio::Settings) -> Rule {
    settings.string("first-click").parse().unwrap_or_default()
}

type Ranges = BTreeMap<String, (u32, u32)>;

/// The 3BV that new boards of a kind must have.
pub fn bbbv_range(settings: &gio::Settings, board: Setup) -> Option<(u32, u32)> {
    settings.get::<Ranges>("bbbv-ranges").remove(&board.to_string())
}

pub fn set_bbbv_range(settings: &gio::Settings, board: Setup, range: Option<(u32, u32)>) {
    let mut ranges: Ranges = settings.get("bbbv-ranges");
    ranges.remove(&board.to_string());
    ranges.extend(range.map(|range| (board.to_string(), range)));
    set(settings, "bbbv-ranges", ranges);
}

/// The counters that the player has picked, whether or not they are on.
pub fn counters(settings: &gio::Settings) -> Vec<Counter> {
    let names: Vec<String> = settings.get("counter-list");
    Counter::VARIANTS
        .iter()
        .copied()
        .filter(|&it| names.iter().any(|name| name == <&str>::from(it)))
        .collect()
}

pub fn pick_counter(settings: &gio::Settings, counter: Counter, picked: bool) {
    let (mut names, name): (Vec<String>, &str) = (settings.get("counter-list"), counter.into());
    names.retain(|other| other != name);
    names.extend(picked.then(|| name.to_owned()));
    set(settings, "counter-list", names);
}

/// The names under which imported replays are the player's own.
pub fn own_names(settings: &gio::Settings) -> Vec<String> {
    settings.get("own-names")
}

/// The board of the last game played.
pub fn last_board(settings: &gio::Settings) -> Setup {
    settings.string("board").parse().unwrap_or_default()
}

/// The board that was played before the Evil level.
pub fn board_before_evil(settings: &gio::Settings) -> Setup {
    settings.string("board-before-evil").parse().unwrap_or_default()
}

fn custom_boards(settings: &gio::Settings) -> impl Iterator<Item = Setup> + use<> {
    settings.get::<Vec<String>>("custom-boards").into_iter().filter_map(|board| board.parse().ok())
}

/// The last custom board on a grid.
pub fn custom_board(settings: &gio::Settings, shape: Shape) -> Option<Setup> {
    custom_boards(settings).find(|board| board.grid().shape() == shape)
}

pub fn remember_custom_board(settings: &gio::Settings, board: Setup) {
    let others =
        custom_boards(settings).filter(|other| other.grid().shape() != board.grid().shape());
    set(settings, "custom-boards", Vec::from_iter(others.chain([board]).map(|it| it.to_string())));
}

/// The name that the player has typed, which may be none. It goes into files and to rivals, so it
/// is never taken from the account.
pub fn player_name(settings: &gio::Settings) -> String {
    crate::store::history::entry::clean_name(&settings.string("player-name"))
}

/// The name that rivals see.
pub fn race_name(settings: &gio::Settings) -> String {
    Some(player_name(settings)).filter(|name| !name.is_empty()).unwrap_or_else(|| gettext("Player"))
}
