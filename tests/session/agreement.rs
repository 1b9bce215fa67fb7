//! What a page's sentences count is what its picture draws, over many seeded games.

use std::collections::BTreeSet;

use flagstone::present::page::{Mark, Page};
use flagstone::present::status;
use flagstone::session::GameState;
use flagstone_engine::rules::{Action, Board, Position, Tile};

use crate::player::{Player, at_home, seeded};

const COUNTS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/// The count that stands just before a phrase, if the text has the phrase. A singular has none,
/// and so counts as one.
fn count_before(text: &str, phrase: &str) -> Option<usize> {
    let (before, _) = text.split_once(phrase)?;
    let word = before.split_whitespace().next_back().unwrap_or_default();
    Some(COUNTS.iter().position(|&count| count == word).or(word.parse().ok()).unwrap_or(1))
}

/// Checks a page's words against its marks, and its marks against the true mines.
#[track_caller]
fn assert_agrees(page: &Page, position: &Position, board: &Board) {
    let text = page.sentences();
    let count = |wanted: fn(Mark) -> bool| page.marked(wanted).len();
    let counted = [
        (" ticked cell", count(|mark| matches!(mark, Mark::Safe | Mark::Cleared))),
        (" cell must be a mine", count(|mark| mark == Mark::Mine)),
        (" cells must be mines", count(|mark| mark == Mark::Mine)),
        (" shaded cell", count(|mark| matches!(mark, Mark::Shaded(_)))),
    ];
    for (phrase, drawn) in counted {
        assert!(count_before(&page.title, phrase).is_none_or(|said| said == drawn), "{page:#?}");
    }
    let others = count(|mark| matches!(mark, Mark::Beside(_)));
    assert!(count_before(&text, " other cell").is_none_or(|said| said == others), "{page:#?}");
    assert!(!text.contains("shaded") || !page.shades.is_empty(), "{page:#?}");
    assert_labels_agree(page);
    assert_number_agrees(page, position);

    for &(cell, mark) in &page.marks {
        match mark {
            Mark::Mine | Mark::Known | Mark::Counted => assert!(board.is_mine(cell), "{page:#?}"),
            Mark::Safe | Mark::Cleared => assert!(!board.is_mine(cell), "{page:#?}"),
            Mark::Shaded(_) | Mark::Grouped(..) => {
                assert!(!position[cell].is_open() || board.is_mine(cell));
            }
            _ => {}
        }
    }
    for flaw in ["{", "  ", "(", "one mines", "one cells"] {
        assert!(!text.contains(flaw), "{page:#?}");
    }
    assert!(page.title.split_whitespace().count() <= 15 && page.detail.len() <= 130, "{page:#?}");
    assert!(page.detail.matches('.').count() <= 1, "{page:#?}");
}

/// A letter is only ever a group's, and only beside another group.
#[track_caller]
fn assert_labels_agree(page: &Page) {
    let labelled: Vec<_> = page.shades.iter().filter(|shade| shade.is_labelled).collect();
    let letters: BTreeSet<String> = labelled.iter().map(|shade| shade.letter.to_string()).collect();
    assert!(letters.len() != 1 && letters.len() == labelled.len(), "{page:#?}");
    assert!(page.marked(|mark| matches!(mark, Mark::Number(Some(_)))).is_empty(), "{page:#?}");
    for shade in labelled {
        let phrase = format!(" {} cell", shade.letter);
        if page.title.contains(" hold")
            && let Some(said) = count_before(&page.title, &phrase)
        {
            assert_eq!(said, shade.cells.len(), "{page:#?}");
        }
    }
    for word in page.detail.split(|letter: char| !letter.is_alphanumeric()) {
        let is_letter = word.len() == 1 && word.starts_with(char::is_uppercase);
        assert!(!is_letter || letters.contains(word), "{page:#?}");
    }
}

/// “This 3” is the one marked number, and the mines that it is said to have are all shown.
#[track_caller]
fn assert_number_agrees(page: &Page, position: &Position) {
    let Some(rest) = page.detail.strip_prefix("This ") else { return };
    let Ok(number) = rest.split(' ').next().unwrap().parse::<u8>() else { return };
    let [cell] = page.marked(|mark| matches!(mark, Mark::Source(_)))[..] else {
        panic!("{page:#?}")
    };
    assert_eq!(position[cell], Tile::Open(number), "{page:#?}");

    let is_shown = |near| {
        let has = |mark| page.marks.contains(&(near, mark));
        has(Mark::Known) || (has(Mark::Lit) && position[near] == Tile::Flag)
    };
    let shown = position.grid().neighbours(cell).into_iter().filter(|&near| is_shown(near)).count();
    let needed = match rest.split_once("needs ") {
        Some((_, need)) => count_before(&need.replacen(" more", "", 1), " mine").unwrap(),
        None => 0,
    };
    assert_eq!(shown + needed, usize::from(number), "{page:#?}");
}

/// Checks the page on show and every reason behind it, and returns them all.
fn walk(player: &Player, board: &Board) -> Vec<Page> {
    let session = &player.session;
    let mut pages = vec![status::page(session).unwrap()];
    let offers_why = player.message().offers.iter().any(|offer| offer.label == "Why?");
    assert_eq!(offers_why, session.proof_steps() > 0);
    for _ in 0..session.proof_steps() {
        player.run("why");
        pages.push(status::page(session).unwrap());
    }
    player.run("why");
    assert_eq!(status::page(session).as_ref(), Some(&pages[0]));
    for (index, page) in pages.iter().enumerate() {
        assert_agrees(page, &session.game().position(), board);
        assert_eq!((page.dims, page.is_close_up), (index > 0, index > 0), "{page:#?}");
    }
    pages
}

#[test]
fn two_presses_reach_a_safe_cell_whose_reasons_agree_with_their_pictures() {
    let mut said = String::new();
    at_home(|home| {
        let player = Player::new(home);
        let game = player.session.game();
        let mut win_by_hints = |setup: &str, seed: u64, start| {
            player.session.send(seeded(&format!("{setup}-no-guess"), seed));
            player.act(Action::Reveal, start);
            player.wait();
            let board = player.mines();
            while game.state() == GameState::Playing {
                player.run("hint");
                let lead = status::page(&player.session).unwrap();
                assert!(lead.marked(|mark| mark == Mark::Safe).is_empty(), "{lead:#?}");
                player.run("hint");
                let pages = walk(&player, &board);
                said.extend(pages.iter().map(Page::sentences));
                // Every other player flags the mines that were shown.
                for page in pages.iter().take(if seed.is_multiple_of(2) { usize::MAX } else { 0 }) {
                    for mine in page.marked(|mark| mark == Mark::Mine) {
                        player.act(Action::Flag, mine);
                    }
                }
                let safe = pages[0].marked(|mark| mark == Mark::Safe);
                assert!(!safe.is_empty());
                for cell in safe {
                    player.act(Action::Reveal, cell);
                }
            }
            assert_eq!(game.state(), GameState::Won, "{setup}, seed {seed}");
        };
        win_by_hints("square-30x16-99", 1, 7 * 30 + 15);
        for seed in 2..14 {
            for setup in ["square-12x12-34", "hex-10x10-26", "cube-4x4x4-13"] {
                win_by_hints(setup, seed, 0);
            }
        }
    });
    for phrase in ["counting mines", "a chain of numbers", "the 1-2 pattern", " B cell"] {
        assert!(said.contains(phrase), "{phrase}");
    }
}

#[test]
fn a_loss_first_shows_its_mine_and_its_reasons_agree_with_their_pictures() {
    at_home(|home| {
        let player = Player::new(home);
        let game = player.session.game();
        for seed in 0..60 {
            let setup = ["square-9x9-18", "hex-9x9-18", "cube-4x4x4-10"][seed as usize % 3];
            player.session.send(seeded(&format!("{setup}-random"), seed));
            player.run("open");
            let board = player.mines();
            let position = game.position().clone();
            let is_beside_a_number = |&cell: &usize| {
                position.grid().neighbours(cell).into_iter().any(|near| position[near].is_open())
            };
            let mines: Vec<usize> = position
                .covered()
                .filter(is_beside_a_number)
                .filter(|&cell| board.is_mine(cell))
                .collect();
            let mine = mines[seed as usize % mines.len()];
            player.act(Action::Reveal, mine);
            player.wait();

            let first = walk(&player, &board).remove(0);
            assert_eq!(first.marks[0], (mine, Mark::Fatal), "{first:#?}");
            assert!(first.shades.is_empty(), "{first:#?}");
            let others = first.marked(|mark| !matches!(mark, Mark::Fatal | Mark::Number(_)));
            assert!(others.len() <= 1, "{first:#?}");
            player.choose("Undo and Continue");
            assert_eq!(game.state(), GameState::Playing);
        }
    });
}
