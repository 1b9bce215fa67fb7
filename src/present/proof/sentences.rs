//! What a step says. It speaks of numbers and groups by the letters that its picture gives them.

use flagstone_engine::proof::{Bound, Conclusion, Group, Inference, Pattern, Premise, Step};
use flagstone_engine::rules::Position;

use super::letter;
use crate::present::{Values, gettext, gettext_f, ngettext_f};

/// About how many characters a footer holds.
const FOOTER_CHARS: usize = 235;

/// The words for a step's own inferences.
pub(super) fn of_step(step: &Step, position: &Position) -> String {
    let speaker = Speaker { step, position };
    let (last, others) = step.inferences.split_last().expect("a step infers something");
    if others.is_empty() {
        return speaker.in_full(last);
    }
    if step.letters.is_empty() && is_plain_mine(last) {
        return gettext(
            "Each marked number touches just as many covered cells as it needs, so those are all mines.",
        );
    }
    if last.group().is_some() {
        return speaker.sum();
    }
    if last.given.is_empty() {
        let letters = speaker.letters(step.inferences.iter().map(|inference| inference.source));
        return gettext_f(
            "The marked mines satisfy {letters}, so their other neighbours are safe.",
            &[("letters", &letters)],
        );
    }
    if let [first] = others
        && last.source != Premise::Total
    {
        let mut sentences = vec![speaker.in_full(first), speaker.in_full(last)];
        if !step.safe.is_empty() && !step.mines.is_empty() {
            sentences.push(speaker.other_side(first, last));
        }
        return sentences.join(" ");
    }
    speaker.in_full(last)
}

/// The words for a step, after those for the earlier inferences that its picture shows. Those are
/// given in full if there is room, or else in short.
pub(super) fn with_earlier(step: &Step, position: &Position) -> String {
    let speaker = Speaker { step, position };
    let own = of_step(step, position);
    if let Some(ends) = speaker.both_ends() {
        return format!("{ends} {own}");
    }
    let is_simplest = step.earlier.len() == 1 && step.inferences.len() == 1;
    let (plain, others): (Vec<&Inference>, Vec<&Inference>) = step
        .earlier
        .iter()
        .filter(|inference| !is_counted(step, inference))
        .partition(|inference| is_plain_mine(inference) && !is_simplest);

    let mut full = Vec::new();
    if !plain.is_empty() {
        let letters = speaker.letters(plain.iter().map(|inference| inference.source));
        full.push(ngettext_f(
            "{letters} has no other place for its mines.",
            "{letters} have no other place for their mines.",
            plain.len(),
            &[("letters", &letters)],
        ));
    }
    let mut short = full.clone();
    full.extend(others.iter().map(|inference| speaker.in_full(inference)));
    full.push(own.clone());
    let full = full.join(" ");
    if full.chars().count() <= FOOTER_CHARS {
        return full;
    }
    short.extend(others.iter().map(|inference| speaker.in_short(inference)));
    short.push(own);
    short.join(" ")
}

/// Whether an inference finds mines with no help from a group.
fn is_plain_mine(inference: &Inference) -> bool {
    inference.given.is_empty() && inference.conclusion == Conclusion::Mines
}

/// Whether an inference is a lone number's group that the mine count adds up. The count's sentence
/// then speaks for it.
fn is_counted(step: &Step, inference: &Inference) -> bool {
    let Some(group) = inference.group() else { return false };
    let mut totals = step.earlier.iter().filter(|earlier| earlier.source == Premise::Total);
    inference.given.is_empty() && totals.any(|total| total.given.contains(group))
}

/// Puts the inferences of one step into words.
struct Speaker<'a> {
    step: &'a Step,
    position: &'a Position,
}

impl Speaker<'_> {
    /// The letters of some numbers as a list, such as “A, B and C”.
    fn letters(&self, sources: impl Iterator<Item = Premise>) -> String {
        let mut letters: Vec<String> = sources
            .filter_map(|source| letter(self.step, source))
            .map(|letter| letter.to_string())
            .collect();
        letters.sort();
        let last = letters.pop().unwrap_or_default();
        if letters.is_empty() {
            return last;
        }
        gettext_f("{others} and {last}", &[("others", &letters.join(", ")), ("last", &last)])
    }

    fn letter(&self, inference: &Inference) -> String {
        letter(self.step, inference.source).map(|letter| letter.to_string()).unwrap_or_default()
    }

    /// The sentence for the two ends of a 1-2-1 or a 1-2-2-1, if the step is one.
    fn both_ends(&self) -> Option<String> {
        let [.., one, two, far_one, far_two] = &self.step.earlier[..] else { return None };
        let has_two_ends = matches!(
            self.step.kind,
            Pattern::OneTwoOne | Pattern::OneTwoOneReduced | Pattern::OneTwoTwoOne
        );
        if !has_two_ends || one.group().is_none() || far_one.group().is_none() {
            return None;
        }
        Some(gettext_f(
            "{b} needs two mines and can share only one with {a}, so its third cell is a mine. The same goes for {d} and {c}.",
            &[
                ("a", &self.letter(one)),
                ("b", &self.letter(two)),
                ("c", &self.letter(far_one)),
                ("d", &self.letter(far_two)),
            ],
        ))
    }

    /// The whole sentence for one inference.
    fn in_full(&self, inference: &Inference) -> String {
        let Some(cell) = inference.source.cell() else { return self.total(inference) };
        let number = usize::from(self.position[cell].number().unwrap_or_default());
        let named: Values = &[("number", &number), ("letter", &self.letter(inference))];
        let values: Values = &[
            ("who", &subject(inference, named)),
            ("letter", &self.letter(inference)),
            ("others", &self.letters(inference.given.iter().map(|group| group.source))),
            ("given", &amount(&inference.given)),
            ("amount", &concluded_amount(inference)),
        ];
        let others = inference.rest.len();
        match (&inference.conclusion, inference.given.is_empty()) {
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

    /// The sentences for an inference from the mine count.
    fn total(&self, inference: &Inference) -> String {
        if inference.conclusion == Conclusion::Safe && inference.given.is_empty() {
            return ngettext_f(
                "The one mine is found, so every other cell is safe.",
                "All {n} mines are found, so every other cell is safe.",
                self.position.assumed_mines(),
                &[],
            );
        }
        let mut sentences = vec![ngettext_f(
            "{n} mine is left to find.",
            "{n} mines are left to find.",
            inference.need,
            &[],
        )];
        let values: Values = &[
            ("letter", &self.letter(inference)),
            ("others", &self.letters(inference.given.iter().map(|group| group.source))),
            ("given", &amount(&inference.given)),
            ("amount", &concluded_amount(inference)),
        ];
        if !inference.given.is_empty() {
            sentences.push(gettext_f("The {others} cells hold {given}.", values));
        }
        let others = inference.rest.len();
        let end = match &inference.conclusion {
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
        sentences.push(end);
        sentences.join(" ")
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

    /// A shorter sentence for an inference, which leaves its number out.
    fn in_short(&self, inference: &Inference) -> String {
        let amount = concluded_amount(inference);
        let values: Values = &[("letter", &self.letter(inference)), ("amount", &amount)];
        match &inference.conclusion {
            _ if inference.source == Premise::Total => self.total(inference),
            Conclusion::Group(_) if inference.given.is_empty() => {
                gettext_f("{letter} puts {amount} in the {letter} cells.", values)
            }
            Conclusion::Group(_) => {
                gettext_f("With those, {letter} puts {amount} in the {letter} cells.", values)
            }
            Conclusion::Mines => ngettext_f(
                "{letter}’s other cell is then a mine.",
                "{letter}’s other cells are then mines.",
                inference.rest.len(),
                values,
            ),
            Conclusion::Safe => gettext_f("That satisfies {letter}.", values),
        }
    }

    /// The sentence for groups that overlap in a ring, and so can only be added up.
    fn sum(&self) -> String {
        let groups = self.step.inferences.iter().filter_map(Inference::group);
        let (added, taken): (Vec<&Group>, Vec<&Group>) =
            groups.partition(|group| group.bound == Bound::AtLeast);
        let [first, second] =
            [&added, &taken].map(|side| self.letters(side.iter().map(|group| group.source)));
        let [min, max] =
            [&added, &taken].map(|side| side.iter().map(|group| group.mines).sum::<usize>());
        gettext_f(
            "{first} need {least} in all, and {second} only allow {most}. Counting each cell once for each of them that has it, that works out only if the ticked cells are safe and the marked ones are mines.",
            &[("first", &first), ("second", &second), ("least", &min), ("most", &max)],
        )
    }
}

/// A number as the subject of a sentence. `named` has its value and its letter.
fn subject(inference: &Inference, named: Values) -> String {
    if inference.mined.is_empty() {
        // Translators: this begins a sentence, as its {who}.
        gettext_f("The {number} ({letter})", named)
    } else {
        // Translators: this begins a sentence, as its {who}.
        ngettext_f(
            "The {number} ({letter}), which needs {n} more,",
            "The {number} ({letter}), which needs {n} more,",
            inference.need,
            named,
        )
    }
}

/// What the group that an inference concludes holds.
fn concluded_amount(inference: &Inference) -> String {
    amount(inference.group().map_or(&[], std::slice::from_ref))
}

/// What some groups hold together: “at least 1 + 2 = 3 mines”.
fn amount(groups: &[Group]) -> String {
    let mut groups: Vec<&Group> = groups.iter().collect();
    groups.sort_by_key(|group| group.source);
    let total = groups.iter().map(|group| group.mines).sum();
    let terms: Vec<String> = groups.iter().map(|group| group.mines.to_string()).collect();
    let terms = terms.join(" + ");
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
