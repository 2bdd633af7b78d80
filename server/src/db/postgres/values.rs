//! Values as PostgreSQL's types.

use std::error::Error;

use bytes::BytesMut;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::db::Value;

type Conversion<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(super) fn borrowed(params: &[Value]) -> Vec<&(dyn ToSql + Sync)> {
    params.iter().map(|value| value as _).collect()
}

impl ToSql for Value {
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Conversion<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            // A parameter beside a literal is taken to be as narrow as the literal.
            Self::Integer(integer) if *wanted == Type::INT4 => {
                i32::try_from(*integer)?.to_sql(wanted, out)
            }
            Self::Integer(integer) => integer.to_sql_checked(wanted, out),
            Self::Real(real) => real.to_sql_checked(wanted, out),
            // PostgreSQL's text cannot hold a NUL, and users' text may.
            Self::Text(text) => text.replace('\0', "\u{fffd}").to_sql_checked(wanted, out),
            Self::Blob(blob) => blob.to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Value {
    fn from_sql(found: &Type, raw: &'a [u8]) -> Conversion<Self> {
        Ok(match *found {
            Type::INT8 => i64::from_sql(found, raw)?.into(),
            Type::INT4 => i32::from_sql(found, raw)?.into(),
            Type::BOOL => bool::from_sql(found, raw)?.into(),
            Type::FLOAT8 => f64::from_sql(found, raw)?.into(),
            Type::TEXT | Type::NAME => String::from_sql(found, raw)?.into(),
            Type::BYTEA => raw.to_vec().into(),
            _ => return Err(format!("no value of type {found} is expected").into()),
        })
    }

    fn from_sql_null(_: &Type) -> Conversion<Self> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
