//! One number for a position, whatever the order of its moves and however it is turned or mirrored.
//!
//! These numbers are stored, so how they are made must never change.

use sha2::{Digest, Sha256};
use wuzi_rules::{Colour, Game, Move, Point, Size, Variant};

const SYMMETRIES: u8 = 8;

/// A position, as the Zobrist hash of each of its eight images. The least of them is its key.
pub(super) struct Canonical {
    size: Size,
    hashes: [u64; SYMMETRIES as usize],
}

impl Canonical {
    pub(super) fn empty(variant: Variant) -> Self {
        let digest = Sha256::digest(format!("{} {}", variant.rule(), variant.size()));
        let seed = digest[..8]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Self {
            size: variant.size(),
            hashes: [seed; SYMMETRIES as usize],
        }
    }

    pub(super) fn of(game: &Game) -> Self {
        let mut position = Self::empty(game.variant());
        for point in position.size.points() {
            if let Some(colour) = game.board().get(point) {
                position.place(point, colour);
            }
        }
        if game.to_place() == Colour::White {
            position.change_turn();
        }
        position
    }

    pub(super) fn play(&mut self, at: Move, colour: Colour) {
        if let Move::Place(point) = at {
            self.place(point, colour);
        }
        self.change_turn();
    }

    pub(super) fn key(&self) -> i64 {
        self.hashes
            .into_iter()
            .min()
            .unwrap_or_default()
            .cast_signed()
    }

    /// One number for a move, and for all that are symmetric to it here.
    pub(super) fn encode(&self, point: Point) -> i64 {
        let images = self
            .symmetries()
            .map(|symmetry| number(self.image(point, symmetry)));
        images.min().unwrap_or_default().cast_signed()
    }

    pub(super) fn decode(&self, code: i64) -> Option<Point> {
        let image = Point::new((code / 32).try_into().ok()?, (code % 32).try_into().ok()?)?;
        // Mirroring and then transposing is undone by mirroring the other axis instead.
        let inverse = match self.symmetries().next()? {
            5 => 6,
            6 => 5,
            own_inverse => own_inverse,
        };
        self.size
            .contains(image)
            .then(|| self.image(image, inverse))
    }

    /// The image of a game that passes through this very position, if one does.
    pub(super) fn align(&self, variant: Variant, moves: &[Move]) -> Option<Vec<Move>> {
        let mut passing = Self::empty(variant);
        let mut later = moves.iter().zip(Colour::ALL.into_iter().cycle());
        while passing.key() != self.key() {
            let (&at, colour) = later.next()?;
            passing.play(at, colour);
        }
        let symmetry = (0..SYMMETRIES)
            .find(|&symmetry| passing.hashes[usize::from(symmetry)] == self.hashes[0])?;
        let image = |at: &Move| {
            at.point()
                .map_or(Move::Pass, |point| self.image(point, symmetry).into())
        };
        Some(moves.iter().map(image).collect())
    }

    /// Those that give the key.
    fn symmetries(&self) -> impl Iterator<Item = u8> {
        let key = self.key().cast_unsigned();
        (0..SYMMETRIES).filter(move |&symmetry| self.hashes[usize::from(symmetry)] == key)
    }

    fn place(&mut self, point: Point, colour: Colour) {
        for symmetry in 0..SYMMETRIES {
            let stone =
                2 * number(self.image(point, symmetry)) + u64::from(colour == Colour::White);
            self.hashes[usize::from(symmetry)] ^= split_mix(1 + stone);
        }
    }

    fn change_turn(&mut self) {
        self.hashes = self.hashes.map(|hash| hash ^ split_mix(0));
    }

    /// The bits of `symmetry` say whether to mirror each axis, and then to transpose.
    fn image(&self, point: Point, symmetry: u8) -> Point {
        let mirror = |line: u8, bit: u8| {
            if symmetry & bit == 0 {
                line
            } else {
                self.size.get() - 1 - line
            }
        };
        let (column, row) = (mirror(point.column(), 1), mirror(point.row(), 2));
        let (column, row) = if symmetry & 4 == 0 {
            (column, row)
        } else {
            (row, column)
        };
        Point::new(column, row).unwrap_or(point)
    }
}

fn number(point: Point) -> u64 {
    32 * u64::from(point.column()) + u64::from(point.row())
}

/// The output of the SplitMix64 generator in this state.
fn split_mix(state: u64) -> u64 {
    let value = state.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(list: &str) -> Vec<Move> {
        list.split_whitespace()
            .map(|at| at.parse().unwrap())
            .collect()
    }

    fn after(list: &str) -> Canonical {
        Canonical::of(&Game::from_moves(Variant::default(), &moves(list)).unwrap())
    }

    #[test]
    fn order_turning_and_mirroring_make_no_other_position() {
        let key = after("h8 i9 j8 g6").key();
        for same in ["j8 g6 h8 i9", "h8 g9 f8 i6", "h8 i7 h6 f9"] {
            assert_eq!(after(same).key(), key, "{same}");
        }
        assert_ne!(after("i9 h8 g6 j8").key(), key);
    }

    #[test]
    fn symmetric_moves_are_one_and_a_move_follows_its_position() {
        let code = |position, at: &str| after(position).encode(at.parse().unwrap());
        assert_eq!(code("h8", "i9"), code("h8", "g7"));
        assert_ne!(code("h8", "i9"), code("h8", "h9"));
        assert_eq!(
            after("h8 g9 f8").decode(code("h8 i9 j8", "k6")),
            "e6".parse().ok()
        );
    }

    #[test]
    fn a_game_is_turned_to_match() {
        let aligned = after("f8 g9 h8").align(Variant::default(), &moves("h8 i9 j8 k6"));
        assert_eq!(aligned, Some(moves("h8 g9 f8 e6")));
    }

    #[test]
    fn stored_keys_stay_as_they_are() {
        assert_eq!(after("h8 i9").key(), 179_600_219_592_051_897);
    }
}
