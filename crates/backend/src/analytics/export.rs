//! Events as a file, which is read and sent a few batches at a time.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::http::Uri;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::{StreamExt, TryStreamExt, stream};
use matchlock_api::analytics::{Event, ExportEvents, ExportFormat};
use matchlock_api::{Method, Roles};
use matchlock_store::Json;
use serde_json::json;

use super::comparing::read_in_turn;
use super::day::{Day, Days, timestamp};
use super::exposure::Exposure;
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::http::{self, Ask};
use crate::problem::{Problem, Result};
use crate::text;

const PAGE: u32 = 64;

/// The mark tells a spreadsheet that it is UTF-8.
const CSV_HEAD: &str = "\u{feff}time,pseudonym,name,release,variants,data\r\n";

struct Export {
    context: Arc<Context>,
    game: &'static str,
    last_day: Day,
    name: Option<String>,
    format: ExportFormat,
}

/// A batch's day, pseudonym and serial.
type Position = (Day, i64, i64);

/// Likewise, with its exposure and its events.
type Batch = (Day, i64, i64, Json<Exposure>, String);

pub async fn respond(ask: Ask, uri: Uri) -> Result<impl IntoResponse> {
    ask.allow(Roles::ALL)?;
    let ExportEvents { game, from, to, name, format } = http::parse(Method::Get, http::query_of(&uri)?)?;
    let name = name.map(|name| name.trim().to_ascii_lowercase());
    if name.as_deref().is_some_and(|name| !text::is_id(name)) {
        return Err(Problem::invalid(format!("an event's `name` {}", text::ID_RULE)));
    }
    let game = ask.context.catalog.find(game.as_deref())?.name;
    let Days { from, to } = Days::asked(&ask.context.settings, from.as_deref(), to.as_deref())?;
    let (media_type, extension, head) = match format {
        ExportFormat::Csv => ("text/csv; charset=utf-8", "csv", CSV_HEAD),
        ExportFormat::Jsonl => ("application/jsonl", "jsonl", ""),
    };
    let headers = [
        (CONTENT_TYPE, media_type.to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"events-{from}-{to}.{extension}\"")),
    ];
    let export = Arc::new(Export { context: ask.context, game, last_day: to, name, format });
    let pages = stream::try_unfold((from, -1, 0), move |after| export.clone().page(after));
    // A failure breaks the connection, so that nobody takes part of a file for the whole.
    let pages = pages.map_err(|problem| io::Error::other(problem.detail));
    Ok((headers, Body::from_stream(stream::iter([Ok(head.to_owned())]).chain(pages))))
}

impl Export {
    /// The lines of the next batches, and the position of the last.
    async fn page(self: Arc<Self>, (day, pseudonym, serial): Position) -> Result<Option<(String, Position)>> {
        let (context, game, last_day) = (self.context.clone(), self.game, self.last_day);
        let read = move |tx: &Tx| -> Result<Vec<Batch>> {
            let sql = "SELECT day, pseudonym, serial,
                    (SELECT description FROM analytics_exposures WHERE id = batches.exposure), events
                FROM analytics_batches AS batches
                WHERE game = ?1 AND (day, pseudonym, serial) > (?2, ?3, ?4) AND day <= ?5
                ORDER BY day, pseudonym, serial LIMIT ?6";
            Ok(tx.all(sql, &[&game, &day, &pseudonym, &serial, &last_day, &PAGE])?)
        };
        let batches = read_in_turn(&context, read).await?;
        let Some(&(day, pseudonym, serial, ..)) = batches.last() else { return Ok(None) };
        let write = move || {
            let mut lines = String::new();
            for (_, pseudonym, _, Json(exposure), events) in batches {
                let events: Vec<Event> = serde_json::from_str(&events).map_err(Problem::internal)?;
                let wanted =
                    events.iter().filter(|it| self.name.as_ref().is_none_or(|name| *name == it.name));
                lines.extend(wanted.map(|event| self.line(pseudonym, &exposure, event)));
            }
            Ok(Some((lines, (day, pseudonym, serial))))
        };
        context.labour(write).await?
    }

    fn line(&self, pseudonym: i64, Exposure { release, variants, .. }: &Exposure, event: &Event) -> String {
        let Event { name, at, data } = event;
        // The letter keeps a spreadsheet from taking it for a number, and anyone from taking it for a player's id.
        let (time, pseudonym) = (timestamp(Time((at * 1000.0).round() as i64)), format!("p{pseudonym:016x}"));
        if self.format == ExportFormat::Jsonl {
            let line = json!({
                "time": time, "pseudonym": pseudonym, "name": name, "release": release, "variants": variants,
                "data": data,
            });
            return format!("{line}\n");
        }
        let (release, variants, data) =
            (release.as_deref().unwrap_or_default(), json!(variants), json!(data));
        // Only a dash can begin both a name and a formula.
        let guard = if name.starts_with('-') { "'" } else { "" };
        format!("{time},{pseudonym},{guard}{name},{release},{},{}\r\n", cell(&variants), cell(&data))
    }
}

/// It begins with a brace, and so is no formula. A spreadsheet that splits at semicolons finds none to begin one.
fn cell(object: &serde_json::Value) -> String {
    format!("\"{}\"", object.to_string().replace(';', "\\u003b").replace('"', "\"\""))
}
