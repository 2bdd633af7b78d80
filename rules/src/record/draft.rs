//! A game as a file claims it, and the judging that turns it into a record.

use super::{MAX_NAME_BYTES, ReadError, Record, Verdict};
use crate::{Colour, Game, Illegal, IllegalMove, Move, Opening, Reason, Rule, Size, Variant};

/// No game is longer: a stone on every point of the largest board, and a pass after each.
pub(super) const MAX_MOVES: usize = 2 * (Size::MAX.get() as usize).pow(2);

/// The rules that are tried first on a game that states none. The others follow.
const LIKELIEST_RULES: [Rule; 2] = [Rule::Freestyle, Rule::Renju];

/// What a reader found, before the rules have seen it.
#[derive(Default)]
pub(super) struct Draft {
    /// Where the game starts.
    pub(super) line: usize,
    pub(super) rule: RuleClaim,
    pub(super) size: Size,
    pub(super) opening: Opening,
    /// Each move with its line.
    moves: Vec<(Move, usize)>,
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    pub(super) date: Option<String>,
    pub(super) clock: Option<(u32, u32)>,
    pub(super) rated: bool,
    pub(super) result: Option<Verdict>,
}

/// What a file says of its rule.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum RuleClaim {
    Stated(Rule),
    /// Tried first, but given up if the moves break it.
    Hinted(Rule),
    #[default]
    Unstated,
}

impl Draft {
    pub(super) fn new(line: usize, size: Size) -> Self {
        Self {
            line,
            size,
            ..Self::default()
        }
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn push(&mut self, at: Move, line: usize) -> Result<(), ReadError> {
        if self.moves.len() == MAX_MOVES {
            // A list this long has gone wrong earlier, and that is the fault to name.
            self.replay()?;
            return Err(too_many_moves(line));
        }
        self.moves.push((at, line));
        Ok(())
    }

    /// Plays the moves through. A result on the board overrides the one that the file states.
    pub(super) fn judge(self) -> Result<Record, ReadError> {
        if [&self.black, &self.white]
            .into_iter()
            .flatten()
            .any(|name| name.len() > MAX_NAME_BYTES)
        {
            return Err(ReadError::on_line(
                self.line,
                super::WriteError::NameTooLong,
            ));
        }
        let (variant, on_the_board) = self.replay()?;
        Ok(Record {
            variant,
            moves: self.plain_moves(),
            black: self.black,
            white: self.white,
            date: self.date,
            clock: self.clock,
            rated: self.rated,
            result: on_the_board.or(self.result),
        })
    }

    /// Finds the first possible rule that allows every move and agrees with the stated winner;
    /// failing that, the first that allows every move.
    fn replay(&self) -> Result<(Variant, Option<Verdict>), ReadError> {
        let moves = self.plain_moves();
        let variants = self
            .possible_rules()
            .map(|rule| Variant::new(rule, self.size, self.opening));
        let mut best = Err(ReadError::of_file("no rule fits the game"));
        for variant in variants {
            let replayed = variant
                .map_err(|why| ReadError::on_line(self.line, why))
                .and_then(|variant| {
                    let result = result_of(variant, &moves).map_err(|fault| self.blame(fault))?;
                    Ok((variant, result))
                });
            match (&replayed, &best) {
                (Ok((_, result)), _) if self.agrees_with(*result) => return replayed,
                (Ok(_), Err(_)) => best = replayed,
                // The rule that gets furthest is likeliest to be the true one.
                (Err(new), Err(old))
                    if (new.move_number(), new.line()) > (old.move_number(), old.line()) =>
                {
                    best = replayed
                }
                _ => {}
            }
        }
        best
    }

    fn agrees_with(&self, on_the_board: Option<Verdict>) -> bool {
        on_the_board
            .zip(self.result)
            .is_none_or(|(found, stated)| found.winner == stated.winner)
    }

    fn possible_rules(&self) -> impl Iterator<Item = Rule> {
        let (first, is_certain) = match self.rule {
            RuleClaim::Stated(rule) => (rule, true),
            RuleClaim::Hinted(rule) => (rule, false),
            RuleClaim::Unstated => (Rule::default(), false),
        };
        let mut rules = Rule::ALL;
        rules.sort_by_key(|rule| (*rule != first, !LIKELIEST_RULES.contains(rule)));
        let count = if is_certain { 1 } else { rules.len() };
        rules.into_iter().take(count)
    }

    fn plain_moves(&self) -> Vec<Move> {
        self.moves.iter().map(|&(at, _)| at).collect()
    }

    fn blame(&self, fault: IllegalMove) -> ReadError {
        let cause = match fault.why {
            Illegal::OffBoard => off_board(self.size),
            Illegal::GameOver => format!("the game is over: move {} ended it", fault.index),
            why => why.to_string(),
        };
        ReadError::on_line(self.moves[fault.index].1, cause)
            .at_move(fault.index, &fault.at.to_string())
    }
}

fn result_of(variant: Variant, moves: &[Move]) -> Result<Option<Verdict>, IllegalMove> {
    match Game::from_moves(variant, moves) {
        Ok(game) => Ok(game.outcome().map(Verdict::from)),
        Err(IllegalMove {
            index,
            why: Illegal::Forbidden(_),
            ..
        }) if index + 1 == moves.len() => Ok(Some(Verdict {
            winner: Some(Colour::White),
            reason: Some(Reason::Forbidden),
        })),
        Err(fault) => Err(fault),
    }
}

pub(super) fn off_board(size: Size) -> String {
    format!("that point is off the {size}×{size} board")
}

pub(super) fn too_many_moves(line: usize) -> ReadError {
    ReadError::on_line(line, format!("no game has more than {MAX_MOVES} moves"))
}

/// The day that `text` starts with, as `YYYY-MM-DD`; the parts may be set off by `.` or `/` too.
pub(super) fn calendar_day(text: &str) -> Option<String> {
    let mut parts = text.trim().split(['-', '.', '/', ',', ' ', 'T']);
    let year = parts
        .next()
        .filter(|year| year.len() == 4)?
        .parse::<u16>()
        .ok()?;
    let mut up_to = |most: u8| {
        parts
            .next()?
            .parse::<u8>()
            .ok()
            .filter(|part| (1..=most).contains(part))
    };
    Some(format!("{year:04}-{:02}-{:02}", up_to(12)?, up_to(31)?))
}
