//! Draws what surrounds the board: the counters above, and a message and the keys below.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::keys::Request;
use super::theme::{Theme, Tone};
use crate::present::status::Message;
use crate::present::{gettext_f, names};
use crate::session::{Game, GameState};

/// A key and its meaning. It can be clicked too.
pub struct Button {
    pub key: &'static str,
    pub label: String,
    pub request: Request,
}

#[derive(Clone, Copy)]
pub struct Areas {
    pub header: Rect,
    pub board: Rect,
    pub message: Rect,
    pub buttons: Rect,
}

impl Areas {
    /// The board never moves when a message appears, except that a small screen makes room for
    /// a `long` one.
    pub fn new(screen: Rect, long: bool) -> Option<Self> {
        if screen.width < 20 || screen.height < 6 {
            return None;
        }
        let lines = (1 + 240_u16.div_ceil(screen.width))
            .max(3)
            .min(screen.height / if long { 2 } else { 4 });
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(lines),
            Constraint::Length(1),
        ];
        let [header, board, message, buttons] = Layout::vertical(heights).areas(screen);
        Some(Self { header, board, message, buttons })
    }
}

/// The game's name and its counters. With little room there are fewer, and they come first.
pub fn header(title: &str, game: &Game, theme: Theme, area: Rect, buffer: &mut Buffer) {
    let face = match game.state() {
        GameState::Won => "B-)",
        GameState::Lost => "X-(",
        _ if game.tense() => ":-o",
        _ => ":-)",
    };
    let mines = gettext_f("Mines {mines}", &[("mines", &game.mines_left())]);
    let moves = gettext_f("Moves {moves}", &[("moves", &game.moves())]);
    let time = names::clock(game.elapsed());
    let title = Line::from(format!(" {title}")).bold();
    let counters = Line::from(match usize::from(area.width) < 60.max(title.width() + 40) {
        true => format!(" {mines}  {time} "),
        false => format!(" {mines}   {face}   {time}   {moves:<9} "),
    });
    let widths = [Constraint::Fill(1), Constraint::Length(counters.width() as u16)];
    let [left, right] = Layout::horizontal(widths).areas(area);
    buffer.set_style(area, theme.bar());
    title.render(left, buffer);
    counters.render(right, buffer);
}

pub fn message(message: Message, style: Style, area: Rect, buffer: &mut Buffer) {
    let title = Some(Line::styled(message.title, style)).filter(|title| title.width() > 0);
    let lines: Vec<Line> =
        title.into_iter().chain(message.detail.lines().map(Line::from)).collect();
    Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(area, buffer);
}

/// Draws as many buttons as fit, the last always, and returns where they are.
pub fn buttons(
    buttons: Vec<Button>,
    theme: Theme,
    area: Rect,
    buffer: &mut Buffer,
) -> Vec<(Rect, Request)> {
    let key_style = theme.strong(Tone::Key);
    let mut lines: Vec<(Line, Request)> = buttons
        .into_iter()
        .map(|Button { key, label, request }| {
            let spans = [Span::styled(format!(" {key} "), key_style), format!("{label} ").into()];
            (Line::from_iter(spans), request)
        })
        .collect();
    let width = |lines: &[(Line, Request)]| lines.iter().map(|line| line.0.width()).sum::<usize>();
    while lines.len() > 1 && width(&lines) > area.width.into() {
        lines.remove(lines.len() - 2);
    }
    buffer.set_style(area, theme.bar());
    let mut x = area.x + area.width.saturating_sub(width(&lines) as u16) / 2;
    let place = |(line, request): (Line, Request)| {
        let place = Rect { x, width: line.width() as u16, ..area }.intersection(area);
        line.render(place, buffer);
        x = place.right();
        (place, request)
    };
    lines.into_iter().map(place).collect()
}
