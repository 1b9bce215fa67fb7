//! A recorded game, with all that can be asked of it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::parse::read_bounded;
use super::{Caveat, Content, FileError, Format, write};
use crate::Error;
use crate::counters::{Appraisal, Counter, Counts, Figures};
use crate::generate::Rule;
use crate::notation::Given;
use crate::play::{Event, Input, Marks, OnMine, Point, Record, Round};
use crate::rules::{Action, Board, Cell, Luck, Position, State};

/// A recorded game. It has been played again by the rules, and its figures come from that.
///
/// The public fields sum up its [`Record`], and changing one does not change the record. Serde
/// stores a replay as that record.
///
/// The examples on this page use this game.
///
/// ```
/// use flagstone_engine::formats::Replay;
///
/// let file = "RawVF_Version: Rev6\nProgram: Sweeper\nPlayer: Ann\nCountry: NZ\n\
///             Timestamp: 1700000000\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
///             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
/// let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
/// assert!(game.won && game.seconds == 1.25);
/// assert_eq!(game.player.as_deref(), Some("Ann"));
/// assert_eq!((game.program(), game.country()), (Some("Sweeper"), Some("NZ")));
/// assert_eq!(game.date().unwrap().to_string(), "2023-11-14T22:13:20Z");
/// assert_eq!(game.figures().efficiency(), Some(1.0));
/// assert_eq!(game.record().events.len(), 4);
/// assert!(game.state().is_over());
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Record", into = "Record")]
pub struct Replay {
    /// Where its mines are.
    pub board: Board,
    /// The player's name, as the file gives it.
    pub player: Option<String>,
    /// Whether every safe cell was opened.
    pub won: bool,
    /// The time from the first reveal to the end.
    pub seconds: f64,
    /// The part of the board's 3BV that was opened.
    pub bbbv_solved: usize,
    /// Left clicks, right clicks and chords, those that changed nothing included.
    pub clicks: [u32; 3],
    record: Record,
    figures: Figures,
    marks: Marks,
    assisted: bool,
    state: State,
    /// The record's clock at the first reveal.
    began: u32,
}

/// An input that changed the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The time since the first reveal. It is 0 for a flag that was placed before that.
    pub seconds: f64,
    /// What it did. A click on a number that flags its neighbours is [`Action::Flag`].
    pub action: Action,
    /// The cell that was clicked.
    pub cell: Cell,
}

/// Where the pointer was at one moment of a [`Replay`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathPoint {
    /// The time since the first reveal. It is negative before that.
    pub seconds: f64,
    /// The place, in hundredths of a cell. It may be off the board.
    pub point: Point,
    /// Whether a button went down at this moment.
    pub is_press: bool,
}

impl Replay {
    /// Reads the games of an AVF, EVF, EVFS, MVF, RMV, RAWVF or Flagstone file: one, or more for
    /// EVFS. `name` lends its extension, and may be empty or wrong.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is damaged, holds no game, or was played by unknown rules.
    pub fn read(bytes: &[u8], name: &str) -> Result<Vec<Self>, Error> {
        Self::read_with(bytes, name, Given::default())
    }

    /// [`Self::read`], with the region and the time zone that the file most likely comes from.
    ///
    /// # Errors
    /// As for [`Self::read`].
    ///
    /// # Examples
    /// ```
    /// use flagstone_engine::{Given, Region, Replay};
    ///
    /// let file = b"Player: \xcd\xf5\nWidth: 2\nHeight: 1\nBoard:\n*0\n0 lc 2 1\n0 lr 2 1\n";
    /// let given = Given { region: Region::from_locale("zh_CN.UTF-8"), ..Given::default() };
    /// let game = Replay::read_with(file, "game.rawvf", given)?.remove(0);
    /// assert_eq!(game.player.as_deref(), Some("王"));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn read_with(bytes: &[u8], name: &str, given: Given) -> Result<Vec<Self>, Error> {
        let records = match read_bounded(bytes, name, given)? {
            Content::Replay(record) => vec![record],
            Content::Replays(records) => records,
            Content::Board(_) | Content::Position(..) => {
                return Err(Error::unreadable("it has no moves"));
            }
        };
        records.into_iter().map(|record| Ok(Self::from_record(record)?)).collect()
    }

    /// Plays a record to its end.
    ///
    /// # Errors
    /// [`FileError::NoMines`] if the game has not begun, and [`FileError::Record`] if its mines or
    /// its moves do not fit its grid.
    ///
    /// # Examples
    /// ```
    /// # use flagstone_engine::formats::Replay;
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    /// let mut record = game.into_record();
    /// record.player = Some("Bo".to_owned());
    /// assert_eq!(Replay::from_record(record)?.player.as_deref(), Some("Bo"));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn from_record(record: Record) -> Result<Self, FileError> {
        let round = Round::new(record)?;
        let board = round.record().board.clone().ok_or(FileError::NoMines)?;
        let figures = Figures::of(&round);
        let last_time = round.record().events.last().map_or(0, |event| event.0);
        Ok(Self {
            board,
            player: round.record().player.clone(),
            won: round.state() == State::Won,
            seconds: f64::from(figures.ms) / 1000.0,
            bbbv_solved: figures.bbbv_solved,
            clicks: [figures.clicks.left, figures.clicks.right, figures.clicks.double],
            figures,
            marks: round.marks(),
            assisted: round.is_assisted(),
            state: round.state(),
            began: last_time - round.duration(),
            record: round.into_record(),
        })
    }

    /// The replay of a game that was just played, as far as it has got.
    ///
    /// # Errors
    /// [`FileError::NoMines`] if the game has not begun.
    ///
    /// # Examples
    /// ```
    /// use flagstone_engine::formats::Replay;
    /// use flagstone_engine::play::{Device, GameId, Input, Origin, Record, Round};
    /// use flagstone_engine::rules::{Action, Board, Luck, Setup};
    ///
    /// let board = Board::parse("*..\n...")?;
    /// let setup = Setup::new(board.grid(), 1, Luck::Random)?;
    /// let mut record = Record::new(GameId(1), setup, Origin::FILE, 0);
    /// record.board = Some(board);
    ///
    /// let mut round = Round::new(record)?;
    /// round.submit(0, Input::Act(Device::Keyboard, Action::Reveal, 2));
    /// round.submit(500, Input::Act(Device::Keyboard, Action::Reveal, 3));
    /// let game = Replay::from_round(&round)?;
    /// assert!(game.won && game.seconds == 0.5 && game.is_board_known());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_round(round: &Round) -> Result<Self, FileError> {
        Self::from_record(round.record().clone())
    }

    /// The game as a file. [`Format::Json`] holds any game, and [`Format::Evf`] and
    /// [`Format::Rawvf`] are for other programs. A format for boards gets only the mines.
    ///
    /// EVF and RAWVF know only a mouse. A move by key or touch, or one of [`Round::open`] and its
    /// like, is written as a click in the middle of its cell. So such a file has a pointer's
    /// [path](Self::path) that nobody made, and counters of that path mean nothing.
    ///
    /// # Errors
    /// If the format cannot be written, or cannot hold this game. The error says why.
    ///
    /// # Examples
    /// ```
    /// # use flagstone_engine::formats::{Format, Replay};
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    /// let evf = game.write(Format::Evf)?;
    /// assert_eq!(Replay::read(&evf, "game.evf")?[0].figures(), game.figures());
    /// assert!(game.write(Format::Avf).is_err());
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FileError> {
        write(&Content::Replay(self.record.clone()), format)
    }

    /// The mines and the timed input that everything else comes from.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Gives up the record, without copying it.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// How it ended. An unfinished game is [`State::Playing`], or [`State::Ready`] if nothing was
    /// revealed.
    pub fn state(&self) -> State {
        self.state
    }

    /// When the first cell was revealed, if the file says.
    pub fn date(&self) -> Option<Timestamp> {
        Timestamp::from_millisecond(self.record.started?).ok()
    }

    /// The program that it was played in, if the file says.
    pub fn program(&self) -> Option<&str> {
        self.record.program.as_deref()
    }

    /// The player's country, as the file spells it.
    pub fn country(&self) -> Option<&str> {
        self.record.country.as_deref()
    }

    /// Whether a hint, probabilities or a computer player had a part in it, or its file says that
    /// it was played in a cheating mode.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Whether the player could have seen the mines before, as on a second try or with a seed.
    pub fn is_board_known(&self) -> bool {
        self.record.is_board_known()
    }

    /// Whether it was paused, or resumed from a save, as far as its file says.
    pub fn was_paused(&self) -> bool {
        self.marks.paused
    }

    /// Whether an aid such as auto-flag was on, as far as its file says.
    pub fn is_aided(&self) -> bool {
        self.marks.aided
    }

    /// Whether a mine would only have frozen the player, as under [`OnMine::Freeze`]. Only
    /// [`Format::Json`] records that, and the other formats refuse such a game only if it did hit a
    /// mine.
    pub fn freezes_on_mine(&self) -> bool {
        self.record.on_mine == OnMine::Freeze
    }

    /// Whether a ranking can compare it with ordinary random games of its grid and mine count: it
    /// had no help, aid or pause, its board was unseen, and no rule spared the player more than the
    /// first click's own cell. [`Self::caveats`] says why not.
    ///
    /// This is what the file says of itself, and anyone can edit a file. A lost game can be clean.
    pub fn is_clean(&self) -> bool {
        self.caveats().is_empty()
    }

    /// Every reason why it is not [clean](Self::is_clean), in the order of [`Caveat`]'s variants.
    ///
    /// # Examples
    /// ```
    /// use flagstone_engine::{Caveat, Luck, Replay};
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    ///
    /// assert!(game.is_clean() && game.caveats().is_empty());
    ///
    /// let lucky = file.replace("Board:", "Mode: Lucky\nBoard:");
    /// let game = Replay::read(lucky.as_bytes(), "")?.remove(0);
    /// assert_eq!(game.caveats(), [Caveat::Luck(Luck::Forgiving)]);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn caveats(&self) -> Vec<Caveat> {
        let luck = self.record.setup.luck();
        let all = [
            (Caveat::Assisted, self.is_assisted()),
            (Caveat::KnownBoard, self.is_board_known()),
            (Caveat::Paused, self.was_paused()),
            (Caveat::Aided, self.is_aided()),
            (Caveat::Luck(luck), luck != Luck::Random),
            (Caveat::Opening, self.record.first_click_rule() == Rule::Opening),
            (Caveat::ChosenBbbv, self.record.board_options.bbbv.is_some()),
            (Caveat::MinesFreeze, self.freezes_on_mine()),
        ];
        all.into_iter().filter(|&(_, applies)| applies).map(|(caveat, _)| caveat).collect()
    }

    /// The time, the 3BV and the clicks at the game's end.
    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// One of the speed players' counters at the game's end, or `None` where its formula has no
    /// value. It plays the game again, so use [`Self::counters`] for many.
    ///
    /// # Examples
    /// ```
    /// use flagstone_engine::counters::Counter;
    /// # use flagstone_engine::formats::Replay;
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    ///
    /// assert_eq!(game.counter(Counter::BbbvPerSecond), Some(1.6));
    /// assert_eq!(game.counter(Counter::Stnb), None);
    /// assert!(game.counters().contains(&(Counter::Clicks, Some(2.0))));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn counter(&self, counter: Counter) -> Option<f64> {
        let appraisal = Appraisal::of_game(&self.record, &[counter]);
        counter.of(&Counts::of(&self.record)?, &appraisal)
    }

    /// Every counter at the game's end but [`Counter::FewestClicks`], which can take seconds. They
    /// are those that `flagstone inspect --json` prints.
    pub fn counters(&self) -> Vec<(Counter, Option<f64>)> {
        let wanted: Vec<Counter> = Counter::quick().collect();
        let counts = Counts::of(&self.record).unwrap_or_default();
        let appraisal = Appraisal::of_game(&self.record, &wanted);
        wanted.into_iter().map(|counter| (counter, counter.of(&counts, &appraisal))).collect()
    }

    /// Each move, with the position just before it.
    ///
    /// # Examples
    /// ```
    /// use flagstone_engine::Action;
    /// # use flagstone_engine::formats::Replay;
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    ///
    /// let (last, before) = game.moves().last().unwrap();
    /// assert_eq!((last.seconds, last.action, last.cell), (1.25, Action::Reveal, 3));
    /// assert_eq!(before.covered().collect::<Vec<_>>(), [0, 3]);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = (Move, Position)> {
        let (mut round, events) =
            Round::rewound(self.record.clone()).expect("the record has been played before");
        let mut position = round.position().clone();
        events.into_iter().filter_map(move |event| {
            let (action, cell) = play(&mut round, event)?;
            let seconds = self.seconds_at(event.0).max(0.0);
            let before = std::mem::replace(&mut position, round.position().clone());
            Some((Move { seconds, action, cell }, before))
        })
    }

    /// The pointer's path: each place where the mouse moved, or a button went down or up. Keys and
    /// touches leave none.
    ///
    /// # Examples
    /// ```
    /// # use flagstone_engine::formats::Replay;
    /// # let file = "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n\
    /// #             0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";
    /// # let game = Replay::read(file.as_bytes(), "game.rawvf")?.remove(0);
    /// let press = game.path().filter(|at| at.is_press).last().unwrap();
    /// assert_eq!((press.seconds, press.point.cell(game.board.grid())), (1.25, Some(3)));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn path(&self) -> impl Iterator<Item = PathPoint> {
        self.record.events.iter().filter_map(|&Event(time, input)| {
            let (Input::Move(point) | Input::Press(_, point) | Input::Release(_, point)) = input
            else {
                return None;
            };
            let is_press = matches!(input, Input::Press(..));
            Some(PathPoint { seconds: self.seconds_at(time), point, is_press })
        })
    }

    /// Turns a time on the record's clock into seconds since the first reveal.
    fn seconds_at(&self, time: u32) -> f64 {
        (f64::from(time) - f64::from(self.began)) / 1000.0
    }
}

/// Plays an event. If it changed the board, returns what it did and where.
fn play(round: &mut Round, event: Event) -> Option<(Action, Cell)> {
    let intent = round.intent(event.1);
    if round.replay(event).is_empty() {
        return None;
    }
    match (intent, event.1) {
        // A right press that flags a number's neighbours is not among the round's own actions.
        (None, Input::Press(_, point)) => Some((Action::Flag, point.cell(round.setup().grid())?)),
        _ => Some((round.last_action()?, round.last_move()?)),
    }
}

impl TryFrom<Record> for Replay {
    type Error = FileError;

    fn try_from(record: Record) -> Result<Self, FileError> {
        Self::from_record(record)
    }
}

impl From<Replay> for Record {
    fn from(replay: Replay) -> Self {
        replay.record
    }
}
