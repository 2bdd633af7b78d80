//! A board as a PNG.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use wuzi_protocol::RoomView;
use wuzi_rules::{Colour, Point, Size};

/// Pixels along a side, less what does not make a whole cell.
const SIDE: usize = 600;

type Rgb = [u8; 3];
const WOOD: Rgb = [0xee, 0xd3, 0x9f];
const GRID: Rgb = [0x9b, 0x7c, 0x4c];
const BLACK: Rgb = [0x22, 0x22, 0x26];
const WHITE: Rgb = [0xfb, 0xfa, 0xf6];
const RED: Rgb = [0xd2, 0x40, 0x2c];

#[derive(Hash)]
pub(crate) struct Picture {
    size: Size,
    stones: Vec<(Point, Colour)>,
    /// The winning row, or else the last stone.
    marked: Vec<Point>,
}

impl Picture {
    /// After so many moves, or all that there are.
    pub(crate) fn of(view: &RoomView, moves: usize) -> Self {
        let first = view
            .setup
            .as_ref()
            .map_or(Colour::Black, |setup| setup.to_move);
        let played = &view.moves[..moves.min(view.moves.len())];
        let colours = [first, first.other()].into_iter().cycle();
        let placed = played
            .iter()
            .zip(colours)
            .filter_map(|(at, colour)| Some((at.point()?, colour)));
        let stones = view
            .setup
            .iter()
            .flat_map(|setup| setup.stones())
            .chain(placed)
            .collect();
        let row = view
            .result
            .as_ref()
            .filter(|result| played.len() == view.moves.len() && !result.line.is_empty());
        let last = || Vec::from_iter(played.last().and_then(|at| at.point()));
        Self {
            size: view.settings.size,
            stones,
            marked: row.map_or_else(last, |result| result.line.clone()),
        }
    }

    /// The same for pictures that are.
    pub(crate) fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    pub(crate) fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut canvas = Canvas::with_grid(self.size.get().into());
        for &(point, colour) in &self.stones {
            canvas.disc(
                point,
                0.48,
                if colour == Colour::Black { BLACK } else { GRID },
            );
            if colour == Colour::White {
                canvas.disc(point, 0.45, WHITE);
            }
        }
        self.marked
            .iter()
            .for_each(|&point| canvas.disc(point, 0.14, RED));

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, canvas.side as u32, canvas.side as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()?
            .write_image_data(canvas.pixels.as_flattened())?;
        Ok(file)
    }
}

/// A board with a margin of one cell.
struct Canvas {
    cell: usize,
    side: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn with_grid(lines: usize) -> Self {
        let cell = SIDE / (lines + 1);
        let side = cell * (lines + 1) + 1;
        let mut pixels = vec![WOOD; side * side];
        for line in (1..=lines).map(|line| line * cell) {
            for along in cell..=lines * cell {
                (pixels[line * side + along], pixels[along * side + line]) = (GRID, GRID);
            }
        }
        Self { cell, side, pixels }
    }

    /// `radius` is in cells.
    fn disc(&mut self, point: Point, radius: f32, colour: Rgb) {
        let x = (usize::from(point.column()) + 1) * self.cell;
        let y = self.side - 1 - (usize::from(point.row()) + 1) * self.cell;
        let reach = self.cell / 2;
        for row in y - reach..=y + reach {
            for column in x - reach..=x + reach {
                let distance = ((column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2)) as f32).sqrt();
                let cover = (radius * self.cell as f32 + 0.5 - distance).clamp(0.0, 1.0);
                for (channel, own) in self.pixels[row * self.side + column].iter_mut().zip(colour) {
                    *channel = (f32::from(*channel) * (1.0 - cover) + f32::from(own) * cover)
                        .round() as u8;
                }
            }
        }
    }
}
