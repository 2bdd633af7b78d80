//! Why a command cannot be carried out.

use wuzi_rules::SizeError;

/// The text after `ERROR`.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("no game has started: send START first")]
    NotStarted,
    #[error("the size must be a number from 5 to 26")]
    Size,
    #[error("the board must be square")]
    Rectangle,
    #[error("expected {expected}, not \"{found}\"")]
    Malformed {
        expected: &'static str,
        found: String,
    },
    #[error("{0} is off the board")]
    OffBoard(String),
    #[error("{0} is taken")]
    Taken(String),
    #[error("there is no stone on {0}")]
    NoStone(String),
    #[error("there is no point left to play on")]
    NoMove,
    #[error("continuous games are not supported")]
    Continuous,
    #[error("SWAP2BOARD takes 0, 3 or 5 stones")]
    Swap2Stones,
    #[error("that is the wrong number of stones for this step of the opening")]
    OpeningStones,
}

impl Refusal {
    pub(super) fn malformed(expected: &'static str, found: &str) -> Self {
        let found = found.escape_debug().to_string();
        Self::Malformed { expected, found }
    }
}

impl From<SizeError> for Refusal {
    fn from(_: SizeError) -> Self {
        Self::Size
    }
}
