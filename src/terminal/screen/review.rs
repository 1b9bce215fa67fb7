//! The review of the game just played. It has a session of its own, so the result stays as it was.

use std::cell::RefCell;
use std::rc::Rc;

use flagstone_engine::play::Record;
use flagstone_engine::rules::Cell;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::bars::{self, KeyButton};
use super::footer::{Footer, offer_buttons};
use super::keys::ScreenCommand;
use super::pane::BoardPane;
use super::theme::{Theme, Tone};
use super::timeline::TimelineBar;
use crate::activity::replay::{Opening, ReplayCommand, ReplayViewer, StartReplay};
use crate::activity::{self, PlayRequest};
use crate::present::activity::replay::{self, ReviewSummary};
use crate::present::message::{Emphasis, Message};
use crate::present::voice::Voice;
use crate::present::{gettext, status};
use crate::session::{Command, Session};
use crate::store::{Store, settings};

/// A line that is wrapped between words may leave about so many columns unused.
const WRAP_SLACK: u16 = 8;

/// Why a review has ended by itself.
pub enum ReviewEnd {
    /// The player wants this command carried out in the session where they play.
    Play(Command),
    /// The game cannot be reviewed, and this says so.
    Failed(String),
}

pub struct ReviewPane {
    session: Rc<Session>,
    board: BoardPane,
    /// The session's listener sets this.
    end: Rc<RefCell<Option<ReviewEnd>>>,
    /// Whether the whole summary has the board's place.
    shows_summary: bool,
    /// Where the last frame had the timeline.
    timeline: TimelineBar,
}

impl ReviewPane {
    pub fn open(store: Rc<Store>, record: Record) -> Self {
        let options = settings::options(&store.settings);
        let session = activity::new_session(store, options, record.setup);
        let end = Rc::new(RefCell::new(None));
        let heard = end.clone();
        session.connect(move |notice| {
            if let Some(PlayRequest(command)) = notice.get() {
                heard.replace(Some(ReviewEnd::Play(command.clone())));
            } else if let Some(problem) = status::notice(notice) {
                heard.replace(Some(ReviewEnd::Failed(problem)));
            }
        });
        session.send(StartReplay(record, Opening::Review).into());
        let board = BoardPane::new(session.game());
        Self { session, board, end, shows_summary: false, timeline: TimelineBar::default() }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Whether the game has yet to be put on the board.
    pub fn is_loading(&self) -> bool {
        self.session.is_loading()
    }

    /// The cell of the move that the review stands at.
    pub fn cursor(&self) -> Option<Cell> {
        self.board.view.focus()
    }

    pub fn take_end(&self) -> Option<ReviewEnd> {
        self.end.take()
    }

    /// Stops the replay, if it is playing.
    pub fn stop(&self) {
        self.session.send(ReplayCommand::Stop.into());
    }

    pub fn carry_out(&mut self, command: ScreenCommand) {
        let showed_summary = std::mem::take(&mut self.shows_summary);
        match command {
            ScreenCommand::Send(command) => self.session.send(command),
            ScreenCommand::Move { across, down } => self.board.view.scroll_by(across, down),
            ScreenCommand::Zoom(by) => self.board.view.zoom(by),
            ScreenCommand::Summary => {
                self.stop();
                self.shows_summary = !showed_summary;
            }
            _ => {}
        }
    }

    /// What a click at a place on the screen asks for, if anything.
    pub fn command_at(&self, at: Position) -> Option<ScreenCommand> {
        let viewer = self.viewer()?;
        let time = self.timeline.time_at(&viewer.transport(), at)?;
        Some(ScreenCommand::send(ReplayCommand::Seek(time)))
    }

    pub fn footer(&self) -> Footer {
        if self.shows_summary {
            let close = KeyButton::new("Esc", gettext("Close"), ScreenCommand::Summary);
            return Footer { message: Message::default(), buttons: vec![close] };
        }
        let mut message = status::message(&self.session, "");
        let is_playing = self.viewer().is_some_and(|viewer| viewer.transport().is_playing());
        let play_label = if is_playing { gettext("Pause") } else { gettext("Watch") };
        let close = if self.session.table().walk().step().is_some() {
            KeyButton::send("Esc", gettext("Close"), Command::Dismiss)
        } else {
            KeyButton::new("Q", gettext("Close"), ScreenCommand::CloseReview)
        };
        let mut buttons = vec![
            close,
            KeyButton::send("←→", gettext("Moves"), ReplayCommand::NextMove),
            KeyButton::send("↑↓", gettext("Marks"), ReplayCommand::NextMark),
        ];
        message.offers.retain(|offer| offer.emphasis != Emphasis::Closing);
        buttons.extend(offer_buttons(std::mem::take(&mut message.offers)));
        buttons.extend([
            KeyButton::send("Space", play_label, ReplayCommand::TogglePlaying),
            KeyButton::new("S", gettext("Summary"), ScreenCommand::Summary),
            KeyButton::new("?", gettext("Help"), ScreenCommand::Help),
        ]);
        Footer { message, buttons }
    }

    pub fn draw_header(&self, theme: Theme, area: Rect, buffer: &mut Buffer) {
        let Some(viewer) = self.viewer() else { return };
        let title = format!("{} · {}", gettext("Review"), status::heading(&self.session).title);
        let transport = viewer.transport();
        let elapsed_ms = (transport.time() as u32).saturating_sub(transport.began());
        bars::header(&title, self.session.game(), elapsed_ms, theme, area, buffer);
    }

    /// Draws the summary, the board and the timeline.
    pub fn draw(&mut self, theme: Theme, area: Rect, buffer: &mut Buffer) {
        let Some(viewer) = self.viewer() else { return };
        let mut lines = summary_lines(&viewer, Voice::of(&self.session), theme);
        if self.shows_summary {
            draw_spaced(lines, area, buffer);
            return;
        }

        // The board comes first. Where it needs the room, only the headline stays.
        self.board.follow(self.session.game());
        let spare_lines = area.height.saturating_sub(1 + self.board.view.min_height(area.width));
        if wrapped_height(&lines, area.width) > spare_lines {
            lines.truncate(1);
        }
        let summary_height = wrapped_height(&lines, area.width).min(spare_lines).max(1);
        let heights =
            [Constraint::Length(summary_height), Constraint::Fill(1), Constraint::Length(1)];
        let [summary, board, timeline] = Layout::vertical(heights).areas(area);

        Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(summary, buffer);
        self.board.view.put_cursor(viewer.coming_move().map(|(_, judged)| judged.cell));
        self.board.draw(&self.session, theme, board, buffer);
        self.timeline = TimelineBar::draw(&viewer, theme, timeline, buffer);
    }

    fn viewer(&self) -> Option<Rc<ReplayViewer>> {
        self.session.activity()
    }
}

/// The summary, with its headline first.
fn summary_lines(viewer: &ReplayViewer, voice: Voice, theme: Theme) -> Vec<Line<'static>> {
    match replay::summary(viewer, voice) {
        ReviewSummary::Pending(note) => vec![Line::from(note.unwrap_or_default())],
        ReviewSummary::Ready { headline, lines } => {
            let mut all = vec![Line::styled(headline, theme.strong(Tone::Plain))];
            all.extend(lines.into_iter().map(Line::from));
            all
        }
    }
}

/// Draws lines in the middle of an area, with an empty one after each.
fn draw_spaced(lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    let spaced: Vec<Line> = lines.into_iter().flat_map(|line| [line, Line::default()]).collect();
    let area = area.centered_vertically(Constraint::Length(wrapped_height(&spaced, area.width)));
    Paragraph::new(spaced).centered().wrap(Wrap { trim: true }).render(area, buffer);
}

/// How many lines of the screen these take, once they are wrapped to a width.
fn wrapped_height(lines: &[Line], width: u16) -> u16 {
    let mut height = 0;
    for line in lines {
        let line_width = line.width() as u16;
        height += if line_width <= width { 1 } else { line_width.div_ceil(width - WRAP_SLACK) };
    }
    height
}
