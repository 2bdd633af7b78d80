//! What supervisors and monitors ask.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::time::timeout;
use wuzi_protocol::ErrorCode;

use super::error::{HttpError, HttpResult};
use crate::app::App;
use crate::store::seeks;

const COUNT_TIME: Duration = Duration::from_secs(1);

pub(super) fn probes() -> Router<Arc<App>> {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readiness))
}

pub(super) fn metrics() -> Router<Arc<App>> {
    Router::new().route("/metrics", get(scrape))
}

async fn readiness(State(app): State<Arc<App>>) -> HttpResult<&'static str> {
    let unavailable = |why: String| HttpError::new(ErrorCode::Unavailable, why);
    if app.stopping.is_cancelled() {
        return Err(unavailable("the server is stopping".to_owned()));
    }
    let ready = app.store.ensure_ready().await;
    ready
        .map(|()| "ok\n")
        .map_err(|error| unavailable(error.to_string()))
}

async fn scrape(State(app): State<Arc<App>>) -> HttpResult<impl IntoResponse> {
    // The other figures matter most just when the database cannot be read.
    let seeks = timeout(COUNT_TIME, app.store.read(seeks::count)).await;
    let seeks = seeks.ok().and_then(Result::ok).unwrap_or_default();
    let page = crate::metrics::render(&app, seeks as usize)
        .map_err(|error| HttpError::new(ErrorCode::Unavailable, error.to_string()))?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        page,
    ))
}
