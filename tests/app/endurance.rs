//! Seeded random input through every activity, page and dialog, and the memory that it leaves in use.
//!
//! A GTK warning fails these tests. `EVENTS=100000 ./run test breaks_no_race -- --nocapture` is the
//! long run, through every scene. It prints the memory in use, which must stay within bounds in a
//! run of any length.

use std::fs;
use std::time::Duration;

use flagstone_engine::random::Rng;

use crate::desktop::{APPLICATION, App, Desktop, MAIN_WINDOW};
use crate::home::{until, within};
use crate::portal;
use crate::race::namespace;
use crate::screen::Rect;
use crate::screen::Seen::{Covered, Exploded};

const KEYS: &str = "Left Right Up Down Prior Next Home End space space f c j n h h o p s Escape \
    F2 F3 F5 F7 ctrl+z ctrl+1 ctrl+2 ctrl+plus ctrl+minus ctrl+0 shift+Left shift+Prior";

/// What begins a spell of random input.
#[derive(Clone, Copy)]
enum Scene {
    /// An action of the window runs.
    Action(&'static str),
    Preferences,
    /// The race page opens, and gets this key.
    Race(&'static str),
}

const SCENES: [Scene; 22] = [
    Scene::Action("home"),
    Scene::Action("grid square"),
    Scene::Action("grid hex"),
    Scene::Action("grid cube"),
    Scene::Action("luck no-guess"),
    Scene::Action("luck forgiving"),
    Scene::Action("luck random"),
    Scene::Action("level custom"),
    Scene::Action("scores"),
    Scene::Action("statistics"),
    Scene::Action("daily"),
    Scene::Action("copy-code"),
    Scene::Action("play-code"),
    Scene::Action("learn"),
    Scene::Action("shortcuts"),
    Scene::Action("watch"),
    Scene::Action("review"),
    Scene::Preferences,
    Scene::Action("watch-neural"),
    Scene::Action("beliefs"),
    Scene::Action("analysis"),
    Scene::Action("help"),
];

/// Random input on the race page hosts and searches, so these need a network of their own.
/// The keys choose a ghost, hosting and joining.
const RACES: [Scene; 4] =
    [Scene::Race("alt+s"), Scene::Action("race"), Scene::Race("alt+h"), Scene::Race("alt+j")];

const MIN_EVENTS_PER_SPELL: usize = 40;
/// A longer run has longer spells, rather than more than about this many.
const MAX_SPELLS: usize = 250;

const MIB: u32 = 1024;
/// The memory, in KiB, that the first opening of every page and dialog may leave in use.
const MAX_GROWTH: u32 = 60 * MIB;
/// What the later half of a run may add to that, once it has been round the scenes four times.
const MAX_LATE_GROWTH: u32 = 12 * MIB;
/// What a tour of the pages and dialogs may add, once the caches are full. GTK itself loses a
/// tenth of this.
const MAX_TOUR_GROWTH: u32 = 256;
/// The first tour fills the caches, and the next three are compared with the last three.
const TOURS: usize = 8;
/// A game that has not woken for so long has drawn its last frame, and freed what it is going to.
const REST: Duration = Duration::from_millis(200);

/// The key and title of each page and dialog.
const TOUR: [(&str, &str); 10] = [
    ("alt+Home", "Home"),
    ("F5", "Review"),
    ("F8", "Analysis Board"),
    ("F1", "The Path"),
    ("F6", "Scores"),
    ("ctrl+4", "Custom Board"),
    ("ctrl+d", "Daily"),
    ("ctrl+r", "Race"),
    ("ctrl+comma", "Preferences"),
    ("ctrl+question", "Keyboard Shortcuts"),
];

/// The harmless warnings that GTK's own bugs cause.
const GTK_BUGS: [&str; 2] = [
    // Before 4.22, when a window opens or closes under a held button (its issue 7932).
    "Broken accounting of active state",
    // A scrolled window springs back 50 ms after the wheel has gone past its end, even if it has
    // left the window by then.
    "gdk_frame_clock_get_frame_time: assertion 'GDK_IS_FRAME_CLOCK",
];

#[test]
fn random_input_breaks_nothing() {
    endure(&SCENES, SCENES.len());
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_random_input_breaks_no_race() {
    if namespace::enter() {
        endure(&[&RACES[..], &SCENES].concat(), RACES.len());
    }
}

/// A short random run sees each page once, so it cannot tell a leak from a cache. This repeats
/// one tour: caches are full after the first, and a leak adds the same amount each time.
#[test]
fn memory_stops_growing_when_the_same_game_and_pages_come_again() {
    let desktop = Desktop::new();
    desktop.home.write("board.txt", "*..*.\n.....\n.....\n");
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-5x3");
    let memory: Vec<u32> = (0..TOURS).map(|_| tour(&app)).collect();
    println!("{memory:?} KiB");
    // What is in use lies scattered over the heap's pages, and a median passes over an odd tour.
    let median_from = |first: usize| {
        let mut three = memory[first..first + 3].to_vec();
        three.sort_unstable();
        three[1]
    };
    let (early, late) = (1, TOURS - 3);
    let growth = median_from(late).saturating_sub(median_from(early)) / (late - early) as u32;
    assert!(growth <= MAX_TOUR_GROWTH, "each tour took {growth} KiB more: {memory:?}");
    app.quit();
}

/// Loses a game, opens and closes each page and dialog, and begins the game again. It returns the
/// memory in use once the last dialog is freed, which is when the game hands its spare heap back.
fn tour(app: &App) -> u32 {
    app.input("@12 click 1 @0 click 1 @away");
    app.expect(&[0], Exploded);
    for (key, title) in TOUR {
        app.keys(key);
        app.expect_focus(title);
        // A page that is left before it is drawn would fill its caches in some later tour. This also
        // shows that no page keeps the CPU awake.
        wait_for_rest(app);
        app.keys("Escape");
        app.expect_focus("Flagstone");
    }
    wait_for_rest(app);
    let memory = memory_in_use(app);
    app.keys("F3");
    app.expect(&[0, 12], Covered);
    memory
}

/// Waits until the game's main thread stays asleep. A frame in progress has megabytes of buffers.
fn wait_for_rest(app: &App) {
    let activity = || (status(app, "State"), status(app, "voluntary_ctxt_switches"));
    until("the game rests", || {
        let before = activity();
        before.0.starts_with('S') && within(REST, || (activity() != before).then_some(())).is_none()
    });
}

/// The game's own memory, in KiB.
fn memory_in_use(app: &App) -> u32 {
    status(app, "RssAnon").strip_suffix(" kB").unwrap().parse().unwrap()
}

/// One field of what the kernel says of the game's process.
fn status(app: &App, name: &str) -> String {
    let text = fs::read_to_string(format!("/proc/{}/status", app.process.0.id())).unwrap();
    let field = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    field.unwrap().trim().to_owned()
}

/// Goes round the scenes for so many spells, unless the environment asks for a number of events.
fn endure(scenes: &[Scene], spells: usize) {
    let events = match std::env::var("EVENTS") {
        Ok(text) => text.parse().unwrap(),
        Err(_) => MIN_EVENTS_PER_SPELL * spells,
    };
    let events_per_spell = (events / MAX_SPELLS).max(MIN_EVENTS_PER_SPELL);
    let mut desktop = Desktop::new();
    // No warning is fatal, since they are all read after each spell and at the end.
    desktop.set_env("G_DEBUG", "");
    portal::serve(&mut desktop, None);
    let mut run = Run::start(&desktop);
    let mut memory = Vec::new();
    for spell in 0..events / events_per_spell {
        run.enter(scenes[spell % scenes.len()]);
        for _ in 0..4 {
            run.send_random_input(events_per_spell / 4);
        }
        run.close_dialogs(spell);
        memory.push(memory_in_use(&run.app));
        if memory.len() % scenes.len() == 0 {
            let total: u32 = memory.iter().rev().take(scenes.len()).sum();
            let mean = f64::from(total) / f64::from(MIB) / scenes.len() as f64;
            println!("{} events: a mean of {mean:.1} MiB", memory.len() * events_per_spell);
        }
    }
    let peak = *memory.iter().max().unwrap();
    assert!(peak - memory[0] <= MAX_GROWTH, "{memory:?}");
    if memory.len() >= 4 * scenes.len() {
        let early_peak = memory[..memory.len() / 2].iter().max().unwrap();
        assert!(peak - early_peak <= MAX_LATE_GROWTH, "{memory:?}");
    }
    desktop.activate_at(&run.bus_name, APPLICATION, "quit");
    assert!(run.app.process.expect_exit().success());
    assert_eq!(first_warning(&desktop), None, "on quitting");
}

/// The game's first warning so far, other than those of [`GTK_BUGS`].
fn first_warning(desktop: &Desktop) -> Option<String> {
    let is_known = |line: &str| GTK_BUGS.iter().any(|bug| line.contains(bug));
    desktop.warnings().lines().find(|line| !line.is_empty() && !is_known(line)).map(str::to_owned)
}

/// A game under random input.
struct Run<'a> {
    desktop: &'a Desktop,
    app: App<'a>,
    main_window: String,
    bus_name: String,
    /// Where the pointer goes. The header bar is left out, since it has the button that quits.
    area: Rect,
    rng: Rng,
}

impl<'a> Run<'a> {
    fn start(desktop: &'a Desktop) -> Self {
        let mut app = desktop.launch("--seed 1");
        let top = app.expect_board("square-9x9").top();
        let window = desktop.geometry().unwrap();
        // A drag at the window's edge would resize it.
        let margin = window.width / 30;
        let area = Rect {
            x: window.x + margin,
            y: top,
            width: window.width - 2 * margin,
            height: window.bottom() - margin - top,
        };
        let main_window = desktop.focused_window();
        Self { desktop, app, main_window, bus_name: desktop.bus_name(), area, rng: Rng::new(1) }
    }

    fn enter(&self, scene: Scene) {
        match scene {
            Scene::Action(action) => self.desktop.activate_at(&self.bus_name, MAIN_WINDOW, action),
            Scene::Preferences => {
                self.desktop.activate_at(&self.bus_name, APPLICATION, "preferences");
            }
            Scene::Race(key) => {
                // A race that starts meanwhile leaves the page, which is then asked for again.
                until("the race page", || {
                    self.enter(Scene::Action("race"));
                    let has_turned = || (self.desktop.focused_title() != "Flagstone").then_some(());
                    within(Duration::from_secs(3), has_turned).is_some()
                });
                self.app.keys(key);
            }
        }
    }

    /// Sends so many events at once, and then releases every button.
    fn send_random_input(&mut self, events: usize) {
        let keys: Vec<&str> = KEYS.split_whitespace().collect();
        let mut script = String::new();
        for _ in 0..events {
            let x = self.area.x + self.rng.below(self.area.width as usize) as i32;
            let y = self.area.y + self.rng.below(self.area.height as usize) as i32;
            let button = 1 + self.rng.below(3);
            script += &match self.rng.below(8) {
                0..3 => format!("mousemove {x} {y} click 1 "),
                3 => format!("mousemove {x} {y} mousedown {button} "),
                // Buttons 4 and 5 are the wheel.
                4 => format!("mousemove {x} {y} mouseup {button} click {} ", 3 + button % 3),
                _ => {
                    let key = keys[self.rng.below(keys.len())];
                    format!("keydown --delay 1 {key} keyup --delay 1 {key} ")
                }
            };
        }
        self.app.input(&(script + "mouseup 1 mouseup 2 mouseup 3"));
    }

    /// Closes every dialog and page, and checks that the game runs without a warning.
    fn close_dialogs(&mut self, spell: usize) {
        // A tooltip is a window too.
        self.app.input("@away");
        until(&format!("the dialogs of spell {spell} close"), || {
            assert_eq!(first_warning(self.desktop), None, "spell {spell}");
            assert_eq!(self.app.process.0.try_wait().unwrap(), None, "spell {spell}");

            let windows = self.app.windows();
            if windows.is_empty() {
                // A dialog's title bar has a menu that minimises it, and the main window with it.
                self.app.input(&format!("windowactivate {}", self.main_window));
            }
            for window in &windows {
                if *window != self.main_window {
                    self.app.input(&format!("windowactivate {window} key Escape"));
                }
            }
            windows == [self.main_window.as_str()] && self.go_back()
        });
    }

    /// Takes one step towards the board, and tells whether that shows. A lobby is not left, since
    /// it may ask first.
    fn go_back(&self) -> bool {
        let title = self.desktop.input(&format!("getwindowname {}", self.main_window));
        let is_back = ["Flagstone", "Lobby"].contains(&title.as_str());
        if !is_back {
            self.desktop.activate_at(&self.bus_name, MAIN_WINDOW, "back");
        }
        is_back
    }
}
