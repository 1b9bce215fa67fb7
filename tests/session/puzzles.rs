//! A puzzle in hand: refusals, hints, stars, and coming back to it.

use std::fs;

use flagstone::activity::puzzle::{PuzzleCommand, ScriptPuzzle, StartPuzzle};
use flagstone::present::message::{Emphasis, GameOutcome};
use flagstone::present::page::Mark;
use flagstone::session::{Command, GameState, PencilCommand, clock};
use flagstone_coach::path::PathPuzzle;
use flagstone_engine::play::{Button, Input, Point};
use flagstone_engine::rules::{Action, Tile};

use crate::learner::named;
use crate::player::{Player, at_home};

/// It has no guide.
const PLAIN: &str = "one-one-3";

#[test]
fn no_guess_is_made_and_each_shows_how_it_could_have_been_wrong() {
    at_home(|home| {
        let player = Player::new(home);
        for puzzle in PathPuzzle::all().step_by(5) {
            player.send(StartPuzzle(puzzle));
            let start = player.position();
            let mines = start.analyse().unwrap().mines;
            for cell in player.risky_cells() {
                player.act(Action::Reveal, cell);
                assert!(player.page().marks.contains(&(cell, Mark::IfMine)), "{}", puzzle.id());
                let has_reasons = player.offers().contains(&"Why?".to_owned());
                assert!(!has_reasons || mines.contains(&cell));
            }
            for cell in start.covered().filter(|cell| !mines.contains(cell)) {
                player.act(Action::Flag, cell);
                let marks = player.page().marks;
                assert!(
                    marks.contains(&(cell, Mark::IfSafe)) && !marks.contains(&(cell, Mark::IfMine))
                );
            }
            assert_eq!(player.position(), start);
            assert_eq!(player.session.game().moves(), 0);
        }
    });
}

#[test]
fn a_double_click_is_one_mistake_and_two_mistakes_offer_a_hint() {
    at_home(|home| {
        let player = Player::new(home);
        player.open_puzzle(PLAIN);
        let risky = player.risky_cells();
        let point = Point::within(player.position().grid(), risky[0], 0.5, 0.5);
        for _ in 0..2 {
            for input in [Input::Press(Button::Left, point), Input::Release(Button::Left, point)] {
                player.send(Command::Input(clock::now(), input));
            }
        }
        let suggests = || player.message().offers.iter().any(|o| o.emphasis == Emphasis::Suggested);
        assert!(!suggests() && !player.session.game().tense());
        assert_eq!(player.stars(), 2);

        player.act(Action::Reveal, risky[1]);
        assert!(suggests());
        assert_eq!(player.message().detail, "Stuck? Hints cost one star, however many you take.");
        player.choose("Hint");
        assert_eq!(player.stars(), 1);
    });
}

#[test]
fn the_next_move_clears_a_refusal_and_a_flag_can_always_come_off() {
    at_home(|home| {
        let player = Player::new(home);
        player.open_puzzle("numbers");
        player.guess(1);
        let flag = named("numbers").puzzle().flagged()[0];
        player.act(Action::Unflag, flag);
        assert_eq!(player.position()[flag], Tile::Covered);
        assert!(player.page().marked(|mark| mark == Mark::IfMine).is_empty());
    });
}

#[test]
fn a_hint_tells_its_cost_then_the_place_then_the_move_and_then_why() {
    at_home(|home| {
        let player = Player::new(home);
        player.open_puzzle(PLAIN);
        player.send(PencilCommand::Switch);
        player.send(Command::Hint);
        assert_eq!(
            (player.message().title.as_str(), player.stars()),
            ("Hints cost one star, however many you take.", 3)
        );
        player.choose("Show Hint");
        assert_eq!(player.stars(), 2);
        assert!(player.page().marked(|mark| mark == Mark::Safe).is_empty());
        player.choose("Show Me");
        assert!(!player.page().marked(|mark| mark == Mark::Safe).is_empty());
        player.choose("Why?");
        assert!(player.message().title.starts_with("Step 1 of"));
    });
}

#[test]
fn the_result_has_the_stars_and_says_what_a_missing_one_was_for() {
    at_home(|home| {
        let player = Player::new(home);
        let cases = [
            (1, "hint hint", 1, "A mistake and a hint cost"),
            (1, "", 2, "A mistake cost"),
            (0, "hint hint", 2, "A hint cost"),
            (0, "hint", 3, "No mistake"),
        ];
        player.open_puzzle(PLAIN);
        for (guesses, hints, stars, said) in cases {
            player.guess(guesses);
            player.run(&format!("{hints} win"));
            let message = player.message();
            assert_eq!(message.outcome, Some(GameOutcome::Solved { stars }));
            assert!(message.detail.contains(said), "{}", message.detail);
            assert_eq!(player.session.store().path_progress().stars(named(PLAIN)), stars);
            if stars < 3 {
                player.choose("Try Again");
            }
        }
        player.choose("Continue");
        assert_eq!(player.path_puzzle(), named(PLAIN).next());
    });
}

#[test]
fn a_puzzle_opens_again_where_it_was_left_or_skipped_until_it_is_solved() {
    at_home(|home| {
        let player = Player::new(home);
        player.open_puzzle(PLAIN);
        let start = player.position();
        player.guess(1);
        player.follow_help(&mut |_| {});
        let left = player.position();
        player.send(PuzzleCommand::Skip);
        assert_eq!(player.path_puzzle(), named(PLAIN).next());
        player.guess(1);
        player.quit();

        let player = Player::new(home);
        player.send(StartPuzzle(named(PLAIN).next().unwrap()));
        assert_eq!(player.stars(), 2);
        player.open_puzzle(PLAIN);
        assert_eq!((player.position(), player.stars()), (left, 1));
        player.run("win");
        player.open_puzzle(PLAIN);
        assert_eq!((player.position(), player.stars()), (start, 3));
    });
}

#[test]
fn a_puzzle_that_was_left_in_an_earlier_release_comes_back_with_its_mistake() {
    at_home(|home| {
        fs::create_dir_all(home.join("puzzles")).unwrap();
        let sample = include_str!("../samples/0.3/puzzle.json");
        fs::write(home.join(format!("puzzles/{PLAIN}.json")), sample).unwrap();
        let player = Player::new(home);
        player.open_puzzle(PLAIN);
        assert_eq!(player.stars(), 2);
    });
}

#[test]
fn a_kept_puzzle_that_is_damaged_or_of_another_board_starts_afresh() {
    at_home(|home| {
        let player = Player::new(home);
        player.open_puzzle(PLAIN);
        let start = player.position();
        player.guess(1);
        player.quit();
        let file = home.join(format!("puzzles/{PLAIN}.json"));
        let line = fs::read_to_string(&file).unwrap();
        let damaged = [
            line[..line.len() / 2].to_owned(),
            line.replacen('*', ".", 1),
            line.replacen('*', "é", 1),
            line.replace("\"opened\":[", "\"opened\":[9999,"),
            line.replace("\"flagged\":[", "\"flagged\":[9999"),
            line.replace("square", "cube"),
        ];
        for text in damaged {
            fs::write(&file, &text).unwrap();
            let player = Player::new(home);
            player.open_puzzle(PLAIN);
            assert_eq!((&player.position(), player.stars()), (&start, 3), "{text}");
        }
    });
}

#[test]
fn nothing_is_stored_of_a_scripts_puzzle() {
    at_home(|home| {
        let player = Player::new(home);
        player.send(ScriptPuzzle(named(PLAIN)));
        player.guess(1);
        player.run("win");
        assert_eq!(player.session.game().state(), GameState::Won);
        assert!(!player.session.store().path_progress().has_solved(named(PLAIN)));
        player.quit();
        assert!(!home.join("puzzles").exists());
    });
}
