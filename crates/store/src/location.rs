//! Which database to use.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use postgres::config::Host;

/// It is shown without its password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<postgres::Config>),
}

impl FromStr for Location {
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        let advice = "give postgres://USER:PASSWORD@HOST/NAME or sqlite://FILE";
        let (scheme, rest) = url.trim().split_once(':').ok_or(advice)?;
        match (scheme.to_ascii_lowercase().as_str(), rest.strip_prefix("//").unwrap_or(rest)) {
            ("sqlite", path) if !path.is_empty() && !path.starts_with(':') => Ok(Self::Sqlite(path.into())),
            ("postgres" | "postgresql", rest) => {
                let config = postgres::Config::from_str(&format!("postgres://{rest}"));
                let config =
                    config.map_err(|cause| format!("{}; {advice}", crate::postgresql::describe(&cause)))?;
                if config.get_hosts().is_empty() {
                    return Err(format!("the URL names no host; {advice}"));
                }
                Ok(Self::Postgres(Box::new(config)))
            }
            _ => Err(advice.to_owned()),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let config = match self {
            Self::Sqlite(path) => return path.display().fmt(formatter),
            Self::Postgres(config) => config,
        };
        let host = match config.get_hosts().first() {
            Some(Host::Tcp(name)) => name,
            _ => "localhost",
        };
        let port = config.get_ports().first().unwrap_or(&5432);
        write!(formatter, "postgres://{host}:{port}/{}", config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(url: &str) -> String {
        url.parse::<Location>().map_or_else(|cause| cause, |location| location.to_string())
    }

    #[test]
    fn a_url_is_read_in_any_of_its_spellings() {
        assert_eq!(shown(" PostgreSQL://me:secret@db/game "), "postgres://db:5432/game");
        assert_eq!(shown("sqlite:///var/game.db"), "/var/game.db");
        assert_eq!(shown("sqlite:game.db"), "game.db");
        assert!(shown("sqlite::memory:").starts_with("give"));
    }

    #[test]
    fn no_damaged_url_shows_its_password() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut ending = *b"db:5432/game?sslmode=require";
            ending[random.usize(..ending.len())] = random.choice(*b":/?=&%[],x").unwrap();
            let url = format!("postgres://me:secret@{}", str::from_utf8(&ending).unwrap());
            assert!(!shown(&url).contains("secret"), "{url}");
        }
    }
}
