//! Work that is repeated for as long as the server runs.

use std::time::Duration;

/// After an outage, players have this long to return before anything is cleared away.
pub(crate) const TIME_TO_RETURN: Duration = Duration::from_secs(60 * 60);

/// Does `chore` after each `pause`, for ever. One that fails is simply done at its next turn.
pub(crate) async fn every<F: Future>(pause: Duration, chore: impl Fn() -> F) {
    loop {
        tokio::time::sleep(pause).await;
        chore().await;
    }
}
