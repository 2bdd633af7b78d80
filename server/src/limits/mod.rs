//! Every limit on what clients may ask, with its reason. `docs/limits.md` lists them for operators.
//!
//! Limits by address leave room for a classroom of 60 behind one router.

mod address;
mod guesses;
mod rate;
mod shares;

use std::ops::RangeInclusive;
use std::time::Duration;

use wuzi_protocol::{ErrorCode, Refusal};

pub(crate) use self::address::{Address, Census, Place};
use self::guesses::Guesses;
pub(crate) use self::rate::{Allowance, OwnRate, Pace, Rate};
pub(crate) use self::shares::{Claim, Shares};
use crate::player::PlayerId;

/// The longest real message, a review of a full 26×26 board, is under 5 KiB.
pub(crate) const FRAME_BYTES: usize = 16 * 1024;
pub(crate) const JSON_BODY_BYTES: usize = 16 * 1024;
/// A tournament's games are well under a megabyte; whole databases are for `wuzi convert`.
pub(crate) const RECORD_BODY_BYTES: usize = 4 * 1024 * 1024;
pub(crate) const HEADER_BYTES: usize = 32 * 1024;
pub(crate) const CHAT_LENGTH: usize = 500;
pub(crate) const NAME_LENGTH: RangeInclusive<usize> = 2..=20;
pub(crate) const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;
pub(crate) const REPORT_LENGTH: usize = 2000;
/// What may wait for a client that does not read. Past it the client is dropped, and resumes
/// from a snapshot.
pub(crate) const OUTBOX_BYTES: usize = 1024 * 1024;

/// A subscriber keeps a room in memory, and a client need never `unwatch`. So it stays in only
/// this many of the rooms whose end it saw, for their chat and rematch.
pub(crate) const FINISHED_ROOMS_PER_CONNECTION: usize = 8;

pub(crate) const HEADER_TIME: Duration = Duration::from_secs(10);
pub(crate) const BODY_TIME: Duration = Duration::from_secs(30);
/// After this a socket that is no WebSocket takes no further request.
pub(crate) const HTTP_SOCKET_TIME: Duration = Duration::from_secs(5 * 60);
pub(crate) const HELLO_TIME: Duration = Duration::from_secs(10);

/// A browser opens up to six sockets for the page's files, and one for play.
const SOCKETS_PER_ADDRESS: usize = 1000;
/// The same for clients behind a proxy, whose sockets are not counted.
const OPEN_REQUESTS_PER_ADDRESS: usize = 1000;
const CONNECTIONS_PER_ADDRESS: usize = 500;
const CONNECTIONS_PER_PLAYER: usize = 32;
const SUBSCRIPTIONS_PER_CONNECTION: usize = 200;
const UNFINISHED_ROOMS_PER_PLAYER: usize = 100;
/// Beyond this the AI would have too little time for a move to be worth playing.
const AI_GAMES: usize = 1000;
const AI_GAMES_PER_ADDRESS: usize = 200;
const AI_GAMES_PER_PLAYER: usize = 40;
const REVIEWS: usize = 16;
const REVIEWS_PER_ADDRESS: usize = 2;
const REVIEWS_PER_PLAYER: usize = 1;
/// Bounds the memory of the large files that are being uploaded and read.
const LARGE_IMPORTS: usize = 16;
/// Fewer than [`JOBS_PER_ADDRESS`], so that a classmate's pages still load.
const LARGE_IMPORTS_PER_ADDRESS: usize = 2;
/// Fewer than the store has readers, so that one address never holds them all.
pub(crate) const JOBS_PER_ADDRESS: usize = 3;
const BLOCKS_PER_PLAYER: usize = 1000;
/// Each password takes 19 MiB while it is hashed.
pub(crate) const HASHES_AT_ONCE: usize = 4;
/// The last of these waits about half a minute on a small machine.
pub(crate) const HASHES_WAITING: usize = 1000;

const MESSAGES_PER_CONNECTION: Allowance =
    Allowance::new(200, Duration::from_millis(20), "messages");
/// Or an address's 500 connections could send as much as a whole site does.
const MESSAGES_PER_ADDRESS: Allowance =
    Allowance::new(10_000, Duration::from_millis(1), "messages");
/// All but moves and pings. Many read or write the database, or are answered with whole games.
const LOOKUPS_PER_ADDRESS: Allowance = Allowance::new(3000, Duration::from_millis(5), "messages");
const REQUESTS_PER_ADDRESS: Allowance = Allowance::new(1200, Duration::from_millis(10), "requests");
/// A first visit takes about 60 files.
const FILES_PER_ADDRESS: Allowance = Allowance::new(10_000, Duration::from_millis(2), "files");
const GUESTS_PER_ADDRESS: Allowance = Allowance::new(300, Duration::from_secs(2), "new guests");
const GAMES_PER_PLAYER: Allowance =
    Allowance::new(40, Duration::from_secs(2), "seeks and new rooms");
const GAMES_PER_ADDRESS: Allowance =
    Allowance::new(600, Duration::from_millis(200), "seeks and new rooms");
const CHALLENGES_PER_PLAYER: Allowance = Allowance::new(5, Duration::from_secs(20), "challenges");
const CHAT_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(2), "lines of chat");
const HINTS_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(2), "hints");
const HINTS_PER_ADDRESS: Allowance = Allowance::new(600, Duration::from_millis(200), "hints");
const ANALYSES_PER_ADDRESS: Allowance =
    Allowance::new(120, Duration::from_secs(2), "reviews and imports");
const DOWNLOADS_PER_ADDRESS: Allowance = Allowance::new(120, Duration::from_secs(10), "downloads");
const REGISTRATIONS_PER_ADDRESS: Allowance =
    Allowance::new(240, Duration::from_secs(15), "new accounts");
/// Right or wrong, each is hashed.
const PASSWORDS_PER_ADDRESS: Allowance = Allowance::new(600, Duration::from_millis(500), "logins");
const GUESSES_PER_ADDRESS: Allowance = Allowance::new(300, Duration::from_secs(5), "guesses");
const GUESSES_PER_NAME_AND_ADDRESS: Allowance =
    Allowance::new(10, Duration::from_secs(60), "guesses");
/// Past this, an address has one guess at a time.
const GUESSES_PER_NAME: Allowance = Allowance::new(50, Duration::from_secs(60), "guesses");
const REPORTS_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(600), "reports");
const REPORTS_PER_ADDRESS: Allowance = Allowance::new(120, Duration::from_secs(120), "reports");

/// On a player's share, and on that of their address.
pub(crate) type Claims = (Claim<PlayerId>, Claim<Address>);

pub(crate) struct Limits {
    /// False under `--no-rate-limits`.
    pub(crate) enforced: bool,
    max_sockets: usize,
    pub(crate) sockets: Census,
    pub(crate) connections: Census,
    pub(crate) open_requests: Census,
    ai_games_by_address: Shares<Address>,
    ai_games_by_player: Shares<PlayerId>,
    reviews_by_address: Shares<Address>,
    reviews_by_player: Shares<PlayerId>,
    large_imports: Shares<Address>,
    pub(crate) requests: Rate<Address>,
    pub(crate) files: Pace<Address>,
    pub(crate) frames: Pace<Address>,
    pub(crate) lookups: Pace<Address>,
    pub(crate) guests: Rate<Address>,
    pub(crate) analyses: Rate<Address>,
    games_by_address: Rate<Address>,
    games_by_player: Rate<PlayerId>,
    pub(crate) challenges: Rate<PlayerId>,
    pub(crate) chat: Rate<PlayerId>,
    hints_by_address: Rate<Address>,
    hints_by_player: Rate<PlayerId>,
    pub(crate) downloads: Rate<Address>,
    pub(crate) registrations: Rate<Address>,
    pub(crate) passwords: Rate<Address>,
    pub(crate) guesses: Guesses,
    reports_by_address: Rate<Address>,
    reports_by_player: Rate<PlayerId>,
}

impl Limits {
    pub(crate) fn new(enforced: bool, max_sockets: usize) -> Self {
        Self {
            enforced,
            max_sockets,
            sockets: Census::new(enforced.then_some(SOCKETS_PER_ADDRESS)),
            connections: Census::new(enforced.then_some(CONNECTIONS_PER_ADDRESS)),
            open_requests: Census::new(enforced.then_some(OPEN_REQUESTS_PER_ADDRESS)),
            ai_games_by_address: Shares::new(enforced, AI_GAMES_PER_ADDRESS),
            ai_games_by_player: Shares::new(enforced, AI_GAMES_PER_PLAYER),
            reviews_by_address: Shares::new(enforced, REVIEWS_PER_ADDRESS),
            reviews_by_player: Shares::new(enforced, REVIEWS_PER_PLAYER),
            large_imports: Shares::new(enforced, LARGE_IMPORTS_PER_ADDRESS),
            frames: Pace::new(enforced, MESSAGES_PER_ADDRESS),
            lookups: Pace::new(enforced, LOOKUPS_PER_ADDRESS),
            files: Pace::new(enforced, FILES_PER_ADDRESS),
            requests: Rate::new(enforced, REQUESTS_PER_ADDRESS),
            guests: Rate::new(enforced, GUESTS_PER_ADDRESS),
            analyses: Rate::new(enforced, ANALYSES_PER_ADDRESS),
            games_by_address: Rate::new(enforced, GAMES_PER_ADDRESS),
            games_by_player: Rate::new(enforced, GAMES_PER_PLAYER),
            challenges: Rate::new(enforced, CHALLENGES_PER_PLAYER),
            chat: Rate::new(enforced, CHAT_PER_PLAYER),
            hints_by_address: Rate::new(enforced, HINTS_PER_ADDRESS),
            hints_by_player: Rate::new(enforced, HINTS_PER_PLAYER),
            downloads: Rate::new(enforced, DOWNLOADS_PER_ADDRESS),
            registrations: Rate::new(enforced, REGISTRATIONS_PER_ADDRESS),
            passwords: Rate::new(enforced, PASSWORDS_PER_ADDRESS),
            guesses: Guesses::new(enforced),
            reports_by_address: Rate::new(enforced, REPORTS_PER_ADDRESS),
            reports_by_player: Rate::new(enforced, REPORTS_PER_PLAYER),
        }
    }

    /// The rate of one new connection's messages.
    pub(crate) fn messages(&self) -> OwnRate {
        OwnRate::new(self.enforced, MESSAGES_PER_CONNECTION)
    }

    pub(crate) fn check_new_game(&self, player: PlayerId, address: Address) -> Result<(), Refusal> {
        self.games_by_player.check(&player)?;
        self.games_by_address.check(&address)
    }

    pub(crate) fn check_report(&self, player: PlayerId, address: Address) -> Result<(), Refusal> {
        self.reports_by_player.check(&player)?;
        self.reports_by_address.check(&address)
    }

    pub(crate) fn check_blocks(&self, held: usize) -> Result<(), Refusal> {
        self.check(
            held,
            BLOCKS_PER_PLAYER,
            ErrorCode::RateLimited,
            "players whom you block; unblock one",
        )
    }

    pub(crate) fn has_room_for_socket(&self, open: usize) -> bool {
        open < self.max_sockets
    }

    /// The last tenth of the sockets is kept for players who have a game to return to.
    pub(crate) fn check_newcomer(&self, open_sockets: usize) -> Result<(), Refusal> {
        let most = self.max_sockets - self.max_sockets / 10;
        self.check(
            open_sockets,
            most,
            ErrorCode::Busy,
            "connections, which is all that this server can take",
        )
    }

    pub(crate) fn check_own_connections(&self, open: usize) -> Result<(), Refusal> {
        self.check(
            open,
            CONNECTIONS_PER_PLAYER,
            ErrorCode::RateLimited,
            "connections of yours; close one",
        )
    }

    pub(crate) fn check_subscriptions(&self, held: usize) -> Result<(), Refusal> {
        self.check(
            held,
            SUBSCRIPTIONS_PER_CONNECTION,
            ErrorCode::RateLimited,
            "rooms on this connection; leave one",
        )
    }

    pub(crate) fn check_unfinished_rooms(&self, held: usize) -> Result<(), Refusal> {
        self.check(
            held,
            UNFINISHED_ROOMS_PER_PLAYER,
            ErrorCode::RateLimited,
            "unfinished games of yours; end one",
        )
    }

    /// Keeps a place for a game against the AI that is about to begin.
    pub(crate) fn admit_ai_game(
        &self,
        player: PlayerId,
        address: Address,
    ) -> Result<Claims, Refusal> {
        // Claimed first, so that requests which come together count each other.
        let claims = self.count_ai_game(player, address);
        let limited = ErrorCode::RateLimited;
        let own = self.ai_games_by_player.claims_of(player) - 1;
        self.check(
            own,
            AI_GAMES_PER_PLAYER,
            limited,
            "games of yours against the AI; end one",
        )?;
        let near = self.ai_games_by_address.claims_of(address) - 1;
        self.check(
            near,
            AI_GAMES_PER_ADDRESS,
            limited,
            "games against the AI at your address",
        )?;
        let all = self.ai_games_by_address.in_use() - 1;
        self.check(
            all,
            AI_GAMES,
            ErrorCode::Busy,
            "games against the AI; try again soon",
        )?;
        Ok(claims)
    }

    /// A game that exists is never refused. Beyond its address's share it takes no one else's place.
    pub(crate) fn count_ai_game(&self, player: PlayerId, address: Address) -> Claims {
        (
            self.ai_games_by_player.claim(player),
            self.ai_games_by_address.claim(address),
        )
    }

    pub(crate) fn check_hint(&self, player: PlayerId, address: Address) -> Result<(), Refusal> {
        self.hints_by_player.check(&player)?;
        self.hints_by_address.check(&address)
    }

    /// The review may start once both claims have their turn.
    pub(crate) fn admit_review(
        &self,
        player: PlayerId,
        address: Address,
    ) -> Result<Claims, Refusal> {
        let running = self.reviews_by_address.in_use();
        self.check(
            running,
            REVIEWS,
            ErrorCode::Busy,
            "reviews under way; try again soon",
        )?;
        Ok((
            self.reviews_by_player.claim(player),
            self.reviews_by_address.claim(address),
        ))
    }

    /// Waits for the address's turn. The server's limit bounds memory, and so is never lifted.
    pub(crate) async fn admit_large_import(
        &self,
        address: Address,
    ) -> Result<Claim<Address>, Refusal> {
        let mut claim = self.large_imports.claim(address);
        if self.large_imports.in_use() > LARGE_IMPORTS {
            let message = "too many files are being read; try again soon";
            return Err(Refusal::new(ErrorCode::Busy, message));
        }
        claim.wait_for_turn().await;
        Ok(claim)
    }

    /// Frees the memory of everyone whose allowances are full again.
    pub(crate) fn forget_the_quiet(&self) {
        for rate in [
            &self.requests,
            &self.files.rate,
            &self.frames.rate,
            &self.lookups.rate,
            &self.guests,
            &self.analyses,
            &self.games_by_address,
            &self.hints_by_address,
            &self.downloads,
            &self.registrations,
            &self.passwords,
            &self.reports_by_address,
        ] {
            rate.forget_the_quiet();
        }
        for rate in [
            &self.games_by_player,
            &self.challenges,
            &self.chat,
            &self.hints_by_player,
            &self.reports_by_player,
        ] {
            rate.forget_the_quiet();
        }
        self.guesses.forget_the_quiet();
    }

    fn check(&self, count: usize, most: usize, code: ErrorCode, what: &str) -> Result<(), Refusal> {
        if self.enforced && count >= most {
            return Err(Refusal::new(
                code,
                format!("there are already {most} {what}"),
            ));
        }
        Ok(())
    }
}
