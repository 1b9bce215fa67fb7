//! Wording for races.

mod presenter;

pub(super) use self::presenter::notice;
use std::io;

use flagstone_race::protocol::{Finish, HOST, Phase, Player, Presence, Refusal, Status};
use flagstone_race::{
    CourseError, HostOptions, LinkError, LinkState, MAX_COMPUTER_CELLS, Name, Pace, RaceView,
};
use gtk::gio;

use crate::activity::race::{GhostNames, Race, RaceCommand, RaceError, Rival, RoomAction};
use crate::present::voice::Voice;
use crate::present::{gettext, gettext_f, history, names, ngettext_f};
use crate::session::{Command, Computer};
use crate::store::settings;

pub fn error(error: &RaceError) -> String {
    match error {
        RaceError::CannotHost(hosting, error) => cannot_host(hosting, error),
        RaceError::Io(error) => error.to_string(),
        &RaceError::Link(cause) => failure(cause),
        &RaceError::Course(error) => course_error(error),
        RaceError::NoBest => gettext("No scores yet. Win a game to set the first."),
        RaceError::NoReplay => gettext("That game has no replay"),
    }
}

/// The command to race a ghost, under the name that suits it.
pub fn against(settings: &gio::Settings, rival: Rival) -> Command {
    let name = match rival {
        Rival::Best => gettext("Your best time"),
        Rival::Replay(_) => gettext("Ghost"),
        Rival::Computer(Computer::Neural, _) => gettext("Neural Network"),
        Rival::Computer(_, pace) => computer(pace),
    };
    against_as(settings, rival, &name)
}

pub fn against_as(settings: &gio::Settings, rival: Rival, name: &str) -> Command {
    let names = GhostNames { player: Name::new(&player_name(settings)), ghost: Name::new(name) };
    RaceCommand::Ghost(rival, names).into()
}

/// The name under which the player races.
pub fn player_name(settings: &gio::Settings) -> String {
    let name = settings::player_name(settings);
    if name.is_empty() { gettext("Player") } else { name }
}

/// “Fast”, or “Fast · 2.2 3BV/s”.
pub fn pace(pace: Pace, voice: Voice) -> String {
    let name = match pace {
        Pace::Relaxed => gettext("Relaxed"),
        Pace::Steady => gettext("Steady"),
        Pace::Fast => gettext("Fast"),
        Pace::Expert => gettext("Expert"),
        Pace::Master => gettext("Master"),
        Pace::Champion => gettext("Champion"),
    };
    if voice == Voice::Plain {
        return name;
    }
    format!(
        "{name} · {}",
        gettext_f("{speed} 3BV/s", &[("speed", &names::decimal(pace.bbbv_per_second(), 1))])
    )
}

/// “1.2 s ahead” of a ghost.
pub fn lead(ms: i64) -> String {
    let time = history::seconds(names::decimal(ms.abs() as f64 / 1000.0, 1));
    if ms <= -50 {
        gettext_f("{time} behind", &[("time", &time)])
    } else {
        gettext_f("{time} ahead", &[("time", &time)])
    }
}

pub fn action(action: RoomAction) -> String {
    match action {
        RoomAction::Start => gettext("Start"),
        RoomAction::StartNow => gettext("Start Now"),
        RoomAction::Ready => gettext("Ready"),
        RoomAction::NotReady => gettext("Not Ready"),
        RoomAction::Rematch => gettext("Rematch"),
    }
}

pub fn failure(failure: LinkError) -> String {
    match failure {
        LinkError::UnknownHost => gettext("No computer of that name was found."),
        LinkError::Refused => gettext("The connection was refused: nobody is hosting there."),
        LinkError::Unreachable => {
            gettext("That computer cannot be reached. Is it on this network, with no firewall?")
        }
        LinkError::NotARace => gettext("What answers there is not a Flagstone race."),
        LinkError::Vanished => gettext("The host has gone."),
        LinkError::Told(reason) => match reason {
            Refusal::Version => gettext("The host has another version of Flagstone."),
            Refusal::WrongCode => gettext("That room code is wrong."),
            Refusal::TooManyTries => {
                gettext("Too many wrong codes were tried. Wait a few seconds.")
            }
            Refusal::Full => gettext("The room is full."),
            Refusal::Started => gettext("The race has already started. Join when it is over."),
            Refusal::Removed => gettext("The host has removed you from the room."),
            Refusal::Replaced => gettext("You have joined this room from somewhere else."),
            Refusal::Closed => gettext("The host has closed the room."),
            Refusal::Malformed | Refusal::TooLong | Refusal::Flooding | Refusal::Silent => {
                gettext("The host could not follow this program's messages.")
            }
        },
    }
}

pub fn cannot_host(hosting: &HostOptions, error: &io::Error) -> String {
    let (port, address) = (hosting.port.unwrap_or_default(), hosting.bind);
    let values: crate::present::Values =
        &[("port", &port), ("address", &address), ("cause", error)];
    match error.kind() {
        io::ErrorKind::AddrInUse => gettext_f("Port {port} is already in use.", values),
        io::ErrorKind::AddrNotAvailable => {
            gettext_f("{address} is not an address of this computer.", values)
        }
        _ => gettext_f("A room cannot be opened: {cause}", values),
    }
}

pub fn course_error(error: CourseError) -> String {
    let cause = match error {
        CourseError::NoGuess(error) => names::no_guess_error(error),
        CourseError::NothingToRace => gettext("the game does not go on after its first click"),
        CourseError::NeedsGuess => gettext("this board cannot be cleared without a guess"),
        CourseError::TooLarge => gettext_f(
            "the computer races on boards of up to {max} cells",
            &[("max", &MAX_COMPUTER_CELLS)],
        ),
    };
    gettext_f("There can be no race: {cause}", &[("cause", &cause)])
}

pub fn computer(pace: Pace) -> String {
    match pace {
        Pace::Relaxed => gettext("Relaxed Computer"),
        Pace::Steady => gettext("Steady Computer"),
        Pace::Fast => gettext("Fast Computer"),
        Pace::Expert => gettext("Expert Computer"),
        Pace::Master => gettext("Master Computer"),
        Pace::Champion => gettext("Champion Computer"),
    }
}

/// A player's name, and whether that is the reader.
pub fn name(view: &RaceView, player: &Player) -> String {
    if player.id == view.you {
        gettext_f("{name} (you)", &[("name", &player.name)])
    } else {
        player.name.to_string()
    }
}

/// A word or a figure, to go with a progress bar.
pub fn progress(player: &Player, voice: Voice) -> String {
    let standing = player.standing;
    match (standing.finish, standing.status, player.presence) {
        (Some(finish), ..) => finish_time(finish, voice),
        (_, Status::Rejected, _) => gettext("Rejected"),
        (.., Presence::Left) => gettext("Left"),
        (_, Status::Stopped, _) => gettext("Out"),
        (.., Presence::Away) => gettext("Away"),
        (_, Status::Frozen, _) => gettext("Frozen"),
        _ => gettext_f("{percent}%", &[("percent", &standing.percent)]),
    }
}

/// All that there is to say of a player, in the lobby or in the results.
pub fn standing(player: &Player, voice: Voice) -> String {
    let standing = player.standing;
    let percent: crate::present::Values = &[("percent", &standing.percent)];
    let mut parts = match (standing.finish, standing.status) {
        (Some(finish), _) => figures(finish, voice),
        (_, Status::Waiting) => Vec::new(),
        (_, Status::Rejected) => vec![gettext("Rejected: the moves do not show a finish")],
        (_, Status::Stopped) => vec![gettext_f("Did not finish ({percent}%)", percent)],
        _ => vec![gettext_f("Unfinished ({percent}%)", percent)],
    };
    if standing.mines > 0 {
        parts.push(ngettext_f("{n} mine hit", "{n} mines hit", standing.mines as usize, &[]));
    }
    match player.presence {
        Presence::Away if !standing.status.is_done() => parts.push(gettext("Connection lost")),
        Presence::Here if player.ready => parts.push(gettext("Ready")),
        Presence::Here if standing.status == Status::Waiting => {
            parts.push(if player.id == HOST { gettext("Hosting") } else { gettext("Not ready") });
        }
        _ => {}
    }
    parts.join(" · ")
}

fn finish_time(finish: Finish, voice: Voice) -> String {
    if voice == Voice::Expert { names::time(finish.ms) } else { voice.time(finish.ms) }
}

fn figures(finish: Finish, voice: Voice) -> Vec<String> {
    let mut figures = vec![finish_time(finish, voice)];
    if voice == Voice::Expert {
        figures.extend(finish.bbbv_per_second().map(history::speed));
    }
    if finish.late {
        figures.push(gettext("timed by the host"));
    }
    figures
}

/// What is wrong with the connection, if anything is.
pub fn link(view: &RaceView) -> Option<String> {
    let trouble = match view.link {
        LinkState::Connecting | LinkState::Up => return None,
        LinkState::Rejoining => gettext("The connection to the host is lost. Trying to rejoin…"),
        LinkState::Ended(cause) => failure(cause),
    };
    if view.own().is_some_and(|own| own.standing.status.is_running()) {
        return Some(gettext_f("{trouble} You can finish alone.", &[("trouble", &trouble)]));
    }
    Some(trouble)
}

/// How the reader's own race has ended, if it has.
pub fn outcome(view: &RaceView, voice: Voice) -> Option<String> {
    let ranking = view.room.as_ref()?.ranking();
    let (place, own) = *ranking.iter().find(|(_, player)| player.id == view.you)?;
    let (first_place, winner) = ranking[0];
    let (Some(place), Some(finish)) = (place, own.standing.finish) else {
        if !own.standing.status.is_done() {
            return None;
        }
        return Some(match first_place {
            Some(_) => gettext_f("{name} won", &[("name", &winner.name)]),
            None => gettext("You did not finish"),
        });
    };
    let lead = winner.standing.finish.map_or(0, |first| finish.ms.saturating_sub(first.ms));
    let values: crate::present::Values = &[
        ("time", &voice.time(finish.ms)),
        ("lead", &voice.span(lead)),
        ("place", &place),
        ("all", &ranking.len()),
        ("name", &winner.name),
    ];
    Some(match (place, view.is_alone()) {
        // Who else has finished is unknown.
        (1, true) => gettext_f("Cleared in {time}", values),
        (1, false) => gettext_f("You won in {time}", values),
        _ if ranking.len() == 2 => gettext_f("{name} won by {lead}", values),
        _ => gettext_f("{name} won, and you are number {place} of {all}", values),
    })
}

/// What the room is waiting for, or else what is worth knowing.
pub fn news(race: &Race) -> String {
    if let Some(error) = race.course_error() {
        return course_error(error);
    }
    if !race.is_against_ghost() {
        return room_news(&race.view());
    }
    let mut lines = Vec::new();
    if !race.is_decided() {
        lines.push(if has_rival_finished(&race.view()) {
            gettext("Your rival has finished. You can still clear the board.")
        } else {
            gettext("A mine freezes you for five seconds.")
        });
    }
    lines.extend(head_start(&race.view()));
    lines.join("\n")
}

fn has_rival_finished(view: &RaceView) -> bool {
    let mut players = view.room.iter().flat_map(|room| &room.players);
    players.any(|player| player.id != view.you && player.standing.status == Status::Finished)
}

/// From which moment a ghost race's figures count, if that is before its start.
pub fn head_start(view: &RaceView) -> Option<String> {
    let ms = view.heat.as_ref()?.head_start;
    if ms == 0 {
        return None;
    }
    Some(gettext_f(
        "Both results include the first {time}, which the ghost played for you both.",
        &[("time", &names::duration(ms))],
    ))
}

fn room_news(view: &RaceView) -> String {
    if let Some(trouble) = link(view) {
        return trouble;
    }
    let (Some(room), Some(own)) = (&view.room, view.own()) else { return gettext("Connecting…") };
    let names_of = |test: fn(&Player) -> bool| {
        let others = room.players.iter().filter(|player| player.id != own.id && test(player));
        others.map(|player| player.name.as_str()).collect::<Vec<_>>()
    };
    let racing = names_of(|player| player.standing.status.is_running());
    let present = names_of(|player| player.presence == Presence::Here);
    let unready = names_of(|player| player.presence == Presence::Here && !player.ready);
    let ready = names_of(|player| player.ready);
    if view.start.is_some() || own.standing.status.is_running() {
        gettext("No guess is needed. A mine freezes you for five seconds.")
    } else if room.phase == Phase::Racing && !racing.is_empty() {
        gettext_f("Still racing: {names}", &[("names", &racing.join(", "))])
    } else if own.ready && !unready.is_empty() {
        gettext_f("Waiting for {names}", &[("names", &unready.join(", "))])
    } else if own.ready || present.is_empty() {
        gettext("Waiting for players to join…")
    } else if room.phase != Phase::Lobby && !ready.is_empty() {
        gettext_f("Ready for a rematch: {names}", &[("names", &ready.join(", "))])
    } else {
        String::new()
    }
}

/// How the best of the others has done.
pub fn rival(view: &RaceView, voice: Voice) -> Option<String> {
    let (_, rival) =
        view.room.as_ref()?.ranking().into_iter().find(|(_, player)| player.id != view.you)?;
    Some(format!("{}: {}", rival.name, standing(rival, voice)))
}

pub fn cost_of_leaving(race: &Race) -> String {
    match race.hosted() {
        Some(_) => gettext("You are the host, so the room closes for everyone."),
        None => gettext("The others race on without you."),
    }
}

/// What guests can type, if the room is not in their list.
pub fn addresses(host: &flagstone_race::Host) -> String {
    let addresses: Vec<String> = host.addresses().iter().take(3).map(ToString::to_string).collect();
    gettext_f("Address: {addresses}", &[("addresses", &addresses.join(", "))])
}

pub fn code(code: &impl std::fmt::Display) -> String {
    gettext_f("Room code: {code}", &[("code", code)])
}
