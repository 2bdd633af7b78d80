//! The trainer as its user runs it.
#![allow(clippy::unwrap_used)]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// What it prints, errors last.
fn train(folder: &Path, arguments: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_wuzi-train"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn sorted_lines(path: &Path) -> Vec<String> {
    let mut lines: Vec<String> = fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(Into::into)
        .collect();
    lines.sort();
    lines
}

const RUN: &str =
    "run . --generations 1 --games 12 --nodes 100 --epochs 1 --match-nodes 100 --threads 2";

#[test]
fn a_run_goes_on_from_a_line_that_was_cut_short_and_keeps_the_games_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, game) = (folder.path(), "caro 15 h8 h9,h9,12");
    fs::create_dir(folder.join("0001")).unwrap();
    fs::write(
        folder.join("0001/games.txt"),
        format!("{game}\nrenju 15 h8,h"),
    )
    .unwrap();
    let said = train(folder, &format!("{RUN} --pairs 2"));
    assert!(
        said.contains("generation 1:") && said.contains("undecided"),
        "{said}"
    );
    let games = sorted_lines(&folder.join("0001/games.txt"));
    assert!(
        games.len() == 12 && games.contains(&game.to_owned()),
        "{games:?}"
    );
    assert_eq!(sorted_lines(&folder.join("0001/match.txt")).len(), 2);
    assert_eq!(train(folder, RUN), "", "nothing is left to do");
}

#[test]
fn a_candidate_becomes_the_champion_only_by_winning() {
    for (champion_is_weak, verdict) in [(true, "; stronger"), (false, "; no stronger")] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let strong = wuzi_engine::training::Weights::built_in().into_bytes();
        fs::create_dir(folder.join("0001")).unwrap();
        let mut files = ["best.bin", "0001/candidate.bin"];
        files.rotate_left(usize::from(champion_is_weak));
        fs::write(folder.join(files[0]), &strong).unwrap();
        train(folder, &format!("start {}", files[1]));
        let said = train(folder, &format!("{RUN} --sprt 50"));
        assert!(said.contains(verdict), "{said}");
        assert!(fs::read(folder.join("best.bin")).unwrap() == strong);
    }
}

#[test]
fn the_same_seed_gives_the_same_games_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    train(folder, "start w");
    let [one, three] = [1, 3].map(|threads| {
        train(
            folder,
            &format!("play w g{threads} --games 6 --nodes 100 --seed 5 --threads {threads}"),
        );
        sorted_lines(&folder.join(format!("g{threads}")))
    });
    assert_eq!((one.len(), &one), (6, &three));
}

#[test]
fn a_failure_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("g"), "renju 15 h8\nrenju 15 h8 h8\n").unwrap();
    assert!(train(folder, "fit w g").contains("g, line 2"));
    assert!(train(folder, "engine g").contains("g holds no weights"));
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    assert!(train(folder, RUN).contains("another trainer is using"));
}
