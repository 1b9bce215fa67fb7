//! The analysis board: no count, conflicts, chances of winning, and playing on.

use flagstone_coach::analysis::{guesses, play_from};
use flagstone_coach::draft::Draft;
use flagstone_engine::play::GameId;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Grid, Position, Tile};
use flagstone_engine::solver::{Conflict, analyse};

/// Some true numbers of a random layout, with so many of them then changed.
fn random(seed: u64, slips: usize) -> Position {
    let rng = &mut Rng::new(seed);
    let grid: Grid = ["square-5x3", "square-4x4", "hex-4x4"][rng.below(3)].parse().unwrap();
    let mined = Vec::from_iter((0..grid.cells()).map(|_| rng.below(4) == 0));
    let number =
        |cell| Tile::Open(grid.neighbours(cell).into_iter().filter(|&it| mined[it]).count() as u8);
    let mut tiles =
        Vec::from_iter((0..grid.cells()).map(|cell| {
            if mined[cell] || rng.below(5) < 2 { Tile::Covered } else { number(cell) }
        }));
    for _ in 0..slips {
        let tile = &mut tiles[rng.below(grid.cells())];
        *tile = tile.number().map_or(*tile, |number| Tile::Open(number ^ 1));
    }
    Position::with_mines(grid, mined.into_iter().filter(|&mine| mine).count(), tiles)
}

fn uncounted(position: &Position) -> Position {
    Position::from_tiles(position.grid(), None, position.tiles().to_vec())
}

fn numbers(position: &Position) -> Vec<Cell> {
    (0..position.grid().cells()).filter(|&cell| position[cell].is_open()).collect()
}

fn around(position: &Position, layout: u32, cell: Cell) -> u8 {
    position.grid().neighbours(cell).into_iter().filter(|it| layout >> it & 1 == 1).count() as u8
}

/// Every layout that fits some of the numbers, and the count if there is one, with a bit a cell.
fn fitting(position: &Position, numbers: &[Cell]) -> Vec<u32> {
    let covered: u32 = (0..position.grid().cells())
        .filter(|&cell| !position[cell].is_open())
        .map(|cell| 1 << cell)
        .sum();
    let all = std::iter::successors(Some(covered), |&layout| {
        layout.checked_sub(1).map(|less| less & covered)
    });
    let all = all.filter(|layout| {
        position.mines().is_none_or(|mines| layout.count_ones() as usize == mines)
    });
    all.filter(|&layout| {
        numbers.iter().all(|&cell| position[cell] == Tile::Open(around(position, layout, cell)))
    })
    .collect()
}

#[test]
fn with_no_count_only_the_numbers_prove_anything() {
    for position in (0..300).map(|seed| uncounted(&random(seed, 0))) {
        let (layouts, analysis) =
            (fitting(&position, &numbers(&position)), analyse(&position).unwrap());
        let odds = position.usual_density() / (1.0 - position.usual_density());
        let weight = |test: &dyn Fn(u32) -> bool| {
            layouts
                .iter()
                .filter(|&&it| test(it))
                .map(|it| odds.powi(it.count_ones() as i32))
                .sum::<f64>()
        };
        for cell in (0..position.grid().cells()).filter(|&cell| !position[cell].is_open()) {
            let chance = weight(&|layout| layout >> cell & 1 == 1) / weight(&|_| true);
            assert!((analysis.probabilities[cell] - chance).abs() < 0.002);
            assert_eq!(
                (analysis.safe.contains(&cell), analysis.mines.contains(&cell)),
                (chance == 0.0, chance == 1.0)
            );
        }
        if let Some(proof) = Proof::after(&position, &analysis, Target::Safe { near: None }) {
            assert!(
                proof.steps().iter().all(|step| !step.uses_total())
                    && analysis.safe.contains(&proof.last().safe[0])
            );
        }
    }
}

#[test]
fn a_conflict_among_the_numbers_is_a_smallest_and_one_with_the_count_needs_them_all() {
    let mut kinds = [0; 2];
    for position in (0..900).map(|seed| random(seed, 1 + seed as usize % 3)) {
        let (all, conflict) = (numbers(&position), Conflict::of(&position));
        assert_eq!(conflict.is_some(), fitting(&position, &all).is_empty());
        let Some(Conflict { numbers, with_count }) = conflict else { continue };
        kinds[usize::from(with_count)] += 1;
        assert_eq!(with_count, !fitting(&uncounted(&position), &all).is_empty());
        let (position, pool) =
            if with_count { (position, &numbers) } else { (uncounted(&position), &all) };
        assert!(fitting(&position, &numbers).is_empty());
        for fewer in
            (0..1_u32 << pool.len()).filter(|set| set.count_ones() as usize + 1 == numbers.len())
        {
            let fewer = Vec::from_iter(
                (0..pool.len()).filter(|at| fewer >> at & 1 == 1).map(|at| pool[at]),
            );
            assert!(
                !fitting(&position, &fewer).is_empty(),
                "{}: {numbers:?} {fewer:?}",
                position.to_text()
            );
        }
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

/// The layouts that the best play wins, beginning with a cell.
fn wins(position: &Position, layouts: &[u32], opened: u32, cell: Cell) -> usize {
    let part = |number| {
        Vec::from_iter(
            layouts
                .iter()
                .copied()
                .filter(|&it| it >> cell & 1 == 0 && around(position, it, cell) == number),
        )
    };
    let opened = opened | 1 << cell;
    let best = |part: Vec<u32>| {
        let left = (0..position.grid().cells())
            .filter(|&it| !position[it].is_open() && opened >> it & 1 == 0);
        if part.len() <= 1 {
            part.len()
        } else {
            left.map(|next| wins(position, &part, opened, next)).max().unwrap()
        }
    };
    (0..9).map(part).map(best).sum()
}

#[test]
fn a_guess_has_the_chance_of_winning_that_every_line_of_play_gives() {
    let mut compared = 0;
    for position in (0..60_000)
        .map(|seed| random(seed, 0))
        .filter(|it| it.grid().cells() - numbers(it).len() <= 7)
    {
        let (analysis, layouts) =
            (analyse(&position).unwrap(), fitting(&position, &numbers(&position)));
        let all =
            if analysis.safe.is_empty() { guesses(&position, &analysis, 9) } else { Vec::new() };
        assert!(all.is_sorted_by(|a, b| a.wins >= b.wins));
        for guess in all {
            assert_eq!(
                guess.wins,
                Some(wins(&position, &layouts, 0, guess.cell) as f64 / layouts.len() as f64)
            );
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn play_goes_on_from_the_position_on_each_layout_as_often() {
    let position = Position::from_text("####\n#2F#\n1###", None, 3).unwrap();
    let (analysis, layouts) =
        (analyse(&position).unwrap(), fitting(&position, &numbers(&position)));
    let mut counts = vec![0; layouts.len()];
    for seed in 0..200 * layouts.len() as u64 {
        let round = play_from(&position, &analysis, GameId(1), seed).unwrap();
        assert!(
            round.is_practice()
                && round.flags() == 0
                && round.position().to_text() == position.to_text()
        );
        let layout: u32 =
            round.record().board.as_ref().unwrap().mines().map(|cell| 1 << cell).sum();
        counts[layouts.iter().position(|&it| it == layout).unwrap()] += 1;
    }
    assert!(counts.iter().all(|count| (150..250).contains(count)), "{counts:?}");
    let open = uncounted(&position);
    assert!(play_from(&open, &analyse(&open).unwrap(), GameId(1), 1).is_some());
}

#[test]
fn a_stroke_and_a_change_of_size_are_each_undone_whole() {
    let mut draft = Draft::new(&Position::from_text("8##\n###", None, 2).unwrap());
    assert!(
        draft.set(1, Tile::Open(1), false)
            && draft.set(2, Tile::Open(1), true)
            && !draft.set(3, Tile::Open(9), false)
    );
    assert!(draft.resize("hex-2x3".parse().unwrap()) && draft.set_count(None));
    assert_eq!(draft.position().to_whole_text(), "Grid: hex\n#1\n##\n##");
    assert!(draft.undo() && draft.undo() && draft.undo() && !draft.undo());
    assert!(
        draft.position().to_text() == "8##\n###"
            && draft.redo()
            && draft.position().to_text() == "811\n###"
    );
    assert!(draft.clear() && !draft.can_redo());
}
