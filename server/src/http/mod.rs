//! The routes. `docs/protocol.md` describes them.

mod account;
mod caller;
mod conduct;
mod download;
mod error;
mod guest;
mod listener;
mod origin;
mod page;
mod players;
mod rooms;
mod status;
mod study;
mod upgrade;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use wuzi_protocol::ErrorCode;

use self::caller::Caller;
pub(crate) use self::caller::Trust;
use self::error::{HttpError, HttpResult};
pub(crate) use self::listener::{Admission, listen};
pub(crate) use self::origin::{Origins, network_origin};
use crate::app::App;

/// The page may load nothing, and send nothing, but from and to this site.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; \
     base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// The site. `/metrics` is part of it unless it has an address of its own.
pub(crate) fn site(app: &Arc<App>, with_metrics: bool) -> Router {
    let background = || middleware::from_fn_with_state(app.clone(), in_background);
    let api = Router::new()
        .route("/api/guest", post(guest::welcome))
        .route("/api/rooms/{id}", get(rooms::view))
        .route("/api/rooms/{id}/record", get(rooms::record))
        .route("/api/rooms/{id}/qr.svg", get(rooms::qr_code))
        .route("/api/records", post(study::import))
        .route("/api/position", post(study::position))
        .merge(account::routes())
        .merge(conduct::routes())
        .merge(download::routes())
        .merge(
            players::routes()
                .route("/api/variants", get(study::variants))
                .route_layer(background()),
        )
        .route_layer(middleware::from_fn_with_state(app.clone(), guard_api));
    let mut files = status::probes();
    if with_metrics {
        files = files.merge(status::metrics().route_layer(background()));
    }
    let files = files
        .fallback(page::serve)
        .layer(middleware::from_fn_with_state(app.clone(), pace_files));
    finish(
        app,
        api.route("/ws", get(upgrade::to_websocket)).merge(files),
    )
}

/// What an operator's private address serves.
pub(crate) fn private(app: &Arc<App>) -> Router {
    finish(
        app,
        status::probes()
            .merge(status::metrics())
            .fallback(error::not_found),
    )
}

fn finish(app: &Arc<App>, routes: Router<Arc<App>>) -> Router {
    routes
        .method_not_allowed_fallback(error::wrong_method)
        .layer(middleware::map_response_with_state(
            app.clone(),
            complete_response,
        ))
        .with_state(app.clone())
}

async fn guard_api(
    State(app): State<Arc<App>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> HttpResult<Response> {
    app.limits.requests.check(&caller.address)?;
    let _place = app.limits.open_requests.admit(caller.address)?;
    if caller.is_foreign && !request.method().is_safe() {
        return Err(HttpError::new(
            ErrorCode::NotAllowed,
            "pages of other sites may not do that",
        ));
    }
    Ok(next.run(request).await)
}

/// A refusal would break a page that is half loaded, so a flood is only slowed down.
async fn pace_files(
    State(app): State<Arc<App>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Response {
    app.limits.files.keep(caller.address).await;
    next.run(request).await
}

/// For routes that take no body and load no room.
async fn in_background(
    State(app): State<Arc<App>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> HttpResult<Response> {
    Ok(app
        .background
        .run(caller.address, next.run(request))
        .await?)
}

async fn complete_response(State(app): State<Arc<App>>, mut response: Response) -> Response {
    if let Some(&code) = response.extensions().get::<ErrorCode>() {
        app.metrics.count_refusal(code);
    }
    let media_type = response
        .headers()
        .get(header::CONTENT_TYPE)
        .map_or(&[][..], HeaderValue::as_bytes);
    let is_document = media_type.starts_with(b"text/html") || media_type.starts_with(b"image/svg");
    let headers = response.headers_mut();
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-store"));
    if is_document {
        let nodes: String = app
            .cluster
            .socket_origins()
            .iter()
            .map(|origin| format!(" {origin}"))
            .collect();
        let policy = HeaderValue::try_from(format!(
            "{CONTENT_SECURITY_POLICY}; connect-src 'self'{nodes}"
        ));
        headers.insert(
            header::CONTENT_SECURITY_POLICY,
            policy.unwrap_or(HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
        );
        // The address of an unlisted room is its key.
        headers.insert(
            header::REFERRER_POLICY,
            HeaderValue::from_static("same-origin"),
        );
    }
    response
}
