//! The trainer's loop: losing, being told, drilling, and finding it again.

use flagstone::activity::drill::{DrillCommand, DrillPlan, DrillSet, Drills};
use flagstone::present::message::{Choice, Emphasis};
use flagstone::present::page::Mark;
use flagstone::present::status;
use flagstone::session::{Command, GameState, NewBoard, clock};
use flagstone::store::daily::today;
use flagstone::store::training::Answer;
use flagstone::store::{OnDataLoss, unix_now};
use flagstone_coach::drill::{Subject, Topic};
use flagstone_engine::play::{Button, Input, Origin, Point};
use flagstone_engine::rules::{Action, Board, Cell, Shape, Tile};
use flagstone_engine::share::LaidBoard;

use crate::player::{Player, at_home};

fn subject(name: &str) -> Subject {
    Subject { shape: Shape::Square, topic: name.parse().unwrap() }
}

impl Player {
    fn drill(&self, plan: DrillPlan, count: Option<usize>) {
        self.session.send(DrillCommand::Start(DrillSet { count, ..plan.into() }).into());
        self.wait();
    }

    /// A right move, or a wrong one.
    fn answer(&self, right: bool) -> (Action, Cell) {
        let drills = self.session.activity::<Drills>().unwrap();
        let drill = &drills.question().unwrap().drill;
        let moves = [Action::Reveal, Action::Flag].into_iter().flat_map(|action| {
            (0..drill.position().grid().cells()).map(move |cell| (action, cell))
        });
        moves
            .into_iter()
            .find(|&(action, cell)| drill.judge(drill.position(), action, cell) == Some(right))
            .unwrap()
    }

    fn reply(&self, right: bool) {
        let (action, cell) = self.answer(right);
        self.act(action, cell);
        self.session.send(DrillCommand::Next.into());
        self.wait();
    }

    fn choose(&self, label: &str) {
        let offers = status::message(&self.session, "").offers;
        let offer = offers
            .into_iter()
            .find(|offer| offer.label == label && offer.emphasis != Emphasis::Minor)
            .expect(label);
        let Choice::Send(command) = offer.choice else { panic!("{label}") };
        self.session.send(command);
        self.wait();
    }

    /// Opens a board that has only a 1-2-1, thinks, and clicks one of its mines.
    fn lose_to_a_1_2_1(&self) {
        let board = Board::from_text("*..*.*..*\n*.......*\n.........\n.........", None).unwrap();
        self.session.send(Command::Start(NewBoard::Laid(
            LaidBoard { board, start: Some(31) },
            Origin::FILE,
        )));
        for (time, cell) in [(clock::now() - 3000, 31), (clock::now(), 3)] {
            self.session.send(Command::Input(
                time,
                Input::Act(flagstone_engine::play::Device::Keyboard, Action::Reveal, cell),
            ));
        }
        self.wait();
        self.block_on(self.session.store().finish_reviews(std::time::Duration::from_secs(30)));
    }
}

#[test]
fn a_player_who_keeps_losing_to_a_pattern_is_told_drills_it_and_finds_it_the_next_day() {
    at_home(|home| {
        let player = Player::new(home);
        let (session, store) = (&player.session, player.session.store());
        for losses in 1..=10 {
            player.lose_to_a_1_2_1();
            let title = status::message(session, "").title;
            assert_eq!(
                title == format!("You missed a 1-2-1 again: {losses} losses to it lately"),
                losses >= 3,
                "{title}"
            );
            let report = player.block_on(store.training(true)).report;
            assert_eq!(
                Vec::from_iter(report.weaknesses().map(|it| it.subject)),
                [subject("1-2-1")][..losses / 10]
            );
        }

        player.choose("Drill It");
        assert_eq!(status::message(session, "").detail, "From one of your games");
        assert!(session.game().setup().grid().cells() <= 36);
        (0..6).for_each(|_| player.reply(true));
        let training = player.block_on(store.training(false));
        let own = Vec::from_iter(training.answers.iter().map(|it| (it.subject, it.solved, it.own)));
        assert_eq!(
            own,
            [true, true, false, true, true, false].map(|own| (subject("1-2-1"), true, own))
        );
        assert_eq!(
            Vec::from_iter(training.schedule()),
            [(subject("1-2-1"), today().tomorrow().unwrap())]
        );
        assert_eq!((player.history().len(), store.has_due_drills()), (10, false));
        player.quit();
    });
}

#[test]
fn yesterdays_miss_is_suggested_and_comes_first() {
    at_home(|home| {
        let player = Player::new(home);
        let (session, store) = (&player.session, player.session.store());
        player.run("logical open win new");
        let answered = unix_now() - 25 * 3_600_000;
        store.add_answer(Answer {
            answered,
            subject: subject("T4"),
            solved: false,
            ms: 1,
            own: false,
            rush: None,
        });
        store.note_due(&player.block_on(store.training(false)));
        player.choose("Two-Minute Drill");
        assert_eq!(
            session.activity::<Drills>().unwrap().question().unwrap().drill.subject(),
            subject("T4")
        );
        player.reply(true);
        player.run("leave");
        assert!(player.activity() == "Free" && !store.has_due_drills());
    });
}

#[test]
fn a_wrong_move_is_not_made_shows_the_proof_and_comes_back() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        player.drill(DrillPlan::Mixed(Shape::Square), Some(4));
        let (before, (action, cell)) = (session.game().position().clone(), player.answer(false));
        player.act(action, cell);
        let marks = status::page(session).unwrap().marks;
        assert!(marks.contains(&(cell, Mark::Played)) && marks.iter().any(|it| it.1 == Mark::Safe));
        assert_eq!(
            (&*session.game().position(), session.game().state()),
            (&before, GameState::Playing)
        );
        assert!(!session.allows(&Command::Hint) && !session.allows(&Command::CopyCode));

        player.choose("Next Drill");
        (0..3).for_each(|_| player.reply(true));
        let subjects = Vec::from_iter(
            session
                .activity::<Drills>()
                .unwrap()
                .scoresheet()
                .answers()
                .iter()
                .map(|it| it.subject),
        );
        assert!(subjects[3] == subjects[0] && subjects[1] != subjects[0]);
        let end = status::message(session, "");
        assert!(
            end.title == "3 of 4 right" && end.detail.ends_with("comes back tomorrow."),
            "{end:?}"
        );
        assert!(player.history().is_empty());
    });
}

#[test]
fn a_right_click_of_the_mouse_leads_on_by_itself_and_a_guess_shows_its_odds() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        for name in ["1-1", "guess"] {
            player.drill(DrillPlan::One(subject(name), None), None);
            let (first, (_, cell)) = (session.game().id(), player.answer(true));
            let at = Point::within(session.game().setup().grid(), cell, 0.5, 0.5);
            for input in [Input::Press(Button::Left, at), Input::Release(Button::Left, at)] {
                session.send(Command::Input(clock::now(), input));
            }
            let shows_odds =
                status::page(session).unwrap().marks.iter().any(|it| matches!(it.1, Mark::Risk(_)));
            let is_guess = subject(name).topic == Topic::Guess;
            assert_eq!(
                (shows_odds, session.game().position()[cell] == Tile::Covered),
                (is_guess, is_guess)
            );
            player.until(|session| session.game().id() != first);
        }
    });
}

#[test]
fn a_set_ends_with_what_has_improved() {
    at_home(|home| {
        let player = Player::new(home);
        for answered in 1..=3 {
            let answer = Answer {
                answered,
                subject: subject("1-1"),
                solved: true,
                ms: 45_000,
                own: false,
                rush: None,
            };
            player.session.store().add_answer(answer);
        }
        player.drill(DrillPlan::One(subject("1-1"), None), Some(3));
        (0..3).for_each(|_| player.reply(true));
        assert!(status::message(&player.session, "").detail.starts_with("Faster: from 45 s to "));
    });
}

#[test]
fn three_misses_end_a_rush_whose_best_is_kept_and_is_in_a_backup() {
    at_home(|home| {
        let (player, backup) = (Player::new(home), home.join("backup"));
        for (solved, title) in [(4, "A new best: 4 solved!"), (2, "2 solved, and your best is 4")] {
            player.drill(DrillPlan::Rush(Shape::Hex), None);
            (0..solved + 3).for_each(|turn| player.reply(turn < solved));
            assert_eq!(status::message(&player.session, "").title, title);
        }
        player
            .block_on(player.session.store().transfer().back_up(&backup, OnDataLoss::Keep))
            .unwrap();

        let other = Player::new(&home.join("other"));
        let store = other.session.store();
        let restore =
            || other.block_on(store.transfer().import_file(&backup)).unwrap().unwrap().drills;
        assert_eq!((restore(), restore()), (12, 0));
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
        std::fs::copy(
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/0.1/history.sqlite"),
            &path,
        )
        .unwrap();
        let player = Player::new(home);
        player.session.store().start_studies();
        player.block_on(player.session.store().finish_reviews(std::time::Duration::from_secs(30)));
        assert_eq!((player.history().len(), player.session.store().studies_left()), (3, 0));
        let db = rusqlite::Connection::open(path).unwrap();
        assert_eq!(db.query_row("SELECT count(*) FROM studies", [], |row| row.get(0)), Ok(3));
    });
}

#[test]
fn a_difficulty_stays_with_the_player_and_one_that_cannot_be_had_gives_way() {
    at_home(|home| {
        let player = Player::new(home);
        player.session.send(Command::Logic(Some(flagstone_engine::rules::Logic::Evil)));
        player.run("cube open");
        assert_eq!(status::message(&player.session, "").title, "Not to be had: Evil");
        player.choose("Play Hard");
        player.run("open win");
        assert_eq!(player.history()[0].setup.to_string(), "cube-4x4x4-4-no-guess-hard");
        assert_eq!(
            status::heading(&player.session).to_string(),
            "Beginner · Cube · No Guessing: Hard"
        );
    });
}
