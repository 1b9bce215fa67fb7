//! Finding a drill by playing small random boards, so that it looks like real play.
//!
//! Some patterns take thousands of boards to turn up. For those, a board of `rare.tsv` that is known
//! to have one is changed a mine at a time for as long as it still has it.

use super::scene::{Scene, sides};
use super::{Drill, Subject, Topic};
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Cell, Grid, Shape, Tile};

/// Lines of a topic, a layout and its start. The example `rare_drills` writes it.
const RARE: &str = include_str!("rare.tsv");
/// The work that goes on random boards, and then on changes to a rare one. A proof by pairs of
/// numbers is 1.
const DRAWING: usize = 120;
const CHANGING: usize = 240;
/// With fewer cells open, a board has hardly been begun.
const LEAST_OPEN: usize = 12;

impl Drill {
    /// One with no easier move on offer. `None` unless the subject [exists](Subject::exists).
    pub fn generate(subject: Subject, rng: &mut Rng) -> Option<Self> {
        let topic = subject.exists().then_some(subject.topic)?;
        let mut work = 0;
        let drawn = std::iter::from_fn(|| {
            (work < DRAWING).then(|| find(topic, draw(subject.shape, rng), &mut work))
        });
        drawn.flatten().next().or_else(|| vary(subject, rng))
    }
}

/// Lines for `rare.tsv`, without end.
#[doc(hidden)]
pub fn rare_boards(subject: Subject) -> impl Iterator<Item = String> {
    let mut rng = Rng::new(0);
    let scenes = std::iter::repeat_with(move || draw(subject.shape, &mut rng));
    scenes.filter(move |scene| find(subject.topic, scene.clone(), &mut 0).is_some()).map(
        move |scene| {
            format!("{}\t{}\t{}", subject.topic, scene.layout.to_compact(), scene.opened[0])
        },
    )
}

/// A board after its first click.
fn draw(shape: Shape, rng: &mut Rng) -> Scene {
    let ([width, height, layers], least, spread) = match shape {
        Shape::Square | Shape::Hex => ([9, 7, 1], 10, 6),
        Shape::Cube => ([4, 4, 3], 3, 6),
    };
    let grid = Grid::new(shape, width, height, layers).expect("it is small");
    let (mines, start) = (least + rng.below(spread), rng.below(grid.cells()));
    Scene { layout: uniform(grid, mines, start, Rule::Opening, rng), opened: vec![start] }
}

/// Plays on until the topic is the one way forward.
fn find(topic: Topic, mut scene: Scene, work: &mut usize) -> Option<Drill> {
    let goal = Target::Safe { near: None };
    loop {
        flagstone_engine::work::checkpoint();
        let position = scene.played_up_to(topic);
        let flags: Vec<Cell> =
            (0..position.grid().cells()).filter(|&cell| position[cell] == Tile::Flag).collect();
        let proof = Proof::trusting(&position, &flags, goal);
        scene = Scene::of(&scene.layout, &position);
        let is_quick =
            proof.as_ref().is_some_and(|proof| proof.technique() <= Technique::TwoNumbers);
        *work += if is_quick {
            1
        } else {
            2 + position.grid().neighbours(position.grid().centre()).len() / 8
        };
        let may_be = match (topic, &proof) {
            (Topic::Pattern(pattern), Some(proof))
                if pattern.technique() == Technique::OneNumber =>
            {
                proof.technique() == Technique::OneNumber
            }
            (Topic::Pattern(pattern), Some(proof)) => proof.pattern() == pattern,
            _ => topic == Topic::Guess && proof.is_none(),
        };
        if may_be && scene.opened.len() >= LEAST_OPEN && flags.len() < position.assumed_mines() {
            let drill = Drill::of(topic, &scene.layout, position, goal);
            if let Some(drill) =
                drill.filter(|drill| drill.holds_unflagged() && drill.is_pure(work))
            {
                return Some(drill);
            }
        }
        scene.opened.extend(&proof?.last().safe);
    }
}

fn vary(Subject { shape, topic }: Subject, rng: &mut Rng) -> Option<Drill> {
    let name = topic.to_string();
    let known = RARE.lines().filter_map(|line| {
        let (layout, start) = line.strip_prefix(&name)?.strip_prefix('\t')?.split_once('\t')?;
        Some(Scene { layout: Board::from_compact(layout).ok()?, opened: vec![start.parse().ok()?] })
    });
    let mut known: Vec<Scene> =
        known.filter(|scene| scene.layout.grid().shape() == shape).collect();
    let mut scene = (!known.is_empty()).then(|| rng.sample(&mut known, 1)[0].clone())?;
    let (mut work, mut turns) = (0, 0..);
    let mut drill = find(topic, scene.clone(), &mut work)?;
    while let Some(turn) = turns.next().filter(|_| work < CHANGING) {
        let changed = if turn % 8 == 0 { turn_flat(&scene, rng) } else { move_mine(&scene, rng) };
        if let Some(found) =
            changed.and_then(|changed| Some((find(topic, changed.clone(), &mut work)?, changed)))
        {
            (drill, scene) = found;
        }
    }
    Some(drill)
}

/// A turn or a mirror that leaves it the shape of the others.
fn turn_flat(scene: &Scene, rng: &mut Rng) -> Option<Scene> {
    let (turned, _) = scene.turned(rng)?;
    (sides(turned.layout.grid()) == sides(scene.layout.grid())).then_some(turned)
}

fn move_mine(scene: &Scene, rng: &mut Rng) -> Option<Scene> {
    let (grid, mut mines) = (scene.layout.grid(), Vec::from_iter(scene.layout.mines()));
    let (which, to) = (rng.below(mines.len()), rng.below(grid.cells()));
    mines[which] = to;
    let is_free = !scene.layout.is_mine(to) && !scene.opened.contains(&to);
    is_free.then(|| Scene { layout: Board::from_mines(grid, mines), opened: scene.opened.clone() })
}
