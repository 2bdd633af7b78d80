//! How long a client waits for a server, and before it asks again.

use std::time::Duration;

/// Shorter waits find a game sooner after its node fails. Longer ones suit a slow network.
///
/// ```
/// let mut timings = wuzi_client::Timings::default();
/// timings.ping_timeout = std::time::Duration::from_secs(2);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Timings {
    /// For a WebSocket to open, which on a frozen node it never does. The node of a room gets
    /// twice as long after each miss, but five seconds at most. The default is 30 seconds.
    pub opening_timeout: Duration,
    /// For the answer to a ping, which is sent after three seconds of silence. The default is
    /// five seconds.
    pub ping_timeout: Duration,
    /// The wait before the site is asked for a room that was lost, given how often it has been
    /// asked in vain. The default is 50 ms at first, and then 250 ms.
    pub retry_delay: fn(u32) -> Duration,
}

impl Default for Timings {
    fn default() -> Self {
        Self {
            // A server that has just started may have a crowd to let in.
            opening_timeout: Duration::from_secs(30),
            ping_timeout: Duration::from_secs(5),
            // The site often knows the room's new node at once. If not, it may take a while.
            retry_delay: |failures| Duration::from_millis(if failures == 0 { 50 } else { 250 }),
        }
    }
}
