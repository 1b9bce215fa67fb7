//! The daily challenge and share codes, on the command line and in the real window.

use flagstone_engine::rules::{Board, Cell};
use flagstone_engine::share::LaidBoard;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use crate::accessibility::Widgets;
use crate::cli::assert_refused;
use crate::desktop::{App, Desktop};
use crate::home::{BINARY, Home, until};
use crate::screen::Seen::{Covered, Exploded, Flat};

/// Makes it about noon on a date within a day of the real one, by choosing the time zone.
fn travel(desktop: &mut Desktop, date: Date) {
    // POSIX lets a zone be less than 25 hours from UTC.
    const MAX_MINUTES: i64 = 24 * 60 + 30;
    let noon = date.at(12, 0, 0, 0).to_zoned(TimeZone::UTC).unwrap().timestamp();
    let west = Timestamp::now().duration_since(noon).as_mins().clamp(-MAX_MINUTES, MAX_MINUTES);
    let sign = if west < 0 { '-' } else { '+' };
    desktop.set_env("TZ", &format!("FAR{sign}{}:{:02}", west.abs() / 60, west.abs() % 60));
}

/// Keeps the inside of the start's ring too small to pass for a cell.
fn shrink_cells(desktop: &Desktop) {
    desktop.set("cell-size", "22");
}

/// The board that `generate` gives for a date.
struct Day {
    date: Date,
    board: Board,
    start: Cell,
}

impl Day {
    /// Moves a desktop to a day of squares: any three days in a row have one.
    fn begin(desktop: &mut Desktop) -> Self {
        let yesterday = Timestamp::now().to_zoned(TimeZone::UTC).date() - 1.day();
        let days = desktop.home.json(&format!("generate --daily {yesterday} --count 3 --json"));
        let day = days.iter().find(|day| day["grid"] == "square").unwrap();
        let date = day["date"].as_str().unwrap().parse().unwrap();
        let LaidBoard { board, start } = LaidBoard::find(day["code"].as_str().unwrap()).unwrap();
        let start = start.unwrap();
        assert_eq!(day["board"], board.to_text());
        assert_eq!(day["start"], start);
        travel(desktop, date);
        shrink_cells(desktop);
        Self { date, board, start }
    }

    fn launch<'a>(&self, desktop: &'a Desktop) -> App<'a> {
        let mut app = desktop.launch("--daily");
        app.expect_board(&self.board.grid().to_string());
        app
    }

    fn open(&self, app: &App) {
        app.input(&format!("@{} click 1 @away", self.start));
        app.expect(&[self.start], Flat);
    }

    fn mine(&self) -> Cell {
        self.board.mines().next().unwrap()
    }
}

#[test]
fn generate_gives_any_day_and_a_code_that_brings_its_board_back() {
    let home = Home::new();
    let week = home.json("generate --daily 14.3.2127 --count 7 --json");
    assert_eq!(week[6], home.json("generate --daily 2127-03-20 --json")[0]);
    for board in week.iter().chain(&home.json("generate --level expert --start 1,1 --json")) {
        let code = board["code"].as_str().unwrap();
        let again = &home.json(&format!("generate --code {code} --json"))[0];
        for field in ["grid", "board", "start", "code"] {
            assert_eq!(again[field], board[field], "{field}");
        }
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
        let before = now();
        let mut command = home.command(BINARY);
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
    let grid = day.board.grid().to_string();
    let mut app = desktop.launch("--size 5x5 --mines 3");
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
    assert_eq!(desktop.home.mines(), day.board);
    app.clear(&day.board);
    let columns = "daily, origin, outcome, practice, ranked";
    let first = format!("{} daily won 0 0", day.date);
    desktop.home.expect_history(columns, &[&first]);
    desktop.activate("copy-result");
    let result = desktop.expect_clipboard("🚩 Cleared in");
    assert!(result.starts_with(&format!("Flagstone Daily {}\n", day.date)), "{result}");

    play_today(&mut app);
    day.open(&app);
    app.input(&format!("@{} click 1", day.mine()));
    desktop.home.expect_history(columns, &[&first, &format!("{} retry lost 1 0", day.date)]);
    desktop.activate("copy-code");
    desktop.expect_clipboard("FLST1");
    app.keys("ctrl+d");
    app.expect_focus("Daily Challenge");
    app.keys("alt+c");
    desktop.expect_clipboard(&result);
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
    app.clear(&day.board);
    desktop.home.expect_history("daily, origin, outcome", &[&format!("{} daily won", day.date)]);
    desktop.activate("copy-result");
    desktop.expect_clipboard(&format!("Daily {}", day.date));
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
    app.clear(&day.board);
    desktop.home.expect_history("origin, outcome", &["daily abandoned", "retry won"]);
    desktop.activate("copy-result");
    desktop.expect_clipboard("Given up");
    app.quit();
}

#[test]
fn a_second_copy_gets_practice_while_the_first_attempt_is_played() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop);
    let first = day.launch(&desktop);
    day.open(&first);
    desktop.home.expect_saved("\"origin\":\"daily\"");
    let window = desktop.focused_window();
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
    let board = desktop.home.mines();
    desktop.activate("copy-code");
    desktop.activate("copy-code");
    let code = desktop.expect_clipboard("FLST1");
    assert_eq!(LaidBoard::find(&code), Ok(LaidBoard { board: board.clone(), start: Some(0) }));
    let mine = board.mines().next().unwrap();
    app.input(&format!("@{mine} click 1 @away"));
    app.expect(&[mine], Exploded);

    desktop.activate("play-code");
    app.expect_focus("Play from Code");
    app.input(&format!("type {}", &code[..12]));
    // Half a code is refused, and the dialog stays for the whole one.
    app.keys("Return ctrl+a ctrl+v");
    until("the pasted code is played", || {
        app.keys("Return");
        desktop.focused_title() == "Flagstone"
    });
    app.expect(&[mine], Covered);
    app.clear(&board);
    desktop.home.expect_history("origin, outcome, practice", &["fresh lost 1", "code won 1"]);
    app.quit();
}

#[test]
fn a_calendar_that_is_left_open_over_midnight_turns_to_the_new_day() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    // Time is under test here: in this zone, midnight is a few seconds away.
    let midnight = Timestamp::from_second(Timestamp::now().as_second() + 6).unwrap();
    let west = midnight.as_second() % 86_400;
    desktop.set_env("TZ", &format!("FAR+{}:{:02}:{:02}", west / 3600, west / 60 % 60, west % 60));
    let new_day = midnight.to_zoned(TimeZone::UTC).date();
    let app = desktop.launch("");
    app.keys("ctrl+d");
    app.expect_focus("Daily Challenge");
    // Every day's button begins with its date, but only the chosen day has a heading.
    let heading = new_day.strftime("%A, %-d %B").to_string();
    until(&heading, || widgets.has(&heading));
    app.keys("Return");
    app.expect_focus("Flagstone");
    // The challenge is laid in the background, and until then the keys reach the board before it.
    until("an attempt begins", || {
        app.keys("space");
        desktop.home.saved_text().contains("\"daily\":\"")
    });
    desktop.home.expect_saved(&format!("\"daily\":\"{new_day}\""));
    desktop.home.expect_saved("\"origin\":\"daily\"");
}
