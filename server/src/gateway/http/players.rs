//! What everyone may see of accounts: profiles, histories and leaderboards.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use wuzi_protocol::{
    FoundPlayers, History, HistoryQuery, Leaderboard, Profile, RatingGraph, RecentGames,
};
use wuzi_rules::Rule;

use super::error::{HttpResult, Path, Query};
use super::knows::Knows;
use crate::gateway::Gateway;

const GAMES_PER_PAGE: usize = 20;

/// All of these are run in the background.
pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/api/games", get(recent_games))
        .route("/api/players", get(search))
        .route("/api/players/{name}", get(profile))
        .route("/api/players/{name}/ratings/{rule}", get(rating_graph))
        .route("/api/players/{name}/games", get(games))
        .route("/api/leaderboards/{rule}", get(leaderboard))
}

async fn profile(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    Knows(known): Knows,
) -> HttpResult<Json<Profile>> {
    let identity = gateway.features.accounts.named(name).await?;
    let mut profile = gateway.features.accounts.profile(&identity).await?;
    profile.ratings.retain(|&rule, _| known.includes_rule(rule));
    profile
        .accepts
        .take_if(|accepts| !known.includes_rule(accepts.rule));
    if profile.online {
        profile.playing = gateway.features.games.listed_game_of(identity.id).await?;
    }
    Ok(Json(profile))
}

#[derive(Deserialize)]
struct SearchQuery {
    search: Option<String>,
}

async fn search(
    State(gateway): State<Arc<Gateway>>,
    Query(query): Query<SearchQuery>,
) -> HttpResult<Json<FoundPlayers>> {
    let players = match query.search {
        Some(typed) => gateway.features.accounts.search(&typed).await?,
        None => gateway.features.accounts.connected().await?,
    };
    Ok(Json(FoundPlayers::builder().players(players).build()))
}

async fn recent_games(
    State(gateway): State<Arc<Gateway>>,
    Knows(known): Knows,
) -> HttpResult<Json<RecentGames>> {
    let mut rooms = gateway.features.games.recently_finished().await?;
    rooms.retain(|room| known.includes(room.settings));
    Ok(Json(RecentGames::builder().rooms(rooms).build()))
}

async fn rating_graph(
    State(gateway): State<Arc<Gateway>>,
    Path((name, rule)): Path<(String, Rule)>,
) -> HttpResult<Json<RatingGraph>> {
    let player = gateway.features.accounts.named(name).await?.id;
    Ok(Json(
        gateway.features.games.rating_graph(player, rule).await?,
    ))
}

async fn games(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    Query(query): Query<HistoryQuery>,
    Knows(known): Knows,
) -> HttpResult<Json<History>> {
    let player = gateway.features.accounts.named(name).await?.id;
    let page = gateway
        .features
        .games
        .history(player, query, known, GAMES_PER_PAGE)
        .await?;
    let games = page.games.into_iter().map(|(game, _)| game).collect();
    let history = History::builder().games(games).maybe_next(page.next);
    Ok(Json(history.build()))
}

#[derive(Deserialize)]
struct LeaderboardQuery {
    #[serde(default)]
    bots: bool,
}

async fn leaderboard(
    State(gateway): State<Arc<Gateway>>,
    Path(rule): Path<Rule>,
    Query(LeaderboardQuery { bots }): Query<LeaderboardQuery>,
) -> HttpResult<Json<Leaderboard>> {
    Ok(Json(
        gateway.features.accounts.leaderboard(rule, bots).await?,
    ))
}
