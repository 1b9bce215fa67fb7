//! A stand-in for Orca, which follows AT-SPI's events and tells what would be spoken.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};

use gtk::gio::DBusMessage;
use gtk::glib::variant::{ToVariant, Variant};

use crate::accessibility::Widgets;
use crate::bus::{self, Object};
use crate::desktop::{App, Desktop};
use crate::home::eventually;

/// How similar to the last change one must be for [`Orca::SkipsSimilar`] to skip it. Orca rounds.
const SKIPPED_SIMILARITY: f64 = 0.845;

enum Event {
    Announced(String),
    /// A widget's name or description has a new value.
    Changed(Object, Property, String),
    Focused(Object),
}

impl Event {
    /// Reads a message, unless it is of no interest to a screen reader.
    fn from_message(message: &DBusMessage) -> Option<Self> {
        let body = message.body()?;
        if body.n_children() < 4 {
            return None;
        }
        let text: Option<String> = body.child_value(3).get::<Variant>().and_then(|text| text.get());
        let object = Object::new(&message.sender()?, &message.path()?);
        match (message.member()?.as_str(), body.child_value(0).str()?) {
            ("Announcement", _) => Some(Self::Announced(text?)),
            ("PropertyChange", "accessible-name") => {
                Some(Self::Changed(object, Property::Name, text?))
            }
            ("PropertyChange", "accessible-description") => {
                Some(Self::Changed(object, Property::Description, text?))
            }
            ("StateChanged", "focused") if body.child_value(1).get() == Some(1) => {
                Some(Self::Focused(object))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Name,
    Description,
}

/// Releases of Orca differ in what they speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orca {
    /// This is Orca 43, in Debian 12.
    IgnoresAnnouncements,
    /// This is Orca 48, in Debian 13.
    SpeaksEverything,
    /// Later releases skip a change that is 85% the same as the last.
    SkipsSimilar,
}

/// The share of two texts that is in their longest common subsequence. It is at least as high as
/// the ratio of Python's `SequenceMatcher`, which Orca uses.
fn similarity(one: &str, other: &str) -> f64 {
    let other: Vec<char> = other.chars().collect();
    let mut common = vec![0; other.len() + 1];
    for letter in one.chars() {
        let before = common.clone();
        for (index, &other_letter) in other.iter().enumerate() {
            common[index + 1] = if letter == other_letter {
                before[index] + 1
            } else {
                before[index + 1].max(common[index])
            };
        }
    }
    f64::from(2 * common[other.len()]) / (one.chars().count() + other.len()) as f64
}

pub struct ScreenReader {
    pub widgets: Widgets,
    events: Receiver<Event>,
    focus: RefCell<Option<Object>>,
    orca: Orca,
    last_spoken: RefCell<HashMap<Property, String>>,
}

impl ScreenReader {
    /// Starts listening. It hears only games that are launched afterwards.
    pub fn new(desktop: &mut Desktop) -> Self {
        Self::like(Orca::SpeaksEverything, desktop)
    }

    pub fn like(orca: Orca, desktop: &mut Desktop) -> Self {
        let widgets = Widgets::new(desktop);
        let (sender, events) = mpsc::channel();
        widgets.connection.add_filter(move |_, message, _| {
            if let Some(event) = Event::from_message(message) {
                // This fails only once the test has ended.
                let _ = sender.send(event);
            }
            Some(message.clone())
        });
        bus::receive_signals(&widgets.connection);
        let name = "org.a11y.atspi.Registry";
        let registry = Object::new(name, "/org/a11y/atspi/registry");
        registry.call(&widgets.connection, name, "RegisterEvent", Some(("object:",).to_variant()));
        Self { widgets, events, focus: RefCell::default(), orca, last_spoken: RefCell::default() }
    }

    /// The next words that are spoken, if any are waiting.
    fn next_speech(&self) -> Option<String> {
        for event in self.events.try_iter() {
            if let Some(text) = self.speak(event)
                && !text.trim().is_empty()
            {
                return Some(text.trim().to_owned());
            }
        }
        None
    }

    /// The words for an event. Like Orca, it speaks a change only of the focused widget.
    fn speak(&self, event: Event) -> Option<String> {
        let mut last_spoken = self.last_spoken.borrow_mut();
        match event {
            Event::Announced(_) if self.orca == Orca::IgnoresAnnouncements => None,
            Event::Announced(text) => Some(text),
            Event::Changed(object, property, text) => {
                let last = last_spoken.entry(property).or_default();
                let is_skipped = self.orca == Orca::SkipsSimilar
                    && similarity(last, &text) >= SKIPPED_SIMILARITY;
                if is_skipped || *self.focus.borrow() != Some(object) {
                    return None;
                }
                last.clone_from(&text);
                Some(text)
            }
            Event::Focused(object) => {
                let name = self.widgets.name(&object);
                self.focus.replace(Some(object));
                *last_spoken = HashMap::from([(Property::Name, name.clone())]);
                Some(name)
            }
        }
    }

    /// The name of the focused widget, as braille and “Where am I” read it.
    pub fn where_am_i(&self) -> String {
        match &*self.focus.borrow() {
            Some(focus) => self.widgets.name(focus).trim().to_owned(),
            None => String::new(),
        }
    }

    /// All that is spoken, up to and including the first words that contain `part`.
    #[track_caller]
    pub fn hear_all_until(&self, part: &str) -> Vec<String> {
        let mut heard = Vec::new();
        eventually(&format!("speech with “{part}”"), || {
            while let Some(text) = self.next_speech() {
                let is_found = text.contains(part);
                heard.push(text);
                if is_found {
                    return Some(std::mem::take(&mut heard));
                }
            }
            None
        })
    }

    /// Waits for words that contain `part`, and forgets all before them.
    #[track_caller]
    pub fn hear(&self, part: &str) -> String {
        self.hear_all_until(part).pop().unwrap()
    }

    /// Takes in all that has happened so far, and drops its words.
    pub fn forget(&self) {
        while self.next_speech().is_some() {}
    }

    /// Presses a key, which must move the focus, and returns the widget that then has it.
    #[track_caller]
    pub fn move_focus(&self, app: &App, key: &str) -> Object {
        self.forget();
        let before = self.focus.borrow().clone();
        app.keys(key);
        eventually(&format!("{key} leaves “{}”", self.where_am_i()), || {
            self.forget();
            let focus = self.focus.borrow().clone();
            if focus == before { None } else { focus }
        })
    }

    /// Presses a key until the focused widget's name contains `part`.
    #[track_caller]
    pub fn walk_to(&self, app: &App, key: &str, part: &str) {
        let mut passed = Vec::new();
        loop {
            let focus = self.move_focus(app, key);
            if self.where_am_i().contains(part) {
                return;
            }
            assert!(!passed.contains(&focus), "{key} circles at “{}”", self.where_am_i());
            passed.push(focus);
        }
    }

    /// Presses a key until the focus has passed a name that contains `part`. It may go further.
    #[track_caller]
    pub fn walk_past(&self, app: &App, key: &str, part: &str) {
        self.forget();
        eventually(&format!("{key} reaches “{part}”"), || {
            app.keys(key);
            std::iter::from_fn(|| self.next_speech()).find(|text| text.contains(part))
        });
    }
}
