//! The routes of saved studies.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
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
    // Encoding a large one is long work.
    let answer = async move {
        let study = gateway.features.studies.find(id, asker).await;
        study.map(|study| Json(study).into_response())
    };
    Ok(background.run(caller.address, answer).await??)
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
