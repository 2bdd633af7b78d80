//! Variations, comments, labels and set-ups, and what else a record knows of its moves.

use wuzi_rules::Colour;
use wuzi_rules::record::{Format, WarningKind, WriteError};

use crate::dialects::{games, read};
use crate::other_tools::warnings;

pub(crate) const TREE: &str = r"(;GM[4]C[intro];B[hh]C[a \] and a \\](;W[ig]LB[aa:A][bb:死]TR[hh];B[hg])(;W[hg](;B[aa])(;AE[hh]AW[cc]PL[W];W[dd])))";

/// The nodes of the first game. `1>` marks one whose parent has that index.
pub(crate) fn outline(file: impl AsRef<[u8]>) -> String {
    let mut words = Vec::new();
    for node in read(file).remove(0).tree.expect("a tree").nodes() {
        let parent = node
            .parent
            .map_or(String::new(), |index| format!("{index}>"));
        words.extend(node.at.map(|at| format!("{parent}{at}")));
        words.extend(node.setup.as_ref().map(|setup| {
            let (black, white) = (setup.black.len(), setup.white.len());
            format!("{parent}[{black}+{white} {}]", setup.to_move)
        }));
        words.extend(node.comment.as_ref().map(|text| format!("{{{text}}}")));
        words.extend(
            node.labels
                .iter()
                .flatten()
                .map(|(at, text)| format!("{at}={text}")),
        );
    }
    words.join(" ")
}

#[test]
fn a_tree_is_read_whole_and_its_main_line_is_the_game() {
    assert_eq!(
        outline(TREE),
        r"{intro} h8 {a ] and a \} i9 a15=A b14=死 h8=△ h9 1>h9 a15 4>[0+2 white] d12"
    );
    assert_eq!(games(TREE), "h8i9h9");
}

#[test]
fn a_tree_survives_sgf_and_json() {
    let game = read(TREE).remove(0);
    for format in [Format::Sgf, Format::Json] {
        assert_eq!(
            read(game.write(format).unwrap()),
            std::slice::from_ref(&game),
            "{format}"
        );
    }
}

#[test]
fn a_problem_that_no_moves_reach_is_kept_by_the_formats_that_can() {
    let problem = "(;GM[4]AB[hh][hg][aa]AW[ig]PL[B];B[bb])";
    assert_eq!(outline(problem), "[3+1 black] b14");
    let game = read(problem).remove(0);
    assert_eq!(outline(game.write(Format::Sgf).unwrap()), outline(problem));
    assert_eq!(game.write(Format::Psq), Err(WriteError::Unreachable));
}

#[test]
fn a_variation_may_show_a_forbidden_move() {
    let file = "(;RU[Renju];B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag](;B[oo])(;B[jh];W[ai]))";
    assert!(outline(file).ends_with("o1 8>j8 a7"));
}

#[test]
fn swaps_fifth_moves_and_times_survive() {
    let game = read(
        r#"{"settings": {"rule": "renju", "opening": "soosyrv8"}, "moves": ["h8", "h9", "i9", "g7", "i8"],
            "times_ms": [1, 20, 300, 4000, 50000], "fifths": ["i8", "i7"],
            "swaps": [{"after": 3, "taken": true}, {"after": 4, "taken": false}]}"#,
    )
    .remove(0);
    assert_eq!(
        (game.times.len(), game.swaps.len(), game.fifths.len()),
        (5, 2, 2)
    );
    let through = |format| read(game.write(format).unwrap()).remove(0);
    assert_eq!(
        (&through(Format::Sgf), &through(Format::Json)),
        (&game, &game)
    );
    assert_eq!(through(Format::Psq).times, game.times);
    let rif = through(Format::Rif);
    assert_eq!((rif.variant, rif.swaps), (game.variant, game.swaps));
    assert_eq!(rif.fifths.len(), 2);
}

#[test]
fn the_moves_after_such_a_problem_are_judged_too() {
    let problem = "(;GM[4]RE[W+R]AB[hh][hi][hj][hk]PL[B];B[hl];W[aa])";
    assert_eq!(read(problem)[0].result.unwrap().winner, Some(Colour::Black));
    assert_eq!(warnings(problem), [WarningKind::IllegalMainLine]);
}

#[test]
fn a_link_to_a_position_keeps_its_stones() {
    let link =
        "http://wuzi.example/study?rule=renju&size=15&black=h8i8&white=&to_move=white&moves=j8";
    assert_eq!(outline(link), "[2+0 white] j8");
}

#[test]
fn a_fault_in_a_variation_costs_only_that_variation() {
    assert_eq!(games("(;B[hh](;W[ig])(;W[jj];PL[x]))"), "h8i9");
}
