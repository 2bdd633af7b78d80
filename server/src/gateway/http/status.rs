//! What supervisors and monitors ask.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use wuzi_protocol::ErrorCode;

use super::error::{HttpError, HttpResult};
use crate::gateway::{Features, Gateway};

pub(super) fn probes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readiness))
}

pub(super) fn metrics() -> Router<Arc<Gateway>> {
    Router::new().route("/metrics", get(scrape))
}

async fn readiness(State(gateway): State<Arc<Gateway>>) -> HttpResult<&'static str> {
    let unavailable = |why: String| HttpError::new(ErrorCode::Unavailable, why);
    if gateway.stopping.is_cancelled() {
        return Err(unavailable("the server is stopping".to_owned()));
    }
    let ready = gateway.db.ensure_ready().await;
    ready
        .map(|()| "ok\n")
        .map_err(|error| unavailable(error.to_string()))
}

async fn scrape(State(gateway): State<Arc<Gateway>>) -> HttpResult<impl IntoResponse> {
    // Counts of things that exist are read from their owners now, so that they cannot drift.
    let Features {
        online,
        games,
        lobby,
        ..
    } = &gateway.features;
    let gauges = [
        (
            "sockets",
            "Open sockets, of HTTP too",
            gateway.socket_tasks.len(),
        ),
        (
            "connections",
            "WebSockets that have said hello",
            online.connections(),
        ),
        (
            "players_online",
            "Players with a connection",
            online.players(),
        ),
        ("rooms", "Rooms in memory", games.in_memory()),
        ("seeks", "Open seeks, on the whole site", lobby.open_seeks()),
        (
            "ai_games",
            "Games in memory against the AI",
            games.ai().games(),
        ),
        (
            "ai_queue",
            "Positions that wait for an AI thread",
            games.ai().queued(),
        ),
        (
            "store_up",
            "1 while the database stores changes",
            gateway.db.is_healthy().into(),
        ),
    ];
    let page = gateway
        .metrics
        .render(&gauges)
        .map_err(|error| HttpError::new(ErrorCode::Unavailable, error.to_string()))?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        page,
    ))
}
