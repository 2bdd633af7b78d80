//! The thread that reads commands while the engine thinks, and ends a search when told to.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use super::request::Request;
use super::wire;
use crate::Stop;

/// Commands that may wait for their turn. Beyond that, reading waits too.
const BACKLOG: usize = 1_024;

/// The commands of `input`, each with the signal that ends its search.
pub(super) fn spawn(
    input: impl Read + Send + 'static,
) -> io::Result<Receiver<io::Result<(Request, Stop)>>> {
    let (sender, receiver) = sync_channel(BACKLOG);
    let mut listener = Listener {
        input: BufReader::new(input),
        stop: Stop::new(),
        has_waited: false,
    };
    thread::Builder::new().spawn(move || {
        while let Some(next) = listener.next().transpose() {
            let is_last = !next
                .as_ref()
                .is_ok_and(|(request, _)| request.command != "END");
            if sender.send(next).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

struct Listener<R> {
    input: BufReader<R>,
    /// Shared by all the commands since the last interruption.
    stop: Stop,
    /// Whether the input has run dry since the last command that was no `INFO`.
    has_waited: bool,
}

impl<R: Read> Listener<R> {
    fn next(&mut self) -> io::Result<Option<(Request, Stop)>> {
        self.has_waited |= self.input.buffer().is_empty();
        let Some(request) = Request::read(&mut self.input)? else {
            return Ok(None);
        };
        // A script sends its questions and its END together, and wants them answered in full.
        let interrupts = match request.command.as_str() {
            "YXSTOP" => true,
            "END" => self.has_waited,
            "INFO" => self.has_waited && wire::split(&request.argument) == ("TIMEOUT_TURN", "0"),
            _ => false,
        };
        if interrupts {
            std::mem::take(&mut self.stop).stop();
        }
        self.has_waited &= matches!(request.command.as_str(), "INFO" | "");
        Ok(Some((request, self.stop.clone())))
    }
}
