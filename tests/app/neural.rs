//! The neural player, on the command line and in the window.

use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::home::{BINARY, Home};
use crate::screen::Seen::{Covered, Flat};

#[test]
fn the_network_sees_a_pattern_but_claims_no_proof() {
    let question = json!({"mines": 6, "position": "#####\n#####\n#####\n11211\n00000"});
    let cube = json!({"grid": "cube", "mines": 1, "position": "1#\n\n##"});
    let out = Home::new().pipe("solve --stream --player neural", &format!("{cube}\n{question}"));
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers[0]["probabilities"].as_array().unwrap().len(), 4);
    let answer = &answers[1];
    let risks = answer["probabilities"].as_array().unwrap();
    let rounded: Vec<f64> =
        risks[10..16].iter().map(|risk| risk.as_f64().unwrap().round()).collect();
    assert_eq!((risks.len(), rounded), (25, vec![0.0, 1.0, 0.0, 1.0, 0.0, 0.0]));
    assert!([10, 12, 14].contains(&answer["best"].as_u64().unwrap()), "{answer}");
    assert_eq!(answer["safe"], json!([]));
    assert_eq!(answer["mines"], json!([]));
    assert_eq!(answer["exact"], false);
}

#[test]
fn the_network_wins_as_often_through_solve_as_it_does_in_autoplay() {
    let home = Home::new();
    let series = "autoplay --size 9x9 --mines 16 --games 30 --seed 1 --json";
    let bot = format!("'{BINARY}' solve --stream --player neural");
    let asked: Value = serde_json::from_slice(&home.run_with_bot(series, &bot).stdout).unwrap();
    assert_eq!(asked["wins"], home.json(&format!("{series} --player neural"))[0]["wins"]);
}

#[test]
fn the_networks_beliefs_tint_the_covered_cells() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 8x8 --mines 20 --seed 1");
    app.expect_board("square-8x8");
    app.input("@0 click 1 @away");
    let mines: Vec<_> = desktop.home.mines().mines().collect();
    desktop.activate("beliefs");
    desktop.home.expect_saved("\"assist\":\"probabilities\"");
    app.expect(&mines, Flat);
    desktop.activate("beliefs");
    app.expect(&mines, Covered);
    app.quit();
}
