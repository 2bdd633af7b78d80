//! Wuzi's frames as the relay makes them: the same fields at the same length, from templates.

use serde_json::json;
use tokio_tungstenite::tungstenite::Utf8Bytes;
use wuzi_rules::Point;

use super::Room;
use crate::load::script::winning_line;

pub(super) const PONG: Utf8Bytes = Utf8Bytes::from_static(r#"{"type":"pong"}"#);
pub(super) const SEEKING: Utf8Bytes =
    Utf8Bytes::from_static(r#"{"type":"seeking","ai_in_ms":null}"#);

const ID: &str = "00000000-0000-4000-8000-000000000000";
const NAME: &str = "Guest of a Relay";

pub(super) fn welcome() -> Utf8Bytes {
    let player = format!(r#"{{"id":"{ID}","name":"{NAME}","account":false,"bot":false}}"#);
    let site = r#"{"chat":true,"registration":true,"page_version":"0000000000000000"}"#;
    format!(
        r#"{{"type":"welcome","protocol":1,"player":{player},"token":"{:064}","rooms":[],"site":{site}}}"#,
        0
    )
    .into()
}

pub(super) fn room(id: &str, room: &Room, seat: Option<usize>) -> Utf8Bytes {
    let sitter = format!(
        r#"{{"name":"{NAME}","ai":null,"id":"{ID}","account":false,"bot":false,"rating":null}}"#
    );
    format!(
        concat!(
            r#"{{"type":"room","room":"{}","seq":{},"settings":{},"status":"playing","you":{},"#,
            r#""both":false,"seats":[{sitter},{sitter}],"colours":["black","white"],"moves":{},"#,
            r#""result":null,{},"proposals":[],"offers":[],"away":[null,null],"spectators":{},"#,
            r#""score":[0.0,0.0]}}"#
        ),
        id,
        room.moves.len() + 1,
        json!(room.settings),
        json!(seat),
        json!(room.moves),
        prompt(room),
        room.audience.len() - 2,
        sitter = sitter,
    )
    .into()
}

/// `at` is the last of the room's moves.
pub(super) fn moved(id: &str, room: &Room, at: Point) -> Utf8Bytes {
    let (seq, seat) = (room.moves.len() + 1, (room.moves.len() - 1) % 2);
    let (colour, prompt) = (["black", "white"][seat], prompt(room));
    format!(
        r#"{{"type":"moved","room":"{id}","seq":{seq},"seat":{seat},"colour":"{colour}","at":"{at}",{prompt}}}"#
    )
    .into()
}

pub(super) fn ended(id: &str, room: &Room) -> Utf8Bytes {
    let line: Vec<Point> = winning_line(&room.moves).collect();
    let frame = format!(
        concat!(
            r#"{{"type":"ended","room":"{}","seq":{},"#,
            r#""clocks":{{"remaining_ms":[3600000,3600000],"running":null}},"#,
            r#""winner":1,"reason":"five","line":{},"score":[0.0,1.0]}}"#
        ),
        id,
        room.moves.len() + 2,
        json!(line),
    );
    frame.into()
}

fn prompt(room: &Room) -> &'static str {
    [
        r#""turn":0,"expects":{"action":"play"},"forbidden":[],"clocks":{"remaining_ms":[3600000,3600000],"running":0}"#,
        r#""turn":1,"expects":{"action":"play"},"forbidden":[],"clocks":{"remaining_ms":[3600000,3600000],"running":1}"#,
    ][room.moves.len() % 2]
}
