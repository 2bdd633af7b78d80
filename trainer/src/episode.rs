//! A game of self-play, as one line of text: `renju 15 h8 h9 i8,i8,35 g7,j9,-20,g7,-31 ...`.
//!
//! A move that was searched is followed by the best moves found, each with its score. Nothing in it
//! depends on the network's shape, so games outlive the weights that played them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use wuzi_engine::training::Score;
use wuzi_rules::{Board, Colour, Point, Rule, Size};

pub(crate) struct Episode {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) turns: Vec<Turn>,
}

pub(crate) struct Turn {
    pub(crate) played: Point,
    /// Best first. Empty for a stone of the start.
    pub(crate) lines: Vec<(Point, Score)>,
}

impl fmt::Display for Episode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.rule, self.size.get())?;
        for turn in &self.turns {
            write!(out, " {}", turn.played)?;
            for (point, score) in &turn.lines {
                write!(out, ",{point},{score}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Episode {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        let episode = Self {
            rule: words.next().context("no rule")?.parse()?,
            size: Size::new(words.next().context("no size")?.parse()?)?,
            turns: words.map(str::parse).collect::<Result<_>>()?,
        };
        let mut taken = Board::new(episode.size);
        for &Turn { played, .. } in &episode.turns {
            let is_free = episode.size.contains(played) && taken.get(played).is_none();
            ensure!(is_free, "{played} is no free point");
            taken.set(played, Some(Colour::Black));
        }
        Ok(episode)
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let mut fields = word.split(',');
        let played = fields.next().context("no move")?.parse()?;
        let mut lines = Vec::new();
        while let Some(point) = fields.next() {
            let score: i16 = fields.next().context("a move without a score")?.parse()?;
            lines.push((point.parse()?, score.into()));
        }
        Ok(Self { played, lines })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_written_as_it_was_read() {
        let game = "renju 15 h8 h9 i9 g7,g7,-80,g8,-95 i8,i8,90 i7,j8,-29990";
        assert_eq!(game.parse::<Episode>().unwrap().to_string(), game);
    }

    #[test]
    fn a_game_that_cannot_be_played_is_refused() {
        for (game, cause) in [
            ("renju 15 h8 h8", "h8 is no free point"),
            ("renju 9 j1", "j1 is no free point"),
            ("renju 15 h8,h9", "a move without a score"),
        ] {
            assert_eq!(game.parse::<Episode>().err().unwrap().to_string(), cause);
        }
    }
}
