//! The Gomocup protocol, in which tournament managers and analysis boards talk to engines, with
//! the commands that Yixin-Board adds to it.
//!
//! ```
//! let mut replies = Vec::new();
//! wuzi_engine::gomocup::serve("START 15\nBEGIN\nEND\n".as_bytes(), &mut replies)?;
//! assert_eq!(replies, b"OK\n7,7\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod brain;
mod listener;
mod openings;
mod progress;
mod refusal;
mod request;
mod session;
mod settings;
mod stones;
mod wire;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use crate::Stop;
use crate::network::Network;
use refusal::Refusal;
use request::Request;

/// The lines that answer a command: none, for some.
type Reply = Result<Vec<String>, Refusal>;

/// Answers the commands of `input` on `output`, one after another, until `END` or the end of the
/// input. Nothing can cut a search short: for that, see [`serve_interruptibly`].
///
/// # Errors
/// Only if reading or writing fails. A bad command is answered with `ERROR` or `UNKNOWN`.
pub fn serve(input: impl BufRead, output: impl Write) -> io::Result<()> {
    serve_with(Network::built_in(), input, output)
}

/// As [`serve`], but a second thread goes on reading during a search, which `YXSTOP`, `END` and
/// `INFO timeout_turn 0` then end. If writing fails, that thread lives on until it next reads.
///
/// # Errors
/// As for [`serve`], or if there is no thread to be had.
pub fn serve_interruptibly(
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    session::run(Network::built_in(), listener::spawn(input)?, output)
}

pub(crate) fn serve_with(
    network: Arc<Network>,
    mut input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    let requests = std::iter::from_fn(|| Request::read(&mut input).transpose());
    let requests = requests.map(|request| Ok((request?, Stop::new())));
    session::run(network, requests, output)
}
