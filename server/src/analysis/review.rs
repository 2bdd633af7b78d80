//! Reviews a game for one connection, a position at a time, so that moves can come between.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;
use wuzi_engine::Review;
use wuzi_protocol::{
    ErrorCode, Line, MissedWin, Mistake, Refusal, ReviewProgress, ReviewRequest, Reviewed, RoomId,
    ServerMessage, Status,
};
use wuzi_rules::Game;

use super::Analysis;
use super::position::judge;
use crate::account::Peer;
use crate::net::limit::Cap;

const REVIEWS: Cap = Cap::shared(16, "reviews under way; try again soon");
pub(super) const REVIEWS_PER_ADDRESS: usize = 2;
pub(super) const REVIEWS_PER_PLAYER: usize = 1;
const POSITION_TIME: Duration = Duration::from_millis(150);
/// A very long game gets less time for each position.
const GAME_TIME: Duration = Duration::from_secs(15);

impl Analysis {
    /// The review runs until it is done or the handle is dropped.
    pub(crate) async fn start_review(
        self: &Arc<Self>,
        peer: &Arc<Peer>,
        request: ReviewRequest,
    ) -> Result<AbortOnDropHandle<()>, Refusal> {
        self.analyses.check(&peer.address)?;
        let line = match (&request.room, request.game) {
            (Some(room), None) => self
                .finished_line(room)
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
        let judged = self.background.run(peer.address, async move {
            judge(&line).map(|judged| (judged, line))
        });
        let ((game, ends_in_foul), line) = judged.await??;
        self.ensure_not_in_play(peer, &game)
            .await
            .map_err(|mut refusal| {
                refusal.room.clone_from(&request.room);
                refusal
            })?;
        self.enforcement
            .check(self.reviews_by_address.in_use(), REVIEWS)?;
        let mut own = self.reviews_by_player.claim(peer.player);
        let mut shared = self.reviews_by_address.claim(peer.address);
        let (analysis, peer) = (self.clone(), peer.clone());
        Ok(AbortOnDropHandle::new(tokio::spawn(async move {
            report_progress(&peer, &game, 0);
            own.wait_for_turn().await;
            shared.wait_for_turn().await;
            match analysis.review(&peer, &game, ends_in_foul, line).await {
                Some(review) => peer.send(&ServerMessage::Reviewed(reviewed(review, request.room))),
                None => peer.refuse(Refusal::new(
                    ErrorCode::Unavailable,
                    "the AI could not review that game",
                )),
            }
        })))
    }

    async fn finished_line(&self, room: &RoomId) -> Result<Line, Refusal> {
        let view = self.games.inspect(room).await?.view;
        if view.status != Status::Ended {
            let message = "a game can be reviewed only once it has ended";
            return Err(Refusal::new(ErrorCode::NotAllowed, message));
        }
        Ok(Line::builder()
            .settings(view.settings)
            .moves(view.moves)
            .build())
    }

    /// `game` and `ends_in_foul` are what [`judge`] makes of `line`.
    async fn review(
        &self,
        peer: &Peer,
        game: &Game,
        ends_in_foul: bool,
        line: Line,
    ) -> Option<Review> {
        let total = game.moves().len() as u32 + 1;
        let time = POSITION_TIME.min(GAME_TIME / total);
        let mut assessments = Vec::new();
        for done in 0..total {
            if done > 0 {
                report_progress(peer, game, done);
            }
            assessments.push(self.ai.assess(game.rewound(done as usize), time).await?);
        }
        if ends_in_foul {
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
        self.background.run(peer.address, summed_up).await.ok()
    }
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
