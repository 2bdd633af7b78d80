//! The little that the store asks of a database: statements in, rows out.

use std::sync::Arc;
use std::time::Duration;

use wuzi_protocol::RoomId;

use super::{NodeId, Result, StoreError};

/// One connection. Statements number their parameters as `?1`, `?2`.
pub(crate) trait Sql: Send {
    /// Runs one statement, and tells how many rows it changed.
    fn execute(&mut self, statement: &str, params: &[Value]) -> Result<usize>;
    fn query(&mut self, statement: &str, params: &[Value]) -> Result<Vec<Vec<Value>>>;
    /// Starts a transaction that will write.
    fn begin(&mut self, scope: Scope) -> Result<()>;
    /// Fails with [`StoreError::InDoubt`] if the transaction may have been stored all the same.
    fn commit(&mut self) -> Result<()>;
    /// Ends the transaction, if one is still open.
    fn rollback(&mut self);

    /// Fails if the files of an embedded database were deleted or replaced.
    fn ensure_in_place(&self) -> Result<()> {
        Ok(())
    }

    /// Fails if an embedded database's disk is as good as full.
    fn ensure_free_space(&self) -> Result<()> {
        Ok(())
    }

    /// Leaves all of an embedded database in its one file, so that a copy of that is whole.
    fn empty_log(&mut self) -> Result<()> {
        Ok(())
    }

    /// Cuts that node's sleep short once the transaction commits, if the database can.
    fn wake(&mut self, _node: NodeId) -> Result<()> {
        Ok(())
    }

    fn sleep_until_woken(&mut self, _node: NodeId, at_most: Duration) -> Result<()> {
        std::thread::sleep(at_most);
        Ok(())
    }
}

/// What a transaction may write.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// Only rows that are this node's own, such as its journal. Nodes do this side by side.
    Node,
    /// Anything. These take turns across the whole site, as all transactions do in SQLite, so
    /// what one reads stays true until it commits.
    Site,
}

/// Makes connections to one database.
pub(crate) type Connector = Arc<dyn Fn() -> Result<Box<dyn Sql>> + Send + Sync>;

impl dyn Sql + '_ {
    pub(crate) fn all<T: FromRow>(&mut self, statement: &str, params: &[Value]) -> Result<Vec<T>> {
        self.query(statement, params)?
            .into_iter()
            .map(T::from_row)
            .collect()
    }

    pub(crate) fn first<T: FromRow>(
        &mut self,
        statement: &str,
        params: &[Value],
    ) -> Result<Option<T>> {
        self.query(statement, params)?
            .into_iter()
            .next()
            .map(T::from_row)
            .transpose()
    }

    /// For a statement that always gives a row, such as a count.
    pub(crate) fn one<T: FromRow>(&mut self, statement: &str, params: &[Value]) -> Result<T> {
        self.first(statement, params)?
            .ok_or(StoreError::Malformed("a row is missing"))
    }

    /// Stores all that `work` does, or none of it.
    pub(crate) fn transaction<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T>,
    ) -> Result<T> {
        self.transaction_in(Scope::Site, work)
    }

    pub(super) fn transaction_in<T>(
        &mut self,
        scope: Scope,
        work: impl FnOnce(&mut dyn Sql) -> Result<T>,
    ) -> Result<T> {
        self.begin(scope)?;
        let outcome = work(self).and_then(|value| self.commit().map(|()| value));
        if outcome.is_err() {
            self.rollback();
        }
        outcome
    }
}

/// A statement's parameters, from anything that converts to [`Value`].
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::store::Value::from($value)),*] };
}
pub(crate) use params;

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
        .ok_or(StoreError::Malformed("a column has the wrong type"))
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

tuple_rows!(A B C D E F G H I J K);
