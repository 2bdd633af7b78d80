//! The rules of five-in-a-row: Gomoku, Renju and Caro, their openings and their game files.
//!
//! A [`Game`] can only be legal. It says whose turn it is and what they may do, and refuses
//! anything else with the reason. The crate does no I/O and reads no clock.
//!
//! ```
//! use wuzi_rules::{Action, Foul, Game, Illegal, Opening, Rule, Size, Variant};
//!
//! let mut game = Game::new(Variant::new(Rule::Renju, Size::default(), Opening::None)?);
//! for at in ["f8", "a1", "g8", "a3", "h9", "a5", "h10", "a7"] {
//!     game.apply(&Action::Play(at.parse()?))?;
//! }
//!
//! assert_eq!(game.forbidden(), [("h8".parse()?, Foul::DoubleThree)]);
//! assert_eq!(
//!     game.apply(&Action::Play("h8".parse()?)),
//!     Err(Illegal::Forbidden(Foul::DoubleThree)),
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod game;
mod illegal;
mod opening;
mod outcome;
mod point;
pub mod record;
mod renju;
mod rule;
mod setup;
mod side;
mod size;
mod spelling;
mod symmetry;
mod variant;

pub use action::{Action, Choice, Expects};
pub use board::Board;
pub use game::Game;
pub use illegal::{Illegal, IllegalMove};
pub use opening::{Opening, Step};
pub use outcome::{Outcome, Reason};
pub use point::{Move, ParsePointError, Point};
pub use renju::Foul;
pub use rule::Rule;
pub use setup::{Setup, SetupError};
pub use side::{Colour, Seat};
pub use size::{Size, SizeError};
pub use spelling::UnknownName;
pub use variant::{Variant, VariantError};
