//! The daily challenge and share codes, on the command line and in the real window.

use flagstone_engine::rules::{Board, Cell};
use flagstone_engine::share::LaidBoard;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use crate::cli::assert_refused;
use crate::desktop::{App, Desktop};
use crate::home::{BINARY, Home, until};
use crate::screen::Seen::{Covered, Exploded, Flat};

/// Makes it about noon on a date within a day of the real one, by choosing the time zone.
fn travel(desktop: &mut Desktop, date: Date) {
    const FURTHEST: i64 = 24 * 60 + 30;
    let noon = date.at(12, 0, 0, 0).to_zoned(TimeZone::UTC).unwrap().timestamp();
    let west = Timestamp::now().duration_since(noon).as_mins().clamp(-FURTHEST, FURTHEST);
    let sign = if west < 0 { '-' } else { '+' };
    desktop
        .environment
        .push(("TZ", format!("FAR{sign}{}:{:02}", west.abs() / 60, west.abs() % 60)));
}

/// Keeps the inside of the start's ring too small to pass for a cell.
fn shrink_cells(desktop: &Desktop) {
    let mut write = desktop.command("dconf write /org/flagstone/Flagstone/cell-size 22");
    assert!(write.status().unwrap().success());
}

/// The board that `generate` gives for a date.
struct Day {
    date: Date,
    layout: Board,
    start: Cell,
}

impl Day {
    /// Moves a desktop to a day of squares: any three days in a row have one.
    fn begin(desktop: &mut Desktop) -> Self {
        let yesterday = Timestamp::now().to_zoned(TimeZone::UTC).date() - 1.day();
        let days = desktop.home.json(&format!("generate --daily {yesterday} --count 3 --json"));
        let day = days.iter().find(|day| day["grid"] == "square").unwrap();
        let date = day["date"].as_str().unwrap().parse().unwrap();
        let LaidBoard { board: layout, start } =
            LaidBoard::find(day["code"].as_str().unwrap()).unwrap();
        assert_eq!((&day["board"], &day["start"]), (&layout.to_text().into(), &start.into()));
        travel(desktop, date);
        shrink_cells(desktop);
        Self { date, layout, start: start.unwrap() }
    }

    fn launch<'a>(&self, desktop: &'a Desktop) -> App<'a> {
        let mut app = desktop.launch("--daily");
        app.expect_board(&self.layout.grid().to_string());
        app
    }

    fn open(&self, app: &App) {
        app.input(&format!("@{} click 1 mousemove 0 0", self.start));
        app.expect(&[self.start], Flat);
    }

    fn mine(&self) -> Cell {
        self.layout.mines().next().unwrap()
    }
}

#[track_caller]
fn expect_clipboard(desktop: &Desktop, text: &str) -> String {
    let mut pasted = String::new();
    until(text, || {
        let output = desktop.command("xclip -o -selection clipboard").output().unwrap();
        pasted = String::from_utf8_lossy(&output.stdout).into();
        pasted.contains(text)
    });
    pasted
}

#[test]
fn generate_gives_any_day_and_a_code_that_brings_its_board_back() {
    let home = Home::new();
    let week = home.json("generate --daily 14.3.2127 --count 7 --json");
    assert_eq!(week[6], home.json("generate --daily 2127-03-20 --json")[0]);
    for board in week.iter().chain(&home.json("generate --level expert --start 1,1 --json")) {
        let code = board["code"].as_str().unwrap();
        let again = &home.json(&format!("generate --code {code} --json"))[0];
        assert!(
            ["grid", "board", "start", "code"].iter().all(|&field| again[field] == board[field])
        );
        let mail =
            format!("Try this!\r\n> {}\r\n>{}\r\nBye", &code[..17], code[17..].to_lowercase());
        assert_eq!(home.pipe("generate --code -", &mail).trim_end(), board["board"]);
    }
}

#[test]
fn today_is_the_local_date() {
    let home = Home::new();
    for hours in [-12, 14] {
        let now = || Timestamp::now().to_zoned(jiff::tz::offset(hours).to_time_zone()).date();
        let (before, mut command) = (now(), home.command(BINARY));
        command.args(["generate", "--json", "--daily"]).env("TZ", format!("FAR{}", -hours));
        let line: serde_json::Value =
            serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert!([before, now()].iter().any(|date| line["date"] == date.to_string()), "{line}");
    }
}

#[test]
fn bad_dates_and_codes_get_one_line_that_names_the_cause() {
    let home = Home::new();
    for (arguments, cause) in [
        ("--daily tomorrow", "before that day"),
        ("autoplay --daily 2127-01-01", "before that day"),
        ("generate --daily 03/04/2027", "write 2027-04-03 or 2027-03-04"),
        ("generate --daily 2027-02-30", "no such day"),
        ("generate --daily 9999-12-31 --count 2", "no such day"),
        ("generate --daily soon", "such as 2027-03-14"),
        ("generate --daily --seed 1", "cannot be used with"),
        ("generate --daily --start 1,1", "cannot be used with"),
        ("--daily --code FLST1", "cannot be used with"),
        ("--code FLST1 --grid hex", "cannot be used with"),
        ("--code hello", "No board code"),
        ("--code FLST1-02023-05EYC-X80B2-N2PZ3-1K4", "mistyped"),
        ("generate --code FLST1-02023-05EYC-X80B2-N2PZ3-1K3 --count 2", "only one board"),
    ] {
        assert_refused(&home, arguments, cause);
    }
}

#[test]
fn the_first_attempt_counts_on_the_board_that_generate_gives() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop);
    let (mut app, grid) = (desktop.launch("--size 5x5 --mines 3"), day.layout.grid().to_string());
    let play_today = |app: &mut App| {
        app.keys("ctrl+d");
        app.expect_focus("Daily Challenge");
        app.keys("Left Up Page_Up Home Right Return");
        app.expect_focus("Flagstone");
        app.expect_board(&grid);
    };
    play_today(&mut app);
    app.input(&format!("@{} click 1", day.mine()));
    day.open(&app);
    app.expect(&[day.mine()], Covered);
    assert_eq!(desktop.home.mines(), day.layout);
    app.clear(&day.layout);
    let columns = "daily, origin, outcome, practice, ranked";
    let first = format!("{} daily won 0 0", day.date);
    desktop.home.expect_history(columns, &[&first]);
    desktop.activate("copy-result");
    let result = expect_clipboard(&desktop, "🚩 Cleared in");
    assert!(result.starts_with(&format!("Flagstone Daily {}\n", day.date)), "{result}");

    play_today(&mut app);
    day.open(&app);
    app.input(&format!("@{} click 1", day.mine()));
    desktop.home.expect_history(columns, &[&first, &format!("{} retry lost 1 0", day.date)]);
    desktop.activate("copy-code");
    expect_clipboard(&desktop, "FLST1");
    app.keys("ctrl+d");
    app.expect_focus("Daily Challenge");
    app.keys("alt+c");
    expect_clipboard(&desktop, &result);
    app.keys("Escape");
    app.quit();
}

#[test]
fn an_unfinished_attempt_goes_on_after_the_date_has_changed_and_counts_for_its_own_day() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop);
    let app = day.launch(&desktop);
    day.open(&app);
    let cells = app.cells.clone();
    app.quit();

    // Asking for the day again takes the attempt up, and does not deal a second.
    desktop.launch("--daily").quit();
    let real = Timestamp::now().to_zoned(TimeZone::UTC).date();
    travel(&mut desktop, if day.date == real { real + 1.day() } else { real });
    let mut app = desktop.launch("");
    app.cells = cells;
    desktop.activate("pause");
    app.expect(&[day.mine()], Covered);
    app.clear(&day.layout);
    desktop.home.expect_history("daily, origin, outcome", &[&format!("{} daily won", day.date)]);
    desktop.activate("copy-result");
    expect_clipboard(&desktop, &format!("Daily {}", day.date));
    app.quit();
}

#[test]
fn retry_gives_the_day_up() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop);
    let app = day.launch(&desktop);
    day.open(&app);
    app.keys("F3");
    app.expect(&[day.start], Covered);
    day.open(&app);
    app.clear(&day.layout);
    desktop.home.expect_history("origin, outcome", &["daily abandoned", "retry won"]);
    desktop.activate("copy-result");
    expect_clipboard(&desktop, "Given up");
    app.quit();
}

#[test]
fn a_second_copy_gets_practice_while_the_first_attempt_is_played() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop);
    let first = day.launch(&desktop);
    day.open(&first);
    desktop.home.expect_saved("\"origin\":\"daily\"");
    let window = desktop.input("getactivewindow");
    desktop.input(&format!("windowminimize --sync {window}"));

    let second = day.launch(&desktop);
    day.open(&second);
    second.input(&format!("@{} click 1", day.mine()));
    desktop.home.expect_history("origin, outcome", &["retry lost"]);
    second.quit();
}

#[test]
fn a_code_copied_in_mid_game_makes_it_practice_and_plays_the_same_board() {
    let desktop = Desktop::new();
    shrink_cells(&desktop);
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    let layout = desktop.home.mines();
    desktop.activate("copy-code");
    desktop.activate("copy-code");
    let code = expect_clipboard(&desktop, "FLST1");
    assert_eq!(LaidBoard::find(&code), Ok(LaidBoard { board: layout.clone(), start: Some(0) }));
    let mine = layout.mines().next().unwrap();
    app.input(&format!("@{mine} click 1 mousemove 0 0"));
    app.expect(&[mine], Exploded);

    desktop.activate("play-code");
    app.expect_focus("Play from Code");
    app.input(&format!("type {}", &code[..12]));
    // Half a code is refused, and the dialog stays for the whole one.
    app.keys("Return ctrl+a ctrl+v");
    until("the pasted code is played", || {
        app.keys("Return");
        desktop.input("getactivewindow getwindowname") == "Flagstone"
    });
    app.expect(&[mine], Covered);
    app.clear(&layout);
    desktop.home.expect_history("origin, outcome, practice", &["fresh lost 1", "code won 1"]);
    app.quit();
}

#[test]
fn a_calendar_that_is_left_open_over_midnight_turns_to_the_new_day() {
    let mut desktop = Desktop::new();
    // A time zone in which midnight is a few seconds away.
    let midnight = Timestamp::from_second(Timestamp::now().as_second() + 6).unwrap();
    let west = midnight.as_second() % 86_400;
    desktop
        .environment
        .push(("TZ", format!("FAR+{}:{:02}:{:02}", west / 3600, west / 60 % 60, west % 60)));
    let app = desktop.launch("");
    app.keys("ctrl+d");
    app.expect_focus("Daily Challenge");
    until("midnight is well past", || Timestamp::now() > midnight + 3.seconds());
    app.keys("Return");
    app.expect_focus("Flagstone");
    until("the new day's attempt begins", || {
        app.keys("space");
        !desktop.home.saves().is_empty()
    });
    desktop
        .home
        .expect_saved(&format!("\"daily\":\"{}\"", midnight.to_zoned(TimeZone::UTC).date()));
    desktop.home.expect_saved("\"origin\":\"daily\"");
}
