//! The charts against a plain count of a seeded month of events.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use matchlock_api::accounts::DeleteAccount;
use matchlock_api::analytics::*;
use matchlock_api::economy::SetLoadout;
use matchlock_core::{Outcome, Team};
use serde_json::{Value, json};

use super::{date, experiment, exported, now};
use crate::rig::{Client, DAY, HOUR, Rig, buy, release};

const PLAYERS: usize = 16;
const DAYS: i64 = 34;

/// An event as it truly was.
#[derive(Clone)]
struct Happening {
    player: usize,
    /// From that on which the rig begins.
    day: i64,
    release: String,
    variant: Option<String>,
    name: &'static str,
    data: Value,
}

struct Month {
    random: Rng,
    day: i64,
    truth: Vec<Happening>,
    has_visited: BTreeSet<usize>,
    /// Each with its player, and the day on which it is sent.
    unsent: Vec<(usize, i64, SendEvents)>,
}

/// The same player's clock is always wrong by as much.
fn skew(player: usize) -> f64 {
    [0.0, 7.5, -86_400.0 * 400.0, 86_400.0 * 3.5][player % 4]
}

async fn sign_in(rig: &Rig, player: usize) -> Client {
    rig.player(&format!("Player {player}")).await
}

impl Month {
    async fn live(rig: &mut Rig) -> Vec<Happening> {
        let (truth, has_visited, unsent) = Default::default();
        let mut month = Self { random: Rng::with_seed(11), day: 0, truth, has_visited, unsent };
        for day in 0..DAYS {
            month.day = day;
            if day % 12 == 0 {
                rig.publish(&release(|parts| {
                    parts.balance = format!("balance of day {day}").into();
                    parts.services.flags = experiment(80);
                    parts.services.matchmaking.queues[0].rated = false;
                }))
                .await;
            }
            if day == DAYS / 2 {
                rig.restart().await;
            }
            let mut online = Vec::new();
            for player in (0..PLAYERS).filter(|&player| player as i64 * 2 <= day + 6) {
                if month.random.u8(..10) < 4 {
                    online.extend(month.play(rig, player).await.map(|client| (player, client)));
                }
            }
            for players in online.chunks(2) {
                month.fight(rig, players).await;
            }
            // The rig's day ends half an hour after it begins, so everything is sent on a later one.
            rig.advance(2 * HOUR);
            month.send(rig).await;
            rig.advance(DAY - 2 * HOUR);
        }
        month.day = i64::MAX;
        month.send(rig).await;
        month.truth
    }

    async fn note(&mut self, player: usize, client: &Client, name: &'static str, data: Value) {
        let mut boot = client.boot().await;
        let (release, variant) = (boot.release.id, boot.variants.remove("hints"));
        self.truth.push(Happening { player, day: self.day, release, variant, name, data });
    }

    /// Returns the client if it is online.
    async fn play(&mut self, rig: &Rig, player: usize) -> Option<Client> {
        let (client, first) = (sign_in(rig, player).await, self.truth.len());
        self.note(player, &client, SESSION_START, json!({})).await;
        for _ in 0..self.random.usize(..6) {
            let (name, data) = draw(&mut self.random);
            self.truth.push(Happening { name, data, ..self.truth[first].clone() });
        }
        let event =
            |it: &Happening| json!({ "name": it.name, "at": now(rig) + skew(player), "data": it.data });
        let (events, Happening { release, variant, .. }) =
            (self.truth[first..].iter().map(event).collect(), self.truth[first].clone());
        let variants = variant.map(|variant| ("hints".to_owned(), variant)).into_iter().collect();
        let (stream, release) = (format!("day-{}", self.day), Some(release));
        let days_offline = self.random.choice([0, 0, 0, 1, 6]).unwrap();
        let batch = SendEvents { stream, release, variants, events, ..SendEvents::default() };
        self.unsent.push((player, self.day + days_offline, batch));
        if days_offline > 0 {
            return None;
        }
        if self.has_visited.insert(player) {
            client.profile().await;
            self.note(player, &client, "first_visit", json!({})).await;
            if player.is_multiple_of(3) {
                client.ok(buy("tank", 300)).await;
                client.ok(SetLoadout { loadout: [("first".into(), "tank".into())].into() }).await;
                let data = json!({ "kind": "offer", "id": "tank", "price": { "silver": 300 } });
                self.note(player, &client, "purchase", data).await;
            }
        }
        Some(client)
    }

    async fn fight(&mut self, rig: &Rig, players: &[(usize, Client)]) {
        let (mode, map) = if players.len() == 2 { ("duel", Some("Yard")) } else { ("solo", None) };
        let id = rig.start(mode, &Vec::from_iter(players.iter().map(|it| &it.1))).await;
        let winner = Some(self.random.usize(..3)).filter(|&winner| winner < players.len());
        let outcome = match winner {
            Some(winner) => Outcome::win(Team(players[winner].1.seat().await.team)),
            None => Outcome::draw(),
        };
        rig.finish(id, outcome).await;
        for (index, (player, client)) in players.iter().enumerate() {
            let result = winner.map_or("draw", |winner| if winner == index { "win" } else { "loss" });
            let unit = if player.is_multiple_of(3) { "tank" } else { "scout" };
            let data = json!({ "mode": mode, "queue": mode, "map": map, "unit": unit, "result": result });
            self.note(*player, client, "match", data).await;
        }
    }

    /// Some batches come in part first, and some again on a later day.
    async fn send(&mut self, rig: &Rig) {
        let due: Vec<_> = self.unsent.extract_if(.., |(_, day, _)| *day <= self.day).collect();
        for (player, day, mut batch) in due {
            let client = sign_in(rig, player).await;
            batch.sent_at = now(rig) + skew(player);
            if self.random.bool() {
                let first = self.random.usize(..batch.events.len());
                let events = batch.events[first..].to_vec();
                client.ok(SendEvents { first: first as u32, events, ..batch.clone() }).await;
            }
            assert_eq!(client.ok(batch.clone()).await.refused, []);
            if self.random.u8(..4) == 0 {
                self.unsent.push((player, day + 2, batch));
            }
        }
    }
}

/// Its numbers add up exactly in any order.
fn draw(random: &mut Rng) -> (&'static str, Value) {
    let (step, device) =
        (random.u32(1..=3) * random.u32(1..=3), random.choice(["Pixel 7", "iPhone14,2", "=1+1"]));
    let (tier, fps) = (random.choice(["uld", "ld", "hd"]), f64::from(random.u32(30..130)) / 2.0);
    let delay_ms = (random.u8(..4) > 0).then(|| random.u32(1..30) * 10);
    match random.u8(..6) {
        0 => (TUTORIAL_STEP, json!({ "step": step, "name": format!("step {step}") })),
        1 => ("shop_opened", json!({ "from": "lobby" })),
        _ => (PERFORMANCE, json!({ "device": device, "tier": tier, "fps": fps, "delay_ms": delay_ms })),
    }
}

/// One group of one chart, worked out from the definitions in the manual.
struct Count<'a> {
    truth: &'a [Happening],
    days: (i64, i64),
    fits: &'a dyn Fn(&Happening) -> bool,
}

impl Count<'_> {
    fn events(&self) -> impl Iterator<Item = &Happening> {
        self.truth.iter().filter(|it| (self.days.0..=self.days.1).contains(&it.day) && (self.fits)(it))
    }

    fn of(&self, player: usize) -> impl Iterator<Item = &Happening> {
        self.truth.iter().filter(move |it| it.player == player)
    }

    /// Each player whose first such event was on a day on which they were in the group, with that day.
    fn beginners(&self, is_such: fn(&Happening) -> bool) -> Vec<(usize, i64)> {
        let first_day =
            |player| Some((player, self.of(player).filter(|it| is_such(it)).map(|it| it.day).min()?));
        let is_in_group = |&(player, day): &_| self.events().any(|it| (it.player, it.day) == (player, day));
        (0..PLAYERS).filter_map(first_day).filter(is_in_group).collect()
    }

    fn daily_players(&self) -> Value {
        let row = |day| {
            let players: BTreeSet<_> = self.events().filter(|it| it.day == day).map(|it| it.player).collect();
            let new = self.beginners(|_| true).iter().filter(|it| it.1 == day).count();
            json!({ "day": date(day), "players": players.len(), "new_players": new })
        };
        (self.days.0..=self.days.1).map(row).collect()
    }

    fn retention(&self) -> Value {
        let cohort = self.beginners(|_| true);
        let row = |after| {
            let due = || cohort.iter().filter(|(_, first)| first + after < DAYS);
            let back = due().filter(|&&(player, first)| self.of(player).any(|it| it.day == first + after));
            json!({ "days_after": after, "players": due().count(), "returned": back.count() })
        };
        (1..=30).map(row).collect()
    }

    fn funnel(&self) -> Value {
        let cohort = self.beginners(|it| it.name == TUTORIAL_STEP);
        let steps = |player| self.of(player).filter_map(|it| it.data["step"].as_u64());
        let row = |step| {
            let players = cohort.iter().filter(|it| steps(it.0).any(|reached| reached >= step)).count();
            json!({ "step": step, "name": format!("step {step}"), "players": players })
        };
        BTreeSet::from_iter(cohort.iter().flat_map(|it| steps(it.0))).into_iter().map(row).collect()
    }

    fn win_rates(&self, mode: Option<&str>) -> Value {
        let mut results = BTreeMap::<_, Vec<_>>::new();
        for Happening { data, .. } in self.events().filter(|it| it.name == "match") {
            if mode.is_none_or(|mode| data["mode"] == mode) {
                results
                    .entry((data["unit"].as_str(), data["map"].as_str()))
                    .or_default()
                    .push(&data["result"]);
            }
        }
        let row = |((unit, map), results): (_, Vec<&Value>)| {
            let [wins, draws] = ["win", "draw"].map(|kind| results.iter().filter(|it| ***it == kind).count());
            json!({ "unit": unit, "map": map, "matches": results.len(), "wins": wins, "draws": draws })
        };
        results.into_iter().map(row).collect()
    }

    fn performance(&self) -> Value {
        let all: Vec<_> = self.events().filter(|it| it.name == PERFORMANCE).map(|it| &it.data).collect();
        let mut devices = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| it["device"].as_str())));
        devices.sort_by_key(|&device| all.iter().filter(|it| it["device"].as_str() != device).count());
        let mean =
            |values: &[f64]| (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64);
        let row = |device: Option<&str>, tier: &str| {
            let own =
                all.iter().filter(|it| it["tier"] == tier && device.is_none_or(|name| it["device"] == name));
            let [fps, delays] =
                ["fps", "delay_ms"].map(|key| Vec::from_iter(own.clone().filter_map(|it| it[key].as_f64())));
            Some(json!({
                "device": device, "tier": tier, "samples": fps.len(), "fps": mean(&fps)?,
                "slow": fps.iter().filter(|&&fps| fps < 25.0).count(),
                "delay_samples": delays.len(), "delay_ms": mean(&delays),
                "laggy": delays.iter().filter(|&&delay| delay > 150.0).count(),
            }))
        };
        let devices = [None].into_iter().chain(devices);
        devices.flat_map(|device| ["uld", "ld", "hd"].map(|tier| row(device, tier))).flatten().collect()
    }
}

async fn check_charts(rig: &Rig, truth: &[Happening], days: (i64, i64), compared: Scope, groups: &[&str]) {
    let scope = || Scope { from: Some(date(days.0)), to: Some(date(days.1)), ..compared.clone() };
    let check = |chart: Value, count: fn(&Count) -> Value| {
        let group = |&name: &&str| {
            let fits =
                |it: &Happening| name == "all" || it.release == name || it.variant.as_deref() == Some(name);
            json!({ "name": name, "rows": count(&Count { truth, days, fits: &fits }) })
        };
        assert_eq!(chart["groups"], Value::from_iter(groups.iter().map(group)), "{:?}", scope());
        assert_ne!(chart["groups"][0]["rows"], json!([]));
    };
    let admin = &rig.admin;
    check(json!(admin.ok(GetDailyPlayers { scope: scope() }).await), |it| it.daily_players());
    check(json!(admin.ok(GetRetention { scope: scope() }).await), |it| it.retention());
    check(json!(admin.ok(GetFunnel { scope: scope() }).await), |it| it.funnel());
    check(json!(admin.ok(GetWinRates { scope: scope(), mode: None }).await), |it| it.win_rates(None));
    let duels = GetWinRates { scope: scope(), mode: Some("duel".into()) };
    check(json!(admin.ok(duels).await), |it| it.win_rates(Some("duel")));
    check(json!(admin.ok(GetPerformance { scope: scope() }).await), |it| it.performance());
}

async fn check_everything(rig: &Rig, truth: &[Happening]) {
    let mut releases: Vec<_> = truth.iter().map(|it| it.release.as_str()).collect();
    releases.dedup();
    let listed = rig.admin.ok(ListComparisons {}).await;
    assert_eq!(Vec::from_iter(listed.releases.iter().rev().map(|it| &it.id)), releases);
    assert_eq!(json!(listed.experiments), json!({ "hints": ["few", "many"] }));
    for days in [(0, DAYS), (5, 20)] {
        check_charts(rig, truth, days, Scope::default(), &["all"]).await;
        let by_release = Scope { releases: Some(releases.join(",")), ..Scope::default() };
        check_charts(rig, truth, days, by_release, &releases).await;
        let by_variant = Scope { experiment: Some("hints".into()), ..Scope::default() };
        check_charts(rig, truth, days, by_variant, &["few", "many"]).await;
    }

    let true_line =
        |it: &Happening| json!([date(it.day), it.name, it.release, it.variant, it.data]).to_string();
    let line = |it: &Value| {
        let day = &it["time"].as_str().unwrap()[..10];
        json!([day, it["name"], it["release"], it["variants"]["hints"], it["data"]]).to_string()
    };
    let mut lines: Vec<_> = exported(rig, &format!("from={}", date(0))).await.iter().map(line).collect();
    let mut true_lines: Vec<_> = truth.iter().map(true_line).collect();
    lines.sort();
    true_lines.sort();
    assert_eq!(lines, true_lines);
}

async fn the_charts_equal_a_plain_count_of_the_events(mut rig: Rig) {
    let mut truth = Month::live(&mut rig).await;
    assert!(truth.len() > 500, "{}", truth.len());
    check_everything(&rig, &truth).await;

    sign_in(&rig, 3).await.ok(DeleteAccount {}).await;
    truth.retain(|it| it.player != 3);
    check_everything(&rig, &truth).await;
}

on_both_databases!(the_charts_equal_a_plain_count_of_the_events);
