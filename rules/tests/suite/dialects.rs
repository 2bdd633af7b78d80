//! Files as people and other programs write them.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251};
use wuzi_rules::record::{self, Format, GameFile, Record, Verdict};
use wuzi_rules::{Colour, Opening, Reason, Rule};

use crate::diagram::{size, variant};

pub(crate) const PSQ: &str =
    "Piskvorky 20x20, 11:11, 0\n8,13,120\n9,12\n8,12,0\nAnn\nBen\n-1\n1,Renju\n";
pub(crate) const REC: &str = "Ann\nBen\n7,12,120\n8,11,5\n7,11,0\n";
pub(crate) const SGF: &str =
    "(;FF[4]GM[4]SZ[15]\nPB[Ann]PW[Ben]\n;B[hh];W[ig]\n(;B[hg])\n(;B[aa]))\n";
pub(crate) const JSON: &str = "{\"moves\": [\"h8\", \"I9\", \"h9\"], \"event\": {\"round\": 1}}\n";
pub(crate) const LIST: &str = "1. H8 I9\n2. H9\n";
pub(crate) const RIF: &str = r#"<?xml version="1.0"?>
<database>
<rules><rule id="1" name="Taraguchi-10"/><rule id="2" name="Gomoku - Swap 2"><info>R & D</info></rule></rules>
<games>
<game rule="1" black="7" white="8" bresult="0.5"><move>h8 i9 h9</move><info>a1 was better</info></game>
<game rule="2" black="8" white="9" bresult="0"><move/></game>
</games>
<players><player id="7" name="Ann" surname="A &amp; &#xC5;"/><player id="8" surname="Ben"/></players>
</database>
"#;

pub(crate) fn read(file: impl AsRef<[u8]>) -> Vec<Record> {
    record::read(file.as_ref(), None).expect("a sound file")
}

/// The moves of each game, parted by spaces.
pub(crate) fn games(file: impl AsRef<[u8]>) -> String {
    let lines: String = read(file)
        .iter()
        .map(|record| record.write(Format::Pos).expect("a sound record"))
        .collect();
    lines.trim().replace('\n', " ")
}

#[test]
fn rec_counts_from_0_and_psq_from_1() {
    assert_eq!(games("Ann\nBen\n0,0,5\n19,19,5\n"), "a20t1");
    assert_eq!(games("Piskvorky 20x20, 11:11, 0\n1,1\n20,20\n"), "a20t1");
    assert!(record::read(b"Ann\nBen\n20,0,5\n", None).is_err());
    assert!(record::read(b"Piskvorky 20x20, 11:11, 0\n0,1\n", None).is_err());
}

#[test]
fn a_recs_file_name_and_a_psqs_header_say_which_name_moved_first() {
    let black = |text: &str, name| {
        let file = GameFile::new(text.as_bytes()).unwrap().named(name);
        let game = file.games(None).next().unwrap().unwrap();
        game.black.unwrap()
    };
    assert_eq!(black(REC, "0107AINo01.rec"), "Ann");
    assert_eq!(black(REC, "0107AINo02.rec"), "Ben");
    assert_eq!(black(REC, "0107AINO10.REC"), "Ben");
    assert_eq!(black(REC, "game2.rec"), "Ann");
    assert_eq!(black(PSQ, "0107AINo02.rec"), "Ann");
    assert_eq!(black(&PSQ.replace("11:11, 0", "11:11, 1"), ""), "Ben");
}

#[test]
fn line_ends_blank_lines_marks_and_utf16_change_nothing() {
    for file in [PSQ, REC, SGF, JSON, LIST, RIF] {
        assert_eq!(games(file), "h8i9h9");
        let marked = format!("\u{feff}{file}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for variant in [
            file.replace('\n', "\r\n").into_bytes(),
            file.replace('\n', "\r").into_bytes(),
            format!("\n\n{}", file.replace('\n', " \n\n")).into_bytes(),
            file.trim_end().into(),
            format!("{file}\u{1a}").into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(file, u16::to_le_bytes),
            utf16(file, u16::to_be_bytes),
            marked.clone().into_bytes(),
        ] {
            assert_eq!(
                read(&variant),
                read(file),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn a_fence_around_pasted_text_changes_nothing() {
    for file in [PSQ, SGF, JSON, LIST] {
        assert_eq!(read(format!("```\n{file}```\n")), read(file));
    }
}

fn sgf_in(encoding: &'static Encoding, declared: &str, name: &str) -> Vec<u8> {
    encoding
        .encode(&format!("(;GM[4]PB[{name}]{declared};B[hh])\n"))
        .0
        .into_owned()
}

#[test]
fn names_are_decoded_as_each_game_declares() {
    let games = [
        (BIG5, "CA[Big5]", "成功"), // ends in the byte of a backslash
        (GBK, "CA[GB2312]", "陆"),  // is valid UTF-8 by chance
        (SHIFT_JIS, "CA[Shift_JIS]", "表"),
        (encoding_rs::UTF_8, "CA[GB2312]", "黑方"), // was saved again, or pasted
        (GBK, "CA[UTF-8]", "中国五子棋协会"),
    ];
    let files = games.map(|(encoding, declared, name)| sgf_in(encoding, declared, name));
    for (file, (.., name)) in files.iter().zip(games) {
        assert_eq!(read(file)[0].black.as_deref(), Some(name));
    }
    let joined: Vec<_> = read(files.concat())
        .into_iter()
        .filter_map(|record| record.black)
        .collect();
    assert_eq!(joined, games.map(|(.., name)| name));
}

#[test]
fn an_encoding_that_is_not_declared_is_guessed() {
    for (encoding, name) in [
        (GBK, "中国五子棋协会"),
        (BIG5, "台灣連珠協會成功"),
        (WINDOWS_1251, "Владимир"),
    ] {
        assert_eq!(
            read(sgf_in(encoding, "", name))[0].black.as_deref(),
            Some(name)
        );
        assert_eq!(
            read(encoding.encode(&REC.replace("Ann", name)).0)[0]
                .black
                .as_deref(),
            Some(name)
        );
    }
}

#[test]
fn a_move_list_may_be_run_together_spaced_or_numbered() {
    for list in [
        "h8i9h10",
        "H8 I9 H10",
        "h8,i9, h10;",
        "h8\ni9\nh10",
        "h8 i9\nh10",
        "1.h8 2.i9 3.h10",
        "1) h8\n2) i9\n3) h10 1-0",
        "1. h8 i9\n2. h10",
        "Club evening, round 3\n# a1 is poor\nh8 i9 h10\nWhite resigned",
    ] {
        assert_eq!(games(list), "h8i9h10", "{list}");
    }
}

#[test]
fn a_move_list_may_hold_a_game_on_each_line() {
    assert_eq!(games("h8i9\na1b2\n"), "h8i9 a1b2");
    assert_eq!(games("h8 i9\nh8 h9\n"), "h8i9 h8h9");
    assert_eq!(games("h8 i9 h9\ng7 h8 h9\n"), "h8i9h9 g7h8h9");
    assert_eq!(games("1. h8 2. i9\n1. a1\n2. b2"), "h8i9 a1b2");
}

#[test]
fn the_given_size_serves_only_a_file_that_states_none() {
    let sizes = [LIST, JSON, "(;B[aa])", PSQ, REC, SGF].map(|file| {
        record::read(file.as_bytes(), Some(size(19))).unwrap()[0]
            .variant
            .size()
            .get()
    });
    assert_eq!(sizes, [19, 19, 19, 20, 20, 15]);
}

#[test]
fn a_psq_trailer_gives_the_names_and_hints_at_the_rule() {
    let record = &read(PSQ)[0];
    assert_eq!(
        (record.black.as_deref(), record.white.as_deref()),
        (Some("Ann"), Some("Ben"))
    );
    assert_eq!(record.variant.rule(), Rule::Renju);
}

#[test]
fn a_database_gives_players_rules_and_results_by_id() {
    let [renju, gomoku] = &read(RIF)[..] else {
        panic!("not two games")
    };
    assert_eq!(
        renju.variant,
        variant(Rule::Renju, 15, Opening::Taraguchi10)
    );
    assert_eq!(
        (renju.black.as_deref(), renju.white.as_deref()),
        (Some("Ann A & Å"), Some("Ben"))
    );
    assert_eq!(
        renju.result,
        Some(Verdict {
            winner: None,
            reason: None
        })
    );
    assert_eq!(gomoku.variant, variant(Rule::Standard, 15, Opening::Swap2));
    assert_eq!((gomoku.moves.len(), gomoku.white.as_deref()), (0, None));
    assert_eq!(
        gomoku.result,
        Some(Verdict {
            winner: Some(Colour::White),
            reason: None
        })
    );
}

#[test]
fn a_file_that_states_no_rule_gets_the_first_that_allows_its_moves() {
    for (list, rule) in [
        ("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1", Rule::Freestyle),
        ("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1 k9", Rule::Standard),
        ("h8 h9 h10 pass", Rule::Renju),
        ("b1 a1 c1 g1 d1 a9 e1 c9 f1 e9", Rule::Caro),
    ] {
        assert_eq!(read(list)[0].variant.rule(), rule, "{list}");
    }
}

#[test]
fn a_renju_record_may_end_in_the_forbidden_move_that_lost_it() {
    let overline = ";B[aa];W[ai];B[ba];W[ci];B[ca];W[ei];B[ea];W[gi];B[fa];W[ii];B[da]";
    let lost = Some(Verdict {
        winner: Some(Colour::White),
        reason: Some(Reason::Forbidden),
    });
    // With no rule stated, the winner shows which it was.
    for header in ["RU[Renju]", "RE[W+]"] {
        let record = &read(format!("(;{header}{overline})"))[0];
        assert_eq!((record.moves.len(), record.result), (11, lost));
        assert_eq!(&read(record.write(Format::Sgf).unwrap())[0], record);
    }
}
