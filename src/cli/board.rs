//! The options that choose a board.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use flagstone_engine::formats::Content;
use flagstone_engine::generate::Rule;
use flagstone_engine::rules::{Grid, Level, Logic, Luck, Setup, Shape};
use jiff::civil::Date;

use crate::disk;
use crate::files::read_code;
use crate::present::{daily, dates, files, gettext, gettext_f, names};
use crate::session::{BoardOverrides, NewBoard};
use crate::store::daily::today;

/// The options that describe a board, which a date or a code leaves no room for.
const DESCRIBING: [&str; 10] =
    ["bbbv", "level", "size", "mines", "grid", "no_guess", "forgiving", "strict", "logic", "seed"];
/// The options that a file leaves no room for.
pub const NOT_WITH_A_FILE: [&str; 12] = [
    "rule",
    "bbbv",
    "level",
    "size",
    "mines",
    "no_guess",
    "forgiving",
    "strict",
    "logic",
    "seed",
    "daily",
    "code",
];

#[derive(clap::Args, Default, PartialEq)]
pub struct BoardArgs {
    #[arg(long, value_parser = level, conflicts_with_all = ["size", "mines"])]
    #[arg(help = gettext("A preset: beginner, intermediate, expert or evil"))]
    level: Option<Preset>,
    #[arg(long, value_name = "WxH[xL]", value_parser = size, requires = "mines")]
    #[arg(help = gettext("The size of a custom board"))]
    size: Option<Size>,
    #[arg(long, value_name = "N", requires = "size", allow_negative_numbers = true)]
    #[arg(help = gettext("The number of mines on a custom board"))]
    mines: Option<usize>,
    #[arg(long, value_parser = shape, help = gettext("square, hex or cube"))]
    pub grid: Option<Shape>,
    #[arg(long, conflicts_with = "forgiving", help = gettext("A board that logic alone clears"))]
    no_guess: bool,
    #[arg(long, help = gettext("A guess that could not be avoided never kills"))]
    forgiving: bool,
    #[arg(long, conflicts_with_all = ["no_guess", "forgiving"], help = gettext("As --forgiving, but a needless guess always kills"))]
    strict: bool,
    #[arg(long, value_parser = logic, conflicts_with_all = ["forgiving", "strict"])]
    #[arg(help = gettext("As --no-guess, at one difficulty: easy, medium, hard or evil"))]
    logic: Option<Logic>,
    #[arg(long, value_parser = rule)]
    #[arg(help = gettext("What the first click spares: classic (the cell) or opening (its neighbours too)"))]
    rule: Option<Rule>,
    #[arg(long, value_name = "LEAST-MOST", value_parser = bbbv)]
    #[arg(help = gettext("A practice board whose 3BV is in this range"))]
    bbbv: Option<(u32, u32)>,
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = gettext("With the first click, fixes where the mines are"))]
    seed: Option<u64>,
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date, conflicts_with_all = DESCRIBING)]
    #[arg(num_args = 0..=1, default_missing_value = "today")]
    #[arg(help = gettext("The daily challenge: today's, or that of a date"))]
    daily: Option<Date>,
    // Checked later, because clap would repeat the whole of a bad one.
    #[arg(long, conflicts_with_all = DESCRIBING, conflicts_with = "daily", allow_hyphen_values = true)]
    #[arg(help = gettext("The board of a share code, a link or a game ID; - reads it from standard input"))]
    code: Option<String>,
    #[arg(skip)]
    coded: OnceCell<Box<Content>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Size(usize, usize, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
enum Preset {
    Level(Level),
    Evil,
}

fn level(text: &str) -> Result<Preset> {
    let evil = text.trim().eq_ignore_ascii_case("evil").then_some(Preset::Evil);
    let preset = evil.or(text.trim().parse().ok().map(Preset::Level));
    preset.ok_or_else(|| anyhow!(gettext("expected beginner, intermediate, expert or evil")))
}

fn logic(text: &str) -> Result<Logic> {
    text.trim().parse().map_err(|_| anyhow!(gettext("expected easy, medium, hard or evil")))
}

pub fn rule(text: &str) -> Result<Rule> {
    text.trim().parse().map_err(|_| anyhow!(gettext("expected classic or opening")))
}

/// Either end may be left out, and one number stands for both.
fn bbbv(text: &str) -> Result<(u32, u32)> {
    let (least, most) =
        text.split_once("..").or(text.split_once(['-', '–', ':', ','])).unwrap_or((text, text));
    let end = |text: &str, open| {
        if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
    };
    let range = end(least, 0).zip(end(most, u32::MAX));
    let range = range.filter(|&(least, most)| least <= most && (least, most) != (0, u32::MAX));
    range.ok_or_else(|| anyhow!(gettext("expected a range such as 100-130")))
}

pub fn date(text: &str) -> Result<Date> {
    dates::parse(text, today()).map_err(|error| anyhow!(daily::date_error(error)))
}

pub fn shape(text: &str) -> Result<Shape> {
    text.trim().parse().map_err(|_| anyhow!(gettext("expected square, hex or cube")))
}

fn size(text: &str) -> Result<Size> {
    let sides: Result<Vec<usize>, _> =
        text.split(['x', 'X', '×', '*']).map(|side| side.trim().parse()).collect();
    match sides.as_deref() {
        Ok(&[width, height]) => Ok(Size(width, height, None)),
        Ok(&[width, height, layers]) => Ok(Size(width, height, Some(layers))),
        _ => bail!(gettext("expected a size such as 30x16")),
    }
}

impl BoardArgs {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    fn setup(&self) -> Result<Setup> {
        let setup = self.sized()?;
        ensure!(
            self.level != Some(Preset::Evil)
                || self.grid.unwrap_or_default() == Shape::Square
                    && !(self.forgiving || self.strict)
                    && self.logic.is_none_or(|logic| logic == Logic::Evil),
            gettext(
                "the evil level is on squares, needs no guess and has evil logic; for another board, use --size"
            )
        );
        Ok(self.logic.map_or(setup, |logic| setup.with_logic(Some(logic))))
    }

    fn sized(&self) -> Result<Setup> {
        let layered = matches!(self.size, Some(Size(_, _, Some(_))));
        let shape = self.grid.unwrap_or(if layered { Shape::Cube } else { Shape::Square });
        let luck = match (self.no_guess, self.forgiving) {
            (true, _) => Luck::NoGuess,
            (_, true) => Luck::Forgiving,
            _ if self.strict => Luck::Strict,
            _ => Luck::Random,
        };
        let Some((Size(width, height, layers), mines)) = self.size.zip(self.mines) else {
            return Ok(match self.level.unwrap_or(Preset::Level(Level::default())) {
                Preset::Level(level) => Setup::preset(shape, level, luck),
                Preset::Evil => Setup::evil(),
            });
        };
        ensure!(
            layered || shape != Shape::Cube,
            gettext("a cube needs a size with layers, such as 6x6x6")
        );
        Grid::new(shape, width, height, layers.unwrap_or(1))
            .and_then(|grid| Setup::new(grid, mines, luck))
            .map_err(|error| anyhow!(names::board_error(&error)))
    }

    /// What `--code` holds. Standard input can be read only once.
    pub fn coded(&self) -> Result<Option<&Content>> {
        if let (Some(code), None) = (&self.code, self.coded.get()) {
            let text = if code == "-" { &disk::read_text(Path::new(code))? } else { code };
            let content = read_code(text).map_err(|error| anyhow!(files::error(&error)))?;
            self.coded.get_or_init(|| Box::new(content));
        }
        Ok(self.coded.get().map(Box::as_ref))
    }

    /// The board to play.
    pub fn board(&self) -> Result<NewBoard> {
        if let Some(date) = self.daily.filter(|&date| date > today()) {
            bail!(gettext_f(
                "the challenge of {date} cannot be played before that day",
                &[("date", &date)]
            ));
        }
        self.of_any_day()
    }

    /// [`Self::board`], with the challenges of days to come.
    pub fn of_any_day(&self) -> Result<NewBoard> {
        let (board, wishes) =
            (self.unwished()?, BoardOverrides { rule: self.rule, bbbv: self.bbbv });
        let is_random = board.unlaid().is_some_and(|setup| setup.luck() != Luck::NoGuess);
        ensure!(
            is_random || self.rule != Some(Rule::Classic),
            gettext("--rule classic is for random boards only")
        );
        Ok(if wishes == BoardOverrides::default() || board.unlaid().is_none() {
            board
        } else {
            NewBoard::Wished(Box::new(board), wishes)
        })
    }

    /// [`Self::board`] for a race, which opens its own first cell on a board that needs no guess.
    pub fn to_race(&self) -> Result<NewBoard> {
        ensure!(
            self.rule != Some(Rule::Classic),
            gettext("--rule classic is for random boards only")
        );
        ensure!(self.bbbv.is_none(), gettext("a race's board has no range of 3BV"));
        Ok(match self.board()? {
            NewBoard::Wished(board, _) => *board,
            board => board,
        })
    }

    fn unwished(&self) -> Result<NewBoard> {
        if let Some(date) = self.daily {
            return Ok(NewBoard::Daily(date));
        }
        if let Some(content) = self.coded()? {
            return Ok(NewBoard::code(
                content.puzzle().map_err(|error| anyhow!(files::error(&error)))?,
            ));
        }
        let setup = self.setup()?;
        Ok(self.seed.map_or(NewBoard::Fresh(setup), |seed| NewBoard::Seeded(setup, seed)))
    }
}
