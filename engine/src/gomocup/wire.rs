//! Lines and points as the protocol spells them.

use std::io::{self, BufRead, Read};

use wuzi_rules::{Point, Size};

use super::Refusal;

/// Longer lines are cut, as the protocol allows. No command that matters comes near it.
const LONGEST_LINE: u64 = 1_024;

/// The next line, trimmed and in capitals. `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).trim().to_ascii_uppercase()))
}

/// The first word, and the rest.
pub(super) fn split(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}

/// Reads `x,y`. Rows count from the top, as on the boards that speak the protocol.
pub(super) fn read_point(text: &str, size: Size) -> Result<Point, Refusal> {
    let malformed = || Refusal::malformed("x,y", text);
    let (x, y) = text.split_once(',').ok_or_else(malformed)?;
    let [x, y] = [x, y].map(|number| number.trim().parse::<i64>().map_err(|_| malformed()));
    let (x, y) = (x?, y?);
    let on_board = |number: i64| {
        u8::try_from(number)
            .ok()
            .filter(|&number| number < size.get())
    };
    let point = on_board(x)
        .zip(on_board(y))
        .and_then(|(x, y)| Point::new(x, size.get() - 1 - y));
    point.ok_or_else(|| Refusal::OffBoard(format!("{x},{y}")))
}

pub(super) fn read_points(lines: &[String], size: Size) -> Result<Vec<Point>, Refusal> {
    lines.iter().map(|line| read_point(line, size)).collect()
}

pub(super) fn coordinates(point: Point, size: Size) -> (u8, u8) {
    (point.column(), size.get() - 1 - point.row())
}

pub(super) fn write_point(point: Point, size: Size) -> String {
    let (x, y) = coordinates(point, size);
    format!("{x},{y}")
}
