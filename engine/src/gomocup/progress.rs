//! A search's depth, score and lines, as Yixin-Board shows them.

use std::time::Duration;

use wuzi_rules::{Point, Size};

use super::wire;
use crate::search::Report;
use crate::search::score::{self, Score};

/// The board marks the point of a `REALTIME` line, and prints any other `MESSAGE`.
pub(super) fn messages(report: &Report, size: Size, is_yixin: bool, time: Duration) -> Vec<String> {
    let names = |moves: &[Point]| {
        let name = |&point: &Point| match is_yixin {
            true => yixin_name(point, size),
            false => point.to_string().to_ascii_uppercase(),
        };
        Vec::from_iter(moves.iter().map(name)).join(" ")
    };
    let Some((score, moves)) = report.lines.first() else {
        return Vec::new();
    };
    let mut messages = vec![
        format!(
            "MESSAGE REALTIME BEST {}",
            wire::write_point(moves[0], size)
        ),
        format!("MESSAGE REALTIME VAL {score}"),
        format!("MESSAGE REALTIME PV {}", names(moves)),
    ];
    let (depth, nodes, time) = (report.depth, report.nodes, time.as_millis());
    for (rank, (score, moves)) in (1..).zip(&report.lines) {
        let (score, moves) = (evaluation(*score), names(moves));
        messages.push(format!(
            "MESSAGE ({rank}) DEPTH {depth} EVAL {score} NODES {nodes} MS {time} PV {moves}"
        ));
    }
    messages
}

/// As the board labels a point. It takes the protocol's `x` for the row from the top.
fn yixin_name(point: Point, size: Size) -> String {
    let (x, y) = wire::coordinates(point, size);
    format!("{}{}", char::from(b'A' + y), size.get() - x)
}

fn evaluation(score: Score) -> String {
    if score::is_proven(score) {
        let sign = if score > 0 { '+' } else { '-' };
        format!("{sign}M{}", score::plies_to_five(score))
    } else {
        score.to_string()
    }
}
