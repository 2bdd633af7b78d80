//! Asking the AI about one position.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Point, Rule, Setup, Size};

/// A position as its stones, whose numbers need not fit each other.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Diagram {
    /// What counts as a win.
    #[serde(default)]
    #[builder(default)]
    pub rule: Rule,
    /// The board.
    #[serde(default)]
    #[builder(default)]
    pub size: Size,
    /// The stones, and whose turn it is.
    #[serde(flatten)]
    pub setup: Setup,
}

/// By hand, since serde cannot name a field that is wrong or unknown where one is flattened.
impl<'de> Deserialize<'de> for Diagram {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a position")]
        struct Position {
            #[serde(default)]
            rule: Rule,
            #[serde(default)]
            size: Size,
            black: Vec<Point>,
            white: Vec<Point>,
            to_move: Colour,
        }
        let read = Position::deserialize(deserializer)?;
        Ok(Self {
            rule: read.rule,
            size: read.size,
            setup: Setup::new(read.black, read.white, read.to_move),
        })
    }
}

/// Starts an analysis, and ends this connection's last one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Analyse {
    /// What to analyse.
    pub position: Diagram,
    /// How many of the best moves, 1 to 5; default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<u8>,
    /// What to look for in place of the best moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<AnalysisTask>,
    /// The most thought that it gets, 1 to 60; default 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u8>,
    /// Up to 100 bytes of the client's own, which each answer repeats.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

/// A question about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnalysisTask {
    /// A forced win for the side to move, as one line.
    Win,
    /// The opponent's forced win if the mover did nothing, and up to ten moves that are not proven
    /// to lose.
    Defences,
    /// The ten best moves of which no two are symmetric, as Renju's fifth moves must be.
    Fifths,
}

/// What an analysis has found so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first.
    pub lines: Vec<AnalysedLine>,
    /// Whether this is the last answer.
    pub done: bool,
    /// The plies that every line has been searched to.
    #[serde(default)]
    #[builder(default)]
    pub depth: u32,
    /// What the solver says: of the mover for `win`, of the opponent for `defences`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win: Option<ForcedWin>,
    /// For `defences`, the opponent's win, which begins with their stone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threat: Option<Vec<Point>>,
    /// That of the `analyse`.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

/// A move, and what is expected to follow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct AnalysedLine {
    /// Both sides' stones, the mover's first.
    pub moves: Vec<Point>,
    /// The mover's chance, 0 to 1, with a draw as half.
    pub chance: f32,
    /// For a proven win, the plies up to and with the five.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win_in: Option<u32>,
    /// The same for a proven loss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loss_in: Option<u32>,
}

/// Whether a side wins by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ForcedWin {
    /// By fours alone.
    Vcf,
    /// By threats.
    Vct,
    /// It is proven to do neither.
    None,
    /// No win was found in time.
    #[serde(other)]
    Unknown,
}
