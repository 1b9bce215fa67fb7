//! The game's widgets, found by their accessible names over AT-SPI.

use gtk::gio::DBusConnection;
use gtk::glib::variant::{ObjectPath, ToVariant, Variant};

use crate::bus::{self, Object};
use crate::desktop::{App, Desktop};
use crate::home::{eventually, once_steady};
use crate::screen::{Point, Rect};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const VALUE: &str = "org.a11y.atspi.Value";

/// AT-SPI's code for coordinates within a window. GTK gives none on the screen.
const WINDOW_COORDINATES: u32 = 1;

/// The widest frame, in pixels, that GTK draws around a window where there is no compositor.
const MAX_FRAME: i32 = 5;

/// A widget in the tree, with the way to it.
struct Node {
    object: Object,
    /// These run from the root down to its parent.
    ancestors: Vec<Object>,
}

/// Something that a player can press, set or read a value from.
#[derive(Debug, PartialEq)]
pub struct Control {
    pub role: String,
    pub name: String,
    /// Whether it is of a kind that has a value, and tells none.
    pub lacks_value: bool,
}

/// A connection to a desktop's accessibility bus.
pub struct Widgets {
    pub connection: DBusConnection,
}

impl Widgets {
    /// Turns accessibility on for every game that is launched afterwards.
    pub fn new(desktop: &mut Desktop) -> Self {
        desktop.set_env("GTK_A11Y", "atspi");
        let launcher = Object::new("org.a11y.Bus", "/org/a11y/bus");
        let address = launcher.call(&desktop.session_bus(), "org.a11y.Bus", "GetAddress", None);
        Self { connection: bus::connect(address.unwrap().str().unwrap()) }
    }

    /// Waits until a widget whose name begins with `name` is shown, and returns its place on the
    /// screen. The current GTK leaves paddings out, so the place may be off by a few pixels.
    #[track_caller]
    pub fn expect(&self, app: &App, name: &str) -> Rect {
        self.expect_matching(app, name, |object| self.name(object).starts_with(name))
    }

    /// As [`Self::expect`], for a name that widgets of several roles have.
    #[track_caller]
    pub fn expect_with_role(&self, app: &App, role: &str, name: &str) -> Rect {
        self.expect_matching(app, name, |object| {
            self.role(object) == role && self.name(object).starts_with(name)
        })
    }

    /// Waits until the main menu is shown. GTK 4.8 gives it no name.
    #[track_caller]
    pub fn expect_main_menu(&self, app: &App) {
        self.expect_matching(app, "the main menu", |object| self.role(object) == "menu");
    }

    /// Waits for a widget as [`Self::expect`] does, and clicks its middle with the real pointer.
    #[track_caller]
    pub fn click(&self, app: &App, name: &str) {
        let Point { x, y } = self.expect(app, name).centre();
        app.input(&format!("mousemove {x} {y} click 1"));
    }

    /// Whether a widget with this name is laid out at the moment.
    pub fn has(&self, name: &str) -> bool {
        let mut objects = self.tree().into_iter().map(|node| node.object);
        objects.any(|object| self.name(&object) == name && self.extents(&object).is_some())
    }

    /// Every control that is shown.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = Vec::new();
        for Node { object, .. } in self.tree() {
            let role = self.role(&object);
            let lacks_value = match role.as_str() {
                "slider" | "spin button" | "progress bar" => {
                    self.property(&object, VALUE, "CurrentValue").is_none()
                }
                // GTK gives a list's choice no property of its own.
                "combo box" => self.text(&object, "Description").is_empty(),
                "checkbox" | "radio" | "switch" | "tab" | "text box" | "grid" => false,
                role if role.ends_with("button") || role.starts_with("menu item") => false,
                _ => continue,
            };
            if self.extents(&object).is_some() {
                controls.push(Control { name: self.name(&object), role, lacks_value });
            }
        }
        controls
    }

    /// A widget's name, which is empty if the widget has gone.
    pub fn name(&self, object: &Object) -> String {
        self.text(object, "Name")
    }

    fn text(&self, object: &Object, property: &str) -> String {
        self.property(object, ACCESSIBLE, property).and_then(|text| text.get()).unwrap_or_default()
    }

    fn property(&self, object: &Object, interface: &str, name: &str) -> Option<Variant> {
        let arguments = Some((interface, name).to_variant());
        let properties = "org.freedesktop.DBus.Properties";
        object.call(&self.connection, properties, "Get", arguments)?.as_variant()
    }

    #[track_caller]
    fn expect_matching(&self, app: &App, what: &str, matches: impl Fn(&Object) -> bool) -> Rect {
        eventually(what, || {
            for node in self.tree() {
                if !matches(&node.object) {
                    continue;
                }
                // A window may still be on its way to its place.
                if let Some(place) = once_steady(|| self.place(app, &node)) {
                    return Some(place);
                }
            }
            None
        })
    }

    /// Where a widget is on the screen, if it is there at all.
    ///
    /// A menu has an X window of its own, but AT-SPI does not say where. So the widget is measured
    /// from the nearest widget around it that fills one of the game's X windows.
    fn place(&self, app: &App, node: &Node) -> Option<Rect> {
        let extents = self.extents(&node.object)?;
        let windows = app.window_places();
        // The first two are the desktop and the application, which have no extents.
        for object in node.ancestors.iter().skip(2).chain([&node.object]).rev() {
            let Some(outer) = self.extents(object) else { continue };
            for window in &windows {
                let frame = (window.width - outer.width) / 2;
                if (0..=MAX_FRAME).contains(&frame) && window.height - outer.height == 2 * frame {
                    let x = window.x + frame + extents.x - outer.x;
                    let y = window.y + frame + extents.y - outer.y;
                    return Some(Rect { x, y, ..extents });
                }
            }
        }
        None
    }

    /// A widget's place in its window. One that is not laid out, as on a hidden page, has none.
    fn extents(&self, object: &Object) -> Option<Rect> {
        let arguments = Some((WINDOW_COORDINATES,).to_variant());
        let reply =
            object.call(&self.connection, "org.a11y.atspi.Component", "GetExtents", arguments)?;
        let (x, y, width, height) = reply.get()?;
        if width > 0 { Some(Rect { x, y, width, height }) } else { None }
    }

    fn ask(&self, object: &Object, method: &str) -> Option<Variant> {
        object.call(&self.connection, ACCESSIBLE, method, None)
    }

    fn role(&self, object: &Object) -> String {
        self.ask(object, "GetRoleName").and_then(|role| role.get()).unwrap_or_default()
    }

    fn children(&self, object: &Object) -> Vec<Object> {
        let children: Vec<(String, ObjectPath)> =
            self.ask(object, "GetChildren").and_then(|reply| reply.get()).unwrap_or_default();
        children.iter().map(|(name, path)| Object::new(name, path)).collect()
    }

    /// Every widget, each before its children.
    fn tree(&self) -> Vec<Node> {
        let root = Object::new("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root");
        let mut pending = vec![Node { object: root, ancestors: Vec::new() }];
        let mut nodes = Vec::new();
        while let Some(node) = pending.pop() {
            let mut ancestors = node.ancestors.clone();
            ancestors.push(node.object.clone());
            for object in self.children(&node.object) {
                pending.push(Node { object, ancestors: ancestors.clone() });
            }
            nodes.push(node);
        }
        nodes
    }
}
