//! A private X server, window manager and session bus, on which the game gets real input.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use flagstone_engine::rules::{Board, Cell, Grid};
use gtk::gio::{self, DBusConnection, DBusConnectionFlags, prelude::*};

use crate::home::{BINARY, Home, Process, eventually, until};
use crate::screen::{Cells, Screen, Seen};

pub struct Desktop {
    /// In the order in which they must end.
    services: Vec<Process>,
    pub environment: Vec<(&'static str, String)>,
    pub home: Home,
}

impl Desktop {
    pub fn new() -> Self {
        let mut desktop = Self { services: Vec::new(), environment: Vec::new(), home: Home::new() };
        let display = desktop.serve(
            "Xvfb -displayfd 1 -screen 0 1280x900x24 -fbdir . -nocursor -noreset -nolisten tcp",
        );
        desktop.environment.push(("DISPLAY", format!(":{display}")));
        let bus = desktop.serve("dbus-daemon --session --print-address");
        desktop.environment.push(("DBUS_SESSION_BUS_ADDRESS", bus));
        // With no mouse bindings, so that the window manager holds back no click.
        std::fs::write(desktop.home.path("wm.xml"), "<openbox_config><mouse/></openbox_config>")
            .unwrap();
        desktop.serve("openbox --config-file wm.xml --startup echo");
        desktop
    }

    /// Starts a service, and returns the line that it prints when it is ready.
    fn serve(&mut self, line: &str) -> String {
        let mut child = self.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let child_out = child.as_mut().expect("./run test installs this").stdout.as_mut().unwrap();
        let mut ready = String::new();
        BufReader::new(child_out).read_line(&mut ready).unwrap();
        self.services.insert(0, Process(child.unwrap()));
        ready.trim().to_owned()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command =
            self.home.command(words.next().unwrap().replace("flagstone", BINARY).as_str());
        command.args(words).envs(self.environment.clone());
        command
    }

    /// Starts the game, with every GTK warning fatal, and waits for its window.
    pub fn launch(&self, arguments: &str) -> App<'_> {
        self.launch_to("Flagstone", arguments)
    }

    pub fn launch_to(&self, title: &str, arguments: &str) -> App<'_> {
        let app = self.spawn(arguments);
        app.expect_focus(title);
        // A window has the focus before its first layout, which loses clicks and undoes a resize.
        until("the first frame", || {
            self.geometry()
                .is_some_and(|[x, y, width, _]| !self.screen().is_bare(x + width / 2, y + 8))
        });
        app
    }

    pub fn spawn(&self, arguments: &str) -> App<'_> {
        // For trying another GTK, or a memory profiler.
        let extra = std::env::var("GAME_ENV").unwrap_or_default();
        let mut command = self.command(&format!("flagstone {arguments}"));
        command
            .env("G_DEBUG", "fatal-warnings")
            .env("GTK_A11Y", "none")
            .env("ADW_DISABLE_PORTAL", "1")
            .envs(extra.split_whitespace().filter_map(|pair| pair.split_once('=')))
            .envs(self.environment.clone());
        if self.environment.iter().any(|pair| pair.0 == "G_DEBUG") {
            // A test that sets its own level reads the warnings from here.
            command.stderr(std::fs::File::create(self.home.path("warnings")).unwrap());
        }
        App { desktop: self, process: Process(command.spawn().unwrap()), cells: None }
    }

    /// The focused window's left, top, width and height.
    pub fn geometry(&self) -> Option<[usize; 4]> {
        let fields = self.input("getactivewindow getwindowgeometry --shell");
        let values =
            fields.lines().skip(1).take(4).map(|line| line.split_once('=')?.1.parse().ok());
        values.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub fn session_bus(&self) -> DBusConnection {
        let address = self.environment.iter().find(|pair| pair.0 == "DBUS_SESSION_BUS_ADDRESS");
        connect(&address.unwrap().1)
    }

    /// Starts a bus that the game takes for the system's.
    pub fn system_bus(&mut self) -> DBusConnection {
        let address = self.serve("dbus-daemon --session --print-address");
        self.environment.push(("DBUS_SYSTEM_BUS_ADDRESS", address.clone()));
        connect(&address)
    }

    /// Runs xdotool, and returns what it printed.
    pub fn input(&self, script: &str) -> String {
        let output = self.command(&format!("xdotool {script}")).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Runs an action of the focused window over D-Bus, for buttons whose place depends on fonts.
    pub fn activate(&self, action: &str) {
        self.activate_at(&self.bus_name(), "/window/1", action);
    }

    /// The focused game's name on the session bus.
    pub fn bus_name(&self) -> String {
        eventually("a focused game", || {
            let line = format!("xprop -id {} _GTK_UNIQUE_BUS_NAME", self.input("getactivewindow"));
            let property = self.command(&line).output().unwrap().stdout;
            String::from_utf8_lossy(&property).split('"').nth(1).map(str::to_owned)
        })
    }

    /// `action` may have a target after a space. An empty `object` is the application.
    pub fn activate_at(&self, name: &str, object: &str, action: &str) {
        let (action, target) = action
            .split_once(' ')
            .map_or((action, String::new()), |(action, target)| (action, format!("<'{target}'>")));
        self.call_actions(name, object, &format!("Activate {action} [{target}] {{}}"));
    }

    /// Whether an action of the focused window is possible.
    pub fn is_enabled(&self, action: &str) -> bool {
        self.call_actions(&self.bus_name(), "/window/1", &format!("Describe {action}"))
            .starts_with("((true")
    }

    fn call_actions(&self, name: &str, object: &str, call: &str) -> String {
        let line = format!(
            "gdbus call -e -d {name} -o /org/flagstone/Flagstone{object} -m org.gtk.Actions.{call}"
        );
        let output = self.command(&line).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn screen(&self) -> Screen {
        Screen::read(&self.home.path("Xvfb_screen0"))
    }

    pub fn set(&self, key: &str, value: &str) {
        let mut write = self.command(&format!("dconf write /org/flagstone/Flagstone/{key}"));
        assert!(write.arg(value).status().unwrap().success());
    }

    /// A key of the game's settings, as dconf has stored it.
    pub fn setting(&self, key: &str) -> String {
        let output =
            self.command(&format!("dconf read /org/flagstone/Flagstone/{key}")).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

pub fn connect(address: &str) -> DBusConnection {
    let flags =
        DBusConnectionFlags::AUTHENTICATION_CLIENT | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE).unwrap()
}

pub fn take_name(bus: &DBusConnection, name: &str) {
    let (daemon, flags) = ("org.freedesktop.DBus", gio::DBusCallFlags::NONE);
    let (request, cancel) = ((name, 0_u32).to_variant(), gio::Cancellable::NONE);
    bus.call_sync(
        Some(daemon),
        "/",
        daemon,
        "RequestName",
        Some(&request),
        None,
        flags,
        -1,
        cancel,
    )
    .unwrap();
}

pub struct App<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    pub cells: Option<Cells>,
}

impl App<'_> {
    #[track_caller]
    pub fn expect_focus(&self, title: &str) {
        let pid = self.process.0.id();
        until(title, || {
            self.desktop.input("getactivewindow getwindowpid") == pid.to_string()
                && self.desktop.input("getactivewindow getwindowname") == title
        });
    }

    /// Waits for a covered board of this grid, and notes where its cells are.
    #[track_caller]
    pub fn expect_board(&mut self, grid: &str) -> Cells {
        let grid: Grid = grid.parse().unwrap();
        self.desktop.input("mousemove 0 0");
        let mut last = None;
        let cells = eventually("a covered board", || {
            let found = self.desktop.screen().find(grid);
            std::mem::replace(&mut last, found.clone()).filter(|last| Some(last) == found.as_ref())
        });
        self.cells.insert(cells).clone()
    }

    /// Sends xdotool input in which `@7` moves the pointer to cell 7.
    pub fn input(&self, script: &str) {
        let words = script.split_whitespace().map(|word| match word.strip_prefix('@') {
            Some(cell) => {
                let (x, y) = self.cells.as_ref().unwrap().centre(cell.parse().unwrap());
                format!("mousemove {x} {y}")
            }
            None => word.to_owned(),
        });
        self.desktop
            .input(&words.collect::<Vec<_>>().join(" ").replace("click ", "click --delay 1 "));
    }

    /// Presses keys in turn.
    pub fn keys(&self, keys: &str) {
        self.desktop.input(&format!("key --delay 4 {keys}"));
    }

    /// Waits until cells look a certain way, with the pointer left where it is.
    #[track_caller]
    pub fn expect(&self, cells: &[Cell], look: Seen) {
        until(&format!("{cells:?} look {look:?}"), || {
            let screen = self.desktop.screen();
            cells.iter().all(|&cell| screen.cell(self.cells.as_ref().unwrap(), cell) == look)
        });
    }

    /// Clicks every safe cell.
    pub fn clear(&self, layout: &Board) {
        let safe = (0..layout.grid().cells()).filter(|&cell| !layout.is_mine(cell));
        self.input(&safe.map(|cell| format!("@{cell} click 1 ")).collect::<String>());
    }

    /// Quits as a player would, and checks that nothing went wrong on the way.
    #[track_caller]
    pub fn quit(mut self) {
        self.expect_focus("Flagstone");
        self.keys("ctrl+q");
        assert!(eventually("the game quits", || self.process.0.try_wait().unwrap()).success());
    }
}
