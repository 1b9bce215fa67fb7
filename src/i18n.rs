//! Translating messages and filling them in.

use std::ffi::CString;
use std::fmt::Display;

use flagstone_engine::play::steers_text;
use gtk::glib;

use crate::config::{GETTEXT_DOMAIN, LOCALE_DIR};

/// It must come before any other thread starts. If it fails, the game is in English.
pub fn init() {
    let [Ok(domain), Ok(folder)] = [GETTEXT_DOMAIN, LOCALE_DIR].map(CString::new) else { return };
    // SAFETY: each call copies its strings, and nothing else is using the locale yet.
    unsafe {
        libc::setlocale(libc::LC_ALL, c"".as_ptr());
        gettext_sys::bindtextdomain(domain.as_ptr(), folder.as_ptr());
        gettext_sys::bind_textdomain_codeset(domain.as_ptr(), c"UTF-8".as_ptr());
        gettext_sys::textdomain(domain.as_ptr());
    }
}

pub fn gettext(message: &str) -> String {
    glib::dgettext(Some(GETTEXT_DOMAIN), message).into()
}

/// Values for the `{named}` placeholders of a message.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

/// Translates a message and fills in its placeholders.
pub fn gettext_f(message: &str, values: Values) -> String {
    fill(&gettext(message), values)
}

/// [`gettext_f`] with plural forms; `{n}` is the count.
pub fn ngettext_f(one: &str, many: &str, n: usize, values: Values) -> String {
    let message = glib::dngettext(Some(GETTEXT_DOMAIN), one, many, n as _);
    fill(&message.replace("{n}", &n.to_string()), values)
}

/// One pass, so that braces in a value (a player's name, say) stay as they are.
fn fill(message: &str, values: Values) -> String {
    let mut pieces = message.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| {
            values.iter().find(|value| value.0 == name).map(|value| format!("{}{rest}", value.1))
        });
        text += &known.unwrap_or_else(|| format!("{{{piece}"));
    }
    text
}

/// Replaces the characters by which a user's text could steer a terminal, begin a new line, or
/// reorder the text around it.
pub fn printable(text: &str) -> String {
    text.replace(steers_text, "\u{fffd}")
}

/// A line of JSON with those characters escaped, so that it still says the same to a script.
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
