//! SGF's variations, properties and set-up stones.

use wuzi_rules::record::Verdict;
use wuzi_rules::{Colour, Opening, Reason, Rule};

use crate::damaged_files::error;
use crate::diagram::variant;
use crate::dialects::{games, read};

#[test]
fn the_main_line_is_the_game() {
    assert_eq!(
        games("(;C[not ;B[aa\\] \\\\];B[hh](;W[ig](;B[hg])(;B[aa]))(;W[zz]))"),
        "h8i9h9"
    );
}

#[test]
fn variations_may_nest_to_any_depth() {
    let depth = 300_000;
    assert_eq!(
        games(format!(
            "(;B[hh]{};W[ig]{})",
            "(;".repeat(depth),
            ")".repeat(depth)
        )),
        "h8i9"
    );
}

#[test]
fn text_around_the_games_is_skipped() {
    assert_eq!(
        games("I won (; see h1:\n[code](;B[hh])[/code] and ( ;B [aa] ) bye (;"),
        "h8 a15"
    );
}

#[test]
fn older_spellings_are_understood() {
    assert_eq!(
        games("(;GaMe[4]SiZe[15:15];Black[hh];w[IG];B[aa];W[tt];B[bb];W[])"),
        "h8i9a15passb14pass"
    );
    assert_eq!(games("(;SZ[20];B[tt])"), "t1");
}

#[test]
fn the_header_is_read_from_free_text() {
    let record =
        &read("(;RU[Soosyrv-8]DT[2019.8.3,4]TM[7200.0]OT[Fischer 30s]RE[B+Time]PB[A\\\nnn];B[hh])")
            [0];
    assert_eq!(record.variant, variant(Rule::Renju, 15, Opening::Soosyrv8));
    assert_eq!(
        (record.date.as_deref(), record.clock),
        (Some("2019-08-03"), Some((7200, 30)))
    );
    assert_eq!(
        record.result,
        Some(Verdict {
            winner: Some(Colour::Black),
            reason: Some(Reason::Timeout)
        })
    );
    assert_eq!(record.black.as_deref(), Some("Ann"));
}

#[test]
fn set_up_stones_become_alternating_moves() {
    assert_eq!(games("(;AB[hh][hg]AW[ig];W[aa])"), "h8i9h9a15");
    assert_eq!(games("(;AB[aa:ba]AW[ab:cb];AE[bb]PL[B])"), "a15a14b15c14");
}

#[test]
fn set_up_stones_are_ordered_so_that_every_move_is_legal() {
    // Played in the file's order, the middle of the cross would be a double three.
    let cross = "(;RU[Renju]AB[gh][ih][hg][hi][hh]AW[aa][ca][ea][ga][ia];B[oo])";
    assert_eq!(games(cross), "g8a15i8c15h9e15h8g15h7i15o1");
    // And here the five would end the game a move too soon.
    let five = &read("(;AB[aa:ea][oo]AW[ac][cc][ec][gc][ic])")[0];
    assert_eq!(
        five.result,
        Some(Verdict {
            winner: Some(Colour::Black),
            reason: Some(Reason::Five)
        })
    );
}

#[test]
fn in_renju_passes_even_out_a_set_up() {
    assert_eq!(
        games("(;RU[Renju]AB[hh][hg][aa]AW[ig]PL[B])"),
        "h8i9h9passa15pass"
    );
}

#[test]
fn a_set_up_that_repaints_the_board_endlessly_is_refused() {
    let repainted = format!("(;SZ[26]{})", "AB[aa:zz]AE[aa:zz]".repeat(2));
    let cleared = format!("(;SZ[26]AE{})", "[aa:zz]".repeat(4));
    assert!(error(cleared).contains("a set-up names at most 2028 points"));
    assert!(error(&repainted).contains("a set-up names at most 2028 points"));
}
