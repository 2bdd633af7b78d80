//! The routes of saved studies.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use wuzi_protocol::{SavedStudies, SavedStudy};

use super::caller::Caller;
use super::error::{HttpResult, Path, Query, read_body};
use crate::gateway::Gateway;
use crate::study::{STUDY_BYTES, Saving};

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/studies", get(list))
        .route("/api/studies/{id}", get(read).put(save).delete(delete))
}

async fn list(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
) -> HttpResult<Json<SavedStudies>> {
    let owner = caller.owner(&gateway).await?;
    Ok(Json(gateway.features.studies.list(owner.id).await?))
}

async fn read(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Path(id): Path<String>,
) -> HttpResult<Response> {
    let (asker, background) = (caller.player(&gateway).await, gateway.background.clone());
    let length = gateway.features.studies.length(id.clone()).await?;
    let transfer = gateway
        .transfers
        .admit(caller.address, Some(length))
        .await?;
    // Encoding a large one is long work.
    let answer = async move {
        let study = gateway.features.studies.find(id, asker).await;
        study.map(|study| serde_json::to_vec(&study).expect("a study is plain JSON"))
    };
    let json = transfer.answer(background.run(caller.address, answer).await??);
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

#[derive(Deserialize)]
struct SavingQuery {
    title: String,
    #[serde(default)]
    after: u32,
}

async fn save(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Path(id): Path<String>,
    Query(SavingQuery { title, after }): Query<SavingQuery>,
    body: Body,
) -> HttpResult<Json<SavedStudy>> {
    let (owner, saving) = (caller.owner(&gateway).await?, Saving { id, title, after });
    let _transfer = gateway
        .transfers
        .admit(caller.address, body.size_hint().upper())
        .await?;
    let saved =
        gateway
            .features
            .studies
            .save(&owner, caller.address, saving, read_body(body, STUDY_BYTES));
    Ok(Json(saved.await?))
}

async fn delete(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Path(id): Path<String>,
) -> HttpResult<StatusCode> {
    let owner = caller.owner(&gateway).await?;
    gateway.features.studies.delete(id, owner.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
