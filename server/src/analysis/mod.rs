//! Judging, importing, analysing and reviewing games that a client brings. Nothing here is stored.

mod departures;
mod fair_play;
mod import;
mod live;
mod position;
mod review;
mod rows;
mod tasks;

use std::sync::Arc;
use std::time::Duration;

use self::departures::Departures;
pub(crate) use self::import::FILE_BYTES;
pub(crate) use self::live::LiveAnalysis;
pub(crate) use self::position::variants;
use crate::account::Online;
use crate::ai;
use crate::background::Background;
use crate::db::Db;
use crate::game::Games;
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate, Shares};

const ANALYSES_PER_ADDRESS: Allowance =
    Allowance::new(120, Duration::from_secs(2), "reviews and imports");

pub(crate) struct Analysis {
    db: Db,
    online: Arc<Online>,
    games: Arc<Games>,
    ai: Arc<ai::Pool>,
    analysts: ai::Workers<tasks::Analyst>,
    background: Arc<Background>,
    departures: Departures,
    enforcement: Enforcement,
    analyses: Rate<Address>,
    live_rate: Rate<Address>,
    live_by_address: Shares<Address>,
    reviews_by_player: Shares<PlayerId>,
    reviews_by_address: Shares<Address>,
}

impl Analysis {
    pub(crate) fn new(
        db: Db,
        online: Arc<Online>,
        games: Arc<Games>,
        ai: Arc<ai::Pool>,
        background: Arc<Background>,
        enforcement: Enforcement,
    ) -> Arc<Self> {
        let analysis = Arc::new(Self {
            db,
            online,
            games,
            ai,
            background,
            analysts: ai::Workers::new(),
            departures: Departures::default(),
            enforcement,
            analyses: Rate::new(enforcement, ANALYSES_PER_ADDRESS),
            live_rate: Rate::new(enforcement, live::STARTS_PER_ADDRESS),
            live_by_address: Shares::new(enforcement, live::TURNS_PER_ADDRESS),
            reviews_by_player: Shares::new(enforcement, review::REVIEWS_PER_PLAYER),
            reviews_by_address: Shares::new(enforcement, review::REVIEWS_PER_ADDRESS),
        });
        analysis
            .online
            .left
            .subscribe(&analysis, |analysis, peer| analysis.departures.note(peer));
        analysis
    }
}
