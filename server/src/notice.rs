//! How a lower layer tells the layers above it that something has happened, without knowing them.

use std::sync::Arc;

use parking_lot::RwLock;

type Listener<T> = Box<dyn Fn(&T) + Send + Sync>;

/// One kind of event. A crash loses those that are under way, so nothing durable may rest on one.
pub(crate) struct Notice<T: ?Sized>(RwLock<Vec<Listener<T>>>);

impl<T: ?Sized> Default for Notice<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: ?Sized> Notice<T> {
    /// `hear` runs in the task that announces, so it must not wait. The reference to `subscriber`
    /// is weak, since the subscriber usually owns the announcer.
    pub(crate) fn subscribe<S: Send + Sync + 'static>(
        &self,
        subscriber: &Arc<S>,
        hear: impl Fn(&Arc<S>, &T) + Send + Sync + 'static,
    ) {
        let subscriber = Arc::downgrade(subscriber);
        self.0.write().push(Box::new(move |event| {
            if let Some(subscriber) = subscriber.upgrade() {
                hear(&subscriber, event);
            }
        }));
    }

    pub(crate) fn announce(&self, event: &T) {
        self.0.read().iter().for_each(|listener| listener(event));
    }
}
