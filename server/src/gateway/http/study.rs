//! The routes of the study board.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use wuzi_protocol::{Diagram, Explored, Line, Position, Refusal, Settings, Size};

use super::caller::Caller;
use super::download::attachment;
use super::error::{HttpResult, JsonBody, Query, read_body};
use super::rooms::FormatQuery;
use crate::analysis::{self, FILE_BYTES, Upload};
use crate::game::game_from;
use crate::gateway::Gateway;

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/records", post(import))
        .route("/api/records/convert", post(convert))
        .route("/api/position", post(position))
        .route("/api/explorer", post(explore))
}

pub(super) async fn variants() -> Json<Vec<Settings>> {
    Json(analysis::variants())
}

async fn position(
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
struct FileQuery {
    #[serde(default)]
    name: String,
    size: Option<Size>,
}

async fn import(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Query(FileQuery { name, size }): Query<FileQuery>,
    body: Body,
) -> HttpResult<impl IntoResponse> {
    let games = gateway
        .features
        .analysis
        .import(upload(&caller, body), name, size);
    Ok(([(header::CONTENT_TYPE, "application/json")], games.await?))
}

async fn convert(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Query(query): Query<FormatQuery>,
    body: Body,
) -> HttpResult<Response> {
    let format = query.format()?;
    let file = gateway
        .features
        .analysis
        .convert(upload(&caller, body), format)
        .await?;
    Ok(attachment(
        &format!("study.{}", format.extension()),
        format.media_type(),
        file.into(),
    ))
}

fn upload(
    caller: &Caller,
    body: Body,
) -> Upload<impl Future<Output = Result<Bytes, Refusal>> + use<>> {
    Upload {
        asker: caller.address,
        length: body.size_hint().upper(),
        body: read_body(body, FILE_BYTES),
    }
}

#[derive(Deserialize)]
struct SourceQuery {
    collection: Option<String>,
}

async fn explore(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Query(SourceQuery { collection }): Query<SourceQuery>,
    JsonBody(position): JsonBody<Diagram>,
) -> HttpResult<Json<Explored>> {
    let (features, game) = (&gateway.features, game_from(&position)?);
    let player = caller.player(&gateway).await;
    features
        .analysis
        .ensure_not_in_play(player, caller.address, &game)
        .await?;
    let explorer = features.explorer.clone();
    let explored = async move { explorer.explore(game, collection).await };
    Ok(Json(
        gateway.background.run(caller.address, explored).await??,
    ))
}
