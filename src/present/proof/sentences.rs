//! What a step says. It speaks of numbers and groups by the letters that its picture gives them.

use flagstone_engine::proof::{Bound, Conclusion, Group, Inference, Pattern, Premise, Step};
use flagstone_engine::rules::Position;

use super::letter;
use crate::present::{Values, gettext, gettext_f, ngettext_f};

/// About what a footer holds, in characters.
const ROOM: usize = 235;

pub(super) fn own(step: &Step, position: &Position) -> String {
    let speaker = Speaker { step, position };
    let (last, all) = (&step.inferences[step.inferences.len() - 1], &step.inferences[..]);
    match all {
        [_, _, ..]
            if step.letters.is_empty()
                && last.conclusion == Conclusion::Mines
                && last.given.is_empty() =>
        {
            gettext(
                "Each marked number touches just as many covered cells as it needs, so those are all mines.",
            )
        }
        [_, _, ..] if last.group().is_some() => speaker.sum(),
        [_, _, ..] if last.given.is_empty() => gettext_f(
            "The marked mines satisfy {letters}, so their other neighbours are safe.",
            &[("letters", &speaker.letters(all.iter().map(|it| it.source)))],
        ),
        [first, _] if last.source != Premise::Total => {
            let both = !step.safe.is_empty() && !step.mines.is_empty();
            let rest = both.then(|| speaker.other_side(first, last));
            join(all.iter().map(|reading| speaker.reading(reading)).chain(rest))
        }
        _ => speaker.reading(last),
    }
}

/// The earlier readings of its picture come first: in full if there is room, or else in brief.
pub(super) fn with_grounds(step: &Step, position: &Position) -> String {
    let (speaker, own) = (Speaker { step, position }, own(step, position));
    // The mine count speaks for the lone numbers in it.
    let counted =
        step.earlier.iter().filter(|it| it.source == Premise::Total).flat_map(|it| &it.given);
    let is_counted = |it: &Inference| {
        it.given.is_empty() && counted.clone().any(|group| it.group() == Some(group))
    };
    let earlier = || step.earlier.iter().filter(|it| !is_counted(it));
    if let [.., one, two, far_one, far_two] = &step.earlier[..]
        && matches!(
            step.kind,
            Pattern::OneTwoOne | Pattern::OneTwoOneReduced | Pattern::OneTwoTwoOne
        )
        && [one, far_one].iter().all(|it| it.group().is_some())
    {
        let [a, b, c, d] = [one, two, far_one, far_two].map(|it| speaker.letter(it));
        let ends = gettext_f(
            "{b} needs two mines and can share only one with {a}, so its third cell is a mine. The same goes for {d} and {c}.",
            &[("a", &a), ("b", &b), ("c", &c), ("d", &d)],
        );
        return join([ends, own].into_iter());
    }
    let is_plain = |it: &&Inference| it.given.is_empty() && it.conclusion == Conclusion::Mines;
    let is_simplest = step.earlier.len() == 1 && step.inferences.len() == 1;
    let (plain, others): (Vec<&Inference>, Vec<&Inference>) =
        earlier().partition(|it| is_plain(it) && !is_simplest);
    let values: Values = &[("letters", &speaker.letters(plain.iter().map(|it| it.source)))];
    let plain = (!plain.is_empty()).then(|| {
        ngettext_f(
            "{letters} has no other place for its mines.",
            "{letters} have no other place for their mines.",
            plain.len(),
            values,
        )
    });
    let told = |tell: &dyn Fn(&Inference) -> String| {
        join(plain.iter().cloned().chain(others.iter().map(|it| tell(it))).chain([own.clone()]))
    };
    let full = told(&|reading| speaker.reading(reading));
    if full.chars().count() <= ROOM { full } else { told(&|reading| speaker.brief(reading)) }
}

fn join(sentences: impl Iterator<Item = String>) -> String {
    sentences.collect::<Vec<_>>().join(" ")
}

struct Speaker<'a> {
    step: &'a Step,
    position: &'a Position,
}

impl Speaker<'_> {
    fn letters(&self, sources: impl Iterator<Item = Premise>) -> String {
        let mut letters =
            Vec::from_iter(sources.filter_map(|it| letter(self.step, it)).map(|it| it.to_string()));
        letters.sort();
        match letters.pop() {
            Some(last) if !letters.is_empty() => gettext_f(
                "{others} and {last}",
                &[("others", &letters.join(", ")), ("last", &last)],
            ),
            last => last.unwrap_or_default(),
        }
    }

    fn letter(&self, reading: &Inference) -> String {
        self.letters([reading.source].into_iter())
    }

    fn reading(&self, reading: &Inference) -> String {
        let Some(cell) = reading.source.cell() else { return self.total(reading) };
        let number = usize::from(self.position[cell].number().unwrap_or_default());
        let named: Values = &[("number", &number), ("letter", &self.letter(reading))];
        let who = match reading.mined.is_empty() {
            // Translators: this begins a sentence, as its {who}.
            true => gettext_f("The {number} ({letter})", named),
            // Translators: this begins a sentence, as its {who}.
            false => ngettext_f(
                "The {number} ({letter}), which needs {n} more,",
                "The {number} ({letter}), which needs {n} more,",
                reading.need,
                named,
            ),
        };
        let values: Values = &[
            ("who", &who),
            ("letter", &self.letter(reading)),
            ("others", &self.letters(reading.given.iter().map(|group| group.source))),
            ("given", &amount(&reading.given)),
            ("amount", &amount(reading.group().map_or(&[], std::slice::from_ref))),
        ];
        let others = reading.rest.len();
        match (&reading.conclusion, reading.given.is_empty()) {
            (Conclusion::Safe, true) if number == 0 => gettext_f(
                "The empty cell ({letter}) touches no mine, so its neighbours are safe.",
                named,
            ),
            (Conclusion::Safe, true) => ngettext_f(
                "The {n} ({letter}) already touches a mine, so its other neighbours are safe.",
                "The {n} ({letter}) already touches {n} mines, so its other neighbours are safe.",
                number,
                named,
            ),
            (Conclusion::Mines, true) => ngettext_f(
                "The {n} ({letter}) has only one neighbour that can hold its mine.",
                "The {n} ({letter}) has only {n} neighbours that can hold its mines.",
                number,
                named,
            ),
            (Conclusion::Safe, false) => gettext_f(
                "{who} gets all it needs from the {others} cells, so its other neighbours are safe.",
                values,
            ),
            (Conclusion::Mines, false) => ngettext_f(
                "{who} gets {given} from the {others} cells, so its other cell is a mine.",
                "{who} gets {given} from the {others} cells, so its other {n} cells are mines.",
                others,
                values,
            ),
            (Conclusion::Group(group), true) => match group.bound {
                Bound::Exactly => gettext_f(
                    "{who} has only the {letter} cells left, so they hold {amount}.",
                    values,
                ),
                Bound::AtMost => gettext_f("{who} allows {amount} in the {letter} cells.", values),
                Bound::AtLeast => ngettext_f(
                    "{who} has just one other cell, so the {letter} cells hold {amount}.",
                    "{who} has just {n} other cells, so the {letter} cells hold {amount}.",
                    others,
                    values,
                ),
            },
            (Conclusion::Group(group), false) if group.bound == Bound::AtLeast && others > 0 => {
                ngettext_f(
                    "{who} gets {given} from the {others} cells and has just one other cell, so the {letter} cells hold {amount}.",
                    "{who} gets {given} from the {others} cells and has just {n} other cells, so the {letter} cells hold {amount}.",
                    others,
                    values,
                )
            }
            (Conclusion::Group(_), false) => gettext_f(
                "{who} gets {given} from the {others} cells, so the {letter} cells hold {amount}.",
                values,
            ),
        }
    }

    fn total(&self, reading: &Inference) -> String {
        let left = ngettext_f(
            "{n} mine is left to find.",
            "{n} mines are left to find.",
            reading.need,
            &[],
        );
        let values: Values = &[
            ("letter", &self.letter(reading)),
            ("others", &self.letters(reading.given.iter().map(|group| group.source))),
            ("given", &amount(&reading.given)),
            ("amount", &amount(reading.group().map_or(&[], std::slice::from_ref))),
        ];
        let given = (!reading.given.is_empty())
            .then(|| gettext_f("The {others} cells hold {given}.", values));
        let others = reading.rest.len();
        let end = match &reading.conclusion {
            Conclusion::Safe if given.is_none() => {
                let total = self.position.assumed_mines();
                return ngettext_f(
                    "The one mine is found, so every other cell is safe.",
                    "All {n} mines are found, so every other cell is safe.",
                    total,
                    &[],
                );
            }
            Conclusion::Safe => gettext("That is all of them, so every other cell is safe."),
            Conclusion::Mines => ngettext_f(
                "So the one other covered cell is a mine.",
                "So the {n} other covered cells are all mines.",
                others,
                &[],
            ),
            Conclusion::Group(group) if group.bound == Bound::AtLeast && others > 0 => ngettext_f(
                "Just one other cell is covered, so the {letter} cells hold {amount}.",
                "Just {n} other cells are covered, so the {letter} cells hold {amount}.",
                others,
                values,
            ),
            Conclusion::Group(_) => gettext_f("So the {letter} cells hold {amount}.", values),
        };
        join([left].into_iter().chain(given).chain([end]))
    }

    /// What a pair decides of the cells that only its first number touches.
    fn other_side(&self, first: &Inference, last: &Inference) -> String {
        let values: Values = &[("letter", &self.letter(first))];
        match last.conclusion {
            Conclusion::Safe => ngettext_f(
                "{letter}’s other cell is then a mine.",
                "{letter}’s other cells are then mines.",
                first.rest.len(),
                values,
            ),
            _ => ngettext_f(
                "{letter}’s other cell is then safe.",
                "{letter}’s other cells are then safe.",
                first.rest.len(),
                values,
            ),
        }
    }

    fn brief(&self, reading: &Inference) -> String {
        let amount = amount(reading.group().map_or(&[], std::slice::from_ref));
        let values: Values = &[("letter", &self.letter(reading)), ("amount", &amount)];
        match &reading.conclusion {
            _ if reading.source == Premise::Total => self.total(reading),
            Conclusion::Group(_) if reading.given.is_empty() => {
                gettext_f("{letter} puts {amount} in the {letter} cells.", values)
            }
            Conclusion::Group(_) => {
                gettext_f("With those, {letter} puts {amount} in the {letter} cells.", values)
            }
            Conclusion::Mines => ngettext_f(
                "{letter}’s other cell is then a mine.",
                "{letter}’s other cells are then mines.",
                reading.rest.len(),
                values,
            ),
            Conclusion::Safe => gettext_f("That satisfies {letter}.", values),
        }
    }

    /// Groups that overlap in a ring can only be added up.
    fn sum(&self) -> String {
        let groups = self.step.inferences.iter().filter_map(Inference::group);
        let (added, taken): (Vec<&Group>, Vec<&Group>) =
            groups.partition(|group| group.bound == Bound::AtLeast);
        let [first, second] =
            [&added, &taken].map(|side| self.letters(side.iter().map(|group| group.source)));
        let [least, most] =
            [&added, &taken].map(|side| side.iter().map(|group| group.mines).sum::<usize>());
        gettext_f(
            "{first} need {least} in all, and {second} only allow {most}. Counting each cell once for each of them that has it, that works out only if the ticked cells are safe and the marked ones are mines.",
            &[("first", &first), ("second", &second), ("least", &least), ("most", &most)],
        )
    }
}

/// What some groups hold together: “at least 1 + 2 = 3 mines”.
fn amount(groups: &[Group]) -> String {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|group| group.source);
    let total = groups.iter().map(|group| group.mines).sum();
    let terms = Vec::from_iter(groups.iter().map(|group| group.mines.to_string())).join(" + ");
    let count = if groups.len() > 1 { format!("{terms} = {total}") } else { terms };
    let values: Values = &[("count", &count)];
    match groups.iter().map(|group| group.bound).find(|&bound| bound != Bound::Exactly) {
        Some(Bound::AtLeast) => {
            ngettext_f("at least {count} mine", "at least {count} mines", total, values)
        }
        Some(_) => ngettext_f("at most {count} mine", "at most {count} mines", total, values),
        None => ngettext_f("exactly {count} mine", "exactly {count} mines", total, values),
    }
}
