//! Internal to Matchlock: the HTTP services.
//!
//! Each service is a folder with its routes, its rules and its SQL. Others call its functions, and never read its
//! tables. A route is a plain function that runs inside one transaction, along with the check of its token. A host of
//! our own is reached only through [`Hosting`](matchlock_protocol::hosting::Hosting), and a studio's calls the routes.

mod accounts;
mod activity;
mod analytics;
mod backend;
mod boot;
mod catalog;
mod chat;
mod clans;
mod clock;
mod context;
mod devices;
mod economy;
mod errors;
mod flags;
mod friends;
mod groups;
mod health;
mod hosts;
mod http;
mod inbox;
mod leagues;
mod matches;
mod matchmaking;
mod operators;
mod paging;
mod playtests;
mod presence;
mod problem;
mod profile;
mod pushes;
mod random;
mod releases;
mod replays;
mod reports;
mod rewards;
mod service;
mod studio;
mod text;

pub use accounts::Mailer;
pub use backend::{Backend, Settings};
pub use catalog::{Listing, OutsideGame, Overrules, Rules, check_services};
pub use clock::Clock;
pub use hosts::HostEntry;
pub use http::{File, Front, InvalidToken, Limited, OperatorToken, PublicHost, serve};
pub use ipnet::IpNet;
pub use matchmaking::{Candidate, Lineup, find_matches};
pub use releases::{Built, Parts, Stock};
pub use studio::{
    Credential, Entry, Identity, Logic, Played, Player, Provider, Refusal, Requester, Reward, Route,
};
