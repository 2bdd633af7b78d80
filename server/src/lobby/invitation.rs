//! Unlisted rooms: for a friend with the link, a named player, the AI, or two at one screen.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use wuzi_protocol::{Challenge, Challenged, Create, ErrorCode, Refusal, RoomId, Settings};

use super::post;
use crate::ai::parse_level;
use crate::app::App;
use crate::connection::Peer;
use crate::host::{NewRoom, Plan, Sitter, draw_lots, ensure_may_sit, open_room, seat_view};
use crate::player::PlayerId;
use crate::store::mail::{self, Letter};
use crate::store::{NodeId, nodes, players, rooms};

/// How long another node may take to note that a player has come.
const ARRIVAL_DELAY: Duration = Duration::from_secs(1);

pub(crate) async fn create(
    app: &Arc<App>,
    peer: &Arc<Peer>,
    create: Create,
) -> Result<(), Refusal> {
    let (settings, level) = (
        create.settings.unwrap_or_default(),
        create.ai.map(parse_level).transpose()?,
    );
    let both = create.both == Some(true);
    if (both && level.is_some()) || (settings.rated && (both || level.is_some())) {
        let message = "a game is rated, against the AI or at one screen: only one of these";
        return Err(Refusal::new(ErrorCode::BadSettings, message));
    }
    let patient = is_patient(create.patient, settings)?;
    let _place = match level {
        Some(_) => Some(app.limits.admit_ai_game(peer.player, peer.address)?),
        None => None,
    };
    let creator = creator(app, peer, settings).await?;
    let opponent = level
        .map(Sitter::Ai)
        .or_else(|| both.then(|| creator.clone()));
    let seat = create.seat.unwrap_or_else(draw_lots);
    let mut room = NewRoom::new(settings, seat, creator, opponent);
    room.terms.patient = patient;
    open(app, room).await.map(drop)
}

pub(crate) async fn challenge(
    app: &Arc<App>,
    peer: &Arc<Peer>,
    challenge: Challenge,
) -> Result<(), Refusal> {
    let (settings, name) = (challenge.settings.unwrap_or_default(), challenge.name);
    let patient = is_patient(challenge.patient, settings)?;
    let invited = app
        .store
        .read(move |sql| players::find_account(sql, &name))
        .await?;
    let invited =
        invited.ok_or_else(|| Refusal::new(ErrorCode::NotFound, "no player has that name"))?;
    app.limits.challenges.check(&peer.player)?;
    let elsewhere = whereabouts(app, invited.id)
        .await?
        .filter(|_| invited.may_meet(&peer.identity()));
    // One answer for both, so that a block does not show.
    let elsewhere = elsewhere.ok_or_else(|| {
        Refusal::new(
            ErrorCode::NotAllowed,
            "that player cannot be challenged now",
        )
    })?;

    let (challenger, bot) = (peer.player, peer.is_bot());
    let from = app
        .store
        .read(move |sql| seat_view(sql, challenger, bot, settings))
        .await?;
    let seat = challenge.seat.unwrap_or_else(draw_lots);
    let mut room = NewRoom::new(settings, seat, creator(app, peer, settings).await?, None);
    room.terms.invited = Some(invited.id);
    room.terms.patient = patient;
    let challenge = Challenged::builder()
        .room(open(app, room).await?)
        .from(from)
        .settings(settings)
        .maybe_patient(patient.then_some(true))
        .build();
    let letter = move || Letter::Challenged {
        player: invited.id.into(),
        challenge: Box::new(challenge.clone()),
    };
    post::deliver(app, letter()).await;
    if !elsewhere.is_empty() {
        // The room stands even if this fails, and its link still works.
        let _ = app
            .store
            .write(move |sql| {
                elsewhere
                    .iter()
                    .try_for_each(|&node| mail::send(sql, node, &letter()))
            })
            .await;
    }
    Ok(())
}

fn is_patient(wish: Option<bool>, settings: Settings) -> Result<bool, Refusal> {
    let patient = wish == Some(true);
    if patient && settings.clock.is_some() {
        let message = "only an untimed game can be patient";
        return Err(Refusal::new(ErrorCode::BadSettings, message));
    }
    Ok(patient)
}

/// The other nodes to which a player is connected; None if they are not online at all.
async fn whereabouts(app: &App, player: PlayerId) -> Result<Option<Vec<NodeId>>, Refusal> {
    let look = async || {
        let mut others = app
            .store
            .read(move |sql| nodes::visited_by(sql, player))
            .await?;
        others.retain(|&node| node != app.store.node());
        Ok((!others.is_empty() || !app.online.peers(player).is_empty()).then_some(others))
    };
    match look().await {
        Ok(None) if app.store.node_url().is_some() => {
            tokio::time::sleep(ARRIVAL_DELAY).await;
            look().await
        }
        found => found,
    }
}

async fn creator(app: &App, peer: &Peer, settings: Settings) -> Result<Sitter, Refusal> {
    settings.variant()?;
    app.limits.check_new_game(peer.player, peer.address)?;
    let id = peer.player;
    let unfinished = app.store.read(move |sql| rooms::of_player(sql, id)).await?;
    ensure_may_sit(app, settings, peer, unfinished.len())?;
    Ok(Sitter::Player {
        id,
        bot: peer.is_bot(),
        connections: vec![peer.origin(app)],
    })
}

async fn open(app: &Arc<App>, room: NewRoom) -> Result<RoomId, Refusal> {
    let Plan::Open(id) = open_room(app, |_| Ok(Plan::<_, Infallible>::Open(room))).await?;
    Ok(id)
}
