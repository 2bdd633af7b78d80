//! `wuzi solve`: proofs for a file of positions. `docs/engine.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use serde::Serialize;
use serde::de::IgnoredAny;
use wuzi_engine::{Limits, Position, Solver, Stop};
use wuzi_protocol::Diagram;
use wuzi_rules::Point;

use super::operator::printable;
use super::options::seconds;

/// Ten times what a full board of the largest size takes.
const LONGEST_LINE: u64 = 64 << 10;
const MEMORY_BYTES: usize = 1 << 30;
const FIELDS: [&str; 5] = ["rule", "size", "black", "white", "to_move"];
const OTHER_FIELDS_NAMED: usize = 10;

#[derive(Args)]
pub(super) struct Options {
    /// Lines such as {"rule": "renju", "size": 15, "black": ["h8"], "white": [], "to_move": "white"}; - is stdin
    file: PathBuf,
    /// The most time for one position
    #[arg(long, default_value = "10", value_parser = seconds)]
    seconds: Duration,
}

/// One for each position, so that the answers line up with them even past a bad one.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Solved { win: &'static str, line: Vec<Point> },
    Refused { error: String },
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let (name, mut input): (_, Box<dyn BufRead>) = if options.file.as_os_str() == "-" {
        ("stdin".to_owned(), Box::new(io::stdin().lock()))
    } else {
        let name = options.file.display().to_string();
        let file = File::open(&options.file).with_context(|| format!("cannot read {name}"))?;
        (name, Box::new(BufReader::new(file)))
    };
    let mut solver = Solver::new(MEMORY_BYTES);
    let (mut number, mut positions, mut refused) = (0, 0, 0);
    let mut named = BTreeSet::new();
    while let Some(line) = read_line(&mut input).with_context(|| format!("cannot read {name}"))? {
        number += 1;
        // Files of problems have more fields, but one may also be a misspelt `rule`.
        for field in other_fields(&line) {
            if named.len() < OTHER_FIELDS_NAMED && named.insert(field.clone()) {
                let field = printable(&field);
                eprintln!("wuzi: {name}: line {number}: the field `{field}` is ignored");
            }
        }
        let answer = match position(&line) {
            Ok(None) => continue,
            Ok(Some(position)) => solve(&mut solver, &position, options.seconds),
            Err(fault) => {
                let error = printable(&format!("line {number}: {fault}"));
                eprintln!("wuzi: {name}: {error}");
                refused += 1;
                Answer::Refused { error }
            }
        };
        positions += 1;
        writeln!(io::stdout(), "{}", serde_json::to_string(&answer)?)?;
    }
    ensure!(
        refused == 0,
        "{name}: {refused} of {positions} positions were refused"
    );
    Ok(())
}

fn solve(solver: &mut Solver, position: &Position, time: Duration) -> Answer {
    let limits = Limits::new().until(Instant::now() + time);
    let solution = solver.solve(position, limits, &Stop::new());
    Answer::Solved {
        win: solution.win.name(),
        line: solution.line,
    }
}

/// The next line, cut one byte past the limit. `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)?;
    if line.len() as u64 > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
}

fn other_fields(line: &[u8]) -> impl Iterator<Item = String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_slice(line).unwrap_or_default();
    fields
        .into_keys()
        .filter(|field| !FIELDS.contains(&field.as_str()))
}

/// `None` for a blank line.
fn position(line: &[u8]) -> anyhow::Result<Option<Position>> {
    ensure!(
        line.len() as u64 <= LONGEST_LINE,
        "it is longer than {LONGEST_LINE} bytes"
    );
    ensure!(!line.contains(&0), "it is not UTF-8; save the file as that");
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    // The parser counts lines too, and to it every line is the first.
    let Diagram {
        rule, size, setup, ..
    } = serde_json::from_str(text)
        .map_err(|fault| anyhow!(fault.to_string().replace(" at line 1 column", " at column")))?;
    Ok(Some(Position::new(
        rule,
        size,
        &setup.black,
        &setup.white,
        setup.to_move,
    )?))
}
