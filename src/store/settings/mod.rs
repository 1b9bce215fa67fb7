//! The player's preferences, in GSettings.

mod schema;
pub mod speed_play;

use std::collections::BTreeMap;

use flagstone_engine::counters::Counter;
use flagstone_engine::generate::Rule;
use flagstone_engine::play::Options;
use flagstone_engine::rules::{Setup, Shape};
use gtk::gio::{self, prelude::*};
use strum::VariantArray;

use super::error::{StoreError, SystemError};
use super::name::clean_name;

/// The keys behind [`options`].
pub const OPTION_KEYS: [&str; 6] =
    ["question-marks", "left-click-chord", "auto-flag", "minus-flags", "click-flags", "no-flags"];

/// Opens the settings. With no `backend`, they are the desktop's.
pub fn open(backend: Option<&gio::SettingsBackend>) -> Result<gio::Settings, StoreError> {
    open_from(gio::SettingsSchemaSource::default().as_ref(), backend)
}

/// As [`open`], given the schemas that are installed. If they lack ours, or have that of a release
/// whose keys differ, the embedded schema is used.
pub fn open_from(
    installed: Option<&gio::SettingsSchemaSource>,
    backend: Option<&gio::SettingsBackend>,
) -> Result<gio::Settings, StoreError> {
    let schema = match installed.and_then(schema::installed) {
        Some(schema) => schema,
        None => {
            schema::embedded().map_err(|error| StoreError::NoTemporaryFolder(SystemError(error)))?
        }
    };
    Ok(gio::Settings::new_full(&schema, backend, None))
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
    Options {
        question_marks,
        left_chord,
        auto_flag: auto_flag && !no_flags,
        minus_flags,
        click_flags: click_flags && !no_flags,
        ..Options::default()
    }
}

/// Whether cells and pages may move, unless the system forbids it.
pub fn wants_motion(settings: &gio::Settings) -> bool {
    settings.boolean("animations") && !speed_play::is_on(settings)
}

pub fn first_click(settings: &gio::Settings) -> Rule {
    settings.string("first-click").parse().unwrap_or_default()
}

type Ranges = BTreeMap<String, (u32, u32)>;

/// The 3BV that new boards of a kind must have.
pub fn bbbv_range(settings: &gio::Settings, setup: Setup) -> Option<(u32, u32)> {
    settings.get::<Ranges>("bbbv-ranges").remove(&setup.to_string())
}

pub fn set_bbbv_range(settings: &gio::Settings, setup: Setup, range: Option<(u32, u32)>) {
    let mut ranges: Ranges = settings.get("bbbv-ranges");
    match range {
        Some(range) => ranges.insert(setup.to_string(), range),
        None => ranges.remove(&setup.to_string()),
    };
    set(settings, "bbbv-ranges", ranges);
}

/// The counters that the player has picked, whether or not they are on.
pub fn counters(settings: &gio::Settings) -> Vec<Counter> {
    let names: Vec<String> = settings.get("counter-list");
    Counter::VARIANTS
        .iter()
        .copied()
        .filter(|&counter| names.iter().any(|name| name == <&str>::from(counter)))
        .collect()
}

pub fn pick_counter(settings: &gio::Settings, counter: Counter, picked: bool) {
    let mut names: Vec<String> = settings.get("counter-list");
    let name: &str = counter.into();
    names.retain(|other| other != name);
    if picked {
        names.push(name.to_owned());
    }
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
    settings.get::<Vec<String>>("custom-boards").into_iter().filter_map(|setup| setup.parse().ok())
}

/// The last custom board on a grid.
pub fn custom_board(settings: &gio::Settings, shape: Shape) -> Option<Setup> {
    custom_boards(settings).find(|setup| setup.grid().shape() == shape)
}

pub fn remember_custom_board(settings: &gio::Settings, setup: Setup) {
    let mut setups: Vec<String> = custom_boards(settings)
        .filter(|other| other.grid().shape() != setup.grid().shape())
        .map(|other| other.to_string())
        .collect();
    setups.push(setup.to_string());
    set(settings, "custom-boards", setups);
}

/// The name that the player has typed, which may be none. It goes into files and to rivals, so it
/// is never taken from the account.
pub fn player_name(settings: &gio::Settings) -> String {
    clean_name(&settings.string("player-name"))
}
