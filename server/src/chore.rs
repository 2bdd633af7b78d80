//! Work that is repeated for as long as the server runs.

use std::time::Duration;

/// After an outage, players have this long to return before anything is cleared away.
pub(crate) const TIME_TO_RETURN: Duration = Duration::from_secs(11 * 60);

/// Does `chore` after each `pause`, for ever. One that fails is simply done at its next turn.
pub(crate) async fn every<F: Future>(pause: Duration, chore: impl Fn() -> F) {
    loop {
        tokio::time::sleep(pause).await;
        chore().await;
    }
}

/// Does `chore` once players have had time to return, and then after each `pause`.
pub(crate) async fn once_all_are_back<F: Future>(pause: Duration, chore: impl Fn() -> F) {
    tokio::time::sleep(TIME_TO_RETURN).await;
    chore().await;
    every(pause, chore).await;
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use tokio::time::{Instant, timeout};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn clearing_away_spares_the_first_ten_minutes_and_fits_into_a_lesson() {
        let (start, minutes) = (Instant::now(), RefCell::new(Vec::new()));
        let hour = Duration::from_secs(3600);
        let note = || async { minutes.borrow_mut().push(start.elapsed().as_secs() / 60) };
        let _ = timeout(2 * hour, once_all_are_back(hour, note)).await;
        assert_eq!(minutes.take(), [11, 71]);
    }
}
