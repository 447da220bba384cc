//! Trades a pass for a ticket, and the ways to reach the match's host.

use std::time::SystemTime;

use axum::Extension;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use matchlock_net::udp::connect_token;
use matchlock_protocol::admission::{Admission, ContentId, OutsideAdmission, TicketRequest, WebTransport};
use matchlock_protocol::ticket::{TICKET_LIFETIME, Ticket};
use matchlock_protocol::{CloseReason, Hello};

use super::{Match, Place};
use crate::accounts;
use crate::catalog;
use crate::context::Tx;
use crate::http::{Ask, Ends, Format};
use crate::problem::{Problem, Result};

const MAX_BYTES: usize = 4096;

pub async fn request_ticket(
    Ask { context, subscriber, .. }: Ask,
    Extension(ends): Extension<Ends>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let (settings, now) = (&context.settings, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
    let request: TicketRequest = Format::typed(Format::receive(&headers, body, MAX_BYTES).await?)?;
    let pass = Ticket::read(request.pass.as_bytes(), &settings.key).ok_or_else(over)?;
    subscriber.map(|_| context.limits.account.admit(pass.player, settings.clock.now())).transpose()?;
    let (ticket, place, content) = context.write(move |tx| renew(tx, &pass, &request)).await?;

    let (match_id, seat, caller) = (ticket.match_id, ticket.seat, settings.front.caller(ends, &headers));
    tracing::info!(%match_id, player_id = %ticket.player, seat = seat.0, "ticket issued");
    let placement = match place {
        Place::Room(placement) => placement,
        // The backend itself checks this one, and so by the services' clock.
        Place::Outside { address } => {
            let expires = (settings.clock.now() + TICKET_LIFETIME).seconds().cast_unsigned();
            let ticket = Ticket { expires, ..ticket }.sign(&settings.key);
            return Format::of_reply(&headers).respond(&OutsideAdmission { match_id, seat, ticket, address });
        }
    };
    let ticket = Ticket { expires: (now + TICKET_LIFETIME).as_secs(), ..ticket }.sign(&settings.key);
    let webtransport = placement.webtransport.map(|place| WebTransport {
        url: format!("https://{}{}", caller.authority(place.address), place.path),
        certificate_hashes: place.certificate_hashes,
    });
    let udp_token = connect_token(&ticket, caller.udp_address(placement.udp), &settings.key, now);
    let admission = Admission {
        match_id,
        seat,
        content,
        udp_token,
        ticket,
        websocket: placement.websocket,
        webtransport,
    };
    Format::of_reply(&headers).respond(&admission)
}

fn over() -> Problem {
    Problem::new(StatusCode::GONE, CloseReason::MatchOver)
}

fn renew(tx: &Tx, pass: &Ticket, request: &TicketRequest) -> Result<(Ticket, Place, ContentId)> {
    let Match { host, charter, placement, .. } = Match::load(tx, pass.match_id)?.ok_or_else(over)?;
    // Such a ticket crosses a link that may be in the clear.
    if charter.is_outside && pass.serial != 0 {
        return Err(Problem::forbidden("that is a ticket: send the seat's `pass` for another"));
    }
    let game = catalog::rules_of(&charter.game);
    let ours = tx.context.catalog.built_in(game)?.compatibility;
    // The schema of an older version is known to its host alone, which checks it.
    let is_hosted = |version| tx.settings().host(&host).is_some_and(|host| host.runs(game, version));
    if request.client.is_some_and(|it| it != ours && (it.version == ours.version || !is_hosted(it.version))) {
        return Err(Problem::conflict(CloseReason::Version(Hello::new(ours))).code("update_required"));
    }
    let serial: Option<i64> = tx.first(
        "UPDATE seats SET serial = serial + 1 WHERE match_id = ?1 AND seat = ?2 AND player = ?3 AND is_held
         RETURNING serial",
        &[&pass.match_id, &pass.seat.0, &pass.player],
    )?;
    let serial = serial.ok_or_else(|| Problem::new(StatusCode::GONE, CloseReason::Removed))?.cast_unsigned();
    let ticket = Ticket { serial, name: accounts::person(tx, pass.player)?.name, ..*pass };
    Ok((ticket, placement.ok_or_else(over)?, charter.content))
}
