//! The signals that stop the server, or a backup.

use std::{io, thread};

use tokio_util::sync::CancellationToken;

/// A token that SIGTERM, Ctrl-C or the closing of its window cancels. It has a thread of its own,
/// and so outlives the server's runtimes.
pub(super) fn watch() -> io::Result<CancellationToken> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    let signalled = {
        let _inside = runtime.enter();
        stop_signal()?
    };
    let stop = CancellationToken::new();
    let cancel_on_drop = stop.clone().drop_guard();
    thread::Builder::new()
        .name("signals".to_owned())
        .spawn(move || {
            runtime.block_on(signalled);
            drop(cancel_on_drop);
        })?;
    Ok(stop)
}

/// Listens from the call on, so that no signal is missed while the server starts.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Handled, a write past `ulimit -f` fails like one on a full disk. Unhandled, it kills.
    drop(signal(SignalKind::from_raw(
        rustix::process::Signal::XFSZ.as_raw(),
    ))?);
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    // Its window was closed. Under `nohup` it has no terminal, and the signal stays ignored.
    let mut hangup = signal(if io::IsTerminal::is_terminal(&io::stderr()) {
        SignalKind::hangup()
    } else {
        SignalKind::terminate()
    })?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    // Closing its window is how most people stop it.
    let (mut interrupt, mut broken, mut closed, mut shut_down) =
        (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = broken.recv() => {}
            _ = closed.recv() => {}
            _ = shut_down.recv() => {}
        }
    })
}
