//! What lessons say of a move: praise only for what was earned, and a mine that is named is shown.

use flagstone::activity::drill::{DrillCommand, DrillPlan};
use flagstone::activity::puzzle::{Lesson, StartPuzzle};
use flagstone::present::message::{Choice, Emphasis, Message};
use flagstone::present::page::Mark;
use flagstone::present::status;
use flagstone::session::GameState;
use flagstone_engine::rules::{Action, Cell, Luck, Shape, Tile};

use crate::player::{Player, at_home};

fn play(player: &Player, action: Action, cell: Cell) -> Message {
    player.act(action, cell);
    player.wait();
    player.message()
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

/// The mark that is drawn over a cell's others, of those up to a fatal move's.
fn top_mark(player: &Player, cell: Cell) -> Option<Mark> {
    let mut top = None;
    for (marked, mark) in status::page(&player.session).unwrap().marks {
        if marked == cell && mark <= Mark::Fatal {
            top = top.max(Some(mark));
        }
    }
    top
}

#[test]
fn no_guess_is_praised_and_every_mine_that_is_hit_is_shown() {
    at_home(|home| {
        let player = Player::new(home);
        let mut lucky = 0;
        let mut fatal = 0;
        for lesson in Lesson::all().filter(|lesson| !lesson.has_coach()) {
            for cell in risky_cells(lesson) {
                player.send(StartPuzzle(lesson));
                if player.session.game().status().start == Some(cell) {
                    continue;
                }
                let said = play(&player, Action::Reveal, cell);
                let case = format!("cell {cell} of {}", lesson.id());
                if player.session.game().state() == GameState::Lost {
                    assert_eq!(said.title, "That was a mine", "{case}");
                    assert_eq!(top_mark(&player, cell), Some(Mark::Fatal), "{case}");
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
        player.send(StartPuzzle(named("chords")));
        assert_eq!(play(&player, Action::Reveal, 3).title, "That was a lucky guess");
        player.send(StartPuzzle(named("chords")));
        assert_eq!(play(&player, Action::Chord, 5).title, "Well done!");
        player.send(StartPuzzle(named("numbers")));
        let said = play(&player, Action::Reveal, 0);
        assert_eq!(said.title, "Well done!");
        assert_eq!(said.detail, "That cell had to be safe.");
    });
}

#[test]
fn flagging_every_candidate_is_no_answer_until_the_guesses_come_off() {
    at_home(|home| {
        let player = Player::new(home);
        player.send(StartPuzzle(named("1-2")));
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
        player.send(StartPuzzle(named("flags")));
        assert_eq!(player.session.game().moves(), 0);
        play(&player, Action::Flag, 6);
        assert_eq!(player.session.game().moves(), 1);

        let plan = DrillPlan::Mixed(Shape::Square);
        player.send(DrillCommand::Start(plan.into()));
        let game = player.session.game();
        assert!(game.position().tiles().iter().any(|tile| matches!(tile, Tile::Open(_))));
        assert_eq!(game.moves(), 0);
    });
}

#[test]
fn the_course_promises_a_board_with_no_guess_only_of_the_button_that_gives_one() {
    at_home(|home| {
        let player = Player::new(home);
        player.send(StartPuzzle(named("first-board")));
        player.run("win");
        let said = player.message();
        let offer = said.offers.iter().find(|offer| offer.emphasis == Emphasis::Suggested).unwrap();
        assert!(said.detail.contains(&format!("Choose {} for", offer.label)), "{}", said.detail);
        let Choice::Send(command) = offer.choice.clone() else { panic!("{offer:?}") };
        player.session.send(command);
        assert_eq!(player.session.game().setup().luck(), Luck::NoGuess);
    });
}

#[test]
fn try_again_restarts_a_lesson_after_a_mine_and_nothing_is_stored() {
    at_home(|home| {
        let player = Player::new(home);
        let game = player.session.game();
        player.send(StartPuzzle(named("flags")));
        let at_start = game.position().clone();
        player.run("lose");
        assert!(game.position().tiles().contains(&Tile::Exploded));
        player.choose("Try Again");
        assert_eq!(*game.position(), at_start);
        player.quit();

        let player = Player::new(home);
        player.run("begin");
        assert_eq!(player.session.game().state(), GameState::Ready);
        assert!(player.history().is_empty());
    });
}
