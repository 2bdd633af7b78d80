//! Seeks, from a client's message to the room that answers it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};
use wuzi_engine::Level;
use wuzi_protocol::{ErrorCode, Refusal, Seeking, ServerMessage, Settings};
use wuzi_rules::Seat;

use super::matchmaker::{agreed_settings, best_partner, seat_against, seat_against_ai};
use crate::ai::{level_after, parse_level};
use crate::app::App;
use crate::connection::Peer;
use crate::host::{NewRoom, Plan, Sitter, cannot_meet, draw_lots, ensure_may_sit, open_room};
use crate::limits::Claims;
use crate::store::nodes::{self, LEASE};
use crate::store::seeks::{self, SeekId, Seeker};
use crate::store::{self, Sql, StoreError, games, ratings, rooms};

/// How often a waiting seek looks again: as its range of ratings widens, or after a failure.
const SECOND_LOOK: Duration = Duration::from_secs(1);

/// The seek ends when its connection drops this.
pub(crate) struct SeekGuard {
    _held: oneshot::Sender<()>,
}

/// Returns once the seek is paired or open, so that the client's next message comes after it.
pub(crate) async fn seek(
    app: &Arc<App>,
    peer: &Arc<Peer>,
    seek: wuzi_protocol::Seek,
) -> Result<SeekGuard, Refusal> {
    let settings = seek.settings.unwrap_or_default();
    let chosen_level = seek.level.map(parse_level).transpose()?;
    let (mut seeker, fitting_level) = prepare(app, peer, settings).await?;
    seeker.accepts_bots = seek.bots.unwrap_or(seeker.is_bot);
    seeker.any_clock = seek.any_clock == Some(true) && !settings.rated;
    let wait = if seek.now == Some(true) {
        Duration::ZERO
    } else {
        app.ai_after
    };
    // The AI is promised only if a place is kept for it. Without one the seek waits for a person.
    let wants_ai = seek.ai != Some(false) && !settings.rated;
    let ai_place = match wants_ai.then(|| app.limits.admit_ai_game(peer.player, peer.address)) {
        Some(Err(refusal)) if seek.now == Some(true) => return Err(refusal),
        admitted => admitted.and_then(Result::ok),
    };
    let wait = ai_place.is_some().then_some(wait);
    if !app.store.is_healthy() {
        return Err(StoreError::Failed("an outage".to_owned()).into());
    }
    // Before the seek is stored, since from then on another may send its `room` at any time.
    let seeking = Seeking::builder().maybe_ai_in_ms(wait.map(|wait| wait.as_millis() as u64));
    peer.send(&ServerMessage::Seeking(seeking.build()));

    let ai = wait.map(|wait| (Instant::now() + wait, chosen_level.unwrap_or(fitting_level)));
    let ((held, dropped), (placed, is_placed)) = (oneshot::channel(), oneshot::channel());
    let search = Search {
        app: app.clone(),
        seeker,
        ai,
        _ai_place: ai_place,
    };
    let peer = peer.clone();
    tokio::spawn(async move {
        let first_look = search.look(None).await;
        if let Err(refusal) = &first_look {
            peer.refuse(refusal.clone());
            peer.send(&ServerMessage::SeekEnded);
        }
        drop((peer, placed));
        if let Ok(Some(id)) = first_look {
            search.wait(id, dropped).await;
        }
    });
    let _: Result<(), _> = is_placed.await;
    Ok(SeekGuard { _held: held })
}

pub(crate) async fn cancel_seek(app: &App, peer: &Peer) -> Result<(), Refusal> {
    let (player, origin) = (peer.player, peer.origin(app));
    Ok(app
        .store
        .write(move |sql| seeks::end(sql, player, &[origin]))
        .await?)
}

pub(crate) async fn accept_seek(app: &Arc<App>, peer: &Arc<Peer>, id: &str) -> Result<(), Refusal> {
    let gone = || Refusal::new(ErrorCode::NoOffer, "that seek is no longer open");
    let id = id.parse().map_err(|_| gone())?;
    let seek = app
        .store
        .read(move |sql| seeks::find(sql, id))
        .await?
        .ok_or_else(gone)?;
    // To accept a bot's seek is to choose to meet it.
    let taker = Seeker {
        accepts_bots: true,
        ..prepare(app, peer, seek.seeker.settings).await?.0
    };
    let shared = app.clone();
    let opened = open_room(app, move |sql| {
        Ok(
            if seeks::find(sql, id)?.is_none() || !is_there(sql, &shared, &seek.seeker)? {
                Plan::Instead(gone())
            } else if seeks::suits(sql, id, &taker)? {
                Plan::Open(pair(&taker, &seek.seeker))
            } else {
                Plan::Instead(cannot_meet())
            },
        )
    });
    match opened.await? {
        Plan::Open(_) => Ok(()),
        Plan::Instead(refusal) => Err(refusal),
    }
}

async fn prepare(app: &App, peer: &Peer, settings: Settings) -> Result<(Seeker, Level), Refusal> {
    settings.variant()?;
    app.limits.check_new_game(peer.player, peer.address)?;
    let player = peer.player;
    let standing = app.store.read(move |sql| {
        let rating = if settings.rated {
            ratings::find(sql, player, settings.rule)?.shown().value
        } else {
            0
        };
        Ok((
            rating,
            games::recent(sql, player)?,
            rooms::of_player(sql, player)?.len(),
        ))
    });
    let (rating, recent, unfinished) = standing.await?;
    ensure_may_sit(app, settings, peer, unfinished)?;
    let seeker = Seeker {
        player,
        origin: peer.origin(app),
        settings,
        any_clock: false,
        rating,
        is_bot: peer.is_bot(),
        accepts_bots: false,
        first_moves: recent
            .iter()
            .map(|game| if game.seat == Seat::First { 1 } else { -1 })
            .sum(),
        since: store::now(),
    };
    Ok((seeker, level_after(&recent)))
}

/// One seek's own task, on the node of its connection.
struct Search {
    app: Arc<App>,
    seeker: Seeker,
    /// When the AI sits down, and at which level.
    ai: Option<(Instant, Level)>,
    _ai_place: Option<Claims>,
}

impl Search {
    /// Looks again whenever time may have changed the answer, until the seek is over.
    async fn wait(self, id: SeekId, mut dropped: oneshot::Receiver<()>) {
        while let Some(next_look) = self.next_look() {
            if timeout_at(next_look, &mut dropped).await.is_ok() {
                return self.withdraw(id).await;
            }
            if matches!(self.look(Some(id)).await, Ok(None)) {
                return;
            }
        }
        let _: Result<(), _> = dropped.await;
        self.withdraw(id).await;
    }

    /// None if only another seeker can bring a game.
    fn next_look(&self) -> Option<Instant> {
        let now = Instant::now();
        let for_ai = self
            .ai
            .map(|(at, _)| if at > now { at } else { now + SECOND_LOOK });
        let for_wider_ratings = self.seeker.settings.rated.then_some(now + SECOND_LOOK);
        let for_slow_nodes = self.app.store.node_url().map(|_| now + LEASE);
        [for_ai, for_wider_ratings, for_slow_nodes]
            .into_iter()
            .flatten()
            .min()
    }

    async fn withdraw(&self, id: SeekId) {
        while let Err(StoreError::Failed(_)) = self
            .app
            .store
            .write(move |sql| seeks::remove(sql, id))
            .await
        {
            sleep(SECOND_LOOK).await;
        }
    }

    /// Pairs the seeker if it can. Otherwise tells the id under which the seek now waits, or None
    /// if the seek `open` has ended meanwhile.
    async fn look(&self, open: Option<SeekId>) -> Result<Option<SeekId>, Refusal> {
        let (app, seeker) = (self.app.clone(), self.seeker);
        let ai = self
            .ai
            .filter(|&(at, _)| at <= Instant::now())
            .map(|(_, level)| level);
        let opened = open_room(&self.app, move |sql| {
            match open {
                Some(id) if seeks::find(sql, id)?.is_none() => return Ok(Plan::Instead(None)),
                Some(_) => {}
                None => seeks::end(sql, seeker.player, &[seeker.origin])?,
            }
            Ok(match (find_partner(sql, &app, &seeker)?, ai, open) {
                (Some(partner), ..) => Plan::Open(pair(&seeker, &partner)),
                (None, Some(level), _) => {
                    Plan::Open(listed(&seeker, seat_against_ai(&seeker), Sitter::Ai(level)))
                }
                (None, None, Some(id)) => Plan::Instead(Some(id)),
                (None, None, None) => Plan::Instead(Some(seeks::insert(sql, &seeker)?)),
            })
        });
        Ok(match opened.await? {
            Plan::Open(_) => None,
            Plan::Instead(waiting) => waiting,
        })
    }
}

fn find_partner(sql: &mut dyn Sql, app: &App, seeker: &Seeker) -> store::Result<Option<Seeker>> {
    if !is_there(sql, app, seeker)? {
        return Ok(None);
    }
    for search in [seeks::candidates, seeks::candidates_at_other_clocks] {
        let mut candidates = search(sql, seeker)?;
        while let Some(best) = best_partner(seeker, &candidates, store::now()) {
            if is_there(sql, app, &best.seeker)? {
                return Ok(Some(best.seeker));
            }
            candidates.retain(|seek| seek.id != best.id);
        }
    }
    Ok(None)
}

/// The seek of a connection that has just closed, or of a node that has just died, is still in
/// the table for a moment.
fn is_there(
    sql: &mut dyn Sql,
    app: &App,
    Seeker { player, origin, .. }: &Seeker,
) -> store::Result<bool> {
    if origin.node == app.store.node() {
        Ok(app.online.peer(*player, origin.connection).is_some())
    } else {
        nodes::is_responsive(sql, origin.node)
    }
}

fn pair(seeker: &Seeker, other: &Seeker) -> NewRoom {
    let seat = seat_against(seeker, other).unwrap_or_else(draw_lots);
    let mut room = listed(seeker, seat, sitter(other));
    room.terms.settings = agreed_settings(seeker, other);
    room
}

fn listed(seeker: &Seeker, seat: Seat, opponent: Sitter) -> NewRoom {
    let mut room = NewRoom::new(seeker.settings, seat, sitter(seeker), Some(opponent));
    room.terms.listed = true;
    room
}

fn sitter(seeker: &Seeker) -> Sitter {
    Sitter::Player {
        id: seeker.player,
        bot: seeker.is_bot,
        connections: vec![seeker.origin],
    }
}
