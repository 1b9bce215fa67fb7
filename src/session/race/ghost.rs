//! A race against a ghost, made to look like a room of two.

use std::sync::Arc;
use std::time::Instant;

use flagstone_engine::generate::Rule;
use flagstone_engine::play::{Point, Record};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Setup;
use flagstone_race::protocol::{COUNTDOWN, Phase, Player, PlayerId, Presence, Room, Standing};
use flagstone_race::{Course, Ghost, Heat, Link, Name, Pace, RaceView, Runner};

use super::RaceError;
use crate::session::Computer;

const GHOST: PlayerId = 1;

pub struct GhostRace {
    /// The player's and the ghost's.
    names: [Name; 2],
    at_start: Ghost,
    running: Ghost,
    heat: Arc<Heat>,
}

impl GhostRace {
    pub fn new(ghost: Ghost, names: [Name; 2]) -> Self {
        let (course, began) = (ghost.course().clone(), Instant::now() + COUNTDOWN);
        let (earlier, head_start) = (ghost.given().to_vec(), ghost.head_start());
        let heat = Arc::new(Heat { id: rand::random(), course, began, earlier, head_start });
        Self { names, running: ghost.clone(), at_start: ghost, heat }
    }

    pub fn rematch(&mut self) {
        *self = Self::new(self.at_start.clone(), self.names.clone());
    }

    pub fn record(&self) -> &Record {
        self.at_start.record()
    }

    pub fn pointer(&self) -> Vec<(Point, bool)> {
        if self.heat.began > Instant::now() {
            Vec::new()
        } else {
            self.at_start.pointer(self.heat.elapsed())
        }
    }

    /// By how many milliseconds a runner in this heat is ahead.
    pub fn lead_of(&self, heat: &Heat, runner: &Runner) -> Option<i64> {
        self.at_start.lead_of(runner, heat.elapsed()).filter(|_| heat.id == self.heat.id)
    }

    /// `own` is where the player stands, and in which heat.
    pub fn view(&mut self, own: Option<(&Heat, Standing)>) -> RaceView {
        let Self { names, running, heat, .. } = self;
        let start = Some(heat.began).filter(|&start| start > Instant::now());
        let own = own.filter(|own| own.0.id == heat.id).map(|own| own.1);
        let (phase, rival) = match start {
            Some(_) => (Phase::Countdown, Standing::default()),
            // Nobody wants to wait for a ghost.
            None if own.is_some_and(|own| own.status.is_done()) => {
                (Phase::Over, running.advance(u32::MAX))
            }
            None => (Phase::Racing, running.advance(heat.elapsed())),
        };
        let player = |id: PlayerId, standing| {
            let name = names[id as usize].clone();
            Player { id, name, ready: false, presence: Presence::Here, standing }
        };
        let players = vec![player(0, own.unwrap_or_default()), player(GHOST, rival)];
        RaceView {
            link: Link::Up,
            room: Some(Room { setup: heat.course.setup(), phase, players }),
            start,
            heat: start.is_none().then(|| heat.clone()),
            ..RaceView::default()
        }
    }
}

/// A new board, played by the computer at a person's pace. It can be slow.
pub fn computer_game(computer: Computer, pace: Pace, setup: Setup) -> Result<Record, RaceError> {
    let mut choose = computer.chooser(setup.grid(), Rule::Opening, Rng::new(rand::random()));
    let course = Course::lay(setup, rand::random()).map_err(RaceError::Course)?;
    pace.perform(&course, &mut Rng::new(rand::random()), |seen, _| choose(seen))
        .map_err(RaceError::Course)
}
