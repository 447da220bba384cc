mod authorities;
mod channel;
mod snapshot;
