//! Argon2id, with the library's defaults: 19 MiB and two passes. A stored hash names its own parameters.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::context::Context;
use crate::problem::{Problem, Result};

pub async fn hash(context: &Context, password: String) -> Result<String> {
    if !(8..=256).contains(&password.chars().count()) {
        return Err(Problem::invalid("a password must have from 8 to 256 characters"));
    }
    let hash = context.labour(move || Argon2::default().hash_password(password.as_bytes())).await?;
    Ok(hash.map_err(Problem::internal)?.to_string())
}

/// With no hash it takes as long, so the time does not tell whether an address has an account.
pub async fn matches(context: &Context, password: String, hash: Option<String>) -> Result<bool> {
    let check = move || match hash.as_deref().map(PasswordHash::new) {
        Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        _ => Argon2::default().hash_password(password.as_bytes()).is_ok_and(|_| false),
    };
    context.labour(check).await
}
