//! Unfinished games, from this release and from earlier ones.

use std::fs;

use flagstone::session::GameState;
use flagstone::store::{Outcome, StoreError};
use flagstone_engine::play::Marks;
use flagstone_engine::rules::{Action, Tile};

use crate::player::{Player, at_home, fresh};
use crate::scripts::{history, summary};

#[test]
fn a_resumed_game_takes_no_move_while_paused_and_its_win_is_ranked_as_paused() {
    at_home(|home| {
        let player = Player::new(home);
        // The board is too dense for the first click to win it. It is custom, so any 3BV ranks.
        player.send(fresh("square-8x8-20-random"));
        player.act(Action::Reveal, 0);
        let board = player.mines();
        let mine = board.mines().next().unwrap();
        player.act(Action::Flag, mine);
        player.quit();

        let player = Player::new(home);
        player.run("begin");
        assert_eq!(summary(&player), "Free Playing paused");
        player.act(Action::Unflag, mine);
        player.run("pause");
        assert_eq!(player.session.game().position()[mine], Tile::Flag);
        player.clear(&board);
        assert_eq!(history(&player), "fresh Won ranked");
        let only_paused = Marks { paused: true, aided: false, no_flags: false, classic: false };
        assert_eq!(player.history()[0].marks, only_paused);
        player.quit();

        let player = Player::new(home);
        player.run("begin");
        assert_eq!(summary(&player), "Free Ready");
    });
}

#[test]
fn a_damaged_save_is_set_aside_and_a_game_starts() {
    at_home(|home| {
        let damaged = b"{\"version\":1,\xff";
        let folder = home.join("unfinished");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("game.jsonl"), damaged).unwrap();
        let mut player = Player::new(home);
        player.run("begin");
        let set_aside = folder.join("game.jsonl.damaged-1");
        assert_eq!(fs::read(&set_aside).unwrap(), damaged);
        assert_eq!(player.take_error(), Some(StoreError::DamagedSave(set_aside)));
        assert_eq!(player.session.game().state(), GameState::Ready);
        player.quit();
    });
}

#[test]
fn a_saved_game_of_0_1_resumes() {
    at_home(|home| {
        let folder = home.join("unfinished");
        fs::create_dir(&folder).unwrap();
        let save = include_bytes!("../samples/0.1/unfinished.jsonl");
        fs::write(folder.join("eba1a2106f49c6e00fd6ba7b7633fc5a.jsonl"), save).unwrap();
        let player = Player::new(home);
        player.run("begin new");
        player.quit();

        let stored = Player::new(home).history();
        assert_eq!(stored.len(), 1);
        assert_eq!(stored[0].setup.to_string(), "cube-6x6x6-14-forgiving");
        assert_eq!(stored[0].outcome, Outcome::Abandoned);
        assert_eq!(stored[0].figures.ms, 1838);
    });
}
