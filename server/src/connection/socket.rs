//! The two halves of a WebSocket: frames in, with their limits, and frames out, with pings.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::SinkExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use wuzi_protocol::{ClientMessage, ErrorCode, Refusal};

use super::outbox::{Closing, Outbox};
use super::wire::Socket;
use crate::app::App;
use crate::limits::{Address, FRAME_BYTES, OUTBOX_BYTES, OwnRate};

/// A move is under 100 bytes. tungstenite's default, 128 KiB, would be most of a player's memory.
const READ_BUFFER: usize = 512;
const WRITE_BATCH: usize = 4 * 1024;
const PING_INTERVAL: Duration = Duration::from_secs(10);
/// A client that has sent nothing for this long, not even a pong, is gone.
const SILENCE: Duration = Duration::from_secs(25);
/// How long a client that floods goes unread after each refusal.
const FLOOD_PAUSE: Duration = Duration::from_millis(5);
const FAREWELL: Duration = Duration::from_secs(2);

pub(super) async fn open(
    app: &Arc<App>,
    address: Address,
    stream: TcpStream,
    early: Vec<u8>,
) -> (Reader, Writer) {
    // A frame's length is checked against these as soon as its header is read.
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BATCH)
        .max_write_buffer_size(2 * OUTBOX_BYTES)
        .max_frame_size(Some(FRAME_BYTES))
        .max_message_size(Some(FRAME_BYTES));
    let socket = Socket::from_partially_read(stream, early, Role::Server, Some(config)).await;
    let outbox = Arc::new(Outbox::new(socket, app.metrics.clone()));
    let reader = Reader {
        outbox: outbox.clone(),
        rate: app.limits.messages(),
        app: app.clone(),
        address,
    };
    (reader, Writer { outbox })
}

pub(super) struct Reader {
    outbox: Arc<Outbox>,
    rate: OwnRate,
    app: Arc<App>,
    address: Address,
}

impl Reader {
    pub(super) fn outbox(&self) -> &Arc<Outbox> {
        &self.outbox
    }

    /// The next well-formed message, and when it arrived. Others are refused here.
    pub(super) async fn next(&mut self) -> Result<(ClientMessage, Instant), Closing> {
        loop {
            // Before the read, so that a caller who stops waiting loses no message.
            self.app.limits.frames.keep(self.address).await;
            let frame = match self.outbox.read().await {
                Some(Ok(Message::Close(_))) | None => return Err(Closing::Gone),
                Some(Ok(frame)) => frame,
                Some(Err(Error::Capacity(_))) => return Err(Closing::TooLarge),
                Some(Err(_)) => return Err(Closing::Gone),
            };
            let arrived = Instant::now();
            self.outbox.heard(arrived, frame.is_pong());
            if let Err(refusal) = self.rate.check() {
                self.outbox.refuse(refusal);
                Box::pin(sleep(FLOOD_PAUSE)).await;
                continue;
            }
            let message = match frame {
                Message::Text(text) => text.parse(),
                Message::Binary(_) => Err(Refusal::new(
                    ErrorCode::BadMessage,
                    "messages are text frames",
                )),
                _ => continue,
            };
            match message {
                Ok(message) => return Ok((message, arrived)),
                Err(refusal) => self.outbox.refuse(refusal),
            }
        }
    }
}

pub(super) struct Writer {
    outbox: Arc<Outbox>,
}

impl Writer {
    /// Writes until the client is gone.
    pub(super) async fn run(&self) -> Closing {
        let mut pings = interval(PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = pings.tick() => {
                    if self.outbox.ping(Instant::now()) > SILENCE {
                        return Closing::Silent;
                    }
                    self.outbox.queue(Message::Ping(Bytes::new()));
                }
                () = self.outbox.has_unwritten() => {}
            }
            // The timer starts only if the socket is full.
            match timeout(SILENCE, self.outbox.write()).await {
                Ok(Ok(())) => {}
                Ok(Err(_)) => return Closing::Gone,
                Err(_) => return Closing::TooSlow,
            }
        }
    }

    /// Sends what is still queued and then the reason, to a client that takes them promptly.
    pub(super) async fn close(self, closing: Closing) {
        let farewell = async {
            if closing != Closing::TooSlow {
                // If this fails there may still be a close frame to answer.
                let _ = self.outbox.write().await;
            }
            let mut socket = self.outbox.take_socket()?;
            // If the client closed first this fails, and the flush sends the answer to it.
            let _ = socket.close(Some(closing.frame())).await;
            socket.flush().await.ok()?;
            // Closing a socket with unread bytes resets it, which can discard the reason.
            let stream = socket.get_mut();
            stream.shutdown().await.ok()?;
            while stream.read(&mut [0; 1024]).await.ok()? > 0 {}
            Some(())
        };
        let _ = timeout(FAREWELL, farewell).await;
    }
}

/// Rooms may hold the outbox for longer, and must not keep the socket open.
impl Drop for Writer {
    fn drop(&mut self) {
        self.outbox.take_socket();
    }
}
