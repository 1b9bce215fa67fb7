//! Input that must wait for slow work, such as laying or moving the mines.

use super::Round;
use crate::generate::NoGuessError;
use crate::play::{Event, Input, Job};
use crate::random::Rng;
use crate::rules::{Action, Board, Cell, Luck};

impl Round {
    /// Takes one input and returns the cells that it changed. If the input needs slow work, it
    /// and all later ones wait until [`Self::job`] is resolved.
    pub fn submit(&mut self, now: i64, input: Input) -> Vec<Cell> {
        if self.job.is_none() {
            if !self.accepts(Event(self.time(now), input)) {
                return Vec::new();
            }
            let cell = self.reveals(input);
            // A daily board needs no guess only from its start, and everyone begins alike.
            let start = self.marked_start().filter(|_| self.record.set_for.is_some());
            if cell.zip(start).is_some_and(|(cell, start)| cell != start) {
                return self.take(now, Input::Cancel);
            }
            self.job = self.intent(input).and_then(|(action, cell)| self.job_for(action, cell));
        }
        match self.job {
            None => self.take(now, input),
            // A random layout is quick, and a frame's wait for a worker would show.
            Some(Job::Lay { setup, deal, .. })
                if setup.luck() != Luck::NoGuess && deal.bbbv.is_none() =>
            {
                self.queue.push_back((now, input));
                self.run_jobs(now).expect("a random layout always exists")
            }
            Some(_) => {
                self.queue.push_back((now, input));
                Vec::new()
            }
        }
    }

    /// The work that input is waiting for.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Takes the result of [`Self::job`], and makes the moves that waited, up to any next job.
    pub fn resolve(&mut self, now: i64, layout: Board) -> Vec<Cell> {
        let Some(job) = self.job.take() else {
            return Vec::new();
        };
        self.board.lay(layout.clone());
        self.record.board = Some(layout);
        let mut queue = std::mem::take(&mut self.queue);
        if let Job::Lay { start, .. } = job {
            self.record.start = Some(start);
            // The clock starts when the board appears.
            queue.iter_mut().for_each(|waiting| waiting.0 = now);
        }
        let (time, first) = queue.pop_front().expect("a job has the input that needed it");
        let mut changed = self.take(time, first);
        changed.extend(queue.into_iter().flat_map(|(time, input)| self.submit(time, input)));
        changed
    }

    /// Gives up [`Self::job`], and the moves that waited for it. Help that was given meanwhile
    /// still counts, as does a change of preferences.
    pub fn drop_job(&mut self, now: i64) {
        self.job = None;
        for (_, input) in std::mem::take(&mut self.queue) {
            if matches!(input, Input::Assist(_) | Input::Options(_) | Input::Pause | Input::Resume)
            {
                self.submit(now, input);
            }
        }
        self.submit(now, Input::Cancel);
    }

    /// Runs every job here and now, for a front end that can block.
    pub fn run_jobs(&mut self, now: i64) -> Result<Vec<Cell>, NoGuessError> {
        let mut changed = Vec::new();
        while let Some(job) = self.job.clone() {
            let layout = job.run().inspect_err(|_| self.drop_job(now))?;
            let earlier = std::mem::replace(&mut changed, self.resolve(now, layout));
            changed.extend(earlier);
        }
        Ok(changed)
    }

    fn job_for(&self, action: Action, cell: Cell) -> Option<Job> {
        let (setup, seed) = (self.setup(), self.record.seed);
        let cells =
            Some(self.position().targets(action, cell)).filter(|cells| !cells.is_empty())?;
        let Some(layout) = self.record.board.clone() else {
            return Some(Job::Lay { setup, start: cell, seed, deal: self.record.board_options });
        };
        let position = || self.position().clone();
        let rng = || Box::new(Rng::stream(seed, 1 + u64::from(self.moves)));
        match (cells.iter().any(|&cell| layout.is_mine(cell)), setup.luck()) {
            (true, luck) if luck.moves_mines() && action == Action::Reveal => {
                Some(Job::Forgive { position: position(), layout, cell, rng: rng() })
            }
            (false, Luck::Strict) => Some(Job::Punish {
                position: position(),
                layout,
                cells: Box::new(cells),
                rng: rng(),
            }),
            _ => None,
        }
    }
}
