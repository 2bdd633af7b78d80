//! What is written can be read back.

use rand::prelude::*;
use wuzi_rules::record::{self, Format, MAX_NAME_BYTES, Record, Verdict, WriteError};
use wuzi_rules::{Colour, Opening, Reason, Rule, Variant};

use crate::diagram::{moves, point, variant};
use crate::random_play;

/// Pieces of names, each of which means something in some format.
const AWKWARD: &[&str] = &[
    "]",
    "\\",
    "\n",
    "\r",
    "\r\n",
    "\t",
    "\0",
    " ",
    "\"",
    "(;B[aa])",
    "CA[Big5",
    "8,8,0",
    "-1",
    "1,Renju",
    "Piskvorky 9x9",
    "<database>",
    "{",
    "\u{feff}",
    "\u{2028}",
    "Ann",
    "José",
    "成功",
    "🙂",
    "?",
];

fn random_record(variant: Variant, rng: &mut StdRng) -> Record {
    let game = random_play::game(variant, rng.random_range(1..120), rng);
    let mut record = Record::new(variant, game.moves().to_vec());
    let mut name = || {
        let name: String = (0..rng.random_range(0..4))
            .filter_map(|_| AWKWARD.choose(rng).copied())
            .collect();
        rng.random_ratio(9, 10).then_some(name)
    };
    (record.black, record.white) = (name(), name());
    record.date = rng.random_bool(0.5).then(|| "2024-02-29".to_owned());
    record.clock = rng
        .random_bool(0.5)
        .then(|| (rng.random_range(1..4000), rng.random_range(0..30)));
    record.rated = rng.random();
    let winner = Colour::ALL.get(rng.random_range(0..3)).copied();
    let reason = Reason::ALL
        .get(rng.random_range(0..=Reason::ALL.len()))
        .copied();
    let off_the_board = rng.random_bool(0.8).then_some(Verdict { winner, reason });
    record.result = game.outcome().map(Verdict::from).or(off_the_board);
    record
}

fn random_records(seed: u64) -> Vec<Record> {
    let mut rng = StdRng::seed_from_u64(seed);
    let variants = random_play::every_variant().flat_map(|variant| [variant; 3]);
    variants
        .map(|variant| random_record(variant, &mut rng))
        .collect()
}

fn through(format: Format, records: &[Record]) -> Vec<Record> {
    let text: String = records
        .iter()
        .map(|record| record.write(format).expect("a sound record"))
        .collect();
    assert!(text.ends_with('\n'));
    let size = (format == Format::Pos).then(|| records[0].variant.size());
    record::read(text.as_bytes(), size).unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[test]
fn sgf_and_json_give_a_record_back_whole() {
    let records = random_records(6);
    for format in [Format::Sgf, Format::Json] {
        for file in records.chunks(1).chain(records.chunks(7)) {
            assert_eq!(through(format, file), file);
        }
    }
}

#[test]
fn psq_and_pos_give_the_moves_back() {
    let records = random_records(7);
    let moves = |records: &[Record]| -> Vec<_> {
        records
            .iter()
            .map(|record| (record.variant.size(), record.moves.clone()))
            .collect()
    };
    for format in [Format::Psq, Format::Pos] {
        for file in records
            .chunks(1)
            .chain(records.chunk_by(|a, b| a.variant.size() == b.variant.size()))
        {
            // A list cannot tell games of one move from one game with a move on each line.
            let file: Vec<_> = file
                .iter()
                .filter(|record| file.len() == 1 || record.moves.len() > 1)
                .cloned()
                .collect();
            assert_eq!(moves(&through(format, &file)), moves(&file));
        }
    }
}

#[test]
fn rif_gives_the_moves_back() {
    for record in random_records(8) {
        let again = through(Format::Rif, std::slice::from_ref(&record)).remove(0);
        let board = |record: &Record| (record.variant.rule(), record.variant.size());
        assert_eq!((board(&again), again.moves), (board(&record), record.moves));
    }
}

#[test]
fn each_format_is_written_as_other_programs_expect_it() {
    let mut record = Record::new(
        variant(Rule::Renju, 15, Opening::Swap2),
        moves("h8 a1 o14 pass"),
    );
    (record.black, record.white) = (Some("A]\\".to_owned()), Some("3,3\n".to_owned()));
    record.clock = Some((300, 3));
    record.result = Some(Verdict {
        winner: Some(Colour::White),
        reason: Some(Reason::Resign),
    });

    let expected = [
        "h8a1o14pass\n",
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju]XOPENING[swap2]PB[A\\]\\\\]PW[3,3\n]TM[300]OT[3 fischer]\
         RE[W+R]XREASON[resign]\n;B[hh];W[ao];B[ob];W[])\n",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,15,0\n15,2,0\n-1,-1,0\nA]\\\n\"3,3\"\n-1\n2,renju\n",
        concat!(
            r#"{"settings":{"rule":"renju","size":15,"opening":"swap2","clock":{"initial":300,"increment":3},"#,
            r#""rated":false},"moves":["h8","a1","o14","pass"],"black":"A]\\","white":"3,3\n","date":null,"#,
            r#""result":{"winner":"white","reason":"resign"}}"#,
            "\n"
        ),
    ];
    assert_eq!(
        Format::ALL.map(|format| record.write(format).unwrap()),
        expected
    );
}

#[test]
fn a_game_with_no_moves_survives_where_the_format_has_a_header() {
    let empty = [Record::new(Variant::default(), Vec::new())];
    for format in [Format::Sgf, Format::Psq, Format::Json] {
        assert_eq!(through(format, &empty), empty);
    }
}

#[test]
fn a_record_that_could_not_be_read_back_is_not_written() {
    let mut record = Record::new(Variant::default(), moves("h8 a16"));
    assert_eq!(
        record.write(Format::Sgf),
        Err(WriteError::OffBoard(point("a16")))
    );
    record.moves.pop();
    record.white = Some("x".repeat(MAX_NAME_BYTES + 1));
    assert_eq!(record.write(Format::Json), Err(WriteError::NameTooLong));
}
