//! Reads an `s3://` URL. No message quotes it, since any part of a mistyped one may be the secret.

use percent_encoding::percent_decode_str;
use rusty_s3::{Bucket, Credentials, UrlStyle};
use url::Url;

const FORM: &str = "give s3://[KEY:SECRET@]BUCKET[/PREFIX][?endpoint=URL&region=NAME]";
const USUAL_REGION: &str = "us-east-1";
const LONGEST_PREFIX: usize = 512;

pub struct Address {
    pub bucket: Bucket,
    pub credentials: Credentials,
    /// Empty, or with a slash at its end.
    pub prefix: String,
    /// It holds no secret.
    pub name: String,
}

impl Address {
    /// `variable` gives the environment's values, for what the URL leaves out.
    pub fn parse(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let variable = |names: &[&str]| {
            names.iter().find_map(|name| Some(variable(name)?.trim().to_owned()).filter(|it| !it.is_empty()))
        };
        let (scheme, rest) = url.trim().split_once("://").ok_or(FORM)?;
        let (login, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
        if !scheme.eq_ignore_ascii_case("s3") || login.contains('?') {
            return Err(format!("{FORM}, with any `?` in the secret as %3F, and no `@` after the bucket"));
        }
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (name, prefix) = path.split_once('/').unwrap_or((path, ""));
        if !(3..=63).contains(&name.len()) || !is_made_of(name, "-._") {
            return Err(format!("a bucket's name is 3 to 63 letters, digits, `-`, `.` and `_`; {FORM}"));
        }
        let mut endpoint = variable(&["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"]);
        let mut region = variable(&["AWS_REGION", "AWS_DEFAULT_REGION"]);
        for (option, value) in url::form_urlencoded::parse(query.as_bytes()) {
            match &*option.to_ascii_lowercase() {
                "endpoint" => endpoint = Some(value.into_owned()),
                "region" => region = Some(value.into_owned()),
                _ => return Err(format!("the URL has an option besides `endpoint` and `region`; {FORM}")),
            }
        }
        let (bucket, origin) = bucket(name, endpoint.as_deref(), region.as_deref().unwrap_or(USUAL_REGION))?;
        let (credentials, prefix) = (credentials(login, variable)?, prefix_of(prefix)?);
        Ok(Self { bucket, credentials, name: format!("s3://{name}/{prefix} at {origin}"), prefix })
    }
}

fn is_made_of(text: &str, others: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
}

fn prefix_of(path: &str) -> Result<String, String> {
    let parts = path.split('/').filter(|part| !part.is_empty());
    if path.len() > LONGEST_PREFIX || !is_made_of(path, "-._/") || parts.clone().any(|it| it.starts_with('.'))
    {
        return Err(format!(
            "a prefix is up to {LONGEST_PREFIX} letters, digits, `-`, `.`, `_` and `/`, and no part starts with a dot"
        ));
    }
    Ok(parts.map(|part| format!("{part}/")).collect())
}

/// With the origin of its service.
fn bucket(name: &str, endpoint: Option<&str>, region: &str) -> Result<(Bucket, String), String> {
    if !(1..=64).contains(&region.len()) || !is_made_of(region, "-_") {
        return Err(format!("a region is a name such as {USUAL_REGION}"));
    }
    // Other services seldom have a host name for each bucket, and Amazon's certificates cover none with a dot.
    let style =
        if endpoint.is_none() && is_made_of(name, "-") { UrlStyle::VirtualHost } else { UrlStyle::Path };
    let wrong = || "an endpoint is http://HOST[:PORT] or https://HOST[:PORT]".to_owned();
    let url = Url::parse(endpoint.unwrap_or(&format!("https://s3.{region}.amazonaws.com")));
    let url =
        url.ok().filter(|url| url.username().is_empty() && url.password().is_none()).ok_or_else(wrong)?;
    let origin = url.origin().ascii_serialization();
    Ok((Bucket::new(url, style, name.to_owned(), region.to_owned()).map_err(|_| wrong())?, origin))
}

fn credentials(login: &str, variable: impl Fn(&[&str]) -> Option<String>) -> Result<Credentials, String> {
    if login.is_empty() {
        let advice = "put KEY:SECRET@ before the bucket, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
        let pair = variable(&["AWS_ACCESS_KEY_ID"]).zip(variable(&["AWS_SECRET_ACCESS_KEY"]));
        let (key, secret) = pair.ok_or(format!("there is no key for S3: {advice}"))?;
        return Ok(match variable(&["AWS_SESSION_TOKEN"]) {
            Some(token) => Credentials::new_with_token(key, secret, token),
            None => Credentials::new(key, secret),
        });
    }
    let pair = login.split_once(':').filter(|(key, secret)| !key.is_empty() && !secret.is_empty());
    let (key, secret) = pair.ok_or(format!("the URL lacks the key or its secret; {FORM}"))?;
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    Ok(Credentials::new(decode(key), decode(secret)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_taken_as_typed_or_as_escaped() {
        for secret in ["a/b+c@d:e", "a%2Fb%2Bc%40d%3Ae"] {
            let url = format!(" S3://me:{secret}@games//live/?Endpoint=http://store:9000&region=eu ");
            let found = Address::parse(&url, |_| Some("unused".to_owned())).unwrap();
            assert_eq!((found.credentials.secret(), found.credentials.token()), ("a/b+c@d:e", None));
            assert_eq!(found.name, "s3://games/live/ at http://store:9000");
            assert_eq!(found.bucket.base_url().as_str(), "http://store:9000/games/");
        }
    }

    #[test]
    fn the_environment_fills_in_what_the_url_leaves_out() {
        let variable = |name: &str| match name {
            "AWS_REGION" => Some("eu-west-1".to_owned()),
            "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" | "AWS_SESSION_TOKEN" => {
                Some(format!("{name}\r\n"))
            }
            _ => Some(String::new()),
        };
        let found = Address::parse("s3://games", variable).unwrap();
        assert_eq!(found.bucket.base_url().as_str(), "https://games.s3.eu-west-1.amazonaws.com/");
        assert_eq!(found.credentials.token(), Some("AWS_SESSION_TOKEN"));
        assert!(Address::parse("s3://games", |_| None).is_err_and(|cause| cause.contains("no key")));
    }

    #[test]
    fn no_damaged_url_shows_its_secret() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut url = b"s3://me:hush/hush@games/live?endpoint=http://store:9000&region=eu".to_vec();
            for _ in 0..random.usize(1..4) {
                url.insert(random.usize(..url.len()), random.choice(*b":/?=&%[]@#,x ").unwrap());
            }
            let url = String::from_utf8(url).unwrap();
            let shown = Address::parse(&url, |_| None).map_or_else(|cause| cause, |found| found.name);
            assert!(!shown.contains("hush"), "{url}");
        }
    }
}
