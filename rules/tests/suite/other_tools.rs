//! The files of RenLib, Yixin, PlayOK and the contests, links, and lists as people type them.

use encoding_rs::GBK;
use wuzi_rules::record::{Format, GameFile, Swap, WarningKind};
use wuzi_rules::{Colour, Opening};

use crate::damaged_files::error;
use crate::dialects::{games, read};
use crate::trees::outline;

/// h8, then i9 with a comment and a marked j10 after it; or else h9.
pub(crate) const RENLIB: &[u8] =
    b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x00\x69\x88good\x00\x00\x5a\x50\x68\x40";
pub(crate) const PLAYOK: &str = r#"[Site "PlayOK"]
[Date "2021.03.04"]
[Black "opener"]
[White "chooser"]
[Result "0-1"]
[GameType "61,15"]

1. h8 i9 2. h10 black 3. g9 j8 4.
k7 0-1
"#;
pub(crate) const C5: &str = "{[C5][Ann][Ben][后手胜][2021.03.04 09:00 x][y];B(H,8);W(I,9)}";
pub(crate) const SAV: &str = "15\n15\n2\n7 7\n6 8\n";
pub(crate) const LINK: &str = "https://renjuportal.com/board?mvs=7786\n";

pub(crate) fn warnings(file: impl AsRef<[u8]>) -> Vec<WarningKind> {
    let file = GameFile::new(file.as_ref()).expect("a small file");
    let readings = file
        .readings(None)
        .flat_map(|reading| reading.expect("a sound game").warnings);
    readings.map(|warning| warning.kind).collect()
}

#[test]
fn a_library_keeps_its_tree_comments_and_marks() {
    assert_eq!(outline(RENLIB), "h8 i9 {good} j10=○ j10 1>h9");
    assert_eq!(warnings(RENLIB), []);
    assert_eq!(warnings(&RENLIB[..22]), [], "a single game has no end mark");
}

#[test]
fn a_library_that_is_cut_anywhere_says_so() {
    for length in 23..RENLIB.len() {
        assert_eq!(
            warnings(&RENLIB[..length]),
            [WarningKind::CutShort],
            "{length}"
        );
    }
}

#[test]
fn playok_names_the_seats_so_a_swap_gives_them_the_other_colours() {
    let game = &read(PLAYOK)[0];
    assert_eq!(games(PLAYOK), "h8i9h10g9j8k7");
    assert_eq!(
        (game.black.as_deref(), game.white.as_deref()),
        (Some("chooser"), Some("opener"))
    );
    assert_eq!(game.result.unwrap().winner, Some(Colour::Black));
    assert_eq!(game.variant.opening(), Opening::Swap2);
    assert!(matches!(
        game.swaps[..],
        [Swap {
            after: 3,
            taken: true,
            ..
        }]
    ));
    assert_eq!(read(PLAYOK.repeat(3)).len(), 3);
}

#[test]
fn a_contests_record_is_read_in_either_encoding() {
    for file in [C5.as_bytes(), &GBK.encode(C5).0] {
        assert_eq!(games(file), "h8i9");
        assert_eq!(read(file)[0].result.unwrap().winner, Some(Colour::White));
    }
}

#[test]
fn yixins_files_count_from_the_top_left() {
    assert_eq!(games(SAV), "h8i9");
    assert_eq!(games([2, 112, 126]), "h8i9");
    assert_eq!(games([4, 112, 126, 113, 0xf0]), "h8i9h7pass");
    assert_eq!(warnings("15\n15\n3\n7 7\n"), [WarningKind::CutShort]);
}

#[test]
fn a_link_gives_its_moves_or_says_that_it_has_none() {
    for link in [
        LINK,
        "https://www.gomocalc.com/#/h8i9",
        "see https://www.playok.com/p/?g=gm+h8i9#1",
        "http://wuzi.example/study?rule=renju&size=15&moves=h8i9",
    ] {
        assert_eq!(games(link), "h8i9", "{link}");
    }
    assert!(error("https://www.playok.com/p/?g=gm123456").contains("does not hold the moves"));
}

#[test]
fn a_list_may_have_a_game_on_each_line_and_words_for_the_colours() {
    let lines = "h8 i9 h9 h10 g8\nh8 h9 i8 g8 i9\na1 b1 a2 b2 a3\nh8 g7 i7 g9 g8\nh8 a5 a6 a7 c9\nh8 c1 c2 c3 c9";
    assert_eq!(read(lines).len(), 6);
    assert_eq!(games("Black H8, White I9, black h9"), "h8i9h9");
    assert_eq!(games("1.黑H8 2.白I9"), "h8i9");
    assert!(error("黑H8 黑I9").contains("turn"));
}

#[test]
fn a_list_that_does_not_fit_the_usual_board_gets_a_larger_one() {
    assert_eq!(read("j10 s19")[0].variant.size().get(), 19);
    assert_eq!(warnings("j10 s19"), [WarningKind::GuessedSize]);
    assert_eq!(warnings("h8 o15"), []);
}

#[test]
fn sgf_is_read_whatever_game_it_names_and_however_a_hand_has_damaged_it() {
    for (file, warning) in [
        ("(;GM[1]SZ[15];B[hh];W[ig])", WarningKind::OtherGame),
        ("(GM[4]SZ[15];B[hh];W[ig])", WarningKind::Repaired),
        ("(;GM[4];B[hh];W[ig", WarningKind::Repaired),
        ("(;GM[4];B[hh];W[ig]", WarningKind::Repaired),
        ("(;GM[4];B[hh](;W[ig])(;W[hh]))", WarningKind::VariationsCut),
    ] {
        assert_eq!(
            (games(file), warnings(file)),
            ("h8i9".to_owned(), vec![warning]),
            "{file}"
        );
    }
}

#[test]
fn a_name_keeps_its_unescaped_brackets() {
    let game = read("(;GM[4]PB[Li[3d]];B[hh])").remove(0);
    assert_eq!(game.black.as_deref(), Some("Li[3d]"));
}

#[test]
fn a_table_is_refused_in_one_line() {
    let table = (0..10_000)
        .map(|row| format!("{row},a{row},x9,12.5\n"))
        .collect::<String>();
    let file = GameFile::new(table.as_bytes()).unwrap();
    assert!(matches!(Vec::from_iter(file.games(None))[..], [Err(_)]));
}

#[test]
fn a_name_of_digits_survives_psq() {
    let mut game = read("h8i9").remove(0);
    (game.black, game.white) = (Some("007".to_owned()), Some("-1".to_owned()));
    let again = read(game.write(Format::Psq).unwrap()).remove(0);
    assert_eq!((again.black, again.white), (game.black, game.white));
}
