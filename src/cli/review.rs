//! `flagstone review`: a replay, graded move by move.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use flagstone_engine::play::Round;
use flagstone_engine::playback::Playback;

use flagstone_coach::review::{Evidence, Grade, review};
use serde_json::json;

use crate::files::read_replay;
use crate::present::{self, gettext, names};
use crate::terminal::print::LISTED;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE", help = gettext("A replay; - reads standard input"))]
    file: PathBuf,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = read_replay(&args.file)?;
    let review = review(&record).with_context(|| gettext("This game cannot be reviewed."))?;
    let slow = review.hesitations(present::review::HESITATIONS);
    let whole = Round::new(record.clone())?;
    let (mut playback, mut round) = Playback::new(record)?;
    for (index, judged) in review.moves.iter().enumerate() {
        if args.json {
            let line = json!({
                "seconds": f64::from(judged.time.saturating_sub(playback.began())) / 1000.0,
                "action": judged.action,
                "cell": judged.cell,
                "grade": <&str>::from(judged.grade),
                "pattern": judged.pattern.map(<&str>::from),
            "move": judged.number,
            "thought": f64::from(judged.thought) / 1000.0,
                "risk": match judged.grade {
                    Grade::ForcedGuess(guess) => Some(guess.risk),
                    Grade::NeedlessGuess { risk, .. } => Some(risk),
                    _ => None,
                },
                "cause": review.cause().filter(|_| judged.fatal).map(<&str>::from),
            });
            writeln!(out, "{line}")?;
            continue;
        }
        let grid = round.setup().grid();
        writeln!(
            out,
            "{} ({})",
            present::review::title(*judged, slow.contains(&index)),
            names::typed(grid, judged.cell)
        )?;
        if !matches!(judged.grade, Grade::Opening | Grade::Proven | Grade::Mark | Grade::Wasted) {
            playback.seek(&mut round, judged.event);
            let before = review.scene.as_ref().filter(|_| judged.fatal).unwrap_or(round.position());
            let page = present::review::page(judged, &Evidence::of(judged, before), before);
            let legend = page.legend(|cell| names::typed(grid, cell), ", ", LISTED);
            [page.detail].iter().chain(&legend).try_for_each(|line| writeln!(out, "    {line}"))?;
        }
    }
    if !args.json {
        writeln!(out, "\n{}", present::review::summary(&review, whole.state()).join("\n"))?;
    } else if !review.complete {
        crate::terminal::complain(&gettext("The game is too large for every move to be graded."));
    }
    Ok(())
}
