//! What is said during a set of drills, and at its end.

use flagstone_coach::drill::{Drill, Topic};
use flagstone_engine::rules::{Action, Tile};
use jiff::ToSpan;

use super::page::{Mark, Page};
use super::status::{Message, Offer};
use super::{Values, coaching, daily, gettext, gettext_f, names, ngettext_f, proof, training};
use crate::session::drills::{Gain, LIVES, Plan, Reply, Run, Turn};
use crate::session::{Command, Session, clock};
use crate::store::daily::today;

/// The gains that the end of a set has room for.
const GAINS: usize = 2;

/// What is being played, and how it stands.
pub fn heading(run: &Run) -> [String; 2] {
    let form = run.form();
    let title = match run.set.plan {
        Plan::One(subject, _) => training::subject(subject),
        Plan::Mixed(_) => gettext("Two-Minute Drill"),
        Plan::Rush(_) => gettext("Rush"),
    };
    let standing = match run.is_rush() && !run.is_over {
        true => gettext_f(
            "{time} · Solved: {solved} · Missed: {missed} of {lives}",
            &[
                ("time", &names::clock(run.ms_left(clock::now()) + 999)),
                ("solved", &form.solved),
                ("missed", &(form.answers - form.solved)),
                ("lives", &LIVES),
            ],
        ),
        false => gettext_f("Solved: {solved}", &[("solved", &form.solved)]),
    };
    [title, standing]
}

/// The drill's question, and then the picture of its answer. It is what a screen reader says.
pub fn page(session: &Session) -> Option<Page> {
    let run = session.drills()?;
    let Turn { drill, reply, .. } = run.turn.as_ref()?;
    Some(match *reply {
        _ if run.is_over => summary(&run),
        None => Page::new(question(drill), origin(&run)),
        Some(reply) => match drill.proof() {
            None => odds(drill, reply),
            Some(found) if reply.solved => Page::new(
                gettext("Right"),
                format!(
                    "{} · {}",
                    proof::title(found.pattern()),
                    names::duration(run.answers().last()?.ms)
                ),
            ),
            Some(found) => coaching::step(session)
                .unwrap_or_else(|| Page {
                    title: miss(drill, reply),
                    ..proof::answer(found, drill.position())
                })
                .with(reply.cell, Mark::Played),
        },
    })
}

pub fn message(session: &Session) -> Option<Message> {
    let (Page { title, detail, .. }, run) = (page(session)?, session.drills()?);
    let next = Offer::send(gettext("Next Drill"), Command::NextDrill).suggested();
    let (title, offers) = match run.reply() {
        _ if run.is_over => {
            let again = Offer::send(gettext("Again"), Command::Drill(run.set));
            (title, vec![again, Offer::send(gettext("Done"), Command::Leave).suggested()])
        }
        None => (String::new(), Vec::new()),
        Some(reply) if reply.solved => (title, Vec::new()),
        Some(_) => {
            let walk = session.proof().map(|proof| coaching::walk_offers(session.walk(), &proof));
            let next = session.walk().step().is_none().then_some(next);
            (title, walk.into_iter().flatten().chain(next).collect())
        }
    };
    Some(Message {
        title,
        detail,
        instructions: question(&run.turn.as_ref()?.drill),
        offers,
        ..Message::default()
    })
}

fn question(drill: &Drill) -> String {
    let position = drill.position();
    let left = position.assumed_mines()
        - position.tiles().iter().filter(|&&tile| tile == Tile::Flag).count();
    let task = match drill.subject().topic {
        Topic::Guess => gettext("No cell is certain. Reveal one with the lowest risk."),
        Topic::Pattern(_) => {
            gettext("Reveal a cell that must be safe, or flag one that must be a mine.")
        }
    };
    format!("{task} {}", ngettext_f("{n} mine is left.", "{n} mines are left.", left, &[]))
}

fn origin(run: &Run) -> String {
    match &run.turn {
        Some(turn) if turn.source.moment.is_some() => gettext("From one of your games"),
        Some(turn) if turn.drill.proof().is_none() => gettext("The exact odds decide"),
        _ => gettext("Only a proven move counts"),
    }
}

fn miss(drill: &Drill, reply: Reply) -> String {
    let risk = drill.analysis().probabilities[reply.cell];
    let values: Values = &[("percent", &names::unproven_percent(risk))];
    match (reply.action, risk) {
        (Action::Flag, 0.0) => gettext("That cell is safe"),
        (Action::Flag, _) => gettext_f("That flag was a guess: {percent}% likely", values),
        (_, 1.0) => gettext("That cell is a mine"),
        _ => gettext_f("That was a guess: a {percent}% risk", values),
    }
}

fn odds(drill: &Drill, reply: Reply) -> Page {
    let (position, risks, safest) =
        (drill.position(), &drill.analysis().probabilities, drill.safest());
    let values: Values = &[
        ("risk", &names::percent(risks[reply.cell])),
        ("lowest", &names::percent(risks[safest[0]])),
    ];
    let mut page = match reply.solved {
        true => Page::new(gettext("Right"), gettext_f("No cell is safer than {lowest}.", values)),
        false => Page::new(
            gettext("There was a safer cell"),
            gettext_f("Your risk was {risk}, and the lowest {lowest}.", values),
        ),
    };
    for cell in (0..risks.len()).filter(|&cell| position[cell] == Tile::Covered) {
        page.mark(
            [cell],
            if risks[cell] == 1.0 {
                Mark::Known
            } else {
                Mark::Risk(names::unproven_percent(risks[cell]))
            },
        );
    }
    page.with(reply.cell, Mark::Played)
}

/// The end of a set: the score, what has improved, and when it comes back.
fn summary(run: &Run) -> Page {
    let form = run.form();
    let values: Values = &[("solved", &form.solved), ("count", &form.answers)];
    let title = match run.best() {
        best if run.is_rush() && form.solved > best.unwrap_or(0) => {
            gettext_f("A new best: {solved} solved!", values)
        }
        Some(best) => gettext_f(
            "{solved} solved, and your best is {best}",
            &[("solved", &form.solved), ("best", &best)],
        ),
        None => gettext_f("{solved} of {count} right", values),
    };
    let mut lines = Vec::from_iter(
        run.gains()
            .into_iter()
            .take(GAINS)
            .map(|it| gain(it, matches!(run.set.plan, Plan::One(..)))),
    );
    if lines.is_empty() {
        lines.extend(form.median_ms.map(|ms| {
            gettext_f("A right answer typically took {time}.", &[("time", &names::duration(ms))])
        }));
    }
    let schedule = run.training.schedule();
    let due = run.answers().iter().filter_map(|answer| schedule.get(&answer.subject)).min();
    lines.extend(due.filter(|_| run.set.counts).map(|&day| {
        match day <= today().saturating_add(1.day()) {
            true => gettext("What you missed comes back tomorrow."),
            false => gettext_f(
                "It comes back on {date}.",
                &[("date", &daily::format(day, &gettext("%-d %b %Y")))],
            ),
        }
    }));
    Page { dims: true, ..Page::new(title, lines.join("\n")) }
}

fn gain(Gain { subject, before, after }: Gain, alone: bool) -> String {
    let times = before.median_ms.zip(after.median_ms).filter(|(before, after)| after < before);
    let change = match times {
        Some((before, after)) => gettext_f(
            "Faster: from {before} to {after}",
            &[("before", &names::duration(before)), ("after", &names::duration(after))],
        ),
        None => gettext_f(
            "Right more often: from {before} to {after}",
            &[
                ("before", &names::percent(before.share())),
                ("after", &names::percent(after.share())),
            ],
        ),
    };
    if alone { change } else { format!("{} · {change}", training::subject(subject)) }
}
