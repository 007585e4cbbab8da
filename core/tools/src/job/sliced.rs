//! Runs long work a slice at a time, so that the caller can show progress or stop it.
//!
//! The work is a plain `async fn` that awaits only its [`Pace`]. There is no executor:
//! [`Sliced::resume`] polls it once, which runs it up to its next pause.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use ulpwise_eval::SLICE;

/// Lets the work pause, and counts the steps that it has taken.
#[derive(Clone, Debug, Default)]
pub struct Pace(Rc<Cell<u64>>);

impl Pace {
    /// How many steps have been counted.
    pub fn steps(&self) -> u64 {
        self.0.get()
    }

    /// Counts some steps, and pauses if they complete a slice.
    pub async fn spend(&self, steps: u64) {
        let total = self.0.get().saturating_add(steps);
        if self.0.replace(total) / SLICE != total / SLICE {
            self.pause(0).await;
        }
    }

    /// Counts some steps, and always pauses.
    pub async fn pause(&self, steps: u64) {
        self.0.set(self.0.get().saturating_add(steps));
        let mut has_paused = false;
        std::future::poll_fn(|_| {
            if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}

pub struct Sliced<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    pace: Pace,
}

impl<T> Sliced<T> {
    pub fn new(work: impl AsyncFnOnce(Pace) -> T + 'static) -> Self {
        let pace = Pace::default();
        let own = pace.clone();
        Self { work: Box::pin(async move { work(own).await }), pace }
    }

    /// The same work, whose outcome goes through `convert`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Sliced<U>
    where
        T: 'static,
    {
        let Self { work, pace } = self;
        Sliced { work: Box::pin(async move { convert(work.await) }), pace }
    }

    /// Runs one slice, and gives the outcome if it was the last.
    pub fn resume(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => None,
        }
    }

    #[cfg(test)]
    pub fn finish(mut self) -> T {
        loop {
            if let Some(outcome) = self.resume() {
                return outcome;
            }
        }
    }

    pub fn steps(&self) -> u64 {
        self.pace.steps()
    }
}
