//! What the player is told when storage fails. Play always goes on.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::i18n::{gettext, gettext_f};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// A saved game could not be read, and now has this name.
    DamagedSave(PathBuf),
    NewerSave,
    NotSaved(String),
    /// A game could not be added to the history.
    NotArchived(String),
    /// The database could not be read, and now has this name.
    DamagedHistory(PathBuf),
    History(String),
    /// A game that was to be deleted is the first attempt at a challenge that is still open.
    DailyKept,
    /// Work in the background has panicked, with this message.
    Bug(String),
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::DamagedSave(path) => gettext_f(
                "A damaged saved game was set aside as {file}",
                &[("file", &path.display())],
            ),
            Self::NewerSave => gettext("A saved game needs a newer release of Flagstone"),
            Self::NotSaved(cause) => {
                gettext_f("The game could not be saved: {cause}", &[("cause", cause)])
            }
            Self::NotArchived(cause) => gettext_f(
                "The game could not be added to the history: {cause}",
                &[("cause", cause)],
            ),
            Self::DamagedHistory(path) => gettext_f(
                "The history was damaged, and has been set aside as {file}. Import that file to recover the games that can still be read.",
                &[("file", &path.display())],
            ),
            Self::DailyKept => gettext("Today’s daily challenge can be deleted from tomorrow"),
            Self::Bug(cause) => gettext_f(
                "Flagstone has met a bug, and one task failed: {cause}",
                &[("cause", cause)],
            ),
            Self::History(cause) => {
                gettext_f("The history is not available: {cause}", &[("cause", cause)])
            }
        })
    }
}

/// Renames a damaged file to a name that nothing else has, and returns that.
pub fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let named = |n| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{n}"));
        PathBuf::from(name)
    };
    let aside = (1..).map(named).find(|name| !name.exists()).expect("the numbers never end");
    std::fs::rename(path, &aside).map(|()| aside)
}
