//! Copies a site from SQLite into PostgreSQL, table by table, and then reads both again to compare.

use indicatif::ProgressBar;

use super::{DbError, Result, Sql, Value, nodes, params};

const ROWS_AT_ONCE: usize = 500;

/// Stores the whole site or nothing, and tells how many rows it has. No server may be running on
/// either database, and the target must be empty.
pub(crate) fn run(
    source: &mut dyn Sql,
    target: &mut dyn Sql,
    progress: &ProgressBar,
) -> Result<u64> {
    source.transaction(&[], nodes::retire_all)?;
    // In the order of their creation, in which each comes after those that it refers to.
    let names = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid";
    let names: Vec<String> = source.all(names, params![])?;
    let tables = names
        .into_iter()
        .map(|name| Table::describe(source, name))
        .collect::<Result<Vec<_>>>()?;
    let rows = tables
        .iter()
        .map(|table| table.count(source))
        .sum::<Result<u64>>()?;
    progress.set_length(2 * rows);
    let advance = |doing: &str, table: &Table, rows: usize| {
        progress.set_message(format!("{doing} {}", table.name));
        progress.inc(rows as u64);
    };

    target.transaction(&[], |target| {
        if tables
            .iter()
            .map(|table| table.count(target))
            .sum::<Result<u64>>()?
            > 0
        {
            return Err(DbError::Failed(
                "the PostgreSQL database is in use; give an empty one".to_owned(),
            ));
        }
        for table in &tables {
            table.each_page(source, |_, page| {
                advance("copying", table, page.len());
                table.insert(target, page)
            })?;
            table.continue_numbering(target)?;
        }
        for table in &tables {
            let differs = || {
                DbError::Failed(format!(
                    "the copy of {} differs, and was not kept",
                    table.name
                ))
            };
            table.each_page(source, |after, page| {
                advance("verifying", table, page.len());
                (table.page(target, after)? == page)
                    .then_some(())
                    .ok_or_else(differs)
            })?;
            (table.count(target)? == table.count(source)?)
                .then_some(())
                .ok_or_else(differs)?;
        }
        Ok(rows)
    })
}

struct Table {
    name: String,
    /// Those of the primary key come first.
    columns: Vec<String>,
    key_length: usize,
}

impl Table {
    fn describe(source: &mut dyn Sql, name: String) -> Result<Self> {
        let columns: Vec<(String, bool)> = source.all(
            "SELECT name, pk FROM pragma_table_info(?1) ORDER BY pk = 0, pk, cid",
            params![&*name],
        )?;
        let key_length = columns.iter().filter(|(_, in_key)| *in_key).count();
        Ok(Self {
            name,
            columns: columns.into_iter().map(|(name, _)| name).collect(),
            key_length,
        })
    }

    fn count(&self, sql: &mut dyn Sql) -> Result<u64> {
        sql.one(&format!("SELECT count(*) FROM {}", self.name), params![])
            .map(i64::unsigned_abs)
    }

    /// Hands `visit` each page of rows, with the key after which it starts.
    fn each_page(
        &self,
        source: &mut dyn Sql,
        mut visit: impl FnMut(&[Value], &[Vec<Value>]) -> Result<()>,
    ) -> Result<()> {
        let mut after = Vec::new();
        loop {
            let page = self.page(source, &after)?;
            let Some(last) = page.last() else {
                return Ok(());
            };
            visit(&after, &page)?;
            after = last[..self.key_length].to_vec();
        }
    }

    fn page(&self, sql: &mut dyn Sql, after: &[Value]) -> Result<Vec<Vec<Value>>> {
        let (name, columns, key) = (
            &self.name,
            self.columns.join(", "),
            self.columns[..self.key_length].join(", "),
        );
        let start = if after.is_empty() {
            String::new()
        } else {
            format!("WHERE ({key}) > {}", placeholders(0, after.len()))
        };
        sql.query(
            &format!("SELECT {columns} FROM {name} {start} ORDER BY {key} LIMIT {ROWS_AT_ONCE}"),
            after,
        )
    }

    fn insert(&self, target: &mut dyn Sql, rows: &[Vec<Value>]) -> Result<()> {
        let width = self.columns.len();
        let tuples: Vec<_> = (0..rows.len())
            .map(|row| placeholders(row * width, width))
            .collect();
        let insert = format!(
            "INSERT INTO {} ({}) VALUES {}",
            self.name,
            self.columns.join(", "),
            tuples.join(", ")
        );
        target.execute(&insert, &rows.concat()).map(drop)
    }

    /// Makes the numbers that the table gives out follow those that were copied.
    fn continue_numbering(&self, target: &mut dyn Sql) -> Result<()> {
        let (name, key) = (&self.name, &self.columns[0]);
        let sequence: Option<String> = target.one(
            "SELECT pg_get_serial_sequence(?1, ?2)",
            params![&**name, &**key],
        )?;
        let Some(sequence) = sequence else {
            return Ok(());
        };
        target
            .query(
                &format!("SELECT setval('{sequence}', max({key})) FROM {name}"),
                params![],
            )
            .map(drop)
    }
}

/// `(?3, ?4)` for two after the first two.
fn placeholders(before: usize, count: usize) -> String {
    let numbers: Vec<_> = (before + 1..=before + count)
        .map(|number| format!("?{number}"))
        .collect();
    format!("({})", numbers.join(", "))
}
