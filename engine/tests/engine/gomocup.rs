//! The Gomocup protocol, line by line.

use std::io::Write;
use std::process::{Command, Stdio};

/// The replies to commands that are parted by `;`, from an engine that answers at once.
pub(crate) fn replies(commands: &str) -> Vec<String> {
    let input = format!("INFO timeout_turn 0;{commands};").replace(';', "\r\n");
    let mut output = Vec::new();
    wuzi_engine::gomocup::serve(input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

/// Its own stones are XXX.XX along y = 7, and the opponent has a four along y = 0.
const OVERLINE: &str = "BOARD;4,7,1;0,0,2;5,7,1;1,0,2;6,7,1;2,0,2;8,7,1;3,0,2;9,7,1;14,14,2;DONE";

#[test]
fn the_program_plays_on_its_standard_streams() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"START 20\r\nBEGIN\r\nEND\r\nABOUT\r\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(
        ["OK\n10,9\n", "OK\n9,10\n"].contains(&output.as_str()),
        "{output}"
    );
}

#[test]
fn the_rule_may_come_before_or_after_the_start() {
    for (rule, answer) in [(0, "7,7"), (1, "4,0"), (4, "4,0"), (8, "7,7"), (9, "4,0")] {
        assert_eq!(
            replies(&format!("INFO rule {rule};START 15;{OVERLINE}")),
            ["OK", answer]
        );
        assert_eq!(
            replies(&format!("START 15;INFO rule {rule};{OVERLINE}")),
            ["OK", answer]
        );
    }
}

#[test]
fn a_board_may_come_in_any_order_and_any_balance() {
    assert_eq!(
        replies("START 15;BOARD;3,0,2;1,0,2;9,9,1;0,0,2;2,0,2;DONE"),
        ["OK", "4,0"]
    );
}

#[test]
fn a_stone_that_is_taken_back_is_gone() {
    let four = "START 15;YXBOARD;0,0,2;1,0,2;2,0,2;9,9,1;DONE;TURN 3,0";
    assert_eq!(
        replies(&format!("{four};TAKEBACK 4,0;TAKEBACK 3,0;TURN 4,0")),
        ["OK", "4,0", "OK", "OK", "3,0"]
    );
    assert_eq!(
        replies(&format!("{four};RESTART;BEGIN")),
        ["OK", "4,0", "OK", "7,7"]
    );
}

#[test]
fn forbidden_points_are_shown_when_black_is_to_move_in_renju() {
    let threes = "START 15;YXBOARD;7,6,1;0,0,2;7,7,1;0,2,2;8,8,1;0,4,2;9,8,1";
    assert_eq!(
        replies(&format!("INFO rule 4;{threes};0,6,2;DONE;YXSHOWFORBID")),
        ["OK", "FORBID 0708."]
    );
    assert_eq!(
        replies(&format!("INFO rule 4;{threes};DONE;YXSHOWFORBID")),
        ["OK", "FORBID ."]
    );
    assert_eq!(
        replies(&format!("{threes};0,6,2;DONE;YXSHOWFORBID")),
        ["OK", "FORBID ."]
    );
}

#[test]
fn swap2_offers_three_stones_and_takes_the_better_side() {
    let offer = replies("START 15;SWAP2BOARD;DONE").remove(1);
    assert_eq!(
        replies(&format!(
            "START 15;SWAP2BOARD;{};DONE",
            offer.replace(' ', ";")
        ))
        .iter()
        .filter(|reply| reply.starts_with("ERROR"))
        .count(),
        0
    );
    assert_eq!(offer.split(' ').count(), 3);
    assert_eq!(
        replies("START 15;SWAP2BOARD;7,7;0,0;8,7;0,14;7,8;DONE"),
        ["OK", "SWAP"]
    );
    assert!(replies("START 15;SWAP2BOARD;0,0;7,7;14,14;8,7;0,14;DONE")[1].contains(','));
}

#[test]
fn after_its_choice_in_swap2_it_still_searches_under_a_match_clock() {
    let said = replies(
        "INFO timeout_turn 3600000;INFO time_left 10150;INFO hash_size 1024;INFO show_detail 1;\
         START 15;SWAP2BOARD;0,0;7,7;14,14;8,7;0,14;DONE",
    );
    assert!(
        said.iter().any(|line| line.contains("DEPTH 1 ")),
        "{said:?}"
    );
}

#[test]
fn a_line_names_its_points_as_the_rules_do() {
    let three = "BOARD;9,3,1;7,3,2;10,3,1;0,0,2;11,3,1;2,0,2;DONE";
    let said = replies(&format!("INFO show_detail 1;START 15;{three}"));
    assert_eq!(said.last().unwrap(), "12,3");
    assert!(said.iter().any(|line| line.contains("PV M12")), "{said:?}");
}

#[test]
fn a_script_that_ends_at_once_is_still_answered_in_full() {
    let script = "INFO timeout_turn 3600000\nINFO hash_size 1024\nINFO max_depth 6\n\
                  INFO show_detail 1\nSTART 15\nBOARD\n7,7,2\nDONE\nEND\n";
    let mut output = Vec::new();
    wuzi_engine::gomocup::serve_interruptibly(script.as_bytes(), &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().contains("DEPTH 6"));
}

#[test]
fn the_level_and_the_seed_decide_the_move() {
    let answer = |level, seed| {
        replies(&format!(
            "INFO level {level};INFO seed {seed};START 15;BOARD;6,6,2;7,7,2;8,8,2;6,7,1;3,9,1;DONE"
        ))
        .remove(1)
    };
    let blocks = |level| {
        (0..20)
            .filter(|&seed| ["5,5", "9,9"].contains(&answer(level, seed).as_str()))
            .count()
    };
    assert!(blocks(1) < 20);
    assert_eq!(blocks(8), 20);
    assert_eq!(answer(1, 5), answer(1, 5));
}

#[test]
fn a_bad_command_is_refused_and_the_game_goes_on() {
    let cases = [
        ("START 4", "ERROR the size must be a number from 5 to 26"),
        ("START many", "ERROR the size must be a number from 5 to 26"),
        ("RECTSTART 30,20", "ERROR the board must be square"),
        ("TURN 15,0", "ERROR 15,0 is off the board"),
        ("TURN -1,0", "ERROR -1,0 is off the board"),
        ("TURN 0,0", "ERROR 0,0 is taken"),
        ("TURN 7", "ERROR expected x,y, not \"7\""),
        ("TAKEBACK 5,5", "ERROR there is no stone on 5,5"),
        ("BOARD;1,1,1;1,1,2;DONE", "ERROR 1,1 is taken"),
        (
            "BOARD;1,1,3;DONE",
            "ERROR expected x,y,1 or x,y,2, not \"1,1,3\"",
        ),
        (
            "SWAP2BOARD;1,1;DONE",
            "ERROR SWAP2BOARD takes 0, 3 or 5 stones",
        ),
        (
            "INFO rule 2;BEGIN;INFO rule 0",
            "ERROR continuous games are not supported",
        ),
        (
            "INFO rule 2;TURN 3,0;INFO rule 0",
            "ERROR continuous games are not supported",
        ),
        (&"五".repeat(5_000), "UNKNOWN command"),
    ];
    for (command, refusal) in cases {
        let commands = format!(
            "START 15;YXBOARD;0,0,2;1,0,2;2,0,2;DONE;INFO colour red;INFO level 9;;{command};turn 3,0"
        );
        assert_eq!(replies(&commands), ["OK", refusal, "4,0"]);
    }
    assert_eq!(
        replies("BEGIN"),
        ["ERROR no game has started: send START first"]
    );
}
