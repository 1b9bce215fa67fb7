//! A damaged history gives back every game whose bytes are whole, and says what it has lost.

use flagstone::store::{Outcome, Ownership};
use flagstone_engine::play::{Event, GameId, Input, Point};
use flagstone_engine::random::Rng;

use crate::home::{DATABASE, Home, PAGE, SET_ASIDE, WIN, game, losses};

/// The bytes of a history of 2,500 games with no replays, and where a page of them begins.
fn long_history(home: &Home) -> (Vec<u8>, usize) {
    home.sql(
        "CREATE TEMP TABLE one AS SELECT * FROM games;
         WITH RECURSIVE n(n) AS (VALUES (2) UNION ALL SELECT n + 1 FROM n WHERE n < 2500)
         INSERT INTO games SELECT printf('%032x', n), category, n, n, outcome, ms, bbbv,
            bbbv_solved, openings, 1, 1, 1, practice, ranked, marks, 'game ' || n || '.', origin,
            daily, 0, cause FROM n, one",
    );
    let bytes = home.read(DATABASE);
    let middle = bytes.windows(10).position(|text| text == b"game 1200.").unwrap();
    (bytes, middle / PAGE * PAGE)
}

/// Each game's id, time and outcome.
fn results(home: &Home) -> Vec<(GameId, u32, Outcome)> {
    home.games().iter().map(|game| (game.id, game.figures.ms, game.outcome)).collect()
}

#[test]
fn only_the_games_on_a_ruined_page_are_lost_and_they_are_counted() {
    let home = Home::with_imported_wins(1);
    let (mut bytes, page) = long_history(&home);
    let lost = bytes[page..][..PAGE].windows(5).filter(|text| text == b"game ").count();
    bytes[page..][..PAGE].fill(0xff);
    home.write(DATABASE, bytes);
    home.meet_damage();
    let damage = home.salvage_with_losses(SET_ASIDE);
    assert_eq!((damage.recovered, damage.lost_games), (2500 - lost, lost));
    assert_eq!(home.games().len(), 2500 - lost);
}

#[test]
fn a_backup_that_was_cut_short_is_told_and_gives_what_it_has() {
    let (bytes, page) = long_history(&Home::with_imported_wins(1));
    for (length, games) in [(20, 0..1), (PAGE, 0..1), (page, 1100..1200)] {
        let home = Home::new();
        home.write("backup", &bytes[..length]);
        home.salvage_with_losses("backup");
        assert!(games.contains(&home.games().len()), "{length}");
    }
}

#[test]
fn no_one_page_takes_a_game_with_it_and_deleted_games_stay_so() {
    let source = Home::new();
    let mut games: Vec<_> = (1..=40).map(|day| game(day, WIN, 100 + day)).collect();
    // One replay is longer than a page.
    let wander = (0..3000).map(|n| Event(0, Input::Move(Point(n * n % 599, n * 7919 % 97))));
    games[5].events.splice(1..1, wander);
    source.play(&games);
    source.sql(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; DELETE FROM games WHERE ms > 405",
    );
    let expected = results(&source);
    let bytes = source.read(DATABASE);
    assert_eq!(expected.len(), 35);
    let mut damages = Vec::new();
    for page in (0..bytes.len()).step_by(PAGE) {
        let mut damaged = bytes.clone();
        damaged[page..][..PAGE].fill(0);
        let home = Home::new();
        home.write("damaged", damaged);
        let added = home.import("damaged");
        if !added.notes.is_empty()
            && let Some(damage) = losses(&added).damage
        {
            damages.push(damage);
        }
        assert_eq!(results(&home), expected, "page {}", page / PAGE);
    }
    assert!(damages.iter().any(|damage| damage.lost_names > 0), "{damages:?}");
    assert!(damages.iter().any(|damage| damage.lost_replays == 1), "{damages:?}");
}

/// A panic would reach [`Home::with_store`] as a bug, and fail there.
#[test]
fn random_damage_is_never_a_panic() {
    let bytes = Home::with_imported_wins(12).read(DATABASE);
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let mut damaged = bytes.clone();
        for _ in 0..300 {
            let offset = [rng.below(120), PAGE - 1 - rng.below(1500)][rng.below(2)];
            damaged[rng.below(bytes.len() / PAGE) * PAGE + offset] = rng.below(256) as u8;
        }
        let home = Home::new();
        home.write("damaged", damaged);
        let report = home.import_as("damaged", Ownership::ByName);
        assert!(report.errors.len() + report.added.notes.len() <= 1, "{report:?}");
        assert!(home.games().len() <= 24);
    }
}

#[test]
fn a_history_and_a_backup_of_the_first_schema_open_and_are_salvaged() {
    let history: &[u8] = include_bytes!("../samples/0.1/history.sqlite");
    let backup: &[u8] = include_bytes!("../samples/0.1/backup.sqlite");
    for sample in [history, backup] {
        let sound = Home::new();
        sound.write("old", sample);
        let version: u32 = sound
            .connect("old")
            .pragma_query_value(None, "user_version", |row| row.get(0))
            .unwrap();
        assert_eq!(version, 1);
        let added = sound.import("old");
        assert!(added.games > 0 && added.notes.is_empty(), "{added:?}");

        // The first page has the header and the schema.
        let mut damaged = sample.to_vec();
        damaged[..PAGE].fill(0);
        let home = Home::new();
        home.write("old", damaged);
        let damage = home.salvage("old");
        assert_eq!((damage.recovered, damage.lost_names), (added.games, 0));
        assert_eq!((home.games(), home.scores()), (sound.games(), sound.scores()));
    }
}
