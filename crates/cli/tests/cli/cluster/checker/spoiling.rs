//! Shows that each check notices what it is there for.

use super::facts::{Facts, Files};
use super::*;

struct Trial<'a> {
    database: &'a mut postgres::Client,
    replays: &'a Files,
    journal: &'a Journal,
}

pub fn each_check_can_fail(database: &mut postgres::Client, replays: &Files, journal: &Journal) {
    let mut trial = Trial { database, replays, journal };
    let crossing = journal.crossings.iter().find(|it| !journal.doomed.contains_key(&it.match_id)).unwrap();
    let id = &crossing.match_id;
    let void =
        format!("UPDATE history SET record = replace(record, '\"draw\"', '\"void\"') WHERE match_id = {id}");

    let check = no_match_on_a_living_host_is_dropped;
    trial.spoil_rows(check, &void);
    trial.spoil(check, |_, journal| {
        journal.stints.iter_mut().for_each(|it| it.saw_result &= it.match_id != *id)
    });

    let check = matches_go_on_through_every_outage;
    trial.spoil(check, |_, journal| journal.stints.iter_mut().for_each(|it| it.longest_stall += STALL));
    trial.spoil(check, |replays, _| halve(replays, id));

    let check = nobody_is_in_two_matches;
    trial.spoil_rows(
        check,
        "UPDATE history SET record = jsonb_set(record::jsonb, '{ended_at}', '9999999999')",
    );
    trial.spoil(check, |_, journal| {
        journal.stints.iter_mut().filter(|it| it.match_id == *id).for_each(|it| it.match_id.clear());
    });

    let check = every_finished_match_is_paid_once_and_no_other;
    let again =
        "INSERT INTO ledger SELECT player, game, -number, at, currency, amount, balance, reason, reference";
    trial.spoil_rows(check, &format!("{again} FROM ledger WHERE reference = '{id}'"));
    trial.spoil_rows(check, &format!("DELETE FROM ledger WHERE reference = '{id}'"));
    trial.spoil_rows(check, "UPDATE wallets SET balance = balance + 1");
    trial.spoil_rows(check, &void);

    let check = every_finished_match_has_its_replay;
    trial.spoil_rows(check, &format!("UPDATE replays SET footage = NULL WHERE id = {id}"));
    trial.spoil(check, |replays, _| halve(replays, id));

    let check = a_lost_disk_costs_a_replay_at_most_its_end;
    trial.spoil(check, |_, journal| {
        journal.doomed.insert(id.clone(), Disk::Wiped);
        journal.stints.iter_mut().for_each(|it| it.tick += 2 * MOST_TICKS_LOST);
    });

    let (check, number) = (no_acknowledged_message_is_lost, journal.said.keys().min().unwrap());
    trial.spoil_rows(check, &format!("DELETE FROM messages WHERE number = {number}"));
    trial.spoil(check, |_, journal| drop(journal.heard.values_mut().next().unwrap().remove(0)));

    let check = no_sign_in_fails;
    trial.spoil_rows(check, &format!("DELETE FROM players WHERE id = x'{}'::bigint", journal.newcomers[0]));
    trial.spoil(check, |_, journal| journal.failed_sign_ins.push("refused".to_owned()));
}

impl Trial<'_> {
    /// The change is rolled back.
    #[track_caller]
    fn spoil_rows(&mut self, check: Check, sql: &str) {
        let mut transaction = self.database.transaction().unwrap();
        assert_ne!(transaction.execute(sql, &[]).unwrap(), 0);
        let facts = Facts::read(&mut transaction, self.replays.clone());
        assert!(check(&facts, self.journal).is_err(), "it went unnoticed: {sql}");
    }

    #[track_caller]
    fn spoil(&mut self, check: Check, change: impl FnOnce(&mut Files, &mut Journal)) {
        let (mut replays, mut journal) = (self.replays.clone(), self.journal.clone());
        change(&mut replays, &mut journal);
        assert!(check(&Facts::read(self.database, replays), &journal).is_err(), "it went unnoticed");
    }
}

fn halve(replays: &mut Files, id: &str) {
    let file = replays.get_mut(id).unwrap();
    file.truncate(file.len() / 2);
}
