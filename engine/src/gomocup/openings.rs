//! Opening rules over the protocol: Gomocup's Swap2, and Yixin-Board's Swap2 and Soosyrv-8.

use std::ops::RangeInclusive;

use wuzi_rules::{Choice, Colour, Point};

use super::brain::Brain;
use super::stones::Stones;
use super::{Refusal, Reply, wire};
use crate::board::{Position, steps_between};
use crate::opening::Opener;

/// How many fifth moves white may ask for in Soosyrv-8.
const FIFTHS: RangeInclusive<usize> = 1..=8;

impl Brain {
    /// Offers three stones; or answers three or five with a swap, white's move or two more stones.
    pub(super) fn swap2_board(
        &mut self,
        lines: &[String],
        tell: &mut dyn FnMut(&[String]),
    ) -> Reply {
        let mut position = self.opening(lines)?;
        let (own, added) = match lines.len() {
            0 => (Colour::Black, self.add_stones(&mut position, 3)?),
            3 | 5 => match self.swap2_choice(&position) {
                Choice::Colour(colour) => (colour, Vec::new()),
                _ => (Colour::Black, self.add_stones(&mut position, 2)?),
            },
            _ => return Err(Refusal::Swap2Stones),
        };
        *self.stones()? = Stones::of(&position, own);
        let spell = |&point: &Point| wire::write_point(point, position.size);
        match own {
            _ if !added.is_empty() => {
                Ok(vec![added.iter().map(spell).collect::<Vec<_>>().join(" ")])
            }
            Colour::Black => Ok(vec!["SWAP".to_owned()]),
            Colour::White => self.think(tell),
        }
    }

    pub(super) fn swap2_offer(&mut self) -> Reply {
        let mut position = self.opening(&[])?;
        self.add_stones(&mut position, 3)?;
        Ok(announce("SWAP2", &position, 0))
    }

    /// The stones have come in a `YXBOARD`.
    pub(super) fn swap2_answer(&mut self) -> Reply {
        let mut position = self.position()?;
        let swap = match position.stones.len() {
            3 => "SWAP1",
            5 => "SWAP2",
            _ => return Err(Refusal::OpeningStones),
        };
        if let Choice::Colour(colour) = self.swap2_choice(&position) {
            let answer = yes_or_no(colour == Colour::Black);
            return Ok(vec![format!("MESSAGE SWAP2 {swap} {answer}")]);
        }
        self.add_stones(&mut position, 2)?;
        Ok(announce("SWAP2", &position, 3))
    }

    /// One of the 26 openings: each stone at most one step further from the centre than the last.
    pub(super) fn soosyrv_offer(&mut self) -> Reply {
        let mut position = self.opening(&[])?;
        let size = position.size;
        for radius in 0..3 {
            let is_near = |&point: &Point| steps_between(point, size.centre()) <= radius;
            let zone: Vec<Point> = size.points().filter(is_near).collect();
            let mut opener = self.opener(&position).one_of(3 - u32::from(radius));
            position.play(
                opener
                    .level_stone(&position, Some(&zone))
                    .ok_or(Refusal::NoMove)?,
            );
        }
        Ok(announce("SOOSORV", &position, 0))
    }

    pub(super) fn soosyrv_first_swap(&mut self, lines: &[String]) -> Reply {
        let position = self.opening_of(3, lines)?;
        let swaps = self.opener(&position).better_colour(&position) == Colour::Black;
        Ok(vec![format!("MESSAGE SOOSORV SWAP1 {}", yes_or_no(swaps))])
    }

    pub(super) fn soosyrv_fourth(&mut self, lines: &[String]) -> Reply {
        let mut position = self.opening_of(3, lines)?;
        let fourth = self
            .opener(&position)
            .one_of(2)
            .level_stone(&position, None);
        position.play(fourth.ok_or(Refusal::NoMove)?);
        let count = self.opener(&position).level_count(&position, *FIFTHS.end());
        let stone = announce("SOOSORV", &position, 3).concat();
        Ok(vec![format!("{stone} {count}")])
    }

    pub(super) fn soosyrv_second_swap(&mut self, count: &str, lines: &[String]) -> Reply {
        let (count, position) = (fifths(count)?, self.opening_of(4, lines)?);
        let swaps = self.opener(&position).worst_fifth(&position, count) < 0;
        Ok(vec![format!("MESSAGE SOOSORV SWAP2 {}", yes_or_no(swaps))])
    }

    pub(super) fn soosyrv_fifths(&mut self, count: &str, lines: &[String]) -> Reply {
        let (count, position) = (fifths(count)?, self.opening_of(4, lines)?);
        let fifths = self.opener(&position).fifths(&position, count);
        let fifths = fifths.iter().map(|&(point, _)| spaced(point, &position));
        let words = ["REFRESH".to_owned()]
            .into_iter()
            .chain(fifths)
            .chain(["DONE".to_owned()]);
        Ok(words
            .map(|word| format!("MESSAGE SOOSORV MOVE5 {word}"))
            .collect())
    }

    /// The list is four stones and then the fifth moves on offer.
    pub(super) fn soosyrv_keep(&mut self, lines: &[String]) -> Reply {
        let mut position = self.opening(lines)?;
        if !FIFTHS.contains(&lines.len().saturating_sub(4)) {
            return Err(Refusal::OpeningStones);
        }
        let offered = position.stones.drain(4..).map(|(point, _)| point).collect();
        position.to_move = Colour::Black;
        let kept = self.opener(&position).weakest(&position, offered);
        let kept = spaced(kept.ok_or(Refusal::NoMove)?, &position);
        Ok(vec![format!("MESSAGE SOOSORV MOVE5C {kept}")])
    }

    /// Leaves half of the time for the stones that may follow.
    fn swap2_choice(&mut self, position: &Position) -> Choice {
        let mut opener = self.opener(position).one_of(2);
        match position.stones.len() {
            3 => opener.colour_or_two_more(position),
            _ => Choice::Colour(opener.better_colour(position)),
        }
    }

    fn add_stones(&mut self, position: &mut Position, count: u32) -> Result<Vec<Point>, Refusal> {
        let mut added = Vec::new();
        for left in (1..=count).rev() {
            let point = self
                .opener(position)
                .one_of(left)
                .level_stone(position, None);
            let point = point.ok_or(Refusal::NoMove)?;
            position.play(point);
            added.push(point);
        }
        Ok(added)
    }

    fn opener(&mut self, position: &Position) -> Opener<'_> {
        let limits = self.limits(position);
        Opener::new(&mut self.engine.searcher, limits)
    }

    /// The position after these points, black's first.
    fn opening(&mut self, lines: &[String]) -> Result<Position, Refusal> {
        let mut position = Position::empty(self.settings.ruleset()?, self.stones()?.size);
        for (point, line) in wire::read_points(lines, position.size)?
            .into_iter()
            .zip(lines)
        {
            if !position.is_free(point) {
                return Err(Refusal::Taken(line.clone()));
            }
            position.play(point);
        }
        Ok(position)
    }

    fn opening_of(&mut self, stones: usize, lines: &[String]) -> Result<Position, Refusal> {
        if lines.len() != stones {
            return Err(Refusal::OpeningStones);
        }
        self.opening(lines)
    }
}

/// A message for each stone but the first `known`.
fn announce(opening: &str, position: &Position, known: usize) -> Vec<String> {
    let message = |(number, &(point, _)): (u32, &(Point, Colour))| {
        format!("MESSAGE {opening} MOVE{number} {}", spaced(point, position))
    };
    (1..)
        .zip(&position.stones)
        .skip(known)
        .map(message)
        .collect()
}

fn spaced(point: Point, position: &Position) -> String {
    let (x, y) = wire::coordinates(point, position.size);
    format!("{x} {y}")
}

fn fifths(text: &str) -> Result<usize, Refusal> {
    let count = text.parse().ok().filter(|count| FIFTHS.contains(count));
    count.ok_or_else(|| Refusal::malformed("1 to 8 fifth moves", text))
}

fn yes_or_no(answer: bool) -> &'static str {
    if answer { "YES" } else { "NO" }
}
