//! A damaged history gives back every game whose bytes are whole, and says what it has lost.

use flagstone_engine::play::Point;

use super::*;
use crate::cli::assert_refused;

/// The bytes of a history of 2,500 games with no replays, and where a page of them begins.
fn long_history(home: &Home) -> (Vec<u8>, usize) {
    sql(
        home,
        "CREATE TEMP TABLE one AS SELECT * FROM games;
         WITH RECURSIVE n(n) AS (VALUES (2) UNION ALL SELECT n + 1 FROM n WHERE n < 2500)
         INSERT INTO games SELECT printf('%032x', n), category, n, n, outcome, ms, bbbv, bbbv_solved,
            openings, 1, 1, 1, practice, ranked, marks, 'game ' || n || '.', origin, daily, 0, cause FROM n, one",
    );
    let bytes = fs::read(database(home)).unwrap();
    let middle = bytes.windows(10).position(|text| text == b"game 1200.").unwrap();
    (bytes, middle / PAGE * PAGE)
}

#[test]
fn only_the_games_on_a_ruined_page_are_lost_and_they_are_counted() {
    let home = with_games(1);
    let (mut bytes, page) = long_history(&home);
    let lost = bytes[page..][..PAGE].windows(5).filter(|text| text == b"game ").count();
    bytes[page..][..PAGE].fill(0xff);
    fs::write(database(&home), &bytes).unwrap();
    assert!(String::from_utf8_lossy(&home.run("stats").stderr).contains("set aside"));
    let aside = "import .local/share/flagstone/history.sqlite.damaged-1";
    assert_refused(
        &home,
        aside,
        &format!("{} games were recovered from it; {lost} games were lost", 2500 - lost),
    );
    assert_eq!(home.json("stats --json").len(), 2500 - lost);
}

#[test]
fn a_backup_that_was_cut_short_is_told_and_gives_what_it_has() {
    let (bytes, page) = long_history(&with_games(1));
    for (length, games) in [(20, 0..1), (PAGE, 0..1), (page, 1100..1200)] {
        let home = Home::new();
        fs::write(home.path("backup"), &bytes[..length]).unwrap();
        assert_refused(&home, "import backup", "backup: it is damaged");
        assert!(games.contains(&home.json("stats --json").len()), "{length}");
    }
}

#[test]
fn no_one_page_takes_a_game_with_it_and_deleted_games_stay_so() {
    let source = Home::new();
    let mut games: Vec<_> = (1..=40).map(|n| game(n, WIN, 100 + n)).collect();
    // A replay that is longer than a page.
    let wander = (0..3000).map(|n| Event(0, Input::Move(Point(n * n % 599, n * 7919 % 97))));
    games[5].events.splice(1..1, wander);
    play(&source, &games);
    sql(
        &source,
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; DELETE FROM games WHERE ms > 405",
    );
    let expected = fields(&source, "stats", "game seconds outcome");
    let bytes = fs::read(database(&source)).unwrap();
    assert_eq!(expected.len(), 35);
    let mut told = String::new();
    for page in (0..bytes.len()).step_by(PAGE) {
        let (home, mut damaged) = (Home::new(), bytes.clone());
        damaged[page..][..PAGE].fill(0);
        fs::write(home.path("damaged"), damaged).unwrap();
        told += &warned(&home, "import damaged");
        assert_eq!(
            fields(&home, "stats", "game seconds outcome"),
            expected,
            "page {}",
            page / PAGE
        );
    }
    assert!(
        told.contains("lost the player’s name") && told.contains("1 game has lost its replay"),
        "{told}"
    );
}

#[test]
fn random_damage_is_never_a_panic() {
    let bytes = fs::read(database(&with_games(12))).unwrap();
    let rng = &mut flagstone_engine::random::Rng::new(1);
    for _ in 0..40 {
        let (home, mut damaged) = (Home::new(), bytes.clone());
        for _ in 0..300 {
            let end = [rng.below(120), PAGE - 1 - rng.below(1500)][rng.below(2)];
            damaged[rng.below(bytes.len() / PAGE) * PAGE + end] = rng.below(256) as u8;
        }
        fs::write(home.path("damaged"), damaged).unwrap();
        let told = String::from_utf8(home.run("import damaged").stderr).unwrap();
        assert!(!told.contains("panicked") && told.lines().count() <= 1, "{told}");
        assert!(home.json("stats --json").len() <= 24);
    }
}

#[test]
fn a_backup_that_is_cut_short_says_how_many_replays_went_with_its_end() {
    let source = Home::new();
    play(&source, &[game(1, WIN, 100), game(2, WIN, 200)]);
    assert!(source.run("stats --backup whole").status.success());
    let (whole, home) = (fs::read(source.path("whole")).unwrap(), Home::new());
    // The schema and the games come first.
    fs::write(home.path("cut"), &whole[..3 * PAGE]).unwrap();
    let said = String::from_utf8(home.run("import cut").stderr).unwrap();
    assert!(said.contains("2 games were recovered"), "{said}");
    assert!(said.contains("2 games have lost their replays"), "{said}");
}
