//! The web client's files, from inside the binary.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use fly_accept_encoding::{Encoding, encodings_iter};
use headers::{HeaderMapExt, IfNoneMatch};
use headers_accept::Accept;
use wuzi_web::File;

use super::error::{not_found, wrong_method};
use super::policy::Embeddable;
use crate::gateway::Gateway;

pub(super) async fn serve(
    State(gateway): State<Arc<Gateway>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let path = uri.path().trim_start_matches('/');
    let embeddable = path.starts_with("embed/").then_some(Extension(Embeddable));
    let file = match embeddable {
        Some(_) => document(&gateway, "embed.html"),
        None if is_view(path) => document(&gateway, "index.html"),
        None => wuzi_web::file(path),
    };
    let Some(file) = file else {
        // A person who mistypes an address gets the site; a program gets an error that it can read.
        let accept = headers.typed_get::<Accept>();
        let favourite = accept
            .as_ref()
            .and_then(|accept| accept.media_types().next());
        let is_person = favourite.is_some_and(|media_type| media_type.subty() == "html")
            && !path.starts_with("api/");
        return match document(&gateway, "index.html").filter(|_| is_person) {
            Some(page) => (StatusCode::NOT_FOUND, Html(page.plain)).into_response(),
            None => not_found().await.into_response(),
        };
    };
    if !method.is_safe() {
        return wrong_method().await.into_response();
    }
    (embeddable, send(&file, &headers)).into_response()
}

/// A page whose links lead to where the site is.
pub(super) fn document(gateway: &Gateway, name: &str) -> Option<File> {
    wuzi_web::file_under(gateway.trust.origins.prefix(), name)
}

fn send(file: &File, headers: &HeaderMap) -> Response {
    // Asked for again at each visit, so that an upgrade never mixes old files with new.
    let caching = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::ETAG, &file.etag),
    ];
    let media_type = [(header::CONTENT_TYPE, &file.media_type)];
    if is_cached(headers, &file.etag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else if takes_gzip(headers) && file.gzip.len() < file.plain.len() {
        (
            caching,
            media_type,
            [(header::CONTENT_ENCODING, "gzip")],
            file.gzip.clone(),
        )
            .into_response()
    } else {
        (caching, media_type, file.plain.clone()).into_response()
    }
}

fn takes_gzip(asked: &HeaderMap) -> bool {
    // The library reads neither the spaces nor the capitals that the header may have.
    let plain = asked
        .get_all(header::ACCEPT_ENCODING)
        .iter()
        .filter_map(|list| {
            let list =
                HeaderValue::try_from(list.to_str().ok()?.replace(' ', "").to_ascii_lowercase());
            Some((header::ACCEPT_ENCODING, list.ok()?))
        });
    encodings_iter(&plain.collect())
        .flatten()
        .any(|(encoding, weight)| encoding == Some(Encoding::Gzip) && weight > 0.0)
}

/// Whether the asker has the answer with this tag already.
pub(super) fn is_cached(asked: &HeaderMap, etag: &str) -> bool {
    let cached = asked.typed_get::<IfNoneMatch>().zip(etag.parse().ok());
    cached.is_some_and(|(cached, etag)| !cached.precondition_passes(&etag))
}

/// Whether a prefix could be mistaken for one of the site's own paths.
pub(crate) fn is_own_path(prefix: &str) -> bool {
    let first = prefix.split('/').nth(1).unwrap_or_default();
    let is_route = [
        "api", "app", "embed", "healthz", "lang", "metrics", "readyz", "style", "ws",
    ]
    .contains(&first);
    is_route || (!first.is_empty() && (is_view(first) || is_view(&format!("{first}/name"))))
}

/// The addresses that the page itself tells apart.
fn is_view(path: &str) -> bool {
    match path.split_once('/') {
        Some((view, name)) => {
            matches!(view, "room" | "player" | "puzzles" | "learn" | "tournament")
                && !name.is_empty()
        }
        None => matches!(
            path,
            "" | "tv"
                | "rules"
                | "study"
                | "puzzles"
                | "learn"
                | "tournaments"
                | "moderation"
                | "people"
                | "join"
                | "login"
                | "account"
                | "leaderboard"
        ),
    }
}
