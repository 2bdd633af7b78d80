//! The routes of the study board.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use wuzi_protocol::{Line, Position, Settings};

use super::caller::Caller;
use super::error::{HttpResult, JsonBody, Query, read_body};
use crate::analysis::{self, FILE_BYTES};
use crate::gateway::Gateway;

pub(super) async fn variants() -> Json<Vec<Settings>> {
    Json(analysis::variants())
}

pub(super) async fn position(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    JsonBody(line): JsonBody<Line>,
) -> HttpResult<Json<Position>> {
    Ok(Json(
        gateway
            .features
            .analysis
            .position(caller.address, line)
            .await?,
    ))
}

#[derive(Deserialize)]
pub(super) struct FileQuery {
    #[serde(default)]
    name: String,
}

pub(super) async fn import(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Query(FileQuery { name }): Query<FileQuery>,
    body: Body,
) -> HttpResult<impl IntoResponse> {
    let (size, upload) = (body.size_hint().upper(), read_body(body, FILE_BYTES));
    let games = gateway
        .features
        .analysis
        .import(caller.address, name, size, upload);
    Ok(([(header::CONTENT_TYPE, "application/json")], games.await?))
}
