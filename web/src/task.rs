//! Work that goes on beside the page, until it is no longer wanted.

pub use futures_util::future::AbortHandle;
use futures_util::future::abortable;

/// Starts `work` in the background. After the handle aborts it, it never resumes.
pub fn spawn(work: impl Future<Output = ()> + 'static) -> AbortHandle {
    let (work, handle) = abortable(work);
    yew::platform::spawn_local(async { work.await.unwrap_or_default() });
    handle
}
