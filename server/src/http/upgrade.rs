//! `GET /ws`: the handshake that turns a request into a WebSocket.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use wuzi_protocol::ErrorCode;

use super::caller::Caller;
use super::error::{HttpError, HttpResult};
use crate::app::App;
use crate::connection;

pub(super) async fn to_websocket(
    State(app): State<Arc<App>>,
    caller: Caller,
    mut request: Request,
) -> HttpResult<Response> {
    let response = create_response_with_body(&request, Body::empty).map_err(|error| {
        HttpError::new(
            ErrorCode::BadMessage,
            format!("this address takes a WebSocket: {error}"),
        )
    })?;
    app.limits.requests.check(&caller.address)?;
    let place = app.limits.connections.admit(caller.address)?;
    let credentials = connection::Credentials {
        address: caller.address,
        is_local: caller.is_local,
        bearer: caller.bearer,
        cookie: caller.cookie,
    };
    let upgrade = hyper::upgrade::on(&mut request);
    app.sockets.clone().spawn(async move {
        let _place = place;
        if let Some((stream, early)) = upgrade.await.ok().and_then(bare_socket) {
            connection::serve(app, stream, early, credentials).await;
        }
    });
    Ok(response)
}

/// Takes the socket out of hyper's wrapper, which would keep its 8 KiB buffer alive.
fn bare_socket(upgraded: hyper::upgrade::Upgraded) -> Option<(TcpStream, Vec<u8>)> {
    let parts = upgraded.downcast::<TokioIo<TcpStream>>().ok()?;
    Some((parts.io.into_inner(), parts.read_buf.to_vec()))
}
