//! The commands of Yixin-Board, spelt as it sends them.

use std::io::{BufRead, BufReader, Write, pipe};
use std::thread;

use crate::gomocup::replies;

/// What comes after the `OK` of a start by Yixin-Board, without the search's progress.
fn quiet_replies(commands: &str) -> Vec<String> {
    replies(&format!(
        "start 15 15;info show_detail 0;INFO seed 1;{commands}"
    ))
    .split_off(1)
}

#[test]
fn it_tells_its_limits_and_takes_both_sides_of_the_board() {
    assert_eq!(
        replies("yxshowinfo;START 15 15;start 15 20"),
        [
            "MESSAGE INFO MAX_THREAD_NUM 64",
            "MESSAGE INFO MAX_HASH_SIZE 20",
            "OK",
            "ERROR the board must be square"
        ]
    );
}

#[test]
fn its_rule_2_is_renju() {
    let threes = "yxboard;7,6,1;0,0,2;7,7,1;0,2,2;8,8,1;0,4,2;9,8,1;0,6,2;done;yxshowforbid";
    assert_eq!(
        quiet_replies(&format!("INFO rule 2;{threes}")),
        ["FORBID 0708."]
    );
}

#[test]
fn a_command_that_is_not_supported_is_passed_over_whole() {
    let commands = "yxquerydatabaseall;7,7;8,8;done;yxsetdatabase;board;yxdeletedatabaseall nonwl;done;\
                    yxquerydatabaseallt;7,7;done;yxedittextdatabase \"a\";7,7;done;yxdbmerge;end;yxsavedatabase;\
                    yxhashclear;yxdraw;yxstop;info usedatabase 1;begin";
    assert_eq!(quiet_replies(commands), ["7,7"]);
}

#[test]
fn a_search_shows_its_depth_score_and_line_in_the_boards_own_labels() {
    // To the board these are J12, K12 and L12, with H12 taken and so M12 the way to an open four.
    let said = replies("start 15 15;board;3,9,1;3,7,2;3,10,1;0,0,2;3,11,1;0,2,2;done");
    assert_eq!(
        said[1..4],
        [
            "MESSAGE REALTIME BEST 3,12",
            "MESSAGE REALTIME VAL 29997",
            "MESSAGE REALTIME PV M12 N12 I12"
        ]
    );
    assert!(
        said[4].starts_with("MESSAGE (1) DEPTH 0 EVAL +M3 "),
        "{said:?}"
    );
    assert_eq!(said[5..], ["3,12"]);
}

#[test]
fn nbest_shows_so_many_lines_to_the_depth_that_was_set_and_then_moves() {
    let said = quiet_replies(
        "INFO timeout_turn 3600000;INFO hash_size 1024;INFO max_depth 3;INFO thread_num 2;\
         yxboard;7,7,2;done;yxnbest 4",
    );
    let (moved, progress) = said.split_last().unwrap();
    for (rank, line) in (1..).zip(&progress[progress.len() - 4..]) {
        assert!(
            line.starts_with(&format!("MESSAGE ({rank}) DEPTH 3 ")),
            "{said:?}"
        );
    }
    assert_eq!(
        progress[progress.len() - 7],
        format!("MESSAGE REALTIME BEST {moved}")
    );
}

#[test]
fn a_blocked_point_is_not_played() {
    let four = "board;0,0,1;9,9,2;1,0,1;9,11,2;2,0,1;9,13,2;3,0,1;11,9,2;done";
    let said = quiet_replies(&format!(
        "yxblock;4,0;done;{four};yxblockundo;4,0;done;{four};yxblock;4,0;done;yxblockreset;{four}"
    ));
    assert_eq!(
        said.iter().map(|reply| reply == "4,0").collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn a_search_without_end_is_ended_from_outside_with_a_move() {
    for interruption in ["yxstop", "end", "INFO timeout_turn 0"] {
        let ((input, mut commands), (replies, output)) = (pipe().unwrap(), pipe().unwrap());
        let engine = thread::spawn(|| wuzi_engine::gomocup::serve_interruptibly(input, output));
        let question = "INFO timeout_turn 3600000\nINFO hash_size 1024\nstart 15 15\n\
                        board\n7,7,1\n6,7,2\n5,9,1\n6,8,2\ndone\n";
        commands.write_all(question.as_bytes()).unwrap();
        let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
        replies.find(|line| line.contains("DEPTH 3")).unwrap();
        commands
            .write_all(format!("{interruption}\n").as_bytes())
            .unwrap();
        let moved = replies.find(|line| !line.starts_with("MESSAGE")).unwrap();
        assert!(
            moved.split(',').all(|number| number.parse::<u8>().is_ok()),
            "{moved}"
        );
        drop(commands);
        engine.join().unwrap().unwrap();
    }
}

#[test]
fn it_plays_each_step_of_swap2() {
    let offer = quiet_replies("yxswap2step1");
    assert_eq!(offer.len(), 3);
    assert!(offer[2].starts_with("MESSAGE SWAP2 MOVE3 "), "{offer:?}");
    let strong = "7,7,2;0,0,1;7,8,2";
    let weak = "0,0,2;7,7,1;14,14,2;7,8,1;0,14,2";
    assert_eq!(
        quiet_replies(&format!(
            "yxboard;{strong};done;yxswap2step2;yxboard;{weak};done;yxswap2step3"
        )),
        ["MESSAGE SWAP2 SWAP1 YES", "MESSAGE SWAP2 SWAP2 NO"]
    );
}

#[test]
fn it_plays_each_step_of_soosyrv_8() {
    let step = |commands: &str| quiet_replies(&format!("INFO rule 2;yxsoosorvstep{commands}"));
    let (three, four) = ("7,7;6,7;6,8", "7,7;6,7;6,8;0,0");
    let offer = step("1");
    assert_eq!(
        (offer.len(), offer[0].as_str()),
        (3, "MESSAGE SOOSORV MOVE1 7 7")
    );
    assert_eq!(
        step(&format!("2;{three};done")),
        ["MESSAGE SOOSORV SWAP1 YES"]
    );
    assert_eq!(step(&format!("3;{three};done"))[0].split(' ').count(), 6);
    let slow = |commands: &str| {
        quiet_replies(&format!(
            "INFO rule 2;INFO level 5;INFO timeout_turn 3600000;INFO hash_size 1024;yxsoosorvstep{commands}"
        ))
    };
    assert_eq!(
        slow(&format!("4 2;{four};done")),
        ["MESSAGE SOOSORV SWAP2 NO"]
    );
    let fifths = step(&format!("5 8;{four};done"));
    assert_eq!(
        (fifths.len(), fifths[9].as_str()),
        (10, "MESSAGE SOOSORV MOVE5 DONE")
    );
    assert_eq!(
        slow(&format!("6;{four};8,6;14,14;done")),
        ["MESSAGE SOOSORV MOVE5C 14 14"]
    );
    assert_eq!(
        step(&format!("5 9;{four};done")),
        ["ERROR expected 1 to 8 fifth moves, not \"9\""]
    );
}
