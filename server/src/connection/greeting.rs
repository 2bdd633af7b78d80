//! The start of a connection: nothing is served until a `hello` has settled who is speaking.

use std::sync::Arc;

use tokio::time::{Instant, timeout_at};
use wuzi_protocol::{
    ClientMessage, ErrorCode, Hello, Refusal, ServerMessage, Token, VERSION, Welcome,
};

use super::socket::Reader;
use super::{Closing, Frame, Peer, PeerId};
use crate::app::App;
use crate::limits::{Address, HELLO_TIME};
use crate::player::session;
use crate::store::rooms;
use crate::store::sessions::Session;

/// What the request that opened the socket said about its sender.
pub(crate) struct Credentials {
    pub(crate) address: Address,
    /// It came from the server's own machine, and through no proxy there.
    pub(crate) is_local: bool,
    pub(crate) bearer: Option<Token>,
    /// Only if it came from the site's own origin.
    pub(crate) cookie: Option<Token>,
}

pub(super) async fn greet(
    app: &App,
    reader: &mut Reader,
    id: PeerId,
    credentials: Credentials,
) -> Result<Arc<Peer>, Closing> {
    let deadline = Instant::now() + HELLO_TIME;
    loop {
        let (message, _) = timeout_at(deadline, reader.next())
            .await
            .map_err(|_| Closing::NoHello)??;
        let ClientMessage::Hello(hello) = message else {
            reader
                .outbox()
                .refuse(Refusal::new(ErrorCode::HelloFirst, "say hello first"));
            continue;
        };
        let says_bot = hello.bot == Some(true);
        let admitted = admit(app, hello, &credentials).await;
        let greeted = admitted.and_then(|(session, mut welcome)| {
            let outbox = reader.outbox().clone();
            let peer = Arc::new(Peer::new(
                id,
                session,
                credentials.address,
                says_bot,
                outbox,
            ));
            welcome.player.bot = peer.is_bot();
            let welcome = Frame::new(&ServerMessage::Welcome(welcome));
            app.online
                .admit(&peer, &welcome, &app.limits)
                .map(|()| peer)
        });
        match greeted {
            Ok(peer) => {
                tracing::Span::current().record("player", tracing::field::display(peer.player));
                return Ok(peer);
            }
            Err(refusal) => reader.outbox().refuse(refusal),
        }
    }
}

async fn admit(
    app: &App,
    hello: Hello,
    credentials: &Credentials,
) -> Result<(Session, Welcome), Refusal> {
    if hello.protocol != VERSION {
        return Err(Refusal::new(
            ErrorCode::UnsupportedProtocol,
            format!("this server speaks protocol {VERSION}"),
        ));
    }
    let welcome = |session: &Session, token, rooms| {
        let welcome = Welcome::builder()
            .protocol(VERSION)
            .player(session.identity.view());
        welcome
            .maybe_token(token)
            .rooms(rooms)
            .site(app.site_for(credentials.is_local))
            .build()
    };
    // The cookie's token is never sent back, or a script in the page could read it.
    let shown = hello.token.or_else(|| credentials.bearer.clone());
    let Some(token) = shown.clone().or_else(|| credentials.cookie.clone()) else {
        app.limits.check_newcomer(app.sockets.len())?;
        let (session, token) = session::new_guest(app, credentials.address).await?;
        let welcome = welcome(&session, Some(token), Vec::new());
        return Ok((session, welcome));
    };
    let session = session::authenticate(app, token).await?;
    let player = session.identity.id;
    let rooms = app
        .store
        .read(move |sql| rooms::of_player(sql, player))
        .await?;
    if rooms.is_empty() {
        app.limits.check_newcomer(app.sockets.len())?;
    }
    let welcome = welcome(&session, shown, rooms);
    Ok((session, welcome))
}
