//! Translating messages and filling them in.

use std::fmt::Display;

pub use gettextrs::gettext;
use gettextrs::{LocaleCategory, bind_textdomain_codeset, bindtextdomain, setlocale, textdomain};

use crate::config::{GETTEXT_DOMAIN, LOCALE_DIR};

pub fn init() {
    setlocale(LocaleCategory::LcAll, "");
    // If any of these fails the game is in English, which is no reason to stop.
    let _ = bindtextdomain(GETTEXT_DOMAIN, LOCALE_DIR);
    let _ = bind_textdomain_codeset(GETTEXT_DOMAIN, "UTF-8");
    let _ = textdomain(GETTEXT_DOMAIN);
}

/// Values for the `{named}` placeholders of a message.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

/// Translates a message and fills in its placeholders.
pub fn gettext_f(message: &str, values: Values) -> String {
    fill(&gettext(message), values)
}

/// [`gettext_f`] with plural forms; `{n}` is the count.
pub fn ngettext_f(one: &str, many: &str, n: usize, values: Values) -> String {
    let message = gettextrs::ngettext(one, many, n.try_into().unwrap_or(u32::MAX));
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

/// Replaces control characters, so that a user's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_never_filled_in_twice() {
        assert_eq!(fill("{a} and {b} {c}", &[("a", &"{b}"), ("b", &2)]), "{b} and 2 {c}");
    }
}
