//! The efficient player.

use flagstone_engine::efficient::EfficientPlayer;
use flagstone_engine::play::Efficiencies;
use flagstone_engine::random::Rng;
use flagstone_engine::solver::Policy;
use flagstone_engine::{Action, Cell, Grid, Position, Rule, Series, State};

use crate::support::{act, fresh};

fn click(position: &Position) -> Option<(Action, Cell)> {
    Some(position.efficient_play(Rule::Opening).unwrap()?.first_click())
}

#[test]
fn it_wins_the_solvers_games_in_far_fewer_clicks_on_every_grid() {
    for (grid, mines, games, min_gain) in
        [("square-30x16", 99, 30, 1.25), ("hex-30x18", 110, 20, 1.1), ("cube-6x6x6", 14, 20, 1.3)]
    {
        let grid: Grid = grid.parse().unwrap();
        let series = Series::new(grid, mines, Rule::Opening, 4).unwrap();
        let (mut efficient, mut plain) = (Efficiencies::default(), Efficiencies::default());
        for game in 0..games {
            let solver = Policy::Solver.play(grid, mines, Rule::Opening, 4, game);
            let efficiency = series.play_by_clicks(game, click);
            assert_eq!(efficiency.is_some(), solver.won, "{grid} {game}");
            if let (Some(efficiency), Some(solvers)) = (efficiency, solver.efficiency) {
                efficient.add(efficiency);
                plain.add(solvers);
            }
        }
        let (efficient, plain) = (efficient.mean().unwrap(), plain.mean().unwrap());
        assert!(plain <= 1.0 && efficient > min_gain * plain, "{grid}: {efficient}, {plain}");
    }
}

#[test]
fn several_plays_a_look_on_a_large_board_win_the_same_games_about_as_well() {
    let series = Series::new(Grid::square(50, 41).unwrap(), 250, Rule::Opening, 4).unwrap();
    let mut wins = 0;
    for game in 0..3 {
        let mut player = EfficientPlayer::new(Rule::Opening);
        let several =
            series.play_by_clicks(game, |position| Some(player.next_play(position)?.first_click()));
        let single = series.play_by_clicks(game, click);
        assert_eq!(several.is_some(), single.is_some(), "game {game}");
        if let (Some(several), Some(single)) = (several, single) {
            assert!(several > 0.95 * single, "game {game}: {several} against {single}");
            wins += 1;
        }
    }
    assert!(wins > 0);
}

#[test]
fn it_clears_a_no_guess_board_through_anybodys_flags() {
    for seed in 0..30 {
        let mut round = fresh("square-9x9-10-no-guess", seed);
        let mut rng = Rng::new(seed);
        let mut stray_flags = 6;
        while !round.state().is_over() {
            let play = round.position().efficient_play(Rule::Opening).unwrap().unwrap();
            assert_eq!(play.risk, 0.0);
            let (action, cell) = play.first_click();
            let before = round.position().clone();
            act(&mut round, action, cell);
            assert_ne!(round.position(), &before, "seed {seed}");
            if stray_flags > 0 {
                stray_flags -= 1;
                act(&mut round, Action::Flag, rng.below(81));
            }
        }
        assert_eq!(round.state(), State::Won, "seed {seed}");
    }
}

#[test]
fn a_mean_efficiency_has_its_interval_whatever_the_order() {
    let of = |values: &[f64]| {
        let mut wins = Efficiencies::default();
        for &value in values {
            wins.add(value);
        }
        wins
    };
    let wins = of(&[1.0, 1.1, 1.2, 1.3]);
    assert_eq!([of(&[1.3, 1.0]), of(&[]), of(&[1.2, 1.1])].into_iter().sum::<Efficiencies>(), wins);
    let [low, high] = wins.interval().unwrap();
    assert!((low - 1.0235).abs() < 1e-4 && (high - 1.2765).abs() < 1e-4, "{low} {high}");
    assert_eq!((of(&[]).mean(), of(&[1.5]).mean(), of(&[1.5]).interval()), (None, Some(1.5), None));
}
