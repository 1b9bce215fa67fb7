//! A race on the full screen: the lobby and the results, everyone's progress, and the keys.

use flagstone_race::RaceView;
use flagstone_race::protocol::Status;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::line;
use ratatui::text::{Line, Text};
use ratatui::widgets::{LineGauge, Widget};

use super::bars::Button;
use super::control::next;
use super::footer::button;
use super::keys::Request;
use super::theme::Tone;
use super::{Screen, page};
use crate::present::status::{self, Message};
use crate::present::{gettext, names, race};
use crate::session::cursor::Intent;
use crate::session::race::Race;
use crate::session::{Command, GameState, RaceCommand, preset};
use crate::terminal::race::{invitation, table};

/// The least width of a player's name, bar and figure.
const BAR_WIDTH: u16 = 26;

impl Screen<'_> {
    /// Whether the list of players has the board's place.
    fn shows_room(&self, race: &Race) -> bool {
        race.countdown().is_none() && self.session.game().state() != GameState::Playing
    }

    /// Carries out a request that means something else in a room, and tells whether it did.
    pub(super) fn obey_in_race(&mut self, race: &Race, request: &Request) -> bool {
        let Some(room) = race.view().room.clone() else { return true };
        let send = |command| self.session.send(Command::Race(command));
        let choose = |shape, level| send(RaceCommand::Choose(preset(room.setup, shape, level)));
        match *request {
            Request::Help
            | Request::Zoom(_)
            | Request::Send(Command::Leave | Command::ToggleMinusFlags | Command::Race(_)) => {
                return false;
            }
            Request::Move(..) | Request::Page(_) | Request::Act(_) if !self.shows_room(race) => {
                return false;
            }
            _ if !self.shows_room(race) => {}
            // One press of Enter too many at the finish must not ask for a rematch.
            Request::Act(Intent::Open) if race.view().heat.is_none() => send(RaceCommand::Step),
            Request::Send(Command::Retry) => send(RaceCommand::Step),
            Request::Send(Command::Level(level)) => choose(None, Some(level)),
            Request::NextLevel => choose(None, room.setup.level().map(next)),
            Request::NextGrid => choose(Some(next(room.setup.grid().shape())), None),
            Request::Move(_, down) if race.hosted().is_some() => {
                let ranking = room.ranking();
                let at = ranking.iter().position(|(_, player)| Some(player.id) == self.chosen);
                let to = at.unwrap_or(0).saturating_add_signed(down).min(ranking.len() - 1);
                self.chosen = Some(ranking[to].1.id);
            }
            Request::Remove => {
                if let Some(player) = self.chosen.take() {
                    send(RaceCommand::Remove(player));
                }
            }
            _ => {}
        }
        true
    }

    /// Whether a request would leave a race against people, and has only been answered with a question.
    pub(super) fn asks_before(&mut self, request: &Request) -> bool {
        let question = gettext("Press it again to leave the race.");
        let asks = matches!(request, Request::Quit | Request::Send(Command::Leave))
            && self.session.is_racing_people()
            && self.problem.as_ref() != Some(&question);
        if asks {
            self.problem = Some(question);
        }
        asks
    }

    /// Until the first countdown there is no game to count for.
    pub(super) fn draw_lobby_header(&self, area: Rect, buffer: &mut Buffer) {
        buffer.set_style(area, self.theme.bar());
        Line::from(format!(" {}", gettext("Lobby"))).bold().render(area, buffer);
    }

    pub(super) fn draw_race(&mut self, race: &Race, area: Rect, buffer: &mut Buffer) {
        if self.shows_room(race) {
            return self.draw_room(race, area, buffer);
        }
        let rest = self.draw_bars(&race.view(), race.lead(), area, buffer);
        self.draw_board(rest, buffer);
    }

    fn draw_room(&self, race: &Race, area: Rect, buffer: &mut Buffer) {
        let view = race.view();
        let Some(room) = &view.room else { return };
        let mut text =
            Text::from_iter(invitation(race).into_iter().map(|line| Line::from(line).bold()));
        text.extend([Line::from(names::category(room.setup)), Line::default()]);
        let mut scroll = (0, 0);
        for (line, (_, player)) in table(&view).into_iter().zip(room.ranking()) {
            let mut line = Line::from(line);
            if Some(player.id) == self.chosen {
                scroll.0 = (text.height() as u16 + 1).saturating_sub(area.height);
                line = line.reversed();
            }
            text.push_line(if player.id == view.you { line.bold() } else { line });
        }
        page::draw(text, &mut scroll, area, buffer);
    }

    /// Draws the leaders' progress in up to a quarter of an area, and returns the rest.
    fn draw_bars(
        &self,
        view: &RaceView,
        lead: Option<i64>,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Rect {
        let Some(room) = &view.room else { return area };
        let count = room.players.len() as u16;
        let columns = (area.width / BAR_WIDTH).clamp(1, count.max(1));
        let lines = count.div_ceil(columns).min(area.height / 4);
        let [top, rest] =
            Layout::vertical([Constraint::Length(lines), Constraint::Fill(1)]).areas(area);
        let players: Vec<_> = match columns * lines >= count {
            true => room.players.iter().collect(),
            false => room.ranking().into_iter().map(|(_, player)| player).collect(),
        };
        let across = Layout::horizontal(vec![Constraint::Fill(1); columns.into()]);
        let places = top.rows().flat_map(|line| across.split(line).to_vec());
        for (place, player) in places.zip(players) {
            let widths = [Constraint::Fill(2), Constraint::Fill(3), Constraint::Length(10)];
            let [name, bar, note] = Layout::horizontal(widths).areas(place);
            let style = self.theme.strong(match player.standing.status {
                Status::Finished => Tone::Good,
                Status::Frozen => Tone::Bad,
                _ if player.id == view.you => Tone::Key,
                _ => Tone::Plain,
            });
            Line::styled(format!(" {}", race::name(view, player)), style).render(name, buffer);
            let gauge =
                LineGauge::default().label("").filled_symbol("█").unfilled_symbol(line::HORIZONTAL);
            let share = f64::from(player.standing.percent.min(100)) / 100.0;
            gauge.filled_style(style).ratio(share).render(bar, buffer);
            let lead =
                lead.filter(|_| player.id == view.you && player.standing.status == Status::Racing);
            Line::from(format!(" {}", lead.map_or_else(|| race::brief(player), race::lead)))
                .render(note, buffer);
        }
        rest
    }

    pub(super) fn race_footer(&self, race: &Race) -> (Message, Vec<Button>) {
        let (view, mut message) = (race.view(), status::message(self.session, ""));
        match (self.session.begun_race(), race.countdown()) {
            (None, _) => message = Message { detail: race::news(race), ..Message::default() },
            (_, Some(seconds)) => message.title += &format!(" {seconds}"),
            _ => {}
        }
        let key = if view.heat.is_none() { "Enter" } else { "R" };
        let step = race.next_step().map(|step| {
            button(key, race::step(step), Request::Send(Command::Race(RaceCommand::Step)))
        });
        let mut buttons: Vec<Button> = step.into_iter().collect();
        if !self.shows_room(race) {
            buttons.push(button("F", gettext("Flag"), Request::Act(Intent::Mark)));
        } else if race.hosted().is_some() {
            buttons.push(button("1-3", gettext("Level"), Request::NextLevel));
            buttons.push(button("G", gettext("Grid"), Request::NextGrid));
            buttons.push(match self.chosen.filter(|&player| player != view.you) {
                Some(_) => button("X", gettext("Remove"), Request::Remove),
                None => button("↑↓", gettext("Player"), Request::Move(0, 1)),
            });
        }
        if self.only_races {
            buttons.push(button("Q", gettext("Leave"), Request::Quit));
        } else {
            buttons.push(button("B", gettext("Leave"), Request::Send(Command::Leave)));
            buttons.push(button("Q", gettext("Quit"), Request::Quit));
        }
        (message, buttons)
    }
}
