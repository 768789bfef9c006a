//! One durable commit of one page, which is the least that a write can cost.

use rusqlite::{Connection, Result};

pub fn open(path: &str) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS floor (calls INTEGER)",
    )?;
    Ok(connection)
}

pub fn commit(connection: &Connection) -> Result<usize> {
    connection.prepare_cached("INSERT INTO floor VALUES (1)")?.execute([])
}
