//! The trainer's loop: losing, being told, drilling, and finding it again.

use std::path::Path;

use flagstone::activity::drill::{DrillCommand, DrillPlan, DrillSet, Drills};
use flagstone::present::advice::{self, TipWords};
use flagstone::present::page::Mark;
use flagstone::present::status;
use flagstone::present::voice::Voice;
use flagstone::session::{Command, GameState, NewBoard, clock};
use flagstone::store::daily::today;
use flagstone::store::settings;
use flagstone::store::training::Answer;
use flagstone::store::{OnDataLoss, unix_now};
use flagstone_coach::drill::{Subject, Topic};
use flagstone_engine::play::{Button, Device, Input, Origin, Point};
use flagstone_engine::rules::{Action, Board, Cell, Logic, Shape, Tile};
use flagstone_engine::share::LaidBoard;

use crate::player::{Player, TIMEOUT, at_home};

fn subject(name: &str) -> Subject {
    Subject { shape: Shape::Square, topic: name.parse().unwrap() }
}

/// The kind of answer to give to a drill.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Right,
    Wrong,
}

fn start_drills(player: &Player, plan: DrillPlan, count: Option<usize>) {
    player.send(DrillCommand::Start(DrillSet { count, ..plan.into() }));
}

/// A move that the drill on the board judges so.
fn find_move(player: &Player, reply: Reply) -> (Action, Cell) {
    let drills = player.session.activity::<Drills>().unwrap();
    let drill = &drills.question().unwrap().drill;
    for action in [Action::Reveal, Action::Flag] {
        for cell in 0..drill.position().grid().cells() {
            if drill.judge(drill.position(), action, cell) == Some(reply == Reply::Right) {
                return (action, cell);
            }
        }
    }
    panic!("the drill has no such move");
}

/// Gives the same kind of answer to so many drills in a row.
fn answer(player: &Player, reply: Reply, drills: usize) {
    for _ in 0..drills {
        let (action, cell) = find_move(player, reply);
        player.act(action, cell);
        player.send(DrillCommand::Next);
    }
}

/// Opens a board that has only a 1-2-1, thinks, and clicks one of its mines.
pub fn lose_to_a_1_2_1(player: &Player) {
    let session = &player.session;
    let board = Board::from_text("*..*.*..*\n*.......*\n.........\n.........", None).unwrap();
    let laid = LaidBoard { board, start: Some(31) };
    session.send(Command::Start(NewBoard::Laid(laid, Origin::FILE)));
    let opening = Input::Act(Device::Keyboard, Action::Reveal, 31);
    session.send(Command::Input(clock::now() - 3000, opening));
    player.act(Action::Reveal, 3);
    player.wait();
    player.block_on(session.store().finish_reviews(TIMEOUT));
}

#[test]
fn a_player_who_keeps_losing_to_a_pattern_is_told_drills_it_and_finds_it_the_next_day() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        let store = session.store();
        for losses in 1..=10 {
            lose_to_a_1_2_1(&player);
            let detail = player.message().detail;
            assert_eq!(
                detail
                    == format!(
                        "You could tell by the 1-2-1 pattern, as in {losses} recent losses."
                    ),
                losses >= 3,
                "{detail}"
            );
            let report = player.block_on(store.training(true)).report;
            let weak: Vec<Subject> =
                report.weaknesses().map(|weakness| weakness.subject()).collect();
            if losses < 10 {
                assert_eq!(weak, []);
            } else {
                assert_eq!(weak, [subject("1-2-1")]);
            }
        }

        let coaching = player.block_on(store.coaching(|boards| boards.first().copied())).unwrap();
        let advice = &coaching.advice;
        assert_eq!(advice::basis(advice), ["You lost 10 of your last 10 games."]);
        let words = TipWords::of(&advice.tips[0], advice, Shape::Square, Voice::Expert);
        assert!(
            words.text().contains("1-2-1 pattern. It has lost you 10 games."),
            "{}",
            words.text()
        );

        player.choose_from_menu("Practise This");
        assert_eq!(player.message().detail, "From one of your games");
        assert!(session.game().setup().grid().cells() <= 36);
        answer(&player, Reply::Right, 6);
        let training = player.block_on(store.training(false));
        assert!(
            training.answers.iter().all(|given| given.subject == subject("1-2-1") && given.solved)
        );
        let from_own_games: Vec<bool> = training.answers.iter().map(|given| given.own).collect();
        assert_eq!(from_own_games, [true, true, false, true, true, false]);
        let schedule: Vec<_> = training.schedule().into_iter().collect();
        assert_eq!(schedule, [(subject("1-2-1"), today().tomorrow().unwrap())]);
        assert_eq!(player.history().len(), 10);
        assert!(!store.has_due_drills());
        player.quit();
    });
}

/// A player who has won a game, and who missed a drill yesterday.
fn after_a_miss(home: &Path, topic: &str) -> Player {
    let player = Player::new(home);
    let store = player.session.store();
    player.run("logical open win new");
    let answered = unix_now() - 25 * 3_600_000;
    let subject = subject(topic);
    store.add_answer(Answer { answered, subject, solved: false, ms: 1, own: false, rush: None });
    store.note_due(&player.block_on(store.training(false)));
    player
}

#[test]
fn a_guess_that_is_due_leads_to_a_drill_since_no_puzzle_has_one() {
    at_home(|home| {
        let player = after_a_miss(home, "guess");
        player.choose("Two-Minute Drill");
        answer(&player, Reply::Right, 1);
        assert!(!player.session.store().has_due_drills());
    });
}

#[test]
fn yesterdays_miss_is_suggested_and_comes_first() {
    at_home(|home| {
        let player = after_a_miss(home, "T4");
        let session = &player.session;
        let store = session.store();
        assert_eq!(player.message().offers[0].label, "Rated Puzzles");
        player.send(DrillCommand::Start(DrillPlan::Mixed(Shape::Square).into()));
        assert_eq!(
            session.activity::<Drills>().unwrap().question().unwrap().drill.subject(),
            subject("T4")
        );
        answer(&player, Reply::Right, 1);
        player.run("leave");
        assert!(player.activity() == "Free" && !store.has_due_drills());
    });
}

#[test]
fn a_wrong_move_is_not_made_shows_the_proof_and_comes_back() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        start_drills(&player, DrillPlan::Mixed(Shape::Square), Some(4));
        let before = session.game().position().clone();
        let (action, cell) = find_move(&player, Reply::Wrong);
        player.act(action, cell);
        let marks = status::page(session).unwrap().marks;
        assert!(marks.contains(&(cell, Mark::Played)));
        assert!(marks.iter().any(|&(_, mark)| mark == Mark::Safe));
        assert_eq!(*session.game().position(), before);
        assert_eq!(session.game().state(), GameState::Playing);
        assert!(!session.allows(&Command::Hint) && !session.allows(&Command::CopyCode));

        player.choose("Next Drill");
        answer(&player, Reply::Right, 3);
        let drills = session.activity::<Drills>().unwrap();
        let subjects: Vec<Subject> =
            drills.scoresheet().answers().iter().map(|given| given.subject).collect();
        assert_eq!(subjects[3], subjects[0]);
        assert_ne!(subjects[1], subjects[0]);
        let end = player.message();
        assert_eq!(end.title, "3 of 4 right");
        assert!(end.detail.ends_with("comes back tomorrow."), "{end:?}");
        assert!(player.history().is_empty());
    });
}

#[test]
fn a_right_answer_by_mouse_leads_on_by_itself_and_a_guess_shows_its_odds() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        for name in ["1-1", "guess"] {
            start_drills(&player, DrillPlan::One(subject(name), None), None);
            let first = session.game().id();
            let (_, cell) = find_move(&player, Reply::Right);
            let at = Point::within(session.game().setup().grid(), cell, 0.5, 0.5);
            for input in [Input::Press(Button::Left, at), Input::Release(Button::Left, at)] {
                session.send(Command::Input(clock::now(), input));
            }
            let marks = status::page(session).unwrap().marks;
            let shows_odds = marks.iter().any(|(_, mark)| matches!(mark, Mark::Risk(_)));
            let is_guess = subject(name).topic == Topic::Guess;
            assert_eq!(shows_odds, is_guess);
            assert_eq!(session.game().position()[cell] == Tile::Covered, is_guess);
            player.until(|session| session.game().id() != first);
        }
    });
}

#[test]
fn a_set_ends_with_what_has_improved() {
    at_home(|home| {
        let player = Player::new(home);
        for answered in 1..=3 {
            let slow = Answer {
                answered,
                subject: subject("1-1"),
                solved: true,
                ms: 45_000,
                own: false,
                rush: None,
            };
            player.session.store().add_answer(slow);
        }
        start_drills(&player, DrillPlan::One(subject("1-1"), None), Some(3));
        answer(&player, Reply::Right, 3);
        assert!(player.message().detail.starts_with("Faster: from 45 s to "));
    });
}

#[test]
fn an_untimed_set_ends_after_ten_drills() {
    at_home(|home| {
        let player = Player::new(home);
        settings::set(&player.session.store().settings, "untimed-drills", true);
        start_drills(&player, DrillPlan::One(subject("1-1"), None), None);
        let is_over = || player.session.activity::<Drills>().unwrap().is_over();
        answer(&player, Reply::Right, 9);
        assert!(!is_over());
        answer(&player, Reply::Right, 1);
        assert!(is_over());
    });
}

#[test]
fn three_misses_end_a_rush_whose_best_is_kept_and_is_in_a_backup() {
    at_home(|home| {
        let player = Player::new(home);
        let backup = home.join("backup");
        for (solved, title) in [(4, "A new best: 4 solved!"), (2, "2 solved, and your best is 4")] {
            start_drills(&player, DrillPlan::Rush(Shape::Hex), None);
            answer(&player, Reply::Right, solved);
            answer(&player, Reply::Wrong, 3);
            assert_eq!(player.message().title, title);
        }
        player
            .block_on(player.session.store().transfer().back_up(&backup, OnDataLoss::Keep))
            .unwrap();

        let other = Player::new(&home.join("other"));
        let store = other.session.store();
        let restore =
            || other.block_on(store.transfer().import_file(&backup)).unwrap().unwrap().drills;
        assert_eq!(restore(), 12);
        assert_eq!(restore(), 0);
        let training = other.block_on(store.training(false));
        assert_eq!(
            training.answers,
            player.block_on(player.session.store().training(false)).answers
        );
        assert_eq!(training.best_rushes[&Shape::Hex], 4);
    });
}

#[test]
fn the_released_history_is_upgraded_and_its_games_are_studied() {
    at_home(|home| {
        let path = home.join("history.sqlite");
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/0.1/history.sqlite");
        std::fs::copy(sample, &path).unwrap();
        let player = Player::new(home);
        player.session.store().start_studies();
        player.block_on(player.session.store().finish_reviews(TIMEOUT));
        assert_eq!(player.history().len(), 3);
        let db = rusqlite::Connection::open(path).unwrap();
        assert_eq!(db.query_row("SELECT count(*) FROM studies", [], |row| row.get(0)), Ok(3));
    });
}

#[test]
fn a_difficulty_stays_with_the_player_and_one_that_cannot_be_had_gives_way() {
    at_home(|home| {
        let player = Player::new(home);
        player.session.send(Command::Logic(Some(Logic::Evil)));
        player.run("cube open");
        assert_eq!(player.message().title, "No “Very Hard” board was found.");
        player.choose("Play Hard");
        player.run("open win");
        assert_eq!(player.history()[0].setup.to_string(), "cube-4x4x4-4-no-guess-hard");
        assert_eq!(
            status::heading(&player.session).to_string(),
            "Beginner · Cube · No Guessing: Hard"
        );
    });
}

#[test]
fn the_cheapest_move_takes_its_flags_first_and_a_reveal_shows_it() {
    at_home(|home| {
        let player = Player::new(home);
        let drills = || player.session.activity::<Drills>().unwrap();
        let cheapest = || drills().question().unwrap().drill.cheapest().unwrap().clone();
        start_drills(&player, DrillPlan::One(subject("clicks"), None), None);
        let first = player.session.game().id();
        for (action, cell) in cheapest().clicks() {
            assert!(drills().reply().is_none());
            player.act(action, cell);
        }
        assert_eq!(player.message().title, "Right!");
        player.until(|session| session.game().id() != first);

        let play = cheapest();
        player.act(Action::Reveal, play.opens[0]);
        let page = status::page(&player.session).unwrap();
        assert_eq!(page.title, "There was a cheaper move.");
        assert_eq!(page.marked(|mark| mark == Mark::Safe), play.opens);
        assert!(page.detail.starts_with("Flag and chord"), "{page:?}");

        player.send(DrillCommand::Next);
        player.act(Action::Reveal, cheapest().marks[0].1);
        assert_eq!(player.message().title, "That had to be a mine.");
    });
}
