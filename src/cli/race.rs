//! `flagstone race`: hosting a race in the terminal, or joining one.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, ensure};
use flagstone_engine::rules::Luck;
use flagstone_race::protocol::MAX_PLAYERS;
use flagstone_race::{Address, Course, Hosting, Invitation, Name, RoomCode};

use super::board::BoardArgs;
use crate::live::race::Race;
use crate::store::settings;
use crate::terminal::{self, Mode};
use crate::text::{gettext, gettext_f, race};

#[derive(clap::Args)]
#[command(arg_required_else_help = false)]
pub struct Args {
    #[command(subcommand)]
    role: Role,
    #[arg(long, global = true, display_order = 99, help = gettext("The name that the others see"))]
    name: Option<String>,
    #[arg(long, global = true, display_order = 99, help = gettext("Read moves as lines, and print the board after each"))]
    plain: bool,
}

#[derive(clap::Subcommand)]
enum Role {
    #[command(about = gettext("Open a room for others to join"))]
    Host {
        #[command(flatten)]
        board: BoardArgs,
        #[arg(long, value_name = "ADDRESS", value_parser = bind)]
        #[arg(help = gettext("Listen on this address only; on loopback, nothing is announced"))]
        bind: Option<IpAddr>,
        #[arg(long, value_name = "N", help = gettext("The port to listen on; 0 takes any free one"))]
        port: Option<u16>,
        #[arg(long, value_name = "CODE", value_parser = room)]
        #[arg(help = gettext("The room code, in place of a random one"))]
        room: Option<RoomCode>,
        #[arg(long, value_name = "N", value_parser = players, allow_negative_numbers = true)]
        #[arg(help = gettext("Start once this many are in, the host included"))]
        players: Option<usize>,
    },
    #[command(about = gettext("Join a room"))]
    Join {
        #[arg(value_name = "HOST:PORT", value_parser = address)]
        #[arg(help = gettext("The address that the host sees"))]
        address: Address,
        #[arg(long, value_name = "CODE", value_parser = room)]
        #[arg(help = gettext("The room code that the host sees"))]
        room: RoomCode,
    },
}

fn bind(text: &str) -> Result<IpAddr> {
    match text.trim().trim_matches(['[', ']']) {
        text if text.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        text => text.parse().map_err(|_| anyhow!(gettext("expected an IP address"))),
    }
}

fn address(text: &str) -> Result<Address> {
    Address::parse(text).ok_or_else(|| anyhow!(gettext("expected HOST or HOST:PORT")))
}

fn room(text: &str) -> Result<RoomCode> {
    RoomCode::parse(text).ok_or_else(|| anyhow!(gettext("expected 1 to 32 letters or digits")))
}

fn players(text: &str) -> Result<usize> {
    let count = text.trim().parse().ok().filter(|count| (2..=MAX_PLAYERS).contains(count));
    count.ok_or_else(|| {
        anyhow!(gettext_f("a race has 2 to {max} players", &[("max", &MAX_PLAYERS)]))
    })
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mode = Mode::choose(args.plain);
    terminal::race(mode, out, |game, settings| {
        let name = args.name.filter(|name| !name.trim().is_empty());
        let name = Name::new(&name.unwrap_or_else(|| settings::race_name(settings)));
        match args.role {
            Role::Join { address, room } => {
                Race::join(game, Invitation::new(vec![address], room, name))
            }
            Role::Host { board, bind, port, room, players } => {
                let round = board.deal()?.round();
                ensure!(
                    round.setup().luck() != Luck::Forgiving,
                    gettext("a race's board needs no guess, so it cannot be forgiving")
                );
                let course = Course::of(round.record(), &AtomicBool::new(false))
                    .map_err(|error| anyhow!(race::course_error(error)))?;
                let usual = Hosting::new(name);
                let hosting = Hosting {
                    bind: bind.unwrap_or(usual.bind),
                    port,
                    code: room.unwrap_or(usual.code),
                    // Plain mode has no key to start with.
                    players: players.or((mode != Mode::FullScreen).then_some(2)),
                    ..usual
                };
                Race::host(game, hosting, course.setup(), Some(course))
            }
        }
    })
}
