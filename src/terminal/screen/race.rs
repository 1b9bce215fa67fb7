//! A race on the full screen: the lobby and the results, everyone's progress, and the keys.

use flagstone_race::protocol::{Player, Room, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::line;
use ratatui::text::{Line, Text};
use ratatui::widgets::{LineGauge, Widget};

use super::bars::KeyButton;
use super::control::next;
use super::footer::Footer;
use super::keys::ScreenCommand;
use super::page::{self, PageScroll};
use super::theme::Tone;
use super::{Purpose, Screen};
use crate::activity::race::{Race, RaceCommand};
use crate::present::activity::race;
use crate::present::message::Message;
use crate::present::voice::Voice;
use crate::present::{gettext, names, status};
use crate::session::cursor::Intent;
use crate::session::{Command, CommandKind, GameState, LeavingCost, preset};
use crate::terminal::race::{invitation, ranking_lines};

/// The least width of a player's name, bar and figure together.
const MIN_BAR_WIDTH: u16 = 26;

impl Screen<'_> {
    /// Whether the player is in a room whose first countdown has yet to begin.
    pub(super) fn is_in_lobby(&self) -> bool {
        Race::find(self.session).is_some() && self.session.activity::<Race>().is_none()
    }

    /// Whether the list of players has the board's place.
    fn shows_room(&self, race: &Race) -> bool {
        race.countdown().is_none() && self.session.game().state() != GameState::Playing
    }

    /// Deals with a command that means something else or nothing in a race, and tells whether it
    /// was one of those.
    pub(super) fn carry_out_in_race(&mut self, race: &Race, command: &ScreenCommand) -> bool {
        let Some(room) = race.view().room.clone() else { return true };
        let shows_room = self.shows_room(race);
        let means_the_same = match command {
            ScreenCommand::Help
            | ScreenCommand::Zoom(_)
            | ScreenCommand::Send(Command::Leave | Command::ToggleMinusFlags) => true,
            ScreenCommand::Send(command) => command.get::<RaceCommand>().is_some(),
            ScreenCommand::Move { .. } | ScreenCommand::TurnPage(_) | ScreenCommand::Act(_) => {
                !shows_room
            }
            _ => false,
        };
        if means_the_same {
            return false;
        }
        if shows_room {
            self.carry_out_in_room(race, &room, command);
        }
        true
    }

    fn carry_out_in_room(&mut self, race: &Race, room: &Room, command: &ScreenCommand) {
        let setup = room.setup;
        let command = match *command {
            // One press of Enter too many at the finish must not ask for a rematch.
            ScreenCommand::Act(Intent::Open) if race.view().heat.is_none() => RaceCommand::Proceed,
            ScreenCommand::Send(Command::Retry) => RaceCommand::Proceed,
            ScreenCommand::Send(Command::Level(level)) => {
                RaceCommand::Choose(preset(setup, None, Some(level)))
            }
            ScreenCommand::NextLevel => {
                RaceCommand::Choose(preset(setup, None, setup.level().map(next)))
            }
            ScreenCommand::NextGrid => {
                RaceCommand::Choose(preset(setup, Some(next(setup.grid().shape())), None))
            }
            ScreenCommand::RemovePlayer => {
                let Some(player) = self.chosen_player.take() else { return };
                RaceCommand::Remove(player)
            }
            ScreenCommand::Move { down, .. } if race.hosted().is_some() => {
                self.choose_player(room, down);
                return;
            }
            _ => return,
        };
        self.session.send(command.into());
    }

    /// Moves the host's choice so many lines down the list of players.
    fn choose_player(&mut self, room: &Room, down: isize) {
        let ranking = room.ranking();
        let chosen = ranking.iter().position(|(_, player)| Some(player.id) == self.chosen_player);
        let index = chosen.unwrap_or(0).saturating_add_signed(down).min(ranking.len() - 1);
        let (_, player) = ranking[index];
        self.chosen_player = Some(player.id);
    }

    /// Answers the first command to leave a race against people with a question, and tells whether
    /// it has.
    pub(super) fn asks_before(&mut self, command: &ScreenCommand) -> bool {
        let leaves = match command {
            ScreenCommand::Quit => true,
            ScreenCommand::Send(command) => command.kind() == CommandKind::Leave,
            _ => false,
        };
        if !leaves || self.session.leaving_cost() != LeavingCost::OtherPlayers {
            return false;
        }
        let question = Some(gettext("Press it again to leave the race."));
        if self.problem == question {
            return false;
        }
        self.problem = question;
        true
    }

    /// Until the first countdown there is no game to count for.
    pub(super) fn draw_lobby_header(&self, area: Rect, buffer: &mut Buffer) {
        buffer.set_style(area, self.theme.bar());
        Line::from(format!(" {}", gettext("Lobby"))).bold().render(area, buffer);
    }

    pub(super) fn draw_race(&mut self, race: &Race, area: Rect, buffer: &mut Buffer) {
        if self.shows_room(race) {
            self.draw_room(race, area, buffer);
        } else {
            let rest = self.draw_bars(race, area, buffer);
            self.board.draw(self.session, self.theme, rest, buffer);
        }
    }

    fn draw_room(&self, race: &Race, area: Rect, buffer: &mut Buffer) {
        let view = race.view();
        let Some(room) = &view.room else { return };
        let mut text: Text =
            invitation(race).into_iter().map(|line| Line::from(line).bold()).collect();
        text.extend([Line::from(names::category(room.setup)), Line::default()]);
        let mut scroll = PageScroll::default();
        for (line, (_, player)) in
            ranking_lines(&view, Voice::of(self.session)).into_iter().zip(room.ranking())
        {
            let mut line = Line::from(line);
            if Some(player.id) == self.chosen_player {
                scroll.lines = (text.height() as u16 + 1).saturating_sub(area.height);
                line = line.reversed();
            }
            if player.id == view.you {
                line = line.bold();
            }
            text.push_line(line);
        }
        page::draw(text, &mut scroll, area, buffer);
    }

    /// Draws the leaders' progress in up to a quarter of an area, and returns the rest.
    fn draw_bars(&self, race: &Race, area: Rect, buffer: &mut Buffer) -> Rect {
        let view = race.view();
        let Some(room) = &view.room else { return area };
        let count = room.players.len() as u16;
        let columns = (area.width / MIN_BAR_WIDTH).clamp(1, count.max(1));
        let lines = count.div_ceil(columns).min(area.height / 4);
        let [top, rest] =
            Layout::vertical([Constraint::Length(lines), Constraint::Fill(1)]).areas(area);
        // If all fit, each keeps its place. If not, the leaders come first.
        let players: Vec<&Player> = if columns * lines >= count {
            room.players.iter().collect()
        } else {
            room.ranking().into_iter().map(|(_, player)| player).collect()
        };
        let across = Layout::horizontal(vec![Constraint::Fill(1); columns.into()]);
        let places = top.rows().flat_map(|line| across.split(line).to_vec());
        for (place, player) in places.zip(players) {
            self.draw_bar(race, player, place, buffer);
        }
        rest
    }

    /// Draws one player's name, bar and figure.
    fn draw_bar(&self, race: &Race, player: &Player, area: Rect, buffer: &mut Buffer) {
        let view = race.view();
        let is_own = player.id == view.you;
        let widths = [Constraint::Fill(2), Constraint::Fill(3), Constraint::Length(10)];
        let [name_area, bar_area, figure_area] = Layout::horizontal(widths).areas(area);
        let style = self.theme.strong(match player.standing.status {
            Status::Finished => Tone::Good,
            Status::Frozen => Tone::Bad,
            _ if is_own => Tone::Key,
            _ => Tone::Plain,
        });
        Line::styled(format!(" {}", race::name(&view, player)), style).render(name_area, buffer);
        LineGauge::default()
            .label("")
            .filled_symbol("█")
            .unfilled_symbol(line::HORIZONTAL)
            .filled_style(style)
            .ratio(f64::from(player.standing.percent.min(100)) / 100.0)
            .render(bar_area, buffer);
        let figure = if is_own
            && player.standing.status == Status::Racing
            && let Some(lead) = race.lead()
        {
            race::lead(lead)
        } else {
            race::progress(player, Voice::of(self.session))
        };
        Line::from(format!(" {figure}")).render(figure_area, buffer);
    }

    pub(super) fn race_footer(&self, race: &Race) -> Footer {
        let view = race.view();
        let mut buttons = Vec::new();
        if let Some(action) = race.next_action() {
            let key = if view.heat.is_none() { "Enter" } else { "R" };
            buttons.push(KeyButton::send(key, race::action(action), RaceCommand::Proceed));
        }
        if !self.shows_room(race) {
            buttons.push(KeyButton::new("F", gettext("Flag"), ScreenCommand::Act(Intent::Mark)));
        } else if race.hosted().is_some() {
            buttons.push(KeyButton::new("1-3", gettext("Level"), ScreenCommand::NextLevel));
            buttons.push(KeyButton::new("G", gettext("Grid"), ScreenCommand::NextGrid));
            if self.chosen_player.is_some_and(|player| player != view.you) {
                buttons.push(KeyButton::new("X", gettext("Remove"), ScreenCommand::RemovePlayer));
            } else {
                let down = ScreenCommand::Move { across: 0, down: 1 };
                buttons.push(KeyButton::new("↑↓", gettext("Player"), down));
            }
        }
        if self.purpose == Purpose::Race {
            buttons.push(KeyButton::new("Q", gettext("Leave"), ScreenCommand::Quit));
        } else {
            buttons.push(KeyButton::send("B", gettext("Leave"), Command::Leave));
            buttons.push(KeyButton::new("Q", gettext("Quit"), ScreenCommand::Quit));
        }
        Footer { message: self.race_message(race), buttons }
    }

    fn race_message(&self, race: &Race) -> Message {
        if self.is_in_lobby() {
            return Message { detail: race::news(race), ..Message::default() };
        }
        let mut message = status::message(self.session, "");
        if let Some(seconds) = race.countdown() {
            message.title = format!("{} {seconds}", message.title);
        }
        message
    }
}
