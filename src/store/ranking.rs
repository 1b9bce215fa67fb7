//! What changes the high scores, which are kept both in GSettings and in the history.

use std::rc::Rc;

use flagstone_engine::play::{GameId, Round};
use flagstone_engine::rules::{Setup, State};

use super::daily::today;
use super::history::History;
use super::{Entry, Library, Score, Tables, Trouble, settings, unix_now};

/// Where a finished game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// A place in its table, from 1.
    Rank(usize),
    /// A ranked win, slower than the whole table.
    Outside,
    /// A win on a board too simple to rank.
    TooEasy { bbbv: usize },
    /// A loss, an abandoned game or practice.
    Unranked,
}

impl Library {
    /// Stores a game that has ended or been given up, at once. Awaiting the result enters a win
    /// in the high scores; if nobody does, it gets there later from the history.
    pub fn finish(self: &Rc<Self>, round: Round) -> impl Future<Output = Placing> + use<> {
        let (library, category) = (self.clone(), round.setup());
        let name = settings::player_name(&self.settings);
        let could_rank = round.state() == State::Won && round.may_rank();
        let stored = (round.state() != State::Ready).then(|| {
            self.worker.run(move |keeper| {
                let entry = Entry::new(&round, Some(unix_now()), name);
                let result = (entry.score(), entry.figures.bbbv);
                keeper.archive(entry, round.record().clone());
                result
            })
        });
        async move {
            let Some(stored) = stored.filter(|_| could_rank) else {
                return Placing::Unranked;
            };
            match stored.await {
                Ok((Some(score), _)) => library.enter(category, score).await,
                Ok((None, bbbv)) => Placing::TooEasy { bbbv },
                Err(_) => Placing::Unranked,
            }
        }
    }

    async fn enter(&self, category: Setup, score: Score) -> Placing {
        let (game, mut tables) = (score.game, self.merged_scores().await);
        tables.insert(&category.to_string(), score);
        tables.write(&self.settings);
        let place = tables.table(category).iter().position(|score| score.game == game);
        place.map_or(Placing::Outside, |index| Placing::Rank(index + 1))
    }

    /// The tables in GSettings, corrected by the history: it has the wins and the clearings of
    /// other copies, and of those that could not reach GSettings.
    pub async fn merged_scores(&self) -> Tables {
        let listed: Vec<GameId> =
            Tables::read(&self.settings).scores_mut().map(|score| score.game).collect();
        let corrections = self.worker.run(move |keeper| {
            let read = |history: &mut History| Ok((history.unranked(&listed)?, history.best()?));
            keeper.read_history(read)
        });
        let (unranked, best) = corrections.await.ok().flatten().unwrap_or_default();
        let mut tables = Tables::read(&self.settings);
        tables.remove(&unranked);
        for (category, score) in best {
            tables.insert(&category, score);
        }
        tables
    }

    /// Removes games with their replays and their scores; slower wins move up. The first attempt
    /// at today's challenge stays, or the day could be played again.
    pub async fn delete(&self, games: Vec<GameId>) -> Result<(), Trouble> {
        let asked = games.len();
        let gone = self.errand(move |history| history.attempt(|it| it.delete(games, today())));
        let gone = gone.await.unwrap_or_else(|stopped| Err(stopped.into()));
        let gone = gone.map_err(|cause| Trouble::History(cause.to_string()))?;
        let mut tables = Tables::read(&self.settings);
        tables.remove(&gone);
        tables.write(&self.settings);
        self.merged_scores().await.write(&self.settings);
        if gone.len() < asked { Err(Trouble::DailyKept) } else { Ok(()) }
    }

    /// Empties a table. Its games stay in the history, unranked.
    pub fn clear_scores(&self, category: Setup) {
        self.worker.send(move |keeper| keeper.with_history(|history| history.unrank(category)));
        let mut tables = Tables::read(&self.settings);
        let games: Vec<GameId> = tables.table(category).iter().map(|score| score.game).collect();
        tables.remove(&games);
        tables.write(&self.settings);
    }

    pub fn rename_score(&self, game: GameId, name: &str) {
        let mut tables = Tables::read(&self.settings);
        tables
            .scores_mut()
            .filter(|score| score.game == game)
            .for_each(|score| score.name = name.to_owned());
        tables.write(&self.settings);
        let name = name.to_owned();
        self.worker.send(move |keeper| keeper.with_history(|history| history.rename(game, &name)));
    }
}
