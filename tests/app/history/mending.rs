//! What `import` and `export` do and say when a history is damaged.

use super::*;

#[test]
fn a_salvage_tells_of_lost_answers_and_of_what_it_has_imported() {
    let source = with_anns_wins(2);
    let home = Home::new();
    sql(&source, "INSERT INTO drills VALUES (1600000000000, 'square', 'guess', 0, 5, 0, NULL)");
    sql(&source, "DELETE FROM records WHERE rowid = 1");
    ruin(&database(&source), "drills");
    ruin(&database(&source), "games");
    let output = home.run(&format!("import {}", database(&source).display()));
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(told.contains("1 game was lost") && told.contains("1 answer to a drill was"), "{told}");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "Imported 1 game\n");
}

#[test]
fn an_export_from_a_damaged_history_writes_every_whole_replay() {
    for name in ["games", "sqlite_autoindex_records_1"] {
        let home = with_anns_wins(3);
        ruin(&database(&home), name);
        let output = home.run("export --all -o all");
        assert!(String::from_utf8_lossy(&output.stderr).contains("set aside"), "{output:?}");
        assert_eq!(fs::read_dir(home.path("all")).map_or(0, Iterator::count), 3, "{output:?}");
    }
}

#[test]
fn a_backup_that_is_cut_short_says_how_many_replays_went_with_its_end() {
    let source = Home::new();
    play(&source, &[game(1, WIN, 100), game(2, WIN, 200)]);
    assert!(source.run("stats --backup whole").status.success());
    let whole = fs::read(source.path("whole")).unwrap();
    let home = Home::new();
    // The schema and the games come first.
    fs::write(home.path("cut"), &whole[..3 * PAGE]).unwrap();
    let output = home.run("import cut");
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("cut: it is damaged; 2 games were recovered"), "{said}");
    assert!(said.contains("2 games have lost their replays"), "{said}");
    assert!(!output.status.success());
}
