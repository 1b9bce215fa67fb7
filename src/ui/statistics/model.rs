//! The list of games as a model, which makes an object only for a row that is asked for.

use std::cell::RefCell;
use std::sync::Arc;

use gtk::{gio, glib, prelude::*, subclass::prelude::*};

use crate::store::Entry;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Games {
        pub entries: RefCell<Arc<Vec<Entry>>>,
        /// For each row, its index in `entries`.
        pub indices: RefCell<Vec<usize>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Games {
        const NAME: &'static str = "FlagstoneGames";
        type Type = super::Games;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for Games {}

    impl ListModelImpl for Games {
        fn item_type(&self) -> glib::Type {
            glib::BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.indices.borrow().len() as u32
        }

        fn item(&self, row: u32) -> Option<glib::Object> {
            self.obj().entry(row).map(|entry| glib::BoxedAnyObject::new(entry).upcast())
        }
    }
}

glib::wrapper! {
    pub struct Games(ObjectSubclass<imp::Games>) @implements gio::ListModel;
}

impl Default for Games {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Games {
    pub fn entry(&self, row: u32) -> Option<Entry> {
        let index = *self.imp().indices.borrow().get(row as usize)?;
        Some(self.imp().entries.borrow()[index].clone())
    }

    /// Rows that are the same at either end stay, with their selection and their place on screen.
    pub fn show(&self, entries: Arc<Vec<Entry>>, indices: Vec<usize>) {
        let imp = self.imp();
        let old_entries = imp.entries.replace(entries.clone());
        let old = imp.indices.take();
        let same = |&(&was, &is): &(&usize, &usize)| old_entries[was] == entries[is];
        let head = old.iter().zip(&indices).take_while(same).count();
        let ends = old[head..].iter().rev().zip(indices[head..].iter().rev());
        let tail = ends.take_while(same).count();
        // Rows are removed first and added afterwards. Given both at once, GTK looks through every
        // new row for the old ones.
        imp.indices.replace([&indices[..head], &indices[indices.len() - tail..]].concat());
        self.items_changed(head as u32, (old.len() - head - tail) as u32, 0);
        let added = indices.len() - head - tail;
        imp.indices.replace(indices);
        self.items_changed(head as u32, 0, added as u32);
    }
}
