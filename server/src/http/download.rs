//! All of a player's games in one file. It is read only as fast as the client takes it, so its
//! size costs the server no memory.

use std::future::ready;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures::{Stream, StreamExt, stream};
use wuzi_protocol::{ErrorCode, Export, HistoryQuery, PastGame, Report};
use wuzi_rules::record::Record;

use super::account::own_view;
use super::caller::Caller;
use super::error::{HttpError, HttpResult, Path, Query};
use super::players::{named, profile_of};
use super::rooms::FormatQuery;
use crate::account::history;
use crate::app::App;
use crate::limits::Address;
use crate::player::PlayerId;
use crate::store::{conduct, sessions};

/// Few enough that other reads never wait long.
const GAMES_PER_READ: usize = 50;
/// How an [`Export`] ends, whose last field is its games.
const EXPORT_END: &str = "]}";

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/players/{name}/records", get(records))
        .route("/api/me/export", get(export))
}

async fn records(
    State(app): State<Arc<App>>,
    caller: Caller,
    Path(name): Path<String>,
    Query(query): Query<FormatQuery>,
) -> HttpResult<Response> {
    let format = query.format()?;
    let player = named(&app, name).await?.id;
    app.limits.downloads.check(&caller.address)?;
    let text = each_game(app, caller.address, player, move |_, _, record| {
        record.write(format).map_err(Into::into)
    });
    let name = format!("wuzi-games.{}", format.extension());
    Ok(attachment(&name, format.media_type(), text))
}

async fn export(State(app): State<Arc<App>>, caller: Caller) -> HttpResult<Response> {
    let identity = caller.owner(&app).await?;
    app.limits.downloads.check(&caller.address)?;
    let (player, profile) = (identity.id, profile_of(&app, &identity).await?);
    let read = app.store.read(move |sql| {
        let reports = conduct::reports(sql, Some(player))?
            .into_iter()
            .map(|made| {
                let report = Report::builder().player(made.reported.to_string());
                report.maybe_room(made.room).text(made.text).build()
            });
        let export = Export::builder()
            .me(own_view(sql, &identity)?)
            .profile(profile)
            .sessions_used_at(sessions::times_of_use(sql, player)?)
            .reports(reports.collect())
            .games(Vec::new());
        Ok(export.build())
    });
    let mut start = serde_json::to_string(&read.await?)
        .map_err(|error| HttpError::new(ErrorCode::Unavailable, error.to_string()))?;
    start.truncate(start.len() - EXPORT_END.len());

    let games = each_game(app, caller.address, player, |index, game, _| {
        let before = if index == 0 { "\n" } else { ",\n" };
        Ok(format!("{before}{}", serde_json::to_string(game)?))
    });
    let once = |text| stream::once(ready(Ok(text)));
    let text = once(start).chain(games).chain(once(EXPORT_END.to_owned()));
    Ok(attachment("wuzi-account.json", "application/json", text))
}

/// The text of every game, newest first. An error breaks the download off, where the client sees it.
fn each_game(
    app: Arc<App>,
    asker: Address,
    player: PlayerId,
    write: impl Fn(usize, &PastGame, &Record) -> anyhow::Result<String> + Copy + Send + 'static,
) -> impl Stream<Item = anyhow::Result<String>> + Send {
    stream::try_unfold((Some(i64::MAX), 0), move |(before, written)| {
        let app = app.clone();
        async move {
            let Some(before) = before else {
                return Ok(None);
            };
            let shared = app.clone();
            let job = async move {
                let query = HistoryQuery::builder().before(before).build();
                let page = history::page(&shared, player, query, GAMES_PER_READ).await?;
                let texts = (written..)
                    .zip(&page.games)
                    .map(|(index, (game, record))| write(index, game, record));
                let text = texts.collect::<anyhow::Result<String>>()?;
                Ok(Some((text, (page.next, written + page.games.len()))))
            };
            app.background.run(asker, job).await?
        }
    })
}

fn attachment(
    name: &str,
    media_type: &str,
    text: impl Stream<Item = anyhow::Result<String>> + Send + 'static,
) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_DISPOSITION, &disposition),
    ];
    (headers, Body::from_stream(text)).into_response()
}
