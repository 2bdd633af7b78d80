//! The tables that turn the stones along a line into shapes, patterns and threats.
//!
//! A line's *code* names all that lies within reach on both sides of a point. Each side is a number
//! in base 3, offset by how soon the edge comes, so a new stone adds a constant to the code.

use std::collections::HashMap;
use std::sync::OnceLock;

use wuzi_rules::Colour;

use super::COLOURS;
use super::cell::STEPS;
use super::ruleset::Ruleset;
use super::shape::{Arm, Judge, Line, Shape};
use super::sight::Sight;
use super::threat::{Shapes, Threat};

/// What the tables say of one line.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Reading {
    /// An index into [`Lines::patterns`].
    pub(crate) pattern: u16,
    pub(crate) shapes: [Shape; 2],
}

/// A point within reach along a line, and what a stone changes between the two.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    pub(crate) distance: i32,
    /// By colour: what a stone on the neighbour adds to the centre's code.
    pub(crate) inward: [u32; 2],
    /// By colour: what a stone on the centre adds to the neighbour's code.
    outward: [u32; 2],
}

/// A point within reach of a stone, in any direction.
pub(crate) struct Ray {
    pub(crate) offset: i32,
    pub(crate) direction: usize,
    /// By the stone's colour: what it adds to the point's code.
    pub(crate) increments: [u32; 2],
}

/// The tables of one ruleset.
pub(crate) struct Lines {
    readings: Vec<Reading>,
    threats: [[Threat; Shapes::COUNT]; 2],
    /// How many codes one side can have.
    side_codes: u32,
    pub(crate) neighbours: Vec<Neighbour>,
    pub(crate) rays: Vec<Ray>,
    /// The lines that the network tells apart, as black and as white sees them.
    pub(crate) patterns: Vec<[Sight; 2]>,
}

impl Lines {
    /// The tables of `ruleset`, built at first use in a few milliseconds.
    pub(crate) fn of(ruleset: Ruleset) -> &'static Self {
        static TABLES: [OnceLock<Box<Lines>>; Ruleset::COUNT] =
            [const { OnceLock::new() }; Ruleset::COUNT];
        TABLES[ruleset as usize].get_or_init(|| Box::new(Self::build(ruleset)))
    }

    /// The code of a line without stones that has so many points behind and ahead.
    pub(crate) fn empty_code(&self, behind: usize, ahead: usize) -> u32 {
        first_code(behind) * self.side_codes + first_code(ahead)
    }

    pub(crate) fn read(&self, code: u32) -> Reading {
        self.readings[code as usize]
    }

    pub(crate) fn threat(&self, colour: Colour, shapes: Shapes) -> Threat {
        self.threats[colour as usize][shapes.index()]
    }

    fn build(ruleset: Ruleset) -> Self {
        let side_codes = first_code(ruleset.reach() + 1);
        let sides = sides(ruleset);
        let mut catalogues = COLOURS.map(|colour| Catalogue::new(ruleset, colour));
        let mut patterns = Vec::new();
        let mut pattern_numbers = HashMap::new();
        let mut readings: Vec<Reading> = Vec::with_capacity(sides.len() * sides.len());
        for (row, behind) in sides.iter().enumerate() {
            for (column, ahead) in sides.iter().enumerate() {
                if column < row {
                    // A line reads the same from either end.
                    readings.push(readings[column * sides.len() + row]);
                    continue;
                }
                let sights =
                    [0, 1].map(|colour| catalogues[colour].sight([behind[colour], ahead[colour]]));
                let key = sights[0].key() << 16 | sights[1].key();
                let pattern = *pattern_numbers.entry(key).or_insert_with(|| {
                    patterns.push(sights);
                    (patterns.len() - 1) as u16
                });
                readings.push(Reading {
                    pattern,
                    shapes: sights.map(|sight| sight.shape),
                });
            }
        }
        let threats = COLOURS.map(|colour| {
            std::array::from_fn(|index| {
                Threat::of(Shapes::from_index(index), ruleset.restricts(colour))
            })
        });
        let neighbours = neighbours(ruleset.reach(), side_codes);
        let rays = STEPS.into_iter().enumerate().flat_map(|(direction, step)| {
            neighbours.iter().map(move |neighbour| Ray {
                offset: step * neighbour.distance,
                direction,
                increments: neighbour.outward,
            })
        });
        Self {
            readings,
            threats,
            side_codes,
            rays: rays.collect(),
            neighbours,
            patterns,
        }
    }
}

/// Remembers how one colour sees each line.
struct Catalogue {
    judge: Judge,
    sights: Vec<Option<Sight>>,
}

impl Catalogue {
    fn new(ruleset: Ruleset, colour: Colour) -> Self {
        Self {
            judge: Judge::new(ruleset.goal(colour)),
            sights: vec![None; Arm::COUNT * Arm::COUNT],
        }
    }

    fn sight(&mut self, line: Line) -> Sight {
        *self.sights[line[0].index() * Arm::COUNT + line[1].index()]
            .get_or_insert_with(|| Sight::new(line, self.judge.shape(line)))
    }
}

/// The code of an empty side with `length` points before the edge.
fn first_code(length: usize) -> u32 {
    (3_u32.pow(length as u32) - 1) / 2
}

fn digit(colour: Colour) -> u32 {
    colour as u32 + 1
}

/// Every side in the order of its code, as black and as white sees it.
fn sides(ruleset: Ruleset) -> Vec<[Arm; 2]> {
    let arm = |length: u8, digits: u32, colour| {
        let mut arm = Arm {
            length,
            stones: 0,
            capped: false,
        };
        for place in 0..length {
            match digits / 3_u32.pow(place.into()) % 3 {
                0 => {}
                own if own == digit(colour) => arm.stones |= 1 << place,
                _ => return arm.cut(place, ruleset.has_caps()),
            }
        }
        arm
    };
    (0..=ruleset.reach() as u8)
        .flat_map(|length| (0..3_u32.pow(length.into())).map(move |digits| (length, digits)))
        .map(|(length, digits)| COLOURS.map(|colour| arm(length, digits, colour)))
        .collect()
}

fn neighbours(reach: usize, side_codes: u32) -> Vec<Neighbour> {
    let increments = |distance: i32| {
        let side = if distance < 0 { side_codes } else { 1 };
        COLOURS.map(|colour| digit(colour) * 3_u32.pow(distance.unsigned_abs() - 1) * side)
    };
    (1..=reach as i32)
        .flat_map(|distance| [distance, -distance])
        .map(|distance| Neighbour {
            distance,
            inward: increments(distance),
            outward: increments(-distance),
        })
        .collect()
}
