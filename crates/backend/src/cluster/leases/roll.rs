//! The nodes that are there, and who holds what.

use std::collections::{BTreeMap, BTreeSet};

use matchlock_api::cluster::NodeStatus;
use matchlock_store::Json;

use super::{Bids, Fence, shares};
use crate::clock::Time;
use crate::cluster::Node;
use crate::context::Tx;
use crate::problem::Result;

#[derive(Debug, Default, Clone)]
pub struct Roll {
    pub read_at: Option<Time>,
    /// By name.
    pub(super) nodes: Vec<Entry>,
    /// Each with its holder, if it has one, and its epoch.
    leases: BTreeMap<String, (Option<i64>, i64)>,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub id: i64,
    pub name: String,
    pub bids: Bids,
    pub beat: i64,
}

impl Roll {
    pub fn read(tx: &Tx) -> Result<Self> {
        let nodes = tx.all("SELECT id, name, bids, beat FROM nodes", &[])?;
        let leases = tx.all("SELECT name, holder, epoch FROM leases", &[])?;
        let entry = |(id, name, Json(bids), beat)| Entry { id, name, bids, beat };
        let mut roll = Self {
            read_at: Some(tx.now),
            nodes: nodes.into_iter().map(entry).collect(),
            leases: leases.into_iter().map(|(name, holder, epoch)| (name, (holder, epoch))).collect(),
        };
        roll.sort();
        Ok(roll)
    }

    /// The name and epoch of each lease that a node holds.
    pub fn held_by(&self, node: i64) -> impl Iterator<Item = (&str, i64)> {
        let own = self.leases.iter().filter(move |(_, (holder, _))| *holder == Some(node));
        own.map(|(name, &(_, epoch))| (name.as_str(), epoch))
    }

    /// How many leases that some node bids for have no holder.
    pub fn vacancies(&self) -> usize {
        let wanted: BTreeSet<_> = self.nodes.iter().flat_map(|node| node.bids.keys()).collect();
        wanted.into_iter().filter(|&name| self.leases.get(name).is_none_or(|it| it.0.is_none())).count()
    }

    pub(super) fn fence(&self, lease: &str, node: i64) -> Option<Fence> {
        let &(holder, epoch) = self.leases.get(lease)?;
        (holder == Some(node)).then(|| Fence { lease: lease.to_owned(), holder: node, epoch })
    }

    pub(super) fn remove(&mut self, nodes: &[i64]) {
        self.nodes.retain(|node| !nodes.contains(&node.id));
        for (holder, _) in self.leases.values_mut() {
            holder.take_if(|node| nodes.contains(node));
        }
    }

    pub(super) fn enter(&mut self, me: &Node, bids: Bids) {
        self.nodes.retain(|node| node.id != me.id);
        self.nodes.push(Entry { id: me.id, name: me.name.clone(), bids, beat: 0 });
        self.sort();
    }

    /// The next tenure of each lease that falls to a node, and that it does not hold.
    pub(super) fn due_to(&self, node: i64) -> Vec<Fence> {
        let shares = shares::divide(&Vec::from_iter(self.nodes.iter().map(|node| &node.bids)));
        let own = shares.into_iter().filter(|&(_, owner)| self.nodes[owner].id == node);
        own.filter_map(|(lease, _)| {
            let (holder, epoch) = self.leases.get(lease).copied().unwrap_or_default();
            (holder != Some(node)).then(|| Fence { lease: lease.to_owned(), holder: node, epoch: epoch + 1 })
        })
        .collect()
    }

    fn sort(&mut self) {
        self.nodes.sort_by(|one, other| (&one.name, one.id).cmp(&(&other.name, other.id)));
    }
}

/// By name. The others are as of their last beat.
pub fn statuses(tx: &Tx) -> Result<Vec<NodeStatus>> {
    let (roll, mut nodes) = (Roll::read(tx)?, Vec::new());
    let sql = "SELECT id, name, roles, version, seen, sockets, is_draining FROM nodes ORDER BY name, id";
    for (id, name, Json(roles), version, seen, sockets, draining) in tx.all(sql, &[])? {
        let (seen, sockets, draining) =
            if id == tx.settings().node.id { vitals(tx) } else { (seen, sockets, draining) };
        let leases = roll.held_by(id).map(|(lease, _)| lease.to_owned()).collect();
        let (id, seen_at) = (id.to_string(), seen.seconds());
        nodes.push(NodeStatus { id, name, roles, version, sockets, seen_at, draining, leases });
    }
    Ok(nodes)
}

fn vitals(tx: &Tx) -> (Time, u32, bool) {
    (tx.now, tx.context.hub.sockets() as u32, tx.context.drain.has_begun())
}

/// The ids of the nodes that have neither stopped nor fallen silent.
pub fn living(tx: &Tx) -> Result<Vec<i64>> {
    Ok(tx.all("SELECT id FROM nodes", &[])?)
}

pub(super) fn beat(tx: &Tx, bids: &Bids) -> Result {
    let (Node { id, name, roles }, (seen, sockets, is_draining)) = (&tx.settings().node, vitals(tx));
    let (roles, version) = (Vec::from_iter(roles.iter().map(|role| role.name())), env!("CARGO_PKG_VERSION"));
    tx.run(
        "INSERT INTO nodes VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6, ?7, ?8) ON CONFLICT (id)
         DO UPDATE SET bids = ?5, beat = nodes.beat + 1, seen = ?6, sockets = ?7, is_draining = ?8",
        &[id, name, &Json(roles), &version, &Json(bids), &seen, &sockets, &is_draining],
    )?;
    Ok(())
}

/// Its leases fall vacant.
pub(super) fn strike_off(tx: &Tx, node: i64) -> Result {
    Ok(tx.run("DELETE FROM nodes WHERE id = ?1", &[&node]).map(drop)?)
}
