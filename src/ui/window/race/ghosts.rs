//! Finding a ghost to race: the player's best game, a replay, or the computer.

use std::sync::atomic::AtomicBool;

use adw::{prelude::*, subclass::prelude::*};
use anyhow::{Result, anyhow, bail};
use flagstone_engine::play::Record;
use flagstone_engine::random::Rng;
use flagstone_engine::replay::Content;
use flagstone_race::{Course, CourseError, Ghost, Name, Pace};
use gtk::glib;

use super::Window;
use crate::computer::Computer;
use crate::files::read_game;
use crate::live::race::Race;
use crate::store::Score;
use crate::text::{gettext, race};
use crate::ui::race::Rival;
use crate::ui::weak::Weakly;

impl Window {
    pub(super) fn race_rival(&self, rival: Rival) {
        match rival {
            Rival::Best => self.race_best(),
            Rival::Computer(computer, pace) => self.race_computer(computer, pace),
            Rival::File => self.race_file(),
        }
    }

    pub(super) async fn best_score(&self) -> Option<Score> {
        self.library().merged_scores().await.table(self.usual_board()).first().cloned()
    }

    fn race_file(&self) {
        self.race_dialog().inspect(|dialog| dialog.close());
        self.choose_file(&gettext("Race a Replay"), |window, path| {
            window.race_ghost(move |_| match read_game(&path, None)?.1 {
                Content::Replay(record) => Ok(record),
                Content::Board(_) => bail!(gettext("That is a board, with no moves to race")),
            });
        });
    }

    fn race_best(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            let Some(best) = window.best_score().await else { return };
            match window.library().record(best.game).await.ok().flatten() {
                Some(mut record) => {
                    record.player = Some(gettext("Your Best"));
                    window.race_replay(record);
                }
                None => window.race_problem(&gettext("That game has no replay")),
            }
        });
    }

    fn race_computer(&self, computer: Computer, pace: Pace) {
        let setup = self.usual_board();
        self.race_ghost(move |cancel| {
            let chooser = computer.chooser(setup.grid(), Rng::new(rand::random()));
            let mut choose =
                chooser.ok_or_else(|| anyhow!(gettext("It has not been trained on cubes")))?;
            let rng = &mut Rng::new(rand::random());
            let course = Course::lay(setup, rand::random(), cancel).map_err(worded)?;
            let played = pace.perform(&course, rng, cancel, |seen, _| choose(seen));
            let mut record = played.map_err(worded)?;
            record.player = Some(match computer {
                Computer::Neural => gettext("Neural Network"),
                _ => race::computer(pace),
            });
            Ok(record)
        });
    }

    pub fn race_replay(&self, record: Record) {
        self.race_ghost(|_| Ok(record));
    }

    fn race_ghost(&self, record: impl FnOnce(&AtomicBool) -> Result<Record> + Send + 'static) {
        self.imp().race.lane.run(
            |cancel| Ghost::new(record(cancel)?).map_err(worded),
            self.weakly_with(|window, ghost: Result<Ghost>| {
                window.begin_race(ghost.map(|ghost| {
                    let name = ghost.record().player.clone().unwrap_or_else(|| gettext("Ghost"));
                    Race::against(window.game(), ghost, [window.player_name(), Name::new(&name)])
                }));
            }),
        );
    }
}

fn worded(error: CourseError) -> anyhow::Error {
    anyhow!(race::course_error(error))
}
