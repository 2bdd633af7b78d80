//! What a column can hold, and how Rust's types go in and out of it.

use std::time::Duration;

use uuid::Uuid;
use wuzi_protocol::RoomId;

use super::{DbError, Result};
use crate::ids::{NodeId, PlayerId, TournamentId};
use crate::time::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

pub(crate) trait FromValue: Sized {
    /// None if the column holds something else.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! column_types {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }

        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => inner.try_into().ok(),
                    _ => None,
                }
            }
        }
    )*};
}

column_types!(
    i64 => Integer, i32 => Integer, u32 => Integer, u8 => Integer,
    f64 => Real, String => Text, Vec<u8> => Blob
);

/// Stores each variant as its word.
macro_rules! stored_as_words {
    ($type:ident { $($variant:ident => $word:literal),* }) => {
        impl $crate::db::FromValue for $type {
            fn from_value(value: $crate::db::Value) -> Option<Self> {
                match &*<String as $crate::db::FromValue>::from_value(value)? {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl From<$type> for $crate::db::Value {
            fn from(value: $type) -> Self {
                let words = [$(($type::$variant, $word)),*];
                words.into_iter().find(|&(variant, _)| variant == value).map(|(_, word)| word).into()
            }
        }
    };
}
pub(crate) use stored_as_words;

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

impl FromValue for bool {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(|flag| flag != 0)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&RoomId> for Value {
    fn from(id: &RoomId) -> Self {
        id.as_str().into()
    }
}

impl FromValue for RoomId {
    fn from_value(value: Value) -> Option<Self> {
        String::from_value(value).map(Self::from)
    }
}

impl From<TournamentId> for Value {
    fn from(id: TournamentId) -> Self {
        Self::Text(id.to_string())
    }
}

impl FromValue for TournamentId {
    fn from_value(value: Value) -> Option<Self> {
        Self::parse(&String::from_value(value)?)
    }
}

/// In milliseconds, like a [`Timestamp`].
impl From<Duration> for Value {
    fn from(duration: Duration) -> Self {
        Self::Integer(duration.as_millis() as i64)
    }
}

impl From<Timestamp> for Value {
    fn from(time: Timestamp) -> Self {
        Self::Integer(time.0)
    }
}

impl FromValue for Timestamp {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(Self)
    }
}

impl From<NodeId> for Value {
    fn from(node: NodeId) -> Self {
        Self::Integer(node.0)
    }
}

impl FromValue for NodeId {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(Self)
    }
}

impl From<PlayerId> for Value {
    fn from(id: PlayerId) -> Self {
        Self::Blob(Uuid::from(id).into())
    }
}

impl FromValue for PlayerId {
    fn from_value(value: Value) -> Option<Self> {
        Uuid::from_slice(&Vec::from_value(value)?)
            .ok()
            .map(Self::from)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// A single column, or a tuple of them.
pub(crate) trait FromRow: Sized {
    fn from_row(row: Vec<Value>) -> Result<Self>;
}

fn next_column<T: FromValue>(row: &mut impl Iterator<Item = Value>) -> Result<T> {
    row.next()
        .and_then(T::from_value)
        .ok_or(DbError::Malformed("a column has the wrong type"))
}

impl<T: FromValue> FromRow for T {
    fn from_row(row: Vec<Value>) -> Result<Self> {
        next_column(&mut row.into_iter())
    }
}

macro_rules! tuple_rows {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: FromValue, $($rest: FromValue),+> FromRow for ($first, $($rest),+) {
            fn from_row(row: Vec<Value>) -> Result<Self> {
                let row = &mut row.into_iter();
                Ok((next_column(row)?, $(next_column::<$rest>(row)?),+))
            }
        }
        tuple_rows!($($rest)+);
    };
}

tuple_rows!(A B C D E F G H);
