//! Any bytes give errors or records, and every record that is read survives being written.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wuzi_rules::record::{self, Format, GameFile, Record};

fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = GameFile::new(bytes) else {
        return;
    };
    for game in file.games(None) {
        match game {
            Ok(record) => check_round_trips(&record),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});

fn check_round_trips(record: &Record) {
    let through = |format| {
        let text = record.write(format).expect("what was read can be written");
        let again = record::read(text.as_bytes(), Some(record.variant.size()));
        again.expect("what was written can be read")
    };
    for format in [Format::Sgf, Format::Json] {
        assert_eq!(through(format), std::slice::from_ref(record));
    }
    if !record.moves.is_empty() {
        for format in [Format::Psq, Format::Pos, Format::Rif] {
            assert_eq!(through(format)[0].moves, record.moves);
        }
    }
}
