//! Pages of text that take the board's place: the help and a high score table.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget};

use crate::present::gettext;
use crate::store::Score;
use crate::terminal::scores;

pub fn help() -> Text<'static> {
    let rows = [
        (gettext("Arrows, Home, End"), gettext("Move the cursor")),
        (gettext("Page Up, Page Down"), gettext("Change layer in a cube; elsewhere, to the edge")),
        (gettext("Space, Enter, click"), gettext("Reveal, or chord on a number")),
        (gettext("F, right click"), gettext("Flag")),
        (gettext("C, middle click"), gettext("Reveal around a number that has all its flags")),
        (gettext("Wheel, Ctrl+wheel"), gettext("Scroll down, across")),
        ("+, -, 0".into(), gettext("Zoom in, out, fit")),
        ("H, E, B".into(), gettext("Hint; the next step of its proof, and back")),
        ("O".into(), gettext("Probabilities: ✓ is safe, ! is a mine")),
        ("W".into(), gettext("Watch the Computer Play")),
        ("T, I".into(), gettext("How to Play, drills")),
        ("M".into(), gettext("Show numbers less their flagged neighbours")),
        ("U".into(), gettext("Undo a loss, or go back to a game just left")),
        ("P".into(), gettext("Pause")),
        ("N, R".into(), gettext("New game, retry this board")),
        ("1, 2, 3, 4".into(), gettext("Beginner, Intermediate, Expert, Evil")),
        ("G, L".into(), gettext("Next grid, next luck rule or difficulty")),
        ("D".into(), gettext("Daily challenge")),
        ("V".into(), gettext("Race the computer or your best game")),
        ("S, F6".into(), gettext("High scores")),
        ("Q, Ctrl+C".into(), gettext("Quit; an unfinished game is saved")),
    ];
    let width =
        rows.iter().map(|row| console::measure_text_width(&row.0)).max().unwrap_or_default();
    let rule = gettext("Each number counts the mines that it touches. Reveal every safe cell.");
    let row = |(keys, meaning): (String, String)| {
        Line::from_iter([
            console::pad_str(&keys, width + 2, console::Alignment::Left, None).into_owned().bold(),
            Span::from(meaning),
        ])
    };
    // With no empty line, all of it shows in 24 lines.
    [Line::from(rule).italic()].into_iter().chain(rows.map(row)).collect()
}

pub fn scores(category: String, table: &[Score]) -> Text<'static> {
    let mut text = Text::from_iter([Line::from(category).bold(), Line::default()]);
    text.extend(scores::own(table));
    if table.is_empty() {
        text.push_line(gettext("No scores yet. Win a game to set the first."));
    }
    text
}

/// Centres a page, and keeps its scroll, in lines and columns, within what there is to see.
pub fn draw(text: Text, scroll: &mut (u16, u16), room: Rect, buffer: &mut Buffer) {
    let size = |size: usize| u16::try_from(size).unwrap_or(u16::MAX);
    let (width, height) = (size(text.width()), size(text.height()));
    let area = room.centered(Constraint::Length(width), Constraint::Length(height));
    *scroll = (scroll.0.min(height - area.height), scroll.1.min(width - area.width));
    Paragraph::new(text).scroll(*scroll).render(area, buffer);
}
