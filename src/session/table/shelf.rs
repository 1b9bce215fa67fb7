//! The place for one game that was left in mid-play. It is paused, and can still be had back.

use std::cell::{Ref, RefCell};

use flagstone_engine::play::{Origin, Record, Round};

#[derive(Default)]
pub struct Shelf(RefCell<Option<Round>>);

impl Shelf {
    pub fn get(&self) -> Option<Ref<'_, Round>> {
        Ref::filter_map(self.0.borrow(), Option::as_ref).ok()
    }

    pub fn put(&self, round: Round) {
        self.0.replace(Some(round));
    }

    pub fn take(&self) -> Option<Round> {
        self.0.take()
    }

    /// Takes the game if it has the same mines as this record.
    pub fn take_twin_of(&self, record: &Record) -> Option<Round> {
        self.0.borrow_mut().take_if(|round| {
            let shelved = round.record();
            // The luck rule may have moved a retry's mines already.
            let is_retried = record.origin == Origin::RETRY && shelved.seed == record.seed;
            is_retried || shelved.board == record.board
        })
    }
}
