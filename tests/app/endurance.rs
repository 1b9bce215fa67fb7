//! Seeded random input through every mode and dialog. A GTK warning fails the test.
//!
//! `EVENTS=100000 ./run test breaks_no_race -- --nocapture` is the long run, through every scene.
//! It prints the memory in use, which must stay within bounds in a run of any length.

use flagstone_engine::random::Rng;

use crate::desktop::Desktop;
use crate::home::{eventually, until};
use crate::portal;
use crate::race::namespace;

const KEYS: &str = "Left Right Up Down Prior Next Home End space space f c j n h h o p s Escape \
    F2 F3 F5 F7 ctrl+z ctrl+1 ctrl+2 ctrl+plus ctrl+minus ctrl+0 shift+Left shift+Prior";

/// One begins each spell of input.
const SCENES: [&str; 21] = [
    "grid square",
    "grid hex",
    "grid cube",
    "luck no-guess",
    "luck forgiving",
    "luck random",
    "level custom",
    "scores",
    "statistics",
    "daily",
    "copy-code",
    "play-code",
    "learn",
    "shortcuts",
    "watch",
    "review",
    "preferences",
    "watch-neural",
    "beliefs",
    "analysis",
    "help",
];

/// Random input in the race dialog hosts and searches, so these need a network of their own.
/// The key after `+` chooses a ghost, hosting or joining.
const RACES: [&str; 4] = ["race+alt+s", "race", "race+alt+h", "race+alt+j"];

/// In MiB: what every dialog's first opening may leave behind, and what the later half of a run
/// that has been round the scenes four times may add to that.
const MOST_GROWTH: u32 = 60;
const MOST_LATE_GROWTH: u32 = 12;

/// GTK before 4.22 says this when a window opens or closes under a held button (its issue 7932).
const GTK_BUG: &str = "Broken accounting of active state";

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

/// Goes round the scenes for so many spells, unless the environment asks for a number of events.
fn endure(scenes: &[&str], spells: usize) {
    let events = std::env::var("EVENTS").map_or(40 * spells, |text| text.parse().unwrap());
    let length = (events / 250).max(40);
    let (mut desktop, mut rng) = (Desktop::new(), Rng::new(1));
    desktop.environment.push(("G_DEBUG", "fatal-criticals".into()));
    portal::serve(&mut desktop, None);
    let mut app = desktop.launch("--seed 1");
    let (main, keys) = (desktop.input("getactivewindow"), Vec::from_iter(KEYS.split_whitespace()));
    let bus = desktop.bus_name();
    let mut memory = Vec::new();
    for spell in 0..events / length {
        let scene = scenes[spell % scenes.len()];
        match scene.split_once('+') {
            Some((action, key)) => {
                // A race that starts meanwhile closes it again.
                until("the dialog", || {
                    desktop.activate_at(&bus, "/window/1", action);
                    desktop.input("sleep 0.5 getactivewindow") != main
                });
                app.keys(key);
            }
            None if scene == "preferences" => desktop.activate_at(&bus, "", scene),
            None => desktop.activate_at(&bus, "/window/1", scene),
        }
        for _ in 0..4 {
            let mut script = String::new();
            for _ in 0..length / 4 {
                // Below the header bar, which has the menus and the button that quits.
                let (x, y, button) = (240 + rng.below(800), 230 + rng.below(530), 1 + rng.below(3));
                script += &match rng.below(8) {
                    0..3 => format!("mousemove {x} {y} click 1 "),
                    3 => format!("mousemove {x} {y} mousedown {button} "),
                    4 => format!("mousemove {x} {y} mouseup {button} click {} ", 3 + button % 3),
                    _ => format!(
                        "keydown --delay 1 {0} keyup --delay 1 {0}  ",
                        keys[rng.below(keys.len())]
                    ),
                };
            }
            app.input(&(script + "mouseup 1 mouseup 2 mouseup 3"));
        }
        // Away from anything that has a tooltip, which is a window too.
        app.input("mousemove 0 0");
        until(&format!("the dialogs of spell {spell} close"), || {
            let log = std::fs::read_to_string(desktop.home.path("warnings")).unwrap();
            let warning = log.lines().find(|line| !line.is_empty() && !line.contains(GTK_BUG));
            assert_eq!((warning, app.process.0.try_wait().unwrap()), (None, None), "spell {spell}");

            let shown =
                desktop.input(&format!("search --onlyvisible --pid {}", app.process.0.id()));
            if shown.is_empty() {
                // A dialog's title bar has a menu that minimises it, and the main window with it.
                app.input(&format!("windowactivate {main}"));
            }
            for other in shown.lines().filter(|&window| window != main) {
                // Escape leaves the analysis board's work alone. A closed window would pass Ctrl+W on.
                if desktop.input(&format!("getwindowname {other}")) == "Analysis Board" {
                    app.input(&format!("windowactivate {other}"));
                    if desktop.input("getactivewindow") == other {
                        app.keys("ctrl+w");
                        until("it closes", || desktop.input("getactivewindow") != other);
                    }
                } else {
                    app.input(&format!("windowactivate {other} key Escape"));
                }
            }
            shown == main
        });
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", app.process.0.id())).unwrap();
        let kib = status
            .lines()
            .find_map(|line| line.strip_prefix("RssAnon:")?.trim().strip_suffix(" kB"));
        memory.push(kib.unwrap().parse::<u32>().unwrap() / 1024);
        if (spell + 1) % scenes.len() == 0 {
            let round = &memory[spell + 1 - scenes.len()..];
            let mean = f64::from(round.iter().sum::<u32>()) / round.len() as f64;
            println!("{} events: a mean of {mean:.1} MiB", (spell + 1) * length);
        }
    }
    let peak = |spells: &[u32]| *spells.iter().max().unwrap();
    let late = peak(&memory) - peak(&memory[..memory.len() / 2]);
    assert!(peak(&memory) - memory[0] <= MOST_GROWTH, "{memory:?}");
    assert!(memory.len() < 4 * scenes.len() || late <= MOST_LATE_GROWTH, "{memory:?}");
    desktop.activate_at(&bus, "", "quit");
    assert!(eventually("the game quits", || app.process.0.try_wait().unwrap()).success());
}
