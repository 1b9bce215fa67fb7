//! A value that is worked out while the loop goes on. Replacing it discards a stale result.

use std::cell::OnceCell;
use std::rc::Rc;

use gtk::glib;

use crate::live::lane::Lane;

pub struct Later<T> {
    value: Option<Rc<OnceCell<T>>>,
    lane: Lane,
}

impl<T> Default for Later<T> {
    fn default() -> Self {
        Self { value: None, lane: Lane::default() }
    }
}

impl<T: 'static> Later<T> {
    /// Works the value out on a thread.
    pub fn compute(&mut self, work: impl FnOnce() -> T + Send + 'static)
    where
        T: Send,
    {
        let slot = self.value.insert(Rc::default()).clone();
        self.lane.run(|_| work(), move |value| drop(slot.set(value)));
    }

    pub fn wait_for(&mut self, future: impl Future<Output = T> + 'static) {
        let slot = self.value.insert(Rc::default()).clone();
        glib::spawn_future_local(async move { drop(slot.set(future.await)) });
    }

    pub fn clear(&mut self) {
        self.lane.cancel();
        self.value = None;
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()?.get()
    }

    pub fn take(&mut self) -> Option<T> {
        Rc::into_inner(self.value.take_if(|slot| slot.get().is_some())?)?.into_inner()
    }

    pub fn is_pending(&self) -> bool {
        self.value.as_ref().is_some_and(|slot| slot.get().is_none())
    }
}
