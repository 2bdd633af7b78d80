//! The start of a connection: nothing is served until a `hello` has settled who is speaking.

use std::sync::Arc;

use tokio::time::{Instant, timeout_at};
use wuzi_protocol::{
    ClientMessage, ErrorCode, Hello, Refusal, RoomId, ServerMessage, Site, Token, VERSION, Welcome,
};

use crate::account::{Known, Peer, Session};
use crate::db::{self, Sql};
use crate::gateway::Gateway;
use crate::gateway::limits::HELLO_TIME;
use crate::ids::{ConnectionId, PlayerId};
use crate::net::socket::{Reader, Received};
use crate::net::{Address, Closing, Frame};
use crate::{game, tournament};

/// What the request that opened the socket said about its sender.
pub(in crate::gateway) struct Credentials {
    pub(in crate::gateway) address: Address,
    /// It came from the server's own machine, and through no proxy there.
    pub(in crate::gateway) is_local: bool,
    pub(in crate::gateway) bearer: Option<Token>,
    /// Only if it came from the site's own origin.
    pub(in crate::gateway) cookie: Option<Token>,
}

/// `admitted` is set as soon as the connection counts as online, even if this is then dropped.
pub(super) async fn greet(
    gateway: &Gateway,
    reader: &mut Reader,
    credentials: Credentials,
    admitted: &mut Option<Arc<Peer>>,
) -> Result<Arc<Peer>, Closing> {
    let (online, deadline) = (&gateway.features.online, Instant::now() + HELLO_TIME);
    loop {
        let next = gateway
            .stopping
            .run_until_cancelled(timeout_at(deadline, reader.next()))
            .await;
        let Received {
            message, reference, ..
        } = next
            .ok_or(Closing::ComeBack)?
            .map_err(|_| Closing::NoHello)??;
        let outbox = reader.outbox().clone();
        let ClientMessage::Hello(hello) = message else {
            outbox.refuse(
                Refusal::new(ErrorCode::HelloFirst, "say hello first").answering(reference),
            );
            continue;
        };
        let refreshes = online.refreshes();
        let greeted =
            identify(gateway, &hello, &credentials)
                .await
                .and_then(|(session, mut welcome)| {
                    let peer = Arc::new(Peer::new(
                        ConnectionId::next(),
                        session,
                        credentials.address,
                        &hello,
                        outbox.clone(),
                    ));
                    welcome.player.bot = peer.is_bot();
                    online
                        .admit(&peer, &Frame::new(&ServerMessage::Welcome(welcome)))
                        .map(|()| peer)
                });
        match greeted {
            Ok(peer) => {
                *admitted = Some(peer.clone());
                reader.is_strict = hello.is_strict();
                online.catch_up(&peer, refreshes).await;
                gateway.features.lobby.repeat_challenges(&peer).await;
                // A stop that began meanwhile has not found this connection among the others.
                return if gateway.stopping.is_cancelled() {
                    Err(Closing::ComeBack)
                } else {
                    Ok(peer)
                };
            }
            Err(refusal) => outbox.refuse(refusal.answering(reference)),
        }
    }
}

async fn identify(
    gateway: &Gateway,
    hello: &Hello,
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
            .site(site_for(gateway, credentials))
            .build()
    };
    if hello.onlooker == Some(true) {
        gateway.limits.check_newcomer(gateway.socket_tasks.len())?;
        let session = gateway.features.accounts.onlooker()?;
        let welcome = welcome(&session, None, Vec::new());
        return Ok((session, welcome));
    }
    // The cookie's token is never sent back, or a script in the page could read it.
    let shown = hello.token.clone().or_else(|| credentials.bearer.clone());
    let Some(token) = shown.clone().or_else(|| credentials.cookie.clone()) else {
        gateway.limits.check_newcomer(gateway.socket_tasks.len())?;
        let (session, token) = gateway
            .features
            .accounts
            .new_guest(credentials.address)
            .await?;
        let welcome = welcome(&session, Some(token), Vec::new());
        return Ok((session, welcome));
    };
    let session = gateway.features.accounts.authenticate(token).await?;
    let player = session.identity.id;
    if let Some(accepts) = hello.accepts.filter(|_| session.for_bot) {
        gateway
            .features
            .accounts
            .set_accepts(player, accepts)
            .await?;
    }
    let known = Known::named_in(hello);
    let rooms = gateway
        .db
        .read(move |sql| rooms_to_resume(sql, player, known))
        .await?;
    if rooms.is_empty() {
        gateway.limits.check_newcomer(gateway.socket_tasks.len())?;
    }
    let welcome = welcome(&session, shown, rooms);
    Ok((session, welcome))
}

fn rooms_to_resume(sql: &mut dyn Sql, player: PlayerId, known: Known) -> db::Result<Vec<RoomId>> {
    let mut rooms = game::unfinished_of(sql, player)?;
    if !rooms.is_empty() && !known.includes_all() {
        let unknown = tournament::boards_unknown_to(sql, player, known)?;
        rooms.retain(|room| !unknown.contains(room));
    }
    Ok(rooms)
}

/// A link that someone on the server's own machine copies from their address bar would lead a
/// friend's phone to itself, so they are told a better origin.
fn site_for(gateway: &Gateway, credentials: &Credentials) -> Site {
    let mut site = gateway.site.clone();
    if credentials.is_local {
        site.share_origin = gateway.trust.origins.shared().map(str::to_owned);
    }
    site
}
