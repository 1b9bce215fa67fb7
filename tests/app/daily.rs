//! The daily boards and share codes, on the command line and in the real window.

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
use crate::screen_reader::ScreenReader;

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
    /// Moves a desktop to a day on which an option's board has squares: any three in a row have one.
    fn begin(desktop: &mut Desktop, option: &str) -> Self {
        let yesterday = Timestamp::now().to_zoned(TimeZone::UTC).date() - 1.day();
        let days = desktop.home.json(&format!("generate {option} {yesterday} --count 3 --json"));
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

    fn open(&self, app: &App) {
        app.input(&format!("@{} click 1 @away", self.start));
        app.expect(&[self.start], Flat);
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
        ("--daily-small tomorrow", "before that day"),
        ("generate --daily-small 03/04/2027", "write 2027-04-03 or 2027-03-04"),
        ("generate --daily-small --daily", "cannot be used with"),
        ("generate --daily-small --level expert", "cannot be used with"),
        ("generate --daily-small --start 1,1", "cannot be used with"),
        ("play --daily-small --board board.txt", "cannot be used with"),
        ("play --daily-small --rule classic", "random boards only"),
        ("--daily-small --code FLST1", "cannot be used with"),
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
fn the_calendar_starts_the_board_that_generate_gives_and_its_result_can_be_copied() {
    let mut desktop = Desktop::new();
    let day = Day::begin(&mut desktop, "--daily-small");
    let mut app = desktop.launch("--size 5x5 --mines 3");
    app.keys("ctrl+d");
    app.expect_focus("Daily");
    app.keys("Left Up Page_Up Home Right Return");
    app.expect_focus("Flagstone");
    app.expect_board(&day.board.grid().to_string());
    day.open(&app);
    app.clear(&day.board);
    desktop.home.expect_history("daily, origin, outcome", &[&format!("{} daily won", day.date)]);
    desktop.activate("copy-result");
    let result = desktop.expect_clipboard("⭐ Clean win in");

    desktop.activate("copy-code");
    desktop.expect_clipboard("FLST1");
    app.keys("ctrl+d");
    app.expect_focus("Daily");
    app.keys("alt+c");
    desktop.expect_clipboard(&result);
    app.keys("Escape");
    app.quit();
}

#[test]
fn each_daily_option_opens_the_window_on_its_board_of_today() {
    for option in ["--daily", "--daily-small"] {
        let mut desktop = Desktop::new();
        let day = Day::begin(&mut desktop, option);
        let mut app = desktop.launch(option);
        app.expect_board(&day.board.grid().to_string());
        day.open(&app);
        assert_eq!(desktop.home.mines(), day.board);
        app.quit();
    }
}

#[test]
fn each_board_of_a_past_day_is_a_press_away_and_the_day_is_spoken_with_its_results() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let day = Day::begin(&mut desktop, "--daily-small");
    let mut app = desktop.launch("");
    reader.hear("Click any cell");
    app.keys("ctrl+d");
    reader.hear("Start: Small Board");
    app.keys("Return");
    app.expect_board(&day.board.grid().to_string());
    day.open(&app);
    app.clear(&day.board);
    desktop.home.expect_history("outcome", &["won"]);

    app.keys("ctrl+d");
    app.expect_focus("Daily");
    app.keys("Home");
    reader.hear("Small Board. Clean win in");
    app.keys("Left");
    reader.hear("Not played");
    reader.walk_to(&app, "shift+Tab", "Practise: Challenge");
    app.keys("Return");
    reader.hear("a board counts only on its day");
    app.quit();
}

#[test]
fn a_copied_code_is_pasted_into_the_dialog_which_refuses_half_of_one() {
    let desktop = Desktop::new();
    shrink_cells(&desktop);
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    let board = desktop.home.mines();
    desktop.activate("copy-code");
    desktop.activate("copy-code");
    let code = desktop.expect_clipboard("FLST1");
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
    desktop.home.expect_history("origin, outcome", &["fresh lost", "code won"]);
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
    app.expect_focus("Daily");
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
