//! Which database to use.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use postgres::config::Host;

use crate::postgresql::describe;

const POSTGRES_FORM: &str = "postgres://USER:PASSWORD@HOST/NAME";

const USUAL_POOL_SIZE: usize = 8;
const MAX_POOL_SIZE: usize = 256;

/// It is shown without its password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PostgresServer>),
}

#[derive(Clone)]
pub struct PostgresServer {
    pub config: postgres::Config,
    /// The most connections that a process opens.
    pub pool_size: usize,
}

impl FromStr for Location {
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        let advice = format!("give {POSTGRES_FORM} or sqlite://FILE");
        let (scheme, rest) = url.trim().split_once(':').ok_or(&advice)?;
        match (scheme.to_ascii_lowercase().as_str(), rest.strip_prefix("//").unwrap_or(rest)) {
            ("sqlite", path) if !path.is_empty() && !path.starts_with(':') => Ok(Self::Sqlite(path.into())),
            ("postgres" | "postgresql", rest) => match PostgresServer::parse(rest) {
                Ok(server) => Ok(Self::Postgres(Box::new(server))),
                Err(cause) => Err(format!("{cause}; {advice}")),
            },
            _ => Err(advice),
        }
    }
}

impl PostgresServer {
    /// Takes what follows the scheme. No part of a password may be mistaken for something that messages show.
    fn parse(text: &str) -> Result<Self, String> {
        let (login, place) = text.rsplit_once('@').unwrap_or(("", text));
        if login.contains('?') {
            return Err("write a `?` in the password as %3F, and an `@` in an option as %40".to_owned());
        }
        let (place, query) = place.split_once('?').unwrap_or((place, ""));
        if place.contains(['=', '&']) && place.to_ascii_lowercase().contains("password") {
            return Err("options come after a `?`".to_owned());
        }
        let (mut pool_size, mut options) = (USUAL_POOL_SIZE, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.strip_prefix("pool_size=") {
                Some(size) => {
                    let size = size.parse().ok().filter(|size| (1..=MAX_POOL_SIZE).contains(size));
                    pool_size = size.ok_or(format!("`pool_size` is from 1 to {MAX_POOL_SIZE}"))?;
                }
                None => options.push(option),
            }
        }
        let login = if login.is_empty() { String::new() } else { format!("{}@", login.replace('@', "%40")) };
        let config = format!("postgres://{login}{place}?{}", options.join("&")).parse::<postgres::Config>();
        let config = config.map_err(|cause| match query.to_ascii_lowercase().contains("password") {
            true => "an option is wrong: write an `&` in the password as %26".to_owned(),
            false => describe(&cause),
        })?;
        if config.get_hosts().is_empty() {
            return Err("the URL names no host".to_owned());
        }
        Ok(Self { config, pool_size })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let config = match self {
            Self::Sqlite(path) => return path.display().fmt(formatter),
            Self::Postgres(server) => &server.config,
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
    fn the_size_of_the_pool_is_an_option() {
        let size =
            |query: &str| PostgresServer::parse(&format!("db/game{query}")).map(|it| it.pool_size).ok();
        let queries = ["", "?pool_size=20&sslmode=require", "?pool_size=0", "?pool_size=many"];
        assert_eq!(queries.map(size), [Some(8), Some(20), None, None]);
    }

    #[test]
    fn no_odd_character_shows_a_part_of_a_password() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let odd = (0..random.usize(1..4)).map(|_| char::from(random.choice(*b":/?=&%[]@#, ").unwrap()));
            let password: String = odd.map(|odd| format!("hush{odd}")).chain(["hush".to_owned()]).collect();
            for url in [format!("me:{password}@db/game"), format!("me@db/game?password={password}")] {
                assert!(!shown(&format!("postgres://{url}")).contains("hush"), "{url}");
            }
        }
        assert_eq!(shown("postgres://me:a@b/c@db/game"), "postgres://db:5432/game");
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
