//! Releases of `idle`, published as the command line does it.

use matchlock_api::boot::{Boot, GetBoot};
use matchlock_api::releases::{OfferFiles, Publish, Published, RollBack};
use matchlock_backend::{Built, Parts, Stock};

use super::{Client, Rig, parts};

/// What is built in, with a change.
pub fn release(change: impl FnOnce(&mut Parts)) -> Built {
    let mut parts = parts();
    change(&mut parts);
    Built::new(parts, Stock::default())
}

pub fn publish(built: &Built) -> Publish {
    Publish { release: built.release.link.hash.clone(), ..Publish::default() }
}

impl Rig {
    /// Returns how many files the server lacked.
    pub async fn upload(&self, Built { stock, .. }: &Built) -> usize {
        let missing = self.admin.ok(OfferFiles { hashes: stock.0.keys().cloned().collect() }).await.missing;
        for hash in &missing {
            self.admin.caller.upload(hash, stock.0[hash].to_vec()).await.unwrap();
        }
        missing.len()
    }

    pub async fn publish(&self, built: &Built) -> Published {
        self.upload(built).await;
        self.admin.ok(publish(built)).await
    }

    pub async fn roll_back(&self, published: &Published) -> Published {
        self.admin.ok(RollBack { id: published.publication.clone().unwrap().id }).await
    }
}

impl Client {
    pub async fn boot(&self) -> Boot {
        self.ok(GetBoot::default()).await
    }
}
