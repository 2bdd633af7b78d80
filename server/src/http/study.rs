//! The rules as a service, so that the page needs none of its own. Nothing here is stored.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use tokio::task::yield_now;
use wuzi_protocol::{
    ErrorCode, Imported, ImportedGame, Line, NoWin, Position, Reason, Settings, Verdict,
};
use wuzi_rules::record::{GameFile, ReadError, Record};
use wuzi_rules::{Colour, Game, Opening, Outcome, Rule, Size, Variant};

use super::caller::Caller;
use super::error::{HttpError, HttpResult, JsonBody, Query, read_body};
use crate::ai::review::judge;
use crate::app::App;
use crate::limits::RECORD_BODY_BYTES;

const OFFERED_SIZES: [u8; 3] = [13, 15, 19];
const IMPORTED_GAMES: usize = 500;
/// A file this small is not counted, so that slow uploads of large ones cannot keep it out.
const SMALL_FILE: u64 = 32 * 1024;
/// How long an import keeps its thread from other jobs.
const IMPORT_STEP: Duration = Duration::from_millis(1);

pub(super) async fn variants() -> Json<Vec<Settings>> {
    let sizes = OFFERED_SIZES
        .into_iter()
        .filter_map(|size| Size::new(size).ok());
    let variants = sizes.flat_map(|size| {
        Rule::ALL
            .into_iter()
            .flat_map(move |rule| Opening::ALL.map(|opening| Variant::new(rule, size, opening)))
    });
    Json(variants.flatten().map(Settings::from).collect())
}

pub(super) async fn position(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(line): JsonBody<Line>,
) -> HttpResult<Json<Position>> {
    let judged = app
        .background
        .run(caller.address, async move { position_after(&line) });
    judged.await?.map(Json)
}

fn position_after(line: &Line) -> HttpResult<Position> {
    let (game, ends_in_foul) = judge(line)?;
    let foul = || {
        Verdict::builder()
            .winner(Colour::White)
            .reason(Reason::Forbidden)
            .line(Vec::new())
            .build()
    };
    let no_win = game.row_without_win();
    let position = Position::builder()
        .to_place(game.to_place())
        .fouls(game.forbidden().into_iter().collect())
        .can_pass(game.can_pass())
        .maybe_no_win(no_win.map(|line| NoWin::builder().line(line).build()))
        .maybe_verdict(ends_in_foul.then(foul).or_else(|| verdict_on_board(&game)));
    Ok(position.build())
}

#[derive(Deserialize)]
pub(super) struct FileQuery {
    #[serde(default)]
    name: String,
}

pub(super) async fn import(
    State(app): State<Arc<App>>,
    caller: Caller,
    Query(FileQuery { name }): Query<FileQuery>,
    body: Body,
) -> HttpResult<Response> {
    app.limits.analyses.check(&caller.address)?;
    let is_large = body
        .size_hint()
        .upper()
        .is_none_or(|size| size > SMALL_FILE);
    let claim = if is_large {
        Some(app.limits.admit_large_import(caller.address).await?)
    } else {
        None
    };
    let file = read_body(body, RECORD_BODY_BYTES).await?;
    let read = app.background.run(caller.address, async move {
        let _claim = claim;
        let games = read_games(&file, &name).await;
        games.map(|games| Json(games).into_response())
    });
    read.await?
        .map_err(|error| HttpError::new(ErrorCode::BadRecord, error.to_string()))
}

/// The games beyond those that are sent are not kept, since a few bytes of file make one.
async fn read_games(file: &[u8], name: &str) -> Result<Imported, ReadError> {
    let (mut games, mut total) = (Vec::new(), 0);
    let (file, mut step_began) = (GameFile::new(file)?.named(name), Instant::now());
    for record in file.games(None) {
        let record = record?;
        if games.len() < IMPORTED_GAMES {
            games.push(imported(record));
        }
        total += 1;
        if step_began.elapsed() > IMPORT_STEP {
            yield_now().await;
            step_began = Instant::now();
        }
    }
    Ok(Imported::builder().games(games).total(total).build())
}

fn imported(record: Record) -> ImportedGame {
    let line = Line::builder()
        .settings(record.variant.into())
        .moves(record.moves)
        .build();
    let stated = record.result.map(|result| {
        let verdict = Verdict::builder().maybe_winner(result.winner);
        verdict
            .maybe_reason(result.reason.map(Reason::from))
            .line(Vec::new())
            .build()
    });
    let verdict = judge(&line)
        .ok()
        .and_then(|(game, _)| verdict_on_board(&game))
        .or(stated);
    let game = ImportedGame::builder()
        .line(line)
        .maybe_black(record.black)
        .maybe_white(record.white);
    game.maybe_date(record.date).maybe_verdict(verdict).build()
}

fn verdict_on_board(game: &Game) -> Option<Verdict> {
    let outcome = game.outcome()?;
    let line = if let Outcome::Five { line, .. } = outcome {
        line.clone()
    } else {
        Vec::new()
    };
    Some(
        Verdict::builder()
            .maybe_winner(outcome.winner())
            .reason(outcome.reason().into())
            .line(line)
            .build(),
    )
}
