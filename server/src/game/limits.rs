//! The limits on games, and on what is done in them.

use std::time::Duration;

use wuzi_protocol::{ErrorCode, Refusal, Settings};

use crate::account::Peer;
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Cap, Claim, Enforcement, Rate, Shares};

const SUBSCRIPTIONS_PER_CONNECTION: Cap = Cap::own(200, "rooms on this connection; leave one");
const UNFINISHED_ROOMS_PER_PLAYER: Cap = Cap::own(100, "unfinished games of yours; end one");
/// Beyond this the AI would have too little time for a move to be worth playing.
const AI_GAMES: Cap = Cap::shared(1000, "games against the AI; try again soon");
const AI_GAMES_PER_ADDRESS: Cap = Cap::own(200, "games against the AI at your address");
const AI_GAMES_PER_PLAYER: Cap = Cap::own(40, "games of yours against the AI; end one");
/// A subscriber keeps a room in memory, and a client need never `unwatch`. So it stays in only
/// this many of the rooms whose end it saw, for their chat and rematch.
pub(super) const FINISHED_ROOMS_PER_CONNECTION: usize = 8;
pub(super) const CHAT_LENGTH: usize = 500;

const GAMES_PER_PLAYER: Allowance =
    Allowance::new(40, Duration::from_secs(2), "seeks and new rooms");
const GAMES_PER_ADDRESS: Allowance =
    Allowance::new(600, Duration::from_millis(200), "seeks and new rooms");
const CHAT_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(2), "lines of chat");
const PLANS_PER_PLAYER: Allowance = Allowance::new(30, Duration::from_secs(2), "plans");
const HINTS_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(2), "hints");
const HINTS_PER_ADDRESS: Allowance = Allowance::new(600, Duration::from_millis(200), "hints");

/// Counts as one game against the AI, for a player and for their address, until it is dropped.
pub(crate) struct AiPlace {
    _of_player: Claim<PlayerId>,
    _of_address: Claim<Address>,
}

pub(crate) struct Limits {
    enforcement: Enforcement,
    ai_games_by_player: Shares<PlayerId>,
    ai_games_by_address: Shares<Address>,
    games_by_player: Rate<PlayerId>,
    games_by_address: Rate<Address>,
    hints_by_player: Rate<PlayerId>,
    hints_by_address: Rate<Address>,
    pub(super) chat: Rate<PlayerId>,
    pub(super) plans: Rate<PlayerId>,
}

impl Limits {
    pub(super) fn new(enforcement: Enforcement) -> Self {
        Self {
            enforcement,
            ai_games_by_player: Shares::new(enforcement, AI_GAMES_PER_PLAYER.most),
            ai_games_by_address: Shares::new(enforcement, AI_GAMES_PER_ADDRESS.most),
            games_by_player: Rate::new(enforcement, GAMES_PER_PLAYER),
            games_by_address: Rate::new(enforcement, GAMES_PER_ADDRESS),
            hints_by_player: Rate::new(enforcement, HINTS_PER_PLAYER),
            hints_by_address: Rate::new(enforcement, HINTS_PER_ADDRESS),
            chat: Rate::new(enforcement, CHAT_PER_PLAYER),
            plans: Rate::new(enforcement, PLANS_PER_PLAYER),
        }
    }

    pub(crate) fn check_new_game(&self, peer: &Peer) -> Result<(), Refusal> {
        self.games_by_player.check(&peer.player)?;
        self.games_by_address.check(&peer.address)
    }

    /// Whether a player who has this many unfinished games may begin one with these settings.
    pub(crate) fn check_may_sit(
        &self,
        peer: &Peer,
        settings: Settings,
        unfinished: usize,
    ) -> Result<(), Refusal> {
        let identity = peer.identity();
        let refuse = |why| Err(Refusal::new(ErrorCode::NotAllowed, why));
        if settings.rated && !identity.is_account() {
            return refuse("rated games need an account");
        }
        // Its rating would stand among those of people.
        if settings.rated && peer.is_bot() && !identity.bot {
            return refuse("a bot's rated games need a token from /api/me/bot-token");
        }
        self.check_unfinished_rooms(unfinished)
    }

    /// Keeps a place for a game against the AI that is about to begin.
    pub(crate) fn admit_ai_game(&self, peer: &Peer) -> Result<AiPlace, Refusal> {
        // Claimed first, so that requests which come together count each other.
        let place = self.count_ai_game(peer);
        for (with_this_one, cap) in [
            (
                self.ai_games_by_player.claims_of(peer.player),
                AI_GAMES_PER_PLAYER,
            ),
            (
                self.ai_games_by_address.claims_of(peer.address),
                AI_GAMES_PER_ADDRESS,
            ),
            (self.ai_games_by_address.in_use(), AI_GAMES),
        ] {
            self.enforcement.check(with_this_one - 1, cap)?;
        }
        Ok(place)
    }

    /// A game that exists is never refused. Beyond its address's share it takes no one else's place.
    pub(super) fn count_ai_game(&self, peer: &Peer) -> AiPlace {
        AiPlace {
            _of_player: self.ai_games_by_player.claim(peer.player),
            _of_address: self.ai_games_by_address.claim(peer.address),
        }
    }

    pub(super) fn check_hint(&self, peer: &Peer) -> Result<(), Refusal> {
        self.hints_by_player.check(&peer.player)?;
        self.hints_by_address.check(&peer.address)
    }

    pub(super) fn check_subscriptions(&self, peer: &Peer) -> Result<(), Refusal> {
        self.enforcement
            .check(peer.subscriptions(), SUBSCRIPTIONS_PER_CONNECTION)
    }

    pub(crate) fn check_unfinished_rooms(&self, held: usize) -> Result<(), Refusal> {
        self.enforcement.check(held, UNFINISHED_ROOMS_PER_PLAYER)
    }
}
