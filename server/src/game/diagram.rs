//! A position that a client sends as its stones.

use wuzi_protocol::{Diagram, ErrorCode, Refusal, Settings};
use wuzi_rules::{Game, Setup, SetupError, Variant};

/// The game that starts there.
pub(crate) fn game_from(diagram: &Diagram) -> Result<Game, Refusal> {
    let settings = Settings::builder().rule(diagram.rule).size(diagram.size);
    game_from_setup(settings.build().variant()?, diagram.setup.clone())
}

pub(crate) fn game_from_setup(variant: Variant, setup: Setup) -> Result<Game, Refusal> {
    Game::from_setup(variant, setup).map_err(|why| {
        let code = match why {
            SetupError::OffBoard(_) => ErrorCode::OffBoard,
            SetupError::Taken(_) => ErrorCode::Occupied,
            _ => ErrorCode::GameOver,
        };
        Refusal::new(code, why.to_string())
    })
}
