//! Names and paths fixed at build time. The defaults let plain `cargo` builds work.

pub const APP_ID: &str = "org.flagstone.Flagstone";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const GETTEXT_DOMAIN: &str = "flagstone";

/// Where the translations are installed. Meson sets it from its prefix.
pub const LOCALE_DIR: &str = match option_env!("FLAGSTONE_LOCALE_DIR") {
    Some(path) => path,
    None => "/usr/share/locale",
};
