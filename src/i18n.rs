//! Translating messages and filling them in.

use std::fmt::Display;
use std::io;

use flagstone_engine::play::steers_text;
use gettextrs::LocaleCategory;
use gtk::glib;

use crate::config::{GETTEXT_DOMAIN, LOCALE_DIR};

/// Chooses the user's language. Call it before any other thread starts.
///
/// If the locale is not installed, or anything else fails, the game is in English.
pub fn init() {
    // SAFETY: the process has one thread, so nothing else is using the locale or the environment.
    unsafe { gettextrs::setlocale(LocaleCategory::LcAll, "") };
    if let Err(error) = bind_domain() {
        log::warn!("no translations: {error}");
    }
}

fn bind_domain() -> io::Result<()> {
    gettextrs::bindtextdomain(GETTEXT_DOMAIN, LOCALE_DIR)?;
    gettextrs::bind_textdomain_codeset(GETTEXT_DOMAIN, "UTF-8")?;
    gettextrs::textdomain(GETTEXT_DOMAIN)?;
    Ok(())
}

/// Translates a message.
///
/// GLib looks it up, as it does the texts in the `.ui` files. The look-ups of `gettextrs` would
/// panic on a NUL in the message, and on a damaged catalogue that is not UTF-8.
pub fn gettext(message: &str) -> String {
    glib::dgettext(Some(GETTEXT_DOMAIN), message).into()
}

/// Values for the `{named}` placeholders of a message.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

/// Translates a message and fills in its placeholders.
pub fn gettext_f(message: &str, values: Values) -> String {
    fill(&gettext(message), values)
}

/// Does what [`gettext_f`] does, with the plural form for a count. `{n}` stands for the count.
pub fn ngettext_f(one: &str, many: &str, n: usize, values: Values) -> String {
    let message = glib::dngettext(Some(GETTEXT_DOMAIN), one, many, n as _);
    fill(&message.replace("{n}", &n.to_string()), values)
}

/// Fills in a message's placeholders in one pass, so that braces in a value, such as a player's
/// name, stay as they are.
fn fill(message: &str, values: Values) -> String {
    let mut pieces = message.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once('}')
            && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
        {
            text.push_str(&value.to_string());
            text.push_str(rest);
        } else {
            text.push('{');
            text.push_str(piece);
        }
    }
    text
}

/// Replaces the characters by which a user's text could steer a terminal, begin a new line, or
/// reorder the text around it.
pub fn printable(text: &str) -> String {
    text.replace(steers_text, "\u{fffd}")
}

/// Escapes the characters that [`printable`] replaces in a line of JSON, which still says the same
/// to a script.
pub fn printable_json(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        if steers_text(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_never_filled_in_twice() {
        assert_eq!(fill("{a} and {b} {c}", &[("a", &"{b}"), ("b", &2)]), "{b} and 2 {c}");
    }
}
