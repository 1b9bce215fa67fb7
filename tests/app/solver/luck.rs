//! What Forgiving and Strict make of a 50/50 that is taken early, in play and in the review.

use crate::home::Home;

#[test]
fn either_cell_of_a_sealed_pair_is_spared_while_a_safe_move_is_waiting() {
    for luck in ["strict", "forgiving"] {
        for guess in ["1 6", "2 6"] {
            let home = Home::new();
            let play = format!("play --plain --{luck} --size 6x6 --mines 7 --seed 8");
            let output = home.pipe(&play, &format!("2 2\n{guess}\n"));
            assert!(output.ends_with("unfinished.\n"), "{luck}, {guess}: {output}");

            let stored = home.json("stats --json").remove(0);
            let id = stored["game"].as_str().unwrap();
            home.pipe(&format!("export {id} --output game.flagstone"), "");
            let judged = &home.json("review game.flagstone --json")[1];
            assert_eq!(judged["grade"], "forced-guess");
            assert_eq!(judged["pattern"], "50/50 pair");
            assert_eq!(judged["risk"], 0.0);
        }
    }
}

#[test]
fn strict_still_punishes_a_50_50_that_a_later_number_could_decide() {
    let home = Home::new();
    home.pipe("play --plain --strict --size 6x6 --mines 7 --seed 8", "2 2\n4 1\n");
    home.expect_history("outcome", &["lost"]);
}
