//! What can go wrong for a client.

use tokio_tungstenite::tungstenite;
use wuzi_protocol::Refusal;

/// Why a connection could not be made, or has ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server answered the request for a socket, or `hello`, with an error.
    #[error("the server refused: {0}")]
    Refused(Box<Refusal>),
    /// The server closed the connection. Code 1012 asks the client to come back.
    #[error("the server closed the connection ({code}) {reason}")]
    #[non_exhaustive]
    Closed {
        /// The WebSocket close code.
        code: u16,
        /// The server's words.
        reason: String,
    },
    /// The server did not open a socket, or answer `hello` or a ping, in time.
    #[error("the server does not answer")]
    Silent,
    /// The network failed, or the other end is no Wuzi server.
    #[error("the connection failed: {0}")]
    Transport(Box<dyn std::error::Error + Send + Sync>),
}

// Not `From`, which would make these libraries part of this crate's interface.
impl Error {
    pub(crate) fn network(error: tungstenite::Error) -> Self {
        if let tungstenite::Error::Http(answer) = &error
            && let Some(Ok(refusal)) = answer.body().as_deref().map(serde_json::from_slice)
        {
            return Self::Refused(refusal);
        }
        Self::Transport(error.into())
    }

    pub(crate) fn json(error: serde_json::Error) -> Self {
        Self::Transport(error.into())
    }
}
