use matchlock_core::Entities;
use matchlock_wire::Table;

#[test]
fn id_of_something_gone_finds_nothing_whatever_took_its_place() {
    let (mut random, mut entities) = (fastrand::Rng::with_seed(1), Entities::new());
    let mut ever = Vec::new();
    for value in 0..600_u32 {
        ever.push((entities.spawn(value), Some(value)));
        let chosen = random.usize(..ever.len());
        match random.u32(..10) {
            0 => {
                entities.retain(|_, value| *value % 7 != 0);
                ever.iter_mut().for_each(|(_, value)| *value = value.filter(|value| value % 7 != 0));
            }
            1 => {
                entities.keep_newest(20);
                ever.iter_mut()
                    .rev()
                    .filter(|(_, value)| value.is_some())
                    .skip(20)
                    .for_each(|old| old.1 = None);
            }
            _ => assert_eq!(entities.despawn(ever[chosen].0), ever[chosen].1.take()),
        }
        assert!(ever.iter().all(|(id, value)| entities.get(*id) == value.as_ref()));
    }
}

#[test]
fn spawn_past_the_last_id_replaces_the_one_before() {
    let mut entities = Entities::<u8>::new();
    entities.spawn_from(u32::MAX - 1);
    let ids = [1, 2, 3].map(|value| entities.spawn(value));
    assert_eq!(ids.map(|id| entities.get(id).copied()), [Some(1), Some(3), Some(3)]);
    assert_eq!(entities.len(), 2);
}
