//! Positions, games and files whose answers come from other judges. They are kept outside the
//! repository, in `../shared/data`; without them these tests say that they skip.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use wuzi_rules::record::{self, Format};
use wuzi_rules::{Foul, Game, Move, Opening, Point, Rule, Size, Variant};

use crate::diagram::{points, turned};

fn data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/data")
        .join(name);
    if !path.exists() {
        // Past the test harness, which hides what a passing test prints.
        writeln!(
            std::io::stderr(),
            "skipped: there is no ../shared/data/{name}"
        )
        .expect("stderr");
    }
    path.exists().then_some(path)
}

#[derive(Deserialize)]
struct Case {
    rule: Option<Rule>,
    #[serde(default)]
    size: Size,
    moves: String,
    #[serde(default)]
    forbidden: BTreeMap<Point, Foul>,
    result: Option<String>,
}

impl Case {
    fn all(path: &Path) -> Vec<Self> {
        let text = std::fs::read_to_string(path).expect("a readable file");
        let cases: Vec<Self> = text
            .lines()
            .map(|line| serde_json::from_str(line).expect("a case"))
            .collect();
        assert!(!cases.is_empty());
        cases
    }

    /// Fails on any move after the end, so a game that replays did not end sooner.
    fn replay(&self, symmetry: u8) -> Game {
        let variant = Variant::new(self.rule.unwrap_or(Rule::Renju), self.size, Opening::None)
            .expect("a variant");
        let moves: Vec<Move> = points(&self.moves)
            .into_iter()
            .map(|point| turned(point, self.size, symmetry).into())
            .collect();
        Game::from_moves(variant, &moves)
            .unwrap_or_else(|error| panic!("{error} in {}", self.moves))
    }
}

#[test]
fn positions_have_exactly_their_forbidden_points_under_all_symmetries() {
    let Some(path) = data("renju-forbidden.jsonl") else {
        return;
    };
    for case in Case::all(&path) {
        for symmetry in 0..8 {
            let expected = case
                .forbidden
                .iter()
                .map(|(&point, &foul)| (turned(point, case.size, symmetry), foul));
            let found = BTreeMap::from_iter(case.replay(symmetry).forbidden());
            assert_eq!(found, expected.collect(), "{}", case.moves);
        }
    }
}

#[test]
fn games_end_in_their_result_and_not_a_move_sooner() {
    let Some(path) = data("games.jsonl") else {
        return;
    };
    for case in Case::all(&path) {
        for symmetry in 0..8 {
            let game = case.replay(symmetry);
            let result = game
                .outcome()
                .map(|outcome| outcome.winner().map_or("draw", |colour| colour.name()));
            assert_eq!(result, case.result.as_deref(), "{}", case.moves);
        }
    }
}

#[test]
fn files_read_to_their_listed_moves() {
    check_folder("records");
}

#[test]
fn files_of_other_tools_read_to_their_listed_moves() {
    check_folder("awkward");
}

fn check_folder(folder: &str) {
    let Some(path) = data(&format!("{folder}-expected.json")) else {
        return;
    };
    let expected: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&std::fs::read(&path).expect("a readable file")).expect("a list");
    assert!(!expected.is_empty());
    for (name, games) in expected {
        let bytes = std::fs::read(path.with_file_name(folder).join(&name)).expect("a listed file");
        let records = record::read(&bytes, None).unwrap_or_else(|error| panic!("{name}: {error}"));
        let found: String = records
            .iter()
            .map(|record| record.write(Format::Pos).expect("a sound record"))
            .collect();
        assert_eq!(found.lines().collect::<Vec<_>>(), games, "{name}");
    }
}
