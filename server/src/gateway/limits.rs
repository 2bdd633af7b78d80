//! The limits on sockets and requests, whatever they ask for.

use std::time::Duration;

use wuzi_protocol::Refusal;

use crate::net::limit::{Address, Allowance, Cap, Census, Enforcement, Pace, Rate};

pub(super) const JSON_BODY_BYTES: usize = 16 * 1024;
pub(super) const HEADER_BYTES: usize = 32 * 1024;

pub(super) const HEADER_TIME: Duration = Duration::from_secs(10);
pub(super) const BODY_TIME: Duration = Duration::from_secs(30);
/// After this a socket that is no WebSocket takes no further request.
pub(super) const HTTP_SOCKET_TIME: Duration = Duration::from_secs(5 * 60);
pub(super) const HELLO_TIME: Duration = Duration::from_secs(10);

/// A browser opens up to six sockets for the page's files, and one for play.
const SOCKETS_PER_ADDRESS: usize = 1000;
/// The same for clients behind a proxy, whose sockets are not counted.
const OPEN_REQUESTS_PER_ADDRESS: usize = 1000;
const CONNECTIONS_PER_ADDRESS: usize = 500;

/// All but moves and pings. Many read or write the database, or are answered with whole games.
const LOOKUPS_PER_ADDRESS: Allowance = Allowance::new(3000, Duration::from_millis(5), "messages");
/// With takebacks a client could have the costliest position judged again and again.
const TAKEBACKS_PER_ADDRESS: Allowance =
    Allowance::new(100, Duration::from_millis(50), "takebacks");
const REQUESTS_PER_ADDRESS: Allowance = Allowance::new(1200, Duration::from_millis(10), "requests");
/// A first visit takes about 60 files.
const FILES_PER_ADDRESS: Allowance = Allowance::new(10_000, Duration::from_millis(2), "files");
const DOWNLOADS_PER_ADDRESS: Allowance = Allowance::new(120, Duration::from_secs(10), "downloads");

pub(super) struct Limits {
    enforcement: Enforcement,
    max_sockets: usize,
    pub(super) sockets: Census,
    pub(super) connections: Census,
    pub(super) open_requests: Census,
    pub(super) requests: Rate<Address>,
    pub(super) downloads: Rate<Address>,
    pub(super) files: Pace<Address>,
    pub(super) lookups: Pace<Address>,
    pub(super) takebacks: Pace<Address>,
}

impl Limits {
    pub(super) fn new(enforcement: Enforcement, max_sockets: usize) -> Self {
        let census = |most| Census::new(enforcement, most);
        Self {
            enforcement,
            max_sockets,
            sockets: census(SOCKETS_PER_ADDRESS),
            connections: census(CONNECTIONS_PER_ADDRESS),
            open_requests: census(OPEN_REQUESTS_PER_ADDRESS),
            requests: Rate::new(enforcement, REQUESTS_PER_ADDRESS),
            downloads: Rate::new(enforcement, DOWNLOADS_PER_ADDRESS),
            files: Pace::new(enforcement, FILES_PER_ADDRESS),
            lookups: Pace::new(enforcement, LOOKUPS_PER_ADDRESS),
            takebacks: Pace::new(enforcement, TAKEBACKS_PER_ADDRESS),
        }
    }

    pub(super) fn has_room_for_socket(&self, open: usize) -> bool {
        open < self.max_sockets
    }

    /// The last tenth of the sockets is kept for players who have a game to return to.
    pub(super) fn check_newcomer(&self, open_sockets: usize) -> Result<(), Refusal> {
        let most = self.max_sockets - self.max_sockets / 10;
        let cap = Cap::shared(most, "connections, which is all that this server can take");
        self.enforcement.check(open_sockets, cap)
    }
}
