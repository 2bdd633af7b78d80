//! What a player can do about another: block them, or report them. And what a moderator can.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use wuzi_protocol::{Measure, MeasureTaken, ModerationDesk, Report};

use super::caller::Caller;
use super::error::{HttpResult, JsonBody, Path};
use crate::gateway::Gateway;

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/me/blocks/{id}", put(block).delete(unblock))
        .route("/api/reports", post(report))
        .route("/api/moderation", get(desk).post(take_measure))
}

async fn block(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Path(id): Path<String>,
) -> HttpResult<StatusCode> {
    set_blocked(&gateway, &caller, &id, true).await
}

async fn unblock(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Path(id): Path<String>,
) -> HttpResult<StatusCode> {
    set_blocked(&gateway, &caller, &id, false).await
}

async fn set_blocked(
    gateway: &Gateway,
    caller: &Caller,
    id: &str,
    is_blocked: bool,
) -> HttpResult<StatusCode> {
    let (accounts, own) = (
        &gateway.features.accounts,
        caller.session(gateway).await?.identity,
    );
    let other = accounts.someone_else(&own, id).await?;
    accounts.set_blocked(&own, other, is_blocked).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn report(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    JsonBody(report): JsonBody<Report>,
) -> HttpResult<StatusCode> {
    let own = caller.session(&gateway).await?.identity;
    gateway
        .features
        .moderation
        .report(&own, caller.address, report)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn desk(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
) -> HttpResult<Json<ModerationDesk>> {
    let moderator = caller.owner(&gateway).await?.id;
    Ok(Json(gateway.features.moderation.desk(moderator).await?))
}

async fn take_measure(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    JsonBody(measure): JsonBody<Measure>,
) -> HttpResult<Json<MeasureTaken>> {
    let (moderation, moderator) = (
        &gateway.features.moderation,
        caller.owner(&gateway).await?.id,
    );
    Ok(Json(
        moderation
            .take_measure(moderator, caller.address, measure)
            .await?,
    ))
}
