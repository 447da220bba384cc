//! Brings tables up to date.

use crate::{Error, Transaction};

/// One service's scripts, oldest first. Once released, a script never changes: a new one follows it.
#[derive(Debug, Clone, Copy)]
pub struct Migrations {
    pub service: &'static str,
    pub scripts: &'static [&'static str],
}

impl Migrations {
    pub(crate) fn version_in(&self, applied: &[(String, i64)]) -> i64 {
        applied.iter().find(|(name, _)| name == self.service).map_or(0, |&(_, version)| version.max(0))
    }
}

pub fn check_known(applied: &[(String, i64)], services: &[Migrations]) -> Result<(), Error> {
    for (service, found) in applied.iter().cloned() {
        let known = services.iter().find(|it| it.service == service).map_or(0, |it| it.scripts.len() as i64);
        if found > known {
            return Err(Error::Newer { service, found, known });
        }
    }
    Ok(())
}

/// All in one transaction, so a database that is refused is untouched.
pub fn run(transaction: &Transaction, services: &[Migrations]) -> Result<(), Error> {
    transaction.script(
        "CREATE TABLE IF NOT EXISTS migrations (service TEXT PRIMARY KEY, version BIGINT NOT NULL)",
    )?;
    let applied: Vec<(String, i64)> = transaction.all("SELECT service, version FROM migrations", &[])?;
    check_known(&applied, services)?;
    for migrations @ Migrations { service, scripts } in services {
        let done = migrations.version_in(&applied);
        for (version, script) in (1_i64..).zip(*scripts).filter(|&(version, _)| version > done) {
            transaction.script(script)?;
            transaction.run(
                "INSERT INTO migrations VALUES (?1, ?2) ON CONFLICT (service) DO UPDATE SET version = ?2",
                &[service, &version],
            )?;
        }
    }
    Ok(())
}
