//! Reviews a game for one connection, a position at a time, so that moves can come between.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;
use wuzi_engine::Review;
use wuzi_protocol::{
    ErrorCode, Line, MissedWin, Mistake, Refusal, ReviewProgress, ReviewRequest, Reviewed, RoomId,
    ServerMessage, Settings, Status,
};
use wuzi_rules::{Game, Illegal};

use super::fair_play::ensure_not_in_play;
use crate::app::App;
use crate::connection::Peer;
use crate::host::Directory;

const POSITION_TIME: Duration = Duration::from_millis(150);
/// A very long game gets less time for each position.
const GAME_TIME: Duration = Duration::from_secs(15);

/// The review runs until it is done or the handle is dropped.
pub(crate) async fn start(
    app: &Arc<App>,
    peer: &Arc<Peer>,
    request: ReviewRequest,
) -> Result<AbortOnDropHandle<()>, Refusal> {
    app.limits.analyses.check(&peer.address)?;
    let line = match (&request.room, request.game) {
        (Some(room), None) => finished_line(app, room)
            .await
            .map_err(|refusal| refusal.in_room(room.clone()))?,
        (None, Some(line)) => line,
        _ => {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "a review needs either a room or a game",
            ));
        }
    };
    let judged = app.background.run(peer.address, async move {
        judge(&line).map(|(game, _)| (game, line))
    });
    let (game, line) = judged.await??;
    ensure_not_in_play(app, peer, &game)
        .await
        .map_err(|mut refusal| {
            refusal.room.clone_from(&request.room);
            refusal
        })?;
    let (mut own, mut shared) = app.limits.admit_review(peer.player, peer.address)?;
    let (app, peer) = (app.clone(), peer.clone());
    Ok(AbortOnDropHandle::new(tokio::spawn(async move {
        report_progress(&peer, &game, 0);
        own.wait_for_turn().await;
        shared.wait_for_turn().await;
        match review(&app, &peer, &game, line).await {
            Some(review) => peer.send(&ServerMessage::Reviewed(reviewed(review, request.room))),
            None => peer.refuse(Refusal::new(
                ErrorCode::Unavailable,
                "the AI could not review that game",
            )),
        }
    })))
}

/// Plays a line out, and tells whether it ends with a forbidden move, as an imported game may.
/// That move is left out.
pub(crate) fn judge(line: &Line) -> Result<(Game, bool), Refusal> {
    let plain = Settings::builder()
        .rule(line.settings.rule)
        .size(line.settings.size)
        .build();
    let mut game = Game::new(plain.variant()?);
    for (index, &at) in line.moves.iter().enumerate() {
        match game.apply(&wuzi_rules::Action::Play(at)) {
            Ok(()) => {}
            Err(Illegal::Forbidden(_)) if index + 1 == line.moves.len() => return Ok((game, true)),
            Err(illegal) => {
                let mut refusal = crate::room::position_refusal(illegal);
                refusal.message = format!("move {} ({at}): {}", index + 1, refusal.message);
                return Err(refusal);
            }
        }
    }
    Ok((game, false))
}

async fn finished_line(app: &Arc<App>, room: &RoomId) -> Result<Line, Refusal> {
    let view = Directory::inspect(app, room).await?.view;
    if view.status != Status::Ended {
        return Err(still_running());
    }
    Ok(Line::builder()
        .settings(view.settings)
        .moves(view.moves)
        .build())
}

fn still_running() -> Refusal {
    Refusal::new(
        ErrorCode::NotAllowed,
        "a game can be reviewed only once it has ended",
    )
}

/// `game` is `line` as [`judge`] gives it.
async fn review(app: &App, peer: &Peer, game: &Game, line: Line) -> Option<Review> {
    let total = game.moves().len() as u32 + 1;
    let time = POSITION_TIME.min(GAME_TIME / total);
    let mut assessments = Vec::new();
    for done in 0..total {
        if done > 0 {
            report_progress(peer, game, done);
        }
        assessments.push(app.ai.assess(game.rewound(done as usize), time).await?);
    }
    if line.moves.len() > game.moves().len() {
        let mut after_foul = assessments.last()?.clone();
        (
            after_foul.best,
            after_foul.forced_win,
            after_foul.black_chance,
        ) = (None, None, 0.0);
        assessments.push(after_foul);
    }
    let variant = line.settings.variant().unwrap_or(game.variant());
    let summed_up = async move { Review::new(variant, &line.moves, &assessments) };
    app.background.run(peer.address, summed_up).await.ok()
}

fn report_progress(peer: &Peer, game: &Game, done: u32) {
    let progress = ReviewProgress::builder()
        .done(done)
        .total(game.moves().len() as u32 + 1);
    peer.send(&ServerMessage::ReviewProgress(progress.build()));
}

fn reviewed(review: Review, room: Option<RoomId>) -> Reviewed {
    let decisive = review.decisive.map(|mistake| {
        Mistake::builder()
            .ply(mistake.ply as u32)
            .better(mistake.better)
            .build()
    });
    let missed_wins = review.missed_wins.into_iter().map(|win| {
        MissedWin::builder()
            .ply(win.ply as u32)
            .line(win.line)
            .build()
    });
    let reviewed = Reviewed::builder().maybe_room(room).chances(review.chances);
    reviewed
        .maybe_decisive(decisive)
        .missed_wins(missed_wins.collect())
        .build()
}
