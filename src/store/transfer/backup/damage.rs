//! What a damaged database has lost, and how that is told.

use crate::i18n::{gettext, ngettext_f};

#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub recovered: usize,
    /// Games of which only the id is left, in an index.
    pub lost_games: usize,
    /// Games of which only the replay was left.
    pub lost_names: usize,
    pub lost_replays: usize,
    pub lost_scores: usize,
    pub lost_answers: usize,
    /// The file ends early, so it may have lost more than anything left can tell.
    pub is_cut_short: bool,
    /// Its write-ahead log cannot be read in full, and may have held the latest games.
    pub has_damaged_log: bool,
}

impl Damage {
    pub fn has_lost_games(self) -> bool {
        self.lost_games > 0 || self.is_cut_short || self.has_damaged_log || self.recovered == 0
    }

    /// The parts of a sentence for the player.
    pub fn report(self) -> Vec<String> {
        let mut parts = vec![ngettext_f(
            "it is damaged; {n} game was recovered from it",
            "it is damaged; {n} games were recovered from it",
            self.recovered,
            &[],
        )];
        if let n @ 1.. = self.lost_games {
            parts.push(ngettext_f("{n} game was lost", "{n} games were lost", n, &[]));
        }
        if self.is_cut_short {
            parts.push(gettext(
                "its end is missing, with any games, scores or drills that were there",
            ));
        }
        if self.has_damaged_log {
            parts.push(gettext("the -wal file beside it is damaged, and may have held more games"));
        }
        if let n @ 1.. = self.lost_names {
            parts.push(ngettext_f(
                "{n} game has lost the player’s name",
                "{n} games have lost the player’s name",
                n,
                &[],
            ));
        }
        if let n @ 1.. = self.lost_replays {
            parts.push(ngettext_f(
                "{n} game has lost its replay",
                "{n} games have lost their replays",
                n,
                &[],
            ));
        }
        if let n @ 1.. = self.lost_scores {
            parts.push(ngettext_f(
                "{n} imported score was lost",
                "{n} imported scores were lost",
                n,
                &[],
            ));
        }
        if let n @ 1.. = self.lost_answers {
            parts.push(ngettext_f(
                "{n} answer to a drill was lost",
                "{n} answers to drills were lost",
                n,
                &[],
            ));
        }
        parts
    }
}
