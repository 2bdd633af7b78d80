//! Reads a client's frame, and names the cause when it cannot.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;
use wuzi_rules::{ParsePointError, Point};

use crate::{ClientMessage, ErrorCode, Refusal, Settings};

/// Errors quote the client's input, so they are cut to a length fit for a person.
const MAX_QUOTE: usize = 300;

impl FromStr for ClientMessage {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        // Serde would also take an array for a message.
        if !text.trim_start().starts_with('{') {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "a message is one JSON object",
            ));
        }
        serde_json::from_str(text).map_err(|error| diagnose(text, &error))
    }
}

/// Takes a second, lenient look, since some wrong values have an error code of their own.
fn diagnose(text: &str, error: &serde_json::Error) -> Refusal {
    let frame: Value = serde_json::from_str(text).unwrap_or_default();
    let code = match frame["type"].as_str() {
        Some("hello")
            if frame["protocol"]
                .as_i64()
                .is_some_and(|n| n != i64::from(crate::VERSION)) =>
        {
            ErrorCode::UnsupportedProtocol
        }
        Some("seek" | "create" | "challenge") if has_bad_terms(&frame) => ErrorCode::BadSettings,
        Some("play") if is_off_board(&frame["at"]) => ErrorCode::OffBoard,
        Some("propose")
            if frame["points"]
                .as_array()
                .is_some_and(|points| points.iter().any(is_off_board)) =>
        {
            ErrorCode::OffBoard
        }
        _ => ErrorCode::BadMessage,
    };
    let mut refusal = Refusal::new(code, quote(&error.to_string()));
    refusal.room = frame["room"].as_str().map(|room| quote(room).into());
    refusal.reference = frame["ref"].as_str().map(|text| quote(text).into());
    refusal
}

fn has_bad_terms(frame: &Value) -> bool {
    let settings = &frame["settings"];
    let exceeds = |field: &str, most: u64| {
        frame[field].is_number() && frame[field].as_u64().is_none_or(|number| number > most)
    };
    (settings.is_object() && Settings::deserialize(settings).is_err())
        || exceeds("seat", 1)
        || exceeds("level", u8::MAX.into())
        || (frame["type"] == "create" && exceeds("ai", u8::MAX.into()))
}

fn is_off_board(point: &Value) -> bool {
    point
        .as_str()
        .is_some_and(|text| matches!(text.parse::<Point>(), Err(ParsePointError::OffBoard)))
}

fn quote(text: &str) -> String {
    text.chars().take(MAX_QUOTE).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ServerMessage;

    #[test]
    fn each_kind_of_wrong_frame_gets_its_own_code() {
        use ErrorCode::*;
        for (text, code) in [
            ("", BadMessage),
            (r#"["list"]"#, BadMessage),
            (r#"{"type":"dance"}"#, BadMessage),
            (r#"{"type":"hello"}"#, BadMessage),
            (r#"{"type":"hello","protocol":-1}"#, UnsupportedProtocol),
            (r#"{"type":"play","room":"r"}"#, BadMessage),
            (r#"{"type":"play","room":"r","at":"88"}"#, BadMessage),
            (r#"{"type":"play","room":"r","at":"h0"}"#, OffBoard),
            (
                r#"{"type":"propose","room":"r","points":["a1","a99"]}"#,
                OffBoard,
            ),
            (r#"{"type":"seek","settings":{"size":4}}"#, BadSettings),
            (r#"{"type":"seek","settings":{"size":1000}}"#, BadSettings),
            (
                r#"{"type":"seek","settings":{"rule":"chess"}}"#,
                BadSettings,
            ),
            (
                r#"{"type":"seek","settings":{"clock":{"initial":-5}}}"#,
                BadSettings,
            ),
            (r#"{"type":"create","seat":2}"#, BadSettings),
            (r#"{"type":"create","ai":999}"#, BadSettings),
            (r#"{"type":"create","ai":"strong"}"#, BadMessage),
        ] {
            assert_eq!(
                text.parse::<ClientMessage>().unwrap_err().code,
                code,
                "{text}"
            );
        }
    }

    #[test]
    fn unknown_fields_are_ignored() {
        assert_eq!(
            r#"{"type":"list","colour":"blue"}"#.parse(),
            Ok(ClientMessage::List)
        );
    }

    #[test]
    fn a_client_bears_with_types_codes_and_reasons_from_a_later_release() {
        let read = |text| serde_json::from_str::<ServerMessage>(text).unwrap();
        assert_eq!(
            read(r#"{"type":"fireworks","room":"r"}"#),
            ServerMessage::Unknown
        );
        assert!(matches!(
            read(r#"{"type":"error","code":"too_cold","message":""}"#),
            ServerMessage::Error(Refusal {
                code: ErrorCode::Unknown,
                ..
            })
        ));
        assert!(matches!(
            read(r#"{"type":"ended","room":"r","seq":9,"reason":"fire_drill","line":[],"score":[0,0]}"#),
            ServerMessage::Ended(ended) if ended.result.reason == crate::Reason::Unknown
        ));
    }
}
