//! The analysis board's model, and the way to it from a game.

use std::rc::Rc;

use flagstone::analyst::{Analyst, Verdict};
use flagstone::present::analysis::page;
use flagstone::present::page::Mark;
use flagstone_coach::draft::Draft;
use flagstone_engine::rules::{Position, Tile};

use crate::player::{Player, at_home};

fn analyst(rows: &str, mines: usize) -> Rc<Analyst> {
    Analyst::new(&Position::from_text(&rows.replace(' ', "\n"), None, mines).unwrap(), |_| {})
}

#[test]
fn an_answer_is_only_ever_of_the_position_as_it_stands() {
    at_home(|home| {
        let (player, analyst) = (Player::new(home), analyst("#### 112# 001#", 3));
        let settled = || {
            player.until(|_| !analyst.is_busy());
            page(&analyst).0
        };
        let first = settled();
        assert!(
            matches!(&*analyst.verdict(), Some(Verdict::Possible { odds, proof: Some(_), .. }) if odds.analysis.safe.contains(&2))
        );

        analyst.edit(|draft| draft.set(6, Tile::Open(3), false));
        analyst.edit(|draft| draft.set(4, Tile::Open(2), false));
        assert!(analyst.verdict().is_none());
        let marks = settled().marks;
        let numbers = marks.iter().filter(|it| it.1 == Mark::Number(None)).map(|it| it.0);
        assert_eq!(Vec::from_iter(numbers), [4, 5]);

        analyst.edit(Draft::undo);
        analyst.edit(Draft::undo);
        assert_eq!(settled(), first);
    });
}

#[test]
fn a_coin_flip_is_won_half_the_time() {
    at_home(|home| {
        let (player, analyst) = (Player::new(home), analyst("## 11", 1));
        player.until(|_| !analyst.is_busy());
        let page = page(&analyst).0;
        assert_eq!(page.detail.matches("50.0% safe, and wins 50.0%").count(), 2, "{}", page.detail);
    });
}

#[test]
fn analysing_an_unfinished_game_makes_it_practice_after_a_warning() {
    at_home(|home| {
        let player = Player::new(home);
        let handed =
            || player.notices.borrow().iter().filter(|it| it.starts_with("Position")).count();
        player.run("logical open analyse");
        assert_eq!(handed(), 0);
        player.run("analyse");
        player.until(|_| handed() == 1);
        player.run("win");
        assert_eq!(Vec::from_iter(player.history().iter().map(|game| game.ranked)), [false]);
        player.quit();
    });
}
