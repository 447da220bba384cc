//! The log of every change that an operator makes. No route alters it.

use matchlock_api::Route;
use matchlock_api::operators::{AuditEntry, AuditLog, ListAudit};
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;
use serde_json::{Map, Value};

use super::Operator;
use crate::clock::Time;
use crate::context::Tx;
use crate::economy::IdempotencyKey;
use crate::http::Admin;
use crate::paging::Page;
use crate::problem::Result;
use crate::{accounts, text};

const LONGEST_TEXT: usize = 500;
const MOST_ITEMS: usize = 20;
/// An entry keeps about this many bytes of its request.
const ROOM: usize = 8 << 10;

/// A change that an operator has asked for.
pub struct Deed {
    action: String,
    game: Option<&'static str>,
    player: Option<PlayerId>,
    request: Map<String, Value>,
}

impl Deed {
    /// `None` if the request changes nothing. `fields` are only those that the route takes.
    pub fn of(route: &Route, action: &str, game: &'static str, fields: &Map<String, Value>) -> Option<Self> {
        if !route.is_audited() || fields.get("dry_run") == Some(&Value::Bool(true)) {
            return None;
        }
        let mut request = shorten_fields(fields, &mut { ROOM });
        // An id stands only in the column that forgets it when the account goes.
        let id =
            request.remove(if route.path.starts_with("/v1/admin/players/{id}") { "id" } else { "player_id" });
        if let Some(Value::String(channel)) = request.get_mut("channel")
            && channel.to_lowercase().starts_with("direct.")
        {
            *channel = "direct".into();
        }
        let player = id.and_then(|id| text::player_id(id.as_str()?).ok());
        Some(Self { action: action.to_owned(), game: route.is_per_game.then_some(game), player, request })
    }

    pub fn record(&self, tx: &Tx, by: &Operator, key: Option<&IdempotencyKey>) -> Result {
        let repeat: Option<[u8; 32]> = key.map(|key| {
            let (key, request) = key.parts();
            blake3::keyed_hash(&request, key.as_bytes()).into()
        });
        let Self { action, game, player, request } = self;
        let player = player.filter(|&id| accounts::person(tx, id).is_ok());
        tx.run(
            "INSERT INTO audit_log VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
             ON CONFLICT (repeat) DO NOTHING",
            &[
                &tx.next_id("audit_log")?,
                &tx.now,
                &text::fold_name(&by.name),
                &by.name,
                &Json(by.role),
                action,
                game,
                &player,
                &Json(request),
                &repeat,
            ],
        )?;
        let (operator, action, player) =
            (by.name.clone(), action.clone(), player.map(tracing::field::display));
        tx.afterwards(move |_| tracing::info!(?operator, action, player, "an operator made a change"));
        Ok(())
    }
}

pub fn list(tx: &Tx, _: &Admin, call: &ListAudit) -> Result<AuditLog> {
    let page = Page::<i64>::new(call.limit, &call.cursor)?;
    let operator = call.operator.as_deref().map(text::fold_name);
    let player = call.player_id.as_deref().map(|id| text::player_id(id.trim())).transpose()?;
    let mut rows: Vec<(i64, Time, _, _, _, _, Option<PlayerId>, _)> = tx.all(
        "SELECT id, at, operator, role, action, game, player, request FROM audit_log
         WHERE id < ?1 AND (folded = ?2 OR ?2 IS NULL) AND (player = ?3 OR ?3 IS NULL)
         ORDER BY id DESC LIMIT ?4",
        &[&page.below(), &operator, &player, &page.rows()],
    )?;
    let next_cursor = page.cut(&mut rows, |row| row.0);
    let entries =
        rows.into_iter().map(|(id, at, operator, Json(role), action, game, player, Json(request))| {
            let player_id = player.map(|id| id.to_string());
            AuditEntry {
                id: id.to_string(),
                at: at.seconds(),
                operator,
                role,
                action,
                game,
                player_id,
                request,
            }
        });
    Ok(AuditLog { entries: entries.collect(), next_cursor })
}

/// Every field is named, up to [`MOST_ITEMS`], even when no room is left for its value.
fn shorten_fields(fields: &Map<String, Value>, room: &mut usize) -> Map<String, Value> {
    let mut fields: Vec<_> = fields.iter().filter(|(_, value)| !value.is_null()).collect();
    // Plain values first, so that a large one cannot crowd out an id or a note.
    fields.sort_by_key(|(_, value)| value.is_array() || value.is_object());
    fields.into_iter().take(MOST_ITEMS).map(|(name, value)| (cut(name, room), shorten(value, room))).collect()
}

fn shorten(value: &Value, room: &mut usize) -> Value {
    *room = room.saturating_sub(8);
    match value {
        _ if *room == 0 => "…".into(),
        Value::String(text) => cut(text, room).into(),
        Value::Object(fields) => shorten_fields(fields, room).into(),
        // They would outlast the accounts.
        Value::Array(items) if items.iter().any(is_player_id) => format!("{} players", items.len()).into(),
        Value::Array(items) => {
            let rest = (items.len() > MOST_ITEMS).then(|| format!("… of {}", items.len()).into());
            items.iter().take(MOST_ITEMS).map(|item| shorten(item, room)).chain(rest).collect()
        }
        plain => plain.clone(),
    }
}

fn is_player_id(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.len() == 16 && text::player_id(text).is_ok())
}

fn cut(text: &str, room: &mut usize) -> String {
    let longest = if *room == 0 { MOST_ITEMS } else { LONGEST_TEXT };
    let mut kept: String = text.chars().take(longest).collect();
    *room = room.saturating_sub(kept.len());
    if kept.len() < text.len() {
        kept.push('…');
    }
    kept
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_huge_request_is_cut_short_and_keeps_its_plain_fields() {
        let wide = vec![vec![vec!["é".repeat(600); 30]; 30]; 3];
        let request = json!({ "files": wide, "note": "Faster dashes", "version": 3 });
        let kept = Value::from(shorten_fields(request.as_object().unwrap(), &mut { ROOM }));
        assert_eq!((&kept["note"], &kept["version"]), (&request["note"], &request["version"]));
        assert_eq!(kept["files"][0][0][0], format!("{}…", "é".repeat(LONGEST_TEXT)));
        assert!(kept.to_string().len() < 2 * ROOM);
    }
}
