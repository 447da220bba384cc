//! Sends codes by SMTP, from a thread of its own. One that is lost can be asked for again.

use std::net::IpAddr;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{Address, Message, SmtpTransport, Transport};
use matchlock_protocol::admission::PlayerId;

use super::codes::{self, Purpose};
use crate::context::Tx;
use crate::problem::{Problem, Result};

const OUTBOX: usize = 4096;
const SEND_TIME: Duration = Duration::from_secs(15);

/// Before each attempt.
const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::from_secs(1), Duration::from_secs(5)];

const LONGEST_ADDRESS: usize = 254;

#[derive(Clone)]
pub struct Mailer {
    from: Mailbox,
    outbox: SyncSender<Message>,
}

impl Mailer {
    /// It connects only once it has something to send. The error shows no password.
    pub fn start(url: &str, from: &str) -> std::result::Result<Self, String> {
        let from = from.trim().parse().map_err(|_| "give a sender such as `Mechs <play@example.com>`")?;
        let advice = "give smtps://USER:PASSWORD@HOST, or smtp://HOST:PORT with ?tls=required for STARTTLS";
        let transport =
            SmtpTransport::from_url(url.trim()).map_err(|_| advice)?.timeout(Some(SEND_TIME)).build();
        let (outbox, waiting) = mpsc::sync_channel(OUTBOX);
        let post = move || waiting.iter().for_each(|message| send(&transport, &message));
        thread::Builder::new().name("mail".to_owned()).spawn(post).map_err(|cause| cause.to_string())?;
        Ok(Self { from, outbox })
    }
}

fn send(transport: &SmtpTransport, message: &Message) {
    for pause in PAUSES {
        thread::sleep(pause);
        let Err(cause) = transport.send(message) else { return };
        tracing::warn!(cause = ?cause.to_string(), "a mail was not sent");
        if cause.is_permanent() {
            return;
        }
    }
}

/// In lower case, so that one mailbox is one account.
pub fn address(typed: &str) -> Result<String> {
    let address = typed.trim().to_lowercase();
    let is_sound = address.len() <= LONGEST_ADDRESS && address.parse::<Address>().is_ok();
    is_sound
        .then_some(address)
        .ok_or_else(|| Problem::invalid("give an email address such as name@example.com"))
}

fn mailer<'a>(tx: &'a Tx) -> Result<&'a Mailer> {
    tx.settings().mailer.as_ref().ok_or_else(|| Problem::conflict("this server is not set up to send mail"))
}

/// Whether a mail may go to this address now.
pub fn admit(tx: &Tx, subscriber: Option<IpAddr>, address: &str) -> Result {
    mailer(tx)?;
    subscriber.map_or(Ok(()), |_| tx.context.limits.mail.admit(tx, address))
}

pub fn send_code(tx: &Tx, player: PlayerId, address: &str, purpose: Purpose) -> Result {
    let (mailer, (code, _)) = (mailer(tx)?.clone(), codes::make(tx, player, purpose)?);
    let (subject, task) = match purpose {
        Purpose::Reset => {
            ("Your code for a new password", "To set a new password, enter this code within an hour")
        }
        _ => ("Verify your email address", "To verify this address, enter this code within a day"),
    };
    let message = Message::builder()
        .from(mailer.from)
        .to(address.parse::<Address>().map_err(Problem::internal)?.into())
        .subject(subject)
        .header(ContentType::TEXT_PLAIN)
        .body(format!("{task}:\n\n    {code}\n\nIf you did not ask for it, you need do nothing.\n"))
        .map_err(|_| Problem::invalid("mail cannot be sent to that address"))?;
    tx.after_commit(move || {
        if mailer.outbox.try_send(message).is_err() {
            tracing::warn!("a mail was not sent, since too many are waiting");
        }
    });
    Ok(())
}
