//! The two buffers through which a host and a module talk.

use std::cell::RefCell;
use std::panic;

use serde::Serialize;
use serde::de::DeserializeOwned;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// What a module does. Each error is its cause in words.
pub trait Service: Sized {
    type Call: DeserializeOwned;
    type Reply: Serialize;

    fn start() -> Result<Self, String>;

    fn answer(&mut self, call: Self::Call) -> Result<Self::Reply, String>;
}

pub fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

pub fn outbox() -> *const u8 {
    OUTBOX.with_borrow(Vec::as_ptr)
}

pub fn outbox_length() -> usize {
    OUTBOX.with_borrow(Vec::len)
}

/// Answers the call in the inbox. The first one starts the service.
pub fn call<S: Service>(service: &mut Option<S>) -> u32 {
    if service.is_none() {
        // A panic ends in a trap, which carries no words.
        panic::set_hook(Box::new(|panic| OUTBOX.set(panic.to_string().into_bytes())));
    }
    let mut reply = OUTBOX.take();
    reply.clear();
    let answered = INBOX.with_borrow(|call| answer(service, call, &mut reply));
    let status = answered.is_err().into();
    OUTBOX.set(answered.map_or_else(String::into_bytes, |()| reply));
    status
}

pub(super) fn answer<S: Service>(slot: &mut Option<S>, call: &[u8], out: &mut Vec<u8>) -> Result<(), String> {
    let service = match slot {
        Some(service) => service,
        None => slot.insert(S::start()?),
    };
    let call = rmp_serde::from_slice(call).map_err(|cause| format!("the call is not valid: {cause}"))?;
    rmp_serde::encode::write_named(out, &service.answer(call)?).map_err(|cause| cause.to_string())
}
