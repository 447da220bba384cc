//! PostgreSQL. Writes are serializable, and one that meets another is run again.

use std::collections::HashMap;
use std::error::Error as _;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use crossbeam_channel::Receiver;
use postgres::config::SslMode;
use postgres::error::SqlState;
use postgres::types::{ToSql, Type};
use postgres::{Client, Config, NoTls, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::job::Order;
use crate::transaction::{Answer, Connection, Effect};
use crate::{Cell, Error, Transaction, Value};

/// After so many conflicts a transaction runs while no other of this process writes, so a crowd cannot starve it.
const SHARED_ATTEMPTS: u32 = 2;
const ATTEMPTS: u32 = 20;

const CONNECT_TIME: Duration = Duration::from_secs(5);

/// A scan of a whole table, which the planner likes while it is small, conflicts with every write to it.
const SETTINGS: &str = "SET enable_seqscan = off; SET jit = off; SET statement_timeout = '60s'";

struct Postgres {
    client: Client,
    statements: HashMap<String, Statement>,
}

/// What the threads of one database share.
#[derive(Default)]
pub struct Pool {
    turn: RwLock<()>,
    /// The last one in is used first, so a quiet server has few, whose statements are all prepared.
    idle: Mutex<Vec<Postgres>>,
}

impl Pool {
    fn idle(&self) -> MutexGuard<'_, Vec<Postgres>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs orders until their queue closes.
pub fn serve(mut config: Config, orders: &Receiver<Order>, pool: &Pool) {
    config.connect_timeout(config.get_connect_timeout().copied().unwrap_or(CONNECT_TIME));
    for mut order in orders {
        let mut connection = pool.idle().pop();
        let mut ending = Err(Error::Conflict);
        for attempt in 0..ATTEMPTS {
            let is_alone = attempt >= SHARED_ATTEMPTS;
            let alone = is_alone.then(|| pool.turn.write().unwrap_or_else(PoisonError::into_inner));
            let _shared = (order.is_writing && !is_alone).then(|| pool.turn.read());
            ending = begin(&mut connection, &config, order.is_writing).and_then(|open| open.run(&mut order));
            if !matches!(ending, Err(Error::Conflict)) {
                break;
            }
            if let Some(turn) = alone {
                drop(turn);
                // The other is in another process.
                std::thread::sleep(Duration::from_millis(fastrand::u64(..u64::from(attempt) * 5)));
            }
        }
        pool.idle().extend(connection);
        order.finish(ending.map_err(|error| if error == Error::Conflict { Error::Busy } else { error }));
    }
}

/// A connection that was lost while it was idle costs no transaction.
fn begin<'a>(
    kept: &'a mut Option<Postgres>,
    config: &Config,
    is_writing: bool,
) -> Result<&'a mut Postgres, Error> {
    let sql = match is_writing {
        true => "BEGIN ISOLATION LEVEL SERIALIZABLE",
        false => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    };
    let start = |mut open: Postgres| open.script(sql).map(|()| open);
    let begun = kept.take().and_then(|open| start(open).ok());
    Ok(kept.insert(begun.map_or_else(|| start(Postgres::connect(config)?), Ok)?))
}

impl Postgres {
    fn connect(config: &Config) -> Result<Self, Error> {
        let client = if config.get_ssl_mode() == SslMode::Require {
            let no_authorities =
                |_| Error::Unavailable("the system trusts no certificate authority".to_owned());
            config.connect(MakeRustlsConnect::with_native_certs().map_err(no_authorities)?.0)
        } else {
            config.connect(NoTls)
        };
        let mut client = client.map_err(|cause| Error::Unavailable(describe(&cause)))?;
        client.batch_execute(SETTINGS)?;
        Ok(Self { client, statements: HashMap::new() })
    }

    fn run(&mut self, order: &mut Order) -> Result<Vec<Effect>, Error> {
        let transaction = Transaction::new(self, order.is_writing);
        let is_kept = order.job.run(&transaction);
        let met_conflict = transaction.failure() == Some(&Error::Conflict);
        let effects = transaction.into_effects();
        if is_kept {
            return self.script("COMMIT").map(|()| effects);
        }
        self.script("ROLLBACK")?;
        if met_conflict { Err(Error::Conflict) } else { Ok(Vec::new()) }
    }

    fn prepare(&mut self, sql: &str, values: &[Value]) -> Result<Statement, Error> {
        if let Some(statement) = self.statements.get(sql) {
            return Ok(statement.clone());
        }
        let types: Vec<_> = values.iter().map(|value| typed(value).1).collect();
        let statement = self.client.prepare_typed(&sql.replace('?', "$"), &types)?;
        self.statements.insert(sql.to_owned(), statement.clone());
        Ok(statement)
    }
}

impl Connection for Postgres {
    fn query(&mut self, sql: &str, values: &[Value]) -> Result<Answer, Error> {
        let statement = self.prepare(sql, values)?;
        let arguments: Vec<_> = values.iter().map(|value| typed(value).0).collect();
        if statement.columns().is_empty() {
            return Ok(Answer { changed: self.client.execute(&statement, &arguments)?, ..Answer::default() });
        }
        let cells = |row: &postgres::Row| (0..row.len()).map(|index| cell(row, index)).collect();
        let rows = self.client.query(&statement, &arguments)?.iter().map(cells).collect::<Result<_, _>>()?;
        Ok(Answer { rows, ..Answer::default() })
    }

    fn column_names(&mut self, sql: &str, values: &[Value]) -> Result<Vec<String>, Error> {
        Ok(self.prepare(sql, values)?.columns().iter().map(|column| column.name().to_owned()).collect())
    }

    fn script(&mut self, sql: &str) -> Result<(), Error> {
        Ok(self.client.batch_execute(sql)?)
    }
}

fn typed<'a>(value: &'a Value) -> (&'a (dyn ToSql + Sync), Type) {
    match value {
        Value::Bool(truth) => (truth, Type::BOOL),
        Value::Integer(number) => (number, Type::INT8),
        Value::Real(number) => (number, Type::FLOAT8),
        Value::Text(text) => (text, Type::TEXT),
        Value::Bytes(bytes) => (bytes, Type::BYTEA),
    }
}

fn cell(row: &postgres::Row, index: usize) -> Result<Cell, Error> {
    let cell = match *row.columns()[index].type_() {
        Type::BOOL => row.try_get::<_, Option<bool>>(index)?.map(|truth| Cell::Integer(truth.into())),
        Type::INT4 => row.try_get::<_, Option<i32>>(index)?.map(|number| Cell::Integer(number.into())),
        Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Cell::Integer),
        Type::FLOAT8 => row.try_get::<_, Option<_>>(index)?.map(Cell::Real),
        Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Cell::Bytes),
        _ => row.try_get::<_, Option<_>>(index)?.map(Cell::Text),
    };
    Ok(cell.unwrap_or(Cell::Null))
}

/// The library's own words name only the kind of error. The server's detail is left out, since it may quote a row.
pub fn describe(error: &postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

impl From<postgres::Error> for Error {
    fn from(error: postgres::Error) -> Self {
        // Two that insert one key at once may be told this way. The next run finds the other's row.
        let conflicts = [
            SqlState::T_R_SERIALIZATION_FAILURE,
            SqlState::T_R_DEADLOCK_DETECTED,
            SqlState::UNIQUE_VIOLATION,
        ];
        let is_our_fault = |code: &SqlState| ["22", "23", "25", "42"].contains(&&code.code()[..2]);
        match error.code() {
            Some(code) if conflicts.contains(code) => Self::Conflict,
            Some(code) if is_our_fault(code) => Self::Fault(describe(&error)),
            _ => Self::Unavailable(describe(&error)),
        }
    }
}
