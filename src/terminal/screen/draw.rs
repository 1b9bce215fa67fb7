//! One frame: the bars, and between them the board or a sheet.

use flagstone_engine::rules::{Cell, State};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::bars::{self, Areas};
use super::board::Board;
use super::geometry::Scale;
use super::keys::Command;
use super::theme::Tone;
use super::{Screen, footer, sheet};
use crate::live::clock;
use crate::terminal::message::{self, Message};
use crate::terminal::picture::Picture;
use crate::text::{gettext, printable};

impl Screen<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        buffer.set_style(buffer.area, self.theme.ground());
        self.areas = Areas::new(buffer.area, self.session.coach.page().is_some());
        let Some(Areas { header, board, message, buttons }) = self.areas else {
            let notice = Paragraph::new(gettext("The terminal is too small. Q quits."));
            return notice.wrap(Wrap { trim: true }).render(buffer.area, buffer);
        };
        let round = self.session.round();
        if self.session.race.is_some() && !round.is_race() {
            self.draw_lobby_header(header, buffer);
        } else {
            bars::header(&message::title(&round), &round, clock::now(), self.theme, header, buffer);
        }
        let (paused, state) = (round.is_paused(), round.state());
        drop(round);

        if let Some(sheet) = &mut self.sheet {
            let text = sheet.text.get().cloned().unwrap_or_default();
            sheet::draw(text, &mut sheet.scroll, board.union(message), buffer);
            let offered = vec![
                footer::button("↑↓", gettext("Scroll"), Command::Move(0, 1)),
                footer::button("Esc", gettext("Close"), Command::Dismiss),
            ];
            self.buttons = bars::buttons(offered, self.theme, buttons, buffer);
            return;
        }
        let race = self.session.race.clone();
        if let Some(race) = &race {
            self.draw_race(race, board, buffer);
        } else if paused {
            sheet::draw(Text::from(gettext("Paused")).bold(), &mut (0, 0), board, buffer);
        } else {
            self.draw_board(board, buffer);
        }

        let (mut said, offered) = match &race {
            Some(race) => self.race_footer(race),
            None => footer::contents(self.session, self.view.focus()),
        };
        let mut tone = match state {
            State::Won => Tone::Good,
            State::Lost => Tone::Bad,
            State::Ready | State::Playing => Tone::Plain,
        };
        if let Some(trouble) = &self.trouble {
            (said, tone) = (Message { title: printable(trouble), detail: said.title }, Tone::Bad);
        }
        bars::message(said, self.theme.strong(tone), message, buffer);
        self.buttons = bars::buttons(offered, self.theme, buttons, buffer);
    }

    pub(super) fn draw_board(&mut self, room: Rect, buffer: &mut Buffer) {
        let (round, coach) = (self.session.round(), &self.session.coach);
        let hinted: Option<Cell> = coach.page().and_then(|page| Some(page.marks.first()?.0));
        if std::mem::replace(&mut self.hinted, hinted) != hinted {
            hinted.into_iter().for_each(|cell| self.view.bring_into_view(cell));
        }
        // A percentage needs three columns, and large tiles are nothing without colour.
        let least = if coach.shows_odds() { Scale::Medium } else { Scale::Small };
        let most = if self.theme.has_colour() { Scale::Large } else { Scale::Medium };
        self.view.fit(room, least, most);
        let (picture, pressed) = (Picture::new(&round, coach), round.pressed());
        Board { picture: &picture, view: &self.view, pressed: &pressed, theme: self.theme }
            .render(room, buffer);
    }
}
