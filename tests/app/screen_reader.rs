//! A screen reader's end of AT-SPI: the tree of widgets, and what there is to be spoken.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};

use gtk::gio::{self, DBusConnection};
use gtk::glib::variant::{ObjectPath, ToVariant, Variant};

use crate::desktop::{App, Desktop, connect};
use crate::home::eventually;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

/// A bus name and an object path.
type Node = (String, String);

struct Bus(DBusConnection);

impl Bus {
    fn accessibility(desktop: &Desktop) -> Self {
        let launcher = ("org.a11y.Bus".to_owned(), "/org/a11y/bus".to_owned());
        let address =
            Self(desktop.session_bus()).call(&launcher, "org.a11y.Bus", "GetAddress", None);
        Self(connect(address.unwrap().str().unwrap()))
    }

    fn call(
        &self,
        node: &Node,
        interface: &str,
        method: &str,
        arguments: Option<Variant>,
    ) -> Option<Variant> {
        let (flags, cancel) = (gio::DBusCallFlags::NONE, gio::Cancellable::NONE);
        let reply = self.0.call_sync(
            Some(&node.0),
            &node.1,
            interface,
            method,
            arguments.as_ref(),
            None,
            flags,
            -1,
            cancel,
        );
        reply.ok()?.try_child_value(0)
    }

    fn name(&self, node: &Node) -> String {
        let arguments = Some((ACCESSIBLE, "Name").to_variant());
        let name = self.call(node, "org.freedesktop.DBus.Properties", "Get", arguments);
        name.and_then(|name| name.as_variant()?.get()).unwrap_or_default()
    }

    fn role(&self, node: &Node) -> Option<String> {
        self.call(node, ACCESSIBLE, "GetRoleName", None)?.get()
    }

    /// What lies on a page that is not shown has no width.
    fn is_on_show(&self, node: &Node) -> bool {
        let extents =
            self.call(node, "org.a11y.atspi.Component", "GetExtents", Some((1_u32,).to_variant()));
        extents
            .and_then(|it| it.get())
            .is_some_and(|(_, _, width, _): (i32, i32, i32, i32)| width > 0)
    }

    /// Every node, with its role.
    fn tree(&self) -> Vec<(Node, String)> {
        let root = ("org.a11y.atspi.Registry".into(), "/org/a11y/atspi/accessible/root".into());
        let (mut pending, mut found) = (vec![root], Vec::new());
        while let Some(node) = pending.pop() {
            let children = self.call(&node, ACCESSIBLE, "GetChildren", None);
            let children: Vec<(String, ObjectPath)> =
                children.and_then(|all| all.get()).unwrap_or_default();
            pending.extend(children.into_iter().map(|(bus, path)| (bus, path.as_str().to_owned())));
            let role = self.role(&node);
            found.push((node, role.unwrap_or_default()));
        }
        found
    }
}

enum Event {
    Announced(String),
    /// A new value of the name or the description.
    Changed(Node, Property, String),
    Focused(Node),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Name,
    Description,
}

/// Releases of Orca differ in what they speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orca {
    /// As 43, in Debian 12.
    IgnoresAnnouncements,
    /// As 48, in Debian 13.
    SpeaksEverything,
    /// As later ones, which skip a change that is 85% the same as the last.
    SkipsSimilar,
}

/// At least as high as the ratio of Python's `SequenceMatcher`, which Orca uses.
fn similarity(one: &str, other: &str) -> f64 {
    let other: Vec<char> = other.chars().collect();
    let mut common = vec![0; other.len() + 1];
    for letter in one.chars() {
        let before = common.clone();
        for (at, &theirs) in other.iter().enumerate() {
            common[at + 1] =
                if letter == theirs { before[at] + 1 } else { before[at + 1].max(common[at]) };
        }
    }
    f64::from(2 * common[other.len()]) / (one.chars().count() + other.len()) as f64
}

pub struct Ear {
    bus: Bus,
    events: Receiver<Event>,
    focus: RefCell<Option<Node>>,
    orca: Orca,
    last_spoken: RefCell<HashMap<Property, String>>,
}

impl Ear {
    /// Before the game is launched.
    pub fn new(desktop: &mut Desktop) -> Self {
        Self::of(Orca::SpeaksEverything, desktop)
    }

    pub fn of(orca: Orca, desktop: &mut Desktop) -> Self {
        let (bus, (sender, events)) = (Bus::accessibility(desktop), mpsc::channel());
        desktop.environment.push(("GTK_A11Y", "atspi".into()));
        bus.0.add_filter(move |_, message, _| {
            let event = || {
                let body = message.body().filter(|body| body.n_children() > 3)?;
                let text = || body.child_value(3).get::<Variant>()?.get();
                let node = (message.sender()?.into(), message.path()?.into());
                match (&*message.member()?, body.child_value(0).str()?) {
                    ("Announcement", _) => Some(Event::Announced(text()?)),
                    ("PropertyChange", "accessible-name") => {
                        Some(Event::Changed(node, Property::Name, text()?))
                    }
                    ("PropertyChange", "accessible-description") => {
                        Some(Event::Changed(node, Property::Description, text()?))
                    }
                    ("StateChanged", "focused") => {
                        (body.child_value(1).get() == Some(1)).then_some(Event::Focused(node))
                    }
                    _ => None,
                }
            };
            event().map(|event| sender.send(event));
            Some(message.clone())
        });
        let ask = |name: &str, path: &str, method, argument: &str| {
            bus.call(&(name.into(), path.into()), name, method, Some((argument,).to_variant()))
        };
        ask("org.freedesktop.DBus", "/org/freedesktop/DBus", "AddMatch", "type='signal'");
        ask("org.a11y.atspi.Registry", "/org/a11y/atspi/registry", "RegisterEvent", "object:");
        Self { bus, events, focus: RefCell::default(), orca, last_spoken: RefCell::default() }
    }

    fn speech(&self) -> impl Iterator<Item = String> {
        let spoken = self.events.try_iter().filter_map(|event| self.speak(event));
        spoken.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// As Orca does, it speaks a change only if it is one of the focus.
    fn speak(&self, event: Event) -> Option<String> {
        let mut last = self.last_spoken.borrow_mut();
        match event {
            Event::Announced(_) if self.orca == Orca::IgnoresAnnouncements => None,
            Event::Announced(text) => Some(text),
            Event::Changed(node, property, text) => {
                let last = last.entry(property).or_default();
                let is_skipped =
                    self.orca == Orca::SkipsSimilar && similarity(last, &text) >= 0.845;
                if is_skipped || *self.focus.borrow() != Some(node) {
                    return None;
                }
                last.clone_from(&text);
                Some(text)
            }
            Event::Focused(node) => {
                let name = self.bus.name(self.focus.borrow_mut().insert(node));
                *last = HashMap::from([(Property::Name, name.clone())]);
                Some(name)
            }
        }
    }

    /// The name of the focus, as braille and “Where am I” read it.
    pub fn where_am_i(&self) -> String {
        let name = self.focus.borrow().as_ref().map(|focus| self.bus.name(focus));
        name.unwrap_or_default().trim().to_owned()
    }

    /// All that is spoken up to and including words that have this in them.
    #[track_caller]
    pub fn hear_all_until(&self, part: &str) -> Vec<String> {
        let mut heard = Vec::new();
        eventually(&format!("speech with “{part}”"), || {
            self.speech().find(|text| {
                heard.push(text.clone());
                text.contains(part)
            })
        });
        heard
    }

    /// Presses a key, which must move the focus.
    #[track_caller]
    fn step(&self, app: &App, key: &str) -> Node {
        self.forget();
        let before = self.focus.borrow().clone();
        app.keys(key);
        eventually(&format!("{key} leaves “{}”", self.where_am_i()), || {
            self.forget();
            self.focus.borrow().clone().filter(|focus| Some(focus) != before.as_ref())
        })
    }

    /// Presses a key until the focus has this in its name.
    #[track_caller]
    pub fn walk_to(&self, app: &App, key: &str, part: &str) {
        let mut passed = Vec::new();
        loop {
            let focus = self.step(app, key);
            if self.where_am_i().contains(part) {
                return;
            }
            assert!(!passed.contains(&focus), "{key} circles at “{}”", self.where_am_i());
            passed.push(focus);
        }
    }

    /// Presses a key until the focus has passed something with this in its name. It may go further.
    #[track_caller]
    pub fn walk_past(&self, app: &App, key: &str, part: &str) {
        self.forget();
        eventually(&format!("{key} reaches “{part}”"), || {
            app.keys(key);
            self.speech().find(|text| text.contains(part))
        });
    }

    /// Waits for words that have this in them, and forgets all before.
    #[track_caller]
    pub fn hear(&self, part: &str) -> String {
        self.hear_all_until(part).pop().unwrap()
    }

    pub fn forget(&self) {
        self.speech().for_each(drop);
    }

    #[track_caller]
    pub fn expect_named_buttons(&self) {
        let names = eventually("some buttons", || {
            let buttons = self
                .bus
                .tree()
                .into_iter()
                .filter(|node| node.1.ends_with("button") && self.bus.is_on_show(&node.0));
            Some(Vec::from_iter(buttons.map(|node| self.bus.name(&node.0))))
                .filter(|names| names.len() > 4)
        });
        // GTK 4.8 falls back on the name of the widget's type.
        assert!(!names.iter().any(|name| name.is_empty() || name.starts_with("Gtk")), "{names:?}");
    }
}
