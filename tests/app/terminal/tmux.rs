//! A shell in a tmux server of its own.

use std::fs;

use crate::home::{BINARY, Home, eventually, until};

/// A character's place on the screen, counted from 0.
#[derive(Clone, Copy)]
pub struct Place {
    pub column: usize,
    pub line: usize,
}

// These are the codes by which a terminal reports the mouse.
pub const LEFT: u8 = 0;
pub const RIGHT: u8 = 2;
pub const HOVER: u8 = 35;
pub const WHEEL_DOWN: u8 = 65;

pub struct Tmux<'a>(&'a Home);

impl<'a> Tmux<'a> {
    pub fn new(home: &'a Home) -> Self {
        let tmux = Self(home);
        tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "env", "PS1=shell>", "sh", "-i"]);
        tmux.expect("shell>");
        tmux
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let mut command = self.0.command("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("tmux")).args(arguments);
        let output = command.output().expect("tmux is installed");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn type_line(&self, line: &str) {
        self.run(&["send-keys", "-l", &format!("{line}\r")]);
    }

    /// Starts the game from a script, as launchers do.
    pub fn start(&self, environment: &str, arguments: &str) {
        let game = format!("sh -c 'echo $$ >pid; exec \"$0\" play {arguments}' '{BINARY}'");
        // The screen is cleared, so that nothing is expected of an earlier game's text.
        let script =
            format!("printf '\\033[H\\033[2J'; {environment} {game}; echo status $?; exit\n");
        fs::write(self.0.path("game"), script).unwrap();
        self.type_line("sh game");
    }

    /// Starts the game, and waits for its first frame.
    pub fn play(&self, arguments: &str) {
        self.start("", arguments);
        self.expect("? Help");
    }

    /// Waits until the game has ended. Until then it would take what is typed for the shell.
    #[track_caller]
    pub fn expect_status(&self, status: i32) {
        self.expect(&format!("status {status}"));
    }

    /// Waits until all of the game's threads have stopped. Until then it would take what is typed
    /// for the shell.
    #[track_caller]
    pub fn expect_stopped(&self) {
        let pid = fs::read_to_string(self.0.path("pid")).unwrap();
        until("a stopped game", || {
            fs::read_dir(format!("/proc/{}/task", pid.trim())).unwrap().all(|thread| {
                let status = fs::read_to_string(thread.unwrap().path().join("status"));
                status.is_ok_and(|status| status.contains("(stopped)"))
            })
        });
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} $(cat pid)");
        assert!(self.0.command("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Presses keys, by tmux's names.
    pub fn keys(&self, keys: &str) {
        let mut arguments = vec!["send-keys"];
        arguments.extend(keys.split_whitespace());
        self.run(&arguments);
    }

    /// Sends what a terminal would for a press, a motion or a turn of the wheel.
    pub fn mouse(&self, code: u8, place: Place) {
        self.report_mouse(code, place, 'M');
    }

    pub fn release(&self, button: u8, place: Place) {
        self.report_mouse(button, place, 'm');
    }

    pub fn click(&self, button: u8, place: Place) {
        self.mouse(button, place);
        self.release(button, place);
    }

    fn report_mouse(&self, code: u8, place: Place, end: char) {
        let report = format!("\x1b[<{code};{};{}{end}", place.column + 1, place.line + 1);
        self.run(&["send-keys", "-l", &report]);
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.run(&["resize-window", "-x", &width.to_string(), "-y", &height.to_string()]);
        // Tmux puts off telling the terminal if it has just done so.
        until("the new size", || self.stty("size").trim() == format!("{height} {width}"));
    }

    fn stty(&self, question: &str) -> String {
        let device = self.run(&["display", "-p", "#{pane_tty}"]);
        let output = self.0.command("stty").args([question, "-F", device.trim()]).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    pub fn text(&self) -> String {
        self.run(&["capture-pane", "-p"])
    }

    /// Waits for a text, and returns where it begins.
    #[track_caller]
    pub fn expect(&self, text: &str) -> Place {
        eventually(text, || {
            for (line, content) in self.text().lines().enumerate() {
                if let Some((before, _)) = content.split_once(text) {
                    return Some(Place { column: before.chars().count(), line });
                }
            }
            None
        })
    }

    /// Waits until a character shows this often, and returns where, in reading order.
    #[track_caller]
    pub fn expect_count(&self, symbol: char, count: usize) -> Vec<Place> {
        eventually(&format!("{count} of {symbol}"), || {
            let mut places = Vec::new();
            for (line, content) in self.text().lines().enumerate() {
                for (column, character) in content.chars().enumerate() {
                    if character == symbol {
                        places.push(Place { column, line });
                    }
                }
            }
            if places.len() == count { Some(places) } else { None }
        })
    }

    /// Waits until the screen, the mouse and the cursor are the shell's again.
    #[track_caller]
    pub fn expect_restored(&self) {
        let modes = "#{alternate_on}#{mouse_any_flag}#{cursor_flag}";
        until("a restored terminal", || self.run(&["display", "-p", modes]).trim() == "001");
        until("line editing and echo", || {
            let modes = self.stty("-a");
            let flags: Vec<&str> = modes.split_whitespace().collect();
            ["icanon", "echo", "isig"].iter().all(|flag| flags.contains(flag))
        });
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.text());
        }
        self.run(&["kill-server"]);
    }
}
