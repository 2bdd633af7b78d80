//! Reads a client's frame, and names the cause when it cannot.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wuzi_rules::{ParsePointError, Point};

use crate::*;

/// Errors quote the client's input, so they are cut to a length fit for a person.
const MAX_QUOTE: usize = 300;

/// A client's frame, as a server reads it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Envelope {
    /// What the client says.
    pub message: ClientMessage,
    /// Its `ref`, for an error to repeat.
    pub reference: Option<Box<str>>,
}

impl Envelope {
    /// The longest `ref` that a server repeats.
    pub const MAX_REFERENCE_BYTES: usize = 100;

    /// An unknown field is refused if `strict` is set, and in a `hello` that asks for that.
    pub fn read(text: &str, strict: bool) -> Result<Self, Refusal> {
        let message = text.parse()?;
        let strict = strict || matches!(&message, ClientMessage::Hello(hello) if hello.is_strict());
        // Most frames need no second look.
        if !strict && !text.contains("\"ref\"") {
            let reference = None;
            return Ok(Self { message, reference });
        }
        let frame: Value = serde_json::from_str(text).unwrap_or_default();
        let reference = reference_of(&frame);
        if strict && reference.is_none() && !frame["ref"].is_null() {
            let most = Self::MAX_REFERENCE_BYTES;
            let fault = format!("ref: expected a string of up to {most} bytes");
            return Err(refusal_of(&frame, ErrorCode::BadMessage, &fault));
        }
        match strict.then(|| inspect(&frame).unknown_field).flatten() {
            Some(field) => {
                let fault = format!("{field}: there is no such field");
                Err(refusal_of(&frame, ErrorCode::BadMessage, &fault))
            }
            None => Ok(Self { message, reference }),
        }
    }
}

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
        serde_json::from_str(text).map_err(|error| {
            let frame = serde_json::from_str(text).unwrap_or_default();
            let fault = inspect(&frame).fault.unwrap_or_else(|| error.to_string());
            refusal_of(&frame, code_for(&frame), &fault)
        })
    }
}

#[derive(Default)]
struct Inspection {
    /// With the path of the field.
    fault: Option<String>,
    unknown_field: Option<String>,
}

/// Reads the frame as the struct that its type names. Read as a [`ClientMessage`], its fields pass
/// through a buffer in which serde loses their names. A test holds this list to that enum.
fn inspect(frame: &Value) -> Inspection {
    #[derive(Deserialize)]
    struct NoFields {}

    let inspect_as = match frame["type"].as_str().unwrap_or_default() {
        "hello" => inspect_as::<Hello>,
        "seek" => inspect_as::<Seek>,
        "accept_seek" => inspect_as::<AcceptSeek>,
        "create" => inspect_as::<Create>,
        "challenge" => inspect_as::<Challenge>,
        "join" | "watch" | "unwatch" | "step_away" | "resign" | "abort" | "claim" | "hint" => {
            inspect_as::<InRoom>
        }
        "play" => inspect_as::<Play>,
        "choose" => inspect_as::<Choose>,
        "propose" => inspect_as::<Propose>,
        "decline" => inspect_as::<Decline>,
        "plan" => inspect_as::<Plan>,
        "offer" => inspect_as::<Offer>,
        "answer" => inspect_as::<Answer>,
        "chat" => inspect_as::<Chat>,
        "review" => inspect_as::<ReviewRequest>,
        "analyse" => inspect_as::<Analyse>,
        "ping" | "cancel_seek" | "list" | "watch_lobby" | "unwatch_lobby" | "stop_analysis" => {
            inspect_as::<NoFields>
        }
        _ if frame.is_object() => {
            let fault = Some(format!("type: there is no message {}", frame["type"]));
            return Inspection {
                fault,
                unknown_field: None,
            };
        }
        _ => return Inspection::default(),
    };
    inspect_as(frame)
}

fn inspect_as<T: DeserializeOwned>(frame: &Value) -> Inspection {
    let mut unknown_field = None;
    let mut note = |path: serde_ignored::Path<'_>| {
        // A `?` stands for the step into an `Option`.
        let path = path.to_string().replace(".?", "");
        if path != "type" && path != "ref" {
            unknown_field.get_or_insert(path);
        }
    };
    let reader = serde_ignored::Deserializer::new(frame, &mut note);
    let fault = serde_path_to_error::deserialize::<_, T>(reader).err();
    Inspection {
        fault: fault.map(|fault| without_rusts_types(fault.to_string())),
        unknown_field,
    }
}

fn without_rusts_types(fault: String) -> String {
    let Some((start, bits)) = fault.rsplit_once("expected u") else {
        return fault;
    };
    match bits.parse::<u32>() {
        Ok(bits @ 8..=64) => format!(
            "{start}expected a whole number from 0 to {}",
            u64::MAX >> (64 - bits)
        ),
        _ => fault,
    }
}

/// Some wrong values have an error code of their own.
fn code_for(frame: &Value) -> ErrorCode {
    match frame["type"].as_str() {
        Some("hello")
            if frame["protocol"]
                .as_i64()
                .is_some_and(|n| n != i64::from(crate::VERSION)) =>
        {
            ErrorCode::UnsupportedProtocol
        }
        Some("seek" | "create" | "challenge") if has_bad_terms(frame) => ErrorCode::BadSettings,
        Some("play") if is_off_board(&frame["at"]) => ErrorCode::OffBoard,
        Some("propose")
            if frame["points"]
                .as_array()
                .is_some_and(|points| points.iter().any(is_off_board)) =>
        {
            ErrorCode::OffBoard
        }
        _ => ErrorCode::BadMessage,
    }
}

fn refusal_of(frame: &Value, code: ErrorCode, fault: &str) -> Refusal {
    let mut refusal = Refusal::new(code, quote(fault));
    refusal.room = frame["room"].as_str().map(|room| quote(room).into());
    refusal.answering(reference_of(frame))
}

/// Any other `ref` is passed over, as release 0.1.0 did with all.
fn reference_of(frame: &Value) -> Option<Box<str>> {
    let text = frame["ref"].as_str()?;
    (text.len() <= Envelope::MAX_REFERENCE_BYTES).then(|| text.into())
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
    fn an_error_names_the_field_at_fault_and_repeats_the_ref() {
        for (fields, start) in [
            (r#""type":"create","ai":true"#, "ai: invalid type"),
            (
                r#""type":"seek","settings":{"clock":{"initial":"5"}}"#,
                "settings.clock.initial: ",
            ),
            (
                r#""type":"analyse","position":{"black":["h8",7]}"#,
                "position.black[1]: ",
            ),
            (r#""type":"play","room":"r""#, "missing field `at`"),
            (r#""type":"dance""#, "type: "),
            (
                r#""type":"seek","settings":{"rules":"renju"}"#,
                "settings.rules: ",
            ),
            (r#""type":"list","colour":null"#, "colour: "),
            (
                r#""type":"create","position":{"black":[],"white":[],"to_move":"black","n":9}"#,
                "position.n: ",
            ),
        ] {
            let refusal = Envelope::read(&format!(r#"{{{fields},"ref":"7"}}"#), true).unwrap_err();
            assert!(refusal.message.starts_with(start), "{refusal}");
            assert_eq!(refusal.reference.as_deref(), Some("7"));
        }
    }

    #[test]
    fn a_ref_that_is_no_short_string_is_refused_only_where_unknown_fields_are() {
        let frame = r#"{"type":"list","ref":7}"#;
        assert_eq!(Envelope::read(frame, false).unwrap().reference, None);
        assert!(Envelope::read(frame, true).is_err());
    }

    #[test]
    fn every_message_is_inspected_with_its_own_fields() {
        let schema = schemars::schema_for!(ClientMessage).to_value();
        for message in schema["oneOf"].as_array().unwrap() {
            let kind = &message["properties"]["type"]["const"];
            let bare = inspect(&serde_json::json!({"type": kind}));
            assert!(
                !bare.fault.unwrap_or_default().starts_with("type"),
                "{kind}"
            );
            let own = schema.pointer(message["$ref"].as_str().map_or("/none", |path| &path[1..]));
            let fields = own.and_then(|own| own["properties"].as_object());
            for field in fields.into_iter().flat_map(|fields| fields.keys()) {
                let frame = serde_json::json!({"type": kind, field: null});
                assert_eq!(inspect(&frame).unknown_field, None, "{kind}");
            }
        }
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
        let later = || Value::from("of_a_later_release");
        assert_eq!(Purpose::deserialize(later()).unwrap(), Purpose::Unknown);
        assert_eq!(RowKind::deserialize(later()).unwrap(), RowKind::Unknown);
        assert_eq!(ForcedWin::deserialize(later()).unwrap(), ForcedWin::Unknown);
        let called_off = CalledOff::deserialize(serde_json::json!({"how": later(), "more": 1}));
        assert_eq!(called_off.unwrap(), CalledOff::Unknown);
    }
}
