//! Random commands, sent without waiting for the work that the last ones started.

use std::collections::{HashMap, HashSet};

use flagstone::session::{GameState, Loss, Remark};
use flagstone_coach::hint::Hint;
use flagstone_engine::formats::Figures;
use flagstone_engine::play::{GameId, Input, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Action;
use flagstone_engine::solver;

use crate::player::{Player, at_home};

const WORDS: &str = "open open new retry undo undo leave pause hint hint hint why why back mines odds escape watch basic step step \
    faster code daily lesson file beginner hex square no-guess forgiving random dense fewer begin recheck";

/// Whatever is on show must be of the position on show.
fn assert_nothing_is_stale(player: &Player, settled: bool) {
    let (session, game) = (&player.session, player.session.game());
    let position = game.position();
    if let Some((hint, _)) = session.hint().filter(|_| position.is_begun()) {
        let odds = solver::analyse(&position).unwrap();
        assert!(match &*hint {
            Hint::Proof(proof) => proof.last().safe.iter().all(|cell| odds.safe.contains(cell)),
            Hint::WrongFlag(cell, _) | Hint::Deep(cell) => odds.safe.contains(cell),
            _ => odds.safe.is_empty(),
        });
    }
    // The odds of the move before may stay for a moment.
    if let Some(odds) = session.overlay().odds().filter(|_| settled) {
        assert_eq!(odds.analysis, solver::analyse(&position).unwrap());
    }
    if let Some(Remark::Ended(figures)) = session.remark() {
        let round = Round::new(game.finished_record().unwrap()).unwrap();
        assert_eq!(
            (figures, session.loss().as_deref().cloned()),
            (Figures::of(&round), Loss::of(&round))
        );
    }
}

#[test]
fn ranked_games_had_no_help_and_each_ending_is_stored_once_and_nothing_is_stale() {
    let words = Vec::from_iter(WORDS.split_whitespace());
    let (mut ranked, mut stored) = (0, 0);
    for seed in 0..12 {
        at_home(|home| {
            let (player, rng) = (Player::new(home), &mut Rng::new(seed));
            let (session, game) = (&player.session, player.session.game());
            let (mut helped, mut ended) = (HashSet::<GameId>::new(), HashMap::new());
            for _ in 0..400 {
                match rng.below(10) {
                    0..4 => player.say(words[rng.below(words.len())]),
                    4 => player.act(
                        [Action::Reveal, Action::Flag][rng.below(2)],
                        rng.below(game.setup().grid().cells()),
                    ),
                    _ => {
                        let safe = solver::analyse(&game.position())
                            .map(|odds| odds.safe)
                            .unwrap_or_default();
                        for cell in safe {
                            player.act(Action::Reveal, cell);
                        }
                    }
                }
                let settled = rng.below(3) == 0;
                if settled {
                    player.wait()
                } else {
                    player.glance()
                }
                assert_nothing_is_stale(&player, settled);
                let shows_help = session.hint().is_some() || session.overlay().odds().is_some();
                if (shows_help && game.state() == GameState::Playing)
                    || session.watching().is_some()
                {
                    helped.insert(game.id());
                }
                if game.state().is_over() && session.lesson().is_none() {
                    ended.insert(game.id(), game.state() == GameState::Won);
                }
            }
            player.quit();

            let player = Player::new(home);
            let history = player.history();
            for (id, won) in ended {
                let outcomes = history
                    .iter()
                    .filter(|game| game.id == id)
                    .map(|game| <&str>::from(game.outcome));
                assert_eq!(
                    Vec::from_iter(outcomes),
                    [if won { "won" } else { "lost" }],
                    "seed {seed}"
                );
            }
            for game in history.iter().filter(|game| game.ranked) {
                let record = player.block_on(player.session.store().record(game.id)).unwrap();
                assert!(
                    !helped.contains(&game.id)
                        && !record.events.iter().any(|event| matches!(event.1, Input::Assist(_)))
                );
                ranked += 1;
            }
            // The game in play, and the day's challenge.
            assert!(
                std::fs::read_dir(home.join("unfinished")).unwrap().count() <= 2,
                "seed {seed}"
            );
            stored += history.len();
        });
    }
    assert!(ranked > 5 && stored > 100, "{ranked} ranked of {stored}");
}
