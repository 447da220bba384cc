//! Named operators and their tokens.

use std::sync::Arc;

use matchlock_api::operators::{
    self, AddOperator, ChangeOperator, GetMe, IssuedToken, ListOperators, Me, Operators, RemoveOperator,
    ReplaceOperatorToken, Role,
};
use matchlock_api::{Access, Done};
use matchlock_store::Json;

use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::http::{Admin, Routes};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::{random, text};

/// It spares players' requests a look in the table, and lets a scanner of secrets know a token.
const PREFIX: &str = "mlo_";
/// The name of whoever holds the server's own token.
const FIRST_ADMIN: &str = "Admin token";
const LONGEST_NAME: usize = 64;
const MOST_OPERATORS: i64 = 1_000;

#[derive(Clone)]
pub struct Operator {
    pub name: String,
    pub role: Role,
}

impl Operator {
    /// Whether they may know who is behind an account, and deal with one player.
    pub fn looks_after_players(&self) -> bool {
        matches!(self.role, Role::Support | Role::Admin)
    }
}

pub fn routes(routes: &mut Routes) {
    routes.add(me);
    routes.add(list);
    routes.add(add);
    routes.add(change);
    routes.add(replace_token);
    routes.add(remove);
}

/// Nothing is remembered, so a removal or a new role binds every node at once.
pub async fn identify(context: &Arc<Context>, token: Option<&str>) -> Result<Option<Operator>> {
    if context.settings.admin_token.is(token) {
        return Ok(Some(Operator { name: FIRST_ADMIN.to_owned(), role: Role::Admin }));
    }
    let Some(hash) = token.filter(|token| token.starts_with(PREFIX)).map(hash) else { return Ok(None) };
    let sql = "SELECT name, role FROM operators WHERE token = ?1";
    let row = context.read(move |tx| Ok(tx.first(sql, &[&hash])?)).await?;
    Ok(row.map(|(name, Json(role))| Operator { name, role }))
}

fn hash(token: &str) -> [u8; 32] {
    blake3::hash(token.as_bytes()).into()
}

fn issue() -> Result<IssuedToken> {
    Ok(IssuedToken { token: format!("{PREFIX}{}", random::code::<40>()?) })
}

fn me(_: &Tx, Admin { operator, .. }: &Admin, _: &GetMe) -> Result<Me> {
    let allowed =
        matchlock_api::routes().filter(|it| it.access == Access::Admin && it.roles.has(operator.role));
    let routes = allowed.map(|route| format!("{} {}", route.method.as_str(), route.path)).collect();
    Ok(Me { name: operator.name.clone(), role: operator.role, routes })
}

fn list(tx: &Tx, _: &Admin, call: &ListOperators) -> Result<Operators> {
    let page = Page::<String>::new(call.limit, &call.cursor)?;
    let mut rows: Vec<(String, String, Json<Role>, Time)> = tx.all(
        "SELECT folded, name, role, added FROM operators WHERE folded > ?1 ORDER BY folded LIMIT ?2",
        &[&page.after.as_deref().unwrap_or_default(), &page.rows()],
    )?;
    let next_cursor = page.cut(&mut rows, |row| row.0.clone());
    let operators = rows.into_iter().map(|(_, name, Json(role), added)| operators::Operator {
        name,
        role,
        added_at: added.seconds(),
    });
    Ok(Operators { operators: operators.collect(), next_cursor })
}

fn add(tx: &Tx, _: &Admin, call: &AddOperator) -> Result<IssuedToken> {
    let name = text::name("an operator's name", &call.name, LONGEST_NAME)?;
    // A name of dots alone could not stand in a path.
    if !name.chars().any(char::is_alphanumeric) {
        return Err(Problem::invalid("an operator's name needs a letter or a digit"));
    }
    let folded = text::fold_name(&name);
    if folded == text::fold_name(FIRST_ADMIN)
        || tx.exists("SELECT 1 FROM operators WHERE folded = ?1", &[&folded])?
    {
        return Err(Problem::conflict("another operator has that name"));
    }
    if tx.one::<i64>("SELECT count(*) FROM operators", &[])? >= MOST_OPERATORS {
        return Err(Problem::conflict(format!("a server may have at most {MOST_OPERATORS} operators")));
    }
    let issued = issue()?;
    tx.run(
        "INSERT INTO operators VALUES (?1, ?2, ?3, ?4, ?5)",
        &[&folded, &name, &Json(call.role), &hash(&issued.token), &tx.now],
    )?;
    Ok(issued)
}

fn change(tx: &Tx, _: &Admin, ChangeOperator { name, role }: &ChangeOperator) -> Result<Done> {
    tx.run("UPDATE operators SET role = ?2 WHERE folded = ?1", &[&find(tx, name)?, &Json(role)])?;
    Ok(Done {})
}

fn replace_token(tx: &Tx, _: &Admin, call: &ReplaceOperatorToken) -> Result<IssuedToken> {
    let (folded, issued) = (find(tx, &call.name)?, issue()?);
    tx.run("UPDATE operators SET token = ?2 WHERE folded = ?1", &[&folded, &hash(&issued.token)])?;
    Ok(issued)
}

fn remove(tx: &Tx, _: &Admin, call: &RemoveOperator) -> Result<Done> {
    tx.run("DELETE FROM operators WHERE folded = ?1", &[&find(tx, &call.name)?])?;
    Ok(Done {})
}

fn find(tx: &Tx, name: &str) -> Result<String> {
    let found = tx.first("SELECT folded FROM operators WHERE folded = ?1", &[&text::fold_name(name)])?;
    found.ok_or_else(|| Problem::missing(format!("there is no operator `{}`", text::excerpt(name))))
}
