//! What a reader skipped or guessed.

use std::fmt;

use super::error::printable;
use crate::spelling::named_enum;

/// Something about a game that its reader should be told. It prints as an English sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[non_exhaustive]
pub struct Warning {
    /// What happened.
    pub kind: WarningKind,
    /// A number or a name, which the kind explains.
    pub detail: String,
}

named_enum! {
    /// What was skipped or guessed. More kinds may come.
    #[non_exhaustive]
    pub enum WarningKind {
        /// No size is stated, and the moves need this one.
        GuessedSize = "guessed_size",
        /// No rule is stated for certain, and the moves need this one.
        GuessedRule = "guessed_rule",
        /// No encoding is stated, and the text looks like this one.
        GuessedEncoding = "guessed_encoding",
        /// The file says, by this property, that it is of another game.
        OtherGame = "other_game",
        /// The syntax is damaged, first on this line.
        Repaired = "repaired",
        /// So many variations are cut off at a move that is off the board, on a stone or out of turn.
        VariationsCut = "variations_cut",
        /// The rule does not allow the main line's move with this number. The tree has the rest.
        IllegalMainLine = "illegal_main_line",
        /// These properties are not kept.
        PropertiesSkipped = "properties_skipped",
        /// So many lines of other text are left out.
        TextSkipped = "text_skipped",
        /// So many lines of moves are taken for one game.
        LinesJoined = "lines_joined",
        /// The file ends too soon.
        CutShort = "cut_short",
    }
}

impl WarningKind {
    pub(super) fn of(self, detail: impl fmt::Display) -> Warning {
        Warning {
            kind: self,
            detail: printable(&detail.to_string(), 80),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use WarningKind::*;
        let detail = &self.detail;
        match self.kind {
            GuessedSize => write!(f, "no size is stated; the moves fit {detail}×{detail}"),
            GuessedRule => write!(f, "the rule is taken to be {detail}, which fits the moves"),
            GuessedEncoding => write!(f, "no encoding is stated; the text is read as {detail}"),
            OtherGame => write!(
                f,
                "{detail} names another game; it is read as five-in-a-row"
            ),
            Repaired => write!(f, "damaged brackets or stray text, first on line {detail}"),
            VariationsCut => write!(f, "variations cut off at an impossible move: {detail}"),
            IllegalMainLine => write!(f, "the game stops before move {detail}, which is illegal"),
            PropertiesSkipped => write!(f, "properties left out: {detail}"),
            TextSkipped => write!(f, "lines of other text left out: {detail}"),
            LinesJoined => write!(f, "{detail} lines are read as one game"),
            CutShort => write!(f, "the file is cut short; what is there is read"),
        }
    }
}
