//! The web client's files, from inside the binary.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use fly_accept_encoding::{Encoding, encodings_iter};
use headers::{HeaderMapExt, IfNoneMatch};
use headers_accept::Accept;

use super::error::{not_found, wrong_method};

pub(super) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    let Some(file) = wuzi_web::file(if is_view(path) { "index.html" } else { path }) else {
        // A person who mistypes an address gets the site; a program gets an error that it can read.
        let accept = headers.typed_get::<Accept>();
        let favourite = accept
            .as_ref()
            .and_then(|accept| accept.media_types().next());
        let is_person = favourite.is_some_and(|media_type| media_type.subty() == "html")
            && !path.starts_with("api/");
        return match wuzi_web::file("index.html").filter(|_| is_person) {
            Some(page) => (StatusCode::NOT_FOUND, Html(page.plain)).into_response(),
            None => not_found().await.into_response(),
        };
    };
    if !method.is_safe() {
        return wrong_method().await.into_response();
    }
    let takes_gzip = encodings_iter(&headers)
        .flatten()
        .any(|(encoding, weight)| encoding == Some(Encoding::Gzip) && weight > 0.0);
    // Asked for again at each visit, so that an upgrade never mixes old files with new.
    let caching = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::ETAG, &file.etag),
    ];
    let media_type = [(header::CONTENT_TYPE, &file.media_type)];
    if is_cached(&headers, &file.etag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else if takes_gzip && file.gzip.len() < file.plain.len() {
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

/// Whether the asker has the answer with this tag already.
pub(super) fn is_cached(asked: &HeaderMap, etag: &str) -> bool {
    let cached = asked.typed_get::<IfNoneMatch>().zip(etag.parse().ok());
    cached.is_some_and(|(cached, etag)| !cached.precondition_passes(&etag))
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
                | "login"
                | "account"
                | "leaderboard"
        ),
    }
}
