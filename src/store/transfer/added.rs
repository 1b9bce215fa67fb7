//! What an import has brought.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// Games that were new.
    pub games: usize,
    /// Games that were there already, and now count as the player's.
    pub claimed: usize,
    /// Replays whose games were there already, with nothing missing.
    pub known: usize,
    /// Games that had lost their replays, and have them back.
    pub replays: usize,
    /// Games and scores that had lost the player's name, and have it back.
    pub names: usize,
    /// Games that are back in a high score table that was cleared.
    pub ranks: usize,
    /// Other games' scores, and high scores that came without their games.
    pub scores: usize,
    /// Answers to drills.
    pub drills: usize,
    /// What was left out of files that were otherwise read.
    pub notes: Vec<String>,
}

impl Added {
    /// Whether it brought something that the history could not have worked out for itself.
    pub fn has_new_data(&self) -> bool {
        self.games + self.replays + self.names + self.scores + self.drills > 0
    }

    pub fn has_changed_history(&self) -> bool {
        self.has_new_data() || self.claimed + self.ranks > 0
    }
}

impl std::ops::AddAssign for Added {
    fn add_assign(&mut self, more: Self) {
        self.games += more.games;
        self.claimed += more.claimed;
        self.known += more.known;
        self.replays += more.replays;
        self.names += more.names;
        self.ranks += more.ranks;
        self.scores += more.scores;
        self.drills += more.drills;
        self.notes.extend(more.notes);
    }
}
