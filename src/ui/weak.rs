//! Callbacks that do not keep their widget alive, and do nothing once it is gone.

use gtk::glib::{self, prelude::*};

pub trait Weakly: ObjectType {
    fn weakly<F: Fn(&Self) + 'static>(&self, method: F) -> impl Fn() + use<Self, F> {
        let this = self.downgrade();
        move || this.upgrade().iter().for_each(&method)
    }

    fn weakly_with<T, F: Fn(&Self, T) + 'static>(&self, method: F) -> impl Fn(T) + use<Self, T, F> {
        let this = self.downgrade();
        move |value| this.upgrade().map_or((), |this| method(&this, value))
    }

    /// Awaits a result on the main loop, and then uses it.
    fn after<T>(
        &self,
        work: impl Future<Output = T> + 'static,
        done: impl FnOnce(&Self, T) + 'static,
    ) {
        let this = self.downgrade();
        glib::spawn_future_local(async move {
            let result = work.await;
            if let Some(this) = this.upgrade() {
                done(&this, result);
            }
        });
    }
}

impl<T: ObjectType> Weakly for T {}
