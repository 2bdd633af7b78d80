//! The routes of puzzles.

use std::sync::Arc;

use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use wuzi_protocol::{
    ErrorCode, Puzzle, PuzzleHelp, PuzzleLine, PuzzleProgress, PuzzleRuling, Refusal,
};

use super::caller::Caller;
use super::error::{HttpError, HttpResult, JsonBody, Path, Query};
use crate::gateway::Gateway;
use crate::puzzle::{Asker, Help, Puzzles, Wish};

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/puzzles/daily", get(daily))
        .route("/api/puzzles/next", get(next))
        .route("/api/puzzles/{id}", get(show))
        .route("/api/puzzles/{id}/moves", post(judge))
        .route(
            "/api/puzzles/{id}/hint",
            post(|desk, id, line| help(desk, id, line, Help::Hint)),
        )
        .route(
            "/api/puzzles/{id}/solution",
            post(|desk, id, line| help(desk, id, line, Help::Solution)),
        )
        .route("/api/me/puzzles", get(progress))
        .route("/api/me/puzzles/missed", post(find_missed_wins))
}

/// A request about puzzles, which anyone may make.
struct Desk {
    gateway: Arc<Gateway>,
    asker: Asker,
}

impl FromRequestParts<Arc<Gateway>> for Desk {
    type Rejection = HttpError;

    /// No token, or a cookie that has expired, makes the caller nobody. If it cannot be checked,
    /// the request fails, so that no attempt goes unrecorded.
    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> HttpResult<Self> {
        let Ok(caller) = Caller::from_request_parts(parts, gateway).await;
        let player = match caller.session(gateway).await {
            Ok(session) => Some(session.identity.id),
            Err(refusal) if refusal.code == ErrorCode::BadToken && caller.bearer.is_none() => None,
            Err(refusal) => return Err(refusal.into()),
        };
        Ok(Self {
            gateway: gateway.clone(),
            asker: Asker {
                player,
                address: caller.address,
            },
        })
    }
}

impl Desk {
    async fn in_background<
        T: Send + 'static,
        Job: Future<Output = Result<T, Refusal>> + Send + 'static,
    >(
        self,
        job: impl FnOnce(Arc<Puzzles>, Asker) -> Job,
    ) -> HttpResult<Json<T>> {
        let job = job(self.gateway.features.puzzles.clone(), self.asker);
        Ok(Json(
            self.gateway
                .background
                .run(self.asker.address, job)
                .await??,
        ))
    }
}

async fn daily(desk: Desk) -> HttpResult<Json<Puzzle>> {
    desk.in_background(async |puzzles, asker| puzzles.daily(asker.player).await)
        .await
}

async fn next(desk: Desk, Query(wish): Query<Wish>) -> HttpResult<Json<Puzzle>> {
    desk.in_background(async move |puzzles, asker| puzzles.next(wish, asker.player).await)
        .await
}

async fn show(desk: Desk, Path(id): Path<String>) -> HttpResult<Json<Puzzle>> {
    desk.in_background(async |puzzles, asker| puzzles.show(id, asker.player).await)
        .await
}

async fn judge(
    desk: Desk,
    Path(id): Path<String>,
    JsonBody(line): JsonBody<PuzzleLine>,
) -> HttpResult<Json<PuzzleRuling>> {
    desk.in_background(async |puzzles, asker| puzzles.judge(id, asker, line).await)
        .await
}

async fn help(
    desk: Desk,
    Path(id): Path<String>,
    JsonBody(line): JsonBody<PuzzleLine>,
    help: Help,
) -> HttpResult<Json<PuzzleHelp>> {
    desk.in_background(async move |puzzles, asker| puzzles.help(id, asker, line, help).await)
        .await
}

#[derive(Deserialize)]
struct DayQuery {
    #[serde(default)]
    utc_offset: i16,
}

async fn progress(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    Query(DayQuery { utc_offset }): Query<DayQuery>,
) -> HttpResult<Json<PuzzleProgress>> {
    let player = caller.session(&gateway).await?.identity.id;
    Ok(Json(
        gateway
            .features
            .puzzles
            .progress(player, utc_offset)
            .await?,
    ))
}

async fn find_missed_wins(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
    day: Query<DayQuery>,
) -> HttpResult<Json<PuzzleProgress>> {
    let player = caller.session(&gateway).await?.identity.id;
    gateway
        .features
        .puzzles
        .find_missed_wins(player, caller.address)
        .await?;
    progress(State(gateway), caller, day).await
}
