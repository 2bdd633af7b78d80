//! `wuzi solve`, from a line of JSON to its answer.

use serde_json::{Value, json};

use crate::command_line::run;

const THREE: &str = r#"{"rule": "renju", "size": 15, "black": ["G8", "h8", "i8"], "white": ["e8"], "to_move": "black"}"#;
const SQUARE: &str =
    r#"{"black": [], "white": ["h8", "i8", "h9", "i9"], "to_move": "white", "id": 7}"#;
const BARE: &str = r#"{"black": ["h8"], "white": [], "to_move": "white"}"#;

/// Whether it succeeded, its answers, and its complaints.
fn solve(input: &str, seconds: &str) -> (bool, Vec<Value>, String) {
    let (succeeded, answers, complaints) = run(&["solve", "-", "--seconds", seconds], input);
    let answers = answers
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    (succeeded, answers.collect(), complaints)
}

#[test]
fn each_position_gets_its_kind_of_win_however_the_file_was_saved() {
    let (succeeded, answers, _) = solve(&format!("{THREE}\n{SQUARE}\n{BARE}\n"), "600");
    assert!(succeeded);
    let kinds: Vec<&Value> = answers.iter().map(|answer| &answer["win"]).collect();
    assert_eq!(kinds, ["vcf", "vct", "none"]);
    assert_eq!(answers[0]["line"], json!(["j8", "f8", "k8"]));
    assert_eq!(answers[2]["line"], json!([]));

    let untidy = format!("\u{feff}{THREE}\r\n\r\n  {SQUARE} \r\n{BARE}");
    assert_eq!(solve(&untidy, "600").1, answers);
}

#[test]
fn a_field_that_is_ignored_is_named_once() {
    let misspelt = THREE.replace("rule", "rules");
    let (succeeded, _, complaints) = solve(&format!("{misspelt}\n{misspelt}\n"), "600");
    assert!(succeeded);
    assert_eq!(
        complaints,
        "wuzi: stdin: line 1: the field `rules` is ignored\n"
    );
}

#[test]
fn a_position_that_makes_no_sense_is_named_and_the_others_are_solved() {
    let cases = [
        (
            BARE.replace("[]", r#"["h8"]"#),
            "there are two stones on h8",
        ),
        (BARE.replace("h8", "p8"), "p8 is off the board"),
        (
            THREE.replace(r#""G8""#, r#""f8", "g8", "j8""#),
            "black has won already",
        ),
        (THREE.replace("renju", "chess"), "freestyle"),
        (THREE.replace("to_move", "turn"), "missing field `to_move`"),
        ("h8 h9".to_owned(), "expected value at column 1"),
        ("[".repeat(70_000), "it is longer than 65536 bytes"),
    ];
    for (line, cause) in cases {
        let (succeeded, answers, complaints) =
            solve(&format!("{BARE}\n\n{line}\n{THREE}\n"), "600");
        let error = answers[1]["error"].as_str().unwrap();
        assert!(
            error.starts_with("line 3: ") && error.contains(cause),
            "{error}"
        );
        assert!(!succeeded && complaints.contains(error), "{complaints}");
        assert_eq!([&answers[0]["win"], &answers[2]["win"]], ["none", "vcf"]);
    }
}
