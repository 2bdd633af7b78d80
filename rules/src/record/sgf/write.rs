//! Writes a record as SGF, so that reading it gives the whole record back.

use std::fmt;

use super::header::{EXACT_BLACK, EXACT_WHITE, OPENING, RATED, REASON};
use crate::record::{Record, Verdict};
use crate::{Colour, Opening, Reason, Rule};

/// Prints a record as one game tree.
pub(in crate::record) struct Sgf<'a>(pub(in crate::record) &'a Record);

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record {
            variant,
            moves,
            black,
            white,
            date,
            clock,
            rated,
            result,
        } = self.0;
        let size = variant.size().get();
        write!(
            f,
            "(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]",
            rule_name(variant.rule())
        )?;
        if variant.opening() != Opening::None {
            property(f, OPENING, variant.opening().name())?;
        }
        for (name, standard, exact) in [(black, "PB", EXACT_BLACK), (white, "PW", EXACT_WHITE)] {
            if let Some(name) = name {
                player(f, name, standard, exact)?;
            }
        }
        if let Some(date) = date {
            property(f, "DT", date)?;
        }
        if let Some((initial, increment)) = clock {
            write!(f, "TM[{initial}]OT[{increment} fischer]")?;
        }
        if *rated {
            property(f, RATED, "1")?;
        }
        if let Some(result) = result {
            property(f, "RE", score(*result))?;
            if let Some(reason) = result.reason {
                property(f, REASON, reason.name())?;
            }
        }
        writeln!(f)?;
        for (at, side) in moves.iter().zip(['B', 'W'].into_iter().cycle()) {
            let letters = at.point().map(|point| {
                [point.column(), size - 1 - point.row()].map(|index| char::from(b'a' + index))
            });
            match letters {
                Some([x, y]) => write!(f, ";{side}[{x}{y}]")?,
                None => write!(f, ";{side}[]")?,
            }
        }
        writeln!(f, ")")
    }
}

fn property(f: &mut fmt::Formatter<'_>, name: &str, text: &str) -> fmt::Result {
    write!(
        f,
        "{name}[{}]",
        text.replace('\\', "\\\\").replace(']', "\\]")
    )
}

/// SGF cannot tell a carriage return from the file's own line ends, nor an empty name from none.
fn player(f: &mut fmt::Formatter<'_>, name: &str, standard: &str, exact: &str) -> fmt::Result {
    let plain = name.replace(
        |c: char| c.is_control() && c != '\n' || c == '\u{feff}',
        " ",
    );
    property(f, standard, &plain)?;
    if plain != name || name.is_empty() {
        property(f, exact, &serde_json::Value::from(name).to_string())?;
    }
    Ok(())
}

/// SGF's names of rules start with a capital.
fn rule_name(rule: Rule) -> String {
    let (initial, rest) = rule.name().split_at(1);
    initial.to_uppercase() + rest
}

fn score(result: Verdict) -> &'static str {
    match (result.winner, result.reason) {
        (None, Some(Reason::Aborted)) => "Void",
        (None, _) => "0",
        (Some(Colour::Black), Some(Reason::Resign)) => "B+R",
        (Some(Colour::White), Some(Reason::Resign)) => "W+R",
        (Some(Colour::Black), Some(Reason::Timeout)) => "B+T",
        (Some(Colour::White), Some(Reason::Timeout)) => "W+T",
        (Some(Colour::Black), Some(Reason::Abandoned)) => "B+F",
        (Some(Colour::White), Some(Reason::Abandoned)) => "W+F",
        (Some(Colour::Black), _) => "B+",
        (Some(Colour::White), _) => "W+",
    }
}
