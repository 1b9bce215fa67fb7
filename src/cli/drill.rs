//! `flagstone drill`: plays a set of drills in the terminal, or prints generated ones.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use flagstone_coach::drill::{Drill, Subject, Topic};
use flagstone_engine::rules::Shape;
use serde_json::json;

use crate::present::{gettext, gettext_f};
use crate::session::drills::{Deck, Plan, Set};
use crate::store::training::Training;
use crate::terminal::{self, Interface};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "NAME", help = gettext("One pattern, such as 1-2-1, or guess; a mix by default"))]
    pattern: Option<String>,
    #[arg(long, value_parser = super::board::shape, help = gettext("square, hex or cube"))]
    grid: Option<Shape>,
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = gettext("How many drills; two minutes' worth by default, or one with --json"))]
    count: Option<usize>,
    #[arg(long, value_name = "N", allow_negative_numbers = true, help = gettext("Fixes the drills, so none is from your games"))]
    seed: Option<u64>,
    #[arg(long, conflicts_with_all = ["pattern", "count", "seed", "json"])]
    #[arg(help = gettext("As many as you can in two minutes, or until three misses"))]
    rush: bool,
    #[arg(long, conflicts_with = "json", help = gettext("Read moves as lines, and print the board after each"))]
    plain: bool,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (shape, mode) = (args.grid.unwrap_or_default(), Interface::choose(args.plain));
    let plan = match args.pattern {
        Some(name) => Plan::One(subject(&name, shape)?, None),
        None if args.rush => Plan::Rush(shape),
        None => Plan::Mixed(shape),
    };
    let set = Set { plan, count: args.count, seed: args.seed, counts: mode != Interface::Piped };
    if !args.json {
        ensure!(set.count != Some(0), gettext("a set needs at least one drill"));
        return terminal::drill(set, mode, out);
    }
    let mut deck = Deck::new(set, &Training::default());
    for _ in 0..set.count.unwrap_or(1) {
        let (source, mut rng) = deck.deal(0);
        let drill = Drill::generate(source.subject, &mut rng).expect("the subject exists");
        let (position, topic) = (drill.position(), source.subject.topic);
        let mut line = json!({
            "grid": shape,
            "mines": position.assumed_mines(),
            "position": position.to_text().replace('F', "#"),
            "pattern": topic,
            "answer": drill.analysis().safe,
        });
        if topic == Topic::Guess {
            line["safest"] = json!(drill.safest());
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn subject(name: &str, shape: Shape) -> Result<Subject> {
    let found =
        name.parse().ok().map(|topic| Subject { shape, topic }).filter(|subject| subject.exists());
    found.ok_or_else(|| {
        let known = Subject::patterns(shape).map(|subject| subject.topic).chain([Topic::Guess]);
        let known = Vec::from_iter(known.map(|topic| topic.to_string())).join(", ");
        anyhow!(gettext_f(
            "“{name}” has no drills on a {grid} grid; these have: {known}",
            &[("name", &name), ("grid", &shape), ("known", &known)]
        ))
    })
}
