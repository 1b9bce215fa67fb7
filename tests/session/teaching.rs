//! Hints, losses and wasted clicks, as the pages that every front end draws.

use std::collections::BTreeSet;

use flagstone::activity::{
    self,
    puzzle::{Lesson, StartPuzzle},
};
use flagstone::present::page::{Mark, Page};
use flagstone::present::{review as words, status};
use flagstone::session::{Command, GameState, NewBoard};
use flagstone_coach::review::review;
use flagstone_engine::play::Origin;
use flagstone_engine::rules::{Action, Board, Tile};
use flagstone_engine::share::LaidBoard;

use crate::player::{Player, at_home};

fn page(player: &Player) -> Page {
    status::page(&player.session).unwrap()
}

fn on_board(player: &Player, rows: &str) {
    let board = Board::from_text(&rows.replace(' ', "\n"), None).unwrap();
    player
        .session
        .send(Command::Start(NewBoard::Laid(LaidBoard { board, start: None }, Origin::FILE)));
}

/// Its words are whole, and speak only of letters that are drawn.
fn assert_readable(page: &Page) {
    let drawn = page.marks.iter().filter_map(|&(_, mark)| match mark {
        Mark::Number(Some(letter)) | Mark::Grouped(letter, _) | Mark::Beside(letter) => {
            Some(letter.to_string())
        }
        _ => None,
    });
    let drawn = BTreeSet::from_iter(drawn);
    let mut named = page
        .detail
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() == 1 && word.starts_with(char::is_uppercase));
    assert!(
        named.all(|letter| drawn.contains(letter)) && !page.detail.contains(['{', '}']),
        "{page:#?}"
    );
    assert!(
        !page.detail.contains("  ") && !page.detail.contains("()") && page.detail.len() < 330,
        "{page:#?}"
    );
}

#[test]
fn two_presses_reach_a_safe_cell_for_a_player_who_never_flags() {
    let mut titles = BTreeSet::new();
    at_home(|home| {
        let player = Player::new(home);
        let (session, game) = (&player.session, player.session.game());
        let boards = [
            ("square-30x16-99", 7 * 30 + 15),
            ("square-12x12-34", 0),
            ("hex-10x10-26", 0),
            ("cube-4x4x4-13", 0),
        ];
        for (seed, (board, start)) in (1..)
            .zip(boards)
            .chain((2..14).flat_map(|seed| boards[1..].iter().map(move |&it| (seed, it))))
        {
            session.send(Command::Start(NewBoard::Seeded(
                format!("{board}-no-guess").parse().unwrap(),
                seed,
            )));
            player.act(Action::Reveal, start);
            player.wait();
            while game.state() == GameState::Playing {
                player.run("hint");
                let first = page(&player);
                assert!(first.marked(|mark| matches!(mark, Mark::Number(_))).len() <= 5);
                assert!(first.marked(|mark| mark == Mark::Safe).is_empty());
                player.run("hint");
                let answer = page(&player);
                assert_readable(&answer);
                assert!(status::message(session, "").title.ends_with("Practice"));
                let steps = session.table().proof().unwrap().steps().len();
                assert!(steps < 20, "{steps} steps");
                for _ in 0..steps {
                    player.run("why");
                    assert_readable(&page(&player));
                }
                assert_eq!(page(&player).marks, answer.marks);
                player.run("back why why");
                let safe = answer.marked(|mark| mark == Mark::Safe);
                assert!(!safe.is_empty());
                safe.into_iter().for_each(|cell| player.act(Action::Reveal, cell));
                titles.insert(answer.title);
            }
            assert_eq!(game.state(), GameState::Won);
        }
    });
    assert!(
        ["Counting the mines", "A chain of numbers"].iter().all(|it| titles.contains(*it)),
        "{titles:?}"
    );
}

#[test]
fn a_loss_keeps_the_other_mines_hidden_and_has_its_reviews_verdict() {
    use Action::{Chord, Flag, Reveal};
    let cases: [(_, &[_], _, _); 3] = [
        ("..*.*..*", &[(Reveal, 0), (Reveal, 2)], "mistake", Mark::Number(None)),
        (
            ".*..* .....",
            &[(Reveal, 0), (Reveal, 5), (Reveal, 6), (Reveal, 4)],
            "needless guess",
            Mark::Safe,
        ),
        (
            "*.*..*. ....... .......",
            &[(Reveal, 17), (Flag, 6), (Flag, 1), (Chord, 7)],
            "mistake",
            Mark::Wrong,
        ),
    ];
    for (rows, moves, cause, mark) in cases {
        at_home(|home| {
            let player = Player::new(home);
            let (session, game) = (&player.session, player.session.game());
            on_board(&player, rows);
            moves.iter().for_each(|&(action, cell)| player.act(action, cell));
            player.wait();
            let count = |tile| game.position().tiles().iter().filter(|&&it| it == tile).count();
            assert_eq!(
                (count(Tile::Mine), count(Tile::WrongFlag)),
                (0, usize::from(mark == Mark::Wrong)),
                "{rows}"
            );
            let (shown, same) =
                (page(&player), |it| std::mem::discriminant(&it) == std::mem::discriminant(&mark));
            assert!(
                !shown.marked(same).is_empty() && shown.marked(|it| it == Mark::Fatal).len() == 1,
                "{shown:?}"
            );
            let review = review(&game.finished_record().unwrap()).unwrap();
            let verdict = words::summary(&review, flagstone_engine::rules::State::Lost)[0].clone();
            assert!(
                verdict.starts_with(&format!("Lost at move {}: {cause}.", game.moves())),
                "{verdict} on {rows}"
            );
            assert!(status::message(session, "").title.ends_with(cause));
            player.run("mines");
            assert!(count(Tile::Mine) > 0 && status::page(session).is_none());
            player.run("why");
            assert_eq!((count(Tile::Mine), session.table().walk().step()), (0, Some(0)));
        });
    }
}

#[test]
fn a_click_that_does_nothing_is_explained_until_the_player_has_some_scores() {
    at_home(|home| {
        let player = Player::new(home);
        let title = |moves: &[(Action, usize)]| {
            on_board(&player, "*..*. ..... .....");
            [(Action::Reveal, 12)]
                .iter()
                .chain(moves)
                .for_each(|&(action, cell)| player.act(action, cell));
            status::message(&player.session, "").title
        };
        assert_eq!(title(&[(Action::Chord, 5)]), "Not enough flags");
        assert_eq!(
            title(&[(Action::Flag, 0), (Action::Flag, 1), (Action::Chord, 5)]),
            "Too many flags"
        );
        assert_eq!(title(&[(Action::Flag, 0), (Action::Reveal, 0)]), "A flag protects its cell");
        assert_eq!(title(&[(Action::Chord, 5), (Action::Flag, 0)]), "");
        player.run("beginner no-guess");
        while player.session.store().scores().count() < 3 {
            player.run("new open win");
        }
        assert_eq!(title(&[(Action::Chord, 5)]), "");
    });
}

#[test]
fn the_course_leads_to_a_first_win_and_its_progress_is_kept() {
    at_home(|home| {
        let (mut player, mut taken) = (Player::new(home), Vec::new());
        while let Some(lesson) = player.due_lesson().filter(|_| taken.len() < 9) {
            player.session.send(StartPuzzle(lesson).into());
            player.wait();
            if lesson.id() == "flags" {
                player.act(Action::Flag, 6);
            }
            player.run("win");
            assert!(player.lessons().has_done(lesson));
            taken.push(lesson.id());
            let store = player.session.store().clone();
            player.session = activity::new_session(store, Default::default(), Default::default());
        }
        assert_eq!(taken, ["reveal", "numbers", "flags", "chords", "first-board"]);
        assert!(player.history().is_empty());
        player.run("hex");
        assert_eq!(player.due_lesson(), Lesson::named("hexagons"));
    });
}

#[test]
fn only_bad_luck_is_answered_with_boards_that_need_none() {
    at_home(|home| {
        let player = Player::new(home);
        for (rows, fatal, offered) in [("..*.*..*", 2, false), ("*..*", 0, true)] {
            on_board(&player, rows);
            [1, fatal].into_iter().for_each(|cell| player.act(Action::Reveal, cell));
            player.wait();
            let offers = status::message(&player.session, "").offers;
            let is_offered = offers.iter().any(|offer| offer.label == "Play Without Luck");
            assert_eq!(is_offered, offered, "{rows}");
        }
    });
}
