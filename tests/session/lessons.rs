//! What lessons say of a move: praise only for what was earned, and a mine that is named is shown.

use flagstone::activity::drill::{DrillCommand, DrillPlan};
use flagstone::activity::puzzle::{Lesson, StartPuzzle};
use flagstone::present::message::{Choice, Emphasis, Message};
use flagstone::present::page::Mark;
use flagstone::present::status;
use flagstone::session::GameState;
use flagstone_engine::rules::{Action, Cell, Luck, Tile};

use crate::player::{Player, at_home};

fn start(player: &Player, lesson: Lesson) {
    player.session.send(StartPuzzle(lesson).into());
    player.wait();
}

fn play(player: &Player, action: Action, cell: Cell) -> Message {
    player.act(action, cell);
    player.wait();
    status::message(&player.session, "")
}

fn named(id: &str) -> Lesson {
    Lesson::named(id).unwrap()
}

/// The covered cells that could hold a mine, and that the lesson does not ask for.
fn risky_cells(lesson: Lesson) -> Vec<Cell> {
    let position = lesson.position();
    let risks = position.analyse().unwrap().probabilities;
    let covered: Vec<Cell> = (0..risks.len()).filter(|&cell| position[cell].can_open()).collect();
    let lowest = covered.iter().map(|&cell| risks[cell]).fold(1.0, f64::min);
    let accepted = if lesson.id() == "guessing" { lowest } else { 0.0 };
    covered.into_iter().filter(|&cell| risks[cell] > accepted + 1e-9).collect()
}

#[test]
fn no_guess_is_praised_and_every_mine_that_is_hit_is_shown() {
    at_home(|home| {
        let player = Player::new(home);
        let (mut lucky, mut fatal) = (0, 0);
        for lesson in Lesson::all().filter(|lesson| !lesson.has_coach()) {
            for cell in risky_cells(lesson) {
                start(&player, lesson);
                if player.session.game().status().start == Some(cell) {
                    continue;
                }
                let said = play(&player, Action::Reveal, cell);
                let case = format!("cell {cell} of {}", lesson.id());
                if player.session.game().state() == GameState::Lost {
                    let page = status::page(&player.session).unwrap();
                    let marks = page.marks.iter().filter(|mark| mark.0 == cell);
                    let on_top = marks.map(|mark| mark.1).filter(|&mark| mark <= Mark::Fatal).max();
                    assert_eq!(said.title, "That was a mine", "{case}");
                    assert_eq!(on_top, Some(Mark::Fatal), "{case}");
                    fatal += 1;
                } else {
                    assert_eq!(said.title, "That was a lucky guess", "{case}");
                    lucky += 1;
                }
                assert!(said.offers.iter().any(|offer| offer.label == "Try Again"), "{case}");
                assert!(!player.lessons().has_done(lesson), "{case}");
            }
        }
        assert!(lucky > 50 && fatal > 50, "{lucky} lucky and {fatal} fatal guesses");
    });
}

#[test]
fn a_mine_count_that_the_lesson_never_gave_proves_nothing() {
    at_home(|home| {
        let player = Player::new(home);
        start(&player, named("chords"));
        assert_eq!(play(&player, Action::Reveal, 3).title, "That was a lucky guess");
        start(&player, named("chords"));
        assert_eq!(play(&player, Action::Chord, 5).title, "Well done!");
        start(&player, named("numbers"));
        let said = play(&player, Action::Reveal, 0);
        assert_eq!((&*said.title, &*said.detail), ("Well done!", "That cell had to be safe."));
    });
}

#[test]
fn flagging_every_candidate_is_no_answer_until_the_guesses_come_off() {
    at_home(|home| {
        let player = Player::new(home);
        start(&player, named("1-2"));
        play(&player, Action::Flag, 2);
        assert_eq!(play(&player, Action::Flag, 3).title, "Nothing proves that flag");
        assert!(!player.lessons().has_done(named("1-2")));
        assert_eq!(play(&player, Action::Unflag, 2).title, "Well done!");
        assert!(player.lessons().has_done(named("1-2")));
    });
}

#[test]
fn a_lesson_and_a_drill_begin_at_no_moves() {
    at_home(|home| {
        let player = Player::new(home);
        start(&player, named("flags"));
        assert_eq!(player.session.game().moves(), 0);
        play(&player, Action::Flag, 6);
        assert_eq!(player.session.game().moves(), 1);

        let plan = DrillPlan::Mixed(Default::default());
        player.session.send(DrillCommand::Start(plan.into()).into());
        player.wait();
        let game = player.session.game();
        assert!(game.position().tiles().iter().any(|tile| matches!(tile, Tile::Open(_))));
        assert_eq!(game.moves(), 0);
    });
}

#[test]
fn the_course_promises_a_board_with_no_guess_only_of_the_button_that_gives_one() {
    at_home(|home| {
        let player = Player::new(home);
        start(&player, named("first-board"));
        player.run("win");
        let said = status::message(&player.session, "");
        let offer = said.offers.iter().find(|offer| offer.emphasis == Emphasis::Suggested).unwrap();
        assert!(said.detail.contains(&format!("Choose {} for", offer.label)), "{}", said.detail);
        let Choice::Send(command) = offer.choice.clone() else { panic!("{offer:?}") };
        player.session.send(command);
        assert_eq!(player.session.game().setup().luck(), Luck::NoGuess);
    });
}
