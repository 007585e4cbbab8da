//! Handles Ctrl-C, and the signals that the system sends when a resource limit is reached.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};
use ulpwise_core::api::Kind;

use crate::embed;

/// Makes a resource limit end the command with an ordinary exit status, and not with a core dump.
pub fn catch_limits() {
    // Once the signal is caught, a write past the limit on file sizes fails as on a full disk.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
    // Rust aborts when memory or stack runs out, and that becomes the exit status for a limit. A
    // panic aborts too, but is a bug, so the panic hook turns this handler off.
    let is_limit = Arc::new(AtomicBool::new(true));
    let status = Kind::Limit.exit_status().into();
    let _ = flag::register_conditional_shutdown(consts::SIGABRT, status, is_limit.clone());
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        is_limit.store(false, SeqCst);
        report(panic);
    }));
}

struct Interrupts {
    end_at_once: Arc<AtomicBool>,
    /// The number of the signal that has come, or zero.
    pending: Arc<AtomicUsize>,
}

static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(|| {
    let (end_at_once, pending) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
    for signal in [consts::SIGINT, consts::SIGTERM] {
        // A signal that cannot be caught still ends the process.
        let _ = flag::register_conditional_default(signal, end_at_once.clone())
            .and_then(|_| flag::register_usize(signal, pending.clone(), signal as usize));
    }
    Interrupts { end_at_once, pending }
});

/// From now on, an interrupt only makes [`is_interrupted`] true. Returns `false` if interrupts were
/// already held, as they are by a host that embeds the command: the process's signals are its own.
pub fn hold_interrupts() -> bool {
    !embed::is_active() && INTERRUPTS.end_at_once.swap(false, SeqCst)
}

pub fn is_interrupted() -> bool {
    if embed::is_active() { embed::is_stopped() } else { INTERRUPTS.pending.load(SeqCst) != 0 }
}

/// Lets an interrupt take effect only after `work`, so that it leaves no temporary file behind.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let is_outermost = hold_interrupts();
    let result = work();
    if is_outermost {
        INTERRUPTS.end_at_once.store(true, SeqCst);
        if is_interrupted() {
            let _ = low_level::emulate_default_handler(INTERRUPTS.pending.load(SeqCst) as i32);
        }
    }
    result
}
