//! The players, and which kinds of game they keep going.

mod connection;
mod player;
mod strategy;
mod timings;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use wuzi_protocol::{Opening, RoomId, Rule, Settings, Size, TimeControl, Token};

pub(crate) use self::connection::Connection;
use self::player::Player;
use crate::ledger::Ledger;
use crate::site::Site;

/// Too long for a flag to fall, and without increment, so that a clock shows what it was charged.
const CLOCK: TimeControl = TimeControl::new(1800, 0);
/// An account plays this many games at once, so that its rating is updated from several rooms.
const GAMES_PER_ACCOUNT: usize = 4;
const OPENINGS: [(Rule, Opening); 6] = [
    (Rule::Standard, Opening::Swap2),
    (Rule::Renju, Opening::Soosyrv8),
    (Rule::Renju, Opening::Taraguchi10),
    (Rule::Freestyle, Opening::Pro),
    (Rule::Caro, Opening::Swap),
    (Rule::Standard, Opening::LongPro),
];

#[derive(Clone, Copy)]
pub(crate) struct Habits {
    /// The mean time for a move.
    pub(crate) pace: Duration,
    /// How long a player bears a silent game before trying a new connection.
    pub(crate) patience: Duration,
}

/// How a player comes by games.
enum Role {
    /// A new guest for each game, so that nearly every seeker has sought exactly once.
    Seeker(Settings),
    Account(Settings, Token),
    AgainstAi(Settings),
    Host(Settings, Invitation),
    Invited(Invitation),
}

/// Where a host leaves the link to its waiting room.
type Invitation = Arc<Mutex<Option<RoomId>>>;

pub(crate) struct Crowd {
    entrances: Vec<String>,
    ledger: Arc<Ledger>,
    habits: Habits,
    tasks: TaskTracker,
    dispersed: CancellationToken,
}

impl Crowd {
    pub(crate) fn gather(
        site: &Site,
        ledger: &Arc<Ledger>,
        games: usize,
        habits: Habits,
        rng: &mut StdRng,
    ) -> Result<Arc<Self>> {
        let crowd = Arc::new(Self {
            entrances: site.entrances(),
            ledger: ledger.clone(),
            habits,
            tasks: TaskTracker::new(),
            dispersed: CancellationToken::new(),
        });
        for role in roles(site, games)? {
            crowd.spawn(Player::new(crowd.clone(), role, StdRng::from_rng(rng)).run());
        }
        Ok(crowd)
    }

    /// Every player leaves in mid-game.
    pub(crate) async fn disperse(&self) {
        self.dispersed.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let until_dispersed = self.dispersed.clone().run_until_cancelled_owned(task);
        self.tasks.spawn(until_dispersed);
    }
}

/// A fifth each of casual, timed, AI, opening and rated games.
fn roles(site: &Site, games: usize) -> Result<Vec<Role>> {
    // Somebody is always between two games, so there are a few more tables than games.
    let tables = (games + games / 10).div_ceil(5);
    let casual = Settings::builder().size(Size::new(9)?).build();
    let timed = Settings::builder().rule(Rule::Renju).clock(CLOCK).build();
    let rated = Settings::builder().clock(CLOCK).rated(true).build();
    let mut roles = Vec::new();
    for (table, (rule, opening)) in OPENINGS.into_iter().cycle().take(tables).enumerate() {
        let terms = Settings::builder().rule(rule).opening(opening);
        let terms = terms.maybe_clock((table % 2 == 0).then_some(CLOCK)).build();
        let invitation = Invitation::default();
        roles.extend([casual, casual, timed, timed].map(Role::Seeker));
        roles.push(Role::AgainstAi([timed, casual, terms][table % 3]));
        roles.push(Role::Host(terms, invitation.clone()));
        roles.push(Role::Invited(invitation));
    }
    for number in 0..(2 * tables).div_ceil(GAMES_PER_ACCOUNT).max(2) {
        let token = site.register(&format!("soaker{}", number + 100))?;
        roles.push(Role::Account(rated, token));
    }
    Ok(roles)
}
