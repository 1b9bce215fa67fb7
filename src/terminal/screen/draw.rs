//! One frame: the bars, and between them the board or a page of text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::bars::{self, Areas};
use super::board::BoardWidget;
use super::geometry::Scale;
use super::theme::Tone;
use super::{Screen, page};
use crate::present::status::{self, Message};
use crate::present::{gettext, printable};
use crate::session::{GameState, Mode};
use crate::terminal::picture::Picture;

impl Screen<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let (session, game, race) = (self.session, self.session.game(), self.session.race());
        buffer.set_style(buffer.area, self.theme.ground());
        self.areas = Areas::new(buffer.area, race.is_none() && status::page(session).is_some());
        let Some(Areas { header, board, message, buttons }) = self.areas else {
            let notice = Paragraph::new(gettext("The terminal is too small. Q quits."));
            return notice.wrap(Wrap { trim: true }).render(buffer.area, buffer);
        };
        if race.is_some() && session.mode() != Mode::Race {
            self.draw_lobby_header(header, buffer);
        } else {
            bars::header(&status::title(session), game, self.theme, header, buffer);
        }
        let (mut said, offered) = self.footer();
        self.buttons = bars::buttons(offered, self.theme, buttons, buffer);
        match (&mut self.page, &race) {
            (Some(page), _) => {
                return page::draw(
                    page.text.borrow().clone(),
                    &mut page.scroll,
                    board.union(message),
                    buffer,
                );
            }
            (_, Some(race)) => self.draw_race(race, board, buffer),
            _ if game.paused() => {
                page::draw(Text::from(gettext("Paused")).bold(), &mut (0, 0), board, buffer)
            }
            _ => self.draw_board(board, buffer),
        }
        let mut tone = match game.state() {
            GameState::Won => Tone::Good,
            GameState::Lost => Tone::Bad,
            GameState::Ready | GameState::Playing => Tone::Plain,
        };
        if let Some(problem) = &self.problem {
            (said, tone) =
                (Message { title: printable(problem), detail: said.title, ..said }, Tone::Bad);
        }
        bars::message(said, self.theme.strong(tone), message, buffer);
    }

    pub(super) fn draw_board(&mut self, room: Rect, buffer: &mut Buffer) {
        let hinted = status::page(self.session).and_then(|page| Some(page.marks.first()?.0));
        if std::mem::replace(&mut self.hinted, hinted) != hinted
            && let Some(cell) = hinted
        {
            self.view.bring_into_view(cell);
        }
        // A percentage needs three columns, and large tiles are nothing without colour.
        let least = if self.session.overlay().source().is_some() || self.session.lesson().is_some()
        {
            Scale::Medium
        } else {
            Scale::Small
        };
        let most = if self.theme.has_colour() { Scale::Large } else { Scale::Medium };
        self.view.fit(room, least, most);
        let (picture, pressed) =
            (Picture::new(self.session), self.session.game().status().pressed.clone());
        BoardWidget { picture: &picture, view: &self.view, pressed: &pressed, theme: self.theme }
            .render(room, buffer);
    }
}
