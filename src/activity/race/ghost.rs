//! A race against a ghost, made to look like a room of two.

use std::sync::Arc;
use std::time::Instant;

use flagstone_engine::generate::Rule;
use flagstone_engine::play::{Point, Record};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Setup;
use flagstone_race::protocol::{COUNTDOWN, Phase, Player, PlayerId, Presence, Room, Standing};
use flagstone_race::{Course, CourseError, Ghost, Heat, LinkState, Name, Pace, RaceView};

use super::run::OwnRun;
use crate::session::{Computer, ComputerPlayer};

const PLAYER: PlayerId = 0;
const GHOST: PlayerId = 1;

pub struct GhostRace {
    player_name: Name,
    ghost_name: Name,
    /// The ghost before its first move, for a rematch.
    at_start: Ghost,
    running: Ghost,
    heat: Arc<Heat>,
}

impl GhostRace {
    /// Its countdown begins at once.
    pub fn new(ghost: Ghost, player_name: Name, ghost_name: Name) -> Self {
        let heat = Arc::new(Heat {
            id: rand::random(),
            course: ghost.course().clone(),
            began: Instant::now() + COUNTDOWN,
            earlier: ghost.given().to_vec(),
            head_start: ghost.head_start(),
        });
        Self { player_name, ghost_name, running: ghost.clone(), at_start: ghost, heat }
    }

    pub fn rematch(&mut self) {
        *self = Self::new(self.at_start.clone(), self.player_name.clone(), self.ghost_name.clone());
    }

    pub fn record(&self) -> &Record {
        self.at_start.record()
    }

    /// The latest part of the ghost's path.
    pub fn pointer(&self) -> Vec<(Point, bool)> {
        if self.is_counting_down() {
            Vec::new()
        } else {
            self.at_start.pointer(self.heat.elapsed())
        }
    }

    /// By how many milliseconds a run in this heat is ahead of the ghost.
    pub fn lead_of(&self, run: &OwnRun) -> Option<i64> {
        if !self.is_heat_of(run) {
            return None;
        }
        self.at_start.lead_of(run.runner(), self.heat.elapsed())
    }

    /// Moves the ghost on, and shows it beside the player's latest run.
    pub fn view(&mut self, run: Option<&OwnRun>) -> RaceView {
        let own = match run {
            Some(run) if self.is_heat_of(run) => run.standing(),
            _ => Standing::default(),
        };
        let mut view = RaceView { link: LinkState::Up, ..RaceView::default() };
        let (phase, ghost) = if self.is_counting_down() {
            view.start = Some(self.heat.began);
            (Phase::Countdown, Standing::default())
        } else if own.status.is_done() {
            // Nobody wants to wait for a ghost, so it finishes at once.
            (Phase::Over, self.running.advance(u32::MAX))
        } else {
            (Phase::Racing, self.running.advance(self.heat.elapsed()))
        };
        if phase != Phase::Countdown {
            view.heat = Some(self.heat.clone());
        }
        let player = |id, name: &Name, standing| Player {
            id,
            name: name.clone(),
            ready: false,
            presence: Presence::Here,
            standing,
        };
        let players =
            vec![player(PLAYER, &self.player_name, own), player(GHOST, &self.ghost_name, ghost)];
        view.room = Some(Room { setup: self.heat.course.setup(), phase, players });
        view
    }

    fn is_counting_down(&self) -> bool {
        self.heat.began > Instant::now()
    }

    fn is_heat_of(&self, run: &OwnRun) -> bool {
        run.heat().id == self.heat.id
    }
}

/// A new board, played by the computer at a person's pace. It can be slow.
pub fn computer_game(computer: Computer, pace: Pace, setup: Setup) -> Result<Record, CourseError> {
    let mut player =
        ComputerPlayer::new(computer, setup.grid(), Rule::Opening, Rng::new(rand::random()));
    let course = Course::generate(setup, rand::random())?;
    pace.perform(&course, &mut Rng::new(rand::random()), |position, _| player.choose(position))
}
