//! One WebSocket, from its `hello` to its close.

mod dispatch;
mod fan_out;
mod greeting;
mod listening;
mod online;
mod outbox;
mod peer;
mod socket;
mod wire;

use std::sync::Arc;

use tokio::net::TcpStream;
use tracing::Instrument;

pub(crate) use self::fan_out::fan_out;
pub(crate) use self::greeting::Credentials;
pub(crate) use self::online::Online;
pub(crate) use self::outbox::{Closing, Frame};
pub(crate) use self::peer::{Peer, PeerId};
use crate::app::App;
use crate::host::Input;

/// Serves a socket that has just been upgraded. `early` is what was read beyond the request.
pub(crate) async fn serve(
    app: Arc<App>,
    stream: TcpStream,
    early: Vec<u8>,
    credentials: Credentials,
) {
    let id = PeerId::next();
    let serving = async move {
        let (mut reader, writer) =
            Box::pin(socket::open(&app, credentials.address, stream, early)).await;
        let outbox = reader.outbox().clone();
        let mut peer = None;
        let converse = async {
            // Boxed, as an idle connection should not carry the memory of its greeting.
            let greeted =
                peer.insert(Box::pin(greeting::greet(&app, &mut reader, id, credentials)).await?);
            listening::listen(&app, greeted, &mut reader).await
        };
        let closing = tokio::select! {
            biased;
            closing = writer.run() => closing,
            Err(closing) = converse => closing,
            closing = outbox.closed() => closing,
            () = app.stopping.cancelled() => Closing::ComeBack,
        };
        tracing::debug!(?closing, "closed");
        if let Some(peer) = peer {
            Box::pin(depart(&app, &peer)).await;
        }
        Box::pin(writer.close(closing)).await;
    };
    // Only for debugging, since a span costs half a kilobyte and some time at every poll.
    serving
        .instrument(tracing::debug_span!("connection", %id, player = tracing::field::Empty))
        .await;
}

async fn depart(app: &App, peer: &Peer) {
    app.lobby.feed.remove(peer.id);
    app.departures.note(peer);
    app.online.remove(peer);
    for room in peer.leave_all() {
        app.rooms.notify(&room, Input::Leave(peer.id)).await;
    }
}
